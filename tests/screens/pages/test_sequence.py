from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.rules import sequence


def test_enter_plays_forward_as_one_entry_and_goes_home(start):
    game = start("maria")
    plan = sequence.plan(game.table)
    hands = Hands(game.campaign)
    hands.type("s<down><down><down>")
    assert plan[3].name in hands.cursor
    hands.type("<enter>")
    assert (game.table.step, game.campaign.length) == (plan[3], 1)
    assert hands.app.screen.name_in_words == "Home"


def test_the_cursor_moves_on_with_play_and_cannot_play_backwards(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("s  ")
    assert game.table.step.name in hands.cursor
    hands.type("<home><enter>")
    assert "Play has already reached" in hands.screen
    assert game.campaign.length == 2


def test_it_says_what_the_way_to_the_next_turn_would_do(snapshot):
    campaign = Campaigns.demo("conquistador")
    length = campaign.length
    hands = Hands(campaign, size=(140, 55))
    hands.type("s<end>")
    assert "To do later: Denmark owes England 25" in hands.screen
    assert campaign.length == length
    snapshot(hands, "sequence")
    hands.type("<enter>")
    assert campaign.view.turn == 4
    assert "Denmark owes England 25 ducats" in [x.text for x in campaign.view.owed().values()]


def test_a_steps_procedures_stand_beside_it(start):
    hands = Hands(start("virgin-queen", "next to action").campaign)
    hands.type("s")
    assert "p Play a card" in hands.screen


def test_a_key_that_leads_to_several_procedures_is_named_once(start):
    hands = Hands(start("virgin-queen", "next to action").campaign)
    hands.type("s")
    assert "b Field battle, Assault, Naval battle" in hands.screen


def test_a_narrow_window_says_what_enter_does(start):
    hands = Hands(start("maria").campaign, (46, 19))
    hands.type("s")
    assert "enter go on to it" in hands.screen
