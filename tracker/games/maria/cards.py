"""Tactical Cards: draws, subsidies and payments."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria.powers import MINORS, By, advanced, allied, majors, saxon_side
from tracker.rules.fields import Faction, Given, Number, Numbers, YesNo, active
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

SUBSIDY = "subsidy/"  # subsidy/GIVER/TAKER: its last turn
SAXONY_DREW = "saxony-drew"  # the turn of its latest draw
COMPULSORY_TURNS = 3
HIGHEST_CARD = 10

CardsPaid = Annotated[
    int, Number("Cards paid", high=60, stop=True, help="How many, to keep the hand count right")
]


def subsidies(table: Table) -> dict[tuple[str, str], int]:
    """The contracts in force, each with its last turn."""
    found = {key.partition("/"): last for key, last in table.under(SUBSIDY).items()}
    return {(giver, taker): n for (giver, _, taker), n in found.items() if n >= table.turn}


def is_cut_off(table: Table, power: str) -> bool:
    return table.value(power, "capital") == "lost"


def own_draw(table: Table, power: str) -> int:
    column = "Draw" if advanced(table) else "Introductory draw"
    if power == "saxony" and saxon_side(table) == "austrian":
        column = "As Austria's ally"
    base, income = table.figure("powers", power, column), table.count(power, "income")
    table.show(f"{table.name(power)}: draw {base}" + (f", income {income:+}" if income else ""))
    return max(0, base + income)


def draw(table: Table, powers: list[str]) -> None:
    drawn = dict.fromkeys(powers, 0)
    for power in powers:
        if is_cut_off(table, power):
            table.show(f"{table.name(power)}: nothing, with its major fortress lost")
        elif power == "saxony" and table.get(SAXONY_DREW) == table.turn:
            table.show("Saxony: nothing, having drawn already this turn")
        else:
            cards = own_draw(table, power)
            drawn[power] += cards - pay_subsidies(table, power, cards, drawn)
    if "saxony" in powers:
        table.put(SAXONY_DREW, table.turn)
    for power, cards in drawn.items():
        table.add(power, "hand", cards)
    first, *rest = [(table.name(power), cards) for power, cards in drawn.items()]
    table.say(", ".join([f"{first[0]} draws {first[1]}", *(f"{name} {n}" for name, n in rest)]))


def pay_subsidies(table: Table, power: str, cards: int, drawn: dict[str, int]) -> int:
    """Passes on the cards that this power has promised, and returns how many it parts with."""
    paid = 0
    for (giver, taker), last in subsidies(table).items():
        if giver != power or paid == cards:
            continue
        if is_cut_off(table, taker):
            paid += table.option("blocked-subsidy") == "lost"
            table.show(f"{table.name(taker)} cannot receive its subsidy")
        else:
            paid += 1
            drawn[taker] = drawn.get(taker, 0) + 1
            table.show(f"{table.name(giver)} passes 1 to {table.name(taker)}")
        if last == table.turn:
            table.warn(f"{table.name(giver)}'s subsidy to {table.name(taker)} ends with this card.")
    return paid


def pay(table: Table, power: str, points: int, cards: int) -> None:
    table.drop(power, "hand", cards)
    if points and not cards:
        table.hint("No cards are given as paid, so the hand count stays as it is.")
    elif cards * HIGHEST_CARD < points:
        table.warn(f"{words.count(cards, 'card')} cannot make {points} points.")


class Subsidy(Inputs):
    by: Annotated[str, Faction("Giver", majors, fill=lambda table, given: "france")]
    to: Annotated[
        str,
        Faction("To", fill=lambda _, given: "bavaria" if given.get("by") == "france" else None),
    ]
    turns: Annotated[int, Number("Turns", high=12, help="How many more draws; 0 cancels it")]


def has_drawn(table: Table, power: str) -> bool:
    steps = list(table.setup.steps)
    stage = "austria" if power == "pragmatic" else power
    return steps.index(table.step.id) > steps.index(f"{stage}.draw")


@procedure("Subsidy")
def subsidy(table: Table, given: Subsidy) -> Outcome:
    """Starts, renews or cancels a contract for 1 card a turn out of the giver's draw."""
    giver, taker = table.name(given.by), table.name(given.to)
    if given.by == given.to:
        raise Refusal(f"{giver} cannot subsidise itself.", "to")
    last = table.turn + given.turns - (not has_drawn(table, given.by))
    last = min(last, table.setup.scenario.last_turn)
    if (given.by, given.to) == ("france", "bavaria") and last < COMPULSORY_TURNS:
        table.warn("France must subsidise Bavaria until turn 3.")
    table.put(f"{SUBSIDY}{given.by}/{given.to}", last if given.turns else None)
    if not given.turns:
        table.say(f"{giver} no longer subsidises {taker}")
        return {"until": None}
    if not allied(table, given.by, given.to):
        table.warn("Subsidies go only to allies.")
    if table.setup.players == 2 and given.to not in MINORS:
        table.warn("With two players, subsidies go only to minor powers.")
    table.say(f"{giver} subsidises {taker} through turn {last}")
    return {"until": last}


class Train(Inputs):
    by: By
    cards: Annotated[int, Number("Cards paid", high=60, stop=True, fill=lambda table, given: 1)]


@procedure("Bring back a train")
def train(table: Table, given: Train) -> Outcome:
    """Pays for a supply train to re-enter on an empty friendly major fortress."""
    cost = table.figure("costs", "train", "Points")
    pay(table, given.by, cost, given.cards)
    table.say(f"{table.name(given.by)} brings back a train for {cost} points")
    table.show("It cannot move in this phase.")
    return {"cost": cost}


def hussars_victim(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if not allied(table, power, "austria")]


class Hussars(Inputs):
    by: Annotated[str, Faction("Power", hussars_victim, fill=active)]
    paths: Annotated[
        list[int], Numbers("Paths", 1, 6, help="Each general's distance to his train, as in 4,4")
    ]
    cards: CardsPaid = 0
    short: Annotated[bool, YesNo("Cannot pay", help="The whole hand goes")] = False


@procedure("Pay for hussars")
def hussars(table: Table, given: Hussars) -> Outcome:
    """Each general whose supply runs through a hussar costs the whole length of his path."""
    cost = sum(given.paths)
    table.show(f"{' + '.join(map(str, given.paths))} = {cost} points")
    if given.short:
        table.set(given.by, "hand", 0)
        table.say(f"{table.name(given.by)} cannot pay {cost} for hussars and gives up its hand")
        text = f"{table.name(given.by)} picks the unpaid generals, who are out of supply"
        table.owe(f"supply-{given.by}", text, "supply")
    else:
        pay(table, given.by, cost, given.cards)
        table.say(f"{table.name(given.by)} pays {cost} points for hussars")
    return {"cost": cost}
