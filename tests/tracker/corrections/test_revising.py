"""Revisions, case by case. Expected values are model-labelled, from the rules."""

import json
from contextlib import suppress

import pytest

from tests.tracker.corrections.test_corrections import held_cards
from tracker.commands.language import Correction
from tracker.errors import Refusal, Requested
from tracker.views import history, log
from tracker.views.timeline import Timeline

CARRACKS = "buy by=england units=carrack:3", "next turn", "next turn"  # 8 each, and 2 a turn
FIELD = "field by=spain against=france attacker={} defender=2"


def shown_dice(game, number):
    return [list(roll.shown) for roll in game.campaign.ledger.entry(number).rolls]


def test_the_upkeep_follows_and_the_entry_says_what_to_do(start):
    game = start("conquistador", *CARRACKS)
    entry = game.do("revise 1 buy by=england units=carrack:2")
    assert (game["england", "treasury"], game["england", "carrack"]) == (290 - 16 - 8, 2)
    assert "England gains 12 ducats (254 → 266)" in entry.working
    assert (entry.id, game.shown["entries"]) == (4, 3)
    game.do("undo")
    assert game["england", "treasury"] == 254
    game.do("redo")
    assert game["england", "treasury"] == 266


def test_the_log_charts_and_later_corrections_use_the_new_versions(start, campaigns):
    start("conquistador", *CARRACKS, "revise 1 buy by=england units=carrack:2")
    campaign = campaigns.open("game 1")
    line = log.line(campaign, 1)
    assert "carrack:2" in line.command
    assert log.caption(campaign, line.entry).startswith("Corrected by 4")
    treasury = history.chart(campaign, "treasury").lines["england"]
    assert treasury == [(0, 290), (1, 274), (2, 270), (3, 266)]
    assert Timeline(campaign, 2).table.value("england", "treasury") == 270
    campaign.do("void 1")
    assert campaign.view.value("england", "treasury") == 290


def test_any_entry_can_be_revised_again(start):
    game = start("conquistador", *CARRACKS, "revise 1")
    assert game["england", "treasury"] == 290
    game.do("revise 1 buy by=england units=carrack:1")
    assert game["england", "treasury"] == 278
    game.do("revise 5 buy by=england units=carrack:4")
    assert (game["england", "treasury"], game.shown["entries"]) == (242, 3)


def test_it_says_who_no_longer_leads(start):
    values = "province name=italia vp=15,5", "province name=asia vp=5", "red vp +12"
    game = start("conquest", *values, "place by=blue province=italia", "next turn", players=3)
    told = game.do("revise 4 place by=blue province=asia").working
    assert {"Blue loses 10 VP (15 → 5)", "Red now leads"} <= set(told)
    assert "Blue no longer leads" not in told  # one change is told once


@pytest.mark.parametrize(
    ("name", "command", "to_do"),
    [
        ("virgin-queen", "awards paris=france", "France loses 1 VP (10 → 9)"),
        ("virgin-queen", "ottoman keys +1", "Ottoman loses 1 key (7 → 6)"),
        ("conquistador", "france missionary +1", "France loses 1 missionary (1 → 0)"),
        ("conquest", "red chaos +1", "Red loses 1 chaos (1 → 0)"),
        ("maria", "austria karl =6", "Austria should check its troop numbers"),
        (
            "virgin-queen",
            "peace by=england with=france",
            "From now on: War: England – France",
        ),
    ],
)
def test_what_to_do_at_the_table(start, name, command, to_do):
    assert to_do in start(name, command).do("revise 1").working


def test_striking_a_move_says_why_play_stays_where_it_is(start):
    game = start("conquistador", "next turn", "note x")
    assert "play does not move back" in game.do("revise 1").warnings[0]
    assert game.shown["turn"] == 2


def test_inputs_whose_source_is_gone_are_kept_whole_and_listed(start):
    betroth = "betroth by=spain with={} ratings=3,4".format
    game = start("virgin-queen", betroth("france"), "wedding rolls=3,3")
    before = game["spain", "vp"], game["france", "vp"], game["holy-roman", "vp"]
    assert "Check entry 2" in game.do("revise 1").warnings[0]
    assert (game["spain", "vp"], game["france", "vp"], game["holy-roman", "vp"]) == before
    assert not game.do(f"revise 1 {betroth('holy-roman')}").warnings
    assert (game["france", "vp"], game["holy-roman", "vp"]) == (before[1] - 1, before[2] + 1)


def test_undone_and_voided_entries_stay_out_and_amended_ones_replay_as_amended(start):
    buy = "buy by=england units={}".format
    game = start("conquistador", "note x", buy("carrack:3"), buy("carrack:1"), buy("carrack:9"))
    game.do("undo", "next turn", "void 3", f"amend 2 {buy('carrack:2')}")
    assert game["england", "treasury"] == 290 - 16 - 4
    game.do("revise 1 note y")
    assert (game["england", "treasury"], game.shown["entries"]) == (290 - 16 - 4, 3)


