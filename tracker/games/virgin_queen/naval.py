"""Naval battles."""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.games.virgin_queen.forces import Sides, bonuses, spared
from tracker.rules import pools
from tracker.rules.fields import Choice, Force, Number, Units
from tracker.rules.losses import choose
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import SIDES, Pool, Thrown, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

STOUT = ("galley", "galleon", "race-built", "armada")  # two hits each, in the usual order of loss
SHIPS = ("corsair", *STOUT)
WATERS = ("mediterranean", "atlantic", "port")
LEVEL = 2  # the Armada's strength for each loss that it can take
MOST_SHIPS = 20


class Fleet(NamedTuple):
    """Or the losses of one. An Armada level counts as one stout ship."""

    stout: int
    corsairs: int


def stout_ships(force: Force) -> Force:
    return {k: force[k] // (LEVEL if k == "armada" else 1) for k in STOUT if k in force}


def fleet(force: Force) -> Fleet:
    return Fleet(sum(stout_ships(force).values()), force.get("corsair", 0))


def naval_pool(force: Force, where: str, side: str) -> Pool:
    if force.get("armada", 0) not in (0, 2, 4, 6, 8):
        raise Refusal(f"The Armada's strength is 2, 4, 6 or 8, not {force['armada']}.", side)
    if not any(fleet(force)):
        raise Refusal(f"The {side} needs at least one ship.", side)
    return pool(
        (force.get("corsair", 0), "corsairs"),
        (force.get("galley", 0) * (1 if where == "atlantic" else 2), "for galleys"),
        (2 * (force.get("galleon", 0) + force.get("race-built", 0)), "for galleons"),
        (force.get("armada", 0), "Armada"),
        *bonuses(force),
        (int(side == "defender" and where == "port"), "in port"),
    )


@lru_cache(maxsize=4096)
def sunk(ships: Fleet, hits: int, lost_battle: bool) -> Fleet:
    stout = min(ships.stout, hits // 2)
    corsairs = min(ships.corsairs, hits - 2 * stout)
    odd_hit = hits - 2 * stout - corsairs
    return Fleet(min(ships.stout, stout + (lost_battle and odd_hit > 0)), corsairs)


def naval_result(
    fleets: tuple[Fleet, Fleet],
    dice: tuple[int, int],
    scored: tuple[int, int],
    taken: tuple[int, int],
) -> tuple[str, Fleet, Fleet]:
    """`scored` and `taken` are the hits rolled, and those left after race-built galleons."""
    won = scored[0] > taken[0]
    lost = [sunk(fleets[0], taken[1], not won), sunk(fleets[1], scored[1], won)]
    if lost[0] == fleets[0] and lost[1] == fleets[1]:
        side = spared(*dice)
        stout, corsairs = lost[side]
        lost[side] = Fleet(stout - 1, corsairs) if stout else Fleet(0, corsairs - 1)
    return "attacker" if won else "defender", lost[0], lost[1]


def navy(label: str) -> Units:
    return Units(
        label,
        (*SHIPS, "leader", "extra"),
        most=MOST_SHIPS,
        grows=("galley", "galleon", "race-built", "corsair"),
        letters=(("g", "galley"), ("n", "galleon")),
        help="The Armada's number is its strength",
    )


class Fleets(Inputs):
    attacker: Annotated[Force, navy("Attacker")]
    defender: Annotated[Force, navy("Defender")]
    where: Annotated[str, Choice("Where", WATERS)]

    def pools(self) -> tuple[Pool, Pool]:
        if self.attacker.get("armada") and self.defender.get("armada"):
            raise Refusal("There is only one Armada.", "defender")
        attack = naval_pool(self.attacker, self.where, "attacker")
        return attack, naval_pool(self.defender, self.where, "defender")

    def shield(self, side: str) -> int:
        """How many 5s of this side's dice the other can ignore."""
        enemy = self.defender if side == "attacker" else self.attacker
        return enemy.get("race-built", 0) if self.where == "atlantic" else 0


class Naval(Sides, Throws, Fleets):
    attacker_fives: Annotated[int | None, Number("Attacker's 5s", high=200, asked=True)] = None
    defender_fives: Annotated[int | None, Number("Defender's 5s", high=200, asked=True)] = None
    attacker_losses: Annotated[Force, Units("Attacker gives up", STOUT, asked=True)] = {}
    defender_losses: Annotated[Force, Units("Defender gives up", STOUT, asked=True)] = {}


def hit_weights(dice: Pool, shield: int) -> dict[tuple[int, int], int]:
    """The weight of each pair: hits rolled, and hits that tell. A hit is as likely a 5 as a 6."""
    if not shield:
        return {(hits, hits): weight for hits, weight in enumerate(dice.weights())}
    weights: dict[tuple[int, int], int] = Counter()
    for hits, weight in enumerate(dice.weights()):
        for fives in range(hits + 1):
            weights[hits, hits - min(fives, shield)] += weight // 2**hits * comb(hits, fives)
    return weights


def naval_odds(table: Table, given: Naval) -> Odds:
    attack, defence = given.pools()
    fleets, dice = (fleet(given.attacker), fleet(given.defender)), (attack.size, defence.size)
    theirs = hit_weights(defence, given.shield("defender")).items()
    results: dict[tuple[str, Fleet, Fleet], int] = Counter()
    for scored, weight in hit_weights(attack, given.shield("attacker")).items():
        for taken, other in theirs:
            results[naval_result(fleets, dice, scored, taken)] += weight * other
    worlds = ((w, (winner, sum(ours), sum(enemy))) for (winner, ours, enemy), w in results.items())
    return tally(worlds, SIDES, "attacker_loses", "defender_loses")


def telling(table: Table, given: Naval, side: str, thrown: Thrown) -> tuple[int, int]:
    shield, fives = given.shield(side), getattr(given, f"{side}_fives")
    if thrown.faces is not None:
        fives = thrown.faces.count(5)
    elif shield and thrown.hits:
        table.offer(f"{side}-fives", f"How many of the {side}'s hits were 5s?", "0")
        if fives is None:
            table.warn(f"Race-built galleons ignore 5s, but {side}-fives= was not given.")
        elif fives > thrown.hits:
            raise Refusal(f"{thrown.hits} hits cannot hold {fives} fives.", f"{side}-fives")
    if ignored := min(shield, fives or 0):
        table.show(f"Race-built galleons ignore {ignored} of the {side}'s 5s.")
    return thrown.hits, thrown.hits - ignored


@procedure("Naval battle", battle=True, odds=naval_odds)
def naval(table: Table, given: Naval) -> Outcome:
    """Two hits sink a galley or galleon or take an Armada level, and one sinks a corsair."""
    dice = given.pools()
    thrown = pools.contest(table, given, dice, given.powers)
    scored, taken = (telling(table, given, *each) for each in zip(SIDES, thrown, strict=True))
    fleets = fleet(given.attacker), fleet(given.defender)
    winner, *losses = naval_result(fleets, (dice[0].size, dice[1].size), scored, taken)
    outcome: dict[str, object] = {"winner": winner}
    for side, rolled, lost in zip(SIDES, dice, losses, strict=True):
        force: Force = getattr(given, side)
        gone = choose(table, given, side, stout_ships(force), STOUT, lost.stout)
        gone = gone | {"corsair": lost.corsairs, "armada": LEVEL * gone.get("armada", 0)}
        left = {kind: n - gone.get(kind, 0) for kind, n in force.items() if kind in SHIPS}
        afloat = ", ".join(f"{kind} {n}" for kind, n in left.items() if n)
        table.show(
            f"The {side} has left: {afloat or 'nothing; any leader goes to the turn track'}."
        )
        outcome |= {f"{side}_dice": rolled.size, f"{side}_left": left, f"{side}_loses": sum(lost)}
    withdraws = "attacker" if given.where == "port" or winner == "defender" else "defender"
    table.show(f"The {withdraws} withdraws.")
    name = given.name(table, SIDES.index(winner))
    table.say(f"Naval battle: {name} wins, hits {scored[0]} to {taken[0]}")
    table.say(f"Losses {sum(losses[0])} and {sum(losses[1])}")
    return outcome
