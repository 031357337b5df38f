"""What would happen to each player's VP if the season ended now."""

from dataclasses import replace

from tracker.games.conquest.economy import chaos, scoring
from tracker.games.conquest.state import Reckoning
from tracker.state.table import Table


def vp_after_provinces(table: Table, faction: str) -> int:
    vp = table.count(faction, "vp")
    if not scoring.is_paid(table, "province-vp"):
        vp += table.count(faction, "province-vp")
    return vp


def penalties(table: Table) -> Reckoning | None:
    """Work out the chaos penalties that are still to come this season, if there are any."""
    if table.finished or scoring.is_paid(table, "penalty"):
        return None
    now = chaos.reckon(table)
    scored = replace(now, vp={faction: vp_after_provinces(table, faction) for faction in now.vp})
    return replace(scored, lost=chaos.vp_lost(scored, chaos.rulings(table)))


def final_vp(table: Table, factions: list[str]) -> dict[str, int]:
    coming = penalties(table)
    lost = coming.lost if coming else {}
    return {each: vp_after_provinces(table, each) - lost.get(each, 0) for each in factions}


def describe_vp(table: Table, level: list[str]) -> str:
    """Say what VP these players would have after the season's end. They would end level."""
    final = final_vp(table, level)[level[0]]
    if all(table.count(faction, "vp") == final for faction in level):
        return f"with {final} VP"
    return f"{final} VP if season {table.turn} ended now"
