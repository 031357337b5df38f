"""Piracy on the world map, and attacks on the treasure fleet."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import captains, points, raids
from tracker.games.virgin_queen.forces import leader_and_extra, warn_of_extra_alone
from tracker.games.virgin_queen.powers import MaybeBy, full_game, who
from tracker.games.virgin_queen.raids import PLENTY, Raid
from tracker.rules import boards, pools
from tracker.rules.fields import Force, Given, Number, Units, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

LIMITED_AWARDS = ("treasure", "patrol")


def captain_field() -> Units:
    text = "His piracy rating; 2d is a damaged captain rated 2"
    return Units("Captain", ("leader", "damaged", "extra"), most=20, help=text)


def is_damaged(captain: Force) -> bool:
    if captain.get("damaged", 0) > 1:
        raise Refusal("A captain is damaged once at most: a second hit removes him.", "attacker")
    return bool(captain.get("damaged"))


def after_hits(captain: Force, hits_taken: int) -> str:
    hits = hits_taken + 1 if is_damaged(captain) else hits_taken
    if hits == 0:
        return "unhurt"
    return "damaged" if hits == 1 else "lost"


# Piracy: RB 16.5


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


def is_drake(table: Table, given: Given) -> bool:
    return given.get("captain") == "drake"


def is_defended(table: Table, given: Given) -> bool:
    return any(given.get("defender", {}).values())


class World(Raid, WorldForces):
    defender_rolls: Annotated[
        list[int] | None, replace(pools.rolls("Defence's dice"), stop=False, stop_if=is_defended)
    ] = None
    available: Annotated[
        Force,
        Units(
            "Can be given", LIMITED_AWARDS, help="If not the patrols and a full hold of treasure"
        ),
    ] = {}
    awards: Annotated[Force, Units("Awards", ("vp", *LIMITED_AWARDS), "award", asked=True)] = {}
    captain: captains.Named = None
    mend: Annotated[bool, YesNo("Repair", asked=True, when=is_drake)] = False

    def defence(self) -> Pool:
        firing = self.defender | {"fortress": 0} if self.captain == "sores" else self.defender
        return pool(*((count, kind) for kind, count in firing.items()))

    def rated(self) -> Force:
        """With the rating that the captain has in this zone."""
        zone = words.fold(self.zone).partition("-")[0]
        if zone in captains.HOME_WATERS.get(self.captain or "", ()):
            return self.attacker | {"leader": captains.RATING_IN_HOME_WATERS}
        return self.attacker

    def condition(self, hits_taken: int) -> str:
        """His state once the defence has rolled."""
        return after_hits(self.attacker, hits_taken)

    def attack(self, table: Table, hits_taken: int) -> Pool:
        captain = self.condition(hits_taken)
        added = leader_and_extra(self.rated())
        if captain == "lost":
            return pool()
        if captain == "damaged":
            return pool((1, "damaged"), *added)
        if self.settlements == 1:
            return pool((1, "for one settlement"), *added)
        return pool((2, "base"), *added)


def check_sides(table: Table, pirate: str | None, target: str | None) -> None:
    """RB 16.5 step 1."""
    if pirate == "spain":
        table.warn("Spain has no sea captains. Give the pirate's power, under Power.")
    if target not in ("spain", None):
        table.warn(f"Captains prey only on Spain and Portugal, not on {table.name(target)}.")


def repairs(table: Table, given: World, captain: str, awards: int) -> bool:
    """Whether Drake spends a hit on his ship."""
    if given.captain != "drake" or captain != "damaged" or not awards:
        return False
    table.offer("mend", "Does Drake spend a hit on repairs?", "no")
    return given.mend


@procedure("World piracy", battle=True, odds=raids.raid_odds)
def world_piracy(table: Table, given: World) -> Outcome:
    """The defence rolls first. One hit damages the captain, and a second removes him."""
    board = raids.draw_up(table, given.by, given, (given.attacker, given.defender), ())
    check_sides(table, given.by, given.against)
    warn_of_extra_alone(table, "attacker", given.attacker)
    if given.captain:
        boards.note(table, captains.ability(given.captain))
    if given.captain == "drake":
        board.deciders["awards"] = board.deciders["mend"] = given.by
    raided = raids.raid(table, given, given.by)
    captain = given.condition(raided.hits_taken)
    awards = raided.awards
    is_repaired = repairs(table, given, captain, awards)
    if is_repaired:
        captain = "unhurt"
        awards -= 1
        board.orders.append("Drake spends a hit on repairs, and is undamaged.")
    elif raided.hits_taken:
        board.orders.append(f"The captain is {captain}.")
    hold = 2 if captain == "unhurt" else 1
    available = {"vp": PLENTY, "treasure": hold, "patrol": given.defender.get("patrol", 0)}
    shares = raids.divide(table, awards, available | given.available, given.awards)
    raids.show_awards(table, board, shares)
    if shares.get("treasure") and given.defender.get("fortress"):
        shield = "With a fortress here, Spain may shield one treasure from the draw."
        table.show(shield)
        board.orders.append(shield)
    fate = f"; the captain is {captain}" if raided.hits_taken else ""
    if is_repaired:
        fate = "; Drake repairs his ship"
    raids.collect(table, given.by, shares, fate)
    return raided.outcome() | {"captain": captain, "shares": shares}


# The treasure fleet: RB 23.2


class Convoy(Inputs):
    by: MaybeBy = None
    attacker: Annotated[Force, captain_field()]
    escorts: Annotated[int, Number("Escorts", high=20)]

    def pools(self) -> tuple[Pool, Pool]:
        base = (1, "damaged") if is_damaged(self.attacker) else (2, "base")
        attack = pool(base, *leader_and_extra(self.attacker))
        defence = pool((1, "fleet"), (self.escorts, "escorts"))
        return attack, defence


class TreasureFleet(Throws, Convoy):
    vp: Annotated[int, Number("Taken as VP", high=40, asked=True)] = 0


def fleet_result(pirate_hits: int, fleet_hits: int) -> tuple[str, int]:
    """The winner, and the pirate's awards."""
    if pirate_hits > fleet_hits:
        return "pirate", pirate_hits - fleet_hits
    if pirate_hits < fleet_hits:
        return "fleet", 0
    return "neither", 0


