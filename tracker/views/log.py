"""Entries as one viewer may read them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from saves.models import Effect, Entry
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import NOTE
from tracker.ledger.entries import typed_in_secret_for
from tracker.rules.game import rules_of
from tracker.rules.sequence import step_title
from tracker.state import paths
from tracker.state.table import Table

WHEN_AND_WHO = {"id", "time", "seat", "kind", "targets", "turn", "step"}
IN_JSON = WHEN_AND_WHO | {"factions", "procedure", "working", "warnings", "outcome", "agreed"}
CARRIED = "kept as entered"


@dataclass
class Change:
    faction: str
    track: str
    label: str
    before: int | str | None
    after: int | str | None
    is_forecast: bool = False  # the track says what may happen, so nothing has changed yet

    def __str__(self) -> str:
        before = "–" if self.before is None else self.before
        after = "–" if self.after is None else self.after
        return f"{self.label} {before} → {after}"

    def json(self) -> dict[str, Any]:
        return {
            "faction": self.faction,
            "track": self.track,
            "before": self.before,
            "after": self.after,
        }


@dataclass
class Line:
    entry: Entry  # with other seats' secrets taken out
    text: str
    command: str
    all_changes: list[Change]

    @property
    def changes(self) -> list[Change]:
        return without_forecasts(self.all_changes)

    @property
    def is_note(self) -> bool:
        if self.entry.procedure:
            return self.entry.procedure == "private"
        return NOTE in self.text[:24]  # it may follow "Corrected 12: "

    def json(self) -> dict[str, Any]:
        return self.entry.model_dump(include=IN_JSON, mode="json") | {
            "text": self.text,
            "command": self.command,
            "changes": [change.json() for change in self.all_changes],
        }


def changes(table: Table, effects: Iterable[Effect]) -> list[Change]:
    """The tracks that these effects move, those of the home screen first."""
    found = []
    for path, before, after in effects:
        where = paths.track_at(path)
        if where is None or not table.setup.has(*where):
            continue
        faction, track = where
        label = table.label(faction, track)
        if ":" in track:
            found.append(Change(faction, track, label, before or 0, after or 0))
        else:
            is_forecast = track in rules_of(table).forecast_tracks
            found.append(Change(faction, track, label, before, after, is_forecast))
    order = list(table.setup.tracks)

    def rank(change: Change) -> tuple[bool, int]:
        track = table.setup.track(change.track)
        return not track.home, order.index(track.id)

    return sorted(found, key=rank)


def without_forecasts(found: list[Change]) -> list[Change]:
    return [change for change in found if not change.is_forecast]


def line(campaign: Campaign, number: int) -> Line:
    """Read an entry in its latest version. An insertion also says what it changed."""
    entry = campaign.ledger.entry(number)
    found = line_of(campaign, entry)
    if entry.kind == "do" and campaign.ledger.inserted_before(number) is not None:
        changed = campaign.ledger.document.entry(number).working
        working = (*found.entry.working, "When it was inserted:", *changed)
        found.entry = found.entry.model_copy(update={"working": working})
    return found


def without_secrets(campaign: Campaign, entry: Entry) -> str:
    """Name an entry whose secrets are hidden again, or its undo or redo, by its kind alone."""
    is_rewind = entry.kind in ("undo", "redo")
    text = entry.text if is_rewind else "Secrets were revealed, and hidden again"
    subjects = map(campaign.ledger.entry, entry.targets) if is_rewind else [entry]
    procedures = rules_of(campaign.view).procedures
    titles = [one.name for each in subjects for one in procedures if each.procedure in one.ids]
    return f"{text} ({', '.join(dict.fromkeys(titles))})" if titles else text


def line_of(campaign: Campaign, entry: Entry) -> Line:
    visible = campaign.visible
    is_saved = entry.id <= campaign.ledger.length
    if is_saved and not visible.issuperset(entry.reveals) and not is_still_told(campaign, entry):
        text = without_secrets(campaign, entry)
        return Line(Entry(**entry.model_dump(include=WHEN_AND_WHO)), text, "", [])
    secrets = [part for faction, part in (entry.secret or {}).items() if faction in visible]
    whispers = "; ".join(part.text for part in secrets if part.text)
    parts = entry, *secrets
    warnings = tuple(text for part in parts for text in part.warnings)
    text = f"{entry.text} ({whispers})" if whispers else entry.text
    agreed = campaign.ledger.document.entry(entry.id).agreed if is_saved else ()
    if agreed:
        setup = campaign.setup
        text += f" · asked by {setup.seat_name(entry.seat)}, agreed by {setup.seat_names(agreed)}"
    shown = {"secret": None, "revised": (), "warnings": warnings, "agreed": agreed}
    return Line(
        entry.model_copy(update=shown),
        text,
        "".join(part.command for part in parts),
        changes(campaign.view, [effect for part in parts for effect in part.effects]),
    )


def as_made(campaign: Campaign, entry: Entry) -> Line:
    """Read an entry for whoever has just typed it, with the warnings meant for them."""
    made = line_of(campaign, entry)
    warnings = tuple(dict.fromkeys([*made.entry.warnings, *entry.typist_warnings()]))
    return replace(made, entry=made.entry.model_copy(update={"warnings": warnings}))


def typist_warnings(campaign: Campaign, entry: Entry) -> list[str]:
    """List an entry's warnings, with those about secrets that this viewer may read."""
    secret = entry.secret or {}
    own = [text for each in secret if each in campaign.visible for text in secret[each].warnings]
    return list(dict.fromkeys([*entry.typist_warnings(), *own]))


