"""Which colonists draw resources: five in a hex at most, and none at a mine (SPI 14.21, 13.16).

The ledger does not say who is in which hex, so where that matters the players are asked.
"""

from collections.abc import Sequence
from math import ceil

from tracker.errors import Refusal
from tracker.games.conquistador.areas import areas, settlements
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.state import SPREAD
from tracker.rules import printed_tables
from tracker.rules.fields import Given, Row
from tracker.state.table import Table

MOST_IN_HEX = 5

Spreads = dict[str, list[int]]  # the colonists in each hex, by a key such as "england-east-coast"


def mines_worked(table: Table, nation: str, area: str) -> int:
    """Count the mines that the nation works in an area, including Potosi."""
    count = has(table, nation, "mines", area)
    works_potosi = table.count(nation, "potosi") > 0
    if works_potosi and printed_tables.need(table, "potosi", "potosi", "Area") == area:
        count += 1
    return count


def settled(table: Table, nation: str) -> list[str]:
    return list(
        areas.sheet_of(table, nation, "colonists") | areas.sheet_of(table, nation, "slaves")
    )


def rows(table: Table, given: Given) -> list[Row]:
    return [
        Row(f"{nation}-{area}", f"{table.name(nation)}, {areas.name(table, area)}")
        for nation in table.order
        for area in settled(table, nation)
    ]


def drawing(spread: Sequence[int]) -> int:
    return sum(min(count, MOST_IN_HEX) for count in spread)


def even_spread(colonists: int, hexes: int) -> tuple[int, ...]:
    """Share out colonists, so that 15 in two hexes are 8 and 7."""
    return tuple(len(range(first, colonists, hexes)) for first in range(hexes))


def producers(table: Table, nation: str, area: str, typed: Spreads) -> int:
    """Count those who draw resources. Ask for their hexes if another spread would draw less."""
    key = f"{nation}-{area}"
    where = f"{table.name(nation)} in {areas.name(table, area)}"
    mines = mines_worked(table, nation, area)
    colonists = settlements.settlers(table, nation, area)
    free = max(0, colonists - mines - has(table, nation, "idle", area))
    known = settlements.count(table, nation, area)
    hexes = min(max(known.least - mines, ceil(free / MOST_IN_HEX)), known.most - mines)
    even = even_spread(free, hexes)
    fewest = known.least - mines if mines else min(free, MOST_IN_HEX + known.least - 1)
    last = SPREAD.get(table, nation, area) or ()
    still_fits = bool(last) and sum(last) == free and len(last) <= known.most - mines
    guess = last if still_fits else even
    is_settled = still_fits and drawing(last) == drawing(even)  # nobody has a reason to move

    if fewest < drawing(even) and not is_settled:
        but = " with no mine" if mines else ""
        how = "as they last were" if still_fits else "evenly"
        answer = ",".join(map(str, guess))
        assumed = f"The guess is that they are spread {how} ({answer})"
        question = f"{where}: how many colonists are in each hex{but}? {assumed}."
        table.offer(key, question, answer)
        if key not in typed:
            table.warn(f"{where}: the colonists were not counted by hex. {assumed}.")
    if key in typed:
        guess = tuple(typed[key])
        if sum(guess) > colonists - mines or (sum(guess) < free and not mines):
            raise Refusal(f"{where} has {free} colonists to place, not {sum(guess)}.", key)
        SPREAD.set(table, nation, area, to=guess)
    count = min(free, drawing(guess))
    if count < free:
        table.show(f"{where}: only five colonists in a hex draw resources, and none at a mine")
    return count
