"""The treasure fleet: where it appears, and attacks on it. RB 23.2."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.cards.deck import CARDS, PHILIPPINES, names_cards
from tracker.games.virgin_queen.combat.forces import leader_and_extra
from tracker.games.virgin_queen.powers import acting, full_game
from tracker.games.virgin_queen.world.captains import after_hits, captain_field, is_damaged
from tracker.rules import dice
from tracker.rules.battles import pools
from tracker.rules.battles.pools import TYPE_THEM, Pool, Throws, pool
from tracker.rules.fields import Choice, Dice, Faction, Field, Force, Number, YesNo, answer_is
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

FLEET_ZONES = {
    1: "North Atlantic",
    2: "North Atlantic",
    3: "Antilles",
    4: "Antilles",
    5: "Spanish Main",
    6: "Spanish Main",
}

is_attack = answer_is("roll", "attack")
is_for_zone = answer_is("roll", "zone")


class Voyage(Inputs):
    roll: Annotated[
        str, Choice("Roll for", ("zone", "attack"), help="Where the fleet appears, or an attack")
    ]
    rolls: Annotated[list[int] | None, Dice("Die", stop=True, when=is_for_zone, help=TYPE_THEM)] = (
        None
    )
    philippines: Annotated[
        bool, YesNo("Spain has the Philippines", asked=True, when=is_for_zone)
    ] = False
    by: Annotated[str | None, Faction("Power", fill=acting, when=is_attack)] = None
    attacker: Annotated[Force, replace(captain_field(), when=is_attack)]
    escorts: Annotated[int, Number("Escorts", high=20, when=is_attack)]


def for_attack(field: Field) -> Field:
    return replace(field, when=is_attack)


class TreasureFleet(Throws, Voyage):
    attacker_rolls: Annotated[list[int] | None, for_attack(pools.rolls("Pirate's dice"))] = None
    defender_rolls: Annotated[list[int] | None, for_attack(pools.rolls("Fleet's dice"))] = None
    attacker_hits: Annotated[int | None, for_attack(pools.hits("Or pirate's hits"))] = None
    defender_hits: Annotated[int | None, for_attack(pools.hits("Or fleet's hits"))] = None
    vp: Annotated[int, Number("Taken as VP", high=40, asked=True, when=is_attack)] = 0

    def both_pools(self) -> tuple[Pool, Pool]:
        base = (1, "damaged") if is_damaged(self.attacker) else (2, "base")
        attack = pool(base, *leader_and_extra(self.attacker))
        defence = pool((1, "fleet"), (self.escorts, "escorts"))
        return attack, defence


def zone_for(face: int, has_philippines: bool) -> str:
    return "Mexican Coast" if face == 6 and has_philippines else FLEET_ZONES[face]


def roll_for_zone(table: Table, given: TreasureFleet) -> Outcome:
    face = dice.pips(table, "rolls", given.rolls, 1, "spain")
    has_philippines = given.philippines or CARDS.place(table, PHILIPPINES) == "removed"
    if face == 6 and not names_cards(table) and CARDS.place(table, PHILIPPINES) != "removed":
        table.offer("philippines", "Does Spain hold the Philippines?", "no")
    zone = zone_for(face, has_philippines)
    table.show("Spain adds a treasure to its row, and ships 2 of them, or 3 with two escorts.")
    table.show("England may reroll once, with an informant in Spain and a captain in these seas.")
    table.say(f"Spain's treasure fleet appears in the {zone} zone")
    return {"result": zone}


def fleet_result(pirate_hits: int, fleet_hits: int) -> tuple[str, int]:
    """Work out the winner, and how many awards the pirate takes."""
    if pirate_hits > fleet_hits:
        return "pirate", pirate_hits - fleet_hits
    if pirate_hits < fleet_hits:
        return "fleet", 0
    return "neither", 0


def fleet_odds(table: Table, given: TreasureFleet) -> Odds:
    if given.roll == "zone":
        return tally([(1, (zone_for(face, given.philippines),)) for face in dice.D6], ())
    worlds = (
        (weight, fleet_result(pirate_hits, fleet_hits))
        for weight, pirate_hits, fleet_hits in pools.pairs(*given.both_pools())
    )
    return tally(worlds, ("pirate", "neither", "fleet"), "awards")


@procedure(
    "Treasure fleet",
    odds=fleet_odds,
    offered=full_game,
    synonyms=("fleet-zone",),
    implies={"treasure-fleet": {"roll": "attack"}, "fleet-zone": {"roll": "zone"}},
)
def treasure_fleet(table: Table, given: TreasureFleet) -> Outcome:
    """Finds where the fleet appears, or rolls an attack. The difference in hits decides it."""
    if given.roll == "zone":
        return roll_for_zone(table, given)
    pirate = table.name(given.by) if given.by else "A pirate"
    scored, taken = pools.contest(table, given, given.both_pools(), (given.by, "spain"))
    winner, awards = fleet_result(scored.hits, taken.hits)
    if given.vp > awards:
        raise Refusal(f"There are only {awards} awards to take.", "vp")
    if awards:
        table.offer(
            "vp",
            f"The pirate divides {awards} evenly among VP, treasures and escorts. How many are VP?",
            "0",
        )
        table.say(f"{pirate} plunders Spain's treasure fleet, for {words.count(awards, 'award')}")
        points.grant(table, given.by, "piracy", given.vp)
    else:
        table.say(f"{pirate} attacks Spain's treasure fleet, and wins nothing")
    margin = scored.hits - taken.hits
    captain = after_hits(given.attacker, max(0, -margin))
    if margin < 0:
        table.say(f"The captain is {captain}")
    return {"winner": winner, "awards": awards, "margin": margin, "captain": captain}
