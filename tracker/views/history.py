"""The game as it stood, and how its tracks and dice ran. Only entries that stand take part."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from saves.models import Entry
from tracker.campaigns.campaign import Campaign
from tracker.ledger.ledger import apply, inverse
from tracker.state import paths
from tracker.state.table import Table


class Timeline:
    """A cursor that walks the entries which stand."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        """It starts just after that entry, or after the last before it that stands."""
        self.campaign, self.document = campaign, campaign.ledger.document
        self.numbers, self.state = list(campaign.ledger.done), dict(campaign.ledger.state)
        self.at = len(self.numbers)  # how many of them are applied
        self.go_to(bisect_right(self.numbers, number))

    def go_to(self, at: int) -> None:
        at = max(0, min(len(self.numbers), at))
        for number in self.numbers[self.at : at]:
            apply(self.state, self.document.entry(number).all_effects())
        for number in reversed(self.numbers[at : self.at]):
            apply(self.state, inverse(self.document.entry(number).all_effects()))
        self.at, self.table = at, self.campaign.masked(self.state)

    def go_by_turn(self, by: int) -> None:
        turn = self.table.turn
        while self.table.turn == turn and 0 <= self.at + by <= len(self.numbers):
            self.go_to(self.at + by)

    @property
    def number(self) -> int:
        return self.numbers[self.at - 1] if self.at else 0


def mentioning(campaign: Campaign, numbers: list[int], text: str) -> Iterator[tuple[int, Entry]]:
    """Each such entry with its place from 1. Searching the bytes first spares parsing the rest."""
    document, wanted = campaign.ledger.document, text.encode()
    for at, number in enumerate(numbers, 1):
        if wanted in document.line(number):
            yield at, document.entry(number)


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
    found_tracks = []
    for track in sorted(table.setup.tracks.values(), key=lambda track: not track.home):
        rows = [f"{track.id}:{row}" for row in table.rows(track.id)]
        found_tracks += [key for key in rows if key in used] if rows else [track.id]
    return found_tracks


def chart(campaign: Campaign, key: str) -> Chart:
    table, done, opening = (
        campaign.view,
        campaign.ledger.done,
        campaign.ledger.document.header.opening,
    )
    track, allowed = table.setup.track(key), campaign.viewer.sees(table.state, table.factions)

    def number(value: object) -> int:
        return (
            value
            if isinstance(value, int)
            else track.choices.index(value)
            if value in track.choices
            else 0
        )

    def may_see(faction: str) -> bool:
        is_revealed = table.finished and paths.SHOWN + table.path(faction, key) in table.state
        return not track.secret or faction in allowed or is_revealed

    owners = {
        table.path(f, key): f for f in table.factions if table.setup.has(f, key) and may_see(f)
    }
    lines = {faction: [(0, number(opening.get(path)))] for path, faction in owners.items()}
    for at, entry in mentioning(campaign, done, f'/{key}"'):
        for path, _, after in entry.all_effects():
            if path in owners:
                lines[owners[path]].append((at, number(after)))
    turns = [(0, opening[paths.TURN])]
    for at, entry in mentioning(campaign, done, f'"{paths.TURN}"'):
        turns += [(at, after) for path, _, after in entry.effects if path == paths.TURN]
    row = key.partition(":")[2]
    name = f"{track.name} in {table.rows(key).get(row, row)}" if row else track.name
    return Chart(name, len(done), turns, lines, list(track.choices))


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
    found: dict[tuple[str, str], Luck] = {}
    for _, entry in mentioning(campaign, campaign.ledger.in_force(), '"rolls":['):
        for roll in entry.rolls:
            if roll.faction in campaign.setup.factions:
                key = str(roll.faction), roll.measure
                own = found.setdefault(key, Luck(*key))
                own.dice, own.score = own.dice + roll.dice, own.score + roll.score
                own.mean, own.variance = own.mean + roll.mean, own.variance + roll.variance
    return sorted(found.values(), key=lambda each: (each.measure, -each.deviations))


def luck_rows(campaign: Campaign) -> list[tuple[object, ...]]:
    return [
        (
            *(campaign.view.name(x.faction), x.dice, f"{x.score} {x.measure}"),
            *(f"{x.mean:.1f}", f"{x.score - x.mean:+.1f}", f"{x.deviations:+.1f}"),
        )
        for x in luck(campaign)
    ]
