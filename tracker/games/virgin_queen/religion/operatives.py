"""Informants and cipher keys: RB 19.2 and 20.8."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.powers import NOBODY, By, full_game
from tracker.games.virgin_queen.state import (
    CIPHER_KEY,
    INFORMANT,
    PLANTED,
)
from tracker.rules.fields import Choice, Faction, Given, others
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FIRST_TURN = 3  # the turn in which espionage begins
INFORMANTS_EACH = 2


def check_may_spy(table: Table, power: str | None) -> None:
    if table.turn < FIRST_TURN and not table.standalone:
        table.warn(f"Espionage begins on turn {FIRST_TURN}.")
    if power in powers.seatless(table):  # SB p. 12
        table.warn(f"{table.name(power)} has no player, and so no espionage.")


def has_informant(table: Table, owner: str | None, target: str | None) -> bool:
    """Say whether an informant gives dice: he is active, and was planted before this impulse."""
    if not owner or not target or INFORMANT.get(table, owner, target) != "active":
        return False
    return PLANTED.get(table, owner, target) != (table.turn, table.go)


def neutralise(table: Table, owner: str | None, target: str | None) -> bool:
    """Neutralise an active informant, and say whether the tracker knew of one."""
    if not owner or not target or INFORMANT.get(table, owner, target) != "active":
        return False
    INFORMANT.set(table, owner, target, to="neutralised")
    table.say(f"{table.name(owner)}'s informant on {table.name(target)} is neutralised")
    return True


def return_neutralised(table: Table) -> None:
    for (owner, target), condition in INFORMANT.all(table).items():
        if condition == "neutralised":
            INFORMANT.set(table, owner, target, to=None)
    PLANTED.clear(table)


def spied_on(table: Table, given: Given) -> list[str]:
    """List the powers on which the acting power has an active informant, who could be moved."""
    placed = INFORMANT.all(table, given["by"]) if "by" in given else {}
    return [target for target, condition in placed.items() if condition == "active"]


def is_planting(table: Table, given: Given) -> bool:
    return given.get("now") not in ("neutralised", "gone")


def has_none_spare(table: Table, given: Given) -> bool:
    return "by" in given and len(INFORMANT.all(table, given["by"])) >= INFORMANTS_EACH


class Informant(Inputs):
    by: By
    on: Annotated[str, Faction("Spies on", others)]
    now: Annotated[
        str, Choice("It is", ("active", "neutralised", "gone"), help="For what an event does")
    ] = "active"
    from_: Annotated[
        str | None, Faction("Moved from", spied_on, when=is_planting, stop_if=has_none_spare)
    ] = None


def plant(table: Table, given: Informant) -> None:
    name = table.name(given.by)
    check_may_spy(table, given.by)
    if given.from_:
        INFORMANT.set(table, given.by, given.from_, to=None)
    if INFORMANT.is_set(table, given.by, given.on):
        table.warn(f"{name} had an informant there already.")
    elif len(INFORMANT.all(table, given.by)) >= INFORMANTS_EACH:
        raise Refusal(f"Both of {name}'s informants are out. Say which one moves.", "from")
    INFORMANT.set(table, given.by, given.on, to="active")
    if table.step.id == "action":
        PLANTED.set(table, given.by, given.on, to=(table.turn, table.go))
    table.say(f"{name} plants an informant on {table.name(given.on)}")


@procedure("Plant an informant", offered=full_game)
def informant(table: Table, given: Informant) -> None:
    """For 2 CP. From the next impulse it adds 2 dice to espionage against that power."""
    if given.now == "active":
        plant(table, given)
        return
    if not INFORMANT.is_set(table, given.by, given.on):
        raise Refusal(f"{table.name(given.by)} has no informant on {table.name(given.on)}.", "on")
    INFORMANT.set(table, given.by, given.on, to=None if given.now == "gone" else "neutralised")
    table.say(f"{table.name(given.by)}'s informant on {table.name(given.on)} is {given.now}")


class Cipher(Inputs):
    by: By
    on: Annotated[str, Faction("Placed on", lambda table, given: [*others(table, given), NOBODY])]


@procedure("Cipher key", offered=full_game)
def cipher_key(table: Table, given: Cipher) -> None:
    """Keeps where a power's one marker lies. The Cipher Key card says what it does."""
    CIPHER_KEY.clear(table, given.by)
    if given.on == NOBODY:
        table.say(f"{table.name(given.by)} takes back its cipher key")
    else:
        CIPHER_KEY.set(table, given.by, given.on, to=True)
        table.say(f"{table.name(given.by)} has the cipher key of {table.name(given.on)}")
