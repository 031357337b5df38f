"""Restating a campaign's history for a corrected game.

No rule is played again. Each entry makes the change that it always made, but from the corrected
starting values, and with the totals that the corrected game works out. Undo, corrections and graphs
then work across an update as they do anywhere else.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from saves.models import Effect, Entry, Part
from tracker.catalog import opening
from tracker.ledger.entries import narration_of
from tracker.ledger.ledger import Ledger, applied, difference
from tracker.loaded import LoadedCampaign
from tracker.rules import sequence, tracks
from tracker.rules.named.register import Tally
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.setup import Setup, Step
from tracker.state.table import Table, within_limits
from tracker.updates.holdings import Held

SETTING = ("starting-troops",)  # the procedures that give a track a value, whatever it had


def reachable(ledger: Ledger) -> Iterator[Entry]:
    """Yield the entries that stand, and then those that redo would bring back."""
    return map(ledger.as_made, [*ledger.done, *reversed(ledger.undone)])


def with_versions(ledger: Ledger) -> Iterator[Entry]:
    return (each for entry in reachable(ledger) for each in (entry, *entry.revised))


class Restating:
    def __init__(self, loaded: LoadedCampaign, setup: Setup) -> None:
        self.loaded = loaded
        self.setup = setup
        self.rules = opening.rules_for(setup.game)
        self.played: Held = defaultdict(list)  # the values that entries have given
        self.set_outright: set[str] = set()  # the paths that players did not just add to
        for entry in with_versions(loaded.ledger):
            last_word = narration_of(entry).command.rpartition(" ")[2]
            is_setting = entry.procedure in SETTING or (not entry.procedure and "=" in last_word)
            for path, _, after in entry.all_effects():
                if after not in self.played[path]:
                    self.played[path].append(after)
                if is_setting:
                    self.set_outright.add(path)
        self.starts: State = {}  # new values for what no entry has changed
        self.shifts: dict[str, int] = {}  # by how much a track's start was wrong
        self.unmoved: list[str] = []  # the tracks that cannot follow their corrected start
        self._latest: tuple[State, State] = {}, {}  # one entry ends where the next begins
        if setup.game.own:
            self._compare_starts()

    def moved(self, path: str) -> str:
        """Find where a value is kept now, as its track may have become secret or public."""
        where = paths.track_at(path)
        if where is None or not self.setup.has(*where):
            return path
        return paths.track(*where, self.setup.track(where[1]).secret)

    def steps_for(self, key: str) -> list[Step]:
        """Find what a step has become, if its stage is now divided in another way.

        A stage that each faction takes in turn has a copy of every step for each.
        """
        old = self.loaded.setup.steps.get(key)
        if old is None or key in self.setup.steps:
            return []
        stage = old.described_stage
        return [
            step
            for step in self.setup.steps.values()
            if step.described_stage.id == stage.id
            and (old.described is stage or step.described.id == old.described.id)
        ]

    def _step_now(self, key: str) -> str:
        return next((step.id for step in self.steps_for(key)), key)

    def _compare_starts(self) -> None:
        had = self.loaded.ledger.opening
        was = opening.opening_table(self.loaded.setup).state
        now = opening.opening_table(self.setup).state
        for path in was.keys() | had.keys() | now.keys() - set(map(self.moved, was)):
            before, after = was.get(path), now.get(self.moved(path))
            if path.startswith(paths.PLAY) or before == after or self._is_total(path):
                continue
            where = paths.track_at(path)
            is_dropped = where is not None and not self.setup.has(*where)
            if path not in self.played and not (is_dropped and before):
                self.starts[path] = after
            elif where and isinstance(before, int) and isinstance(after, int):
                if self._can_shift(path, *where, after - before):
                    self.shifts[path] = after - before
                else:
                    self.unmoved.append(path)
            elif where and not is_dropped:
                self.unmoved.append(path)

    def _is_total(self, path: str) -> bool:
        """Whether a path is that of a derived track, or of one that was until it was dropped."""
        where = paths.track_at(path)
        if where is None:
            return False
        setup = self.setup if self.setup.has(*where) else self.loaded.setup
        return setup.track(where[1]).derived

    def _can_shift(self, path: str, holder: str, key: str, by: int) -> bool:
        """Whether a track has only been added to and taken from, and keeps within its limits."""
        track = self.setup.track(key)
        description = self.loaded.setup.game.model_dump(exclude_defaults=True)
        if path in self.set_outright or has_rule_to_set(description, track.id):
            return False
        if any(key in register.tracks for register in self.rules.registers):
            return True  # `_recount` keeps it within them
        values = [(value or 0) + by for value in self.played[path]]
        return all(value == within_limits(track, holder, value) for value in values)

    def _carried_over(self, path: str, value: Any) -> Any:
        """Restate one value. It is None for a total, and for what is no longer kept."""
        if self._is_total(path):
            return None
        if path == paths.STEP:
            return self._step_now(value)
        if path in self.shifts:
            return (value or 0) + self.shifts[path]
        return self.starts.get(path, value)

    def held(self) -> Held:
        """List the values that the corrected game must have a place for."""
        found: Held = defaultdict(list)
        at_first = ((path, [value]) for path, value in self.loaded.ledger.opening.items())
        for path, values in (*at_first, *self.played.items()):
            kept = (self._carried_over(path, value) for value in values)
            found[self.moved(path)] += [value for value in kept if value is not None]
        document = self.loaded.ledger.document
        steps = {document.entry(number + 1).step for number in range(len(document))}
        found[paths.STEP] += map(self._step_now, sorted(steps & self.loaded.setup.steps.keys()))
        return found

    def bare_table(self, state: State) -> Table:
        """Restate a state, but for its totals."""
        every = dict.fromkeys(self.starts) | state
        values = {self.moved(path): self._carried_over(path, x) for path, x in every.items()}
        if joined := [x for x in self.setup.factions if x not in self.loaded.setup.factions]:
            values[paths.ORDER] = [*state[paths.ORDER], *joined]
        table = Table(self.setup, self.rules, {k: x for k, x in values.items() if x is not None})
        table.remembered = self.loaded.remembered
        return table

    def state(self, old: State) -> State:
        if old == self._latest[0]:
            return self._latest[1]
        table = self.bare_table(old)
        if self.setup.game.registers != self.loaded.setup.game.registers:
            self._recount(self.loaded.whole_table(old), table)
        tracks.recompute(table)
        if due := sequence.first_due(table, self.steps_for(old[paths.STEP])):
            table.values.put(paths.STEP, due.id)
        if self.setup.game.own and not table.finished:
            with suppress(IndexError):  # nobody takes this step now, so its go stays as it was
                table.values.put(paths.ACTIVE, self.rules.actors(table, table.step))
        self._latest = dict(old), table.state
        return table.state

    def _recount(self, old: Table, new: Table) -> None:
        """Count the named things that have changed hands as the corrected registers count them."""
        changes = Counter[Tally]()
        for register in self.rules.registers:
            changes.update(register.counts_moved(new))
        for register in self.loaded.rules.registers:
            changes.subtract(register.counts_moved(old))
        for tally, change in changes.items():
            where = tally.faction, tally.track
            if new.setup.has(*where) and new.path(*where) not in self.set_outright:
                new.nudge(*where, change)

    def entries(self) -> list[Entry]:
        """Restate the entries whose effects now read differently, with their versions."""
        ledger = Ledger(self.loaded.ledger.document)
        ledger.state = dict(self.loaded.ledger.opening)
        ledger.restated = self.loaded.ledger.restated
        found = []
        for entry in reachable(self.loaded.ledger):
            new = self._entry(entry, ledger.state)
            ledger.fold(entry)
            if entry.revised:
                new = new.model_copy(update={"revised": self._versions(ledger, entry)})
            if new != entry:
                found.append(new)
        return found

    def _versions(self, ledger: Ledger, correction: Entry) -> tuple[Entry, ...]:
        versions = {each.id: each for each in correction.revised}
        state = self.loaded.ledger.opening
        for number in ledger.history:
            if number in versions:
                versions[number] = self._entry(versions[number], state)
            state = applied(state, ledger.effects_of(number))
        return tuple(versions.values())

    def _entry(self, entry: Entry, before: State) -> Entry:
        if self.steps_for(entry.step):
            is_here = entry.step == before[paths.STEP]
            step = self.state(before)[paths.STEP] if is_here else self._step_now(entry.step)
            entry = entry.model_copy(update={"step": step})
        if entry.made_at:
            made_at = entry.made_at | {paths.STEP: self._step_now(entry.made_at[paths.STEP])}
            entry = entry.model_copy(update={"made_at": made_at})
        recorded = entry.all_effects()
        effects = difference(self.state(before), self.state(applied(before, recorded)))
        if {each[0]: each for each in effects} == {each[0]: each for each in recorded}:
            return entry
        place = {each[0]: at for at, each in enumerate(recorded)}
        by_audience: dict[str | None, list[Effect]] = defaultdict(list)
        for effect in sorted(effects, key=lambda each: place.get(each[0], len(place))):
            by_audience[paths.audience(effect[0])].append(effect)
        parts = {owner: Part() for owner in by_audience if owner} | (entry.secret or {})
        secret = {
            owner: part.model_copy(update={"effects": tuple(by_audience[owner])})
            for owner, part in parts.items()
        }
        changes = {"effects": tuple(by_audience[None]), "secret": secret or None}
        return entry.model_copy(update=changes)


def has_rule_to_set(part: object, track: str) -> bool:
    """Whether anything in a description sets a track outright, whatever its value was."""
    if isinstance(part, dict):
        is_one = part.get("track") == track and "set" in part
        return is_one or has_rule_to_set(list(part.values()), track)
    return isinstance(part, list) and any(has_rule_to_set(each, track) for each in part)
