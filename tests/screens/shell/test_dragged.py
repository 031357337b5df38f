"""A file that is dragged into a prompt arrives quoted, escaped or as an address."""

import pytest

from screens.shell.dragged import plain_path
from tests.support.driving import Hands
from tests.support.systems import needs_sh

pytestmark = needs_sh


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("'/a/club night.json' ", "/a/club night.json"),
        ('"/a/club night.json"', "/a/club night.json"),
        (r"/a/club\ night\ \(2\).json ", "/a/club night (2).json"),
        (r"'/a/Bob'\''s game.json' ", "/a/Bob's game.json"),
        (r"/a/Bob\'s\ game.json", "/a/Bob's game.json"),
        ("file:///a/club%20night%20%C3%A9.json", "/a/club night é.json"),
        ("'file://localhost/a/club%20night.json' ", "/a/club night.json"),
    ],
)
def test_each_terminals_way_gives_the_path(typed, path):
    assert plain_path(typed) == path


@pytest.mark.parametrize(
    "path", ["club night.json", "Bob's and Al's.json", "'45 rising.json", "100%20.json", "~/a.json"]
)
def test_a_plain_path_stays_as_it_is(path):
    assert plain_path(path) == path


@pytest.mark.parametrize("dragged", ["'{}/club night.json' ", "file://{}/club%20night.json"])
def test_a_campaign_is_exported_to_a_dragged_file_and_imported_from_it(campaigns, home, dragged):
    campaigns.create("maria", "One").do("note Glatz has fallen")
    file = home / "club night.json"
    file.write_text("mine")
    hands = Hands()
    for answer in "ny":
        assert file.read_text() == "mine"
        hands.type("ew<ctrl+u>")
        hands.paste(dragged.format(home))
        hands.type(f"<enter>{answer}")
    hands.type("i")
    hands.paste(dragged.format(home))
    hands.type("<enter>")
    assert campaigns.open("club night").length == 1


def test_printed_tables_are_written_to_a_dragged_file(start, home):
    hands = Hands(start("conquistador", "cells table=taxes values=40").campaign)
    hands.type(":cells<enter>w<ctrl+u>")
    hands.paste(rf"{home}/our\ tables.toml ")
    hands.type("<enter>")
    assert "40" in (home / "our tables.toml").read_text()
