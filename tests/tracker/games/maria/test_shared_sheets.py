"""Army sheets on a screen that the whole table can see. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

PRUSSIA = "army by=prussia troops=8,4,4,6"
AUSTRIA = "army by=austria troops=766225"
PRUSSIANS = ("friedrich", "schwerin", "leopold", "dessauer")


def sheet(game):
    return [game["prussia", general] for general in PRUSSIANS]


def looks(game):
    entries = map(game.campaign.ledger.entry, range(1, game.campaign.length + 1))
    return [entry.text for entry in entries if entry.kind == "look"]


def screens_while_typing(game, opening, keys):
    """Each screen without its title, which has the campaign's name."""
    hands = Hands(game.campaign)
    hands.type(opening)
    shown = []
    for key in keys:
        hands.type(key)
        shown.append(hands.screen.splitlines()[1:])
    hands.type("<enter>")
    return shown


def test_others_learn_nothing_from_a_sheet_being_typed(start):
    games = start("maria"), start("maria")
    first = screens_while_typing(games[0], "mpru<enter>", "844")
    assert first == screens_while_typing(games[1], "mpru<enter>", "718")
    assert list(map(sheet, games)) == [[8, 4, 4, 6], [7, 1, 8, 6]]


def test_others_learn_nothing_from_new_troops_being_given_out(start):
    games = [start("maria", PRUSSIA, "gain by=prussia troops=2") for _ in range(2)]
    first = screens_while_typing(games[0], "o<enter>", "020")
    assert first == screens_while_typing(games[1], "o<enter>", "002")
    assert list(map(sheet, games)) == [[8, 6, 4, 6], [8, 4, 6, 6]]


def test_a_refusal_is_the_same_whoever_is_full(start):
    shown = []
    for troops, shares in (("8,4,4,6", "200"), ("4,4,8,6", "002")):
        game = start("maria", f"army by=prussia troops={troops}", "gain by=prussia troops=2")
        shown.append(screens_while_typing(game, "o<enter>", [shares, "<enter>"])[:2])
    assert shown[0] == shown[1]
    assert "does not fit the army sheet" in "".join(shown[0][1])


def test_the_owner_peeks_after_a_question_and_the_log_says_so(start):
    game = start("maria", PRUSSIA, "gain by=prussia troops=2")
    hands = Hands(game.campaign)
    hands.type("o<enter>v")
    assert "Others look away" in hands.screen
    hands.type("n")
    assert ("has 8" in hands.screen, looks(game)) == (False, [])
    hands.type("vy")
    assert "has 8" in hands.screen
    hands.type("02<enter>")
    assert (sheet(game), game.campaign.viewer.peeking) == ([8, 6, 4, 6], None)
    assert looks(game) == ["The shared screen shows the secrets of Prussia, Saxony and Pragmatic"]


def test_a_peek_is_no_move(start):
    game = start("maria", PRUSSIA, "prussia hand +1", "prussia hand +1", "undo")
    Hands(game.campaign).type("vy<escape>Uuu")
    assert (game["prussia", "hand"], len(looks(game))) == (9, 1)
    with pytest.raises(Refusal, match="secrets were shown"):
        game.do("void 5")


@pytest.mark.parametrize("leaving", ["<escape>", "Xy", "<up><ctrl+u>ka<enter>y"])
def test_a_battle_that_showed_troops_and_was_not_saved_is_logged(start, leaving):
    game = start("maria", PRUSSIA, AUSTRIA)
    Hands(game.campaign).type(f"bfr8<enter>ne<enter>y{leaving}")
    assert looks(game) == ["A battle that was not saved showed the troop numbers of Neipperg"]


def test_a_battle_asks_before_it_shows_the_troops_of_a_mistyped_name(start):
    game = start("maria", PRUSSIA, AUSTRIA)
    hands = Hands(game.campaign)
    hands.type("bfr8<enter>ne<enter>")
    assert "Show everyone the troop numbers of Neipperg?" in hands.screen
    hands.type("n<escape>")
    assert looks(game) == []


def test_quitting_in_such_a_battle_is_logged(start):
    game = start("maria", PRUSSIA, AUSTRIA)
    hands = Hands(game.campaign)
    hands.type("bfr8<enter>ne<enter>y")
    hands.app.play.close()
    assert looks(game) == ["A battle that was not saved showed the troop numbers of Neipperg"]