def test_the_actor_stays_though_the_tracker_filled_it_in(start):
    game = start("conquest", "goto 1 round-1", "move", "move", "special-tax talents=25", players=3)
    before = game["blue", "talents"], game.table.go
    game.do("revise 2")
    assert (game["blue", "talents"], game.table.go) == before
    assert not game.do("revise 2 special-tax talents=5").warnings
    assert (game["blue", "talents"], game.table.go) == before


def test_what_the_tracker_filled_in_is_worked_out_again_and_what_was_typed_stays(start):
    game = start("conquest", "place by=red province=italia", "next to taxes", "taxes blue=5")
    before = game["red", "talents"], game["blue", "talents"]
    game.do("revise 1 place by=red province=italia,italia,italia")
    assert (game["red", "talents"], game["blue", "talents"]) == (before[0] + 10, before[1])


def test_each_throw_keeps_the_apps_dice_and_the_surplus_drops_from_the_end(start):
    game = start("virgin-queen", FIELD.format(5), FIELD.format(1))
    (attack, defence), later = shown_dice(game, 1), shown_dice(game, 2)
    game.do(f"revise 1 {FIELD.format(3)}")
    assert (shown_dice(game, 1), shown_dice(game, 2)) == ([attack[:3], defence], later)
    entry = game.do(f"revise 1 {FIELD.format(7)}")
    assert (shown_dice(game, 1)[0][:5], shown_dice(game, 1)[1]) == (attack, defence)
    assert "Entry 1 was short of 2 dice, which the app rolled." in entry.warnings


def test_typed_dice_are_kept_too_and_missing_ones_can_be_typed(start):
    dice = " attacker-rolls=5,1,6 defender-rolls=2,2,6"
    game = start("virgin-queen", FIELD.format(3) + dice)
    game.do(f"revise 1 {FIELD.format(2)}")
    assert shown_dice(game, 1) == [[5, 1], [2, 2, 6]]
    game.do("undo", Correction(1, FIELD.format(4) + dice, dice={1: ["4"]}))
    assert shown_dice(game, 1) == [[5, 1, 6, 4], [2, 2, 6]]
    with pytest.raises(Refusal, match="4 dice are due"):
        game.do(f"revise 1 {FIELD.format(4)} attacker-rolls=6,6")


def test_an_entry_that_would_be_refused_does_what_it_did_and_is_listed(start):
    game = start("conquest", "red talents +100", "recruit by=red units=general:8")
    entry = game.do("revise 1")
    assert (game["red", "talents"], game["red", "chaos"]) == (0, 2)
    assert "Entry 2 is no longer allowed" in entry.warnings[0]
    assert "Red has only 80" in entry.warnings[0]
    assert not game.do("revise 1 red talents +90").warnings
    assert game["red", "talents"] == 80 + 90 - 160


def test_an_entry_whose_rule_has_changed_does_what_it_did_and_is_listed(start, monkeypatch):
    game = start("conquest", "red talents +10", "recruit by=red units=infantry:1")
    monkeypatch.setattr("tracker.games.conquest.season.actions.RECRUITING_CHAOS", 5)
    entry = game.do("revise 1 red talents +20")
    assert (game["red", "talents"], game["red", "chaos"]) == (95, 2)
    assert "rule has changed: entry 2" in entry.warnings[0]


def test_later_corrections_by_hand_are_listed(start):
    game = start("conquistador", *CARRACKS, "england treasury +12", "france treasury +1")
    warnings = game.do("revise 1 buy by=england units=carrack:2").warnings
    assert [text[:7] for text in warnings if "count twice" in text] == ["Entry 4"]


def test_what_is_owed_is_worked_out_again_and_dismissals_stay(start):
    game = start("conquest", "place by=red province=hispania", "next turn")
    game.do("revise 1 place by=red province=asia")
    assert "province-asia" in game.shown["owed"]
    assert "province-hispania" not in game.shown["owed"]
    game.do("dismiss item=province-asia", "revise 1 place by=red province=asia,asia")
    assert "province-asia" not in game.shown["owed"]


def test_a_numbered_thing_keeps_its_number(start):
    cards = (f"card by=red cost=1 kind=lasting name={name}" for name in "ABC")
    game = start("conquest", *cards, "use card=2 fate=discarded", "revise 1")
    assert held_cards(game) == [("3", "C")]


def test_an_ending_that_no_longer_holds_reopens_play_there(start):
    game = start("maria", "next turn", "prussia pool =0", "next turn")
    entry = game.do("revise 2 prussia pool =1")
    assert (game.shown["finished"], game.shown["turn"], game.shown["step"]) == (
        False,
        2,
        "politics",
    )
    assert any("not over" in text for text in entry.working)


