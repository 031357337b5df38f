"""A lock that another process holds and does not give up."""

import errno
import os

import pytest

from saves import locks
from tracker.errors import Busy


class Clock:
    """It moves only while the tracker sleeps."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += 0.1


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(locks, "time", clock)
    return clock


@pytest.mark.parametrize("line", ["do g next next", "restore g"])
def test_a_plain_command_says_that_it_waits_and_then_gives_up(cli, campaigns, clock, line):
    cli("new maria g")
    with campaigns.store.lock("g"):
        ran = cli(line)
    waiting, refusal = ran.err.splitlines()
    assert ran.status == 2
    assert "Waiting up to 15 seconds for another tracker" in waiting
    assert "Not saved: another tracker is holding" in refusal
    assert clock.now == pytest.approx(15, abs=0.2)
    assert cli("log g --json").json == []


def test_the_hook_is_called_once_and_early_and_quitting_does_not_wait(start, campaigns, clock):
    game = start("maria", "next")
    called_at = []
    campaigns.store.on_wait = lambda: called_at.append(clock.now)
    with campaigns.store.lock("game 1"):
        with pytest.raises(Busy):
            game.do("next")
        game.campaign.close()
    assert called_at == [pytest.approx(0.3, abs=0.11)]
    assert clock.now == pytest.approx(15, abs=0.2)
    assert "latest" in {copy.label for copy in campaigns.store.backups("game 1")}


def test_with_no_patience_it_only_tries_and_can_try_again(start, campaigns, clock):
    game = start("maria")
    campaigns.store.patience = 0
    campaigns.store.on_wait = pytest.fail
    with campaigns.store.lock("game 1"), pytest.raises(Busy):
        game.do("next")
    assert clock.now == 0
    assert game.do("next").id == 1


def test_two_locks_share_one_wait(home, clock, monkeypatch):
    first = locks.locked([home / "first"])
    first.__enter__()

    def sleep(seconds):
        clock.now += 10
        first.__exit__(None, None, None)

    monkeypatch.setattr(clock, "sleep", sleep)
    waits = []
    both = locks.locked([home / "first", home / "second"], 15, lambda: waits.append(clock.now))
    with locks.locked([home / "second"]), pytest.raises(Busy, match="second"), both:
        pytest.fail("the second lock is held")
    assert clock.now == 20
    assert len(waits) == 1


def test_the_settings_are_waited_for_no_longer_than_a_campaign(start, campaigns, clock):
    game = start("conquest")
    campaigns.store.patience = 0
    with locks.locked([campaigns.store.settings.folder / "settings.lock"]):
        game.do("cells table=prices row=infantry values=6")
    assert clock.now == 0
    assert "Later campaigns will not know this chart value" in game.campaign.take_notice()


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
@pytest.mark.parametrize("line", ["do g next", "new maria h", "restore g"])
def test_a_disk_that_cannot_lock_is_named_and_can_still_be_read(cli, monkeypatch, line, code):
    fcntl = pytest.importorskip("fcntl", reason="Windows locks files in another way")
    cli("new maria g")

    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", flock)
    ran = cli(line)
    assert ran.status == 2
    assert "cannot lock files" in ran.err
    assert "another tracker" not in ran.err
    assert [(each["name"], each["entries"]) for each in cli("list --json").json] == [("g", 0)]
