"""Explorers, pathfinders and Buccaneer Leaders.

The printed schedule says who is in play. The state holds only deaths, captures, rentals and
arrivals.
"""

from dataclasses import dataclass, replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.state import FATE, OUTLAWED, Fate
from tracker.rules.fields import Choice, Faction, Given, Number, answer_is
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

# The turn in which each of these French pathfinders serves England. 16.5.2
DEFECTIONS = {"brule": 8, "radisson": 15, "groseilliers": 15}

is_capture = answer_is("fate", "captured")
is_rental = answer_is("fate", "rented")


@dataclass(frozen=True)
class Leader:
    id: str
    name: str
    kind: str
    owner: str
    first_turn: int
    last_turn: int
    fate: Fate


def may_have_buccaneer_leaders(table: Table, nation: str) -> bool:
    if nation == "denmark" and table.option("danish-buccaneers") == "no":  # 22.3.5
        return False
    return not OUTLAWED.get(table, nation)  # 26.7


def in_play(table: Table) -> list[Leader]:
    """List the living leaders of this turn (16.1, 16.5.1, 16.6.1, 22.3.3 and 22.3.5)."""
    found = []
    for key, (name, nation, kind, first, last) in table.printed("leaders").rows.items():
        if nation not in table.factions or not int(first) <= table.turn <= int(last):
            continue
        if kind == "buccaneer" and not may_have_buccaneer_leaders(table, str(nation)):
            continue
        fate = FATE.get(table, key) or Fate()
        if not fate.dead:
            owner = "england" if DEFECTIONS.get(key) == table.turn else str(nation)
            found.append(Leader(key, str(name), str(kind), owner, int(first), int(last), fate))
    return found


def awaits_port(table: Table, one: Leader) -> bool:
    """Check whether a Buccaneer Leader still waits for a Caribbean port (16.6.1)."""
    if one.kind != "buccaneer" or one.fate.arrived:
        return False
    return not areas.in_caribbean(table, one.owner)


def renter(table: Table, one: Leader) -> str | None:
    """Return the nation that the leader is rented to this turn, if any."""
    return one.fate.renter if one.fate.until >= table.turn else None


def condition(table: Table, one: Leader) -> str:
    if one.fate.captor:
        return f"held by {table.name(one.fate.captor)}"
    if rented_to := renter(table, one):
        return f"rented to {table.name(rented_to)} through turn {one.fate.until}"
    if awaits_port(table, one):
        return "awaits a Caribbean port"
    return ""


def serving(table: Table, nation: str, kind: str) -> list[str]:
    """Return the nation's own and rented leaders who are free to act (16.5.3, 16.6.2)."""
    found = []
    for one in in_play(table):
        serves = renter(table, one) or one.owner
        is_free = not one.fate.captor and not awaits_port(table, one)
        if one.kind == kind and serves == nation and is_free:
            found.append(one.id)
    return found


def captains(table: Table, nation: str) -> dict[str, str]:
    """Name the explorers and Buccaneer Leaders who can lead the nation's expeditions."""
    able = (*serving(table, nation, "explorer"), *serving(table, nation, "buccaneer"))
    return {key: find(table, key).name for key in able}


def has_buccaneer_leader(table: Table, nation: str) -> bool:
    return bool(serving(table, nation, "buccaneer"))


def record(table: Table, one: Leader, fate: Fate) -> None:
    FATE.set(table, one.id, to=None if fate == Fate() else fate)


def record_buccaneer_arrivals(table: Table) -> None:
    """Record each Buccaneer Leader who has a port. He then stays even if the port is lost."""
    for one in in_play(table):
        if one.kind == "buccaneer" and not one.fate.arrived and not awaits_port(table, one):
            if table.turn > one.first_turn:
                table.say(f"{one.name} arrives in {table.name(one.owner)}'s port")
            record(table, one, replace(one.fate, arrived=True))


def arrivals(table: Table) -> str:
    news = []
    for one in in_play(table):
        if DEFECTIONS.get(one.id) == table.turn:
            news.append(f"{one.name} defects to England")
        elif one.first_turn == table.turn:
            verb = "awaits a Caribbean port of" if awaits_port(table, one) else "joins"
            news.append(f"{one.name} ({one.kind}) {verb} {table.name(one.owner)}")
    return "; ".join(news)


