"""The Jesuits and fortresses that wait on Spain's card, and their use: RB 8.2, 17.5 and 19.2.

If a campaign never recorded what waits there, it is unknown until the next Card Draw.
"""

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.religion.operatives import FIRST_TURN, check_may_spy
from tracker.games.virgin_queen.royals import science
from tracker.games.virgin_queen.state import (
    DOUAI,
    FORTRESSES_WAITING,
    JESUITS,
    JESUITS_WAITING,
)
from tracker.rules.procedure import Inputs, procedure
from tracker.state.facts import Fact
from tracker.state.table import Table

ALL_JESUITS = 5


def refilled(table: Table) -> tuple[int, int]:
    """Count the fortresses and the Jesuits that are on Spain's card after a Card Draw."""
    fortresses = 2 if science.has_bonus(table, "spain", "coastal-fortification") else 1
    boxes = 2 if DOUAI.get(table) else 1
    jesuits = min(boxes, ALL_JESUITS - JESUITS.get(table)) if table.turn >= FIRST_TURN else 0
    return fortresses, jesuits


def refill(table: Table) -> None:
    if full_game(table):
        fortresses, jesuits = refilled(table)
        FORTRESSES_WAITING.set(table, to=fortresses)
        JESUITS_WAITING.set(table, to=jesuits)


def on_the_card(fortresses: int, jesuits: int) -> str:
    forts = words.count(fortresses, "fortress", "fortresses")
    return f"{forts} and {words.count(jesuits, 'Jesuit')}"


def remove_jesuits(table: Table, count: int) -> None:
    removed = min(count, JESUITS.get(table))
    if removed:
        JESUITS.add(table, amount=-removed)
        table.change_pieces("spain", "jesuit", -removed)
        table.say(f"Spain loses {words.count(removed, 'Jesuit')}")


def take_from_card(table: Table, waiting: Fact[int], piece: str) -> None:
    """Move a Jesuit or a fortress from Spain's card to the board."""
    left = waiting.get(table)
    if left == 0:
        table.warn(f"Spain had no {piece} on its card.")
    elif left:
        waiting.set(table, to=left - 1)
    table.change_pieces("spain", piece.lower(), 1)


def count_jesuits(
    table: Table, england: int | None, waiting: int | None, douai: bool | None
) -> None:
    """Set the figures that are given, after an event or a slip."""
    if england is not None:
        JESUITS.set(table, to=england)
    if waiting is not None:
        JESUITS_WAITING.set(table, to=waiting)
    if douai is not None:
        DOUAI.set(table, to=douai)
    if JESUITS.get(table) + (JESUITS_WAITING.get(table) or 0) > ALL_JESUITS:
        table.warn(f"There are only {ALL_JESUITS} Jesuits.")
    college = ", and the English College at Douai" if DOUAI.get(table) else ""
    table.say(f"Spain has {words.count(JESUITS.get(table), 'Jesuit')} in England{college}")


def plant_jesuit(table: Table) -> None:
    check_may_spy(table, "spain")
    if JESUITS.get(table) >= ALL_JESUITS:
        raise Refusal(f"All {ALL_JESUITS} Jesuits are in England already.")
    take_from_card(table, JESUITS_WAITING, "Jesuit")
    JESUITS.add(table, amount=1)
    table.say(f"Spain plants a Jesuit, and has {JESUITS.get(table)} in England")


@procedure("Fortify a settlement", offered=full_game)
def fortress(table: Table, given: Inputs) -> None:
    """For 2 CP, Spain moves a fortress from its card to the World Map."""
    # RB 17.5
    take_from_card(table, FORTRESSES_WAITING, "fortress")
    table.say("Spain fortifies a settlement")
