"""The result, and what to do on the board. It is never cut: the other parts give way."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, KEY, span
from screens.widgets.board.showing import LOW, MEDIUM, TALL, BoardPart, Showing


class Orders(BoardPart):
    def draw(self, width: int, height: int) -> list[Content]:
        showing = self.showing
        if showing.is_over and height >= MEDIUM:
            lines = as_list(showing, width)
        else:
            lines = as_prose(showing, width)
        if height >= LOW:
            lines += styled.wrap(" ".join(showing.board.notes), width, DIM)
        if height >= TALL and lines and not showing.is_over:
            lines.insert(0, styled.BLANK)
        if height >= (LOW if showing.is_over else MEDIUM):
            changes = styled.flow((span(each, DIM) for each in showing.changes), width, " · ")
            lines += styled.at_most(changes, 2, width)
        return lines


def verdict_of(showing: Showing) -> Content:
    verdict = showing.board.verdict
    if showing.is_over:
        return span(f"✓ {verdict or 'Done.'}", f"{GOOD} {BOLD}")
    return span(verdict, BOLD)


def as_list(showing: Showing, width: int) -> list[Content]:
    board = showing.board
    lines = [styled.BLANK, *styled.wrap(verdict_of(showing), width)]
    if board.to_do:
        lines.append(span("On the board:", KEY))
    for order in board.to_do:
        lines += styled.wrap(styled.line(span("  • ", KEY), order), width, indent=4)
    return lines


def as_prose(showing: Showing, width: int) -> list[Content]:
    board = showing.board
    verdict = verdict_of(showing)
    to_do = span(" ".join(board.to_do))
    if board.duel and board.duel.to_play and not showing.is_over:
        stopping = board.side(board.duel.to_play).name
        parts = [span(f"If {stopping} stops:", KEY), verdict, to_do]
    elif to_do:
        lead = "On the board so far:" if showing.is_partial else "On the board:"
        parts = [verdict, span(lead, KEY), to_do]
    else:
        parts = [verdict]
    return styled.wrap(styled.join(filter(None, parts), " "), width)
