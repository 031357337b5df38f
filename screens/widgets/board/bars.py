"""The bars under the two sides: a duel's score, and the odds."""

from functools import partial

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.board.state import LOW, MEDIUM, TALL, BoardPart, BoardState
from tracker.rules.odds import percent
from tracker.state.board import Duel
from tracker.views.prospects import Prospects, Share

FILLS = {"attacker": "■", None: "─", "defender": "□"}
SHORTEST_BAR = 8
WIDEST_SCORE = 20  # points to each side of level


class Bars(BoardPart):
    def draw(self, width: int, height: int) -> list[Content]:
        state = self.state
        board = state.board
        lines = [score_bar(state, board.duel, width)] if board.duel else []
        if height < LOW and (board.duel or board.verdict):
            return lines
        prospects = state.prospects
        if prospects is None:
            return [*lines, span("Odds…", DIM)] if state.awaits_odds else lines
        if len(prospects.shares) > 1:
            lines += odds_bar(state, prospects.shares, width)
        if height >= MEDIUM:
            in_a_flow = partial(styled.flow, width=width)
            room = 6 if height >= TALL else 2
            lines += styled.whole_items(details(prospects), in_a_flow, room, state.more)
        return lines


def score_bar(state: BoardState, duel: Duel, width: int) -> Content:
    """Draw a duel's score: a block for each point, from the middle towards the side ahead."""
    role = "attacker" if duel.score > 0 else "defender"
    words = span(duel.standing, state.tint(role, bold=True) if duel.score else BOLD)
    middle = (width - 1) // 2
    longest_name = max(span(side.name).cell_length for side in state.board.sides)
    word_room = max(words.cell_length, longest_name + len(" ahead by 10"))  # so that it stays put
    half = min(WIDEST_SCORE, middle - word_room - 1)
    if half < SHORTEST_BAR:  # then it is off centre
        half = max(1, min(WIDEST_SCORE, (width - words.cell_length - 2) // 2))
    points = min(half, abs(duel.score))
    lead = span("■" * points, state.tint(role))
    rest = span("·" * (half - points), DIM)
    behind = span("·" * half, DIM)
    if duel.score > 0:
        bar = styled.line(words, " ", rest, lead, "│", behind)
        indent = middle - half - words.cell_length - 1
    else:
        bar = styled.line(behind, "│", lead, rest, " ", words)
        indent = middle - half
    return bar.pad_left(max(0, min(indent, width - bar.cell_length)))


def odds_bar(state: BoardState, shares: list[Share], width: int) -> list[Content]:
    """Draw the odds as a bar, with each side's best outcome at its end, or above if narrow."""
    first = shares[0]
    last = shares[-1]
    left = span(f"{first.label} {percent(first.chance)}", style_of(state, first))
    right = span(f"{percent(last.chance)} {last.label}", style_of(state, last))
    gap = span("…" if state.awaits_odds else " ", DIM)
    room = width - left.cell_length - right.cell_length - 2
    if room >= SHORTEST_BAR:
        return [styled.line(left, " ", blocks(state, shares, room), gap, right)]
    return [styled.spread(left, right, width), styled.line(blocks(state, shares, width - 1), gap)]


def details(prospects: Prospects) -> list[Content]:
    """List the outcomes in the middle of the bar, the averages, and the rule's own notes."""
    items = []
    for share in prospects.shares[1:-1]:
        mark = f"{FILLS[share.favours]} " if share.favours else ""  # a dash would read as a minus
        items.append(span(f"{mark}{share.label} {percent(share.chance)}"))
    if not prospects.is_settled:
        averages = ", ".join(f"{each.label} {each.mean:.1f}" for each in prospects.spreads)
        if averages:
            items.append(span(f"On average: {averages}.", DIM))
    return items + [span(note, DIM) for note in prospects.notes]


def style_of(state: BoardState, share: Share) -> str:
    return state.tint(share.favours, bold=True) if share.favours else BOLD


def blocks(state: BoardState, shares: list[Share], width: int) -> Content:
    parts = []
    for share, length in zip(shares, lengths(shares, width), strict=True):
        style = state.tint(share.favours) if share.favours else DIM
        parts.append(span(FILLS[share.favours] * length, style))
    return styled.line(*parts)


def lengths(shares: list[Share], width: int) -> list[int]:
    """Share out the bar. Any possible outcome gets a block, and the likeliest takes the rest."""
    found = [max(1, round(share.chance * width)) if share.chance else 0 for share in shares]
    found[found.index(max(found))] += width - sum(found)
    return found
