"""The present step: the keys of what can be done in it, and what moving on would do."""

from collections.abc import Collection
from string import ascii_uppercase
from typing import NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.rules import sequence
from tracker.rules.game import NEXT, rules_of
from tracker.rules.general import offered_among
from tracker.rules.procedure import Procedure, by_any_id
from tracker.state.table import Table
from tracker.views import summary

ONWARD = f"{NEXT} {sequence.ONWARD}"


class Move(NamedTuple):
    """What the key that moves play on would do."""

    command: str
    does: str
    warnings: list[str]


def advice(table: Table) -> list[str]:
    """List the step's advice with no keys, since the offers give them."""
    notes = rules_of(table).advice(table)
    return [note if isinstance(note, str) else note.text for note in notes]


def is_first_time(table: Table) -> bool:
    """Whether no earlier turn has had the present step, so that its rule is new to the players."""
    earlier = range(table.setup.scenario.first_turn, table.turn)
    return not any(turn in (table.step.turns or earlier) for turn in earlier)


def spare_keys(table: Table, taken: Collection[str]) -> dict[str, Procedure]:
    """Give a free capital to each offer that has no key, if possible one of its name's initials.

    The step's usual procedures choose first, on offer or not, so that a key keeps its meaning.
    """
    rules = rules_of(table)
    offered = [offer.procedure for offer in summary.offers(table)]
    known = by_any_id(rules.procedures)
    usual = [known[key] for key in table.step.also if key in known]
    keyed = summary.shortcuts(table)
    used = {*taken, *keyed.values()}
    found = {}
    for one in {one.offered_as: one for one in (*usual, *offered[1:])}.values():
        if one.offered_as in keyed or one.battle:
            continue
        name = one.name.upper()
        initials = [word[0] for word in name.split() if len(word) > 3]
        letters = (each for each in (*initials, *name, *ascii_uppercase) if each in ascii_uppercase)
        if key := next((each for each in letters if each not in used), None):
            used.add(key)
            found[key] = one
    return {key: one for key, one in found.items() if any(one is each for each in offered[1:])}


def next_move(table: Table) -> Move:
    """Try moving on, on a copy of the table, and put what happens into words."""
    command = rules_of(table).opens(table, NEXT)
    usual = ONWARD if command == NEXT else command
    if table.finished:
        return Move(NEXT, "", [])
    trial = table.scratch()
    try:
        if instead := offered_among(table, [command]).get(command):
            instead.run(trial, {})
        if instead or trial.rules.stay(trial, trial.step):
            return Move(command, trial.narration.text or "Go on", trial.narration.warnings)
        if trial.rules.is_on_checklist(trial):
            command = usual
            said = ["All done"]
            sequence.finish_checklist(trial)
        else:
            if trial.rules.apply_known(trial):
                command = usual
            trial.rules.leave(trial, trial.step)
            said = list(trial.narration.said)
            sequence.move_on(trial)
        passed = sequence.pass_idle_steps(trial)
    except Refusal:  # it turns on a secret, or on dice
        return Move(usual, f"Finish {table.step.name}", [])
    passing = f" (nothing to do in {words.series(passed)})" if passed else ""
    said.append(destination(table, trial) + passing)
    if left := left_to_do(table, trial):
        said[-1] += f", and put this on the to-do list: {'; '.join(left)}"
    does = " ".join([*map(words.sentence, said[:-1]), said[-1]])
    return Move(usual if passed else command, does, trial.narration.warnings)


def left_to_do(table: Table, trial: Table) -> list[str]:
    """List the to-dos that the trial added, but for those of the step that it reached."""
    here = trial.turn, trial.step.id
    return [
        item.text
        for key, item in trial.owed().items()
        if not table.is_owed(key) and trial.narration.due_at.get(key) != here
    ]


def destination(table: Table, trial: Table) -> str:
    if trial.finished:
        return "End the game"
    if trial.turn != table.turn:
        return f"Go on to {table.setup.game.turn_name} {trial.turn}"
    if trial.step.stage == table.step.stage:
        return f"Go on to {trial.step.name}"
    return f"Go on to {sequence.step_title(trial, trial.step)}"
