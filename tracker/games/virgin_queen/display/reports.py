"""The read-only tables of a game of Virgin Queen."""

from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.diplomacy import allies, influence
from tracker.games.virgin_queen.display import arrivals, religion_notes, royal_views
from tracker.games.virgin_queen.royals import betrothals, patronage
from tracker.games.virgin_queen.state import (
    MINOR_RESOLVED,
    TURN_TOTALS,
)
from tracker.rules.game import Report
from tracker.rules.tracks import breakdown
from tracker.state.table import UNKNOWN, Table


def offered(table: Table) -> list[Report]:
    found = [bonuses_report(table), turns_report(table)]
    if powers.full_game(table):
        found += [minors_report(table), court_report(table), religion_notes.report(table)]
        found += [arrivals.arrivals_report(table), arrivals.captains_report()]
        found += royal_views.reports(table)
    return found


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
    return Report("Turns", columns, rows, "VP at each turn's end, which break ties.")


def minors_report(table: Table) -> Report:
    rows = []
    for minor, name in influence.targets(table).items():
        ally = allies.ally_of(table, minor)
        resolved = "yes" if MINOR_RESOLVED.get(table, minor) else ""
        rows.append((name, table.name(ally) if ally else "", resolved))
    return Report("Minors", ["Minor power", "Ally", "Resolved this turn"], rows)


def court_report(table: Table) -> Report:
    weddings = [("Wedding", name) for name in betrothals.couples(table, {}).values()]
    proteges = [("Patronage", name) for name in patronage.proteges(table, {}).values()]
    return Report("Court", ["Awaiting", "Who"], weddings + proteges)
