"""The players' own deals (RB 21)."""

from typing import Annotated

from tracker.errors import Question, Refusal
from tracker.games.maria.politics import subsidies
from tracker.games.maria.state import DEALS, Deal
from tracker.rules.fields import Choice, Given, Number, Options, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


def by_number(table: Table, given: Given) -> Options:
    return {number: each.text for number, each in DEALS.all(table).items()}


def may_cancel(table: Table, given: Given) -> bool:
    return "text" not in given and DEALS.has_any(table)


class Terms(Inputs):
    text: Annotated[str, Text("Terms", 500, stop=True)] = ""
    deal: Annotated[str, Choice("Or cancel", by_number, "deal", stop=True, when=may_cancel)] = ""
    until: Annotated[
        int,
        Number(
            "Last turn",
            1,
            12,
            stop=True,
            fill=lambda table, given: table.turn,
            when=lambda table, given: "deal" not in given,
        ),
    ] = 0


@procedure("Make or cancel a deal", synonyms=("cancel-deal",))
def deal(table: Table, given: Terms) -> None:
    """Record a binding deal, which the home screen shows until it expires, or cancel one."""
    if given.deal:
        table.say(f"The players cancel a deal: {DEALS.all(table)[given.deal].text}")
        DEALS.set(table, number=given.deal, to=None)
        return
    if not given.text:
        raise Question("Give the deal's terms.", "text")
    if given.until < table.turn:
        raise Refusal(f"Turn {given.until} is already over.", "until")
    DEALS.add(table, value=Deal(given.text, given.until))
    table.say(f"The players make a deal through turn {given.until}: {given.text}")


def first_expired(table: Table) -> str | None:
    expired = (number for number, each in DEALS.all(table).items() if each.until < table.turn)
    return next(expired, None)


def end_expired_deals(table: Table) -> None:
    """Remove the deals that have run out, one at a time, as a removal may renumber another."""
    while number := first_expired(table):
        table.warn(f"This deal has expired: {DEALS.all(table)[number].text}")
        DEALS.set(table, number=number, to=None)


def with_subsidies(table: Table) -> list[Deal]:
    return [*DEALS.all(table).values(), *subsidies.as_deals(table)]
