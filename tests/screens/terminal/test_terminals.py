"""The real process, on terminals that misbehave."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress

import pytest

from screens.terminal.keyboard import Keyboard
from tests.support.terminal import HOME, OPEN, Terminal, patched

OWN_DRIVER = """
from pathlib import Path
from textual.drivers.linux_driver import LinuxDriver

class Own(LinuxDriver):
    def start_application_mode(self):
        Path("used").touch()
        super().start_application_mode()
"""
SLOW_UNDO = """
import asyncio, pathlib
from screens.shell.campaign_screen import PlayScreen

async def slowly(screen):
    await asyncio.sleep(0.1)
    pathlib.Path("busy").touch()
    await asyncio.sleep(0.2)

PlayScreen.action_undo = slowly
"""
NO_LOCALE = {"LC_ALL": "", "LC_CTYPE": "", "LANG": ""}


def last_text(campaigns):
    ledger = campaigns.open("game 1").ledger
    return ledger.document.entry(ledger.length).text


@pytest.mark.parametrize(
    ("chunks", "keys"),
    [
        ([b"Cort\xe9s"], list("Cortés")),
        ([b"\xe6\x9d", b"\x8e"], ["李"]),
        ([b"\x1b[MC\x900x"], ["x"]),
        ([b"\x1b[", None, b"A"], ["\x1b[A"]),
        ([b"\x1b", None, b"[A"], ["escape", "not-escape", "\x1b[A"]),
        ([b"\x1bl\x1b\x1b[B"], ["escape", "l", "escape", "\x1b[B"]),
        ([b"\x1b[200~a\x1b[A", None, b"q\x1b[20", b"1~u"], ["a\x1b[Aq", "u"]),
        ([b"\x1b\t"], ["\x1b\t"]),
        ([b"\x1b", None, b"\t"], ["escape", "\t"]),
        ([b"\x1b[7$"], ["\x1b[7$"]),
        ([b"\x1b[3$x\x1b[23$y"], ["\x1b[3$", "x", "\x1b[23$", "y"]),
        ([b"\x1b[?2026;2$", b"yx"], ["\x1b[?2026;2$y", "x"]),
        ([b"\x00\x15\r\n"], ["\x15", "\r"]),
        ([b"a\x1b\x7f\x1b\x1b[D"], ["a", "escape+backspace", "escape+left"]),
        ([b"\x1b[200~never ended", *[None] * 21, b"u"], ["never ended", "u"]),
    ],
)
def test_bytes_become_keys(chunks, keys):
    """None is 150 ms of silence."""
    keyboard, now, found = Keyboard(), 0.0, []
    for chunk in chunks:
        now += 0.15 if chunk is None else 0.001
        found += keyboard.feed(chunk or b"", now)
    assert [each.text for each in found] == keys


def test_odd_bytes_and_a_large_paste_harm_nothing(start, campaigns, door):
    start("maria")
    with door() as terminal:
        terminal.expect(HOME)
        terminal.send(
            b"\x1b[MC\x900\xff\xfe\x1b[200~" + b"uq +" * 250_000 + b"\x1b[201~nCort\xe9s\r"
        )
        terminal.expect("Note: Cortés")
        terminal.send(b"\x1b[99999999999999u\x1b[1;:A\x1b[48;;;;t\x1b[<;;M\x1b[?;$y\x1b[1;3A")
        terminal.send(b"n\x1b[200~" + b"x" * 100_000 + b"\x1b[201~\r")
        terminal.expect("8,000 characters")
        assert b"?1000h" not in terminal.received
    assert campaigns.open("game 1").ledger.length == 1


def test_a_split_arrow_destroys_nothing(start, campaigns, door):
    start("maria")
    with door() as terminal:
        terminal.expect(HOME)
        terminal.send("nkept")
        terminal.expect("Note: kept")
        terminal.send("\x1b")
        terminal.until(lambda: "Note: kept" not in terminal.text)
        terminal.send("[D!\rq")
        assert terminal.ended() == 0
    assert last_text(campaigns) == "Note: kep!t"


@pytest.mark.parametrize("line", ["with SIGHUP", "without SIGHUP", "SIGHUP ignored"])
def test_a_dropped_line_ends_the_process(start, campaigns, line):
    start("maria")
    prefix = ("sh", "-c", 'trap "" HUP; exec "$@"', "sh") if "ignored" in line else ()
    with Terminal(*prefix, *OPEN, controlling="without" not in line) as terminal:
        terminal.expect(HOME)
        terminal.send("nsaid\r")
        terminal.expect("1  Note: said")
        terminal.hang_up()
        terminal.process.wait(20)
    assert campaigns.open("game 1").do("next").id == 2
    assert "latest" in [copy.label for copy in campaigns.store.backups("game 1")]


def test_being_told_to_end_restores_the_terminal(start):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.ended() == 0
        assert terminal.is_restored


def test_keys_just_before_a_dropped_line_are_played(start, campaigns, home):
    start("maria")
    with Terminal(*patched(SLOW_UNDO)) as terminal:
        terminal.expect(HOME)
        terminal.send("unlast words\r")
        terminal.until((home / "busy").exists)
        terminal.hang_up()
        terminal.process.wait(20)
    assert last_text(campaigns) == "Note: last words"


@pytest.mark.parametrize("signals", ["CONT", "STOP CONT", "TSTP", "TSTP CONT CONT"])
def test_signals_with_no_shell_leave_the_terminal_whole(start, campaigns, signals):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        for name in signals.split():
            terminal.process.send_signal(signal.Signals[f"SIG{name}"])
            terminal.read(0.1)
        terminal.send("\x1anstill here\rq")
        assert terminal.ended() == 0
        assert terminal.is_restored
    assert last_text(campaigns) == "Note: still here"


@pytest.mark.parametrize("stop", ["ctrl+z", signal.SIGTSTP, signal.SIGSTOP], ids=str)
def test_a_stopped_app_comes_back_with_what_was_typed(start, campaigns, stop):
    start("maria")
    with Terminal("bash", "--norc", "--noprofile", "-b", PS1="ready> ") as terminal:
        terminal.send(f"{shlex.join(OPEN)}\r")
        terminal.expect(HOME)
        terminal.send("nhalf")
        terminal.expect("Note: half")
        job = os.tcgetpgrp(terminal.master)
        try:
            if stop == "ctrl+z":
                terminal.send("\x1a")
            else:
                os.killpg(job, stop)
            terminal.expect("Stopped")
            assert stop == signal.SIGSTOP or b"?1049l" in terminal.received
            terminal.send("bg; sleep 0.3; clear; echo cleared$((1 + 1))\r")
            terminal.expect("cleared2")
            terminal.resize(100, 30)
            terminal.send("fg; echo status $?\r")
            terminal.expect(HOME, "Note: half")
            terminal.until(lambda: terminal.screen.buffer[2][99].data == "╮")
            terminal.send(" done\rq")
            terminal.expect("status 0")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(job, signal.SIGKILL)
    assert last_text(campaigns) == "Note: half done"


def test_ctrl_l_paints_a_garbled_screen_again(start):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.screen.erase_in_display(2)
        terminal.send("\x0c")
        terminal.expect(HOME, "Now: Politics")


def test_another_driver_is_honoured_and_its_keys_keep_their_order(start, campaigns, home):
    start("maria")
    (home / "own_driver.py").write_text(OWN_DRIVER)
    path = os.pathsep.join([str(home), os.environ.get("PYTHONPATH", "")])
    with Terminal(*OPEN, TEXTUAL_DRIVER="own_driver:Own", PYTHONPATH=path) as terminal:
        terminal.expect(HOME)
        assert (home / "used").exists()
        terminal.send("gft3+nfirst\r:note second\rq")
        assert terminal.ended() == 0
    assert campaigns.open("game 1").view.value("france", "troops") == 26 + 3
    assert last_text(campaigns) == "Note: second"


def test_resizing_keeps_the_borders_in_line(start, door):
    start("maria", people={"austria": "✏️李é"}).do("note ✏️李é")
    names_shown = 0
    with door() as terminal:
        for columns, rows in ((80, 24), (120, 40), (72, 20), (20, 5), (80, 24)):
            terminal.resize(columns, rows)
            if columns < 40:
                terminal.expect("Too small")
                continue
            terminal.until(lambda: is_framed(terminal))
            names_shown += "Austria ✏李é" in terminal.text
    assert names_shown


def test_the_size_follows_the_window_though_columns_and_lines_are_exported(start):
    start("maria")
    with Terminal(*OPEN, COLUMNS="80", LINES="24") as terminal:
        terminal.expect(HOME)
        terminal.resize(120, 40)
        terminal.until(lambda: is_framed(terminal) and "quit" in terminal.text.splitlines()[39])


def is_framed(terminal):
    """Whether all rows of the first panel end in the last column."""
    last = terminal.screen.columns - 1
    edge = "".join(terminal.screen.buffer[y][last].data for y in range(1, terminal.screen.lines))
    return re.match(" ?╮│{6,}╯", edge)  # the line of stages may come first


@pytest.mark.parametrize(
    "env",
    [
        {"TERM": "linux"},
        {"TERM": "vt220"},
        {"LC_ALL": "C"},
        NO_LOCALE | {"LANG": "de_DE"},
        NO_LOCALE,
    ],
    ids=str,
)
def test_poor_terminals_get_ascii(start, env):
    start("maria", "next to prussia.combat", "note Cortés")
    with Terminal(*OPEN, **env) as terminal:
        terminal.expect("+- Now: ", ">Prussia", "[11 of 13]", "Note: Cortés")
        assert terminal.received.replace("é".encode(), b"").isascii()


@pytest.mark.parametrize("env", [{"LC_CTYPE": "UTF-8"}, {"LANG": "xx_XX.UTF-8"}], ids=str)
def test_a_utf8_locale_that_this_system_lacks_gets_the_full_drawing(start, env):
    start("maria", "note Cortés 李")
    with Terminal(*OPEN, **NO_LOCALE | env) as terminal:
        terminal.expect("╭─ Now: ", "Note: Cortés 李")


def test_gnomes_terminal_is_not_taken_for_a_vt100(start):
    start("maria")
    with Terminal(*OPEN, TERM="vte-256color") as terminal:
        terminal.expect("╭─ Now: ")


@pytest.mark.skipif(not shutil.which("localedef"), reason="there is no localedef here")
@pytest.mark.parametrize(("encoding", "corner"), [("UTF-8", "╭─"), ("ISO-8859-1", "+-")])
def test_a_locale_whose_name_has_no_encoding_is_asked_for_it(start, home, encoding, corner):
    made = subprocess.run(["localedef", "-i", "C", "-f", encoding, home / "en_IN"])
    if made.returncode != 0:
        pytest.skip("there are no sources here to build a locale from")
    start("maria")
    with Terminal(*OPEN, **NO_LOCALE | {"LANG": "en_IN", "LOCPATH": str(home)}) as terminal:
        terminal.expect(f"{corner} Now: ")


def test_letters_that_the_output_cannot_carry_keep_their_width(start):
    start("maria", "note Cortés 李!")
    with Terminal(*OPEN, LC_ALL="C", PYTHONUTF8="0") as terminal:
        terminal.expect("Note: Cortes ??!")


def test_no_colour_and_no_background_of_our_own(start):
    start("virgin-queen", "next to action")
    for env in ({"NO_COLOR": "1"}, {}):
        with Terminal(*OPEN, **env) as terminal:
            terminal.expect("▶Ottoman", "[ 6 of 10]", "Ottoman must play a card")
            cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
            assert {cell.bg for cell in cells} == {"default"}
            assert ({cell.fg for cell in cells} == {"default"}) == bool(env)


def test_16_colours_are_all_that_such_a_terminal_is_sent(start):
    start("virgin-queen", "next to action")
    with Terminal(*OPEN, TERM="xterm", COLORTERM="") as terminal:
        terminal.expect("▶Ottoman", "q quit")
        styles = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.received)).split(b";")
    assert b"36" in styles  # cyan, for the keys
    assert not {b"38", b"48"} & {*styles}


def test_the_terminals_own_cursor_follows_the_choice(start):
    start("maria")
    with Terminal(*OPEN) as terminal:
        for keys, chosen in (
            ("", "[11 of 13]"),
            ("gfp", "[11 of 11]"),
            ("nab\x1b[D", "b "),
        ):
            terminal.send(keys)
            terminal.until(lambda chosen=chosen: terminal.cursor.startswith(chosen))


def test_a_turn_in_tmux_needs_no_control_key(start, campaigns, tmux):
    start("maria")
    with Terminal(*tmux, "new-session", *OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send("\x1b[B\x1b[C\x1b[C-NNNNN")
        terminal.expect("Turn 2 of 12")
        terminal.send("q")
        terminal.ended()
    assert campaigns.open("game 1").view.value("saxony", "troops") == 5 - 1


def test_a_change_after_a_prompt_does_not_send_the_footer_again(start):
    start("maria", "next to france.draw")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send("gfh1=")
        terminal.expect("France hand set to 1", "quit")
        while terminal.read():
            pass
        before = len(terminal.received)
        terminal.send("+")
        terminal.expect("France hand +1")
        while terminal.read():
            pass
        assert b"quit" not in terminal.received[before:]


def test_the_bell_reaches_a_seat_whose_turn_comes(start, door):
    game = start("virgin-queen", "next to action")
    bell = re.compile(rb"(?<!;default)\a")  # the same byte ends the pointer's shape
    with door("spain") as terminal:
        terminal.expect(HOME)
        assert not bell.search(terminal.received)
        game.do("next")
        terminal.until(lambda: bell.search(terminal.received))
