"""An owner's choice of which units to lose."""

from collections.abc import Sequence

from tracker.errors import Refusal
from tracker.rules.fields import Force, write_force
from tracker.rules.procedure import Inputs
from tracker.state.table import Table


def offer(table: Table, key: str, side: str, usual: Force) -> None:
    text = f"The {side} chooses which {sum(usual.values())} to lose."
    table.offer(key, text, write_force(usual))


def check(key: str, side: str, chosen: Force, units: Force, count: int) -> None:
    for kind, lost in chosen.items():
        if lost > units.get(kind, 0):
            raise Refusal(f"The {side} has only {units.get(kind, 0)} {kind} to lose.", key)
    if sum(chosen.values()) != count:
        raise Refusal(f"The {side} must lose {count}, not {sum(chosen.values())}.", key)


def in_order(units: Force, order: Sequence[str], count: int) -> Force:
    taken: Force = {}
    for kind in order:
        taken[kind] = min(units.get(kind, 0), count - sum(taken.values()))
    return {kind: n for kind, n in taken.items() if n}


def choose(
    table: Table, given: Inputs, side: str, units: Force, order: Sequence[str], count: int
) -> Force:
    """Which units go: as the owner says, or else in the given order."""
    key, usual = f"{side}-losses", in_order(units, order, count)
    if usual != in_order(units, order[::-1], count):
        offer(table, key, side, usual)
    chosen: Force = getattr(given, f"{side}_losses") or usual
    check(key, side, chosen, units, count)
    if chosen and len([kind for kind in units if units[kind]]) > 1:
        table.show(f"The {side} loses {', '.join(f'{n} {kind}' for kind, n in chosen.items())}.")
    return chosen
