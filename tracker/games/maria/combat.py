"""The rules of one combat, apart from any campaign."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.games.maria.powers import General

ATTACKER, DEFENDER = 0, 1
TROOPS_PER_MARKER = 3

Card = int | str  # a Reserve is "R" and the value it was called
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
        return self.lost // TROOPS_PER_MARKER or int(bool(self.removed))


def worth(card: Card) -> int:
    return card if isinstance(card, int) else int(card[1:])


def play_cards(score: int, cards: Sequence[Card]) -> tuple[list[Run], int]:
    """Deals the cards out to whoever had the play. Also returns who has it afterwards."""
    side = DEFENDER if score > 0 else ATTACKER
    runs: list[Run] = []
    for card in cards:
        sign = 1 if side == ATTACKER else -1
        score += sign * worth(card)
        earlier = runs.pop().cards if runs and runs[-1].side == side else ()
        runs.append(Run(side, (*earlier, card), score))
        if sign * score >= 0:
            side = 1 - side
    return runs, side


def suffer(army: Army, losses: int) -> Army:
    """In a mixed stack the partner pays first. One power keeps both generals while it can."""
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


def defeat(army: Army, deficit: int, retreat: str = "open") -> Defeat:
    left = suffer(army, deficit)
    if retreat == "blocked":
        left = dict.fromkeys(army, 0)
    elif retreat == "parted":
        left = {each: n * (each.power in ("france", "austria")) for each, n in left.items()}
    survivors = sum(left.values())
    return Defeat(left, sum(army.values()) - survivors, deficit if survivors else 0)
