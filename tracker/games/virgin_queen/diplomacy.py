"""Wars, alliances, ransom, minor powers, and major powers that have no player."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.powers import ACTIVATED, ALLIANCE, WAR, By, Rolls, full_game
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, others
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.rules.tracks import total
from tracker.state import paths
from tracker.state.table import Table

MINOR_ALLY = "minor-ally/"
RESOLVED = "minor-resolved/"  # this turn
ENGLAND_SPAIN = {"england", "spain"}
GREAT_WAR_COST = 5
MARY = {"free": 0, "captured": 2, "executed": 3}  # off that cost


def is_great_war(table: Table, given: Given) -> bool:
    return {given.get("by"), given.get("against")} == ENGLAND_SPAIN


class Pair(Inputs):
    by: By
    against: Annotated[str, Faction("Against", others)]


class War(Pair):
    excommunicated: Annotated[bool, YesNo("Excommunication", stop=True, when=is_great_war)] = False
    mary: Annotated[str, Choice("Mary is", tuple(MARY), stop=True, when=is_great_war)] = "free"


@procedure("Declare war", offered=full_game)
def war(table: Table, given: War) -> Outcome:
    """Records a war. Only England against Spain has a known cost: read the others off the chart."""
    key, cost = powers.pair(table, given.by, given.against), None
    if table.get(WAR + key):
        raise Refusal(f"{table.names((given.by, given.against))} are at war already.", "against")
    if table.get(ALLIANCE + key):
        table.warn("They were allies this turn.")
    table.put(ALLIANCE + key, None)
    table.put(WAR + key, True)
    if {given.by, given.against} == ENGLAND_SPAIN:
        cost = max(1, GREAT_WAR_COST - 2 * given.excommunicated - MARY[given.mary])
    price = f", for {cost} CP" if cost else ""
    table.say(f"{table.name(given.by)} declares war on {table.name(given.against)}{price}")
    return {"cost": cost}


class Partners(Inputs):
    by: By
    with_: Annotated[str, Faction("With", others)]


@procedure("Make peace", offered=full_game)
def peace(table: Table, given: Partners) -> None:
    """Ends a war."""
    key, both = powers.pair(table, given.by, given.with_), table.names((given.by, given.with_))
    if not table.get(WAR + key):
        raise Refusal(f"{both} are not at war.", "with")
    if {given.by, given.with_} == ENGLAND_SPAIN:
        table.warn("By the rules, that war never ends.")
    table.put(WAR + key, None)
    table.say(f"{both} make peace")


@procedure("Alliance", offered=full_game)
def alliance(table: Table, given: Partners) -> None:
    """Records an alliance, which ends in winter. Given again, it is called off."""
    key, both = powers.pair(table, given.by, given.with_), table.names((given.by, given.with_))
    if table.get(WAR + key):
        table.warn(f"{both} are at war.")
    made = not table.get(ALLIANCE + key)
    table.put(ALLIANCE + key, made or None)
    table.say(f"{both} are {'allies until winter' if made else 'no longer allies'}")


class Ransom(Inputs):
    by: Annotated[str, Faction("Who pays")]
    to: Annotated[str, Faction("To the captor", others)]


@procedure("Ransom", offered=full_game)
def ransom(table: Table, given: Ransom) -> None:
    """The captor draws one card, and the leader goes home."""
    powers.move_cards(table, given.by, given.to, 1)
    table.say(f"{table.name(given.by)} ransoms a leader from {table.name(given.to)} for a card")


def minors(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("minors")


class Influence(Inputs):
    by: By
    minor: Annotated[str, Choice("Minor power", minors, "minor power")]
    points: Annotated[int, Number("Points", -9, 9, stop=True, fill=lambda table, given: 1)]


@procedure("Buy influence", offered=full_game)
def influence(table: Table, given: Influence) -> None:
    """Adds influence on a minor power, at 1 CP a point."""
    table.add(given.by, f"influence:{given.minor}", given.points)
    table.say(f"{table.label(given.by, f'influence:{given.minor}')} {given.points:+}")


def with_influence(table: Table, given: Given) -> list[str] | None:
    track = f"influence:{given.get('minor')}"
    return [power for power in table.factions if table.count(power, track)] or None


class Status(Inputs):
    minor: Annotated[str, Choice("Minor power", minors, "minor power")]
    among: Annotated[
        list[str], Faction("Who rolls", many=True, stop=True, fill=with_influence)
    ] = []
    rolls: Rolls = None
    ally: Annotated[
        str | None,
        Faction("Or just its ally", lambda table, given: [*table.factions, "none"]),
    ] = None


@procedure("Minor power's status", offered=full_game)
def minor_status(table: Table, given: Status) -> Outcome:
    """Each power rolls a die, in impulse order, and adds its influence. The earlier wins a tie."""
    name, ally = minors(table, {})[given.minor], given.ally
    if ally is None:
        rollers = [power for power in table.factions if power in given.among]
        if not rollers:
            raise Refusal("Say who rolls, or give its ally.", "among")
        faces = dice.take(table, "rolls", given.rolls, len(rollers), dice.D6, table.names(rollers))
        sums = {}
        for power, face in zip(rollers, faces, strict=True):
            dice.note_pips(table, power, [face], by_app=not given.rolls)
            sums[power] = face + table.count(power, f"influence:{given.minor}")
            table.show(f"{table.name(power)}: {face} + {sums[power] - face} = {sums[power]}")
        ally = max(sums, key=lambda power: sums[power])
        if table.get(RESOLVED + given.minor):
            table.warn(f"{name} has been resolved this turn already.")
        table.put(RESOLVED + given.minor, True)
    table.put(MINOR_ALLY + given.minor, None if ally == "none" else ally)
    table.say(f"{name} goes to {'nobody' if ally == 'none' else table.name(ally)}")
    return {"ally": ally}


def seatless(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if power not in powers.seated(table)]


def activate_for(table: Table, power: str, ally: str) -> None:
    table.put(ACTIVATED + power, {"ally": ally, "baseline": total(table, power, "vp")})
    table.put(paths.SEAT + power, table.seat(ally))


def settle_ally(table: Table, power: str) -> None:
    """The ally gains or loses 1 VP for each full 2 that the power has moved from its baseline."""
    if terms := table.get(ACTIVATED + power):
        vp = int((total(table, power, "vp") - terms["baseline"]) / 2)
        if vp:
            table.put(ACTIVATED + power, terms | {"baseline": terms["baseline"] + 2 * vp})
            points.grant(table, terms["ally"], "ally", vp)
            table.say(f"{table.name(terms['ally'])} {vp:+} VP for its ally, {table.name(power)}")


class Activate(Inputs):
    power: Annotated[str, Faction("Power", seatless)]
    ally: Annotated[str, Faction("Its ally", lambda table, _: [*powers.seated(table), "none"])]


@procedure("Activate or deactivate a power", offered=lambda table: bool(seatless(table, {})))
def activate(table: Table, given: Activate) -> None:
    """Gives a power that has no player to an ally, or with none makes it inactive."""
    settle_ally(table, given.power)
    if given.ally == "none":
        table.put(ACTIVATED + given.power, None)
        table.put(paths.SEAT + given.power, None)
        table.say(f"{table.name(given.power)} is inactive")
    else:
        activate_for(table, given.power, given.ally)
        table.say(f"{table.name(given.power)} is activated as {table.name(given.ally)}'s ally")
