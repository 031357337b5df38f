"""An owner's choice of which units to lose."""

from collections.abc import Sequence

from tracker.errors import Refusal
from tracker.forces.writing import Force, counted
from tracker.rules.battles import boards
from tracker.rules.procedure import Inputs
from tracker.state.table import Table


def question(table: Table, side: str, usual: Force) -> tuple[str, str]:
    """Return the question to a side about its losses, and the usual answer."""
    text = f"The {side} chooses which {sum(usual.values())} to lose."
    return text, boards.in_words(table, usual)


def offer(table: Table, key: str, side: str, usual: Force) -> None:
    table.offer(key, *question(table, side, usual))


def check(table: Table, key: str, side: str, chosen: Force, units: Force, count: int) -> None:
    """Refuse losses that the side does not have, or that add up to the wrong number."""
    for kind, lost in chosen.items():
        if lost > units.get(kind, 0):
            has = counted(units.get(kind, 0), kind, table.setup.game.unit_names)
            raise Refusal(f"The {side} has only {has} to lose.", key)
    if sum(chosen.values()) != count:
        raise Refusal(f"The {side} must lose {count}, not {sum(chosen.values())}.", key)


def in_order(units: Force, order: Sequence[str], count: int) -> Force:
    """Take so many of the units, with all of one kind before any of the next."""
    taken: Force = {}
    still_due = count
    for kind in order:
        lost = min(units.get(kind, 0), still_due)
        if lost:
            taken[kind] = lost
            still_due -= lost
    return taken


def choose(
    table: Table,
    given: Inputs,
    side: str,
    units: Force,
    order: Sequence[str],
    count: int,
    may_ask: bool = True,
) -> Force:
    """Choose the units that are lost: as the owner says, or else in the given order."""
    key = f"{side}-losses"
    usual = in_order(units, order, count)
    has_a_choice = usual != in_order(units, order[::-1], count)
    if has_a_choice and may_ask:
        offer(table, key, side, usual)
    chosen: Force = getattr(given, f"{side}_losses") or usual
    boards.lose(table, side, usual)  # what the board shows until the choice is whole
    check(table, key, side, chosen, units, count)
    boards.lose(table, side, chosen)
    kinds_present = [kind for kind in units if units[kind]]
    if chosen and len(kinds_present) > 1:
        table.show(f"The {side} loses {boards.in_words(table, chosen)}.")
    return chosen
