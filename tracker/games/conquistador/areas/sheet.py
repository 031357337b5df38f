"""Changing an area's line in the ledger: what a nation has there, a post, or who controls it."""

from typing import Annotated, Any

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas, claims, control, ledger, settlements
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.state import COAST, PORT
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Force, Given, Number, Units, YesNo, answer_is
from tracker.rules.named.things import NEW, NewName, checked_name
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

UNITS = "units"
POST = "post"
CONTROL = "control"

is_for_units = answer_is("change", UNITS)


class AreaChoice(Choice):
    """An area, or with + before it the name of one that is not listed."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if not text.startswith(NEW):
            return super().parse(text, table, given)
        name = checked_name(text.removeprefix(NEW), self.label)
        is_known = words.fold(name) in self.options(table, given)
        return words.fold(name) if is_known else NewName(name)


def places_for_posts(table: Table, nation: str) -> list[str]:
    """List the fur areas where the nation has allies and no post (24.7)."""
    return [
        area
        for area in areas.sheet_of(table, nation, "allies")
        if area in table.printed("furs").rows and not has(table, nation, "posts", area)
    ]


def nations(table: Table, given: Given) -> list[str]:
    if given.get("change") == CONTROL:
        return [*table.factions, common.NOBODY, control.BY_LEDGER]
    return list(table.factions)


def usual_nation(table: Table, given: Given) -> str | None:
    able = [nation for nation in table.order if places_for_posts(table, nation)]
    if given.get("change") == POST and len(able) == 1:
        return able[0]
    return common.default_nation(table, given)


def area_names(table: Table, given: Given) -> dict[str, str]:
    if given.get("change") == CONTROL:
        return areas.whole_areas(table)
    return table.row_names("furs" if given.get("change") == POST else "areas")


def usual_area(table: Table, given: Given) -> str | None:
    if given.get("change") != POST or "by" not in given:
        return None
    return next(iter(places_for_posts(table, given["by"])), None)


def present_holdings(table: Table, given: Given) -> Force | None:
    if "by" not in given or not isinstance(given.get("area"), str):
        return None
    return areas.holdings(table, given["by"], given["area"]) or None


def is_coast_known(table: Table, given: Given) -> bool:
    return settlements.has_coast(table, str(given.get("area"))) is not None


def settlers_after(table: Table, given: Given, nation: str) -> int:
    """Count a nation's settlers in the whole area, with the numbers that the form has so far."""
    area = given["area"]
    parts = areas.parts_of(areas.whole_area(area))
    count = sum(settlements.settlers(table, nation, part) for part in parts)
    typed = given.get("has", {}) if nation == given["by"] else {}
    for column in typed.keys() & {"colonists", "slaves"}:
        count += typed[column] - has(table, nation, column, area)
    return count


def has_colonists(table: Table, given: Given) -> bool:
    is_listed = "by" in given and isinstance(given.get("area"), str)
    if not is_listed:
        return False
    before = has(table, given["by"], "colonists", given["area"])
    return bool(given.get("has", {}).get("colonists", before))


def settlements_decide(table: Table, given: Given) -> bool:
    """Check whether the nation has the colonists for control, but perhaps not the settlements."""
    if not has_colonists(table, given):
        return False
    known = settlements.count(table, given["by"], given["area"]).least
    has_enough = settlers_after(table, given, given["by"]) >= claims.LEAST_COLONISTS
    return has_enough and known < claims.LEAST_SETTLEMENTS


def port_decides(table: Table, given: Given) -> bool:
    """Check whether a port that nobody has spoken of could give or deny control to any nation."""
    if not has_colonists(table, given):
        return False
    area = given["area"]
    if PORT.get(table, given["by"], area) is not None or area in settlements.ISLANDS:
        return False
    most = max(settlers_after(table, given, nation) for nation in table.factions)
    return most >= claims.LEAST_COLONISTS and COAST.get(table, area) is not False


