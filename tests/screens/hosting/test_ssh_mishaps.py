"""Nothing is lost, and no process stays, when a guest or the host misbehaves."""

import asyncio
import os
import re
import signal
import subprocess
from contextlib import suppress

import pytest

pytest.importorskip("termios", reason="Windows cannot host")

from screens.hosting.guest import STALLED, Guest, environment
from screens.hosting.link import HostLink, HostOptions
from tests.support.hosting import LOOPBACK, Host, children, is_running, join
from tests.support.terminal import PATIENCE, TRACKER, Terminal
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal

OPTIONS = HostOptions(listen=LOOPBACK, port=0, web_port=0)


@pytest.fixture(autouse=True)
def game(start):
    return start("maria")


def notes(campaigns, name="game 1"):
    ledger = campaigns.open(name).ledger
    return [ledger.entry(number).text.removeprefix("Note: ") for number in ledger.in_force()]


def write_note(guest, text):
    guest.send(f"n{text}\r")
    guest.expect(f"  Note: {text}")


def hear(link, condition):
    while not condition():
        assert not link.failure
        assert link.poll(PATIENCE)


def test_a_killed_host_leaves_no_process_and_comes_back_with_the_same_codes(campaigns):
    with Host() as first, first.join("prussia") as guest:
        write_note(guest, "before")
        [app] = children(first.process.pid)
        first.process.kill()
        guest.ended()
        guest.until(lambda: not is_running(app))
    with Host(port=first.port) as second:
        assert second.state == first.state
        with second.join("prussia", "-oStrictHostKeyChecking=yes") as guest:
            write_note(guest, "after")
    assert notes(campaigns) == ["before", "after"]


def test_a_dropped_guest_leaves_no_process_and_a_closed_table_says_so(campaigns):
    with Host() as host:
        with host.join("prussia") as dropped:
            write_note(dropped, "said")
        with host.join("austria") as guest:
            guest.until(lambda: len(children(host.process.pid)) == 1)
            host.process.terminate()
            guest.ended()
            assert "The host has closed the table" in guest.text
            assert guest.is_restored
            assert host.process.wait(PATIENCE) == 0
    assert notes(campaigns) == ["said"]


def offer(terminal, keys):
    """Type what the terminal will take of these keys, reading nothing. Return how many bytes."""
    os.set_blocking(terminal.master, False)
    with suppress(BlockingIOError):
        return os.write(terminal.master, keys)
    return 0


def test_a_guest_who_stops_reading_holds_nobody_up(campaigns):
    """Its app paints and takes the lock, again and again, while its terminal is full."""
    with (
        Host() as host,
        host.join("austria") as other,
        host.join("prussia", size=(300, 100)) as stalled,
    ):
        stalled.send(b"\x0cnunread\r" * 20)
        stalled.until(lambda: notes(campaigns))  # a full terminal would keep ssh from sending
        other.expect("20  Note: unread")
        write_note(other, "read")
    assert notes(campaigns) == ["unread"] * 20 + ["read"]


def test_an_app_whose_output_nobody_takes_saves_its_keys_and_is_ended(game, campaigns, monkeypatch):
    monkeypatch.setattr("screens.hosting.guest.MOST_UNREAD", 2**17)

    async def play():
        guest = Guest()
        env = environment(game.campaign.lasting_id(), "xterm")
        running = asyncio.create_task(guest.run(["open", "game 1"], env, (200, 60)))
        await asyncio.sleep(0)
        await guest.write(b"nunread\r")
        while not running.done():
            if game.campaign.refresh() or game.campaign.length:
                await guest.write(b"\x0c")  # paints the whole screen again
            await asyncio.sleep(0.05)
        return guest.cause

    assert asyncio.run(asyncio.wait_for(play(), PATIENCE)) == STALLED
    assert notes(campaigns) == ["unread"]


def test_a_flood_of_keys_holds_nobody_up(campaigns):
    with Host() as host, host.join("austria") as other:
        with host.join("prussia") as flooder:
            sent = []
            flooder.until(lambda: sent.append(offer(flooder, b"\t" * 4000)) or sum(sent) > 50_000)
            write_note(other, "calm")
        other.until(lambda: len(children(host.process.pid)) == 1)
    assert notes(campaigns) == ["calm"]


def test_a_window_past_the_limit_gets_the_largest_screen():
    with Host() as host, host.join("prussia", size=(600, 24)) as guest:
        guest.until(lambda: any(row.rfind("╮") == 499 for row in guest.text.splitlines()))


def test_a_new_code_ends_that_seats_connections_only(game, campaigns):
    link = HostLink(game.campaign, OPTIONS)
    try:
        hear(link, lambda: link.state)
        state = link.state
        one, two, *_ = state.seats
        campaigns.rename("game 1", "Friday")
        with (
            join(state.port, one.user, one.code) as ended,
            join(state.port, two.user, two.code) as kept,
        ):
            hear(link, lambda: [seat.here for seat in link.state.seats] == [1, 1, 0, 0])
            link.new_code(one.id)
            ended.ended()
            assert "given this seat a new code" in ended.text
            hear(link, lambda: [seat.here for seat in link.state.seats] == [0, 1, 0, 0])
            write_note(kept, "still here")
        assert link.state.seats[0].code != one.code
        with join(state.port, one.user, link.state.seats[0].code) as again:
            again.expect("Friday", "still here")
        campaigns.delete("Friday")
        hear(link, lambda: link.failure)
        assert "deleted" in link.failure
    finally:
        link.stop()
        link.process.wait(PATIENCE)


def test_the_server_is_the_only_one_and_ends_when_the_shared_screen_is_killed():
    command = (TRACKER, "host", "game 1", "--listen", LOOPBACK, "--port", "0")
    with Terminal(*command) as shared:
        shared.expect("The code is")
        [server] = children(shared.process.pid)
        second = subprocess.run([*command, "--json"], capture_output=True, timeout=PATIENCE)
        assert second.returncode == 2
        assert b"already hosted" in second.stderr
        shared.process.send_signal(signal.SIGKILL)
        shared.until(lambda: not is_running(server))


def test_a_taken_port_is_named_with_what_to_do(start):
    other = start("maria").campaign
    with Host() as host:
        link = HostLink(other, HostOptions(listen=LOOPBACK, port=host.port))
        hear(link, lambda: link.failure)
        assert re.search(f"Port {host.port} is taken.*--port", link.failure)
        link.process.wait(PATIENCE)


def test_only_the_shared_screen_of_a_kept_campaign_can_host(game):
    game.campaign.sit("prussia")
    with pytest.raises(Refusal, match="Only the shared screen"):
        HostLink(game.campaign, OPTIONS)
    with pytest.raises(Refusal, match="demo"):
        HostLink(Campaigns.demo("maria"), OPTIONS)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--json --port 70000", "--port takes a number up to 65535"),
        ("--json --web-port=-1", "--web-port takes a number"),
        ("--json --listen kitchen", "--listen takes an address"),
        ("", "add --json"),
    ],
)
def test_mistaken_flags_are_explained(cli, flags, told):
    ran = cli(f"host 'game 1' {flags}")
    assert ran.status == 2
    assert told in ran.err


def test_the_line_for_scripts_lists_each_seat_and_last_the_watchers():
    with Host() as host:
        seats = host.state["seats"]
    assert host.state["address"] == LOOPBACK
    assert [sorted(seat["factions"]) for seat in seats].count(["bavaria", "france"]) == 1
    assert (seats[-1]["user"], seats[-1]["factions"]) == ("watch", [])
    assert not any("link" in seat for seat in seats)
