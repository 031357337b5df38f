"""Taking fortresses, at once or by retroactive conquest (RB 10.3)."""

from typing import Annotated

from tracker.errors import Question
from tracker.games.maria import powers
from tracker.games.maria.conquests import markers
from tracker.games.maria.politics import electors
from tracker.games.maria.powers import MINORS, By, advanced, allied, major_of
from tracker.games.maria.state import MARKED, PENDING, Conquest, Holder, Land
from tracker.rules.fields import Choice, Faction, Given, Options, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

LANDS = {
    "austria": "Austria",
    "silesia": "Silesia",
    "france": "France",
    "bavaria": "Bavaria",
    "prussia": "Prussia",
    "saxony": "Saxony",
    "netherlands": "Netherlands (Pragmatic home land)",
    "elector": "Mainz, Trier, Köln or Mannheim",
}
ON_BOHEMIA_MAP = ("silesia", "saxony", "bavaria", "prussia", "austria")


def lands(table: Table, given: Given) -> Options:
    """List the lands in play. The introductory game has only the Bohemia map (RB 14)."""
    if advanced(table):
        return LANDS
    return {land: name for land, name in LANDS.items() if land in ON_BOHEMIA_MAP}


def owner(land: str) -> str:
    """Name the power whose home country a land is. Silesia and the Rhine electors have none."""
    return "pragmatic" if land == "netherlands" else land


def enemies(table: Table, given: Given) -> list[str]:
    by = given.get("by")
    majors = powers.majors(table, given)
    return [power for power in majors if not by or not allied(table, by, power)]


def holders(table: Table, given: Given) -> Options:
    return [*enemies(table, given), "none"]


def likely_holder(table: Table, given: Given) -> str | None:
    """Suggest whose marker is on the fortress, if only one answer is possible."""
    by = given.get("by")
    land = given.get("land")
    if not by or not land:
        return None
    noted = {power for power in enemies(table, given) if MARKED.get(table, land, power)}
    if land == "silesia":
        usual = "prussia" if powers.with_austria(table, by) else "austria"
        return None if noted - {usual} else usual
    if not allied(table, by, owner(land)):
        return None if noted else "none"
    track = "fortresses" if advanced(table) else "taken"
    with_markers = [power for power in enemies(table, given) if table.count(power, track)]
    if len(with_markers) > 1:
        return None
    return with_markers[0] if with_markers else "none"


def may_return_french_markers(table: Table, given: Given) -> bool:
    """Whether a conquest on the Bohemia map would send set-aside markers back (RB 19.2)."""
    return given.get("by") in ("france", "bavaria") and table.count("france", "aside") > 0


class Fortress(Inputs):
    by: By
    land: Annotated[Land, Choice("Where", lands, "land", help="Whose home country it is in")]
    from_: Annotated[
        Holder,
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
            when=may_return_french_markers,
            fill=lambda table, given: given.get("land") in ON_BOHEMIA_MAP,
            help="A conquest there sends France's set-aside markers to the pool",
        ),
    ] = False
    pending: Annotated[
        bool, YesNo("Defender within 3", help="Yes marks it with a ?, to be settled after combat")
    ] = False
    elector: Annotated[str, electors.CONQUERED] = ""


def describe(conquest: Conquest) -> str:
    if conquest.elector:
        return electors.NAMES[conquest.elector]
    if conquest.land == "elector":
        return "an elector's fortress"
    if conquest.land == "netherlands":
        return "a fortress in the Netherlands"
    return f"a fortress in {LANDS[conquest.land]}"


