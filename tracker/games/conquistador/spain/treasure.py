"""A raid on the Spanish treasure fleet (27.11), with its escort and the prizes."""

from fractions import Fraction
from typing import Annotated

from tracker.errors import Question
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.combat import prizes
from tracker.games.conquistador.combat.prizes import ships_field
from tracker.games.conquistador.common import By, Die, look_up, roll
from tracker.games.conquistador.economy.gold import add_loot
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.expeditions.ships import (
    BUCCANEER_SHIPS,
    CARRACK_STRENGTH,
    CARRACKS,
    SHIPS,
    attack_strength,
    fleet,
    of_kinds,
)
from tracker.games.conquistador.spain import war
from tracker.games.conquistador.state import TARGET, Target, Treasure
from tracker.rules.battles.losses import in_order
from tracker.rules.fields import Force, Given, Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

CARAVEL_HOLD = 5  # gold, SPI 7.11
CARRACK_HOLD = 25  # SPI 7.12
ALL_LOST = 4  # losing this many ships forfeits all the gold, 27.11.5


def ships_allowed(table: Table, nation: str) -> Force:
    """Return the nation's ships that may raid. Regular ships need a war (27.4.1)."""
    ships = fleet(table, nation)
    if war.is_at_war(table, nation):
        return ships
    return of_kinds(ships, BUCCANEER_SHIPS)


def usual_ships(table: Table, given: Given) -> Force | None:
    if "by" not in given or "strength" in given:
        return None
    return ships_allowed(table, given["by"]) or None


def usual_leader(table: Table, given: Given) -> bool | None:
    if table.standalone or "ships" not in given:
        return None
    return war.may_be_led(table, given)


def gold_is_doubled(table: Table, given: Given) -> bool | None:
    """Check for a regular ship at war, which doubles the gold (27.11.6)."""
    if "by" not in given or "ships" not in given:
        return None
    is_at_war = table.standalone or war.is_at_war(table, given["by"])
    return is_at_war and prizes.has_regulars(given["ships"])


class TreasureFleet(Inputs):
    by: By
    strength: Annotated[
        int | None,
        Number("Ships' strength", 2, 999, help="In place of the ships: 2 a caravel, 8 a carrack"),
    ] = None
    ships: Annotated[Force, ships_field("Or the ships", stop=True, fill=usual_ships)] = {}
    leader: Annotated[bool, war.leader_field(usual_leader, war.may_be_led)] = False
    regulars: Annotated[
        bool,
        YesNo(
            "Regulars at war",
            stop_if=lambda table, given: "ships" not in given,
            fill=gold_is_doubled,
            help="At war, a regular ship doubles the gold",
        ),
    ] = False
    die: Die = None
    fight: Annotated[bool, YesNo("Fight the escort", asked=True)] = True
    lost: Annotated[
        int | None, Number("Ships lost", high=99, asked=True, help="DE is 4 or more")
    ] = None
    loses: Annotated[Force, ships_field("Which ships", asked=True)] = {}
    prizes: Annotated[Force, ships_field("Prizes", asked=True)] = {}


def strength_of(given: TreasureFleet) -> int:
    strength = given.strength or attack_strength(given.ships)
    if not strength:
        raise Question("Give the expedition's ships, or their strength.", "ships")
    return strength


def treasure_column(table: Table, strength: int) -> str:
    """Return the column for a strength (27.11.4a). An option settles one between two columns."""
    column = common.column_for(table, "treasure-fleet", strength)
    if column.endswith("+"):
        return column
    top_of_column = int(column.split("-")[-1])
    if strength > top_of_column and table.option("between-columns") == "higher":
        columns = table.printed("treasure-fleet").columns
        return columns[columns.index(column) + 1]
    return column


def gold_taken(table: Table, treasure: Treasure, lost: int) -> int:
    """Take a quarter off for each ship lost (27.11.5), and double it for regulars (27.11.6)."""
    share = Fraction(max(0, ALL_LOST - lost), ALL_LOST)
    if not treasure.doubled:
        return common.round_to_nearest(table, treasure.printed * share, 5)
    if table.option("doubling") == "before-losses":
        return common.round_to_nearest(table, 2 * treasure.printed * share, 5)
    return 2 * common.round_to_nearest(table, treasure.printed * share, 5)


def prizes_to_carry(gold: int, treasure: Treasure) -> Force:
    """Return the fewest ships that hold the gold (27.11.2), as buccaneers' if theirs (26.4)."""
    carracks, rest = divmod(gold, CARRACK_HOLD)
    caravels = 0
    if rest > CARAVEL_HOLD:
        carracks += 1
    elif rest:
        caravels = 1
    ships = units.present({"carrack": carracks, "caravel": caravels})
    return prizes.with_prefix(ships, "buccaneer-") if treasure.by_buccaneers else ships


