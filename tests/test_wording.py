"""Players never see the words that the code uses among itself."""

import re

import pytest

from data import loader
from screens.cli.arguments import build
from screens.pages import help as help_page
from screens.shell import keymap
from tests.support.paths import ROOT
from tracker.catalog import standalone
from tracker.rules.game import rules_of
from tracker.rules.general import GENERAL
from tracker.views import reference

PRIVATE = re.compile(
    r"\b(owed|mend(s|ed|ing)?|procedures?|rosters?|cells?|laps(e|es|ed)|strikes?|struck"
    r"|revis(ed|ing|ions?)|dismiss(ed|es)|stands? by|taken in by|now so)\b",
    re.IGNORECASE,
)
COMMAND_NAMES = re.compile(r"[:`]cells\b|\bcells table=|\w+=")


def private_words(texts):
    lines = [line for text in texts for line in text.splitlines()]
    return sorted({line.strip() for line in lines if PRIVATE.search(COMMAND_NAMES.sub("", line))})


def test_it_tells_a_private_word_from_a_command_s_name():
    texts = ["Owed: taxes", "Type :cells", "cells table=taxes", "Two cells", "It is allowed"]
    assert private_words(texts) == ["Owed: taxes", "Two cells"]


def test_the_command_line_s_help():
    top, commands = build()
    assert private_words(each.format_help() for each in (top, *commands.values())) == []


def test_every_key_s_description():
    bindings = [each for kind in keymap.app_classes() for each in keymap.bindings_of(kind)]
    texts = [text for each in bindings for text in (each.description, each.tooltip)]
    texts += [getattr(kind, "name_in_words", "") for kind in keymap.app_classes()]
    texts += [text for row in help_page.COMMANDS for text in row]
    assert private_words([*texts, help_page.FORMS]) == []


@pytest.mark.parametrize("game", loader.built_in_ids())
def test_a_game_s_forms_and_reference(game):
    table = standalone.bare_table(game)
    texts = []
    for one in (*rules_of(table).procedures, *GENERAL):
        texts += [one.name, one.help]
        texts += [text for each in one.keys(table).values() for text in (each.label, each.help)]
    texts += [text for each in reference.articles(table) for text in (each.name, each.text)]
    texts += [note.text for note in loader.search_words(game).notes]
    assert private_words(texts) == []


def test_the_screens_snapshots():
    snapshots = sorted((ROOT / "tests" / "snapshots").glob("*.txt"))
    found = {path.name: private_words([path.read_text(encoding="utf-8")]) for path in snapshots}
    assert {name: lines for name, lines in found.items() if lines} == {}
