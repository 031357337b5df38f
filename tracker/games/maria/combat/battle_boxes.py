"""Victory markers won and lost in battle, or for lack of supply (RB 16)."""

from tracker import words
from tracker.state.table import Table

ADJECTIVES = {
    "france": "French",
    "prussia": "Prussian",
    "pragmatic": "Pragmatic",
    "austria": "Austrian",
}


def move_markers(table: Table, power: str, vp: int) -> str:
    """Fill a power's battle boxes, or with VP below 0 empty them. Say what to do on the board."""
    before = table.count(power, "battle")
    table.nudge(power, "battle", vp)
    moved = abs(table.count(power, "battle") - before)
    if not moved:
        return ""
    markers = words.count(moved, f"{ADJECTIVES[power]} marker")
    way = "to the battle boxes" if vp > 0 else "from the battle boxes back to the pool"
    return f"Move {markers} {way}."
