"""Finding the names that a formula mentions, and the formulas in a text's braces."""

import ast
import re
from collections.abc import Collection, Iterator

from data.format.formulas import ROUNDINGS, BadFormula, Formula, parse
from data.schema import Game

IN_BRACES = re.compile(r"\{([^{}]*)\}")
ON_VALUES = ("min", "max", "abs", "plays", *ROUNDINGS)  # other functions first take a part's id


def names_in(formula: Formula | None) -> list[str]:
    """List a formula's names, with their dots. One that cannot be read has none."""
    try:
        return [] if formula is None else list(names_under(parse(formula)))
    except BadFormula:
        return []


def names_under(node: ast.AST) -> Iterator[str]:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.Call):
        children = children[1:] if ast.unparse(node.func) in ON_VALUES else children[2:]
    for child in children:
        yield from names_under(child)


def locals_in(formula: Formula | None, known: Collection[str]) -> list[str]:
    """List which of a caller's own names a formula uses."""
    firsts = (name.partition(".")[0] for name in names_in(formula))
    return [name for name in dict.fromkeys(firsts) if name in known]


def reads_a_secret(formula: Formula | None, game: Game, secret_names: Collection[str] = ()) -> bool:
    lasts = {name.rpartition(".")[2] for name in names_in(formula)}
    reads_a_track = any(track.secret and track.id in lasts for track in game.tracks)
    return reads_a_track or bool(locals_in(formula, secret_names))
