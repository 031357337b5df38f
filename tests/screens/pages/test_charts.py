import re

import pytest

from screens.text.glyphs import plainly
from screens.widgets.chart import chart_lines
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.views import history


def graph(game, track, width, height):
    chart = history.chart(game.campaign, track)
    return [line.plain for line in chart_lines(chart, game.campaign.view, width, height)]


def test_turns_are_evenly_spaced_however_many_entries_they_took(start):
    game = start("conquest", *["red vp +1"] * 4, "goto 2", "red vp -4", "blue vp -2", players=2)
    chart = history.chart(game.campaign, "vp")
    assert chart.series == {"red": [0, 4, 0], "blue": [0, 0, -2]}
    *lines, turns = graph(game, "vp", 39, 8)
    # 21 columns start after the scale, which is 7 each for the start, season 1 and now.
    assert (turns.index("1") - 8, turns.index("now") + 1 - 8) == (10, 17)
    assert lines[0][turns.index("1")] in "─R"
    assert lines[0].startswith("     4 ┤")
    assert (lines[4][-7:], lines[6][-9:]) == ("R Red 0", "B Blue -2")


def test_a_turn_that_is_passed_over_or_played_again_has_one_place(start):
    game = start("conquest", "red vp +5", "goto 4", "red vp +2", "goto 3", "red vp +1", players=2)
    chart = history.chart(game.campaign, "vp")
    assert (list(chart.turn_ends), chart.series["red"]) == ([1, 2, 3], [0, 5, 5, 8])


@pytest.mark.parametrize("size", [(30, 7), (44, 10), (196, 50)])
def test_level_lines_each_show_their_letter_and_label_in_ascii(start, size):
    lines = [plainly(line) for line in graph(start("conquest"), "vp", *size)]
    assert len(lines) == size[1]
    assert max(map(len, lines)) <= size[0]
    assert "?" not in "".join(lines)
    labels = re.findall(r"(\w) (\w+) 0$", "\n".join(lines), re.MULTILINE)
    assert [name for _, name in labels] == ["Red", "Blue", "Green", "Yellow", "Black", "Purple"]
    assert set(re.findall("[A-Z]", lines[-2][:-11])) == {letter for letter, _ in labels}
    assert len({letter for letter, _ in labels}) == 6


def test_a_track_of_words_has_them_on_its_scale_and_21_turns_fit(start):
    game = start("conquistador", "goto 21", "england monarch =D")
    *lines, turns = graph(game, "monarch", 42, 13)
    assert (lines[0].split()[0], lines[-1].split()[0]) == ("D", "A")
    assert lines[0].endswith("E England D")
    assert turns.split() == ["Turn", "1", "5", "9", "13", "17", "now"]


def test_with_no_room_for_lines_it_lists_the_figures_from_the_highest(start):
    game = start("conquest", "blue vp +3", players=2)
    assert graph(game, "vp", 40, 1) == ["B Blue 3  R Red 0"]


def test_it_opens_on_the_winning_track_and_the_arrows_go_round(snapshot):
    hands = Hands(Campaigns.demo("conquest"))
    hands.type("c")
    assert "─ VP ─" in hands.screen
    snapshot(hands, "charts")
    hands.type("<left><up><right>")
    assert "─ Talents ─" in hands.screen
    hands.type("gc")
    assert "─ Chaos ─" in hands.screen


def test_luck_is_against_the_exact_average(start, snapshot):
    """Five dice that hit on 5 or 6 average 5/3 hits, with a variance of 10/9."""
    game = start(
        "virgin-queen",
        "field by=spain against=england attacker=infantry:5 defender=infantry:2"
        " attacker-rolls=5,5,6,6,1 defender-rolls=1,2,3",
    )
    hands = Hands(game.campaign)
    hands.type("c<tab>")
    spain = next(line for line in hands.screen.splitlines() if "Spain" in line)
    assert spain.split()[1:8] == ["Spain", "5", "4", "hits", "1.7", "+2.3", "very"]
    snapshot(hands, "luck")
    hands.type("<down>")
    assert "Average" not in hands.screen


def test_a_narrow_window_keeps_each_faction_s_luck_on_one_line(start):
    battle = "field by=protestant against=france attacker=2 defender=1"
    game = start("virgin-queen", f"{battle} attacker-rolls=5,1 defender-rolls=1,2")
    hands = Hands(game.campaign, (46, 19))
    hands.type("c<tab>")
    (row,) = [line for line in hands.screen.splitlines() if "Protestant" in line]
    # Two dice hit 2/3 of a time on average.
    assert row.strip("│").split() == ["Protestant", "2", "1", "hit", "0.7", "normal"]


@pytest.mark.parametrize(
    ("keys", "track"), [("<down>", "VP"), ("<right><right>", "Chaos"), ("<right><left>", "Talents")]
)
def test_it_follows_the_cursor_only_to_a_track_that_the_player_chose(keys, track):
    hands = Hands(Campaigns.demo("conquest"))
    hands.type(f"{keys}c")
    assert f"─ {track} ─" in hands.screen


def test_the_last_point_has_a_turn_s_number_only_once_the_game_is_over(start):
    game = start("conquest", "goto 2", players=2)
    assert graph(game, "vp", 60, 8)[-1].split() == ["Season", "start", "1", "now"]
    game.do("end")
    assert graph(game, "vp", 60, 8)[-1].split() == ["Season", "start", "1", "2"]


@pytest.mark.parametrize("width", [40, 76])
def test_every_line_is_joined_to_its_neighbours(start, width):
    scores = ["red vp +20", "blue vp +20", "green vp +15", "yellow vp +5"]
    game = start("conquest", *scores, "goto 2", "red vp -12", "yellow vp +9", players=4)
    *lines, _ = graph(game, "vp", width, 18)
    rows = [re.sub("[RBGY]", "─", re.sub(r" \w \w+ \d+$", "", line)[8:]) for line in lines]
    cells = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    last = max(x for (x, _), sign in cells.items() if sign != " ")
    for (x, y), sign in cells.items():
        assert (sign in "│╭╮├┤┬┼") == (cells.get((x, y + 1), " ") in "│╰╯├┤┴┼")
        if x < last:
            assert (sign in "─╭╰├┬┴┼") == (cells.get((x + 1, y), " ") in "─╮╯┤┬┴┼")
