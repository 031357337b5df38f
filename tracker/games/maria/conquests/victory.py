"""Who wins: by pools and winter scores (RB 23), or by the introductory game's targets (RB 14)."""

from tracker import words
from tracker.games.maria.conquests.markers import pools
from tracker.games.maria.powers import MAJORS, advanced
from tracker.games.maria.state import WINTERS_SCORED
from tracker.rules.game import Ranking
from tracker.state.table import Table


def lowest(scores: dict[str, int]) -> list[str]:
    least = min(scores.values())
    return [power for power, score in scores.items() if score == least]


def winners(table: Table, scores: dict[str, int]) -> list[str]:
    """Find the lowest score. In a tie between players, the seat listed first wins (RB 23, 24)."""
    tied = lowest(scores)
    seat = next(seat for seat in table.setup.seats if set(seat.factions) & set(tied))
    return [power for power in tied if power in seat.factions]


def check_pools(table: Table) -> None:
    """End the game if a pool is empty. Of several, the one furthest below 0 wins (RB 23)."""
    left = pools(table)
    if min(left.values()) <= 0:
        table.finish(winners(table, left), "an empty pool")


def score_winter(table: Table) -> None:
    """Add the markers in each major power's pool to its secret winter score (RB 13)."""
    for power, pool in pools(table).items():
        table.add(power, "winter", pool)
        table.whisper(power, f"{table.name(power)} scores {pool} this winter")
    WINTERS_SCORED.add(table, amount=1)
    table.say("Each major power scores its pool, and the sheet is folded")


def reveal_winters(table: Table) -> None:
    for power in MAJORS:
        table.reveal(power, "winter")


def score_advanced(table: Table) -> None:
    check_pools(table)
    if table.finished:
        return
    sums = {power: table.count(power, "winter") for power in MAJORS}
    if any(sums.values()) or WINTERS_SCORED.get(table):
        table.finish(winners(table, sums), f"the lowest sum of winter scores, {min(sums.values())}")
    else:
        table.finish(winners(table, pools(table)), "the smallest pool, with no winter scored")


def fortresses_to_take(table: Table) -> dict[str, int]:
    targets = table.setup.tracks["taken"].of
    return {power: target - table.count(power, "taken") for power, target in targets.items()}


def targets_met(table: Table) -> list[str]:
    return [power for power, left in fortresses_to_take(table).items() if left <= 0]


def check_targets(table: Table) -> None:
    met = targets_met(table)
    needed = 2 if table.setup.players == 2 else 1  # RB 24
    if len(met) >= needed:
        table.finish(met, "enough fortresses taken")


def score_introductory(table: Table) -> None:
    if targets_met(table):  # RB 24
        table.finish([], "only one of the two targets was met")
    else:
        table.finish(["austria"], "neither enemy took enough fortresses")


def distances(table: Table) -> dict[str, int]:
    """Count the markers or fortresses that each power still needs for a sudden victory."""
    return pools(table) if advanced(table) else fortresses_to_take(table)


def leaders(table: Table) -> list[str]:
    return lowest(distances(table))


def ranking(table: Table) -> Ranking:
    """Rank by what is left to take or, if the game ended with no pool empty, by winter (RB 23)."""
    left: dict[str, tuple[int, ...]] = {power: (each,) for power, each in distances(table).items()}
    if not advanced(table):
        return Ranking(left, "taken")
    if table.finished and min(pools(table).values()) > 0:
        sums = {power: table.count(power, "winter") for power in MAJORS}
        if any(sums.values()):
            return Ranking({power: (sums[power],) for power in sums}, "winter", lowest_leads=True)
    return Ranking(left, "pool", lowest_leads=True)


def describe_lead(table: Table) -> str:
    names = table.names(leaders(table))
    least = min(distances(table).values())
    if advanced(table):
        verb = "place"
        left = words.count(least, "marker")
    else:
        verb = "take"
        left = words.count(least, "fortress", "fortresses")
    if least <= 0:
        return f"{names}, with nothing left to {verb}"
    return f"{names}, {left} to {verb}"
