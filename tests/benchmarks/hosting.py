"""A hosted table beside OpenSSH's server and a local app, all on loopback."""

import os
import select
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from pytest import MonkeyPatch

from tests.benchmarks.app import KEYS, STARTS_A_ROUND
from tests.benchmarks.campaigns import HOME_SCREEN, NAME, Tracker
from tests.benchmarks.timing import memory_of, press, print_table, ratio, time_start, wait
from tests.screens.seats.test_ssh import Server
from tests.support.hosting import Host, connect
from tests.support.terminal import PATIENCE, TRACKER, Terminal

SEAT = "france"
GUESTS = 8
USERS = (SEAT, "austria", "prussia", "watch")
IDLE = 5  # seconds
POLL = 0.2  # seconds between an app's looks at the file


def time_joining(host):
    """Time from the Enter after the code to the home screen."""
    with connect(host.port, SEAT) as guest:
        began = time.perf_counter()
        guest.send(f"{host.code(SEAT)}\r")
        guest.expect(HOME_SCREEN)
        return guest.heard - began


def time_keys(terminal, file):
    """Time keys that change a track and are saved."""
    with terminal:
        terminal.expect(HOME_SCREEN)
        terminal.send("gfh")
        wait(terminal, 1)
        length = file.read_bytes().count(b"\n")
        seconds = [press(terminal, key).last for key in "+-" * (KEYS // 2)]
        assert file.read_bytes().count(b"\n") >= length + KEYS, terminal.text
        return seconds


def time_until_all_see(writer, others, note):
    """Time from one guest's Enter until the slowest of the others has been sent the note."""
    writer.send(f"n{note}")
    writer.expect(note)
    unseen = {each.master: b"" for each in others}
    began = time.perf_counter()
    writer.send("\r")
    while unseen:  # the output is not parsed, since that is slow
        ready = select.select(list(unseen), [], [], PATIENCE)[0]
        assert ready, "a guest never saw the note"
        for master in ready:
            unseen[master] += os.read(master, 2**16)
            if note.encode() in unseen[master]:
                del unseen[master]
    return time.perf_counter() - began


def memory_with_children(pid):
    children = "".join(each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children"))
    return memory_of(pid) + sum(map(memory_with_children, children.split()))


def measure_full_table(host, figures):
    while Path(f"/proc/{host.process.pid}/task/{host.process.pid}/children").read_text():
        time.sleep(0.05)  # for the last guest's app to end
    empty = memory_with_children(host.process.pid)
    with ExitStack() as stack:
        users = islice(cycle(USERS), GUESTS)
        guests = [stack.enter_context(host.join(user)) for user in users]
        for guest in guests:
            wait(guest, 0.3)
        figures["guest's memory"].append((memory_with_children(host.process.pid) - empty) / GUESTS)
        wait(guests[0], IDLE)
        figures["idle"].append(sum(wait(guest, 0.05) for guest in guests[1:]))
        for number in range(KEYS):
            wait(guests[0], POLL * (1 + number / KEYS))  # so that notes fall at all times in a poll
            note = f"Rain{len(figures['seen'])}x"
            figures["seen"].append(time_until_all_see(guests[0], guests[1:], note))


def measure(tracker, host, openssh, rounds):
    """Let them take turns, so that other work on the machine slows them all alike."""
    figures = defaultdict(list)
    local = (tracker.program, "open", NAME, "--seat", SEAT)
    for _ in range(rounds):
        for _ in range(STARTS_A_ROUND):
            figures["start"].append(time_start(Terminal(*local), HOME_SCREEN))
            figures["joining"].append(time_joining(host))
        figures["our key"] += time_keys(host.join(SEAT), tracker.file)
        figures["their key"] += time_keys(Terminal(*openssh.ssh(SEAT)), tracker.file)
        with Terminal(*local) as terminal:
            terminal.expect(HOME_SCREEN)
            wait(terminal, 1)
            figures["app's memory"].append(memory_of(terminal.process.pid))
        measure_full_table(host, figures)
    return figures


def report(figures):
    usual = {name: median(values) for name, values in figures.items()}
    memory = ratio(usual["guest's memory"], usual["app's memory"])
    seen = f"{usual['seen']:.2f} s (slowest {max(figures['seen']):.2f} s)"
    times = f"{usual['their key'] * 1e3:.1f}; {usual['start'] * 1e3:.0f}"
    return [
        ["A saved key, against OpenSSH", "1.5x", ratio(usual["our key"], usual["their key"])],
        ["A first screen, against a local start", "1.5x", ratio(usual["joining"], usual["start"])],
        [f"All of {GUESTS} guests see an entry", "0.5 s", seen],
        ["Memory for each guest, against one app", "1x", memory],
        [f"Bytes drawn in {IDLE} idle seconds", "0", max(figures["idle"])],
        ["OpenSSH's key; a local start, in ms", "", times],
    ]


def main(folder, options):
    tracker = Tracker(TRACKER, folder / "hosting")
    tracker.make_campaign("maria", options.entries)
    with MonkeyPatch.context() as patch:
        for name, value in {**tracker.environment, "HOME": str(tracker.folder)}.items():
            patch.setenv(name, value)
        openssh = Server(tracker.folder, NAME, [SEAT])
        try:
            with Host(name=NAME) as host:
                figures = measure(tracker, host, openssh, options.rounds)
        finally:
            openssh.process.terminate()
            openssh.process.communicate()
    print_table([[f"Hosting, at {options.entries:,} entries", "target", ""], *report(figures)])
