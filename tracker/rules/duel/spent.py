"""The points of each suit that a faction has played in battles, which anyone could have noted."""

from collections.abc import Sequence

from tracker.rules.duel.cards import Card, is_reserve, suit_of, worth
from tracker.state.facts import Amounts, Carry, Fact, FactionId
from tracker.state.table import Table

SPENT = Fact[Amounts, FactionId, str]("spent/{power}/{suit}", Carry.DIFFERENCE)  # by turn


def note_cards(table: Table, power: str, cards: Sequence[Card]) -> None:
    """Add up what one side played, if any of its cards names the suit. A Reserve has no suit."""
    suits = list(dict.fromkeys(filter(None, map(suit_of, cards))))
    if len(suits) > 1:
        table.warn(f"{table.name(power)} can play only one suit here. All count as {suits[0]}.")
    points = sum(worth(card) for card in cards if not is_reserve(card))
    if suits and points:
        by_turn = dict(SPENT.get(table, power, suits[0]) or {})
        turn = str(table.turn)
        by_turn[turn] = by_turn.get(turn, 0) + points
        SPENT.set(table, power, suits[0], to=by_turn)


def spent(table: Table, power: str) -> dict[str, dict[int, int]]:
    """Find the points that a power has played in battles, by suit and then by turn."""
    return {
        suit: {int(turn): points for turn, points in by_turn.items()}
        for suit, by_turn in SPENT.all(table, power).items()
        if by_turn
    }


def spent_cards(table: Table, power: str) -> str:
    parts = []
    for suit, by_turn in spent(table, power).items():
        total = sum(by_turn.values())
        latest = max(by_turn)
        share = "" if by_turn[latest] == total else f"{by_turn[latest]} in "
        parts.append(f"{total} in {suit} ({share}turn {latest})")
    return f"has spent {', '.join(parts)}" if parts else ""
