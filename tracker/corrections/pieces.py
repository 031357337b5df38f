"""Comparing what entries told players to do on the board, before and after a correction."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from tracker.rules.battles import boards
from tracker.state.narration import Narration
from tracker.state.table import Table

Pieces = Counter[tuple[str, str]]
"""By owner and kind, how many were put on the board. Those taken off count below 0."""


@dataclass
class BoardChanges:
    was: Pieces = field(default_factory=Counter)
    now: Pieces = field(default_factory=Counter)
    orders: list[str] = field(default_factory=list)  # other instructions that changed

    def compare(self, number: int, old: Narration | None, new: Narration | None) -> None:
        """Take in one entry. None stands for an entry that is not in that history."""
        self.was.update(pieces_of(old))
        self.now.update(pieces_of(new))
        old_orders = orders_of(old)
        new_orders = orders_of(new)
        gone = [order for order in old_orders if order not in new_orders]
        come = [order for order in new_orders if order not in old_orders]
        if gone:
            self.orders.append(f"Take back, from entry {number}: {'. '.join(gone)}")
        if come:
            self.orders.append(f"Do now, for entry {number}: {'. '.join(come)}")

    def lines(self, table: Table) -> Iterator[str]:
        for owner in dict.fromkeys(owner for owner, _ in (*self.was, *self.now)):
            yield from self._lines_for(table, owner)
        yield from self.orders

    def _lines_for(self, table: Table, owner: str) -> Iterator[str]:
        back: dict[str, int] = {}
        more: dict[str, int] = {}
        fewer: dict[str, int] = {}
        for holder, kind in (*self.was, *self.now):
            change = self.now[holder, kind] - self.was[holder, kind]
            if holder != owner or not change:
                continue
            if change < 0:
                fewer[kind] = -change
            elif self.was[holder, kind] < 0:
                back[kind] = change
            else:
                more[kind] = change
        if back:
            yield f"{owner} puts {boards.in_words(table, back)} back on the board"
        if more:
            yield f"{owner} adds {boards.in_words(table, more)} to the board"
        if fewer:
            yield f"{owner} takes {boards.in_words(table, fewer)} off the board"


def pieces_of(narration: Narration | None) -> Pieces:
    """Count the pieces that a rule noted, and a battle's losses. A secret command shows none."""
    pieces: Pieces = Counter()
    if narration is None or narration.private_to:
        return pieces
    pieces.update(narration.pieces)
    if narration.board and not narration.pieces:
        for side in narration.board.sides:
            for unit in side.units:
                pieces[side.subject, unit.kind] -= unit.lost + unit.lost_earlier
    return pieces


def orders_of(narration: Narration | None) -> list[str]:
    if narration is None or narration.board is None:
        return []
    board = narration.board
    return [order.removesuffix(".") for order in board.orders if order not in board.on_tracks]
