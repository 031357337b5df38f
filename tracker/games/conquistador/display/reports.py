"""The books, the sheets and the other records, as tables to read."""

from tracker.games.conquistador.areas import areas, control
from tracker.games.conquistador.common import per_nation
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.expeditions import leaders
from tracker.games.conquistador.natives import relations
from tracker.games.conquistador.spain import gazetteer
from tracker.games.conquistador.state import CONTROLLED_BY, MISSIONARIES, TOWN
from tracker.rules import tracks
from tracker.rules.game import Report
from tracker.state.table import Table


def reports(table: Table) -> list[Report]:
    return [
        this_turns_statement(table),
        all_books(table),
        sheets(table),
        record_of_natives(table),
        leaders_in_play(table),
        towns_and_areas_held(table),
    ]


def this_turns_statement(table: Table) -> Report:
    statements = [each for nation in table.order for each in books.statements(table, nation)]
    columns = [each for each in statements if each.turn == table.turn]
    rows: list[list[object]] = [["Opening", *(each.opening for each in columns)]]
    for line in books.LINES:
        if any(line in each.lines for each in columns):
            rows.append([line.capitalize(), *(each.lines.get(line, 0) for each in columns)])
    rows.append(["Closing", *(each.closing for each in columns)])
    return Report("Statement", [f"Turn {table.turn}", *map(table.name, table.order)], rows)


def all_books(table: Table) -> Report:
    """Tabulate each nation's money by turn, with the latest turn first."""
    rows = []
    for nation in table.order:
        for turn, opening, lines, closing in books.statements(table, nation):
            if lines:
                breakdown = tracks.spell_out(list(lines.items()))
                rows.append((turn, table.name(nation), opening, closing, breakdown))
    rows.sort(key=lambda row: row[0], reverse=True)
    return Report("Books", ["Turn", "Nation", "From", "To", "By"], rows)


def sheets(table: Table) -> Report:
    rows = []
    for area, name in areas.names(table, {}).items():
        for nation in table.order:
            if counts := areas.holdings_and_allies(table, nation, area):
                rows.append((table.name(nation), name, areas.describe(counts)))
    return Report("Sheets", ["Nation", "Area", "Has"], sorted(rows))


def record_of_natives(table: Table) -> Report:
    rights = {nation: relations.areas_open_to_attack(table, nation) for nation in table.order}
    rows = []
    for area, name in areas.names(table, {}).items():
        level = relations.known_level(table, area)
        allies = relations.allies(table, area)
        provoked = [nation for nation in table.order if area in rights[nation]]
        if level or allies:
            rows.append((name, level or "?", per_nation(table, allies), table.names(provoked)))
    return Report("Natives", ["Area", "Level", "Allies", "May be attacked by"], rows)


def leaders_in_play(table: Table) -> Report:
    rows = [
        (one.name, one.kind, table.name(one.owner), one.last_turn, leaders.condition(table, one))
        for one in leaders.in_play(table)
    ]
    ratings = " ".join(f"{rating:+}" for rating in MISSIONARIES.get(table) or ())
    about = f"Missionaries out: {ratings or 'none'}"
    return Report("Leaders", ["Name", "Kind", "Nation", "Until", ""], rows, about)


def towns_and_areas_held(table: Table) -> Report:
    rows = []
    for key, town in TOWN.all(table).items():
        rows.append((gazetteer.name(table, key), table.name(town.holder)))
    area_names = control.whole_areas(table, {})
    for area, nation in CONTROLLED_BY.all(table).items():
        rows.append((area_names.get(area, area), table.name(nation)))
    return Report("Held", ["Town or area", "By"], rows)
