"""Reading a formula into a tree that holds only arithmetic, comparisons, names and calls.

Python's parser never sees the user's own text: each name, number and word is first replaced by a
numbered stand-in. A name with dots, such as `north.gold`, stays one name.
"""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil, trunc
from typing import Annotated, Any

from pydantic import PlainValidator
from pydantic_core import PydanticCustomError

from data.bands import DASHES

LONGEST = 1000  # characters
DEEPEST = 40  # operations inside each other
LARGEST = 999_999  # of a result, as of a track
LARGEST_WRITTEN = 10**9
LARGEST_ON_THE_WAY = 10**18

Number = int | Fraction

PLAIN_SIGNS = str.maketrans(
    {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys(DASHES, "-")
)
TOKEN = re.compile(
    r"""(?P<word>'[^']*'|"[^"]*")
    | (?P<number>[0-9]+(?:\.[0-9]+)?(?![\w.]|-[0-9-]*[^\W0-9]))
    | (?P<name>\w+(?:[-.]\w+)*)
    | (?P<sign>[<>=!]=|[-+*/(),<>=])
    | (?P<stray>\S)""",
    re.VERBOSE,
)
KEYWORDS = ("and", "or", "not", "if", "else", "in")
ARITHMETIC: dict[type, Callable[[Any, Any], Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
}
ORDERINGS: dict[type, Callable[[Any, Any], Number]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
ROUNDINGS: dict[str, Callable[[Number], Number]] = {
    "round_down": trunc,
    "round_up": lambda value: ceil(value) if value > 0 else -ceil(-value),
}
NODES = (
    *(ast.Name, ast.Load, ast.Call, ast.IfExp, ast.BoolOp, ast.And, ast.Or),
    *(ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BinOp, *ARITHMETIC),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.In, ast.NotIn, *ORDERINGS),
)
UNREADABLE = "the formula cannot be read: a sign, a value or an else is missing or out of place"


class BadFormula(Exception):
    """A formula's mistake: its text, and maybe the right names and the one that was found."""


def as_formula(value: object) -> int | str:
    if isinstance(value, str) or (type(value) is int and abs(value) <= LARGEST_WRITTEN):
        return value
    text = f"it should be a whole number up to {LARGEST_WRITTEN:,}, or a formula in quotes"
    raise PydanticCustomError("formula", text)


Formula = Annotated[int | str, PlainValidator(as_formula)]
"""A whole number, or text such as "die + ops - 2 * stability"."""


@lru_cache(maxsize=4096)
def as_name(text: str) -> str:
    """Spell a column or a word as formulas compare it: "Mil Ops" is mil-ops."""
    return "-".join(unicodedata.normalize("NFC", text).translate(PLAIN_SIGNS).lower().split())


def items_in(cell: Number | str) -> list[str]:
    """Read a cell that lists some words."""
    return [as_name(each) for each in str(cell).split(",") if each.strip()]


@lru_cache(maxsize=4096)
def parse(formula: Formula) -> ast.expr:
    """Read a formula, or raise BadFormula. The tree is shared, so it must not be changed."""
    source, meanings = with_stand_ins(str(formula))
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise BadFormula(UNREADABLE) from None
    check_shape(tree, DEEPEST)
    restored: ast.expr = Restorer(meanings).visit(tree)
    return restored


def with_stand_ins(text: str) -> tuple[str, dict[str, ast.expr]]:
    if len(text) > LONGEST:
        raise BadFormula(f"a formula can have {LONGEST:,} characters, and this has {len(text):,}")
    pieces = []
    meanings: dict[str, ast.expr] = {}
    for token in TOKEN.finditer(unicodedata.normalize("NFC", text).translate(PLAIN_SIGNS)):
        if token["stray"]:
            is_quote = token[0] in "'\""
            raise BadFormula(
                "a quote is not closed" if is_quote else f"a formula cannot have {token[0]!r}"
            )
        if token["sign"] or token[0].lower() in KEYWORDS:
            pieces.append("==" if token[0] == "=" else token[0].lower())
        else:
            pieces.append(f"x{len(meanings)}")
            meanings[pieces[-1]] = meaning_of(token)
    if not pieces:
        raise BadFormula("the formula is empty")
    if pieces.count("(") != pieces.count(")"):
        raise BadFormula("the formula's brackets do not pair up")
    return " ".join(pieces), meanings


def meaning_of(token: re.Match[str]) -> ast.expr:
    if token["name"]:
        return ast.Name(token[0].lower())
    if token["word"]:
        return ast.Constant(token[0][1:-1])
    number: Any = Fraction(token[0]) if "." in token[0] else int(token[0])
    if max(number, number.denominator) > LARGEST_WRITTEN:
        raise BadFormula(f"a number can be up to {LARGEST_WRITTEN:,}, with up to 9 decimals")
    return ast.Constant(number)


def check_shape(node: ast.AST, depth_left: int) -> None:
    if not depth_left:
        raise BadFormula(f"a formula can be {DEEPEST} operations deep. Split it into parts")
    if not isinstance(node, NODES):
        raise BadFormula(UNREADABLE)
    if isinstance(node, ast.Call) and not isinstance(node.func, ast.Name):
        raise BadFormula(UNREADABLE)
    for child in ast.iter_child_nodes(node):
        check_shape(child, depth_left - isinstance(child, ast.expr))


class Restorer(ast.NodeTransformer):
    """Puts the names, numbers and words back in place of their stand-ins."""

    def __init__(self, meanings: dict[str, ast.expr]) -> None:
        self.meanings = meanings

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.meanings[node.id]


@lru_cache(maxsize=4096)
def owners_named(formula: Formula) -> frozenset[str]:
    """List what stands before a dot in a formula, such as the north of `north.gold`."""
    names = (node.id for node in ast.walk(parse(formula)) if isinstance(node, ast.Name))
    return frozenset(part for name in names for part in name.split(".")[:-1])


def id_in(node: ast.expr) -> str:
    """Read what names a table, a track or a function, with or without quotes."""
    match node:
        case ast.Name(id=text) | ast.Constant(value=str(text)):
            return text
    return ""


def usual_column(columns: list[str], *faction_names: str) -> str:
    """Pick the column that is named for a faction, or else the first that is not the row's name."""
    wanted = [as_name(name) for name in faction_names]
    own = [column for column in columns if as_name(column) in wanted]
    return next(iter(own or [column for column in columns if column != "Name"]), "Name")
