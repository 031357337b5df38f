"""What release 1.0 stored opens whole, and plays on under today's rules.

The fixtures were made by that release. `played/shown.json` is what it showed of each campaign.
"""

import json
import random
import shutil
from contextlib import suppress

import pytest

from data import loader
from data.schema import Game
from saves.errors import NotWritten
from tests.support import paths
from tests.support.everything import draw_history, draw_table, known_part
from tests.support.games import WITH_PYTHON
from tests.support.randomplay import random_command
from tracker.campaigns import headers
from tracker.catalog.opening import game_ids
from tracker.errors import Refusal
from tracker.ledger.entries import narration_of

OLD = paths.FIXTURES / "format-1"
SHOWN = json.loads((OLD / "played" / "shown.json").read_text())
FILES = sorted([*OLD.glob("*.json"), *OLD.glob("played/campaigns/*"), *OLD.glob("played/*/*/*")])


@pytest.fixture(autouse=True)
def old_home(home, config):
    """The folders of a user of 1.0."""
    data = home / ".local/share/play-tracker"
    shutil.copytree(OLD / "played/campaigns", data / "campaigns")
    shutil.copytree(OLD / "played/backups", data / "backups")
    shutil.copytree(OLD / "config", config, dirs_exist_ok=True)
    shutil.copy(OLD / "played/settings.json", config)
    return data


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def header_of(campaign):
    return json.loads(campaign.file.path.read_text()) | {"entries": None}


@pytest.mark.parametrize("name", SHOWN)
def test_it_shows_what_it_showed_and_reading_changes_no_file(cli, home, name):
    before = stored(home)
    shown = cli(f"show {name} --json --reveal").json
    tracks = SHOWN[name]["tracks"]
    assert known_part(shown["tracks"], tracks) == tracks
    for key in SHOWN[name].keys() - {"tracks", "options"}:
        assert shown[key] == SHOWN[name][key]
    assert shown["options"].items() >= SHOWN[name]["options"].items()
    assert len(cli(f"log {name} --json").json) >= 70
    assert stored(home) == before


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(OLD)))
def test_it_plays_to_an_ending_and_undoes_to_its_start(campaigns, path):
    campaign = campaigns.open(campaigns.bring_in(str(path), "old"))
    assert draw_table(campaign.view)
    rng = random.Random(path.name)
    for _ in range(25):
        with suppress(Refusal):
            campaign.do(random_command(campaign.view, rng))
    while not campaign.view.finished:
        campaign.do("next turn")
    assert draw_history(campaign)
    campaign = campaigns.open("old")
    campaign.do(f"undo {len(campaign.ledger.done)}")
    assert campaign.ledger.state == json.loads(path.read_text())["opening"]


def test_the_first_write_takes_a_backup_and_then_upgrades(campaigns, cli, old_home):
    old = (old_home / "campaigns/conquest.json").read_bytes()
    campaign = campaigns.open("conquest")
    campaign.do("note upgraded")
    assert (old_home / "backups/conquest/format-1-edition-1.json").read_bytes() == old
    new = campaign.file.path.read_bytes()
    assert new.splitlines()[1:-3] == old.splitlines()[1:-2]
    header = header_of(campaign)
    assert (header["format"], header["opening"]) == (3, json.loads(old)["opening"])
    assert header["options"]["seasons"] == "5"  # the house rules that it was made with
    assert header["description"]["tables"]["prices"]["rows"]["catapult"] == [20]
    campaign.do("undo")
    assert header_of(campaign) == header


def test_a_refusal_or_a_failed_backup_upgrades_nothing(campaigns, old_home):
    before = stored(old_home)
    campaign = campaigns.open("conquest")
    with pytest.raises(Refusal):
        campaign.do("red talents -99999")
    (old_home / "backups/conquest").write_text("a file where the folder should be")
    with pytest.raises(NotWritten):
        campaign.do("note x")
    assert stored(old_home) == before


def test_another_terminal_follows_the_upgrade(campaigns):
    one = campaigns.open("maria")
    other = campaigns.open("maria")
    one.do("note one")
    other.do("note other")
    one.refresh()
    assert one.ledger.entry(one.ledger.length).text == "Note: other"
    assert header_of(one)["id"] == other.ledger.document.header.id


def test_an_id_survives_renaming_and_restoring_and_a_copy_knows_its_game(campaigns, cli):
    campaigns.copy("maria", "early copy")
    campaigns.open("maria").do("note x")
    first = campaigns.open("maria").ledger.document.header
    campaigns.rename("maria", "friday")
    assert cli("restore friday turn-2").status == 0
    assert campaigns.open("friday").ledger.document.header.id == first.id
    cli("export friday out.json")
    cli("import out.json imported")
    campaigns.copy("friday", "copied")
    found = [campaigns.open(x).ledger.document.header for x in ("imported", "copied", "early copy")]
    assert len({first.id, *(header.id for header in found)}) == 4
    assert {headers.origin_of(header) for header in found} == {first.origin}
    assert campaigns.create("maria", "new", seed=7).ledger.document.header.origin != first.origin


