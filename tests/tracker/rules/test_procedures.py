"""A procedure's synonyms, and the check that a game offers all that it defines."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

from data import loader
from tests.support.games import WITH_PYTHON
from tracker.catalog.opening import rules_for
from tracker.rules.game import Rules, defined_in
from tracker.rules.general import procedures


def test_a_synonym_is_taken_by_commands_and_help_and_is_not_listed(start, cli):
    game = start("conquest", "next to round-1")
    assert game.do("fleet").procedure == "sail"
    assert "fleet" not in procedures(game.table)
    assert cli("help conquest fleet").out == cli("help conquest sail").out
    assert "fleet " not in cli("help conquest").out
    assert "Red moves galleys" in cli("resolve conquest fleet by=red").out


def test_a_game_that_leaves_out_a_procedure_fails_as_it_is_defined():
    offered = rules_for(loader.built_in("maria")).procedures
    with pytest.raises(TypeError, match=r"lacks: annex$"):

        class Forgetful(Rules):
            __module__ = "tracker.games.maria.rules"
            procedures = tuple(one for one in offered if one.id != "annex")


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_no_procedure_is_in_a_module_that_its_game_never_imports(game):
    package = import_module(f"tracker.games.{game.replace('-', '_')}")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    assert defined_in(package.__name__) <= {one.id for one in package.RULES.procedures}
