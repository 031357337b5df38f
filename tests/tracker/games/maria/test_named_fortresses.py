"""Fortresses by name (RB 3.2, 10.3, 18, 19)."""

import shutil

import pytest

from tests.support import paths
from tests.support.driving import Hands
from tracker.errors import Question, Refusal
from tracker.games.maria import on_the_board
from tracker.games.maria.politics import electors
from tracker.rules import printed_tables
from tracker.views import summary

PRAG = "fortress by=france name=prag"
TABOR = "fortress by=france name=tabor land=austria"
UNNAMED = "fortress by=france land=austria"
IN_SILESIA = "fortress by=prussia land=silesia"


def named(game, key):
    return game.shown["named"]["fortresses"][key]


def holder(game, key):
    return named(game, key)["holder"] if named(game, key)["confirmed"] else None


def pools(game):
    return [game[power, "pool"] for power in ("france", "prussia", "pragmatic", "austria")]


def test_prag_falls_with_its_vote_in_five_keys(start):
    game = start("maria", "next to france.movement")
    hands = Hands(game.campaign)
    assert hands.type("fpra<enter>") == 5
    assert "France takes Prag" in hands.screen
    assert (pools(game), electors.votes(game.table, "france")) == ([10, 11, 8, 3], 3)


@pytest.mark.parametrize(
    ("step", "keys", "expected"),
    [
        ("france", "fa<enter>", [10, 11, 8, 3]),
        ("france", "fn<enter>", [10, 11, 8, 3]),
        ("france", "fe<enter>", [10, 11, 8, 3]),
        ("prussia", "fsi<enter>", [11, 10, 8, 4]),
        ("austria", "fp<enter>", [11, 11, 8, 2]),
        ("austria", "fb<enter><enter>", [11, 11, 8, 2]),
        ("france", "ftabor<enter>a<enter>", [10, 11, 8, 3]),
    ],
)
def test_a_land_or_a_new_name_by_keys(start, step, keys, expected):
    game = start("maria", f"next to {step}.movement")
    hands = Hands(game.campaign)
    hands.type(keys)
    assert hands.is_home
    assert pools(game) == expected


@pytest.mark.parametrize(
    ("by", "typed", "text"),
    [
        ("france", "Prague", "France takes Prag"),
        ("bavaria", "vienna", "Bavaria takes Wien"),
        ("austria", "munich", "Austria takes München"),
        ("pragmatic", "cologne", "Pragmatic takes Köln"),
        ("prussia", "bres", "Prussia takes Breslau from Austria"),
    ],
)
def test_a_known_name_needs_no_question(start, by, typed, text):
    assert start("maria").do(f"fortress by={by} name={typed}").text == text


def test_a_name_is_learnt_once_and_for_later_campaigns(start):
    game = start("maria", TABOR, "fortress by=austria name=tabor")
    assert (pools(game), holder(game, "tabor")) == ([11, 11, 8, 3], "austria")
    assert start("maria").do("fortress by=prussia name=tab").text == "Prussia takes Tabor"


def test_a_fortress_learnt_in_france_is_remembered(start):
    start("maria", "fortress by=pragmatic name=lille land=france")
    assert named(start("maria"), "lille")["land"] == "France"


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ("land=prag", "no land"),
        ("name=tabor", "Which land"),
        ("name=tournai", "Which land is Tournai in"),
        ("name=prg", "Did you mean Prag"),
        ("name=pragg land=austria", "close to Prag"),
        ("name=prag land=silesia", "Prag is on record as in Austria"),
        ("name=ma", "Mainz or Mannheim"),
        ("name=bonn land=elector", "only Mainz"),
        ("name=berlin", "Prussia already holds Berlin"),
        ("name=koln", "France already holds Köln"),
    ],
)
def test_what_is_doubtful_is_asked_about(start, inputs, words):
    with pytest.raises(Refusal, match=words):
        start("maria").do(f"fortress by=france {inputs}")


def test_a_land_that_was_learnt_wrongly_can_be_put_right(start):
    game = start("maria", "fortress by=france name=linz land=netherlands", "undo")
    game.do("fortress by=france name=linz land=austria sure=yes")
    assert (named(game, "linz")["land"], game["france", "pool"]) == ("Austria", 10)


