"""The fur trade."""

from fractions import Fraction
from typing import Annotated

from tracker.games.conquistador import areas, leaders, natives
from tracker.games.conquistador.areas import has
from tracker.games.conquistador.common import nearest
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


def whole_yield(table: Table, area: str, level: int, colonists: int) -> int:
    return max(0, table.figure("furs", area, "Base") - colonists) * level


def traders(table: Table, area: str) -> list[str]:
    """Those who meet every condition, in initiative order."""
    return [
        nation
        for nation in natives.allies(table, area)
        if has(table, nation, "posts", area) + has(table, nation, "guides", area)
        and table.value(nation, "fur-port") == "yes"
    ]


def check_guides(table: Table, nation: str, area: str) -> None:
    if not (has(table, nation, "posts", area) or leaders.has_guide(table, nation)):
        where = f"{table.name(nation)}'s guide in {areas.name(table, area)}"
        table.warn(f"It has no pathfinder or missionary in play: take {where} off the sheet (e).")


def settlers(table: Table, area: str) -> int:
    """Of every nation, less one at each mine."""
    return sum(
        max(
            0,
            has(table, n, "colonists", area)
            + has(table, n, "slaves", area)
            - has(table, n, "mines", area),
        )
        for n in table.factions
    )


def shares(table: Table, area: str, level: int) -> dict[str, int]:
    if not (nations := traders(table, area)):
        return {}
    for nation in nations:
        check_guides(table, nation, area)
    first, now = (
        int(printed_tables.need(table, "areas", area, "Natives")),
        natives.level(table, area),
    )
    alive = Fraction(min(now, first), first or 1)
    total = nearest(table, whole_yield(table, area, level, settlers(table, area)) * alive)
    table.show(
        f"{areas.name(table, area)} furs: ({table.figure('furs', area, 'Base')} - "
        f"{settlers(table, area)} colonists) × {now}/{first} natives × {level} = {total}"
    )
    if table.option("fur-shares") == "in-turn":
        return {n: len(range(at, total, len(nations))) for at, n in enumerate(nations)}
    found: dict[str, int] = {}
    for nation in nations:
        due = nearest(table, Fraction(total * has(table, nation, "allies", area), max(now, 1)))
        found[nation] = min(due, total - sum(found.values()))
    return found


def award_control(table: Table) -> None:
    """At the end, a fur area that nobody controls goes to the ally of all its natives."""
    for area in table.printed("furs").rows:
        for nation in traders(table, area):
            is_whole = has(table, nation, "allies", area) == natives.known_level(table, area)
            if is_whole and not table.get(areas.CONTROL + area):
                check_guides(table, nation, area)
                areas.give_control(table, area, nation)
                table.say(f"{table.name(nation)} controls {areas.name(table, area)} by its allies")


class Fur(Inputs):
    area: Annotated[str, Choice("Area", lambda table, _: table.row_names("furs"), "fur area")]
    level: Annotated[
        int,
        Number(
            "Resource level",
            1,
            99,
            fill=lambda t, _: printed_tables.known(t, "resources", t.turn, "Level"),
        ),
    ]
    colonists: Annotated[
        int,
        Number(
            "Colonists",
            high=99,
            stop=True,
            fill=lambda table, given: settlers(table, given.get("area", "")),
            help="Of every nation, not mining",
        ),
    ]


@procedure("An area's furs")
def fur(table: Table, given: Fur) -> Outcome:
    """Works out an area's whole yield, with its natives intact. Income is what banks it."""
    result = whole_yield(table, given.area, given.level, given.colonists)
    table.say(f"The furs of {areas.name(table, given.area)} are worth {result}")
    return {"result": result}
