"""New troops, bought in winter or given by politics."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria import powers
from tracker.games.maria.combat.duel import Card
from tracker.games.maria.politics.subsidies import is_cut_off
from tracker.games.maria.powers import MOST_TROOPS, generals, generals_of, is_removed
from tracker.games.maria.state import AWAY, RECRUITED
from tracker.games.maria.troops import new_troops, payments
from tracker.games.maria.troops.armies import require_numbers, secret_troops
from tracker.rules.fields import Choice, Faction, Force, Given, Number, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


def removed_generals(table: Table, given: Given) -> dict[str, str]:
    own = generals_of(table, given.get("by", ""))
    return powers.by_id(general for general in own if is_removed(table, general.id))


def keeps_sheet(table: Table, given: Given) -> bool:
    return powers.keeps_sheet(table, given.get("by", ""))


def only_general(table: Table, given: Given) -> list[str] | None:
    """Suggest a minor power's only general, since its new troops can go to nobody else."""
    own = generals_of(table, given.get("by", ""))
    return [own[0].id] if len(own) == 1 and given.get("troops") else None


def recruited(table: Table) -> tuple[str, ...]:
    return RECRUITED.get(table) or ()


def next_to_recruit(table: Table, given: Given) -> str | None:
    waiting = [power for power in table.active if power not in recruited(table)]
    return next((power for power in waiting if power in table.own), None)


class Gain(Inputs):
    by: Annotated[str, Faction("Power", fill=next_to_recruit)]
    troops: Annotated[int, Number("Troops", high=48)]
    back: Annotated[
        list[str],
        Choice(
            "Generals back",
            removed_generals,
            "removed general",
            many=True,
            fill=only_general,
            stop=True,
            when=lambda table, given: bool(removed_generals(table, given)),
            help="Each needs at least 1 of the new troops",
        ),
    ] = []
    to: Annotated[
        Force,
        replace(
            secret_troops("To whom (secret)", "Names with shares. Left empty, it is asked next"),
            when=keeps_sheet,
        ),
    ] = {}


def are_bought(table: Table, given: Given) -> bool:
    return not given.get("free")


class Recruit(Gain):
    free: Annotated[bool, YesNo("Free", help="Yes if a Political Card gives them")] = False
    values: Annotated[list[Card], replace(payments.VALUES, when=are_bought)] = []
    cards: Annotated[int, replace(payments.COUNT, when=are_bought)] = 0


def check_shares(given: Gain, returning: list[str]) -> None:
    one_gets_none = bool(given.to) and any(not given.to.get(key) for key in returning)
    if len(returning) > given.troops or one_gets_none:
        raise Refusal("Each returning general needs at least 1 new troop.", "troops")
    require_numbers(given.to, "to")
    if given.to and sum(given.to.values()) != given.troops:
        raise Refusal(f"The shares must add up to the {given.troops} new troops.", "to")


def check_room(table: Table, power: str, absent: list[str]) -> None:
    """Refuse more troops than the generals can command (RB 6). `absent` names removed ones."""
    room = MOST_TROOPS * (len(generals_of(table, power)) - len(absent))
    if table.count(power, "troops") > room:
        problem = f"{table.name(power)}'s generals can hold only {room} troops in all."
        remedy = f" Bring back {words.series(absent, 'or')} for more." if absent else ""
        raise Refusal(problem + remedy, "troops")


def reinforce(table: Table, given: Gain) -> None:
    """Add the new troops, and bring back each removed general who gets some."""
    removed = removed_generals(table, {"by": given.by})
    returning = [key for key in removed if key in given.back or given.to.get(key)]
    check_shares(given, returning)
    table.add(given.by, "troops", given.troops)
    if given.troops:
        check_room(table, given.by, [name for key, name in removed.items() if key not in returning])
        if not given.to and powers.keeps_sheet(table, given.by):
            new_troops.owe(table, given.by, given.troops)
    if returning and is_cut_off(table, given.by):  # RB 13
        table.warn(f"{table.name(given.by)} has no major fortress for a general to re-enter on.")
    for key in returning:
        AWAY.set(table, key, to=None)
        table.change_pieces(given.by, "general", 1)
        table.say(f"{removed[key]} returns")
    for key, troops in given.to.items():
        general = generals(table)[key]
        if key in removed:
            powers.set_troops(table, general, 0)
        if table.keeps(given.by, key):
            new_troops.give(table, general, troops)
        else:
            new_troops.tell_share(table, general, troops)


# RB 13, 17.5
@procedure("Recruit or gain troops", synonyms=("gain",), implies={"gain": {"free": "yes"}})
def recruit(table: Table, given: Recruit) -> Outcome:
    """Troops bought in winter, or free from a Political Card. Who gets them is secret."""
    name = table.name(given.by)
    troops = words.count(given.troops, "troop")
    if given.free:
        table.say(f"{name} gains {troops} from a Political Card")
        reinforce(table, given)
        return {"cost": 0}
    cost = given.troops * table.figure("costs", "troop", "Points")
    table.say(f"{name} recruits {troops} for {cost} points")
    reinforce(table, given)
    payments.pay(table, given.by, cost, given.values, given.cards)
    if table.step.stage == "winter":
        RECRUITED.set(table, to=(*recruited(table), given.by))
    elif given.by != "saxony" and not table.standalone:  # RB 19.3
        table.warn("Troops are usually bought only in winter.")
    return {"cost": cost}
