"""Each nation's accounts, in which every change of its treasury has a category."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador.common import By, rivals
from tracker.games.conquistador.state import BOOKS, LOANS, Loan
from tracker.rules.fields import Choice, Faction, Number, Text, answer_is
from tracker.rules.procedure import Inputs, procedure
from tracker.state.facts import Amounts
from tracker.state.table import Table

BY_HAND = "by hand"
WRITTEN_OFF = "written off"
CATEGORIES = (
    *("taxes", "event", "purchases", "bounds", "resources", "gold", "furs", "fisheries"),
    *("smuggling", "loot", "war", "upkeep", "transfers"),
)
TO_A_NATION = "nation"  # in place of a category: a payment or a loan, which is a transfer
LINES = (*CATEGORIES, BY_HAND, WRITTEN_OFF)  # in the order of a statement

is_to_a_nation = answer_is("for_", TO_A_NATION)


class Statement(NamedTuple):
    turn: int
    opening: int
    lines: Amounts
    closing: int


def book(
    table: Table,
    nation: str,
    category: str,
    ducats: int,
    field: str | None = None,
    turn: int | None = None,
) -> None:
    """Add ducats to a treasury, or take them. `turn` is for a debt from an earlier turn."""
    held = table.count(nation, "treasury")
    if held + ducats < 0:  # SPI 6.25
        if table.standalone:
            return
        short = f"{table.name(nation)} has {held}: {-ducats - held} short"
        raise Refusal(f"That takes {-ducats} ducats, and {short}.", field)
    table.set(nation, "treasury", held + ducats)
    add_line(table, nation, turn or table.turn, category, ducats)


def add_line(table: Table, nation: str, turn: int, category: str, ducats: int) -> None:
    lines = dict(BOOKS.get(table, nation, turn) or {})
    lines[category] = lines.get(category, 0) + ducats
    in_order = {line: lines[line] for line in LINES if lines.get(line)}
    BOOKS.set(table, nation, turn, to=in_order or None)


def rebook(table: Table, nation: str, figures: Amounts) -> None:
    """Replace this turn's figures in some categories, and move the treasury by the difference."""
    booked = BOOKS.get(table, nation, table.turn) or {}
    changes = {line: ducats - booked.get(line, 0) for line, ducats in figures.items()}
    before = sum(booked.get(line, 0) for line in figures)
    table.show(f"{table.name(nation)}: {sum(figures.values())} replaces {before}.")
    for line in sorted(changes, key=lambda line: changes[line] < 0):  # gains first
        book(table, nation, line, changes[line], nation)


def take_up_to(table: Table, nation: str, category: str, ducats: int) -> int:
    """Take the ducats, or the whole treasury if that is less. Return what was paid."""
    paid = min(ducats, table.count(nation, "treasury"))
    book(table, nation, category, -paid)
    return paid


def transfer(table: Table, payer: str, payee: str, ducats: int) -> None:
    book(table, payer, "transfers", -ducats, "ducats")
    book(table, payee, "transfers", ducats)


def opening_treasury(table: Table, nation: str) -> int:
    return int(table.setup.start(nation, table.setup.tracks["treasury"]) or 0)


def statements(table: Table, nation: str) -> Iterator[Statement]:
    """Yield a statement for this turn, and for each other turn in which money moved."""
    opening = opening_treasury(table, nation)
    by_turn = BOOKS.all(table, nation)
    for turn in sorted({*by_turn, table.turn}):
        booked = by_turn.get(turn, {})
        lines = {line: booked[line] for line in (*LINES, *booked) if line in booked}
        closing = opening + sum(lines.values())
        yield Statement(turn, opening, lines, closing)
        opening = closing


def write_off_overdrafts(table: Table) -> None:
    """Write off what the books show below 0, so that they equal the empty treasury.

    A correction may keep a payment that the nation can no longer afford. The treasury then stops at
    0, while the books take the whole sum.
    """
    if not BOOKS.was_written(table):
        return
    for nation in table.factions:
        if table.count(nation, "treasury") == 0:
            booked = sum(sum(lines.values()) for lines in BOOKS.all(table, nation).values())
            balance = opening_treasury(table, nation) + booked
            if balance < 0:
                add_line(table, nation, table.turn, WRITTEN_OFF, -balance)


