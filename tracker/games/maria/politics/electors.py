"""The nine electors' fortresses, and who controls each (RB 3.2, 18)."""

from collections import Counter
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria.conquests import markers
from tracker.games.maria.powers import MINORS, advanced, allied, with_austria
from tracker.games.maria.state import ELECTOR
from tracker.rules.fields import Choice, Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

NAMES = {
    "mainz": "Mainz",
    "trier": "Trier",
    "koln": "Köln",
    "mannheim": "Mannheim",
    "berlin": "Berlin",
    "dresden": "Dresden",
    "munchen": "München",
    "prag": "Prag",
    "hannover": "Hannover",
}
# RB 4. Austria stands for itself and the Pragmatic Army, which hold these jointly.
RHINE = {"mainz": "austria", "trier": "austria", "koln": "france", "mannheim": "france"}
HOME = {
    "berlin": "prussia",
    "dresden": "saxony",
    "munchen": "bavaria",
    "prag": "austria",
    "hannover": "pragmatic",
}
IN_LAND = {"prussia": "berlin", "austria": "prag", "netherlands": "hannover"}
CAPITALS = {"saxony": "dresden", "bavaria": "munchen"}
UNNAMED = "unknown"  # the holder of a Rhine elector, after one fell that was not named


def has_emperor(table: Table) -> bool:
    return bool(table.count("france", "emperor") or table.count("austria", "emperor"))


def awaits_emperor(table: Table) -> bool:
    return advanced(table) and not has_emperor(table)


def holder(table: Table, elector: str) -> str:
    """Find who controls an elector in a home country.

    For München and Dresden the minor power's `capital` track decides, since players can set it by
    hand.
    """
    home = HOME[elector]
    noted = ELECTOR.get(table, elector) or home
    if home not in MINORS:
        return noted
    is_lost = table.value(home, "capital") == "lost"
    is_noted_as_lost = not allied(table, noted, home)
    if is_lost == is_noted_as_lost:
        return noted
    if not is_lost:
        return home
    return "prussia" if with_austria(table, home) else "austria"


def rhine_holders(table: Table) -> dict[str, str]:
    """Find who holds each Rhine elector, as far as the names agree with the sides' counts.

    A count can be changed by hand. If a side then has more names than its count, it is not known
    which fell, so all of them become unknown. If a side's names match its count, the other side
    holds the rest.
    """
    noted = {elector: ELECTOR.get(table, elector) or side for elector, side in RHINE.items()}
    known = Counter(noted.values())
    for side in ("france", "austria"):
        if known[side] > table.count(counted_by(side), "electors"):
            noted = {elector: UNNAMED if held == side else held for elector, held in noted.items()}
            break
    known = Counter(noted.values())
    for side, other in (("france", "austria"), ("austria", "france")):
        if known[side] == table.count(counted_by(side), "electors"):
            return {elector: side if held == side else other for elector, held in noted.items()}
    return noted


def counted_by(side: str) -> str:
    """Name the power whose `electors` track counts a side's Rhine electors."""
    return "france" if side == "france" else "pragmatic"


def rhine_side(table: Table, power: str) -> str:
    return "austria" if with_austria(table, power) else "france"


def holders(table: Table) -> dict[str, str]:
    return rhine_holders(table) | {elector: holder(table, elector) for elector in HOME}


def votes(table: Table, power: str) -> int:
    on_the_rhine = table.count(counted_by(power), "electors") if power in RHINE.values() else 0
    return on_the_rhine + sum(holder(table, elector) == power for elector in HOME)


def college(table: Table) -> dict[str, str]:
    """Name the electors of each power that has a vote."""
    held = holders(table)
    found = {}
    for power in table.factions:
        names = [NAMES[elector] for elector in held if held[elector] == power]
        if unnamed := votes(table, power) - len(names):
            names.append(f"{unnamed} on the Rhine")
        if names:
            found[power] = ", ".join(names)
    return found


def within_reach(table: Table, given: Given) -> dict[str, str]:
    """List the electors that a conquest by this power in this land could capture."""
    by = given.get("by")
    land = given.get("land")
    if not by or not awaits_emperor(table):
        return {}
    if land == "elector":
        own = rhine_side(table, by)
        return {key: NAMES[key] for key, side in rhine_holders(table).items() if side != own}
    if land in IN_LAND and not allied(table, by, holder(table, IN_LAND[land])):
        return {IN_LAND[land]: NAMES[IN_LAND[land]]}
    return {}


CONQUERED = Choice(
    "Elector",
    within_reach,
    "elector",
    when=lambda table, given: bool(within_reach(table, given)),
    help="Only if it is this fortress, which has a vote: type its first letter",
)


def hint_at_vote(table: Table, given: Given) -> None:
    """Remind the player to name a conquered elector. The Rhine's four go by count alone."""
    if given["land"] in IN_LAND and not given["elector"]:
        for name in within_reach(table, given).values():
            table.hint(f"If it is {name}, name it under Elector: it has a vote.")


def take_on_rhine(table: Table, power: str, elector: str) -> None:
    """Give a power's side one more Rhine elector. `elector` is empty if it was not named."""
    side = rhine_side(table, power)
    for key, held in rhine_holders(table).items():
        ELECTOR.set(table, key, to=held)
    if elector:
        ELECTOR.set(table, elector, to=side)
    markers.set_electors(table, counted_by(side), table.count(counted_by(side), "electors") + 1)


def take_at_home(table: Table, power: str, elector: str) -> None:
    """Give an elector to its conqueror, or back to the friendly major power it belongs to.

    A fortress in a friendly major power's home country takes no marker (RB 10.3).
    """
    home = HOME[elector]
    is_unmarked = home not in MINORS and allied(table, power, home)
    ELECTOR.set(table, elector, to=None if is_unmarked else power)


def lift_marker(table: Table, elector: str, power: str) -> None:
    """Return an elector to its home country, if this power's marker is on it."""
    if holder(table, elector) == power:
        ELECTOR.set(table, elector, to=None)


class Elector(Inputs):
    name: Annotated[str, Choice("Elector", NAMES, "elector")]
    holder: Annotated[str, Faction("Controlled by", help="The power whose marker is on it, if any")]


@procedure("Correct an elector", offered=awaits_emperor)
def elector(table: Table, given: Elector) -> None:
    """Says who has an elector's vote, where a conquest did not. It marks no fortress."""
    table.say(f"{table.name(given.holder)} controls {NAMES[given.name]}")
    if given.name in RHINE:
        correct_on_rhine(table, given.name, given.holder)
        return
    ELECTOR.set(table, given.name, to=given.holder)
    home = HOME[given.name]
    if home in MINORS:
        table.set(home, "capital", "held" if allied(table, given.holder, home) else "lost")


def correct_on_rhine(table: Table, name: str, power: str) -> None:
    if power not in ("france", "austria", "pragmatic"):
        raise Refusal(f"{NAMES[name]} is France's, or Austria's and the Pragmatic's.", "holder")
    side = rhine_side(table, power)
    held = rhine_holders(table)
    if held[name] not in (side, UNNAMED):
        take_on_rhine(table, power, name)
        return
    for key, known in (held | {name: side}).items():
        ELECTOR.set(table, key, to=known)
