"""Sealed choices in each game's rules. Maria's majors begin with 2, 9, 3 and 5 cards (RB 4)."""

import pytest

from tracker.errors import Refusal, Requested
from tracker.views import log, summary

MAJORS = ("france", "prussia", "pragmatic", "austria")
THREE_LAID = ("lay by=prussia card=7", "lay by=france card=bluff", "lay by=pragmatic card=none")


def row(game, track):
    return [game[power, track] for power in MAJORS]


def seated(campaigns, faction, name="game 1"):
    campaign = campaigns.open(name)
    campaign.sit(faction)
    return campaign


def told(campaign):
    return " ".join(str(line.json()) for line in log.lines(campaign))


# Maria: RB 17.3 to 17.5, 25


def test_cards_change_nothing_until_the_last_is_laid(start):
    game = start("maria")
    opening = game.shown["tracks"]
    assert game.shown["waiting_for"] == []
    game.do(*THREE_LAID)
    assert game.shown["tracks"] == opening
    assert game.shown["waiting_for"] == ["austria"]

    entry = game.do("lay by=austria card=reserve")
    assert entry.outcome["order"] == ["austria", "prussia"]
    assert row(game, "hand") == [2, 8, 3, 4]
    assert row(game, "saved") == [0, 7, 0, 16]
    assert game.shown["waiting_for"] == []
    assert "Prussia: 7; France: bluff; Pragmatic: none; Austria: Reserve 16" in entry.text


@pytest.mark.parametrize("rule_25", ["no", "yes"])
def test_laying_and_taking_come_to_the_same_as_the_open_bid(start, rule_25):
    before = (f"option name=rule-25 to={rule_25}", "bid pragmatic=4", "next turn")
    cards = {"prussia": "9", "france": "bluff", "pragmatic": "5", "austria": "9"}
    laid = start("maria", *before, *(f"lay by={by} card={card}" for by, card in cards.items()))
    assert laid.do("take powers=12").outcome["order"] == ["austria", "pragmatic", "prussia"]
    typed = " ".join(f"{by}={card}" for by, card in cards.items())
    open_bid = start("maria", *before, f"bid {typed} take=austria,pragmatic")
    assert laid.shown["tracks"] == open_bid.shown["tracks"]
    assert list(laid.shown["owed"]) == ["political-card-austria", "political-card-pragmatic"]


def test_under_rule_25_bluffs_and_outbid_cards_come_back_a_turn_later(start):
    game = start("maria", "option name=rule-25 to=yes")
    game.do("bid prussia=2 france=bluff pragmatic=5 austria=9 take=austria,pragmatic")
    assert row(game, "hand") == [1, 8, 2, 4]
    assert row(game, "saved") == [0, 0, 0, 0]
    assert "France: 1 card face down" in summary.notes(game.table)
    game.do("next to austria.victory")
    drawn = row(game, "hand")
    game.do("next")
    assert [now - then for now, then in zip(row(game, "hand"), drawn, strict=True)] == [1, 1, 0, 0]


def test_an_answer_can_be_changed_and_one_out_of_order_warns(start):
    game = start("maria")
    assert "after Prussia, France and Pragmatic" in game.do("lay by=austria card=3").warnings[0]
    assert game.do("lay by=austria card=8").text == "Austria changes its face-down Tactical Card"
    game.do(*THREE_LAID)
    assert row(game, "saved") == [0, 7, 0, 8]


@pytest.mark.parametrize(
    ("before", "command", "reason"),
    [
        ((), "lay by=france card=5", r"Only France \(Louis XV\)"),
        (("lay by=prussia card=2",), "bid france=5 austria=6", r"Only France \(Louis XV\)"),
        ((), "lay card=11", "Card must be 2, 3"),
        (("next",), "lay card=5", "in Politics, and it is now Hussars, for Austria"),
        (("bid",), "lay card=5", "face up already"),
        (THREE_LAID, "turn-up", "Only the shared screen"),
        (THREE_LAID, "take-back", "Only the shared screen"),
        (THREE_LAID, "take powers=austria", "no card from Austria"),
        ((*THREE_LAID, "turn-up", "take"), "take powers=prussia", "still to be spent"),
        ((*THREE_LAID, "note x"), "amend 4 lay card=5", "secret"),
        ((*THREE_LAID, "note x"), "revise 4 lay card=5", "secret"),
    ],
)
def test_what_a_seat_is_refused(start, campaigns, before, command, reason):
    start("maria", *before)
    austria = seated(campaigns, "austria")
    with pytest.raises(Refusal, match=reason):
        austria.do(command)
    assert austria.length == len(before)


def test_the_last_card_turns_all_up_from_a_seat_and_one_undo_hides_them_again(start, campaigns):
    start("maria", *THREE_LAID)
    austria = seated(campaigns, "austria")
    assert "Prussia: 7" in austria.do("lay card=6").text
    with pytest.raises(Requested):
        austria.do("undo")
    entry = campaigns.open("game 1").do("agree")
    assert "have already seen them" in entry.warnings[0]
    austria.refresh()
    assert austria.waiting_for() == ["austria"]
    assert "Austria: 6" not in told(seated(campaigns, "france"))
    assert "Prussia: 7" not in told(austria)


def test_moving_on_warns_and_loses_no_card(start):
    game = start("maria", *THREE_LAID)
    assert "no Tactical Card from Austria" in game.do("next").warnings[0]
    assert game.shown["waiting_for"] == ["austria"]
    game.do("lay by=austria card=2")
    assert row(game, "saved") == [0, 7, 0, 2]


