"""The installed command. scripts/check-install runs this on a wheel and on a git URL too."""

import os
import re
import subprocess
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.hosting import LOOPBACK, Host
from tests.support.terminal import PATIENCE, TRACKER, Terminal
from tracker.catalog import opening


def test_a_new_player_starts_plays_quits_and_resumes(home):
    for name in ("data", "saves"):
        (home / name).mkdir()
        (home / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    with Terminal(TRACKER) as terminal:
        terminal.expect("Welcome")
        terminal.send("nmaria\rFriday\r\r\r\r\r\r    2-")  # typed ahead in one burst
        terminal.expect("France places 2 fortress markers")
        terminal.send("q")
        assert terminal.ended() == 0
        assert b"\x1b[?1000h" not in terminal.received  # the mouse stays off
    with Terminal(TRACKER) as terminal:
        terminal.expect("Friday", "Supply")
        terminal.send("\r")
        terminal.expect("9 of 11")
        terminal.send("u")
        terminal.expect("11 of 11")


@pytest.mark.parametrize("game", opening.game_ids())
def test_a_demo_opens_under_way_and_leaves_nothing(campaigns, game):
    with Terminal(TRACKER, "demo", game) as terminal:
        terminal.expect("Demo", "t all tracks")
        terminal.send(" q")
        assert terminal.ended() == 0
    assert campaigns.names() == []


def test_tab_completes_a_campaigns_name_in_bash(campaigns):
    campaigns.create("maria", "Friday game")
    path = f"{Path(TRACKER).parent}:{os.environ['PATH']}"
    with Terminal("bash", "--norc", "--noprofile", PATH=path, PS1="ready> ") as terminal:
        terminal.send('eval "$(tracker completion bash)"; echo set$((1 + 1))\r')
        terminal.expect("set2")
        terminal.send("tracker show Fr\t")
        terminal.expect("Friday\\ game")
        terminal.send("\r")
        terminal.expect("Maria · Friday game")


def test_the_stylesheets_are_installed():
    """Only they put two framed panels side by side."""
    with Terminal(TRACKER, "demo", "maria") as terminal:
        terminal.expect("╭─ Now: ", "t all tracks ─╯")


def test_the_game_template_is_installed():
    assert b"[battle]" in subprocess.check_output([TRACKER, "games", "template"])


def test_the_reports_template_is_installed(campaigns, home):
    campaigns.create("maria", "Friday")
    subprocess.run([TRACKER, "export", "Friday", "report.html"], check=True)
    assert b"<h1>Friday</h1>" in (home / "report.html").read_bytes()


def test_a_lesson_runs_and_leaves_nothing(campaigns):
    with Terminal(TRACKER, "learn", "conquest") as terminal:
        terminal.expect("1 of ", "You keep the books")
        terminal.send(" u")
        terminal.expect("3 of ", "You need not learn the keys")
        terminal.send("q")
        assert terminal.ended() == 0
    assert campaigns.names() == []


def fetch(port, name):
    connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE)
    connection.request("GET", f"/{name}")
    answer = connection.getresponse()
    text = answer.read().decode()
    connection.close()
    assert answer.status == 200, name
    return text


def test_a_table_is_hosted_for_ssh_and_for_browsers(start):
    start("maria")
    with Host("--web") as host:
        port = host.state["web_port"]
        parts = re.findall(r'(?:src|href)="([\w.]+)"', fetch(port, ""))
        assert "xterm.js" in parts
        for name in parts:  # which grows by the modules that each imports
            text = fetch(port, name)
            assert text, name
            parts += set(re.findall(r'from "\./([\w.]+)"', text)) - set(parts)
        with host.join("prussia") as guest:
            guest.expect("[Frederick]")
