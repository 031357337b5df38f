"""What the players are told of the political display and the Electoral College."""

from collections.abc import Iterator

from tracker import words
from tracker.games.maria.politics import bids, boxes, electors
from tracker.games.maria.politics.boxes import TRACKS
from tracker.games.maria.powers import advanced
from tracker.rules.game import Note, Report
from tracker.state.table import Table


def saved_cards(table: Table) -> list[str]:
    """List the saved cards in order of influence, unless the powers are still choosing."""
    if not advanced(table) or table.is_owed(bids.CHOOSING):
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
            yield Note(f"The {name} track needs exactly one box with a *.", "cells")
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
