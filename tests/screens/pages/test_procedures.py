"""The list of procedures, and the list of what is owed."""

import pytest

from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.games.maria.troops import cards

CAPTURES = ("capture by=england town=havana", "capture by=france town=lima")


def test_this_steps_procedures_come_first(start, snapshot):
    hands = Hands(start("conquistador", "next to land.movement").campaign)
    hands.type("a")
    rows = hands.screen.splitlines()[3:8]
    assert "Now: " in rows[0]
    commands = [row.split(":")[1].split()[0] for row in rows[1:]]
    assert commands == ["land", "move", "garrison", "capture"]
    snapshot(hands, "procedures")


@pytest.mark.parametrize(
    ("keys", "opened"),
    [
        ("a<enter>", "Political bid"),
        ("a<down><enter>", "Lay a card face down"),
        ("a<tab><enter>", "Battle"),
        ("a<end><home><enter>", "Political bid"),
        ("aarmy<enter>", "Write an army sheet"),
        ("aarmy<enter>", "Write an army sheet"),
        ("aqq<backspace><backspace>subs<enter>", "Subsidy"),
    ],
)
def test_ways_to_a_procedure(start, keys, opened):
    hands = Hands(start("maria").campaign)
    hands.type(keys)
    assert opened.lower() in hands.app.front.form.title.lower()
    hands.type("<escape>")
    assert len(hands.app.open_screens) == 1


def test_a_search_that_finds_nothing_says_so_and_is_forgotten(start):
    hands = Hands(start("maria").campaign)
    hands.type("a[b]zeppelin<enter>")
    assert "[b]zeppelin" in hands.screen
    assert "Nothing matches." in hands.screen
    hands.type("<escape>a")
    assert "zeppelin" not in hands.screen


def test_a_choice_that_is_found_is_filled_in(start):
    hands = Hands(start("conquistador").campaign)
    hands.type("amississippi<enter>")
    assert hands.app.front.form.given == {"what": "mississippi"}
    hands.type("<escape>")
    assert len(hands.app.open_screens) == 1


def test_a_track_that_is_found_is_ready_to_change(start):
    game = start("virgin-queen")
    hands = Hands(game.campaign)
    hands.type("aadmin<enter>+")
    assert game["ottoman", "admin"] == 3


def test_a_search_says_what_the_board_keeps_and_leads_to_the_rules(start):
    hands = Hands(start("virgin-queen").campaign)
    hands.type("arecruit")
    assert "The board keeps all units" in hands.screen
    hands.type("<enter>")
    assert "The reference has the CP costs" in hands.screen
    hands.type("<escape><escape>acp costs<enter>")
    assert "Mercenary (not Ottoman)" in hands.screen


def test_the_chosen_row_stays_in_view_on_a_phone():
    hands = Hands(Campaigns.demo("conquistador"), (40, 12))
    for keys in ("a<tab>", "<tab><tab>", "<pagedown>", "<shift+tab>", "<end>", "<home>"):
        hands.type(keys)
        name = hands.app.front.menu.chosen.name
        assert any("▶" in row and name[:20] in row for row in hands.screen.splitlines())


def test_what_was_skipped_is_owed_until_settled(start):
    game = start("maria", "goto 4", "election-card", "next turn")
    hands = Hands(game.campaign)
    assert "To do (o)" in hands.screen
    assert "The imperial" in hands.screen
    hands.type("o<enter><enter>")
    assert (game["france", "emperor"], game.shown["owed"]) == (1, {})
    assert len(hands.app.open_screens) == 1


def test_owed_items_are_settled_one_after_another(start):
    game = start(
        "conquistador", "cells table=resources values=1,2", "next turn", "next turn", players=2
    )
    hands = Hands(game.campaign)
    hands.type("o<enter><enter>")
    assert game["england", "treasury"] == 291  # the fisheries, at that turn's level
    assert "Turn 2's income" in hands.screen
    hands.type("<enter><enter>")
    assert game["england", "treasury"] == 293


def test_owed_items_are_dismissed(start, snapshot):
    game = start("conquistador", *CAPTURES, "retaliation by=england die=4")
    hands = Hands(game.campaign)
    hands.type("o<down>")
    snapshot(hands, "owed")
    hands.type("x")
    assert "loot-havana" in game.shown["owed"]
    assert "loot-lima" not in game.shown["owed"]
    hands.type("X")
    assert game.shown["owed"] == {}
    hands.type("o")
    assert "There is nothing on the to-do list." in hands.screen
    assert len(hands.app.open_screens) == 1


def test_a_form_lists_every_change_that_it_has_room_for(start):
    hands = Hands(start("conquistador").campaign)
    hands.type("i3<enter>")
    assert "…" not in hands.screen
    assert "Denmark treasury 200 → 203" in hands.screen


def test_a_form_says_what_it_does_until_it_has_a_result(start):
    hands = Hands(start("maria").campaign)
    for keys in ("h", "z<enter>"):
        hands.type(keys)
        assert "What it does" in hands.screen
        assert cards.hussars.help[:30] in hands.screen
    hands.type("<backspace>4")
    assert "If you save it now" in hands.screen


def test_a_word_that_is_typed_whole_is_not_repeated(start):
    hands = Hands(start("maria").campaign)
    hands.type("f<up>prussia")
    assert "→ Prussia" not in hands.screen
    hands.type("<backspace>")
    assert "→ Prussia" in hands.screen


PAGES = {
    "graph": "Graphs",
    "chart": "Graphs",
    "scoreboard": "Scoreboard",
    "score": "Scoreboard",
    "standings": "Scoreboard",
    "log": "Log",
    "correct": "Log",
    "tracks": "Tracks",
    "reference": "Reference",
    "settings": "Settings",
    "help": "Help",
}


@pytest.mark.parametrize("game", ["maria", "virgin-queen", "conquest", "conquistador"])
def test_the_search_opens_the_tracker_s_own_pages(game):
    hands = Hands(Campaigns.demo(game))
    for word, page in PAGES.items():
        hands.type(f"a{word}<enter>")
        assert hands.app.front.name_in_words == page, word
        hands.type("<escape>")
    for word, key in {"to do": "o", "clock": "T", "undo": "u", "note": "n"}.items():
        hands.type(f"a{word}")
        assert f"its key is {key}" in hands.screen
        hands.type("<escape>")


def test_the_search_undoes_and_names_a_changed_key(start):
    game = start("conquest", "red vp +3")
    hands = Hands(game.campaign)
    hands.app.user_settings.keys["undo"] = "f2"
    hands.type("aundo")
    assert "f2  Undo" in hands.screen
    hands.type("<enter>")
    assert game.table.count("red", "vp") == 0


def test_score_finds_the_scoring_first_when_it_is_the_step(start):
    hands = Hands(start("conquest", "goto 1 close.vp").campaign)
    hands.type("ascore")
    assert hands.screen.index("Score the provinces") < hands.screen.index("Scoreboard")
