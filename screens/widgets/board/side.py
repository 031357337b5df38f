"""One side of a battle: its units and their losses, over its dice or cards."""

from enum import Enum, auto
from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, KEY, span
from screens.widgets.board import pieces
from screens.widgets.board.pieces import Piece, PieceSize
from screens.widgets.board.state import BoardPart, BoardState
from tracker import words
from tracker.rules.dice import count_dice
from tracker.state.board import Roll, Side, Unit


class ForceStyle(Enum):
    """How a force is written."""

    WHOLE = auto()  # a line for each kind
    PIECES = auto()  # with leaders and the like beside the other kinds
    BRIEF = auto()  # in a flow, with no counters


class Layout(NamedTuple):
    size: PieceSize  # of the dice or cards
    force_style: ForceStyle
    explains: bool = True  # it says where the dice come from


LAYOUTS = [  # from the best to the smallest
    Layout(PieceSize.LARGE, ForceStyle.WHOLE),
    *(
        Layout(size, each)
        for size in (PieceSize.MEDIUM, PieceSize.SMALL, PieceSize.BARE)
        for each in ForceStyle
    ),
    Layout(PieceSize.BARE, ForceStyle.BRIEF, explains=False),
]


class SidePanel(BoardPart):
    def __init__(self, role: str) -> None:
        super().__init__(classes="panel")
        self.role = role

    def draw(self, width: int, height: int) -> list[Content]:
        state = self.state
        side = state.board.side(self.role)
        layout = best_layout(state, width, height)
        force = force_lines(state, side, layout, width)
        thrown = throw_lines(state, side, layout, width)
        self.caption(self.title(side, width), standing(state, side))
        if len(force) + len(thrown) > height:
            force = styled.at_most(force, max(1, height - len(thrown)), width)
        gap = [styled.BLANK] * (height - len(force) - len(thrown))
        return styled.at_most(force + gap + thrown, height, width)

    def title(self, side: Side, width: int) -> Content:
        style = self.state.tint(side.role, bold=True)
        pointer = "▶ " if self.state.asked == side.role else ""
        room = width + self.styles.gutter.width - 6  # less the corners and what stands beside them
        choices = [span(each, style) for each in (pointer + side.title, pointer + side.name)]
        return next((each for each in choices if each.cell_length <= room), span(side.name, style))


def best_layout(state: BoardState, width: int, height: int) -> Layout:
    """Pick the best layout that fits both sides, so that their dice are the same size."""

    def fits(side: Side, layout: Layout) -> bool:
        force = force_lines(state, side, layout, width)
        return len(force) + len(throw_lines(state, side, layout, width)) <= height

    fitting = (
        layout for layout in LAYOUTS if all(fits(side, layout) for side in state.board.sides)
    )
    return next(fitting, LAYOUTS[-1])


def standing(state: BoardState, side: Side) -> Content:
    """Return the words under a side: its hits, or that it is to play."""
    duel = state.board.duel
    if duel and duel.to_play == side.role and not state.is_over:
        return span(f"▶ to play {side.note}".rstrip(), KEY)
    roll = side.roll
    if roll and roll.has_begun and roll.miss is not None:
        ignored = f", {len(roll.harmless)} ignored" if roll.harmless else ""
        return span(words.count(roll.hits, "hit") + ignored, state.tint(side.role, bold=True))
    return span(side.note, BOLD)


def force_lines(state: BoardState, side: Side, layout: Layout, width: int) -> list[Content]:
    units = side.units
    if layout.force_style is ForceStyle.BRIEF:
        return styled.flow(
            (styled.line(f"{each.name} ", strength(each)) for each in units), width, ", "
        )
    if layout.force_style is ForceStyle.PIECES and side.roll and side.roll.miss is not None:
        units = [unit for unit in units if unit.is_piece] or units
    name_width = max((span(unit.name).cell_length for unit in units), default=0)
    figure_width = max((strength(unit).cell_length for unit in units), default=0)
    room = width - name_width - figure_width - 3
    lines = []
    for unit in units:
        name = styled.fit(span(unit.name), name_width)
        row = styled.line(name, " ", styled.fit(strength(unit), figure_width))
        if unit.is_piece and (unit.count or 0) <= room:
            row = styled.line(row, "  ", counters(unit, state.tint(side.role)))
        lines += styled.wrap(row.rstrip(), width)
    for unit in (each for each in side.units if each not in units):
        add_to_a_line(lines, styled.line(f"{unit.name} ", strength(unit)), width)
    return lines


def add_to_a_line(lines: list[Content], extra: Content, width: int) -> None:
    """Put something at the right of the first line that has room, or else on a new line."""
    for at, line in enumerate(lines):
        if line.cell_length + extra.cell_length + 2 <= width:
            lines[at] = styled.spread(line, extra, width)
            return
    lines.append(extra)


def strength(unit: Unit) -> Content:
    """Write a unit's strength, as in "4", or "4→3" once one is lost."""
    if unit.count is None:
        return span("?", DIM)
    before = unit.count - unit.lost_earlier
    return span(f"{before}→{unit.left}" if unit.lost else before, BOLD)


def counters(unit: Unit, style: str) -> Content:
    left = span("■" * (unit.left - unit.damaged) + "□" * unit.damaged, style)
    return styled.line(left, span("×" * unit.lost, ERROR), span("·" * unit.lost_earlier, DIM))


def pieces_of(state: BoardState, side: Side) -> list[Piece]:
    if side.roll:
        return pieces.dice_of(side.roll, state.tint(side.role, bold=True))
    return pieces.cards_of(side.cards, state.tint(side.role))


def throw_lines(state: BoardState, side: Side, layout: Layout, width: int) -> list[Content]:
    lines = pieces.lay_out(tuple(pieces_of(state, side)), layout.size, width)
    if side.roll is None or not layout.explains:
        return lines
    return styled.wrap(explained(side.roll), width, DIM) + lines


def explained(roll: Roll) -> str:
    """Say how many dice a side throws, and why."""
    count = count_dice(roll.count)
    if roll.next_up:
        return f"{count}. Next: {roll.next_up}"
    if not roll.why:
        return count
    if roll.why == f"{roll.count} base":
        return f"{count}, no bonus"
    if " + " in roll.why:
        return f"{count}: {roll.why}"
    return f"{count} ({roll.why.removeprefix(f'{roll.count} ')})"
