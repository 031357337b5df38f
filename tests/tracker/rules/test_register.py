"""A register, tried on Virgin Queen's keys. France starts with 8, and England with 4."""

import pytest

from screens.export.report import as_html
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal
from tracker.views.summary import summary

GAME = "virgin-queen"
UNNAMED_CHANGE = ("france keys -1", "england keys +1")
NEW_KEY = "key name=zarra in=elsewhere from=none to=ottoman"


def keys(game):
    return summary(getattr(game, "campaign", game))["named"]["keys"]


def unconfirmed(game, holder):
    listed = keys(game).items()
    return {name for name, key in listed if key["holder"] == holder and not key["confirmed"]}


def counts(game):
    return game.table.count("france", "keys"), game.table.count("england", "keys")


def test_a_named_change_moves_the_counts_and_leaves_no_doubt(start):
    game = start(GAME, "key name=calais to=england")
    assert counts(game) == (7, 5)
    assert keys(game)["calais"]["holder"] == "england"
    assert all(key["confirmed"] for key in keys(game).values())


def test_an_unnamed_loss_puts_only_the_losers_names_in_doubt(start):
    game = start(GAME, *UNNAMED_CHANGE)
    assert len(unconfirmed(game, "france")) == 8
    assert unconfirmed(game, "england") == unconfirmed(game, "spain") == set()


def test_a_loss_and_a_gain_that_cancel_out_still_leave_doubt(start):
    game = start(GAME, "france keys -1", "france keys +1")
    assert len(unconfirmed(game, "france")) == 8


def test_labelling_the_change_moves_no_count_and_ends_the_doubt(start):
    game = start(GAME, *UNNAMED_CHANGE, "verify name=calais holder=england")
    assert counts(game) == (7, 5)
    assert keys(game)["calais"]["holder"] == "england"
    assert unconfirmed(game, "france") == set()


def test_one_label_does_not_explain_two_losses(start):
    game = start(GAME, "france keys -2", "verify name=calais holder=england")
    assert len(unconfirmed(game, "france")) == 7


def test_a_confirmed_name_is_doubted_again_by_the_next_unnamed_loss(start):
    game = start(GAME, "france keys -1", "verify holder=france")
    assert unconfirmed(game, "france") == set()
    game.do("france keys -1")
    assert "paris" in unconfirmed(game, "france")


def test_undo_and_corrections_take_the_doubt_away(start):
    game = start(GAME, "france keys -1", "key name=milan to=england")
    game.do("void 1")
    assert unconfirmed(game, "france") == set()
    game.do("undo")
    assert len(unconfirmed(game, "france")) == 8
    game.do("revise 2 key name=naples to=england")
    assert [keys(game)[name]["holder"] for name in ("milan", "naples")] == ["spain", "england"]


def test_a_name_that_could_be_several_is_refused_with_them(start):
    with pytest.raises(Refusal, match="could be Bristol or Brussels"):
        start(GAME).do("key name=br to=france")


def test_a_plus_makes_a_new_name_of_the_start_of_a_known_one(start):
    game = start(GAME, "key name=+Cal in=elsewhere from=none to=england")
    assert [keys(game)[name]["holder"] for name in ("cal", "calais")] == ["england", "france"]


def test_a_mistyped_name_is_corrected_here_and_for_later_campaigns(start):
    game = start(GAME, NEW_KEY, "rename among=keys name=zarra to=Zara")
    assert "zarra" not in keys(game)
    assert keys(game)["zara"]["holder"] == "ottoman"
    later = keys(start(GAME))
    assert "zarra" not in later
    assert (later["zara"]["area"], later["zara"]["holder"]) == ("elsewhere", None)


def test_a_forgotten_name_goes_and_its_count_stays(start):
    game = start(GAME, NEW_KEY, "rename among=keys name=zarra forget=yes")
    assert "zarra" not in keys(game)
    assert "zarra" not in keys(start(GAME))
    assert game.table.count("ottoman", "keys") == 7
    game.do("undo")
    assert keys(game)["zarra"]["holder"] == "ottoman"


def test_a_name_that_comes_with_the_game_is_not_forgotten(start):
    with pytest.raises(Refusal, match="comes with the game"):
        start(GAME).do("rename among=keys name=paris forget=yes")


def test_a_name_is_not_changed_to_one_that_another_has(start):
    with pytest.raises(Refusal, match="already"):
        start(GAME).do("rename among=keys name=paris to=Lyon")


def test_names_are_saved_and_reported_as_text(start):
    game = start(GAME, NEW_KEY, 'rename among=keys name=zarra to="<b>Zara"')
    assert keys(Campaigns().open(game.campaign.name))["b-zara"]["name"] == "<b>Zara"
    assert b"<li>&lt;b&gt;Zara" in as_html(game.campaign)
