"""The books and the other records, as tables to read."""

from tracker.games.conquistador.areas import ledger
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.expeditions import leaders
from tracker.games.conquistador.spain import gazetteer
from tracker.games.conquistador.state import MISSIONARIES, TOWN
from tracker.rules import tracks
from tracker.rules.game import Report
from tracker.state.table import Table


def reports(table: Table) -> list[Report]:
    return [
        this_turns_statement(table),
        all_books(table),
        areas_in_use(table),
        leaders_in_play(table),
        towns_held(table),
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


def areas_in_use(table: Table) -> Report:
    """Tabulate the ledger of areas, with each area's heading beside its first nation."""
    rows: list[list[str]] = []
    for line in ledger.lines(table, in_full=False):
        if line.is_heading:
            rows.append([line.label, "", ""])
        elif rows[-1][1]:
            rows.append(["", line.label, line.text])
        else:
            rows[-1][1:] = line.label, line.text
    return Report("Areas", ["Area", "Nation", "Has"], rows)


def leaders_in_play(table: Table) -> Report:
    rows = [
        (one.name, one.kind, table.name(one.owner), one.last_turn, leaders.condition(table, one))
        for one in leaders.in_play(table)
    ]
    ratings = " ".join(f"{rating:+}" for rating in MISSIONARIES.get(table) or ())
    about = f"Missionaries out: {ratings or 'none'}"
    return Report("Leaders", ["Name", "Kind", "Nation", "Until", ""], rows, about)


def towns_held(table: Table) -> Report:
    towns = TOWN.all(table).items()
    rows = [(gazetteer.name(table, key), table.name(town.holder)) for key, town in towns]
    return Report("Towns", ["Town", "Held by"], rows)
