"""How a game's tracks and dice ran. Only entries that stand take part."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.ledger.ledger import Ledger
from tracker.state import paths
from tracker.state.table import Table
from tracker.views import log

Points = list[tuple[int, int]]
"""Pairs of how many entries had been made, and the value from then on."""


def value_at(points: Points, at: int) -> int:
    return points[bisect_right(points, at, key=itemgetter(0)) - 1][1]


@dataclass
class Chart:
    name: str
    length: int
    turns: Points
    lines: dict[str, Points]  # by faction, without those whose track is another seat's secret
    choices: list[str]  # for a track of words, what each value means
    is_finished: bool  # if not, the last turn is still under way

    @cached_property
    def turn_ends(self) -> dict[int, int]:
        """How many entries had been made when each turn last ended. This turn ends now."""
        _, now = self.turns[-1]
        ends = {}
        for (_, left), (at, reached) in pairwise(self.turns):
            ends.update(dict.fromkeys(range(left, reached), at))
        return {turn: ends[turn] for turn in sorted(ends) if turn < now} | {now: self.length}

    @cached_property
    def point_names(self) -> list[str]:
        """Name each point after the start: by the turn that ended there, or as "now"."""
        *ended, last = map(str, self.turn_ends)
        return [*ended, last if self.is_finished else "now"]

    def when(self, turn_name: str) -> str:
        """Say at which moments the values were taken."""
        ended = f"as each {turn_name.lower()} ended"
        return ended if self.is_finished else f"{ended}, and now"

    @cached_property
    def series(self) -> dict[str, list[int]]:
        """Each faction's value at the start and as each turn ended, with the highest now first."""
        highest_first = sorted(self.lines.items(), key=lambda line: -value_at(line[1], self.length))
        return {
            faction: [value_at(points, at) for at in (0, *self.turn_ends.values())]
            for faction, points in highest_first
        }

    @cached_property
    def scale(self) -> tuple[int, int]:
        """The values at the bottom and the top of the graph, which always differ."""
        if self.choices:
            return 0, max(1, len(self.choices) - 1)
        values = [value for line in self.series.values() for value in line]
        return min(values), max(*values, min(values) + 1)

    def shown(self, value: int) -> int | str:
        return dict(enumerate(self.choices)).get(value, value)


class Move(NamedTuple):
    """An entry that changed a track."""

    number: int
    text: str
    before: int | str
    after: int | str


def chartable(table: Table) -> list[str]:
    """Every track, and of those kept by place, the rows in use."""
    used = {found[1] for path in table.state if (found := paths.track_at(path))}
    keys = []
    for track in sorted(table.setup.tracks.values(), key=lambda track: not track.home):
        rows = [f"{track.id}:{row}" for row in table.rows(track.id)]
        keys += [key for key in rows if key in used] if rows else [track.id]
    return keys


def chart_name(table: Table, key: str) -> str:
    name = table.setup.track(key).name
    row = key.partition(":")[2]
    return f"{name} in {table.rows(key).get(row, row)}" if row else name


@dataclass
class Luck:
    faction: str
    measure: str
    dice: int = 0
    score: int = 0
    mean: float = 0
    variance: float = 0

    @property
    def deviations(self) -> float:
        return (self.score - self.mean) / sqrt(self.variance) if self.variance > 0 else 0

    @property
    def verdict(self) -> str:
        """Say in a word or two how far the dice were from their average."""
        direction = "high" if self.deviations > 0 else "low"
        if abs(self.deviations) >= 2:
            return f"very {direction}"
        return direction if abs(self.deviations) >= 1 else "normal"

    def row(self, table: Table) -> tuple[object, ...]:
        """Give the cells that go under LUCK_COLUMNS."""
        return (
            table.name(self.faction),
            self.dice,
            words.count(self.score, self.measure.removesuffix("s"), self.measure),
            f"{self.mean:.1f}",
            f"{self.score - self.mean:+.1f}",
            self.verdict,
        )


LUCK_COLUMNS = ("Who", "Dice", "Rolled", "Average", "Difference", "Dice ran")


def about_luck(luck: Sequence[Luck]) -> str:
    """Explain the table of luck, mentioning pips only if some dice were counted in them."""
    text = (
        "Rolled is what the dice came to, and Average is what the same dice usually come to. Fair "
        "dice run high or low in about 1 game in 3, and very high or very low in about 1 in 20."
    )
    if any(each.measure == "pips" for each in luck):
        text += " Pips are the spots, added up. Some rolls are better low."
    return text


def trace(
    ledger: Ledger, traced: Iterable[str], ending: str, choices: Sequence[str] = ()
) -> dict[str, Points]:
    """Return the values that some paths have had. All of those paths end with `ending`."""

    def as_number(value: object) -> int:
        if isinstance(value, int):
            return value
        return choices.index(value) if value in choices else 0

    opening = ledger.opening
    points = {path: [(0, as_number(opening.get(path)))] for path in traced}
    sign = f'{ending}"'.encode()
    for at, number in enumerate(ledger.history, 1):
        if not ledger.may_hold(number, sign):
            continue
        for path, _, after in ledger.effects_of(number):
            if path in points:
                points[path].append((at, as_number(after)))
    return points


def may_see(campaign: Campaign, faction: str, key: str) -> bool:
    table = campaign.view
    if not table.setup.track(key).secret or faction in campaign.visible:
        return True
    return table.finished and table.is_revealed(faction, key)


def chart(campaign: Campaign, key: str) -> Chart:
    """Read a track's values over the game, for each faction whose track this viewer may see."""
    table = campaign.view
    ledger = campaign.ledger
    choices = list(table.setup.track(key).choices)
    path_of = {
        faction: table.path(faction, key)
        for faction in table.setup.holders
        if table.setup.has(faction, key) and may_see(campaign, faction, key)
    }
    points = trace(ledger, path_of.values(), f"/{key}", choices)
    lines = {faction: points[path] for faction, path in path_of.items()}
    turns = trace(ledger, [paths.TURN], f'"{paths.TURN}')[paths.TURN]
    return Chart(chart_name(table, key), len(ledger.history), turns, lines, choices, table.finished)


def latest_changes(campaign: Campaign, faction: str, key: str, most: int) -> list[Move]:
    """List the latest changes to a faction's track, newest first. A secret track has none."""
    whole = chart(campaign, key)
    moves = []
    for (_, before), (at, after) in pairwise(whole.lines.get(faction, [])[-most - 1 :]):
        line = log.line(campaign, campaign.ledger.history[at - 1])
        moves.append(Move(line.entry.id, line.text, whole.shown(before), whole.shown(after)))
    return moves[::-1]


def luck(campaign: Campaign) -> list[Luck]:
    """Add up each faction's dice, luckiest first."""
    ledger = campaign.ledger
    with_dice = (number for number in ledger.in_force() if ledger.may_hold(number, b'"rolls":['))
    found: dict[tuple[str, str], Luck] = {}
    for roll in (roll for number in with_dice for roll in ledger.entry(number).rolls):
        if roll.faction in campaign.setup.factions:
            key = str(roll.faction), roll.measure
            own = found.setdefault(key, Luck(*key))
            own.dice += roll.dice
            own.score += roll.score
            own.mean += roll.mean
            own.variance += roll.variance
    return sorted(found.values(), key=lambda each: (each.measure, -each.deviations))


def luck_rows(campaign: Campaign) -> list[tuple[object, ...]]:
    return [each.row(campaign.view) for each in luck(campaign)]
