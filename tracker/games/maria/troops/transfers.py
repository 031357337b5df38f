"""Moving troops between two stacked generals of one power (RB 6)."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED
from tracker.games.maria import powers
from tracker.games.maria.powers import MOST_TROOPS, General
from tracker.games.maria.state import AWAY
from tracker.games.maria.troops import armies, strengths
from tracker.rules.fields import Faction, Force, Given, Options, Units
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


def on_own_sheets(table: Table, given: Given) -> Options:
    """List the generals on the board whose troops this terminal keeps."""
    kept = [each for each in powers.generals(table).values() if strengths.is_kept_here(table, each)]
    return powers.by_id(each for each in kept if not AWAY.get(table, each.id))


def power_of_stack(table: Table, given: Given) -> str | None:
    named = given.get("stack")
    return powers.generals(table)[next(iter(named))].power if named else None


def has_any_sheet(table: Table) -> bool:
    return any(powers.keeps_sheet(table, power) for power in powers.majors(table, {}))


class Transfer(Inputs):
    stack: Annotated[
        Force,
        Units(
            "Stack",
            on_own_sheets,
            "general",
            MOST_TROOPS,
            UNCOUNTED,
            secret=True,
            hidden_as_typed=True,
            help="One general, his new troops, and the other general, who gets the rest: "
            "Friedrich 7 Schwerin, or fr7sc",
        ),
    ]
    by: Annotated[str, Faction("Power", fill=power_of_stack, asked=True)]


def new_shares(table: Table, typed: dict[General, int]) -> dict[General, int]:
    """Share out the stack's troops. A general with no number gets the rest."""
    total = sum(table.count(general.power, general.id) for general in typed)
    rest = total - sum(troops for troops in typed.values() if troops != UNCOUNTED)
    shares = {general: rest if troops == UNCOUNTED else troops for general, troops in typed.items()}
    if sum(shares.values()) != total or not all(1 <= x <= MOST_TROOPS for x in shares.values()):
        raise armies.misfit("The stack keeps its total.")
    return shares


@procedure("Move troops within a stack", offered=has_any_sheet)
def transfer(table: Table, given: Transfer) -> None:
    """Two stacked generals of one power may share their troops anew at any time, in secret."""
    typed = {powers.generals(table)[key]: troops for key, troops in given.stack.items()}
    if len(typed) != 2 or any(general.power != given.by for general in typed):
        raise Refusal("Name two generals of one power, as in: Friedrich 7 Schwerin.", "stack")
    if set(typed.values()) == {UNCOUNTED}:
        raise Refusal("Give one of them his new troops, as in: Friedrich 7 Schwerin.", "stack")
    shares = new_shares(table, typed)
    for general, troops in shares.items():
        powers.set_troops(table, general, troops)
    table.say(f"{table.name(given.by)} changes its army sheet")
    table.whisper(given.by, words.series(f"{each.name} {x}" for each, x in shares.items()))
