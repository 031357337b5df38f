"""What has no room is left out whole, and a key shows it."""

import pytest

from screens.text import styled
from screens.widgets.glance.in_force import InForce
from tests.support.driving import Hands

QUEEN = "virgin-queen"


def words_of(hands):
    return " ".join(hands.screen.replace("│", " ").split())


def test_a_long_preview_names_the_key_that_shows_all_of_it(start):
    hands = Hands(start(QUEEN, "goto 1 action").campaign, size=(60, 16))
    hands.type("aminor-status<enter>scot<enter><enter>612")
    form = hands.app.front.form
    working = form.preview().narration.working
    assert "pgdn read it all" in hands.screen
    hands.type("<pagedown>")
    assert working
    assert all(line in words_of(hands) for line in working)
    hands.type("<escape>")
    assert hands.app.front.form is form


def test_a_hint_on_the_odds_is_whole_or_behind_a_key(start):
    hands = Hands(start(QUEEN, "goto 1 action").campaign, size=(72, 24))
    hands.type("bf<enter>4l1<enter>3<enter>")
    assert "One more" not in hands.screen
    assert "pgdn more" in hands.screen
    hands.type("<pagedown>")
    assert "One more infantry would raise" in words_of(hands)


@pytest.mark.parametrize(
    ("count", "kept"),
    [(3, "One two. Three four five. Six."), (2, "One two. Three four five."), (1, "One two.")],
)
def test_a_text_is_cut_after_a_sentence(count, kept):
    lines = styled.wrap("One two. Three four five. Six.", 14)
    assert " ".join(line.plain.strip() for line in styled.whole_sentences(lines, count)) == kept


def test_earlier_entries_on_the_home_screen_keep_their_ends(start):
    long_note = "note " + "Red and Blue talk at length. " * 3 + "They agree."
    hands = Hands(start("conquest", long_note, "note Then tea.").campaign, size=(80, 50))
    assert "They agree." in words_of(hands)


@pytest.mark.parametrize("width", range(30, 100, 3))
def test_an_alliance_never_stands_under_the_label_of_wars(start, width):
    in_force = InForce(start(QUEEN).table, lambda binding_id: "")
    label = ""
    for line in in_force.run_on(width):
        for part in line.plain.split(" │ "):
            if not part.startswith(" "):
                label = part.partition(":")[0]
            if "Scotland" in part or "Papacy" in part:
                assert label == "Allied"
            if "Ottoman" in part:
                assert label == "War"
