"""Each nation's sheet of what it has in each area, and who controls an area."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador.common import By
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Force, Given, Lookup, Number, Units, write_force
from tracker.rules.procedure import Inputs, procedure
from tracker.state import paths
from tracker.state.table import Table
from tracker.words import listed

CONTROL = "control/"
TOWN = "town/"  # town/TOWN: who holds it, since when, and any area that this frees
BRAZIL_LEAVES = 10
CARIBBEAN = ("bahamas", "lesser-antilles", "puerto-rico", "hispaniola", "jamaica", "cuba")
COUNTED = {
    "colonists": "colonist",
    "soldiers": "soldier",
    "posts": "trading-post",
    "slaves": "slave",
    "buccaneers": "buccaneer",
}
COLUMNS = ("colonists", "soldiers", "buccaneers", "mines", "posts", "guides", "idle", "slaves")
LETTERS = (
    *(("v", "caravel"), ("k", "carrack"), ("c", "colonist"), ("s", "soldier")),
    *(("bv", "buccaneer-caravel"), ("bk", "buccaneer-carrack")),
)


def names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("areas")


def name(table: Table, area: str) -> str:
    return str(table.cell("areas", area, "Name"))


def sheet_of(table: Table, nation: str, column: str) -> dict[str, int]:
    return table.under(paths.track(nation, f"area-{column}:"))


def has(table: Table, nation: str, column: str, area: str) -> int:
    """The column "troops" is soldiers and buccaneers together."""
    parts = ("soldiers", "buccaneers") if column == "troops" else (column,)
    return sum(table.count(nation, f"area-{part}:{area}") for part in parts)


def occupied(table: Table, nation: str) -> list[str]:
    columns = ("colonists", "soldiers", "buccaneers")
    return list({area: None for column in columns for area in sheet_of(table, nation, column)})


def in_caribbean(table: Table, nation: str) -> bool:
    settled = any(has(table, nation, "colonists", area) for area in CARIBBEAN)
    return settled or table.value(nation, "caribbean") == "yes"


def is_spanish(table: Table, area: str) -> bool:
    """Part of the empire, whoever holds its towns."""
    if area == "jamaica" and table.get(TOWN + "jamaica"):
        return False
    return table.cell("areas", area, "Spanish") == "yes"


def has_free_town(table: Table, area: str) -> bool:
    if area in CARIBBEAN and table.option("caribbean") == "whole":
        return not all(table.get(TOWN + town) for town in ("havana", "jamaica", "santo-domingo"))
    freed = any(held["frees"] == area for held in table.under(TOWN).values())
    return is_spanish(table, area) and not freed


def enter(table: Table, nation: str, column: str, area: str, value: int) -> None:
    """The nation's count follows. Units added to an area come first from those in none."""
    change, unit = value - has(table, nation, column, area), COUNTED.get(column)
    if area not in table.printed("areas").rows:
        printed_tables.learn(table, "areas", area, "Name", name(table, area))
    if column == "mines" and change > 0 and area in CARIBBEAN:
        table.warn("The Caribbean has no gold in this variant.")
    if column == "posts" and change > 0 and not has(table, nation, "allies", area):
        table.warn("A post needs allied natives in its area.")
    table.set(nation, f"area-{column}:{area}", value)
    if unit and change:
        placed = sum(sheet_of(table, nation, column).values())
        table.set(nation, unit, max(placed, table.count(nation, unit) + min(change, 0)))


def hand_over(table: Table, nation: str, units: Force, area: str | None = None) -> None:
    """For units that are moved, sold or changed, and so ought to be there."""
    for unit, count in units.items():
        if count > table.count(nation, unit) and not table.standalone:
            table.warn(
                f"{table.name(nation)} had only {table.count(nation, unit)} {unit}, by the count."
            )
    lose(table, nation, units, area)


def lose(table: Table, nation: str, units: Force, area: str | None = None) -> None:
    """Takes units off the nation's counts, and off its sheet where the area is given."""
    columns = {unit: column for column, unit in COUNTED.items()}
    for unit, count in units.items():
        there = has(table, nation, columns[unit], area) if area and unit in columns else 0
        if area and there:
            enter(table, nation, columns[unit], area, max(0, there - count))
        if table.setup.has(nation, unit):
            table.drop(nation, unit, max(0, count - there))
        if unit in columns:
            placed = sum(sheet_of(table, nation, columns[unit]).values())
            if count and placed > table.count(nation, unit):
                table.warn(f"Take the lost {columns[unit]} off {table.name(nation)}'s sheet (e).")


def apply_losses(
    table: Table,
    nation: str,
    area: str | None,
    usual: Force,
    typed: Force,
    ask: bool,
    key: str = "loses",
) -> str:
    """The usual losses, unless the owner names others. Returns them in words."""
    if ask and not table.standalone:
        suggestion = write_force({kind: n for kind, n in usual.items() if n})
        table.offer(key, f"Which units does {table.name(nation)} lose?", suggestion)
    lose(table, nation, typed or usual, area)
    return listed(typed or usual)


