"""The Spanish and Portuguese: war, their attacks and the treasure fleet."""

from fractions import Fraction
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import BRAZIL_LEAVES
from tracker.games.conquistador.books import book
from tracker.games.conquistador.common import (
    ODDS,
    By,
    Die,
    Modifier,
    flag,
    look_up,
    modifier_if,
    roll,
)
from tracker.games.conquistador.gold import add_loot
from tracker.games.conquistador.state import WAR
from tracker.rules.fields import Choice, Faction, Force, Given, Number, Units, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

WAR_COST = 50  # 27.4
BRAZILIAN_TOWNS = ("natal", "bahia", "porto-seguro", "victoria", "santos")
NAVAL_COLUMNS = ("1-2", "1-1", "2-1", "3-1", "4-1")
CARAVEL_HOLD = 5  # gold, SPI 7.11
CARRACK_HOLD = 25  # SPI 7.12


def at_war(table: Table) -> list[str]:
    return [nation for nation in table.order if WAR.get(table, nation, "spain")]


def check_war(table: Table, nation: str, town: str = "") -> None:
    """Regulars need a war with the town's owner, or else with Spain (27.4.1, 27.4.2)."""
    is_portuguese = town in BRAZILIAN_TOWNS and table.turn >= BRAZIL_LEAVES
    enemy = "portugal" if is_portuguese else "spain"
    if not table.standalone and not WAR.get(table, nation, enemy):
        table.warn(f"Regulars may do this only at war with {enemy.title()}.")


class War(Inputs):
    by: By
    against: Annotated[
        str, Choice("Against", ("spain", "portugal"), stop=True, fill=lambda table, given: "spain")
    ]


# 27.4 B, 27.4.2
@procedure("Declare war")
def war(table: Table, given: War) -> None:
    """50 ducats, in planning. From turn 10 Brazil needs a separate war with Portugal."""
    enemy = given.against.title()
    if WAR.get(table, given.by, given.against):
        raise Refusal(f"{table.name(given.by)} is at war with {enemy} already.", "against")
    if given.against == "portugal" and table.turn < BRAZIL_LEAVES:
        table.warn(f"Portugal is part of Spain until turn {BRAZIL_LEAVES}.")
    book(table, given.by, "war", -WAR_COST, "by")
    WAR.set(table, given.by, given.against, to=True)
    table.say(f"{table.name(given.by)} declares war on {enemy} for {WAR_COST}")


@procedure("Make peace", offered=lambda table: bool(WAR.all(table)))
def peace(table: Table, given: War) -> None:
    """Ends a war with Spain or Portugal."""
    WAR.set(table, given.by, given.against, to=False)
    table.say(f"{table.name(given.by)} is at peace with {given.against.title()}")


Leader = Annotated[bool, flag("Buccaneer Leader", "Leading buccaneers")]


def leader_bonus(table: Table, leader: bool) -> Modifier:
    """For loot and treasure. 16.6.5 gives no amount, so an option does."""
    return modifier_if(leader, int(table.option("leader-bonus")), "leader")


def intrusions(table: Table, nation: str) -> int:
    """How many areas of the Spanish Empire hold its colonists or soldiers (27.5.2)."""
    spanish = {area for area in areas.occupied(table, nation) if areas.is_spanish(table, area)}
    if table.turn >= BRAZIL_LEAVES:
        spanish.discard("brazil")
    return len(spanish)


def next_at_war(table: Table, given: Given) -> str | None:
    due = [nation for nation in common.waiting(table, "retaliation") if nation in at_war(table)]
    return due[0] if due else common.anyone(table, given)


class Retaliation(Inputs):
    by: Annotated[str, Faction("Nation", fill=next_at_war)]
    areas: Annotated[
        int,
        Number(
            "Spanish areas",
            high=30,
            stop=True,
            fill=common.from_campaign(intrusions),
            help="That hold its colonists or soldiers",
        ),
    ] = 0
    die: Die = None


# 27.5.1 to 27.5.3
@procedure("Spanish retaliation", odds=ODDS)
def retaliation(table: Table, given: Retaliation) -> Outcome:
    """Targets are stacks in captured towns, then in Spanish areas, then the nearest to them."""
    total = roll(table, given.die, given.by, (given.areas, "areas"))
    result = int(look_up(table, "retaliation", total))
    common.mark_done(table, "retaliation", given.by)
    table.say(f"Spain attacks {words.count(result, 'stack')} of {table.name(given.by)}")
    if result:
        table.show(
            "Ships in port are attacked first, by sea. If one survives, the stack is spared."
        )
    for number in range(1, result + 1):  # 27.5.4
        text = f"Spain's attack on {table.name(given.by)}'s stack {number} of {result}"
        key = f"retaliation-{given.by}-{number}"
        table.follow_up(key, text, "spanish-land", lapses="step", by=given.by)
    return {"result": result}


class SpanishLand(Inputs):
    by: By
    leader: Leader = False
    die: Die = None


def attack_column(table: Table, given: SpanishLand) -> str:
    leader = modifier_if(given.leader, 1, "leader")  # as 16.6.4 has it; 16.6.6 says -1
    total = roll(table, given.die, given.by, leader)
    return str(look_up(table, "spanish-land", total))


def attack_prefix(kind: str, nation: str, column: str) -> str:
    """Of the key that an attack is owed under. A number follows, as several may be alike."""
    return f"spanish-{kind}-{nation}-{column}-"


def owed_attacks(table: Table, prefix: str) -> list[str]:
    return [key for key in table.owed() if key.startswith(prefix)]


