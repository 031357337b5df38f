"""The result, and what to do on the board. The other parts shrink so that it is never cut."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, KEY, span
from screens.widgets.board.state import LOW, MEDIUM, TALL, BoardPart, BoardState


class Instructions(BoardPart):
    def draw(self, width: int, height: int) -> list[Content]:
        state = self.state
        if state.is_over and height >= MEDIUM:
            lines = as_list(state, width)
        else:
            lines = as_prose(state, width)
        if height >= LOW:
            lines += styled.wrap(" ".join(state.board.notes), width, DIM)
        if height >= TALL and lines and not state.is_over:
            lines.insert(0, styled.BLANK)
        if state.board.lists_changes and height >= (LOW if state.is_over else MEDIUM):
            changes = styled.flow((span(each, DIM) for each in state.changes), width, " · ")
            lines += styled.at_most(changes, 2, width)
        return lines


def verdict_of(state: BoardState) -> Content:
    verdict = state.board.verdict
    if state.is_over:
        return span(f"✓ {verdict or 'Done.'}", f"{GOOD} {BOLD}")
    return span(verdict, BOLD)


def as_list(state: BoardState, width: int) -> list[Content]:
    board = state.board
    lines = [styled.BLANK, *styled.wrap(verdict_of(state), width)]
    if board.to_do:
        lines.append(span("On the board:", KEY))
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
        lead = "On the board so far:" if state.is_partial else "On the board:"
        parts = [verdict, span(lead, KEY), to_do]
    else:
        parts = [verdict]
    return styled.wrap(styled.join(filter(None, parts), " "), width)