def on_sheet(column: str) -> Lookup[object]:
    def fill(table: Table, given: Given) -> int | None:
        if table.standalone or not {"by", "area"} <= set(given):
            return None
        return has(table, given["by"], column, given["area"])

    return fill


def unit_kinds(table: Table, given: Given) -> list[str]:
    tracks = table.setup.tracks.values()
    return [track.id for track in tracks if track.sheet == "Units" and track.id != "matches"]


def losses(label: str) -> Units:
    return Units(label, unit_kinds, letters=LETTERS, asked=True, help="0 for none")


Area = Annotated[str, Choice("Area", names, "area")]
MaybeArea = Annotated[str | None, Choice("Area", names, "area", stop=True, help="Optional")]


def sheet_columns(table: Table, given: Given) -> list[str]:
    return [column for column in COLUMNS if f"area-{column}" in table.setup.tracks]


def holdings(table: Table, nation: str, area: str) -> Force:
    return {column: count for column in COLUMNS if (count := has(table, nation, column, area))}


class Sheet(Inputs):
    by: By
    area: Area
    has: Annotated[
        Force,
        Units(
            "Now has",
            sheet_columns,
            most=99,
            stop=True,
            fill=lambda table, g: (
                holdings(table, g["by"], g["area"]) or None if len(g) > 1 else None
            ),
            letters=(("s", "soldiers"),),
            help="Only what changed: c4 s2 p1. Guides are pathfinders and missionaries",
        ),
    ]


def describe(table: Table, nation: str, area: str) -> str:
    counts = holdings(table, nation, area) | {"allies": has(table, nation, "allies", area)}
    return ", ".join(f"{column} {n}" for column, n in counts.items() if n) or "nothing"


@procedure("Income sheet")
def sheet(table: Table, given: Sheet) -> None:
    """What a nation has in an area. It carries forward, and feeds income, uprisings and upkeep."""
    table.show(f"It had: {describe(table, given.by, given.area)}")
    for column, count in given.has.items():
        enter(table, given.by, column, given.area, count)
    now = describe(table, given.by, given.area)
    table.say(f"{table.name(given.by)} in {name(table, given.area)}: {now}")


class NewArea(Inputs):
    name: Annotated[str, Choice("Name", names, open=True)]
    natives: Annotated[int | None, Number("Native level", high=9, stop=True)] = None


@procedure("Add an area")
def add_area(table: Table, given: NewArea) -> None:
    """For an area on your map that our list lacks. Your later campaigns will know it too."""
    key = words.fold(given.name)
    if not key or key in names(table, {}):
        raise Refusal(f"{words.quoted(given.name)} is no new name.", "name")
    printed_tables.learn(table, "areas", key, "Name", given.name)
    if given.natives is not None:
        printed_tables.learn(table, "areas", key, "Natives", given.natives)
    table.say(f"{given.name} is an area")


def whole_areas(table: Table, given: Given) -> dict[str, str]:
    parts = (*CARIBBEAN, "newfoundland")
    return {k: x for k, x in names(table, {}).items() if k not in parts} | {
        "caribbean": "Caribbean"
    }


def parts_of(area: str) -> tuple[str, ...]:
    return {"caribbean": CARIBBEAN, "maritime": (area, "newfoundland")}.get(area, (area,))


def give_control(table: Table, area: str, nation: str | None) -> None:
    if before := table.get(CONTROL + area):
        table.drop(before, "areas", 1)
    table.put(CONTROL + area, nation)
    if nation:
        table.add(nation, "areas", 1)


class Control(Inputs):
    area: Annotated[str, Choice("Area", whole_areas, "area")]
    by: Annotated[str, Faction("Controlled by", lambda table, given: [*table.factions, "none"])]


@procedure("Area control")
def control(table: Table, given: Control) -> None:
    """150 at the end. It needs half the colonists, three quarters of the soldiers, 3 colonists,
    2 settlements, a port if there is a coast, no enemy port, and every Spanish town."""
    parts, title = parts_of(given.area), whole_areas(table, {})[given.area]
    give_control(table, given.area, None if given.by == "none" else given.by)
    table.say(f"{'Nobody' if given.by == 'none' else table.name(given.by)} controls {title}")
    for column, share, least in (("colonists", 2, 3), ("troops", 3, 0)) * (given.by != "none"):
        counts = {n: sum(has(table, n, column, part) for part in parts) for n in table.factions}
        own, everyone = counts[given.by], sum(counts.values())
        if everyone and (4 * own < share * everyone or own < least):
            table.warn(f"By the sheets it has {own} of {everyone} {column}, which is too few.")
    if given.by != "none" and any(has_free_town(table, part) for part in parts):
        table.warn("Every Spanish town there must be captured.")
