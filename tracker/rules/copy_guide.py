"""How a game leads its players through copying in the charts that the sources lack."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tracker import words
from tracker.rules import printed_tables
from tracker.state.narration import Place
from tracker.state.table import Table


@dataclass
class CellQuestion:
    """A question about one chart value, which is answered from a list."""

    text: str
    # By each answer's words: the value that it gives, or the question that it leads to.
    answers: Mapping[str, "int | str | Callable[[], CellQuestion]"]
    help: str = ""


@dataclass
class CopyGuide:
    name: str  # of all the charts together, as in "The map's charts"
    charts: Callable[[Table], Sequence[str]]  # their keys, in the order in which to copy them
    # Asks for a value, on a table that has all those chosen so far. None if it is typed instead.
    question: Callable[[Table, Place], CellQuestion | None] = lambda table, place: None
    # For charts that are tracks, which are drawn as a row of boxes: the lines of a value's box.
    box_lines: Callable[[str], Sequence[str]] | None = None
    replaces_list: bool = True  # a bare `cells` command opens it too, and not only its key
    first_charts: Sequence[str] = ()  # those that are enough to begin with
    when_first_done: str = ""  # what to tell the players once they are

    def question_for(self, table: Table, place: Place) -> CellQuestion | None:
        return self.question(table, place) if place[0] in self.charts(table) else None

    def unfinished(self, table: Table) -> list[str]:
        return [key for key in self.charts(table) if printed_tables.lacking(table, key)]

    def progress(self, table: Table) -> str:
        """Say how many of the charts are complete, as in "1 of 3 done"."""
        total = len(self.charts(table))
        return f"{total - len(self.unfinished(table))} of {total} done"

    def can_begin(self, table: Table) -> bool:
        return set(self.first_charts).isdisjoint(self.unfinished(table))

    def outlook(self, table: Table) -> str:
        """Say how far it is to the point at which play can begin without questions."""
        if self.can_begin(table):
            return self.when_first_done
        missing = sum(printed_tables.lacking(table, key) for key in self.first_charts)
        return f"{words.count(missing, 'more value')} will cover the first turn."

    def is_track(self, table: Table, key: str) -> bool:
        return self.box_lines is not None and key in self.charts(table)