def exits(table: Table) -> str:
    """Announce the leaders who leave play at the end of this turn (SPI 15.31)."""
    leaving = [one.name for one in in_play(table) if one.last_turn == table.turn]
    return f"Leaving play: {words.series(leaving)}" if leaving else ""


def names(table: Table, given: Given) -> dict[str, str]:
    return {one.id: one.name for one in in_play(table)}


def find(table: Table, key: str) -> Leader:
    return next(one for one in in_play(table) if one.id == key)


def other_nations(table: Table, given: Given) -> list[str]:
    """Return every nation but the named leader's own."""
    owner = find(table, given["name"]).owner if "name" in given else None
    return common.all_but(table, owner)


def anyone_in_play(table: Table) -> bool:
    return bool(in_play(table))


def release_if_captive(table: Table, given: Given) -> str | None:
    return "freed" if "name" in given and find(table, given["name"]).fate.captor else None


def is_paid_for(table: Table, given: Given) -> bool:
    is_ransom = given.get("fate") == release_if_captive(table, given) == "freed"
    return is_ransom or is_rental(table, given)


FATES = ("dead", "captured", "freed", "rented")


class NewFate(Inputs):
    name: Annotated[str, Choice("Leader", names, "leader in play")]
    fate: Annotated[str, Choice("He is", FATES, stop=True, fill=release_if_captive)]
    by: Annotated[str | None, Faction("By", other_nations, stop=True, when=is_capture)] = None
    to: Annotated[str, Faction("Rented to", other_nations, when=is_rental)]
    ducats: Annotated[int, Number("Ducats paid", stop=True, when=is_paid_for)] = 0
    until: Annotated[
        int, Number("Through turn", 1, 21, stop=True, fill=common.this_turn, when=is_rental)
    ]


def rent(table: Table, one: Leader, given: NewFate) -> None:
    """Rent a leader of any kind to another nation (16.5.3, 16.6.2 and SPI 15.34)."""
    if not table.turn <= given.until <= one.last_turn:
        turns = f"from turn {table.turn} to {one.last_turn}"
        raise Refusal(f"{one.name} can be rented {turns}.", "until")
    books.transfer(table, given.to, one.owner, given.ducats)
    record(table, one, replace(one.fate, renter=given.to, until=given.until))
    terms = f"for {given.ducats}, through turn {given.until}"
    table.say(f"{table.name(given.to)} rents {one.name} from {table.name(one.owner)} {terms}")


# 16.5.9 to 16.5.11, and 16.6.7, 16.6.8 and 16.6.11
@procedure(
    "A leader's fate or hire",
    offered=anyone_in_play,
    synonyms=("ransom", "rent"),
    implies={"rent": {"fate": "rented"}},
)
def leader(table: Table, given: NewFate) -> None:
    """Records that a leader is dead, captured, freed for any ransom, or rented to another nation.
    A dead pathfinder never defects."""
    one = find(table, given.name)
    if given.fate == "rented":
        rent(table, one, given)
        return
    if given.fate == "captured" and not given.by:
        raise Refusal("Say who captures him.", "by")
    dies = given.fate == "dead"
    if dies and one.kind == "pathfinder" and one.fate.captor:  # 16.5.10
        table.warn("A captured pathfinder may not be killed.")
    record(table, one, replace(one.fate, dead=dies, captor=given.by))
    by_whom = f" by {table.name(given.by)}" if given.by else ""
    table.say(f"{one.name} is {given.fate}{by_whom}")
    if one.fate.captor and given.ducats:
        books.transfer(table, one.owner, one.fate.captor, given.ducats)
        table.say(f"{table.name(one.owner)} pays {table.name(one.fate.captor)} {given.ducats}")
    elif dies and one.kind == "pathfinder":
        deaths = table.owed_keys(f"killed-{one.owner}")
        named = [key for key in deaths if table.owed()[key].inputs.get("name") == one.id]
        for key in (named or deaths)[:1]:
            table.settle(key)
