"""Listing a campaign's backups, and going back to one."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from saves import files
from saves.backup_folder import LATEST, START, TURN, Copy
from saves.document import Document
from saves.errors import SaveError
from saves.recovery import salvage
from saves.store import Store
from tracker import words
from tracker.campaigns import headers
from tracker.campaigns.loading import load, naming_faults
from tracker.errors import Damaged, Refusal
from tracker.ledger.ledger import Ledger

RECOVERED = "recovered"

TURN_DIGITS = 3


@dataclass
class Backup:
    label: str
    time: float
    entries: int
    copy: Copy | None  # None for what was recovered from the damaged file itself
    is_left_behind: bool = False  # play has gone another way since

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))


def read(path: Path) -> Document:
    return Document.parse(files.read(path))


def read_backup(store: Store, name: str, copy: Copy) -> Document:
    return Document.parse(store.backup_folder(name).read(copy))


def is_gone(store: Store, name: str) -> bool:
    return not os.path.lexists(store.path(name))


def sound_document(store: Store, name: str) -> Document | None:
    """Read and check a campaign. Return None if it is damaged or gone."""
    if is_gone(store, name):
        return None
    with naming_faults(store.path(name)), suppress(Damaged):
        document = read(store.path(name))
        load(document)
        return document
    return None


def readable_copies(store: Store, name: str) -> Iterator[tuple[Copy, Document]]:
    for copy in store.backups(name):
        try:
            document = read_backup(store, name, copy)
        except SaveError:
            continue
        yield copy, document


def recover(store: Store, name: str) -> Document | None:
    """Return a damaged file's entries up to the first bad one, or None if there are none."""
    fullest = max((each for _, each in readable_copies(store, name)), key=len, default=None)
    spare_header = None if fullest is None else fullest.header
    with suppress(SaveError):
        document = salvage(files.read(store.path(name)), spare_header)
        if document is None:
            return None
        ledger = Ledger(document)
        with suppress(Damaged):
            ledger.catch_up()
        if ledger.length:
            whole = document.first(ledger.length)
            load(whole)
            return whole
    return None


def have_diverged(one: Document, other: Document) -> bool:
    """Check whether two copies of one game hold different play, as after a restore."""
    shared = min(len(one), len(other))
    if not shared or headers.origin_of(one.header) != headers.origin_of(other.header):
        return False
    with suppress(Damaged):
        return one.entry(shared) != other.entry(shared)
    return False


def backups(store: Store, name: str) -> list[Backup]:
    """List the backups, those with most entries first, and those of abandoned play last.

    File times only break ties, since a clock can be set back.
    """
    found = []
    present = sound_document(store, name)
    if present is None:
        present = recover(store, name)
        if present is not None:
            found.append(Backup(RECOVERED, store.path(name).stat().st_mtime, len(present), None))
    for copy, document in readable_copies(store, name):
        is_left_behind = present is not None and have_diverged(document, present)
        found.append(Backup(copy.label, copy.time, len(document), copy, is_left_behind))
    return sorted(found, key=rank)


def rank(backup: Backup) -> tuple[bool, int, bool]:
    is_routine = backup.label not in (RECOVERED, LATEST)
    return backup.is_left_behind, -backup.entries, is_routine


def choose(store: Store, name: str, label: str | None) -> Backup:
    found = backups(store, name)
    if not found:
        raise Refusal(f"{name} has no backup, and no entry can be recovered.")
    if label is None:
        return found[0]
    by_label = {backup.label: backup for backup in found}
    turn = label.strip().lower().removeprefix(TURN)
    if turn.isdecimal() and len(turn) <= TURN_DIGITS:  # or it would match the date in some label
        label = START if turn == "1" and f"{TURN}1" not in by_label else f"{TURN}{turn}"
    return by_label[words.pick(label, by_label.keys(), "backup")]


def restore(store: Store, name: str, label: str | None) -> str:
    """Go back to a backup, keep the file that it replaces, and say what was done."""
    with files.failing_as(f'"{name}" was not restored.'), store.lock(name):
        chosen = choose(store, name, label)
        copy = chosen.copy
        with naming_faults(copy.path if copy else store.path(name)):
            document = read_backup(store, name, copy) if copy else recover(store, name)
            if document is None:
                raise Refusal("No entry can be recovered.")
            setup, _, _ = load(document)
        own_id = present_id(store, name)
        if own_id and document.header.id != own_id:
            document = headers.upgraded(document, setup, own_id)
        entries = words.count(chosen.entries, "entry", "entries")
        said = f"{name} is back at {chosen.label}, with {entries}."
        if is_gone(store, name):
            store.put_back(name, document)
            return said
        kept = store.replace(name, document, is_damaged=sound_document(store, name) is None)
    return f"{said} What it replaced is {kept}"


def present_id(store: Store, name: str) -> str | None:
    """Find the campaign's id, which it keeps even if an older backup has none."""
    if not is_gone(store, name):
        with naming_faults(store.path(name)), suppress(Damaged):
            return read(store.path(name)).header.id
    ids = (document.header.id for _, document in readable_copies(store, name))
    return next(filter(None, ids), None)
