"""What a large screen shows of a game of Virgin Queen."""

from tracker.games.virgin_queen import marriage, patronage, points, powers, victory
from tracker.games.virgin_queen.state import ALLIANCE, MINOR_ALLY, WAR
from tracker.rules.game import Listing, Panel, Report, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    if not powers.full_game(table):
        return [Panel(relations), Panel(vp_by_turn), chart_panel("vp"), chart_panel("keys")]
    return [
        Panel(relations),
        Panel(court),
        Panel(influence),
        Panel(vp_by_turn),
        chart_panel("vp"),
        chart_panel("keys"),
    ]


def relations(table: Table) -> Listing:
    wars = [("At war", table.names(pair)) for pair in WAR.all(table)]
    alliances = [("Allied", table.names(pair)) for pair in ALLIANCE.all(table)]
    return Listing("Wars and alliances", wars + alliances)


def court(table: Table) -> Listing:
    couples = [("Betrothed", name) for name in marriage.couples(table, {}).values()]
    proteges = [("Sponsored", name) for name in patronage.proteges(table, {}).values()]
    return Listing("At court", couples + proteges)


def influence(table: Table) -> Listing:
    """Each minor power's ally, then those with influence there, the most first."""
    held = {power: table.by_row(power, "influence") for power in table.factions}
    lines = []
    for minor, name in table.rows("influence").items():
        ally = MINOR_ALLY.get(table, minor)
        amounts = {power: own[minor] for power, own in held.items() if minor in own}
        ranked = sorted(amounts, key=lambda power: -amounts[power])
        parts = [f"ally of {table.name(ally)}"] if ally else []
        parts += [f"{table.name(power)} {amounts[power]}" for power in ranked]
        if parts:
            lines.append((name, ", ".join(parts)))
    return Listing("Influence", lines)


def vp_by_turn(table: Table) -> Report:
    """Empty until a turn has ended."""
    sheet = points.turn_totals(table)
    rows = [
        [table.name(power), *(totals[power] for totals in sheet.values()), table.count(power, "vp")]
        for power in victory.contenders(table)
    ]
    return Report("VP by turn", ["", *map(str, sheet), "Now"], rows if sheet else [])
