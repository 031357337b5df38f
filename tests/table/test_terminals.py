"""The real process, on terminals that misbehave."""

import signal

import pytest
from screens.keyboard import Keyboard

from screens import ink
from tests.driving import Hands
from tests.terminal import TRACKER, Terminal
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening

OPEN = (TRACKER, "open", "game 1")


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
        ([b"\x00\x15\r\n"], ["ctrl+u", "enter"]),
    ],
)
def test_bytes_become_keys(chunks, keys):
    """None is 150 ms of silence."""
    keyboard, now, found = Keyboard(), 0.0, []
    for chunk in chunks:
        now += 0.15 if chunk is None else 0.001
        found += keyboard.feed(chunk or b"", now)
    assert [each.text for each in found] == keys


def test_odd_bytes_and_a_large_paste_harm_nothing(start, campaigns):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect("Closest to winning")
        terminal.send(
            b"\x1b[MC\x900\xff\xfe\x1b[200~" + b"uq +" * 250_000 + b"\x1b[201~nCort\xe9s\r"
        )
        terminal.expect("Note: Cortés")
        terminal.send(b"n\x1b[200~" + b"x" * 100_000 + b"\x1b[201~\r")
        terminal.expect("8,000 characters")
        assert b"?1000h" not in terminal.received
    assert campaigns.open("game 1").ledger.length == 1


def test_a_split_arrow_destroys_nothing(start, campaigns):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect("Closest to winning")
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
        terminal.expect("Closest to winning")
        terminal.send("nsaid\r")
        terminal.expect("1  Note: said")
        terminal.hang_up()
        terminal.process.wait(20)
    assert campaigns.open("game 1").do("next").id == 2
    assert "latest" in [copy.label for copy in campaigns.store.backups("game 1")]


def test_being_told_to_end_restores_the_terminal(start):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect("Closest to winning")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.until(lambda: b"\x1b[?1049l" in terminal.received)


def test_resizing_keeps_the_borders_in_line(start):
    start("maria", people={"austria": "✏️李é"}).do("note ✏️李é")
    with Terminal(*OPEN) as terminal:
        for columns, rows in ((80, 24), (120, 40), (60, 16), (20, 5), (80, 24)):
            terminal.resize(columns, rows)
            if columns < 40:
                terminal.expect("Too small")
                continue
            terminal.until(
                lambda c=columns: (
                    [terminal.screen.buffer[y][c - 1].data for y in range(1, 9)] == ["╮", *"│" * 7]
                )
            )


@pytest.mark.parametrize("game", opening.game_ids())
def test_small_windows_draw_every_page(game):
    desk = Hands(Campaigns.demo(game)).desk
    for keys in ("", "s", "t", "l", "r", "a", "?", "b", ":", "g", "c"):
        desk.home()
        desk.page.prompt = None
        for key in keys + "fl" * (keys == "b"):
            desk.press(key)
        for width, height in ((40, 12), (60, 20), (79, 23), (1, 1)):
            lines = desk.draw(width, height)
            assert len(lines) == height
            assert all(ink.length(ink.fit(line, width)) == width for line in lines)


@pytest.mark.parametrize(
    "env", [{"TERM": "linux"}, {"LC_ALL": "C"}, {"LC_ALL": "", "LANG": "de_DE"}], ids=str
)
def test_poor_terminals_get_ascii(start, env):
    start("maria", "next to prussia.combat", "note Cortés")
    with Terminal(*OPEN, **env) as terminal:
        terminal.expect("+- Tracks -", ">Prussia", "[11 of 13]", "Note: Cortés")
        assert terminal.received.replace("é".encode(), b"").isascii()


def test_letters_that_the_output_cannot_carry_keep_their_width(start):
    start("maria", "note Cortés 李!")
    with Terminal(*OPEN, LC_ALL="C", PYTHONUTF8="0") as terminal:
        terminal.expect("Note: Cortes ??!")


def test_no_colour_and_no_background_of_our_own(start):
    start("virgin-queen", "next to action")
    for env in ({"NO_COLOR": "1"}, {}):
        with Terminal(*OPEN, **env) as terminal:
            terminal.expect("▶Ottoman", "[ 6 of 10]", "! Ottoman may not pass")
            cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
            assert {cell.bg for cell in cells} == {"default"}
            assert ({cell.fg for cell in cells} == {"default"}) == bool(env)


def test_a_turn_in_tmux_needs_no_control_key(start, campaigns, tmux):
    start("maria")
    with Terminal(*tmux, "new-session", *OPEN) as terminal:
        terminal.expect("Closest to winning")
        terminal.send("\x1b[B\x1b[C\x1b[C-NNNNN")
        terminal.expect("Turn 2 of 12")
        terminal.send("q")
        terminal.ended()
    assert campaigns.open("game 1").view.value("saxony", "troops") == 5 - 1
