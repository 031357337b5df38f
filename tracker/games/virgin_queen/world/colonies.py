"""Colonies, and the roll that each has as a turn begins: RB 8.4."""

from typing import Annotated

from tracker import words
from tracker.games.virgin_queen import actions, points
from tracker.games.virgin_queen.powers import By, Rolls, full_game
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import COLONIES
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

MOST_COLONIES = 9  # a bound for the form: the books do not count the markers
RESULTS = ("eliminated", "nothing", "treasure", "virginia-dare")


def check_owner(table: Table, power: str) -> None:
    if power not in actions.OPEN_TO["colony"]:
        table.warn(f"{table.name(power)} has no colony markers.")


def one_more(table: Table, given: Given) -> int | None:
    return COLONIES.get(table, given["by"]) + 1 if "by" in given else None


class Colonies(Inputs):
    by: By
    count: Annotated[int, Number("Colonies now", high=MOST_COLONIES, stop=True, fill=one_more)]


@procedure("Found a colony", offered=full_game)
def colonies(table: Table, given: Colonies) -> None:
    """Counts one more colony on the map, or any number. Each is owed a roll as a turn begins."""
    check_owner(table, given.by)
    table.change_pieces(given.by, "colony", given.count - COLONIES.get(table, given.by))
    COLONIES.set(table, given.by, to=given.count)
    table.say(f"{table.name(given.by)} has {words.count(given.count, 'colony', 'colonies')}")


def owe_rolls(table: Table) -> None:
    for power in table.factions:
        count = COLONIES.get(table, power)
        for number in range(1, count + 1):
            which = f" {number} of {count}" if count > 1 else ""
            text = f"The roll for {table.name(power)}'s colony{which}"
            table.owe(f"colony-{power}-{number}", text, "colony", by=power)


def owed_roll(table: Table, power: str) -> str | None:
    keys = (f"colony-{power}-{number}" for number in range(1, MOST_COLONIES + 1))
    return next((key for key in keys if table.is_owed(key)), None)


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
    if key := owed_roll(table, given.by):
        table.settle(key)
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
            points.grant_as_result(table, power, "virginia-dare", 1)
            return "draw a treasure, and 1 VP for Virginia Dare"
    return None


def standing(table: Table) -> list[str]:
    counts = {power: COLONIES.get(table, power) for power in table.factions}
    held = [f"{table.name(power)} {count}" for power, count in counts.items() if count]
    return [f"Colonies: {', '.join(held)}"] if held else []
