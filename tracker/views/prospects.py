"""A battle's odds as its board shows them: one bar from the attacker's end to the defender's."""

from dataclasses import dataclass, field
from math import nextafter

from tracker import words
from tracker.rules.odds import Odds
from tracker.state.board import Board, Prospect

ALONG_THE_BAR = ("attacker", None, "defender")


@dataclass(frozen=True)
class Share:
    label: str
    chance: float
    favours: str | None  # "attacker", "defender" or neither


@dataclass(frozen=True)
class Spread:
    """The chance of each value of a number, such as one side's losses."""

    label: str
    mean: float
    chances: dict[int, float]


@dataclass(frozen=True)
class Prospects:
    shares: list[Share] = field(default_factory=list)
    spreads: list[Spread] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to chance."""
        chances = [[share.chance for share in self.shares]]
        chances += [list(spread.chances.values()) for spread in self.spreads]
        return all(sum(map(bool, each)) <= 1 for each in chances)


def prospects_of(odds: Odds, board: Board) -> Prospects:
    spreads = [
        Spread(measure_name(measure, board), odds.expected[measure], chances)
        for measure, chances in odds.spreads.items()
    ]
    if board.winner:
        certain = {side.role: float(side.role == board.winner) for side in board.sides}
        return Prospects(shares(certain, board))
    if odds.outcomes:
        return Prospects(shares(odds.outcomes, board), spreads, odds.notes)
    return Prospects(some_or_none(spreads[0]) if spreads else [], spreads, odds.notes)


def shares(outcomes: dict[str, float], board: Board) -> list[Share]:
    """Divide the bar, adding up outcomes of one name. An impossible draw is left out."""
    named = {side.role: Prospect(side.name, side.role) for side in board.sides} | board.prospects
    totals: dict[Prospect, float] = {}
    for outcome, chance in outcomes.items():
        prospect = named.get(outcome, Prospect(words.title(outcome), None))
        if chance or prospect.favours:
            totals[prospect] = totals.get(prospect, 0) + chance
    found = [Share(each.label, chance, each.favours) for each, chance in totals.items()]
    if sum(share.chance > 0 for share in found) == 1:  # a sum may have been rounded short of 1
        found = [Share(each.label, float(each.chance > 0), each.favours) for each in found]
    return sorted(found, key=lambda share: ALONG_THE_BAR.index(share.favours))


def some_or_none(spread: Spread) -> list[Share]:
    """Divide the bar for a battle with no winner: the attacker gains something, or nothing."""
    none = spread.chances.get(0, 0.0)
    some = min(1 - none, nextafter(1, 0)) if none else 1.0
    return [Share(spread.label, some, "attacker"), Share("None", none, "defender")]


def measure_name(measure: str, board: Board) -> str:
    """Put a measure in words, as in "Spain loses" for "attacker_loses"."""
    role, _, rest = measure.partition("_")
    for side in board.sides:
        if side.role == role:
            return f"{side.name} {rest}"
    return words.title(measure.replace("_", "-"))
