"""An action's dice: throwing them, and the weight of each thing that they can come to."""

from collections.abc import Sequence
from dataclasses import dataclass

from data.format.actions import Throw
from tracker import words
from tracker.errors import Unrolled
from tracker.games.own.formulas import Scope, number
from tracker.rules import dice, odds
from tracker.state.table import Table


def label(name: str, throw: Throw) -> str:
    return throw.name or words.title("dice" if name == "die" and throw.count != 1 else name)


@dataclass
class Hand:
    """A throw whose number of dice, and what they need, are worked out."""

    throw: Throw
    count: int
    hit_on: int | None

    @classmethod
    def of(cls, throw: Throw, scope: Scope) -> "Hand":
        count = max(0, number(throw.count, scope))
        dice.check_count(count)
        return cls(throw, count, None if throw.hit_on is None else number(throw.hit_on, scope))

    def is_hit(self, face: int) -> bool:
        assert self.hit_on is not None
        return face <= self.hit_on if self.throw.hit_low else face >= self.hit_on

    def in_words(self) -> str:
        text = dice.described(self.count, self.throw.faces)
        if self.hit_on is not None:
            return f"{text}, hitting on {self.hit_on} or {'less' if self.throw.hit_low else 'more'}"
        return f"{text}, of which the {self.throw.keep} counts" if self.throw.keep else text

    def roll(self, table: Table, key: str, typed: Sequence[int] | None, by: str | None) -> int:
        """Take the typed dice or roll the app's, and return what they come to."""
        faces = self.throw.faces
        name = label(key, self.throw)
        try:
            thrown = dice.take(table, key, typed, self.count, faces)
        except Unrolled:
            table.hint(f"Roll {self.in_words()}.")
            raise
        if not thrown:
            return 0
        shown = ", ".join(map(str, thrown))
        if self.hit_on is not None:
            hits = sum(map(self.is_hit, thrown))
            details = {"measure": "hits", "shown": thrown, "by_app": typed is None}
            dice.record(table, by, self.count, hits, self.is_hit, faces, **details)
            table.show(f"{name}: {shown}, with {words.count(hits, 'hit')}")
            return hits
        dice.note_pips(table, by, thrown, typed is None, faces)
        result = {None: sum(thrown), "highest": max(thrown), "lowest": min(thrown)}[self.throw.keep]
        how = f", and the {self.throw.keep or 'total'} is {result}" if self.count > 1 else ""
        table.show(f"{name}: {shown}{how}")
        return result

    @property
    def outcomes(self) -> int:
        """How many numbers it can come to."""
        if self.hit_on is not None or not self.count:
            return self.count + 1
        return self.throw.sides if self.throw.keep else self.count * (self.throw.sides - 1) + 1

    def weights(self) -> dict[int, int]:
        """Count the rolls that come to each number, without listing them."""
        faces = self.throw.faces
        if not self.count:
            return {0: 1}
        if self.hit_on is not None:
            hitting = sum(map(self.is_hit, faces))
            return dict(enumerate(odds.binomial(self.count, hitting, len(faces) - hitting)))
        if self.throw.keep:
            worst_first = faces if self.throw.keep == "highest" else faces[::-1]
            return {
                face: (worse + 1) ** self.count - worse**self.count
                for worse, face in enumerate(worst_first)
            }
        return {sum(roll): weight for weight, roll in odds.rolls_by_total(self.count, faces)}
