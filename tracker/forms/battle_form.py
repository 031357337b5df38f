"""A battle as a run of plain questions, each naming who owes its answer, with the board so far."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker import words
from tracker.commands.forecast import odds_of
from tracker.commands.language import Call
from tracker.errors import Question, Refusal, Sealed, Unrolled, explain
from tracker.forms.procedure_form import CELL_KEY, Preview, ProcedureForm
from tracker.forms.sketch import sketch
from tracker.loaded import play
from tracker.rules import printed_tables
from tracker.rules.battles.pools import SIDES
from tracker.rules.battles.rounds import SideOrRole
from tracker.rules.fields import OPEN_ROUND, Dice, Faction, Number, Rounds, Text, Units
from tracker.rules.game import rules_of
from tracker.rules.procedure import FormField, Procedure
from tracker.state import paths
from tracker.state.board import Board, Roll
from tracker.state.narration import Place
from tracker.state.table import Table
from tracker.views.prospects import Prospects, prospects_of

if TYPE_CHECKING:
    from tracker.forms.procedure_form import Source


DICE_KEYS = {f"{side}-rolls": side for side in SIDES}
HITS_KEYS = {f"{side}-hits": side for side in SIDES}
LOSSES_KEY = re.compile(r"(attacker|defender)-loss?es|losses-.+")  # a side's, or an ally's
TRACKER_ROLLS = "the tracker rolls"
LONGEST_UNFINISHED = 12  # characters at the end of an answer that may not make sense yet


@dataclass
class OpenQuestion:
    """The one question that is open."""

    label: str
    owed_by: str | None  # a faction, or None if anyone may answer
    field: FormField  # what it takes, and what has been typed
    about: str = ""  # why the rule asks
    other_way: str | None = None  # "hits" or "dice", where a side may give either

    @property
    def dice(self) -> Dice | None:
        """The field's dice or cards, if it asks for any. The board shows them as they are typed."""
        kind = self.field.field
        each = kind.each if isinstance(kind, Rounds) else kind
        return each if isinstance(each, Dice) else None

    @property
    def takes_symbols(self) -> bool:
        """Whether its dice have symbols, whose keys the player must be shown."""
        return self.dice is not None and all(isinstance(face, str) for face in self.dice.faces)


@dataclass
class Scene:
    """Everything that there is to show of a battle."""

    board: Board
    preview: Preview
    is_partial: bool = False  # the losses are those of the dice so far


