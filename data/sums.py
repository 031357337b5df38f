"""How derived tracks rest on each other."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from data.schema import Track


def sources(tracks: Mapping[str, Track]) -> dict[str, list[str]]:
    """List, for each track, the tracks that its sum reads."""
    return {
        key: [term.track for term in track.sum if term.track and term.track in tracks]
        for key, track in tracks.items()
    }


def in_working_order(tracks: Mapping[str, Track]) -> list[Track]:
    """Order the tracks so that each comes after those that its sum reads."""
    return [tracks[key] for key in TopologicalSorter(sources(tracks)).static_order()]


def circles(tracks: Mapping[str, Track]) -> list[list[str]]:
    """Find circles of tracks whose sums each read the next. Each ends with its first track."""
    graph = sources(tracks)
    found = []
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            found.append(circle)
            graph[circle[0]] = [key for key in graph[circle[0]] if key != circle[1]]
        else:
            return found
