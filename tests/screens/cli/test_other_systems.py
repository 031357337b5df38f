"""The command on other systems, shells and Pythons. Windows is imitated where need be."""

import csv
import errno
import io
import os
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from screens.cli import main, streams
from screens.cli.arguments import COMMANDS, read_arguments
from tests.support.systems import IS_WINDOWS, not_on_windows
from tests.support.terminal import HOME, TRACKER, Terminal, patched
from tracker import words

WINDOWS_CONSOLE = """
    import os, select, sys, threading, tty, types
    import screens.app.main
    from textual._xterm_parser import XTermParser

    class EventMonitor(threading.Thread):
        def __init__(self, loop, app, ended, send):
            super().__init__()
            self.ended, self.send = ended, send

        def run(self):
            parser = XTermParser()
            while not self.ended.is_set():
                events = list(parser.tick())
                if select.select([0], [], [], 0.02)[0]:
                    events += parser.feed(os.read(0, 1024).decode())
                for event in events:
                    self.send(event)

    def enable_application_mode():
        tty.setraw(0)

    sys.modules["textual.drivers.win32"] = types.SimpleNamespace(**globals())
    screens.app.main.WINDOWS = True
"""


@pytest.mark.parametrize("line", ["help", "--help", "show --help", "show", "new maria x --seed y"])
def test_help_and_flag_errors_have_no_colour_codes(line):
    """From Python 3.14, argparse colours them on a terminal."""
    with Terminal(TRACKER, *line.split(), FORCE_COLOR="1") as terminal:
        terminal.ended()
    printed = terminal.received.decode()
    assert "tracker" in printed
    assert not {"\x1b", "\ufffd"} & set(printed)


@pytest.mark.parametrize("word", ["-x", "--json", "--", "-h"])
@pytest.mark.parametrize("command", [c for c in COMMANDS if c.words], ids=lambda each: each.name)
def test_no_word_after_two_dashes_is_a_flag(command, word):
    wanted = command.words.split()
    for plain in range(len(wanted)):
        given = ["a"] * plain + ["--"] + [word] * (len(wanted) - plain)
        arguments = vars(read_arguments([command.name, *given]))
        for place, key in enumerate(wanted):
            expected = "a" if place < plain else word
            assert arguments[key.rstrip("?*+")] == ([expected] if key[-1] in "*+" else expected)


def test_a_campaign_whose_name_starts_with_a_dash(cli):
    assert cli("new --players 2 -- maria -x").status == 0
    assert cli("do -- -x -", stdin=b"next\n").status == 0
    assert cli("show --json -- -x").json["entries"] == 1
    assert cli("list --json --").json[0]["name"] == "-x"
    assert 'does not take "-y"' in cli("show -- -x -y").err


@pytest.mark.skipif(not shutil.which("zsh"), reason="there is no zsh here")
@pytest.mark.parametrize("before", ["", "autoload -Uz compinit; compinit -i; "])
def test_tab_completes_a_campaigns_name_in_zsh(campaigns, before):
    campaigns.create("maria", "Friday game")
    path = f"{Path(TRACKER).parent}:{os.environ['PATH']}"
    with Terminal("zsh", "-f", PATH=path) as terminal:
        terminal.send(before + 'eval "$(tracker completion zsh)"; echo set$((1 + 1))\r')
        terminal.expect("set2")
        assert "not found" not in terminal.text
        terminal.send("tracker show Fr\t")
        terminal.expect("Friday\\ game")


@not_on_windows("way to change the time zone of a running process")
@pytest.mark.parametrize(("zone", "day"), [("PST8", "2026-03-06"), ("NZST-12", "2026-03-07")])
def test_the_report_has_local_dates(start, cli, home, wall, monkeypatch, zone, day):
    wall.now = datetime(2026, 3, 7, 4, 0, tzinfo=UTC).timestamp()
    start("maria", "next")
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            cli("export 'game 1' out.html")
    finally:
        time.tzset()
    page = (home / "out.html").read_text()
    assert day in page
    assert page.count("2026-03-0") == page.count(day)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_cell_is_a_formula_however_a_line_is_split(start, cli, home, separator):
    notes = ["a;=1+1;b", "a; +1;-1;@A1;＝1", 'a;"=1+1";b', "a\t=1+1\tb", 'a",=1+1,"', "a;;=1;"]
    start("maria", *[f"note {note}" for note in notes])
    cli("export 'game 1' out.csv")
    with (home / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=separator))
    assert len(rows) > 1
    starts = {cell.lstrip(' "')[:1] for row in rows for cell in row}
    assert not starts & set("=+-@＝")


