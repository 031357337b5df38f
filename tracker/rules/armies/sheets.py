"""Army sheets: the secret troops of each general."""

import re
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED
from tracker.rules.armies.generals import (
    AWAY,
    ArmyRules,
    General,
    army_rules,
    by_id,
    generals,
    is_removed,
    keeps_sheet,
    own_generals,
    present_generals,
    recruits_key,
    set_troops,
    total_troops,
)
from tracker.rules.fields import Faction, Force, Given, Number, Roster, Row, Units
from tracker.rules.general import own_faction
from tracker.rules.procedure import Inputs, Procedure, procedure
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table


def sheet_total(table: Table, power: str) -> int | None:
    """Add up a power's army sheet. None if any of its generals in play is not on it."""
    present = present_generals(table, power)
    if not all(table.keeps(power, each.id) for each in present):
        return None
    return sum(table.count(power, each.id) for each in present)


def check_sum(table: Table, power: str) -> None:
    """Warn the owner if a whole sheet misses the public total, or part of one exceeds it."""
    total = total_troops(table, power)
    on_sheet = sum(table.count(power, each.id) for each in present_generals(table, power))
    if on_sheet > total or sheet_total(table, power) not in (None, total):
        text = f"The sheet does not add up to {table.name(power)}'s {total} troops."
        table.warn_privately(power, text)


def return_if_manned(table: Table, general_id: str, troops: int) -> None:
    """Bring a removed general back into play if he is given troops."""
    if troops and is_removed(table, general_id):
        AWAY.set(table, general_id, to=None)


def set_general(table: Table, power: str, general_id: str, troops: int) -> None:
    """Set a general's troops by hand."""
    set_troops(table, generals(table)[general_id], troops)
    return_if_manned(table, general_id, troops)
    check_sum(table, power)


def require_numbers(force: Force, key: str) -> None:
    for general_id, troops in force.items():
        if troops == UNCOUNTED:
            raise Refusal(f"Give each general a number, as in {general_id}:4.", key)


def is_set_up(table: Table) -> bool:
    first_step = next(iter(table.setup.steps.values()))
    return table.turn == table.setup.scenario.first_turn and table.step == first_step


class SheetTroops(Units):
    """A field for generals with their troops, or for just the numbers in order of rank."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if re.fullmatch(r"[\d\s,+]+", text):
            present = present_generals(table, given.get("by", ""))
            is_one_key_each = text.isdigit() and self.most < 10
            numbers = re.findall(r"\d" if is_one_key_each else r"\d+", text)
            if len(numbers) != len(present):
                names = ", ".join(general.name for general in present) or "there is none"
                raise Refusal(f"Give one number for each general in play: {names}.")
            pairs = zip(present, numbers, strict=True)
            text = "+".join(f"{general.id}:{number}" for general, number in pairs)
        return super().parse(text, table, given)


def secret_troops(rules: ArmyRules, label: str, text: str) -> Units:
    field = SheetTroops(label, own_generals, "general", rules.most, UNCOUNTED, help=text)
    return replace(field, secret=True, hidden_as_typed=True)


def secret_number(rules: ArmyRules, lowest: int) -> Number:
    return Number("Troops", lowest, rules.most, secret=True, hidden_as_typed=True)


def misfit(table: Table, other_rule: str = "") -> Refusal:
    """Refuse numbers that do not fit a sheet. It names no general, since others may be looking."""
    limits = f"every general must end up with 1 to {army_rules(table).most} troops"
    return Refusal(f"That does not fit the army sheet: {limits}. {other_rule}".strip())


def minimum_note(table: Table, general: General) -> str:
    return f"at least {general.minimum}" if is_set_up(table) and general.minimum > 1 else ""


def check_sheet(table: Table, sheet: Force) -> None:
    """Refuse a general with no number, and one on the map with no troops."""
    require_numbers(sheet, "troops")
    for key, troops in sheet.items():
        if not troops and not AWAY.get(table, key):
            raise Refusal(f"{generals(table)[key].name} needs at least 1 troop.", "troops")


def write_army(table: Table, power: str, sheet: Force) -> None:
    known = generals(table)
    for key, troops in sheet.items():
        set_troops(table, known[key], troops)
        return_if_manned(table, key, troops)
    if is_set_up(table) and any(0 < troops < known[key].minimum for key, troops in sheet.items()):
        # It names nobody, since the shared screen shows it to the whole table.
        table.warn_privately(power, "A general is below his set-up minimum.")
    table.say(f"{table.name(power)} writes its army sheet")
    lines = [f"{known[key].name} {troops}" for key, troops in sheet.items()]
    table.whisper(power, ", ".join(lines))
    check_sum(table, power)


def without_sheet(table: Table) -> list[str]:
    """List this terminal's powers that have no army sheet in the tracker yet."""
    own = [power for power in army_rules(table).with_sheets(table) if power in table.own]
    return [power for power in own if not keeps_sheet(table, power)]


