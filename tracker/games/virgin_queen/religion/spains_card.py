"""The Jesuits and fortresses that wait on Spain's card, and their use: RB 8.2, 17.5 and 19.2.

If a campaign never recorded what waits there, it is unknown until the next Card Draw.
"""

from typing import Annotated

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
from tracker.rules.fields import Number, YesNo
from tracker.rules.procedure import Inputs, procedure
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


@procedure("Plant a Jesuit", offered=full_game)
def jesuit(table: Table, given: Inputs) -> None:
    """For 2 CP, Spain moves one from its card to a space in England that has none."""
    check_may_spy(table, "spain")
    if JESUITS.get(table) >= ALL_JESUITS:
        raise Refusal(f"All {ALL_JESUITS} Jesuits are in England already.")
    waiting = JESUITS_WAITING.get(table)
    if waiting == 0:
        table.warn("Spain had no Jesuit on its card.")
    elif waiting:
        JESUITS_WAITING.set(table, to=waiting - 1)
    JESUITS.add(table, amount=1)
    table.change_pieces("spain", "jesuit", 1)
    table.say(f"Spain plants a Jesuit, and has {JESUITS.get(table)} in England")


@procedure("Fortify a settlement", offered=full_game)
def fortress(table: Table, given: Inputs) -> None:
    """For 2 CP, Spain moves a fortress from its card to the World Map."""
    # RB 17.5
    waiting = FORTRESSES_WAITING.get(table)
    if waiting == 0:
        table.warn("Spain had no fortress on its card.")
    elif waiting:
        FORTRESSES_WAITING.set(table, to=waiting - 1)
    table.change_pieces("spain", "fortress", 1)
    table.say("Spain fortifies a settlement")


class Jesuits(Inputs):
    england: Annotated[
        int,
        Number(
            "In England", high=ALL_JESUITS, stop=True, fill=lambda table, given: JESUITS.get(table)
        ),
    ]
    waiting: Annotated[
        int | None,
        Number("On Spain's card", high=2, fill=lambda table, given: JESUITS_WAITING.get(table)),
    ] = None
    douai: Annotated[
        bool,
        YesNo(
            "English College, Douai",
            stop=True,
            fill=lambda table, given: DOUAI.get(table),
            help="Once it is played, Spain's card fills to 2 Jesuits",
        ),
    ]


@procedure("Count the Jesuits", offered=full_game)
def jesuits(table: Table, given: Jesuits) -> None:
    """Sets their number, after an event or a slip."""
    if given.england + (given.waiting or 0) > ALL_JESUITS:
        table.warn(f"There are only {ALL_JESUITS} Jesuits.")
    JESUITS.set(table, to=given.england)
    JESUITS_WAITING.set(table, to=given.waiting)
    DOUAI.set(table, to=given.douai)
    college = ", and the English College at Douai" if given.douai else ""
    table.say(f"Spain has {words.count(given.england, 'Jesuit')} in England{college}")
