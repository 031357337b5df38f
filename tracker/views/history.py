"""How a game's tracks and dice ran. Only entries that stand take part."""

import sys
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, sqrt
from operator import itemgetter

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.state import paths
from tracker.state.table import Table
from tracker.views import log
from tracker.views.readers import DiceReader, PathReader, Points, Reader


def value_at(points: Points, at: int) -> int:
    return points[bisect_right(points, at, key=itemgetter(0)) - 1][1]


@dataclass
class Chart:
    name: str
    length: int
    turns: Points
    lines: dict[str, Points]  # by faction, without those whose track is another seat's secret
    choices: list[str]  # for a track of words, what each value means
    is_ready: bool  # until it is, the lines stop short

    @cached_property
    def scale(self) -> tuple[int, int]:
        """The lowest and highest value, for all its lines. The first word is above the lowest."""
        if self.choices:
            return -1, len(self.choices) - 1
        values = [value for points in self.lines.values() for _, value in points]
        return min([0, *values]), max(values, default=0)

    def shown(self, value: int) -> int | str:
        return self.choices[value] if self.choices else value

    def by_turn(self) -> list[tuple[int, list[int | str]]]:
        """Each line's value as each turn ended. Of a turn that was played twice, the later."""
        ends = [at for at, _ in self.turns[1:]] + [self.length]
        end_of = {turn: end for (_, turn), end in zip(self.turns, ends, strict=True)}
        return [
            (turn, [self.shown(value_at(points, end)) for points in self.lines.values()])
            for turn, end in sorted(end_of.items())
        ]

    def sample(self, points: Points, count: int) -> list[int]:
        """Cuts the game into so many equal parts, and gives the value at the end of each."""
        values = []
        for part in range(1, count + 1):
            end = ceil((self.length + 1) * part / count) - 1
            values.append(value_at(points, end))
        return values


@dataclass
class Move:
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

    def row(self, table: Table) -> tuple[object, ...]:
        """Under LUCK_COLUMNS."""
        return (
            table.name(self.faction),
            self.dice,
            words.count(self.score, self.measure.removesuffix("s"), self.measure),
            f"{self.mean:.1f}",
            f"{self.score - self.mean:+.1f}",
            f"{self.deviations:+.1f}",
        )


LUCK_COLUMNS = ("Whose", "Dice", "Scored", "Expected", "Above", "Deviations")
ABOUT_LUCK = (
    "Each faction's dice against their exact average. Beyond 2 standard deviations is about a "
    "1 in 20 run. High pips are not always the better roll."
)


class Charts:
    """A campaign's charts and luck. After the first, each costs only the entries made since.

    With a stride, no call reads more entries than that. What needs more is not ready until
    `read_on` has been called often enough, which a screen does between keys.
    """

    def __init__(self, campaign: Campaign, stride: int = sys.maxsize) -> None:
        self.campaign = campaign
        self._stride = stride
        self._start_again()

    def _start_again(self) -> None:
        self._ledger = self.campaign.ledger
        self._turns = PathReader(self._ledger, [paths.TURN], paths.TURN)
        self._dice = DiceReader(self._ledger)
        self._luck: tuple[int, list[Luck]] = 0, []  # as of so many entries
        self._tracks: dict[str, PathReader] = {}
        self._awaited: list[Reader] = []

    def _follow_campaign(self) -> None:
        if self._ledger is not self.campaign.ledger:  # its file was replaced
            self._start_again()

    def _is_ready(self, reader: Reader) -> bool:
        """It reads what is left, unless that is more than a stride."""
        if reader.unread() <= self._stride:
            reader.read(self._stride)
            return True
        if reader in self._awaited:
            self._awaited.remove(reader)
        self._awaited.append(reader)
        self.fell_behind()
        return False

    def fell_behind(self) -> None:
        """Runs when something that was asked for is not ready."""

    @property
    def is_behind(self) -> bool:
        return bool(self._awaited)

    def read_on(self) -> bool:
        """One stride towards what was last asked for and not ready. True if that finishes it."""
        self._follow_campaign()
        if not self._awaited:
            return False
        reader = self._awaited[-1]
        is_last_stride = reader.unread() <= self._stride
        reader.read(self._stride)
        if is_last_stride:
            self._awaited.pop()
        return is_last_stride

    def _may_see(self, faction: str, key: str) -> bool:
        table = self.campaign.view
        if not table.setup.track(key).secret or faction in self.campaign.visible:
            return True
        return table.finished and table.is_revealed(faction, key)

    def chart(self, key: str) -> Chart:
        """It holds until the campaign next changes."""
        self._follow_campaign()
        table = self.campaign.view
        choices = list(table.setup.track(key).choices)
        path_of = {
            faction: table.path(faction, key)
            for faction in table.setup.holders
            if table.setup.has(faction, key)
        }
        if key not in self._tracks:
            self._tracks[key] = PathReader(self._ledger, path_of.values(), f"/{key}", choices)
        reader = self._tracks[key]
        readiness = [self._is_ready(reader), self._is_ready(self._turns)]
        lines = {
            faction: reader.points[path]
            for faction, path in path_of.items()
            if self._may_see(faction, key)
        }
        turns = self._turns.points[paths.TURN]
        name = chart_name(table, key)
        return Chart(name, len(self._ledger.done), turns, lines, choices, all(readiness))

    def latest_changes(self, faction: str, key: str, most: int) -> list[Move] | None:
        """The last first. None until it is ready, or if the track is a secret."""
        chart = self.chart(key)
        if not chart.is_ready or faction not in chart.lines:
            return None
        moves = []
        for (_, before), (at, after) in pairwise(chart.lines[faction][-most - 1 :]):
            line = log.line(self.campaign, self._ledger.done[at - 1])
            moves.append(Move(line.entry.id, line.text, chart.shown(before), chart.shown(after)))
        return moves[::-1]

    def luck(self) -> list[Luck] | None:
        """None until it is ready."""
        self._follow_campaign()
        if not self._is_ready(self._dice):
            return None
        if self._luck[0] != self._ledger.length:
            self._luck = self._ledger.length, self._sum_up_dice()
        return self._luck[1]

    def _sum_up_dice(self) -> list[Luck]:
        found: dict[tuple[str, str], Luck] = {}
        for roll in self._dice.rolls():
            if roll.faction in self.campaign.setup.factions:
                key = str(roll.faction), roll.measure
                own = found.setdefault(key, Luck(*key))
                own.dice += roll.dice
                own.score += roll.score
                own.mean += roll.mean
                own.variance += roll.variance
        return sorted(found.values(), key=lambda each: (each.measure, -each.deviations))


def chart(campaign: Campaign, key: str) -> Chart:
    return Charts(campaign).chart(key)


def luck_rows(campaign: Campaign) -> list[tuple[object, ...]]:
    return [each.row(campaign.view) for each in Charts(campaign).luck() or ()]
