"""Generals who are out of supply (RB 9)."""

from typing import Annotated

from tracker import words
from tracker.games.maria import on_the_board, powers
from tracker.games.maria.combat import battle_boxes
from tracker.games.maria.politics.saxony import Shift, offer_shift
from tracker.games.maria.state import FACE_DOWN
from tracker.games.maria.troops.armies import ARMIES, supply_key
from tracker.rules.armies import sightings, strengths
from tracker.rules.armies.generals import (
    AWAY,
    General,
    all_generals,
    by_id,
    change_sheet,
    generals,
    generals_of,
    is_removed,
    remove,
    write_sheet,
)
from tracker.rules.fields import Choice, Given, Number, Options, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


def owe_checks(table: Table, active: list[str]) -> None:
    """Add a to-do for each face-down general, who now turns face up or loses 2 troops."""
    for general in generals(table).values():
        is_on_board = not AWAY.get(table, general.id)
        if general.power in active and is_on_board and FACE_DOWN.get(table, general.id):
            text = f"{general.name} is face down: is he supplied again?"
            table.owe(supply_key(general), text, supply.id, general=general.id)


def next_to_check(table: Table, given: Given) -> str | None:
    own = (each for each in generals(table).values() if each.power in table.own)
    return next((each.id for each in own if table.is_owed(supply_key(each))), None)


def is_face_down(table: Table, given: Given) -> bool:
    return "general" in given and bool(FACE_DOWN.get(table, given["general"]))


def usual_loss(table: Table, given: Given) -> int:
    return 2 if is_face_down(table, given) else 1


def is_unsupplied(table: Table, given: Given) -> bool:
    return not given.get("supplied")


def partners(table: Table, given: Given) -> Options:
    """List who could spare him a troop: only generals of his own power can (RB 6)."""
    if "general" not in given:
        return {}
    general = generals(table)[given["general"]]
    return by_id(each for each in generals_of(table, general.power) if each != general)


class Supply(Inputs):
    general: Annotated[
        str, Choice("General", all_generals, "general", fill=next_to_check, stop=True)
    ]
    supplied: Annotated[
        bool, YesNo("Supplied again", stop_if=is_face_down, help="Yes turns him face up")
    ] = False
    loses: Annotated[
        int,
        Number("Loses", 1, 2, fill=usual_loss, when=is_unsupplied, help="2 if already face down"),
    ] = 1
    troops: Annotated[
        int | None,
        Number(
            "His troops",
            1,
            ARMIES.most,
            when=is_unsupplied,
            help="Give it if this takes his last troop",
        ),
    ] = None
    partner: Annotated[
        str | None,
        Choice("Stacked with", partners, "general", when=is_unsupplied, help="Who spares him one"),
    ] = None
    saxony: Shift = None


@procedure("Out of supply")
def supply(table: Table, given: Supply) -> Outcome:
    """Takes a general's losses for lack of supply, or turns him face up again."""
    general = generals(table)[given.general]
    if AWAY.get(table, general.id):
        table.warn(f"{general.name} is recorded as off the board.")
    table.settle(supply_key(general))
    table.settle(f"supply-{general.power}")
    FACE_DOWN.set(table, general.id, to=not given.supplied)
    if given.supplied:
        table.say(f"{general.name} is supplied again")
        return {"loses": 0, "removed": False}

    if given.troops:
        strengths.check_typed(table, {general: given.troops})
    troops = given.troops or strengths.known_troops(table, general)
    lost = min(given.loses, troops) if troops else given.loses
    table.drop(general.power, "troops", lost)
    table.say(f"{general.name} is out of supply and loses {words.count(lost, 'troop')}")
    sightings.note_loss(table, general, lost)
    has_none_left = troops == lost
    partner = generals(table)[given.partner] if given.partner else None
    if has_none_left and partner and can_spare_a_troop(table, partner):
        spare_a_troop(table, partner, general)
    elif has_none_left:
        starve(table, general, given.saxony)
    elif given.troops:
        write_sheet(table, general, troops - lost)
    elif troops or general.power not in table.own:
        change_sheet(table, general, -lost)
    if strengths.is_on_own_sheet(table, general):
        table.whisper(general.power, f"{general.name} {table.count(general.power, general.id)}")
    return {"loses": lost, "removed": has_none_left and is_removed(table, general.id)}


def can_spare_a_troop(table: Table, partner: General) -> bool:
    """Whether he has a second troop. With a sheet on paper, the players' word is taken."""
    return strengths.known_troops(table, partner) != 1


def spare_a_troop(table: Table, partner: General, general: General) -> None:
    """Move a troop from a stacked partner, who must keep the general on the board (RB 6)."""
    change_sheet(table, partner, -1)
    write_sheet(table, general, 1)


def starve(table: Table, general: General, saxony: str | None) -> None:
    """Remove a general for lack of supply, which costs his power a victory point (RB 16)."""
    remove(table, general)
    table.change_pieces(general.power, "general", -1)
    sightings.note_troops(table, general, 0)
    table.say(f"{general.name} is removed")
    if powers.advanced(table):
        power = powers.major_of(table, general.power)
        if order := battle_boxes.move_markers(table, power, -1):
            on_the_board.remind(table, f"starved-{general.id}", order)
        offer_shift(table, power, 1, saxony)
