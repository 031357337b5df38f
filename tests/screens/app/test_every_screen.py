"""A tour of all the screens, under each hardship."""

import ast
import json
import pkgutil
import unicodedata
from importlib import import_module
from pathlib import Path

import pytest

import screens
from screens.shell.base import TrackerScreen
from screens.shell.forms import launch
from screens.shell.prompts import Ask
from screens.text import glyphs
from tests.support.driving import Hands
from tests.support.joining import pretend_to_host
from tests.support.looking import check_drawn, check_split_arrow
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.rules.general import procedures

IN_PLAY = [
    *("", "<tab>", "S", "T", "s", "t", "t<tab>v", "c", "r", "r/supply", "a", "o", "?", ","),
    ",<down><down><down><down><down><enter>",
    *("l", "l<enter>", "lh", "lf", "le", "lx", "lE", ":ne", "nsome text", "g", "12", "<escape>"),
    *("y2", "/", "/<enter>", "/<tab>", "@", "@c"),
]
OUTSIDE = ["", "n", "n<enter>", "r", "d", "B", "D", "P", "P<enter>", "Pg", "Pa", "Pd", "b", "?"]
NAMING = ("name", "title", "short", "label", "reminder", "help", "text", "sheet", "turn_name")
ROOT = Path(screens.__file__).parent.parent


def printed_tables_tour(hands):
    """Only some games have tables to fill in."""
    known = procedures(hands.app.play.campaign.view)
    if "cells" in known:
        for keys in (":cells<enter>", "<enter>"):
            hands.type(keys)
            yield
        hands.home()
    if "council" in known:
        texts = {"by": "england", "dice": "6,6"}
        hands.call(
            lambda: launch.open_form(hands.app, known["council"], texts).ask_for_missing_cell()
        )
        yield
        hands.home()


def tour(hands):
    """Stops on each screen of the open campaign, and then on those outside it."""
    app = hands.app
    for keys in IN_PLAY:
        hands.type(keys)
        yield
        hands.home()
    yield from printed_tables_tour(hands)
    known = procedures(app.play.campaign.view).values()
    for one in {(one.battle, bool(one.roster)): one for one in known if not one.instant}.values():
        hands.call(lambda one=one: launch.open_procedure(app, one))
        hands.type("2")
        yield
        hands.home()
    if app.play.campaign.setup.game.id == "maria":
        hands.type(":call-off<enter>")  # the battle that the tour began above
        hands.home()
        hands.type("bne2<enter>fr3sc1<enter>105374<enter><enter>")
        yield
    pretend_to_host(hands, with_qr_codes=False)
    yield
    hands.home()
    hands.type("#")
    yield
    hands.home()
    hands.type(f":player seat={app.play.campaign.view.factions[-1]} name=Anna<enter>")
    hands.home()
    hands.type(f":end winner={app.play.campaign.view.factions[0]}<enter>")
    yield
    hands.call(app.leave_play)
    for keys in OUTSIDE:
        hands.type(keys)
        yield
        hands.home()


def kinds_of_screen():
    for module in pkgutil.walk_packages(screens.__path__, "screens."):
        if not module.name.startswith("screens.terminal."):  # each driver needs its own system
            import_module(module.name)
    found = {TrackerScreen}
    while more := {sub for each in found for sub in each.__subclasses__()} - found:
        found |= more
    return {each for each in found if not each.__subclasses__()} | {Ask}


def test_the_tour_misses_no_screen_and_a_split_arrow_harms_none(under_way, start, config):
    hands = under_way("maria")
    seen = set()
    for _ in tour(hands):
        seen.add(type(hands.app.front))
        check_split_arrow(hands)
    hands = under_way("conquistador", name="Voyage")
    for _ in printed_tables_tour(hands):
        seen.add(type(hands.app.front))
        check_split_arrow(hands)
    hands.type("/")
    seen.add(type(hands.app.front))
    check_split_arrow(hands)
    hands = Hands(start("maria", "army by=austria troops=766225").campaign)
    hands.type("bfr8<enter>ne<enter>")  # which asks before it shows Neipperg's troops
    seen.add(type(hands.app.front))
    check_split_arrow(hands)
    hands = Hands(start("conquest").campaign)
    (config / "games").mkdir(parents=True, exist_ok=True)
    house_rules = 'extends = "conquest"\ntables.prices.catapult = [21]'
    (config / "games" / "house.toml").write_text(house_rules)
    hands.type("aupdate<enter>")
    seen.add(type(hands.app.front))
    check_split_arrow(hands)
    assert kinds_of_screen() - seen == set()


