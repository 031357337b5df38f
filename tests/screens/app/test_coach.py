"""Lessons, played by the keys that their own lines name."""

import json
import random
import tempfile

import pytest

from data.lesson import Lesson, games_with_lessons, read_lesson
from tests.support.learner import Learner
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.lessons import practice

AUCTION, RECRUIT, BATTLE, PASSING = 5, 8, 11, 14  # steps of Conquest's lesson
ARMY_SHEET, POLITICAL_CARD = 3, 6  # steps of Maria's
CHANGED_KEYS = {
    "next": "f2",
    "undo": "f3",
    "log": "f4",
    "form.enter": "ctrl+r",
    "log.mend": "f5",
    "list.up": "f6",
    "back": "f7",
    "campaigns.learn": "f8",
}
WRONG_KEYS = [
    *("  ", "uu", "N", "+", "5", "t", "l", "lx", "li", "?", "bn", "<escape>", "<enter><enter>"),
    *("zz", "<down>7", "<up>x", "x5<enter>", "m", ":", "a<down><down>", "nhello<enter>", "Z"),
]


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    """The system's temporary folder."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def keep_preferences(config, **preferences):
    config.mkdir(parents=True, exist_ok=True)
    (config / "preferences.json").write_text(json.dumps({"format": 1, **preferences}))


def check_conquests_season(learner):
    """The expected values are model-labelled, from the rules."""
    table = learner.app.play.campaign.view

    def each(track):
        return {player: table.count(player, track) for player in table.factions}

    assert table.turn == 2
    assert each("talents") == {
        "red": 80 + 15 + 4 * 5,  # the corrected special tax, and 5 a token
        "blue": 80 - 10 - 25 - 10 + 5 * 5,  # the bid, the recruits and a fifth token
        "green": 80 + 4 * 5,
    }
    assert each("chaos") == {"red": 15 // 5, "blue": 2 + 2, "green": 0}
    assert each("vp") == {
        "red": 15 + 5 - 5,  # first in Italia, and second in Egyptus and in chaos
        "blue": 10 + 5 + 5 - 10,  # Narbonensis, second in Italia and Achaia, and the most chaos
        "green": 10 + 10,
    }


def check_marias_turn(learner):
    """The expected values are model-labelled, from the rules."""
    table = learner.app.play.campaign.whole_table()
    assert (table.turn, table.step.id) == (2, "politics")
    assert table.count("france", "fortresses") == 1  # Prag
    assert table.count("prussia", "fortresses") == 2 + 1  # Neisse
    assert table.count("prussia", "battle") == 1  # for a win by 8 + 8 - (6 + 5 + 2)
    assert table.count("austria", "neipperg") == 6 - 3
    assert table.count("prussia", "dessauer") == 22 - 8 - 4 - 4
    assert table.count("prussia", "hand") == 9 - 1 + 3 - 1  # the bid, the draw and the 8
    assert [FORTRESSES.holder(table, key) for key in ("neisse", "cosel")] == ["prussia", "austria"]


def check_conquistadors_turn(learner):
    """The expected values are model-labelled, from the rules and the lesson's made-up charts."""
    table = learner.app.play.campaign.whole_table()
    assert (table.turn, table.step.id, table.owed()) == (2, "council.events", {})
    assert table.by_row("england", "area-colonists") == {"east-coast": 4}  # as corrected
    assert table.by_row("france", "area-colonists") == {"saguenay": 2 - 1}
    # Taxes and any event, ships and bounds, resources and the fisheries, and upkeep.
    assert table.count("england", "treasury") == 290 + 10 + 20 - (16 + 12) + (4 + 1) - (4 + 8)
    assert table.count("france", "treasury") == 240 + 10 - (8 + 16) + (1 + 1) - (2 + 2)
    assert (table.count("england", "areas"), table.count("france", "areas")) == (1, 0)


def learner_of(monkeypatch, game, *steps):
    """Start a lesson that has only these steps."""
    lesson = Lesson.model_validate({"players": 3, "steps": list(steps)})
    monkeypatch.setattr(practice, "read_lesson", lambda game: lesson)
    learner = Learner(keys="")
    learner.call(lambda: learner.app.start_lesson(game))
    return learner


@pytest.mark.parametrize("game", games_with_lessons())
@pytest.mark.parametrize(("size", "most_lines"), [((80, 24), 2), ((46, 19), 4)])
def test_a_lesson_is_played_by_its_own_lines(game, size, most_lines):
    learner = Learner(size, keys="")
    learner.call(lambda: learner.app.start_lesson(game))
    steps = []
    while learner.step:
        steps.append(learner.step)
        assert len(learner.lines) <= most_lines, learner.screen
        assert "✗" not in learner.screen
        assert "saved already" not in learner.screen  # Enter just after saving is taken for a slip
        assert len(steps) < 100, learner.screen
        assert "story" not in learner.obey()  # no direction was one for a learner who has strayed
    assert steps == sorted(steps)
    assert set(steps) == set(range(1, len(read_lesson(game).steps) + 1))
    assert "a real game" in learner.direction
    assert len(learner.lines) <= most_lines


