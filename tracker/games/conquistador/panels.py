"""What a large screen shows of a game of Conquistador."""

from tracker.games.conquistador import areas, books, leaders, reports, towns
from tracker.games.conquistador.state import TOWN
from tracker.rules.game import Listing, Panel, Report, chart_panel
from tracker.state.table import Table

ONE_OF = {"allies": "ally", "idle": "idle"}  # the columns whose singular is not regular


def offered(table: Table) -> list[Panel]:
    return [
        Panel(statement),
        Panel(units_by_area),
        Panel(towns_held),
        Panel(leaders_in_play),
        chart_panel("score"),
        chart_panel("treasury"),
    ]


def statement(table: Table) -> Report:
    by_nation = {nation: list(books.statements(table, nation)) for nation in table.order}
    return reports.this_turns_statement(table, by_nation)


def units_by_area(table: Table) -> Listing:
    """Those who are to act come first."""
    names = areas.names(table, {})
    lines = []
    for nation in sorted(table.order, key=lambda nation: nation not in table.active):
        by_area: dict[str, list[str]] = {}
        for column in (*areas.COLUMNS, "allies"):
            if not table.setup.has(nation, f"area-{column}"):
                continue
            for area, count in areas.sheet_of(table, nation, column).items():
                unit = ONE_OF.get(column, column.removesuffix("s")) if count == 1 else column
                by_area.setdefault(area, []).append(f"{count} {unit}")
        for area, units in by_area.items():
            lines.append((table.name(nation), f"{names.get(area, area)}: {', '.join(units)}"))
    return Listing("Units by area", lines)


def towns_held(table: Table) -> Listing:
    captured = TOWN.all(table)
    lines = []
    for nation in table.order:
        held = [towns.name(table, key) for key, town in captured.items() if town.holder == nation]
        if held:
            lines.append((table.name(nation), ", ".join(held)))
    return Listing("Towns taken", lines)


def leaders_in_play(table: Table) -> Listing:
    lines = []
    for one in sorted(leaders.in_play(table), key=lambda one: table.name(one.owner)):
        parts = [one.name, f"{one.kind} to turn {one.last_turn}", leaders.condition(table, one)]
        lines.append((table.name(one.owner), ", ".join(filter(None, parts))))
    return Listing("Leaders", lines)
