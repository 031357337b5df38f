"""Royals, rulers and patrons. The values are model-labelled, from RB 21 to 23 and SB pp. 7-35."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.royals import mary, roster, rulers, science
from tracker.games.virgin_queen.state import ROYALS_SET_UP
from tracker.views import summary

GAME = "virgin-queen"
PROMISED = ("next to diplomacy", "match groom=philip bride=valois")
PEACE = "peace by=england with=france"


def pool(game):
    return {key: roster.rating(game.table, key) for key in roster.pool(game.table)}


def report(game, name):
    return next(each for each in game.table.rules.reports(game.table) if each.name == name).rows


def test_each_scenarios_pool(start):
    assert pool(start(GAME)) == {
        "elizabeth": 5, "philip": 3, "carlos": 2, "valois": 2, "charles-ii": 2, "william": 2,
        "leicester": 1, "saxony": 1, "arran": 1,
    }  # fmt: skip
    assert pool(start(GAME, scenario="tournament")) == {
        "elizabeth": 3, "marguerite": 3, "henry": 3, "navarre": 3, "philip": 2, "charles": 2,
        "anna": 2, "austria": 2, "william": 2, "leicester": 1,
    }  # fmt: skip
    assert "rudolf" in pool(start(GAME, "goto 4"))
    assert "rudolf" not in pool(start(GAME, "goto 4", players=5))


def test_a_betrothal_by_name_takes_7_keys(start):
    game = start(GAME, "next to diplomacy.negotiation", scenario="tournament", players=5)
    hands = Hands(game.campaign)
    assert hands.type("mph<enter>au<enter>") == 7
    assert not {"philip", "austria"} & pool(game).keys()
    assert game["spain", "influence:holy-roman"] == 0
    assert game.do("wedding rolls=45").outcome == {"result": "1 VP", "vp": 1}  # 9 + 2 + 2
    assert game.shown["owed"].keys() == {"elisabeth"}


@pytest.mark.parametrize("command", ["betroth", "match"])
def test_a_betrothal_takes_names_or_ratings(start, command):
    game = start(GAME, f"{command} groom=philip bride=valois")
    game.do(f"{command} by=england with=holy-roman ratings=12")
    assert [couple for _, couple in report(game, "Court")] == [
        "Philip II and Elisabeth de Valois",
        "England and Holy Roman",
    ]
    with pytest.raises(Refusal, match="by="):
        game.do(f"{command} groom=william bride=saxony by=spain")
    with pytest.raises(Refusal, match="1 or more"):
        game.do(f"{command} groom=william bride=saxony ratings=01")


def test_a_betrothal_with_no_groom_asks_for_powers_and_ratings(start):
    game = start(GAME, "next to diplomacy.negotiation")
    Hands(game.campaign).type("m<enter>s<enter>f<enter>32<enter><enter>")
    assert (
        game.campaign.ledger.entry(2).text == "Spain and France are betrothed, and will roll at +5"
    )


@pytest.mark.parametrize(("keys", "groom"), [("au", "charles-ii"), ("ix", "charles")])
def test_two_letters_tell_namesakes_apart(start, keys, groom):
    game = start(GAME, "goto 3", f"match groom={keys} bride=sc")
    assert not {groom, "mary"} & pool(game).keys()


def test_an_unqueued_wedding_asks_for_both_powers(start):
    game = start(GAME, "goto 1 marriage.weddings")
    Hands(game.campaign).type("<enter>s<enter>h<enter>22<enter>66<enter>")
    assert (game["spain", "vp"], game["holy-roman", "vp"]) == (17 + 2, 8 + 2)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("betroth by=ottoman with=france ratings=22", "no royals"),
        ("match groom=navarre bride=marguerite", "must make peace"),
        ("match groom=henry bride=marguerite", "Two Valois"),
    ],
)
def test_a_barred_match_warns(start, line, why):
    assert why in start(GAME, scenario="tournament").do(line).warnings[0]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("match groom=philip bride=saxony", "already betrothed"),
        ("match groom=navarre bride=saxony", "arrives on turn 3"),
        ("match groom=saxony bride=saxony", "not a groom"),
        ("jilt", "not betrothed"),
    ],
)
def test_one_who_cannot_wed_is_refused_with_the_reason(start, line, why):
    with pytest.raises(Refusal, match=why):
        start(GAME, "match groom=philip bride=valois").do(line)


@pytest.mark.parametrize(
    ("turn", "groom", "bride", "cards"),
    [
        (1, "william", "saxony", {"protestant": 1}),
        (1, "charles-ii", "elizabeth", {"england": -1}),
        (3, "navarre", "marguerite", {"protestant": 1}),
        (3, "navarre", "lorraine", {}),
        (4, "leicester", "coligny", {"england": 1}),
        (4, "alencon", "coligny", {}),
    ],
)
def test_bonus_cards(start, turn, groom, bride, cards):
    game = start(GAME, f"goto {turn}", f"match groom={groom} bride={bride}", "wedding total=10")
    assert {p: game[p, "cards"] for p in game.table.factions if game[p, "cards"]} == cards


def test_festivities_and_the_valois_vp(start):
    game = start(GAME, *PROMISED, "festivities")
    with pytest.raises(Refusal, match="valois="):  # the names say who is a Valois
        game.do("wedding rolls=33 valois=1")
    game.do("wedding rolls=33")  # 6 + 5 + 2
    assert (game["france", "vp"], game["spain", "vp"]) == (9 + 2, 17 + 1)
    game.do("next turn")
    assert game["spain", "cards"] == 0


def test_a_wedding_called_off_pays_nothing_and_breaks_philips_promise(start):
    game = start(GAME, *PROMISED, "wedding rolls=22", "next turn")
    assert (game["france", "vp"], game["spain", "cards"], pool(game)["valois"]) == (9, -1, 1)
    game.do("wedding by=france with=holy-roman ratings=3,2 rolls=2,2 valois=1")
    assert game["france", "vp"] == 9


def test_carlos_rolls_again_before_anna(start):
    game = start(GAME, "goto 3", "match groom=carlos bride=anna")
    entry = game.do("wedding rolls=36 carlos-die=1 reroll=yes anna-die=5")
    assert entry.outcome["result"] == "+1 card"  # 3 + 5 + 2 + 2


def test_each_pairs_odds(start):
    rows = {row[0]: row[1:] for row in report(start(GAME), "Matches")}
    assert rows["Philip II and Elizabeth I"] == ("+8", "83%", "0%")  # 5 or more: 30 in 36
    # At +7 the lower die and the new one must make 6: 126 in 216.
    assert rows["Don Carlos and Elizabeth I"][:2] == ("+7", "58%")
    assert "Leicester and Elisabeth de Valois" not in rows  # at war


def test_mary_weds_at_once(start):
    game = start(GAME, "goto 2", PEACE, "match groom=darnley bride=mary")
    assert game.shown["owed"].keys() == {"wedding-1"}
    game.do("wedding total=7")
    assert (game["england", "influence:scotland"], game["france", "influence:scotland"]) == (2, 2)
    assert (mary.status(game.table), game["england", "vp"]) == ("dead", 6)


def test_ageing_and_williams_return(start):
    game = start(GAME, "match groom=william bride=saxony", "wedding total=10")
    game.do("next to marriage.ageing", "age philip=5 carlos=4 charles-ii=6 arran=1")
    game.do("next turn")
    assert pool(game) == {
        "philip": 3, "carlos": 1, "charles-ii": 2, "leicester": 1, "elizabeth": 4, "valois": 1,
        "william": 2, "mary": 3, "charles": 3, "darnley": 1,
    }  # fmt: skip
    assert game["spain", "cards"] == -1
    assert "William of Orange 2, Mary Queen of Scots 3" in " ".join(summary.advice(game.table))


def test_skipped_ageing_is_owed_only_by_a_table_that_names_royals(start):
    game = start(GAME, "next turn")
    assert "ageing-1" not in game.shown["owed"]
    assert (roster.shown_rating(game.table, "philip"), game["spain", "cards"]) == ("3?", 0)

    game = start(GAME, "match groom=philip bride=elizabeth", "jilt", "next turn")
    game.do("age philip=1 carlos=5 charles-ii=5 william=5 arran=5")
    assert "ageing-1" not in game.shown["owed"]
    assert [pool(game)[key] for key in ("philip", "elizabeth", "darnley")] == [2, 4, 1]


def test_a_campaign_from_before_names_claims_no_pool(start):
    table = start(GAME).table.scratch()
    ROYALS_SET_UP.set(table, to=False)
    assert roster.pool(table) == []
    assert roster.is_in_doubt(table, "philip")


@pytest.mark.parametrize("line", ["death who=elizabeth", "ruler name=fallen by=england"])
def test_elizabeths_death(start, line):
    game = start(GAME, "match groom=philip bride=elizabeth", scenario="tournament")
    assert not game.do(line).warnings
    with pytest.raises(Refusal, match="in entry 2"):
        game.do(line)
    assert [game["england", track] for track in ("admin", "ruler-cards", "vp")] == [1, 0, 11 - 1]
    assert ("philip" in pool(game), "elizabeth" in pool(game)) == (True, False)
    game.do("next turn")
    assert "queen-3" not in game.shown["owed"]


def test_the_french_succession(start):
    game = start(GAME, "match groom=charles bride=anna", "wedding total=6", scenario="tournament")
    assert (game["france", "admin"], points.gained(game.table, "france", "valois")) == (0, 2)
    game.do("death who=henry")
    assert game["france", "admin"] == 0
    game.do("ruler name=henry")
    assert (game["france", "admin"], game["france", "ruler-cards"]) == (1, 0)
    game = start(GAME, "ruler name=henry", scenario="tournament")
    assert rulers.is_dead(game.table, "charles")


def test_equal_ratings_roll_in_impulse_order(start):
    game = start(GAME, *(f"sponsor by={p} kind=writer rating=2 cp=2" for p in ("france", "spain")))
    assert game.do("patronage rolls=66").text.startswith("Spain's")


@pytest.mark.parametrize(("players", "left"), [(6, 5), (5, 4), (4, 4)])
def test_markers_left_out_of_the_tournament(start, players, left):
    game = start(GAME, scenario="tournament", players=players)
    rolls = [game.do("patronage by=spain kind=artist rating=1 total=10") for _ in range(left + 1)]
    assert [each.outcome["result"] for each in rolls] == ["1 VP"] * left + ["returns"]


def test_a_scientist_with_no_marker_takes_a_bonus_that_then_counts(start):
    roll = "patronage by=england kind=scientist rating=2 total=10"
    game = start(GAME, *[roll] * 4)
    assert game.do(f"{roll} science=observatory").outcome["bonus"]
    assert science.has_bonus(game.table, "england", "observatory")
    for barred in ("observatory", "excavation"):
        with pytest.raises(Refusal):
            game.do(f"{roll} science={barred}")
    assert game.do("sponsor by=england kind=scientist rating=2 cp=2").text.endswith("+4")


def test_weddings_change_the_rolls_of_those_already_sponsored(start):
    game = start(GAME, "goto 5", "ruler name=rudolf", "match groom=rudolf bride=isabella")
    game.do("sponsor by=holy-roman kind=writer rating=2 cp=2 prague=yes", "wedding total=10")
    assert game.do("patronage rolls=33").outcome["result"] == "returns"  # 6 + 2 + 1 is 9


def test_the_deal_stays_in_view(start):
    game = start(GAME, "next stage")
    hands = Hands(game.campaign, (140, 40))
    hands.type("<f12>")
    assert "Cards drawn: Ottoman 4, Spain 6, England 4" in hands.screen
    assert "France: read its power card for 8 keys" in " ".join(summary.advice(game.table))
    assert "as for" not in hands.screen
    assert game.table.state["dealt/france"] == "France as for 8 keys"  # as saved campaigns have it
    game.do("key-cards by=france cards=5")
    assert "England 4, France 5" in " ".join(summary.advice(game.table))


def test_enter_in_the_talks_betroths_by_name(start):
    game = start(GAME, "next to diplomacy.negotiation")
    hands = Hands(game.campaign)
    hands.type("<enter>ph<enter>v<enter>")
    assert "Philip II and Elisabeth de Valois" in game.campaign.ledger.entry(2).text
    assert "Betrothal ✓" in hands.screen


def test_arrans_sermon_is_in_scotland(start):
    game = start(GAME, "protestant french-spaces =8", "match groom=arran bride=saxony")
    game.do("next to marriage")
    Hands(game.campaign).type("<enter>46<enter>44222<enter><enter>")
    assert (game["protestant", "spaces"], game["protestant", "french-spaces"]) == (20, 10)
