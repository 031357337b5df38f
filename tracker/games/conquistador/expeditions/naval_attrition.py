"""Naval attrition, for one expedition or for one of each nation (SPI 9)."""

import re
from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import NO_EFFECT, By, Die
from tracker.games.conquistador.expeditions import ships, units
from tracker.games.conquistador.state import LANDED_IN
from tracker.rules import dice, printed_tables
from tracker.rules.fields import Each, Force, Given, Number, Roster, Row, usually
from tracker.rules.procedure import EveryRoll, InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table

KIND_OF_LETTER = {"C": "colonist", "S": "soldier"}
KNOWN_RESULTS = (NO_EFFECT, "C", "S")  # only the map explains the other results


def read_losses(result: str) -> Force:
    """Read a result's colonists and soldiers as on the land table. Any other result is empty."""
    if not re.fullmatch(r"(?:[1-9]?[CS][\s,+]*)+\*?", result):
        return {}
    pieces = re.findall(r"([1-9]?)([CS])", result)
    return {KIND_OF_LETTER[letter]: int(count or 1) for count, letter in pieces}


def landed_in(table: Table, nation: str, kind: str) -> str | None:
    """Return where units landed in this naval phase, since they still roll (SPI 9.21)."""
    return None if table.step.id.startswith("final") else LANDED_IN.get(table, nation, kind)


def at_risk(table: Table, nation: str, kind: str) -> int:
    """Count the nation's units of a kind that can have sailed in this phase (SPI 9.22)."""
    count = units.in_no_area(table, nation, kind)
    if area := landed_in(table, nation, kind):
        count += units.count_at(table, nation, kind, area)
    return count


def usual_losses(table: Table, nation: str, result: str) -> Force:
    usual = read_losses(result)
    if not units.keeps_sheets(table, nation):
        return usual
    return {kind: min(count, at_risk(table, nation, kind)) for kind, count in usual.items()}


def take_losses(table: Table, nation: str, lost: Force) -> None:
    """Take losses from the units aboard, and then from those that landed (SPI 9.21)."""
    for kind, count in lost.items():
        aboard = min(count, units.in_no_area(table, nation, kind))
        units.lose(table, nation, {kind: aboard}, units.SHIPS)
        units.lose(table, nation, {kind: count - aboard}, landed_in(table, nation, kind))


def apply_result(table: Table, nation: str, result: str | None, typed: Force, key: str) -> str:
    """Remove the typed losses, or else the usual ones, and return them in words."""
    who = table.name(nation)
    usual = usual_losses(table, nation, result or "")
    is_plain = result in KNOWN_RESULTS and usual == read_losses(result or "")
    if not is_plain and not table.standalone:
        table.offer(key, f"Which units does {who} lose?", areas.write_units(usual) or "0")
    if result and not is_plain and not typed:
        why = "no more of them sailed" if result in KNOWN_RESULTS else "check the key on your map"
        table.warn(f"{result} is taken to cost {who} {units.in_words(usual)}: {why}.")
    lost = typed or usual
    take_losses(table, nation, lost)
    return units.in_words(lost)


def sail(
    table: Table, nation: str, bounds: int, die: int, typed: Force, key: str
) -> tuple[str | None, str]:
    """Apply an expedition's roll. Return the result if it is known, and the losses in words."""
    column = common.column_for(table, "naval-attrition", bounds)
    place = common.mark_cell(table, "naval-attrition", die, column)
    cell = None if typed else printed_tables.wish(table, *place)
    result = None if cell is None else str(cell)
    table.show(f"{table.name(nation)}: {words.count(bounds, 'bound')}, die {die}: {result or '?'}")
    return result, apply_result(table, nation, result, typed, key)


class OneExpedition(InputsWithCells):
    by: By
    bounds: Annotated[int, Number("Bounds sailed", 1, 99, help="9 if beyond those bought")]
    die: Die = None
    loses: Annotated[Force, areas.losses_field("Loses", usually("caravel"))] = {}


def seafarers(table: Table, given: Given) -> list[str]:
    """Return the nations that have ships, or all of them if no ships are counted."""
    return [nation for nation in table.order if ships.fleet(table, nation)] or table.order


def rows_of(table: Table, nation: str) -> list[Row]:
    who = table.name(nation)
    bought = f"{table.count(nation, 'bounds')} bought; type 9 if it went beyond them"
    return [Row(f"{nation}-bounds", f"{who} bounds", bought), Row(f"{nation}-die", f"{who} die")]


def rows(table: Table, given: Given) -> list[Row]:
    return [row for nation in seafarers(table, given) for row in rows_of(table, nation)]


def every_row(table: Table) -> dict[str, str]:
    return {row.key: row.label for nation in table.factions for row in rows_of(table, nation)}


ROW_HELP = "Bounds sailed in this phase, 9 if beyond those bought. The app rolls an empty die"


class NavalAttrition(OneExpedition):
    figures: Annotated[dict[str, int], Roster(Number("", 0, 9, help=ROW_HELP), rows, every_row)]
    losses: Annotated[
        dict[str, Force],
        Each(areas.losses_field("loses", usually("caravel")), seafarers, suffix="-loses"),
    ]


def roll_die(table: Table, nation: str, typed: int | None) -> int:
    key = f"{nation}-die"
    if typed is not None and typed not in dice.D6:
        raise Refusal(f"A die shows 1 to 6, not {typed}.", key)
    return dice.pips(table, key, [typed] if typed else None, 1, nation)


# SPI 9.0
@procedure(
    "Naval attrition",
    synonyms=("expeditions",),
    rows=OneOrAll(OneExpedition, is_shared_screen),
    odds=EveryRoll(apart=True, ignore=("loses",)),
)
def naval_attrition(table: Table, given: NavalAttrition) -> Outcome:
    """Bounds and a die for one expedition, or for one of each nation that has sailed.
    Beyond its bounds it rolls on 9+, twice if over 9."""
    if given.by:
        total = dice.pips(table, "die", given.die, 1, given.by)
        result, lost = sail(table, given.by, given.bounds, total, given.loses, "loses")
        table.say(f"Naval attrition, {result or '?'}: {table.name(given.by)} loses {lost}")
        return {"result": result}
    results = {}
    for nation in seafarers(table, {}):
        who = table.name(nation)
        bounds = given.figures.get(f"{nation}-bounds")
        die = given.figures.get(f"{nation}-die")
        if die and bounds is None:
            raise Question(f"How many bounds did {who} sail?", f"{nation}-bounds")
        if not bounds:
            continue
        typed = given.losses.get(nation, {})
        total = roll_die(table, nation, die)
        result, lost = sail(table, nation, bounds, total, typed, f"{nation}-loses")
        results[nation] = result
        if typed or result not in (NO_EFFECT, None):
            table.say(f"{who} loses {lost} at sea")
    if not results:
        raise Question("Give the bounds of a nation that sailed.", rows(table, {})[0].key)
    if set(results.values()) == {NO_EFFECT}:
        table.say(f"No losses at sea for {table.names(results)}")
    return {"results": results}
