"""Campaigns that differ only in one faction's secrets look alike to the rest, until a reveal."""

import os
import random

import pytest

from saves.store import Store
from tests.support.driving import Hands
from tests.support.twin_battles import TwinBattle
from tests.support.twins import Twins, everything
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.views.summary import summary

SEEDS = range(int(os.environ.get("TRACKER_SEEDS", "1")))
GAMES = [*opening.game_ids(), "generals"]


def most_secretive(game):
    described = GameCatalog().find(game)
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
@pytest.mark.parametrize("game", GAMES)
def test_random_commands_from_seats_tell_no_secret(game, seed, with_generals):
    twins = played_twins(game, seed, 400 if game in ("maria", "generals") else 150)
    assert twins.compared > 20
    assert twins.requests > 3
    for viewer in twins.lookers[-4:]:
        twins.compare(viewer, everything)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_shared_battle_tells_no_secret_before_both_sides_agree(game, seed, with_generals):
    twins = played_twins(game, seed, 0)
    assert twins.differ
    compared = 0
    for _ in range(40 if game == "maria" else 8):
        battle = TwinBattle(twins)
        battle.fight()
        compared += battle.compared
    assert compared > 10


PHRASES = [
    *"abcfghltrsvxeuyTBDPi+-?%&",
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


def test_what_battles_have_shown_rests_on_no_army_sheet(start):
    """Two Austrian sheets agree only on Neipperg, who fights. All else must look alike."""
    seen = []
    for sheet, shares in (("7,6,6,2,3,4", "traun=2"), ("4,4,8,5,3,4", "neipperg=2")):
        game = start("maria", f"army by=austria troops={sheet}", "goto 1 austria.combat")
        game.do("battle attacker=neipperg defender=friedrich:3 cards=d4,s3,2,2")
        game.do("transfer stack=karl:6+khevenhuller", "gain by=austria troops=2")
        game.do(f"assign by=austria {shares}", "supply general=neipperg", "supply general=karl")
        looks = []
        for seat in ("prussia", None):
            game.campaign.sit(seat)
            hands = Hands(game.campaign, size=(140, 40))
            looks += [summary(game.campaign)["last_seen"], hands.screen.splitlines()[1:]]
            hands.type("bfr3<enter>ne")
            assert "Neipperg 2+ (turn 1; face down)" in hands.screen
            looks.append(hands.screen.splitlines()[1:])
            hands.type("<ctrl+u><up><ctrl+u><escape>")
        seen.append(looks)
    assert seen[0] == seen[1]
    assert seen[0][0] == {"friedrich": 2, "neipperg": 2}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_actions_of_a_users_game_tell_no_secret(templates, seed):
    twins = Twins("cold-war", "west", random.Random(seed))
    twins.begin()
    for _ in range(150):
        twins.step()
    assert twins.compared > 20
    for viewer in twins.lookers:
        twins.compare(viewer, everything)
