"""Declarations of war, peace and alliances: RB 9."""

from typing import Annotated

from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.diplomacy import allies, status, wars
from tracker.games.virgin_queen.powers import By, full_game
from tracker.games.virgin_queen.state import ALLIANCE, EXCOMMUNICATED, PEACE_MADE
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


class Partners(Inputs):
    by: By
    with_: Annotated[str, Faction("With", others)]


@procedure("Make peace", offered=full_game)
def peace(table: Table, given: Partners) -> None:
    """Ends a war."""
    # RB 9.1
    pair = powers.pair(table, given.by, given.with_)
    both = table.names((given.by, given.with_))
    wars.check_peace(table, pair)
    wars.set_war(table, pair, is_on=False, field="with")
    PEACE_MADE.set(table, *pair, to=table.turn)
    table.say(f"{both} make peace")
    captives.offer_returns(table, *pair)


@procedure("Alliance", offered=full_game)
def alliance(table: Table, given: Partners) -> None:
    """Records an alliance, which ends in winter. Given again, it is called off."""
    # RB 9.2
    pair = powers.pair(table, given.by, given.with_)
    both = table.names((given.by, given.with_))
    if ALLIANCE.get(table, *pair):
        ALLIANCE.set(table, *pair, to=False)
        table.say(f"{both} are no longer allies")
    else:
        wars.check_alliance(table, pair)
        ALLIANCE.set(table, *pair, to=True)
        table.say(f"{both} are allies until winter")