def test_old_settings_and_game_files_still_serve_and_stay_readable_by_1_0(cli, config):
    cli("new salt-road own")
    assert cli("show own --json").json["game"] == "salt-road"
    cli("new conquest rome")
    assert (
        "10/5" in cli("do rome", "province name=cappadocia vp=10,5", "province name=asia vp=5").out
    )
    settings = json.loads((config / "settings.json").read_text())
    assert settings["format"] == 1
    assert settings["cells"]["conquest"]["provinces/cappadocia/Name"] == "Cappadocia"


def later_conquest():
    """With a new track, option, step, column and row, another set-up, and another price."""
    game = loader.built_in("conquest").model_dump()
    game["edition"] += 1
    game["tracks"].append({"id": "legions", "name": "Legions", "start": 3})
    game["tracks"][0]["start"] = 1
    game["options"].append({"id": "winter", "name": "Winter", "choices": ["off", "on"]})
    game["stages"].insert(0, {"id": "omens", "name": "Omens"})
    prices = game["tables"]["prices"]
    prices["columns"].append("Upkeep")
    prices["rows"] = {row: [7, 1] for row in [*prices["rows"], "elephant"]}
    return Game.model_validate(game)


def test_a_later_edition_adds_what_is_new_and_keeps_the_rest(campaigns, monkeypatch):
    game = later_conquest()
    monkeypatch.setattr(loader, "built_in", lambda _: game)
    monkeypatch.setattr(loader, "edition_of", lambda _: game.edition)
    campaign = campaigns.open("conquest")
    table = campaign.view
    assert (table.value("red", "legions"), table.option("winter")) == (None, "off")
    assert [table.cell("prices", "catapult", x) for x in ("Talents", "Upkeep")] == [20, 1]
    assert table.cell("prices", "elephant", "Talents") == 7
    assert table.setup.game.tracks[0].start != 1
    campaign.do("red legions +2")
    campaign.do("next turn")
    campaign = campaigns.open("conquest")
    assert (campaign.view.value("red", "legions"), campaign.view.step.id) == (2, "omens")
    campaign.do(f"undo {len(campaign.ledger.done)}")
    assert campaign.view.value("red", "legions") is None


def names_in(game):
    """All that a rule may name."""
    return {
        *(("track", track.id) for track in game.tracks),
        *(("option", x.id, choice) for x in game.options for choice in x.choices),
        *(("step", x.id, step.id) for x in game.stages for step in x.steps or [x]),
        *(("row", key, row, *x.columns) for key, x in game.tables.items() for row in x.rows),
    }


@pytest.mark.parametrize("game_id", game_ids())
def test_an_upgraded_campaign_has_all_that_a_new_one_has(campaigns, game_id):
    """It fails if a description gains something and its edition is not raised past the file's."""
    game = loader.built_in(game_id)
    assert loader.edition_of(game_id) == game.edition
    for path in OLD.parent.glob(f"format-*/{game_id}.json"):
        old = campaigns.open(campaigns.bring_in(str(path), path.parent.name))
        assert names_in(game) - names_in(old.setup.game) == set()


@pytest.mark.parametrize("game_id", WITH_PYTHON)
def test_every_entry_of_an_old_demo_is_played_again_to_the_same_end(campaigns, game_id):
    campaign = campaigns.open(campaigns.bring_in(str(OLD / f"{game_id}.json"), "old"))
    before = dict(campaign.ledger.state)
    first = campaign.ledger.done[0]
    command = narration_of(campaign.ledger.entry(first)).command
    campaign.do(f"revise {first}")
    revision = campaign.do(f"revise {first} {command}")
    assert [text for text in revision.warnings if "entered" in text or "refused" in text] == []
    # Played again, it may also learn kinds of fact that its release did not keep.
    old_kinds = {path.partition("/")[0] for path in before}
    after = campaign.ledger.state
    if game_id == "maria":  # today the markers in Austria are counted too
        before["count/marked/austria/france"] = 1
    if game_id == "conquistador":  # today an alliance puts its pathfinder and missionary on a sheet
        before["track/france/area-guides:midwest-plateau"] = 2
    assert {path: after[path] for path in after if path.partition("/")[0] in old_kinds} == before


@pytest.mark.parametrize("name", SHOWN)
def test_any_entry_of_an_old_campaign_can_be_struck(campaigns, name):
    campaign = campaigns.open(name)
    plain = [n for n in campaign.ledger.done if campaign.ledger.entry(n).kind == "do"]
    for number in plain[::12]:
        if not campaign.ledger.is_struck(number):
            assert campaign.do(f"revise {number}").kind == "revise"
            assert draw_table(campaign.view)
    assert draw_history(campaigns.open(name))
