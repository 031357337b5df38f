"""Written plans, which may be kept secret until the end of the turn (SPI 5.1 A3, 6.0)."""

from typing import Annotated

from tracker.rules.fields import Text
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.sealed import SealedChoice
from tracker.state.table import Table

LONGEST_PLAN = 400

PLANS = SealedChoice(
    "plan",
    "plan",
    step="council.planning",
    among=lambda table: table.order,
    opens_when_full=lambda table: table.option("plans") == "all-in",
)


class Plan(Inputs):
    by: Annotated[str, PLANS.by("Nation")]
    text: Annotated[
        str,
        Text(
            "Plan",
            LONGEST_PLAN,
            secret=True,
            unseen=True,
            help="Each expedition's bounds and destination, or none",
        ),
    ]


@procedure("Write a plan")
def plan(table: Table, given: Plan) -> None:
    """Keeps a nation's plan face down. All the plans turn up together as the turn ends."""
    PLANS.answer(table, given.by, given.text)
