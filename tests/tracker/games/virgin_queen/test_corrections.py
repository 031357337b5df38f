"""Voids, amends and revisions. Totals are the scenario book's, or worked from its tables."""

from pathlib import Path

import pytest

from tests.conftest import Played
from tests.support.driving import Hands
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.state import BETROTHED, DEAD, TURN_TOTALS
from tracker.views import summary

GAME = "virgin-queen"
FRANCE_DRAWS_LEVEL = "france vp =17"  # with Spain


@pytest.fixture
def spoiled(cli, campaigns):
    """A campaign in which a void of release 1.0 left only {"france": 1} of turn 1's totals."""
    assert cli("import", Path(__file__).with_name("lost-totals.json")).status == 0
    return Played(campaigns.open(campaigns.names()[0]))


def rows(game, report):
    return next(each.rows for each in summary.reports(game.table) if each.name == report)


def sheets_drawn(game):
    """What the screen shows on a tour of every sheet and report."""
    hands = Hands(game.campaign)
    hands.type("t")
    screens = []
    for _ in range(12):
        screens.append(hands.screen)
        hands.type("<tab>")
    return "\n".join(screens)


def test_late_vp_count_in_their_own_turns_totals_and_break_ties(start):
    game = start(GAME, "next turn", "awards paris=france")
    assert rows(game, "Turns") == [["1", 11, 17, 6, 10, 8, 1]]
    assert "They break ties" in sheets_drawn(game)
    game.do(FRANCE_DRAWS_LEVEL, "end")
    assert game.shown["winner"] == ["spain"]


def test_voiding_late_vp_takes_them_out_of_their_turn(start):
    game = start(GAME, "next turn", "awards paris=france", "virgin-queen", "void 2")
    assert rows(game, "Turns") == [["1", 11, 17, 7, 9, 8, 1]]


def test_lost_totals_are_drawn_as_unknown(spoiled):
    assert rows(spoiled, "Turns") == [["1", *"??????"]]
    assert "They break ties" in sheets_drawn(spoiled)


def test_lost_totals_decide_no_tie(spoiled):
    spoiled.do(FRANCE_DRAWS_LEVEL, "end")
    assert spoiled.shown["winner"] == ["spain", "france"]


def test_other_turns_still_break_a_tie(spoiled):
    spoiled.do("next turn", "awards paris=spain")
    spoiled.do("france vp =18", "end")
    assert spoiled.shown["winner"] == ["spain"]
    assert rows(spoiled, "Turns")[:2] == [["1", *"??????"], ["2", 11, 18, 6, 10, 8, 1]]


def test_one_power_missing_from_a_turn_had_no_vp(start):
    table = start(GAME).table
    totals = {"ottoman": 11, "spain": 18, "england": 6, "france": 9, "holy-roman": 8}
    TURN_TOTALS.set(table, 1, to=totals)
    turns = next(each for each in summary.reports(table) if each.name == "Turns")
    assert turns.rows == [["1", 11, 18, 6, 9, 8, 0]]


def test_voiding_a_betrothal_spares_a_later_one_with_its_number(start):
    game = start(GAME, "betroth by=spain with=france ratings=3,2", "wedding rolls=33")
    game.do("betroth by=spain with=france ratings=3,2", "void 1")
    assert rows(game, "Court") == [("Betrothed", "Spain and France")]


def test_voiding_a_piracy_takes_only_its_power_off_the_zone(start):
    raid = "world-piracy attacker=2 settlements=2 attacker-hits=0 zone=Antilles by="
    game = start(GAME, raid + "england", raid + "france", "void 1")
    assert not game.do(raid + "england").warnings
    assert "France and England preyed" in game.do(raid + "protestant").warnings[0]


def test_a_revision_drops_the_dice_that_a_conversion_no_longer_has(start):
    game = start(GAME, "conversion actions=2 rolls=4422366661")
    game.do("revise 1 conversion actions=1 rolls=4,4,2,2,3,6,6,6,6,1")
    assert "0 major, 2 minor" in game.campaign.ledger.document.entry(2).text


@pytest.mark.parametrize(
    ("impulses", "revision", "to_act", "passes_to_end"),
    [
        ("next next next next", "revise 3 play", "holy-roman", 4),
        ("next play next next", "revise 3 next", "holy-roman", 2),
        ("next next next next", "revise 3", "holy-roman", 3),
        ("next play next next next next next", "revise 3 next", "spain", 1),
    ],
)
def test_a_revision_counts_the_passes_again(start, impulses, revision, to_act, passes_to_end):
    """Play stays where the table had it, even if the phase should have ended by then."""
    game = start(GAME, "goto 1 action", *impulses.split(), revision)
    assert game.table.active == [to_act]
    for _ in range(passes_to_end):
        assert game.table.step.id == "action"
        game.do("next")
    assert game.table.step.stage == "winter"


def test_a_mended_betrothal_pays_the_new_grooms_power(start):
    game = start(GAME, "match groom=william bride=saxony", "wedding rolls=66")
    game.do("revise 1 match groom=philip bride=saxony")
    assert [game[power, "vp"] for power in ("spain", "protestant", "holy-roman")] == [19, 1, 10]


