"""The list's cache is only a cache."""

import json
import os
import shutil

import pytest

from saves import digests, files
from tracker.campaigns.collection import Campaigns
from tracker.errors import NotWritten

LISTS = ("list", "list --json", "players --json")


@pytest.fixture(params=[-1, 1000], ids=["old files", "new files"])
def two(request, cli, campaigns, monkeypatch):
    """Old files are known by their stamps, and new ones by their content."""
    monkeypatch.setattr(digests, "SETTLING", request.param)
    cli("new maria Zoë --player austria=Anna")
    cli("new conquest g --player red=Anna")
    cli("do g 'end winner=red'")
    return listed(cli)


@pytest.fixture
def cache(campaigns):
    return campaigns.store.root / "cache"


@pytest.fixture
def opened(monkeypatch):
    names = []
    real = Campaigns.open_listed
    monkeypatch.setattr(
        Campaigns, "open_listed", lambda *both: names.append(both[1]) or real(*both)
    )
    return names


def listed(cli):
    ran = [cli(each) for each in LISTS]
    assert [each.status for each in ran] == [0, 0, 0]
    return [each.out for each in ran]


def edit_in_place(cli, campaigns):
    """To the same size, with the same time."""
    path = campaigns.store.path("g")
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"Anna", b"Bert"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def swap_names(cli, campaigns):
    for old, new in (("g", "spare"), ("Zoë", "g"), ("spare", "Zoë")):
        campaigns.rename(old, new)


CHANGES = {
    "an entry": lambda cli, _: cli("do Zoë 'next turn'"),
    "a battle under way": lambda cli, _: cli("do Zoë 'begin battle attacker=karl:8'"),
    "a restore": lambda cli, _: cli("restore g start"),
    "a deletion": lambda _, campaigns: campaigns.delete("g"),
    "damage": lambda _, campaigns: campaigns.store.path("g").write_bytes(b"{"),
    "a rename": swap_names,
    "an edit": edit_in_place,
}


@pytest.mark.parametrize("change", CHANGES)
def test_it_is_right_after(cli, campaigns, two, cache, change):
    CHANGES[change](cli, campaigns)
    with_cache = listed(cli)
    shutil.rmtree(cache)
    assert with_cache == listed(cli) != two


def test_only_what_has_changed_is_opened(cli, two, opened):
    assert (listed(cli), opened) == (two, [])
    cli("do g undo")
    opened.clear()
    cli("list")
    assert opened == ["g"]


def test_a_change_within_one_tick_of_the_disks_clock_is_seen(cli, campaigns, monkeypatch):
    cli("new conquest g --player red=Anna")
    monkeypatch.setattr(digests, "SETTLING", 1000)
    stamp = files.stamp(campaigns.store.path("g"))
    monkeypatch.setattr(files, "stamp", lambda _: stamp)
    assert "Anna" in cli("players").out
    edit_in_place(cli, campaigns)
    assert "Bert" in cli("players").out


@pytest.mark.parametrize(
    "harm", [lambda raw: b"", lambda raw: raw[:-9], lambda raw: raw.replace(b"Anna", b"Bert")]
)
def test_a_spoilt_one_is_passed_over(cli, two, cache, harm):
    for path in cache.iterdir():
        path.write_bytes(harm(path.read_bytes()))
    assert listed(cli) == two


def test_one_that_cannot_be_written_is_done_without(cli, two, cache, monkeypatch):
    def refuse(*_, **__):
        raise NotWritten("Not saved: read-only file system.")

    shutil.rmtree(cache)
    cache.write_text("a file where the folder should be")
    assert listed(cli) == two
    cache.unlink()
    monkeypatch.setattr(files, "write", refuse)
    assert listed(cli) == two


def test_it_holds_no_secret_and_nothing_of_a_deleted_campaign(cli, campaigns, two, cache):
    cli("do Zoë 'private by=austria text=xyzzy' 'austria winter =4321'")
    assert "4321" in cli("list --json --reveal").out
    assert "4321" in cli("list --json --seat austria").out
    campaigns.delete("g")
    assert "4321" not in "".join(listed(cli))
    for path in cache.iterdir():
        kept = json.loads(path.read_bytes().partition(b"\n")[2])
        values = json.dumps([value for _, _, value in kept.values()])
        assert list(kept) == ["Zoë"]
        assert "xyzzy" not in values
        assert ": 4321" not in values
