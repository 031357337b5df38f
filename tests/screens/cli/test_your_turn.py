"""Scripts that act for a seat, and wait for its turn."""

import os
import re
from pathlib import Path

import pytest

from tests.conftest import Ran
from tests.support import paths
from tests.support.terminal import TRACKER, Terminal

MANUAL = paths.DOCS / "clock.md"


def test_a_command_for_a_seat_has_its_signature_and_no_more_than_its_rights(cli):
    cli("new maria g")
    assert cli("do g --seat saxony", "prussia friedrich =7").status == 0
    assert cli("do g", "austria karl =6", "--seat", "prussia").status == 2
    assert cli("do g --seat nobody next").status == 2
    assert cli("do g next").status == 0
    assert [each["seat"] for each in cli("log g --json").json] == ["frederick", None]


@pytest.fixture
def meanwhile(monkeypatch):
    """Each action happens between two of the looks that `tracker wait` takes. Then comes Ctrl+C."""

    def meanwhile(*actions):
        waiting = list(actions)

        def sleep(_):
            if not waiting:
                raise KeyboardInterrupt
            waiting.pop(0)()

        monkeypatch.setattr("screens.cli.wait.sleep", sleep)

    return meanwhile


@pytest.fixture
def game(start):
    """The Ottoman has the first impulse, and Spain the next."""
    return start("virgin-queen", "goto 1 action")


def doing(game, *commands):
    return lambda: game.do(*commands)


SPAINS_TURN = "game 1: Spain to act · Turn 1 of 7 · 1559-63 · Action phase\n"


def test_wait_ends_as_the_seat_is_to_act_or_at_once(game, cli, meanwhile):
    assert "Ottoman to act" in cli("list").out
    meanwhile(doing(game, "note not yet"), doing(game, "next"))
    for _ in range(2):
        ran = cli("wait 'game 1' --seat spain")
        assert (ran.status, ran.out) == (0, SPAINS_TURN)


def test_follow_tells_once_a_turn_even_if_play_is_back_between_two_looks(game, cli, meanwhile):
    meanwhile(
        doing(game, "next"),
        doing(game, "spain bonus +1"),
        doing(game, "pause"),
        doing(game, "next", "undo"),
        doing(game, "end winner=spain"),
    )
    ran = cli("wait 'game 1' --seat spain --follow")
    assert ran.status == 3
    assert ran.out.startswith(f"{SPAINS_TURN * 2}game 1: Game over · Spain wins")


def test_ctrl_c_and_a_timeout_print_nothing(game, cli, meanwhile):
    meanwhile()
    assert cli("wait 'game 1' --seat spain") == Ran(130, "", "")
    assert cli("wait 'game 1' --seat spain --timeout 0") == Ran(4, "", "")


def test_wait_follows_a_rename_and_ends_with_a_deletion(game, cli, meanwhile, campaigns):
    meanwhile(
        lambda: campaigns.rename("game 1", "friday"),
        lambda: campaigns.create("virgin-queen", "game 1"),
        lambda: campaigns.open("friday").do("next"),
        lambda: campaigns.delete("friday"),
    )
    ran = cli("wait 'game 1' --seat spain --follow")
    assert (ran.status, ran.out) == (2, SPAINS_TURN.replace("game 1", "friday"))
    assert "friday" in ran.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("", "--seat FACTION"), ("--seat nobody", "nobody"), ("--seat spain --timeout -1", "from 0")],
)
def test_wait_refuses(game, cli, flags, cause):
    ran = cli(f"wait 'game 1' {flags}")
    assert ran.status == 2
    assert cause in ran.err


def recipe(number, *arguments):
    """One of the manual's scripts, running."""
    script = re.findall(r"```bash\n(.*?)```", MANUAL.read_text(), re.DOTALL)[number]
    path = f"{Path(TRACKER).parent}:{os.environ['PATH']}"
    return Terminal("sh", "-c", script, "recipe", *arguments, size=(200, 24), PATH=path)


def test_the_recipe_that_passes_the_word_on(game):
    game.do("player seat=ottoman name=$(false);*")
    with recipe(0, "game 1", "ottoman", "sed", "s/^/sent /") as host:
        host.expect("sent game 1: Ottoman ($(false);*) to act")
        game.do("ottoman bonus +1", "end winner=spain")
        host.ended()
        assert host.text.count("sent") == 2
        assert "sent game 1: Game over" in host.text


def test_the_recipe_that_answers_for_a_seat(start, cli):
    game = start("maria", *(f"lay by={power} card=7" for power in ("prussia", "france")))
    with recipe(1, "game 1", "pragmatic") as host:
        host.expect("Pragmatic lays no Tactical Card")
        game.campaign.refresh()
        assert game.shown["waiting_for"] == ["austria"]
        game.do("end winner=austria")
        assert host.ended() == 0
    assert [each["seat"] for each in cli("log 'game 1' --json").json[2:]] == ["frederick", None]


def test_a_live_battle_is_news_to_the_seat_that_owes_a_card_and_outlasts_a_pause(start, cli):
    start("maria", "goto 1 prussia.combat")
    cli("do 'game 1'", "begin battle attacker=friedrich:6 defender=neipperg:2", "pause")
    assert cli("wait 'game 1' --seat prussia --timeout 0").status == 4
    assert "Austria to answer" in cli("wait 'game 1' --seat austria").out
    assert "Austria to answer" in cli("list").out


def test_the_title_follows_play_and_the_old_one_comes_back(game, door):
    with door("spain") as terminal:
        terminal.until(lambda: "\x1b]2;Ottoman to act · game 1".encode() in terminal.received)
        game.do("next")
        terminal.until(lambda: terminal.screen.title.startswith("▶ Your turn: Spain"))
        terminal.send("q")
        assert terminal.ended() == 0
        assert re.findall(rb"\x1b\[(2[23]);2t", terminal.received) == [b"22", b"23"]
        assert terminal.screen.title == ""
