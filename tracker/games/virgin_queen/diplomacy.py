"""Wars, alliances, ransom, minor powers, and major powers that have no player."""

from dataclasses import replace
from math import trunc
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.powers import NOBODY, By, Rolls, full_game
from tracker.games.virgin_queen.state import (
    ACTIVATED,
    ALLIANCE,
    MINOR_ALLY,
    MINOR_RESOLVED,
    WAR,
    Activation,
)
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, others
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.rules.tracks import total
from tracker.state.common import SEAT
from tracker.state.table import Table

# RB 9.5: the CP that war between England and Spain costs, and what comes off them.
ENGLAND_AND_SPAIN = {"england", "spain"}
GREAT_WAR_COST = 5
OFF_FOR_EXCOMMUNICATION = 2
OFF_FOR_MARY = {"free": 0, "captured": 2, "executed": 3}

VP_PER_ALLY_VP = 2  # of an activated power, for each 1 that its ally scores


def is_great_war(table: Table, given: Given) -> bool:
    return {given.get("by"), given.get("against")} == ENGLAND_AND_SPAIN


class War(Inputs):
    by: By
    against: Annotated[str, Faction("Against", others)]
    excommunicated: Annotated[bool, YesNo("Excommunication", stop=True, when=is_great_war)] = False
    mary: Annotated[str, Choice("Mary is", tuple(OFF_FOR_MARY), stop=True, when=is_great_war)] = (
        "free"
    )


def great_war_cost(given: War) -> int:
    cost = GREAT_WAR_COST - OFF_FOR_MARY[given.mary]
    if given.excommunicated:
        cost -= OFF_FOR_EXCOMMUNICATION
    return max(1, cost)


@procedure("Declare war", offered=full_game)
def war(table: Table, given: War) -> Outcome:
    """Records a war. Only England against Spain has a known cost: read the others off the chart."""
    # RB 9.4
    pair = powers.pair(table, given.by, given.against)
    if WAR.get(table, *pair):
        raise Refusal(f"{table.names((given.by, given.against))} are at war already.", "against")
    if ALLIANCE.get(table, *pair):
        table.warn("They were allies this turn.")
    ALLIANCE.set(table, *pair, to=False)
    WAR.set(table, *pair, to=True)
    cost = great_war_cost(given) if set(pair) == ENGLAND_AND_SPAIN else None
    price = f", for {cost} CP" if cost else ""
    table.say(f"{table.name(given.by)} declares war on {table.name(given.against)}{price}")
    return {"cost": cost}


class Partners(Inputs):
    by: By
    with_: Annotated[str, Faction("With", others)]


@procedure("Make peace", offered=full_game)
def peace(table: Table, given: Partners) -> None:
    """Ends a war."""
    # RB 9.1
    pair = powers.pair(table, given.by, given.with_)
    both = table.names((given.by, given.with_))
    if not WAR.get(table, *pair):
        raise Refusal(f"{both} are not at war.", "with")
    if set(pair) == ENGLAND_AND_SPAIN:  # RB 9.5
        table.warn("By the rules, that war never ends.")
    WAR.set(table, *pair, to=False)
    table.say(f"{both} make peace")


@procedure("Alliance", offered=full_game)
def alliance(table: Table, given: Partners) -> None:
    """Records an alliance, which ends in winter. Given again, it is called off."""
    # RB 9.2
    pair = powers.pair(table, given.by, given.with_)
    both = table.names((given.by, given.with_))
    if WAR.get(table, *pair):
        table.warn(f"{both} are at war.")
    if ALLIANCE.get(table, *pair):
        ALLIANCE.set(table, *pair, to=False)
        table.say(f"{both} are no longer allies")
    else:
        ALLIANCE.set(table, *pair, to=True)
        table.say(f"{both} are allies until winter")


class Ransom(Inputs):
    by: Annotated[str, Faction("Who pays")]
    to: Annotated[str, Faction("To the captor", others)]


@procedure("Ransom", offered=full_game)
def ransom(table: Table, given: Ransom) -> None:
    """The captor draws one card, and the leader goes home."""
    # RB 9.3
    powers.move_cards(table, given.by, given.to, 1)
    table.say(f"{table.name(given.by)} ransoms a leader from {table.name(given.to)} for a card")


# Minor powers


