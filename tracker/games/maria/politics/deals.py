"""The players' own deals (RB 21)."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria.politics import subsidies
from tracker.games.maria.state import DEALS, Deal
from tracker.rules.fields import Choice, Given, Number, Options, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


class NewDeal(Inputs):
    text: Annotated[str, Text("Terms", 500)]
    until: Annotated[
        int, Number("Last turn", 1, 12, stop=True, fill=lambda table, given: table.turn)
    ]


@procedure("Make a deal")
def deal(table: Table, given: NewDeal) -> None:
    """Records an open, binding deal. The tracker shows it, and calls it when it runs out."""
    if given.until < table.turn:
        raise Refusal(f"Turn {given.until} is already over.", "until")
    DEALS.add(table, value=Deal(given.text, given.until))
    table.say(f"Deal through turn {given.until}: {given.text}")


def by_number(table: Table, given: Given) -> Options:
    return {number: each.text for number, each in DEALS.all(table).items()}


class CancelDeal(Inputs):
    deal: Annotated[str, Choice("Deal", by_number, "deal")]


@procedure("Cancel a deal", offered=lambda table: bool(DEALS.all(table)))
def cancel_deal(table: Table, given: CancelDeal) -> None:
    """Ends a deal early, by agreement."""
    table.say(f"Deal cancelled: {DEALS.all(table)[given.deal].text}")
    DEALS.set(table, number=given.deal, to=None)


def first_expired(table: Table) -> str | None:
    expired = (number for number, each in DEALS.all(table).items() if each.until < table.turn)
    return next(expired, None)


def end_expired_deals(table: Table) -> None:
    """Remove the deals that have run out, one at a time, as a removal may renumber another."""
    while number := first_expired(table):
        table.warn(f"This deal has run out: {DEALS.all(table)[number].text}")
        DEALS.set(table, number=number, to=None)


def with_subsidies(table: Table) -> list[Deal]:
    return [*DEALS.all(table).values(), *subsidies.as_deals(table)]
