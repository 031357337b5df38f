"""The same questions put to icepool, from the rules, sharing no code with the tracker."""

from functools import cache

from icepool import Die, Vector, d6
from icepool import map as over

HIT = d6.map(lambda face: int(face >= 5))


def hits(count):
    return count @ HIT


def field(units, dice):
    """A die of (attacker wins, attacker's losses, defender's losses)."""

    def fight(scored, taken):
        ours, theirs = min(taken, units[0]), min(scored, units[1])
        if ours == units[0] and theirs == units[1]:
            ours, theirs = (ours - 1, theirs) if dice[0] > dice[1] else (ours, theirs - 1)
        return scored > taken, ours, theirs

    return over(fight, hits(dice[0]), hits(dice[1]))


def assault(units, dice):
    def fight(scored, taken):
        ours, theirs = units[0] - taken, units[1] - scored
        if scored >= 1 and theirs <= 0 < ours:
            return "taken"
        return "holds" if ours > max(theirs, 0) else "broken"

    return over(fight, hits(dice[0]), hits(dice[1]))


def naval(fleets, dice, race_built=(0, 0)):
    """Fleets are (two-hit ships, corsairs). A die of (attacker wins, each side's ships lost)."""

    def throw(count, shield):
        if not shield:
            return hits(count).map(lambda n: (n, n))
        faces = Die([Vector((0, 0))] * 4 + [Vector((1, 1)), Vector((1, 0))])
        return (count @ faces).map(lambda v: (v[0], v[0] - min(v[1], shield)), star=False)

    def lose(fleet, count, loser):
        big, small = fleet
        while count >= 2 and big:
            big, count = big - 1, count - 2
        while count and small:
            small, count = small - 1, count - 1
        return sum(fleet) - small - big + bool(count and loser and big)

    def fight(ours, theirs):
        won = ours[0] > theirs[0]
        lost = [lose(fleets[0], theirs[1], not won), lose(fleets[1], ours[1], won)]
        if lost == [sum(fleets[0]), sum(fleets[1])]:
            lost[0 if dice[0] > dice[1] else 1] -= 1
        return won, *lost

    return over(fight, throw(dice[0], race_built[1]), throw(dice[1], race_built[0]), star=False)


def figures(die):
    """The attacker's chance and both mean losses, from a die made above."""
    won, ours, theirs = (die.marginals[at] for at in range(3))
    return float(won.probability(True)), float(ours.mean()), float(theirs.mean())


SYMBOL = Die(
    [Vector(face) for face in [(1, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0), (0, 0, 0)]]
)


def legions(attacker, defender, dice):
    """Conquest's land battle between (infantry, cavalry, catapults): each outcome's chance.

    The state is only the two sizes, and each size's hits are cached, to give icepool its best.
    """
    throws = [count @ SYMBOL for count in dice]
    ranks = [
        [kind for kind, n in enumerate(army) for _ in range(n)] for army in (attacker, defender)
    ]

    @cache
    def scored(side, size):
        units = [ranks[side][-size:].count(kind) for kind in range(3)]
        return throws[side].map(lambda faces: sum(map(min, faces, units)), star=False).simplify()

    def step(ours, theirs):
        if not (ours and theirs):
            return ours, theirs
        return over(
            lambda a, d: (max(0, ours - d), max(0, theirs - a)), scored(0, ours), scored(1, theirs)
        )

    ends = Die([(sum(attacker), sum(defender))]).map(step, star=True, repeat="inf")
    named = ends.map(lambda a, d: "attacker" if a else "defender" if d else "draw", star=True)
    return {name: float(named.probability(name)) for name in ("attacker", "defender", "draw")}
