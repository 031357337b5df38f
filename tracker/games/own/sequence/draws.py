"""A play order that is drawn blind, one faction at a time.

Until it is drawn, a faction only holds a place in the order. A draw moves it to the present one.
"""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.own.sequence import goes
from tracker.games.own.state import DRAWN
from tracker.rules import dice, sequence
from tracker.rules.fields import Faction
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ORDER
from tracker.state.table import Table


def in_the_bag(table: Table) -> list[str]:
    """List the factions that can be drawn for the present go, in the game's own order."""
    step = table.step
    order = goes.with_goes(table)
    if step.place is None:
        rest = range(table.go, (goes.round_of(table) + 1) * len(order))
        by_go = {go: order[go % len(order)] for go in rest}
        left = {each for go, each in by_go.items() if goes.takes_go(table, step, go, each)}
    else:
        due = [each for each in goes.steps_of_stage(table, step) if sequence.is_due(table, each)]
        left = {order[x.place] for x in due if x.place is not None and x.place >= step.place}
    return [each for each in table.factions if each in left]


def move_to(table: Table, faction: str, place: int) -> None:
    """Move a faction within the order of those that have goes. All others keep their places."""
    order = goes.with_goes(table)
    order.remove(faction)
    order.insert(place, faction)
    moved = iter(order)
    ORDER.set(table, to=tuple(next(moved) if each in order else each for each in table.order))


def settle(table: Table) -> None:
    """Note that the present go has its faction."""
    DRAWN.set(table, goes.bag_of(table.step), to=goes.number_of_go(table, table.step) + 1)


def take_out(table: Table, faction: str) -> None:
    step = table.step
    move_to(table, faction, goes.number_of_go(table, step) % len(goes.with_goes(table)))
    settle(table)
    its_steps = [each for each in goes.steps_of_stage(table, step) if each.place == step.place]
    if step.place is not None and (first := sequence.first_due(table, its_steps) or step) != step:
        sequence.place(table, first)


def take_the_last(table: Table) -> None:
    """Give the go to the only faction that is left, with no draw."""
    if goes.awaits_draw(table) and len(left := in_the_bag(table)) <= 1:
        if left:
            take_out(table, *left)
        else:
            settle(table)


def go_without(table: Table) -> None:
    """Let the standing order hold, where play runs on past a go that nobody drew."""
    if goes.awaits_draw(table):
        settle(table)
        table.warn(f"Nobody was drawn, so {table.names(goes.actors(table, table.step))} went next.")


def require_drawn(table: Table) -> None:
    if goes.awaits_draw(table) and not table.replay:
        raise Refusal("Nobody is drawn yet. Press Enter, or use the draw-next command.")
    go_without(table)


def refill(table: Table) -> None:
    for bag in DRAWN.all(table):
        DRAWN.set(table, bag, to=None)


class Draw(Inputs):
    who: Annotated[
        str,
        Faction(
            "Drawn",
            lambda table, given: in_the_bag(table),
            stop=True,
            help="Leave it empty for the app to draw",
        ),
    ] = ""


@procedure("Draw who goes next", offered=goes.awaits_draw)
def draw_next(table: Table, given: Draw) -> None:
    """Say which faction was drawn for this go, or have the app draw one."""
    if not goes.awaits_draw(table):
        raise Refusal("No draw is due.")
    left = in_the_bag(table)
    faction = given.who or dice.take(table, "who", None, 1, left)[0]
    take_out(table, faction)
    name = table.name(faction)
    table.say(f"{name} {words.agreeing(name, 'is', 'are')} drawn to go next")
    if not given.who:
        table.show(f"The app drew among {table.names(left)}.")
