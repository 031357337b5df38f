"""Taking fortresses, at once or by retroactive conquest."""

from typing import Annotated, Any

from tracker.errors import Question
from tracker.games.maria import markers, powers
from tracker.games.maria.powers import MINORS, By, advanced, allied, major_of
from tracker.rules.fields import Choice, Faction, Given, Options, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

PENDING = "pending/"
LANDS = {
    "austria": "Austria",
    "silesia": "Silesia",
    "france": "France",
    "bavaria": "Bavaria",
    "prussia": "Prussia",
    "saxony": "Saxony",
    "netherlands": "Pragmatic home land",
    "elector": "Mainz, Trier, Köln or Mannheim",
}
ON_BOHEMIA_MAP = ("silesia", "saxony", "bavaria", "prussia", "austria")


def lands(table: Table, given: Given) -> Options:
    in_flanders = () if advanced(table) else ("france", "netherlands", "elector")
    return {key: name for key, name in LANDS.items() if key not in in_flanders}


def owner(land: str) -> str:
    return "pragmatic" if land == "netherlands" else land


def marker_track(table: Table) -> str:
    return "fortresses" if advanced(table) else "taken"


def enemies(table: Table, given: Given) -> list[str]:
    by = given.get("by")
    majors = powers.majors(table, given)
    return [power for power in majors if not by or not allied(table, by, power)]


def holders(table: Table, given: Given) -> Options:
    return [*enemies(table, given), "none"]


def likely_holder(table: Table, given: Given) -> str | None:
    """Whose marker must be on the fortress, where the tracker can tell."""
    by, land = given.get("by"), given.get("land")
    if not by or not land:
        return None
    noted = {power for power in enemies(table, given) if markers.marked(table, land, power)}
    if land == "silesia":
        usual = "prussia" if powers.with_austria(table, by) else "austria"
        return None if noted - {usual} else usual
    if not allied(table, by, owner(land)):
        return None if noted else "none"
    able = [power for power in enemies(table, given) if table.count(power, marker_track(table))]
    return None if len(able) > 1 else next(iter(able), "none")


def risks_aside(table: Table, given: Given) -> bool:
    by = given.get("by")
    return by in ("france", "bavaria") and table.count("france", "aside") > 0


class Fortress(Inputs):
    by: By
    land: Annotated[str, Choice("Where", lands, "land", help="Whose home country it is in")]
    from_: Annotated[
        str,
        Faction(
            "Whose marker is on it",
            holders,
            fill=likely_holder,
            when=lambda table, given: given.get("land") != "elector",
            help="It goes back to that power's pool",
        ),
    ] = ""
    major: Annotated[
        bool,
        YesNo(
            "Major fortress",
            stop=True,
            when=lambda table, given: given.get("land") in MINORS,
            help="A minor power draws nothing while its major fortress is lost",
        ),
    ] = False
    bohemia: Annotated[
        bool,
        YesNo(
            "Bohemia map",
            stop=True,
            when=risks_aside,
            fill=lambda table, given: given.get("land") in ON_BOHEMIA_MAP,
            help="A conquest there sends France's set-aside markers to the pool",
        ),
    ] = False
    pending: Annotated[
        bool, YesNo("Defender within 3", help="Yes marks it with a ?, to be settled after combat")
    ] = False


def describe(table: Table, taking: dict[str, Any]) -> str:
    if taking["land"] == "elector":
        return "an elector's fortress"
    return f"a fortress in {LANDS[taking['land']]}"


def conquer(table: Table, taking: dict[str, Any]) -> None:
    by, land, holder = taking["by"], taking["land"], taking["from_"]
    power = major_of(table, by)
    was = f" from {table.name(holder)}" if holder in table.factions else ""
    table.say(f"{table.name(by)} takes {describe(table, taking)}{was}")
    if land == "elector":
        side = "pragmatic" if powers.with_austria(table, by) else "france"
        markers.set_electors(table, side, table.count(side, "electors") + 1)
    elif advanced(table):
        move_markers(table, power, land, holder)
    else:
        for each, change in ((power, 1), (holder, -1)):
            counts = land == "austria" or (land, each) == ("silesia", "prussia")
            if counts and table.setup.has(each, "taken"):
                table.drop(each, "taken", -change)
    markers.mark(table, land, holder, -1)
    if takes_marker(table, power, land):
        markers.mark(table, land, power, 1)
    if taking["major"]:
        table.set(land, "capital", "held" if allied(table, by, land) else "lost")
    has_left_home = power == by == "prussia" and land not in ("prussia", "silesia")
    if (taking["bohemia"] or has_left_home) and table.count(power, "aside"):
        table.set(power, "aside", 0)
        table.warn(f"{table.name(power)}'s set-aside markers go back to its pool.")


def takes_marker(table: Table, power: str, land: str) -> bool:
    return land in ("silesia", *MINORS) or not allied(table, power, owner(land))


def move_markers(table: Table, power: str, land: str, holder: str) -> None:
    if holder != "none":
        if not table.count(holder, "fortresses"):
            table.warn(f"{table.name(holder)} had no marker on a fortress, by the tracker's count.")
        table.drop(holder, "fortresses", 1)
    if takes_marker(table, power, land):
        table.add(power, "fortresses", 1)
    else:
        table.show("A friendly major power's fortress takes no marker.")


@procedure("Take a fortress")
def fortress(table: Table, given: Fortress) -> None:
    """Moves the old holder's marker and the conqueror's as one entry, or notes a ? for later."""
    if not given.from_ and given.land != "elector":
        raise Question("Whose marker is on the fortress?", "from")
    host = "prussia" if given.land == "silesia" else given.land
    for power in dict.fromkeys((given.by, host)):
        if powers.is_neutral(table, power):
            table.warn(f"{table.name(power)} is neutral.")
    taking = {key: value for key, value in given.as_dict().items() if key != "pending"}
    if given.pending:
        table.append(PENDING, taking)
        table.say(f"{table.name(given.by)} marks {describe(table, taking)} with a ?")
    else:
        conquer(table, taking)


def pending(table: Table, given: Given) -> dict[str, str]:
    return {
        key: f"{table.name(taking['by'])}, {describe(table, taking)}"
        for key, taking in table.under(PENDING).items()
    }


class Retro(Inputs):
    fortress: Annotated[
        str,
        Choice("Fortress", pending, "? marker", fill=lambda t, g: next(iter(pending(t, g)), None)),
    ] = ""
    taken: Annotated[bool, YesNo("Does it fall", help="Yes if no defender is within 3 now")]


@procedure("Settle a ? marker", offered=lambda table: bool(table.under(PENDING)))
def retro(table: Table, given: Retro) -> None:
    """Decides a fortress that was marked with a ? in movement."""
    taking = table.get(PENDING + given.fortress)
    table.put(PENDING + given.fortress, None)
    table.settle(f"retro-{given.fortress}")
    if given.taken:
        conquer(table, taking)
    else:
        table.say(f"{table.name(taking['by'])} fails to take {describe(table, taking)}")


def owe_pending(table: Table) -> None:
    for key, text in pending(table, {}).items():
        table.owe(f"retro-{key}", f"Settle the ? of {text}", "retro", fortress=key)