def take(table: Table, nation: str, gold: int) -> None:
    add_loot(table, nation, gold)
    table.say(f"{table.name(nation)} takes {gold} gold from the treasure fleet")


def escort_prefix(nation: str) -> str:
    return f"escort-{nation}-"


def follow_with_escort(table: Table, given: TreasureFleet, treasure: Treasure, led: bool) -> None:
    """Add the escort's attack as a to-do. The gold is counted after that battle (27.11.3)."""
    key = common.new_owed_key(table, escort_prefix(given.by))
    text = f"The treasure fleet's escort attacks {table.name(given.by)}"
    inputs = {"ships": areas.write_units(given.ships), "leader": "yes" if led else "no"}
    table.follow_up_later(key, text, "spanish-naval", by=given.by, **inputs)
    TARGET.set(table, key, to=Target(treasure=treasure))
    table.say(f"{table.name(given.by)} fights the escort for {gold_taken(table, treasure, 0)} gold")


def after_escort(table: Table, nation: str, treasure: Treasure, lost: int, is_sunk: bool) -> None:
    gold = gold_taken(table, treasure, ALL_LOST if is_sunk else lost)
    take(table, nation, gold)
    prizes.offer(table, nation, prizes_to_carry(gold, treasure), "to carry the gold")


def likely_ships(table: Table, given: TreasureFleet) -> Force:
    """Return the raiding ships, or the nation's ships that best fit a typed strength."""
    if given.ships:
        return given.ships
    ships = fleet(table, given.by)
    if not given.regulars and prizes.has_buccaneers(ships):
        ships = of_kinds(ships, BUCCANEER_SHIPS)
    carracks = of_kinds(ships, CARRACKS)
    return carracks if carracks and strength_of(given) % CARRACK_STRENGTH == 0 else ships


def lose_ships(table: Table, given: TreasureFleet) -> int:
    """Remove the ships lost to the escort (27.11.4). Return how many count against the gold."""
    count = given.lost or 0
    usual = in_order(likely_ships(table, given), SHIPS, count)
    lost = given.loses or usual
    if count and not table.standalone:
        table.offer("loses", "Which ships are lost?", areas.write_units(usual))
        if sum(lost.values()) < count < ALL_LOST:
            table.warn(f"{table.name(given.by)} loses only {units.in_words(lost)} on record.")
    if any(lost.values()):
        units.lose(table, given.by, lost)
        table.say(f"{table.name(given.by)} loses {units.in_words(lost)} to the escort")
    count = max(count, sum(lost.values()))
    is_sunk = given.ships and count >= sum(given.ships.values())
    return ALL_LOST if is_sunk else count


# 27.11
@procedure("Raid the treasure fleet", odds=EveryRoll(apart=True, ignore=("fight",)))
def treasure_fleet(table: Table, given: TreasureFleet) -> Outcome:
    """3 more movement points in hex 2120. Each ship lost to the escort takes a quarter off."""
    column = treasure_column(table, strength_of(given))
    if given.regulars or prizes.has_regulars(given.ships):
        war.check_war(table, given.by)
    led = prizes.is_led(table, given.leader, given.ships)
    total = roll(table, given.die, given.by, war.leader_bonus(table, led))
    cell = str(look_up(table, "treasure-fleet", total, column))
    by_buccaneers = prizes.is_all_buccaneers(likely_ships(table, given))
    treasure = Treasure(int(cell.rstrip("*")), given.regulars, by_buccaneers)

    escort = cell.endswith("*")  # 27.11.3
    if escort:
        table.offer("fight", "The escort offers a fight. Sailing on takes nothing.", "yes")
    if escort and not given.fight:
        table.say(f"{table.name(given.by)} sails on, and takes nothing from the treasure fleet")
        return {"result": 0, "escort": True}
    if escort and given.ships and given.lost is None and not given.loses:
        follow_with_escort(table, given, treasure, led)
        return {"result": gold_taken(table, treasure, 0), "escort": True}
    if escort:
        table.offer("lost", "Fight a Spanish naval attack. How many ships are lost?", "0")

    gold = gold_taken(table, treasure, lose_ships(table, given))
    take(table, given.by, gold)
    enough = prizes_to_carry(gold, treasure)
    if gold and not table.standalone:
        text = "Take just enough prize ships to carry it."
        table.offer("prizes", text, areas.write_units(enough))
    if given.prizes:
        prizes.take(table, given.by, given.prizes)
    else:
        prizes.offer(table, given.by, enough, "to carry the gold")
    return {"result": gold, "escort": escort}
