"""Tactical Cards: draws, and what trains and hussars cost."""

from typing import Annotated

from tracker.games.maria.combat.hands import PACK, Values
from tracker.games.maria.politics.subsidies import is_cut_off, pay_subsidies
from tracker.games.maria.powers import By, advanced, allied, saxon_side
from tracker.games.maria.state import SAXONY_DREW
from tracker.rules.duel import payments
from tracker.rules.fields import Faction, Given, Numbers, YesNo, active
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


def own_draw(table: Table, power: str) -> int:
    """Count a power's cards before subsidies: its usual draw, plus its income."""
    if power == "saxony" and saxon_side(table) == "austrian":
        column = "As Austria's ally"  # RB 19.3
    elif advanced(table):
        column = "Draw"  # RB 8
    else:
        column = "Introductory draw"  # RB 14
    base = table.figure("powers", power, column)
    income = table.count(power, "income")  # RB 17.5
    change = f", income {income:+}" if income else ""
    table.show(f"{table.name(power)}: draw {base}{change}")
    return max(0, base + income)


def draw(table: Table, powers: list[str]) -> None:
    """Count the Tactical Cards that these powers draw, with their subsidies (RB 8)."""
    drawn = dict.fromkeys(powers, 0)
    for power in powers:
        if is_cut_off(table, power):
            table.show(f"{table.name(power)}: nothing, with its major fortress lost")
        elif power == "saxony" and SAXONY_DREW.get(table) == table.turn:  # RB 19.3
            table.show("Saxony: nothing, having drawn already this turn")
        else:
            cards = own_draw(table, power)
            paid = pay_subsidies(table, power, cards, drawn)
            drawn[power] += cards - paid
    if "saxony" in powers:
        SAXONY_DREW.set(table, to=table.turn)
    for power, cards in drawn.items():
        table.add(power, "hand", cards)
    first, *others = drawn
    parts = [f"{table.name(first)} draws {drawn[first]}"]
    parts += [f"{table.name(power)} {drawn[power]}" for power in others]
    table.say(", ".join(parts))


class Train(Inputs):
    by: By
    values: Values = []
    cards: payments.CountOrOne


# RB 10.2
@procedure("Bring back a train")
def train(table: Table, given: Train) -> Outcome:
    """Pays for a supply train to re-enter on an empty friendly major fortress."""
    cost = table.figure("costs", "train", "Points")
    payments.pay(table, PACK, given.by, cost, given.values, given.cards)
    if is_cut_off(table, given.by):
        table.warn(f"{table.name(given.by)} has no major fortress for a train to re-enter on.")
    table.say(f"{table.name(given.by)} brings back a train for {cost} points")
    table.show("It cannot move in this phase.")
    return {"cost": cost}


def enemies_of_austria(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if not allied(table, power, "austria")]


class Hussars(Inputs):
    by: Annotated[str, Faction("Power", enemies_of_austria, fill=active)]
    paths: Annotated[
        list[int], Numbers("Paths", 1, 6, help="Each general's distance to his train, as in 4,4")
    ]
    values: Values = []
    cards: payments.Count = 0
    short: Annotated[bool, YesNo("Cannot pay", help="The whole hand goes")] = False


# RB 9
@procedure("Pay for hussars")
def hussars(table: Table, given: Hussars) -> Outcome:
    """Each general whose supply runs through a hussar costs the whole length of his path."""
    cost = sum(given.paths)
    table.show(f"{' + '.join(map(str, given.paths))} = {cost} points")
    if given.short:
        table.set(given.by, "hand", 0)
        table.say(f"{table.name(given.by)} cannot pay {cost} for hussars and gives up its hand")
        text = f"{table.name(given.by)} picks the unpaid generals, who are out of supply"
        table.owe_later(f"supply-{given.by}", text, "supply")
    else:
        payments.pay(table, PACK, given.by, cost, given.values, given.cards)
        table.say(f"{table.name(given.by)} pays {cost} points for hussars")
    return {"cost": cost}
