"""The Newfoundland fisheries (25)."""

from typing import Annotated

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import NOBODY
from tracker.games.conquistador.state import (
    FISHERIES_CLOSED_BY,
    FISHERIES_LEFT_OPEN,
    FISHERIES_ON_SHEET,
)
from tracker.rules.fields import Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

# What a nation draws from the fisheries, as a multiple of the resource level
OPEN_FISHERIES = 1  # 25.3
CLOSED_FISHERIES = 3  # 25.4


def on_newfoundland(table: Table) -> list[str]:
    return [each for each in table.factions if "newfoundland" in areas.occupied(table, each)]


def fisheries_closed_by(table: Table) -> str | None:
    """Return the nation that keeps the fisheries closed, if any.

    They open by themselves when a rival lands on Newfoundland (25.5) or the nation leaves (25.3).
    """
    nation = FISHERIES_CLOSED_BY.get(table)
    if nation is None:
        return None
    present = set(on_newfoundland(table))
    if present - {nation}:
        return None
    keeps_a_sheet = FISHERIES_ON_SHEET.get(table) or areas.occupied(table, nation)
    if keeps_a_sheet and nation not in present:
        return None
    return nation


def alone_on_newfoundland(table: Table) -> str | None:
    present = on_newfoundland(table)
    return present[0] if len(present) == 1 else None


def may_close_fisheries(table: Table) -> str | None:
    """Return the nation that could close the fisheries (25.4) and has not yet decided."""
    nation = alone_on_newfoundland(table)
    if nation is None or fisheries_closed_by(table) or FISHERIES_LEFT_OPEN.get(table, nation):
        return None
    return nation


def who_may_close(table: Table, given: Given) -> list[str]:
    return [each for each in (alone_on_newfoundland(table), NOBODY) if each]


def ask_about_fisheries(table: Table, closed: str | None) -> None:
    """Ask a nation alone on Newfoundland whether it closes the fisheries, before income."""
    if nation := may_close_fisheries(table):
        text = f"{table.name(nation)} is alone on Newfoundland. Does it close the fisheries?"
        table.offer("newfoundland", f"{text} If not, type none.", nation)
        if closed is None:
            table.warn(f"{table.name(nation)} could have closed the fisheries.")
    if closed:
        close_or_open(table, closed)


def fishing_income(table: Table, nation: str, level: int) -> int:
    closed_by = fisheries_closed_by(table)
    if closed_by is None:
        return OPEN_FISHERIES * level
    return CLOSED_FISHERIES * level if nation == closed_by else 0


class Fisheries(Inputs):
    closed: Annotated[str, Faction("Closed by", common.nations_or_nobody)]


# 25.4
@procedure("Close or open the fisheries")
def fisheries(table: Table, given: Fisheries) -> None:
    """A nation alone on Newfoundland may take three times the level, and the others nothing."""
    close_or_open(table, given.closed)


def close_or_open(table: Table, closed: str) -> None:
    FISHERIES_LEFT_OPEN.clear(table)
    FISHERIES_ON_SHEET.set(table, to=closed in on_newfoundland(table))
    if closed == NOBODY:
        FISHERIES_CLOSED_BY.set(table, to=None)
        if nation := alone_on_newfoundland(table):
            FISHERIES_LEFT_OPEN.set(table, nation, to=True)
        table.say("The fisheries are open")
        return
    FISHERIES_CLOSED_BY.set(table, to=closed)
    table.say(f"{table.name(closed)} closes the fisheries")
    if fisheries_closed_by(table) is None:
        table.warn("By the ledger it is not alone on Newfoundland, so they stay open for now.")
