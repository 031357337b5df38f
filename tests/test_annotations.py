"""From Python 3.14 an annotation is worked out when it is first read, not where it stands."""

import ast

import pytest

from tests.support.paths import ROOT


def hidden_names(source):
    """Names in a class's annotations that the class gives a value of its own, there or later."""
    classes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef)]
    for each in classes:
        given_later = set()
        for statement in reversed(each.body):
            given_later |= names_given(statement)
            if isinstance(statement, ast.AnnAssign):
                for name in sorted(names_read(statement.annotation) & given_later):
                    yield f"{each.name}.{statement.target.id} reads {name}"


def names_given(statement):
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.AnnAssign(target=ast.Name(id=name), value=value) if value:
            return {name}
        case ast.Assign(targets=[ast.Name(id=name)]):
            return {name}
    return set()


def names_read(node):
    """A lambda's body does not see the class's names."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Lambda):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in names_read(child)}


def test_a_hidden_name_is_noticed():
    source = "class Fleet:\n ships: prizes.Ships\n gold: gold.Sum\n prizes: int = 0"
    assert list(hidden_names(source)) == ["Fleet.ships reads prizes"]


@pytest.mark.parametrize("package", ["data", "saves", "screens", "tracker"])
def test_no_field_hides_a_name_that_an_annotation_needs(package):
    paths = (ROOT / package).rglob("*.py")
    assert [found for path in paths for found in hidden_names(path.read_bytes())] == []
