"""The table that rules read and change, and the hooks by which a game's rules are called.

Nothing here is saved. A campaign turns the difference that a command made into an entry, so a
rule may refuse halfway and leave no trace.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Any, Literal

from saves.ongoing import SeenDice
from tracker import words
from tracker.errors import Refusal, Sealed
from tracker.state import common, paths
from tracker.state.board import Roll
from tracker.state.common import Lapses, Owed, Result
from tracker.state.facts import Declared, FactIndex, declared_in
from tracker.state.narration import Narration
from tracker.state.replay import Replay
from tracker.state.setup import PrintedTable, Setup, Step, Track
from tracker.state.values import Values

UNKNOWN = "?"  # a cell that the sources lack

Term = tuple[str, int]
"""One line of a derived total's breakdown."""
OFFERED_ENDING = "ending"  # the to-do for a game that, as corrected, would have ended earlier


class Table:
    def __init__(self, setup: Setup, rules: "Hooks", state: Mapping[str, Any]) -> None:
        self.setup = setup
        self.rules = rules
        self.values = Values(state, rules.revealable)
        self.narration = Narration()
        self.own: frozenset[str] = frozenset(setup.factions)  # whose secrets may be changed
        self.remembered: Mapping[str, int | str] = {}  # cells from the user's settings
        self.answers: list[str] = []  # missing cells that the command gives, in the order needed
        self.roll_limit = inf  # how many of the app's dice the command may show
        self.seen_dice: Sequence[SeenDice] | None = None  # None where no record is kept
        self.roll_name = ""  # what the command's dice are for
        self.today: Table | None = None  # in a correction, rolls the dice that a throw lacks
        self.drawn: list[int] = []  # which of the campaign's dice it has rolled
        self.fallen: Mapping[str, Roll] = {}  # by side, the dice that odds take as given
        self.standalone = False  # no campaign: the state is only the game's opening
        self.is_moving_on = False  # the command ends a go or a step
        self.entry_number = 0  # of the entry that the command will make
        self.replay: Replay | None = None
        self.named_counts: dict[str, int] = {}  # by path, tracks as far as names explain them
        self.totals_as_of = -1  # the count of changes when they were last worked out
        self.shared_work: dict[object, Any] | None = None  # only while totals are worked out

    def scratch(self, roll_limit: float = 0) -> "Table":
        """A copy to try a command on. It shows none of the app's dice beyond the limit."""
        copy = Table(self.setup, self.rules, self.state)
        copy.values.masked = self.values.masked
        copy.own = self.own
        copy.standalone = self.standalone
        copy.remembered = self.remembered
        copy.roll_limit = roll_limit
        copy.seen_dice = self.seen_dice
        copy.roll_name = self.roll_name
        return copy

    def as_begun(self) -> "Table | None":
        """A copy as this command found it. There is none while the game is being set up."""
        state = self.values.as_begun()
        return Table(self.setup, self.rules, state) if paths.STEP in state else None

    @property
    def state(self) -> paths.State:
        return self.values.state

    # Tracks. One row of a track that is kept by place is named as in "tokens:italia".

    def path(self, faction: str, track: str) -> str:
        return paths.track(faction, track, self.setup.track(track).secret)

    def value(self, faction: str, track: str) -> int | str | None:
        """Read a track. Returns None where it is blank, or the faction has no such track."""
        path = self.setup.track_paths.get((faction, track))
        if path is None and not self.setup.has(faction, track):
            self.setup.require_known(faction, track)
            return None
        found: int | str | None = self.values.get(path or self.path(faction, track))
        if found is None and ":" in track:
            return 0
        return found

    def keeps(self, faction: str, track: str) -> bool:
        """Whether an optional track has a value, which is no secret even if the value is."""
        if not self.setup.has(faction, track):
            self.setup.require_known(faction, track)
            return False
        path = self.path(faction, track)
        return path in self.state or path in self.values.masked

    def can_read(self, faction: str, track: str) -> bool:
        """Whether a track has a value which is no secret here."""
        return self.keeps(faction, track) and self.path(faction, track) not in self.values.masked

    def count(self, faction: str, track: str) -> int:
        """A track's number; 0 where the faction has none."""
        value = self.value(faction, track)
        return value if isinstance(value, int) else 0

    def count_before(self, faction: str, track: str) -> int:
        """A public track's number as this command began."""
        return int(self.values.before(paths.track(faction, track)) or 0)

    def by_row(self, faction: str, track: str) -> dict[str, int]:
        """The numbers of a track that is kept by place, in the rows where they are not 0."""
        self.setup.require_known(faction, track)
        start = paths.track(faction, f"{track}:")
        return {path.removeprefix(start): self.state[path] for path in self.values.starting(start)}

    def set(self, faction: str, track_id: str, value: int | str | None) -> None:
        """Stores a value, or refuses one that cannot exist."""
        self.setup.require_known(faction, track_id)
        if isinstance(value, int):
            self._check_limits(faction, track_id, value)
        is_empty_row = ":" in track_id and value == 0
        self.values.put(self.path(faction, track_id), None if is_empty_row else value)

    def _check_limits(self, faction: str, track_id: str, value: int) -> None:
        track = self.setup.track(track_id)
        if value == within_limits(track, faction, value):
            return
        label = self.label(faction, track_id)
        if self.path(faction, track_id) in self.values.masked:
            raise Sealed(owner=faction)
        lowest = track.lowest(faction)
        highest = track.highest(faction)
        if highest is not None and value > highest:
            raise Refusal(f"{label} cannot go above {highest}.")
        if lowest is None or value >= lowest:
            raise Refusal(f"{label} would pass the limit of {words.LARGEST_NUMBER:,}.")
        if track.secret:
            raise Refusal(f"{label} cannot go below {lowest}.")
        short = f"it is {self.count(faction, track_id)}, which is {lowest - value} short"
        raise Refusal(f"{label} cannot go below {lowest}: {short}.")

    def add(self, faction: str, track: str, amount: int) -> None:
        """Add to a track. That tells nothing of a sealed secret, so it is allowed there too."""
        path = self.path(faction, track)
        is_sealed = path in self.values.masked and path in self.state
        now = self.state[path] if is_sealed else self.count(faction, track)
        self.set(faction, track, now + amount)

    def drop(self, faction: str, track: str, amount: int) -> None:
        """Lowers a track as far as 0."""
        self.set(faction, track, max(0, self.count(faction, track) - amount))

    def nudge(self, faction: str, track: str, amount: int) -> None:
        """Moves a track as far as its limits allow."""
        value = self.count(faction, track) + amount
        self.set(faction, track, within_limits(self.setup.track(track), faction, value))

    def rows(self, track_id: str) -> dict[str, str]:
        """The ids and names of a track's rows: the game's own, then any that players added."""
        key = self.setup.track(track_id).rows
        return self.row_names(key) if key else {}

    @property
    def roller(self) -> "Table":
        """The table that draws the app's dice for this one. In a correction, that is today's."""
        return self.today or self

    # Secrets

    def disclose(self, *tracks: tuple[str, str]) -> None:
        """Says that a rule is about to make these secret tracks public. Only their owners may."""
        wanted = [self.path(faction, track) for faction, track in tracks]
        sealed = tuple(path for path in wanted if path in self.values.masked)
        if sealed:
            raise Sealed(sealed)
        for faction, track in tracks:
            if self.keeps(faction, track):
                if not self.is_revealed(faction, track):
                    self.require_own(faction)
                self.narration.reveals.append(faction)

    def reveal(self, faction: str, track: str, shown: bool = True) -> None:
        common.SHOWN.set(self, self.path(faction, track), to=shown)
        if shown:
            self.narration.reveals.append(faction)

    def is_revealed(self, faction: str, track: str) -> bool:
        return self.values.is_shown(self.path(faction, track))

    def require_own(self, faction: str) -> None:
        if faction not in self.own:
            raise Refusal(f"That is a secret of {self.name(faction)}, which you do not play.")

    # Where play stands. These are read so often that they skip the facts' own checks.

    @property
    def factions(self) -> tuple[str, ...]:
        return self.setup.factions

    @property
    def turn(self) -> int:
        return int(self.state[paths.TURN])

    @property
    def step(self) -> Step:
        return self.setup.steps[self.state[paths.STEP]]

    @property
    def active(self) -> list[str]:
        return list(self.state.get(paths.ACTIVE, []))

    @property
    def order(self) -> list[str]:
        return list(self.state.get(paths.ORDER, self.factions))

    @property
    def finished(self) -> bool:
        return paths.RESULT in self.state

    @property
    def go(self) -> int:
        return int(self.state.get(paths.GO, 0))

    @property
    def has_moved(self) -> bool:
        """Whether this command has taken play to another step."""
        return any(
            self.values.before(path) != self.state[path] for path in (paths.TURN, paths.STEP)
        )

    def is_ticked(self, procedure: str) -> bool:
        """Whether to show a procedure as done. In a step with several goes it never is."""
        return self.did(procedure) and not self.go

    def did(self, procedure: str) -> bool:
        return procedure in self.state.get(paths.DONE, [])

    def had_done(self, procedure: str) -> bool:
        """Whether a procedure had been used in the step at which this command began."""
        return procedure in (self.values.before(paths.DONE) or ())

    @property
    def repeated(self) -> bool:
        """Whether the step's own procedure had been used before this command."""
        return bool(self.values.before(paths.DONE)) and not self.has_moved

    def finish(
        self, winners: Iterable[str], reason: str, by_score: bool = False, all_lose: bool = False
    ) -> None:
        """End the game. With no winners it is a draw, unless `all_lose` is set.

        A result by score follows any points that come in later.
        """
        result = Result(tuple(winners), reason, by_score, all_lose=all_lose)
        if self.replay and not self.replay.may_end:
            self._offer_ending(result)
            return
        if result == common.RESULT.get(self):
            return
        self.settle(OFFERED_ENDING)
        common.RESULT.set(self, to=result)
        self.rules.close(self)
        self.say(f"{words.winning(self.winning_names(result.winner), all_lose)}: {reason}")

    def finish_undecided(self, reason: str, waits_for: Iterable[str]) -> None:
        """End the game with no winner yet. It is scored again after each later command."""
        result = Result((), reason, by_score=True, waits_for=tuple(waits_for))
        if self.replay and not self.replay.may_end:
            self._offer_ending(result)
        elif result != common.RESULT.get(self):
            common.RESULT.set(self, to=result)
            self.rules.close(self)
            self.say(f"{words.UNDECIDED}: {reason}")

    def _offer_ending(self, result: Result) -> None:
        """Add a to-do for an ending, since a correction never ends a game that went on."""
        if self.is_owed(OFFERED_ENDING):
            return
        when = f"{self.setup.game.turn_name.lower()} {self.turn}"
        verdict = words.winning([self.name(each) for each in result.winner], result.all_lose)
        text = f"As corrected, the game ends in {when}. {verdict}: {result.reason}"
        winner = {"winner": ",".join(result.winner)} if result.winner else {}
        self.owe_later(OFFERED_ENDING, text, "end", **winner)

    def with_teams(self, factions: Sequence[str]) -> list[str]:
        """List these factions, and then all that score together with them."""
        teams = self.rules.teams(self)
        named = {teams[faction] for faction in factions if faction in teams}
        partners = [faction for faction, team in teams.items() if team in named]
        return list(dict.fromkeys([*factions, *partners]))

    def winning_names(self, factions: Iterable[str]) -> list[str]:
        """Name the winners. Factions that score together go by one name."""
        teams = self.rules.teams(self)
        return list(dict.fromkeys(teams.get(each) or self.name(each) for each in factions))

    # What is owed

    def owe(self, key: str, text: str, procedure: str, **inputs: object) -> None:
        """Add a to-do that belongs to this step. Done late, it is entered as of this step."""
        self.owe_later(key, text, procedure, **inputs)
        self.narration.due_at[key] = self.turn, self.step.id

    def owe_later(self, key: str, text: str, procedure: str, **inputs: object) -> None:
        """Add a to-do that counts from whenever it is done, such as a debt."""
        common.OWED.set(self, key, to=Owed(text, procedure, as_typed(inputs)))

    def follow_up(
        self, key: str, text: str, procedure: str, lapses: Lapses = "never", **inputs: object
    ) -> None:
        """Names what comes next. The app opens it at once, and it is owed until it is done.

        Its procedure settles it, when given the same choices (such as a faction and a town).
        Its form does not stop at these inputs, and an empty one is to be left empty.
        """
        common.OWED.set(self, key, to=Owed(text, procedure, as_typed(inputs), True, lapses))
        if lapses == "never":  # one that lapses may be done at any time until then
            self.narration.due_at[key] = self.turn, self.step.id

    def follow_up_later(self, key: str, text: str, procedure: str, **inputs: object) -> None:
        """Name a follow-up that never lapses, and counts from whenever it is done."""
        common.OWED.set(self, key, to=Owed(text, procedure, as_typed(inputs), follows=True))

    def lapse(self, when: Lapses) -> None:
        for key in self.follow_ups("lapses", when):
            self.settle(key)

    def follow_ups(self, field: Literal["lapses", "procedure"], value: str) -> dict[str, Owed]:
        """Find the follow-ups with that value in a field."""
        found = {}
        for path in self.values.starting(paths.OWED):
            stored = self.state[path]
            if stored.get(field) == value and stored.get("follows"):
                found[path.removeprefix(paths.OWED)] = common.OWED.decode(stored)
        return found

    def owed(self) -> dict[str, Owed]:
        return common.OWED.all(self)

    def owed_keys(self, start: str = "") -> list[str]:
        """List the keys of the to-dos, or of those with this prefix, in order."""
        return [path.removeprefix(paths.OWED) for path in self.values.starting(paths.OWED + start)]

    def has_changed_to_dos(self, start: str) -> bool:
        """Whether this command has added or settled a to-do whose key has this prefix."""
        return self.values.has_written(paths.OWED + start)

    def owes_anything(self) -> bool:
        return bool(self.values.starting(paths.OWED))

    def is_owed(self, key: str) -> bool:
        return paths.OWED + key in self.state

    def settle(self, key: str) -> bool:
        """Take a to-do off the list. Returns True if it was there."""
        was_owed = self.is_owed(key)
        common.OWED.set(self, key, to=None)
        return was_owed

    # The game's options, printed tables and names

    def option(self, key: str) -> str:
        if key == self.rules.edition_option and self.board_edition:
            return self.board_edition
        return str(self.state.get(paths.OPTION + key, self.setup.options[key]))

    @property
    def board_edition(self) -> str:
        """The edition of the board in use. Empty if there is only one, or nobody has said."""
        edition = self.state.get(paths.CELL + "/".join(self.rules.edition_place), UNKNOWN)
        return "" if edition == UNKNOWN else str(edition)

    def printed(self, key: str) -> PrintedTable:
        return self.setup.game.tables[key]

    def cell(self, key: str, row: object, column: object) -> int | str:
        """Read a printed cell: as this campaign typed it, as printed, or from the settings."""
        printed = self.printed(key)
        cells = printed.rows.get(str(row))
        cell = cells[printed.columns.index(str(column))] if cells else UNKNOWN
        if not printed.editable:
            return cell
        place = f"{key}/{row}/{column}"
        if cell == UNKNOWN:
            cell = self.remembered.get(place, UNKNOWN)
        found: int | str = self.state.get(paths.CELL + place, cell)
        if found == UNKNOWN and printed.editions:
            return printed.cell_in_edition(self.board_edition, str(row), str(column))
        return found

    def figure(self, key: str, row: object, column: object) -> int:
        return int(self.cell(key, row, column))

    def row_names(self, key: str) -> dict[str, str]:
        """List the rows of a table whose first column is a name, with those that players added."""
        printed = self.printed(key)
        names = {row: str(cells[0]) for row, cells in printed.rows.items()}
        if not printed.editable:
            return names
        typed = {place: x for place, x in self.remembered.items() if place.startswith(f"{key}/")}
        for path in self.values.starting(f"{paths.CELL}{key}/"):
            typed[path.removeprefix(paths.CELL)] = self.state[path]
        for place, cell in typed.items():
            row, _, column = place.removeprefix(f"{key}/").partition("/")
            if column == "Name" and cell == UNKNOWN and row not in printed.rows:
                names.pop(row, None)  # it has been forgotten
            elif column == "Name":
                names[row] = str(cell)
        return names

    def name(self, faction: str) -> str:
        return self.setup.names.get(faction, faction)

    def names_by_id(self) -> dict[str, str]:
        return {faction: self.name(faction) for faction in self.factions}

    def names(self, factions: Iterable[str]) -> str:
        return words.series(map(self.name, factions))

    def few_names(self, factions: list[str]) -> str:
        """Name one or two factions, or count them if there are more."""
        return self.names(factions) if len(factions) < 3 else f"{len(factions)} are level"

    def label(self, faction: str, track_id: str) -> str:
        """Name a faction's track, as in "Red influence in Italia"."""
        track = self.setup.track(track_id)
        row = track_id.partition(":")[2]
        label = track.name if track.table else f"{self.name(faction)} {in_a_sentence(track)}"
        return f"{label} in {self.rows(track.id).get(row, row)}" if row else label

    def seat(self, faction: str) -> str | None:
        return common.SEAT.get(self, faction)

    def player(self, faction: str) -> str:
        """The name of the person who runs a faction, if one was given."""
        seat = self.seat(faction) if faction in self.factions else None
        return common.PLAYER.get(self, seat or "") or ""

    def name_and_player(self, faction: str) -> str:
        """Name a faction with its player, as in "Red (Ann)". The log does not use this."""
        person = self.player(faction)
        return f"{self.name(faction)} ({person})" if person else self.name(faction)

    # What a rule tells the players

    def say(self, text: str) -> None:
        """Adds to the entry's line in the log, which everyone reads."""
        self.narration.said.append(text)

    def whisper(self, faction: str, text: str) -> None:
        self.narration.whispered.setdefault(faction, []).append(text)

    def show(self, *lines: str) -> None:
        """Adds to the working, by which players check the result."""
        self.narration.working += lines

    def change_pieces(self, owner: str, kind: str, change: int) -> None:
        """Note pieces that players put on the board, or with a change below 0 take off.

        A correction compares these, to say what to put back. `owner` is a faction or a name, and
        `kind` one of the game's units. A battle that notes none has its losses read from its board.
        """
        self.narration.pieces[self.name(owner), kind] += change

    def warn(self, text: str) -> None:
        """Warn of a rule that a table may bend. The command still goes through."""
        self.narration.warnings.append(text)

    def warn_privately(self, faction: str, text: str) -> None:
        """Give a warning that rests on a faction's secrets to that faction alone."""
        self.narration.private_warnings.setdefault(faction, []).append(text)

    def hint(self, *lines: str) -> None:
        """Tell a player something while they fill in the form. It is not logged."""
        self.narration.hints += filter(None, lines)

    def offer(self, key: str, text: str, answer: str = "") -> None:
        """Have a form stop at a choice and suggest `answer`. A typed command may leave it out."""
        self.narration.offers.setdefault(key, (text, answer))

    def mark(self, key: str, row: object, column: object) -> None:
        """Has a form show the printed table, with this cell marked."""
        self.narration.marked = key, str(row), str(column)


