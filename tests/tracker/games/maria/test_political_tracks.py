"""Political Cards and tracks (RB 17.5, 19.3). These tracks are made up: they are not the game's."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.maria.state import MARKER
from tracker.rules.armies.generals import AWAY
from tracker.views import summary

TRACKS = (
    "cells table=saxony-track values=p*,p,s,n,a,e",
    "cells table=russia-track values=p-,pc,pc*,-,p+,e",
    'cells table=italy-track values="av f-,f-,-*,ac,fv,e"',
)
BID = "bid france=5 austria=6 take=austria,france"
DEFEAT = "battle attacker=karl:8 defender=friedrich:8 margin=6"  # 2 victory points


@pytest.fixture
def game(start):
    return start("maria", *TRACKS)


def shift(game, *shifts):
    for each in shifts:
        entry = game.do(f"political-card by=austria {each}")
    return entry


def words_on(hands):
    return " ".join(hands.screen.replace("│", " ").split())


def test_shifts_are_summed_after_both_cards(game):
    game.do(BID, "political-card by=austria italy=r2")
    assert game["france", "italy"] == 0
    game.do("political-card by=france italy=l1")
    assert (MARKER.get(game.table, "italy"), game["france", "italy"]) == (1, 0)
    assert list(game.shown["owed"]) == ["corps-austria"]
    game.do("off-map general=traun")
    assert game.shown["owed"] == {}


def test_a_shift_left_waiting_counts_before_the_victory_check(game):
    game.do("austria pool =1", BID, "political-card by=austria italy=l2", "next")
    assert game.shown["winner"] == ["austria"]


def test_income_holds_only_in_its_box_and_the_victory_point_until_the_star(game):
    seen = []
    for each in ("l2", "r1", "r1"):
        shift(game, f"italy={each}")
        seen.append((game["france", "income"], game["austria", "italy"]))
    assert seen == [(-1, 1), (-1, 1), (0, 0)]


def test_passing_the_star_warns(game):
    assert "passed its star" in shift(game, "italy=l2", "italy=r3").warnings[0]
    assert game["austria", "italy"] == 1


def test_a_corps_lasts_while_its_icon_does_and_a_marker_stops_at_the_end(game):
    shift(game, "russia=l1")
    assert (AWAY.get(game.table, "dessauer"), game.shown["owed"]) == ("off-map", {})
    shift(game, "russia=r4")
    assert (AWAY.get(game.table, "dessauer"), game["prussia", "income"]) == (None, 1)
    assert MARKER.get(game.table, "russia") == 2


@pytest.mark.parametrize(
    ("answer", "place", "side"), [("yes", 2, "neutral"), ("no", 0, "prussian")]
)
def test_austria_may_shift_saxony_after_a_defeat(game, answer, place, side):
    game.do(DEFEAT, f"shift-saxony moves={answer}")
    assert (MARKER.get(game.table, "saxony"), game["saxony", "side"]) == (place, side)
    assert "saxony" not in game.shown["owed"]


def test_the_annexation_puts_saxony_on_s(game):
    game.do("annex")
    shift(game, "saxony=r2")
    assert game["saxony", "side"] == "austrian"


def test_tracks_copied_in_mid_game_count_nothing_twice(start):
    game = start("maria", "france income -1", "next turn", *TRACKS)
    assert "Say where the marker stands" in " ".join(summary.advice(game.table))
    game.do("place-markers italy=l1")
    assert game["france", "income"] == -1
    shift(game, "italy=r1")
    assert game["france", "income"] == 0


def test_a_table_without_tracks_is_not_nagged(start):
    game = start("maria", BID, "political-card by=austria troops=2 italy=r1", "next turn")
    assert (game["austria", "troops"], game.shown["owed"]) == (30, {})
    assert "marker" not in " ".join(summary.advice(game.table))


def test_troops_for_a_kept_sheet_are_added_once(start):
    game = start("maria", "muster by=prussia friedrich=8 schwerin=4 leopold=4")
    game.do("political-card by=prussia troops=2")
    assert game["prussia", "troops"] == 24
    game.do("assign schwerin=2")
    assert (game["prussia", "troops"], game["prussia", "schwerin"]) == (24, 6)
    assert game.shown["owed"] == {}


def test_one_of_two_players_carries_out_only_one_card(start):
    game = start("maria", "bid france=5 prussia=6 take=france,prussia", players=2)
    game.do("political-card by=prussia troops=1")
    assert game.shown["owed"] == {}


@pytest.mark.parametrize("box", ["saxony-track values=f-", "italy-track values=pv"])
def test_a_box_that_cannot_be(start, box):
    with pytest.raises(Refusal, match="no box of this track"):
        start("maria", f"cells table={box}")


def test_a_bid_in_eight_keys_leads_to_its_cards(game):
    hands = Hands(game.campaign)
    hands.type("<enter>4n8612<enter>")
    assert [game[power, "hand"] for power in ("prussia", "pragmatic", "austria")] == [9, 2, 4]
    hands.type("r1nn1<enter><enter>r1<enter><enter><enter><enter>")
    assert (game["pragmatic", "troops"], game["saxony", "side"]) == (15, "neutral")
    assert "Saxon pieces go to their set-up cities" in words_on(hands)


def test_saved_cards_are_on_the_home_screen(start):
    hands = Hands(start("maria", "bid prussia=4 austria=6", "next").campaign)
    assert all(text in hands.screen for text in ("Saved cards", "Austria 6", "Prussia 4"))


def test_a_turn_up_is_printed_once(start):
    game = start("maria", "lay by=prussia card=7", "lay by=france card=bluff")
    hands = Hands(game.campaign)
    hands.type(":turn-up<enter>")
    assert words_on(hands).count("France: bluff") == 1


def test_enter_opens_the_annexation_and_its_moves_stay_in_view(start):
    game = start("maria", "prussia fortresses =7", "goto 2 prussia.victory")
    hands = Hands(game.campaign)
    hands.type("<enter><enter><down>")
    assert game["prussia", "silesia"] == 1
    assert "second train" in words_on(hands)
    hands.type(" ")
    assert "second train" not in words_on(hands)


def test_a_corps_that_another_seat_brought_about_is_settled(game):
    game.campaign.sit("france")
    game.do("political-card by=france italy=r1")
    assert list(game.shown["owed"]) == ["corps-austria"]
    game.campaign.sit("austria")
    game.do("off-map general=traun")
    assert game.shown["owed"] == {}


def test_a_corps_is_chosen_among_that_powers_generals(game):
    hands = Hands(game.campaign)
    hands.type(":political-card by=france italy=r1<enter>o<enter>")
    assert "khevenhuller" in hands.screen
    assert "moritz" not in hands.screen
    hands.type("t<enter>")
    assert (AWAY.get(game.table, "traun"), game.shown["owed"]) == ("off-map", {})


def test_another_powers_general_does_not_settle_a_corps(game):
    shift(game, "italy=r1")
    game.do("off-map general=noailles")
    assert list(game.shown["owed"]) == ["corps-austria"]


def test_a_bid_opens_on_its_first_row_and_its_follow_up_names_the_power(start):
    hands = Hands(start("maria").campaign)
    hands.type("<enter>")
    assert "▶ Prussia lays" in hands.screen.splitlines()[2]
    hands.type("4nnn1<enter>")
    assert "Taken by Prussia" in words_on(hands)


def test_enter_takes_the_shift_that_is_on_offer(game):
    game.do(DEFEAT)
    Hands(game.campaign).type("x<enter>")
    assert (MARKER.get(game.table, "saxony"), game["saxony", "side"]) == (2, "neutral")
