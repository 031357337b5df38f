"""The fur trade (24)."""

from fractions import Fraction
from typing import Annotated

from tracker.games.conquistador.areas import areas, settlements
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.common import round_to_nearest
from tracker.games.conquistador.expeditions import guides, units
from tracker.games.conquistador.natives import relations
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Given, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# Areas whose ports cannot ship furs (24.3 C, 25.2). The sources do not say which areas adjoin.
NO_FUR_PORT = (*guides.NOT_NORTH_OF_THE_AZTECS, "california", "newfoundland")


def whole_yield(table: Table, area: str, level: int, colonists: int) -> int:
    """Take 1 a colonist (24.9) off the base value (24.1), and multiply by the level (24.6)."""
    return max(0, table.figure("furs", area, "Base") - colonists) * level


def may_have_port(table: Table, nation: str) -> bool:
    """Check whether the ledger shows a place that could be the nation's fur port (24.3 C).

    That is a settlement or captured town, in an area with allied natives or none at all. A nation
    whose colonists are in no area is assumed to have one.
    """
    if not units.placed(table, nation, "colonist") and table.count(nation, "colonist"):
        return True
    for area in areas.occupied(table, nation):
        could_be_port = settlements.has_port(table, nation, area) is not False
        is_friendly = has(table, nation, "allies", area) or not relations.known_level(table, area)
        if area not in NO_FUR_PORT and could_be_port and is_friendly:
            return True
    return False


def is_set_to_trade(table: Table, nation: str, area: str) -> bool:
    """Check for a post or guide in the ledger, and that the players have not ruled out a port."""
    has_agent = has(table, nation, "posts", area) or has(table, nation, "guides", area)
    return bool(has_agent) and table.value(nation, "fur-port") == "yes"


def obstacle(table: Table, nation: str, area: str) -> str:
    """Say why a nation with a post or guide draws no furs (24.3). Empty if it does draw them."""
    if not has(table, nation, "posts", area) and not guides.has_guide_in_play(table, nation, area):
        return "its guide there has left. Take him off the ledger"
    if not may_have_port(table, nation):
        return "by the ledger it has no port that they can reach"
    return ""


def trades(table: Table, nation: str, area: str) -> bool:
    """Check whether a nation with allies in a fur area draws its furs."""
    return is_set_to_trade(table, nation, area) and not obstacle(table, nation, area)


def traders(table: Table, area: str) -> list[str]:
    """Return the nations that draw an area's furs, by initiative. Warn of any that nearly do."""
    found = []
    for nation in relations.allies(table, area):
        if not is_set_to_trade(table, nation, area):
            continue
        if why := obstacle(table, nation, area):
            table.warn(f"{table.name(nation)} has no furs from {areas.name(table, area)}: {why}.")
        else:
            found.append(nation)
    return found


def settlers(table: Table, area: str) -> int:
    """Count every nation's colonists and slaves in the area, less one a mine (24.9, 29.8)."""
    total = 0
    for nation in table.factions:
        people = settlements.settlers(table, nation, area)
        total += max(0, people - has(table, nation, "mines", area))
    return total


def present_yield(table: Table, area: str, level: int) -> int:
    """Return the area's furs, reduced in proportion to the natives that it has lost (24.4)."""
    natives_at_first = int(printed_tables.need(table, "areas", area, "Natives"))
    natives_now = relations.level(table, area)
    alive = Fraction(min(natives_now, natives_at_first), max(natives_at_first, 1))
    colonists = settlers(table, area)
    total = round_to_nearest(table, whole_yield(table, area, level, colonists) * alive)
    table.show(
        f"{areas.name(table, area)} furs: ({table.figure('furs', area, 'Base')} - "
        f"{colonists} colonists) × {natives_now}/{natives_at_first} natives × {level} = {total}"
    )
    return total


def share_in_turn(nations: list[str], total: int) -> dict[str, int]:
    """Deal the ducats out one at a time, in initiative order (24.5)."""
    each, left_over = divmod(total, len(nations))
    ducats = dict.fromkeys(nations, each)
    for nation in nations[:left_over]:
        ducats[nation] += 1
    return ducats


def share_by_loyalty(table: Table, area: str, nations: list[str], total: int) -> dict[str, int]:
    """Share the ducats by each nation's part of the native level, in initiative order (24.4)."""
    native_level = max(relations.level(table, area), 1)
    ducats: dict[str, int] = {}
    for nation in nations:
        loyalty = Fraction(has(table, nation, "allies", area), native_level)
        left = total - sum(ducats.values())
        ducats[nation] = min(round_to_nearest(table, total * loyalty), left)
    return ducats


def shares(table: Table, area: str, level: int) -> dict[str, int]:
    """Return the ducats that each nation draws from an area's furs."""
    nations = traders(table, area)
    if not nations:
        return {}
    total = present_yield(table, area, level)
    if table.option("fur-shares") == "in-turn":
        return share_in_turn(nations, total)
    return share_by_loyalty(table, area, nations, total)


def fur_areas(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("furs")


def resource_level(table: Table, given: Given) -> int | None:
    return printed_tables.known(table, "resources", table.turn, "Level")


def settlers_on_sheets(table: Table, given: Given) -> int:
    return settlers(table, given["area"]) if "area" in given else 0


class Fur(Inputs):
    area: Annotated[str, Choice("Area", fur_areas, "fur area")]
    level: Annotated[int, Number("Resource level", 1, 99, fill=resource_level)]
    colonists: Annotated[
        int,
        Number(
            "Colonists",
            high=99,
            stop=True,
            fill=settlers_on_sheets,
            help="Of every nation, not mining",
        ),
    ]


@procedure("An area's furs")
def fur(table: Table, given: Fur) -> Outcome:
    """Works out an area's whole yield, with its natives intact. Income is what banks it."""
    result = whole_yield(table, given.area, given.level, given.colonists)
    table.say(f"The furs of {areas.name(table, given.area)} are worth {result}")
    return {"result": result}
