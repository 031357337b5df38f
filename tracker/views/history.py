"""The game as it stood, and how its tracks and dice ran. Only entries that stand take part."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from saves.models import Effect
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


def effects_naming(ledger: Ledger, text: str) -> Iterator[tuple[int, Effect]]:
    """The effects of each entry whose JSON may hold the text, with that entry's place from 1."""
    wanted = text.encode()
    for at, number in enumerate(ledger.done, 1):
        if ledger.may_hold(number, wanted):
            for effect in ledger.effects_of(number):
                yield at, effect


Points = list[tuple[int, int]]
"""How many entries had been made, and the value from then on."""


@dataclass
class Chart:
    name: str
    length: int
    turns: Points
    lines: dict[str, Points]  # by faction, without those whose track is another seat's secret
    choices: list[str]  # for a track of words, what each value means


def chartable(table: Table) -> list[str]:
    """Every track, and of those kept by place, the rows in use."""
    used = {found[1] for path in table.state if (found := paths.track_at(path))}
    keys = []
    for track in sorted(table.setup.tracks.values(), key=lambda track: not track.home):
        rows = [f"{track.id}:{row}" for row in table.rows(track.id)]
        keys += [key for key in rows if key in used] if rows else [track.id]
    return keys


def chart(campaign: Campaign, key: str) -> Chart:
    table = campaign.view
    ledger = campaign.ledger
    opening = ledger.document.header.opening
    track = table.setup.track(key)

    def number(value: object) -> int:
        if isinstance(value, int):
            return value
        return track.choices.index(value) if value in track.choices else 0

    def may_see(faction: str) -> bool:
        if not track.secret or faction in campaign.visible:
            return True
        return table.finished and table.is_revealed(faction, key)

    owners = {
        table.path(faction, key): faction
        for faction in table.factions
        if table.setup.has(faction, key) and may_see(faction)
    }
    lines = {faction: [(0, number(opening.get(path)))] for path, faction in owners.items()}
    for at, (path, _, after) in effects_naming(ledger, f'/{key}"'):
        if path in owners:
            lines[owners[path]].append((at, number(after)))
    turns = [(0, opening[paths.TURN])]
    for at, (path, _, after) in effects_naming(ledger, f'"{paths.TURN}"'):
        if path == paths.TURN:
            turns.append((at, after))
    row = key.partition(":")[2]
    name = f"{track.name} in {table.rows(key).get(row, row)}" if row else track.name
    return Chart(name, len(ledger.done), turns, lines, list(track.choices))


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
