"""The chance that unseen cards hold enough points of one suit."""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import Annotated

from tracker import words
from tracker.rules.fields import Number
from tracker.rules.odds import Odds, chance, percent
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# RB 1, 8
DECKS = 4
CARDS_IN_A_DECK = 38
USEFUL = (*range(2, 11), 8, 8) * DECKS  # one suit and the Reserves, at their highest
CARDS = DECKS * CARDS_IN_A_DECK


@lru_cache(maxsize=1)
def sums() -> list[Counter[int]]:
    """Count, for each number of useful cards held, the ways to reach each total of points."""
    ways = [Counter[int]() for _ in range(len(USEFUL) + 1)]
    ways[0][0] = 1
    for seen, value in enumerate(USEFUL):
        for held in range(seen, -1, -1):  # downwards, so that no card is counted twice
            for total, count in ways[held].items():
                ways[held + 1][total + value] += count
    return ways


def hand_odds(cards: int, need: int) -> Odds:
    cards = min(cards, CARDS)
    enough = 0
    for useful, ways in enumerate(sums()[: cards + 1]):
        high_enough = sum(count for points, count in ways.items() if points >= need)
        enough += high_enough * comb(CARDS - len(USEFUL), cards - useful)
    total = comb(CARDS, cards)
    return Odds({"enough": chance(enough, total), "short": chance(total - enough, total)})


def chance_of_enough(cards: int, need: int) -> float:
    return hand_odds(cards, need).outcomes["enough"]


class Hand(Inputs):
    cards: Annotated[int, Number("Unseen cards", high=CARDS)]
    need: Annotated[int, Number("Points needed", high=999)]


@procedure("Odds of a hand", odds=lambda table, given: hand_odds(given.cards, given.need))
def hand(table: Table, given: Hand) -> Outcome:
    """How likely unseen cards from the four full decks are to hold so many points in one suit."""
    enough = chance_of_enough(given.cards, given.need)
    cards = words.count(given.cards, "unseen card")
    table.say(f"{cards} reach {given.need} in one suit {percent(enough)} of the time")
    return {"enough": enough}
