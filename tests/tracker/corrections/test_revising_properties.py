"""Seeded random play, with corrections, in every game."""

import os
import random
import re
from dataclasses import dataclass

import pytest

from tests.support.everything import draw_history, draw_table
from tests.support.memory import new_campaign, reopened
from tests.support.randomplay import random_call, random_command
from tracker.catalog.opening import game_ids
from tracker.errors import Refusal
from tracker.rules.general import procedures
from tracker.state import paths

SEEDS = range(int(os.environ.get("TRACKER_SEEDS", "1")))
LENGTH = 70
GAMES = [*game_ids(), "ember-crown", "seven-rivers", "frost-ridge"]

pytestmark = pytest.mark.usefixtures("templates")


@dataclass
class Move:
    command: str
    number: int  # of its entry
    course: object  # all that the property needs to be unchanged


def without_ids(state):
    """A thing's id names the entry that made it, and entries are numbered as they come."""
    return {re.sub(r"@\d+$", "", path): value for path, value in state.items()}


def make_move(campaign, command):
    before = paths.position(campaign.ledger.state)[:3], campaign.view.active
    entry = campaign.do(command)
    after = paths.position(campaign.ledger.state)[:3], campaign.view.finished
    parts = [entry, *(entry.secret or {}).values()]
    actors = [part.inputs.get("by") for part in parts if part.inputs]
    dice = [(key, len(faces)) for key, faces in entry.dice]
    made = [
        path.partition("@")[0] for path, old, _ in entry.all_effects() if "@" in path and not old
    ]
    return Move(command, entry.id, (before, after, actors, dice, made))


def play_randomly(game, rng):
    campaign = new_campaign(game)
    moves = []
    while len(moves) < LENGTH and not campaign.view.finished:
        try:
            moves.append(make_move(campaign, random_command(campaign.view, rng)))
        except Refusal:  # its twin never tries this command, so it has no seen dice to skip
            campaign.change_ongoing(lambda ongoing: ongoing.model_copy(update={"dice": []}))
    return campaign, moves


def replacement_for(campaign, move, rng):
    """Mostly the same command with one figure changed. None strikes it out."""
    figures = list(re.finditer(r"\d+", move.command))
    pick = rng.random()
    if pick < 0.25:
        return None
    if figures and pick < 0.8:
        figure = rng.choice(figures)
        changed = max(1, int(figure[0]) + rng.choice([-2, -1, 1, 2, 5]))
        return f"{move.command[: figure.start()]}{changed}{move.command[figure.end() :]}"
    then = campaign.masked(campaign.ledger.before(move.number))
    one = procedures(then).get(move.command.split()[0])
    return random_call(one, then, rng) if one else random_command(then, rng)


def played_right(game, moves, at, command):
    """The same game with that command from the first. None if it takes another course."""
    twin = new_campaign(game)
    try:
        for place, move in enumerate(moves):
            if place == at and command is None:
                before, after, _, dice, _ = move.course
                if dice or before[0] != after[0] or after[1]:
                    return None
                continue
            course = make_move(twin, command if place == at else move.command).course
            if place == at and course[1::2] != move.course[1::2]:
                return None
            if place > at and course != move.course:
                return None
    except Refusal:
        return None
    return twin


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_revised_game_stands_as_one_that_was_played_right(game, seed):
    rng = random.Random(f"{game} {seed}")
    campaign, moves = play_randomly(game, rng)
    compared = changed = 0
    for _ in range(40):
        at = rng.randrange(len(moves))
        command = replacement_for(campaign, moves[at], rng)
        twin = played_right(game, moves, at, command)
        if twin is None:
            continue
        revision = campaign.do(f"revise {moves[at].number} {command or ''}")
        case = f"{moves[at]} became {command}: {revision.warnings}"
        assert without_ids(campaign.ledger.state) == without_ids(twin.ledger.state), case
        assert len(campaign.ledger.in_force()) == twin.ledger.length, case
        compared += 1
        changed += len(revision.revised) > 1
        if command is None:
            del moves[at]
        else:
            moves[at].command = command
        again = new_campaign(game)
        for move in moves:
            move.course = make_move(again, move.command).course
    assert compared >= 8
    assert changed >= 1
    assert reopened(campaign).ledger.state == campaign.ledger.state


def random_correction(campaign, rng):
    number = rng.randint(1, campaign.ledger.length + 1)
    verb = rng.choice(["void", "amend", "revise", "revise", "backdate"])
    if verb == "amend" or (verb == "revise" and rng.random() < 0.6):
        return f"{verb} {number} {random_command(campaign.view, rng)}"
    return f"{verb} {number}"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_after_any_correction_every_view_can_be_drawn_and_undo_is_exact(game, seed):
    rng = random.Random(f"{game} {seed}")
    campaign = new_campaign(game)
    opening = dict(campaign.ledger.state)
    kinds = []
    for _ in range(260):
        is_correction = rng.random() < 0.3
        command = (random_correction if is_correction else random_command)(
            campaign if is_correction else campaign.view, rng
        )
        before = dict(campaign.ledger.state)
        try:
            kinds.append(campaign.do(command).kind)
        except Refusal:
            assert campaign.ledger.state == before
            continue
        if is_correction:
            assert draw_table(campaign.view), command
        if campaign.view.finished or rng.random() < 0.1:
            campaign.do("undo")
            assert campaign.ledger.state == before, command
    assert kinds.count("revise") >= 10
    assert kinds.count("void") + kinds.count("amend") >= 3
    assert draw_history(campaign)
    facts = campaign.rules.fact_index
    assert [x for x in campaign.ledger.state if not (paths.track_at(x) or facts.at(x))] == []
    again = reopened(campaign)
    assert again.ledger.in_force() == campaign.ledger.in_force()
    again.do(f"undo {len(again.ledger.done)}")
    assert again.ledger.state == opening