def test_it_follows_changed_keys_and_touches_nothing_of_the_users(start, config, home, scratch):
    start("conquest", "province name=italia vp=40,30", "red vp +7").campaign.close()
    keep_preferences(config, keys=CHANGED_KEYS)
    before = files_in(home)
    learner = Learner(keys="<f8>c")
    said = " ".join(learner.obey_until(None))
    for key in ("F2", "F3", "F4", "F5", "F6", "F7", "Ctrl+R"):
        assert f"ress {key}" in said
    check_conquests_season(learner)
    learner.type("q")
    assert "game 1" in learner.screen
    assert learner.lines == []
    assert files_in(home) == before
    assert files_in(scratch) == {}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "check"),
    [
        ("conquest", check_conquests_season),
        ("maria", check_marias_turn),
        ("conquistador", check_conquistadors_turn),
    ],
)
def test_it_recovers_from_wrong_keys_at_each_step(game, check, seed, home):
    chance = random.Random(seed)
    learner = Learner(keys="")
    learner.call(lambda: learner.app.start_lesson(game))
    for step in range(1, len(read_lesson(game).steps) + 1):
        learner.obey_until(step)
        for _ in range(chance.randrange(4)):
            if learner.step == step:
                learner.obey()
        if learner.step:
            learner.type(chance.choice(WRONG_KEYS))
    learner.obey_until(None)
    assert files_in(home) == {}
    check(learner)


def test_a_wrong_number_in_a_row_is_typed_over():
    learner = Learner(keys="lm")
    learner.obey_until(ARMY_SHEET)
    learner.type("mpru<enter>7")
    assert "differs from the story (Friedrich). Press Up" in learner.direction
    learner.obey()
    assert learner.direction.endswith('Type "8".')  # a row moves on with no Enter
    learner.obey_until(None)
    check_marias_turn(learner)


def test_a_follow_up_that_was_left_is_found_among_the_things_to_do():
    learner = Learner(keys="lm")
    learner.obey_until(POLITICAL_CARD)
    learner.type("<escape>")
    said = learner.obey_until(POLITICAL_CARD + 1)
    assert "To do this one now, press Enter" in said[1]


def test_answers_that_are_laid_face_down_are_followed(monkeypatch):
    cards = {"prussia": "4", "france": "n", "pragmatic": "b", "austria": "10"}
    steps = [
        {"say": "Press {lay}.", "does": f"lay by={power} card={card}"}
        for power, card in cards.items()
    ]
    learner = learner_of(monkeypatch, "maria", *steps)
    learner.type("y5")
    assert "That differs from the story" in learner.direction
    said = learner.obey_until(None)
    assert said[-1].startswith("4 of 4")
    assert "Austria 10, Prussia 4" in learner.screen


def test_a_wrong_entry_is_undone_and_an_undo_goes_back_a_step():
    learner = Learner()
    learner.obey_until(RECRUIT)
    learner.type("e2<enter>")
    assert learner.step == RECRUIT
    assert "Press u to undo" in learner.direction
    learner.type("uu")
    assert learner.step == RECRUIT - 1
    learner.type("U:recruit units=cavalry:1+infantry:3<enter>")
    assert learner.step == RECRUIT + 1


def test_a_wrong_answer_in_a_form_is_pointed_out():
    learner = Learner()
    learner.obey_until(AUCTION)
    learner.type("<enter>green<enter>")
    assert "Press Up" in learner.direction
    learner.obey()
    assert 'Type "blue"' in learner.direction


def test_a_battle_with_other_dice_is_started_again():
    learner = Learner()
    learner.obey_until(BATTLE)
    learner.type("b")
    assert "For Land battle, press l" in learner.direction
    while "iicb" not in learner.direction:
        learner.obey()
    learner.type("bbbb<enter>bbb<enter><enter><enter>")
    assert "To start again, press Shift+X" in learner.direction
    learner.obey_until(None)
    check_conquests_season(learner)


def test_the_rounds_may_be_passed_one_action_at_a_time():
    learner = Learner()
    learner.obey_until(PASSING)
    said = learner.direction
    learner.type(" " * 19)  # Green's two actions and three rounds of six, less one
    assert learner.direction == said
    learner.type(" ")
    assert learner.step == PASSING + 1


def test_a_theme_that_is_chosen_in_a_lesson_goes_with_it(config, home):
    learner = Learner()
    theme = learner.app.theme
    learner.call(lambda: learner.app.user_settings.set_theme("dark"))
    learner.type("<escape>y")
    assert "Welcome" in learner.screen
    assert (learner.app.theme, files_in(home)) == (theme, {})
    learner.call(lambda: learner.app.user_settings.set_theme("dark"))
    assert (config / "preferences.json").exists()


def test_settings_that_give_the_lessons_key_to_another_action_still_hold(start, config):
    start("maria")
    keep_preferences(config, keys={"campaigns.resume": "l"})
    learner = Learner(keys="l")
    assert learner.app.play.campaign.name == "game 1"
    assert learner.app.user_settings.fault == ""
