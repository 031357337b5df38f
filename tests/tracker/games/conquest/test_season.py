import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

GAME = "conquest"


def column(game, track):
    return [game[faction, track] for faction in game.table.factions]


def in_force(game):
    return str(game.table.rules.notes(game.table))


def test_auctions_set_the_order_and_the_sides(start):
    game = start(
        GAME, "next to auction", "auction by=red bid=15 first=black second=green", players=5
    )
    game.do("auction by=red bid=5 first=yellow second=red", "next", "next")
    assert game.shown["order"] == ["black", "green", "yellow", "red", "blue"]
    assert (game["red", "talents"], game.shown["active"]) == (60, ["black"])
    screen = Hands(game.campaign, (140, 40)).screen
    assert "Black, Yellow and Blue" in screen
    assert "Green and Red" in screen
    assert "allies" in game.do("fought against=blue winner=attacker").warnings[0]
    game.do("next turn", "next to auction")
    assert "Blue makes the first bid" in Hands(game.campaign).screen


def test_each_action_moves_play_on_in_a_few_keys(start):
    game = start(GAME, "order players=blue,red", "goto 1 round-1", players=2)
    hands = Hands(game.campaign)
    played = [
        ("e3c1<enter>", "blue", "action 2 of 2"),
        ("iit<enter><enter>", "red", "action 1 of 2"),
        ("x15<enter>", "red", "action 2 of 2"),
        ("p10<enter>s<enter>", "blue", "Now: Round 2"),
        ("m", "blue", "action 2 of 2"),
        ("f<enter>", "red", "action 1 of 2"),
        (" ", "red", "action 2 of 2"),
        ("wr<enter>2<enter>", "blue", "Now: Round 3"),
    ]
    for keys, following, shown in played:
        assert hands.type(keys) <= 6
        assert (game.shown["active"], shown in hands.screen) == ([following], True), keys
    assert (column(game, "talents"), column(game, "chaos")) == ([85, 45], [3, 2])
    assert column(game, "senators") == [3 + 1 - 2, 3 + 1]  # Blue is first in Italia


def test_a_second_card_in_a_round_warns(start):
    game = start(GAME, "goto 1 round-1", "card cost=0")
    assert "this round already" in game.do("card cost=0").warnings[0]


def test_cards_are_kept_and_refreshed_by_kind(start):
    kinds = ("immediate", "diplomacy", "multi-use", "lasting")
    game = start(GAME, *(f"card by=red cost=5 kind={kind}" for kind in kinds), "use card=2")
    assert "already" in game.do("use card=2").warnings[0]
    game.do("next turn")
    rows = game.table.rules.reports(game.table)[1].rows
    assert [row[3:] for row in rows] == [("multi-use", ""), ("lasting", "")]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("recruit by=red units=catapult:6", "costs 90 talents, and Red has only 80"),
        ("special-tax by=red talents=30", "20 or 25, not 30"),
        ("special-tax by=red talents=12", "5, 10, 15, 20 or 25, not 12"),
        ("auction by=red bid=85 first=red second=blue", "costs 85 talents"),
        ("influence by=red province=itlia", "Did you mean italia"),
        ("order players=red,red,blue", "once"),
    ],
)
def test_refusals_give_the_figures_and_change_nothing(start, command, message):
    game = start(GAME)
    with pytest.raises(Refusal, match=message):
        game.do(command)
    assert game.shown["entries"] == 0


@pytest.mark.parametrize(
    ("rule", "expected"), [("next", [15, 15, 10]), ("skip", [15, 15, 5]), ("split", [12, 12, 5])]
)
def test_ties_for_a_province(start, rule, expected):
    game = start(GAME, "province name=italia vp=15,10,5", players=3, options={"vp-ties": rule})
    game.do("red tokens italia =2", "blue tokens italia =2", "green tokens italia +1", "next turn")
    assert column(game, "vp") == expected


@pytest.mark.parametrize(("rule", "tax"), [("token", 35), ("province", 15)])
def test_tax_in_a_city(start, rule, tax):
    game = start(GAME, "place by=red province=asia,asia,asia,syria", options={"city-tax": rule})
    game.do("city by=red province=asia cost=0")
    assert game["red", "taxes"] == tax


