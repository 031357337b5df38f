"""The Action Phase: whose impulse it is, and passes. RB 11.

A table that names its cards enters each card first, and the power then spends it. One that only
counts enters the card last, which ends the impulse.
"""

from typing import Annotated

from tracker.games.virgin_queen import victory
from tracker.games.virgin_queen.cards import early_entries
from tracker.games.virgin_queen.powers import taking_part
from tracker.games.virgin_queen.state import (
    CARD_CP,
    CP_SPENT,
    DICE_CARD,
    EARLY_ENTRY,
    MISSES_IMPULSE,
    SPENDER,
)
from tracker.rules.fields import Faction, Number
from tracker.rules.impulses import Impulses, give_impulse, passes_in_a_row
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

IMPULSES = Impulses(lambda table: table.factions, taking_part)  # who plays the next card
UNTIL_IMPULSE_ENDS = "-optional"  # ends the key of a to-do that lasts no longer


def in_action(table: Table) -> bool:
    return table.standalone or (table.step.id == "action" and not table.finished)


def spender(table: Table) -> str | None:
    """Name the power that has played its card and is still in its impulse, if there is one."""
    return SPENDER.get(table) if table.step.id == "action" and table.go else None


def acting_power(table: Table) -> str:
    return spender(table) or IMPULSES.whose(table)


def end_impulse(table: Table) -> None:
    """Drop whatever lasts only as long as an impulse."""
    SPENDER.set(table, to=None)
    CARD_CP.set(table, to=0)
    CP_SPENT.set(table, to=0)
    DICE_CARD.clear(table)
    for key in table.owed_keys():
        if key.endswith(UNTIL_IMPULSE_ENDS):
            table.settle(key)


def count_cp(table: Table) -> None:
    """Add up the CP that the impulse's entries name, and warn if they outrun its card."""
    given = table.narration.inputs or {}
    power = spender(table)
    card_cp = CARD_CP.get(table)
    cost = given.get("points" if table.narration.procedure == "influence" else "cp", "")
    is_own = power and given.get("by", "protestant") == power  # only a rebellion names no power
    if not (is_own and card_cp and cost.isdecimal()) or CP_SPENT.was_written(table):
        return
    if early_entries.is_for_an_event(table):
        return
    CP_SPENT.add(table, amount=int(cost))
    if (spent := CP_SPENT.get(table)) > card_cp:
        table.warn(f"That makes {spent} CP on a card of {card_cp}. A treasure must pay the rest.")


def end_phase(table: Table) -> None:
    end_impulse(table)
    MISSES_IMPULSE.clear(table)
    EARLY_ENTRY.clear(table)


def hand_on(table: Table, power: str) -> None:
    IMPULSES.hand_on(table, power)
    pass_over_missed(table)


def skip_next(table: Table, power: str) -> None:
    table.say(f"{table.name(power)} misses its next impulse")
    MISSES_IMPULSE.set(table, power, to=True)
    if table.step.id == "action":
        pass_over_missed(table)


def pass_over_missed(table: Table) -> None:
    """Pass over a power that must miss its impulse. That is no pass, so it breaks a run of them."""
    while MISSES_IMPULSE.get(table, power := IMPULSES.whose(table)):
        MISSES_IMPULSE.set(table, power, to=False)
        table.show(f"{table.name(power)}'s impulse is passed over.")
        IMPULSES.hand_on(table, power)


def bar_to_passing(table: Table) -> str:
    """Say why the power with the impulse may not pass, if it may not (RB 11)."""
    if spender(table):
        return ""
    power = IMPULSES.whose(table)
    must_play = f"{table.name(power)} must play a card"
    hand = table.count(power, "hand")
    admin = table.count(power, "admin")
    if table.count(power, "home"):
        return f"{must_play}: its Home card is unplayed."
    if hand > admin:
        return f"{must_play}: it holds {hand} cards, and its admin rating is {admin}."
    return ""


def move_on(table: Table) -> bool:
    """End the impulse that is under way, or else pass. Say whether the phase goes on."""
    goes_on = True
    if power := spender(table):
        table.say(f"{table.name(power)} ends its impulse")
    else:
        if reason := bar_to_passing(table):
            table.warn(reason)
        goes_on = IMPULSES.take_pass(table)
    end_impulse(table)
    EARLY_ENTRY.clear(table)
    if goes_on:
        pass_over_missed(table)
        victory.check_sudden(table)
    return goes_on


class Jump(Inputs):
    to: Annotated[str, Faction("Impulse goes to", lambda table, given: taking_part(table))]
    passes: Annotated[
        int, Number("Passes in a row", high=5, fill=lambda table, given: passes_in_a_row(table))
    ]


@procedure("Give the impulse to a power", offered=in_action, gives_go=True)
def impulse(table: Table, given: Jump) -> None:
    """Gives the next impulse to any power, to put the order right."""
    end_impulse(table)
    give_impulse(table, given.to, given.passes)
    table.say(f"The impulse goes to {table.name(given.to)}")
