"""Moving troops between stacked generals of one power."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED
from tracker.rules.armies import sheets, strengths
from tracker.rules.armies.generals import (
    AWAY,
    ArmyRules,
    General,
    army_rules,
    by_id,
    generals,
    keeps_sheet,
    set_troops,
)
from tracker.rules.fields import Faction, Force, Given, Options, Units
from tracker.rules.procedure import Inputs, Procedure, procedure
from tracker.state.table import Table


def on_own_sheets(table: Table, given: Given) -> Options:
    """List the generals on the board whose troops this terminal keeps."""
    kept = [each for each in generals(table).values() if strengths.is_kept_here(table, each)]
    return by_id(each for each in kept if not AWAY.get(table, each.id))


def power_of_stack(table: Table, given: Given) -> str | None:
    named = given.get("stack")
    return generals(table)[next(iter(named))].power if named else None


def has_any_sheet(table: Table) -> bool:
    return any(keeps_sheet(table, power) for power in army_rules(table).with_sheets(table))


class Transfer(Inputs):
    stack: Force
    by: str


def new_shares(table: Table, typed: dict[General, int]) -> dict[General, int]:
    """Share out the stack's troops. A general with no number gets the rest."""
    total = sum(table.count(general.power, general.id) for general in typed)
    rest = total - sum(troops for troops in typed.values() if troops != UNCOUNTED)
    shares = {general: rest if troops == UNCOUNTED else troops for general, troops in typed.items()}
    if sum(shares.values()) != total or not all(
        1 <= x <= army_rules(table).most for x in shares.values()
    ):
        raise sheets.misfit(table, "The stack keeps its total.")
    return shares


def transfer(table: Table, given: Transfer) -> None:
    """Two stacked generals of one power may share their troops anew at any time, in secret."""
    typed = {generals(table)[key]: troops for key, troops in given.stack.items()}
    rules = army_rules(table)
    if not 2 <= len(typed) <= rules.stack or any(each.power != given.by for each in typed):
        stacked = "two" if rules.stack == 2 else f"2 to {rules.stack}"
        wanted = f"{stacked} generals of one {rules.power_name.lower()}"
        raise Refusal(f"Name {wanted}, as in: {example(rules)}.", "stack")
    if list(typed.values()).count(UNCOUNTED) > 1:
        wanted = "one of them his" if len(typed) == 2 else "all but one of them their"
        raise Refusal(f"Give {wanted} new troops, as in: {example(rules)}.", "stack")
    shares = new_shares(table, typed)
    for general, troops in shares.items():
        set_troops(table, general, troops)
    table.say(f"{table.name(given.by)} changes its army sheet")
    table.whisper(given.by, words.series(f"{each.name} {x}" for each, x in shares.items()))


def example(rules: ArmyRules) -> str:
    return f" {rules.most - 1} ".join(rules.examples)


def transfer_procedure(rules: ArmyRules) -> Procedure:
    short = str(rules.most - 1).join(rules.short_examples)
    if rules.stack == 2:
        who = "One general, his new troops, and the other general, who gets the rest"
    else:
        who = "Each general with his new troops. One with no number gets the rest"
    generals_field = Units(
        "Stack",
        on_own_sheets,
        "general",
        rules.most,
        UNCOUNTED,
        secret=True,
        hidden_as_typed=True,
        help=f"{who}: {example(rules)}, or {short}",
    )

    class Form(Transfer):
        stack: Annotated[Force, generals_field]
        by: Annotated[str, Faction(rules.power_name, fill=power_of_stack, asked=True)]

    declared = procedure("Move troops within a stack", offered=has_any_sheet)
    return replace(declared(transfer), model=Form)
