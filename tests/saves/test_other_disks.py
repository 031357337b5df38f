"""The disks of Windows and macOS, imitated where the tests run on another system."""

import errno
import ntpath
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from saves import names, system
from tests.support.systems import IS_WINDOWS, not_on_windows
from tracker.errors import NotWritten

DEVICES = ["con", "NUL", "Aux", "prn", "com1", "LPT9", "com²", "conin$", "nul.txt", "con .1"]
AWKWARD = [*DEVICES, "Friday...", "a/b.", "con.", "FRIDAY~1", ".", "..", "x" * 219 + "."]
posix_only = not_on_windows("such file names")


def as_windows_takes_it(file_name):
    """By Microsoft's page on naming files. None for a device."""
    numbered = [port + digit for port in ("COM", "LPT") for digit in "123456789¹²³"]
    before_dot = file_name.partition(".")[0].rstrip(" ").upper()
    if before_dot in ("CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$", *numbered):
        return None
    return file_name.rstrip(". ")


@pytest.mark.parametrize("name", AWKWARD, ids=lambda name: name[:12])
def test_a_name_that_windows_would_alter_is_kept_whole(campaigns, name):
    campaigns.create("maria", name).do("next turn")
    assert campaigns.names() == [name]
    store = campaigns.store
    for place in (store.path(name), store.backup_folder(name).path):
        assert as_windows_takes_it(place.name) == place.name
        assert "~" not in place.name
    campaigns.delete(name)
    (copy,) = campaigns.binned()
    assert campaigns.undelete(copy, copy.label) == name
    assert campaigns.open(name).view.turn == 2
    assert len(store.backups(name)) == 2


def test_a_name_with_dots_after_it_leaves_its_namesakes_backups(campaigns):
    campaigns.create("maria", "friday").do("next turn")
    campaigns.create("maria", "Friday...")
    campaigns.delete("Friday...")
    assert len(campaigns.store.backups("friday")) == 2


@pytest.mark.parametrize("name", ["connie", "com10", "St. Louis", "a con", "about ~3 hours"])
def test_an_ordinary_name_is_its_file_name(name):
    assert names.stem(name) == name


@posix_only
@pytest.mark.parametrize(
    ("name", "stem"), [("con", "con"), ("Friday...", "Friday..."), ("a/b.", "a%2Fb.")]
)
def test_the_file_name_that_release_1_gave_still_opens(cli, campaigns, name, stem):
    store = campaigns.store
    campaigns.create("maria", "x").do("next turn")
    store.path("x").rename(store.folder / f"{stem}.json")
    store.backup_folder("x").path.rename(store.root / "backups" / stem)
    assert cli("do", name, "note more").status == 0
    assert "start" in cli("backups", name).out
    assert "already" in cli("new maria", name).err
    assert [each["name"] for each in cli("list --json").json] == [name]
    assert (store.root / "backups" / stem).is_dir()
    assert [path.name for path in store.folder.glob("*.json")] == [f"{stem}.json"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"C:\data\friday.json", r"C:\data\friday.json"),
        (r"C:\data\Friday...", r"\\?\C:\data\Friday..."),
        ("C:/data/../games/" + "x" * 220, "\\\\?\\C:\\games\\" + "x" * 220),
        ("\\\\host\\share\\" + "x" * 220, "\\\\?\\UNC\\host\\share\\" + "x" * 220),
        ("\\\\?\\C:\\" + "x" * 220, "\\\\?\\C:\\" + "x" * 220),
    ],
    ids=["short", "dots", "long", "network", "already"],
)
def test_windows_is_given_a_long_path_verbatim(path, expected):
    assert system.for_windows(path) == expected


