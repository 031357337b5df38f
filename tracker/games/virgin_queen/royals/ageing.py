"""How the unmarried royals age, and how their ratings are corrected: RB 21.3."""

from typing import Annotated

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
from tracker.rules import dice, once
from tracker.rules.fields import Choice, Dice, Given, Number, Roster, Row, answer_is
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

ROLL_TO_STAY_YOUNG = 5  # a man who rolls this or more does not age

is_correction = answer_is("does", "correct")


def men(table: Table) -> list[str]:
    """List the men who roll for age. Leicester does not while Elizabeth is eligible (SB p. 33)."""
    is_spared = roster.rating(table, "elizabeth") != roster.GONE
    return [
        key
        for key in roster.pool(table)
        if roster.is_groom(table, key) and not (key == "leicester" and is_spared)
    ]


def grow_older(table: Table, key: str) -> str:
    """Take 1 from a royal's eligibility, and describe that for the log."""
    rating = roster.rating(table, key) - 1
    ELIGIBILITY.set(table, key, to=rating)
    return f"{roster.name(table, key)} {f'falls to {rating}' if rating else 'is too old to wed'}"


def age_women(table: Table) -> list[str]:
    AGED.set(table, table.turn, to=True)
    return [grow_older(table, key) for key in roster.pool(table) if not roster.is_groom(table, key)]


def rows(table: Table, given: Given) -> list[Row]:
    """List the men for the form. A skipped turn's dice leave out those who have arrived since."""
    if is_correction(table, given):
        return []
    skipped = [turn for turn in range(1, table.turn) if table.is_owed(f"ageing-{turn}")]
    is_this_turns = table.step.id == "marriage.ageing" or AGED.get(table, table.turn)
    turn = table.turn if is_this_turns else max(skipped, default=table.turn)
    return [
        Row(key, roster.name(table, key), f"rated {roster.rating(table, key)}")
        for key in men(table)
        if roster.arrival(table, key) <= turn
    ]


def every_man(table: Table) -> dict[str, str]:
    return table.row_names("grooms")


class Age(Inputs):
    does: Annotated[
        str, Choice("Age or correct", ("age", "correct"), help="All age, or one is corrected")
    ]
    who: Annotated[str, Choice("Royal", roster.names, "royal", when=is_correction)]
    rating: Annotated[
        int, Number("Eligibility", high=9, when=is_correction, help="0 if no longer free to wed")
    ]
    rolls: Annotated[
        dict[str, list[int]], Roster(Dice("Die", help="5 or 6 keeps his rating"), rows, every_man)
    ]


@procedure(
    "Royals age, or correct a rating",
    offered=full_game,
    synonyms=("royal",),
    implies={"age": {"does": "age"}, "royal": {"does": "correct"}},
)
def age(table: Table, given: Age) -> None:
    """Each unmarried woman loses 1 eligibility, and each man too unless he rolls 5 or 6."""
    if given.does == "correct":
        correct(table, given)
        return
    was_skipped = table.settle(f"ageing-{table.turn}")
    is_repeat = AGED.get(table, table.turn) and not was_skipped
    once.record(table, "ageing", "This turn's ageing", table.turn, already=is_repeat)
    ROYALS_NAMED.set(table, to=True)
    older = []
    for key in men(table):
        die = dice.pips(table, key, given.rolls.get(key), 1, roster.printed(table, key).power)
        table.show(f"{roster.name(table, key)} rolls {die}")
        if die < ROLL_TO_STAY_YOUNG:
            older.append(grow_older(table, key))
    if not was_skipped:  # the women aged as the step was skipped
        older += age_women(table)
    table.say(f"Royals age: {', '.join(older)}" if older else "Nobody ages")


def leave_step(table: Table) -> None:
    """Age the women if the step was skipped. Ask for the men's dice if royals go by name."""
    wedding_bonuses.check_promise(table)
    if AGED.get(table, table.turn):
        return
    unrolled = men(table)
    if older := age_women(table):
        table.say(f"Royals age: {', '.join(older)}")
    if unrolled and ROYALS_NAMED.get(table):
        text = f"Turn {table.turn}'s dice for the men's ageing"
        table.owe(f"ageing-{table.turn}", text, "age")
        return
    for key in unrolled:
        ELIGIBILITY_IN_DOUBT.set(table, key, to=True)


def correct(table: Table, given: Age) -> None:
    """Put a royal in the pool at any rating, or take one out."""
    name = roster.name(table, given.who)
    roster.set_rating(table, given.who, given.rating)
    if given.rating == roster.GONE:
        table.say(f"{name} is no longer free to wed")
        return
    DEAD.set(table, given.who, to=False)
    if table.turn < roster.arrival(table, given.who):
        ROYAL_RETURNS.set(table, given.who, to=table.turn)
    if given.who == "elizabeth":
        QUEEN_INELIGIBLE.set(table, to=False)
    if roster.is_out_of_game(table, given.who):
        table.warn(f"{name} is out of this game, whatever the rating.")
    table.say(f"{name} is rated {given.rating}")
