"""Dice and cards, in as large a size as there is room for."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, PLAIN, span
from tracker.state.board import Die, Face, Roll

SINGLE_FRAME = tuple("╭─╮│╰╯")
DOUBLE_FRAME = tuple("╔═╗║╚╝")  # a hit
LARGE_INSIDE = 7
SHORT_NAME = 3  # letters of a symbol's name, where the whole does not fit
PIPS = {
    "1": ("     ", "  ●  ", "     "),
    "2": ("●    ", "     ", "    ●"),
    "3": ("●    ", "  ●  ", "    ●"),
    "4": ("●   ●", "     ", "●   ●"),
    "5": ("●   ●", "  ●  ", "●   ●"),
    "6": ("●   ●", "●   ●", "●   ●"),
}


class PieceSize(Enum):
    LARGE = auto()
    MEDIUM = auto()
    SMALL = auto()
    BARE = auto()  # one line, with no frames


class Piece(NamedTuple):
    face: str  # empty for a die that is not down yet
    style: str = PLAIN
    is_hit: bool = False
    is_card: bool = False
    has_pips: bool = True


def dice_of(roll: Roll, hit_style: str) -> list[Piece]:
    """Return a roll's dice, with any hit that does no harm dimmed."""
    pieces = dice_as_thrown(roll, hit_style)
    for place in roll.harmless:
        pieces[place] = Piece(pieces[place].face, DIM)
    return pieces


def dice_as_thrown(roll: Roll, hit_style: str) -> list[Piece]:
    """Return a roll's dice. If only the hits were given, each die is a tick or a dash."""
    if roll.counted is not None:
        hits = [Piece("✓", hit_style, is_hit=True)] * roll.counted
        return hits + [Piece("-")] * (roll.count - roll.counted)
    down = [
        Piece(
            face_of(die, roll),
            hit_style if die.is_hit else PLAIN,
            die.is_hit,
            has_pips=roll.has_pips,
        )
        for die in roll.dice
    ]
    return down + [Piece("", DIM)] * roll.due


def face_of(die: Die, roll: Roll) -> str:
    """Return a die's number, or its symbol's name."""
    if isinstance(die.face, int):
        return str(die.face)
    return "-" if die.face == roll.miss else die.face.capitalize()


def cards_of(cards: list[Face], style: str) -> list[Piece]:
    return [Piece(str(card), style, is_card=True) for card in cards]


@lru_cache(maxsize=64)
def lay_out(pieces: tuple[Piece, ...], size: PieceSize, width: int) -> list[Content]:
    """Draw the pieces, with symbols' names in full if that takes no more lines."""
    shortened = [piece._replace(face=piece.face[:SHORT_NAME]) for piece in pieces]
    short = in_rows(shortened, size, width)
    in_full = (in_rows(pieces, each, width) for each in (size, PieceSize.BARE))
    return next((lines for lines in in_full if len(lines) <= len(short)), short)


def in_rows(pieces: Sequence[Piece], size: PieceSize, width: int) -> list[Content]:
    """Draw the pieces side by side, in as many rows as they need."""
    if size is PieceSize.BARE:
        return styled.flow(map(bare, pieces), width, " ")
    rows: list[list[list[Content]]] = []
    room = 0
    for piece in pieces:
        picture = framed(piece, size)
        if picture[0].cell_length > room:
            rows.append([])
            room = width
        rows[-1].append(picture)
        room -= picture[0].cell_length
    return [styled.line(*parts) for row in rows for parts in zip(*row, strict=True)]


def bare(piece: Piece) -> Content:
    face = piece.face or "_"
    return span(f"[{face}]" if piece.is_hit else face, piece.style)


def inside_of(piece: Piece, size: PieceSize) -> list[str]:
    face = piece.face
    if piece.is_card and size is PieceSize.LARGE:
        return [face.ljust(5), " " * 5, face.rjust(5)]
    if piece.is_card:
        return [face.rjust(2)]
    if size is PieceSize.LARGE:
        rows = PIPS[face] if piece.has_pips and face in PIPS else ("", face, "")
        return [row.center(max(LARGE_INSIDE, len(face))) for row in rows]
    return [face.center(3 if size is PieceSize.MEDIUM else 1)]


@lru_cache(maxsize=256)
def framed(piece: Piece, size: PieceSize) -> list[Content]:
    frame = DOUBLE_FRAME if piece.is_hit else SINGLE_FRAME
    top_left, across, top_right, down, bottom_left, bottom_right = frame
    inside = inside_of(piece, size)
    edge = across * len(inside[0])
    wall = span(down, piece.style)
    face_style = piece.style if piece.is_hit else BOLD
    return [
        span(f"{top_left}{edge}{top_right}", piece.style),
        *(styled.line(wall, span(row, face_style), wall) for row in inside),
        span(f"{bottom_left}{edge}{bottom_right}", piece.style),
    ]
