"""Captured army leaders, and their return: RB 9.1, 9.3, 14 and 15.1."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat.leaders import army_leaders, every_leader, name_of
from tracker.games.virgin_queen.powers import By, full_game, move_cards
from tracker.games.virgin_queen.state import CAPTIVE, DEAD
from tracker.rules.fields import Choice, Faction, Given, others
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


def captor(table: Table, leader: str) -> str | None:
    """Name the power that holds a leader. The leader may be given by id or by name."""
    wanted = words.fold(leader)
    for key, holder in CAPTIVE.all(table).items():
        if wanted in (key, words.fold(name_of(table, key))):
            return holder
    return None


def power_of(table: Table, leader: str) -> str | None:
    known = every_leader(table).get(leader)
    return known.power if known else None


def held(table: Table, given: Given) -> dict[str, str]:
    return {leader: name_of(table, leader) for leader in CAPTIVE.all(table)}


def any_held(table: Table) -> bool:
    return bool(CAPTIVE.all(table))


def held_by(table: Table, holder: str, owner: str) -> list[str]:
    return [
        leader
        for leader, its_captor in CAPTIVE.all(table).items()
        if its_captor == holder and power_of(table, leader) == owner
    ]


def free_leaders(table: Table, given: Given) -> dict[str, str]:
    captives = CAPTIVE.all(table)
    return {key: each.name for key, each in army_leaders(table).items() if key not in captives}


def only_leader(table: Table, power: str | None) -> str:
    """Name a power's army leader if it has exactly one who is alive and free, or else nobody."""
    its_own = [each for each in free_leaders(table, {}) if power_of(table, each) == power]
    alive = [each for each in its_own if not DEAD.get(table, each)]
    return alive[0] if len(alive) == 1 else ""


def standing(table: Table) -> list[str]:
    return [
        f"{table.name(holder)} holds {name_of(table, leader)}"
        for leader, holder in CAPTIVE.all(table).items()
    ]


def take(table: Table, holder: str, leaders: list[str], field: str) -> None:
    """Record that a power has captured these leaders. A refusal points to the input `field`."""
    for leader in leaders:
        if power_of(table, leader) == holder:
            raise Refusal(f"{name_of(table, leader)} is {table.name(holder)}'s own leader.", field)
        CAPTIVE.set(table, leader, to=holder)
    names = words.series(name_of(table, leader) for leader in leaders)
    table.say(f"{table.name(holder)} captures {names}")


class Capture(Inputs):
    leader: Annotated[list[str], Choice("Leader", free_leaders, "free army leader", many=True)]
    by: By


@procedure("Capture a leader")
def capture(table: Table, given: Capture) -> None:
    """For one caught alone or with no retreat. A battle asks by itself."""
    if not given.leader:
        raise Refusal("Name a leader.", "leader")
    take(table, given.by, given.leader, "by")


def offer_returns(table: Table, one: str, other: str) -> None:
    """Ask whether a peace returns each captive, which it does only by agreement (RB 9.1)."""
    for leader in held_by(table, one, other) + held_by(table, other, one):
        text = f"Does the peace return {name_of(table, leader)}?"
        table.follow_up(f"release-{leader}", text, "release", "step", leader=leader)


def leaders_power(table: Table, given: Given) -> str | None:
    return power_of(table, given.get("leader", ""))


def leaders_captor(table: Table, given: Given) -> str | None:
    return captor(table, given.get("leader", ""))


class Ransom(Inputs):
    leader: Annotated[
        str | None,
        Choice(
            "Leader",
            held,
            "captive",
            stop=True,
            when=lambda table, given: any_held(table),
            names_actor=True,
        ),
    ] = None
    by: Annotated[str, Faction("Who pays", fill=leaders_power)]
    to: Annotated[str, Faction("To the captor", others, fill=leaders_captor)]


@procedure("Ransom", offered=lambda table: full_game(table) or any_held(table))
def ransom(table: Table, given: Ransom) -> None:
    """The captor draws one card, and the leader goes home."""
    candidates = [given.leader] if given.leader else held_by(table, given.to, given.by)
    name = "a leader"
    if len(candidates) == 1:
        name = name_of(table, candidates[0])
        CAPTIVE.set(table, candidates[0], to=None)
    elif candidates:
        table.warn("No leader was named, so all are still listed as captives.")
    move_cards(table, given.by, given.to, 1)
    table.say(f"{table.name(given.by)} ransoms {name} from {table.name(given.to)} for a card")
