"""Weddings: RB 21.1."""

from typing import Annotated

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import Rolls, full_game
from tracker.games.virgin_queen.royals import roster, wedding_bonuses, wedding_dice
from tracker.games.virgin_queen.royals.betrothals import (
    Ratings,
    couple_name,
    couples,
    involves_france,
    match_modifier,
)
from tracker.games.virgin_queen.royals.queues import Total, from_queue, queued, roll_for_row
from tracker.games.virgin_queen.royals.wedding_dice import CALLED_OFF, HUSBAND_KILLED, WIFE_DIES
from tracker.games.virgin_queen.state import BETROTHED, ELIGIBILITY_IN_DOUBT, Betrothal
from tracker.rules import dice
from tracker.rules.fields import Dice, Faction, Given, Number, YesNo
from tracker.rules.odds import Odds
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

PLAIN_RESULTS = {
    HUSBAND_KILLED: "wed, and the husband is murdered",
    WIFE_DIES: "wed, and the wife dies in childbirth",
    CALLED_OFF: "call off their wedding",
    "nothing": "wed",
}


def royals_of(table: Table, which: str) -> tuple[str, ...]:
    """Give the groom and bride of a queued couple, or nothing if they were not named."""
    couple = BETROTHED.all(table).get(which)
    return couple.royals if couple else ()


def is_unqueued(table: Table, given: Given) -> bool:
    return given.get("which") not in BETROTHED.all(table)


def may_have_unnamed_valois(table: Table, given: Given) -> bool:
    return involves_france(table, given) and not royals_of(table, given.get("which", ""))


def has_carlos(table: Table, given: Given) -> bool:
    return "carlos" in royals_of(table, given.get("which", ""))


def has_anna(table: Table, given: Given) -> bool:
    return "anna" in royals_of(table, given.get("which", ""))


def anna_rerolls(table: Table, given: Given) -> bool:
    return bool(given.get("reroll"))


class Wedding(Inputs):
    which: Annotated[str, from_queue("Couple", couples)] = ""
    by: Annotated[
        str | None,
        Faction("Groom's power", fill=queued(BETROTHED, lambda each: each.by), stop_if=is_unqueued),
    ] = None
    with_: Annotated[
        str | None,
        Faction(
            "Bride's power", fill=queued(BETROTHED, lambda each: each.with_), stop_if=is_unqueued
        ),
    ] = None
    ratings: Annotated[
        list[int],
        Ratings(
            "Eligibility",
            high=9,
            fill=queued(BETROTHED, lambda each: each.ratings),
            help="Both, as in 32",
        ),
    ]
    rolls: Rolls = None
    carlos_die: Annotated[
        list[int] | None,
        Dice("Carlos's die", stop=True, when=has_carlos, help="He rolls the higher die again"),
    ] = None
    reroll: Annotated[bool, YesNo("Anna rerolls", when=has_anna, asked=True)] = False
    anna_die: Annotated[
        list[int] | None,
        Dice("Anna's die", stop=True, when=anna_rerolls, help="In place of the lower die"),
    ] = None
    valois: Annotated[
        int,
        Number(
            "Valois VP",
            high=2,
            stop=True,
            when=may_have_unnamed_valois,
            help="1 for each Valois who marries",
        ),
    ] = 0
    festivities: Annotated[
        bool,
        YesNo(
            "Festivities", fill=queued(BETROTHED, lambda each: each.festivities), help="French: +2"
        ),
    ] = False
    total: Total = None


def throw(table: Table, key: str, typed: list[int] | None, count: int, by: str | None) -> list[int]:
    thrown = dice.take(table, key, typed, count, dice.D6)
    dice.note_pips(table, by, thrown, by_app=typed is None)
    return thrown


