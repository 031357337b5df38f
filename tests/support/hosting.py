"""A real `tracker host` on loopback, and guests who join it with the real `ssh` client."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.systems import IS_WINDOWS
from tests.support.terminal import HOME, PATIENCE, TRACKER, Terminal

LOOPBACK = "127.0.0.1"


class Host:
    """`with Host() as host:` serves the first campaign. `state` is the line that it printed."""

    def __init__(self, *flags, name="game 1", port=0, command=(TRACKER,)):
        if IS_WINDOWS:
            pytest.skip("Windows cannot host")
        place = ("--listen", LOOPBACK, "--port", str(port), "--web-port", "0")
        self.process = subprocess.Popen(
            [*command, "host", name, "--json", *place, *flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.state = json.loads(line)
        self.port = self.state["port"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        _, errors = self.process.communicate(timeout=PATIENCE)
        assert "Traceback" not in errors, errors

    def seat(self, user):
        """Return what the host printed for a faction's seat, or for "watch"."""
        return next(x for x in self.state["seats"] if user in (x["user"], *x["factions"]))

    def code(self, user):
        return self.seat(user)["code"]

    def link(self, user):
        return self.seat(user)["link"]

    def join(self, user, *options, **terminal):
        """Return a `Terminal` that shows the home screen of that seat."""
        return join(self.port, user, self.code(user), *options, **terminal)


def ssh_options():
    """Keep the client from the user's own settings, keys and agent."""
    if not shutil.which("ssh"):
        pytest.skip("there is no ssh client here")
    settings = (
        f"UserKnownHostsFile={Path.home() / 'known_hosts'}",
        "StrictHostKeyChecking=accept-new",
        "PubkeyAuthentication=no",
        "IdentityAgent=none",
        "EscapeChar=none",
    )
    return ["-F", "/dev/null", *(f"-o{each}" for each in settings)]


def connect(port, user, *options, command=(), **terminal):
    """Return a `Terminal` in which `ssh` asks for the code."""
    line = ["ssh", *options, *ssh_options(), "-p", str(port), f"{user}@{LOOPBACK}", *command]
    guest = Terminal(*line, **terminal)
    guest.until(lambda: b"password:" in guest.received and not guest.echoes)
    return guest


def join(port, user, code, *options, shows=HOME, **terminal):
    guest = connect(port, user, *options, **terminal)
    guest.send(f"{code}\r")
    guest.expect(shows)
    return guest


def with_limits(change):
    """Return a command for `Host` that first changes a module of `screens.hosting`."""
    lines = (
        "from screens.hosting import guest, network, ssh",
        change,
        "from screens.cli import start",
        "raise SystemExit(start())",
    )
    return (sys.executable, "-c", "\n".join(lines))


def living_processes():
    """Map each process to its parent. One that has ended but is not yet reaped is left out."""
    if not shutil.which("ps"):
        pytest.skip("there is no ps here")
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = map(str.split, listed.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def children(parent):
    return [pid for pid, its_parent in living_processes().items() if its_parent == parent]


def is_running(pid):
    return pid in living_processes()
