"""A battle's form: the board, and one question at a time on the last line."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content

from screens.pages.battle.answers import Answers, remarks
from screens.shell import saving
from screens.shell.base import key_in_prose
from screens.shell.forms import launch
from screens.shell.forms.procedure import GRID, ProcedureScreen
from screens.shell.prompts import Confirm
from screens.text import styled
from screens.text.styled import BOLD, WARNING, span
from screens.widgets.background import BackgroundResult
from screens.widgets.bars import TitleBar
from screens.widgets.binding import READ_ALL, Hint, bind
from screens.widgets.board.bars import details
from screens.widgets.board.state import state_of
from screens.widgets.board.view import BoardView
from screens.widgets.fields import gloss
from screens.widgets.game_panel import listing_lines
from screens.widgets.pane import Drawn, OneLine
from tracker import words
from tracker.campaigns.campaign import Campaign, Entry
from tracker.errors import Refusal
from tracker.forms.battle_form import TRACKER_ROLLS, BattleForm
from tracker.forms.procedure_form import FollowUp, ProcedureForm
from tracker.forms.shared_battle import SharedBattle
from tracker.rules.battles.boards import name_of
from tracker.rules.game import rules_of
from tracker.rules.general import procedures as on_offer
from tracker.rules.procedure import Procedure
from tracker.views.prospects import Prospects

if TYPE_CHECKING:
    from tracker.forms.procedure_form import Source

WIDE_FOR_NAMES = 72  # columns, from which a question also names its player
SHORTEST_INPUT = 12
CALL_OFF = "battle.call-off"
INTERRUPT = "battle.interrupt"
LOSSES = "battle.losses"
GUESS = "battle.guess"
FIRST_CARD_KEYS = {*"0123456789", "t", "r", "o", "down"}
# The keys that are named beside the question. Where room is short, only Enter stays.
ON_THE_LAST_LINE = ["battle.switch", "battle.retreat", "form.left", LOSSES]


class ConfirmShowing(Confirm):
    """Asks before a battle shows secrets. Enter agrees, and so does playing the first card."""

    BINDINGS = [Binding("enter", "agree")]

    def hints(self) -> list[Hint]:
        return [*super().hints(), ("a card", "yes, and play it")]

    def on_key(self, event: events.Key) -> None:
        if event.key in FIRST_CARD_KEYS:
            event.stop()
            self.tracker.gate.queue.appendleft(events.Key(event.key, event.character))
            with self.tracker.guard():
                self.action_agree()


class BattleScreen(ProcedureScreen):
    BINDINGS = [
        bind(
            "L",
            "losses",
            "Choose who loses what, once the dice are in",
            "choose losses",
            id=LOSSES,
        ),
        bind(
            "h",
            "switch",
            "Type this side's hits instead of its dice, or go back to dice",
            id="battle.switch",
        ),
        bind("r", "retreat", "End the round with a retreat", "retreat", id="battle.retreat"),
        bind("X", "call_off", "Call the battle off", "call off", id=CALL_OFF),
        bind(
            "R",
            "interrupt",
            "Record a card that is played out of turn",
            "play a card",
            id=INTERRUPT,
        ),
        bind("o", "guess", "Guess the odds of the unseen cards, or hide them", "odds", id=GUESS),
        GRID,
    ]
    FOOTER = ["form.grid", GUESS, "form.up", "back", CALL_OFF, "help", INTERRUPT]
    FORM: ClassVar[type[ProcedureForm]] = BattleForm
    form: BattleForm

    def __init__(self) -> None:
        super().__init__()
        self.board = BoardView()
        self.answers = Answers(lambda: self.form, self.input, self.hints)
        self.lead_words = OneLine(lambda: styled.fit(self.lead(), self.lead_width() - 1))
        self.odds = BackgroundResult[Prospects](self)
        self._cards_typed = ""  # the cards after this terminal's last, until the next Enter

    def compose(self) -> ComposeResult:
        yield TitleBar(self.heading)
        yield Container(self.board, self.answers, id="battle")
        yield Drawn(lambda *size: remarks(self.form, self.messages(), *size), id="remarks")
        yield Horizontal(self.lead_words, self.input, id="question")

    # Sharing it with other terminals

    @property
    def shared(self) -> SharedBattle | None:
        return self.form if isinstance(self.form, SharedBattle) else None

    def new_form(
        self, procedure: Procedure, source: "Source", texts: dict[str, str] | None
    ) -> ProcedureForm:
        if isinstance(source, Campaign) and not source.viewer.watch:
            return SharedBattle(procedure, source, texts)
        return BattleForm(procedure, source, texts)

    def set_form(self, form: ProcedureForm) -> None:
        self.odds.forget()
        self._cards_typed = ""
        super().set_form(form)
        play = self.tracker.play
        if play and self.shared and play.battle is not form:
            self.shared.take_place_of(play.battle)
            play.battle = self.shared

    def _could_be_answer(self, character: str, is_usual: bool) -> bool:
        is_waiting = self.shared is not None and not self.shared.is_own_turn
        return not is_waiting and super()._could_be_answer(character, is_usual)

    def make_follow_up(self, lead: FollowUp) -> None:
        if self.shared is None or self.shared.seats == [self.shared.own_seat]:
            super().make_follow_up(lead)

    def typed(self, value: str) -> None:
        try:
            if self.form.is_left_by(value):
                self.begin_next_answer(value[-1])
            elif self.form.takes_cards(self.form.key) and not self.form.wanted:
                self.type_cards(value)
            else:
                super().typed(value)
        except Refusal:
            self.load_field()
            raise
        if not self.form.has_letter_to_spare():
            self.input.passes = self.input.passes.replace("L", "")

    def type_cards(self, value: str) -> None:
        cards = self.form.with_gap(value) if self.input.cursor_at_end else value
        super().typed(cards)
        self._cards_typed = cards
        if cards != value:
            self.load_field()

    def loss_by_habit(self) -> int:
        """Return what a seat would lose by, if this Enter comes straight after its own card."""
        form = self.shared
        if form is None or form.campaign.viewer.is_host or not form.is_own_turn:
            return 0
        field = form.current
        duel = form.scene().board.duel
        if not (field and duel and form.takes_cards(field.key)) or field.problem:
            return 0
        return abs(duel.score) if field.text and field.text == self._cards_typed else 0

    def begin_next_answer(self, digit: str) -> None:
        """Confirm the present answer, and put a digit in the next one if that is empty."""
        self.form.enter()
        following = self.form.current
        if following and not following.text:
            self.form.write(digit)
        self.load_field()

    def save(self, then: Callable[[Entry], object]) -> None:
        form = self.shared
        if form is None:
            super().save(then)
            return

        def saved(entry: Entry) -> None:
            form.is_closed = True
            self.tracker.require_play().secrets_on_show = []  # the entry itself tells them
            then(entry)

        saving.perform(self.tracker, form.finishing(), saved)

    def action_call_off(self) -> None:
        if form := self.shared:
            form.require_fighter()
            self.confirm("Call the battle off, and lose all that was typed for it?", form.call_off)

    def update(self) -> None:
        """Log any secret that the board has shown, once its general is out of the battle."""
        form = self.shared
        if form is None or form.is_closed or not form.campaign.viewer.is_host:
            return
        self.tracker.require_play().log_unsaved_battle(form.secrets_on_show())

    def log_secrets_shown(self) -> None:
        if self.shared is None:  # a live battle is logged only if it goes unsaved
            super().log_secrets_shown()

    def action_enter(self) -> None:
        """Ask before a seat concedes by habit, or a mistyped name shows everyone a secret."""
        margin = self.loss_by_habit()
        self._cards_typed = ""
        if margin:
            enter = key_in_prose("form.enter", "Enter")
            self.tracker.notices.warn(f"Press {enter} again to stop, and lose by {margin}.")
            return
        play = self.tracker.play
        names = self.form.secrets_to_show()
        is_new = play is not None and not set(names) <= set(play.secrets_on_show)
        if not (play and is_new and play.campaign.viewer.is_host) or self.tracker.is_in_lesson:
            super().action_enter()
            return
        kind = rules_of(self.form.view).secrets_name
        prompt = self.tracker.kept(ConfirmShowing)
        prompt.start(f"Show everyone the {kind} of {words.series(names)}?", super().action_enter)
        self.tracker.open(prompt)

    def bookmark(self) -> Callable[[], object]:
        put_back = super().bookmark()
        form = self.form

        def restore() -> None:
            put_back()
            if self.tracker.play and self.tracker.play.battle is None:
                resumed = self._resumed
                self.set_form(form)
                self._resumed = resumed

        return restore

    # The questions

    def load_field(self) -> None:
        super().load_field()
        asking = self.form.question()
        if self.shared and self.input.passes:  # it passes none in a field of free text
            self.input.passes += "X"
        if self.form.has_letter_to_spare() and self.form.has_losses():
            self.input.passes += "L"
        if self.form.has_guess():
            self.input.passes += "o"
        if self.form.wanted:
            self.input.start(self.form.cell_text)
            self.input.passes += "#"
        elif asking and asking.other_way:
            self.input.passes += "hrR" if self.interruption() else "hr"

    def ask_for_cell(self) -> None:
        """Ask for a printed cell as one more question on the last line, and not in a prompt."""
        if self.form.wanted:
            self.load_field()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "switch":
            return self.form.other_way() is not None
        if action == "guess":
            return self.form.has_guess()
        if action == "losses":
            return self.form.has_letter_to_spare() and self.form.has_losses()
        if action == "retreat":
            return self.form.may_skip_to_retreat()
        if action == "interrupt":
            return self.form.other_way() is not None and self.interruption() is not None
        if action == "grid":
            return self.form.wanted is not None and self.has_grid
        if action == "call_off":
            return self.shared is not None
        if self.form.wanted and action in ("cycle", "step_back"):
            return False
        return super().check_action(action, parameters)

    def action_grid(self) -> None:
        if place := self.form.wanted:
            self.form.leave_cell()
            self.open_grid(place)

    def interruption(self) -> Procedure | None:
        """Return the procedure, if any, that may be entered in mid-battle while dice are due."""
        if self.shared is None:
            return None
        known = on_offer(self.form.view).values()
        return next((one for one in known if one.interrupts), None)

    def action_interrupt(self) -> None:
        if one := self.interruption():
            launch.open_procedure(self.tracker, one, comes_back=True)

    def action_losses(self) -> None:
        if not self.form.losses_to_choose():
            self.tracker.notices.warn("There are no losses to choose between now.")
            return
        self.form.choose_losses()
        self.load_field()

    def action_guess(self) -> None:
        self.form.wants_guess = not self.form.wants_guess

    def action_retreat(self) -> None:
        self.form.skip_to_retreat()
        self.load_field()

    def action_switch(self) -> None:
        self.form.switch()
        self.load_field()

    def action_back(self) -> None:
        if self.form.wanted:
            self.form.leave_cell()
            self.load_field()
        elif self.shared and not self.shared.is_mine_alone:
            self.tracker.back()
        else:
            if self.shared:
                self.tracker.require_play().log_unsaved_battle()
            super().action_back()

    def applied(self) -> None:
        source = self.form.source
        super().applied()
        if isinstance(source, Campaign) and source.board:
            self.tracker.open_page("aftermath", source.board)

    # Drawing

    def redraw(self, full: bool = False) -> None:
        """Work out the board here and not in `update`, so once for all keys typed ahead."""
        state = state_of(self.form, self.odds)
        state.more = styled.key_hint(self.key_for(READ_ALL), "more")
        self.board.show(state)
        super().redraw(full)
        self.place_question()

    def in_full(self, width: int) -> list[Content]:
        state = state_of(self.form, self.odds)
        narration = self.form.scene().preview.narration
        warnings = [span(f"! {each}", WARNING) for each in narration.warnings]
        parts = [
            [*map(span, narration.working), *map(span, state.changes), *warnings],
            details(state.prospects) if state.prospects else [],
        ]
        lines = [styled.stack(part, width, indent=2) for part in parts]
        if state.notes and state.notes.lines:
            lines.append(listing_lines(state.notes, state.table, width))
        return styled.paragraphs(lines) or super().in_full(width)

    def on_resize(self) -> None:
        self.place_question()

    def lead(self) -> Content:
        """Return the open question, with the name of the faction that must answer it."""
        asking = self.form.question()
        if asking is None:
            return styled.BLANK
        table = self.form.view
        if asking.owed_by is None:
            return span(f"{asking.label}:", BOLD)
        style = styled.tint(table, asking.owed_by, bold=True)
        name = name_of(table, asking.owed_by)
        person = table.player(asking.owed_by)
        has_room = person and person not in asking.label and self.app.size.width >= WIDE_FOR_NAMES
        played_by = f" ({person})" if has_room else ""
        if name in asking.label:
            return span(f"{asking.label}{played_by}:", style)
        return styled.line(span(name + played_by, style), span(f" · {asking.label}:", BOLD))

    def lead_width(self) -> int:
        """Give the question's room, with the gap after it. It is cut before "waiting" is."""
        width = self.app.size.width - 2
        typed = span(self.input.value).cell_length + 1
        waiting = self.waiting_words()
        kept = typed + waiting.cell_length + 1 if waiting else 0
        most = max(width // 4, width - max(kept, SHORTEST_INPUT // 2))
        return min(self.lead().cell_length + 1, most)

    def place_question(self) -> None:
        """Fit the question, the answer, its meaning and the keys into the last line."""
        width = self.app.size.width - 2
        typed = span(self.input.value).cell_length + 1
        lead_width = self.lead_width()
        self.lead_words.styles.width = lead_width
        room = width - lead_width - typed
        asking = self.form.question()
        meaning = gloss(asking.field) if asking and not asking.dice else styled.BLANK
        hints = self.last_line_hints(room)
        while len(hints) > 1 and styled.join(hints).cell_length + meaning.cell_length + 2 > room:
            del hints[0]
        keys = styled.join(hints)
        if keys.cell_length + 1 > room:
            keys = styled.BLANK
        self.input.gloss(
            styled.line(styled.fit(meaning, max(0, room - keys.cell_length - 1)), " ", keys)
        )

    def waiting_words(self) -> Content:
        """Say whose answer is due, if it is not this terminal's."""
        form = self.shared
        if form and form.key == form.due and not form.is_own_turn:
            whom = f" for {form.view.name(form.owed_by)}" if form.owed_by else ""
            return span(f"waiting{whom}", WARNING)
        return styled.BLANK

    def last_line_hints(self, room: int) -> list[Content]:
        if waiting := self.waiting_words():
            return [waiting]
        form = self.shared
        named = [key for key in ON_THE_LAST_LINE if key != LOSSES or self.form.losses_to_choose()]
        hints = [styled.key_hint(*hint) for hint in self.hints_for(named)]
        hints += [enter_hint(*hint, room) for hint in self.hints_for(["form.enter"])]
        if form and form.key == form.due and form.owed_by in form.campaign.own_answers():
            hints.insert(len(hints) - 1, span("your answer", WARNING))
        return hints

    def hints(self) -> list[Hint]:
        """Leave out "call off" for a player who is alone in the battle, since Escape serves."""
        is_alone = self.shared is None or self.shared.is_mine_alone
        return self.hints_for([key for key in self.FOOTER if key != CALL_OFF or not is_alone])

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "battle.switch":
            other_way = self.form.other_way() or ""
            return other_way if self.has_class("-narrow") else f"type {other_way}"
        if binding.id == GUESS and self.form.wants_guess:
            return "hide odds"
        if binding.id == "form.up":
            return "move"
        if binding.id == "form.enter":
            return self.form.next_step()
        return binding.description


def enter_hint(key: str, does: str, room: int) -> Content:
    """Say what Enter does. If the tracker rolls, say so in as many words as fit."""
    if not does.startswith(TRACKER_ROLLS):
        return styled.key_hint(key, does)
    hints = (styled.key_hint(f"{key}:", each) for each in (does, TRACKER_ROLLS, "tracker rolls"))
    return next((each for each in hints if each.cell_length < room), styled.key_hint(key, "roll"))
