"""Where the guides (missionaries and pathfinders) are, as far as the entries have shown."""

from collections import Counter
from collections.abc import Sequence

from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import FRANCE, new_owed_key
from tracker.games.conquistador.expeditions import leaders, units
from tracker.games.conquistador.state import (
    MISSIONARIES,
    MISSIONARIES_IN,
    PATHFINDERS_IN,
    Pathfinders,
)
from tracker.rules import once
from tracker.state.table import Table

NOT_NORTH_OF_THE_AZTECS = (
    *areas.CARIBBEAN,
    *("aztec-empire", "mayan-empire", "panama", "venezuela", "guiana", "amazon", "brazil"),
    *("incan-empire", "rio-del-plate", "aracua", "patagonia"),
)


def serving(table: Table, nation: str) -> list[str]:
    return leaders.serving(table, nation, "pathfinder")


def pathfinders(table: Table, nation: str, area: str) -> list[str]:
    """Return the pathfinders who may be in the area: in service when one was seen, and still."""
    seen = PATHFINDERS_IN.get(table, nation, area)
    if seen is None or not areas.has(table, nation, "guides", area):
        return []
    return [one for one in serving(table, nation) if one in seen.among]


def count_pathfinders(table: Table, nation: str, area: str) -> int:
    seen = PATHFINDERS_IN.get(table, nation, area)
    return min(seen.count, len(pathfinders(table, nation, area))) if seen else 0


def missionaries(table: Table, nation: str, area: str) -> list[int]:
    """Return the ratings of the missionaries in an area, less any who have since been lost."""
    if nation != FRANCE or not areas.has(table, nation, "guides", area):
        return []
    seen = Counter(MISSIONARIES_IN.get(table, area) or ())
    if out := MISSIONARIES.get(table):
        seen &= Counter(out)
    return sorted(seen.elements())[: table.count(nation, "missionary")]


def unplaced_missionaries(table: Table, nation: str) -> int:
    placed = sum(len(missionaries(table, nation, area)) for area in MISSIONARIES_IN.all(table))
    return max(0, table.count(nation, "missionary") - placed) if nation == FRANCE else 0


def uprising_rating(table: Table, nation: str, area: str) -> int | None:
    """Return the lowest missionary's rating in the area (SPI 17.32), or None if it is unknown."""
    if there := missionaries(table, nation, area):
        return min(there)
    if not unplaced_missionaries(table, nation):
        return 0
    out = MISSIONARIES.get(table) or ()
    guided = list(areas.sheet_of(table, nation, "guides"))
    is_only_area = areas.occupied(table, nation) == [area]
    is_only_guide = guided == [area] and not serving(table, nation)
    if len(out) == 1 and (is_only_area or is_only_guide):
        return out[0]
    return None


def has_guide_in_play(table: Table, nation: str, area: str) -> bool:
    """Check whether the sheet has a guide in the area who has not left play (24.3 B)."""
    if not areas.has(table, nation, "guides", area):
        return False
    if count_pathfinders(table, nation, area) or missionaries(table, nation, area):
        return True
    if unplaced_missionaries(table, nation):
        return True
    was_a_pathfinder = PATHFINDERS_IN.is_set(table, nation, area)
    return not was_a_pathfinder and bool(serving(table, nation))


def record_pathfinders(table: Table, nation: str, area: str, count: int) -> None:
    """Record pathfinders in an area, and take them out of others if the nation has too few."""
    among = tuple(serving(table, nation))
    if not count or not among:
        return
    spare = len(among) - count
    for other in PATHFINDERS_IN.all(table, nation):
        there = count_pathfinders(table, nation, other)
        if other == area:
            continue
        if there > spare:
            PATHFINDERS_IN.set(table, nation, other, to=None)
            table.drop(nation, f"area-guides:{other}", there)
        else:
            spare -= there
    PATHFINDERS_IN.set(table, nation, area, to=Pathfinders(count, among))
    put_on_sheet(table, nation, area)


def record_missionaries(table: Table, nation: str, area: str, ratings: Sequence[int]) -> None:
    """Record missionaries in an area, and take them out of the area where they were before."""
    if nation != FRANCE or not ratings:
        return
    out = Counter(MISSIONARIES.get(table) or ())
    spare = out - Counter(ratings)
    for other in MISSIONARIES_IN.all(table):
        if other == area or not out:
            continue
        there = Counter(missionaries(table, nation, other))
        staying = there & spare
        spare -= staying
        MISSIONARIES_IN.set(table, other, to=tuple(sorted(staying.elements())) or None)
        table.drop(nation, f"area-guides:{other}", (there - staying).total())
    MISSIONARIES_IN.set(table, area, to=tuple(sorted(ratings)))
    put_on_sheet(table, nation, area)


def record_rating(table: Table, nation: str, area: str, typed: int) -> None:
    """Record the rating typed for an uprising check, where 0 can also mean no missionary."""
    if typed in missionaries(table, nation, area):
        return
    if typed or 0 in (MISSIONARIES.get(table) or ()):
        record_missionaries(table, nation, area, [typed])
    elif nation == FRANCE and MISSIONARIES_IN.is_set(table, area):
        table.drop(nation, f"area-guides:{area}", len(missionaries(table, nation, area)))
        MISSIONARIES_IN.set(table, area, to=None)


def put_on_sheet(table: Table, nation: str, area: str) -> None:
    """Raise the sheet's guides to the number recorded. Setting it to 0 by hand forgets them."""
    on_sheet = max(1, areas.has(table, nation, "guides", area))
    units.write_sheet(table, nation, "guides", area, on_sheet)
    known = count_pathfinders(table, nation, area) + len(missionaries(table, nation, area))
    units.write_sheet(table, nation, "guides", area, max(on_sheet, known))


def lose_missionary(table: Table, nation: str, area: str | None, his_rating: int) -> None:
    """Remove a missionary from the map, and return him to the pool (SPI 15.63)."""
    units.lose(table, nation, {"missionary": 1}, area)
    if nation != FRANCE:
        return
    if his_rating in (MISSIONARIES.get(table) or ()):
        units.account_for_losses(table, nation, "missionary", 1)
        return_to_pool(table, his_rating)
    if area:
        MISSIONARIES_IN.set(table, area, to=without(MISSIONARIES_IN.get(table, area), his_rating))


def return_to_pool(table: Table, rating: int) -> None:
    """Put a missionary back in the pool, and note which entry last did so for that rating."""
    MISSIONARIES.set(table, to=without(MISSIONARIES.get(table), rating))
    once.record(table, f"missionary-lost/{rating}", "His loss", table.turn, already=False)
    table.show(f"The missionary rated {rating:+} goes back to the pool.")


def without(ratings: Sequence[int] | None, lost: int) -> tuple[int, ...] | None:
    return tuple(sorted((Counter(ratings or ()) - Counter([lost])).elements())) or None


def lose_pathfinder(table: Table, nation: str, area: str | None) -> None:
    """Remove a pathfinder, and add a to-do to say which one died."""
    may_be = (pathfinders(table, nation, area) if area else []) or serving(table, nation)
    units.lose(table, nation, {"pathfinder": 1}, area)
    text = f"Which of {table.name(nation)}'s pathfinders died?"
    named = {"name": may_be[0]} if len(may_be) == 1 else {}
    key = new_owed_key(table, f"killed-{nation}-")
    table.follow_up_later(key, text, "leader", fate="dead", **named)
