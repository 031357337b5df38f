"""The result, and what to do on the board. The other parts shrink so that it is never cut."""

from functools import partial

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, KEY, span
from screens.widgets.board.state import LOW, MEDIUM, TALL, BoardPart, BoardState
from tracker.state.board import Board


class Instructions(BoardPart):
    def draw(self, width: int, height: int) -> list[Content]:
        state = self.state
        if state.is_over and height >= MEDIUM:
            lines = as_list(state, width)
        else:
            lines = as_prose(state, width)
        if height >= LOW:
            lines += styled.wrap(all_losses(state.board), width)
            lines += styled.wrap(" ".join(state.board.notes), width, DIM)
        if height >= TALL and lines and not state.is_over:
            lines.insert(0, styled.BLANK)
        if state.board.lists_changes and height >= (LOW if state.is_over else MEDIUM):
            changes = [span(each, DIM) for each in state.changes]
            in_a_flow = partial(styled.flow, width=width, gap=" · ")
            lines += styled.whole_items(
                changes, in_a_flow, 2, state.more or span("more in the log")
            )
        return lines


def has_earlier_losses(board: Board) -> bool:
    return any(unit.lost_earlier for side in board.sides for unit in side.units)


def rounds_covered(board: Board) -> str:
    """Say which rounds the removals are for, in a battle that has more than one."""
    if not board.round or not board.removals or (board.round == 1 and board.verdict):
        return ""
    if board.round == 1 or has_earlier_losses(board):
        return f", for round {board.round}"
    return f", for rounds 1 to {board.round}"


def all_losses(board: Board) -> str:
    """Add up a decided battle's losses, for those who take the pieces off only at its end."""
    if not (board.verdict and has_earlier_losses(board)):
        return ""
    totals = []
    for side in board.sides:
        lost = {unit.name: unit.lost + unit.lost_earlier - unit.withdrawn for unit in side.units}
        listed = ", ".join(f"{name} {count}" for name, count in lost.items() if count)
        totals.append(f"{side.name}: {listed or 'nothing'}")
    return f"Lost in all rounds · {' · '.join(totals)}"


def verdict_of(state: BoardState) -> Content:
    verdict = state.board.verdict
    if state.is_over:
        return styled.line(span("✓ ", GOOD), span(verdict or "Done.", BOLD))
    return span(verdict, BOLD)


def as_list(state: BoardState, width: int) -> list[Content]:
    board = state.board
    lines = [styled.BLANK, *styled.wrap(verdict_of(state), width)]
    if board.to_do:
        lines.append(span(f"On the board{rounds_covered(board)}:", KEY))
    for order in board.to_do:
        lines += styled.wrap(styled.line(span("  • ", KEY), order), width, indent=4)
    return lines


def as_prose(state: BoardState, width: int) -> list[Content]:
    board = state.board
    verdict = verdict_of(state)
    to_do = span(" ".join(board.to_do))
    if board.duel and board.duel.to_play and not state.is_over:
        stopping = board.side(board.duel.to_play).name
        parts = [span(f"If {stopping} stops:", KEY), verdict, to_do]
    elif to_do:
        so_far = " so far" if state.is_partial else ""
        lead = f"On the board{so_far}{rounds_covered(board)}:"
        parts = [verdict, span(lead, KEY), to_do]
    else:
        parts = [verdict]
    return styled.wrap(styled.join(filter(None, parts), " "), width)
