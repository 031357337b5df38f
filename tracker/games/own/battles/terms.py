"""The formulas of a user's battle: the names that they can use, and their values."""

import ast

from data.format import formulas as reading
from data.format.battles import Battle
from data.format.formulas import Formula
from tracker.errors import Refusal
from tracker.games.own import formulas
from tracker.games.own.formulas import Scope, Value
from tracker.rules.battles.pools import SIDES
from tracker.rules.procedure import Inputs
from tracker.state.setup import TABLE
from tracker.state.table import Table

NAMED_BY = {"attacker": "by", "defender": "against"}  # the input that names each side


def names_of(rules: Battle, given: Inputs) -> dict[str, Value]:
    """Name each side's faction, and its force as the battle opens."""
    names: dict[str, Value] = {}
    for side in SIDES:
        force = getattr(given, side)
        kinds = rules.kinds or ("strength",)
        names |= {f"{side}-{kind}": force.get(kind, 0) for kind in (*kinds, *rules.leaders)}
        names[f"{side}-units"] = sum(force.get(kind, 0) for kind in kinds)
        names[side] = getattr(given, NAMED_BY[side]) or ""
    return names


def sides_read(table: Table, formula: Formula, side: str) -> set[str]:
    """Find the sides whose factions must be known, in a formula that is read for this side."""
    nodes = ast.walk(reading.parse(formula))
    first_parts = {node.id.partition(".")[0] for node in nodes if isinstance(node, ast.Name)}
    of_a_faction = {key for key, track in table.setup.tracks.items() if not track.table}
    reads_its_own = first_parts & {"actor", "rival", "lookup", *of_a_faction}
    return first_parts.intersection(SIDES) | ({side} if reads_its_own else set())


def number(
    table: Table, rules: Battle, given: Inputs, formula: Formula, side: str, **more: int
) -> int:
    """Work out a formula, in which a track's name alone is that side's."""
    if isinstance(formula, int):
        return formula
    names = names_of(rules, given) | more
    for each in sorted(sides_read(table, formula, side)):
        if not names[each]:
            key = NAMED_BY[each]
            raise Refusal(f"This battle depends on who the {each} is. Name it with {key}=.", key)
    return formulas.number(formula, Scope(table, str(names[side]) or TABLE, names))
