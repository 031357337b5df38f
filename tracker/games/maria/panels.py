"""What a large screen shows of a game of Maria."""

from tracker.games.maria import markers, powers, subsidies
from tracker.games.maria.powers import MAJORS, General, advanced
from tracker.games.maria.state import AWAY, DEALS, FACE_DOWN
from tracker.rules.game import Listing, Panel, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    by_general = Panel(armies, secrets=powers.generals(table))
    if not advanced(table):
        return [by_general, Panel(deals), chart_panel("taken"), chart_panel("troops")]
    charts = [chart_panel("pool"), chart_panel("troops"), chart_panel("hand")]
    return [by_general, Panel(placed_markers), Panel(deals), *charts]


def armies(table: Table) -> Listing:
    """The viewer's own powers come first."""
    generals = powers.generals(table).values()
    lines = []
    for power in sorted(table.factions, key=lambda power: power not in table.own):
        army = [describe(table, general) for general in generals if general.power == power]
        lines.append((table.name(power), ", ".join(army)))
    return Listing("Armies", lines)


def describe(table: Table, general: General) -> str:
    """With his troops, if they are kept here and the viewer may read them."""
    away = AWAY.get(table, general.id)
    text = general.name
    is_readable = table.can_read(general.power, general.id)
    if is_readable and away != "removed":
        text += f" {table.count(general.power, general.id)}"
    if away:
        return f"{text} ({away})"
    return f"{text} (face down)" if FACE_DOWN.get(table, general.id) else text


def placed_markers(table: Table) -> Listing:
    lines = []
    for power in MAJORS:
        _, *placed = markers.pool_terms(table, power)
        places = [f"{-count} {place}" for place, count in placed]
        lines.append((table.name(power), ", ".join(places) or "none placed"))
    return Listing("Victory markers", lines)


def deals(table: Table) -> Listing:
    """The first to end comes first."""
    terms = [(deal.until, deal.text) for deal in DEALS.all(table).values()]
    for (giver, taker), last in subsidies.in_force(table).items():
        terms.append((last, f"{table.name(giver)} subsidises {table.name(taker)}"))
    lines = [
        ("This turn" if last == table.turn else f"To turn {last}", text)
        for last, text in sorted(terms)
    ]
    return Listing("Subsidies and deals", lines)