def undone_by_others(campaign: Campaign, after: int) -> list[str]:
    """For a seat: which of its entries and secrets others have undone, since that entry."""
    ledger = campaign.ledger
    seat = campaign.viewer.seat
    if seat is None:
        return []
    told = []
    for undo in map(ledger.entry, range(after + 1, ledger.length + 1)):
        if undo.kind != "undo" or undo.seat == seat or seat in undo.agreed:
            continue
        who = campaign.setup.seat_name(undo.seat) or "The shared screen"
        for entry in map(ledger.entry, undo.targets):
            is_own = entry.seat == seat or typed_in_secret_for(entry) in campaign.own
            if is_own and not ledger.stands(entry.id):
                told.append(f"{who} undid your entry {entry.id}: {line_of(campaign, entry).text}")
    return told


def is_still_told(campaign: Campaign, entry: Entry) -> bool:
    """Whether an entry's reveal stands. A correction's is taken back with its target."""
    ledger = campaign.ledger
    if entry.kind == "revise":
        target = ledger.entry(entry.targets[0])
        return ledger.counts(entry) and ledger.counts(target) and bool(target.reveals)
    return ledger.counts(entry)


def in_force(campaign: Campaign) -> Sequence[int]:
    """The numbers of the entries that make up the game."""
    return campaign.ledger.in_force()


def date_begun(campaign: Campaign) -> str:
    return day(campaign.ledger.document.header.created)


def lines(campaign: Campaign) -> Iterator[Line]:
    return (line(campaign, number + 1) for number in range(campaign.ledger.length))


@dataclass(frozen=True)
class Filter:
    """Picks entries by what the viewer may read of them. An empty part lets all through."""

    faction: str = ""
    turn: int = 0
    track: str = ""
    text: str = ""

    def passes(self, campaign: Campaign, number: int) -> bool:
        marks = [self.faction, self.track, f'"turn":{self.turn}' if self.turn else ""]
        if not all(campaign.ledger.may_hold(number, mark.encode()) for mark in marks):
            return False
        found = line(campaign, number)
        moved = [
            change.track.partition(":")[0]
            for change in found.all_changes
            if self.faction in ("", change.faction)
        ]
        said = " ".join([found.text, *found.entry.working]) if self.text else ""
        return (
            self.faction in ("", *found.entry.factions)
            and self.turn in (0, found.entry.turn)
            and self.track in ("", *moved)
            and words.loosely(self.text) in words.loosely(said)
        )

    def describe(self, table: Table) -> str:
        parts = []
        if self.faction:
            parts.append(table.name(self.faction))
        if self.turn:
            parts.append(f"{table.setup.game.turn_name} {self.turn}")
        if self.track:
            parts.append(table.setup.track(self.track).name)
        if self.text:
            parts.append(f'"{self.text}"')
        return ", ".join(parts)