def conquer(table: Table, conquest: Conquest) -> None:
    land = conquest.land
    power = major_of(table, conquest.by)
    holder = conquest.holder if conquest.holder in table.factions else None
    source = f" from {table.name(holder)}" if holder else ""
    table.say(f"{table.name(conquest.by)} takes {describe(conquest)}{source}")

    if land == "elector":
        electors.take_on_rhine(table, power, conquest.elector)
    elif advanced(table):
        move_markers(table, power, land, holder)
    else:
        count_for_targets(table, power, land, holder)
    if holder:
        markers.mark(table, land, holder, -1)
    if takes_marker(table, power, land):
        markers.mark(table, land, power, 1)

    if conquest.elector in electors.HOME:
        electors.take_at_home(table, power, conquest.elector)
    if conquest.major:
        electors.take_at_home(table, power, electors.CAPITALS[land])
        table.set(land, "capital", "held" if allied(table, power, land) else "lost")
    prussia_is_abroad = conquest.by == "prussia" and land not in ("prussia", "silesia")
    if (conquest.bohemia or prussia_is_abroad) and table.count(power, "aside"):  # RB 19.1, 19.2
        table.set(power, "aside", 0)
        table.warn(f"{table.name(power)}'s set-aside markers go back to its pool.")


def takes_marker(table: Table, power: str, land: str) -> bool:
    """Whether the conqueror marks it: always, but in a friendly major power's home country."""
    return land in ("silesia", *MINORS) or not allied(table, power, owner(land))


def move_markers(table: Table, power: str, land: str, holder: str | None) -> None:
    """Return the holder's marker to its pool, and place one of the conqueror's (RB 15)."""
    if holder:
        if not table.count(holder, "fortresses"):
            table.warn(f"{table.name(holder)} had no marker on a fortress, by the tracker's count.")
        table.drop(holder, "fortresses", 1)
    if takes_marker(table, power, land):
        table.add(power, "fortresses", 1)
    else:
        table.show("A friendly major power's fortress takes no marker.")


def count_for_targets(table: Table, power: str, land: str, holder: str | None) -> None:
    if counts_for_target(power, land):
        table.add(power, "taken", 1)
    if holder and counts_for_target(holder, land):
        table.drop(holder, "taken", 1)


def counts_for_target(power: str, land: str) -> bool:
    """Whether a fortress there helps that power to win the introductory game (RB 14)."""
    if power == "prussia":
        return land in ("austria", "silesia")
    return power == "france" and land == "austria"


@procedure("Take a fortress")
def fortress(table: Table, given: Fortress) -> None:
    """Moves the old holder's marker and the conqueror's as one entry, or notes a ? for later."""
    if not given.from_ and given.land != "elector":
        raise Question("Whose marker is on the fortress?", "from")
    host = "prussia" if given.land == "silesia" else given.land
    for power in dict.fromkeys((given.by, host)):
        if powers.is_neutral(table, power):  # RB 19.4
            table.warn(f"{table.name(power)} is neutral.")
    electors.hint_at_vote(table, given.as_dict())
    conquest = Conquest(
        given.by, given.land, given.from_, given.major, given.bohemia, given.elector
    )
    if given.pending:
        PENDING.add(table, value=conquest)
        table.say(f"{table.name(given.by)} marks {describe(conquest)} with a ?")
    else:
        conquer(table, conquest)


def pending(table: Table, given: Given) -> dict[str, str]:
    """Describe the fortresses that are marked with a ?, by number."""
    return {
        number: f"{table.name(conquest.by)}, {describe(conquest)}"
        for number, conquest in PENDING.all(table).items()
    }


def first_pending(table: Table, given: Given) -> str | None:
    return next(iter(PENDING.all(table)), None)


def owed_key(number: str) -> str:
    return f"retro-{number}"


class Retro(Inputs):
    fortress: Annotated[str, Choice("Fortress", pending, "? marker", fill=first_pending)]
    taken: Annotated[bool, YesNo("Does it fall", help="Yes if no defender is within 3 now")]


# RB 10.3, 12
@procedure("Settle a ? marker", offered=PENDING.has_any)
def retro(table: Table, given: Retro) -> None:
    """Decides a fortress that was marked with a ? in movement."""
    conquest = PENDING.all(table)[given.fortress]
    PENDING.set(table, number=given.fortress, to=None)
    table.settle(owed_key(given.fortress))
    if given.taken:
        conquer(table, conquest)
    else:
        table.say(f"{table.name(conquest.by)} fails to take {describe(conquest)}")


def owe_pending(table: Table) -> None:
    for number, text in pending(table, {}).items():
        table.owe(owed_key(number), f"Settle the ? of {text}", "retro", fortress=number)
