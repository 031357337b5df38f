import json

import pytest

from tests.driving import Hands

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
    assert troops(cli) == 31


def test_a_restore_can_itself_be_taken_back(cli, campaigns, path):
    other = campaigns.open("g")
    Hands().type("B<down><enter>y")
    assert troops(cli) == 26
    other.do("france troops +10")  # a terminal that was open goes on from the restored game
    assert troops(cli) == 36
    cli("restore g before")
    assert troops(cli) == 29


def test_a_newer_file_is_not_restored_over(cli, path):
    path.write_bytes(newer := path.read_bytes().replace(b'"format":1', b'"format":999'))
    assert "format 999" in cli("restore g").err
    assert path.read_bytes() == newer
