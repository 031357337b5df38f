"""Explorers, pathfinders and Buccaneer Leaders. The schedule says who is in play; the state holds
only what has befallen them."""

from dataclasses import dataclass
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, books
from tracker.games.conquistador.planning import OUTLAWED
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FATE = "leader/"  # leader/ID: any of dead, captor, renter, until, arrived
DEFECTIONS = {"brule": 8, "radisson": 15, "groseilliers": 15}  # to England


@dataclass
class Leader:
    id: str
    name: str
    kind: str
    owner: str
    first: int
    last: int


def in_play(table: Table) -> list[Leader]:
    found = []
    for key, (name, nation, kind, first, last) in table.printed("leaders").rows.items():
        if nation not in table.factions or not int(first) <= table.turn <= int(last):
            continue
        declined = nation == "denmark" and table.option("danish-buccaneers") == "no"
        gone = kind == "buccaneer" and (declined or table.get(f"{OUTLAWED}{nation}"))
        if not gone and not table.get(FATE + key, {}).get("dead"):
            owner = "england" if DEFECTIONS.get(key) == table.turn else str(nation)
            found.append(Leader(key, str(name), str(kind), owner, int(first), int(last)))
    return found


def is_waiting(table: Table, one: Leader) -> bool:
    arrived = table.get(FATE + one.id, {}).get("arrived")
    return one.kind == "buccaneer" and not (arrived or areas.in_caribbean(table, one.owner))


def condition(table: Table, one: Leader) -> str:
    fate = table.get(FATE + one.id, {})
    if fate.get("captor"):
        return f"held by {table.name(fate['captor'])}"
    if fate.get("until", 0) >= table.turn:
        return f"rented to {table.name(fate['renter'])} through turn {fate['until']}"
    return "awaits a Caribbean port" if is_waiting(table, one) else ""


def has_guide(table: Table, nation: str) -> bool:
    """A missionary, or a pathfinder who is its own or rented to it."""
    for one in in_play(table):
        fate = table.get(FATE + one.id, {})
        serves = fate["renter"] if fate.get("until", 0) >= table.turn else one.owner
        if one.kind == "pathfinder" and serves == nation and not fate.get("captor"):
            return True
    return bool(table.count(nation, "missionary"))


def note(table: Table, key: str, **facts: object) -> None:
    merged = table.get(FATE + key, {}) | facts
    table.put(FATE + key, {name: fact for name, fact in merged.items() if fact} or None)


def land_buccaneers(table: Table) -> None:
    """Once ashore, he stays even if the port is lost."""
    for one in in_play(table):
        if one.kind == "buccaneer" and not is_waiting(table, one):
            if table.turn > one.first and not table.get(FATE + one.id, {}).get("arrived"):
                table.say(f"{one.name} arrives in {table.name(one.owner)}'s port")
            note(table, one.id, arrived=True)


def arrivals(table: Table) -> str:
    news = []
    for one in in_play(table):
        if DEFECTIONS.get(one.id) == table.turn:
            news.append(f"{one.name} defects to England")
        elif one.first == table.turn:
            verb = "awaits a Caribbean port of" if is_waiting(table, one) else "joins"
            news.append(f"{one.name} ({one.kind}) {verb} {table.name(one.owner)}")
    return "; ".join(news)


def exits(table: Table) -> str:
    names = [one.name for one in in_play(table) if one.last == table.turn]
    return f"Leaving play: {words.series(names)}" if names else ""


def names(table: Table, given: Given) -> dict[str, str]:
    return {one.id: one.name for one in in_play(table)}


def find(table: Table, key: str) -> Leader:
    return next(one for one in in_play(table) if one.id == key)


def strangers(table: Table, given: Given) -> list[str]:
    owner = find(table, given["name"]).owner if "name" in given else None
    return [nation for nation in table.order if nation != owner]


def anyone_in_play(table: Table) -> bool:
    return bool(in_play(table))


class Named(Inputs):
    name: Annotated[str, Choice("Leader", names, "leader in play")]


class Fate(Named):
    fate: Annotated[str, Choice("He is", ("dead", "captured", "freed"))]
    by: Annotated[
        str, Faction("By", strangers, stop=True, when=lambda _, g: g.get("fate") == "captured")
    ] = ""


@procedure("A leader's fate", offered=anyone_in_play)
def leader(table: Table, given: Fate) -> None:
    """Records a death, a capture or a release. A dead pathfinder does not defect."""
    one = find(table, given.name)
    if given.fate == "captured" and not given.by:
        raise Refusal("Say who captures him.", "by")
    if given.fate == "dead" and one.kind == "pathfinder" and "held" in condition(table, one):
        table.warn("A captured pathfinder may not be killed.")
    note(table, one.id, dead=given.fate == "dead", captor=given.by)
    table.settle(f"killed-{one.owner}")
    table.say(f"{one.name} is {given.fate}" + f" by {table.name(given.by)}" * bool(given.by))


class Rent(Named):
    to: Annotated[str, Faction("Rented to", strangers)]
    ducats: Annotated[int, Number("Ducats")]
    until: Annotated[
        int, Number("Through turn", 1, 21, stop=True, fill=lambda table, _: table.turn)
    ]


@procedure("Rent a leader", offered=anyone_in_play)
def rent(table: Table, given: Rent) -> None:
    """By treaty, for a pathfinder or Buccaneer Leader. The rent moves in the same entry."""
    one = find(table, given.name)
    if not table.turn <= given.until <= one.last:
        raise Refusal(f"{one.name} can be rented from turn {table.turn} to {one.last}.", "until")
    if one.kind == "explorer":
        table.warn("The variant provides for renting only pathfinders and Buccaneer Leaders.")
    books.transfer(table, given.to, one.owner, given.ducats)
    note(table, one.id, renter=given.to, until=given.until)
    terms = f"for {given.ducats}, through turn {given.until}"
    table.say(f"{table.name(given.to)} rents {one.name} from {table.name(one.owner)} {terms}")


def captives(table: Table, given: Given) -> dict[str, str]:
    return {k: x for k, x in names(table, {}).items() if table.get(FATE + k, {}).get("captor")}


class Ransom(Inputs):
    name: Annotated[str, Choice("Captive", captives, "captive")]
    ducats: Annotated[int, Number("Ducats")]


@procedure("Ransom a leader", offered=lambda table: bool(captives(table, {})))
def ransom(table: Table, given: Ransom) -> None:
    """His nation pays his captor, and he goes free."""
    one, captor = find(table, given.name), table.get(FATE + given.name)["captor"]
    books.transfer(table, one.owner, captor, given.ducats)
    note(table, one.id, captor=None)
    table.say(f"{table.name(one.owner)} pays {table.name(captor)} {given.ducats} for {one.name}")
