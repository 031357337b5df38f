"""The resource segment: what colonists draw, banked with furs, fisheries and tribute."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from tracker.errors import Question
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import Turn, per_nation
from tracker.games.conquistador.economy import furs, spread
from tracker.games.conquistador.economy.books import book, rebook
from tracker.games.conquistador.economy.fisheries import (
    ask_about_fisheries,
    fishing_income,
    who_may_close,
)
from tracker.games.conquistador.economy.seas import take_tribute
from tracker.rules import printed_tables
from tracker.rules.fields import Each, Faction, Number, Numbers, Roster
from tracker.rules.procedure import InputsWithCells, Outcome, procedure
from tracker.state.table import Table

MOST_IN_AREA = 20  # colonists of one nation who draw resources, SPI 14.21


def resources(
    table: Table, nation: str, level: int, spreads: spread.Spreads
) -> Iterator[tuple[str, int]]:
    """Yield each area with the ducats that the nation's colonists draw from it (SPI 14.2)."""
    counted = Counter[str]()  # by whole area, towards its limit
    for area in spread.settled(table, nation):
        where = f"{table.name(nation)} in {areas.name(table, area)}"
        if areas.has_free_town(table, area):  # 27.3.10
            table.show(f"{where}: nothing, while a Spanish town is free")
            continue
        whole = areas.whole_area(area)
        count = min(spread.producers(table, nation, area, spreads), MOST_IN_AREA - counted[whole])
        counted[whole] += count
        if any(spread.mines_worked(table, each, area) for each in table.factions):  # SPI 13.16
            ducats = count
            working = f"{count} × 1 (a mine)"
        else:
            ducats = count * level
            working = f"{count} × {level}"
        if count and printed_tables.need(table, "areas", area, "Double") == "yes":  # SPI 14.1
            ducats *= 2
            working += " × 2"
        table.show(f"{where}: {working}")
        yield area, ducats


def yields(table: Table) -> Counter[tuple[str, str]]:
    """Forecast this turn's resources and furs by nation and area, as far as the charts are in."""
    found = Counter[tuple[str, str]]()
    level = printed_tables.known(table, "resources", table.turn, "Level")
    if level is None:
        return found
    trial = table.scratch()
    for nation in table.order:
        with suppress(Question):
            for area, ducats in resources(trial, nation, level, {}):
                found[nation, area] += ducats
    for area in table.printed("furs").rows:
        with suppress(Question):
            for nation, ducats in furs.shares(trial, area, level).items():
                found[nation, area] += ducats
    return found


class Income(InputsWithCells):
    spreads: Annotated[
        spread.Spreads,
        Roster(
            Numbers(
                "Colonists in each hex",
                high=99,
                asked=True,
                help="The colonists in each hex, as in 14,1",
            ),
            spread.rows,
            common.row_labels(spread.rows),
        ),
    ]
    totals: Annotated[
        dict[str, int],
        Each(Number("total", high=9999, help="A total, in place of what the ledger gives")),
    ]
    turn: Turn
    newfoundland: Annotated[
        str | None, Faction("Fisheries closed by", who_may_close, asked=True)
    ] = None


def replace_totals(table: Table, given: Income) -> Outcome:
    """Put typed totals in place of the income that those nations have banked in the turn."""
    for nation, ducats in given.totals.items():
        rebook(table, nation, {"resources": ducats, "furs": 0, "fisheries": 0})
    table.say(f"Income: {per_nation(table, given.totals)}")
    return {"income": given.totals}


# SPI 14.0, and 24, 25 and 28.3
@procedure("Bank income", instant=True)
def income(table: Table, given: Income) -> Outcome:
    """Resources, furs and fisheries for every nation from the ledger, and then any tribute."""
    common.require_turn(table, given.turn)
    if given.totals and not common.waiting(table, "income"):
        return replace_totals(table, given)
    common.do_once(table, "income", f"Turn {given.turn}'s income")
    level = int(printed_tables.need(table, "resources", given.turn, "Level"))
    ask_about_fisheries(table, given.newfoundland)
    from_furs = Counter[str]()
    for area in table.printed("furs").rows:
        from_furs.update(furs.shares(table, area, level))
    totals = {}
    for nation in table.order:
        if nation in given.totals:
            lines = {"resources": given.totals[nation]}
        else:
            lines = {
                "resources": sum(
                    ducats for _, ducats in resources(table, nation, level, given.spreads)
                ),
                "furs": from_furs[nation],
                "fisheries": fishing_income(table, nation, level),
            }
        for category, ducats in lines.items():
            book(table, nation, category, ducats)
        totals[nation] = sum(lines.values())
        earned = [f"{ducats} {category}" for category, ducats in lines.items() if ducats]
        table.show(f"{table.name(nation)}: {', '.join(earned) or 'nothing'}")
    table.say(f"Income: {per_nation(table, totals)}")
    take_tribute(table, level)
    return {"income": totals}
