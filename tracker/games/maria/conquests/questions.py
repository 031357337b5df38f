"""The form for a conquest. It fills in what is on record, and stops only at what is not."""

from typing import Annotated, Any, Literal

from tracker.games.maria import powers
from tracker.games.maria.conquests import lands, markers
from tracker.games.maria.conquests.lands import BOHEMIA, FLANDERS, ON_BOHEMIA_MAP, RHINE
from tracker.games.maria.conquests.names import CAPITALS, FORTRESSES, FortressName
from tracker.games.maria.powers import MINORS, advanced, allied
from tracker.games.maria.state import Land, Power
from tracker.rules.fields import Choice, Faction, Given, YesNo, active
from tracker.rules.named.things import NewName
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

NO_MARKER = "none"
# RB 10.1: only French and Austrian pieces move between the maps.
ONLY_MAP = {"bavaria": BOHEMIA, "prussia": BOHEMIA, "saxony": BOHEMIA, "pragmatic": FLANDERS}


def known_name(given: Given) -> str | None:
    """Give the key of the fortress that was named, unless it is new or only a land was."""
    name = given.get("name")
    return name if isinstance(name, str) and name and name not in lands.NAMES else None


def is_named(given: Given) -> bool:
    return isinstance(given.get("name"), NewName) or known_name(given) is not None


def is_conquest(given: Given) -> bool:
    return "holder" not in given


def land_on_record(table: Table, given: Given) -> str | None:
    if key := known_name(given):
        return FORTRESSES.land(table, key)
    return None if is_named(given) else given.get("name")


def enemies(table: Table, by: str) -> list[str]:
    return [power for power in powers.majors(table, {}) if not allied(table, by, power)]


def holder_options(table: Table, given: Given) -> list[str]:
    """List who may have held it. For a name, a friend means that its conquest is on record."""
    if is_named(given):
        return [*table.factions, NO_MARKER]
    by = given.get("by")
    return [*(enemies(table, by) if by else powers.majors(table, given)), NO_MARKER]


def likely_holder(table: Table, given: Given) -> str | None:
    """Say who held the fortress, if that is on record or only one answer is possible."""
    by = given.get("by")
    land = given.get("land")
    key = known_name(given)
    if not by or not land:
        return None
    if key and FORTRESSES.land(table, key) == land:
        return FORTRESSES.holder(table, key)
    if land == RHINE:
        return None

    def has_marker_there(power: str) -> bool:
        on_others = FORTRESSES.confirmed_in(table, land, power) if is_named(given) else []
        return markers.known_in(table, land, power) > len(on_others)

    possible = [power for power in enemies(table, by) if has_marker_there(power)]
    if land != "silesia" and not allied(table, by, lands.owner(land)):
        return None if possible else NO_MARKER
    if land != "silesia" or not possible:
        anywhere = [power for power in enemies(table, by) if markers.in_unknown_land(table, power)]
        possible = list({*possible, *anywhere})
    return possible[0] if len(possible) == 1 else None


def asks_holder(table: Table, given: Given) -> bool:
    return is_conquest(given) and (is_named(given) or given.get("land") != RHINE)


def could_be_capital(table: Table, given: Given) -> bool:
    return is_conquest(given) and not is_named(given) and given.get("land") in MINORS


def map_of(table: Table, given: Given) -> str | None:
    """Find the fortress's map from its name, or from where its land or its conqueror can be."""
    if key := known_name(given):
        known = FORTRESSES.map(table, key)
        if known or FORTRESSES.land(table, key) not in ("austria", None):
            return known
    land = given.get("land")
    if not advanced(table):
        return BOHEMIA
    if land == "austria":
        return ONLY_MAP.get(given.get("by", "")) if is_conquest(given) else None
    if land is None:
        return None
    return BOHEMIA if land in ON_BOHEMIA_MAP else FLANDERS


def may_return_french_markers(table: Table, given: Given) -> bool:
    """Whether a conquest on the Bohemia map would send set-aside markers back (RB 19.2)."""
    is_french = given.get("by") in ("france", "bavaria")
    return is_conquest(given) and is_french and table.count("france", "aside") > 0


def is_on_bohemia_map(table: Table, given: Given) -> bool | None:
    found = map_of(table, given)
    if found:
        return found == BOHEMIA
    return None if is_named(given) else True


def names(table: Table, given: Given) -> dict[str, str]:
    return FORTRESSES.names(table)


def may_be_capital(table: Table, given: Given) -> bool:
    """Whether an unnamed conquest may or may not be of a minor power's major fortress."""
    if markers.only_one_in(table, given["land"], given.get("from_", "")):
        return False
    holder = FORTRESSES.holder(table, CAPITALS[given["land"]])
    return holder is None or "by" not in given or not allied(table, given["by"], holder)


class Fortress(Inputs):
    by: Annotated[
        Power | Literal[""],
        Faction("Power", fill=active, stop_if=lambda table, given: not table.active),
    ] = ""
    name: Annotated[
        Any,
        FortressName(
            "Fortress or land",
            names,
            "fortress",
            open=True,
            stop=True,
            help="Its name, or just the land that it is in. A new name is remembered",
        ),
    ] = ""
    land: Annotated[
        Land | Literal[""],
        Choice(
            "Land",
            lambda table, given: lands.in_play(table),
            "land",
            fill=land_on_record,
            stop_if=lambda table, given: land_on_record(table, given) is None,
            help="Whose home country it is in. All the Pragmatic Army's counts as Netherlands",
        ),
    ] = ""
    holder: Annotated[
        str,
        Faction(
            "Already held by",
            asked=True,
            help="To name a fortress whose conquest is on record. No marker moves",
        ),
    ] = ""
    from_: Annotated[
        str,
        Faction(
            "Who held it",
            holder_options,
            fill=likely_holder,
            when=asks_holder,
            stop_if=lambda table, given: "land" in given and likely_holder(table, given) is None,
            help="Whose marker is on it, or none",
        ),
    ] = ""
    major: Annotated[
        bool,
        YesNo(
            "Major fortress",
            when=could_be_capital,
            stop_if=may_be_capital,
            help="München or Dresden. A minor power draws nothing while it is lost",
        ),
    ] = False
    bohemia: Annotated[
        bool | None,
        YesNo(
            "Bohemia map",
            when=may_return_french_markers,
            fill=is_on_bohemia_map,
            stop_if=lambda table, given: map_of(table, given) is None,
            help="A conquest there sends France's set-aside markers to the pool",
        ),
    ] = None
    pending: Annotated[
        bool, YesNo("Defender within 3", help="Yes marks it with a ?, to be settled after combat")
    ] = False
    elector: Annotated[
        str, FortressName("Elector", names, "fortress", asked=True, help="The same as its name")
    ] = ""
    sure: Annotated[
        bool | None,
        YesNo("Is that so", asked=True, help="Yes if the board shows it, whatever is on record"),
    ] = None
