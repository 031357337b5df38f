"""The short questions at the foot of a screen."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal


@pytest.mark.parametrize(
    ("name", "keys", "answer", "troops"),
    [
        ("ask", "gft=3", "0<enter>", 30),
        ("command", ":france tro", "<tab>+2<enter>", 26 + 2),
        ("pick", "gf", "t-", 26 - 1),
        ("confirm", "gft<escape>", "n+", 26 + 1),
    ],
)
def test_each_takes_its_answer(start, snapshot, name, keys, answer, troops):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type(keys)
    assert hands.app.front.is_modal
    snapshot(hands, f"prompt-{name}")
    hands.type(answer)
    assert game["france", "troops"] == troops


def test_a_long_line_keeps_its_caret_in_view_as_the_window_changes(start):
    hands = Hands(start("maria").campaign, size=(140, 40))
    hands.type("n" + "word " * 20 + "end<left><left><left>")
    for size in ((40, 12), (80, 24), (140, 40)):
        hands.resize(*size)
        assert hands.cursor.startswith("e")
    assert "Note: " + "word " * 20 + "end" in hands.screen


def test_a_default_differs_from_typed_text_without_dimness(start):
    """mosh passes no dim text on."""
    hands = Hands(start("maria", "goto 1 prussia.movement").campaign)
    hands.type("f")
    assert "‹Prussia›" in hands.screen
    hands.type("<up>prussia<down>")
    assert "‹Prussia›" not in hands.screen


def test_up_recalls_the_latest_command_first_and_down_comes_back(start):
    hands = Hands(start("maria").campaign)
    hands.type(":note one<enter>:note two<enter>:note three<enter>:")
    recalled = []
    for key in ["<up>"] * 4 + ["<down>"] * 3:
        hands.type(key)
        recalled.append(hands.app.focused.value.removeprefix("note "))
    assert recalled == ["three", "two", "one", "one", "two", "three", ""]


def test_agreeing_undoes_nothing_if_another_entry_came_since_the_request(start, seat):
    game = start("maria", "france troops +1")
    hands = seat("prussia")
    hands.type("u")
    assert "Waiting for Louis XV" in hands.screen
    game.do("france troops +2")
    with pytest.raises(Refusal, match="No request is waiting"):
        game.do("agree")
    hands.poll()
    assert "has expired" in hands.screen
    game.campaign.refresh()
    assert game["france", "troops"] == 26 + 1 + 2
