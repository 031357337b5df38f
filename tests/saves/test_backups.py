import json
import os
import shutil

import pytest

from saves import files
from tests.support import paths
from tests.support.driving import Hands

CHANGES = ["france troops +1"] * 3


def troops(cli):
    return cli("show g --json").json["tracks"]["france"]["troops"]


@pytest.fixture
def path(cli, campaigns):
    cli("new maria g")
    cli("do g", *CHANGES)
    return campaigns.store.path("g")


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_file_cut_short_is_named_and_a_backup_is_offered(cli, path, share):
    path.write_bytes(cut := path.read_bytes()[: int(path.stat().st_size * share)])
    assert "tracker backups g" in cli("show g").err
    assert cli("backups g --json").json[0] | {"time": ""} == {
        "backup": "latest",
        "time": "",
        "entries": 3,
    }
    assert path.read_bytes() == cut
    assert cli("restore g").status == 0
    assert troops(cli) == 29
    assert [kept.read_bytes() for kept in path.parents[1].glob("backups/g/*.damaged")] == [cut]


@pytest.mark.parametrize("indent", [False, True])
def test_whole_entries_since_the_backup_are_recovered(cli, campaigns, path, indent):
    campaign = campaigns.open("g")
    for command in CHANGES:
        campaign.do(command)  # and the machine stops before it closes
    raw = (
        json.dumps(json.loads(path.read_bytes()), indent=1).encode()
        if indent
        else path.read_bytes()
    )
    path.write_bytes(raw[:-40])
    assert [(x["backup"], x["entries"]) for x in cli("backups g --json").json][:2] == [
        ("recovered", 5),
        ("latest", 3),
    ]
    hands = Hands()
    hands.type("<enter>")
    assert "cut short" in hands.screen
    hands.type("<enter>y<enter>")
    assert hands.app.play.campaign.length == 5
    hands.close()
    assert troops(cli) == 31


def test_a_restore_can_itself_be_taken_back(cli, campaigns, path):
    other = campaigns.open("g")
    hands = Hands()
    hands.type("B<down><enter>y")
    hands.close()
    assert troops(cli) == 26
    other.do("france troops +10")  # a terminal that was open goes on from the restored game
    assert troops(cli) == 36
    cli("restore g before")
    assert troops(cli) == 29


def test_a_newer_file_is_not_restored_over(cli, path):
    path.write_bytes(newer := path.read_bytes().replace(b'"format":3', b'"format":999'))
    assert "format 999" in cli("restore g").err
    assert path.read_bytes() == newer


def listed(cli, name="g"):
    return [(each["backup"], each["entries"]) for each in cli(f"backups {name} --json").json]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_with_the_clock_set_back_the_backup_with_most_play_is_first(cli, path, is_damaged):
    cli("do g 'next turn' 'france troops +1'")
    folder = path.parents[1] / "backups/g"
    for label, time in (("turn-2", 2000), ("latest", 1000)):
        os.utime(folder / f"{label}.json", (time, time))
    if is_damaged:
        path.write_bytes(b"")
    assert listed(cli) == [("latest", 5), ("turn-2", 4), ("start", 0)]
    cli("restore g")
    assert troops(cli) == 30


def test_play_that_a_restore_left_behind_comes_last(cli, path):
    cli("restore g start")
    cli("do g 'france troops -1' 'france troops -1'")
    path.write_bytes(path.read_bytes()[:-40])
    assert [entries for _, entries in listed(cli)] == [2, 1, 0, 3]
    cli("restore g")
    assert troops(cli) == 24


@pytest.fixture
def elsewhere(cli, campaigns):
    """A terminal that has played a turn and an entry of "g", and has not quit yet."""
    cli("new maria g")
    campaign = campaigns.open("g")
    campaign.do("next turn")
    campaign.do("france troops +1")
    return campaign


ALL_OF_IT = [("latest", 2), ("turn-2", 1), ("start", 0)]


@pytest.mark.parametrize("has_namesake", [False, True])
@pytest.mark.parametrize("move", ["delete", "rename"])
def test_a_parting_backup_follows_its_campaign(cli, campaigns, elsewhere, move, has_namesake):
    if move == "delete":
        campaigns.delete("g")
    else:
        campaigns.rename("g", "old")
    if has_namesake:
        cli("new maria g")
        cli("do g 'note new'")
    elsewhere.close()
    if move == "delete":
        campaigns.undelete(campaigns.binned()[0], "old")
    assert listed(cli, "old") == ALL_OF_IT
    if has_namesake:
        assert listed(cli) == [("latest", 1), ("start", 0)]
    else:
        assert campaigns.store.backups("g") == []


def test_a_namesake_keeps_its_backups_when_the_old_file_is_gone(cli, elsewhere):
    elsewhere.file.path.unlink()
    cli("new maria g")
    elsewhere.close()
    assert listed(cli) == [("start", 0)]


