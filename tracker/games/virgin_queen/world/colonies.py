"""Colonies, and the roll that each has as a turn begins: RB 8.4."""

from typing import Annotated

from tracker import words
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import By, Rolls, full_game, owe_again, this_turns
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import COLONIES
from tracker.rules import dice, once
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

MOST_COLONIES = 9  # a bound for the form: the books do not count the markers
COLONISTS = ("ottoman", "england", "france", "protestant")  # RB 17.4
RESULTS = ("eliminated", "nothing", "treasure", "virginia-dare")


def check_owner(table: Table, power: str) -> None:
    if power not in COLONISTS:
        table.warn(f"{table.name(power)} has no colony markers.")


def one_more(table: Table, given: Given) -> int | None:
    return COLONIES.get(table, given["by"]) + 1 if "by" in given else None


class Colonies(Inputs):
    by: By
    count: Annotated[int, Number("Colonies now", high=MOST_COLONIES, stop=True, fill=one_more)]


@procedure("Found a colony", offered=full_game)
def colonies(table: Table, given: Colonies) -> None:
    """Counts one more colony on the map, or any number. Each is rolled for as a turn begins."""
    check_owner(table, given.by)
    table.change_pieces(given.by, "colony", given.count - COLONIES.get(table, given.by))
    COLONIES.set(table, given.by, to=given.count)
    table.say(f"{table.name(given.by)} has {words.count(given.count, 'colony', 'colonies')}")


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


class Colony(Inputs):
    by: Annotated[str, Faction("Its owner", fill=next_owner)]
    rolls: Rolls = None
    result: Annotated[str | None, Choice("The chart says", RESULTS, asked=True)] = None


@procedure("Roll for a colony", offered=full_game)
def colony(table: Table, given: Colony) -> Outcome:
    """Two dice for each colony as a turn begins. Read the total on the Colony Table."""
    check_owner(table, given.by)
    total = dice.pips(table, "rolls", given.rolls, 2, given.by)
    if has_bonus(table, given.by, "plantation"):
        table.show("+1 for Plantation")
        total += 1
    settle_roll(table, given.by)
    table.offer("result", f"What does the Colony Table give for {total}?")
    outcome = apply_result(table, given.by, given.result) or "read it on the Colony Table"
    table.say(f"{table.name(given.by)}'s colony rolls {total}: {outcome}")
    return {"total": total}


def apply_result(table: Table, power: str, result: str | None) -> str | None:
    """Apply a result of the Colony Table, and describe it for the log."""
    match result:
        case "eliminated":
            COLONIES.set(table, power, to=max(0, COLONIES.get(table, power) - 1))
            table.change_pieces(power, "colony", -1)
            table.show("A captain who wintered there moves to its ocean zone.")
            return "it is eliminated"
        case "nothing":
            return "no effect"
        case "treasure":
            return "draw a treasure"
        case "virginia-dare":
            if once.has_happened(table, f"dare-rolled/{power}", table.turn):  # by another colony
                once.forget(table, points.award_key(result, power), table.turn)
            once.record(table, f"dare-rolled/{power}", "That roll", table.turn, already=False)
            points.grant_once(table, power, result, 1, "result")
            return "draw a treasure, and 1 VP for Virginia Dare"
    return None
