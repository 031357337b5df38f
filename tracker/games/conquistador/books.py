"""The treasury as books: no ducat moves without a category."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador.common import By, rivals
from tracker.rules.fields import Choice, Faction, Number, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

BOOKS = "books/"  # books/NATION/TURN: ducats by category
LOANS = "loan/"
BY_HAND = "by hand"
CATEGORIES = (
    *("taxes", "event", "purchases", "bounds", "resources", "gold", "furs", "fisheries"),
    *("smuggling", "loot", "war", "upkeep", "transfers"),
)


class Statement(NamedTuple):
    turn: int
    opening: int
    lines: dict[str, int]
    closing: int


def book(
    table: Table, nation: str, category: str, ducats: int, field: str | None = None, turn: int = 0
) -> None:
    """`turn` is the turn that it belongs to, if it is entered late."""
    held = table.count(nation, "treasury")
    if held + ducats < 0:
        if table.standalone:
            return
        short = f"{table.name(nation)} has {held}: {-ducats - held} short"
        raise Refusal(f"That takes {-ducats} ducats, and {short}.", field)
    table.set(nation, "treasury", held + ducats)
    path = f"{BOOKS}{nation}/{turn or table.turn}"
    lines = dict(table.get(path, {}))
    lines[category] = lines.get(category, 0) + ducats
    table.put(path, {key: lines[key] for key in (*CATEGORIES, BY_HAND) if lines.get(key)} or None)


def take_up_to(table: Table, nation: str, category: str, ducats: int) -> int:
    paid = min(ducats, table.count(nation, "treasury"))
    book(table, nation, category, -paid)
    return paid


def transfer(table: Table, payer: str, payee: str, ducats: int) -> None:
    book(table, payer, "transfers", -ducats, "ducats")
    book(table, payee, "transfers", ducats)


def statements(table: Table, nation: str) -> Iterator[Statement]:
    balance = int(table.setup.start(nation, table.setup.tracks["treasury"]) or 0)
    turns = {int(turn): lines for turn, lines in table.under(f"{BOOKS}{nation}/").items()}
    for turn in sorted({*turns, table.turn}):
        lines = turns.get(turn, {})
        yield Statement(turn, balance, lines, balance := balance + sum(lines.values()))


def made_profit(table: Table, nation: str) -> bool:
    return sum(table.get(f"{BOOKS}{nation}/{table.turn - 1}", {}).values()) > 0


class Money(Inputs):
    by: By
    for_: Annotated[str, Choice("For", CATEGORIES, "category")]
    ducats: Annotated[int, Number("Ducats", -99_999, 99_999, help="Negative for money out")]


@procedure("Book ducats")
def money(table: Table, given: Money) -> None:
    """Enters any sum in or out under its category, for whatever you worked out on the table."""
    book(table, given.by, given.for_, given.ducats, "ducats")
    table.say(f"{table.name(given.by)} {given.ducats:+} ducats: {given.for_}")


class Payment(Inputs):
    by: Annotated[str, Faction("Who pays")]
    to: Annotated[str, Faction("To", rivals)]
    ducats: Annotated[int, Number("Ducats", 1)]
    due: Annotated[
        int | None,
        Number("Repay in turn", 1, 21, stop=True, help="For a loan; else leave it empty"),
    ] = None
    repay: Annotated[
        int,
        Number("Repay", when=lambda _, g: "due" in g, fill=lambda _, g: g.get("ducats"), stop=True),
    ] = 0
    terms: Annotated[str, Text("Terms", 120, help="Any treaty that goes with it")] = ""
    loan: Annotated[str, Text("Settles loan", 9, asked=True)] = ""


@procedure("Pay or lend to a nation")
def pay(table: Table, given: Payment) -> None:
    """Moves ducats between two treasuries. A loan comes up as owed in its turn."""
    transfer(table, given.by, given.to, given.ducats)
    verb = "lends" if given.due else "repays" if table.settle(f"loan-{given.loan}") else "pays"
    terms = f": {given.terms}" * bool(given.terms)
    table.say(f"{table.name(given.by)} {verb} {table.name(given.to)} {given.ducats}{terms}")
    if given.due:
        loan = {"by": given.to, "to": given.by, "ducats": given.repay, "due": given.due}
        table.append(LOANS, loan)
        call_loans(table)


def describe_loan(table: Table, loan: dict[str, object]) -> str:
    debtor, creditor = (table.name(str(loan[key])) for key in ("by", "to"))
    return f"{debtor} owes {creditor} {words.count(int(str(loan['ducats'])), 'ducat')}"


def open_loans(table: Table) -> dict[str, dict[str, object]]:
    return {key: loan for key, loan in table.under(LOANS).items() if "called" not in loan}


def call_loans(table: Table) -> None:
    for key, loan in open_loans(table).items():
        if table.get(LOANS + key)["due"] <= table.turn:
            inputs = {name: loan[name] for name in ("by", "to", "ducats")}
            table.owe(f"loan-{key}", describe_loan(table, loan), "pay", **inputs, loan=key)
            table.put(LOANS + key, loan | {"called": True})
