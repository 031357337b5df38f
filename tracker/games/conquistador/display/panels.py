"""What a large screen shows of a game of Conquistador."""

from tracker.games.conquistador.areas import ledger
from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.display import reports
from tracker.games.conquistador.expeditions import leaders, log_sheet, losses, ships, units
from tracker.games.conquistador.state import MISSIONARIES
from tracker.rules.game import Listing, Panel, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    return [
        Panel(ledger_of_areas),
        log_sheet.panel(table),
        Panel(reports.this_turns_statement),
        Panel(units_outside_areas),
        Panel(leaders_in_play),
        chart_panel("score"),
        chart_panel("treasury"),
    ]


def ledger_of_areas(table: Table) -> Listing:
    return Listing("Areas", [(x.label, x.text) for x in ledger.lines(table, in_full=False)])


def lines_outside_areas(table: Table, nation: str) -> list[str]:
    """Write lines for the nation's ships, and for its units that are in no area."""
    forces = {
        "Ships": ships.fleet(table, nation) | {"galleon": table.count(nation, "galleon")},
        "Aboard": units.at(table, nation, units.SHIPS),
        "In no area": units.at(table, nation, units.EUROPE),
        "Lost, but still listed": losses.still_on_sheets(table, nation),
    }
    there_are = {title: force for title, force in forces.items() if any(force.values())}
    return [f"{title}: {units.in_words(force)}" for title, force in there_are.items()]


def units_outside_areas(table: Table) -> Listing:
    lines = [
        (table.name(nation), text)
        for nation in table.order
        for text in lines_outside_areas(table, nation)
    ]
    return Listing("Ships and other units", lines)


def leaders_in_play(table: Table) -> Listing:
    lines = []
    for one in leaders.in_play(table):
        parts = [one.name, f"{one.kind} to turn {one.last_turn}", leaders.condition(table, one)]
        lines.append((table.name(one.owner), ", ".join(filter(None, parts))))
    if ratings := MISSIONARIES.get(table):
        rated = " ".join(f"{rating:+}" for rating in ratings)
        lines.append((table.name(FRANCE), f"Missionaries: {rated}"))
    return Listing("Leaders", sorted(lines, key=lambda line: line[0]))
