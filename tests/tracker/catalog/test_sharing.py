"""Typed cells, written out as house rules. Every cell here is made up."""

import pytest

from saves.settings import Settings
from tracker.catalog import game_catalog, sharing
from tracker.errors import Refusal
from tracker.rules import printed_tables

GAME = "conquistador"
ODD_NAME = "Île [b] \\ 李 #1"


def become_the_friend(file):
    settings = Settings()
    settings.path.unlink()
    settings.games.mkdir(exist_ok=True)
    file.rename(settings.games / file.name)


def test_a_friend_gets_the_cells_and_the_added_areas(start, cli, home):
    start(
        GAME,
        "cells table=taxes values=40,30",
        "cells table=event-grid row=2 values=9",
        "cells table=land row=1 values=a1/2d1/4,-",
        "cells table=uprising values=3*,all,0",
        f'sheet by=england area="+{ODD_NAME}" has=c1',
        "cells table=potosi values=ile",
    )
    file = home / "ours.toml"
    cli(f"games share {file} --game {GAME}")
    become_the_friend(file)
    game = start(GAME)
    cell = game.table.cell
    assert [cell("taxes", 1, monarch) for monarch in "ABC"] == [40, 30, "?"]
    assert cell("event-grid", 2, 1) == "middle-class"
    assert [cell("land", 1, odds) for odds in ("1-3", "1-2")] == ["A1/2 D1/4", "none"]
    assert [cell("uprising", 1, soldiers) for soldiers in "012"] == ["3*", "All", 0]
    area = cell("potosi", "potosi", "Area")
    assert cell("areas", area, "Name") == ODD_NAME
    assert ODD_NAME in game.do(f"sheet by=england area={area} has=colonists:1").text


@pytest.mark.parametrize("text", ['"""', "A\\U", "A\x7f\x1b\nB", "'“”", "A\u00a0\u2028B", "😀"])
def test_odd_text_comes_back_as_it_went(start, home, text):
    table = start(GAME).table.scratch()
    printed_tables.learn(table, "areas", "cuba", "Name", text)
    sharing.write(table, str(home / "ours.toml"))
    assert game_catalog.check(str(home / "ours.toml")).house.tables["areas"]["cuba"][0] == text


def test_a_province_that_was_added_travels_too(start, cli, home):
    start("conquest", "province name=Cappadocia vp=10/5")
    cli(f"games share {home / 'ours.toml'} --game conquest")
    become_the_friend(home / "ours.toml")
    assert start("conquest").table.cell("provinces", "cappadocia", "VP") == "10/5"


def test_a_file_is_replaced_only_when_asked(start, cli, home):
    start(GAME, "cells table=taxes values=40")
    file = home / "ours.toml"
    file.write_text("mine")
    assert "--replace" in cli(f"games share {file} --game {GAME}").err
    assert file.read_text() == "mine"
    assert cli(f"games share {file} --game {GAME} --replace").out.startswith("Replaced")


@pytest.mark.parametrize(("file", "reason"), [("a.toml", "nothing to write"), ("a.json", ".toml")])
def test_what_cannot_be_written_says_why(start, home, file, reason):
    with pytest.raises(Refusal, match=reason):
        sharing.write(start(GAME).table, str(home / file))


def test_a_bare_cells_lists_what_each_table_lacks(start, cli):
    game = start(GAME)
    lines = cli("do", game.campaign.name, "cells").out.splitlines()
    assert ["taxes", "Taxes", "23", "values"] in [line.split() for line in lines]