def next_to_muster(table: Table, given: Given) -> str | None:
    return next(iter(without_sheet(table)), None) or own_faction(table, given)


def is_power_in_doubt(table: Table, given: Given) -> bool:
    """Whether to ask whose sheet it is. A seat is asked only when it has several to change."""
    if is_shared_screen(table):
        return True
    return (
        not without_sheet(table)
        and len(table.own.intersection(army_rules(table).with_sheets(table))) > 1
    )


def troops_left(table: Table, given: Given) -> int:
    shared: Force = given["rows"]
    return total_troops(table, given["by"]) - sum(shared.values())


def usual_troops(general: General, table: Table, given: Given) -> int | None:
    """Suggest what a general's sheet says, or for the last general the troops that are left."""
    if table.keeps(general.power, general.id):
        return table.count(general.power, general.id)
    is_last = len(given["rows"]) == len(present_generals(table, general.power)) - 1
    return (
        troops_left(table, given) if is_last and army_rules(table).are_all_in_play(table) else None
    )


def general_rows(table: Table, given: Given) -> list[Row]:
    """Make a row for each general in play, unless the troops are given on one line."""
    if "troops" in given:
        return []
    rows = []
    present = present_generals(table, given.get("by", ""))
    for general in present:
        note = minimum_note(table, general)
        if (
            general == present[-1]
            and army_rules(table).are_all_in_play(table)
            and not keeps_sheet(table, general.power)
        ):
            rest = f"if empty, the rest of the {total_troops(table, general.power)}"
            note = f"{note}; {rest}" if note else rest
        rows.append(Row(general.id, general.name, note, partial(usual_troops, general)))
    return rows


def general_names(table: Table) -> dict[str, str]:
    return by_id(generals(table).values())


def troops_tally(table: Table, given: Given) -> str:
    if "by" not in given:
        return ""
    power = given["by"]
    total = total_troops(table, power)
    left = troops_left(table, given)
    if left < 0:
        return f"{-left} more than the {total} troops"
    if left == 0:
        return f"All {total} troops are shared out"
    unseen = [each for each in present_generals(table, power) if each.id not in given["rows"]]
    if any(table.keeps(power, each.id) for each in unseen):
        return f"{total} troops in all. An empty row keeps its secret number"
    return f"{left} of {total} troops left to share"


class Muster(Inputs):
    by: str
    troops: Force
    rows: Force


def muster(table: Table, given: Muster) -> None:
    """Shares out a power's troops among its generals, in secret. Optional: paper will do."""
    table.require_own(given.by)
    sheet = given.troops or given.rows
    if not sheet:
        raise Refusal("Give at least one general his troops.")
    check_sheet(table, sheet)
    write_army(table, given.by, sheet)
    names_all = all(general.id in sheet for general in present_generals(table, given.by))
    # The rows count as a whole sheet even if some are empty, since which were typed is a secret.
    if given.rows or names_all:
        table.settle(recruits_key(given.by))


def muster_in_full(table: Table, given: Muster) -> None:
    """Shares out a power's troops among its generals, in secret. Optional: paper will do."""
    if sheet := given.troops or given.rows:
        check_sheet(table, sheet)
        # Only what is typed is judged, so a refusal tells nothing of the sheet that is kept.
        others = sum(each.id not in sheet for each in present_generals(table, given.by))
        total = total_troops(table, given.by)
        if not others <= total - sum(sheet.values()) <= others * army_rules(table).most:
            problem = f"The sheet does not add up to {table.name(given.by)}'s {total} troops."
            raise Refusal(f"{problem} Type it again, or correct that total first.")
    muster(table, given)


def muster_procedure(rules: ArmyRules, must_add_up: bool = False) -> Procedure:
    first, second = rules.examples
    example = f"{first} {rules.most} {second} {rules.most // 2}, or all by rank: 8,4,4,6"
    power = Faction(rules.power_name, fill=next_to_muster, stop_if=is_power_in_doubt)
    by_general = Roster(secret_number(rules, 1), general_rows, general_names, tally=troops_tally)

    class Form(Muster):
        by: Annotated[str, power]
        troops: Annotated[Force, replace(secret_troops(rules, "Troops", example), asked=True)] = {}
        rows: Annotated[Force, by_general]

    define = procedure("Write an army sheet", id="muster", synonyms=("army",))
    return replace(define(muster_in_full if must_add_up else muster), model=Form)
