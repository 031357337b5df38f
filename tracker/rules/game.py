"""A game's rules: the hooks that commands call, its procedures, and what it tells the players."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tracker.rules.copy_guide import CopyGuide
from tracker.rules.named.deck import Deck
from tracker.rules.named.register import Register
from tracker.rules.named.things import NamedThings
from tracker.rules.printed_tables import QuickKeys
from tracker.rules.procedure import Procedure
from tracker.rules.sealed import SealedChoice
from tracker.state.table import Hooks, Table

ENTER = "<enter>"  # the key that opens the step's own procedure
NEXT = "next"  # the key that moves play on


@dataclass
class Report:
    """A read-only table, such as the wars under way."""

    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    about: str = ""


@dataclass
class Listing:
    """A titled list of lines, each with a short label such as a faction's name.

    A label with no text is a heading.
    """

    name: str
    lines: Sequence[tuple[str, str]]


@dataclass
class LedgerLine:
    """A heading for a place, a labelled line under it, or a remark with no label."""

    label: str
    text: str
    procedure: str = ""  # the one that changes it
    texts: Mapping[str, str] = field(default_factory=dict)  # that procedure's inputs

    @property
    def is_heading(self) -> bool:
        return not self.text


@dataclass
class MarkerTrack:
    """A row of boxes along which a marker moves, with what the boxes around the marker do."""

    name: str
    has_effect: Sequence[bool] = ()  # for each box, from the left
    start: int = 0  # the index of the box in which the marker began
    at: int | None = None  # the index of the marker's box, if that is known
    here: str = ""  # what that box does, or why it is not known
    left: str = ""
    right: str = ""


@dataclass
class MarkerTracks:
    name: str
    lines: Sequence[MarkerTrack]


@dataclass
class TrackChart:
    """A request to chart a track over the whole game."""

    track: str


@dataclass
class Panel:
    """Something to show if there is room. It is worked out only then, and left out if empty."""

    content: Callable[[Table], Report | Listing | MarkerTracks | TrackChart]
    secrets: Collection[str] = ()  # the secret tracks that it shows to a viewer who may read them
    chart_of: str = ""  # its track, if it is a chart
    is_pressing: bool = False  # a low window sets the rest tightly, to make room for it
    only_at_end: bool = False  # it would give something away while the game goes on
    step: str = ""  # the step that is played with it, whose own box then shows it


def chart_panel(track: str, only_at_end: bool = False) -> Panel:
    return Panel(lambda table: TrackChart(track), chart_of=track, only_at_end=only_at_end)


@dataclass
class Note:
    """A line for the players. If it names a procedure, the screen adds the key that opens it."""

    text: str
    procedure: str | None = None
    label: str = ""  # what kind of thing is in force, such as "War". Notes are grouped by it
    is_forecast: bool = False  # it says what may happen, so a correction does not list it


@dataclass
class Offer:
    """Something that can be done now, which the home screen lists with its key."""

    procedure: str
    label: str = ""  # in place of the procedure's name


@dataclass
class Goal:
    """What wins the game, as a heading for the scores."""

    text: str
    track: str = ""  # whose bars are drawn against the amount
    amount: int = 0


@dataclass
class Ranking:
    """What puts the factions in order on the scoreboard and in the result."""

    sort_keys: dict[str, tuple[int, ...]]  # the lowest comes first
    track: str = ""  # the one that decides, if it is not the first that the game graphs
    lowest_leads: bool = False


class Rules(Hooks):
    """A game's procedures, and what it tells the players.

    The methods added here get one viewer's view of the table, and change nothing.
    """

    procedures: Sequence[Procedure] = ()
    registers: Sequence[Register] = ()
    decks: Sequence[Deck] = ()
    totals_on_the_board: Sequence[str] = ()  # derived tracks whose markers a revision may move
    forecast_tracks: Sequence[str] = ()  # derived tracks that no list of changes shows
    sealed: SealedChoice | None = None
    copy_guide: CopyGuide | None = None
    ledger_name = ""  # of its ledger of places, if it has one
    unlisted_sheets: Sequence[str] = ()  # of tracks that the ledger shows instead
    secrets_name = "secrets"  # what a form calls those that it uses unseen

    def __init_subclass__(cls) -> None:
        """Fail at import if a game lists its procedures and leaves out one that it defines."""
        if "procedures" not in vars(cls):
            return
        package = cls.__module__.rpartition(".")[0]
        left_out = defined_in(package) - {one.id for one in cls.procedures}
        if left_out:
            raise TypeError(f"{cls.__name__}.procedures lacks: {', '.join(sorted(left_out))}")

    @cached_property
    def _ids_by_synonym(self) -> dict[str, str]:
        return {name: one.id for one in self.procedures for name in one.synonyms}

    def main_id(self, name: str) -> str:
        """Turn a synonym, such as a stored campaign may hold, into its procedure's id."""
        return self._ids_by_synonym.get(name, name)

    @property
    def named_things(self) -> Sequence[NamedThings]:
        return [*self.registers, *self.decks]

    def note_unnamed_changes(self, table: Table) -> None:
        for register in self.registers:
            register.note_unnamed_changes(table)

    def awaited(self, table: Table) -> list[str]:
        return self.sealed.awaited(table) if self.sealed else []

    def quick_keys(self, key: str, column: str) -> QuickKeys | None:
        """Give the single keys that type a printed table's usual cells, if it has any."""
        return None

    def opens(self, table: Table, wanted: str) -> str:
        """Choose the procedure for a player who reaches for ENTER, NEXT or a procedure's id.

        A procedure that is chosen for NEXT is applied at once, in place of the `next` command.
        """
        if wanted != ENTER:
            return self.main_id(wanted)
        own = self.main_id(table.step.procedure or "")
        for one in self.procedures:
            if one.id == own and one.rows and one.rows.enter_opens_all(table):
                return one.for_all_rows.command_name
            if table.step.procedure in one.implies:
                return table.step.procedure or ""
        return own

    def offers(self, table: Table) -> Sequence[Offer | str]:
        """List what the acting factions can do now. The first does the step, and Enter opens it."""
        return [self.opens(table, ENTER), *table.step.also]

    def step_heading(self, table: Table) -> str:
        """Name the present step or go. The screen adds the acting factions that this leaves out."""
        return table.step.name

    def reminder(self, table: Table) -> str:
        """Give the rule of the present step, as it applies to whoever acts."""
        return table.step.remind

    def forbids_next(self, table: Table) -> str:
        """Say why the rules do not let play move on yet. The screen shows it in place of Space."""
        return ""

    def goal(self, table: Table) -> Goal:
        return Goal("Scores")

    def yet_to_set_up(self, table: Table, procedure: str) -> list[str]:
        """List the factions that have yet to do a task of the set-up checklist."""
        return []

    def outlook(self, table: Table) -> str:
        """Say in a few words what is coming, such as the next winter."""
        return ""

    def advice(self, table: Table) -> Sequence[Note | str]:
        """List what to remember at this step, beyond its fixed reminder."""
        return []

    def notes(self, table: Table) -> Sequence[Note | str]:
        """List what is in force, with the most pressing first."""
        return []

    def leaders(self, table: Table) -> list[str]:
        """List the factions that are closest to winning."""
        totals = self.totals(table)
        best = max(totals.values())
        return [faction for faction in totals if totals[faction] == best]

    def ranking(self, table: Table) -> Ranking:
        """Say how the factions that can win are ranked. By default, the highest total leads."""
        return Ranking({faction: (-total,) for faction, total in self.totals(table).items()})

    def leader(self, table: Table) -> str:
        """Say in a few words who is closest to winning, and how close."""
        leaders = self.leaders(table)
        return f"{table.few_names(leaders)}, with {self.totals(table)[leaders[0]]}"

    def reports(self, table: Table) -> list[Report]:
        return []

    def ledger_lines(self, table: Table) -> list[LedgerLine]:
        return []

    def own_secrets(self, table: Table, visible: Collection[str]) -> list[tuple[str, str]]:
        """Give a few labelled lines of a seat's secrets, for a window too small for panels."""
        return []

    def battle_notes(self, table: Table, factions: Sequence[str]) -> Listing:
        """List what is worth knowing of these factions, for the battle board."""
        return Listing("", [])

    def more_json(self, table: Table) -> dict[str, object]:
        """Give the game's own fields for `show --json`."""
        return {}

    def panels(self, table: Table) -> list[Panel]:
        """List what a large screen shows beside the tracks, with the most useful first."""
        return []


def defined_in(package: str) -> set[str]:
    """Find the ids of the procedures that a package's imported modules define."""
    modules = [each for name, each in list(sys.modules.items()) if name.startswith(f"{package}.")]
    return {
        value.id
        for module in modules
        for value in vars(module).values()
        if isinstance(value, Procedure) and value.rule.__module__ == module.__name__
    }


def rules_of(table: Table) -> Rules:
    """Get a table's full rules. `Table` types them only as `Hooks`, to avoid an import circle."""
    assert isinstance(table.rules, Rules)
    return table.rules
