"""The dice and the losses of one naval battle: RB 16.2, and 23.2 for the Armada."""

from functools import lru_cache
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.games.virgin_queen.combat.forces import dice_if, leader_and_extra
from tracker.rules.fields import Force
from tracker.rules.pools import Pool, pool
from tracker.state.table import Table

STOUT = ("galley", "galleon", "race-built", "armada")  # two hits each, in the usual order of loss
SHIPS = ("corsair", *STOUT)
ARMADA_STRENGTHS = (0, 2, 4, 6, 8)
ARMADA_LEVEL = 2  # its strength for each loss that it can take


class Fleet(NamedTuple):
    """A side's ships, or those that it loses. An Armada level counts as one stout ship."""

    stout: int
    corsairs: int
    rounds_up: bool = False  # it takes an odd hit even in victory

    @property
    def size(self) -> int:
        return self.stout + self.corsairs


class Hits(NamedTuple):
    rolled: int  # these decide the winner
    telling: int  # those that race-built galleons do not ignore


def stout_ships(force: Force) -> Force:
    ships = {kind: force[kind] for kind in STOUT if kind in force}
    if "armada" in ships:
        ships["armada"] //= ARMADA_LEVEL
    return ships


def fleet(table: Table, force: Force) -> Fleet:
    """RB 23.2 rounds the Armada's odd hit up, and 16.2 lets any winner ignore one."""
    ships = stout_ships(force)
    stout = sum(ships.values())
    is_armada_alone = 0 < stout == ships.get("armada")
    rounds_up = is_armada_alone and table.option("armada-odd-hit") == "always"
    return Fleet(stout, force.get("corsair", 0), rounds_up)


def naval_pool(force: Force, where: str, side: str) -> Pool:
    armada = force.get("armada", 0)
    if armada not in ARMADA_STRENGTHS:
        raise Refusal(f"The Armada's strength is 2, 4, 6 or 8, not {armada}.", side)
    dice_per_galley = 1 if where == "atlantic" else 2
    galleons = force.get("galleon", 0) + force.get("race-built", 0)
    return pool(
        (force.get("corsair", 0), "corsairs"),
        (dice_per_galley * force.get("galley", 0), "for galleys"),
        (2 * galleons, "for galleons"),
        (armada, "Armada"),
        *leader_and_extra(force),
        dice_if(side == "defender" and where == "port", 1, "in port"),
    )


@lru_cache(maxsize=4096)
def sunk(ships: Fleet, hits: int, lost_battle: bool) -> Fleet:
    """Pairs of hits sink stout ships, and single hits corsairs. A last one tells on the loser."""
    stout = min(ships.stout, hits // 2)
    hits_left = hits - 2 * stout
    corsairs = min(ships.corsairs, hits_left)
    hits_left -= corsairs
    if hits_left and (lost_battle or ships.rounds_up) and stout < ships.stout:
        stout += 1
    return Fleet(stout, corsairs)


def all_but_one(ships: Fleet) -> Fleet:
    if ships.stout:
        return Fleet(ships.stout - 1, ships.corsairs)
    return Fleet(0, ships.corsairs - 1)


def naval_result(
    attacker: Fleet, defender: Fleet, spared: str, scored: Hits, taken: Hits
) -> tuple[str, Fleet, Fleet]:
    """The winner and each side's losses, from the hits that the attacker scored and took."""
    attacker_wins = scored.rolled > taken.rolled
    attacker_loses = sunk(attacker, taken.telling, not attacker_wins)
    defender_loses = sunk(defender, scored.telling, attacker_wins)
    if attacker_loses.size == attacker.size and defender_loses.size == defender.size:
        if spared == "attacker":
            attacker_loses = all_but_one(attacker)
        else:
            defender_loses = all_but_one(defender)
    winner = "attacker" if attacker_wins else "defender"
    return winner, attacker_loses, defender_loses
