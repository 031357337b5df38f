"""A template with a few random changes is either refused with its mistakes, or can be played."""

import os
import random
import tomllib
from contextlib import suppress
from copy import deepcopy

import pytest

from data import loader
from tests.support.everything import draw_table
from tests.support.memory import new_campaign, reopened
from tests.support.paths import GAME_FILES
from tests.support.randomplay import random_command
from tracker.catalog import game_files
from tracker.errors import Refusal, Unfilled

SEEDS = range(int(os.environ.get("TRACKER_SEEDS", "1")))
TEMPLATES = {name: tomllib.loads(loader.template(name)) for name in loader.templates()}
TEMPLATES["cold-war"] = tomllib.loads((GAME_FILES / "cold-war.toml").read_text(encoding="utf-8"))
BY_NAME = tomllib.loads((GAME_FILES / "two-crowns.toml").read_text(encoding="utf-8"))
FILES = {**TEMPLATES, "two-crowns": BY_NAME}


def places(value):
    """Each list or table in it, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(raw, rng):
    """Drops a part, or puts in a value or a key from elsewhere in the templates."""
    holder, key = rng.choice(list(places(raw)))
    source = rng.choice([raw, raw, *TEMPLATES.values()])
    alike = [each[at] for each, at in places(source) if type(each[at]) is type(holder[key])]
    pick = rng.random()
    if pick < 0.25:
        del holder[key]
    elif pick < 0.6 and alike:
        holder[key] = deepcopy(rng.choice(alike))
    elif isinstance(holder, dict):
        keyed = [(at, each[at]) for each, at in places(source) if isinstance(at, str)]
        faction = rng.choice(raw.get("factions") or [{}])
        of_one = faction.get("id", "") if isinstance(faction, dict) else ""
        keyed += [("factions", [of_one]), ("scenarios", ["standard"]), ("turns", 2)] * 10
        new_key, value = rng.choice(keyed)
        holder[new_key] = deepcopy(value)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FILES)
def test_it_is_refused_or_plays(name, seed):
    rng = random.Random(f"{name} {seed}")
    played = 0
    for _ in range(80):
        raw = deepcopy(FILES[name])
        for _ in range(rng.randint(1, 3)):
            mutate(raw, rng)
        game, mistakes, _ = game_files.read_game(raw)
        assert bool(game) != bool(mistakes)
        assert all(map(game_files.tell, mistakes))
        if game is None:
            continue
        played += 1
        campaign = new_campaign(game, players=rng.choice(game.scenarios[0].players))
        for _ in range(20):
            with suppress(Refusal):
                campaign.do(random_command(campaign.view, rng))
        assert draw_table(campaign.view)
        with suppress(Unfilled):  # play rightly waits for a chart value
            while not campaign.view.finished and campaign.view.turn < 7:
                campaign.do("next turn")
        assert draw_table(campaign.view)
        assert reopened(campaign).ledger.state == campaign.ledger.state
    assert played >= 3
