"""A shell's editing keys, as a terminal sends them, in each kind of field."""

import pytest

from tests.support.driving import Hands
from tests.support.terminal import HOME, OPEN, Terminal

TYPED = "one two=2 three"
EDITS = {  # each is followed by an X. The results are what bash gives
    "alt+backspace": ("\x1b\x7f", "one two=2 X"),
    "alt+ctrl+h": ("\x1b\b", "one two=2 X"),
    "ctrl+w twice": ("\x17\x17", "one X"),
    "ctrl+a": ("\x01", "Xone two=2 three"),
    "ctrl+a, ctrl+e": ("\x01\x05", "one two=2 threeX"),
    "ctrl+b twice, ctrl+f": ("\x02\x02\x06", "one two=2 threXe"),
    "ctrl+left": ("\x1b[1;5D", "one two=2 Xthree"),
    "alt+left": ("\x1b[1;3D", "one two=2 Xthree"),
    "alt+left, as rxvt sends it": ("\x1b\x1b[D", "one two=2 Xthree"),
    "alt+b": ("\x1bb", "one two=2 Xthree"),
    "alt+b, ctrl+k": ("\x1bb\x0b", "one two=2 X"),
    "home, alt+f": ("\x1b[H\x1bf", "oneX two=2 three"),
    "home, ctrl+right": ("\x1b[1~\x1b[1;5C", "oneX two=2 three"),
    "ctrl+a, alt+d": ("\x01\x1bd", "X two=2 three"),
    "ctrl+a, ctrl+d": ("\x01\x04", "Xne two=2 three"),
    "ctrl+u": ("\x15", "X"),
    "alt+backspace too often": ("\x1b\x7f" * 9, "X"),
    "alt+d too often": ("\x01" + "\x1bd" * 9, "X"),
}


def test_each_edits_as_in_a_shell(start, campaigns):
    start("maria", "france troops +5")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        for keys, _ in EDITS.values():
            terminal.send(f"n{TYPED}{keys}X\r")
        terminal.send("q")
        assert terminal.ended() == 0
    campaign = campaigns.open("game 1")
    notes = [campaign.ledger.document.entry(n).text for n in campaign.ledger.in_force()[1:]]
    assert notes == [f"Note: {edited}" for _, edited in EDITS.values()]
    assert campaign.view.value("france", "troops") == 26 + 5


@pytest.mark.parametrize("opening", [":", "=", "b", "f", "a", "r/", "l/", "\x1byn\r", "\x1byr"])
def test_none_closes_a_field(start, campaigns, opening):
    start("maria", "france troops +5")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send(opening)
        for keys, _ in EDITS.values():
            terminal.send(f"\x15uu uu{keys}")
        terminal.send("\x15\x1b\x7f\x1b[1;3D\x1b[3;3~\x1b\x1b[Cuntil spring")
        terminal.until(
            lambda: "until spring" in terminal.text.split("\n")[terminal.screen.cursor.y]
        )
    assert campaigns.open("game 1").length == 1


def test_shift_tab_on_the_linux_console_goes_to_the_field_above(start):
    start("virgin-queen")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send("bf4\t")
        terminal.expect("Attacker 4 · ▶ Defender")
        terminal.send("\x1b\t")
        terminal.expect("▶ Attacker 4")


def test_urxvts_shift_home_selects_to_the_start(start, campaigns):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send("nwrong\x1b[7$right\rq")
        assert terminal.ended() == 0
    assert campaigns.open("game 1").ledger.document.entry(1).text == "Note: right"


def test_spaces_and_joiners_of_other_scripts_are_kept(start, campaigns):
    note = "山田\u3000太郎, می\u200cروم, ශ්\u200dරී, 5\u00a0km"
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send(f"n{note}\rq")
        assert terminal.ended() == 0
    assert campaigns.open("game 1").ledger.document.entry(1).text == f"Note: {note}"


def test_escape_and_a_letter_typed_ahead_are_two_keys(start, campaigns):
    """They are the same bytes as Alt with that letter."""
    start("maria", "goto 1 prussia.movement")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send("l\x1bfsi\rn\x1bfsi\rnunwanted\x1bnwanted\rq")
        assert terminal.ended() == 0
    campaign = campaigns.open("game 1")
    assert campaign.view.value("prussia", "pool") == 11 - 2
    assert campaign.ledger.document.entry(campaign.length).text == "Note: wanted"


@pytest.mark.parametrize(
    ("game_id", "keys", "typed"),
    [
        ("maria", ":", "france hand +x"),
        ("maria", "=", "many"),
        ("maria", "b", "nobody"),
        ("maria", "m", "nowhere"),
        ("maria", "<escape>yi", "no such file"),
        ("virgin-queen", "bf", "nobody"),
    ],
)
def test_after_a_refusal_typing_goes_on_from_the_end(start, game_id, keys, typed):
    hands = Hands(start(game_id).campaign)
    hands.type(f"{keys}{typed}<enter>")
    assert "✗" in hands.screen
    hands.type("<backspace>7")
    assert hands.app.focused.value == typed[:-1] + "7"


def test_a_paste_of_several_lines_is_one_line_of_text(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("n")
    hands.paste("one\r\ntwo\x1b[2J\tq\n")
    hands.type("<enter>")
    assert game.campaign.ledger.document.entry(1).text == "Note: one two\ufffd[2J q"


@pytest.mark.parametrize("keys", ["", "l", "t", "g", "<escape>"])
def test_a_paste_where_no_text_is_wanted_is_no_keys(start, keys):
    game = start("maria", "next")
    hands = Hands(game.campaign)
    hands.type(keys)
    front = hands.app.front
    hands.paste("y +u\rq")
    assert "Nothing was pasted" in hands.screen
    assert (hands.is_running, hands.app.front, game.campaign.length) == (True, front, 1)


@pytest.mark.parametrize("keys", ["", "l", "t", "g", "<escape>", "<escape>y"])
def test_a_russian_layout_is_named_as_the_cause(start, keys):
    hands = Hands(start("maria").campaign)
    hands.type(keys + "г")
    assert "keys need a Latin layout" in hands.screen


def test_russian_is_text_like_any_other(start):
    hands = Hands(start("maria").campaign)
    hands.type("nгод")
    assert "Latin" not in hands.screen
    hands.type("<enter>")
    assert "Note: год" in hands.screen


@pytest.mark.parametrize("screen", ["", "t"])
@pytest.mark.parametrize(("sign", "troops"), [("+", 26 + 20), ("-", 26 - 20)])
def test_a_sign_then_a_number_and_enter_is_that_change(start, screen, sign, troops):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type(f"{screen}gft{sign}20")
    assert f"enter makes that {sign}20 in all" in hands.screen
    hands.type("<enter>")
    assert game["france", "troops"] == troops
    hands.type("u")
    assert game["france", "troops"] == 26
