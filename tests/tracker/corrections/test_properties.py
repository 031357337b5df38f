"""Seeded random play, with corrections, in every game."""

import os
import random
import re
from dataclasses import dataclass, replace

import pytest

from tests.support.everything import draw_history, draw_table
from tests.support.games import WITH_PYTHON
from tests.support.memory import new_campaign, reopened
from tests.support.randomplay import random_call, random_command
from tracker.catalog.opening import game_ids
from tracker.commands.language import Call
from tracker.errors import Refusal
from tracker.ledger.ledger import applied
from tracker.rules.general import procedures
from tracker.state import paths

SEEDS = range(int(os.environ.get("TRACKER_SEEDS", "1")))
LENGTH = 70
GAMES = [*game_ids(), "ember-crown", "seven-rivers", "frost-ridge", "two-crowns", "generals"]
GAMES += ["cold-war"]
# Random play seldom leaves Conquest with a to-do that belongs to a step.
OPENINGS = {"conquest": ("next to round-1", "vote winner=red senators=1")}

pytestmark = pytest.mark.usefixtures("templates", "with_generals")


@dataclass
class Move:
    command: str
    number: int  # of its entry
    course: object  # all that the property needs to be unchanged


def without_ids(state):
    """Leaves out entries' numbers, which are given as the entries come."""
    return {
        re.sub(r"@\d+$", "", path): None if path.startswith("once/") else value
        for path, value in state.items()
    }


def make_move(campaign, command):
    before = paths.position(campaign.ledger.state)[:3], campaign.view.active
    parsed = campaign.parse(command)
    if isinstance(parsed, Call) and campaign.as_late(parsed):
        raise Refusal("A game that is played right does nothing late.")
    entry = campaign.do(command)
    after = paths.position(campaign.ledger.state)[:3], campaign.view.finished
    parts = [entry, *(entry.secret or {}).values()]
    actors = [part.inputs.get("by") for part in parts if part.inputs]
    dice = [(key, len(faces)) for key, faces in entry.dice]
    made = [
        path.partition("@")[0] for path, old, _ in entry.all_effects() if "@" in path and not old
    ]
    return Move(command, entry.id, (before, after, actors, dice, made))


def play_randomly(game, rng, length=LENGTH, skips=0, opening=()):
    campaign = new_campaign(game)
    moves = [make_move(campaign, command) for command in opening]
    while len(moves) < length and not campaign.view.finished:
        is_skip = skips and rng.random() < skips
        try:
            command = "next turn" if is_skip else random_command(campaign.view, rng)
            moves.append(make_move(campaign, command))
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


def with_typed_dice(campaign, command):
    """Plays the command, and returns it with the dice that the app rolled typed in."""
    throws = {}
    for key, faces in campaign.do(command).dice:
        throws.setdefault(key, []).append(",".join(map(str, faces)))
    return " ".join(
        [command, *(f"{key}={'/'.join(each)}" for key, each in throws.items() if any(each))]
    )


def up_to(game, moves, *commands):
    twin = new_campaign(game)
    for command in [*(move.command for move in moves), *commands]:
        make_move(twin, command)
    return twin


def goes_on_alike(twin, moves):
    return all(make_move(twin, move.command).course == move.course for move in moves)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_insertions_stands_as_one_that_was_played_right(game, seed):
    rng = random.Random(f"insert {game} {seed}")
    campaign, moves = play_randomly(game, rng, length=35)
    compared = 0
    for _ in range(100):
        at = rng.randrange(len(moves))
        try:
            command = random_command(campaign.masked(campaign.ledger.before(moves[at].number)), rng)
            command = with_typed_dice(up_to(game, moves[:at]), command)
            twin = up_to(game, moves[:at])
            inserted = make_move(twin, command)
            if not goes_on_alike(twin, moves[at:]):
                continue
        except Refusal:
            continue
        entry = campaign.do(f"insert {moves[at].number} {command}")
        case = f"{command} before {moves[at]}: {entry.warnings}"
        assert without_ids(campaign.ledger.state) == without_ids(twin.ledger.state), case
        moves.insert(at, replace(inserted, number=entry.id))
        assert campaign.ledger.in_force() == [move.number for move in moves]
        compared += 1
        if compared == 8:
            break
    assert compared == 8
    assert reopened(campaign).ledger.state == campaign.ledger.state


def done_on_time(game, moves, place, item, rng):
    """Plays to the step where the to-do was skipped, does it, and plays the rest."""
    at = next(at for at, move in enumerate(moves) if move.number == place.number)
    twin = up_to(game, moves[:at])
    way = [] if twin.view.step.id == place.due_at[1] else [f"next to {place.due_at[1]}"]
    twin = up_to(game, moves[:at], *way)
    one = procedures(twin.view)[twin.rules.main_id(item.procedure)]
    given = {key: text for key, text in item.inputs.items() if text}
    command = with_typed_dice(twin, random_call(one, twin.view, rng, given))
    twin = up_to(game, moves[:at], *way, command)
    skipping = make_move(twin, moves[at].command)
    is_alike = skipping.course[1] == moves[at].course[1] and goes_on_alike(twin, moves[at + 1 :])
    return command, twin if is_alike else None


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", WITH_PYTHON)
def test_a_to_do_that_is_done_late_gives_the_game_in_which_it_was_done_on_time(game, seed):
    rng = random.Random(f"late {game} {seed}")
    compared = 0
    for _ in range(12):
        campaign, moves = play_randomly(
            game, rng, length=20, skips=0.2, opening=OPENINGS.get(game, ())
        )
        for key, item in campaign.view.owed().items():
            place = campaign.place_of_to_do(key)
            if not (place and item.procedure and place.number <= campaign.length):
                continue
            try:
                command, twin = done_on_time(game, moves, place, item, rng)
            except Refusal:
                continue
            if twin is None:
                continue
            plan = campaign.plan(replace(place, command=command))
            if "played" not in plan.findings.carried.values():  # a battle stays as it was fought
                state = applied(campaign.ledger.state, plan.entry.all_effects())
                assert without_ids(state) == without_ids(twin.ledger.state), command
                compared += 1
        if compared >= 5:
            break
    assert compared >= 2


def random_correction(campaign, rng):
    number = rng.randint(1, campaign.ledger.length + 1)
    verb = rng.choice(["void", "amend", "revise", "insert", "backdate"])
    if verb in ("amend", "insert") or (verb == "revise" and rng.random() < 0.6):
        return f"{verb} {number} {random_command(campaign.view, rng)}"
    return f"{verb} {number}"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_after_any_correction_every_view_can_be_drawn_and_undo_is_exact(game, seed):
    rng = random.Random(f"{game} {seed}")
    campaign = new_campaign(game)
    opening = dict(campaign.ledger.state)
    kinds = []
    for _ in range(150):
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
    assert kinds.count("revise") >= 6
    assert kinds.count("insert") >= 2
    assert draw_history(campaign)
    facts = campaign.rules.fact_index
    assert [x for x in campaign.ledger.state if not (paths.track_at(x) or facts.at(x))] == []
    again = reopened(campaign)
    assert again.ledger.in_force() == campaign.ledger.in_force()
    again.do(f"undo {len(again.ledger.done)}")
    assert again.ledger.state == opening
