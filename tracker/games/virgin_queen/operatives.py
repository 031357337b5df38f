"""Informants, Jesuits, cipher keys, and what waits on Spain's card: RB 8.2, 19.2 and 20.8."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import powers, science
from tracker.games.virgin_queen.powers import NOBODY, By, full_game
from tracker.games.virgin_queen.state import (
    CIPHER_KEY,
    DOUAI,
    FORTRESSES_WAITING,
    INFORMANT,
    JESUITS,
    JESUITS_WAITING,
    PLANTED,
)
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, others
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FIRST_TURN = 3  # of all espionage
INFORMANTS_EACH = 2
ALL_JESUITS = 5


def check_may_spy(table: Table, power: str | None) -> None:
    if table.turn < FIRST_TURN and not table.standalone:
        table.warn(f"Espionage begins on turn {FIRST_TURN}.")
    if power in powers.seatless(table):  # SB p. 12
        table.warn(f"{table.name(power)} has no player, and so no espionage.")


# Informants


def has_informant(table: Table, owner: str | None, target: str | None) -> bool:
    """One that gives its dice: not neutralised, and planted before this impulse."""
    if not owner or not target or INFORMANT.get(table, owner, target) != "active":
        return False
    return PLANTED.get(table, owner, target) != (table.turn, table.go)


def neutralise(table: Table, owner: str | None, target: str | None) -> bool:
    """False if the tracker knows of no such informant."""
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
    """The powers on which an informant could be moved."""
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


@procedure("Plant an informant", offered=full_game, later=True)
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


@procedure("Cipher key", offered=full_game, later=True)
def cipher_key(table: Table, given: Cipher) -> None:
    """Keeps where a power's one marker lies. The Cipher Key card says what it does."""
    CIPHER_KEY.clear(table, given.by)
    if given.on == NOBODY:
        table.say(f"{table.name(given.by)} takes back its cipher key")
    else:
        CIPHER_KEY.set(table, given.by, given.on, to=True)
        table.say(f"{table.name(given.by)} has the cipher key of {table.name(given.on)}")


# Spain's Jesuits and fortresses. What waits on its card is unknown until the first Card Draw.


def refilled(table: Table) -> tuple[int, int]:
    """The fortresses and Jesuits on Spain's card after a Card Draw."""
    fortresses = 2 if science.has_bonus(table, "spain", "coastal-fortification") else 1
    boxes = 2 if DOUAI.get(table) else 1
    jesuits = min(boxes, ALL_JESUITS - JESUITS.get(table)) if table.turn >= FIRST_TURN else 0
    return fortresses, jesuits


def refill(table: Table) -> None:
    if full_game(table):
        fortresses, jesuits = refilled(table)
        FORTRESSES_WAITING.set(table, to=fortresses)
        JESUITS_WAITING.set(table, to=jesuits)


def on_the_card(fortresses: int, jesuits: int) -> str:
    forts = words.count(fortresses, "fortress", "fortresses")
    return f"{forts} and {words.count(jesuits, 'Jesuit')}"


def remove_jesuits(table: Table, count: int) -> None:
    removed = min(count, JESUITS.get(table))
    if removed:
        JESUITS.add(table, amount=-removed)
        table.say(f"Spain loses {words.count(removed, 'Jesuit')}")


@procedure("Plant a Jesuit", offered=full_game, later=True)
def jesuit(table: Table, given: Inputs) -> None:
    """For 2 CP, Spain moves one from its card to a space in England that has none."""
    check_may_spy(table, "spain")
    if JESUITS.get(table) >= ALL_JESUITS:
        raise Refusal(f"All {ALL_JESUITS} Jesuits are in England already.")
    waiting = JESUITS_WAITING.get(table)
    if waiting == 0:
        table.warn("Spain had no Jesuit on its card.")
    elif waiting:
        JESUITS_WAITING.set(table, to=waiting - 1)
    JESUITS.add(table, amount=1)
    table.say(f"Spain plants a Jesuit, and has {JESUITS.get(table)} in England")


@procedure("Fortify a settlement", offered=full_game, later=True)
def fortress(table: Table, given: Inputs) -> None:
    """For 2 CP, Spain moves a fortress from its card to the World Map."""
    # RB 17.5
    waiting = FORTRESSES_WAITING.get(table)
    if waiting == 0:
        table.warn("Spain had no fortress on its card.")
    elif waiting:
        FORTRESSES_WAITING.set(table, to=waiting - 1)
    table.say("Spain fortifies a settlement")


class Jesuits(Inputs):
    england: Annotated[
        int,
        Number(
            "In England", high=ALL_JESUITS, stop=True, fill=lambda table, given: JESUITS.get(table)
        ),
    ]
    waiting: Annotated[
        int | None,
        Number("On Spain's card", high=2, fill=lambda table, given: JESUITS_WAITING.get(table)),
    ] = None
    douai: Annotated[
        bool,
        YesNo(
            "English College, Douai",
            stop=True,
            fill=lambda table, given: DOUAI.get(table),
            help="Once it is played, Spain's card fills to 2 Jesuits",
        ),
    ]


@procedure("Count the Jesuits", offered=full_game, later=True)
def jesuits(table: Table, given: Jesuits) -> None:
    """Sets their number, after an event or a slip."""
    if given.england + (given.waiting or 0) > ALL_JESUITS:
        table.warn(f"There are only {ALL_JESUITS} Jesuits.")
    JESUITS.set(table, to=given.england)
    JESUITS_WAITING.set(table, to=given.waiting)
    DOUAI.set(table, to=given.douai)
    college = ", and the English College at Douai" if given.douai else ""
    table.say(f"Spain has {words.count(given.england, 'Jesuit')} in England{college}")
