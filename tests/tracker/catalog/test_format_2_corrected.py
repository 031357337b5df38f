"""Campaigns that were corrected in release 1.1 open whole, restore, and can be corrected again.

That release made the fixtures from model-labelled play, with made-up chart values. `shown.json` is
what it showed of each campaign, and `restored.json` what it showed after restoring each backup.

Each campaign has four changes by hand in a row, which were then corrected:

1. +1 to the first track, voided.
2. +1 to the second track, amended to +3, and then revised to +2.
3. +2 to the first track, revised to +1.
4. +2 to the second track. It was voided, amended and revised, and each of those was undone.
"""

import json
import shutil
from typing import NamedTuple

import pytest

from tests.support import paths
from tests.support.everything import draw_history, draw_table, known_part

OLD = paths.FIXTURES / "format-2" / "corrected"
SHOWN = json.loads((OLD / "shown.json").read_text(encoding="utf-8"))
RESTORED = json.loads((OLD / "restored.json").read_text(encoding="utf-8"))
LASTING_FIELDS = (
    *("game", "scenario", "options", "players", "turn", "step", "active", "order"),
    *("finished", "winner", "waiting_for", "tracks", "table"),
)


class ByHand(NamedTuple):
    """The four changes by hand: the number of the first, and the two tracks."""

    start: int
    first: str
    second: str


BY_HAND = {
    "maria": ByHand(7, "france hand", "bavaria hand"),
    "virgin-queen": ByHand(14, "england vp", "france vp"),
    "conquistador": ByHand(10, "england treasury", "holland treasury"),
    "conquest": ByHand(12, "red talents", "blue talents"),
    "ember-crown": ByHand(3, "crown glory", "guilds glory"),
}


@pytest.fixture(autouse=True)
def old_home(campaigns, config):
    shutil.copytree(OLD / "data", campaigns.store.root, dirs_exist_ok=True)
    shutil.copytree(OLD / "config", config, dirs_exist_ok=True)


def assert_shows(cli, name, expected):
    assert known_part(cli(f"show {name} --json --reveal").json, expected) == expected


def as_first_shown(name):
    return {field: SHOWN[name][field] for field in LASTING_FIELDS}


@pytest.mark.parametrize("name", SHOWN)
def test_it_shows_what_it_showed_and_reading_changes_no_file(cli, campaigns, name):
    assert_shows(cli, name, as_first_shown(name))
    campaign = campaigns.open(name)
    assert draw_table(campaign.view)
    assert draw_history(campaign)
    assert campaign.path.read_bytes() == (OLD / "data/campaigns" / f"{name}.json").read_bytes()


@pytest.mark.parametrize("name", SHOWN)
def test_the_log_knows_which_entries_count(cli, name):
    in_force = {entry["id"]: entry["in_force"] for entry in cli(f"log {name} --json").json}
    start = BY_HAND[name].start
    assert [in_force[start + later] for later in range(4)] == [False, True, True, True]


@pytest.mark.parametrize("name", SHOWN)
def test_it_undoes_to_its_start_and_redoes_to_its_end(cli, campaigns, name):
    campaign = campaigns.open(name)
    count = len(campaign.ledger.done)
    campaign.do(f"undo {count}")
    assert campaign.ledger.state == campaign.ledger.document.header.opening
    campaign.do(f"redo {count}")
    assert_shows(cli, name, {"tracks": SHOWN[name]["tracks"], "turn": SHOWN[name]["turn"]})


@pytest.mark.parametrize("name", SHOWN)
@pytest.mark.parametrize(
    ("verb", "later", "track", "amount", "gain"),
    [
        ("revise", 0, "first", "+2", 2),
        ("revise", 1, "second", "+5", 3),
        ("amend", 1, "second", "+1", -1),
        ("void", 1, "second", None, -2),
        ("amend", 2, "first", "+4", 3),
        ("revise", 2, "first", None, -1),
        ("void", 3, "second", None, -2),
    ],
)
def test_an_entry_can_be_corrected_again(cli, name, verb, later, track, amount, gain):
    by_hand = BY_HAND[name]
    faction, track_id = getattr(by_hand, track).split()
    replacement = f"{faction} {track_id} {amount}" if amount else ""
    ran = cli(f"do {name}", f"{verb} {by_hand.start + later} {replacement}")
    assert ran.status == 0, ran.err
    before = SHOWN[name]["tracks"][faction][track_id]
    expected = {"tracks": {faction: {track_id: before + gain}}}
    assert_shows(cli, name, expected | {"turn": SHOWN[name]["turn"], "step": SHOWN[name]["step"]})

    assert cli(f"do {name} undo").status == 0
    assert_shows(cli, name, as_first_shown(name))


@pytest.mark.parametrize(
    ("name", "label"), [(name, label) for name in RESTORED for label in RESTORED[name]]
)
def test_each_backup_restores_even_after_more_play(cli, name, label):
    expected = dict(RESTORED[name][label])
    length = expected.pop("length")
    assert cli(f"do {name} 'next turn' 'note later'").status == 0
    if label == "latest":  # more play has replaced it
        shutil.copy(OLD / "data/backups" / name / "latest.json", "latest.json")
        assert cli("import latest.json copy").status == 0
        name = "copy"
    else:
        assert cli(f"restore {name} {label}").status == 0
    assert_shows(cli, name, expected)
    assert len(cli(f"log {name} --json").json) == length


@pytest.mark.parametrize("name", SHOWN)
def test_playing_on_sets_no_backup_aside(cli, name):
    assert cli(f"do {name} 'next turn' undo 'next turn'").status == 0
    labels = [each["backup"] for each in cli(f"backups {name} --json").json]
    assert not [label for label in labels if label.startswith("before")]


def test_a_battle_under_way_goes_on(cli):
    """The besiegers have five dice and the defender two, and a 6 hits."""
    assert cli("do ember-crown --seat crown 'answer 6,1,1,1,1'").status == 0
    assert cli("do ember-crown --seat guilds 'answer 1,1'").status == 0
    troops = SHOWN["ember-crown"]["tracks"]["guilds"]["troops"]
    expected = {"battle": None, "tracks": {"guilds": {"troops": troops - 1}}}
    assert_shows(cli, "ember-crown", expected)


def test_a_battle_of_conquest_keeps_its_answers(cli):
    assert_shows(cli, "conquest", {"battle": SHOWN["conquest"]["battle"]})
    assert cli("do conquest --seat red 'answer iii'").status == 0
    assert_shows(cli, "conquest", {"waiting_for": ["green"]})


def test_a_sealed_answer_stays_secret_until_it_turns_up(cli):
    assert "Stay in port" not in cli("log conquistador --seat england").out
    assert "Stay in port" in cli("log conquistador --seat holland").out
    assert "Stay in port" in cli("do conquistador turn-up").out


def test_the_chart_values_and_preferences_still_count(campaigns, start):
    game = start("conquest", "place by=red province=asia,galatia")
    assert game["red", "province-vp"] == 10 + 10
    preferences = campaigns.preferences().read()
    assert (preferences.theme, preferences.keys) == ("light", {"undo": "z"})
