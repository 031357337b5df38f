"""Whom an entry concerns. It goes by which secrets an entry holds, never by their values."""

from collections.abc import Iterable

from saves.models import Effect, Entry
from tracker.corrections.recorded import RecordedEntry
from tracker.corrections.replay import unnoted_owners
from tracker.loaded import LoadedCampaign
from tracker.rules.general import end
from tracker.state import paths


def seats_of(loaded: LoadedCampaign, factions: Iterable[str | None]) -> set[str]:
    """Find the seats of these factions, leaving out the viewer's."""
    seats = (loaded.ledger.state.get(f"{paths.SEAT}{faction}") for faction in factions)
    return {seat for seat in seats if seat and seat != loaded.viewer.seat}


def other_seats(loaded: LoadedCampaign) -> set[str]:
    return seats_of(loaded, loaded.setup.factions)


def moved_by(loaded: LoadedCampaign, effects: Iterable[Effect]) -> set[str]:
    """Find the other seats whose tracks or secrets these effects change."""
    factions = []
    for path, _, _ in effects:
        faction, track = paths.track_at(path) or (paths.audience(path), "")
        if track not in loaded.rules.forecast_tracks:
            factions.append(faction)
    return seats_of(loaded, factions)


def authors(loaded: LoadedCampaign, entry: Entry) -> set[str]:
    """Find the other seat that signed an entry or, if it is unsigned, those of its factions."""
    if entry.seat is None:
        return seats_of(loaded, entry.factions)
    return other_seats(loaded) & {entry.seat}


def secrets_in(loaded: LoadedCampaign, entry: Entry) -> set[str]:
    """Find the factions whose secrets an entry set or showed."""
    owners = {*(entry.secret or ()), *entry.reveals}
    if entry.kind == "do" and entry.filled is None and loaded.ledger.stands(entry.id):
        owners |= unnoted_owners(RecordedEntry.of(loaded, entry.id))
    return owners


def concerned_by(loaded: LoadedCampaign, entry: Entry) -> set[str]:
    """Find the other seats that have a say in taking an entry back, or in changing it."""
    if entry.procedure == end.id:
        return other_seats(loaded)
    seats = authors(loaded, entry) | seats_of(loaded, secrets_in(loaded, entry))
    if entry.reveals:  # if it showed only the viewer's own secret, others have still seen that
        return seats | seats_of(loaded, entry.factions) or other_seats(loaded)
    return seats
