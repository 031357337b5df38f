"""What the screens explain to a new player. The chart values here are made up."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

GAME = "conquistador"


def test_an_uprisings_level_is_worked_out(start):
    natives = "cells table=areas row=maritime column=Natives values=2,2,no"
    game = start(GAME, natives, "sheet by=england area=maritime has=c3s1", "next to land.uprising")
    hands = Hands(game.campaign)
    hands.type("<enter>6")
    assert "Maritime: native level 2, +3 for colonists, -1 for soldiers" in hands.screen
    assert "level 4, die 6" in hands.screen


def test_an_event_says_what_it_does_and_an_ignored_one_is_not_in_force(start):
    game = start(GAME, "council by=england taxes=10 colonists=2 event=cibola", players=2)
    screen = " ".join(Hands(game.campaign).screen.replace("│", " ").split())
    assert "England: Cibola. Ignored in this variant." in screen
    assert "event: Cibola" not in screen


def test_a_corrected_chart_value_warns_of_earlier_entries_only_after_play(start):
    game = start(GAME, "cells table=colonists values=1,2,3,4,5,6")
    assert game.do("cells table=colonists values=2,2,3,4,5,6").warnings == ()
    game.do("council by=england dice=15 taxes=10")
    assert "Earlier entries" in game.do("cells table=colonists values=3,2,3,4,5,6").warnings[0]


def test_typing_over_a_known_chart_value_stays_in_view(start):
    hands = Hands(start(GAME).campaign)
    hands.type("j" + "11" * 12)
    assert "You changed die 3, monarch B from 20." in hands.screen


def test_the_last_turn_is_announced_and_a_guess_at_jumping_there_is_put_right(start):
    game = start(GAME)
    with pytest.raises(Refusal, match="type: goto 21"):
        game.do("turn 21")
    game.do("goto 21")
    assert "This is the last turn." in Hands(game.campaign).screen


def test_a_jump_says_what_a_game_under_way_must_enter(start):
    assert "For a game under way" in Hands(start(GAME, "goto 12").campaign).screen
    assert "For a game under way" not in Hands(start(GAME, "next turn").campaign).screen


def test_a_search_for_jump_leads_to_goto(start):
    hands = Hands(start(GAME).campaign)
    hands.type("ajump")
    assert ":goto 12" in hands.screen


def test_the_colonist_that_the_variant_takes_off_is_shown(start):
    game = start(GAME, "cells table=taxes row=3 column=C values=15", players=2)
    hands = Hands(game.campaign)
    hands.type("<enter>3532")
    assert "Colonists: 4 rolled, -1 for all but England, 3 to send" in hands.screen


def test_an_event_lists_the_nations_own_areas_but_takes_any(start):
    game = start(GAME, "sheet by=holland area=guiana has=c2")
    [council] = [one for one in game.campaign.rules.procedures if one.id == "council"]
    fields, given = council.read(game.table, {"by": "holland", "where": "cuba"})
    assert [list(each.options) for each in fields if each.key == "where"] == [["guiana"]]
    assert given["where"] == ["cuba"]


def test_enter_in_the_first_planning_plans_an_expedition(start):
    game = start(GAME, "next to planning", players=2)
    Hands(game.campaign).type("<enter>k1b6 sag<enter>")
    assert game.do("next").text and game["france", "carrack"] == 1