def test_an_earlier_ending_is_offered_and_not_forced(start):
    game = start("maria", "prussia pool =1", "next turn", "prussia pool +3", "next turn")
    game.do("revise 1 prussia pool =0")
    assert (game.shown["finished"], game.shown["turn"]) == (False, 3)
    assert "ends in turn 1. Prussia wins" in game.shown["owed"]["ending"]
    game.do("revise 1 prussia pool =2")
    assert game.shown["owed"] == {}
    game.do("undo", "end winner=prussia")
    assert (game.shown["winner"], game.shown["owed"]) == (["prussia"], {})


def test_a_corrected_cell_can_be_backdated(start):
    game = start("conquest", "province name=asia vp=5", "place by=red province=asia", "next turn")
    assert "backdate 4" in game.do("province name=asia vp=10").warnings[-1]
    assert game["red", "vp"] == 5
    game.do("backdate 4")
    assert game["red", "vp"] == 10
    game.do("revise 2 place by=blue province=asia")
    assert (game["red", "vp"], game["blue", "vp"]) == (0, 10)
    assert (
        "Entry 5 still applies its chart values from the start" in game.do("revise 4").warnings[0]
    )


def test_a_cell_that_was_typed_for_one_place_is_never_taken_for_another(start):
    taxes = "council by=england dice=3,4 colonists=4 event=graft cell=90"
    game = start("conquistador", "england monarch =A", taxes)
    typed = {path: x for path, x in game.table.state.items() if path.startswith("cell/")}
    entry = game.do("revise 1 england monarch =D")
    assert "Entry 2 is no longer allowed" in entry.warnings[0]
    assert {path: x for path, x in game.table.state.items() if path.startswith("cell/")} == typed


def prussias_view(start, karl, command):
    """All that Prussia's seat can read of a revision, where Austria's sheet gives Karl so many."""
    game = start("maria", "prussia hand +1", f"austria karl ={karl}", "supply general=karl")
    game.do("next turn", "next turn", "next turn")
    game.campaign.sit("prussia")
    try:
        plan = game.campaign.plan(game.campaign.parse(command))
    except Refusal as refusal:
        return str(refusal)
    with suppress(Requested):
        game.campaign.accept(plan)
    lines = [line.json() | {"time": ""} for line in log.lines(game.campaign)]
    return plan.to_do, lines[-1], game.shown["tracks"], game.shown["requests"]


@pytest.mark.parametrize(
    "command",
    [
        "revise 1 prussia hand +2",
        "revise 1",
        "revise 2",
        "revise 3 note x",
        "revise 4 supply general=karl",
        "revise 4 battle attacker=friedrich:4 defender=karl",
    ],
)
def test_a_seat_learns_no_secret_from_a_revision(start, command):
    assert prussias_view(start, 3, command) == prussias_view(start, 7, command)


def test_the_shared_screen_revises_a_secret_without_showing_it(start, cli):
    game = start("maria", "austria karl =6", "supply general=karl", "revise 1 austria karl =4")
    assert game["austria", "karl"] == 3
    told = cli("log 'game 1' --json").json
    assert "karl =" not in json.dumps(told)
    assert [x for line in told for x in line["changes"] if x["track"] == "karl"] == []


def test_a_preview_saves_nothing_and_a_stale_one_is_refused(start, campaigns, cli):
    game = start("conquistador", *CARRACKS)
    ran = cli("do 'game 1' --preview", "revise 1")
    assert "England gains 36 ducats" in ran.out
    assert cli("do 'game 1' --preview -", stdin=b"revise 1\n").out == ran.out
    plan = game.campaign.plan(Correction(1))
    campaigns.open("game 1").do("note meanwhile")
    with pytest.raises(Refusal, match="another terminal was first"):
        game.campaign.accept(plan)
    assert game["england", "treasury"] == 254


def test_a_long_revision_shows_progress(start, cli, monkeypatch):
    start("conquest", *["red talents +1"] * 8)
    monkeypatch.setattr("screens.cli.do.WORTH_SHOWING", 8)
    assert "4 of 8" in cli("do 'game 1'", "revise 1").err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("revise", "revise ENTRY"),
        ("revise 9", "no entry 9"),
        ("revise 2", "undone"),
        ("revise 3", "itself a correction"),
        ("revise 1 undo", "can replace an entry"),
        ("revise 1 red talents -999", "short"),
        ("backdate 1", "no chart value"),
    ],
)
def test_a_revision_that_cannot_be_is_refused(start, command, message):
    game = start("conquest", "red talents +5", "note x", "undo")
    with pytest.raises(Refusal, match=message):
        game.do(command)
    assert game.campaign.ledger.length == 3


def test_a_corrected_battle_tells_its_change_of_troops_once(start):
    game = start("maria")
    battle = "battle attacker=moritz:7 defender=george:6 cards="
    number = game.do(f"{battle}4").id
    told = game.do(f"revise {number} {battle}2").working
    # George led by 4 - 1 = 3, and now leads by 1.
    assert [line for line in told if "troop" in line] == ["France gains 2 troops (23 → 25)"]
    assert "Do now, for entry 1: Moritz retreats 1 city" in told