class BattleForm(ProcedureForm):
    def __init__(
        self, procedure: Procedure, source: "Source", texts: dict[str, str] | None = None
    ) -> None:
        *earlier, given = rounds_in(procedure, source, texts or {})
        self.by_hits = {side for key, side in HITS_KEYS.items() if given.get(key)}
        self.cell_text = ""  # the answer so far, while a printed cell is wanted
        self.wants_guess = False  # the player has asked for a duel's odds, which are only a guess
        self._set_aside: dict[str, str] = {}  # dice or hits, while their side gives the other
        self._scene: tuple[Preview, Scene] | None = None
        self._choosing_in: int | None = None  # the round in which a player asked to choose losses
        super().__init__(procedure, source, given)
        self.rounds = earlier
        self._put_round_in_title()

    # The questions

    def fields_in_view(self) -> list[FormField]:
        """List the fields, with a side's hits in place of its dice if it gives hits."""
        fields = {each.key: each for each in super().fields_in_view()}
        keys = dict.fromkeys(map(self._way_given, fields))
        return [fields[key] for key in keys]

    def _way_given(self, key: str) -> str:
        side = DICE_KEYS.get(key)
        return f"{side}-hits" if side in self.by_hits else key

    def wants_answer(self, field: FormField) -> bool:
        return super().wants_answer(field) or HITS_KEYS.get(field.key) in self.by_hits

    def go_to(self, key: str) -> None:
        super().go_to(self._way_given(key))

    def label(self, field: FormField) -> str:
        """Return a field's label, calling each side by its faction's name if it has one."""
        if field.key.startswith(CELL_KEY):
            return "Chart value"
        if field.key == "rolls":  # the sides take turns at it
            rollers = [side.name for side in self.scene().board.sides if side.roll]
            return f"{rollers[0]}'s dice" if rollers else field.field.label
        role, _, subject = field.key.partition("-")
        if role not in SIDES or not subject:
            return field.field.label
        side = self.scene().board.side(role)
        name = side.name
        if field.key in DICE_KEYS:
            return f"{name}'s dice"
        if field.key in HITS_KEYS:
            whose = name if side.faction else name.lower()
            return f"{name}'s hits" if role in self.by_hits else f"Or {whose}'s hits"
        return field.field.label.replace(role.capitalize(), name)

    def question(self) -> OpenQuestion | None:
        if self.wanted:
            return self._cell_question(self.wanted)
        field = self.current
        if field is None:
            return None
        scene = self.scene()
        about, _ = scene.preview.narration.offers.get(field.key, ("", ""))
        owed_by = scene.board.decider(field.key)
        return OpenQuestion(self.label(field), owed_by, field, about, self.other_way())

    def other_way(self) -> str | None:
        """Return "hits" or "dice", whichever `switch` would ask for, if it can switch."""
        if self.wanted:
            return None
        if self.key in DICE_KEYS:
            return "hits"
        return "dice" if self.key in HITS_KEYS else None

    def asked_role(self) -> str | None:
        """Return the side that the open question is for."""
        board = self.scene().board
        if self.wanted or board.duel:
            return None
        role = self.key.partition("-")[0]
        return role if role in SIDES else None

    def takes_cards(self, key: str) -> bool:
        """Whether a field is the one that both sides play their cards into."""
        field = self.procedure.keys(self.view).get(key)
        return isinstance(field, Dice) and field.in_turn

    def next_step(self) -> str:
        """Say what Enter does."""
        if rolling := self._rolling():
            return rolling
        if self.wanted or self.next_stop():
            return "go on"
        duel = self.scene().board.duel
        if duel and duel.to_play and self.takes_cards(self.key):
            return "stop"
        return "go on" if isinstance(self.preview().stop, Sealed) else self.last_step()

    def _rolling(self) -> str:
        """Say whose dice Enter rolls or leaves to the tracker, if it does either."""
        field = self.current
        if self.wanted or field is None:
            return ""
        board = self.scene().board
        if self.next_stop():
            role = DICE_KEYS.get(field.key) or HITS_KEYS.get(field.key)
            if role is None or field.text.strip():
                return ""
            side = board.side(role)
            has_none_due = side.roll is not None and not side.roll.due
            return "" if has_none_due else f"{TRACKER_ROLLS} {side.name}'s dice"
        if not isinstance(self.preview().stop, Unrolled):
            return ""
        due = [roll.key for roll in board.rolls.values() if roll.due and roll.key in DICE_KEYS]
        if len(due) == 1:
            return f"{TRACKER_ROLLS} {board.side(DICE_KEYS[due[0]]).name}'s dice"
        return f"{TRACKER_ROLLS} both sides' dice" if due else TRACKER_ROLLS

    def _cell_question(self, place: Place) -> OpenQuestion:
        field = self.cell_field(place, self.cell_text)
        about = printed_tables.question(self.view, place)
        return OpenQuestion(field.field.label, None, field, about)

    # Answering

    def write(self, text: str) -> None:
        if self.wanted:
            self.cell_text = text
            self.alarm = ""
            return
        if self.key in SIDES:
            self.unsealed = False  # or else any general's strength could be read by naming him
        super().write(text)

    def move(self, by: int) -> None:
        self.leave_cell()
        super().move(by)

    def leave_cell(self) -> None:
        self.wanted = None
        self.cell_text = ""

    def enter(self) -> bool:
        if self.wanted is None:
            if LOSSES_KEY.fullmatch(self.key):
                self._ask_only_what_follows()
            return super().enter()
        text = self.cell_text
        try:
            self.give_cell(self.wanted, text)
        except Refusal as refusal:
            self.alarm = str(refusal)
            return False
        self.leave_cell()
        wants_another = bool(text.strip()) and self.want_cell()
        if not wants_another:
            self.go_on_from_cell()
        return False

    def finish(self) -> bool:
        """Keep dice that were rolled and then typed over from falling unasked in the next round."""
        rounds_before = len(self.rounds)
        dice_used = len(self.preview().table.roller.drawn)
        is_ready = super().finish()
        if len(self.rounds) > rounds_before:
            self.roll_limit = min(self.roll_limit, dice_used)
        return is_ready

    def switch(self) -> None:
        """Switch between a side's dice and its hits. A second switch brings back what was typed."""
        side = DICE_KEYS.get(self.key) or HITS_KEYS.get(self.key)
        if side is None or self.wanted:
            return
        self._set_aside[self.key] = self.texts.pop(self.key, "")
        if self.key in DICE_KEYS:
            self.by_hits.add(side)
            self.key = f"{side}-hits"
        else:
            self.by_hits.discard(side)
            self.key = f"{side}-rolls"
        self.write(self.texts.get(self.key) or self._set_aside.pop(self.key, ""))

    def with_gap(self, text: str) -> str:
        """Put a space before a card that has just been begun, and erase it with that card."""
        field = self.current
        if field is None or len(text) < len(field.text):
            return text.rstrip()
        follows_a_card = text[:-1] == field.text and field.text[-1:].isalnum() and not field.problem
        is_new_card = text[-1:].isalnum() and len(self.last_card(field.key, text)) < 2
        return f"{field.text} {text[-1]}" if follows_a_card and is_new_card else text

    def last_card(self, key: str, text: str) -> str:
        """Return the text's last word if it is one card, such as R10, which R1 only begins."""
        field = self.procedure.keys(self.view)[key]
        faces = field.faces if isinstance(field, Dice) else ()
        word = re.split(r"[ ,]", text)[-1]
        return word if word.lower() in (str(face).lower() for face in faces) else ""

    def is_left_by(self, text: str) -> bool:
        """Whether a text is a faction's name and then a digit, which begins the next answer."""
        field = self.current
        if self.wanted or field is None or not isinstance(field.field, Faction):
            return False
        is_answered = bool(field.text) and field.value is not None
        has_new_digit = text[:-1] == field.text and text[-1:].isdigit()
        following = self.procedure.keys(self.view).get(self.next_stop() or "")
        return is_answered and has_new_digit and isinstance(following, Units)

    def may_skip_to_retreat(self) -> bool:
        """Whether the round's last dice are in, and the defender may now retreat."""
        preview = self.preview()
        is_last_throw = self.other_way() is not None and not self.next_stop()
        is_offered = preview.stop is None and "retreat" in preview.narration.offers
        can_retreat = isinstance(self.procedure.keys(self.view).get("retreat"), SideOrRole)
        return is_last_throw and can_retreat and is_offered

    def skip_to_retreat(self) -> None:
        """Confirm the dice and the usual losses, and suggest that the defender retreats."""
        answered = None
        while self.key not in ("retreat", answered):
            answered = self.key
            self.enter()
        if self.key == "retreat":
            self.write(self.scene().board.defender.faction or "defender")

    def _start_round(self, texts: dict[str, str]) -> None:
        """Start a round. Each side keeps to dice or hits, unless `texts` has the other."""
        super()._start_round(texts)
        self.by_hits -= {side for key, side in DICE_KEYS.items() if texts.get(key)}
        self.by_hits |= {side for key, side in HITS_KEYS.items() if texts.get(key)}
        self._set_aside = {}
        self._choosing_in = None
        self.key = self._way_given(self.key)

    # Choosing losses

    def has_losses(self) -> bool:
        """Whether this kind of battle lets a side choose its losses."""
        return any(map(LOSSES_KEY.fullmatch, self.procedure.keys(self.view)))

    def has_letter_to_spare(self) -> bool:
        """Whether a letter can be a key here, since it would be no part of the answer."""
        field = self.current
        if self.wanted or field is None:
            return False
        kind = field.field.each if isinstance(field.field, Rounds) else field.field
        if isinstance(kind, Units | Text):
            return False
        return isinstance(kind, Dice | Number) or self.is_suggested(field)

    def losses_to_choose(self) -> list[str]:
        """List the fields of the players who have a choice of losses, once those are known."""
        preview = self.preview()
        board = preview.narration.board
        if board is None or any(roll.due for roll in board.rolls.values()):
            return []
        choices = board.loss_choices | preview.narration.offers
        keys = (field.key for field in self.read())
        return [key for key in keys if key in choices and LOSSES_KEY.fullmatch(key)]

    def choose_losses(self) -> None:
        """Go to the first choice of losses. Enter then goes through the others."""
        first = self.losses_to_choose()[0]
        for field in self.read():
            if LOSSES_KEY.fullmatch(field.key) and self.is_suggested(field):
                self.texts[field.key] = ""
        self._choosing_in = len(self.rounds)
        self._preview = None
        self.alarm = ""
        if first in self.preview().narration.offers:
            self._go_to_offer(first)

    def attempt(self, call: Call) -> Preview:
        preview = super().attempt(call)
        narration = preview.narration
        if narration.board and self._choosing_in == len(self.rounds):
            narration.offers |= narration.board.loss_choices
        return preview

    def _ask_only_what_follows(self) -> None:
        """Count the losses down to the cursor as chosen, and reopen the choices after it."""
        offers = self.preview().narration.offers
        keys = [field.key for field in self.read()]
        if self.key not in keys:
            return
        after = keys.index(self.key) + 1
        for key in keys[:after]:
            if key in offers and LOSSES_KEY.fullmatch(key):
                self.offered[key] = offers[key]
        for key in keys[after:]:
            if key in self.offered:
                _, suggestion = self.offered[key]
                self.offered[key] = "", suggestion

    # The board

    def scene(self) -> Scene:
        preview = self.preview()
        if self._scene is None or self._scene[0] is not preview:
            self._scene = preview, self._draw(preview)
        return self._scene[1]

    def _readable(self) -> list[FormField]:
        """Return the fields, with any half-typed text cut back until it can be read."""
        fields = self.read()
        for _ in range(LONGEST_UNFINISHED):
            if not any(each.problem for each in fields):
                return fields
            texts = {each.key: each.text[:-1] if each.problem else each.text for each in fields}
            fields = self.procedure.read(self.view, texts)[0]
        texts = {each.key: each.text for each in fields if not each.problem}
        return self.procedure.read(self.view, texts)[0]

    def _draw(self, preview: Preview) -> Scene:
        fields = self._readable()
        call = self._call(fields)
        if fields is not self.read():
            preview = self.attempt(call)
        board = preview.narration.board
        if board is None:
            return Scene(sketch(self.view, {each.key: each for each in fields}), preview)
        rolls = board.rolls.values()
        is_partial = any(roll.hits for roll in rolls) and any(roll.due for roll in rolls)
        if is_partial:
            self._mark_losses_so_far(board, call)
        return Scene(board, preview, is_partial)

    def _mark_losses_so_far(self, board: Board, call: Call) -> None:
        """Mark on the board the losses that the rule gives if every die still due misses."""
        texts = dict(call.texts)
        for roll in board.rolls.values():
            if roll.due:
                texts[roll.key] = with_misses(texts.get(roll.key, ""), roll)
        then = self.attempt(Call(self.procedure, texts)).narration.board
        if then is None:
            return
        for side, side_then in zip(board.sides, then.sides, strict=True):
            side.units = side_then.units
            side.lost = side_then.lost
            side.allies = side_then.allies

    def remark(self) -> str:
        """Say what the rule is waiting for, unless the open question says so already."""
        stop = self.scene().preview.stop
        if self.wanted:
            return ""
        if isinstance(stop, Sealed):
            secrets = rules_of(self.view).secrets_name
            return f"Check the names. Going on shows everyone their {secrets}."
        if stop is None or isinstance(stop, Unrolled) or str(stop) == self.alarm:
            return ""
        if isinstance(stop, Question) and self.scene().preview.narration.board is None:
            return ""
        is_short_of_dice = any(
            roll.key == stop.field and roll.due and roll.dice
            for roll in self.scene().board.rolls.values()
        )
        return "" if is_short_of_dice else words.sentence(str(stop))

    def hints(self) -> list[str]:
        """Return the rule's hints, or a note of the printed cell that it lacks."""
        narration = self.scene().preview.narration
        if narration.wanted is None:
            return narration.hints
        if self.wanted:
            return []
        return [f"You will be asked: {printed_tables.question(self.view, narration.wanted)}"]

    def secrets_on_show(self) -> list[str]:
        """Name the secret tracks that the board shows now, and that this viewer could not read."""
        if not self.unsealed or self.scene().preview.narration.board is None:
            return []
        return self._secret_names()

    def secrets_to_show(self) -> list[str]:
        """Name the secret tracks that the board would show after Enter."""
        stop = self.preview().stop
        return self._secret_names() if isinstance(stop, Sealed) and stop.paths else []

    def _secret_names(self) -> list[str]:
        tracks = filter(None, map(paths.track_at, self._secrets_of_forces()))
        return [self.view.setup.track(track).name for _, track in tracks]

    def _secrets_of_forces(self) -> tuple[str, ...]:
        forces = {key: text for key, text in self.texts.items() if key in SIDES}
        return secrets_needed(self.view, Call(self.procedure, forces))

    # The odds

    def has_guess(self) -> bool:
        """Whether the open question is a duel's cards, whose odds show only on request."""
        return self.procedure.odds is not None and not self.wanted and self.takes_cards(self.key)

    def odds_task(self) -> "OddsTask | None":
        """Return the work of finding the odds, or None while there is no battle to have any."""
        scene = self.scene()
        board = scene.preview.narration.board
        if self.procedure.odds is None or board is None:
            return None
        if board.duel and not (board.duel.to_play and self.wants_guess):
            return None
        call = self._call(self._readable())
        key = self.view, call.texts, self.roll_limit, self.unsealed, board.lookup
        table = self.working_table()
        roll_limit = self.roll_limit

        def work() -> Prospects:
            try:
                return prospects_of(odds_of(table, call, roll_limit, board.rolls), board)
            except Exception as problem:  # in a worker it would end the app
                is_passing = isinstance(problem, Sealed) or getattr(problem, "field", None)
                return Prospects(notes=[] if is_passing else [explain(problem)])

        return OddsTask(key, work)


