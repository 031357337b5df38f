"""Whose action it is in a round, and paying for it."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquest.season.players import in_game, playing
from tracker.games.conquest.state import REORDERED
from tracker.rules import sequence
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import GO
from tracker.state.table import Table

ACTIONS = 2  # for each player in a round
SEA_FIGHT = "sea-fight"  # the to-do for the battle that follows a naval move


def in_round(table: Table) -> bool:
    return table.step.id.startswith("round") and not table.finished


def goes(table: Table) -> list[str]:
    """List the player of each action in this round, even those who have dropped out."""
    changed = REORDERED.get(table)
    if changed and (changed.season, changed.step) == (table.turn, table.step.id):
        return list(changed.goes)
    return [faction for faction in table.order for _ in range(ACTIONS)]


def goes_left(table: Table) -> list[int]:
    """List the places of the present action and the later ones, without those of dropouts."""
    still_in = playing(table)
    return [at for at, owner in enumerate(goes(table)) if at >= table.go and owner in still_in]


def present_go(table: Table) -> int:
    return next(iter(goes_left(table)), table.go)


def whose(table: Table) -> str:
    """Name the player whose action it is."""
    return goes(table)[present_go(table)]


def action_number(table: Table) -> int:
    return goes(table)[: present_go(table)].count(whose(table)) + 1


def acting(table: Table, given: Given) -> str | None:
    return whose(table) if in_round(table) else None


By = Annotated[str, Faction("Player", fill=acting)]


def next_action(table: Table) -> bool:
    """Move to the round's next action. Return False if there is none."""
    table.settle(SEA_FIGHT)
    to_come = goes_left(table)[1:]
    if not to_come:
        return False
    GO.set(table, to=to_come[0])
    return True


def use_action(table: Table, by: str | None) -> None:
    """Move play on if it was this player's action, or else warn."""
    if by is None or not in_round(table):
        return
    if by != whose(table):
        table.warn(
            f"It is still {table.name(whose(table))}'s action, so this does not count as one of "
            f"{table.name(by)}'s two. If an action was left out, insert it before this in the log."
        )
    elif not next_action(table):
        sequence.advance(table)


def pay(table: Table, by: str, cost: int, field: str) -> None:
    held = table.count(by, "talents")
    if cost > held and not table.standalone:
        raise Refusal(f"That costs {cost} talents, and {table.name(by)} has only {held}.", field)
    table.drop(by, "talents", cost)


class Jump(Inputs):
    to: Annotated[str, Faction("Who acts now", in_game)]
    number: Annotated[
        int, Number("Action 1 or 2", 1, ACTIONS, stop=True, fill=lambda table, given: 1)
    ]


@procedure("Change whose action it is", offered=in_round, gives_go=True)
def action(table: Table, given: Jump) -> None:
    """Moves play forward or back to any player's action in this round. Nothing is undone."""
    own_goes = [at for at, owner in enumerate(goes(table)) if owner == given.to]
    GO.set(table, to=own_goes[given.number - 1])
    table.settle(SEA_FIGHT)
    table.say(f"Play moves to {table.name(given.to)}'s action {given.number} of {ACTIONS}")