def minors(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("minors")


class Influence(Inputs):
    by: By
    minor: Annotated[str, Choice("Minor power", minors, "minor power")]
    points: Annotated[int, Number("Points", -9, 9, stop=True, fill=lambda table, given: 1)]


@procedure("Buy influence", offered=full_game)
def influence(table: Table, given: Influence) -> None:
    """Adds influence on a minor power, at 1 CP a point."""
    # RB 24.5
    track = f"influence:{given.minor}"
    table.add(given.by, track, given.points)
    table.say(f"{table.label(given.by, track)} {given.points:+}")


def with_influence(table: Table, given: Given) -> list[str] | None:
    if "minor" not in given:
        return None
    track = f"influence:{given['minor']}"
    return [power for power in table.factions if table.count(power, track)] or None


class Status(Inputs):
    minor: Annotated[str, Choice("Minor power", minors, "minor power")]
    among: Annotated[
        list[str], Faction("Who rolls", many=True, stop=True, fill=with_influence)
    ] = []
    rolls: Rolls = None
    ally: Annotated[
        str | None,
        Faction("Or just its ally", lambda table, given: [*table.factions, NOBODY]),
    ] = None


def roll_for_minor(table: Table, given: Status) -> str:
    """RB 24.6. Returns the winner: of equal totals, the first in impulse order."""
    rollers = [power for power in table.factions if power in given.among]
    if not rollers:
        raise Refusal("Say who rolls, or give its ally.", "among")
    faces = dice.take(table, "rolls", given.rolls, len(rollers), dice.D6, table.names(rollers))
    totals = {}
    for power, face in zip(rollers, faces, strict=True):
        dice.note_pips(table, power, [face], by_app=not given.rolls)
        its_influence = table.count(power, f"influence:{given.minor}")
        totals[power] = face + its_influence
        table.show(f"{table.name(power)}: {face} + {its_influence} = {totals[power]}")
    return max(totals, key=lambda power: totals[power])


@procedure("Minor power's status", offered=full_game)
def minor_status(table: Table, given: Status) -> Outcome:
    """Each power rolls a die, in impulse order, and adds its influence. The earlier wins a tie."""
    name = minors(table, {})[given.minor]
    ally = given.ally
    if ally is None:
        ally = roll_for_minor(table, given)
        if MINOR_RESOLVED.get(table, given.minor):
            table.warn(f"{name} has been resolved this turn already.")
        MINOR_RESOLVED.set(table, given.minor, to=True)
    if ally == NOBODY:
        MINOR_ALLY.set(table, given.minor, to=None)
        table.say(f"{name} goes to nobody")
    else:
        MINOR_ALLY.set(table, given.minor, to=ally)
        table.say(f"{name} goes to {table.name(ally)}")
    return {"ally": ally}


# Major powers that have no player: SB, "Games with 2 to 5 Players"


def activate_for(table: Table, power: str, ally: str) -> None:
    ACTIVATED.set(table, power, to=Activation(ally, baseline=total(table, power, "vp")))
    SEAT.set(table, power, to=table.seat(ally))


def settle_ally(table: Table, power: str) -> None:
    """The ally gains or loses 1 VP for each full 2 that the power has moved from its baseline."""
    activation = ACTIVATED.get(table, power)
    if activation is None:
        return
    moved = total(table, power, "vp") - activation.baseline
    vp = trunc(moved / VP_PER_ALLY_VP)
    if not vp:
        return
    baseline = activation.baseline + VP_PER_ALLY_VP * vp
    ACTIVATED.set(table, power, to=replace(activation, baseline=baseline))
    points.grant(table, activation.ally, "ally", vp)
    table.say(f"{table.name(activation.ally)} {vp:+} VP for its ally, {table.name(power)}")


class Activate(Inputs):
    power: Annotated[str, Faction("Power", lambda table, given: powers.seatless(table))]
    ally: Annotated[str, Faction("Its ally", lambda table, given: [*powers.seated(table), NOBODY])]


@procedure("Activate or deactivate a power", offered=lambda table: bool(powers.seatless(table)))
def activate(table: Table, given: Activate) -> None:
    """Gives a power that has no player to an ally, or with none makes it inactive."""
    settle_ally(table, given.power)
    if given.ally == NOBODY:
        ACTIVATED.set(table, given.power, to=None)
        SEAT.set(table, given.power, to=None)
        table.say(f"{table.name(given.power)} is inactive")
    else:
        activate_for(table, given.power, given.ally)
        table.say(f"{table.name(given.power)} is activated as {table.name(given.ally)}'s ally")
