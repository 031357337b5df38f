"""Symbol dice and losses: the rules that the resolver and the odds share."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from tracker.rules.fields import Force
from tracker.rules.losses import in_order

SYMBOLS = ("infantry", "cavalry", "catapult", "galley")  # the cheapest first
LAND_DICE, NAVAL_ROUNDS = 3, 3


@dataclass
class Die:
    faces: tuple[str, ...]
    one_each: bool  # a unit matches one die a round at most


@dataclass
class Army:
    units: tuple[int, ...]  # of each symbol
    bonuses: tuple[tuple[int, str], ...]

    @classmethod
    def of(cls, force: Force, at_sea: bool) -> "Army":
        extra = [] if at_sea else [(min(1, force.get(k, 0)), k) for k in ("leader", "city")]
        base = (0 if at_sea else LAND_DICE, "base")
        units = tuple(force.get(kind, 0) for kind in SYMBOLS)
        return cls(units, (base, *extra, (force.get("training", 0), "training")))

    @property
    def size(self) -> int:
        return sum(self.units)

    @property
    def force(self) -> Force:
        return dict(zip(SYMBOLS, self.units, strict=True))

    @property
    def sources(self) -> tuple[tuple[int, str], ...]:
        return (self.units[-1], "for galleys"), *self.bonuses

    @property
    def dice(self) -> int:
        return sum(count for count, _ in self.sources)

    def cheapest(self, count: int) -> Force:
        return in_order(self.force, SYMBOLS, count)

    def without(self, lost: Force) -> "Army":
        return Army(tuple(n - lost.get(kind, 0) for kind, n in self.force.items()), self.bonuses)

    def reach(self, die: Die) -> tuple[int, ...]:
        """The most hits that each symbol can score."""
        dice = self.dice
        return tuple(min(n, dice) if die.one_each or not n else dice for n in self.units)

    def hits(self, thrown: list[str], die: Die) -> int:
        return sum(map(min, map(thrown.count, SYMBOLS), self.reach(die)))

    def chances(self, die: Die) -> tuple[float, ...]:
        """Of 0, 1, 2... hits."""
        return hit_chances(self.dice, self.reach(die), tuple(map(die.faces.count, SYMBOLS)))


@lru_cache(maxsize=1024)
def hit_chances(dice: int, reach: tuple[int, ...], faces: tuple[int, ...]) -> tuple[float, ...]:
    ways, misses = {(dice, 0): 1}, 6  # by dice not yet assigned a symbol, and hits
    for most, sides in zip(reach, faces, strict=True):
        if most and sides:
            misses, before, ways = misses - sides, ways, Counter()
            for (left, hits), weight in before.items():
                for n in range(left + 1):
                    ways[left - n, hits + min(n, most)] += weight * comb(left, n) * sides**n
    weights = [0] * (1 + max(hits for _, hits in ways))
    for (left, hits), weight in ways.items():
        weights[hits] += weight * misses**left
    return tuple(weight / 6**dice for weight in weights)


def verdict(attackers: int, defenders: int, rounds_left: float) -> str | None:
    """None while the battle goes on."""
    if attackers and defenders:
        return None if rounds_left > 0 else "draw"
    return "attacker" if attackers else "defender" if defenders else "draw"