def total_after_rerolls(table: Table, given: Wedding, modifier: int) -> int:
    """Roll for a wedding, with Don Carlos's reroll before Anna of Austria's (SB p. 33)."""
    couple = royals_of(table, given.which)
    table.show(f"Two dice {modifier:+}")
    lower, higher = sorted(throw(table, "rolls", given.rolls, 2, given.by))
    table.show(f"Rolled {lower} and {higher}")
    if "carlos" in couple:
        [again] = throw(table, "carlos-die", given.carlos_die, 1, given.by)
        table.show(f"Don Carlos's {higher} becomes {again}")
        lower, higher = sorted((lower, again))
    if "anna" in couple:
        row = wedding_dice.row_for(table, lower + higher + modifier)
        so_far = table.cell("wedding", row, "Result")
        table.offer("reroll", f"So far: {so_far}. Does Anna roll the {lower} again?", "no")
    if given.reroll:
        [again] = throw(table, "anna-die", given.anna_die, 1, given.with_)
        table.show(f"Anna's {lower} becomes {again}")
        lower = again
    total = lower + higher + modifier
    table.show(f"A total of {total}")
    return total


def in_words(table: Table, result: str, powers: list[str]) -> str:
    """Say what comes of a wedding, as the rest of a sentence about the couple."""
    if result in PLAIN_RESULTS:
        return PLAIN_RESULTS[result]
    if not powers:
        return f"wed, for {result}"
    return f"wed: {result} {'each ' if len(powers) > 1 else ''}for {table.names(powers)}"


def wedding_odds(table: Table, given: Wedding) -> Odds:
    modifier = match_modifier(given.by, given.with_, given.ratings, given.festivities)
    return wedding_dice.odds(table, modifier, royals_of(table, given.which))


@procedure("Wedding", offered=full_game, odds=wedding_odds, queue=lambda table: couples(table, {}))
def wedding(table: Table, given: Wedding) -> Outcome:
    """Rolls for a betrothed pair, and gives each power the VP and card markers."""
    modifier = match_modifier(given.by, given.with_, given.ratings, given.festivities)
    if given.total is None and {"carlos", "anna"} & set(royals_of(table, given.which)):
        given = given.changed(total=total_after_rerolls(table, given, modifier))
    row = roll_for_row(table, given, modifier, "wedding")
    result = table.cell("wedding", row, "Result")
    vp = table.figure("wedding", row, "VP")
    couple = BETROTHED.all(table).get(given.which)

    involved = [power for power in dict.fromkeys((given.by, given.with_)) if power]
    for power in involved:
        points.grant(table, power, "weddings", vp)
        table.add(power, "cards", table.figure("wedding", row, "Cards"))

    if couple:
        roster.call_off(table, given.which)
    names = couple_name(table, couple) if couple else table.names(involved) or "Two royals"
    table.say(f"{names} {in_words(table, str(result), involved)}")
    if result == CALLED_OFF:
        table.show("Both are free again, and no bonus is paid.")
    elif couple and couple.royals:
        wedding_bonuses.marry(table, couple, result, vp)
    else:
        wedding_bonuses.pay_valois(table, given.valois)
        if given.with_ == "england":  # the bride may have been Elizabeth
            ELIGIBILITY_IN_DOUBT.set(table, "elizabeth", to=True)
    settle_promise(table, given, couple, result)
    return {"result": result, "vp": vp}


def settle_promise(
    table: Table, given: Wedding, couple: Betrothal | None, result: int | str
) -> None:
    """Settle Philip's promise after a wedding of turn 1.

    An unnamed Spanish groom and French bride may have been Philip and Elisabeth, so Spain loses
    no card and the players see to it.
    """
    turn = couple.turn if couple else table.turn
    if turn != 1:
        return
    if couple and couple.royals:
        if couple.royals == wedding_bonuses.PROMISED_PAIR:
            wedding_bonuses.settle_promise(table, is_kept=result != CALLED_OFF)
    elif (given.by, given.with_) == ("spain", "france"):
        wedding_bonuses.settle_promise(table, is_kept=True)


def owe_weddings(table: Table) -> None:
    for number, names in couples(table, {}).items():
        table.owe(f"wedding-{number}", f"The wedding of {names}", "wedding", which=number)
