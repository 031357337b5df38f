"""Gathering a track's values, or the dice, from a long log without reading any entry twice."""

from collections.abc import Iterable, Iterator, Sequence

from saves.models import Roll
from tracker.ledger.ledger import Ledger

Points = list[tuple[int, int]]
"""How many entries had been made, and the value from then on."""


class Reader:
    """Gathers something from the entries that stand. Each is read once, as it comes to stand."""

    def __init__(self, ledger: Ledger, sign: str) -> None:
        """`sign` is a text that the JSON of any entry of interest has. Others are not parsed."""
        self.ledger = ledger
        self._sign = sign.encode()
        self._versions = ledger.versions()
        self._passed: list[int] = []  # the entries, in order

    def take(self, at: int, number: int) -> None:
        """Reads an entry, which is at that place from 1 among those that stand."""
        raise NotImplementedError

    def keep_first(self, count: int) -> None:
        """Forgets what came from the later entries."""
        raise NotImplementedError

    def unread(self) -> int:
        """How many entries are left, once those that were undone or revised are forgotten."""
        done = self.ledger.done
        count = min(len(self._passed), len(done))
        if self.ledger.versions() is not self._versions:
            self._versions = self.ledger.versions()
            count = 0
        while count and self._passed[count - 1] != done[count - 1]:
            count -= 1
        del self._passed[count:]
        self.keep_first(count)
        return len(done) - count

    def read(self, most: int) -> None:
        first = len(self._passed)
        for number in self.ledger.done[first : first + most]:
            self._passed.append(number)
            if number in self._versions or self._sign in self.ledger.document.line(number):
                self.take(len(self._passed), number)


class PathReader(Reader):
    """The values that some paths have had. All those paths end with `ending`."""

    def __init__(
        self, ledger: Ledger, traced: Iterable[str], ending: str, choices: Sequence[str] = ()
    ) -> None:
        super().__init__(ledger, f'{ending}"')
        self._choices = choices
        opening = ledger.document.header.opening
        self.points = {path: [(0, self._number(opening.get(path)))] for path in traced}

    def _number(self, value: object) -> int:
        if isinstance(value, int):
            return value
        return self._choices.index(value) if value in self._choices else 0

    def take(self, at: int, number: int) -> None:
        for path, _, after in self.ledger.effects_of(number):
            if path in self.points:
                self.points[path].append((at, self._number(after)))

    def keep_first(self, count: int) -> None:
        for points in self.points.values():
            while points[-1][0] > count:
                points.pop()


class DiceReader(Reader):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, '"rolls":[')
        self._thrown: list[tuple[int, int, Sequence[Roll]]] = []  # by place and number of entry

    def take(self, at: int, number: int) -> None:
        self._thrown.append((at, number, self.ledger.entry(number).rolls))

    def keep_first(self, count: int) -> None:
        while self._thrown and self._thrown[-1][0] > count:
            self._thrown.pop()

    def rolls(self) -> Iterator[Roll]:
        """Without those of entries that were voided or amended."""
        in_force = set(self.ledger.in_force())
        return (roll for _, number, rolls in self._thrown if number in in_force for roll in rolls)