@not_on_windows("symbolic links for every user")
def test_folders_prints_where_the_files_really_are(cli, home):
    (home / "moved").mkdir()
    (home / ".local").symlink_to(home / "moved")
    cli("new maria friday")
    folders = cli("folders --json").json
    assert folders == {
        "campaigns": f"{home}/moved/share/play-tracker/campaigns",
        "backups": f"{home}/moved/share/play-tracker/backups",
        "settings": f"{home}/.config/play-tracker",
        "games": f"{home}/.config/play-tracker/games",
    }
    assert Path(folders["campaigns"], "friday.json").is_file()
    assert Path(folders["backups"], "friday").is_dir()
    assert f"Campaigns  {folders['campaigns']}" in cli("folders").out


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(streams, "IS_WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


def test_windows_is_sent_utf8_down_a_pipe(start, windows, monkeypatch):
    start("maria", "note Cortés, Łódź, 李")
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    assert main(["log", "game 1"]) == 0
    assert "Cortés, Łódź, 李" in pipe.buffer.getvalue().decode("utf-8")


def test_accents_pass_through_real_pipes(start):
    start("maria")
    line = "note Cortés, Łódź, 李"
    printed = subprocess.check_output([TRACKER, "do", "game 1", "-"], input=line.encode())
    assert "Cortés, Łódź, 李" in printed.decode("utf-8")


def test_a_pipe_that_windows_has_closed_ends_it_quietly(windows, monkeypatch, capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    assert main(["games"]) == 141
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("system", "word"), [("linux", "'game 1'"), ("win32", '"game 1"')])
def test_a_name_in_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, system, word):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        quoted = [words.for_shell("game 1"), words.for_shell("friday")]
    assert quoted == [word, "friday"]


def test_on_windows_escape_closes_and_the_title_is_set_and_given_back(start, campaigns):
    start("maria", "france hand +1")
    with Terminal(*patched(WINDOWS_CONSOLE)) as terminal:
        terminal.expect(HOME)
        terminal.send("l")
        terminal.until(lambda: HOME not in terminal.text)
        is_kitty_on = b"\x1b[>1u" in terminal.received
        terminal.send("\x1b[27u" if is_kitty_on else "\x1b")
        terminal.expect(HOME)
        assert "game 1 · Play Tracker\x1b\\".encode() in terminal.received
        terminal.send("nkept gone\x1b\x7fwords\r")
        terminal.expect("Note: kept words")
        terminal.send("q")
        assert terminal.ended() == 0
    assert not is_kitty_on
    assert terminal.received.rfind(b"\x1b[23;2t") > terminal.received.rfind(b"Play Tracker")
    assert campaigns.open("game 1").view.value("france", "hand") == 2 + 1


@pytest.mark.skipif(IS_WINDOWS, reason="here every test shows it")
def test_only_the_terminals_driver_and_the_server_need_what_windows_lacks():
    code = """if True:
        import importlib, os, pkgutil, signal, sys, asyncio, textual.app
        sys.modules.update(dict.fromkeys(["termios", "tty", "pty", "fcntl", "pwd", "resource"]))
        del os.fork, os.killpg, os.getpgrp, signal.SIGHUP, signal.SIGTSTP, signal.SIGWINCH
        for top in ("saves", "data", "tracker", "screens"):
            for module in pkgutil.walk_packages(importlib.import_module(top).__path__, f"{top}."):
                try:
                    importlib.import_module(module.name)
                except ImportError:
                    print(module.name)
    """
    failed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "screens.hosting.link" not in failed  # the app imports it, and it refuses to host
    others = [name for name in failed if not name.startswith("screens.hosting.")]
    assert others == ["screens.terminal.driver", "screens.terminal.windows_driver"]
