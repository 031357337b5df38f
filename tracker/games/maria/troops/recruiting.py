"""New troops, bought in winter or given by politics."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.games.maria.combat.hands import PACK, PAID
from tracker.games.maria.politics.subsidies import is_cut_off
from tracker.games.maria.state import RECRUITED
from tracker.games.maria.troops.armies import ARMIES
from tracker.rules.armies import reinforcing
from tracker.rules.armies.reinforcing import Gain
from tracker.rules.duel import payments
from tracker.rules.duel.cards import Card
from tracker.rules.fields import Faction, Force, Given, Number, YesNo
from tracker.rules.procedure import Outcome, procedure
from tracker.state.table import Table


def recruited(table: Table) -> tuple[str, ...]:
    return RECRUITED.get(table) or ()


def next_to_recruit(table: Table, given: Given) -> str | None:
    waiting = [power for power in table.active if power not in recruited(table)]
    return next((power for power in waiting if power in table.own), None)


def are_bought(table: Table, given: Given) -> bool:
    return not given.get("free")


class Recruit(Gain):
    by: Annotated[str, Faction("Power", fill=next_to_recruit)]
    troops: Annotated[int, Number("Troops", high=48)]
    back: Annotated[list[str], reinforcing.BACK] = []
    to: Annotated[Force, reinforcing.shares_field(ARMIES)] = {}
    free: Annotated[bool, YesNo("Free", help="Yes if a Political Card gives them")] = False
    values: Annotated[list[Card], replace(PAID, when=are_bought)] = []
    cards: Annotated[int, replace(payments.COUNT, when=are_bought)] = 0


def reinforce(table: Table, given: Gain) -> None:
    if reinforcing.reinforce(table, given) and is_cut_off(table, given.by):  # RB 13
        table.warn(f"{table.name(given.by)} has no major fortress for a general to re-enter on.")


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
    payments.pay(table, PACK, given.by, cost, given.values, given.cards)
    if table.step.stage == "winter":
        RECRUITED.set(table, to=(*recruited(table), given.by))
    elif given.by != "saxony" and not table.standalone:  # RB 19.3
        table.warn("Troops are usually bought only in winter.")
    return {"cost": cost}
