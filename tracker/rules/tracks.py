"""Changing a track by hand, and keeping derived totals."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from tracker import words
from tracker.errors import Refusal
from tracker.state.common import ADJUSTMENT
from tracker.state.setup import Track
from tracker.state.table import Table, Term

BY_HAND = "corrected by hand"
T = TypeVar("T")


def breakdown(table: Table, faction: str, track: str) -> list[Term]:
    terms = table.rules.terms(table, faction, track)
    adjustment = ADJUSTMENT.get(table, faction, track)
    return [*terms, (BY_HAND, adjustment)] if adjustment else terms


def total(table: Table, faction: str, track: str) -> int:
    """Work out a derived track's present value, even in the middle of a command."""
    return sum(amount for _, amount in breakdown(table, faction, track))


def spell_out(terms: list[Term]) -> str:
    text = " ".join(f"{'-' if n < 0 else '+'} {abs(n)} {name}".rstrip() for name, n in terms)
    return text.removeprefix("+ ") or "nothing"


def as_equation(table: Table, faction: str, track: str) -> str:
    """Give a derived track's value with its terms, or nothing if they would tell no more."""
    terms = breakdown(table, faction, track)
    if len(terms) == 1 and not terms[0][0]:
        return ""
    return f"{table.value(faction, track)} = {spell_out(terms)}"


def clear_adjustment(table: Table, faction: str, track: str) -> None:
    ADJUSTMENT.set(table, faction, track, to=0)


def keys_of(table: Table, track: str) -> list[str]:
    """List a track's id, or if it is kept by place the id of each row, as in "control:italy"."""
    return [f"{track}:{row}" for row in table.rows(track)] or [track]


def recompute(table: Table) -> None:
    if table.totals_as_of == table.values.changes:
        return
    table.shared_work = {}
    try:
        for faction, track in table.setup.derived:
            for key in keys_of(table, track):
                value = total(table, faction, key)
                is_empty_row = key != track and not value
                table.values.put(table.path(faction, key), None if is_empty_row else value)
    finally:
        table.shared_work = None
    table.totals_as_of = table.values.changes


def shared_by_totals(work: Callable[[Table], T]) -> Callable[[Table], T]:
    """Make `recompute` do slow work only once, though several factions' terms need it."""

    @wraps(work)
    def at_most_once(table: Table) -> T:
        if table.shared_work is None:
            return work(table)
        if work not in table.shared_work:
            table.shared_work[work] = work(table)
        found: T = table.shared_work[work]
        return found

    return at_most_once


def adjust_to(table: Table, faction: str, track: str, value: int) -> None:
    """Make a derived track read `value` by way of a visible adjustment."""
    gap = value - total(table, faction, track)
    table.set(faction, track, value)
    ADJUSTMENT.add(table, faction, track, amount=gap)


def change(table: Table, faction: str, track_id: str, sign: str, typed: str) -> None:
    """Change a track by hand. `sign` is +, - or =. With no amount, it moves by its usual step."""
    track = table.setup.track(track_id)
    label = table.label(faction, track_id)
    table.narration.command = f"{faction} {track_id.replace(':', ' ')} {sign}{typed[:40]}"
    if track.secret:
        table.require_own(faction)
        table.narration.private_to = faction
    if sign == "=" and track.optional and words.fold(typed) == "none":
        table.set(faction, track_id, None)
        table.say(f"{label} is no longer kept here")
        return

    if sign == "=":
        value = typed_value(track, label, typed)
        moved = f"{label} set to {value}"
    else:
        amount = words.whole_number(typed, "The amount") if typed else track.step
        if sign == "-":
            amount = -amount
        value = moved_value(table, faction, track_id, amount)
        moved = f"{label} set to {value}" if track.choices else f"{label} {amount:+}"

    if not table.rules.adjust(table, faction, track_id, value):
        if track.derived and isinstance(value, int):
            adjust_to(table, faction, track_id, value)
        else:
            table.set(faction, track_id, value)
    if track.secret:
        table.whisper(faction, moved)
        changes = words.clause(table.name(faction), "change")
        table.narration.said.insert(0, f"{changes} a secret")
    elif not table.narration.said:
        table.say(moved)


def typed_value(track: Track, label: str, typed: str) -> int | str:
    if track.choices:
        return words.pick(typed, track.choices, f"{track.name.lower()} value")
    return words.whole_number(typed, label)


def moved_value(table: Table, faction: str, track_id: str, amount: int) -> int | str:
    """Work out a track's value after a move. A track of words goes round its choices."""
    choices = table.setup.track(track_id).choices
    if not choices:
        return table.count(faction, track_id) + amount
    before = table.value(faction, track_id)
    if before not in choices:
        return choices[0]
    return choices[(choices.index(before) + amount) % len(choices)]


def find_track(table: Table, faction: str, typed: list[str]) -> str:
    """Find the track that these words name. The name of a row may follow the track's own."""
    known = {track.id: track.name for track in table.setup.tracks_of(faction)}
    whole = " ".join(typed)
    if len(typed) > 1 and not words.matches(whole, known):
        with_rows = {key: name for key, name in known.items() if table.setup.tracks[key].rows}
        found = words.matches(typed[0], with_rows)
        if len(found) == 1:
            row = words.pick(" ".join(typed[1:]), table.rows(found[0]), "place")
            return f"{found[0]}:{row}"
    track_id = words.pick(whole, known, f"{table.name(faction)} track")
    if rows := table.rows(track_id):
        example = f"{faction} {track_id} {next(iter(rows))} +1"
        raise Refusal(f"{known[track_id]} is kept by place. Name one, as in: {example}")
    return track_id
