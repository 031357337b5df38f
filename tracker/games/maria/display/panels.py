"""What a large screen shows of a game of Maria."""

from collections.abc import Collection

from tracker.games.maria import powers
from tracker.games.maria.conquests import markers
from tracker.games.maria.display import politics
from tracker.games.maria.powers import MAJORS, General, advanced
from tracker.games.maria.state import AWAY, FACE_DOWN
from tracker.games.maria.troops import strengths
from tracker.games.maria.troops.armies import sheet_total
from tracker.rules.game import Listing, Panel, chart_panel
from tracker.state.table import Table


def offered(table: Table) -> list[Panel]:
    by_general = Panel(armies, secrets=powers.generals(table))
    if not advanced(table):
        return [by_general, chart_panel("taken"), chart_panel("troops")]
    # RB 13: the pools by turn would give away the hidden winter scores.
    charts = [chart_panel("pool", only_at_end=True), chart_panel("troops"), chart_panel("hand")]
    return [by_general, Panel(politics.display, step="politics"), Panel(placed_markers), *charts]


def armies(table: Table) -> Listing:
    """List every power's generals, with the viewer's own powers first."""
    in_order = sorted(table.factions, key=lambda power: power not in table.own)
    return Listing("Armies", [army_line(table, power) for power in in_order])


def own_armies(table: Table, visible: Collection[str]) -> list[tuple[str, str]]:
    """List the army sheets that this viewer keeps here. A minor power's total is public."""
    own = [power for power in MAJORS if power in visible]
    return [army_line(table, power) for power in own if powers.keeps_sheet(table, power)]


def army_line(table: Table, power: str) -> tuple[str, str]:
    parts = [describe(table, general) for general in powers.generals_of(table, power)]
    total = table.count(power, "troops")
    present = powers.present_generals(table, power)
    is_readable = all(table.can_read(power, general.id) for general in present)
    if is_readable and (on_sheet := sheet_total(table, power)) != total:
        parts.append(f"! adds up to {on_sheet} of {total}")
    return table.name(power), ", ".join(parts)


def describe(table: Table, general: General) -> str:
    """Name a general, with his troops if the viewer may know them, and where he is."""
    away = AWAY.get(table, general.id)
    text = general.name
    is_readable = table.can_read(general.power, general.id)
    if is_readable and away != "removed":
        text += f" {table.count(general.power, general.id)}"
    elif total := strengths.lone_troops(table, general):
        text += f" {total}"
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
