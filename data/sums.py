"""How derived tracks rest on each other."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from data.rule_parts import Term
from data.schema import Game, Track


def read_by(term: Term, track: Track, game: Game) -> list[str]:
    """List the tracks that one term of a track's sum reads."""
    if term.formula is None:
        return [term.track] if term.track else []
    from data.format.formula_mistakes import names_read

    return sorted(names_read(term.formula, game, track.rows).tracks)


def sources(tracks: Mapping[str, Track], game: Game) -> dict[str, list[str]]:
    """List, for each track, the tracks that its sum reads."""
    return {
        key: [each for term in track.sum for each in read_by(term, track, game) if each in tracks]
        for key, track in tracks.items()
    }


def in_working_order(tracks: Mapping[str, Track], game: Game) -> list[Track]:
    """Order the tracks so that each comes after those that its sum reads."""
    return [tracks[key] for key in TopologicalSorter(sources(tracks, game)).static_order()]


def circles(tracks: Mapping[str, Track], game: Game) -> list[list[str]]:
    """Find circles of tracks whose sums each read the next. Each ends with its first track."""
    graph = sources(tracks, game)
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
