"""The check for an uprising, by an area's natives (SPI 17.3) or Brazil's Portuguese (27.9)."""

from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import from_sheet, has, if_any
from tracker.games.conquistador.common import Die
from tracker.games.conquistador.expeditions import guides
from tracker.games.conquistador.natives.relations import allow_attack, known_level, level
from tracker.games.conquistador.spain import portugal
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number, Roster, Row, answer_is
from tracker.rules.procedure import EveryRoll, InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.row_rolls import LevelAndDie, RowRoll
from tracker.state.table import Table

HARSHEST_MISSIONARY = 3  # 16.4.8

is_portuguese = answer_is("of", "portuguese")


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


def is_native(table: Table, given: Given) -> bool:
    return not is_portuguese(table, given)


def next_to_check(table: Table, given: Given) -> str | None:
    if is_portuguese(table, given):
        due = portugal.yet_to_check(table)
    else:
        due = [nation for nation in table.order if areas_to_check(table, nation)]
    return due[0] if due else common.default_nation(table, given)


def next_area(table: Table, given: Given) -> str | None:
    if is_portuguese(table, given):
        return "brazil"
    return next(iter(areas_to_check(table, given["by"])), None) if "by" in given else None


class OneCheck(InputsWithCells):
    of: Annotated[
        str, Choice("Who may rise", ("natives", "portuguese"), help="In Brazil, from turn 10")
    ] = "natives"
    by: Annotated[str, Faction("Nation", fill=next_to_check)]
    area: Annotated[str, Choice("Area", areas.names, "area", fill=next_area)]
    colonists: Annotated[
        int, Number("Colonists", high=99, when=is_native, fill=from_sheet("colonists"))
    ] = 0
    soldiers: Annotated[
        int, Number("Soldiers", high=99, stop_if=is_portuguese, fill=from_sheet("troops"))
    ] = 0
    missionary: Annotated[
        int,
        Number("A missionary's rating", -3, 3, when=is_native, fill=if_any(guides.uprising_rating)),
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


def describe_sum(
    table: Table, nation: str, area: str, colonists: int, rating: int, soldiers: int
) -> str:
    """Write out how an uprising's level is reached, leaving out what counts for nothing."""
    terms = {
        "allied": -has(table, nation, "allies", area),
        "for colonists": colonists,
        "for slaves": has(table, nation, "slaves", area),
        "for the missionary": rating,
        "for soldiers": -soldiers,
    }
    counted = [f"{count:+} {why}" for why, count in terms.items() if count]
    return ", ".join([f"{areas.name(table, area)}: native level {level(table, area)}", *counted])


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
        table.show(f"{who}, {where}: the natives cannot rise")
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
    table.show(describe_sum(table, by, area, given.colonists, given.missionary, given.soldiers))
    if risk:
        table.show(f"They rise on a die below {risk}.")
    result = roll_check(table, "die", by, area, risk, given.soldiers, given.die)
    if result == "peace":
        table.say(f"The natives of {areas.name(table, area)} keep the peace with {table.name(by)}")
    return {"result": result}


def check_brazil(table: Table, given: OneCheck) -> Outcome:
    if given.area != "brazil":
        raise Refusal("The Portuguese rise only in Brazil.", "area")
    who = table.name(given.by)
    if not portugal.rises(table, given.by, given.soldiers, given.die):
        table.say(f"The Portuguese of Brazil keep the peace with {who}")
        return {"result": "peace"}
    owe_losses(table, given.by, "brazil", given.soldiers)  # 27.9.2
    table.say(f"The Portuguese of Brazil rise against {who}")
    return {"result": "uprising"}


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


RATING = Number("Missionary's rating", -3, 3, help="0 if none is there")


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


def has_rows_to_check(table: Table) -> bool:
    return table.step.id != "land.brazil" and bool(yet_to_check(table))


# SPI 17.3, and 27.9.1
@procedure(
    "Uprising check",
    synonyms=("uprisings", "brazil"),
    implies={"brazil": {"of": "portuguese"}},
    titles={"brazil": "Portuguese uprising"},
    rows=OneOrAll(OneCheck, has_rows_to_check),
    odds=EveryRoll(),
)
def uprising(table: Table, given: Uprising) -> Outcome:
    """The natives rise if their level, with colonists and less soldiers, is above the die.
    Roll for one area, or for each: england-bahamas=5, or -2/5 with a missionary's rating."""
    if given.of == "portuguese":
        return check_brazil(table, given)
    if given.by:
        return check_one_area(table, given)
    places = yet_to_check(table)
    if not places:
        raise Refusal("No area on record is left to check. To check another, use: uprising")
    rolls = {key: given.rolls.get(key, RowRoll()) for key in places}
    ratings = {key: rating_in_row(table, key, *places[key], rolls[key]) for key in places}
    results = {}
    for key, (nation, area) in places.items():
        guides.record_rating(table, nation, area, ratings[key])
        risk = risk_by_sheet(table, nation, area, ratings[key])
        troops = has(table, nation, "troops", area)
        colonists = has(table, nation, "colonists", area)
        table.show(describe_sum(table, nation, area, colonists, ratings[key], troops))
        results[key] = roll_check(table, key, nation, area, risk, troops, rolls[key].dice)
    if "uprising" not in results.values():
        table.say(f"The natives keep the peace in {words.count(len(places), 'area')}")
    return {"results": results}