def test_the_home_screen_forecasts_chaos_after_cities(start):
    game = start(
        GAME, "red chaos =7", "blue chaos =6", "green chaos =5", "red city asia +1", players=3
    )
    assert column(game, "penalty") == [0, 10, 5]
    game.do("blue vp =20", "green vp =20")
    assert "Blue loses 10 VP. Green loses 5 VP" in in_force(game)


@pytest.mark.parametrize(
    ("vp", "said"),
    [(0, "Red has no VP to lose"), (4, "Red has only 4 VP to lose"), (10, "Red loses 10 VP")],
)
def test_the_forecast_and_the_chaos_step_agree_and_say_why(start, vp, said):
    game = start(GAME, f"red vp ={vp}", "red chaos =7", "green chaos =5", "green vp =20", players=3)
    game.do("next to close.chaos")
    assert f"{said}. Green loses 5 VP" in in_force(game)
    assert game.do("next").text == f"Chaos: {said}. Green loses 5 VP"
    assert column(game, "vp") == [0, 0, 15]
    assert "Green loses" not in in_force(game)


def test_the_forecast_counts_the_vp_that_provinces_will_score_first(start):
    game = start(GAME, "province name=asia vp=15", "place by=red province=asia", "red chaos =1")
    assert "Red loses 10 VP" in in_force(game)


@pytest.mark.parametrize("key", ["<enter>", "S"])
def test_a_finished_game_shows_no_forecast_of_another_season(start, key):
    game = start(GAME, "province name=asia vp=15", "place by=red province=asia", players=2)
    game.do("blue chaos =3", "goto 4", "next turn")
    hands = Hands(game.campaign, (140, 40))
    hands.type(key)
    assert "Red wins" in hands.screen
    for forecast in ("Tax", "Province VP", "Chaos penalty", "ended now", "As it stands"):
        assert forecast not in hands.screen


@pytest.mark.parametrize(
    ("bidder", "opening"),
    [
        ("red", "Red pays 12 to play first"),
        ("blue", "Blue pays 12 to play second"),
        ("green", "Green pays 12 to have Red play first"),
    ],
)
def test_an_auctions_line_says_what_was_bought(start, bidder, opening):
    entry = start(GAME, players=3).do(f"auction by={bidder} bid=12 first=red second=blue")
    assert entry.text == f"{opening}. Red and Blue are enemies. Green is allied with Red"


def test_the_seasons_end_shows_its_working(start):
    game = start(
        GAME, "place by=red province=asia,syria", "red city asia +1", "red chaos =4", "goto 1 close"
    )
    assert "Red 15: 10 Asia (city) + 5 Syria" in game.do("next").working
    assert "Red has 4 chaos, which is 1 after 1 city." in game.do("next", "next").working


def test_taxes_and_vp_can_be_typed(start):
    game = start(GAME, "place by=red province=asia", "goto 1 close", players=2)
    game.do("taxes red=40 blue=25", "scoring red=10 blue=20", "next turn")
    assert (column(game, "talents"), column(game, "vp")) == ([120, 105], [10, 20])
    assert "province-asia" not in game.shown["owed"]


def test_unknown_values_are_owed_paid_late_and_remembered(start):
    game = start(GAME, "place by=red province=achaia", "next turn", "next turn", players=2)
    assert (game["red", "vp"], "province-achaia" in game.shown["owed"]) == (0, True)
    game.do("province name=achaia vp=10,5", "province name=Cappadocia vp=5")
    assert game["red", "vp"] == 20
    later = start(GAME, "place by=blue province=achaia,cappadocia", players=2)
    assert later["blue", "province-vp"] == 15


def test_a_late_value_can_change_the_winner(start):
    game = start(GAME, "blue vp +5", "goto 4", "place by=red province=asia", "next turn", players=2)
    assert game.shown["winner"] == ["blue"]
    game.do("province name=asia vp=10")
    assert game.shown["winner"] == ["red"]


