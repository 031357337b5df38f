"""New troops for an army sheet: how many is public, and who gets them is not."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.rules.armies import sheets, strengths
from tracker.rules.armies.generals import (
    ArmyRules,
    General,
    army_rules,
    is_off_map,
    present_generals,
    recruits_key,
)
from tracker.rules.asking import ask
from tracker.rules.fields import Faction, Force, Given, Number, Roster, Row
from tracker.rules.general import own_faction
from tracker.rules.procedure import Inputs, Procedure, procedure
from tracker.state.table import Table


def waiting(table: Table, power: str) -> int:
    """Count a power's new troops that have not been given to a general yet."""
    item = table.owed().get(recruits_key(power))
    return int(item.inputs.get("new", 0)) if item else 0


def owe(table: Table, power: str, troops: int) -> None:
    troops += waiting(table, power)
    text = f"{table.name(power)} gives {words.count(troops, 'new troop')} to its generals"
    ask(table, power, recruits_key(power), text, "assign", by=power, new=troops)


def next_to_assign(table: Table, given: Given) -> str | None:
    owing = (power for power in table.factions if power in table.own and waiting(table, power))
    return next(owing, None) or own_faction(table, given)


def usual_number(table: Table, given: Given) -> int | None:
    return waiting(table, given.get("by", "")) or None


def troops_left(table: Table, given: Given) -> int:
    shares: Force = given["shares"]
    new: int = given.get("new", 0)
    return new - sum(shares.values())


def the_rest(general: General, table: Table, given: Given) -> int | None:
    """Suggest the remaining troops for the last general on the map who has no share yet."""
    present = present_generals(table, general.power)
    on_map = [each for each in present if not is_off_map(table, each.id)]
    is_last = [each for each in on_map if each.id not in given["shares"]] == [general]
    left = troops_left(table, given)
    return left if is_last and left > 0 else None


def general_rows(table: Table, given: Given) -> list[Row]:
    rows = []
    for general in present_generals(table, given.get("by", "")):
        note = ""
        if is_off_map(table, general.id):
            note = "off the map"
        elif strengths.is_on_own_sheet(table, general):
            troops = table.count(general.power, general.id)
            note = f"has {troops}" if troops else "returns, so at least 1"
        rows.append(Row(general.id, general.name, note, partial(the_rest, general)))
    return rows


def tally(table: Table, given: Given) -> str:
    left = troops_left(table, given)
    if left < 0:
        return f"{-left} more than there are"
    return f"{left} left to give" if left else "All are given out"


class Assign(Inputs):
    by: str
    new: int
    shares: Force


def assign(table: Table, given: Assign) -> None:
    """Says in secret which generals get new troops. They are already in the public total."""
    table.require_own(given.by)
    if sum(given.shares.values()) != given.new:
        raise Refusal(f"The shares must add up to {words.count(given.new, 'new troop')}.")
    table.settle(recruits_key(given.by))
    table.say(f"{table.name(given.by)} gives out {words.count(given.new, 'new troop')}")
    for general in present_generals(table, given.by):
        if table.keeps(given.by, general.id):
            give(table, general, given.shares.get(general.id, 0))
    sheets.check_sum(table, given.by)


def give(table: Table, general: General, share: int) -> None:
    troops = table.count(general.power, general.id) + share
    if not 1 <= troops <= army_rules(table).most:
        raise sheets.misfit(table)
    table.set(general.power, general.id, troops)
    if share:
        tell_share(table, general, share)


def tell_share(table: Table, general: General, share: int) -> None:
    table.whisper(general.power, f"{general.name} +{share}")
    if share and is_off_map(table, general.id):
        text = "A general in an off-map box is out of the game, and takes no new troops."
        table.warn_privately(general.power, text)


def assign_procedure(rules: ArmyRules) -> Procedure:
    by_general = Roster(
        sheets.secret_number(rules, 0),
        general_rows,
        sheets.general_names,
        tally=tally,
        to_share=lambda table, given: given.get("new"),
    )

    class Form(Assign):
        by: Annotated[str, Faction(rules.power_name, fill=next_to_assign)]
        new: Annotated[int, Number("New troops", 1, 99, fill=usual_number)]
        shares: Annotated[Force, by_general]

    return replace(procedure("Give out new troops")(assign), model=Form)
