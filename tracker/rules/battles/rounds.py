"""What all battles by rounds share: their inputs, their board, and when they are over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from tracker import words
from tracker.errors import Refusal
from tracker.rules.battles import boards
from tracker.rules.fields import Faction, Force, Given
from tracker.rules.odds import Odds
from tracker.state.board import Board, Roll, Round
from tracker.state.table import Table

T = TypeVar("T")

OPPONENT = {"attacker": "defender", "defender": "attacker"}
NO_RETREAT = "no"


def who_may_retreat(table: Table, given: Given) -> list[str]:
    return [NO_RETREAT, given.get("against", "defender"), given.get("by", "attacker")]


class SideOrRole(Faction):
    """A field that offers the sides by name, and takes "attacker" and "defender" too."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        roles = {role: role for role in OPPONENT}
        if words.matches(text, roles) and not words.matches(text, self.options(table, given)):
            return words.pick(text, roles, self.noun)
        return super().parse(text, table, given)


RETREAT = SideOrRole("Retreat", who_may_retreat, "choice", asked=True)


def role_of(board: Board, answer: str) -> str:
    """The side that a faction is on. Any other answer stays as it is."""
    roles = {board.attacker.faction: "attacker", board.defender.faction: "defender"}
    return roles.get(answer, answer)


@dataclass
class Position(Generic[T]):
    """Both armies as a battle opens, or after a round."""

    attacker: T
    defender: T
    rounds_fought: int
    winner: str | None


def latest_of(positions: Iterator[Position[T]]) -> Position[T]:
    """Return the position after the last whole round. Refuse a battle that cannot open."""
    latest = next(positions)
    with suppress(Refusal):
        for position in positions:
            latest = position
    return latest


def for_round(typed: Sequence[T | None], number: int) -> T | None:
    """What was typed for that round, if anything. The first is round 1."""
    return typed[number - 1] if number <= len(typed) else None


def verdict(attackers: int, defenders: int, rounds_left: float) -> str | None:
    """Who has won, given the units that are left. None while the battle goes on."""
    if attackers and defenders:
        return None if rounds_left > 0 else "draw"
    if attackers:
        return "attacker"
    if defenders:
        return "defender"
    return "draw"


def begin_round(board: Board, number: int) -> None:
    board.round = number
    for side in board.sides:
        side.lost = ""
        side.allies = {}
        for unit in side.units:
            unit.lost_earlier += unit.lost
            unit.lost = 0


def end_round(table: Table, hits: tuple[int, int], left: tuple[Force, Force]) -> None:
    """Note a round on the board and in the log. In each pair the attacker's comes first."""
    board = boards.current(table)
    number = board.round or 1
    attackers, defenders = (boards.in_words(table, force) for force in left)
    table.show(f"Round {number} leaves {attackers or 'nothing'} against {defenders or 'nothing'}.")
    board.rounds.append(Round(number, hits, (attackers, defenders)))


def refuse_more_rounds(table: Table, last: int, typed_rounds: int) -> None:
    """Refuse rounds that are typed past a battle's end. A replay drops them instead."""
    if last < typed_rounds and not table.replay:
        raise Refusal(f"The battle ended in round {last}, but {typed_rounds} rounds are given.")


def name_who_may_retreat(board: Board, retreat: str) -> None:
    """Say who is asked about a retreat: the defender, and then the attacker."""
    decider = board.attacker if role_of(board, retreat) == "attacker" else board.defender
    board.deciders["retreat"] = decider.faction
    if retreat == NO_RETREAT:
        board.seconders["retreat"] = board.attacker.faction


def winner_by_retreat(table: Table, retreat: str) -> str | None:
    """Decide a battle by a retreat, after a round that has decided nothing."""
    table.offer("retreat", "Does anyone retreat? The defender decides first.", NO_RETREAT)
    return OPPONENT.get(role_of(boards.current(table), retreat))


def fallen_in(table: Table, number: int) -> dict[str, Roll]:
    """By side, the dice of that round which the odds are to take as given."""
    return {side: roll for side, roll in table.fallen.items() if roll.round == number}


def from_round(odds: Odds, rounds_fought: int) -> Odds:
    """Says which rounds the odds leave behind."""
    if not rounds_fought:
        return odds
    fought = words.count(rounds_fought, "round")
    return replace(odds, notes=[f"The odds are for the units left after {fought} of this battle."])
