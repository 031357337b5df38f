"""What a large screen shows of a game of Conquistador."""

from tracker.forces.writing import counted
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.display import reports
from tracker.games.conquistador.expeditions import leaders, ships, units, unplaced
from tracker.games.conquistador.spain import gazetteer, holding
from tracker.games.conquistador.state import MISSIONARIES
from tracker.rules.game import Listing, Panel, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    return [
        Panel(reports.this_turns_statement),
        Panel(units_by_area),
        Panel(leaders_in_play),
        chart_panel("score"),
        chart_panel("treasury"),
    ]


def describe_holdings(table: Table, nation: str, area: str) -> list[str]:
    names = table.setup.game.unit_names
    held = areas.holdings_and_allies(table, nation, area)
    return [counted(count, column, names) for column, count in held.items()]


def area_lines(table: Table, nation: str) -> list[str]:
    """Write a line for each area where the nation has units or towns."""
    columns = (*areas.sheet_columns(table, {}), "allies")
    listed = [area for column in columns for area in areas.sheet_of(table, nation, column)]
    found = {
        areas.name(table, area): describe_holdings(table, nation, area)
        for area in sorted(set(listed))
    }
    for town in holding.held_by(table, nation):
        area = gazetteer.area_of(table, town)
        weak = " too weakly" if holding.is_too_weak(table, town) else ""
        place = areas.name(table, area) if area else "Elsewhere"
        found.setdefault(place, []).append(f"holds {gazetteer.name(table, town)}{weak}")
    return [f"{place}: {', '.join(parts)}" for place, parts in found.items()]


def lines_outside_areas(table: Table, nation: str) -> list[str]:
    """Write lines for the nation's ships, and for its units that are in no area."""
    forces = {
        "Ships": ships.fleet(table, nation) | {"galleon": table.count(nation, "galleon")},
        "Aboard": units.at(table, nation, units.SHIPS),
        "In no area": units.at(table, nation, units.EUROPE),
        "Lost, but still listed": unplaced.still_on_sheets(table, nation),
    }
    there_are = {title: force for title, force in forces.items() if any(force.values())}
    return [f"{title}: {units.in_words(force)}" for title, force in there_are.items()]


def units_by_area(table: Table) -> Listing:
    """List every nation's units and towns, starting with the nations that are to act."""
    lines = []
    for nation in sorted(table.order, key=lambda nation: nation not in table.active):
        for text in (*area_lines(table, nation), *lines_outside_areas(table, nation)):
            lines.append((table.name(nation), text))
    return Listing("Units and towns", lines)


def leaders_in_play(table: Table) -> Listing:
    lines = []
    for one in leaders.in_play(table):
        parts = [one.name, f"{one.kind} to turn {one.last_turn}", leaders.condition(table, one)]
        lines.append((table.name(one.owner), ", ".join(filter(None, parts))))
    if ratings := MISSIONARIES.get(table):
        rated = " ".join(f"{rating:+}" for rating in ratings)
        lines.append((table.name(FRANCE), f"Missionaries: {rated}"))
    return Listing("Leaders", sorted(lines, key=lambda line: line[0]))
