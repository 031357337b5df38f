"""Symbol dice and losses: the rules that a battle and its odds share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from tracker.rules.battles.losses import in_order
from tracker.rules.battles.pools import Pool
from tracker.rules.fields import Force

TROOPS = ("infantry", "cavalry", "catapult")
SYMBOLS = (*TROOPS, "galley")  # the cheapest first
DIE_FACES = 6
LAND_DICE = 3
NAVAL_ROUNDS = 3

Sources = tuple[tuple[int, str], ...]
"""Numbers of dice, each with where it comes from."""


@dataclass
class Die:
    faces: tuple[str, ...]
    one_each: bool  # a unit matches one die a round at most


@dataclass
class Army:
    units: tuple[int, ...]  # of each symbol
    bonuses: Sources  # the dice that it keeps whatever it loses

    @classmethod
    def of(cls, force: Force, at_sea: bool) -> "Army":
        units = tuple(force.get(kind, 0) for kind in SYMBOLS)
        training = (force.get("training", 0), "training")
        if at_sea:
            return cls(units, (training,))
        leader = (min(1, force.get("leader", 0)), "leader")
        city = (min(1, force.get("city", 0)), "city")
        return cls(units, ((LAND_DICE, "base"), leader, city, training))

    @property
    def size(self) -> int:
        return sum(self.units)

    @property
    def force(self) -> Force:
        return dict(zip(SYMBOLS, self.units, strict=True))

    @property
    def pool(self) -> Pool:
        *_, galleys = self.units
        return Pool(((galleys, "for galleys"), *self.bonuses))

    @property
    def dice(self) -> int:
        return self.pool.size

    def cheapest(self, count: int) -> Force:
        return in_order(self.force, SYMBOLS, count)

    def without(self, lost: Force) -> "Army":
        left = tuple(count - lost.get(kind, 0) for kind, count in self.force.items())
        return Army(left, self.bonuses)

    def most_hits(self, die: Die) -> tuple[int, ...]:
        """Find the most hits that each symbol can score. With no such unit, it scores none."""
        dice = self.dice
        if die.one_each:
            return tuple(min(count, dice) for count in self.units)
        return tuple(dice if count else 0 for count in self.units)

    def hits(self, thrown: Sequence[str], die: Die) -> int:
        return sum(self.which_hit(thrown, die))

    def which_hit(self, thrown: Sequence[str], die: Die) -> list[bool]:
        """Say of each die whether it hits. If too many show one symbol, the first ones hit."""
        limits = dict(zip(SYMBOLS, self.most_hits(die), strict=True))
        return [thrown[:at].count(face) < limits.get(face, 0) for at, face in enumerate(thrown)]

    def chances(self, die: Die, down: Sequence[str] = ()) -> tuple[float, ...]:
        """Work out the chances of 0, 1, 2... hits, given the dice that are thrown already."""
        faces_by_symbol = tuple(map(die.faces.count, SYMBOLS))
        limits = zip(SYMBOLS, self.most_hits(die), strict=True)
        still_possible = tuple(max(0, most - down.count(symbol)) for symbol, most in limits)
        too_few = (0.0,) * self.hits(down, die)
        return too_few + hit_chances(self.dice - len(down), still_possible, faces_by_symbol)

    def hits_by_losses(self, die: Die) -> list[tuple[float, ...]]:
        """List the chances of hits after 0, 1, 2... losses, the cheapest units lost first."""
        return [self.without(self.cheapest(lost)).chances(die) for lost in range(self.size)]


@lru_cache(maxsize=1024)
def hit_chances(
    dice: int, most_hits: tuple[int, ...], faces_by_symbol: tuple[int, ...]
) -> tuple[float, ...]:
    """Work out the chances of 0, 1, 2... hits by counting the ways that the dice can fall.

    Each symbol that can hit takes some of the dice in turn, and those left at the end are misses.
    """
    ways = {(dice, 0): 1}  # by the dice that no symbol has taken, and the hits so far
    missing_faces = DIE_FACES
    for most, faces in zip(most_hits, faces_by_symbol, strict=True):
        if not most or not faces:
            continue
        missing_faces -= faces
        ways_before = ways
        ways = defaultdict(int)
        for (left, hits), weight in ways_before.items():
            for shown in range(left + 1):
                ways_to_show = comb(left, shown) * faces**shown
                ways[left - shown, hits + min(shown, most)] += weight * ways_to_show
    highest = max(hits for _, hits in ways)
    weights = [0] * (highest + 1)
    for (left, hits), weight in ways.items():
        weights[hits] += weight * missing_faces**left
    return tuple(weight / DIE_FACES**dice for weight in weights)
