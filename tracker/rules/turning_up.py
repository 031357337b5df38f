"""The shared screen's commands to turn up, or take back, everyone's face-down answers."""

from tracker.errors import Refusal
from tracker.rules.game import rules_of
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.sealed import SealedChoice, is_shared_screen
from tracker.state.table import Table


def is_under_way(table: Table) -> bool:
    choice = rules_of(table).sealed
    return choice is not None and bool(choice.answered(table))


def choice_under_way(table: Table) -> SealedChoice:
    """Get the sealed choice that is under way, or refuse if this is not the shared screen."""
    choice = rules_of(table).sealed
    if choice is None or not choice.answered(table):
        raise Refusal("Nothing is face down.")
    if not is_shared_screen(table):
        raise Refusal(f"Only the shared screen can do that to everyone's {choice.plural}.")
    return choice


@procedure("Turn up what is face down", offered=is_under_way)
def turn_up(table: Table, given: Inputs) -> None:
    """Shows every sealed answer now. A player who has not answered has none."""
    choice = choice_under_way(table)
    if missing := choice.missing(table):
        table.warn(f"There was no {choice.noun} from {table.names(missing)}.")
    choice.turn_up(table)


@procedure("Take back what is face down", offered=is_under_way)
def take_back(table: Table, given: Inputs) -> None:
    """Calls it off: every sealed answer goes back, and it shows none of them."""
    choice_under_way(table).take_back(table)
