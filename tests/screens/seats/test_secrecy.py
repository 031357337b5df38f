"""Campaigns that differ only in one faction's secrets look alike to the rest, until a reveal."""

import os
import random

import pytest

from data import loader
from saves.store import Store
from tests.support.driving import Hands
from tests.support.twin_battles import TwinBattle
from tests.support.twins import Twins, everything
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening

SEEDS = range(int(os.environ.get("TRACKER_SEEDS", "1")))


def most_secretive(game):
    described = loader.built_in(game)
    secret = [track for track in described.tracks if track.secret]
    factions = [faction.id for faction in described.factions]
    return max(factions, key=lambda each: sum(each in track.factions for track in secret))


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    monkeypatch.setattr("tracker.ledger.wall.now", lambda: 1_600_000_000.0)


def played_twins(game, seed, steps):
    twins = Twins(game, most_secretive(game), random.Random(f"{game} {seed}"))
    twins.begin()
    for _ in range(steps):
        twins.step()
    return twins


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", opening.game_ids())
def test_random_commands_from_seats_tell_no_secret(game, seed):
    twins = played_twins(game, seed, 400 if game == "maria" else 150)
    assert twins.compared > 20
    for viewer in twins.lookers[-4:]:
        twins.compare(viewer, everything)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", opening.game_ids())
def test_a_shared_battle_tells_no_secret_before_both_sides_agree(game, seed):
    twins = played_twins(game, seed, 0)
    assert twins.differ
    compared = 0
    for _ in range(40 if game == "maria" else 8):
        battle = TwinBattle(twins)
        battle.fight()
        compared += battle.compared
    assert compared > 10


PHRASES = [
    *"abcfghltrsvxeuyTBDPi+-?",
    *["<enter>"] * 8,
    *["<escape>", "<up>", "<down>", "<right>", "<tab>"] * 3,
    *["l<up>e", "l<up><up>x", "bfr3<enter>ka<enter>", "bka<enter>fr3<enter>", "2", "1"],
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", opening.game_ids())
def test_random_keys_at_a_seat_tell_no_secret(game, seed, home):
    twins = played_twins(game, seed, 40)
    rng = twins.rng
    seat = rng.choice(twins.others).seat
    terminals = []
    for number, campaign in enumerate(twins.pair):
        campaigns = Campaigns(Store(home / str(number)))
        opened = campaigns.open(campaigns.store.create("twin", campaign.ledger.document))
        opened.sit(seat)
        terminals.append(Hands(opened, size=(120, 40)))
    pressed = []
    for phrase in rng.choices(PHRASES, k=20 if len(SEEDS) == 1 else 150):
        pressed.append(phrase)
        for hands in terminals:
            hands.type(phrase)
        assert terminals[0].screen == terminals[1].screen, pressed