def test_a_ruling_is_asked_when_it_matters_and_remembered(start):
    tie = [
        f"{f} {t}"
        for f, n in (("red", 4), ("blue", 4), ("green", 2))
        for t in (f"chaos ={n}", "vp =20")
    ]
    game = start(GAME, *tie, "next turn", players=3)
    assert (column(game, "vp"), list(game.shown["owed"])) == ([10, 10, 20], ["ruling-second"])
    game.do("ruling question=second answer=yes")
    assert (column(game, "vp"), game.shown["owed"]) == ([10, 10, 15], {})
    assert column(start(GAME, *tie, "next turn", players=3), "vp") == [10, 10, 15]


def test_the_options_for_length_and_chaos(start):
    game = start(
        GAME, "red chaos =4", *["next turn"] * 4, options={"seasons": "5", "chaos": "resets"}
    )
    assert (game.shown["turn"], game.shown["finished"], game["red", "chaos"]) == (5, False, 0)
    game = start(GAME, "red city asia +1", "next turn", options={"chaos-floor": "none"})
    assert game["red", "chaos"] == -3


def test_a_late_value_still_meets_that_seasons_penalty(start):
    game = start(
        GAME, "place by=red province=galatia", "red chaos =5", "ruling question=negative answer=no"
    )
    game.do("next turn", "province name=galatia vp=15,5")
    assert game["red", "vp"] == 5


def test_a_reopened_season_takes_no_second_penalty(start):
    assert (
        start(GAME, "red vp =50", "red chaos =5", *["goto 4 close", "next turn"] * 2)["red", "vp"]
        == 40
    )


@pytest.mark.parametrize("command", ["taxes red=15", "scoring red=15"])
def test_a_payment_typed_before_the_seasons_end_warns(start, command):
    (warned,) = start("conquest", "next turn", players=2).do(command).warnings
    assert "pays season 2 now" in warned


def test_taxes_typed_again_replace_what_those_players_were_paid(start):
    game = start(GAME, "next to taxes", "taxes red=15 blue=25", "taxes red=20", players=2)
    assert column(game, "talents") == [80 + 20, 80 + 25]
    game.do("next turn")
    assert column(game, "talents") == [100, 105]


def test_vp_typed_after_the_penalty_count_as_if_typed_on_time(start):
    """Red's 15 VP then meet its penalty of 10, and Asia's value is not paid on top of them."""
    game = start(GAME, "place by=red province=asia", "red chaos =5", players=2)
    game.do("next to close.tidy", "scoring red=15")
    assert (game["red", "vp"], "province-asia" in game.shown["owed"]) == (5, False)
    game.do("province name=asia vp=10")
    assert game["red", "vp"] == 5


def test_vp_typed_again_replace_a_value_that_was_paid_late_too(start):
    game = start(GAME, "place by=red province=asia", "next to close.chaos", players=2)
    game.do("province name=asia vp=10", "scoring red=15")
    assert game["red", "vp"] == 15


def test_a_ruling_that_late_vp_make_moot_is_no_longer_asked(start):
    game = start(GAME, "place by=red province=asia", "red chaos =5", "next turn", players=2)
    assert "ruling-negative" in game.shown["owed"]
    game.do("province name=asia vp=15")
    assert (game["red", "vp"], "ruling-negative" in game.shown["owed"]) == (5, False)


def test_recruits_are_counted_in_good_english(start):
    entry = start(GAME).do("recruit by=red units=catapult:2+galley:1+general:1")
    assert entry.text == "Red recruits 2 catapults, 1 galley and 1 general for 65 talents"
    assert "2 catapults: 30 talents" in entry.working


def test_a_skipped_auctions_to_do_asks_for_the_whole_order(start):
    game = start(GAME, "next to round-1", players=3)
    Hands(game.campaign).type("o<enter>g r b<enter>")
    assert (game.table.order, game.shown["owed"]) == (["green", "red", "blue"], {})


def test_the_other_names_of_passing_and_the_auction_work_as_commands(start):
    game = start(GAME, "order players=blue,red", "next to placement", players=2)
    assert game.do("units-placed").text == "Blue places its starting army"
    assert game.table.active == ["red"]
    with pytest.raises(Refusal, match="The play order is complete"):
        game.do("auction")
