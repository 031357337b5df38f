"""Odds of a battle by rounds, where each side loses its units in a known order.

An army is then known by how many units it has lost, and a battle's position by the losses of both.
Each position passes its chance on to those that one round can lead to, until none is left in play.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from math import inf, nextafter
from operator import add

from tracker.rules.battles.pools import SIDES
from tracker.rules.battles.rounds import verdict
from tracker.rules.odds import Odds, mean

Positions = list[list[float]]
"""The chance of each: a row for the attacker's losses, and a column for the defender's.

There are spare rows and columns for hits beyond the last unit, which keeps checks out of the loops.
"""
HitsByLosses = Sequence[Sequence[float]]
"""An army's chances of 0, 1, 2... hits after 0, 1, 2... losses, while it has a unit."""
RoundBegun = tuple[Sequence[float], Sequence[float]]
"""The attacker's and the defender's chances of 0, 1, 2... hits in a round with some dice down."""
JointHits = Mapping[tuple[int, int], int]
"""The weight of each pair of the attacker's and the defender's hits."""


def no_positions(attack: HitsByLosses, defence: HitsByLosses) -> Positions:
    rows = len(attack) + max(map(len, defence), default=1)
    columns = len(defence) + max(map(len, attack), default=1)
    return [[0.0] * columns for _ in range(rows)]


def pass_on(
    source: Positions, target: Positions, attack: HitsByLosses, defence: HitsByLosses
) -> None:
    """Play one round from each position in `source`, moving its chance into `target`.

    If the two are the same, this fights to the end: losses only grow, so every position that gains
    a chance is still to be visited.
    """
    is_to_the_end = source is target
    for attacker_lost, attacker_chances in enumerate(attack):
        row = source[attacker_lost]
        rows_ahead = target[attacker_lost:]  # after 0, 1, 2... hits by the defender
        attacker_hits = list(enumerate(attacker_chances))
        for defender_lost, defender_chances in enumerate(defence):
            chance = row[defender_lost]
            if not chance:
                continue
            if is_to_the_end:
                # A round with no hit is fought again, so the other results share its chance.
                no_hit = attacker_chances[0] * defender_chances[0]
                if no_hit == 1:
                    continue
                chance /= 1 - no_hit
            for row_ahead, defender_chance in zip(rows_ahead, defender_chances, strict=False):
                share = chance * defender_chance
                for hits, attacker_chance in attacker_hits:
                    row_ahead[defender_lost + hits] += share * attacker_chance
            row[defender_lost] = 0


def added(first: Positions, second: Positions) -> Positions:
    return [list(map(add, one, other)) for one, other in zip(first, second, strict=True)]


def forecast(
    attack: HitsByLosses,
    defence: HitsByLosses,
    rounds: float,
    begun: RoundBegun | None = None,
    undecided: str = "draw",
) -> Odds:
    """Work out a battle's odds. It is `undecided` if both sides, or neither, are left."""
    if begun:
        # Its hits may have been typed, and be more than the dice could score.
        no_chances = partial(no_positions, [*attack, begun[0]], [*defence, begun[1]])
    else:
        no_chances = partial(no_positions, attack, defence)
    positions = no_chances()
    positions[0][0] = 1
    if begun:
        opening = positions
        positions = no_chances()
        pass_on(opening, positions, [begun[0]], [begun[1]])
        rounds -= 1
    if rounds == inf:
        pass_on(positions, positions, attack, defence)
    else:
        for _ in range(int(rounds)):
            after_round = no_chances()
            pass_on(positions, after_round, attack, defence)
            positions = added(positions, after_round)  # battles that were over stay as they ended
    return summarise(positions, len(attack), len(defence), undecided)


def joint_forecast(
    throws: Sequence[Sequence[JointHits]], rounds: float, begun: JointHits | None, undecided: str
) -> Odds:
    """Work out the odds where one side's hits depend on the other's dice.

    `throws` has a row for each number of the attacker's losses, and a column for the defender's.
    """
    attackers = len(throws)
    defenders = len(throws[0])
    positions = [[0.0] * (defenders + 1) for _ in range(attackers + 1)]
    positions[0][0] = 1

    def play(row: int, column: int, weights: JointHits) -> None:
        chance = positions[row][column]
        total = sum(weights.values())
        positions[row][column] = 0 if total else chance
        for (scored, taken), weight in weights.items():
            ahead = positions[min(row + taken, attackers)]
            ahead[min(column + scored, defenders)] += chance * (weight / total)

    in_play = list(product(range(attackers), range(defenders)))
    if begun:
        play(0, 0, begun)
        rounds -= 1
    if rounds == inf:
        for row, column in in_play:  # a round with no hit is fought again
            weights = throws[row][column]
            play(row, column, {hits: weight for hits, weight in weights.items() if any(hits)})
    else:
        for _ in range(int(rounds)):
            for row, column in reversed(in_play):  # so that no chance moves twice in a round
                play(row, column, throws[row][column])
    return summarise(positions, attackers, defenders, undecided)


def summarise(ends: Positions, attackers: int, defenders: int, undecided: str) -> Odds:
    outcomes = {"attacker": 0.0, "defender": 0.0, "draw": 0.0}
    attacker_losses = [0.0] * (attackers + 1)
    defender_losses = [0.0] * (defenders + 1)
    for hits_on_attacker, row in enumerate(ends):
        attacker_lost = min(hits_on_attacker, attackers)
        for hits_on_defender, chance in enumerate(row):
            if not chance:
                continue
            defender_lost = min(hits_on_defender, defenders)
            winner = verdict(attackers - attacker_lost, defenders - defender_lost, rounds_left=0)
            outcomes[winner if winner in SIDES else undecided] += chance
            attacker_losses[attacker_lost] += chance
            defender_losses[defender_lost] += chance
    spreads = {"attacker_loses": spread(attacker_losses), "defender_loses": spread(defender_losses)}
    expected = {name: mean(chances, total=1) for name, chances in spreads.items()}
    return Odds(one_only_if_certain(outcomes), expected, spreads)


def spread(chances: Sequence[float]) -> dict[int, float]:
    return {lost: chance for lost, chance in enumerate(chances) if chance}


def one_only_if_certain(outcomes: dict[str, float]) -> dict[str, float]:
    """Correct rounding, so that a chance is 1 just when its outcome is certain."""
    possible = [name for name, chance in outcomes.items() if chance]
    if len(possible) == 1:
        return {name: 1.0 if name in possible else 0.0 for name in outcomes}
    return {name: min(chance, nextafter(1, 0)) for name, chance in outcomes.items()}
