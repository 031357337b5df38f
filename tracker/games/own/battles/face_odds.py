"""Exact odds of a battle in which the sides roll named faces in turn.

Units flee by kind, so a position is what is left of every kind. Each passes its chance on to those
with fewer units, until a side is gone.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from data.format.battles import FLEE, HIT
from tracker.errors import Refusal
from tracker.games.own.battles import armies
from tracker.games.own.battles.armies import Army
from tracker.rules import dice
from tracker.rules.battles import round_odds
from tracker.rules.odds import Odds

MOST_STEPS = 1_000_000  # from one position to another

Left = tuple[int, ...]
"""An army's units of each kind, in the order that they are lost."""
Results = dict[tuple[int, Left], float]
"""The chance of each number of hits, together with the units that have not fled."""


def dice_of(army: Army) -> dict[str, int]:
    """Count the dice of each kind that has any, in the order that they are typed."""
    counts = {kind: armies.rounded(army.rules, army.dice_for(kind)) for kind in army.units}
    dice.check_count(sum(counts.values()))
    return {kind: count for kind, count in counts.items() if count}


def left_of(army: Army) -> Left:
    return tuple(army.force.get(kind, 0) for kind in army.rules.kinds)


def without_one(left: Left, place: int) -> Left:
    return (*left[:place], max(0, left[place] - 1), *left[place + 1 :])


class Forecast:
    def __init__(self, attacker: Army, defender: Army) -> None:
        self.armies = attacker, defender
        self.steps = 0
        self.results = cache(self.roll)
        self.after = cache(self.take_hits)
        # By the units on both sides: each position's chance with the attacker or defender to roll.
        self.open: list[dict[tuple[Left, Left], list[float]]] = [
            defaultdict(lambda: [0.0, 0.0]) for _ in range(attacker.size + defender.size + 1)
        ]

    def count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Refusal("This battle can go too many ways for exact odds, until it is smaller.")

    def roll(self, roller: int, left: Left, down: Sequence[object] = ()) -> Results:
        """Work out one side's roll, of which the first dice may be down."""
        rules = self.armies[roller].rules
        army = self.armies[roller]
        army = replace(army, force={kind: left[rules.kinds.index(kind)] for kind in army.units})
        kinds = [kind for kind, count in dice_of(army).items() for _ in range(count)]
        found: Results = {(0, left): 1}
        for at, kind in enumerate(kinds):
            faces = down[at : at + 1] or rules.faces[kind]
            self.count_steps(len(found) * len(faces))
            before, found = found, defaultdict(float)
            for (hits, staying), chance in before.items():
                one_fled = without_one(staying, rules.kinds.index(kind))
                for face in faces:
                    result = hits + (face == HIT), one_fled if face == FLEE else staying
                    found[result] += chance / len(faces)
        return dict(found)

    def take_hits(self, left: Left, hits: int) -> Left:
        remaining = []
        for count in left:
            remaining.append(max(0, count - hits))
            hits = max(0, hits - count)
        return tuple(remaining)

    def pass_on(self, roller: int, target: Left, results: Results, chance: float) -> None:
        self.count_steps(len(results))
        for (hits, staying), share in results.items():
            hit = self.after(target, hits)
            position = (hit, staying) if roller else (staying, hit)
            self.open[sum(hit) + sum(staying)][position][1 - roller] += chance * share

    def play(self, position: tuple[Left, Left], chances: Sequence[float]) -> bool:
        """Pass a position's chance on. Return False if no roll can change it."""
        results = [dict(self.results(roller, left)) for roller, left in enumerate(position)]
        idle = [each.pop((0, left), 0) for each, left in zip(results, position, strict=True)]
        if not any(results):
            return False
        for roller, other in ((0, 1), (1, 0)):
            # A roll that changes nothing hands the same position to the other side.
            visits = (chances[roller] + chances[other] * idle[other]) / (1 - idle[0] * idle[1])
            if visits:
                self.pass_on(roller, position[other], results[roller], visits)
        return True

    def odds(self, roller: int, down: Sequence[object]) -> Odds:
        attacker, defender = self.armies
        start = left_of(attacker), left_of(defender)
        if attacker.size and defender.size:
            self.pass_on(roller, start[1 - roller], self.roll(roller, start[roller], down), 1)
        else:
            self.open[-1][start][roller] = 1
        ends = [[0.0] * (defender.size + 1) for _ in range(attacker.size + 1)]
        for positions in reversed(self.open):
            for position, chances in positions.items():
                attackers, defenders = map(sum, position)
                if not (attackers and defenders and self.play(position, chances)):
                    ends[attacker.size - attackers][defender.size - defenders] += sum(chances)
        return round_odds.summarise(ends, attacker.size, defender.size, attacker.rules.ties)