def test_a_minor_powers_draw_follows_its_major_fortress(start):
    game = start("maria", "fortress by=austria name=munchen", "next to france.supply")
    assert game["bavaria", "hand"] == 5
    game.do("fortress by=bavaria name=munchen")
    assert (game["bavaria", "capital"], holder(game, "munchen")) == ("held", "france")
    assert pools(game) == [10, 11, 8, 3]


def test_three_rhine_electors_fill_the_box(start):
    game = start("maria", "fortress by=austria name=koln")
    assert (pools(game), electors.votes(game.table, "austria")) == ([11, 11, 7, 3], 4)
    game.do("fortress by=france name=koln", "fortress by=france name=mainz")
    assert pools(game) == [10, 11, 8, 3]


def test_a_question_mark_keeps_its_name(start):
    game = start("maria", f"{TABOR} pending=yes", f"{PRAG} pending=yes")
    with pytest.raises(Refusal, match="already marked"):
        game.do(f"{PRAG} pending=yes")
    assert game.do("retro name=prague taken=yes").text == "France takes Prag"
    assert game.do("retro taken=no").text == "France fails to take Tabor"
    assert (holder(game, "prag"), holder(game, "tabor")) == ("france", "austria")


def test_an_unnamed_conquest_puts_only_its_own_land_in_doubt(start):
    game = start("maria", UNNAMED)
    assert [holder(game, key) for key in ("prag", "breslau", "berlin")] == [
        None,
        "austria",
        "prussia",
    ]
    with pytest.raises(Question, match="Who held Prag"):
        game.do(PRAG)
    game.do(f"{PRAG} from=austria")
    assert game["france", "pool"] == 9


@pytest.mark.parametrize("how", [f"{PRAG} from=france", "elector name=prag holder=france"])
@pytest.mark.parametrize("earlier", [UNNAMED, "france pool -1"])
def test_an_earlier_change_is_named_without_moving_a_count(start, earlier, how):
    game = start("maria", earlier, how)
    assert (game["france", "pool"], holder(game, "prag")) == (10, "france")
    assert holder(game, "wien") == "austria"


def test_an_unnamed_reconquest_of_the_only_fortress_is_of_that_one(start):
    game = start("maria", PRAG)
    assert game.do("fortress by=austria land=austria").text == "Austria takes Prag from France"


def test_a_land_with_no_marker_left_is_all_its_owners(start):
    game = start("maria", PRAG, TABOR, *["fortress by=austria land=austria"] * 2)
    assert (holder(game, "prag"), holder(game, "tabor")) == ("austria", "austria")


@pytest.mark.parametrize("sixth", ["land=silesia", "land=silesia from=austria", "name=neisse"])
def test_silesia_has_seven_fortresses(start, sixth):
    game = start("maria", "fortress by=austria land=saxony", *[IN_SILESIA] * 5)
    with pytest.raises(Refusal, match=r"seven fortresses|already holds"):
        game.do(f"fortress by=prussia {sixth}")
    assert game["austria", "fortresses"] == 1


def test_a_new_name_is_not_an_eighth_in_silesia(start):
    game = start("maria", *[IN_SILESIA] * 5)
    with pytest.raises(Refusal):
        game.do("fortress by=prussia name=glatz land=silesia from=austria")
    game.do("fortress by=prussia name=glatz land=silesia from=prussia")
    assert (game["prussia", "fortresses"], holder(game, "glatz")) == (7, "prussia")


def test_the_annexation_moves_the_names(start):
    game = start("maria", *[IN_SILESIA] * 5, "fortress by=prussia name=prag")
    game.do("fortress by=prussia land=austria from=none", "fortress by=austria name=berlin")
    game.do("fortress by=austria name=dresden", "annex")
    assert [holder(game, key) for key in ("prag", "wien", "berlin", "dresden", "cosel")] == [
        *("austria", "austria", "prussia", "saxony", "prussia")
    ]
    assert pools(game) == [11, 13 - 7 - 1 - 1, 8, 8]
    reminders = " ".join(on_the_board.reminders(game.table))
    assert "2 markers from Prag and 1 other fortress in Austria: 1 aside" in reminders
    assert "back from Berlin" in reminders
    assert "back from Dresden" in reminders


