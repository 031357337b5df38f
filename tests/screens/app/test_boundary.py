"""Screens get views and send commands. They never reach a campaign's ledger or its file."""

import ast
from pathlib import Path

import pytest

import screens

SOURCES = sorted(Path(screens.__file__).parent.rglob("*.py"))
CLOSED = {"ledger", "file"}
OWN = {"self", "arguments"}  # these have a `file` that is not the campaign's


def reaches(source):
    attributes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute))
    closed = (node for node in attributes if node.attr in CLOSED)
    return [ast.unparse(node) for node in closed if ast.unparse(node.value) not in OWN]


@pytest.mark.parametrize("source", ["self.campaign.ledger.length", "print(play.campaign.file)"])
def test_a_reach_is_noticed(source):
    assert reaches(source)


def test_no_screen_or_plain_command_reaches_them():
    found = {path: reaches(path.read_text(encoding="utf-8")) for path in SOURCES}
    assert len(found) > 30
    assert {name: reached for name, reached in found.items() if reached} == {}
