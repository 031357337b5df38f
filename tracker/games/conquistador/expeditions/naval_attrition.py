"""The form for naval attrition, for one expedition or for all that have sailed (SPI 9)."""

from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By, Die
from tracker.games.conquistador.economy.gold import sunk_gold_field
from tracker.games.conquistador.expeditions import log_sheet, sailing, units
from tracker.games.conquistador.expeditions.sailing import Voyage
from tracker.rules.fields import Each, Field, Force, Given, Number, Roster, Row, usually
from tracker.rules.procedure import EveryRoll, InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.row_rolls import LevelAndDie, RowRoll
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table

BOUNDS = Number(
    "Bounds", 0, 9, help="those sailed in this phase. For 10 or more, name the nation above"
)


def keeps_log(table: Table, given: Given) -> bool:
    return "by" in given and bool(log_sheet.of(table, given["by"]))


def first_to_roll(table: Table, given: Given) -> int:
    return next((each.number for each in sailing.voyages_of(table, given["by"])), 1)


class OneExpedition(InputsWithCells):
    by: By
    expedition: Annotated[int, Number("Expedition", 1, 99, when=keeps_log, fill=first_to_roll)] = 1
    bounds: Annotated[int, Number("Bounds sailed", 1, 99, help="In this phase")]
    die: Die = None
    loses: Annotated[Force, areas.losses_field("Loses", usually("caravel"))] = {}
    gold: Annotated[int | None, sunk_gold_field("Gold lost")] = None


def row_of(table: Table, voyage: Voyage) -> Row:
    left = sailing.bounds_left(table, voyage)
    note = "" if left is None else f"{words.count(max(0, left), 'bound')} left"
    usual = sailing.usual_bounds(table, voyage)
    return Row(
        f"{voyage.key}-die",
        voyage.name(table),
        note,
        fill=lambda table, given: RowRoll(usual) if usual else None,
        needs_level=True,
        group=voyage.key,
    )


def rows(table: Table, given: Given) -> list[Row]:
    return [row_of(table, voyage) for voyage in sailing.voyages(table)]


def every_row(table: Table) -> dict[str, str]:
    firsts = {f"{nation}-die": table.name(nation) for nation in table.factions}
    return firsts | {row.key: row.label for row in rows(table, {})}


def voyage_keys(table: Table, given: Given) -> list[str]:
    return [voyage.key for voyage in sailing.voyages(table)]


def voyage_names(table: Table) -> dict[str, str]:
    return {
        voyage.key: voyage.name(table) for voyage in sailing.voyages(table) if voyage.number > 1
    }


def each_voyage(field: Field, suffix: str) -> Each:
    return Each(field, voyage_keys, suffix=suffix, names=voyage_names)


class NavalAttrition(OneExpedition):
    rolls: Annotated[dict[str, RowRoll], Roster(LevelAndDie("", level=BOUNDS), rows, every_row)]
    sailed: Annotated[dict[str, int], each_voyage(Number("bounds", 0, 9, asked=True), "-bounds")]
    losses: Annotated[
        dict[str, Force], each_voyage(areas.losses_field("loses", usually("caravel")), "-loses")
    ]
    gold_lost: Annotated[dict[str, int], each_voyage(sunk_gold_field("gold lost"), "-gold")]


def roll_for_one(table: Table, given: NavalAttrition) -> Outcome:
    logged = log_sheet.of(table, given.by).get(given.expedition)
    voyage = Voyage(given.by, given.expedition, logged)
    if logged is None and voyage not in sailing.voyages_of(table, given.by):
        raise Refusal(f"{table.name(given.by)} has no such expedition.", "expedition")
    result, lost = sailing.sail(table, voyage, given.bounds, given.die, given.loses, given.gold, "")
    table.say(
        f"Naval attrition, {result or '?'}: {voyage.name(table)} loses {units.in_words(lost)}"
    )
    return {"result": result}


# SPI 9.0
@procedure(
    "Naval attrition",
    synonyms=("expeditions",),
    rows=OneOrAll(OneExpedition, is_shared_screen),
    odds=EveryRoll(apart=True, ignore=("loses",)),
)
def naval_attrition(table: Table, given: NavalAttrition) -> Outcome:
    """Type the bounds sailed and a die for each expedition, or - if it stays in port. One that
    goes beyond the bounds that were bought rolls on 9+, and twice if it sailed more than 9."""
    if given.by:
        return roll_for_one(table, given)
    waiting = sailing.voyages(table)
    if not waiting:
        raise Refusal("No expedition has still to roll in this phase.")
    results = {}
    unharmed = []
    for voyage in waiting:
        who = voyage.name(table)
        roll = given.rolls.get(f"{voyage.key}-die", RowRoll())
        bounds = given.sailed.get(voyage.key, roll.level)
        if bounds is None and roll.dice:
            bounds = sailing.usual_bounds(table, voyage)
            if bounds is None:
                raise Question(f"How many bounds did {who} sail?", f"{voyage.key}-bounds")
        if bounds:
            typed = given.losses.get(voyage.key, {})
            gold = given.gold_lost.get(voyage.key)
            prefix = f"{voyage.key}-"
            result, lost = sailing.sail(
                table, voyage, bounds, roll.dice or None, typed, gold, prefix
            )
            results[voyage.key] = result
            if lost:
                table.say(f"{who} loses {units.in_words(lost)} at sea")
            elif result:
                unharmed.append(who)
        elif voyage.logged and (roll.is_struck_out or bounds == 0):
            sailing.record_bounds(table, voyage, 0)
            table.say(f"{who} stays in port")
    if not results and not table.narration.said:
        raise Question("Give the bounds of an expedition that sailed.", f"{waiting[0].key}-die")
    if unharmed:
        table.say(f"No losses at sea for {words.series(unharmed)}")
    return {"results": results}
