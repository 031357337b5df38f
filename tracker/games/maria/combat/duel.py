"""The rules of one combat, apart from any campaign (RB 11)."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.games.maria.powers import General

ATTACKER, DEFENDER = 0, 1
TROOPS_PER_MARKER = 3  # RB 16
MAY_CHANGE_MAPS = ("france", "austria")  # RB 11.2

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

Card = int | str  # a Reserve is "R" and the value it was called. A suit's letter may come first
Army = dict[General, int]  # troops by general, the commander first


@dataclass(frozen=True)
class Run:
    """Cards that one side played in a row, and the attacker's score after them."""

    side: int
    cards: tuple[Card, ...]
    score: int


@dataclass(frozen=True)
class Defeat:
    left: Army
    lost: int
    retreat: int

    @property
    def removed(self) -> list[General]:
        return [general for general, troops in self.left.items() if not troops]

    @property
    def vp(self) -> int:
        """1 VP for every 3 troops lost, and at least 1 if a general is removed (RB 16)."""
        least = 1 if self.removed else 0
        return max(least, self.lost // TROOPS_PER_MARKER)


def opponent(side: int) -> int:
    return DEFENDER if side == ATTACKER else ATTACKER


def initial_score(armies: Sequence[Army]) -> int:
    """Subtract the defender's troops from the attacker's. Below 0, it is behind (RB 11.1)."""
    return sum(armies[ATTACKER].values()) - sum(armies[DEFENDER].values())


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
    """Give each card to the side that had the play, and return who has it next (RB 11.1)."""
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


def take_losses(army: Army, losses: int) -> Army:
    """Take losses from a stack, and return the troops that are left.

    In a mixed stack the partner loses first (RB 11.1). A stack of one power keeps both generals
    while it can (RB 6).
    """
    commander, *others = army
    total = max(0, sum(army.values()) - losses)
    if not others:
        return {commander: total}
    partner = others[0]
    if partner.power != commander.power:
        partner_keeps = max(0, army[partner] - losses)
    else:
        partner_keeps = max(1, army[partner] - losses) if total >= 2 else 0
    return {commander: total - partner_keeps, partner: partner_keeps}


def defeat(army: Army, deficit: int, can_retreat: str = "yes") -> Defeat:
    """Work out a defeat. A general who cannot retreat all the way loses all troops (RB 11.2)."""
    left = take_losses(army, deficit)
    if can_retreat == "no":
        left = dict.fromkeys(army, 0)
    elif can_retreat == "partner":
        for general in army:
            if general.power not in MAY_CHANGE_MAPS:
                left[general] = 0
    survivors = sum(left.values())
    return Defeat(left, sum(army.values()) - survivors, deficit if survivors else 0)
