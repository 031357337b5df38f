"""The treasure fleet: where it appears, and attacks on it. RB 23.2."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.combat.forces import leader_and_extra
from tracker.games.virgin_queen.powers import MaybeBy, Rolls, full_game, side_name
from tracker.games.virgin_queen.world.captains import after_hits, captain_field, is_damaged
from tracker.rules import dice
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, Throws, pool
from tracker.rules.fields import Force, Number, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

FLEET_ZONES = {
    1: "North Atlantic",
    2: "North Atlantic",
    3: "Antilles",
    4: "Antilles",
    5: "Spanish Main",
    6: "Spanish Main",
}


class Sailing(Inputs):
    rolls: Rolls = None
    philippines: Annotated[bool, YesNo("Spain has the Philippines", asked=True)] = False


@procedure("Find the treasure fleet", offered=full_game, odds=EveryRoll("rolls"))
def fleet_zone(table: Table, given: Sailing) -> Outcome:
    """Spain first adds a treasure, and ships 2 of them, or 3 with two escorts."""
    face = dice.pips(table, "rolls", given.rolls, 1, "spain")
    zone = FLEET_ZONES[face]
    if face == 6:
        table.offer("philippines", "Does Spain hold the Philippines?", "no")
        if given.philippines:
            zone = "Mexican Coast"
    table.show("England may reroll once, with an informant in Spain and a captain in these seas.")
    table.say(f"The treasure fleet appears: {zone}")
    return {"result": zone}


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
    """Work out the winner, and how many awards the pirate takes."""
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
        pirate = side_name(table, given.by, "pirate")
        table.say(f"Treasure fleet: {pirate} picks {words.count(awards, 'award')}")
        points.grant(table, given.by, "piracy", given.vp)
    else:
        table.say(f"Treasure fleet: the pirate fails, hits {scored.hits} to {taken.hits}")
    margin = scored.hits - taken.hits
    captain = after_hits(given.attacker, max(0, -margin))
    if margin < 0:
        table.say(f"The captain is {captain}")
    return {"winner": winner, "awards": awards, "margin": margin, "captain": captain}
