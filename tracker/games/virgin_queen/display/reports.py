"""The read-only tables of a game of Virgin Queen."""

from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.display import (
    arrivals,
    panels,
    relations,
    religion_notes,
    royal_views,
)
from tracker.games.virgin_queen.state import TURN_TOTALS
from tracker.rules.game import Report
from tracker.rules.tracks import breakdown
from tracker.state.table import UNKNOWN, Table


def offered(table: Table) -> list[Report]:
    found = [bonuses_report(table), turns_report(table)]
    if not powers.full_game(table):
        return found
    return [
        *found,
        Report("Minors", ["Minor power", "Status"], relations.influence_held(table).lines),
        Report("Court", ["", "Who"], panels.court(table).lines),
        religion_notes.report(table),
        arrivals.arrivals_report(table),
        royal_views.royals_report(table),
        royal_views.matches_report(table),
        royal_views.science_report(table),
    ]


def bonuses_report(table: Table) -> Report:
    by_power = [dict(breakdown(table, power, "bonus")) for power in table.factions]
    sources = dict.fromkeys(name for bonuses in by_power for name in bonuses)
    rows = [
        [name.removeprefix("for "), *(bonuses.get(name, 0) for bonuses in by_power)]
        for name in sources
    ]
    return Report("Bonuses", ["", *map(table.name, table.factions)], rows)


def turns_report(table: Table) -> Report:
    sheet = points.turn_totals(table)
    rows = []
    for turn in TURN_TOTALS.all(table):
        totals = sheet.get(turn, {})
        rows.append([str(turn), *(totals.get(power, UNKNOWN) for power in table.factions)])
    columns = ["Turn", *map(table.name, table.factions)]
    return Report(
        "Turns", columns, rows, "Each power's VP at the end of each turn. They break ties."
    )
