"""The battle's two inputs that read more than a plain field does: its cards, and the retreat."""

import re
from typing import Any

from tracker import words
from tracker.games.maria.combat.duel import SUITS
from tracker.rules.fields import Choice, Dice, Given
from tracker.state.table import Table

VALUES = (*range(2, 11), *(f"R{value}" for value in range(1, 9)))  # RB 8
WITH_SUITS = tuple(f"{letter}{value}" for letter in SUITS for value in VALUES)
RETREATS = {"yes": "yes", "no": "no", "partner": "partner cannot follow"}
RETREAT_SYNONYMS = {"open": "yes", "blocked": "no", "parted": "partner"}


class Cards(Dice):
    """Cards in the order played. A suit's letter may stand before any of them, as in `d10`."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return super().parse(re.sub(r"(?i)(?<=[cdhs])t", "10", text), table, given)


class Retreat(Choice):
    """Whether the loser can retreat. It also takes the words that earlier releases stored."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        synonyms = words.matches(text, {word: word for word in RETREAT_SYNONYMS})
        return super().parse(RETREAT_SYNONYMS[synonyms[0]] if synonyms else text, table, given)


CARDS = Cards(
    "Cards",
    VALUES + WITH_SUITS,
    (("t", 10),),
    rule="a card is 2 to 10, or a Reserve called R1 to R8, with c, d, h or s first for its suit",
    help="Both sides' cards, in order. R6 is a Reserve called 6. To note a side's suit, put "
    "c, d, h or s before one card: d9",
    in_turn=True,
    stop=True,
)
RETREAT = Retreat(
    "Loser can retreat",
    RETREATS,
    help="With no path, the loser loses all. So does a partner who may not change maps",
)