class Sheet(Inputs):
    change: Annotated[str, Choice("Change", (UNITS, POST, CONTROL), asked=True, is_searched=False)]
    by: Annotated[str, Faction("Nation", nations, fill=usual_nation)]
    area: Annotated[
        str | NewName,
        AreaChoice(
            "Area",
            area_names,
            "area",
            stop=True,
            fill=usual_area,
            help="Type + before the name of one that is not listed",
        ),
    ]
    has: Annotated[
        Force,
        Units(
            "Now has",
            areas.sheet_columns,
            most=99,
            stop=True,
            when=is_for_units,
            fill=present_holdings,
            letters=(("s", "soldiers"),),
            help="Only what changed: 4 colonists, or c4. Guides are pathfinders and missionaries",
        ),
    ] = {}
    settlements: Annotated[
        int | None,
        Number(
            "Settlements",
            high=99,
            when=is_for_units,
            stop_if=settlements_decide,
            help="Hexes with colonists. Control needs 2",
        ),
    ] = None
    port: Annotated[
        bool | None,
        YesNo(
            "Port",
            when=is_for_units,
            stop_if=port_decides,
            help="A settlement on a coast or island",
        ),
    ] = None
    coast: Annotated[
        bool | None,
        YesNo(
            "Area has a coast",
            when=is_for_units,
            asked_if=is_coast_known,
            help="With none, control needs no port",
        ),
    ] = None


def add_area(table: Table, name: str) -> str:
    key = words.fold(name)
    printed_tables.learn(table, "areas", key, "Name", name)
    table.show(f"{name} is a new area. Your later campaigns will know it too.")
    return key


def change_units(table: Table, nation: str, area: str, force: Force) -> None:
    """Write the new numbers, and say how the nation's count changed in case they only moved."""
    advice = ""
    for column, count in force.items():
        kind = areas.UNIT_OF_COLUMN.get(column)
        before = table.count(nation, kind) if kind else 0
        areas.set_on_sheet(table, nation, column, area, count)
        if kind and kind != "trading-post" and (change := table.count(nation, kind) - before):
            verb = "gains" if change > 0 else "loses"
            counted = units.in_words({kind: abs(change)})
            table.show(f"{table.name(nation)} {verb} {counted} by this.")
            advice = "If they only marched or sailed, use move."
    table.hint(advice)


def change_settlements(table: Table, nation: str, area: str, given: Sheet) -> None:
    colonists = settlements.settlers(table, nation, area)
    if given.settlements is not None:
        if not min(1, colonists) <= given.settlements <= colonists:
            there = f"{table.name(nation)} has {units.in_words_or_no(colonists, 'colonist')} there"
            raise Refusal(f"A settlement is a hex with a colonist, and {there}.", "settlements")
        settlements.set_count(table, nation, area, given.settlements)
    if given.port and not settlements.could_have_port(table, nation, area):
        raise Refusal("A port needs a colonist or a captured town.", "port")
    if given.port is not None:
        PORT.set(table, nation, area, to=given.port)
    if given.coast is not None:
        COAST.set(table, area, to=given.coast)


def place_post(table: Table, nation: str, area: str) -> None:
    where = areas.name(table, area)
    if has(table, nation, "posts", area):  # 24.7
        raise Refusal(f"{table.name(nation)} has a trading post in {where} already.", "area")
    areas.set_on_sheet(table, nation, "posts", area, 1)
    table.say(f"{table.name(nation)} places a trading post in {where}")


# SPI 16.1 and 19.1, and 24.7
@procedure(
    "Change an area",
    synonyms=(POST, CONTROL),
    implies={"sheet": {"change": UNITS}, POST: {"change": POST}, CONTROL: {"change": CONTROL}},
    titles={CONTROL: "Say who controls an area"},
)
def sheet(table: Table, given: Sheet) -> None:
    """A nation's units, settlements and port in an area, or a new trading post. Control follows
    from them. To set it by hand, name a nation or none. Naming ledger takes that back."""
    area = add_area(table, given.area.text) if isinstance(given.area, NewName) else given.area
    if given.change == CONTROL:
        control.set_by_hand(table, area, given.by)
    elif given.change == POST:
        place_post(table, given.by, area)
    else:
        table.show(f"It had: {ledger.describe(table, given.by, area)}")
        change_units(table, given.by, area, given.has)
        change_settlements(table, given.by, area, given)
        now = ledger.describe(table, given.by, area)
        table.say(f"{table.name(given.by)} in {areas.name(table, area)}: {now}")
