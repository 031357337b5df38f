"""What an update does to today's table, in words that anyone may read."""

from collections.abc import Iterator

from tracker import words
from tracker.rules import sequence
from tracker.state import paths
from tracker.state.common import ADJUSTMENT, CELL, RESULT, SEAT
from tracker.state.table import UNKNOWN, Table
from tracker.updates.restating import Restating


def consequences(old: Table, new: Table, restating: Restating) -> Iterator[str]:
    yield from on_tracks(old, new, restating)
    for faction in old.factions:
        seat = SEAT.get(new, faction)
        if seat != SEAT.get(old, faction):
            name = new.setup.seat_name(seat)
            yield f"{new.name(faction)} goes to the seat {name}, with any secrets that it has."
    if armies := new.setup.game.armies:
        resized = [x for x in old.factions if restating.shifts.get(paths.track(x, armies.track))]
        if resized:
            yield f"Any army sheet for {new.names(resized)} must be written again, with: muster"
    if old.active != new.active:
        yield f"This step is now for {new.names(new.active) or 'nobody'}."
    yield from overruled(old, new)
    later = new.scratch()
    sequence.refresh(later)
    result = RESULT.get(later)
    if result and result != RESULT.get(new):
        verdict = words.winning(later.winning_names(result.winner))
        yield f"As things stand, the next entry ends the game. {verdict}: {result.reason}."


def on_tracks(old: Table, new: Table, restating: Restating) -> Iterator[str]:
    for (holder, key), path in new.setup.track_paths.items():
        label = new.label(holder, key)
        old_path = old.setup.track_paths.get((holder, key), path)
        was, now = old.state.get(old_path), new.state.get(path)
        if paths.audience(old_path) or paths.audience(path):
            if old_path in (*restating.starts, *restating.shifts, *restating.unmoved):
                yield f"{label} is a secret with a new start. Its player should check it."
        elif old_path in restating.unmoved:
            yield (
                f"{label} stays at {now}: play has set it since the start, or taken it to a limit. "
                "Change it by hand if that is wrong."
            )
        elif was != now and now is not None:
            yield f"{label} is {now}." if was is None else f"{label} goes from {was} to {now}."
            if by_hand := ADJUSTMENT.get(new, holder, key):
                yield f"That still counts the {by_hand:+} by which it was corrected by hand."
    for key, track in new.setup.tracks.items():
        if track.secret and key in old.setup.tracks and not old.setup.tracks[key].secret:
            yield f"{track.name} is secret from now on. The log keeps what it has said of it."


def overruled(old: Table, new: Table) -> Iterator[str]:
    """Name the corrections that count for nothing here, as the players have said otherwise."""
    usual = {option.id: option.choices[0] for option in old.setup.game.options}
    for option in new.setup.game.options:
        chosen = new.option(option.id)
        if option.choices[0] not in (chosen, usual.get(option.id)):
            way = f" To change it, type: option name={option.id} to={option.choices[0]}"
            kept = f'This campaign keeps "{chosen}" for the option "{option.name}".'
            yield kept if new.setup.game.is_fixed(option) else kept + way
    for place, typed in CELL.all(new).items():
        key, row, column = place.split("/", 2)
        printed = new.printed(key)
        described = printed.cell(row, column)
        if printed.editable and described not in (
            UNKNOWN,
            typed,
            old.printed(key).cell(row, column),
        ):
            yield (
                f"{printed.name} keeps the {typed} that was typed for {row}, {column}, where the "
                f"file has {described}. To change it, type: cells"
            )
