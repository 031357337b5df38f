"""Changing a track by hand, and keeping derived totals."""

from typing import TYPE_CHECKING

from tracker import words
from tracker.errors import Refusal
from tracker.state import paths
from tracker.state.table import Table

if TYPE_CHECKING:
    from tracker.rules.game import Term

BY_HAND = "corrected by hand"


def breakdown(table: Table, faction: str, track: str) -> list["Term"]:
    terms = table.rules.terms(table, faction, track)
    correction = table.get(paths.adjustment(faction, track), 0)
    return [*terms, (BY_HAND, correction)] if correction else terms


def total(table: Table, faction: str, track: str) -> int:
    """A derived track as of now, in the middle of a command."""
    return sum(amount for _, amount in breakdown(table, faction, track))


def spell_out(terms: list["Term"]) -> str:
    text = " ".join(f"{'-' if n < 0 else '+'} {abs(n)} {name}" for name, n in terms)
    return text.removeprefix("+ ") or "nothing"


def clear_adjustment(table: Table, faction: str, track: str) -> None:
    table.put(paths.adjustment(faction, track), None)


def recompute(table: Table) -> None:
    for track in table.setup.tracks.values():
        if track.derived:
            for faction in table.factions:
                if table.setup.has(faction, track.id):
                    table.put(table.path(faction, track.id), total(table, faction, track.id))


def adjust_to(table: Table, faction: str, track: str, value: int) -> None:
    """Makes a derived track read `value` by way of a visible correction."""
    path = paths.adjustment(faction, track)
    gap = value - total(table, faction, track)
    table.set(faction, track, value)
    table.put(path, table.get(path, 0) + gap or None)


def change(table: Table, faction: str, track_id: str, sign: str, typed: str) -> None:
    """`sign` is +, - or =. With no amount, + and - move by the track's usual step."""
    track, label = table.setup.track(track_id), table.label(faction, track_id)
    table.narration.command = f"{faction} {track_id.replace(':', ' ')} {sign}{typed[:40]}"
    if track.secret:
        table.require_own(faction)
        table.narration.private_to = faction
    before = table.value(faction, track_id)
    value: int | str
    if sign == "=" and track.optional and words.fold(typed) == "none":
        table.set(faction, track_id, None)
        table.say(f"{label} is no longer kept here")
        return
    if sign == "=" and track.choices:
        value = words.pick(typed, track.choices, f"{track.name.lower()} value")
    elif sign == "=":
        value = words.whole_number(typed, label)
    else:
        amount = words.whole_number(typed, "The amount") if typed else track.step
        amount *= 1 if sign == "+" else -1
        if track.choices:
            at = track.choices.index(before) + amount if before in track.choices else 0
            value = track.choices[at % len(track.choices)]
        else:
            value = table.count(faction, track_id) + amount
    if not table.rules.adjust(table, faction, track_id, value):
        if track.derived and isinstance(value, int):
            adjust_to(table, faction, track_id, value)
        else:
            table.set(faction, track_id, value)
    moved = f"{label} set to {value}"
    if sign != "=" and isinstance(value, int):
        moved = f"{label} {amount:+}"
    if track.secret:
        table.whisper(faction, moved)
        table.narration.said.insert(0, f"{table.name(faction)} changes a secret")
    elif not table.narration.said:
        table.say(moved)


def find_track(table: Table, faction: str, typed: list[str]) -> str:
    """The track that these words name: its own, then a row's if it has rows."""
    known = {track.id: track.name for track in table.setup.tracks_of(faction)}
    noun = f"{table.name(faction)} track"
    whole = " ".join(typed)
    if len(typed) > 1 and not words.matches(whole, known):
        with_rows = {key: name for key, name in known.items() if table.setup.tracks[key].rows}
        if len(found := words.matches(typed[0], with_rows)) == 1:
            row = words.pick(" ".join(typed[1:]), table.rows(found[0]), "place")
            return f"{found[0]}:{row}"
    track_id = words.pick(whole, known, noun)
    if rows := table.rows(track_id):
        example = f"{faction} {track_id} {next(iter(rows))} +1"
        raise Refusal(f"{known[track_id]} is kept by place. Name one, as in: {example}")
    return track_id