def fleet_odds(table: Table, given: TreasureFleet) -> Odds:
    worlds = (
        (weight, fleet_result(pirate_hits, fleet_hits))
        for weight, pirate_hits, fleet_hits in pools.pairs(*given.pools())
    )
    return tally(worlds, ("pirate", "neither", "fleet"), "awards")


@procedure("Treasure fleet", odds=fleet_odds, offered=full_game)
def treasure_fleet(table: Table, given: TreasureFleet) -> Outcome:
    """Only the difference in hits counts. If it is the pirate's, he picks the awards, evenly."""
    scored, taken = pools.contest(table, given, given.pools(), (given.by, "spain"))
    winner, awards = fleet_result(scored.hits, taken.hits)
    if given.vp > awards:
        raise Refusal(f"There are only {awards} awards to take.", "vp")
    if awards:
        table.offer("vp", f"The pirate picks {awards}, evenly. How many are VP?", "0")
        pirate = who(table, given.by, "pirate")
        table.say(f"Treasure fleet: {pirate} picks {words.count(awards, 'award')}")
        points.grant(table, given.by, "piracy", given.vp)
    else:
        table.say(f"Treasure fleet: the pirate fails, hits {scored.hits} to {taken.hits}")
    margin = scored.hits - taken.hits
    captain = after_hits(given.attacker, max(0, -margin))
    if margin < 0:
        table.say(f"The captain is {captain}")
    return {"winner": winner, "awards": awards, "margin": margin, "captain": captain}
