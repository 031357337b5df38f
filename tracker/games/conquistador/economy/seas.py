"""The Command of the Seas (28): its ships, tribute and smuggling."""

from collections import Counter
from typing import Annotated

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import ODDS, By, Die, Turn
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.economy.books import book
from tracker.games.conquistador.economy.purchases import charge
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.expeditions.ships import attack_strength, in_seas
from tracker.rules.fields import Faction, Force, Number, Units
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

FULL_TRADE_TURN = 7  # smuggling is 1 lower for each turn before it, 28.3 B
TRIBUTE = 2  # times the resource level, 28.3 A


def has_seas(table: Table) -> bool:
    """Check for the Command of the Seas, which is in play whenever Holland is (28.1)."""
    return "holland" in table.factions


def seas_ships_field(label: str, help: str) -> Units:
    return Units(label, ("carrack", "caravel"), letters=areas.SHIP_LETTERS, stop=True, help=help)


class Seas(Inputs):
    by: By
    build: Annotated[Force, seas_ships_field("Builds there", "At the usual price")] = {}
    move: Annotated[Force, seas_ships_field("Moves there", "From Europe, free and for good")] = {}


# 28.4 to 28.6
@procedure("Ships to the Command of the Seas", offered=has_seas)
def seas(table: Table, given: Seas) -> None:
    """No upkeep, and no way back. Holland's first 7 carracks each bring a free one."""
    cost = charge(table, given.by, given.build, "build")
    free = min(given.build.get("carrack", 0), table.count(given.by, "matches"))
    if free:
        table.add(given.by, "matches", -free)
    units.lose_or_warn(table, given.by, given.move)
    sent = Counter(given.build) + Counter(given.move) + Counter(carrack=free)
    for kind, count in sent.items():
        table.add(given.by, f"seas-{kind}", count)
    gift = f", {free} of them free" if free else ""
    ships = f"{units.in_words(sent)} to the Command of the Seas{gift}"
    table.say(f"{table.name(given.by)} pays {cost} and sends {ships}")


def master(table: Table) -> str | None:
    """Return the one nation with the most ships in the Command of the Seas, if any (28.3)."""
    ships = {nation: sum(in_seas(table, nation).values()) for nation in table.order}
    most = [nation for nation in ships if ships[nation] == max(ships.values())]
    return most[0] if len(most) == 1 and has_seas(table) else None


def take_tribute(table: Table, level: int) -> None:
    """Make each rival in the Caribbean pay tribute to the master of the seas (28.3 A)."""
    payee = master(table)
    if payee is None:
        return
    for nation in table.order:
        if nation != payee and areas.in_caribbean(table, nation):
            paid = min(TRIBUTE * level, table.count(nation, "treasury"))
            books.transfer(table, nation, payee, paid)
            table.say(f"{table.name(nation)} pays {table.name(payee)} {paid} in tribute")


def fleet_bonus(table: Table, nation: str) -> int:
    """Return 1 for more strength than the two richest rivals, or 2 for all three (28.7)."""
    rivals = common.all_but(table, nation)
    rivals.sort(key=lambda rival: table.count(rival, "treasury"), reverse=True)
    theirs = [attack_strength(in_seas(table, rival)) for rival in rivals]
    own = attack_strength(in_seas(table, nation))
    if len(rivals) == 3 and own > sum(theirs):
        return 2
    if own > sum(theirs[:2]):
        return 1
    return 0


class Smuggling(Inputs):
    by: Annotated[str, Faction("Nation", fill=lambda table, given: master(table))]
    turn: Turn
    bonus: Annotated[int, Number("Fleet bonus", high=2, fill=common.from_campaign(fleet_bonus))] = 0
    die: Die = None


# 28.3 B
@procedure("Smuggling", odds=ODDS, offered=has_seas)
def smuggling(table: Table, given: Smuggling) -> Outcome:
    """For the nation with the most ships in the Command of the Seas."""
    common.require_turn(table, given.turn)
    common.do_once(table, "smuggling", f"Turn {given.turn}'s smuggling")
    if not table.standalone and given.by != master(table):
        table.warn(f"{table.name(given.by)} does not have the most ships in the Seas box.")
    early = min(0, given.turn - FULL_TRADE_TURN)
    total = common.roll(table, given.die, given.by, (early, "early"), (given.bonus, "fleet"))
    result = int(common.look_up(table, "smuggling", total))
    book(table, given.by, "smuggling", result)
    table.say(f"{table.name(given.by)} gains {result} ducats by smuggling")
    return {"result": result}
