"""Piracy on the world map: RB 16.5."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.games.virgin_queen.combat.forces import leader_and_extra, warn_of_extra_alone
from tracker.games.virgin_queen.powers import MaybeBy
from tracker.games.virgin_queen.world import captains, raids
from tracker.games.virgin_queen.world.captains import after_hits, captain_field
from tracker.games.virgin_queen.world.raids import UNLIMITED, Raid
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Force, Given, Number, Units, YesNo, answer_is
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

LIMITED_AWARDS = ("treasure", "patrol")


class WorldForces(Inputs):
    by: MaybeBy = None
    attacker: Annotated[Force, captain_field()]
    defender: Annotated[
        Force,
        Units(
            "Defence",
            ("patrol", "fortress", "portuguese", "extra"),
            most=20,
            stop=True,
            letters=(("p", "patrol"),),
        ),
    ] = {}
    settlements: Annotated[int, Number("Settlements", 1, 30, help="The target's, in this zone")]


def is_defended(table: Table, given: Given) -> bool:
    return any(given.get("defender", {}).values())


class WorldPiracy(Raid, WorldForces):
    defender_rolls: Annotated[
        list[int] | None, replace(pools.rolls("Defence's dice"), stop=False, stop_if=is_defended)
    ] = None
    available: Annotated[
        Force,
        Units(
            "Awards to be had",
            LIMITED_AWARDS,
            help="Usually the patrols and a full hold of treasure. Type it if that differs",
        ),
    ] = {}
    awards: Annotated[Force, Units("Awards", ("vp", *LIMITED_AWARDS), "award", asked=True)] = {}
    captain: captains.Named = None
    mend: Annotated[bool, YesNo("Repair", asked=True, when=answer_is("captain", "drake"))] = False

    def defence(self) -> Pool:
        firing = self.defender | {"fortress": 0} if self.captain == "sores" else self.defender
        return pool(*((count, kind) for kind, count in firing.items()))

    def rated(self) -> Force:
        """Give the pirate's force, with the rating that its captain has in this zone."""
        zone = words.fold(self.zone).partition("-")[0]
        if zone in captains.HOME_WATERS.get(self.captain or "", ()):
            return self.attacker | {"leader": captains.RATING_IN_HOME_WATERS}
        return self.attacker

    def attack(self, table: Table, hits_taken: int) -> Pool:
        captain = after_hits(self.attacker, hits_taken)
        added = leader_and_extra(self.rated())
        if captain == "lost":
            return pool()
        if captain == "damaged":
            return pool((1, "damaged"), *added)
        if self.settlements == 1:
            return pool((1, "for one settlement"), *added)
        return pool((2, "base"), *added)


def check_sides(table: Table, pirate: str | None, target: str | None) -> None:
    """Warn of a pirate or a target that RB 16.5 step 1 does not allow."""
    if pirate == "spain":
        table.warn("Spain has no sea captains. Give the pirate's power, under Power.")
    if target not in ("spain", None):
        table.warn(f"Captains prey only on Spain and Portugal, not on {table.name(target)}.")


def repairs(table: Table, given: WorldPiracy, captain: str, awards: int) -> bool:
    """Ask whether a damaged Drake spends a hit on repairing his ship."""
    if given.captain != "drake" or captain != "damaged" or not awards:
        return False
    table.offer("mend", "Does Drake spend a hit on repairs?", "no")
    return given.mend


@procedure("World piracy", battle=True, odds=raids.raid_odds)
def world_piracy(table: Table, given: WorldPiracy) -> Outcome:
    """The defence rolls first. One hit damages the captain, and a second removes him."""
    board = raids.draw_up(table, given.by, given, (given.attacker, given.defender), ())
    check_sides(table, given.by, given.against)
    warn_of_extra_alone(table, "attacker", given.attacker)
    captains.check_in_game(table, given.captain)
    if given.captain:
        boards.note(table, captains.ability(table, given.captain))
    if given.captain == "drake":
        board.deciders["awards"] = board.deciders["mend"] = given.by
    hits_taken, awards, outcome = raids.raid(table, given, given.by)
    captain = after_hits(given.attacker, hits_taken)
    is_repaired = repairs(table, given, captain, awards)
    if is_repaired:
        captain = "unhurt"
        awards -= 1
        board.orders.append("Drake spends a hit on repairs, and is undamaged.")
    elif hits_taken:
        board.orders.append(f"The captain is {captain}.")
    if captain == "lost":
        captains.eliminate(table, given.captain)
    hold = 2 if captain == "unhurt" else 1
    available = {"vp": UNLIMITED, "treasure": hold, "patrol": given.defender.get("patrol", 0)}
    shares = raids.divide(table, awards, available | given.available, given.awards)
    raids.show_awards(table, board, shares)
    if shares.get("treasure") and given.defender.get("fortress"):
        shield = "With a fortress here, Spain may shield one treasure from the draw."
        boards.remind(table, shield)
    fate = f"; the captain is {captain}" if hits_taken else ""
    if is_repaired:
        fate = "; Drake repairs his ship"
    raids.collect(table, given.by, given.against, shares, fate)
    return outcome | {"captain": captain, "shares": shares}
