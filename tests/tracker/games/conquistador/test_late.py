"""A to-do that is done late leaves the game as if it had been done on time."""

import pytest

from tracker.errors import Refusal

GAME = "conquistador"
CELLS = (
    "cells table=taxes row=1 column=A values=31,21,11,1",
    "cells table=colonists row=1 values=3",
    "cells table=event-grid row=1 column=1 values=costly-war,graft,graft,graft,graft,graft",
)
LAST_LEVEL = "cells table=resources row=21 values=5"
COSTLY_WAR = "event by=england name=costly-war war-die=6"
SETTLED = ("goto 11", "sheet by=england area=bahamas has=colonists:5")
RISING = ("next to uprising", "uprising by=england area=bahamas die=1")
LOSSES = "uprising-losses by=england area=bahamas die=1 loses=colonist:2"


def standing(game):
    shown = game.shown
    return shown["tracks"], shown["order"], shown["owed"], shown["winner"]


def test_a_costly_war_that_is_settled_late_comes_before_initiative_and_purchases(start):
    game = start(GAME, *CELLS, "councils england=1,1 france=1,2", "next to planning", players=2)
    game.do("france treasury =100", "buy by=england units=carrack:2+colonist:3", COSTLY_WAR)
    assert game["england", "treasury"] == 290 + 11 - 50 - 16
    assert game.table.order == ["france", "england"]  # 3 x 261 against 2 x 251, SPI 6.52
    assert (game["england", "colonist"], game["england", "available"]) == (3, 0)


def test_colonists_who_died_in_an_uprising_bring_no_income_and_cost_no_upkeep(start):
    game = start(GAME, *SETTLED, *RISING, "next to resource", "income", "next turn", players=2)
    game.do(LOSSES)
    # At level 3, three colonists in a doubled area, the fisheries, and upkeep of 2 each
    assert game["england", "treasury"] == 290 + 3 * 3 * 2 + 3 - 3 * 2


def test_the_losses_of_two_turns_uprisings_are_both_kept(start):
    game = start(GAME, *SETTLED, *RISING, "next turn", *RISING, "next turn", players=2)
    game.do(LOSSES, LOSSES)
    assert game["england", "colonist"] == 1
    assert game["england", "treasury"] == 290 - 3 * 2 - 1 * 2
    assert not game.table.owed_keys("uprising-")


@pytest.mark.parametrize(
    ("before", "to_do", "after"),
    [
        ((), "taxes england=99 france=5", ("next to planning", "buy by=england units=k1")),
        ((), "taxes england=15 turn=1", ("next turn",)),
        ((), "council by=england taxes=99 colonists=2 event=graft", ("next to planning",)),
        (("england area-mines sonora =1", "next to gold"), "mining dice=11", ("next turn",)),
        (("goto 7 smuggling",), "smuggling die=4", ("next turn",)),
        ((*SETTLED, "next to resource"), "income", ("next turn", "england area-colonists cuba =2")),
        (
            (LAST_LEVEL, "goto 21 resource", "france treasury =0", "france colonist =10"),
            "income england=0 france=320 holland=0 denmark=0",
            ("next turn",),
        ),
        (
            (*SETTLED, "event by=england name=plague"),
            "losses by=england area=bahamas loses=colonist:1",
            ("next turn",),
        ),
        (
            (*SETTLED, "england colonist +2", "next to maintenance"),
            "unlanded by=england",
            ("next turn", "next turn"),
        ),
        (
            ("france treasury =6", "france colonist =4", "next to maintenance"),
            "arrears by=france disband=colonist:1",
            ("next turn", "france treasury +9"),
        ),
        (
            ("france treasury =290", "france monarch =C", "next", "initiative"),
            "initiative england=1 france=6",
            ("next to planning", "buy by=france units=k1"),
        ),
    ],
)
def test_late_is_the_same_as_on_time(start, before, to_do, after):
    on_time = start(GAME, *before, to_do, *after)
    late = start(GAME, *before, *after, to_do)
    assert standing(late) == standing(on_time)


def test_taxes_mean_this_turns_once_its_council_has_come(start):
    game = start(GAME, "next turn", "taxes england=15 france=20", players=2)
    assert game.table.owed_keys("taxes-") == ["taxes-1"]


def test_a_turn_with_no_to_do_is_refused(start):
    with pytest.raises(Refusal, match="for turn 3"):
        start(GAME, "goto 4", "taxes england=15 turn=3")


def test_an_event_by_hand_does_not_bring_back_colonists_who_were_sent(start):
    game = start(GAME, "council by=england taxes=15 colonists=3 event=rutter")
    game.do("buy by=england units=carrack:2+colonist:3", "event by=england name=middle-class")
    assert game["england", "available"] == 0


def test_a_loan_is_repaid_on_the_day(start):
    game = start(GAME, "pay by=england to=france ducats=20 due=2", "next turn", "next turn")
    entry = game.do("pay by=france to=england ducats=20 loan=1")
    assert (entry.turn, entry.text) == (3, "France repays England 20 ducats")
