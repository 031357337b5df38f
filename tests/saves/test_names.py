"""One name, however its accents are encoded and whatever the disk does with them."""

import io
import os
import unicodedata
from pathlib import Path

import pytest

from tests.support.systems import is_wine
from tracker.errors import NameTaken

COMPOSED = "Cort\u00e9s"
DECOMPOSED = "Corte\u0301s"


def decomposed(name):
    return unicodedata.normalize("NFD", name)


DISKS = {  # how each stores a new name, and how it compares two
    "exact": (str, str),
    "decomposing": (decomposed, decomposed),
    "ignoring case": (str, str.casefold),
    "both": (decomposed, lambda name: decomposed(name).casefold()),
}


@pytest.fixture(params=DISKS)
def disk(request, home, monkeypatch):
    """Makes the folders below the home folder behave like that kind of disk."""
    stored, compared = DISKS[request.param]
    listdir = os.listdir

    def on_disk(path):
        if not isinstance(path, str | Path) or not Path(path).is_relative_to(home):
            return path
        place = home
        for part in Path(path).relative_to(home).parts:
            try:
                same = [name for name in listdir(place) if compared(name) == compared(part)]
            except OSError:
                same = []
            place /= same[0] if same else stored(part)
        return place

    def opening(real):
        return lambda path, *rest, **keywords: real(on_disk(path), *rest, **keywords)

    def moving(real):
        def move(source, target):
            found = on_disk(target)
            real(on_disk(source), found)
            real(found, Path(found).with_name(stored(Path(target).name)))

        return move

    for name in ("stat", "lstat", "open", "unlink", "mkdir", "scandir"):
        monkeypatch.setattr(os, name, opening(getattr(os, name)))
    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, moving(getattr(os, name)))
    monkeypatch.setattr(io, "open", opening(io.open))
    return request.param


@pytest.mark.parametrize("made_as", [COMPOSED, DECOMPOSED])
def test_every_command_finds_it_and_none_overwrites_it(disk, cli, made_as):
    assert cli("new maria", made_as).status == 0
    for entries, typed in enumerate([COMPOSED, DECOMPOSED, DECOMPOSED.upper()], 1):
        assert cli("do", typed, "next").status == 0
        assert cli("export --replace", typed, "out.json").status == 0
        assert "already" in cli("new conquest", typed).err
        assert "already" in cli("import out.json", typed).err
        assert cli("backups --json", typed).json[0]["entries"] == entries
        assert cli("restore", typed, "latest").status == 0
        assert len(cli("log --json", typed).json) == entries
    assert [(each["name"], each["entries"]) for each in cli("list --json").json] == [(COMPOSED, 3)]


@pytest.mark.skipif(is_wine(), reason="Wine ignores a rename that changes only the case")
def test_it_is_renamed_deleted_and_brought_back_with_its_backups(disk, campaigns):
    campaigns.create("maria", COMPOSED).do("next turn")
    campaigns.create("maria", "other")
    with pytest.raises(NameTaken):
        campaigns.rename("other", DECOMPOSED)
    campaigns.rename(DECOMPOSED, DECOMPOSED.upper())
    campaigns.delete(DECOMPOSED)
    (copy,) = campaigns.binned()
    assert copy.label == COMPOSED.upper()
    assert campaigns.undelete(copy, DECOMPOSED) == COMPOSED
    assert {each.label for each in campaigns.store.backups(COMPOSED)} == {"start", "turn-2"}


@pytest.mark.parametrize("disk", ["ignoring case"], indirect=True)
def test_an_export_cannot_reach_a_campaign_by_another_case(disk, cli):
    cli("new maria g")
    assert "own files" in cli("export g .local/share/Play-Tracker/campaigns/g.json").err


def test_a_file_that_came_from_a_decomposing_disk_keeps_its_name(cli, campaigns):
    path = campaigns.create("maria", "x").file.path
    path.rename(path.with_stem(DECOMPOSED))
    assert "already" in cli("new maria", COMPOSED).err
    assert cli("do", COMPOSED, "next").status == 0
    assert os.listdir(path.parent) == [f"{DECOMPOSED}.json"]


def test_two_files_that_differ_only_in_encoding_both_open(cli, campaigns):
    campaigns.create("maria", COMPOSED)
    path = campaigns.create("conquest", "x").file.path
    path.rename(path.with_stem(DECOMPOSED))
    assert cli("show --json", COMPOSED).json["game"] == "maria"
    assert cli("show --json", DECOMPOSED).json["game"] == "conquest"


def test_a_name_that_has_curly_quotes_around_it_is_still_found(cli, campaigns):
    campaigns.create("maria", "“Friday”")
    assert cli("show “Friday” --json").json["name"] == "“Friday”"


def test_a_player_is_one_winner_in_either_encoding(start, cli):
    for name in (COMPOSED, DECOMPOSED):
        start("conquest", "end winner=red", people={"red": name})
    assert f"Wins by player · {COMPOSED}: 2\n" in cli("list").out
