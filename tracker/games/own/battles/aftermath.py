"""The effects that follow a user's battle of any kind, once it is decided."""

from dataclasses import replace
from typing import Any

from data.format.battles import Battle
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.battles import terms
from tracker.games.own.effects.applying import apply_effects
from tracker.games.own.formulas import Scope, Value
from tracker.rules import tracks
from tracker.rules.battles import boards
from tracker.rules.battles.rounds import OPPONENT
from tracker.rules.procedure import Inputs, InputsWithCells, Outcome, Procedure
from tracker.state.board import Board
from tracker.state.table import Table


def winner_of(rules: Battle, outcome: dict[str, Any]) -> str | None:
    """Return the winning side or "draw", or None while a battle by rounds goes on."""
    if not rules.table:
        winner: str | None = outcome["winner"]
        return winner
    meaning = rules.results.get(outcome["result"])
    return meaning.winner if meaning else "draw"


def names_after(board: Board, outcome: dict[str, Any], winner: str) -> dict[str, Value]:
    """Name the sides, their hits and their losses. A draw has no winner and no loser."""
    names: dict[str, Value] = {"result": outcome.get("result", "")}
    if board.duel:
        names["margin"] = abs(board.duel.score)
    for at, side in enumerate(board.sides):
        lost = sum(unit.lost + unit.lost_earlier for unit in side.units)
        last_hits = side.roll.hits if side.roll else 0
        names[side.role] = side.faction or ""
        names[f"{side.role}-losses"] = outcome.get(f"{side.role}_loses", lost)
        names[f"{side.role}-hits"] = sum(each.hits[at] for each in board.rounds) or last_hits
    for name, role in (("winner", winner), ("loser", OPPONENT.get(winner, "draw"))):
        names[name] = names.get(role, "")
        names[f"{name}-losses"] = names.get(f"{role}-losses", 0)
    return names


def follow(table: Table, rules: Battle, given: Inputs, outcome: dict[str, Any]) -> None:
    winner = winner_of(rules, outcome)
    if winner is None or table.standalone:
        return
    board = boards.current(table)
    for side in board.sides:
        if side.faction is None:
            key = terms.NAMED_BY[side.role]
            raise Refusal(f"This battle has effects, so name the {side.role}, with {key}=.", key)
    forces = {} if rules.cards else terms.names_of(rules, given)
    names = forces | names_after(board, outcome, winner)
    already_said = len(table.narration.said)
    tracks.recompute(table)
    apply_effects(rules.effects, Scope(table, str(board.attacker.faction), names))
    board.orders += map(words.sentence, table.narration.said[already_said:])


def with_effects(battle: Procedure, rules: Battle) -> Procedure:
    if not rules.effects:
        return battle

    def rule(table: Table, given: Inputs) -> Outcome:
        outcome = battle.rule(table, given)
        follow(table, rules, given, dict(outcome or {}))
        return outcome

    model = battle.model
    if not issubclass(model, InputsWithCells):  # an effect may ask for a chart value
        model = type(model.__name__, (InputsWithCells, model), {})
    return replace(battle, rule=rule, model=model)