def search(campaign: Campaign, only: Filter) -> Sequence[int]:
    """Return the numbers of the entries that pass a filter. An insertion is in its place."""
    ledger = campaign.ledger
    numbers = list(range(1, campaign.length + 1))
    for number in ledger.done:
        before = ledger.inserted_before(number)
        if before is not None and before != number:
            numbers.remove(number)
            numbers.insert(numbers.index(before), number)
    if only == Filter():
        return numbers
    return [number for number in numbers if only.passes(campaign, number)]


def fate(campaign: Campaign, entry: Entry) -> str:
    """Say what took an entry out of the game. It is empty for an entry in force."""
    return campaign.ledger.fate(entry)


def turn_of(campaign: Campaign, number: int) -> int:
    return campaign.ledger.entry(number).turn


def clock(entry: Entry) -> str:
    return local_time(entry.time, "%Y-%m-%d %H:%M")


def day(stamp: str) -> str:
    return local_time(stamp, "%Y-%m-%d")


def local_time(stamp: str, layout: str) -> str:
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(stamp).astimezone().strftime(layout)
    return ""


def correction_of(campaign: Campaign, entry: Entry) -> str:
    """Name the latest correction that changed what this viewer can read of an entry."""
    ledger = campaign.ledger
    versions = ledger.versions().get(entry.id)
    if not versions or entry.struck or entry.kind == "revise":
        return ""
    told = ""
    before = ledger.document.entry(entry.id)
    for revision, version in versions:
        if revision == entry.id:  # it was inserted
            before = version
            continue
        correction = ledger.document.entry(revision)
        is_target = correction.kind == "revise" and entry.id in correction.targets
        if is_target or as_read(campaign, version) != as_read(campaign, before):
            told = f"{CARRIED if is_seen_carried(campaign, version) else 'corrected'} by {revision}"
        before = version
    return told


def is_seen_carried(campaign: Campaign, version: Entry) -> bool:
    if version.carried == "refused-secretly":
        return not campaign.visible.isdisjoint(version.secret or ())
    return version.carried is not None


def as_read(campaign: Campaign, version: Entry) -> object:
    """Pick out the parts of a version that this viewer may read."""
    secrets = [part for owner, part in (version.secret or {}).items() if owner in campaign.visible]
    parts = version, *secrets
    effects = {path: change for part in parts for path, *change in part.effects}
    said = [(part.text, part.warnings) for part in parts if part.text or part.warnings]
    return effects, said, version.working, is_seen_carried(campaign, version)


def step_of(campaign: Campaign, entry: Entry) -> str:
    """Name an entry's step. Whose go it was is left out where the order has been drawn anew."""
    step = campaign.setup.steps.get(entry.step)
    if step is None:
        return ""
    is_redrawn = entry.turn != campaign.view.turn and campaign.setup.game.is_drawn(
        step.described_stage
    )
    return step.title if is_redrawn else step_title(campaign.view, step)


def caption(campaign: Campaign, entry: Entry) -> str:
    """What became of an entry, when it was made, and from which seat."""
    setup = campaign.setup
    parts = [
        campaign.ledger.fate(entry).upper() or correction_of(campaign, entry).capitalize(),
        "" if campaign.ledger.inserted_before(entry.id) is None else "Inserted later",
        f"{setup.game.turn_name} {entry.turn}",
        step_of(campaign, entry),
        clock(entry),
        setup.seat_name(entry.seat),
    ]
    return " · ".join(filter(None, parts))
