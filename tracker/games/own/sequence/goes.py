"""Who takes a step of a user's game: all together, each in turn, or each until all pass."""

from collections.abc import Callable, Sequence

from data import bands
from data.schema import MOST_ROUNDS
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import conditions, failures, figures, formulas
from tracker.games.own.formulas import Scope
from tracker.games.own.sequence import upkeep
from tracker.games.own.state import DRAWN, PASSED, PASSES
from tracker.rules import impulses, sequence
from tracker.rules.impulses import Impulses
from tracker.state.common import ACTIVE, GO, ORDER
from tracker.state.setup import Step
from tracker.state.table import Table

# Who takes it


def in_order(table: Table, factions: Sequence[str]) -> list[str]:
    """Put factions in play order. An empty list stands for all of them."""
    return [each for each in table.order if each in (factions or table.factions)]


def whose_stage(table: Table, step: Step, place: int) -> str:
    return in_order(table, step.described_stage.factions)[place]


def line_up(table: Table, step: Step) -> list[str]:
    """List the factions that a step is for, even those that must sit it out just now."""
    named = in_order(table, step.described.factions or step.described_stage.factions)
    if step.place is None or not named:
        return named
    whose = whose_stage(table, step, step.place)
    return [whose] if whose in named else []


def is_on_the_board(table: Table, faction: str) -> bool:
    turns = next(each.turns for each in table.setup.game.factions if each.id == faction)
    return not turns or any(table.turn in bands.numbers_in(each) for each in turns)


def may_take(table: Table, step: Step, faction: str) -> bool:
    wanted = [*step.described_stage.when, *step.described.when]
    if not is_on_the_board(table, faction) or not rounds_of(table, step, faction):
        return False
    return failures.attempt(
        table, step.name, lambda at: conditions.all_met(at, faction, wanted), otherwise=True
    )


def taking(table: Table, step: Step) -> list[str]:
    return [each for each in line_up(table, step) if may_take(table, step, each)]


def way_of(table: Table, step: Step) -> str:
    """Say how a step is taken in this campaign: together, in turn or until all pass."""
    return step.described.goes if step.place is None and line_up(table, step) else "together"


def is_due(table: Table, step: Step) -> bool:
    """Whether anyone can take a step. One taken together is due even with no factions in play."""
    if step.place is None and step.described.goes == "together" and not line_up(table, step):
        return True
    return any(may_take(table, step, each) for each in line_up(table, step))


def actors(table: Table, step: Step) -> list[str]:
    if is_undrawn(table, step) and (step is table.step or step.place is not None):
        return []
    if step.place is not None:
        return [whose_stage(table, step, step.place)]
    if step is not table.step or way_of(table, step) == "together":
        return [each for each in step.factions if may_take(table, step, each)]
    if way_of(table, step) == "until-all-pass":
        return [IMPULSES.whose(table)]
    return [goes_of(table, step)[present_go(table)]]


def is_taken_by_one(table: Table) -> bool:
    """Whether a single faction has the present go."""
    is_a_go = table.step.place is not None or way_of(table, table.step) != "together"
    return is_a_go and not table.standalone and not awaits_draw(table)


# The play order


def steps_of_stage(table: Table, step: Step) -> list[Step]:
    """List the steps of this step's stage, for every faction if each takes it in turn."""
    stage = step.described_stage
    return [each for each in table.setup.steps.values() if each.described_stage is stage]


def with_goes(table: Table) -> list[str]:
    """List the factions that have goes at the present step or stage, in play order."""
    step = table.step
    if step.place is None:
        return line_up(table, step)
    return in_order(table, step.described_stage.factions)


def bag_of(step: Step) -> str:
    return step.id if step.place is None else step.described_stage.id


def number_of_go(table: Table, step: Step) -> int:
    return table.go if step.place is None else step.place


def is_drawn(table: Table, step: Step) -> bool:
    return table.setup.game.is_drawn(step.described if step.place is None else step.described_stage)


def is_undrawn(table: Table, step: Step) -> bool:
    """Whether a step's faction is drawn blind, and is not known yet."""
    if not is_drawn(table, step):
        return False
    if step.place is None and table.go >= len(goes_of(table, step)):
        return False
    return number_of_go(table, step) >= (DRAWN.get(table, bag_of(step)) or 0)


def awaits_draw(table: Table) -> bool:
    return not table.finished and not table.standalone and is_undrawn(table, table.step)


def set_order(table: Table, step: Step) -> None:
    """Rank the factions anew, if play has reached a step or a stage that sets the order."""
    stage = step.described_stage
    of_stage = steps_of_stage(table, step)
    ranking = step.described.order
    if stage.order and not ranking and step is sequence.first_due(table, of_stage):
        ranking = stage.order
    if ranking is None or ranking.track not in table.setup.all_track_ids:  # it is drawn
        return
    order = figures.ranked(table, table.order, ranking)
    if order == table.order:
        return
    ORDER.set(table, to=tuple(order))
    say_order(table)
    if stage.is_player_turn:  # whoever is now first may have other steps
        sequence.place(table, sequence.first_due(table, of_stage) or step)


def say_order(table: Table) -> None:
    present = [table.name(each) for each in table.order if is_on_the_board(table, each)]
    table.say(f"Play order: {', '.join(present)}")


# Each in turn