def owe_attack(table: Table, kind: str, nation: str, column: str) -> Outcome:
    """`kind` is the procedure that fights it: "land" or "naval"."""
    way = "sea" if kind == "naval" else "land"
    text = f"Spain attacks {table.name(nation)} by {way} at {column}"
    prefix = attack_prefix(kind, nation, column)
    numbers = [int(key.removeprefix(prefix)) for key in owed_attacks(table, prefix)]
    number = max(numbers, default=0) + 1
    spain = {"by": "", "attacker": ""}  # the column stands for its force
    table.follow_up(
        f"{prefix}{number}", text, kind, "never", against=nation, column=column, **spain
    )
    table.say(text)
    return {"result": column}


def settle_attack(table: Table, kind: str, nation: str | None, column: str | None) -> None:
    """A battle against a nation on a given column stands for one such attack, if any is owed."""
    if nation and column:
        owed = owed_attacks(table, attack_prefix(kind, nation, column))
        if owed:
            table.settle(owed[0])


def storming_prefix(nation: str) -> str:
    """Of the key that an attack on a town is owed under. The town follows."""
    return f"storm-{nation}-"


def follow_with_capture(table: Table, nation: str) -> None:
    """A win over Spain takes the town whose garrison was just rolled, if any (27.3.5)."""
    prefix = storming_prefix(nation)
    for key in owed_attacks(table, prefix):
        town = key.removeprefix(prefix)
        text = f"{table.name(nation)} captures {table.cell('towns', town, 'Name')}"
        table.follow_up(f"capture-{town}", text, "capture", by=nation, town=town)


# 27.5.6
@procedure("Spanish land attack", odds=ODDS)
def spanish_land(table: Table, given: SpanishLand) -> Outcome:
    """Gives the column. The battle is then owed, and only your losses count."""
    return owe_attack(table, "land", given.by, attack_column(table, given))


class SpanishNaval(SpanishLand):
    column: Annotated[str | None, Choice("Or the column", NAVAL_COLUMNS, "column")] = None


# 27.5.5, 27.11.4
@procedure("Spanish naval attack", odds=EveryRoll(apart=True, ignore=("column",)))
def spanish_naval(table: Table, given: SpanishNaval) -> Outcome:
    """Its table was never printed. Type a column, or as a house rule roll on the land table."""
    column = given.column
    if column is None:
        table.warn("House rule: the land table, held within 1-2 and 4-1.")
        rolled = attack_column(table, given)
        column = {"5-1": "4-1", "1-3": "1-2"}.get(rolled, rolled)
    table.settle(f"navy-{given.by}")
    return owe_attack(table, "naval", given.by, column)


class TreasureFleet(Inputs):
    by: By
    strength: Annotated[int, Number("Ships' strength", 2, 999, help="Caravel 2, carrack 8")]
    leader: Leader = False
    regulars: Annotated[bool, flag("A regular ship", "At war, it doubles the gold")] = False
    die: Die = None
    fight: Annotated[bool, YesNo("Fight the escort", asked=True)] = True
    lost: Annotated[int, Number("Ships lost", high=99, asked=True, help="DE is 4 or more")] = 0
    prizes: Annotated[
        Force,
        Units(
            "Prizes",
            ("carrack", "caravel", "buccaneer-carrack", "buccaneer-caravel"),
            letters=areas.LETTERS,
            asked=True,
        ),
    ] = {}


def treasure_column(table: Table, strength: int) -> str:
    """The columns of 27.11.4a have gaps. An option says where a strength in a gap goes."""
    column = common.column_for(table, "treasure-fleet", strength)
    if column.endswith("+"):
        return column
    top_of_column = int(column.split("-")[-1])
    if strength > top_of_column and table.option("between-columns") == "higher":
        columns = table.printed("treasure-fleet").columns
        return columns[columns.index(column) + 1]
    return column


def treasure_taken(table: Table, given: TreasureFleet, printed: int) -> int:
    """A quarter less for each ship lost (27.11.5), and doubled by regulars (27.11.6)."""
    share = Fraction(max(0, 4 - given.lost), 4)
    if not given.regulars:
        return common.nearest(table, printed * share, 5)
    if table.option("doubling") == "before-losses":
        return common.nearest(table, 2 * printed * share, 5)
    return 2 * common.nearest(table, printed * share, 5)


def prizes_to_carry(gold: int) -> Force:
    """Just enough ships to hold it (27.11.2)."""
    carracks, rest = divmod(gold, CARRACK_HOLD)
    return {"carrack": carracks, "caravel": rest // CARAVEL_HOLD}


# 27.11
@procedure("Raid the treasure fleet", odds=EveryRoll(apart=True, ignore=("fight",)))
def treasure_fleet(table: Table, given: TreasureFleet) -> Outcome:
    """3 more movement points in hex 2120. Each ship lost to the escort takes a quarter off."""
    if given.regulars:
        check_war(table, given.by)
    total = roll(table, given.die, given.by, leader_bonus(table, given.leader))
    cell = str(look_up(table, "treasure-fleet", total, treasure_column(table, given.strength)))

    escort = cell.endswith("*")  # 27.11.3
    sails_on = escort and given.fight is False  # the odds leave it as None, and so count the fight
    if escort:
        table.offer("fight", "The escort offers a fight. Sailing on takes nothing.", "yes")
    if escort and not sails_on:
        table.offer("lost", "Fight a Spanish naval attack. How many ships are lost?", "0")
    result = 0 if sails_on else treasure_taken(table, given, int(cell.rstrip("*")))

    if result and not table.standalone:
        enough = areas.write_units(prizes_to_carry(result))
        table.offer("prizes", "Take just enough prize ships to carry it.", enough)
    for kind, count in given.prizes.items():
        table.add(given.by, kind, count)
    add_loot(table, given.by, result)
    table.say(f"{table.name(given.by)} takes {result} gold from the treasure fleet")
    return {"result": result, "escort": escort}