def as_typed(inputs: Mapping[str, object]) -> dict[str, str]:
    return {name.replace("_", "-"): str(value) for name, value in inputs.items()}


def within_limits(track: Track, faction: str, value: int) -> int:
    """The nearest value that the faction's track can have."""
    if (highest := track.highest(faction)) is not None:
        value = min(value, highest)
    if (lowest := track.lowest(faction)) is not None:
        value = max(value, lowest)
    return max(-words.LARGEST_NUMBER, min(value, words.LARGEST_NUMBER))


def is_title(name: str) -> bool:
    """Whether a name has several words that all start with a capital, as "Mil Ops" has."""
    return " " in name and name.istitle()


def in_a_sentence(track: Track) -> str:
    """Word a track's name for mid-sentence. "VP" and a general's name keep their capital."""
    is_a_general = track.optional and track.secret
    if track.name[1:2].islower() and not is_a_general and not is_title(track.name):
        return track.name[0].lower() + track.name[1:]
    return track.name


class Hooks:
    """What a game's rules do inside commands. Each has a default that does nothing special."""

    facts: Sequence[Declared] = ()
    revealable: Sequence[str] = ()  # the secret tracks that a rule may reveal for good
    # The option that names the board's edition, where editions print different charts.
    edition_option = ""

    @property
    def edition_place(self) -> tuple[str, str, str]:
        """The chart value that holds the edition, so that it is asked for as any other is."""
        return self.edition_option, "edition", "Edition"

    @cached_property
    def fact_index(self) -> FactIndex:
        return FactIndex([*declared_in(common), *self.facts])

    def open(self, table: Table) -> None:
        """Adds to the opening state whatever the description cannot say."""

    def last_turn(self, table: Table) -> int:
        return table.setup.scenario.last_turn

    def due(self, table: Table, step: Step) -> bool:
        """Whether a step has anything to do this turn."""
        return True

    def is_idle(self, table: Table) -> bool:
        """Whether the step just reached has nothing to do, in the tracker or on the board."""
        return False

    def is_on_checklist(self, table: Table) -> bool:
        """Whether the step is one of a run that players do together, and one key finishes."""
        return False

    def apply_known(self, table: Table) -> bool:
        """Do the step's entry if it needs no answer, as players move on. True if it was done."""
        return False

    def actors(self, table: Table, step: Step) -> list[str]:
        return list(step.factions)

    def awaited(self, table: Table) -> list[str]:
        """The factions that still owe a sealed choice. It may use only public values."""
        return []

    def order(self, table: Table) -> list[str]:
        return table.order

    def stage_name(self, table: Table, step: Step) -> str:
        return step.stage_name

    def enter(self, table: Table, step: Step) -> None:
        """Do the upkeep that is due as play reaches a step."""

    def stay(self, table: Table, step: Step) -> bool:
        """Takes one go in a step that has several. True while more remain."""
        return False

    def leave(self, table: Table, step: Step) -> None:
        """Do the upkeep that is due as play leaves a step."""

    def end_turn(self, table: Table) -> None:
        """Do the upkeep that is due after a turn's last step."""

    def jumped(self, table: Table) -> None:
        """Runs when goto moves play to another turn."""

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        """Handles a change by hand that means more than a new number. True if it did."""
        return False

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        """Reads a typed cell that is neither a number nor a word already in its column."""
        return None

    def check_cell(self, table: Table, place: tuple[str, str, str], value: int | str) -> None:
        """Refuse a typed cell that the rules make impossible."""

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        """The parts of a derived track. They may use only public values."""
        return []

    def note_unnamed_changes(self, table: Table) -> None:
        """Compare the tracks that count named things with the names, after every command."""

    def after(self, table: Table) -> None:
        """Runs after every command of a game in play: the place for sudden victories."""

    def close(self, table: Table) -> None:
        """Runs as the game ends, however it does: the place to reveal secrets."""

    def totals(self, table: Table) -> dict[str, int]:
        return {each: table.count(each, table.setup.main_track(each)) for each in table.factions}

    def teams(self, table: Table) -> Mapping[str, str]:
        """Name, by faction, the team that it shares a total with, if any."""
        return {}

    def score(self, table: Table) -> None:
        """Finishes the game as it stands."""
        totals = self.totals(table)
        best = max(totals.values())
        winners = [faction for faction in totals if totals[faction] == best]
        table.finish(winners, f"the highest score, {best}", by_score=True)

    def rescore(self, table: Table) -> None:
        """Runs after any command in a game that has ended by score."""
        self.score(table)
