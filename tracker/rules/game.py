"""A game's rules: the hooks that commands call, its procedures, and what it tells the players."""

import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracker.rules.procedure import Procedure
from tracker.rules.quick_keys import QuickKeys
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
    """Lines that each have a short label, such as a faction's name."""

    name: str
    lines: Sequence[tuple[str, str]]


@dataclass
class TrackChart:
    """A track over the whole game."""

    track: str


@dataclass
class Panel:
    """Something to show where there is room. It is worked out only then, and left out if empty."""

    content: Callable[[Table], Report | Listing | TrackChart]
    secrets: Collection[str] = ()  # the secret tracks that it shows to a viewer who may read them
    chart_of: str = ""  # its track, if it is a chart


def chart_panel(track: str) -> Panel:
    return Panel(lambda table: TrackChart(track), chart_of=track)


@dataclass
class Note:
    """Something for the players to know. A screen adds the keys that reach its procedure."""

    text: str
    procedure: str | None = None


class Rules(Hooks):
    """The methods here get one viewer's view, and change nothing."""

    procedures: Sequence[Procedure] = ()
    totals_on_the_board: Sequence[str] = ()  # derived tracks whose markers a revision may move
    edition = 1  # that of its description; a campaign with an older one is upgraded
    sealed: SealedChoice | None = None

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

    def awaited(self, table: Table) -> list[str]:
        return self.sealed.awaited(table) if self.sealed else []

    def quick_keys(self, key: str, column: str) -> QuickKeys | None:
        """How the grid takes a printed table's usual cells. Without any, Enter ends each."""
        return None

    def opens(self, table: Table, wanted: str) -> str:
        """Choose the procedure for a player who reaches for ENTER, NEXT or a procedure's id.

        A procedure that is chosen for NEXT is applied at once, in place of the `next` command.
        """
        if wanted == ENTER:
            wanted = table.step.procedure or ""
        return self.main_id(wanted)

    def yet_to_set_up(self, table: Table, procedure: str) -> list[str]:
        """For a task of the checklist that each faction does in its turn: those who have not."""
        return []

    def outlook(self, table: Table) -> str:
        """A few words on what is coming."""
        return ""

    def advice(self, table: Table) -> Sequence[Note | str]:
        """What to remember at this step, beyond its fixed reminder."""
        return []

    def notes(self, table: Table) -> Sequence[Note | str]:
        """Standing facts, the most pressing first."""
        return []

    def leaders(self, table: Table) -> list[str]:
        """The factions that are closest to winning."""
        totals = self.totals(table)
        best = max(totals.values())
        return [faction for faction in totals if totals[faction] == best]

    def best_total(self, table: Table, winner: str) -> int:
        """The final standings go by how near each faction came to this."""
        return self.totals(table).get(winner, 0)

    def leader(self, table: Table) -> str:
        """Those factions and how close they are, in a few words."""
        leaders = self.leaders(table)
        return f"{table.few_names(leaders)}, with {self.totals(table)[leaders[0]]}"

    def reports(self, table: Table) -> list[Report]:
        return []

    def own_secrets(self, table: Table, visible: Collection[str]) -> list[tuple[str, str]]:
        """A few labelled lines that a seat keeps in view where there is no room for panels."""
        return []

    def panels(self, table: Table) -> list[Panel]:
        """What a large screen shows beside the tracks, the most useful first."""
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
    """A table knows its rules only by their hooks, which keeps the imports free of circles."""
    assert isinstance(table.rules, Rules)
    return table.rules
