"""The roll for a power's diplomatic status: RB 24.6."""

from typing import Annotated, Protocol

from tracker.errors import Refusal
from tracker.games.virgin_queen.diplomacy import allies, influence
from tracker.games.virgin_queen.diplomacy.influence import influence_on, name_of
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import NOBODY, Rolls, seated, seatless
from tracker.games.virgin_queen.state import MINOR_RESOLVED
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number, Units, answer_is, in_play, usually
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# Who gains in the roll for Scotland if 3 of its spaces have that faith
SCOTTISH_FAITH = {"catholic": "france", "protestant": "protestant"}
FAITH_BONUS = 2

FAITH = Choice(
    "Scotland's faith",
    ("neither", *SCOTTISH_FAITH),
    stop=True,
    when=answer_is("minor", "scotland"),
    help="That of 3 or more of its spaces. Catholic gives France 2, and Protestant its own 2",
)
BONUS = Units("From cards", in_play, "power", usual=usually(None), help="As in France 2")


def competitors(table: Table, target: str) -> list[str]:
    """List the powers with a marker there or, where markers are unknown, with influence there."""
    with_influence = [power for power in table.factions if influence_on(table, power, target)]
    return list(influence.markers(table, target)) or with_influence


def defenders(table: Table, target: str, attacker: str) -> list[str]:
    """List the powers that roll after a declaration of war on the target (RB 9.4)."""
    left_out = (attacker, influence.deactivator(table, target))
    return [power for power in competitors(table, target) if power not in left_out]


class StatusRoll(Protocol):
    """The inputs that a roll for diplomatic status needs."""

    minor: str
    rolls: list[int] | None
    faith: str
    bonus: dict[str, int] | None


def ranking(table: Table, rollers: list[str], given: StatusRoll) -> list[str]:
    """Roll for each power and rank them by total. A tie goes to the earlier in impulse order."""
    influence.bring_in(table, given.minor)
    faces = dice.take(table, "rolls", given.rolls, len(rollers), dice.D6, table.names(rollers))
    totals = {}
    sums = []
    for power, face in zip(rollers, faces, strict=True):
        dice.note_pips(table, power, [face], by_app=not given.rolls)
        parts = [face, influence_on(table, power, given.minor)]
        if SCOTTISH_FAITH.get(given.faith) == power:
            parts.append(FAITH_BONUS)
        if given.bonus and power in given.bonus:
            parts.append(given.bonus[power])
        totals[power] = sum(parts)
        sums.append(f"{table.name(power)} {' + '.join(map(str, parts))} = {totals[power]}")
    table.show(", ".join(sums))
    return sorted(totals, key=lambda power: -totals[power])


def mark_resolved(table: Table, target: str) -> None:
    if MINOR_RESOLVED.get(table, target):
        table.warn(f"{name_of(table, target)} has been resolved this turn already.")
    MINOR_RESOLVED.set(table, target, to=True)


def usual_rollers(table: Table, given: Given) -> list[str] | None:
    if "minor" not in given:
        return None
    return competitors(table, given["minor"]) or None


def has_keys(table: Table, given: Given) -> bool:
    return allies.home_key(table, given.get("minor", "")) is not None


def key_is_known(table: Table, given: Given) -> bool:
    key = allies.home_key(table, given["minor"])
    return key is not None and KEYS.is_confirmed(table, key)


def named_power(table: Table, given: Given) -> str | None:
    return given.get("power")


class Status(Inputs):
    power: Annotated[
        str | None, Faction("Major power", lambda table, given: seatless(table), asked=True)
    ] = None
    minor: Annotated[str, Choice("Minor power", influence.targets, "minor power", fill=named_power)]
    among: Annotated[list[str], Faction("Who rolls", many=True, stop=True, fill=usual_rollers)] = []
    rolls: Rolls = None
    faith: Annotated[str, FAITH] = "neither"
    ally: Annotated[
        str | None,
        Faction("Or its ally, with no roll", lambda table, given: [*table.factions, NOBODY]),
    ] = None
    bonus: Annotated[dict[str, int] | None, BONUS] = None
    keys: Annotated[
        int | None,
        Number(
            "Keys that move",
            high=1,
            when=has_keys,
            asked_if=key_is_known,
            help="0 if its key is lost or in unrest",
        ),
    ] = None


def roll_for_ally(table: Table, given: Status) -> str:
    """Roll for a power's status, and name its new ally, or NOBODY if a deactivator wins."""
    rollers = [power for power in table.factions if power in given.among]
    if not rollers:
        raise Refusal("Say who rolls, or give its ally.", "among")
    winner = ranking(table, rollers, given)[0]
    mark_resolved(table, given.minor)
    if winner != influence.deactivator(table, given.minor):
        return winner
    table.show(f"{table.name(winner)} wins, and can only deactivate it.")
    return NOBODY


@procedure("Minor power's status", synonyms=("activate",))
def minor_status(table: Table, given: Status) -> Outcome:
    """Each power with a marker adds its influence to a die. It also activates a major power."""
    ally = given.ally or roll_for_ally(table, given)
    new_ally = None if ally == NOBODY else ally
    table.settle(f"status-{given.minor}")
    if not influence.is_major(table, given.minor):
        allies.set_minors_ally(table, given.minor, new_ally, given.keys)
    elif new_ally and new_ally not in seated(table):
        raise Refusal(f"{table.name(ally)} has no player, so it cannot run another power.", "ally")
    else:
        allies.set_majors_ally(table, given.minor, new_ally)
    return {"ally": ally}


def owe_status(table: Table, power: str, attacker: str) -> None:
    """Ask for the roll that decides who runs an inactive major power under attack (SB p. 12)."""
    among = ",".join(defenders(table, power, attacker))
    text = f"Roll for who runs {table.name(power)}. The winner may join its war"
    table.follow_up(f"status-{power}", text, "minor-status", minor=power, among=among)
