"""What a large screen shows of a game of Conquistador."""

from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.display import reports
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.expeditions import areas, leaders, ships, strays, units
from tracker.games.conquistador.spain import gazetteer, holding
from tracker.games.conquistador.state import MISSIONARIES
from tracker.rules.game import Listing, Panel, Report, chart_panel
from tracker.state.table import Table

ONE_OF = {"allies": "ally", "idle": "idle"}  # the columns whose singular is not regular


def offered(table: Table) -> list[Panel]:
    return [
        Panel(statement),
        Panel(units_by_area),
        Panel(leaders_in_play),
        chart_panel("score"),
        chart_panel("treasury"),
    ]


def statement(table: Table) -> Report:
    by_nation = {nation: list(books.statements(table, nation)) for nation in table.order}
    return reports.this_turns_statement(table, by_nation)


def on_sheet(table: Table, nation: str, area: str) -> list[str]:
    parts = []
    for column, count in areas.holdings_and_allies(table, nation, area).items():
        unit = ONE_OF.get(column, column.removesuffix("s")) if count == 1 else column
        parts.append(f"{count} {unit}")
    return parts


def areas_of(table: Table, nation: str) -> list[str]:
    """A line for each area where it has units or towns."""
    columns = (*areas.sheet_columns(table, {}), "allies")
    listed = [area for column in columns for area in areas.sheet_of(table, nation, column)]
    found = {areas.name(table, area): on_sheet(table, nation, area) for area in sorted(set(listed))}
    for town in holding.held_by(table, nation):
        area = gazetteer.area_of(table, town)
        weak = " too weakly" if holding.is_too_weak(table, town) else ""
        place = areas.name(table, area) if area else "Elsewhere"
        found.setdefault(place, []).append(f"holds {gazetteer.name(table, town)}{weak}")
    return [f"{place}: {', '.join(parts)}" for place, parts in found.items()]


def off_the_sheets(table: Table, nation: str) -> list[str]:
    """Its ships, and the units that are in no area."""
    forces = {
        "Ships": ships.fleet(table, nation) | {"galleon": table.count(nation, "galleon")},
        "Aboard": units.at(table, nation, units.SHIPS),
        "In no area": units.at(table, nation, units.EUROPE),
        "Lost, but still listed": strays.still_on_sheets(table, nation),
    }
    there_are = {title: force for title, force in forces.items() if any(force.values())}
    return [f"{title}: {units.in_words(force)}" for title, force in there_are.items()]


def units_by_area(table: Table) -> Listing:
    """Those who are to act come first."""
    lines = []
    for nation in sorted(table.order, key=lambda nation: nation not in table.active):
        for text in (*areas_of(table, nation), *off_the_sheets(table, nation)):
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
