"""What a correction comes to, in words for the table. It is given only what everyone may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from saves.models import Carried, Entry
from tracker import words
from tracker.corrections.pieces import BoardChanges
from tracker.ledger.ledger import difference
from tracker.rules import dice, sequence
from tracker.rules.game import rules_of
from tracker.rules.name_checks import registers
from tracker.state import paths
from tracker.state.common import RESULT
from tracker.state.replay import Replay
from tracker.state.table import Table, in_a_sentence

MOST_LISTED = 8  # entries of one kind


@dataclass
class Findings:
    """What the players should check, found while the entries were played again."""

    went_back_to: int = 0
    removed_a_move: bool = False  # which later entries follow
    backdated_by: int = 0  # the entry that backdated the revised one's cells
    carried: dict[int, Carried] = field(default_factory=dict)
    reasons: dict[int, str] = field(default_factory=dict)  # of those that would be refused
    private_warnings: dict[str, list[str]] = field(default_factory=dict)  # by faction
    dice_rolled: dict[int, int] = field(default_factory=dict)
    kept_defaults: list[int] = field(default_factory=list)
    passed_over: dict[int, str] = field(default_factory=dict)  # who loses a go before that entry
    by_hand: list[Entry] = field(default_factory=list)
    board: BoardChanges = field(default_factory=BoardChanges)

    def note_replay(self, entry: Entry, replay: Replay) -> None:
        if replay.dice_rolled:
            self.dice_rolled[entry.id] = replay.dice_rolled
        if replay.kept_defaults:
            self.kept_defaults.append(entry.id)
        if replay.passed_over and entry.made_at is None:
            self.passed_over[entry.id] = replay.passed_over

    def warnings(self) -> Iterator[str]:
        if self.removed_a_move:
            yield "Later entries stay in their own turn and step, so play does not move back."
        elif self.passed_over:
            number, name = next(iter(self.passed_over.items()))
            yield (
                f"Others have acted since, so play does not go back to {name}. "
                f"If {name} did something else, insert it before entry {number}."
            )
        if self.went_back_to:
            yield f"This also recalculates from entry {self.went_back_to}, corrected earlier."
        if self.backdated_by:
            yield (
                f"Entry {self.backdated_by} still applies its chart values from the start. "
                "To change that, type the right ones and backdate them."
            )
        refused = self._carried("refused")
        for number in refused[:MOST_LISTED]:
            reason = self.reasons[number]
            yield f"Entry {number} is no longer allowed, but its result is kept. {reason}"
        if rest := refused[MOST_LISTED:]:
            yield f"Also no longer allowed, with their results kept: {numbers(rest)}."
        if changed := self._carried("changed"):
            yield f"Not recalculated, since the tracker's rule has changed: {numbers(changed)}."
        if played := self._carried("played"):
            yield f"Left as played on the board, though it would now differ: {numbers(played)}."
        if secret := self._carried("secret"):
            yield f"Not recalculated, since it would now show a player's secret: {numbers(secret)}."
        if self.kept_defaults:
            listed = numbers(self.kept_defaults)
            yield f"Check {listed}: what the tracker filled in there may no longer be right."
        for number, count in list(self.dice_rolled.items())[:MOST_LISTED]:
            yield f"Entry {number} was short of {dice.count_dice(count)}, which the app rolled."
        for entry in self.by_hand[:MOST_LISTED]:
            yield f"Entry {entry.id} was a change by hand, and may now count twice: {entry.text}"
        if rest := [entry.id for entry in self.by_hand[MOST_LISTED:]]:
            yield f"Also changed by hand, and may count twice: {numbers(rest)}."

    def _carried(self, why: Carried) -> list[int]:
        return [number for number, each in self.carried.items() if each == why]


def numbers(entries: list[int]) -> str:
    listed = [str(number) for number in entries[:MOST_LISTED]]
    if len(entries) > MOST_LISTED:
        listed.append(f"{len(entries) - MOST_LISTED} more")
    return f"{'entry' if len(entries) == 1 else 'entries'} {words.series(listed)}"


def things_to_do(before: Table, after: Table) -> list[str]:
    return [
        *track_changes(before, after),
        *holder_changes(before, after),
        *standing_changes(before, after),
        *lead_changes(before, after),
        *play_changes(before, after),
    ]


def secrets_to_check(table: Table, corrected: Sequence[Entry]) -> list[str]:
    """Name who should check their secrets, going by the corrected entries alone."""
    entries = [entry for entry in corrected if entry.procedure != "private"]
    owners = {faction for entry in entries for faction in entry.secret or ()}
    return [
        f"{table.name(each)} should check its {rules_of(table).secrets_name}"
        for each in table.order
        if each in owners
    ]


def track_changes(before: Table, after: Table) -> Iterator[str]:
    """List the tracks that moved. A derived one is left out unless the players keep it too."""
    moved = {paths.track_at(path) for path, _, _ in difference(before.state, after.state)}
    setup = after.setup
    for faction in dict.fromkeys([*after.order, *setup.holders]):
        kept_by_players = setup.main_track(faction), *rules_of(after).totals_on_the_board
        for track in setup.tracks_of(faction):
            if track.derived and track.id not in kept_by_players:
                continue
            rows = [f"{track.id}:{row}" for row in before.rows(track.id) | after.rows(track.id)]
            for key in rows if track.rows else [track.id]:
                if (faction, key) in moved and not track.secret:
                    yield track_change(before, after, faction, key)


def track_change(before: Table, after: Table, faction: str, key: str) -> str:
    track = after.setup.track(key)
    old = before.value(faction, key)
    new = after.value(faction, key)
    if track.table or not isinstance(old, int) or not isinstance(new, int):
        return f"{after.label(faction, key)} is now {'blank' if new is None else new}"
    verb = "gains" if new > old else "loses"
    what = track.unit or in_a_sentence(track)
    if abs(new - old) == 1:
        what = track.singular or (f"of its {what}" if what.endswith("s") else what)
    if row := key.partition(":")[2]:
        what += f" in {(before.rows(key) | after.rows(key))[row]}"
    return f"{after.name(faction)} {verb} {abs(new - old)} {what} ({old} → {new})"


def holder_changes(before: Table, after: Table) -> Iterator[str]:
    """List the named places, such as fortresses, that now have another holder."""
    for places in registers(after).values():
        for key, name in (places.names(before) | places.names(after)).items():
            old = places.standing(before, key) or places.at_start(after, key)
            new = places.standing(after, key) or places.at_start(before, key)
            if old and new and old.holder != new.holder:
                holders = places.holders(after)
                yield f"{name} is held by {holders[new.holder]}, not {holders[old.holder]}"


def standing_changes(before: Table, after: Table) -> Iterator[str]:
    yield from note_changes(standing(before), standing(after))
    old = [item.text for item in before.owed().values()]
    new = [item.text for item in after.owed().values()]
    yield from (f"No longer to do: {text}" for text in old if text not in new)
    yield from (f"To do: {text}" for text in new if text not in old)


def note_changes(old: list[str], new: list[str]) -> Iterator[str]:
    """List the notes that changed. Two under one heading, such as "War:", are one change."""
    gone = [text for text in old if text not in new]
    come = [text for text in new if text not in old]
    for text in come:
        heading = text.partition(": ")[0] + ": "
        earlier = next((each for each in gone if each.startswith(heading)), None)
        if earlier is None and len(come) == len(gone) == 1:
            yield f"From now on: {text}, in place of: {gone.pop()}"
        elif earlier is None:
            yield f"From now on: {text}"
        else:
            gone.remove(earlier)
            yield f"{text} (was {earlier.removeprefix(heading)})"
    yield from (f"No longer true: {text}" for text in gone)


def standing(table: Table) -> list[str]:
    """List what is in force. Forecasts and reminders are left out: they change nothing yet."""
    found = []
    for note in rules_of(table).notes(table):
        if isinstance(note, str):
            found.append(note)
        elif not (note.is_forecast or note.procedure):
            found.append(f"{note.label}: {note.text}" if note.label else note.text)
    return found


def lead_changes(before: Table, after: Table) -> Iterator[str]:
    if before.finished or after.finished:
        return
    old = rules_of(before).leaders(before)
    new = rules_of(after).leaders(after)
    if set(old) == set(new):
        return
    if len(new) == 1:
        yield f"{after.name(new[0])} now leads"
    elif len(old) == 1:
        how = "no longer leads alone" if old[0] in new else "no longer leads"
        yield f"{after.name(old[0])} {how}"


def play_changes(before: Table, after: Table) -> Iterator[str]:
    if before.order != after.order:
        yield f"The order of play is {', '.join(map(after.name, after.order))}"
    result = RESULT.get(after)
    unit = after.setup.game.turn_name.lower()
    where = f"{unit} {after.turn}, {sequence.step_title(after, after.step)}"
    if result and result != RESULT.get(before):
        winners = [after.name(each) for each in result.winner]
        yield f"{words.winning(winners, result.all_lose)}: {result.reason}"
    elif before.finished and not result:
        yield f"The game is not over: play goes on in {where}"
    elif (before.turn, before.step) != (after.turn, after.step):
        yield f"Play is in {where}"
    elif (heading := rules_of(after).step_heading(after)) != rules_of(before).step_heading(before):
        yield f"Play is now at {heading}"
    elif set(before.active) != set(after.active) and after.active:
        yield f"Play is now with {after.names(after.active)}"