def test_backups_that_were_split_are_joined_by_undelete(cli, campaigns, elsewhere):
    whole = elsewhere.file.path.read_bytes()
    campaigns.delete("g")
    files.keep(
        campaigns.store.backup_folder("g").path / "latest.json", whole
    )  # where release 1.0 put it
    campaigns.undelete(campaigns.binned()[0], "g")
    assert listed(cli) == ALL_OF_IT


def test_a_terminal_that_is_behind_does_not_set_the_latest_backup_back(cli, elsewhere):
    cli("do g 'note later'")
    elsewhere.close()
    assert listed(cli)[0] == ("latest", 3)


def test_a_terminal_that_missed_a_restore_does_not_replace_the_latest_backup(cli, elsewhere):
    cli("restore g start")
    cli("do g 'note anew'")
    elsewhere.close()
    assert listed(cli)[0] == ("latest", 1)


def test_a_parting_backup_saves_a_file_that_was_damaged_meanwhile(cli, elsewhere):
    elsewhere.file.path.write_bytes(b"")
    elsewhere.close()
    assert listed(cli) == ALL_OF_IT


# A backup for each turn


@pytest.fixture
def turns(cli, campaigns):
    """The file as it was at each backup, in a game with a note and the move on in each turn."""
    cli("new maria g")
    path = campaigns.store.path("g")
    were = {"start": path.read_bytes()}
    for turn in range(2, 13):
        cli("do g", f"note before turn {turn}", "next turn")
        were[f"turn-{turn}"] = path.read_bytes()
    return were


def test_each_of_twelve_turns_comes_back_to_the_byte(cli, campaigns, turns):
    path = campaigns.store.path("g")
    path.write_bytes(b"")
    for label, was in turns.items():
        assert cli("restore g", label).status == 0
        assert path.read_bytes() == was


def test_a_backup_needs_no_other(cli, campaigns, turns):
    for other in campaigns.store.backups("g"):
        if other.label != "turn-7":
            other.path.unlink()
    cli("restore g turn-7")
    assert campaigns.store.path("g").read_bytes() == turns["turn-7"]


@pytest.mark.parametrize(("label", "was"), [("", "turn-12"), ("turn-5", "turn-5")])
def test_a_file_that_was_deleted_by_hand_comes_back(cli, campaigns, turns, label, was):
    shutil.rmtree(campaigns.store.folder)
    assert "tracker backups g" in cli("show g").err
    assert listed(cli)[0] == ("latest", 22)
    assert cli(f"restore g {label}").status == 0
    assert campaigns.store.path("g").read_bytes() == turns[was]
    assert len(listed(cli)) == 13


def test_a_whole_backup_can_be_imported(cli, campaigns, turns):
    cli("import", campaigns.store.backup_folder("g").path / "latest.json", "again")
    assert cli("show again --json").json["turn"] == 12


def test_turns_that_a_restore_left_behind_stay(cli, campaigns, turns):
    path = campaigns.store.path("g")
    path.write_bytes(b"")  # so that the restore sets no sound file aside
    cli("restore g turn-3")
    cli("do g 'goto 12'")
    for label in ("turn-11", "turn-5", "start"):
        cli("restore g", label)
        assert path.read_bytes() == turns[label]


@pytest.fixture
def bookmarks(campaigns):
    """The backups folder of a campaign whose start and turn 2 are bookmarks of format 2."""
    shutil.copytree(paths.FIXTURES / "format-2/corrected/data", campaigns.store.root)
    return campaigns.store.backup_folder("ember-crown").path


@pytest.mark.parametrize(
    "spoilt", [b"", b"[]", b'{"size":9,"crc32":1,"time":1}', b'{"size":0,"crc32":0,"time":1e99}']
)
def test_a_spoilt_bookmark_costs_only_itself(cli, bookmarks, spoilt):
    (bookmarks / "turn-2.bookmark").write_bytes(spoilt)
    assert {label for label, _ in listed(cli, "ember-crown")} == {"start", "turn-3", "latest"}


def test_a_bookmark_outlasts_the_names_of_the_backups_that_hold_it(cli, campaigns, bookmarks):
    before = dict(listed(cli, "ember-crown"))
    campaigns.store.path("ember-crown").write_bytes(b"")  # so that no sound file is set aside
    cli("restore ember-crown start")
    assert cli("do ember-crown 'goto 3'").status == 0
    assert dict(listed(cli, "ember-crown"))["turn-2"] == before["turn-2"]


def test_a_bare_number_is_a_turn_and_never_part_of_a_date(cli):
    cli("new maria h")
    cli("do h 'next turn' 'next turn'")
    for typed, turn in (("2", 2), ("1", 1), ("3", 3), ("turn-1", 1)):
        assert cli(f"restore h {typed}").status == 0
        assert cli("show h --json").json["turn"] == turn
