"""What the players are told of the political display and the Electoral College."""

from collections.abc import Iterator, Sequence

from tracker import words
from tracker.games.maria.politics import bids, boxes, choosing, copying, electors, political_cards
from tracker.games.maria.politics.bidding import LAYING
from tracker.games.maria.politics.boxes import TRACKS
from tracker.games.maria.powers import advanced
from tracker.rules.game import MarkerTrack, MarkerTracks, Note, Offer, Report
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table

FOR_ABSENT_PLAYERS = ("turn-up", "take-back")
EFFECTS_BY_HAND = ("gain", "off-map", "place-markers")


def offers(table: Table, usual: Sequence[Offer | str]) -> list[Offer | str]:
    """List what can be done in Politics. The first is the part of the auction that comes next."""
    if choosing.is_under_way(table):
        found: list[Offer | str] = [Offer("bid", "Take a Political Card, or pass")]
    elif political_cards.next_taker(table, {}):
        found = ["political-card"]
    elif table.did("bid"):
        found = ["bid"]
    elif not is_shared_screen(table):
        found = ["lay"]
    elif LAYING.answered(table):
        found = ["lay", *FOR_ABSENT_PLAYERS]
    else:
        found = ["bid", "lay"]
    is_copied = not copying.GUIDE.unfinished(table)
    left_out = ("bid", "lay", *FOR_ABSENT_PLAYERS, *(EFFECTS_BY_HAND if is_copied else ()))
    found += [each for each in usual if each not in left_out]
    if not is_copied:
        found.append(Offer("cells", f"Copy the political tracks ({copying.GUIDE.progress(table)})"))
    return found


def display(table: Table) -> MarkerTracks:
    """Describe the three tracks. There is nothing to show until one of them is copied."""
    tracks = [marker_track(table, track) for track in TRACKS]
    is_begun = any(track.has_effect for track in tracks)
    return MarkerTracks(copying.GUIDE.name, tracks if is_begun else [])


def marker_track(table: Table, track: str) -> MarkerTrack:
    layout = boxes.layout(table, track)
    if not layout:
        return MarkerTrack(TRACKS[track], here="not copied yet")
    first = min(layout)
    has_effect = [box.text != boxes.EMPTY for box in layout.values()]
    drawn = MarkerTrack(TRACKS[track], has_effect, -first, here="marker not placed yet")
    at = boxes.place(table, track)
    if at is not None:
        drawn.at = at - first
        drawn.here = f"now: {layout[at].in_words}"
        drawn.left = boxes.effect_of_shift(table, track, at, at - 1)
        drawn.right = boxes.effect_of_shift(table, track, at, at + 1)
    return drawn


def saved_cards(table: Table) -> list[str]:
    """List the saved cards in order of influence, unless the powers are still choosing."""
    if not advanced(table) or choosing.is_under_way(table):
        return []
    return list(bids.standings(table, bids.influence(table, {})))


def advice(table: Table) -> Iterator[Note]:
    """Say what is missing from the political tracks that the players have copied."""
    unplaced = []
    for track, name in TRACKS.items():
        if boxes.layout(table, track):
            if boxes.place(table, track) is None:
                unplaced.append(name)
        elif boxes.copied(table, track):
            yield Note(f"The {name} track needs exactly one box with the star.", "cells")
    if unplaced:
        yield Note(f"Say where the marker stands for {words.series(unplaced)}.", "place-markers")


def reports(table: Table) -> list[Report]:
    found = []
    if electors.awaits_emperor(table):
        votes = [
            (table.name(power), electors.votes(table, power), names)
            for power, names in electors.college(table).items()
        ]
        found.append(Report("Electors", ["Power", "Votes", "Electors"], votes))
    places = [
        (name, boxes.describe(table, track, at))
        for track, name in TRACKS.items()
        if (at := boxes.place(table, track)) is not None
    ]
    if places:
        found.append(Report("Politics", ["Track", "Marker"], places))
    return found
