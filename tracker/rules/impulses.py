"""A step that goes round the table until all pass in a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tracker.state.common import GO
from tracker.state.facts import Corrected, Count, Fact, FactionId
from tracker.state.table import Table

# These hold only once the step has had a go. A game that uses them lists both among its facts.
IMPULSE = Fact[FactionId]("play/impulse", Corrected.NEVER)
PASSES = Count[()]("play/passes", Corrected.BY_REPLAY)  # in a row

ALL_HAVE_PASSED = "All have passed, and the phase ends"


@dataclass
class Impulses:
    order: Callable[[Table], Sequence[str]]
    playing: Callable[[Table], list[str]]  # those of them that still take a go

    def whose(self, table: Table) -> str:
        """One that has dropped out hands it on."""
        order = self.order(table)
        due = IMPULSE.get(table) if table.go else None
        start = order.index(due) if due in order else 0
        playing = self.playing(table)
        return next(each for each in (*order[start:], *order[:start]) if each in playing)

    def following(self, table: Table) -> str:
        playing = self.playing(table)
        place = playing.index(self.whose(table))
        return playing[(place + 1) % len(playing)]

    def hand_on(self, table: Table) -> None:
        """After a go that was not a pass."""
        give_impulse(table, self.following(table), passes=0)

    def take_pass(self, table: Table) -> bool:
        """True while the step goes on."""
        table.say(f"{table.name(self.whose(table))} passes")
        passes = passes_in_a_row(table) + 1
        if passes >= len(self.playing(table)):
            table.say(ALL_HAVE_PASSED)
            return False
        give_impulse(table, self.following(table), passes)
        return True


def passes_in_a_row(table: Table) -> int:
    return PASSES.get(table) if table.go else 0


def give_impulse(table: Table, faction: str, passes: int) -> None:
    IMPULSE.set(table, to=faction)
    PASSES.set(table, to=passes)
    GO.add(table, amount=1)
