"""Subsidy contracts (RB 20)."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria.powers import MINORS, allied, majors
from tracker.games.maria.state import SUBSIDY, Deal
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

COMPULSORY_TURNS = 3  # France must subsidise Bavaria for so many turns: RB 8


def in_force(table: Table) -> dict[tuple[str, str], int]:
    """Map each contract in force, as giver and taker, to its last turn."""
    return {pair: last for pair, last in SUBSIDY.all(table).items() if last >= table.turn}


def as_deals(table: Table) -> list[Deal]:
    return [
        Deal(f"{table.name(giver)} subsidises {table.name(taker)}", last)
        for (giver, taker), last in in_force(table).items()
    ]


def is_cut_off(table: Table, power: str) -> bool:
    """Whether an enemy holds a minor power's major fortress, so that it gets no cards (RB 8)."""
    return table.value(power, "capital") == "lost"


def pay_subsidies(table: Table, power: str, cards: int, drawn: dict[str, int]) -> int:
    """Add this power's promised cards to `drawn`, and return how many it gives up (RB 20)."""
    paid = 0
    for (giver, taker), last in in_force(table).items():
        if giver != power or paid == cards:
            continue
        if is_cut_off(table, taker):
            if table.option("blocked-subsidy") == "lost":
                paid += 1
            table.show(f"{table.name(taker)} cannot receive its subsidy")
        else:
            paid += 1
            drawn[taker] = drawn.get(taker, 0) + 1
            table.show(f"{table.name(giver)} passes 1 card to {table.name(taker)}")
        if last == table.turn:
            table.warn(f"{table.name(giver)}'s subsidy to {table.name(taker)} ends with this card.")
    return paid


def end_broken_contracts(table: Table, power: str) -> None:
    """End a power's subsidies from those who are no longer its allies (RB 20)."""
    for giver, taker in in_force(table):
        if taker == power and not allied(table, giver, taker):
            SUBSIDY.set(table, giver, taker, to=None)
            ended = f"{table.name(giver)}'s subsidy to {table.name(taker)} ends"
            table.warn(f"{ended}: they are no longer allies.")


def is_others_stage(table: Table, given: Given) -> bool:
    """Whether the giver is in doubt. It is mostly France, which renews Bavaria's subsidy."""
    return table.step.stage in ("prussia", "austria")


def usual_taker(table: Table, given: Given) -> str | None:
    return "bavaria" if given.get("by") == "france" else None


class Subsidy(Inputs):
    by: Annotated[
        str,
        Faction("Giver", majors, fill=lambda table, given: "france", stop_if=is_others_stage),
    ]
    to: Annotated[str, Faction("To", fill=usual_taker)]
    turns: Annotated[int, Number("Turns", high=12, help="How many more draws; 0 cancels it")]


def has_drawn(table: Table, power: str) -> bool:
    steps = list(table.setup.steps)
    stage = "austria" if power == "pragmatic" else power
    return steps.index(table.step.id) > steps.index(f"{stage}.draw")


# RB 20
@procedure("Subsidy")
def subsidy(table: Table, given: Subsidy) -> Outcome:
    """Start, renew or cancel a subsidy: 1 card a turn, out of the giver's draw."""
    giver = table.name(given.by)
    taker = table.name(given.to)
    if given.by == given.to:
        raise Refusal(f"{giver} cannot subsidise itself.", "to")
    first = table.turn + 1 if has_drawn(table, given.by) else table.turn
    last = min(first + given.turns - 1, table.setup.scenario.last_turn)
    if (given.by, given.to) == ("france", "bavaria") and last < COMPULSORY_TURNS:
        table.warn("France must subsidise Bavaria until turn 3.")
    SUBSIDY.set(table, given.by, given.to, to=last if given.turns else None)
    if not given.turns:
        table.say(f"{giver} no longer subsidises {taker}")
        return {"until": None}
    if not allied(table, given.by, given.to):
        table.warn("Subsidies go only to allies.")
    if table.setup.players == 2 and given.to not in MINORS:  # RB 24
        table.warn("With two players, subsidies go only to minor powers.")
    if (given.to, given.by) in in_force(table):
        SUBSIDY.set(table, given.to, given.by, to=None)
        table.warn(f"{taker}'s subsidy to {giver} ends: two powers can have only one subsidy.")
    table.say(f"{giver} subsidises {taker} through turn {last}")
    return {"until": last}
