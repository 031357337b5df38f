"""The Spanish and Portuguese: war, their attacks and the treasure fleet."""

from fractions import Fraction
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import BRAZIL_LEAVES
from tracker.games.conquistador.books import book
from tracker.games.conquistador.common import ODDS, By, Die, flag, look_up, roll
from tracker.games.conquistador.gold import add_loot
from tracker.rules.fields import Choice, Faction, Force, Given, Number, Units, YesNo, write_force
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state import paths
from tracker.state.table import Table

WAR = "war/"  # war/NATION/spain or portugal
WAR_COST = 50
BRAZILIAN = ("natal", "bahia", "porto-seguro", "victoria", "santos")
NAVAL_COLUMNS = ("1-2", "1-1", "2-1", "3-1", "4-1")
CARRACK_HOLD, CARAVEL_HOLD = 25, 5


def at_war(table: Table) -> list[str]:
    return [nation for nation in table.order if table.get(f"{WAR}{nation}/spain")]


def check_war(table: Table, nation: str, town: str = "") -> None:
    enemy = "portugal" if town in BRAZILIAN and table.turn >= BRAZIL_LEAVES else "spain"
    if not table.standalone and not table.get(f"{WAR}{nation}/{enemy}"):
        table.warn(f"Regulars may do this only at war with {enemy.title()}.")


class War(Inputs):
    by: By
    against: Annotated[
        str, Choice("Against", ("spain", "portugal"), stop=True, fill=lambda table, _: "spain")
    ]


@procedure("Declare war")
def war(table: Table, given: War) -> None:
    """50 ducats, in planning. From turn 10 Brazil needs a separate war with Portugal."""
    path, enemy = f"{WAR}{given.by}/{given.against}", given.against.title()
    if table.get(path):
        raise Refusal(f"{table.name(given.by)} is at war with {enemy} already.", "against")
    if given.against == "portugal" and table.turn < BRAZIL_LEAVES:
        table.warn(f"Portugal is part of Spain until turn {BRAZIL_LEAVES}.")
    book(table, given.by, "war", -WAR_COST, "by")
    table.put(path, True)
    table.say(f"{table.name(given.by)} declares war on {enemy} for {WAR_COST}")


@procedure("Make peace", offered=lambda table: bool(table.under(WAR)))
def peace(table: Table, given: War) -> None:
    """Ends a war with Spain or Portugal."""
    table.put(f"{WAR}{given.by}/{given.against}", None)
    table.say(f"{table.name(given.by)} is at peace with {given.against.title()}")


Leader = Annotated[bool, flag("Buccaneer Leader", "Leading buccaneers")]


def leader_bonus(table: Table, leader: bool) -> tuple[int, str]:
    return leader * int(table.option("leader-bonus")), "leader"


def intrusions(table: Table, nation: str) -> int:
    left = ["brazil"] * (table.turn >= BRAZIL_LEAVES)
    return sum(areas.is_spanish(table, x) for x in areas.occupied(table, nation) if x not in left)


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


@procedure("Spanish retaliation", odds=ODDS)
def retaliation(table: Table, given: Retaliation) -> Outcome:
    """Targets are stacks in captured towns, then in Spanish areas, then the nearest to them."""
    total = roll(table, given.die, given.by, (given.areas, "areas"))
    result = int(look_up(table, "retaliation", total))
    common.mark_done(table, "retaliation", given.by)
    table.say(f"Spain attacks {words.count(result, 'stack')} of {table.name(given.by)}")
    if result:
        table.show("For each: spanish-naval if ships are in port, then spanish-land.")
    return {"result": result}


class SpanishLand(Inputs):
    by: By
    leader: Leader = False
    die: Die = None


def attack_column(table: Table, given: SpanishLand) -> str:
    return str(
        look_up(table, "spanish-land", roll(table, given.die, given.by, (given.leader, "leader")))
    )


def owe_attack(table: Table, kind: str, nation: str, column: str) -> Outcome:
    text = f"Spain attacks {table.name(nation)} by {'sea' if kind == 'naval' else kind} at {column}"
    key = f"spanish-{kind}-{nation}-{column}"
    number = max(map(int, table.under(f"{paths.OWED}{key}-")), default=0) + 1
    table.owe(f"{key}-{number}", text, kind, against=nation, column=column)
    table.say(text)
    return {"result": column}


@procedure("Spanish land attack", odds=ODDS)
def spanish_land(table: Table, given: SpanishLand) -> Outcome:
    """Gives the column. The battle is then owed, and only your losses count."""
    return owe_attack(table, "land", given.by, attack_column(table, given))


class SpanishNaval(SpanishLand):
    column: Annotated[str | None, Choice("Or the column", NAVAL_COLUMNS, "column")] = None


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
    columns = table.printed("treasure-fleet").columns
    column = common.column_for(table, "treasure-fleet", strength)
    between = not column.endswith("+") and strength > int(column.split("-")[-1])
    return columns[
        columns.index(column) + (between and table.option("between-columns") == "higher")
    ]


@procedure("Raid the treasure fleet", odds=EveryRoll(apart=True, ignore=("fight",)))
def treasure_fleet(table: Table, given: TreasureFleet) -> Outcome:
    """3 more movement points in hex 2120. Each ship lost to the escort takes a quarter off."""
    if given.regulars:
        check_war(table, given.by)
    total = roll(table, given.die, given.by, leader_bonus(table, given.leader))
    cell = str(look_up(table, "treasure-fleet", total, treasure_column(table, given.strength)))
    escort, base, times = cell.endswith("*"), int(cell.rstrip("*")), 1 + given.regulars
    if escort:
        table.offer("fight", "The escort offers a fight. Sailing on takes nothing.", "yes")
    if escort and given.fight is not False:
        table.offer("lost", "Fight a Spanish naval attack. How many ships are lost?", "0")
    share = Fraction(max(0, 4 - given.lost), 4) * (not escort or given.fight is not False)
    if table.option("doubling") == "before-losses":
        base, times = base * times, 1
    result = times * common.nearest(table, base * share, 5)
    if result and not table.standalone:
        carracks, rest = divmod(result, CARRACK_HOLD)
        ships = {"carrack": carracks, "caravel": rest // CARAVEL_HOLD}
        enough = write_force({kind: n for kind, n in ships.items() if n})
        table.offer("prizes", "Take just enough prize ships to carry it.", enough)
    for kind, count in given.prizes.items():
        table.add(given.by, kind, count)
    add_loot(table, given.by, result)
    table.say(f"{table.name(given.by)} takes {result} gold from the treasure fleet")
    return {"result": result, "escort": escort}
