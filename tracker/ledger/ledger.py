"""State as the opening state plus the effects of the entries.

An entry in the file never changes. A revision holds a new version of each entry that it changed,
and while it stands, those versions are the game's history.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from copy import copy

from saves.document import Document
from saves.models import Effect, Entry
from tracker.errors import Damaged
from tracker.ledger.clock import CLOCK_KINDS, Clock, check_clock_entry
from tracker.state.paths import State

Versions = dict[int, list[tuple[int, Entry]]]
"""By entry, oldest first: the revision that made a version, and that version."""


class Ledger:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.state: State = dict(document.header.opening)
        self.length = 0  # entries folded so far
        self.done: list[int] = []  # what undo would take back, oldest first
        self.undone: list[int] = []  # what redo would bring back, next last
        self.clock = Clock()
        self._corrections: dict[int, tuple[str, int]] = {}  # the kind of each, and its target
        self._versions: tuple[list[int], Versions] = [], {}  # and the revisions that they are from

    def snapshot(self) -> "Ledger":
        """A copy that later entries leave as it is."""
        twin = copy(self)
        twin.state = dict(self.state)
        twin.done = list(self.done)
        twin.undone = list(self.undone)
        twin.clock = self.clock.copy()
        twin._corrections = dict(self._corrections)
        return twin

    # Folding

    def catch_up(self) -> None:
        for number in range(self.length + 1, len(self.document) + 1):
            self.fold(self.document.entry(number))

    def fold(self, entry: Entry) -> None:
        """Applies a whole entry, or none of one that does not follow from those before."""
        effects = entry.all_effects()
        state = self.state
        for path, before, _ in effects:
            if state.get(path) != before:
                raise Damaged(f"entry {entry.id} does not follow from the entries before it")
        if entry.kind in ("undo", "redo"):
            self._rewind(entry)
        elif entry.kind in CLOCK_KINDS:  # undo and redo pass over these
            check_clock_entry(entry)
        else:
            if entry.kind != "do":
                self._note_correction(entry)
            self.done.append(entry.id)
            self.undone.clear()
        self.clock.take(entry, state)
        apply(state, effects)
        self.length = entry.id

    def _rewind(self, entry: Entry) -> None:
        source, sink = self.stacks(entry.kind)
        if not entry.targets or source[-len(entry.targets) :] != list(entry.targets[::-1]):
            raise Damaged(f"entry {entry.id} names the wrong entries to {entry.kind}")
        del source[-len(entry.targets) :]
        sink += entry.targets

    def _note_correction(self, entry: Entry) -> None:
        has_target = len(entry.targets) == 1 and 0 < entry.targets[0] < entry.id
        if not has_target or not all(0 < each.id <= entry.id for each in entry.revised):
            raise Damaged(f"entry {entry.id} corrects an entry that is not there")
        self._corrections[entry.id] = entry.kind, entry.targets[0]

    def stacks(self, kind: str) -> tuple[list[int], list[int]]:
        """Where an undo or a redo takes its entries from, and where it puts them."""
        return (self.done, self.undone) if kind == "undo" else (self.undone, self.done)

    # The history as it now stands

    def stands(self, number: int) -> bool:
        """Whether it is not undone."""
        at = bisect_left(self.done, number)
        return at < len(self.done) and self.done[at] == number

    def since(self, number: int) -> list[int]:
        """The entries that stand, from that one on."""
        return self.done[bisect_left(self.done, number) :]

    def versions(self) -> Versions:
        revisions = [
            number
            for number, (kind, _) in self._corrections.items()
            if kind == "revise" and self.stands(number)
        ]
        if revisions != self._versions[0]:
            found: Versions = {}
            for revision in revisions:
                for version in self.document.entry(revision).revised:
                    found.setdefault(version.id, []).append((revision, version))
            self._versions = revisions, found
        return self._versions[1]

    def entry(self, number: int) -> Entry:
        """In its latest version."""
        versions = self.versions().get(number)
        if versions and versions[-1][1].kind != "revise":
            return versions[-1][1]
        return self.document.entry(number)

    def effects_of(self, number: int) -> Sequence[Effect]:
        """An entry's share of the present state. A revision's is in the versions that it made."""
        if versions := self.versions().get(number):
            return versions[-1][1].all_effects()
        entry = self.document.entry(number)
        return () if entry.kind == "revise" else entry.all_effects()

    def may_hold(self, number: int, text: bytes) -> bool:
        """False only if the entry's JSON surely lacks the text. It spares parsing most of them."""
        return number in self.versions() or text in self.document.line(number)

    def before(self, number: int) -> State:
        """The state that an entry which stands was made on."""
        state = dict(self.state)
        for later in reversed(self.since(number)):
            apply(state, inverse(self.effects_of(later)))
        return state

    def is_struck(self, number: int) -> bool:
        versions = self.versions().get(number)
        return versions is not None and versions[-1][1].struck

    def corrected(self) -> dict[int, tuple[str, int]]:
        """The entries that are voided or amended: which of the two, and by which entry."""
        return {
            target: (kind, number)
            for number, (kind, target) in self._corrections.items()
            if kind != "revise" and self.stands(number) and not self.is_struck(number)
        }

    def fate(self, entry: Entry) -> str:
        """Whether it was undone, voided, amended or struck. Empty for an entry in force."""
        if entry.kind in ("undo", "redo", *CLOCK_KINDS):
            return ""
        if not self.stands(entry.id):
            return "undone"
        if self.is_struck(entry.id):
            verb = "struck" if entry.kind == "do" else "taken in"
            return f"{verb} by {self.versions()[entry.id][-1][0]}"
        if correction := self.corrected().get(entry.id):
            kind, number = correction
            return f"{kind}ed by {number}"
        return ""

    def counts(self, entry: Entry) -> bool:
        return entry.kind in ("do", "amend", "revise") and not self.fate(entry)

    def in_force(self) -> list[int]:
        """The entries that make up the game: an amend stands for its target, a void for none."""
        if not self._corrections:
            return self.done
        out = set(self.corrected())
        out |= {number for number in self.versions() if self.is_struck(number)}
        out |= {number for number, (kind, _) in self._corrections.items() if kind != "amend"}
        return [number for number in self.done if number not in out]


def apply(state: State, effects: Iterable[Effect]) -> None:
    for path, _, after in effects:
        if after is None:
            state.pop(path, None)
        else:
            state[path] = after


def applied(state: State, effects: Iterable[Effect]) -> State:
    after = dict(state)
    apply(after, effects)
    return after


def difference(before: State, after: State) -> list[Effect]:
    """The effects that lead from one state to the other."""
    known = sorted(before.keys() | after.keys())
    changed = [path for path in known if before.get(path) != after.get(path)]
    return [(path, before.get(path), after.get(path)) for path in changed]


def chain(effects: Iterable[Effect]) -> list[Effect]:
    """Effects in a row, as one effect per path."""
    first: State = {}
    last: State = {}
    for path, before, after in effects:
        first.setdefault(path, before)
        last[path] = after
    return [(path, first[path], last[path]) for path in first if first[path] != last[path]]


def inverse(effects: Iterable[Effect]) -> list[Effect]:
    return [(path, after, before) for path, before, after in effects]
