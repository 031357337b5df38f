"""Exact chances: whole-number weights are added up, and divided only at the end."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, nextafter
from typing import Any

LACKS_CHART_VALUES = "Odds need every chart value that the die can reach. Fill them in with :cells"


@dataclass(frozen=True)
class Odds:
    """The chances of a roll or battle. One is exactly 0 or 1 only where that is certain."""

    outcomes: dict[str, float] = field(default_factory=dict)
    expected: dict[str, float] = field(default_factory=dict)
    spreads: dict[str, dict[int, float]] = field(default_factory=dict)  # for histograms
    notes: list[str] = field(default_factory=list)


@lru_cache(maxsize=256)
def binomial(count: int, hit: int, miss: int) -> tuple[int, ...]:
    """The weight of each number of hits, on dice with so many faces that hit and that miss."""
    return tuple(
        comb(count, hits) * hit**hits * miss ** (count - hits) for hits in range(count + 1)
    )


def combined(first: Sequence[int], second: Sequence[int]) -> Sequence[int]:
    """The weight of each total of two counts, given those of 0, 1, 2... in each."""
    if len(first) == 1 and first[0] == 1:
        return second
    weights = [0] * (len(first) + len(second) - 1)
    for one, weight in enumerate(first):
        for other, other_weight in enumerate(second):
            weights[one + other] += weight * other_weight
    return weights


def rolls_by_total(count: int, faces: Sequence[int]) -> list[tuple[int, list[int]]]:
    """For each total of so many dice, from the lowest, give its weight and one roll that makes it.

    The faces are numbers in a row.
    """
    weights: Sequence[int] = [1]
    for _ in range(count):
        weights = combined(weights, [1] * len(faces))
    most = len(faces) - 1
    return [
        (weight, [faces[max(0, min(most, pips - die * most))] for die in range(count)])
        for pips, weight in enumerate(weights)
    ]


def chance(weight: int, total: int) -> float:
    """Divide a weight by the total, never rounding the chance to 0 or 1."""
    if weight in (0, total):
        return weight / total
    return min(max(weight / total, nextafter(0, 1)), nextafter(1, 0))


def tally(
    worlds: Iterable[tuple[int, Sequence[Any]]], outcomes: Sequence[str], *measures: str
) -> Odds:
    """Add up the odds from every way that the dice can fall.

    Each way is a weight and a result: an outcome's name or None, then each measure's value.

    `outcomes` are listed first and even if they cannot happen.
    """
    results: dict[Sequence[Any], int] = defaultdict(int)
    for weight, result in worlds:
        results[result] += weight
    total = sum(results.values())
    by_outcome = defaultdict(int, dict.fromkeys(outcomes, 0))
    spreads: list[dict[int, int]] = [defaultdict(int) for _ in measures]
    for (outcome, *values), weight in results.items():
        if outcome is not None:
            by_outcome[outcome] += weight
        for spread, value in zip(spreads, values, strict=False):
            spread[value] += weight
    measured = dict(zip(measures, spreads, strict=True))
    return Odds(
        outcomes={name: chance(weight, total) for name, weight in by_outcome.items()},
        expected={name: mean(weights, total) for name, weights in measured.items()},
        spreads={name: chances(weights, total) for name, weights in measured.items()},
    )


def odds_of_results(results: Sequence[tuple[int, Any]], measure: str) -> Odds:
    """Add up weighted results. Numbers come in order with their average, and words as they are."""
    if all(type(result) is int for _, result in results):
        in_order = sorted(results, key=lambda each: each[1])
        return tally([(weight, (str(number), number)) for weight, number in in_order], (), measure)
    return tally([(weight, (str(result),)) for weight, result in results], ())


def mean(weights: Mapping[int, float], total: int) -> float:
    return sum(value * weight for value, weight in weights.items()) / total


def chances(weights: Mapping[int, int], total: int) -> dict[int, float]:
    return {value: chance(weights[value], total) for value in sorted(weights) if weights[value]}


def percent(probability: float) -> str:
    """Write a chance as a whole percentage, which is 0% or 100% only if that is certain."""
    if 0 < probability < 0.01:
        return "<1%"
    if 0.99 < probability < 1:
        return ">99%"
    return f"{probability:.0%}"