@posix_only
@pytest.mark.parametrize("length", [*range(100, 220, 15), 220])
def test_no_plain_path_of_a_long_name_is_too_long_for_windows(home, campaigns, monkeypatch, length):
    """Each file is reached from a place that is verbatim, or else fits in 259 characters."""
    verbatim = []

    def on_windows(path):
        return ntpath.join(r"C:\Users\Maria Theresa\AppData", *path.relative_to(home).parts)

    def reachable(path):
        if system.for_windows(on_windows(path)).startswith("\\\\?\\"):
            verbatim.append(path)
        return path

    monkeypatch.setattr(system, "reachable", reachable)
    name = "x" * length
    campaign = campaigns.create("maria", name)
    campaign.do("next turn")
    campaigns.store.replace(name, campaign.ledger.document, is_damaged=True)
    found = set(home.rglob("*"))
    campaigns.delete(name)
    for path in found | set(home.rglob("*")):
        starts = [*verbatim, *(binned.with_suffix("") for binned in verbatim)]
        assert len(on_windows(path)) < 260 or any(map(path.is_relative_to, starts))


@pytest.fixture
def in_use(monkeypatch):
    """`in_use(Path, "replace", 3)` has Windows refuse each such call three times."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(system, "time", clock)
    monkeypatch.setattr(system, "IS_WINDOWS", True)
    if not IS_WINDOWS:
        monkeypatch.setattr(system, "for_windows", str)

    def in_use(owner, call, times):
        real = getattr(owner, call)
        refused = []

        def refusing(*given, **keywords):
            if len(refused) < times:
                refused.append(given)
                raise PermissionError(errno.EACCES, "Access is denied")
            refused.clear()
            return real(*given, **keywords)

        monkeypatch.setattr(owner, call, refusing)
        return clock

    return in_use


def test_a_save_and_a_move_wait_for_a_reader_to_finish(start, campaigns, in_use):
    game = start("maria")
    in_use(os, "replace", 3)
    game.do("next turn")
    campaigns.rename("game 1", "Friday")
    campaigns.delete("Friday")
    campaigns.undelete(campaigns.binned()[0], "Friday")
    assert campaigns.open("Friday").view.turn == 2


def test_a_reader_waits_for_a_save_to_finish(start, campaigns, in_use):
    game = start("maria")
    campaigns.open("game 1").do("france hand +1")
    in_use(Path, "open", 3)
    game.do("france hand +1")
    assert campaigns.open("game 1").view.value("france", "hand") == 2 + 1 + 1


def test_a_file_that_stays_in_use_is_not_saved_and_says_so(start, campaigns, in_use):
    game = start("maria")
    clock = in_use(os, "replace", 10**6)
    with pytest.raises(NotWritten, match=r"Not saved.*access is denied"):
        game.do("next")
    assert clock.now == pytest.approx(2, abs=0.1)
    assert campaigns.open("game 1").length == 0


@pytest.fixture
def mac(monkeypatch):
    """Its drive notes what it is told to flush, or fails with `mac.fault`."""
    drive = SimpleNamespace(flushed=[], fault=None)

    def fcntl(descriptor, command):
        assert command == 51  # F_FULLFSYNC in macOS's sys/fcntl.h
        if drive.fault:
            raise OSError(drive.fault, os.strerror(drive.fault))
        drive.flushed.append(os.fstat(descriptor).st_ino)

    import filelock  # noqa: F401 (it needs the real fcntl)

    monkeypatch.setattr(system, "IS_MAC", True)
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl))
    return drive


@not_on_windows("way to sync a folder")
def test_a_mac_flushes_the_file_and_then_its_folder(start, mac):
    game = start("maria")
    mac.flushed.clear()
    game.do("note hello")
    path = game.campaign.file.path
    assert mac.flushed == [path.stat().st_ino, path.parent.stat().st_ino]


def test_a_mac_saves_to_a_share_that_cannot_flush_but_not_to_a_failing_drive(start, campaigns, mac):
    game = start("maria")
    mac.fault = errno.ENOTSUP
    game.do("next")
    mac.fault = errno.EIO
    with pytest.raises(NotWritten):
        game.do("next")
    assert campaigns.open("game 1").length == 1
