"""How the unmarried royals age, and how their ratings are corrected: RB 21.3."""

from typing import Annotated

from tracker.games.virgin_queen import happenings, overdue
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.royals import roster, wedding_bonuses
from tracker.games.virgin_queen.state import (
    AGED,
    DEAD,
    ELIGIBILITY,
    ELIGIBILITY_IN_DOUBT,
    QUEEN_INELIGIBLE,
    ROYAL_RETURNS,
    ROYALS_NAMED,
)
from tracker.rules import dice
from tracker.rules.fields import Choice, Dice, Given, Number, Roster, Row
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

ROLL_TO_STAY_YOUNG = 5  # a man who rolls this or more does not age


def turn_due(table: Table) -> int | None:
    """This turn at its own step, or else the earliest whose dice are owed."""
    is_done = AGED.get(table, table.turn)
    if table.step.id == "marriage.ageing" and not is_done:
        return table.turn
    if turn := overdue.earliest(table, "ageing"):
        return turn
    return None if is_done else table.turn


def men(table: Table, turn: int) -> list[str]:
    """List the men who roll for age. Leicester does not while Elizabeth is eligible (SB p. 33)."""
    is_spared = roster.rating(table, "elizabeth") != roster.GONE
    return [
        key
        for key in roster.pool(table)
        if key in roster.GROOMS
        and roster.arrival(table, key) <= turn
        and not (key == "leicester" and is_spared)
    ]


def grow_older(table: Table, key: str) -> str:
    """Take 1 from a royal's eligibility, and describe that for the log."""
    rating = roster.rating(table, key) - 1
    ELIGIBILITY.set(table, key, to=rating)
    return f"{roster.name(key)} {rating or 'leaves'}"


def age_women(table: Table) -> list[str]:
    AGED.set(table, table.turn, to=True)
    happenings.note(table, "ageing")
    return [grow_older(table, key) for key in roster.pool(table) if key in roster.BRIDES]


def rows(table: Table, given: Given) -> list[Row]:
    turn = turn_due(table)
    return [
        Row(key, roster.name(key), f"rated {roster.rating(table, key)}")
        for key in (men(table, turn) if turn else [])
    ]


def every_man(table: Table) -> dict[str, str]:
    return {key: royal.name for key, royal in roster.GROOMS.items()}


class Age(Inputs):
    rolls: Annotated[
        dict[str, list[int]], Roster(Dice("Die", help="5 or 6 keeps his rating"), rows, every_man)
    ]


@procedure("Royals age", offered=full_game)
def age(table: Table, given: Age) -> None:
    """Each unmarried woman loses 1 eligibility, and each man too unless he rolls 5 or 6."""
    turn = turn_due(table)
    if turn is None:
        happenings.refuse_repeat(table, "ageing", "The royals have already aged this turn")
    ROYALS_NAMED.set(table, to=True)
    older = []
    for key in men(table, turn):
        die = dice.pips(table, key, given.rolls.get(key), 1, roster.ROYALS[key].power)
        table.show(f"{roster.name(key)} rolls {die}")
        if die < ROLL_TO_STAY_YOUNG:
            older.append(grow_older(table, key))
    if not table.settle(overdue.key("ageing", turn)):
        older += age_women(table)
    table.say(f"Royals age: {', '.join(older)}" if older else "Nobody ages")


def leave_step(table: Table) -> None:
    """Age the women if the step was skipped. Ask for the men's dice if royals go by name."""
    wedding_bonuses.check_promise(table)
    if AGED.get(table, table.turn):
        return
    unrolled = men(table, table.turn)
    if older := age_women(table):
        table.say(f"Royals age: {', '.join(older)}")
    if unrolled and ROYALS_NAMED.get(table):
        text = f"Turn {table.turn}'s dice for the men's ageing"
        table.owe(overdue.key("ageing", table.turn), text, "age")
        return
    for key in unrolled:
        ELIGIBILITY_IN_DOUBT.set(table, key, to=True)


class RoyalRating(Inputs):
    who: Annotated[str, Choice("Royal", roster.names, "royal")]
    rating: Annotated[int, Number("Eligibility", high=9, help="0 for one who is out of the pool")]


@procedure("Correct a royal", offered=full_game)
def royal(table: Table, given: RoyalRating) -> None:
    """Puts a royal in the pool at any rating, or takes one out."""
    name = roster.name(given.who)
    roster.set_rating(table, given.who, given.rating)
    if given.rating == roster.GONE:
        table.say(f"{name} is out of the pool")
        return
    DEAD.set(table, given.who, to=False)
    if table.turn < roster.arrival(table, given.who):
        ROYAL_RETURNS.set(table, given.who, to=table.turn)
    if given.who == "elizabeth":
        QUEEN_INELIGIBLE.set(table, to=False)
    if roster.is_out_of_game(table, given.who):
        table.warn(f"{name} is out of this game, whatever the rating.")
    table.say(f"{name} is rated {given.rating}")
