"""The commands void and amend. Expected values are model-labelled, from the rules."""

import pytest

from tracker.errors import Refusal
from tracker.rules.game import rules_of
from tracker.state.common import RESULT


def held_cards(game):
    report = next(x for x in rules_of(game.table).reports(game.table) if x.name == "Cards")
    return [(row[0], row[2]) for row in report.rows]


def test_a_later_thing_is_not_taken_for_the_one_whose_number_it_has(start):
    card = "card by=red cost=5 kind=lasting"
    game = start("conquest", card, "use card=1 fate=discarded", card, "void 1")
    assert held_cards(game) == [("1", "")]
    game.do("use card=1 fate=discarded")
    assert held_cards(game) == []


def test_a_thing_that_comes_back_goes_by_its_whole_id_and_later_entries_keep_theirs(start):
    card = "card by=red cost=5 kind=lasting name="
    discard = "use card=1 fate=discarded"
    game = start("conquest", card + "Old", discard, card + "New", "void 2")
    assert held_cards(game) == [("1.1", "Old"), ("1", "New")]
    game.do("undo", discard, "void 2")
    assert held_cards(game) == [("1", "Old")]


def test_a_fact_that_was_changed_back_since_stays(start):
    war = "war by=france against=ottoman"
    game = start("virgin-queen", war, "peace by=france with=ottoman", war)
    before = {path for path in game.table.state if path.startswith("war/")}
    assert "Entry 2 is no longer allowed" in game.do("void 1").warnings[-1]
    assert {path for path in game.table.state if path.startswith("war/")} == before


@pytest.mark.parametrize("correction", ["void 2", "revise 2", "amend 2 note nothing", "undo"])
def test_a_cell_that_is_taken_back_stops_counting_at_once(start, correction):
    game = start("conquest", "place by=red province=hispania", "province name=hispania vp=15/5")
    assert game["red", "province-vp"] == 15
    game.do(correction)
    assert game["red", "province-vp"] == 0


def test_an_amended_event_of_a_past_turn_does_not_come_back(start):
    graft = "amend 1 council by=england taxes=15 colonists=3 event=graft"
    game = start("conquistador", "note x", "next turn", graft, "buy by=england units=carrack:1")
    assert (game["england", "treasury"], game["england", "available"]) == (290 + 15 - 8, 0)


def test_an_amended_event_of_this_turn_holds(start):
    graft = "amend 1 council by=england taxes=15 colonists=3 event=graft"
    game = start("conquistador", "note x", "next", graft, "buy by=england units=carrack:1")
    assert (game["england", "treasury"], game["england", "available"]) == (290 + 15 - 16, 3)


def test_an_amended_recruitment_does_not_cost_a_power_its_go_next_winter(start):
    game = start("maria", "goto 3 winter", "recruit by=prussia troops=1", "next turn")
    game.do("amend 2 recruit by=france troops=1", "goto 6 winter")
    assert game.do("recruit troops=1").text.startswith("France")


@pytest.mark.parametrize(
    ("name", "commands", "track", "left"),
    [
        ("conquistador", ["buy by=england units=bound:4", "next turn", "void 1"], "bounds", 0),
        ("virgin-queen", ["england piracies +1", "next turn", "void 1"], "piracies", 0),
        ("virgin-queen", ["england home -1", "next to action", "void 1"], "home", 1),
        ("virgin-queen", ["next to action", "england cards +1", "next turn", "void 2"], "cards", 0),
    ],
)
def test_a_void_leaves_a_track_that_has_lapsed_since(start, name, commands, track, left):
    assert start(name, *commands)["england", track] == left


def test_a_later_entry_that_is_now_refused_is_listed_and_stops_at_the_limit(start):
    game = start("conquest", "red talents +100", "red talents -150")
    assert "Entry 2 is no longer allowed" in game.do("void 1").warnings[0]
    assert game["red", "talents"] == 0


def test_the_play_order_follows_a_correction(start):
    game = start("conquest", "order players=yellow,green,blue,red", players=4)
    game.do("amend 1 order players=blue,red,yellow,green")
    assert game.shown["order"] == ["blue", "red", "yellow", "green"]
    game.do("undo", "void 1")
    assert game.shown["order"] == ["red", "blue", "green", "yellow"]


def test_a_win_that_rested_on_a_voided_entry_is_taken_back_with_what_it_revealed(start):
    game = start("maria", "next turn", "next turn", "next turn", "prussia pool =0", "next turn")
    assert game.shown["tracks"]["prussia"]["winter"] == 11
    assert any("not over" in line for line in game.do("void 4").working)
    assert (game.shown["finished"], game.shown["tracks"]["prussia"]["winter"]) == (False, None)


def test_the_winner_follows_a_correction(start):
    game = start("maria", "prussia pool =0", "note x", "next turn")
    game.do("void 2")
    assert game.shown["winner"] == ["prussia"]
    game.do("amend 1 france pool =0")
    assert game.shown["winner"] == ["france"]


def test_the_ending_itself_can_be_corrected(start):
    game = start("conquest", "end winner=red", "note after")
    game.do("amend 1 end winner=blue")
    assert game.shown["winner"] == ["blue"]
    game.do("undo", "void 1")
    assert RESULT.get(game.table) is None


def test_nothing_is_saved_that_would_not_open_again(start, campaigns, monkeypatch):
    game = start("maria")
    before = game.campaign.file.path.read_bytes()
    monkeypatch.setattr(type(game.table.rules), "actors", lambda *_: ["atlantis"])
    with pytest.raises(Refusal, match='would not open again: "play/order"'):
        game.do("note x")
    assert game.campaign.file.path.read_bytes() == before
