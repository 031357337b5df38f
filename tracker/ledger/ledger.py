"""State as the opening state plus the effects of the entries. No rule runs here."""

from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

from saves import checkpoint
from saves.document import Document
from saves.models import Effect, Entry
from tracker.errors import Damaged
from tracker.state.paths import State

WORTH_A_CHECKPOINT = 300  # entries


class Ledger:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.state: State = dict(document.header.opening)
        self.length = 0  # entries folded so far
        self.done: list[int] = []  # what undo would take back, oldest first
        self.undone: list[int] = []  # what redo would bring back, next last
        self._corrections: dict[int, tuple[str, int]] = {}  # a void or amend, and its target

    def catch_up(self) -> None:
        for number in range(self.length + 1, len(self.document) + 1):
            self.fold(self.document.entry(number))

    def catch_up_from(self, shortcut: Path) -> None:
        """Starts at the checkpoint there, and leaves a new one if it had far to go."""
        if found := checkpoint.find(shortcut, self.document):
            self.length, (self.state, self.done, self.undone, corrections) = found
            self._corrections = {number: (kind, target) for number, kind, target in corrections}
        behind = len(self.document) - self.length
        self.catch_up()
        if behind >= WORTH_A_CHECKPOINT:
            corrections = [(number, *rest) for number, rest in self._corrections.items()]
            kept = self.state, self.done, self.undone, corrections
            checkpoint.keep(shortcut, self.document, self.length, kept)

    def fold(self, entry: Entry) -> None:
        """Applies a whole entry, or none of one that does not follow from those before."""
        effects, state = entry.all_effects(), self.state
        for path, before, _ in effects:
            if state.get(path) != before:
                raise Damaged(f"entry {entry.id} does not follow from the entries before it")
        self._stack(entry)
        apply(state, effects)
        self.length = entry.id

    def _stack(self, entry: Entry) -> None:
        if entry.kind in ("undo", "redo"):
            source, sink = self.stacks(entry.kind)
            if not entry.targets or source[-len(entry.targets) :] != list(entry.targets[::-1]):
                raise Damaged(f"entry {entry.id} names the wrong entries to {entry.kind}")
            del source[-len(entry.targets) :]
            sink += entry.targets
            return
        if entry.kind != "do":
            if len(entry.targets) != 1 or not 0 < entry.targets[0] < entry.id:
                raise Damaged(f"entry {entry.id} corrects an entry that is not there")
            self._corrections[entry.id] = entry.kind, entry.targets[0]
        self.done.append(entry.id)
        self.undone.clear()

    def stacks(self, kind: str) -> tuple[list[int], list[int]]:
        """Where an undo or a redo takes its entries from, and where it puts them."""
        return (self.done, self.undone) if kind == "undo" else (self.undone, self.done)

    def fate(self, entry: Entry) -> str:
        """Whether it was undone, voided or amended. Empty for an entry that stands."""
        if entry.kind in ("undo", "redo"):
            return ""
        if not self.stands(entry.id):
            return "undone"
        for number, (kind, target) in self._corrections.items():
            if target == entry.id and self.stands(number):
                return f"{kind}ed by {number}"
        return ""

    def counts(self, entry: Entry) -> bool:
        return entry.kind in ("do", "amend") and not self.fate(entry)

    def stands(self, number: int) -> bool:
        at = bisect_left(self.done, number)
        return self.done[at : at + 1] == [number]

    def before(self, number: int) -> State:
        """The state that an entry which stands was made on."""
        state = dict(self.state)
        for later in reversed(self.done[bisect_left(self.done, number) :]):
            apply(state, inverse(self.document.entry(later).all_effects()))
        return state

    def in_force(self) -> list[int]:
        """The entries that stand: not undone, voided or amended, nor a mere void."""
        struck = set()
        for number in self.done if self._corrections else ():
            if number in self._corrections:
                kind, target = self._corrections[number]
                struck |= {target, number} if kind == "void" else {target}
        return [number for number in self.done if number not in struck] if struck else self.done


def apply(state: State, effects: Iterable[Effect]) -> None:
    for path, _, after in effects:
        if after is None:
            state.pop(path, None)
        else:
            state[path] = after


def chain(effects: Iterable[Effect]) -> list[Effect]:
    """Effects in a row, as one effect per path."""
    joined: dict[str, Effect] = {}
    for path, before, after in effects:
        joined[path] = path, joined[path][1] if path in joined else before, after
    return [effect for effect in joined.values() if effect[1] != effect[2]]


def inverse(effects: Iterable[Effect]) -> list[Effect]:
    return [(path, after, before) for path, before, after in effects]