@dataclass
class OddsTask:
    """Works out the odds given the dice so far, on its own copy of the state, in any thread."""

    key: object  # equal for tasks that have the same answer
    run: Callable[[], Prospects]  # where there are none, its notes give any reason that will last


def secrets_needed(view: Table, call: Call) -> tuple[str, ...]:
    """Return the paths of the secrets that a battle would show and this view lacks."""
    try:
        play(view.scratch(), call)
    except Refusal as refusal:
        return refusal.paths if isinstance(refusal, Sealed) else ()
    return ()


def rounds_in(
    procedure: Procedure, source: "Source", texts: dict[str, str]
) -> list[dict[str, str]]:
    """Split a command's texts by round. Texts that belong to no round go with the last."""
    table = source if isinstance(source, Table) else source.view
    by_round = [key for key, field in procedure.keys(table).items() if isinstance(field, Rounds)]
    rounds: list[dict[str, str]] = [{}]
    for key in by_round:
        for at, part in enumerate(texts.get(key, "").rstrip("/ ").split("/")):
            if at == len(rounds):
                rounds.append({})
            if part.strip() not in ("", OPEN_ROUND):
                rounds[at][key] = part.strip()
    rounds[-1] |= {key: text for key, text in texts.items() if key not in by_round}
    return rounds


def with_misses(text: str, roll: Roll) -> str:
    """Fill up a throw in a dice field's text with dice that miss."""
    rounds = [part or OPEN_ROUND for part in text.split("/")]
    rounds += [OPEN_ROUND] * (roll.round - len(rounds))
    rounds[roll.round - 1] = ",".join(map(str, [*roll.faces, *[roll.miss] * roll.due]))
    return "/".join(rounds)
