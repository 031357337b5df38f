"""What a large screen shows of a game of Virgin Queen."""

from tracker.games.virgin_queen import points, powers, victory
from tracker.games.virgin_queen.display import relations, royal_views
from tracker.games.virgin_queen.royals import betrothals, patronage
from tracker.rules.game import Listing, Panel, Report, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    at_court = [Panel(court), Panel(royal_views.panel)] if powers.full_game(table) else []
    return [
        Panel(relations.influence_held),
        Panel(keys_and_cards),
        *at_court,
        Panel(vp_by_turn),
        chart_panel("vp"),
        chart_panel("keys"),
    ]


def keys_and_cards(table: Table) -> Report:
    """Show each power's keys short of a win, keys in unrest and unplayed Home cards."""
    rows = [
        [
            table.name(power),
            max(0, victory.keys_short(table, power)),
            table.count(power, "unrest"),
            table.count(power, "home"),
        ]
        for power in powers.taking_part(table)
    ]
    return Report("Keys and Home cards", ["", "Keys to win", "In unrest", "Home cards"], rows)


def court(table: Table) -> Listing:
    couples = [("Betrothed", name) for name in betrothals.couples(table, {}).values()]
    proteges = [("Sponsored", name) for name in patronage.proteges(table, {}).values()]
    return Listing("Betrothed and sponsored", couples + proteges)


def vp_by_turn(table: Table) -> Report:
    """Show the VP at each turn's end. The report is empty until a turn has ended."""
    sheet = points.turn_totals(table)
    rows = [
        [table.name(power), *(totals[power] for totals in sheet.values()), table.count(power, "vp")]
        for power in victory.contenders(table)
    ]
    return Report("VP by turn", ["", *map(str, sheet), "Now"], rows if sheet else [])
