"""Paying a cost in the points of cards."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.rules.duel.cards import Card, Pack, worth
from tracker.rules.fields import Dice, Given, Number
from tracker.state.table import Table


def values_field(pack: Pack) -> Dice:
    text = "Each card that is paid, of any suit"
    field = Dice("Card values", pack.values, pack.letters, rule=pack.rule, help=text, stop=True)
    if not pack.reserve:
        return field
    reserve = f"R{pack.reserve}"
    return replace(
        field,
        faces=(*pack.values, reserve),
        letters=(*pack.letters, ("r", reserve)),
        rule=f"{pack.rule}, or r for a Reserve",
        help=f"{text}. A Reserve is worth {pack.reserve}",
    )


def cards_named(table: Table, given: Given) -> int | None:
    return len(given.get("values", ())) or None


COUNT = Number("Or how many cards paid", high=60, fill=cards_named, help="Not their values")

Count = Annotated[int, COUNT]
CountOrOne = Annotated[
    int, replace(COUNT, fill=lambda table, given: cards_named(table, given) or 1)
]


def pay(table: Table, pack: Pack, power: str, cost: int, values: list[Card], count: int) -> None:
    """Pay a cost from a power's hand. Cards of any suit count, and no change is given."""
    if values:
        check_values(table, cost, values, count)
    else:
        check_count(table, pack, cost, count)
    pack.take(table, power, count)


def check_values(table: Table, cost: int, values: list[Card], count: int) -> None:
    if count != len(values):
        named = words.count(len(values), "card")
        raise Refusal(f"The values are of {named}, not {count}.", "cards")
    points = sum(map(worth, values))
    table.show(f"Paid: {' + '.join(map(str, values))}, for a cost of {cost}")
    if points < cost:
        table.warn(f"The cards make {points} points, which is {cost - points} short.")


def check_count(table: Table, pack: Pack, cost: int, count: int) -> None:
    cards = words.count(count, "card")
    if cost and not count:
        table.hint("No cards are given as paid, so the hand count stays as it is.")
    elif count * max(pack.highest, pack.reserve) < cost:
        table.warn(f"{cards} cannot make {cost} points.")
    elif count > 1 and (count - 1) * pack.lowest >= cost:
        table.warn(
            f"That takes {cards} from the hand, more than {cost} points can need. "
            f"For one card worth {count}, give values={count}."
        )
