"""The facts that every game has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tracker.state import paths
from tracker.state.facts import Carry, Count, Fact, FactionId, Flag, Numbered

Lapses = Literal["never", "step", "turn"]
"""When a follow-up that nobody took up is dropped: as play leaves the step or the turn."""
Pile = Literal["deck", "discards", "table", "removed"]
"""Where a card is. One in a hand counts as in the deck."""


@dataclass(frozen=True)
class Result:
    winner: tuple[str, ...]
    reason: str
    by_score: bool  # it follows any points that come in late
    waits_for: tuple[str, ...] = ()  # the keys of the to-dos that must be done to name a winner
    all_lose: bool = False  # without this, a result that names no winner is a draw


@dataclass(frozen=True)
class Owed:
    """A to-do, with the procedure that does it and the inputs for that procedure."""

    text: str
    procedure: str
    inputs: Mapping[str, str]
    follows: bool = False  # it is what a result names as the next thing to do
    lapses: Lapses = "never"


@dataclass(frozen=True)
class Standing:
    """Who holds a named thing, and how it is marked."""

    holder: str
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class CardRecord:
    """Where a card last went, and who played it there if anyone did."""

    pile: Pile
    turn: int
    by: str = ""
    how: str = ""  # in words, as in "as an event"


TURN = Fact[int](paths.TURN, Carry.POSITION)
STEP = Fact[str](paths.STEP, Carry.POSITION)
GO = Count[()](paths.GO, Carry.POSITION)  # goes taken in a step that has several
ACTIVE = Fact[tuple[str, ...]](paths.ACTIVE, Carry.DERIVED)
ORDER = Fact[tuple[str, ...]](paths.ORDER)
RESULT = Fact[Result](paths.RESULT)
DONE = Fact[tuple[str, ...]](paths.DONE)  # the step's procedure, once used
DICE = Count[()](paths.DICE, Carry.REPLACE)  # how many of the app's dice have been rolled

CELL = Fact[int | str, str](paths.CELL + "{place}")  # TABLE/ROW/COLUMN, as a player typed it
OPTION = Fact[str, str](paths.OPTION + "{option}")  # as it was changed during play
FIRST_ENTRY = Fact[int, str]("once/{happening}")  # the entry that recorded it
OWED = Fact[Owed, str](paths.OWED + "{key}")
ADJUSTMENT = Count[FactionId, str]("correction/{faction}/{track}")  # by hand, of a derived track
SEAT = Fact[str, FactionId](paths.SEAT + "{faction}")  # the seat that runs it
PLAYER = Fact[str, str](paths.PLAYER + "{seat}")  # the person's name
SHOWN = Flag[str](paths.SHOWN + "{path}")  # that secret is revealed
PRIVATE_NOTE = Numbered[tuple[int, str], FactionId](paths.SECRET + "{faction}/note/{number}")

# A register of named things
STANDING = Fact[Standing, str, str]("named/{register}/{name}")  # if it has changed since the start
CONFIRMED = Flag[str, str]("confirmed/{register}/{name}")  # since its count last fell unnamed
UNNAMED_LOSSES = Count[str, str]("unnamed-losses/{register}/{count}")  # that are yet to be labelled
NAMED_FROM_START = Flag[str]("named-from-start/{register}")  # without it, every name is in doubt

# A deck
CARD = Fact[CardRecord, str, str]("deck/{deck}/{card}")  # if it has moved since the start

# A sealed choice
ANSWER = Fact[str, FactionId, str](paths.SECRET + "{faction}/sealed/{choice}")
NO_ANSWER = Flag[str, FactionId]("no-answer/{choice}/{faction}")  # it has said that it has none
TURNED_UP = Fact[str, str, FactionId](paths.TURNED_UP + "{choice}/{faction}")  # the latest shown
