"""The dice and the losses of one naval battle: RB 16.2, and 23.2 for the Armada."""

from functools import lru_cache
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.games.virgin_queen.combat.forces import dice_if, leader_and_extra
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Force
from tracker.state.table import Table

TWO_HIT_SHIPS = ("galley", "galleon", "race-built", "armada")  # in the usual order of loss
SHIPS = ("corsair", *TWO_HIT_SHIPS)
ARMADA_STRENGTHS = (0, 2, 4, 6, 8)
ARMADA_LEVEL = 2  # its strength for each loss that it can take


class Fleet(NamedTuple):
    """A side's ships, or those that it loses. An Armada level counts as one two-hit ship."""

    two_hit: int
    corsairs: int
    rounds_up: bool = False  # an odd hit sinks a ship even if this side wins

    @property
    def size(self) -> int:
        return self.two_hit + self.corsairs


class Hits(NamedTuple):
    rolled: int  # these decide the winner
    effective: int  # those that race-built galleons do not ignore


def two_hit_ships(force: Force) -> Force:
    """Count a force's ships that take two hits, with each Armada level as one ship."""
    ships = {kind: force[kind] for kind in TWO_HIT_SHIPS if kind in force}
    if "armada" in ships:
        ships["armada"] //= ARMADA_LEVEL
    return ships


def fleet(table: Table, force: Force) -> Fleet:
    """Sum up a force as the ships that can be lost.

    RB 23.2 rounds up an odd hit on the Armada, but 16.2 lets any winner ignore one. An option
    chooses between them.
    """
    ships = two_hit_ships(force)
    two_hit = sum(ships.values())
    is_armada_alone = 0 < two_hit == ships.get("armada")
    rounds_up = is_armada_alone and table.option("armada-odd-hit") == "always"
    return Fleet(two_hit, force.get("corsair", 0), rounds_up)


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
    """Count the ships that these hits sink.

    Each pair sinks a two-hit ship, and each hit left over a corsair. An odd hit that still
    remains sinks one more ship of the loser's.
    """
    two_hit = min(ships.two_hit, hits // 2)
    hits_left = hits - 2 * two_hit
    corsairs = min(ships.corsairs, hits_left)
    hits_left -= corsairs
    if hits_left and (lost_battle or ships.rounds_up) and two_hit < ships.two_hit:
        two_hit += 1
    return Fleet(two_hit, corsairs)


def all_but_one(ships: Fleet) -> Fleet:
    """Count the losses of a fleet that keeps its last ship, a two-hit ship if it has one."""
    if ships.two_hit:
        return Fleet(ships.two_hit - 1, ships.corsairs)
    return Fleet(0, ships.corsairs - 1)


def naval_result(
    attacker: Fleet, defender: Fleet, spared: str, scored: Hits, taken: Hits
) -> tuple[str, Fleet, Fleet]:
    """Work out the winner and both sides' losses, from the attacker's hits scored and taken."""
    attacker_wins = scored.rolled > taken.rolled
    attacker_loses = sunk(attacker, taken.effective, not attacker_wins)
    defender_loses = sunk(defender, scored.effective, attacker_wins)
    if attacker_loses.size == attacker.size and defender_loses.size == defender.size:
        if spared == "attacker":
            attacker_loses = all_but_one(attacker)
        else:
            defender_loses = all_but_one(defender)
    winner = "attacker" if attacker_wins else "defender"
    return winner, attacker_loses, defender_loses
