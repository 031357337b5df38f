"""An owner's choice of which units to lose."""

from tracker.errors import Refusal
from tracker.fields import Force
from tracker.table import Table


def offer(table: Table, key: str, side: str, usual: Force) -> None:
    text = f"The {side} chooses which {sum(usual.values())} to lose."
    table.offer(key, text, "+".join(f"{kind}:{n}" for kind, n in usual.items()))


def check(key: str, side: str, chosen: Force, units: Force, count: int) -> None:
    for kind, lost in chosen.items():
        if lost > units.get(kind, 0):
            raise Refusal(f"The {side} has only {units.get(kind, 0)} {kind} to lose.", key)
    if sum(chosen.values()) != count:
        raise Refusal(f"The {side} must lose {count}, not {sum(chosen.values())}.", key)
