"""The changes that a step of a user's game makes by itself."""

from collections.abc import Sequence

from tracker.errors import Question, Unfilled
from tracker.games.own.effects.applying import apply_effects
from tracker.games.own.formulas import Scope
from tracker.rules.procedure import written
from tracker.state.setup import Step
from tracker.state.table import Table


def apply(table: Table, step: Step, factions: Sequence[str]) -> None:
    """Do a step's upkeep. If it lacks a chart value, play stays where it is and asks."""
    try:
        apply_effects(step.described.upkeep, Scope(table), factions)
    except Question as question:
        place = table.narration.wanted
        if table.narration.procedure or place is None:  # a form asks in its own way
            raise
        inputs = map(written, zip(("table", "row", "column"), place, strict=True))
        raise Unfilled(str(question), " ".join(["cells", *inputs, "values="])) from None
