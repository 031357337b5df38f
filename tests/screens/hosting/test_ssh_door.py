"""Logging in at the SSH door, and what it gives, through the real `ssh` client on loopback."""

import os
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.hosting import LOOPBACK, Host, children, connect, ssh_options, with_limits
from tests.support.terminal import HOME, PATIENCE


@pytest.fixture
def host(start):
    start("maria")
    with Host() as host:
        yield host


def run_with_code(host, *line, program="ssh"):
    """Run a client that has no terminal. A script gives it Prussia's code."""
    script = Path("askpass").absolute()
    script.write_text(f"#!/bin/sh\necho {shlex.quote(host.code('prussia'))}\n")
    script.chmod(0o700)
    return subprocess.run(
        [program, *ssh_options(), f"-oPort={host.port}", *line],
        env=os.environ | {"SSH_ASKPASS": str(script), "SSH_ASKPASS_REQUIRE": "force"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@pytest.mark.parametrize("method", ["keyboard-interactive", "password"])
def test_a_friend_mistypes_the_code_then_joins_and_plays(host, campaigns, method):
    with connect(host.port, "Saxony", f"-oPreferredAuthentications={method}") as guest:
        assert "Type this seat's code" in guest.text
        guest.send(f"{host.code('austria')}\r")
        guest.until(lambda: guest.received.count(b"password:") == 2 and not guest.echoes)
        assert "not this seat's code" in guest.text
        guest.send(f"{host.code('prussia').lower().replace('-', ' ')}\r")
        guest.expect(HOME)
        guest.send("nTea at nine\r\x1aq")  # Ctrl+Z does nothing, since no shell could resume it
        assert guest.ended() == 0
        assert guest.is_restored
    entry = campaigns.open("game 1").ledger.entry(1)
    assert (entry.seat, entry.text) == ("frederick", "Note: Tea at nine")


def test_a_watcher_changes_nothing(host, campaigns):
    with host.join("watch") as guest:
        guest.send(" q")
        assert guest.ended() == 0
    assert campaigns.open("game 1").length == 0


def test_a_friend_who_names_no_seat_is_told_the_seats(host):
    with connect(host.port, "nobody") as guest:
        guest.expect('There is no seat "nobody"', "prussia")


def test_the_fingerprint_is_the_one_that_ssh_shows(host, home):
    connect(host.port, "watch").__exit__()
    listed = subprocess.check_output(["ssh-keygen", "-lf", home / "known_hosts"], text=True)
    assert host.state["fingerprint"] in listed.split()


def test_ssh_gives_the_app_and_nothing_else(host, home):
    seat = f"prussia@{LOOPBACK}"
    (home / "file").write_text("the host's")
    with socket.create_server((LOOPBACK, 0)) as other:
        there = f"{LOOPBACK}:{other.getsockname()[1]}"
        must_forward = "-oExitOnForwardFailure=yes"
        for line, told in (
            (["-tt", seat, "touch", home / "ran"], "nothing else"),
            (["-T", seat], "needs a terminal"),
            (["-s", seat, "sftp"], "subsystem request failed"),
            (["-W", there, seat], "stdio forwarding failed"),
            (["-N", must_forward, f"-R0:{there}", seat], "remote port forwarding failed"),
            (["-N", must_forward, f"-R{home}/s:{there}", seat], "remote port forwarding failed"),
        ):
            ran = run_with_code(host, *line)
            assert ran.returncode != 0
            assert told in ran.stdout + ran.stderr
    assert run_with_code(host, "-O", f"{seat}:file", "copy", program="scp").returncode != 0
    assert not any((home / name).exists() for name in ("ran", "copy", "s"))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_guests_process_has_no_code_and_nothing_of_either_environment(start, monkeypatch):
    start("maria")
    for name, value in {"LC_ALL": "C", "NO_COLOR": "1", "HOSTS_OWN": "1"}.items():
        monkeypatch.setenv(name, value)
    sent = "-oSetEnv=GUESTS_OWN=1 PYTHONPATH=/nowhere"
    with Host() as host, host.join("prussia", sent, TERM="../../x") as guest:
        guest.expect("╭─ Now: ")
        assert {cell.fg for cell in guest.screen.buffer[23].values()} != {"default"}
        [app] = [Path(f"/proc/{pid}") for pid in children(host.process.pid)]
        given = (app / "environ").read_text() + (app / "cmdline").read_text()
        opened = [os.path.realpath(each) for each in (app / "fd").iterdir()]
    assert "TERM=xterm-256color" in given
    unwanted = ["_OWN", "nowhere", "TRACKER_DEBUG", *(x["code"] for x in host.state["seats"])]
    assert [each for each in unwanted if each in given] == []
    assert [each for each in opened if "hosting/" in each or "ptmx" in each] == []


def dial(host):
    return socket.create_connection((LOOPBACK, host.port), PATIENCE)


def is_greeted(line):
    try:
        return line.recv(4) == b"SSH-"
    except ConnectionResetError:
        return False


def test_too_many_waiting_connections_are_dropped_at_once_and_guests_stay(host):
    with host.join("prussia") as guest, ExitStack() as lines:
        greeted = []
        for _ in range(17):
            line = lines.enter_context(dial(host))
            greeted.append(is_greeted(line))
        assert greeted == [True] * 16 + [False]
        guest.send("nstill here\r")
        guest.expect("1  Note: still here")


def test_a_peer_that_is_not_private_is_not_even_greeted(start):
    start("maria")
    command = with_limits("network.PRIVATE.clear()")
    with Host(command=command) as host, dial(host) as line:
        assert not is_greeted(line)
    with Host("--public", command=command) as host, host.join("watch") as guest:
        assert HOME in guest.text


@pytest.mark.parametrize("sent", [b"", b"SSH-2.0-x\r\n\x7f\xff\xff\xff" + bytes(60)], ids=len)
def test_silence_or_an_oversized_message_ends_the_connection(start, sent):
    start("maria")
    with (
        Host(command=with_limits(f"ssh.LOGIN_TIME = {600 if sent else 0.1}")) as host,
        dial(host) as line,
    ):
        line.sendall(sent)
        assert line.makefile("rb").read().startswith(b"SSH-2.0")  # it reads until the end
