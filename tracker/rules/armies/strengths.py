"""What the tracker knows of a general's troops, and whether a typed number agrees."""

from tracker.rules.armies.generals import (
    General,
    army_rules,
    present_generals,
    total_troops,
)
from tracker.state.table import Table


def lone_troops(table: Table, general: General) -> int | None:
    """Find the troops of a power's only general, who commands its whole public total."""
    if table.standalone or present_generals(table, general.power) != [general]:
        return None
    total = total_troops(table, general.power)
    return total if 1 <= total <= army_rules(table).most else None


def is_kept_here(table: Table, general: General) -> bool:
    """Whether this terminal keeps a general's troops, even if they are sealed just now."""
    return general.power in table.own and table.keeps(general.power, general.id)


def known_troops(table: Table, general: General) -> int:
    """Find a general's troops. 0 if they are only on paper, or on another seat's sheet."""
    if is_kept_here(table, general):
        return table.count(general.power, general.id)
    return lone_troops(table, general) or 0


def is_on_own_sheet(table: Table, general: General) -> bool:
    """Whether this terminal keeps a general's troops, and may read them now."""
    return general.power in table.own and table.can_read(general.power, general.id)


def is_transfer(table: Table, typed: dict[General, int]) -> bool:
    """Whether the typed troops only move some between stacked generals of one power."""
    if len(typed) < 2 or len({general.power for general in typed}) != 1:
        return False
    if not all(is_on_own_sheet(table, general) for general in typed):
        return False
    return sum(table.count(each.power, each.id) for each in typed) == sum(typed.values())


def check_typed(table: Table, typed: dict[General, int]) -> None:
    """Warn if a stack's typed troops differ from the record. Only a sheet's owner is told."""
    may_differ = is_transfer(table, typed)
    for general, troops in typed.items():
        total = lone_troops(table, general)
        if total not in (None, troops):
            power = table.name(general.power)
            table.warn(f"{general.name} is {power}'s only general, so has {total}, not {troops}.")
        elif is_on_own_sheet(table, general):
            on_sheet = table.count(general.power, general.id)
            if on_sheet != troops and not may_differ:
                text = f"Your sheet gives {general.name} {on_sheet} troops, not {troops}."
                table.hint(f"! {text}")
                table.warn_privately(general.power, text)
        elif is_kept_here(table, general):
            table.hint(f"{general.name} is on an army sheet. A typed number replaces his.")
