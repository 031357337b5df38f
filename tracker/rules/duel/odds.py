"""The chance that unseen cards hold enough points of one suit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import comb

from tracker.rules.duel.cards import Card, Pack, opponent, play_cards
from tracker.rules.odds import Odds, chance, percent
from tracker.state.table import Table

REPLIES_SHOWN = (5, 10, 20)  # the odds say how likely the other side is to cover these gaps


def useful_cards(pack: Pack) -> list[int]:
    """List the values of one suit, and the Reserves at their highest."""
    return [*pack.values, *[pack.reserve] * pack.reserves] * pack.decks


@lru_cache(maxsize=2)
def sums(pack: Pack) -> list[Counter[int]]:
    """Count, for each number of useful cards held, the ways to reach each total of points."""
    ways = [Counter[int]() for _ in range(len(useful_cards(pack)) + 1)]
    ways[0][0] = 1
    for seen, value in enumerate(useful_cards(pack)):
        for held in range(seen, -1, -1):  # downwards, so that no card is counted twice
            for total, count in ways[held].items():
                ways[held + 1][total + value] += count
    return ways


def hand_odds(pack: Pack, cards: int, need: int) -> Odds:
    cards = min(cards, pack.size)
    enough = 0
    useless = pack.size - len(useful_cards(pack))
    for useful, ways in enumerate(sums(pack)[: cards + 1]):
        high_enough = sum(count for points, count in ways.items() if points >= need)
        enough += high_enough * comb(useless, cards - useful)
    total = comb(pack.size, cards)
    return Odds({"enough": chance(enough, total), "short": chance(total - enough, total)})


def chance_of_enough(pack: Pack, cards: int, need: int) -> float:
    return hand_odds(pack, cards, need).outcomes["enough"]


def cover_odds(
    table: Table, pack: Pack, factions: Sequence[str], score: int, cards: Sequence[Card]
) -> Odds:
    """Work out how likely the side to play is to draw level, from the size of its hand."""
    runs, to_play = play_cards(score, cards)
    gap = abs(runs[-1].score if runs else score)
    held = []
    hands = []
    for side, faction in enumerate(factions):
        played = sum(len(run.cards) for run in runs if run.side == side)
        in_hand = table.count(faction, pack.hand) if pack.hand else 0
        held.append(max(0, in_hand - played))
        hands.append(f"{table.name(faction)}'s {held[side]}")

    if gap:
        question = f"{hands[to_play]} unseen cards against a gap of {gap}."
    else:
        question = f"{hands[to_play]} unseen cards: any of the suit?"
    other = opponent(to_play)
    replies = [
        f"{need}: {percent(chance_of_enough(pack, held[other], need))}" for need in REPLIES_SHOWN
    ]
    notes = [question, f"{hands[other]} would cover {', '.join(replies)}"]
    return replace(hand_odds(pack, held[to_play], max(1, gap)), notes=notes)
