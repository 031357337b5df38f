"""The game as it stood, and how its tracks and dice ran. Only entries that stand take part."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from operator import itemgetter

from tracker.campaigns.campaign import Campaign
from tracker.ledger.ledger import Ledger, apply, inverse
from tracker.state import paths
from tracker.state.table import Table


class Timeline:
    """A cursor that walks the entries which stand, as they stood when it was made."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        """It starts just after that entry, or after the last before it that stands."""
        self._sitting = campaign.snapshot()
        self._state = dict(campaign.ledger.state)
        self.numbers = self._sitting.ledger.done
        self.at = len(self.numbers)  # how many of them are applied
        self.go_to(bisect_right(self.numbers, number))

    def go_to(self, at: int) -> None:
        ledger = self._sitting.ledger
        at = max(0, min(len(self.numbers), at))
        for number in self.numbers[self.at : at]:
            apply(self._state, ledger.effects_of(number))
        for number in reversed(self.numbers[at : self.at]):
            apply(self._state, inverse(ledger.effects_of(number)))
        self.at = at
        self.table = self._sitting.masked(self._state)

    def go_by_turn(self, by: int) -> None:
        turn = self.table.turn
        while self.table.turn == turn and 0 <= self.at + by <= len(self.numbers):
            self.go_to(self.at + by)

    @property
    def number(self) -> int:
        return self.numbers[self.at - 1] if self.at else 0

    def follows(self, campaign: Campaign) -> bool:
        """False once the campaign's file has been replaced, as by a restore."""
        return self._sitting.ledger.document is campaign.ledger.document


Points = list[tuple[int, int]]
"""How many entries had been made, and the value from then on."""


@dataclass
class Chart:
    name: str
    length: int
    turns: Points
    lines: dict[str, Points]  # by faction, without those whose track is another seat's secret
    choices: list[str]  # for a track of words, what each value means

    def sample(self, points: Points, count: int) -> list[int]:
        """Cuts the game into so many equal parts, and gives the value at the end of each."""
        values = []
        for part in range(1, count + 1):
            end = ceil((self.length + 1) * part / count) - 1
            values.append(points[bisect_right(points, end, key=itemgetter(0)) - 1][1])
        return values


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


class Trace:
    """The values that some paths have had. Each entry is read once, as it comes to stand."""

    def __init__(
        self, ledger: Ledger, traced: Iterable[str], ending: str, choices: Sequence[str] = ()
    ) -> None:
        """All the paths have that ending, by which most entries are passed over unread."""
        self._ledger = ledger
        self._ending = f'{ending}"'.encode()
        self._choices = choices
        self._versions = ledger.versions()
        self._read: list[int] = []  # the entries, in order
        opening = ledger.document.header.opening
        self.points = {path: [(0, self._number(opening.get(path)))] for path in traced}

    def _number(self, value: object) -> int:
        if isinstance(value, int):
            return value
        return self._choices.index(value) if value in self._choices else 0

    def catch_up(self) -> None:
        ledger = self._ledger
        self._forget_from(self._still_standing())
        for at, number in enumerate(ledger.done[len(self._read) :], len(self._read) + 1):
            self._read.append(number)
            if number in self._versions or self._ending in ledger.document.line(number):
                for path, _, after in ledger.effects_of(number):
                    if path in self.points:
                        self.points[path].append((at, self._number(after)))

    def _still_standing(self) -> int:
        """How many of the entries that were read are neither undone nor revised since."""
        versions = self._ledger.versions()
        if versions is not self._versions:
            self._versions = versions
            return 0
        done = self._ledger.done
        count = min(len(self._read), len(done))
        while count and self._read[count - 1] != done[count - 1]:
            count -= 1
        return count

    def _forget_from(self, count: int) -> None:
        del self._read[count:]
        for points in self.points.values():
            while points[-1][0] > count:
                points.pop()


class Charts:
    """A campaign's charts. After the first, a track's chart costs only the entries made since."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._ledger = campaign.ledger
        self._traces: dict[str, Trace] = {}

    def _points(
        self, traced: Iterable[str], ending: str, choices: Sequence[str] = ()
    ) -> dict[str, Points]:
        if self._ledger is not self._campaign.ledger:  # its file was replaced
            self._ledger = self._campaign.ledger
            self._traces.clear()
        if ending not in self._traces:
            self._traces[ending] = Trace(self._ledger, traced, ending, choices)
        trace = self._traces[ending]
        trace.catch_up()
        return trace.points

    def _may_see(self, faction: str, key: str) -> bool:
        table = self._campaign.view
        if not table.setup.track(key).secret or faction in self._campaign.visible:
            return True
        return table.finished and table.is_revealed(faction, key)

    def chart(self, key: str) -> Chart:
        """It holds until the campaign next changes."""
        table = self._campaign.view
        choices = list(table.setup.track(key).choices)
        path_of = {
            faction: table.path(faction, key)
            for faction in table.factions
            if table.setup.has(faction, key)
        }
        points = self._points(path_of.values(), f"/{key}", choices)
        lines = {each: points[path] for each, path in path_of.items() if self._may_see(each, key)}
        turns = self._points([paths.TURN], paths.TURN)[paths.TURN]
        return Chart(chart_name(table, key), len(self._ledger.done), turns, lines, choices)


def chart(campaign: Campaign, key: str) -> Chart:
    return Charts(campaign).chart(key)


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


LUCK_COLUMNS = ("Whose", "Dice", "Scored", "Expected", "Above", "Deviations")
ABOUT_LUCK = (
    "Each faction's dice against their exact average. Beyond 2 standard deviations is about a "
    "1 in 20 run. High pips are not always the better roll."
)


def luck(campaign: Campaign) -> list[Luck]:
    ledger = campaign.ledger
    found: dict[tuple[str, str], Luck] = {}
    for number in ledger.in_force():
        if not ledger.may_hold(number, b'"rolls":['):
            continue
        for roll in ledger.entry(number).rolls:
            if roll.faction in campaign.setup.factions:
                key = str(roll.faction), roll.measure
                own = found.setdefault(key, Luck(*key))
                own.dice += roll.dice
                own.score += roll.score
                own.mean += roll.mean
                own.variance += roll.variance
    return sorted(found.values(), key=lambda each: (each.measure, -each.deviations))


def luck_rows(campaign: Campaign) -> list[tuple[object, ...]]:
    return [
        (
            campaign.view.name(each.faction),
            each.dice,
            f"{each.score} {each.measure}",
            f"{each.mean:.1f}",
            f"{each.score - each.mean:+.1f}",
            f"{each.deviations:+.1f}",
        )
        for each in luck(campaign)
    ]
