"""Where the missionaries and pathfinders are, as the entries so far have shown it."""

from collections import Counter
from collections.abc import Sequence

from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.expeditions import areas, leaders, units
from tracker.games.conquistador.state import (
    MISSIONARIES,
    MISSIONARIES_IN,
    PATHFINDERS_IN,
    RETURNED,
    Pathfinders,
)
from tracker.state.table import Table

NOT_NORTH_OF_THE_AZTECS = (
    *areas.CARIBBEAN,
    *("aztec-empire", "mayan-empire", "panama", "venezuela", "guiana", "amazon", "brazil"),
    *("incan-empire", "rio-del-plate", "aracua", "patagonia"),
)


def serving(table: Table, nation: str) -> list[str]:
    return leaders.serving(table, nation, "pathfinder")


def pathfinders(table: Table, nation: str, area: str) -> list[str]:
    """Who may be there: those who were serving when one was seen there, and still are."""
    seen = PATHFINDERS_IN.get(table, nation, area)
    if seen is None or not areas.has(table, nation, "guides", area):
        return []
    return [one for one in serving(table, nation) if one in seen.among]


def count_pathfinders(table: Table, nation: str, area: str) -> int:
    seen = PATHFINDERS_IN.get(table, nation, area)
    return min(seen.count, len(pathfinders(table, nation, area))) if seen else 0


def missionaries(table: Table, nation: str, area: str) -> list[int]:
    """The ratings of those in an area, less any who have been lost since."""
    if nation != FRANCE or not areas.has(table, nation, "guides", area):
        return []
    seen = Counter(MISSIONARIES_IN.get(table, area) or ())
    if out := MISSIONARIES.get(table):
        seen &= Counter(out)
    return sorted(seen.elements())[: table.count(nation, "missionary")]


def unplaced_missionaries(table: Table, nation: str) -> int:
    placed = sum(len(missionaries(table, nation, area)) for area in MISSIONARIES_IN.all(table))
    return max(0, table.count(nation, "missionary") - placed) if nation == FRANCE else 0


def rating(table: Table, nation: str, area: str) -> int | None:
    """For an uprising: the kindest missionary's there (SPI 17.32). None if it must be asked."""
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


def on_hand(table: Table, nation: str, area: str) -> bool:
    """Whether the sheet has a guide there who has not left play (24.3 B)."""
    if not areas.has(table, nation, "guides", area):
        return False
    if count_pathfinders(table, nation, area) or missionaries(table, nation, area):
        return True
    if unplaced_missionaries(table, nation):
        return True
    was_a_pathfinder = PATHFINDERS_IN.is_set(table, nation, area)
    return not was_a_pathfinder and bool(serving(table, nation))


def is_old_entry(table: Table) -> bool:
    """Release 1.0 left guides to the sheets, so playing its entries again places none."""
    return table.replay is not None and table.replay.is_format_1


def see_pathfinders(table: Table, nation: str, area: str, count: int) -> None:
    """Notes that so many are in the area. They leave other areas, if there are too few for all."""
    among = tuple(serving(table, nation))
    if not count or not among or is_old_entry(table):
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


def see_missionaries(table: Table, nation: str, area: str, ratings: Sequence[int]) -> None:
    """Notes that these are in the area. One who was known to be in another has left it."""
    if nation != FRANCE or not ratings or is_old_entry(table):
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


def see_rating(table: Table, nation: str, area: str, typed: int) -> None:
    """From an uprising check, where 0 also stands for no missionary."""
    if typed in missionaries(table, nation, area):
        return
    if typed or 0 in (MISSIONARIES.get(table) or ()):
        see_missionaries(table, nation, area, [typed])
    elif nation == FRANCE and MISSIONARIES_IN.is_set(table, area):
        table.drop(nation, f"area-guides:{area}", len(missionaries(table, nation, area)))
        MISSIONARIES_IN.set(table, area, to=None)


def put_on_sheet(table: Table, nation: str, area: str) -> None:
    """Guides are known only while the sheet has some there, so lowering it to 0 corrects them."""
    on_sheet = max(1, areas.has(table, nation, "guides", area))
    units.write_sheet(table, nation, "guides", area, on_sheet)
    known = count_pathfinders(table, nation, area) + len(missionaries(table, nation, area))
    units.write_sheet(table, nation, "guides", area, max(on_sheet, known))


def lose_missionary(table: Table, nation: str, area: str | None, his_rating: int) -> None:
    """He goes back to the pool (SPI 15.63)."""
    units.lose(table, nation, {"missionary": 1}, area)
    if nation != FRANCE:
        return
    if his_rating in (MISSIONARIES.get(table) or ()):
        units.forget_losses(table, nation, "missionary", 1)
        RETURNED.set(table, his_rating, to=True)
    MISSIONARIES.set(table, to=without(MISSIONARIES.get(table), his_rating))
    if area:
        MISSIONARIES_IN.set(table, area, to=without(MISSIONARIES_IN.get(table, area), his_rating))


def without(ratings: Sequence[int] | None, lost: int) -> tuple[int, ...] | None:
    return tuple(sorted((Counter(ratings or ()) - Counter([lost])).elements())) or None


def lose_pathfinder(table: Table, nation: str, area: str | None) -> None:
    """The follow-up has his name, if it can be only one."""
    may_be = (pathfinders(table, nation, area) if area else []) or serving(table, nation)
    units.lose(table, nation, {"pathfinder": 1}, area)
    text = f"Which of {table.name(nation)}'s pathfinders died?"
    named = {"name": may_be[0]} if len(may_be) == 1 else {}
    table.follow_up(f"killed-{nation}", text, "leader", "never", fate="dead", **named)
