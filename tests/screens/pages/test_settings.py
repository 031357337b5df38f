import inspect
import json
import re
import shutil
import string
from collections import defaultdict
from pathlib import Path

import pytest

from screens.shell import keymap
from screens.shell.base import TrackerScreen
from screens.shell.keys import character_of, declared_by, key_called
from tests.support import paths
from tests.support.driving import Hands, key_event

RELEASED = paths.FIXTURES / "format-1/config/settings.json"
REWORDED = {"go-to", "overview"}  # ids that do the same on two screens, in other words


@pytest.fixture
def file(campaigns):
    path = campaigns.preferences().path
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def keep(file, **fields):
    file.write_text(json.dumps({"format": 1, **fields}))


def said(hands):
    return " ".join(notice.text for notice in hands.app.notices.all())


def choose(hands, binding_id):
    hands.call(lambda: hands.app.screen.menu.choose(keymap.actions()[binding_id]))


def give(hands, binding_id, key):
    choose(hands, binding_id)
    hands.type(f"<enter>{key}")


def backgrounds(hands):
    return {part.style.bgcolor.name for line in hands.strips for part in line if part.style.bgcolor}


def test_a_theme_takes_effect_at_once_on_every_screen_and_is_kept(start, seat, file, snapshot):
    hands = Hands(start("maria").campaign)
    hands.type("r<escape>,<down><enter><down><enter>")
    assert json.loads(file.read_text()) == {"format": 1, "theme": "light", "keys": {}}
    for keys in ("", "<escape>", "r"):
        hands.type(keys)
        assert backgrounds(hands) == {"#f8f3e6", "#e7dcc1"}
    assert seat().app.theme == "light"
    hands.type(",/undo<enter><enter>z")
    snapshot(hands, "settings")


def test_no_color_forces_the_terminals_theme_and_leaves_the_file(file, monkeypatch):
    keep(file, theme="dark")
    monkeypatch.setenv("NO_COLOR", "1")
    hands = Hands()
    hands.type(",<down><down><enter>")
    assert (hands.app.theme, json.loads(file.read_text())["theme"]) == ("terminal", "dark")
    assert "NO_COLOR" in hands.screen


def test_a_changed_key_works_shows_and_is_kept(start, seat):
    game = start("conquest", "red vp +5", "red vp +1")
    hands = Hands(game.campaign)
    hands.type(",/undo<enter><enter>z<escape>uz")
    assert game["red", "vp"] == 5
    assert "z undo" in hands.screen
    later = seat()
    later.resize(140, 40)
    later.type("z?")
    assert later.app.play.campaign.view.value("red", "vp") == 0
    assert re.search("z +Undo", later.screen)


def test_hints_in_sentences_follow_a_changed_key(start, file):
    keep(file, keys={"owed": "O", "peek": "V"})
    hands = Hands(
        start("maria", "goto 4", "election-card", "austria karl =6", "next turn").campaign
    )
    assert hands.screen.count("To do (O)") == 2
    hands.type("tgak")
    assert "A secret: press V to peek" in hands.screen


def test_priority_keys_double_keys_and_arrows_can_be_changed(start, file):
    keys = {"form.enter": "ctrl+r", "form.down": "ctrl+o", "sequence.down": "J", "list.down": "J"}
    keep(file, keys=keys)
    hands = Hands(start("maria").campaign)
    hands.type("bfr")
    form = hands.app.screen.form
    first = form.current
    assert "ctrl+r " in hands.screen
    hands.type("<enter><down><tab>")
    assert form.current is first
    hands.type("<ctrl+r>")
    assert form.current is not first
    hands.type("<up>")
    assert form.current is first
    hands.type("<ctrl+o>")
    assert form.current is not first
    hands.type("<escape>s<down>JJ")
    assert hands.app.screen.distance == 2
    assert "↑/J choose" in hands.screen
    hands.type("r<down>J")
    assert hands.app.screen.menu.place() == 1


@pytest.mark.parametrize(
    ("binding_id", "key", "reason"),
    [
        ("undo", "l", 'the key for "The log'),
        ("undo", "d", "in Maria"),
        ("undo", "y", "in Maria"),
        ("undo", "P", "Private note"),
        ("undo", "7", "amounts"),
        ("undo", "<home>", "the key for"),
        ("back", "z", "needed for typing"),
        ("form.enter", "z", "needed for typing"),
        ("form.enter", "<ctrl+w>", "needed for typing"),
        ("undo", "<alt+backspace>", "Not every terminal"),
    ],
)
def test_a_clash_is_refused_by_name_and_another_key_can_be_tried(file, binding_id, key, reason):
    hands = Hands()
    hands.type(",")
    give(hands, binding_id, key)
    assert reason in said(hands)
    assert not file.exists()
    hands.type("<ctrl+y>")
    assert json.loads(file.read_text())["keys"] == {binding_id: "ctrl+y"}