def test_the_shared_screen_turns_up_for_an_absent_player_or_calls_it_off(start):
    game = start("maria", *THREE_LAID, "turn-up")
    assert row(game, "saved") == [0, 7, 0, 0]
    game.do("undo", "take-back")
    assert game.table.state == start("maria").table.state


def test_a_card_that_is_revised_after_the_turn_up_changes_the_result(start):
    game = start("maria", *THREE_LAID, "lay by=austria card=6", "revise 2 lay by=france card=9")
    assert row(game, "saved") == [9, 7, 0, 6]
    assert row(game, "hand") == [1, 8, 3, 4]


# Conquistador: SPI 5.1 A3


def test_plans_stay_face_down_until_the_turn_ends(start):
    game = start("conquistador", "next to planning", "plan by=england text=Hudson Bay, 4 bounds")
    others = [nation for nation in game.table.order if nation != "england"]
    assert game.shown["waiting_for"] == others
    game.do(*(f"plan by={nation} text=Cuba" for nation in others), "next to maintenance")
    assert "Hudson" not in told(game.campaign)
    assert "England: Hudson Bay, 4 bounds" in game.do("next").text


def test_a_nation_with_no_plan_is_not_waited_for_all_turn(start):
    game = start("conquistador", "next to planning", "plan by=england text=Cuba")
    assert "no plan from" in game.do("next").warnings[0]
    assert game.shown["waiting_for"] == []
    assert "late" in game.do("plan by=france text=Canada").warnings[0]


def test_as_an_option_plans_turn_up_when_all_are_in(start):
    game = start("conquistador", "option name=plans to=all-in", "next to planning")
    entry = game.do(*(f"plan by={nation} text=To {nation}" for nation in game.table.order))
    assert "England: To england" in entry.text


# Virgin Queen: RB 6.1, 10


def test_a_kept_home_card_is_secret_until_it_is_played(start, campaigns):
    game = start("virgin-queen", "next to spring", "keep by=spain card=road", players=6)
    assert game.shown["waiting_for"] == ["england", "france", "holy-roman", "protestant"]
    game.do("keep by=england card=w", "next", "play")
    assert "Road" not in told(game.campaign)
    assert game.do("home-card").text == "Spain plays Spanish Road, its Home card"
    assert seated(campaigns, "france").do("home-card").text == "England plays its Home card"
    assert "England: Walsingham" in " ".join(game.do("next stage").working)


def test_the_ottoman_chooses_only_after_suleiman(start):
    game = start("virgin-queen", "next to spring", players=6)
    with pytest.raises(Refusal, match="cannot be Ottoman"):
        game.do("keep by=ottoman card=vizier")
    game.do("ruler name=selim", "keep by=spain card=none")
    assert game.shown["waiting_for"][0] == "ottoman"


@pytest.mark.parametrize("game", ["maria", "conquistador", "virgin-queen"])
def test_a_table_that_seals_nothing_hears_nothing_of_it(start, game):
    entry = start(game).do("next turn")
    said = " ".join([entry.text, *entry.working, *entry.warnings])
    assert "face down" not in said
    assert "turn up" not in said


def test_a_seats_typed_bid_is_face_down_if_it_has_only_its_own_card(start, cli):
    game = start("maria")
    assert cli("do 'game 1' --seat austria 'bid austria=reserve'").status == 0
    assert "reserve" not in cli("log 'game 1' --json --seat france").out.lower()
    game.do(*(f"lay by={power} card=none" for power in ("prussia", "france", "pragmatic")))
    assert game["austria", "saved"] == 16


def test_a_seats_typed_bid_stays_face_down_when_it_is_played_again(start, campaigns):
    game = start("maria", "austria hand +1")
    seated(campaigns, "austria").do("bid austria=reserve")
    game.do("revise 1 austria hand +2")
    assert game["austria", "saved"] == 0
    assert game.shown["waiting_for"] == ["prussia", "france", "pragmatic"]


def test_a_seat_may_still_enter_the_cards_that_lie_on_the_table(start):
    game = start("maria")
    game.campaign.sit("austria")
    entry = game.do("bid france=5 austria=6 take=austria")
    assert (game["france", "saved"], len(entry.warnings)) == (5, 1)


def test_seats_choose_in_order_of_influence_and_each_for_itself(start, campaigns):
    """RB 17.5. Austria saves, so the two cards go to France and Prussia."""
    game = start("maria")
    seats = {power: seated(campaigns, power) for power in ("prussia", "france", "austria")}
    seats["prussia"].do("lay by=prussia card=7")
    seats["france"].do("lay card=9")
    seats["prussia"].do("lay by=pragmatic card=2")
    seats["austria"].do("lay card=10")
    for command, reason in (
        ("choose by=france takes=yes", "Austria's turn"),
        ("choose takes=yes", "Only Austria"),
        ("take powers=france", "only for itself"),
    ):
        with pytest.raises(Refusal, match=reason):
            seats["france"].do(command)
    for power, takes in (("austria", "no"), ("france", "yes"), ("prussia", "yes")):
        seats[power].do(f"choose takes={takes}")
    game.campaign.refresh()
    assert row(game, "saved") == [0, 0, 0, 10]
    assert list(game.shown["owed"]) == ["political-card-france", "political-card-prussia"]
    assert game["pragmatic", "hand"] == 3  # outbid, it has its card back