def test_a_battle_begun_by_command_and_called_off_is_logged(start, cli):
    game = start("maria", PRUSSIA, AUSTRIA)
    cli("do 'game 1' 'begin battle attacker=friedrich:8 defender=karl' answer answer call-off")
    game.campaign.refresh()
    assert looks(game)[0] == "The shared screen shows the troop numbers of Karl, for a battle"


@pytest.mark.parametrize("verb", ["revise", "insert"])
def test_a_correction_asks_before_its_preview_shows_troops(start, verb):
    game = start("maria", PRUSSIA, AUSTRIA, "note a slip")
    hands = Hands(game.campaign)
    hands.type(f":{verb} 3 battle attacker=friedrich:8 defender=karl<enter>")
    assert ("beats" in hands.screen, looks(game)) == (False, [])
    hands.type("<enter>")
    assert "beats" in hands.screen
    assert looks(game) == ["The shared screen shows a secret of Austria, to preview a correction"]


def test_a_printed_preview_that_turns_cards_up_is_logged(start, cli):
    game = start("maria", "lay card=7", "note a slip")
    assert "Prussia: 7" in cli("do 'game 1' --preview 'revise 2 turn-up'").out
    game.campaign.refresh()
    assert looks(game) == ["The shared screen shows a secret of Prussia, to preview a correction"]


def test_naming_another_general_in_an_old_battle_asks_and_is_logged(start):
    game = start("maria", PRUSSIA, AUSTRIA, "battle attacker=friedrich:8 defender=karl margin=0")
    hands = Hands(game.campaign)
    hands.type("le<down><ctrl+u>ne<enter>")
    assert "Show everyone the troop numbers of Neipperg?" in hands.screen
    hands.type("y<escape>")
    assert looks(game) == ["The shared screen shows a secret of Austria"]


def test_a_battle_that_is_saved_needs_no_such_line(start):
    game = start("maria", PRUSSIA, AUSTRIA)
    Hands(game.campaign).type("bfr<enter>ne<enter>95<enter><enter>")
    assert (looks(game), game["austria", "neipperg"]) == ([], 0)


def test_the_supply_form_does_not_read_the_sheet_before_it_is_saved(start):
    game = start("maria", PRUSSIA, "supply general=leopold", "goto 1 prussia.supply")
    hands = Hands(game.campaign)
    hands.type("<enter>leo<enter><down><down>5")
    assert "Your sheet" not in hands.screen


@pytest.mark.parametrize(
    ("keys", "troops"), [("Mfr7sc<enter>", [7, 5, 4, 6]), ("Mle8fr<enter>", [4, 4, 8, 6])]
)
def test_troops_move_within_a_stack_in_7_keys(start, keys, troops):
    game = start("maria", PRUSSIA, AUSTRIA)
    hands = Hands(game.campaign)
    assert hands.type(keys) == 7
    assert (sheet(game), game["prussia", "troops"]) == (troops, 22)
    assert "Prussia changes its army sheet" in hands.screen


@pytest.mark.parametrize(
    ("stack", "message"),
    [
        ("friedrich:3+schwerin", "does not fit"),  # Schwerin would have 9
        ("leopold:8+schwerin", "does not fit"),  # and here none
        ("friedrich:7+schwerin:4", "does not fit"),
        ("friedrich:7+karl", "of one power"),
        ("friedrich:7", "two generals"),
        ("friedrich+schwerin", "his new troops"),
    ],
)
def test_a_transfer_keeps_to_rule_6(start, stack, message):
    with pytest.raises(Refusal, match=message):
        start("maria", PRUSSIA, AUSTRIA, f"transfer stack={stack}")


def test_a_peek_in_mid_transfer_shows_that_sheet_and_what_is_typed(start):
    hands = Hands(start("maria", PRUSSIA, AUSTRIA).campaign)
    hands.type("Mfr7")
    assert "fr7" not in hands.screen.splitlines()[2]
    hands.type("vy")
    assert "fr7" in hands.screen.splitlines()[2]
    assert "Friedrich 8, Schwerin 4" in hands.screen
    hands.type("<ctrl+u>khev")
    assert "khev" not in hands.screen.splitlines()[2]