@pytest.mark.parametrize("game", opening.game_ids())
def test_each_is_drawn_in_small_windows_and_comes_back_from_too_small(under_way, game):
    hands = under_way(game)
    for _ in tour(hands):
        for size in ((40, 12), (39, 11), (1, 1), (60, 20), (79, 23)):
            hands.resize(*size)
            check_drawn(hands)


@pytest.mark.parametrize("game", opening.game_ids())
def test_with_ascii_only_letters_are_anything_else(under_way, monkeypatch, game):
    monkeypatch.setenv("TERM", "linux")
    hands = under_way(game, size=(140, 40))
    for _ in tour(hands):
        assert all(each.isascii() or each.isalpha() for each in hands.screen), hands.screen


def test_each_sign_in_the_source_and_the_games_has_a_stand_in():
    texts = [path.read_text(encoding="utf-8") for path in ROOT.glob("data/*/*.toml")]
    for path in (*ROOT.glob("screens/**/*.py"), *ROOT.glob("tracker/**/*.py")):
        if not {"export", "cli"} & {*path.parts}:
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            texts += [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    signs = {each for text in texts for each in text if unicodedata.category(each)[0] in "SPN"}
    assert {each for each in signs if glyphs.plainly(each) == "?"} == {"?", "\ufffd"}


@pytest.mark.parametrize("theme", [None, "dark"])
def test_none_has_a_colour_under_no_color(under_way, monkeypatch, theme):
    monkeypatch.setenv("NO_COLOR", "1")
    hands = under_way("maria", theme=theme)
    for _ in tour(hands):
        styles = {part.style for strip in hands.strips for part in strip if part.style}
        colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}
        assert all(colour.is_default for colour in colours), hands.screen


def with_names_begun(described, text):
    if isinstance(described, list):
        return [with_names_begun(each, text) for each in described]
    if not isinstance(described, dict):
        return described
    changed = {
        key: text + value[:60]
        if key in NAMING and isinstance(value, str)
        else with_names_begun(value, text)
        for key, value in described.items()
    }
    # Formulas call cards by their names, and entries quote the opening state.
    return changed | {key: described[key] for key in ("decks", "opening") if key in described}


@pytest.mark.parametrize("game", opening.game_ids())
def test_markup_and_control_characters_in_any_name_stay_text(under_way, campaigns, game):
    """Read as markup, each name would raise or lose its tag. A file can hold any character."""
    path = under_way(game, name="[b]ж").app.play.campaign.path
    header, _, entries = path.read_text(encoding="utf-8").partition("\n")
    fields = json.loads(header + "]}")
    fields = with_names_begun(fields, "[/]ж\x1b\x07\x9b\u202e✏\ufe0f李")
    path.write_text(json.dumps(fields, separators=(",", ":"))[:-2] + "\n" + entries, "utf-8")
    campaign = campaigns.open("[b]ж")
    campaign.do(f"player seat={campaign.view.factions[0]} name=[/]ж")
    campaign.do("note [/]ж")
    hands = Hands(campaign, size=(140, 40))
    for _ in tour(hands):
        check_drawn(hands)
        shown = hands.screen.lower()
        assert shown.count("ж") == shown.count("]ж"), shown


@pytest.mark.parametrize("text", ["[/", "[b", "[red]x[/]", "李é’\\", "{0}%s"])
def test_names_and_notes_show_as_typed(campaigns, text):
    campaigns.create("maria", text, people={"austria": text}).do("next")
    hands = Hands()
    for keys in (
        "",
        "<enter>",
        f"n{text}<enter>",
        "l",
        "<enter>",
        "<escape>u",
        "<escape>yd",
    ):
        hands.type(keys)
        assert text in hands.screen


@pytest.mark.parametrize("game", opening.game_ids())
def test_every_form_opens_and_every_sheet_draws(game):
    campaign = Campaigns.demo(game)
    if game == "maria":
        campaign.do("next turn")  # cards are laid only in Politics
    hands = Hands(campaign)
    table = hands.app.play.campaign.view
    for one in procedures(table).values():
        if not one.instant:
            hands.call(lambda one=one: launch.open_form(hands.app, one))
            opened = hands.app.front.form.procedure
            assert opened.id == one.id
            assert one.battle or opened.name in hands.screen
            hands.type("<down>" * 12)
            check_drawn(hands)
            hands.home()
    for keys in ("t", *["<tab>"] * 15, "r", *["<down>"] * 120):
        hands.type(keys)
    check_drawn(hands)
