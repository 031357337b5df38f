"""Inserting entries, and doing to-dos late. Expected values are model-labelled, from the rules."""

import pytest

from tracker.errors import Refusal
from tracker.views import log
from tracker.views.timeline import Timeline

BUY = "buy by=england units=carrack:{}".format  # 8 each, and 2 a turn, from a treasury of 290
FIELD = "field by=spain against=ottoman attacker=infantry:4 defender=infantry:2"


def test_a_forgotten_purchase_pays_its_upkeep_from_then_on(start):
    game = start("conquistador", "note x", "next turn", "next turn")
    entry = game.do(f"insert 2 {BUY(3)}")
    assert game["england", "treasury"] == 290 - 24 - 12
    assert (entry.id, log.in_force(game.campaign)) == (4, [1, 4, 2, 3])
    assert "England loses 36 ducats (290 → 254)" in entry.working
    inserted = log.line(game.campaign, 4)
    assert (inserted.entry.turn, inserted.text) == (1, "England buys 3 carracks for 24")


def test_an_insertion_is_undone_corrected_and_removed_by_its_own_number(start, campaigns):
    game = start("conquistador", "next turn", "next turn", f"insert 1 {BUY(3)}")
    game.do(f"revise 3 {BUY(1)}")
    assert game["england", "treasury"] == 290 - 8 - 4
    game.do(f"insert 3 {BUY(2)}", "void 3")
    assert game["england", "treasury"] == 290 - 16 - 8
    assert campaigns.open("game 1").ledger.in_force() == [5, 1, 2]
    game.do("undo 4")
    assert (game["england", "treasury"], log.in_force(game.campaign)) == (290, [1, 2])
    game.do("redo")
    assert game["england", "treasury"] == 290 - 24 - 12


def test_the_table_as_it_stood_and_a_branch_have_the_insertion_in_its_place(start, campaigns):
    game = start("conquistador", "next turn", "next turn", f"insert 1 {BUY(3)}")
    timeline = Timeline(game.campaign, 1)
    assert timeline.table.value("england", "treasury") == 290 - 24 - 6
    branch = campaigns.branch(timeline.loaded, 1, "branch")
    assert (branch.view.turn, branch.view.value("england", "treasury")) == (2, 290 - 24 - 6)
    branch.do("void 1")
    assert branch.view.value("england", "treasury") == 290


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("insert 1", "insert ENTRY COMMAND"),
        ("insert 9 note x", "no entry 9"),
        ("insert 1 undo", "can be inserted"),
        ("insert 2 note x", "usual way"),
        (f"insert 1 {BUY(99)}", "England"),
    ],
)
def test_what_cannot_be_inserted_changes_nothing(start, command, reason):
    game = start("conquistador", "note x", "note y", "undo")
    with pytest.raises(Refusal, match=reason):
        game.do(command)
    assert game.campaign.length == 3


def test_an_inserted_thing_takes_no_number_that_a_later_entry_uses(start):
    card = "card by=red cost=5 kind=lasting name={}".format
    game = start("conquest", card("Later"), "use card=1 fate=discarded")
    assert not game.do(f"insert 1 {card('Earlier')}").warnings
    assert "Later" in log.line(game.campaign, 2).text


def test_an_insertion_rolls_the_dice_that_were_next_and_no_later_roll_gets_them(start):
    twin = start("virgin-queen", FIELD, FIELD)
    game = start("virgin-queen", "note x", f"insert 1 {FIELD}", "revise 1 note y", FIELD)
    dice = [
        [each.campaign.ledger.entry(n).dice for n in numbers]
        for each, numbers in ((twin, (1, 2)), (game, (2, 4)))
    ]
    assert dice[0] == dice[1]
    assert dice[0][0] != dice[0][1]


def test_dice_that_a_preview_showed_are_on_record(start, cli):
    game = start("virgin-queen", "note x")
    assert cli(f"do 'game 1' --preview 'insert 1 {FIELD}'").status == 0
    other = game.do(FIELD.replace("spain", "france"))
    assert "The app does not reuse 7 dice that it showed for another roll." in other.working


def test_the_preview_names_the_pieces_to_put_back_and_to_take_off(start):
    game = start("virgin-queen", f"{FIELD} attacker-rolls=6611 defender-rolls=111")
    told = game.do(f"revise 1 {FIELD} attacker-rolls=1111 defender-rolls=661").working
    assert "Ottoman puts 2 infantry back on the board" in told
    assert "Spain takes 2 infantry off the board" in told


def test_a_note_or_a_name_leaves_redo_as_it_was(start, campaigns):
    game = start("conquest", "red vp +1", "red vp +2", "undo 2")
    game.do("note who undid that?", "player seat=red name=Ann", "private by=red text=x", "redo 2")
    assert (game["red", "vp"], game.table.player("red")) == (3, "Ann")
    game.do("revise 1 red vp +5")
    assert campaigns.open("game 1").view.value("red", "vp") == 7


@pytest.mark.parametrize(
    ("undone", "then"),
    [("red vp +1", "blue vp +1"), ("player seat=red name=Bo", "player seat=red name=Ann")],
)
def test_any_other_entry_ends_redo(start, undone, then):
    with pytest.raises(Refusal, match="nothing to redo"):
        start("conquest", undone, "undo", then, "redo")


def test_undone_play_can_be_seen_as_it_stood_and_branched_from(start, campaigns):
    game = start("conquest", "red vp +1", "red vp +2", "red vp +4", "undo", "undo 2", "blue vp +1")
    timeline = Timeline(game.campaign, 2)
    assert (timeline.table.value("red", "vp"), timeline.numbers) == (3, [1, 2, 3])
    branch = campaigns.branch(timeline.loaded, 2, "branch")
    assert (branch.view.value("red", "vp"), branch.view.value("blue", "vp")) == (3, 0)


def test_a_skipped_to_do_is_entered_inside_the_move_that_skipped_it(start):
    game = start("virgin-queen", "next turn", "virgin-queen")
    on_time = start("virgin-queen", "next to virgin-queen", "virgin-queen", "next turn")
    assert game.shown["tracks"] == on_time.shown["tracks"]
    assert log.in_force(game.campaign) == [2, 1]
    assert log.line(game.campaign, 1).text == "Turn 1 done"
