"""A step that goes round the table until all pass in a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tracker import words
from tracker.state.common import GO
from tracker.state.facts import Carry, Count, Fact, FactionId
from tracker.state.table import Table

# These hold only once the step has had a go. A game that uses them lists both among its facts.
IMPULSE = Fact[FactionId]("play/impulse", Carry.POSITION)
PASSES = Count[()]("play/passes")  # in a row

ALL_HAVE_PASSED = "All have passed, and the phase ends"


@dataclass
class Impulses:
    order: Callable[[Table], Sequence[str]]
    playing: Callable[[Table], list[str]]  # those of them that still take a go

    def whose(self, table: Table) -> str:
        """Find whose impulse it is. One that has dropped out hands it on."""
        order = self.order(table)
        due = IMPULSE.get(table) if table.go else None
        return self._first_from(table, order.index(due) if due in order else 0)

    def after(self, table: Table, faction: str) -> str:
        """Find the next in order that is still playing. It may be the same one again."""
        order = self.order(table)
        start = order.index(faction) + 1
        return self._first_from(table, start)

    def _first_from(self, table: Table, start: int) -> str:
        order = self.order(table)
        playing = self.playing(table)
        return next(each for each in (*order[start:], *order[:start]) if each in playing)

    def hand_on(self, table: Table, faction: str) -> None:
        """Give the impulse to the next faction, after a go that was not a pass."""
        give_impulse(table, self.after(table, faction), passes=0)

    def take_pass(self, table: Table) -> bool:
        """Pass for the faction with the impulse. Return whether the step goes on."""
        faction = self.whose(table)
        table.say(words.clause(table.name(faction), "pass"))
        passes = passes_in_a_row(table) + 1
        if passes >= len(self.playing(table)):
            table.say(ALL_HAVE_PASSED)
            return False
        give_impulse(table, self.after(table, faction), passes)
        return True


def passes_in_a_row(table: Table) -> int:
    return PASSES.get(table) if table.go else 0


def give_impulse(table: Table, faction: str, passes: int) -> None:
    IMPULSE.set(table, to=faction)
    PASSES.set(table, to=passes)
    GO.add(table, amount=1)
