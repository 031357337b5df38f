"""Native uprisings: the check in each area, and the losses (SPI 17.3)."""

from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import Area, from_sheet, has, if_any
from tracker.games.conquistador.common import By, Die, column_for, roll
from tracker.games.conquistador.expeditions import guides, units
from tracker.games.conquistador.natives.relations import allow_attack, known_level, level
from tracker.rules import dice, printed_tables
from tracker.rules.battles.losses import in_order
from tracker.rules.fields import Choice, Faction, Force, Given, Number, Roster, Row
from tracker.rules.procedure import EveryRoll, InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.row_rolls import LevelAndDie, RowRoll
from tracker.state.table import UNKNOWN, Table

HARSHEST_MISSIONARY = 3  # 16.4.8


def areas_to_check(table: Table, nation: str) -> list[str]:
    """Return the areas where natives could rise against the nation and it has not yet rolled."""
    found = []
    for area in areas.occupied(table, nation):
        if nation not in common.waiting(table, f"uprising/{area}"):
            continue
        rating = guides.uprising_rating(table, nation, area)
        at_worst = HARSHEST_MISSIONARY if rating is None else rating
        if known_level(table, area) is None or risk_by_sheet(table, nation, area, at_worst):
            found.append(area)
    return found


def risk_by_sheet(table: Table, nation: str, area: str, rating: int) -> int:
    colonists = has(table, nation, "colonists", area)
    troops = has(table, nation, "troops", area)
    return uprising_level(table, nation, area, colonists + rating - troops)


def next_to_check(table: Table, given: Given) -> str | None:
    for nation in table.order:
        if areas_to_check(table, nation):
            return nation
    return common.default_nation(table, given)


def next_area(table: Table, given: Given) -> str | None:
    if "by" not in given:
        return None
    return next(iter(areas_to_check(table, given["by"])), None)


class OneCheck(InputsWithCells):
    by: Annotated[str, Faction("Nation", fill=next_to_check)]
    area: Annotated[str, Choice("Area", areas.names, "area", fill=next_area)]
    colonists: Annotated[int, Number("Colonists", high=99, fill=from_sheet("colonists"))] = 0
    soldiers: Annotated[int, Number("Soldiers", high=99, fill=from_sheet("troops"))] = 0
    missionary: Annotated[
        int, Number("A missionary's rating", -3, 3, fill=if_any(guides.uprising_rating))
    ] = 0
    die: Die = None


def uprising_level(table: Table, nation: str, area: str, provocation: int) -> int:
    """Return the level that the die must reach for peace, or 0 if the natives cannot rise.

    `provocation` is the colonists plus a missionary's rating, less the soldiers (SPI 17.31, 17.32).
    """
    hostile = level(table, area) - has(table, nation, "allies", area)  # 23.6
    total = hostile + provocation + has(table, nation, "slaves", area)  # 29.9
    if hostile <= 0 or total <= 1:
        return 0
    if any(common.has_event(table, each, "native-disease") for each in table.factions):  # SPI 6.41
        return 0
    return total


def owe_losses(table: Table, nation: str, area: str, soldiers: int) -> None:
    text = f"{table.name(nation)}'s losses to the uprising in {areas.name(table, area)}"
    key = common.key_for_this_turn(table, f"uprising-{nation}-{area}")
    table.follow_up(key, text, "uprising-losses", by=nation, area=area, soldiers=soldiers)


def roll_check(
    table: Table,
    key: str,
    nation: str,
    area: str,
    risk: int,
    soldiers: int,
    typed: list[int] | None,
) -> str:
    """Roll an area's check. An uprising costs units, and lets the nation attack (18.3)."""
    who = table.name(nation)
    where = areas.name(table, area)
    common.do_once(table, f"uprising/{area}", f"{who}'s uprising check in {where}", nation)
    if not risk:
        table.show(f"{who}, {where}: they cannot rise")
        return "peace"
    die = dice.pips(table, key, typed or None, 1, nation)
    result = "uprising" if die < risk else "peace"  # SPI 17.34
    table.show(f"{who}, {where}: level {risk}, die {die}: {result}")
    if result == "uprising":
        allow_attack(table, nation, area, table.turn + 1)
        owe_losses(table, nation, area, soldiers)
        table.say(f"The natives of {where} rise against {who}")
    return result


def check_one_area(table: Table, given: OneCheck) -> Outcome:
    by = given.by
    area = given.area
    if given.missionary:
        guides.record_rating(table, by, area, given.missionary)
    elif guides.uprising_rating(table, by, area) is None:
        table.offer("missionary", "Is a missionary there? Give his rating, or 0.", "0")
    risk = uprising_level(table, by, area, given.colonists + given.missionary - given.soldiers)
    table.show(
        f"{level(table, area)} natives - {has(table, by, 'allies', area)} allied "
        f"+ {given.colonists} colonists {given.missionary:+} missionary - {given.soldiers} soldiers"
    )
    if risk:
        table.show(f"They rise on a die below {risk}.")
    result = roll_check(table, "die", by, area, risk, given.soldiers, given.die)
    if result == "peace":
        table.say(f"The natives of {areas.name(table, area)} keep the peace with {table.name(by)}")
    return {"result": result}


def yet_to_check(table: Table) -> dict[str, tuple[str, str]]:
    """Return each nation and area that still needs an uprising check, by the key of its row."""
    return {
        f"{nation}-{area}": (nation, area)
        for nation in table.order
        for area in areas_to_check(table, nation)
    }