def test_keys_are_put_back_singly_or_together(file):
    keep(file, keys={"undo": "z", "log": "u", "note": "f5"})
    hands = Hands()
    hands.type(",")
    choose(hands, "undo")
    hands.type("x")
    assert 'u is the key for "The log' in hands.screen
    choose(hands, "log")
    hands.type("x")
    assert json.loads(file.read_text())["keys"] == {"note": "f5", "undo": "z"}
    hands.type("Xy")
    assert json.loads(file.read_text())["keys"] == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ('{"format": 1, "theme": "da', "cut short"),
        ('{"format": 2}', "Upgrade"),
        ('{"format": 1, "colour": "dark"}', 'unknown field "colour"'),
        ('{"format": 1, "theme": "pink"}', '"pink" is none of'),
        ('{"format": 1, "theme": "dark", "keys": {"undo": 1}}', '"keys.undo"'),
        ('{"format": 1, "theme": "dark", "keys": {"undo": "z,y"}}', "is not one key"),
        ('{"format": 1, "theme": "dark", "keys": {"undo": "l"}}', 'the key for "The log'),
    ],
)
def test_a_bad_file_gives_one_warning_and_is_left_alone(start, file, content, cause):
    file.write_text(content)
    hands = Hands(start("maria").campaign)
    assert len(hands.app.notices.all()) == 1
    assert cause in said(hands)
    assert (hands.app.theme, hands.app.user_settings.keys) == ("terminal", {})
    hands.type(",")
    assert cause in said(hands)
    hands.type("<down><enter>")
    assert hands.app.theme == "dark"
    assert "For this sitting only" in said(hands)
    assert file.read_text() == content


@pytest.mark.parametrize(
    ("name", "key"),
    [("+", "plus"), (",", "comma"), ("Ctrl+T", "ctrl+t"), ("F2", "f2"), ("я", "я"), ("Y", "Y")],
)
def test_a_file_may_name_a_key_as_it_is_marked(name, key):
    assert key_called(name) == key == key_called(key)


@pytest.mark.parametrize("guest", [{"faction": "austria"}, {"watch": True}])
def test_a_guest_changes_the_look_for_one_sitting(start, seat, file, guest):
    start("maria")
    hands = seat(**guest)
    hands.type(",<down><enter>/undo<enter><enter>z")
    assert (hands.app.theme, hands.app.user_settings.keys) == ("dark", {"undo": "z"})
    assert not file.exists()


def test_two_terminals_keep_each_others_choice_and_the_released_settings(file):
    cells = Path(shutil.copy(RELEASED, file.parent))
    one = Hands()
    other = Hands()
    one.type(",<down><enter>")
    other.type(",/undo<enter><enter>z")
    assert json.loads(file.read_text()) == {"format": 1, "theme": "dark", "keys": {"undo": "z"}}
    assert cells.read_bytes() == RELEASED.read_bytes()


# The bindings of the whole app


def screen_classes():
    return [kind for kind in keymap.app_classes() if issubclass(kind, TrackerScreen)]


def test_an_id_has_one_key_and_one_meaning():
    """A screen may reword what it inherits."""
    keys = defaultdict(set)
    meanings = defaultdict(set)
    for kind in keymap.app_classes():
        declared = declared_by(kind)
        inherited = {each.id for base in kind.__mro__[1:] for each in declared_by(base)}
        for binding in declared:
            keys[binding.id].add(tuple(each.key for each in declared if each.id == binding.id))
            if binding.id not in inherited:
                meanings[binding.id].add(binding.tooltip or binding.description)
    assert {key for key, found in keys.items() if key and len(found) > 1} == set()
    assert {key for key, found in meanings.items() if key and len(found) > 1} <= REWORDED


def test_every_id_in_a_footer_exists():
    for kind in screen_classes():
        known = {each.id for each in keymap.actions().values() if kind in each.screens}
        assert set(kind.FOOTER) <= known, kind


def test_changing_one_key_leaves_all_others_as_they_are():
    for kind in keymap.app_classes():
        usual = {(each.id, each.key) for each in keymap.bindings_of(kind)}
        for binding_id in {binding_id for binding_id, _ in usual if binding_id}:
            bindings = kind._merged_bindings.copy()
            bindings.apply_keymap({binding_id: "f7"})
            others = {pair for pair in usual if pair[0] != binding_id}
            assert {(each.id, key) for key, each in bindings} == others | {(binding_id, "f7")}


def test_a_screen_with_a_field_says_so():
    for kind in screen_classes():
        assert kind.takes_text or "LineInput()" not in inspect.getsource(kind), kind


def test_every_character_of_a_keyboard_is_known_by_its_keys_name():
    for character in string.printable.strip() + " é§":
        key = key_event(character).key
        assert (key_called(key), key_called(character), character_of(key)) == (key, key, character)


def test_a_stored_key_whose_id_is_gone_is_kept_and_never_warned_of(start, file):
    keep(file, keys={"revision.alone": "w", "undo": "f2"})
    game = start("maria", "france pool -2")
    hands = Hands(game.campaign)
    hands.call(lambda: keymap.check(hands.app.user_settings.keys))
    assert not said(hands)
    hands.type("<f2>")
    assert game["france", "pool"] == 11
    hands.type(",")
    assert not said(hands)
    give(hands, "redo", "<f3>")
    stored = json.loads(file.read_text())["keys"]
    assert stored == {"revision.alone": "w", "undo": "f2", "redo": "f3"}


@pytest.mark.parametrize("keys", [{"back": "ctrl+t"}, {"form.down": "pagedown"}, {"note": "i"}])
def test_stored_keys_stand_though_a_newer_action_has_them(keys):
    keymap.check(keys)
    assert any(keymap.clash(keymap.actions()[each], key, {}) for each, key in keys.items())


def test_a_games_key_gives_way_to_a_stored_one(start, file):
    keep(file, keys={"undo": "D"})
    game = start("virgin-queen", "next to diplomacy", "france keys -1")
    hands = Hands(game.campaign)
    hands.call(lambda: keymap.check(hands.app.user_settings.keys))
    assert "or D " not in hands.screen
    hands.type("D")
    assert game["france", "keys"] == 8
