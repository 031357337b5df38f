"""Colonies, and the roll that each has as a turn begins: RB 8.4."""

from itertools import product
from typing import Annotated

from tracker import words
from tracker.games.virgin_queen import charts, points
from tracker.games.virgin_queen.powers import acting, full_game, owe_again, this_turns
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import COLONIES
from tracker.rules import dice, once
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Dice, Faction, Given, Number, answer_is
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

MOST_COLONIES = 9  # a bound for the form: the books do not count the markers
COLONISTS = ("ottoman", "england", "france", "protestant")  # RB 17.4
ON_THE_CHART = {
    "eliminated": "eliminated",
    "no effect": "nothing",
    "treasure": "treasure",
    "Virginia Dare": "virginia-dare",
}
RESULTS = tuple(ON_THE_CHART.values())

is_rolling = answer_is("does", "roll")
is_founding = answer_is("does", "found")


def check_owner(table: Table, power: str) -> None:
    if power not in COLONISTS:
        table.warn(f"{table.name(power)} has no colony markers.")


def one_more(table: Table, given: Given) -> int | None:
    return COLONIES.get(table, given["by"]) + 1 if "by" in given else None


def owe_rolls(table: Table) -> None:
    for power in table.factions:
        count = COLONIES.get(table, power)
        for number in range(1, count + 1):
            which = f" {number} of {count}" if count > 1 else ""
            text = f"Turn {table.turn}'s roll for {table.name(power)}'s colony{which}"
            owe_again(table, f"colony-{power}-{number}", text, "colony", by=power)


def owed_roll(table: Table, power: str) -> str | None:
    """Find a power's colony roll that is still to do, this turn's before an earlier one."""
    keys = table.owed_keys(f"colony-{power}-")
    latest = [key for key in keys if key.endswith(this_turns(table, ""))]
    return next(iter(latest + keys), None)


def settle_roll(table: Table, power: str) -> None:
    if key := owed_roll(table, power):
        table.settle(key)


def next_owner(table: Table, given: Given) -> str | None:
    return next((power for power in table.factions if owed_roll(table, power)), None)


def owner(table: Table, given: Given) -> str | None:
    return next_owner(table, given) if is_rolling(table, given) else acting(table, given)


class Colony(Inputs):
    does: Annotated[str, Choice("Found or roll", ("found", "roll"))]
    by: Annotated[str, Faction("Its owner", fill=owner)]
    count: Annotated[
        int,
        Number("Colonies now", high=MOST_COLONIES, stop=True, fill=one_more, when=is_founding),
    ]
    rolls: Annotated[list[int] | None, Dice("Dice", stop=True, when=is_rolling, help=TYPE_THEM)] = (
        None
    )
    result: Annotated[
        str | None,
        Choice("Or the result", RESULTS, when=is_rolling, help="If you read it on your own chart"),
    ] = None


def modifier(table: Table, power: str) -> int:
    return 1 if has_bonus(table, power, "plantation") else 0


def colony_odds(table: Table, given: Colony) -> Odds:
    if given.does != "roll":
        return Odds()
    totals = sorted(sum(faces) + modifier(table, given.by) for faces in product(dice.D6, repeat=2))
    return tally([(1, (charts.result_for(table, "colony", total),)) for total in totals], ())


@procedure(
    "Found a colony, or roll for one",
    offered=full_game,
    odds=colony_odds,
    synonyms=("colony",),
    implies={"colonies": {"does": "found"}, "colony": {"does": "roll"}},
    queue=lambda table: table.owed_keys("colony-"),
)
def colonies(table: Table, given: Colony) -> Outcome:
    """Counts a power's colonies. As each turn begins, every one rolls on the Colony Table."""
    check_owner(table, given.by)
    if given.does == "roll":
        return roll(table, given)
    change = given.count - COLONIES.get(table, given.by)
    table.change_pieces(given.by, "colony", change)
    COLONIES.set(table, given.by, to=given.count)
    founds = "founds a colony, and " if change == 1 else ""
    has = words.count(given.count, "colony", "colonies")
    table.say(f"{table.name(given.by)} {founds}has {has}")
    return None


def roll(table: Table, given: Colony) -> Outcome:
    """Roll for one colony. A result that the players type counts in place of the chart's."""
    total = dice.pips(table, "rolls", given.rolls, 2, given.by) + modifier(table, given.by)
    if modifier(table, given.by):
        table.show("+1 for Plantation")
    result = given.result or ON_THE_CHART[charts.result_for(table, "colony", total)]
    settle_roll(table, given.by)
    rolled = f" rolls {total}, and" if given.rolls or not given.result else ""
    table.say(f"{table.name(given.by)}'s colony{rolled} {apply_result(table, given.by, result)}")
    return {"total": total, "result": result}


def apply_result(table: Table, power: str, result: str) -> str:
    """Apply a result of the Colony Table, and describe it for the log."""
    match result:
        case "eliminated":
            COLONIES.set(table, power, to=max(0, COLONIES.get(table, power) - 1))
            table.change_pieces(power, "colony", -1)
            table.show("A captain who wintered there moves to its ocean zone.")
            return "is eliminated: take it off the map"
        case "treasure":
            return "yields a treasure: draw one"
        case "virginia-dare":
            if once.has_happened(table, f"dare-rolled/{power}", table.turn):  # by another colony
                once.forget(table, points.award_key(result, power), table.turn)
            once.record(table, f"dare-rolled/{power}", "That roll", table.turn, already=False)
            points.grant_once(table, power, result, 1, "result")
            return "yields a treasure, and 1 VP for Virginia Dare"
    return "yields nothing"
