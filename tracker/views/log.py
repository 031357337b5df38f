"""Entries as one viewer may read them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from saves.models import Effect, Entry
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import NOTE
from tracker.state import paths
from tracker.state.table import Table


@dataclass
class Change:
    faction: str
    track: str
    label: str
    before: int | str | None
    after: int | str | None

    def __str__(self) -> str:
        before, after = ("–" if x is None else x for x in (self.before, self.after))
        return f"{self.label} {before} → {after}"


@dataclass
class Line:
    entry: Entry  # with other seats' secrets taken out
    text: str
    command: str
    changes: list[Change]

    @property
    def is_note(self) -> bool:
        return self.entry.procedure == "private" or (
            not self.entry.procedure and NOTE in self.text[:24]
        )

    def json(self) -> dict[str, Any]:
        fields = "id time seat kind targets turn step factions procedure working warnings outcome"
        return self.entry.model_dump(include=set(fields.split()), mode="json") | {
            "text": self.text,
            "command": self.command,
            "changes": [
                {"faction": c.faction, "track": c.track, "before": c.before, "after": c.after}
                for c in self.changes
            ],
        }


def changes(table: Table, effects: Iterable[Effect]) -> list[Change]:
    """The tracks that these effects move, those of the home screen first."""
    found = []
    for path, before, after in effects:
        if (where := paths.track_at(path)) and table.setup.has(*where):
            blank = 0 if ":" in where[1] else None
            values = (blank if value is None else value for value in (before, after))
            found.append(Change(*where, table.label(*where), *values))
    ranks = {
        key: (not track.home, at) for at, (key, track) in enumerate(table.setup.tracks.items())
    }
    return sorted(found, key=lambda change: ranks[change.track.partition(":")[0]])


def line(campaign: Campaign, number: int) -> Line:
    entry, view = campaign.ledger.document.entry(number), campaign.view
    allowed = campaign.viewer.sees(view.state, view.factions)
    if not allowed.issuperset(entry.reveals) and not campaign.ledger.counts(entry):
        text = entry.text if entry.kind not in ("do", "amend") else "A reveal that was taken back"
        kept = {"id", "time", "seat", "kind", "targets", "turn", "step", "factions"}
        return Line(Entry(**entry.model_dump(include=kept)), text, "", [])
    parts = [part for faction, part in (entry.secret or {}).items() if faction in allowed]
    whispers = "; ".join(part.text for part in parts if part.text)
    return Line(
        entry.model_copy(update={"secret": None}),
        f"{entry.text} ({whispers})" if whispers else entry.text,
        "".join(part.command for part in (entry, *parts)),
        changes(view, [effect for part in (entry, *parts) for effect in part.effects]),
    )


def lines(campaign: Campaign) -> Iterator[Line]:
    return (line(campaign, number + 1) for number in range(campaign.ledger.length))


@dataclass(frozen=True)
class Filter:
    """It looks only at what the viewer may read. An empty part lets everything through."""

    faction: str = ""
    turn: int = 0
    track: str = ""
    text: str = ""

    def passes(self, campaign: Campaign, number: int) -> bool:
        raw = campaign.ledger.document.line(number)
        marks = [self.faction, self.track, f'"turn":{self.turn}' * bool(self.turn)]
        if not all(mark.encode() in raw for mark in marks):
            return False
        found = line(campaign, number)
        moved = [
            c.track.partition(":")[0] for c in found.changes if self.faction in ("", c.faction)
        ]
        said = " ".join([found.text, *found.entry.working]) if self.text else ""
        return (
            self.faction in ("", *found.entry.factions)
            and self.turn in (0, found.entry.turn)
            and self.track in ("", *moved)
            and words.loosely(self.text) in words.loosely(said)
        )

    def describe(self, table: Table) -> str:
        parts = [
            table.name(self.faction),
            f"{table.setup.game.turn_name} {self.turn}" * bool(self.turn),
        ]
        parts += [self.track and table.setup.track(self.track).name, self.text and f'"{self.text}"']
        return ", ".join(filter(None, parts))


def clock(entry: Entry) -> str:
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(entry.time).astimezone().strftime("%Y-%m-%d %H:%M")
    return ""


def caption(campaign: Campaign, entry: Entry) -> str:
    """When an entry was made, and from which seat."""
    setup = campaign.setup
    step = setup.steps[entry.step].name if entry.step in setup.steps else ""
    parts = [
        f"{setup.game.turn_name} {entry.turn}",
        step,
        clock(entry),
        setup.seat_name(entry.seat),
    ]
    return " · ".join(filter(None, [campaign.ledger.fate(entry).upper(), *parts]))
