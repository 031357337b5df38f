"""Paying a cost in Tactical Cards (RB 8)."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria.combat.duel import Card, worth
from tracker.rules.fields import Dice, Given, Number
from tracker.state.table import Table

LOWEST_CARD = 2
HIGHEST_CARD = 10
RESERVE = "R8"

VALUES = Dice(
    "Card values",
    (*range(LOWEST_CARD, HIGHEST_CARD + 1), RESERVE),
    (("t", 10), ("r", RESERVE)),
    rule="a card is 2 to 10, or r for a Reserve",
    help="Each card that is paid, of any suit. A Reserve is worth 8",
    stop=True,
)


def cards_named(table: Table, given: Given) -> int | None:
    return len(given.get("values", ())) or None


COUNT = Number("Or how many cards paid", high=60, fill=cards_named, help="Not their values")

Values = Annotated[list[Card], VALUES]
Count = Annotated[int, COUNT]
CountOrOne = Annotated[
    int, replace(COUNT, fill=lambda table, given: cards_named(table, given) or 1)
]


def pay(table: Table, power: str, cost: int, values: list[Card], count: int) -> None:
    """Pay a cost from a power's hand. Cards of any suit count, and no change is given."""
    if values:
        check_values(table, cost, values, count)
    else:
        check_count(table, cost, count)
    table.drop(power, "hand", count)


def check_values(table: Table, cost: int, values: list[Card], count: int) -> None:
    if count != len(values):
        named = words.count(len(values), "card")
        raise Refusal(f"The values are of {named}, not {count}.", "cards")
    points = sum(map(worth, values))
    table.show(f"Paid: {' + '.join(map(str, values))}, for a cost of {cost}")
    if points < cost:
        table.warn(f"The cards make {points} points, which is {cost - points} short.")


def check_count(table: Table, cost: int, count: int) -> None:
    cards = words.count(count, "card")
    if cost and not count:
        table.hint("No cards are given as paid, so the hand count stays as it is.")
    elif count * HIGHEST_CARD < cost:
        table.warn(f"{cards} cannot make {cost} points.")
    elif count > 1 and (count - 1) * LOWEST_CARD >= cost:
        table.warn(
            f"That takes {cards} from the hand, more than {cost} points can need. "
            f"For one card worth {count}, give values={count}."
        )
