"""Seats that act at the same moment, or while others are busy. Values are model-labelled."""

import pytest

from tracker.campaigns import backups
from tracker.errors import Refusal


def seated(campaigns, faction):
    campaign = campaigns.open("game 1")
    campaign.sit(faction)
    return campaign


def words_on(hands):
    return " ".join(hands.screen.split())


def test_three_cards_laid_at_once_all_count(start, seat):
    game = start("maria", "lay by=pragmatic card=none")
    cards = {"prussia": 7, "france": 4, "austria": 9}
    seats = [seat(faction) for faction in cards]
    for hands, card in zip(seats, cards.values(), strict=True):
        hands.type(f"y{card}")
    for hands in seats:
        hands.type("<enter>")
    game.campaign.refresh()
    assert {faction: game[faction, "saved"] for faction in cards} == cards


@pytest.mark.parametrize(
    ("game_id", "before", "command"),
    [
        ("conquistador", "next to planning", "plan text=Cuba"),
        ("virgin-queen", "next to spring", "keep card=none"),
    ],
)
def test_answers_at_once_all_count_in_the_other_games(start, campaigns, game_id, before, command):
    game = start(game_id, before)
    factions = game.campaign.rules.sealed.among(game.table)
    for campaign in [seated(campaigns, faction) for faction in factions]:
        entry = campaign.do(command, as_seen=True)
    assert entry.id == 1 + len(factions)


def test_a_change_of_card_is_too_late_once_they_have_turned_up(start, campaigns):
    game = start("maria", *(f"lay by={each} card=4" for each in ("prussia", "france", "pragmatic")))
    france = seated(campaigns, "france")
    game.do("lay by=austria card=9")
    with pytest.raises(Refusal, match="another terminal was first"):
        france.do("lay card=10", as_seen=True)


def test_two_rolls_by_the_app_at_once_both_count(start, campaigns):
    start("virgin-queen")
    seats = {faction: seated(campaigns, faction) for faction in ("spain", "england")}
    for faction, campaign in seats.items():
        entry = campaign.do(f"field by={faction} against=france attacker=9 defender=9", True)
    assert entry.id == 2


@pytest.mark.parametrize("keys", [" ", "N", ":goto 2<enter>"])
def test_a_third_seat_is_asked_before_play_leaves_a_battle(start, seat, keys):
    start("maria")
    austria, france = seat("austria"), seat("france")
    austria.type("bne2<enter>fr3<enter>")
    austria.poll()
    france.poll()
    france.type(f"<escape>{keys}")
    assert "Move play on all the same?" in words_on(france)
    france.type("n")
    assert france.app.play.campaign.length == 0
    france.type(f"{keys}y")
    assert france.app.play.campaign.length == 1


def test_a_seat_is_told_of_a_restore(start, seat, campaigns):
    start("maria", "next turn", "note one", "note two")
    hands = seat("france")
    backups.restore(campaigns.store, "game 1", "2")
    hands.poll()
    assert "The host has put the game back" in words_on(hands)
    assert "2 entries" in words_on(hands)
    assert hands.rings
