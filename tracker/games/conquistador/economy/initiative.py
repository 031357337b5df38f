"""Initiative (SPI 6.5)."""

from typing import Annotated, NamedTuple

from tracker.games.conquistador import common
from tracker.games.conquistador.common import has_event, per_nation
from tracker.rules.fields import Each, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ORDER
from tracker.state.table import Table

MULTIPLIERS = {"A": 4, "B": 3, "C": 2, "D": 1}  # SPI 6.54


class Rank(NamedTuple):
    """A nation's claim to go first. Each field breaks a tie in those before it (SPI 6.53)."""

    level: int
    monarch: int
    die: int


def monarch_rating(table: Table, nation: str) -> int:
    return MULTIPLIERS[str(table.value(nation, "monarch"))]


def multiplier(table: Table, nation: str) -> int:
    """Return the monarch's multiplier, as this turn's events change it (SPI 6.41, 6.54)."""
    found = monarch_rating(table, nation)
    if has_event(table, nation, "more-interest"):
        found += 1
    if has_event(table, nation, "less-interest"):
        found -= 1
    return max(1, found)


def rank_nations(table: Table, rolls: dict[str, int]) -> dict[str, Rank]:
    ranks = {}
    for nation in table.order:
        level = multiplier(table, nation) * table.count(nation, "treasury")  # SPI 6.52
        ranks[nation] = Rank(level, monarch_rating(table, nation), rolls.get(nation, 0))
    return ranks


def tied(table: Table, rolls: dict[str, int]) -> list[str]:
    ranks = rank_nations(table, rolls)
    return [nation for nation, rank in ranks.items() if list(ranks.values()).count(rank) > 1]


def set_initiative(table: Table, rolls: dict[str, int]) -> None:
    ranks = rank_nations(table, rolls)
    order = sorted(ranks, key=lambda nation: ranks[nation], reverse=True)
    ORDER.set(table, to=tuple(order))
    common.mark_done(table, "initiative", *order)
    for nation in order:
        treasury = table.count(nation, "treasury")
        table.show(f"{table.name(nation)}: {multiplier(table, nation)} × {treasury}")
    levels = {nation: ranks[nation].level for nation in order}
    table.say(f"Initiative: {per_nation(table, levels)}")
    table.settle("initiative")
    if still_tied := tied(table, rolls):
        table.owe("initiative", f"{table.names(still_tied)} roll off for initiative", "initiative")


class Initiative(Inputs):
    rolls: Annotated[
        dict[str, int], Each(Number("die", 1, 6, stop=True), lambda table, given: tied(table, {}))
    ]


# SPI 6.5
@procedure("Work out initiative")
def initiative(table: Table, given: Initiative) -> None:
    """The treasury times the monarch. A tie goes to the better monarch, then the higher die."""
    set_initiative(table, given.rolls)
