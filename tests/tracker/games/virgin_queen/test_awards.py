"""Each VP is paid once, and follows from the keys where it can. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.virgin_queen import points

GAME = "virgin-queen"
ACTION = "next to action"
AWARDS = "next to victory.awards"
CYPRUS = "assault by=ottoman attacker=4 defender=0 attacker-hits=1 defender-hits=0 key=cyprus"
PAINTER = "sponsor by=spain kind=painter rating=2 cp=2"


def paid(game, source):
    scores = {power: points.gained(game.table, power, source) for power in game.table.factions}
    return {power: vp for power, vp in scores.items() if vp}


@pytest.mark.parametrize(
    ("before", "paris", "central_europe"),
    [
        ([], {"france": 1}, {}),
        (["key name=paris to=spain"], {"spain": 1}, {}),
        (["key name=paris to=england"], {}, {}),
        (["key name=paris unrest=yes"], {}, {}),
        (["key name=buda to=holy-roman"], {"france": 1}, {"holy-roman": 1}),
        (["key name=buda to=holy-roman", "key name=prague unrest=yes"], {"france": 1}, {}),
        (["goto 5"], {"france": 2}, {}),
        (["goto 5", "death who=charles"], {"france": 1}, {}),
    ],
)
def test_paris_and_central_europe_are_not_asked_when_known(start, before, paris, central_europe):
    game = start(GAME, *before, AWARDS)
    Hands(game.campaign).type("<enter><enter>")
    assert (paid(game, "paris"), paid(game, "central-europe")) == (paris, central_europe)  # RB 25.3


def test_paris_is_asked_after_france_loses_a_key_with_no_name(start):
    game = start(GAME, "france keys -1", "spain keys +1", AWARDS)
    Hands(game.campaign).type("<enter>s<enter>")
    assert paid(game, "paris") == {"spain": 1}


def test_a_late_award_for_paris_is_the_skipped_to_do(start):
    game = start(GAME, "next turn", "award by=france for=paris")
    assert "awards-1" not in game.shown["owed"]
    assert points.turn_totals(game.table)[1]["france"] == 9 + 1


def test_skipped_awards_come_before_this_turns_until_their_own_step(start):
    game = start(GAME, "next turn", "next to patronage", "awards")
    assert points.turn_totals(game.table)[1]["france"] == 9 + 1


def test_another_award_leaves_the_steps_own_to_do(start):
    game = start(GAME, AWARDS, "award by=england for=treasure", "next")
    assert "awards-1" in game.shown["owed"]


def test_a_correction_moves_the_vp_for_paris(start):
    game = start(GAME, "key name=metz to=spain", AWARDS, "awards")
    game.do("amend 1 key name=paris to=spain")
    assert paid(game, "paris") == {"spain": 1}


def test_cyprus_scores_once_and_only_with_selims_marker(start):
    assert paid(start(GAME, CYPRUS), "cyprus") == {}
    game = start(GAME, CYPRUS, CYPRUS, scenario="tournament")
    assert paid(game, "cyprus") == {"ottoman": 1}
    with pytest.raises(Refusal, match="entry 1"):
        game.do("award for=cyprus")


@pytest.mark.parametrize(
    ("before", "command", "reason"),
    [
        ([PAINTER], "award by=spain for=artists vp=1", "use patronage"),
        ([PAINTER, "patronage rolls=66"], "award by=spain for=artists vp=1", "entry 3"),
        (["award by=spain for=artists vp=1", PAINTER], "patronage rolls=66", "entry 2"),
        (["betroth groom=philip bride=valois"], "award for=valois", "use wedding"),
        (["award by=spain for=assassination"], "award by=spain for=assassination", "entry 2"),
        (["award by=france for=poland"], "award by=holy-roman for=poland", "entry 2"),
        (["award by=spain for=enterprise vp=2"], "award by=spain for=enterprise vp=2", "entry 2"),
        (["award for=valois vp=5"], "award for=valois", "only 5 VP"),
        ([], "award by=spain for=cyprus", "only to Ottoman"),
        ([], "award by=england for=paris", "only to France, Spain or Protestant"),
    ],
)
def test_vp_that_another_route_pays_are_refused(start, before, command, reason):
    game = start(GAME, ACTION, *before)
    with pytest.raises(Refusal, match=reason):
        game.do(command)


def test_an_allys_vp_by_hand_are_not_paid_again_at_the_victory_check(start):
    game = start(GAME, "ottoman bonus +2", "award by=england for=ally", "next turn", players=4)
    assert paid(game, "ally") == {"england": 1}


def test_the_league_counts_the_protestants_keys_in_france(start):
    keys = [f"key name={name} to=protestant" for name in ("rouen", "lyon", "edinburgh")]
    assert start(GAME, *keys).do("league").outcome == {"result": "no league"}
    game = start(GAME, *keys, "key name=calais to=protestant unrest=yes")
    assert game.do("league").outcome == {"result": "forms"}  # RB 20.10


@pytest.mark.parametrize(("cards", "vp"), [("named", 7), ("unnamed", 6)])
def test_moving_on_pays_the_unwed_queen_at_a_table_that_names_its_cards(start, cards, vp):
    game = start("virgin-queen", "next to marriage.queen", "next onward", options={"cards": cards})
    assert game["england", "vp"] == vp
