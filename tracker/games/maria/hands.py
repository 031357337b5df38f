"""The chance that unseen cards hold enough points of one suit."""

from functools import lru_cache
from math import comb
from typing import Annotated

from tracker import words
from tracker.rules.fields import Number
from tracker.rules.odds import Odds, chance, percent
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

DECKS, DECK = 4, 38
USEFUL = (*range(2, 11), 8, 8) * DECKS  # one suit and the Reserves, at their highest
CARDS = DECKS * DECK


@lru_cache(maxsize=1)
def sums() -> list[dict[int, int]]:
    """For each number of useful cards, the ways to reach each total."""
    ways: list[dict[int, int]] = [{0: 1}, *({} for _ in USEFUL)]
    for seen, value in enumerate(USEFUL):
        for held in range(seen, -1, -1):
            for total, count in ways[held].items():
                ways[held + 1][total + value] = ways[held + 1].get(total + value, 0) + count
    return ways


def hand_odds(cards: int, need: int) -> Odds:
    cards = min(cards, CARDS)
    enough = sum(
        comb(CARDS - len(USEFUL), cards - held) * sum(n for t, n in ways.items() if t >= need)
        for held, ways in enumerate(sums()[: cards + 1])
    )
    total = comb(CARDS, cards)
    return Odds({"enough": chance(enough, total), "short": chance(total - enough, total)})


class Hand(Inputs):
    cards: Annotated[int, Number("Unseen cards", high=CARDS)]
    need: Annotated[int, Number("Points needed", high=999)]


@procedure("Odds of a hand", odds=lambda table, given: hand_odds(given.cards, given.need))
def hand(table: Table, given: Hand) -> Outcome:
    """How likely unseen cards from the four full decks are to hold so many points in one suit."""
    enough = hand_odds(given.cards, given.need).outcomes["enough"]
    cards = words.count(given.cards, "unseen card")
    table.say(f"{cards} reach {given.need} in one suit {percent(enough)} of the time")
    return {"enough": enough}
