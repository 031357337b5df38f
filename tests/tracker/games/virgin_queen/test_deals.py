"""Deals between two powers, and winter's checklist. Expected values are from RB 9.1, 9.2 and 20."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.virgin_queen import state
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.views import summary

QUEEN = "virgin-queen"
TALKS = "next to diplomacy.negotiation"
SPAIN_AND_FRANCE = "deal by=spain with=france"


def test_a_peace_or_an_alliance_takes_5_keys(start):
    game = start(QUEEN, TALKS, scenario="tournament")
    hands = Hands(game.campaign)
    assert hands.type("Dfpp<enter>") == 5
    assert hands.type("Depa<enter>") == 5
    assert list(state.WAR.all(game.table)) == [("ottoman", "spain")]
    assert list(state.ALLIANCE.all(game.table)) == [("england", "protestant")]


def test_a_whole_deal_is_one_entry(start):
    game = start(QUEEN, TALKS, "spain hand =5", "france hand =4")
    entries = game.campaign.length
    hands = Hands(game.campaign)
    hands.type("Dsf")
    assert "gives" not in hands.screen
    hands.type("a g l k m<enter>mil<enter>")
    hands.type("4 mercenaries<enter>2 cards, 1 treasure<enter>2<enter><enter>ph<enter>")
    assert "Elisabeth de Valois (France, 2)" in hands.screen
    hands.type("v<enter>")
    assert game.campaign.length == entries + 1
    assert (game["spain", "hand"], game["france", "hand"]) == (7, 2)
    assert (game["spain", "keys"], game["france", "keys"]) == (10, 9)
    assert KEYS.holder(game.table, "milan") == "france"
    assert [each.royals for each in state.BETROTHED.all(game.table).values()] == [
        ("philip", "valois")
    ]
    assert "Loan: Spain to France: 2 ships" in summary.notes(game.table)
    assert not game.campaign.ledger.entry(entries + 1).typist_warnings()


@pytest.mark.parametrize(
    ("terms", "warning"),
    [
        (["spain-gives=2 cards 2 treasures 4 mercenaries"], ""),
        (["spain-gives=2 cards france-gives=2 treasures"], ""),
        (["spain-gives=3 cards"], "only 2 cards"),
        (["spain-gives=2 treasures", "spain-gives=1 treasure"], "only 2 treasures"),
        (["france-gives=5 mercenaries"], "only 4 mercenaries"),
        (["spain-gives=1 card", "france-gives=1 card"], "each other cards"),
        (["spain-gives=1 mercenary france-gives=1 mercenary"], "each other mercenaries"),
        (["spain-lends=1"], "not allied"),
        (["terms=alliance spain-lends=2 ships and a leader"], ""),
        (["terms=alliance spain-lends=1 france-lends=1"], "lend each other"),
    ],
)
def test_the_limits_on_gifts_and_loans(start, terms, warning):
    entry = start(QUEEN, TALKS).do(*(f"{SPAIN_AND_FRANCE} {each}" for each in terms))
    assert [warning in each for each in entry.warnings] == ([True] if warning else [])


def test_the_limits_begin_again_each_turn(start):
    gift = f"{SPAIN_AND_FRANCE} spain-gives=2 cards"
    assert not start(QUEEN, TALKS, gift, "next turn", TALKS).do(gift).warnings


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("deal by=spain with=ottoman spain-gives=1 mercenary", "no mercenaries"),
        (SPAIN_AND_FRANCE, "what they agree on"),
        (f"{SPAIN_AND_FRANCE} terms=alliance,loan", "lends"),
        (f"{SPAIN_AND_FRANCE} terms=captive", "Neither holds"),
        (f"{SPAIN_AND_FRANCE} key=london", "no key of theirs"),
        ("deal by=protestant with=france protestant-gives=1 key", "to cede"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(start, command, reason):
    with pytest.raises(Refusal, match=reason):
        start(QUEEN, TALKS).do(command)


def test_an_alliance_counts_once_and_can_be_ended(start):
    game = start(QUEEN, TALKS, "alliance by=spain with=france")
    with pytest.raises(Refusal, match="entry 2"):
        game.do("alliance by=france with=spain")
    game.do(f"{SPAIN_AND_FRANCE} terms=end-alliance")
    assert not state.ALLIANCE.all(game.table)


@pytest.mark.parametrize("ceded", ["key=antwerp", "spain-gives=1 dutch"])
def test_a_dutch_key_is_worth_3_to_the_protestant(start, ceded):
    game = start(QUEEN, TALKS, f"deal by=spain with=protestant {ceded}")
    assert (game["spain", "vp"], game["protestant", "vp"]) == (16, 4)


def test_peace_comes_before_the_alliance_and_the_marriage_that_need_it(start):
    game = start(QUEEN, TALKS, "capture leader=coligny by=france", scenario="tournament")
    terms = "terms=alliance,captive,peace groom=navarre bride=marguerite"
    assert not game.do(f"deal by=france with=protestant {terms}").warnings
    assert not state.CAPTIVE.all(game.table)
    assert not game.table.owed()


def test_a_peace_asks_about_a_captive(start):
    game = start(QUEEN, TALKS, "capture leader=coligny by=france", scenario="tournament")
    hands = Hands(game.campaign)
    hands.type("Dfpp<enter>")
    assert "Coligny" in hands.screen
    hands.type("<down><enter><enter>")
    assert not state.CAPTIVE.all(game.table)


def test_winter_lists_only_what_applies(start):
    game = start(QUEEN, "next to winter")
    checklist = " ".join(summary.advice(game.table))
    assert "1 regular" in checklist
    for absent in ("back from", "Allied", "piracy", "Walsingham", "influence", "Portugal"):
        assert absent not in checklist


def test_a_full_winter_shows_whole_and_takes_one_key(start):
    game = start(
        QUEEN,
        TALKS,
        f"{SPAIN_AND_FRANCE} terms=alliance spain-lends=2",
        "next to action",
        "ottoman piracies +1",
        "france assassinations +1",
        "next to winter",
        scenario="tournament",
    )
    hands = Hands(game.campaign)
    checklist = summary.advice(game.table)
    assert "Spain takes 2 ships back from France." in checklist
    assert [line for line in checklist if f"│ · {line} " not in hands.screen] == []
    hands.type("<space>")
    assert game.table.step.id == "winter.league"
    assert "Spain gets 2 ships back from France" in hands.screen
    assert not state.LOAN.all(game.table)
    assert not state.ALLIANCE.all(game.table)
    assert (game["ottoman", "piracies"], game["france", "assassinations"]) == (0, 0)


def test_the_command_next_still_takes_winter_a_step_at_a_time(start):
    assert start(QUEEN, "next to winter", "next").table.step.id == "winter.treasures"


def test_both_wars_show_whole_in_the_first_turn(start):
    game = start(QUEEN)
    hands = Hands(game.campaign)
    while game.table.turn == 1:
        assert "Ottoman – Spain" in hands.screen
        assert "England – France" in hands.screen
        hands.type(":next<enter>")


WINTER_TO_NEXT_TURN = [
    "<space>",  # winter's checklist
    "<enter>4<enter><space>",  # the Protestant holds too few French spaces for the League
    "<enter>44<enter><enter>44<enter><space>",  # each wedding totals 13, for 1 VP each
    "<space>",  # the Virgin Queen
    "<enter>526<enter><space>",  # Charles IX, Henry III and William roll for their age
    "<enter>44<enter><space>",  # the writer totals 10, for 1 VP
    "<enter>34<enter><space>",  # the scientist totals 9, and returns
    "<space><space>",  # Paris, and the victory check
]


def test_from_winter_to_the_next_turn_takes_at_most_35_keys(start):
    game = start(
        QUEEN,
        TALKS,
        "betroth groom=philip bride=marguerite",
        "betroth groom=navarre bride=austria",
        "preference choice=catholic",
        "next to action",
        "sponsor by=england kind=writer rating=2 cp=2",
        "sponsor by=spain kind=scientist rating=2 cp=2",
        "next to winter",
        scenario="tournament",
    )
    before = {power: game[power, "vp"] for power in game.table.factions}
    hands = Hands(game.campaign)
    assert sum(hands.type(part) for part in WINTER_TO_NEXT_TURN) <= 35
    assert (game.table.turn, game.table.step.id) == (4, "draw.personages")
    assert not game.table.owed()
    gained = {power: game[power, "vp"] - vp for power, vp in before.items()}
    # France has a wedding, a Valois and Paris. England has its writer and the Virgin Queen.
    assert gained == dict(zip(before, (0, 1, 2, 3, 1, 1), strict=True))


@pytest.mark.parametrize(
    ("earlier", "step"),
    [
        ([], "marriage.queen"),
        (["age", "wedding by=spain with=england ratings=3,5 rolls=12"], "marriage.queen"),
        (["france keys -1"], "victory.awards"),
    ],
)
def test_moving_on_pays_no_award_that_is_in_doubt(start, earlier, step):
    game = start(QUEEN, *earlier, f"next to {step}")
    before = game["england", "vp"], game["france", "vp"]
    game.do("next onward")
    assert (game["england", "vp"], game["france", "vp"]) == before