def row_of(table: Table, key: str, nation: str, area: str) -> Row:
    rating = guides.uprising_rating(table, nation, area)
    label = f"{table.name(nation)}, {areas.name(table, area)}"
    note = ""
    if rating is not None and known_level(table, area) is not None:
        risk = risk_by_sheet(table, nation, area, rating)
        note = f"they rise below {risk}" if risk <= max(dice.D6) else "they rise on any die"
    known = RowRoll(rating) if rating else None
    return Row(key, label, note, lambda table, given: known, needs_level=rating is None)


def area_rows(table: Table, given: Given) -> list[Row]:
    return [row_of(table, key, *place) for key, place in yet_to_check(table).items()]


RATING = Number("Missionary", -3, 3, help="the rating of one who is there, or 0")


class Uprising(OneCheck):
    rolls: Annotated[
        dict[str, RowRoll],
        Roster(
            LevelAndDie("Area", level=RATING),
            area_rows,
            common.row_labels(area_rows),
        ),
    ]


def rating_in_row(table: Table, key: str, nation: str, area: str, roll: RowRoll) -> int:
    rating = guides.uprising_rating(table, nation, area) if roll.level is None else roll.level
    if rating is None:
        where = areas.name(table, area)
        raise Question(f"The rating of any missionary in {where} is needed, or 0.", key)
    return rating


# SPI 17.3
@procedure(
    "Uprising check",
    synonyms=("uprisings",),
    rows=OneOrAll(OneCheck, lambda table: bool(yet_to_check(table))),
    odds=EveryRoll(),
)
def uprising(table: Table, given: Uprising) -> Outcome:
    """The natives rise if their level, with colonists and less soldiers, is above the die.
    Roll for one area, or for each: england-bahamas=5, or -2/5 with a missionary's rating."""
    if given.by:
        return check_one_area(table, given)
    places = yet_to_check(table)
    if not places:
        raise Refusal("By the sheets, no area has an uprising to check. For one, use: uprising")
    rolls = {key: given.rolls.get(key, RowRoll()) for key in places}
    ratings = {key: rating_in_row(table, key, *places[key], rolls[key]) for key in places}
    results = {}
    for key, (nation, area) in places.items():
        guides.record_rating(table, nation, area, ratings[key])
        risk = risk_by_sheet(table, nation, area, ratings[key])
        troops = has(table, nation, "troops", area)
        results[key] = roll_check(table, key, nation, area, risk, troops, rolls[key].dice)
    if "uprising" not in results.values():
        table.say(f"The natives keep the peace in {words.count(len(places), 'area')}")
    return {"results": results}


class Losses(InputsWithCells):
    by: By
    area: Area
    soldiers: Annotated[int, Number("Soldiers", high=99, fill=from_sheet("troops"))] = 0
    die: Die = None
    loses: Annotated[Force, areas.losses_field("Loses")] = {}


def usual_losses(table: Table, given: Losses, result: str) -> Force:
    """Suggest the losses: colonists first, then troops, slaves and last a post (24.8)."""
    there = units.at(table, given.by, given.area)
    if result == "All":
        return there
    count = int(result.rstrip("*"))
    if not there:
        return {"colonist": count}
    if "soldier" not in there and "buccaneer" not in there:
        there["soldier"] = given.soldiers
    kinds = ("colonist", "soldier", "buccaneer", "slave", "trading-post")
    return in_order(there, kinds, count)


def leaves_no_choice(there: Force, lost: Force) -> bool:
    """Check whether all the units are lost, or all are of one kind."""
    kinds = [kind for kind, count in there.items() if count]
    return len(kinds) == 1 or all(lost.get(kind) == there[kind] for kind in kinds)


def kill_missionary(table: Table, given: Losses) -> None:
    there = guides.missionaries(table, given.by, given.area)
    if given.loses.get("missionary"):
        return
    if there:
        guides.lose_missionary(table, given.by, given.area, there[0])
        table.say(f"The missionary rated {there[0]:+} dies")
    elif table.standalone or guides.unplaced_missionaries(table, given.by):
        table.warn("A missionary there dies too.")


# SPI 17.35, and 24.8 and 27.9.2
@procedure("Losses to an uprising", odds=EveryRoll(apart=True, ignore=("loses",)))
def uprising_losses(table: Table, given: Losses) -> Outcome:
    """By the soldiers in the area. The owner picks the units, and a post counts as a colonist."""
    total = roll(table, given.die, given.by)
    place = common.mark_cell(
        table, "uprising", total, column_for(table, "uprising", given.soldiers)
    )
    is_read = not given.loses or table.cell(*place) != UNKNOWN
    result = printed_tables.wish(table, *place) if is_read else None
    usual = usual_losses(table, given, str(result)) if result is not None else {}
    there = units.at(table, given.by, given.area)
    is_forced = bool(usual) and any(there.values()) and leaves_no_choice(there, usual)
    ask = result != 0 and not is_forced
    lost = areas.apply_losses(table, given.by, given.area, usual, given.loses, ask)
    if str(result).endswith("*") or result == "All":  # SPI 17.35
        kill_missionary(table, given)
    if result == "All" and guides.count_pathfinders(table, given.by, given.area):
        guides.lose_pathfinder(table, given.by, given.area)
    key = f"uprising-{given.by}-{given.area}"
    if not table.settle(f"{key}-{table.turn}"):
        table.settle(key)
    table.say(f"{table.name(given.by)} loses {lost} in {areas.name(table, given.area)}")
    return {"result": result}
