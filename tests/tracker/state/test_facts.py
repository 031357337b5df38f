"""Typed access to the state."""

import ast
from dataclasses import dataclass

import pytest

from tests.support import paths
from tracker.state.facts import Amounts, Count, Fact, FactionId

GAMES = paths.ROOT / "tracker" / "games"


@dataclass(frozen=True)
class Loan:
    due: int
    called: bool = False


BOOKS = Fact[Amounts, FactionId, int]("books/{faction}/{turn}")
LOAN = Fact[Loan]("loan")
LOOT = Count[FactionId]("loot/{faction}")


def test_a_value_that_is_read_cannot_change_the_state(start):
    table = start("conquest").table
    BOOKS.set(table, "red", 1, to={"taxes": 5})
    BOOKS.get(table, "red", 1)["taxes"] = 99
    assert table.state["books/red/1"] == {"taxes": 5}


def test_keys_come_back_typed_and_in_order(start):
    table = start("conquest").table
    for turn in (10, 2):
        BOOKS.set(table, "red", turn, to={"taxes": turn})
    assert list(BOOKS.all(table, "red")) == [2, 10]
    assert list(BOOKS.all(table)) == [("red", 2), ("red", 10)]


def test_a_default_and_a_count_of_nothing_are_not_stored(start):
    table = start("conquest").table
    LOAN.set(table, to=Loan(due=3))
    LOOT.add(table, "red", amount=2)
    LOOT.add(table, "red", amount=-2)
    assert table.values.effects() == [("loan", None, {"due": 3})]
    assert LOAN.get(table) == Loan(3)


@pytest.mark.parametrize(
    "misspelt",
    [
        lambda table: table.count("red", "talent"),
        lambda table: table.count("rde", "talents"),
        lambda table: table.set("rde", "talents", 1),
        lambda table: table.option("season"),
        lambda table: LOOT.get(table, "rde"),
    ],
)
def test_an_unknown_faction_track_or_option_raises(start, misspelt):
    with pytest.raises(KeyError):
        misspelt(start("conquest").table)


def test_a_game_reaches_the_state_only_through_the_facts_in_its_state_module():
    found = []
    for path in GAMES.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_on_table = isinstance(node, ast.Attribute) and ast.unparse(node.value) == "table"
            if is_on_table and node.attr in ("values", "state"):
                found.append(f"{path}:{node.lineno}")
            called = ast.unparse(node.func).partition("[")[0] if isinstance(node, ast.Call) else ""
            if called in ("Fact", "Flag", "Count", "Numbered") and path.name != "state.py":
                found.append(f"{path}:{node.lineno}")
    assert found == []
