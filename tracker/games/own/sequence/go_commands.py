"""What players can say about goes and the play order in a user's game."""

from typing import Annotated

from data.schema import Game
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.sequence import draws, goes, upkeep
from tracker.games.own.sequence.goes import IMPULSES
from tracker.games.own.state import PASSED
from tracker.rules import impulses, sequence
from tracker.rules.fields import Faction
from tracker.rules.procedure import Inputs, InputsWithCells, Procedure, procedure
from tracker.state.common import GO, ORDER
from tracker.state.table import Table


def is_until_all_pass(table: Table) -> bool:
    return not table.finished and goes.way_of(table, table.step) == "until-all-pass"


@procedure("Play", instant=True, offered=is_until_all_pass)
def play(table: Table, given: InputsWithCells) -> None:
    """Ends a go in which the faction did something."""
    faction = IMPULSES.whose(table)
    table.say(words.clause(table.name(faction), "play"))
    end_played_go(table, faction)


def end_played_go(table: Table, faction: str) -> None:
    upkeep.apply(table, table.step, [faction])
    if table.finished:
        return
    PASSED.set(table, to=goes.passed(table) or None)
    if goes.still_playing(table):
        IMPULSES.hand_on(table, faction)
    else:
        table.say("Nobody can go on, and the phase ends")
        sequence.advance(table)


@procedure("Pass", id="pass", instant=True, offered=is_until_all_pass)
def take_pass(table: Table, given: Inputs) -> None:
    """Ends a go in which the faction did nothing, just as moving on does."""
    sequence.next_step(table)


class Jump(Inputs):
    to: Annotated[str, Faction("The go is for", lambda table, given: goes.with_goes(table))]


def has_goes(table: Table) -> bool:
    return not table.finished and goes.is_taken_by_one(table)


@procedure("Give the go to a faction", offered=has_goes, gives_go=True)
def give_go(table: Table, given: Jump) -> None:
    """For a card or rule that skips or repeats a go. No upkeep is done."""
    order = goes.with_goes(table)
    following = order.index(table.active[0]) + 1
    if goes.is_drawn(table, table.step) and given.to in order[following:]:
        draws.move_to(table, given.to, following)  # the rest stay in the bag
        order = goes.with_goes(table)
    place = order.index(given.to)
    name = table.name(given.to)
    if not goes.may_take(table, table.step, given.to):
        if is_until_all_pass(table):
            raise Refusal(f"{words.clause(name, 'sit')} this step out, by the game's file.", "to")
        table.warn(f"{words.clause(name, 'sit')} this step out, by the game's file.")
    skipped = order[order.index(table.active[0]) : place]
    if table.step.place is not None:
        its_steps = [each for each in goes.steps_of_stage(table, table.step) if each.place == place]
        sequence.place(table, sequence.first_due(table, its_steps) or its_steps[0])
    elif is_until_all_pass(table):
        PASSED.set(table, to=tuple(each for each in goes.passed(table) if each != given.to) or None)
        impulses.give_impulse(table, given.to, passes=0)
    else:
        GO.set(table, to=goes.round_of(table) * len(order) + place)
    if goes.awaits_draw(table):
        draws.settle(table)
    table.say(f"The go is for {name}")
    if skipped:
        table.say(f"Passed over: {table.names(skipped)}")


def have_gone(table: Table) -> list[str]:
    """List the factions that have had their go in this round, or have begun it."""
    step = table.step
    if step.place is not None:
        its_steps = [each for each in goes.steps_of_stage(table, step) if each.place == step.place]
        has_begun = step is not sequence.first_due(table, its_steps)
        return goes.with_goes(table)[: step.place + 1 if has_begun else step.place]
    if goes.way_of(table, step) != "in-turn":
        return []
    order = goes.line_up(table, step)
    return order[: table.go % len(order)]


def pass_over_the_absent(table: Table) -> None:
    """Move the go on, if a new order has given it to a faction that sits the step out."""
    step = table.step
    if step.place is not None:
        steps = goes.steps_of_stage(table, step)
        following = sequence.first_due(table, steps[steps.index(step) :])
        if following and following is not step:
            sequence.place(table, following)
    elif goes.way_of(table, step) == "in-turn":
        GO.set(table, to=goes.next_go(table, step, table.go) or table.go)


class Order(Inputs):
    first: Annotated[
        list[str],
        Faction("First", many=True, help="With spaces between. The rest follow as they were"),
    ]


@procedure("Set the play order")
def order(table: Table, given: Order) -> None:
    """Set an order of play, which holds until a step next ranks the factions by a track."""
    if len(set(given.first)) < len(given.first):
        raise Refusal("Name each faction only once.", "first")
    gone = have_gone(table)
    if gone:
        table.warn(f"Those that have had their go keep their places: {table.names(gone)}.")
    ORDER.set(table, to=tuple(dict.fromkeys([*gone, *given.first, *table.order])))
    goes.say_order(table)
    pass_over_the_absent(table)


def procedures_for_goes(game: Game) -> list[Procedure]:
    every = (play, take_pass, give_go, order, draws.draw_next)
    return [one for one in every if one.id in game.go_commands]
