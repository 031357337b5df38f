"""Army sheets: the secret troops of each general (RB 4, 6)."""

from functools import partial
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria.powers import (
    General,
    advanced,
    generals,
    generals_of,
    is_removed,
    majors,
    own_generals,
    set_troops,
)
from tracker.games.maria.state import AWAY
from tracker.rules.fields import UNCOUNTED, Faction, Force, Given, Number, Roster, Row, Units
from tracker.rules.general import own_faction
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MOST_TROOPS = 8  # of one general


def present_generals(table: Table, power: str) -> list[General]:
    return [each for each in generals_of(table, power) if not is_removed(table, each.id)]


def sheet_total(table: Table, power: str) -> int | None:
    """The troops on a power's sheet, if all its generals in play are on it."""
    present = present_generals(table, power)
    if not all(table.keeps(power, each.id) for each in present):
        return None
    return sum(table.count(power, each.id) for each in present)


def return_if_manned(table: Table, general_id: str, troops: int) -> None:
    """A removed general who is given troops is back in play."""
    if troops and is_removed(table, general_id):
        AWAY.set(table, general_id, to=None)


def set_general(table: Table, power: str, general_id: str, troops: int) -> None:
    """The public total follows a change by hand only if it agreed with the sheet before."""
    agreed = sheet_total(table, power) == table.count(power, "troops")
    gain = troops - table.count(power, general_id)
    set_troops(table, generals(table)[general_id], troops)
    if agreed:
        table.nudge(power, "troops", gain)
    return_if_manned(table, general_id, troops)


def require_numbers(force: Force, key: str) -> None:
    for general_id, troops in force.items():
        if troops == UNCOUNTED:
            raise Refusal(f"Give each general a number, as in {general_id}:4.", key)


def is_set_up(table: Table) -> bool:
    first_step = next(iter(table.setup.steps.values()))
    return table.turn == 1 and table.step == first_step


def secret_troops(label: str, text: str) -> Units:
    return Units(label, own_generals, "general", MOST_TROOPS, UNCOUNTED, secret=True, help=text)


class Sheet(Inputs):
    by: Annotated[str, Faction("Power", fill=own_faction, stop=True)]
    troops: Annotated[
        Force, secret_troops("Troops", "The start of each general's name, then his troops")
    ]


@procedure("Army sheet")
def army(table: Table, given: Sheet) -> None:
    """Writes generals' secret troops, at set-up or when a stack shares them out anew. Optional."""
    require_numbers(given.troops, "troops")
    for key, troops in given.troops.items():
        if not troops and not AWAY.get(table, key):
            raise Refusal(f"{generals(table)[key].name} needs at least 1 troop.", "troops")
    write_army(table, given.by, given.troops)


def write_army(table: Table, power: str, sheet: Force) -> None:
    known = generals(table)
    for key, troops in sheet.items():
        set_troops(table, known[key], troops)
        return_if_manned(table, key, troops)
        if is_set_up(table) and 0 < troops < known[key].minimum:
            text = "A general is below his set-up minimum: see Generals in the reference."
            table.warn_privately(power, text)
    table.say(f"{table.name(power)} writes its army sheet")
    lines = [f"{known[key].name} {troops}" for key, troops in sheet.items()]
    table.whisper(power, ", ".join(lines))
    total = table.count(power, "troops")
    if sheet_total(table, power) not in (None, total):
        text = f"The sheet does not add up to {table.name(power)}'s {total} troops."
        table.warn_privately(power, text)


def next_to_muster(table: Table, given: Given) -> str | None:
    """The first of this terminal's major powers that has no sheet yet."""
    for power in majors(table, given):
        has_sheet = any(table.keeps(power, each.id) for each in generals_of(table, power))
        if power in table.own and not has_sheet:
            return power
    return own_faction(table, given)


def troops_left(table: Table, given: Given) -> int:
    shared: Force = given["troops"]
    return table.count(given["by"], "troops") - sum(shared.values())


def usual_troops(general: General, table: Table, given: Given) -> int | None:
    """What his sheet says; or else, for the last general, the troops that the others leave."""
    if table.keeps(general.power, general.id):
        return table.count(general.power, general.id)
    is_last = len(given["troops"]) == len(present_generals(table, general.power)) - 1
    # In the introductory game some generals are out of play, and their rows stay empty (RB 14).
    return troops_left(table, given) if is_last and advanced(table) else None


def general_rows(table: Table, given: Given) -> list[Row]:
    rows = []
    for general in present_generals(table, given.get("by", "")):
        has_minimum = is_set_up(table) and general.minimum > 1
        note = f"at least {general.minimum}" if has_minimum else ""
        rows.append(Row(general.id, general.name, note, partial(usual_troops, general)))
    return rows


def general_names(table: Table) -> dict[str, str]:
    return {key: general.name for key, general in generals(table).items()}


def troops_tally(table: Table, given: Given) -> str:
    if "by" not in given:
        return ""
    power = given["by"]
    total = table.count(power, "troops")
    left = troops_left(table, given)
    if left < 0:
        return f"{-left} more than the {total} troops"
    if left == 0:
        return f"All {total} troops are shared out"
    unseen = [each for each in present_generals(table, power) if each.id not in given["troops"]]
    if any(table.keeps(power, each.id) for each in unseen):
        return f"{total} troops in all. An empty row keeps its secret number"
    return f"{left} of {total} troops left to share"


class Muster(Inputs):
    by: Annotated[str, Faction("Power", fill=next_to_muster, stop=True)]
    troops: Annotated[
        Force,
        Roster(
            Number("Troops", 1, MOST_TROOPS, secret=True),
            general_rows,
            general_names,
            tally=troops_tally,
        ),
    ]


@procedure("Share out troops", later=True)
def muster(table: Table, given: Muster) -> None:
    """A power's secret army sheet, with a row for each general. Optional: paper will do."""
    table.require_own(given.by)
    if not given.troops:
        raise Refusal("Give at least one general his troops.")
    write_army(table, given.by, given.troops)