def made_profit(table: Table, nation: str) -> bool:
    """Check whether the nation's treasury grew last turn (16.2.1 A)."""
    lines = BOOKS.get(table, nation, table.turn - 1) or {}
    return sum(lines.values()) > 0


class Money(Inputs):
    by: By
    for_: Annotated[
        str,
        Choice(
            "For",
            (*CATEGORIES, TO_A_NATION),
            "category",
            help="Choose nation to pay or lend to one",
        ),
    ]
    to: Annotated[str, Faction("Pays to", rivals, when=is_to_a_nation)]
    ducats: Annotated[
        int,
        Number(
            "Ducats", -99_999, 99_999, help="Negative for money out, unless it goes to a nation"
        ),
    ]
    due: Annotated[
        int | None,
        Number("Repay in turn", 1, 21, stop=True, when=is_to_a_nation, help="Only for a loan"),
    ] = None
    repay: Annotated[
        int,
        Number(
            "Ducats to repay",
            when=lambda table, given: "due" in given,
            fill=lambda table, given: given.get("ducats"),
            stop=True,
        ),
    ] = 0
    terms: Annotated[
        str, Text("Terms", 120, when=is_to_a_nation, help="Any treaty that goes with it")
    ] = ""
    loan: Annotated[str, Text("Repays loan", 9, when=is_to_a_nation, asked=True)] = ""


def pay_nation(table: Table, given: Money) -> None:
    """Move ducats between two treasuries, as a payment or a loan (SPI 6.25, 6.72)."""
    if given.ducats < 1:
        raise Refusal(f"A payment to a nation must be 1 or more, not {given.ducats}.", "ducats")
    transfer(table, given.by, given.to, given.ducats)
    if given.due:
        verb = "lends"
        loan = Loan(debtor=given.to, creditor=given.by, ducats=given.repay, due=given.due)
        LOANS.add(table, value=loan)
        call_loans(table)
    else:
        was_owed = table.settle(f"loan-{given.loan}")
        verb = "repays" if was_owed else "pays"
    ducats = words.count(given.ducats, "ducat")
    terms = f": {given.terms}" if given.terms else ""
    table.say(f"{table.name(given.by)} {verb} {table.name(given.to)} {ducats}{terms}")


@procedure(
    "Gain, pay or lend ducats",
    synonyms=("pay",),
    implies={"pay": {"for": TO_A_NATION}},
    titles={"pay": "Pay or lend to a nation"},
)
def money(table: Table, given: Money) -> None:
    """Any sum in or out of a treasury. A loan to a nation becomes a to-do when it is due."""
    if given.for_ == TO_A_NATION:
        pay_nation(table, given)
        return
    book(table, given.by, given.for_, given.ducats, "ducats")
    verb = "pays" if given.ducats < 0 else "gains"
    ducats = words.count(abs(given.ducats), "ducat")
    table.say(f"{table.name(given.by)} {verb} {ducats} ({given.for_})")


def describe_loan(table: Table, loan: Loan) -> str:
    ducats = words.count(loan.ducats, "ducat")
    return f"{table.name(loan.debtor)} owes {table.name(loan.creditor)} {ducats}"


def open_loans(table: Table) -> dict[str, Loan]:
    """Return the loans that have not yet fallen due, by number."""
    return {number: loan for number, loan in LOANS.all(table).items() if not loan.called}


def call_loans(table: Table) -> None:
    """Add a to-do for each loan that has fallen due."""
    for number, loan in open_loans(table).items():
        if loan.due <= table.turn:
            inputs = {"by": loan.debtor, "to": loan.creditor, "ducats": loan.ducats, "loan": number}
            table.owe_later(f"loan-{number}", describe_loan(table, loan), "pay", **inputs)
            LOANS.set(table, number=number, to=replace(loan, called=True))
