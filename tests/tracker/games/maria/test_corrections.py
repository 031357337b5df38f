"""What a void does to Maria's facts when later entries have changed them too."""

import pytest

from tracker.views import summary


def test_a_voided_recruitment_gives_that_power_its_go_again(start):
    game = start("maria", "goto 3 winter.recruit")
    french = game.do("recruit by=france troops=1 cards=1")
    game.do("recruit by=bavaria troops=1 cards=1", f"void {french.id}")
    assert summary.advice(game.table) == ["Finished recruiting: Bavaria."]
    assert game.do("recruit troops=0").inputs["by"] == "france"


def test_a_deal_that_a_void_brings_back_runs_out_with_the_one_that_took_its_number(start):
    game = start("maria", "deal text=first until=1")
    cancelled = game.do("cancel-deal deal=1")
    game.do("deal text=second until=1", f"void {cancelled.id}")
    warnings = game.do("next turn").warnings
    assert list(warnings) == ["This deal has expired: first", "This deal has expired: second"]
    assert not [note for note in summary.notes(game.table) if note.startswith("Deal")]


def test_neutral_saxony_adds_no_marker_after_a_void(start):
    game = start("maria")
    taken = game.do("fortress by=austria land=saxony")
    game.do("fortress by=prussia land=saxony from=austria", f"void {taken.id}")
    before = game["austria", "fortresses"]
    game.do("saxony-side side=neutral")
    assert game["austria", "fortresses"] == before


@pytest.mark.parametrize(
    ("before", "step", "command"),
    [
        (["goto 6", "election-card"], "election", "election winner=austria"),
        (["fortress by=prussia land=silesia pending=yes"], "prussia.retro", "retro taken=yes"),
        (["supply general=karl"], "austria.supply", "supply general=karl"),
    ],
)
def test_a_to_do_done_late_leaves_the_tracks_as_if_done_on_time(start, before, step, command):
    """Winter scores the pools, so an election that came after it would score differently."""
    on_time = start("maria", *before, f"next to {step}", command, "next turn")
    late = start("maria", *before, "next turn")
    assert late.do(command).text.startswith("Entered as of")
    for power in ("france", "prussia", "austria"):
        for track in ("pool", "winter", "troops"):
            assert late[power, track] == on_time[power, track]
    assert late.shown["owed"] == on_time.shown["owed"]


def test_a_change_of_saxonys_side_is_not_pulled_back_to_an_old_battle(start):
    game = start("maria", "battle attacker=karl:8 defender=friedrich:5 margin=3", "next turn")
    assert "saxony" in game.shown["owed"]
    assert game.do("saxony-side side=neutral").kind == "do"


def test_a_corrected_battle_names_generals_to_put_back_and_not_troops(start):
    battle = "battle attacker=friedrich:8 defender=neipperg:2"
    campaign = start("maria", f"{battle} margin=2").campaign
    said = " ".join(campaign.plan(campaign.parse(f"revise 1 {battle} margin=1")).entry.working)
    assert "Austria puts 1 general back on the board" in said
    assert "1 neipperg" not in said.lower()


def test_new_troops_join_the_sheet_from_when_they_are_given_out(start):
    game = start("maria", "muster by=prussia troops=8,4,4,6", "recruit by=prussia troops=2", "next")
    assert game.do("assign by=prussia schwerin=2").kind == "do"
    assert game["prussia", "schwerin"] == 6
