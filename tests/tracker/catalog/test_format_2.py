"""What release 1.1 stored opens whole, and plays on.

The fixtures were made by that release, from model-labelled and random play. `shown.json` is what it
showed of each campaign.
"""

import json
import shutil

import pytest

from tests.support import paths
from tests.support.driving import Hands
from tests.support.everything import draw_history, draw_table, known_part

OLD = paths.FIXTURES / "format-2"
SHOWN = json.loads((OLD / "data" / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def old_home(campaigns, config):
    shutil.copytree(OLD / "data", campaigns.store.root, dirs_exist_ok=True)
    campaigns.store.folder.mkdir(exist_ok=True)
    for path in OLD.glob("*.json"):
        shutil.copy(path, campaigns.store.folder)
    shutil.copytree(OLD / "config", config, dirs_exist_ok=True)


@pytest.mark.parametrize("name", SHOWN)
def test_it_shows_what_it_showed(cli, name):
    assert known_part(cli(f"show {name} --json --reveal").json, SHOWN[name]) == SHOWN[name]


@pytest.mark.parametrize("name", SHOWN)
def test_it_plays_to_an_ending_and_undoes_to_its_start(campaigns, name):
    campaign = campaigns.open(name)
    opening = campaign.ledger.document.header.opening
    while not campaign.view.finished:
        campaign.do("next turn")
    assert draw_table(campaign.view)
    assert draw_history(campaign)
    campaign.do(f"undo {len(campaign.ledger.done)}")
    assert campaign.ledger.state == opening


def test_its_battle_under_way_can_be_finished(cli):
    assert "Assault at 3-1, roll 6: DE" in cli("do frost-ridge answer 'answer 6'").out


def test_its_bookmarks_restore(cli):
    assert cli("restore frost-ridge turn-2").status == 0
    assert len(cli("log frost-ridge --json").json) == 36


def test_its_game_files_cells_and_keys_still_count(cli, start):
    assert cli("new seven-rivers rivers --players 3").err == ""
    game = start("conquest", "place by=red province=italia")
    assert game["red", "province-vp"] == 15
    Hands(game.campaign).type("z")
    assert game["red", "province-vp"] == 0
