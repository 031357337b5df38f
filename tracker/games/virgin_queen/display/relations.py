"""Wars on minor powers and influence, as the home screen lists them."""

from tracker.games.virgin_queen.diplomacy import allies, influence
from tracker.games.virgin_queen.state import MINOR_RESOLVED
from tracker.rules.game import Listing
from tracker.state.table import Table


def minor_wars(table: Table) -> list[tuple[str, str]]:
    """List each war on a minor power, as the names of the attacker and the minor."""
    return [
        (table.name(enemy), name)
        for minor, name in influence.targets(table).items()
        for enemy in allies.enemies_of(table, minor)
    ]


def influence_held(table: Table) -> Listing:
    """List each minor power's ally, and the powers with influence there, the most first."""
    lines = []
    for target, name in influence.targets(table).items():
        ally = allies.ally_of(table, target)
        parts = []
        if MINOR_RESOLVED.get(table, target):
            parts.append("status rolled this turn")
        else:
            held = {power: influence.influence_on(table, power, target) for power in table.factions}
            ranked = sorted(held, key=lambda power: -held[power])
            parts += [f"{table.name(power)} {held[power]}" for power in ranked if held[power]]
        if ally:
            parts.append(f"allied to {table.name(ally)}")
        if parts:
            lines.append((name, ", ".join(parts)))
    return Listing("Influence", lines)
