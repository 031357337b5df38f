"""What a command says of itself, for the log and for a form."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from saves.models import Roll
from tracker import words
from tracker.state.board import Board
from tracker.state.replay import Faces

Place = tuple[str, str, str]
"""A printed table, with a row and a column of it."""


@dataclass
class Throw:
    key: str  # the field that takes its dice
    typed: Faces
    untyped: Faces  # the app's, or those that a replay added


@dataclass
class Narration:
    """Everything about a command but its effects."""

    said: list[str] = field(default_factory=list)
    whispered: dict[str, list[str]] = field(default_factory=dict)
    working: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    goes_on: bool = False  # a form asks for another round
    offers: dict[str, tuple[str, str]] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    dice_numbers: list[int] = field(default_factory=list)  # if not the next of the campaign's
    skipped: list[str] = field(default_factory=list)  # the working's lines on dice left unused
    factions: list[str] = field(default_factory=list)
    procedure: str | None = None
    command: str = ""
    inputs: dict[str, str] | None = None
    filled: tuple[str, ...] | None = None  # the inputs that nobody typed
    outcome: dict[str, Any] | None = None
    marked: Place | None = None
    board: Board | None = None  # of a battle
    pieces: Counter[tuple[str, str]] = field(default_factory=Counter)  # by owner and kind
    due_at: dict[str, tuple[int, str]] = field(default_factory=dict)  # to-dos' turns and steps
    wanted: Place | None = None  # a missing cell, for a form to ask for
    reveals: list[str] = field(default_factory=list)  # whose secrets it makes public
    wrote_to: list[str] = field(default_factory=list)  # whose secrets it set, changed or not
    private_warnings: dict[str, list[str]] = field(default_factory=dict)  # by faction
    private_to: str | None = None  # whose secret the command's own words are

    @property
    def text(self) -> str:
        *rest, last = self.said or [""]
        return " ".join([*map(words.sentence, rest), last])

    @property
    def all_warnings(self) -> list[str]:
        """The warnings for whoever is typing the command, their private ones included."""
        return [*self.warnings, *self.private_warnings.get(self.private_to or "", ())]
