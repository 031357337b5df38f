"""What a large screen shows of a game of Maria."""

from tracker.games.maria.conquests import markers
from tracker.games.maria.display import politics
from tracker.games.maria.powers import MAJORS, advanced
from tracker.rules.armies import listing
from tracker.rules.armies.generals import generals
from tracker.rules.game import Listing, Panel, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    has_sightings = bool(listing.from_battles(table, table.factions).lines)
    by_general = Panel(listing.all_armies, secrets=generals(table), is_pressing=has_sightings)
    if not advanced(table):
        return [by_general, chart_panel("taken"), chart_panel("troops")]
    # RB 13: the pools by turn would give away the hidden winter scores.
    charts = [chart_panel("pool", only_at_end=True), chart_panel("troops"), chart_panel("hand")]
    return [by_general, Panel(politics.display, step="politics"), Panel(placed_markers), *charts]


def placed_markers(table: Table) -> Listing:
    lines = []
    for power in MAJORS:
        _, *placed = markers.pool_terms(table, power)
        places = [f"{-count} {place}" for place, count in placed]
        lines.append((table.name(power), ", ".join(places) or "none placed"))
    return Listing("Victory markers", lines)
