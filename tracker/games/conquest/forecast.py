"""Odds of a fight to the end, with the cheapest units lost first.

An army is then known by its size alone, so the chance of each pair of sizes is passed on to the
smaller pairs until none is left in play. Rounds with no hit are summed as a series.
"""

from collections.abc import Sequence
from math import inf, nextafter

from tracker.games.conquest.combat import Army, Die, verdict
from tracker.rules.odds import Odds

Chances = list[list[float]]  # by the attacker's losses, then the defender's


def ladder(army: Army, die: Die) -> list[tuple[float, ...]]:
    """The chances of its hits after 0, 1, 2... losses, while it has a unit."""
    return [army.without(army.cheapest(lost)).chances(die) for lost in range(army.size)]


def fight_on(
    now: Chances, then: Chances, ours: Sequence[Sequence[float]], theirs: Sequence[Sequence[float]]
) -> None:
    """One round from `now` into `then`. If they are the same, every round to the end.

    Both have spare rows and columns for hits beyond the last unit.
    """
    for lost, scoring in enumerate(ours):
        row, hits = now[lost], list(enumerate(scoring))
        for killed, taking in enumerate(theirs):
            if not (chance := row[killed]):
                continue
            idle = scoring[0] * taking[0] if now is then else 0
            if idle == 1:
                continue
            chance /= 1 - idle
            for target, taken in zip(then[lost:], taking, strict=False):
                share = chance * taken
                for scored, other in hits:
                    target[killed + scored] += share * other
            row[killed] = 0


def forecast(attacker: Army, defender: Army, die: Die, rounds: float) -> Odds:
    ours, theirs = ladder(attacker, die), ladder(defender, die)
    sizes = attacker.size, defender.size

    def blank() -> Chances:
        return [[0.0] * (sizes[1] + attacker.dice + 1) for _ in range(sizes[0] + defender.dice + 1)]

    now = blank()
    now[0][0] = 1
    if rounds == inf:
        fight_on(now, now, ours, theirs)
    for _ in range(0 if rounds == inf else int(rounds)):
        then = blank()
        fight_on(now, then, ours, theirs)
        now = [list(map(sum, zip(*rows, strict=True))) for rows in zip(now, then, strict=True)]
    return summarise(now, sizes)


def summarise(ends: Chances, sizes: tuple[int, int]) -> Odds:
    outcomes = dict.fromkeys(("attacker", "defender", "draw"), 0.0)
    ours, theirs = [0.0] * (sizes[0] + 1), [0.0] * (sizes[1] + 1)
    for at, row in enumerate(ends):
        lost = min(at, sizes[0])
        for column, chance in enumerate(row):
            if chance:
                killed = min(column, sizes[1])
                outcomes[str(verdict(sizes[0] - lost, sizes[1] - killed, 0))] += chance
                ours[lost] += chance
                theirs[killed] += chance
    certain = sum(map(bool, outcomes.values())) == 1
    spreads = {
        name: {n: chance for n, chance in enumerate(each) if chance}
        for name, each in (("attacker_loses", ours), ("defender_loses", theirs))
    }
    return Odds(
        {k: float(p > 0) if certain else min(p, nextafter(1, 0)) for k, p in outcomes.items()},
        {name: sum(n * p for n, p in each.items()) for name, each in spreads.items()},
        spreads,
    )
