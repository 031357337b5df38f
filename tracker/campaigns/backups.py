"""Listing a campaign's backups, and going back to one."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from saves import files
from saves.document import CLOSE, Document
from saves.errors import SaveError
from saves.recovery import salvage
from saves.store import Store
from tracker import words
from tracker.campaigns import headers
from tracker.campaigns.loading import load, naming_faults
from tracker.errors import Damaged, Refusal
from tracker.ledger.ledger import Ledger

RECOVERED = "recovered"


@dataclass
class Backup:
    label: str
    time: float
    entries: int
    path: Path | None  # None for what was recovered from the damaged file itself

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))


def is_damaged(store: Store, name: str) -> bool:
    with naming_faults(store.path(name)), suppress(Damaged):
        load(Document.parse(files.read(store.path(name))))
        return False
    return True


def recover(store: Store, name: str) -> Document | None:
    """The entries of a damaged file, up to the first that is not whole."""
    spare = None
    for copy in store.backups(name):
        with suppress(SaveError):
            spare = spare or Document.parse(files.read(copy.path)).header
    with suppress(SaveError):
        if document := salvage(files.read(store.path(name)), spare):
            ledger = Ledger(document)
            with suppress(Damaged):
                ledger.catch_up()
            load(whole := document.first(ledger.length))
            return whole
    return None


def backups(store: Store, name: str) -> list[Backup]:
    """The best first: the newest, unless more can be recovered from the damaged file."""
    found = []
    for copy in store.backups(name):
        with suppress(SaveError):
            found.append(
                Backup(copy.label, copy.time, len(Document.parse(files.read(copy.path))), copy.path)
            )
    if is_damaged(store, name) and (document := recover(store, name)):
        recovered = Backup(RECOVERED, store.path(name).stat().st_mtime, len(document), None)
        found.insert(int(bool(found) and found[0].entries > len(document)), recovered)
    return found


def restore(store: Store, name: str, label: str | None) -> str:
    """What is replaced is kept beside the backups. Returns what was done, in words."""
    with store.lock(name):
        known = {each.label: each for each in backups(store, name)}
        if not known:
            raise Refusal(f"{name} has no backup, and no entry can be recovered.")
        chosen = known[
            next(iter(known)) if label is None else words.pick(label, known.keys(), "backup")
        ]
        with naming_faults(chosen.path):
            document = (
                Document.parse(files.read(chosen.path)) if chosen.path else recover(store, name)
            )
            if document is None:
                raise Refusal("No entry can be recovered.")
            setup, _, _ = load(document)
        own_id = present_id(store, name)
        if own_id and document.header.id != own_id:
            document = headers.upgraded(document, setup, own_id)
        kept = store.set_aside(name, is_damaged(store, name))
        files.write(store.path(name), document.body, CLOSE)
    entries = words.count(chosen.entries, "entry", "entries")
    return f"{name} is back at {chosen.label}, with {entries}. What it replaced is {kept}"


def present_id(store: Store, name: str) -> str | None:
    """It stays the campaign's own, even where a backup is from before it had one."""
    with naming_faults(store.path(name)), suppress(Damaged):
        return Document.parse(files.read(store.path(name))).header.id
    return None