def test_reduced_objectives_leave_flanders_alone_and_ask_for_a_map_once(start):
    game = start("maria", PRAG, TABOR, "fortress by=france name=brussels")
    with pytest.raises(Question, match="Is Tabor on the Bohemia map"):
        game.do("reduce")
    game.do("reduce cell=b")
    assert [holder(game, key) for key in ("prag", "tabor", "brussel")] == [
        *("austria", "austria", "france")
    ]
    assert (game["france", "fortresses"], game["france", "aside"]) == (1, 1)
    game.do("fortress by=france name=amsterdam")
    assert game["france", "aside"] == 1
    with pytest.raises(Question, match="Is Mons on the Bohemia map"):
        game.do("fortress by=france name=mons land=austria")
    game.do("fortress by=france name=tabor")
    assert game["france", "aside"] == 0


def test_the_introductory_game(start):
    game = start("maria", PRAG, "fortress by=prussia name=neisse", scenario="introductory")
    assert (game["france", "taken"], game["prussia", "taken"]) == (1, 3)
    game.do("fortress by=austria name=prag", "fortress by=austria name=glogau")
    assert (game["france", "taken"], game["prussia", "taken"]) == (0, 2)
    for name in ("koln", "cologne"):
        with pytest.raises(Refusal, match="introductory"):
            game.do(f"fortress by=austria name={name} land=austria")


def test_undo_gives_the_name_back(start):
    game = start("maria", PRAG, "undo")
    assert (holder(game, "prag"), pools(game)) == ("austria", [11, 11, 8, 3])


def test_a_revised_conqueror_is_the_one_who_later_loses_it(start):
    game = start("maria", PRAG, "fortress by=austria name=prag", TABOR)
    game.do("revise 1 fortress by=prussia name=prag")
    assert (pools(game), holder(game, "prag")) == ([10, 11, 8, 3], "austria")


def test_removing_the_entry_that_taught_a_name_keeps_the_later_ones(start):
    game = start("maria", f"{TABOR} pending=yes", "fortress by=prussia name=tabor", "void 1")
    assert (pools(game), holder(game, "tabor")) == ([11, 10, 8, 3], "prussia")


def test_a_forgotten_conquest_is_put_in_its_place(start):
    game = start("maria", "next", "next to france.supply")
    game.do("insert 1 fortress by=austria name=munchen")
    assert (holder(game, "munchen"), game["bavaria", "hand"]) == ("austria", 5)


def test_a_campaign_of_release_1_1_carries_on_with_names(campaigns):
    campaigns.store.folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(paths.FIXTURES / "format-2" / "maria.json", campaigns.store.folder)
    campaign = campaigns.open("maria")
    before = campaign.view.count("france", "fortresses")
    with pytest.raises(Question, match="Who held Wien"):
        campaign.do("fortress by=france name=wien")
    campaign.do("fortress by=france name=wien from=none")
    assert campaign.view.count("france", "fortresses") == before + 1
    campaign.do("fortress by=austria name=wien")
    assert campaign.view.count("france", "fortresses") == before
    assert summary.summary(campaign)["named"]["fortresses"]["wien"]["holder"] == "austria"


def test_only_values_that_play_may_ask_for_count_as_missing(start):
    game = start("maria", "fortress by=prussia name=tabor land=austria")
    assert printed_tables.lacking(game.table, "fortresses") == 2  # Tournai's land, Hannover's map


@pytest.mark.parametrize(
    ("typed", "name"), [("name=neisse", "Neisse"), ("name=glatz land=silesia", "Glatz")]
)
def test_a_corrected_name_says_which_markers_change_places(start, typed, name):
    game = start("maria", "fortress by=prussia name=cosel")
    game.do(f"revise 1 fortress by=prussia {typed}")
    assert list(game.campaign.ledger.entry(2).working) == [
        "Cosel is held by Austria, not Prussia",
        f"{name} is held by Prussia, not Austria",
    ]
