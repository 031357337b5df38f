"""Declarations of war: RB 9.4 and 9.5."""

from typing import Annotated

from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.diplomacy import allies, status, wars
from tracker.games.virgin_queen.powers import By, full_game
from tracker.games.virgin_queen.state import EXCOMMUNICATED
from tracker.rules.fields import Choice, Faction, Given, YesNo, others
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


def is_england_against_spain(table: Table, given: Given) -> bool:
    """Say whether the war is between England and Spain."""
    return {given.get("by"), given.get("against")} == wars.ENGLAND_AND_SPAIN


class War(Inputs):
    by: By
    against: Annotated[str, Faction("Against", others)]
    excommunicated: Annotated[
        bool,
        YesNo(
            "Excommunication",
            stop=True,
            when=is_england_against_spain,
            fill=lambda table, given: EXCOMMUNICATED.get(table),
        ),
    ] = False
    mary: Annotated[
        str,
        Choice(
            "Mary is",
            tuple(wars.OFF_FOR_MARY),
            stop=True,
            when=is_england_against_spain,
            fill=lambda table, given: wars.marys_status_for_cost(table),
        ),
    ] = "free"


@procedure("Declare war", offered=full_game)
def war(table: Table, given: War) -> Outcome:
    """Records a war. Read its cost on the Diplomatic Status Display, except for England against
    Spain, which the tracker works out."""
    # RB 9.4
    pair = powers.pair(table, given.by, given.against)
    wars.check_war(table, given.by, given.against)
    wars.set_war(table, pair, is_on=True, field="against")
    cost = None
    if set(pair) == wars.ENGLAND_AND_SPAIN:
        cost = wars.anglo_spanish_cost(given.mary, given.excommunicated)
    price = f", for {cost} CP" if cost else ""
    table.say(f"{table.name(given.by)} declares war on {table.name(given.against)}{price}")
    allies.limit_new_hand(table, given.by, given.against)
    if given.against not in powers.taking_part(table):
        status.owe_status(table, given.against, given.by)
    return {"cost": cost}


class Excommunication(Inputs):
    done: Annotated[bool, YesNo("Excommunicated", stop=True, fill=lambda table, given: True)] = True


@procedure("Excommunication", offered=full_game)
def excommunication(table: Table, given: Excommunication) -> None:
    """The Papal Bull takes 2 CP off a war between England and Spain, and bars their alliance."""
    # RB 9.5
    EXCOMMUNICATED.set(table, to=given.done)
    table.say("Elizabeth is excommunicated" if given.done else "Elizabeth is not excommunicated")
    table.say(f"War between England and Spain costs {wars.anglo_spanish_cost_now(table)} CP")
