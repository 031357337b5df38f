"""A register of named things, such as fortresses, each with a holder and a few marks.

The counts on the tracks are the truth, so a table may name some things, all or none. When a count
falls with no name given, any thing in that count could be the one that went. Those things are
then unconfirmed, until the change is labelled or the players have checked them.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracker import words
from tracker.rules.named.things import Group, Line, NamedThings
from tracker.state.common import (
    CONFIRMED,
    NAMED_FROM_START,
    STANDING,
    UNNAMED_LOSSES,
    Standing,
)
from tracker.state.table import Table

NOBODY = "none"
UNCONFIRMED = "unconfirmed"


@dataclass(frozen=True)
class Tally:
    """A faction's track, as the place where a thing is counted."""

    faction: str
    track: str

    def __str__(self) -> str:
        return f"{self.faction}.{self.track}"


class Register(NamedThings):
    """A game subclasses this, and lists an instance in `Rules.registers`."""

    tracks: tuple[str, ...] = ()  # those that count its things
    marks: Mapping[str, str] = {}  # by id, in words, as in {"unrest": "in unrest"}

    # What a game says about its things

    def at_start(self, table: Table, key: str) -> Standing | None:
        """Say how a thing stood when the scenario began, or None if that is not known."""
        return None

    def counted_in(self, table: Table, key: str, standing: Standing) -> Tally | None:
        """Say which track counts a thing that stands so, if any does."""
        return None

    def holders(self, table: Table) -> dict[str, str]:
        """Name all who can hold a thing, in the order that they are listed."""
        return table.names_by_id() | {NOBODY: "Nobody"}

    def facts_in_words(self, table: Table, key: str) -> list[str]:
        """Give a thing's fixed facts, for its line on the page."""
        return []

    def remark(self, table: Table, holder: str) -> str:
        """Say what a holder's things add up to, for its heading on the page."""
        return ""

    # Reading

    def standing(self, table: Table, key: str) -> Standing | None:
        """Say how a thing stands as far as the names tell, which may be unconfirmed."""
        return STANDING.get(table, self.id, key) or self.at_start(table, key)

    def is_confirmed(self, table: Table, key: str) -> bool:
        standing = self.standing(table, key)
        if standing is None:
            return False
        if CONFIRMED.get(table, self.id, key):
            return True
        has_gap = UNNAMED_LOSSES.get(table, self.id, self._place(table, key)) > 0
        return NAMED_FROM_START.get(table, self.id) and not has_gap

    def holder(self, table: Table, key: str) -> str | None:
        """Name a thing's holder, or None if a rule must ask the players."""
        standing = self.standing(table, key)
        return standing.holder if standing and self.is_confirmed(table, key) else None

    def held_by(self, table: Table, holder: str | None) -> list[str]:
        """List the things that are on record as a holder's, or with None as nobody knows whose."""
        standings = {key: self.standing(table, key) for key in self.names(table)}
        return [key for key, each in standings.items() if (each and each.holder) == holder]

    def _tally(self, table: Table, key: str) -> Tally | None:
        standing = self.standing(table, key)
        return self.counted_in(table, key, standing) if standing else None

    def _place(self, table: Table, key: str) -> str:
        """Name the count that a thing is in. Things that no track counts share one place."""
        return str(self._tally(table, key) or NOBODY)

    def counts_moved(self, table: Table) -> Counter[Tally]:
        """Work out how far the named changes since the start have moved each count."""
        moved = Counter[Tally]()
        for key, now in STANDING.all(table, self.id).items():
            for standing, change in ((self.at_start(table, key), -1), (now, 1)):
                if tally := standing and self.counted_in(table, key, standing):
                    moved[tally] += change
        return moved

    # Changing

    def move(self, table: Table, key: str, to: Standing) -> None:
        """Give a thing a new holder or marks, and move the counts to match."""
        for tally, change in self._changes(table, key, to):
            table.add(tally.faction, tally.track, change)
        self.record(table, key, to)

    def record(self, table: Table, key: str, to: Standing) -> None:
        """Give a thing a new holder or marks, where the rule moves the counts itself."""
        for tally, change in self._changes(table, key, to):
            self.account_for(table, tally, change)
        self._store(table, key, to)

    def account_for(self, table: Table, tally: Tally, change: int) -> None:
        """Say that a rule knows which things a count's change is about, so none is put in doubt."""
        path = table.path(tally.faction, tally.track)
        table.named_counts[path] = self._accounted_for(table, path) + change

    def label(self, table: Table, key: str, to: Standing) -> None:
        """Say how a thing already stands on the board. No count moves."""
        was_in_doubt = self.standing(table, key) and not self.is_confirmed(table, key)
        place = self._place(table, key)
        self._store(table, key, to)
        explains_a_loss = was_in_doubt and self._place(table, key) != place
        if explains_a_loss and UNNAMED_LOSSES.get(table, self.id, place) > 0:
            UNNAMED_LOSSES.add(table, self.id, place, amount=-1)

    def confirm(self, table: Table, key: str) -> None:
        CONFIRMED.set(table, self.id, key, to=True)

    def _store(self, table: Table, key: str, to: Standing) -> None:
        STANDING.set(table, self.id, key, to=Standing(to.holder, tuple(sorted(to.marks))))
        self.confirm(table, key)

    def _changes(self, table: Table, key: str, to: Standing) -> list[tuple[Tally, int]]:
        old = self._tally(table, key)
        new = self.counted_in(table, key, to)
        if old == new:
            return []
        return [(tally, change) for tally, change in ((old, -1), (new, 1)) if tally]

    def _accounted_for(self, table: Table, path: str) -> int:
        return table.named_counts.get(path, table.values.before(path) or 0)

    def note_unnamed_changes(self, table: Table) -> None:
        """Find the counts that have moved with no name, and put their things in doubt."""
        changes = {}
        for track in self.tracks:
            for faction in table.factions:
                if table.setup.has(faction, track):
                    path = table.path(faction, track)
                    count = table.count(faction, track)
                    changes[str(Tally(faction, track))] = count - self._accounted_for(table, path)
                    table.named_counts[path] = count
        changes[NOBODY] = -sum(changes.values())  # what no count lost came from the uncounted
        for place, change in changes.items():
            if change < 0:
                self._put_in_doubt(table, place, -change)

    def _put_in_doubt(self, table: Table, place: str, lost: int) -> None:
        if NAMED_FROM_START.get(table, self.id):
            UNNAMED_LOSSES.add(table, self.id, place, amount=lost)
        for key in CONFIRMED.all(table, self.id):
            if self._place(table, key) == place:
                CONFIRMED.set(table, self.id, key, to=False)

    def rename(self, table: Table, key: str, name: str) -> None:
        """Correct a name. A learnt thing gets a new key, or is merged with one that has it."""
        new_key = words.fold(name)
        if new_key == key or not self.is_learnt(table, key):
            super().rename(table, key, name)
            return
        if new_key not in table.row_names(self.id):
            columns = table.printed(self.id).columns[1:]
            self.learn(table, name, {each: table.cell(self.id, key, each) for each in columns})
        if standing := STANDING.get(table, self.id, key):
            STANDING.set(table, self.id, new_key, to=standing)
            CONFIRMED.set(table, self.id, new_key, to=CONFIRMED.get(table, self.id, key))
        self.forget(table, key)

    def forget(self, table: Table, key: str) -> None:
        STANDING.set(table, self.id, key, to=None)
        CONFIRMED.set(table, self.id, key, to=False)
        super().forget(table, key)

    # Showing

    def groups(self, table: Table) -> list[Group]:
        lines: dict[str | None, list[Line]] = defaultdict(list)
        for key, name in sorted(self.names(table).items()):
            standing = self.standing(table, key)
            about = self.facts_in_words(table, key)
            if standing:
                about += [self.marks.get(mark, mark) for mark in standing.marks]
                if not self.is_confirmed(table, key):
                    about.append(UNCONFIRMED)
            lines[standing.holder if standing else None].append(Line(key, name, ", ".join(about)))
        groups = []
        for holder, name in self.holders(table).items():
            remark = self.remark(table, holder)
            if remark or holder in lines:
                groups.append(Group(f"{name}: {remark}" if remark else name, lines.pop(holder, [])))
        if unknown := [line for rest in lines.values() for line in rest]:
            groups.append(Group("Holder not known", unknown))
        return groups

    def as_json(self, table: Table) -> dict[str, Any]:
        return {key: self.thing_as_json(table, key) for key in self.names(table)}

    def thing_as_json(self, table: Table, key: str) -> dict[str, Any]:
        standing = self.standing(table, key)
        columns = table.printed(self.id).columns
        return {
            **{words.fold(column): table.cell(self.id, key, column) for column in columns},
            "holder": standing.holder if standing else None,
            "confirmed": self.is_confirmed(table, key),
            **{mark: standing is not None and mark in standing.marks for mark in self.marks},
        }
