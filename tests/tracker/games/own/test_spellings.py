"""What one part of a game file accepts, the others accept too, or say what to write."""

import pytest

from data import loader
from tracker.catalog import game_files

STAGE = '[[stages]]\nid = "last"\nname = "Last"\n'
ACTION = '[actions.pray]\nname = "Pray"\n'
OPTION = '[[options]]\nid = "length"\nname = "Length"\n'


def read(home, added):
    path = home / "mine.toml"
    path.write_text(loader.template("frost-ridge") + added, encoding="utf-8")
    return game_files.read(path)


@pytest.mark.parametrize(
    ("part", "short", "full"),
    [
        (STAGE, 'also = "assault"', 'also = ["assault"]'),
        (STAGE, 'scenarios = "standard"', 'scenarios = ["standard"]'),
        (OPTION, "choices = [3, 5]", 'choices = ["3", "5"]'),
        (ACTION, "dice = 2", 'dice = "2d6"'),
        (ACTION, "dice = { count = 2, hit_on = 5 }", "dice.die = { count = 2, hit_on = 5 }"),
        (ACTION, 'inputs = { id = "n", name = "N" }', 'inputs = [{ id = "n", name = "N" }]'),
    ],
)
def test_a_short_spelling_means_the_same(home, part, short, full):
    found = read(home, part + short)
    assert found.faults == []
    assert found.game == read(home, part + full).game


@pytest.mark.parametrize(
    ("added", "advice"),
    [
        (STAGE + 'effects = [{ say = "Rest." }]', 'under "upkeep"'),
        (STAGE + 'when = "weather = fog"', "in single quotes: 'fog'"),
        (ACTION + 'id = "pray"', "takes no id"),
    ],
)
def test_a_natural_slip_is_told_what_to_write(home, added, advice):
    [fault] = read(home, added).faults
    assert advice in fault
