"""Diplomatic influence on minor powers, and on major powers that have no player."""

from tracker.state.table import Table


def influence_on(table: Table, power: str, target: str) -> int:
    return table.count(power, f"influence:{target}")


def add_influence(table: Table, power: str, target: str, points: int) -> None:
    """For what a rule gives or takes. It stops at the ends of the track."""
    track = f"influence:{target}"
    table.nudge(power, track, points)
    table.say(f"{table.label(power, track)} {points:+}")
