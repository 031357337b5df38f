"""Copying and drawing the political display. These tracks are made up: they are not the game's."""

import pytest

from screens.text.glyphs import plainly
from tests.support.driving import Hands
from tracker.games.maria.display import politics
from tracker.games.maria.politics import boxes
from tracker.games.maria.state import MARKER

# As release 1.1 stored them.
STORED = {
    "saxony": ["Prussian*", "Prussian", "neutral S", "neutral", "Austrian"],
    "russia": ["Prussia -1", "Prussia corps*", "-", "Prussia +1"],
    "italy": ["France -1 & Austria VP", "France -1", "-*", "Austria corps", "France VP"],
}
KEYS = {
    "saxony": "12" + "1" + "3" + "2" + "4" + "5",
    "russia": "231" + "4361" + "1" + "331" + "6",
    "italy": "21521" + "211" + "61" + "461" + "511" + "6",
}
COPIED = [
    f'cells table={track}-track values="{",".join(cells)},(end)"' for track, cells in STORED.items()
]
IN_FORCE = (
    "next turn",
    'deal text="France stays out of Moravia" until=6',
    "subsidy by=prussia to=saxony turns=2",
)


def copied(game):
    return {track: boxes.copied(game.table, track) for track in boxes.TRACKS}


def words_on(hands):
    return " ".join(hands.screen.replace("│", " ").split())


def test_the_display_is_copied_from_lists_and_later_campaigns_know_it(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("p" + "<enter>".join(KEYS.values()) + "<enter>")
    assert hands.is_home
    assert copied(game) == copied(start("maria")) == STORED
    assert "Copy the political tracks" not in hands.screen


def test_the_copy_can_be_left_and_goes_on_at_the_same_box(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type(f"p{KEYS['saxony']}<enter>231<escape>")
    assert "Copy the political tracks (1 of 3 done)" in hands.screen
    hands.type("p")
    assert "Russia track · 1 box so far" in hands.screen
    assert "What does box 2 from the left show?" in hands.screen
    hands.type(KEYS["russia"].removeprefix("231") + "<escape>")
    assert copied(game)["russia"] == STORED["russia"]


def test_slips_are_taken_back_and_the_arrows_choose_too(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("p<pagedown>9")
    assert "type a number from 1 to 6" in hands.screen
    hands.type("3<backspace>1<backspace><down><enter>prus<enter><enter>")
    hands.type("4361" + "1" + "331" + "6<escape>")
    assert copied(game) == {"saxony": [], "russia": STORED["russia"], "italy": []}


def test_one_box_of_a_finished_track_is_corrected(start):
    game = start("maria", *COPIED)
    Hands(game.campaign).type(":cells table=saxony-track<enter><enter><right>2<escape>")
    assert copied(game)["saxony"] == ["Prussian*", "Prussian", "neutral", "neutral", "Austrian"]


def test_a_shift_asks_for_the_boxes_that_are_missing(start):
    begun = 'cells table=russia-track values="Prussia -1,Prussia corps*"'
    game = start("maria", begun, "bid austria=6 take=austria")
    hands = Hands(game.campaign)
    hands.type("<enter>nr2n<enter><enter>")
    assert "What does box 3 from the left show?" in hands.screen
    hands.type("13316<enter><enter>")
    assert (MARKER.get(game.table, "russia"), game["prussia", "income"]) == (2, 1)


def test_a_shift_is_left_to_the_board_if_the_boxes_are_not_copied(start):
    game = start("maria", "cells table=russia-track values=-", "bid austria=6 take=austria")
    hands = Hands(game.campaign)
    hands.type("<enter>nr2n<enter><enter><escape><enter>")
    assert "Move the Russia marker 2 right" in words_on(hands)


def test_the_next_box_on_each_side_says_what_would_change(start):
    game = start("maria", *COPIED, "place-markers saxony=r1 italy=l2", "place-markers italy=l1")
    sides = [(track.left, track.right) for track in politics.display(game.table).lines]
    assert sides == [
        ("no change", "neutral, box S"),
        ("Prussia -1 card, Prussia's corps returns", "Prussia's corps returns"),
        ("no change", "France's -1 card ends, Austria loses its VP"),
    ]


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@pytest.mark.parametrize("before", [(), IN_FORCE], ids=["turn 1", "turn 2"])
def test_politics_shows_the_tracks_and_reads_in_ascii(start, size, before):
    game = start("maria", *before, *COPIED)
    if before:
        game.do("place-markers saxony=star russia=star italy=star")
    shown = plainly(Hands(game.campaign, size=size).screen).replace(" ", "")
    assert all(track in shown for track in ("Saxony[*]oooo", "Russiao[*].o", "Italyoo[*]oo"))
    assert "1left:France-1card" in shown
    assert "1right:Austriasendsacorps" in shown


@pytest.mark.parametrize("step", ["politics", "france.movement"])
def test_subsidies_and_deals_are_not_cut(start, step):
    game = start("maria", *COPIED, *IN_FORCE, f"goto 2 {step}")
    lines = Hands(game.campaign).screen.splitlines()
    in_force = " ".join(
        " ".join(line.rpartition("││")[2] for line in lines).replace("│", "").split()
    )
    assert "France to Bavaria, through turn 3" in in_force
    assert "Prussia to Saxony, through turn 3" in in_force
    assert "France stays out of Moravia, through turn 6" in in_force


def test_the_tracks_stay_in_view_while_the_cards_are_carried_out(start):
    game = start("maria", *COPIED, *IN_FORCE, "bid prussia=7 austria=9 take=12")
    hands = Hands(game.campaign)
    assert hands.screen.count("[★]") == 3
    assert "France stays out of Moravia, through turn 6" in words_on(hands)
    hands.type("<enter>")
    assert "If Italy went 1 left: France -1 card. If 1 right: Austria sends" in hands.screen


def test_in_other_steps_the_tracks_are_one_key_away(start):
    hands = Hands(start("maria", *COPIED, *IN_FORCE, "next to france.movement").campaign)
    assert "★" not in hands.screen
    hands.type("<tab>")
    assert hands.screen.count("[★]") == 3


@pytest.mark.parametrize(
    ("before", "refusal"), [("bid austria=6", "face up already"), ("next", "is laid in Politics")]
)
def test_the_key_for_laying_a_card_opens_no_form_once_it_is_too_late(start, before, refusal):
    hands = Hands(start("maria", before).campaign)
    hands.type("y")
    assert refusal in hands.screen
    assert "Place all markers to win" in hands.screen
