"""What a void does to Maria's facts when later entries have changed them too."""

from tracker.views import summary


def test_a_voided_recruitment_gives_that_power_its_go_again(start):
    game = start("maria", "goto 3 winter.recruit")
    french = game.do("recruit by=france troops=1 cards=1")
    game.do("recruit by=bavaria troops=1 cards=1", f"void {french.id}")
    assert summary.advice(game.table) == ["Done: Bavaria."]
    assert game.do("recruit troops=0").inputs["by"] == "france"


def test_a_deal_that_a_void_brings_back_runs_out_with_the_one_that_took_its_number(start):
    game = start("maria", "deal text=first until=1")
    cancelled = game.do("cancel-deal deal=1")
    game.do("deal text=second until=1", f"void {cancelled.id}")
    warnings = game.do("next turn").warnings
    assert list(warnings) == ["This deal has run out: first", "This deal has run out: second"]
    assert not [note for note in summary.notes(game.table) if note.startswith("Deal")]


def test_neutral_saxony_adds_no_marker_after_a_void(start):
    game = start("maria")
    taken = game.do("fortress by=austria land=saxony")
    game.do("fortress by=prussia land=saxony from=austria", f"void {taken.id}")
    before = game["austria", "fortresses"]
    game.do("saxony-side side=neutral")
    assert game["austria", "fortresses"] == before
