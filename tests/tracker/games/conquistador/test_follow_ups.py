"""A result names what comes next, and the council of every nation is one entry."""

import pytest

from tracker.errors import Refusal
from tracker.games.conquistador.state import BOOKS
from tracker.state.table import Table
from tracker.views import guide

GAME = "conquistador"
GARRISON = "garrison by=england town=havana die=4"  # 2 soldiers, with its 2 colonists (27.3.2a)
ATTACK = "land by=england against=spain attacker=soldier:8 defender=soldier:2+colonist:2 die=1"
CAPTURE = "capture by=england town=havana"
COUNCIL_CELLS = (
    "cells table=taxes row=1 column=A values=31,21,11,1",
    "cells table=colonists row=1 values=3",
    "cells table=event-grid row=1 column=1 values=middle-class,costly-war,graft,graft,graft,graft",
)


def coming(game, command):
    entry = game.do(command)
    return [(x.procedure, x.inputs) for x in guide.follow_ups(game.table, entry)]


def owed(game):
    return [item.procedure for item in game.table.owed().values() if item.follows]


def test_garrison_battle_capture_and_loot_are_one_flow(start):
    game = start(GAME)
    sides = {"by": "england", "against": "spain", "defender": "soldier:2+colonist:2"}
    town = {"by": "england", "town": "havana"}
    assert coming(game, GARRISON) == [("land", sides | {"area": "cuba"})]
    assert coming(game, f"{ATTACK} cell=DE") == [("capture", town)]
    assert coming(game, CAPTURE) == [("loot", town)]
    assert owed(game) == ["loot"]
    assert coming(game, "loot by=england town=havana die=3") == []
    assert owed(game) == []
    assert game["england", "gold"] == 15
    game.do("undo")
    assert owed(game) == ["loot"]


def test_a_lost_attack_captures_nothing(start):
    assert owed(start(GAME, GARRISON, f"{ATTACK} cell=A1/2")) == []


def test_only_the_same_nation_and_town_settle_it(start):
    game = start(GAME, CAPTURE, "loot by=england town=lima die=3", "loot by=france town=havana")
    assert owed(game) == ["loot"]
    game.do("loot by=england town=havana mine=yes")
    assert owed(game) == []


def test_a_town_taken_from_a_rival_cannot_be_looted(start):
    assert owed(start(GAME, CAPTURE, "capture by=france town=havana")) == []  # 27.10.6


def test_a_chance_that_has_passed_is_not_owed(start):
    game = start(GAME, CAPTURE, "garrison by=england town=lima die=1")
    assert owed(game) == ["loot", "land"]
    game.do("next")
    assert owed(game) == ["loot"]
    game.do("next turn")
    assert owed(game) == []


def test_each_attack_settles_one_of_several_that_are_alike(start):
    game = start(GAME)
    attack = "spanish-land", {"on": "stack", "by": "england"}
    assert coming(game, "retaliation by=england die=4") == [attack, attack]
    game.do("spanish-land by=england die=1")
    assert sorted(owed(game)) == ["land", "spanish-land"]
    game.do("spanish-land by=england die=1")
    game.do("land against=england column=5-1 defender=soldier:1 die=1 cell=none")
    assert owed(game) == ["land"]


def test_a_revision_plays_entries_again_that_were_made_with_no_follow_ups(start, monkeypatch):
    with monkeypatch.context() as as_in_the_first_release:
        as_in_the_first_release.setattr(Table, "follow_up", lambda *given, **inputs: None)
        game = start(GAME, "england gold +5", GARRISON, f"{ATTACK} cell=DE", CAPTURE)
        game.do("loot by=england town=havana die=3", "next turn")
    revision = game.do("revise 1 england gold +10")
    assert not any(version.carried for version in revision.revised)
    assert game["england", "gold"] == 25
    assert owed(game) == []


def test_the_council_of_every_nation_is_one_entry(start):
    game = start(GAME, *COUNCIL_CELLS, players=3)
    entry = game.do("councils england=1,1 france=13 holland=1,2")
    # England's monarch is C, and gains 20 from the middle class. The others are B.
    assert [game[nation, "treasury"] for nation in ("england", "france")] == [321, 261]
    assert [game[nation, "available"] for nation in ("england", "france", "holland")] == [3, 2, 2]
    (war,) = guide.follow_ups(game.table, entry)
    assert war.inputs == {"only": "event", "by": "holland", "name": "costly-war"}
    game.do("event by=holland name=costly-war war-die=6")
    assert game["holland", "treasury"] == 190 + 21 - 50
    assert owed(game) == []
    game.do("undo 2")
    assert [game[nation, "treasury"] for nation in game.table.factions] == [290, 240, 190]


def test_the_council_leaves_out_a_nation_that_has_rolled(start):
    game = start(GAME, *COUNCIL_CELLS, "council by=england dice=1,3", players=2)
    with pytest.raises(Refusal, match="no use for england="):
        game.do("councils england=1,1 france=1,1")
    with pytest.raises(Refusal, match="2 dice are due, not 1"):
        game.do("councils france=1")
    game.do("councils france=1,3")
    with pytest.raises(Refusal, match="Every nation has had"):
        game.do("councils")


def test_a_revision_keeps_the_dice_that_the_app_rolled_for_a_council(start):
    cells = [
        f"cells table={table} row={die} column={column} values={values}"
        for die in range(1, 7)
        for table, column, values in (
            ("taxes", "A", ",".join([f"{die}"] * 4)),
            ("colonists", "Colonists", "2"),
            ("event-grid", "1", ",".join(["graft"] * 6)),
        )
    ]
    game = start(GAME, *cells)
    first = game.do("cape by=france")  # it takes the first of the app's dice
    council = game.do("councils england=6,6")
    assert [key for key, dice in council.dice if dice] == ["france", "holland", "denmark"]
    treasuries = [game[nation, "treasury"] for nation in game.table.factions]
    game.do(f"revise {first.id}")
    assert [game[nation, "treasury"] for nation in game.table.factions] == treasuries


def test_each_skipped_event_of_a_nation_has_its_own_to_do(start):
    council = "council england=1,2 france=1,3"  # a costly war for England
    game = start(GAME, *COUNCIL_CELLS, council, "next turn", council, "next turn", players=2)
    for left in (2, 1):
        assert owed(game).count("event") == left
        game.do("event by=england name=costly-war war-die=6")
    assert "event" not in owed(game)
    assert [BOOKS.get(game.table, "england", turn)["event"] for turn in (1, 2)] == [-50, -50]
