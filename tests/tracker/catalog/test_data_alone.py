"""A built-in game that is a game file and nothing more."""

import shutil

import pytest

from data import lesson, loader
from tracker.campaigns.collection import Campaigns
from tracker.catalog import game_files
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.lessons.practice import Practice, find_lesson

GAME = """format = 3
id = "alps"
name = "The Alps"
turns = 3
factions = [{ id = "north", name = "North" }, { id = "south", name = "South" }]
tracks = [{ id = "gold", name = "Gold", start = 2 }]
stages = [{ id = "march", name = "March" }]

[tables.toll]
name = "Toll"
dice = 1
editable = true
columns = ["gold"]
rows = { "1-3" = [1], "4-6" = ["?"] }
"""
USERS = GAME.replace("The Alps", "My Alps")
PLACE = "toll", "4-6", "gold"


def forget():
    for cached in (loader.built_in_ids, loader.main_text, loader.game_file, loader.built_in):
        cached.cache_clear()


@pytest.fixture
def ship(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    shutil.copytree(loader.FOLDER / "maria", folder / "maria")
    (folder / "alps").mkdir()
    (folder / "alps" / "demo.txt").write_text("north gold +5\n")
    (folder / "alps" / "lesson.toml").write_text('steps = [{ say = "Go on.", does = "next" }]')
    monkeypatch.setattr(loader, "FOLDER", folder)
    monkeypatch.setattr(lesson, "FOLDER", folder)

    def ship(text=GAME):
        (folder / "alps" / "game.toml").write_text(text)
        forget()

    ship()
    yield ship
    forget()


@pytest.fixture
def put(config):
    def put(name, text):
        (config / "games").mkdir(parents=True, exist_ok=True)
        (config / "games" / name).write_text(text)
        return config / "games" / name

    return put


@pytest.mark.parametrize("game", loader.built_in_ids())
def test_what_is_read_from_the_top_of_a_file_is_what_it_says(game):
    whole = loader.built_in(game)
    assert (whole.id, whole.name) == (game, loader.name_of(game))
    assert whole.edition == loader.edition_of(game)
    if loader.is_data_alone(game):
        file = game_files.read(loader.FOLDER / game / "game.toml")
        assert file.faults + file.warnings == []


def test_it_is_offered_last_and_listed_without_being_parsed(ship):
    assert GameCatalog().names() == {"maria": "Maria", "alps": "The Alps"}
    assert loader.built_in.cache_info().currsize == 0


def test_it_has_a_template_a_demo_and_a_lesson(ship, cli):
    assert cli("games template alps").out == GAME
    assert Campaigns.demo("alps").view.count("north", "gold") == 7
    practice = Practice(find_lesson("alps"))
    assert practice.campaign.setup.game.name == "The Alps"
    practice.close()


def test_house_rules_extend_it_and_are_checked(ship, put, start):
    rules = 'extends = "alps"\n[tables.toll]\n"1-3" = [4]\n'
    put("house.toml", rules)
    assert start("alps", "toll by=north die=2")["north", "gold"] == 6
    [fault] = game_files.read(put("house.toml", rules.replace("[4]", '["much"]'))).faults
    assert "line 3" in fault


def test_a_later_edition_upgrades_its_campaigns_and_not_a_users(ship, put, campaigns):
    campaigns.create("alps", "ours")
    put("alps.toml", USERS)
    campaigns.create("alps", "theirs")
    later = GAME.replace("turns", "edition = 2\nturns")
    ship(later.replace("start = 2 }", 'start = 2 }, { id = "fame", name = "Fame" }'))
    campaigns.open("ours").do("north fame +1")
    assert campaigns.open("ours").view.count("north", "fame") == 1
    assert list(campaigns.open("theirs").setup.tracks) == ["gold"]


def test_a_users_game_of_the_same_id_comes_first_and_shares_nothing(ship, put, start):
    start("alps", "cells table=toll row=4-6 values=9")
    put("a-house.toml", 'extends = "alps"\n')
    own = put("alps.toml", USERS)
    theirs = start("alps")
    assert (theirs.table.setup.game.name, theirs.table.cell(*PLACE)) == ("My Alps", "?")
    theirs.do("cells table=toll row=4-6 values=3")
    assert Campaigns.demo("alps").length == 0
    with pytest.raises(Refusal, match="My Alps, from your own file, has no lesson"):
        find_lesson("alps")
    own.unlink()
    assert start("alps").table.cell(*PLACE) == 9