def test_a_mended_sponsoring_pays_the_new_patron(start):
    game = start(GAME, "sponsor by=spain kind=painter rating=2 cp=2", "patronage rolls=66")
    game.do("revise 1 sponsor by=france kind=painter rating=2 cp=2")
    assert (game["spain", "vp"], game["france", "vp"]) == (17, 11)


def test_an_artist_keeps_his_dice_when_the_order_of_rolling_changes(start):
    game = start(
        GAME,
        "sponsor by=spain kind=painter rating=3 cp=2",
        "sponsor by=france kind=painter rating=2 cp=2",
        "patronage rolls=66",
        "patronage rolls=11",
    )
    game.do("revise 1 sponsor by=spain kind=painter rating=1 cp=2")
    assert (game["spain", "vp"], game["france", "vp"]) == (19, 9)


def test_a_struck_betrothal_lends_its_dice_to_no_other_couple(start):
    matches = "match groom=william bride=saxony", "match groom=philip bride=valois"
    game = start(GAME, *matches, "wedding rolls=66", "wedding rolls=23")
    game.do("revise 1")
    assert (game["spain", "vp"], game["france", "vp"]) == (17, 10)  # only the Valois VP


def test_mending_a_weddings_couple_brings_their_powers(start):
    matches = "match groom=william bride=saxony", "match groom=philip bride=valois"
    game = start(GAME, *matches, "wedding rolls=66")
    Hands(game.campaign).type("le<up><up><up><up><ctrl+u>2<enter><enter>")
    assert [game[power, "vp"] for power in ("spain", "france", "protestant")] == [19, 12, 1]


@pytest.mark.parametrize(
    ("first", "corrected", "line"),
    [
        (
            "field by=ottoman attacker=4 defender=2 attacker-hits=2 defender-hits=0",
            "field by=ottoman attacker=4 defender=2 attacker-hits=0 defender-hits=0",
            "Spain puts 2 infantry back on the board",
        ),
        (
            "naval by=ottoman attacker=g3 defender=a8 where=port attacker-hits=2 defender-hits=4",
            "naval by=ottoman attacker=g3 defender=a8 where=port attacker-hits=0 defender-hits=4",
            "Spain puts 2 Armada strength points back on the board",
        ),
        (  # a regular for every 2 CP: RB 18.4
            "rebellion cp=2 in=france",
            "rebellion cp=4 in=france",
            "Protestant adds 1 regular to the board",
        ),
        (
            "rising in=england units=2 attacker-rolls=55111",
            "rising in=england units=2 attacker-rolls=51111",
            "England puts 1 unit back on the board",
        ),
        ("colonies by=england", "colonies by=france", "England takes 1 colony off the board"),
    ],
)
def test_a_correction_says_which_pieces_to_move(start, cli, first, corrected, line):
    start(GAME, first)
    assert line in cli("do", "game 1", f"revise 1 {corrected}").out


@pytest.fixture
def by_old_rules(cli, campaigns):
    """A tournament of release 1.1, which had no Jilted or Colony Table and knew only one Coligny.

    Entry 4 is a card marker for England, 5 a jilting with no die, 6 a colony's roll of 2 with no
    result, and 7 France's murder of `who=coligny`, which took Louise.
    """
    assert cli("import", Path(__file__).with_name("old-rules.json")).status == 0
    return Played(campaigns.open(campaigns.names()[0]))


@pytest.mark.parametrize("correction", ["void 4", "insert 4 france bonus +0", "insert 4 play"])
def test_old_rolls_keep_what_they_did_when_an_earlier_entry_is_corrected(by_old_rules, correction):
    game = by_old_rules
    game.do(correction)
    assert game["france", "cards"] == 0  # no die is rolled for the jilting now
    assert not BETROTHED.all(game.table)
    assert (game["england", "vp"], game["france", "vp"], game["spain", "vp"]) == (11, 11, 16)
    assert not game.table.owed_keys("colon")
    assert list(DEAD.all(game.table)) == ["coligny"]
    assert "coligny" in captives.free_leaders(game.table, {})


def test_an_old_jilting_is_corrected_by_todays_table(by_old_rules):
    game = by_old_rules
    game.do("revise 5 jilt rolls=6")
    assert game["france", "cards"] == game.table.figure("jilted", "6", "Cards") > 0


def test_an_old_colony_roll_is_corrected_by_todays_table(by_old_rules):
    game = by_old_rules
    assert "liminated" in game.do("revise 6 colony by=england rolls=1,1").text


def test_correcting_the_murder_of_coligny_spares_louise_and_kills_the_admiral(by_old_rules):
    game = by_old_rules
    plot = "by=france target=coligny cp=4 rating=1 attacker-hits=4 defender-hits=0"
    game.do(f"revise 7 assassination {plot}")
    assert not DEAD.get(game.table, "coligny")
    assert "coligny" not in captives.free_leaders(game.table, {})
    assert game["france", "vp"] == 11