def rounds_of(table: Table, step: Step, faction: str) -> int:
    """Work out how many goes a faction has at a step in this turn."""
    given = step.described.rounds
    if isinstance(given, dict):
        given = next((x for turns, x in given.items() if table.turn in bands.numbers_in(turns)), 1)

    def worked_out(at: Table) -> int:
        rounds = formulas.number(given, Scope(at, faction))
        if rounds > MOST_ROUNDS:
            raise Refusal(f"A step can have up to {MOST_ROUNDS} rounds, not {rounds}.")
        return max(rounds, 0)

    return failures.attempt(table, step.name, worked_out, otherwise=1)


def most_rounds(table: Table, step: Step) -> int:
    return max([1, *(rounds_of(table, step, each) for each in line_up(table, step))])


def goes_of(table: Table, step: Step) -> list[str]:
    return line_up(table, step) * most_rounds(table, step)


def takes_go(table: Table, step: Step, go: int, faction: str) -> bool:
    has_round = go // len(line_up(table, step)) < rounds_of(table, step, faction)
    return has_round and may_take(table, step, faction)


def present_go(table: Table) -> int:
    """Find the place of the present go, or of the last one if all are over."""
    return min(table.go, len(goes_of(table, table.step)) - 1)


def round_of(table: Table) -> int:
    """Find the present round of goes, counting from 0."""
    return present_go(table) // len(line_up(table, table.step))


def next_go(table: Table, step: Step, start: int) -> int | None:
    """Find the first go, from `start` on, whose faction does not sit the step out."""
    goes = list(enumerate(goes_of(table, step)))
    return next((go for go, faction in goes[start:] if takes_go(table, step, go, faction)), None)


def find_first_go(table: Table) -> None:
    """Skip those who sit a step out, as play reaches it. A go under way is never cut short."""
    if table.has_moved and not table.go and way_of(table, table.step) == "in-turn":
        GO.set(table, to=next_go(table, table.step, 0))


def end_go_in_turn(table: Table, step: Step) -> bool:
    """End a faction's go with its upkeep. Return whether another go follows.

    After the last go, the count stands past the end, so that leaving the step repeats no upkeep.
    """
    if table.go >= len(goes_of(table, step)):  # as a stored campaign may have it
        return False
    faction = goes_of(table, step)[table.go]
    upkeep.apply(table, step, [faction])
    if not table.narration.said:
        name = table.name(faction)
        is_done = f"{name} {words.agreeing(name, 'is', 'are')} done with"
        rounds = most_rounds(table, step)
        if rounds > 1:
            table.say(f"{step.name}: {is_done} round {round_of(table) + 1} of {rounds}")
        else:
            table.say(f"{is_done} {step.name}")
    following = next_go(table, step, table.go + 1)
    GO.set(table, to=len(goes_of(table, step)) if following is None else following)
    return following is not None


# Until all pass


def passed(table: Table) -> tuple[str, ...]:
    return (PASSED.get(table) or ()) if table.go else ()


def still_playing(table: Table) -> list[str]:
    return [each for each in taking(table, table.step) if each not in passed(table)]


IMPULSES = Impulses(
    order=lambda table: line_up(table, table.step),
    playing=lambda table: still_playing(table) or line_up(table, table.step),
)


def take_pass(table: Table, step: Step) -> bool:
    if not still_playing(table):
        return False
    if not step.described.pass_is_final:
        return IMPULSES.take_pass(table)
    faction = IMPULSES.whose(table)
    following = IMPULSES.after(table, faction)
    table.say(words.clause(table.name(faction), "pass"))
    if following == faction:
        table.say(impulses.ALL_HAVE_PASSED)
        return False
    PASSED.set(table, to=(*passed(table), faction))
    impulses.give_impulse(table, following, passes=0)
    return True


# Moving on


def end_go(table: Table, step: Step) -> bool:
    """End the present go. Return whether the step has more."""
    match way_of(table, step):
        case "until-all-pass":
            return take_pass(table, step)
        case "in-turn":
            return end_go_in_turn(table, step)
    return False


def end_step(table: Table, step: Step, after_go: Callable[[Table], None]) -> None:
    """Do the step's remaining upkeep, including that of any goes that were skipped."""
    if step.turns and table.turn not in step.turns:
        return
    match way_of(table, step):
        case "together":
            upkeep.apply(
                table, step, taking(table, step) if step.place is None else actors(table, step)
            )
        case "in-turn":
            for go, faction in list(enumerate(goes_of(table, step)))[table.go :]:
                if not table.finished and (go == table.go or takes_go(table, step, go, faction)):
                    ACTIVE.set(table, to=(faction,))
                    upkeep.apply(table, step, [faction])
                    after_go(table)
        case "until-all-pass":
            PASSES.set(table, to=0)
            PASSED.set(table, to=None)


def progress(table: Table) -> str:
    """Say how far the present step has come, if it has several goes."""
    step = table.step
    if way_of(table, step) == "in-turn" and most_rounds(table, step) > 1:
        return f"Round {round_of(table) + 1} of {most_rounds(table, step)}."
    if way_of(table, step) != "until-all-pass":
        return ""
    if passed(table):
        return f"Passed: {table.names(passed(table))}."
    passes = impulses.passes_in_a_row(table)
    return f"Passes in a row: {passes} of {len(taking(table, step))}." if passes else ""
