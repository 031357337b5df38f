"""The cards of a duel: what there are, how they are typed, and how they move the score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tracker.rules.fields import Dice, Given
from tracker.state.table import Table

ATTACKER, DEFENDER = 0, 1
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

Card = int | str  # a Reserve is "R" and the value it was called. A suit's letter may come first


@dataclass(frozen=True)
class Pack:
    """A game's cards. Each deck has one of every value in every suit, and some Reserves."""

    lowest: int
    highest: int
    reserve: int  # the most that a Reserve can be called; 0 where there are none
    reserves: int  # in a deck
    suits: int
    decks: int
    hand: str | None  # the track that counts a faction's cards

    @property
    def values(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def size(self) -> int:
        return self.decks * (self.suits * len(self.values) + self.reserves)

    @property
    def letters(self) -> tuple[tuple[str, Card], ...]:
        return (("t", 10),) if 10 in self.values else ()

    @property
    def rule(self) -> str:
        return f"a card is {self.lowest} to {self.highest}"

    def take(self, table: Table, faction: str, count: int) -> None:
        """Take cards off a faction's hand, if the game counts it."""
        if self.hand and table.setup.has(faction, self.hand):
            table.drop(faction, self.hand, count)


class Cards(Dice):
    """Cards in the order played. A suit's letter may stand before any of them, as in `d10`."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        before_ten = "cdhsr" if "R10" in self.faces else "cdhs"
        return super().parse(re.sub(rf"(?i)(?<=[{before_ten}])t", "10", text), table, given)


def cards_field(pack: Pack) -> Cards:
    values = (*pack.values, *(f"R{value}" for value in range(1, pack.reserve + 1)))
    with_suits = (f"{letter}{value}" for letter in SUITS for value in values)
    called = min(6, pack.reserve)
    reserves = f", or a Reserve called R1 to R{pack.reserve}" if called else ""
    example = f"R{called} is a Reserve called {called}. " if called else ""
    return Cards(
        "Cards",
        (*values, *with_suits),
        pack.letters,
        rule=f"{pack.rule}{reserves}, with c, d, h or s first for its suit",
        help=f"Type both sides' cards one after another. Enter ends the battle. {example}"
        f"To note a suit, put c, d, h or s first: d{9 if 9 in pack.values else pack.highest}",
        in_turn=True,
        stop=True,
    )


@dataclass(frozen=True)
class Run:
    """Cards that one side played in a row, and the attacker's score after them."""

    side: int
    cards: tuple[Card, ...]
    score: int


def opponent(side: int) -> int:
    return DEFENDER if side == ATTACKER else ATTACKER


def worth(card: Card) -> int:
    return int(face_of(card).removeprefix("R"))


def suit_of(card: Card) -> str:
    """Name a card's suit, or return "" if none was typed."""
    return SUITS.get(str(card)[0], "")


def face_of(card: Card) -> str:
    """Write a card without its suit."""
    return str(card)[1:] if suit_of(card) else str(card)


def is_reserve(card: Card) -> bool:
    return face_of(card).startswith("R")


def play_cards(score: int, cards: Sequence[Card]) -> tuple[list[Run], int]:
    """Give each card to the side that had the play, and return who has it next."""
    side = DEFENDER if score > 0 else ATTACKER
    runs: list[Run] = []
    for card in cards:
        sign = 1 if side == ATTACKER else -1
        score += sign * worth(card)
        earlier = runs.pop().cards if runs and runs[-1].side == side else ()
        runs.append(Run(side, (*earlier, card), score))
        if sign * score >= 0:
            side = opponent(side)
    return runs, side
