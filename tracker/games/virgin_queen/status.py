"""The roll for a power's diplomatic status (RB 24.6), and war on a minor power (RB 9.4)."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import allies, influence, wars
from tracker.games.virgin_queen.influence import Target, influence_on, name_of
from tracker.games.virgin_queen.powers import NOBODY, By, Rolls, seated
from tracker.games.virgin_queen.state import MAY_INTERVENE, MINOR_RESOLVED, MINOR_WAR, SHUT_OUT
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number, Units, in_play
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# Who gains in the roll for Scotland if 3 of its spaces have that faith
SCOTTISH_FAITH = {"catholic": "france", "protestant": "protestant"}
FAITH_BONUS = 2
CHANCES_TO_INTERVENE = 2  # the winner's, then the runner-up's

Faith = Annotated[
    str,
    Choice(
        "3 spaces there are",
        ("neither", *SCOTTISH_FAITH),
        stop=True,
        when=lambda table, given: given.get("minor") == "scotland",
        help="Catholic gives France 2, and Protestant gives the Protestant 2",
    ),
]
Bonus = Annotated[dict[str, int] | None, Units("From cards", in_play, "power", help="As france:2")]


def competitors(table: Table, target: str) -> list[str]:
    """Where the markers are not known, as for Portugal, those who have bought influence."""
    return list(influence.markers(table, target)) or with_influence(table, target)


def with_influence(table: Table, target: str) -> list[str]:
    return [power for power in table.factions if influence_on(table, power, target)]


def defenders(table: Table, target: str, attacker: str) -> list[str]:
    """Those who roll after a declaration of war."""
    left_out = (attacker, influence.deactivator(table, target))
    return [power for power in competitors(table, target) if power not in left_out]


def ranking(table: Table, rollers: list[str], given: "Status | MinorWar") -> list[str]:
    """The highest total first. Of equal totals, the first in impulse order."""
    faces = dice.take(table, "rolls", given.rolls, len(rollers), dice.D6, table.names(rollers))
    totals = {}
    for power, face in zip(rollers, faces, strict=True):
        dice.note_pips(table, power, [face], by_app=not given.rolls)
        parts = [face, influence_on(table, power, given.minor)]
        if SCOTTISH_FAITH.get(given.faith) == power:
            parts.append(FAITH_BONUS)
        if given.bonus and power in given.bonus:
            parts.append(given.bonus[power])
        totals[power] = sum(parts)
        table.show(f"{table.name(power)}: {' + '.join(map(str, parts))} = {totals[power]}")
    return sorted(totals, key=lambda power: -totals[power])


def mark_resolved(table: Table, target: str) -> None:
    if MINOR_RESOLVED.get(table, target):
        table.warn(f"{name_of(table, target)} has been resolved this turn already.")
    MINOR_RESOLVED.set(table, target, to=True)


def usual_rollers(table: Table, given: Given) -> list[str] | None:
    return competitors(table, given["minor"]) or None if "minor" in given else None


def has_keys(table: Table, given: Given) -> bool:
    return given.get("minor") in allies.KEYS


class Status(Inputs):
    minor: Target
    among: Annotated[list[str], Faction("Who rolls", many=True, stop=True, fill=usual_rollers)] = []
    rolls: Rolls = None
    faith: Faith = "neither"
    ally: Annotated[
        str | None,
        Faction("Or just its ally", lambda table, given: [*table.factions, NOBODY]),
    ] = None
    bonus: Bonus = None
    keys: Annotated[
        int | None,
        Number("Keys that move", high=1, when=has_keys, help="0 if its key is lost or in unrest"),
    ] = None


def rollers_of(table: Table, given: Status) -> list[str]:
    """Release 1.0 took dice only for those whose influence was entered. So few still serve."""
    rollers = [power for power in table.factions if power in given.among]
    if not rollers:
        raise Refusal("Say who rolls, or give its ally.", "among")
    was_typed = "among" not in (table.narration.filled or ())
    if was_typed or not given.rolls or len(given.rolls) >= len(rollers):
        return rollers
    holders = with_influence(table, given.minor)
    buyers = [
        power
        for power in holders
        if influence_on(table, power, given.minor) > influence.opening(table, power, given.minor)
    ]
    for fewer in (holders, buyers):
        if len(fewer) == len(given.rolls):
            table.warn(f"Only {table.names(fewer)} rolled. By the rules {table.names(rollers)} do.")
            return fewer
    return rollers


def roll_for_ally(table: Table, given: Status) -> str:
    winner = ranking(table, rollers_of(table, given), given)[0]
    mark_resolved(table, given.minor)
    if winner != influence.deactivator(table, given.minor):
        return winner
    table.show(f"{table.name(winner)} wins, and can only deactivate it.")
    return NOBODY


@procedure("Minor power's status")
def minor_status(table: Table, given: Status) -> Outcome:
    """Each power with a marker rolls a die and adds its influence. The earlier wins a tie."""
    ally = given.ally or roll_for_ally(table, given)
    new_ally = None if ally == NOBODY else ally
    table.settle(f"status-{given.minor}")
    if not influence.is_major(table, given.minor):
        allies.give_minor(table, given.minor, new_ally, given.keys)
    elif new_ally and new_ally not in seated(table):
        raise Refusal(f"{table.name(ally)} has no player, so it cannot run another power.", "ally")
    else:
        allies.give_major(table, given.minor, new_ally)
    return {"ally": ally}


def owe_status(table: Table, power: str, attacker: str) -> None:
    """SB p. 12: war on an inactive major power decides who runs it."""
    among = ",".join(defenders(table, power, attacker))
    text = f"Roll for who runs {table.name(power)}. The winner may join its war"
    table.follow_up(f"status-{power}", text, "minor-status", minor=power, among=among)


# War on a minor power


def true_minors(table: Table, given: Given) -> dict[str, str]:
    names = influence.targets(table)
    return {minor: names[minor] for minor in names if not influence.is_major(table, minor)}


def usual_defenders(table: Table, given: Given) -> list[str] | None:
    if "minor" not in given or "by" not in given:
        return None
    return defenders(table, given["minor"], given["by"]) or None


class MinorWar(Inputs):
    by: By
    minor: Annotated[str, Choice("Against", true_minors, "minor power")]
    among: Annotated[
        list[str], Faction("Who rolls", many=True, stop=True, fill=usual_defenders)
    ] = []
    rolls: Rolls = None
    faith: Faith = "neither"
    bonus: Bonus = None


@procedure("War on a minor power", later=True)
def minor_war(table: Table, given: MinorWar) -> Outcome:
    """The attacker loses its marker there for good. The others roll for the right to intervene."""
    name = name_of(table, given.minor)
    attacker = table.name(given.by)
    if MINOR_WAR.get(table, given.minor, given.by):
        raise Refusal(f"{attacker} is at war with {name} already.", "minor")
    if ally := allies.ally_of(table, given.minor):
        table.warn(f"{name} is {table.name(ally)}'s ally, so the rules allow no war on it alone.")
    if given.minor == "portugal":
        table.show("This needs Death of King Sebastian to have been played.")
    MINOR_WAR.set(table, given.minor, given.by, to=True)
    SHUT_OUT.set(table, given.minor, given.by, to=True)
    influence.set_influence(table, given.by, given.minor, 0)
    table.say(f"{attacker} declares war on {name}")

    rollers = [power for power in table.factions if power in given.among and power != given.by]
    ranked = ranking(table, rollers, given) if rollers else []
    mark_resolved(table, given.minor)
    chosen = ranked[:CHANCES_TO_INTERVENE]
    if chosen:
        MAY_INTERVENE.set(table, given.minor, to=tuple(chosen))
        text = f"{', or else '.join(map(table.name, chosen))} may intervene for {name}"
        table.say(text)
        table.follow_up(f"intervene-{given.minor}", text, "intervene", minor=given.minor)
    return {"may_intervene": chosen}


def attacked(table: Table, given: Given) -> dict[str, str]:
    return {minor: name_of(table, minor) for minor in MAY_INTERVENE.all(table)}


def first_attacked(table: Table, given: Given) -> str | None:
    return next(iter(MAY_INTERVENE.all(table)), None)


def entitled(table: Table, given: Given) -> list[str]:
    ranked = MAY_INTERVENE.get(table, given["minor"]) if "minor" in given else None
    return [*(ranked or ()), NOBODY]


class Intervene(Inputs):
    minor: Annotated[str, Choice("For", attacked, "minor power", fill=first_attacked)]
    ally: Annotated[str, Faction("Who intervenes", entitled)]


@procedure(
    "Intervene for a minor power", offered=lambda table: bool(attacked(table, {})), later=True
)
def intervene(table: Table, given: Intervene) -> None:
    """The roll's winner, or else its runner-up, may take the minor as an ally, and its war too."""
    MAY_INTERVENE.set(table, given.minor, to=None)
    table.settle(f"intervene-{given.minor}")
    if given.ally == NOBODY:
        table.say(f"Nobody intervenes for {name_of(table, given.minor)}")
        return
    for enemy in allies.enemies_of(table, given.minor):
        if enemy != given.ally:
            wars.begin_war(table, given.ally, enemy)
    allies.give_minor(table, given.minor, given.ally)
