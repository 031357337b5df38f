"""State as the opening state plus the effects of the entries.

An entry in the file never changes. A correction holds a new version of each entry that it changed,
and while it stands, those versions are the game's history. An insertion is a correction that also
holds a version under its own number, which goes just before its target.

An update gives the campaign its game's corrected file. It restates the opening state, and the
effects of the entries that undo and redo can reach. It cannot itself be undone.

Formats 1 and 2 have two more kinds of correction, "void" and "amend". They hold no versions, and
their effects count from where they were entered.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import count

from saves.document import Document
from saves.models import Effect, Entry
from tracker.errors import Damaged
from tracker.ledger.clock import CLOCK_KINDS, Clock, check_clock_entry
from tracker.state.paths import State

REPLAYING_KINDS = ("revise", "insert")  # the corrections that hold versions
NO_MOVES = (*CLOCK_KINDS, "look", "update")  # the kinds that undo and redo pass over
ASIDES = (None, "player", "private")  # procedures that need not change the table

Versions = dict[int, list[tuple[int, Entry]]]
"""By entry, oldest first: the correction that made a version, and that version."""


class Ledger:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.opening: State = document.header.opening  # as any updates have restated it
        self.restated: dict[int, Entry] = {}
        self.last_update = 0
        self.state: State = dict(self.opening)
        self.length = 0  # entries folded so far
        self.done: list[int] = []  # what undo would take back, oldest first
        self.undone: list[int] = []  # what redo would bring back, next last
        self.clock = Clock()
        self._corrections: dict[int, tuple[str, int]] = {}  # the kind of each, and its target
        self._versions: tuple[list[int], Versions] = [], {}  # and the corrections that hold them
        self._places: dict[int, int] | None = None  # worked out when first needed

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
        elif entry.kind == "update":
            self._restate(entry)
        elif entry.kind in NO_MOVES:
            check_clock_entry(entry)
        else:
            if entry.kind != "do":
                self._note_correction(entry)
            self.done.append(entry.id)
            if self.undone and not self._leaves_redo(entry):
                self.undone.clear()
        self.clock.take(entry, state)
        apply(state, effects)
        self.length = entry.id
        self._places = None

    def _restate(self, update: Entry) -> None:
        self.opening = applied(self.opening, update.opening)
        self.restated = self.restated | {each.id: each for each in update.revised}
        self.last_update = update.id
        self._versions = [], {}

    def as_made(self, number: int) -> Entry:
        """The entry before any correction, with the effects that undo takes back."""
        return self.restated.get(number) or self.document.entry(number)

    def _leaves_redo(self, entry: Entry) -> bool:
        """Whether it is only a note or a player's name, and clashes with no undone entry."""
        if entry.kind != "do" or entry.procedure not in ASIDES:
            return False
        changed = {path for path, _, _ in entry.all_effects()}
        if changed and entry.procedure is None:
            return False
        undone = map(self.as_made, self.undone)
        return not any(path in changed for each in undone for path, _, _ in each.all_effects())

    def _rewind(self, entry: Entry) -> None:
        source, sink = self.stacks(entry.kind)
        if not entry.targets or source[-len(entry.targets) :] != list(entry.targets[::-1]):
            raise Damaged(f"entry {entry.id} names the wrong entries to {entry.kind}")
        del source[-len(entry.targets) :]
        sink += entry.targets

    def _note_correction(self, entry: Entry) -> None:
        last = entry.id if entry.kind == "insert" else entry.id - 1  # it may go at the very end
        has_target = len(entry.targets) == 1 and 0 < entry.targets[0] <= last
        if not has_target or not all(0 < each.id <= entry.id for each in entry.revised):
            raise Damaged(f"entry {entry.id} corrects an entry that is not there")
        self._corrections[entry.id] = entry.kind, entry.targets[0]

    def stacks(self, kind: str) -> tuple[list[int], list[int]]:
        """Return the list that an undo or a redo takes entries from, and the one it adds to."""
        return (self.done, self.undone) if kind == "undo" else (self.undone, self.done)

    # The history as it now stands

    @property
    def places(self) -> dict[int, int]:
        """The entries that stand, in the order of play, each with its position in that order."""
        if self._places is None:
            history = list(self.done)
            standing = set(history)
            for number, (kind, target) in self._corrections.items():
                if kind == "insert" and target != number and {number, target} <= standing:
                    history.remove(number)
                    history.insert(history.index(target), number)
            self._places = dict(zip(history, count(), strict=False))
        return self._places

    @property
    def history(self) -> list[int]:
        """The entries that stand, in the order of play."""
        return list(self.places)

    def inserted_before(self, number: int) -> int | None:
        """The entry that an insertion was put in front of. None for any other entry."""
        kind, target = self._corrections.get(number, ("", 0))
        return target if kind == "insert" else None

    def stands(self, number: int) -> bool:
        """Whether it is not undone."""
        return number in self.places

    def since(self, number: int) -> list[int]:
        """The history from that entry on. It is empty for a number that is still to come."""
        return self.history[self.places.get(number, len(self.places)) :]

    def versions(self) -> Versions:
        corrections = [
            number
            for number, (kind, _) in self._corrections.items()
            if kind in REPLAYING_KINDS and self.stands(number)
        ]
        if corrections != self._versions[0]:
            found: Versions = {}
            for correction in corrections:
                for version in self.as_made(correction).revised:
                    found.setdefault(version.id, []).append((correction, version))
            self._versions = corrections, found
        return self._versions[1]

    def entry(self, number: int) -> Entry:
        """The entry in its latest version."""
        versions = self.versions().get(number)
        if versions and versions[-1][1].kind != "revise":
            return versions[-1][1]
        return self.as_made(number)

    def effects_of(self, number: int) -> Sequence[Effect]:
        """An entry's share of the present state. A correction's is in the versions that it made."""
        if versions := self.versions().get(number):
            return versions[-1][1].all_effects()
        entry = self.as_made(number)
        return () if entry.kind in REPLAYING_KINDS else entry.all_effects()

    def may_hold(self, number: int, text: bytes) -> bool:
        """Whether the entry's JSON may hold this text. A search then need not parse the rest."""
        is_rewritten = number in self.versions() or number in self.restated
        return is_rewritten or text in self.document.line(number)

    def before(self, number: int) -> State:
        """The state that an entry which stands was made on."""
        state = dict(self.state)
        for later in reversed(self.since(number)):
            apply(state, inverse(self.effects_of(later)))
        return state

    def is_struck(self, number: int) -> bool:
        versions = self.versions().get(number)
        return versions is not None and versions[-1][1].struck

    def corrected_alone(self) -> dict[int, tuple[str, int]]:
        """The entries that a "void" or an "amend" corrects, each with its kind and number."""
        return {
            target: (kind, number)
            for number, (kind, target) in self._corrections.items()
            if kind not in REPLAYING_KINDS and self.stands(number) and not self.is_struck(number)
        }

    def fate(self, entry: Entry) -> str:
        """Say what took an entry out of the game. It is empty for an entry in force."""
        if entry.kind in ("undo", "redo", *NO_MOVES):
            return ""
        if not self.stands(entry.id):
            return "undone"
        if self.is_struck(entry.id):
            verb = "removed" if entry.kind == "do" else "replaced"
            first = next(number for number, each in self.versions()[entry.id] if each.struck)
            return f"{verb} by {first}"
        if correction := self.corrected_alone().get(entry.id):
            kind, number = correction
            verb = "removed" if kind == "void" else "corrected"
            return f"{verb} by {number}"
        return ""

    def counts(self, entry: Entry) -> bool:
        return entry.kind in ("do", "amend", *REPLAYING_KINDS) and not self.fate(entry)

    def in_force(self) -> list[int]:
        """The entries that make up the game: an amend stands for its target, a void for none."""
        out = set(self.corrected_alone())
        out |= {number for number in self.versions() if self.is_struck(number)}
        out |= {
            number for number, (kind, _) in self._corrections.items() if kind in ("void", "revise")
        }
        return [number for number in self.places if number not in out]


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
    """Merge effects that follow each other into one effect for each path."""
    first: State = {}
    last: State = {}
    for path, before, after in effects:
        first.setdefault(path, before)
        last[path] = after
    return [(path, first[path], last[path]) for path in first if first[path] != last[path]]


def inverse(effects: Iterable[Effect]) -> list[Effect]:
    return [(path, after, before) for path, before, after in effects]
