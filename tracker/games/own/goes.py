"""Who takes a step of a user's game: all together, each in turn, or each until all pass."""

from typing import Annotated

from data.schema import Game
from tracker.errors import Refusal
from tracker.games.own import figures, upkeep
from tracker.games.own.state import PASSED, PASSES
from tracker.rules import impulses, sequence
from tracker.rules.fields import Faction
from tracker.rules.impulses import Impulses
from tracker.rules.procedure import Inputs, Procedure, procedure
from tracker.state.common import GO, ORDER
from tracker.state.setup import Step
from tracker.state.table import Table


def in_order(table: Table, factions: list[str] | tuple[str, ...]) -> list[str]:
    """In play order. None named means all."""
    return [each for each in table.order if each in (factions or table.factions)]


def taking(table: Table, step: Step) -> list[str]:
    """All that take the step."""
    if step.place is not None:
        return [whose_stage(table, step, step.place)]
    return in_order(table, step.described.factions or step.described_stage.factions)


def whose_stage(table: Table, step: Step, place: int) -> str:
    return in_order(table, step.described_stage.factions)[place]


def is_due(table: Table, step: Step) -> bool:
    """A step that is taken in turn needs someone to take it."""
    if step.place is not None:
        return whose_stage(table, step, step.place) in (step.described.factions or table.factions)
    return step.described.goes == "together" or bool(taking(table, step))


def goes_of(table: Table, step: Step) -> list[str]:
    """Every go of a step that each takes in turn."""
    return taking(table, step) * step.described.rounds


def passed(table: Table) -> tuple[str, ...]:
    return (PASSED.get(table) or ()) if table.go else ()


def still_playing(table: Table) -> list[str]:
    order = taking(table, table.step)
    return [each for each in order if each not in passed(table)] or order


IMPULSES = Impulses(lambda table: taking(table, table.step), still_playing)


def way_of(table: Table, step: Step) -> str:
    """How the step is taken, in this campaign."""
    return step.described.goes if taking(table, step) and step.place is None else "together"


def actors(table: Table, step: Step) -> list[str]:
    if step.place is not None:
        return taking(table, step)
    if step is not table.step or way_of(table, step) == "together":
        return list(step.factions)
    if way_of(table, step) == "until-all-pass":
        return [IMPULSES.whose(table)]
    goes = goes_of(table, step)
    return [goes[min(table.go, len(goes) - 1)]]


def is_taken_by_one(table: Table) -> bool:
    """Whether it is one faction's go."""
    is_a_go = table.step.place is not None or way_of(table, table.step) != "together"
    return is_a_go and not table.standalone


def set_order(table: Table, step: Step) -> None:
    """As play reaches a step, or the first of a stage, that ranks the factions."""
    stage = step.described_stage
    of_stage = [each for each in table.setup.steps.values() if each.described_stage is stage]
    begins_stage = step is sequence.first_due(table, of_stage)
    ranking = step.described.order or (stage.order if begins_stage else None)
    if ranking is None:
        return
    order = figures.ranked(table, table.order, ranking)
    if order == table.order:
        return
    ORDER.set(table, to=tuple(order))
    say_order(table)
    if stage.is_player_turn:  # whoever is now first may have other steps
        sequence.place(table, sequence.first_due(table, of_stage) or step)


def say_order(table: Table) -> None:
    table.say(f"Play order: {', '.join(map(table.name, table.order))}")


def end_go(table: Table, step: Step) -> bool:
    """True while the step has more. The last go ends as play leaves the step."""
    if way_of(table, step) == "until-all-pass":
        return take_pass(table, step)
    goes = goes_of(table, step)
    if way_of(table, step) == "together" or table.go + 1 >= len(goes):
        return False
    faction = goes[table.go]
    upkeep.apply(table, step, [faction])
    if not table.narration.said:
        table.say(f"{table.name(faction)} is done with {step.name}")
    GO.add(table, amount=1)
    return True


def take_pass(table: Table, step: Step) -> bool:
    if not step.described.pass_is_final:
        return IMPULSES.take_pass(table)
    faction = IMPULSES.whose(table)
    following = IMPULSES.following(table)
    table.say(f"{table.name(faction)} passes")
    if following == faction:
        table.say(impulses.ALL_HAVE_PASSED)
        return False
    PASSED.set(table, to=(*passed(table), faction))
    impulses.give_impulse(table, following, passes=0)
    return True


def end_step(table: Table, step: Step) -> None:
    """The upkeep that is left, also of any goes that were skipped."""
    match way_of(table, step):
        case "together":
            upkeep.apply(table, step, taking(table, step))
        case "in-turn":
            for faction in goes_of(table, step)[table.go :]:
                upkeep.apply(table, step, [faction])
        case "until-all-pass":
            PASSES.set(table, to=0)
            PASSED.set(table, to=None)


def progress(table: Table) -> str:
    """How far the present step has come, if it has several goes."""
    step = table.step
    count = len(taking(table, step))
    if way_of(table, step) == "in-turn" and step.described.rounds > 1:
        return f"Round {table.go // count + 1} of {step.described.rounds}."
    if way_of(table, step) != "until-all-pass":
        return ""
    if passed(table):
        return f"Passed: {table.names(passed(table))}."
    passes = impulses.passes_in_a_row(table)
    return f"Passes in a row: {passes} of {count}." if passes else ""


def is_passing_round(table: Table) -> bool:
    return not table.finished and way_of(table, table.step) == "until-all-pass"


@procedure("Play", instant=True, offered=is_passing_round)
def play(table: Table, given: Inputs) -> None:
    """Ends a go in which the faction did something. Moving on without it is a pass."""
    faction = IMPULSES.whose(table)
    table.say(f"{table.name(faction)} plays")
    upkeep.apply(table, table.step, [faction])
    PASSED.set(table, to=passed(table) or None)
    IMPULSES.hand_on(table)


class Jump(Inputs):
    to: Annotated[str, Faction("The go is for", lambda table, given: taking(table, table.step))]


def has_several_goes(table: Table) -> bool:
    return not table.finished and way_of(table, table.step) != "together"


@procedure("Give the go to a faction", offered=has_several_goes)
def give_go(table: Table, given: Jump) -> None:
    """For a card or rule that skips or repeats a go. No upkeep is done."""
    if is_passing_round(table):
        PASSED.set(table, to=tuple(each for each in passed(table) if each != given.to) or None)
        impulses.give_impulse(table, given.to, passes=0)
    else:
        order = taking(table, table.step)
        start_of_round = table.go - table.go % len(order)
        GO.set(table, to=start_of_round + order.index(given.to))
    table.say(f"The go is for {table.name(given.to)}")


class Order(Inputs):
    first: Annotated[
        list[str],
        Faction("First", many=True, help="With spaces between. The rest follow as they were"),
    ]


@procedure("Set the play order")
def order(table: Table, given: Order) -> None:
    """It holds until a step next ranks the factions by a track."""
    if len(set(given.first)) < len(given.first):
        raise Refusal("Name each faction only once.", "first")
    rest = [each for each in table.order if each not in given.first]
    if table.step.place or (table.go and way_of(table, table.step) == "in-turn"):
        table.warn("Some have had their go already. Check that nobody gets two, or none.")
    ORDER.set(table, to=(*given.first, *rest))
    say_order(table)


def procedures_for_goes(game: Game) -> list[Procedure]:
    found = [play] if game.has_passes else []
    return [*found, give_go, order] if game.has_goes else found
