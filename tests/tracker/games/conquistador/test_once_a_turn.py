"""What can happen once in a turn counts once."""

import pytest

from tracker.errors import Refusal
from tracker.rules import once

GAME = "conquistador"
SET_UP = ("goto 11", "england area-mines sonora =1", "england area-colonists bahamas =1")
ONCE_A_TURN = [
    "council by=england taxes=15 colonists=3 event=middle-class",
    "charter by=england die=6",
    "mining dice=34",
    "retaliation by=england die=1",
    "uprising by=england area=bahamas die=6",
    "brazil by=england soldiers=5 die=1",
    "smuggling die=3",
    "income england=9 france=3 holland=3 denmark=3",
    "loot by=england town=havana die=3",
    "upkeep",
]


def repeat_of(command):
    """Income with new totals would replace the first, so it is repeated without them."""
    return "income" if command.startswith("income") else command


@pytest.mark.parametrize("command", ONCE_A_TURN)
def test_a_repeat_is_refused_and_names_the_first_entry(start, command):
    game = start(GAME, *SET_UP, command)
    with pytest.raises(Refusal, match="already on record, in entry 4"):
        game.do(repeat_of(command))


@pytest.mark.parametrize("command", ONCE_A_TURN)
def test_a_repeat_is_refused_where_the_first_entry_is_not_known(start, monkeypatch, command):
    with monkeypatch.context() as without_entry_numbers:
        without_entry_numbers.setattr(once, "record", lambda *given, already: None)
        game = start(GAME, *SET_UP, command)
    with pytest.raises(Refusal, match=r"already on record\.$"):
        game.do(repeat_of(command))


def test_each_nation_has_its_own_roll_in_each_turn(start):
    roll = "charter by=england die=6"
    game = start(GAME, "goto 5", roll)
    granted = game["england", "charters"]
    game.do("charter by=france die=6", "goto 7", roll)
    assert game["england", "charters"] == 2 * game["france", "charters"] == 2 * granted > 0


def test_new_taxes_replace_those_of_the_nations_named(start):
    game = start(GAME, "taxes england=15 france=20", "taxes england=10 holland=5")
    treasuries = [game[nation, "treasury"] for nation in ("england", "france", "holland")]
    assert treasuries == [290 + 10, 240 + 20, 190 + 5]


def test_a_new_total_replaces_that_nations_income(start):
    game = start(GAME, "goto 11", "income", "income england=20", players=2)
    assert [game[nation, "treasury"] for nation in ("england", "france")] == [290 + 20, 240 + 3]
