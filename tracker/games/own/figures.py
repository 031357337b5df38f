"""Reading a user's tracks: a faction's, the table's or a seat's, and to rank the factions."""

from collections.abc import Iterable, Sequence

from data.rule_parts import Ranking
from tracker.state.setup import TABLE
from tracker.state.table import Table


def holder_of(table: Table, faction: str, track: str) -> str:
    """Find who holds a track for this faction: the table, if all share it, or the faction."""
    is_the_tables = track in table.setup.tracks and table.setup.track(track).table
    return TABLE if is_the_tables else faction


def number(table: Table, holder: str, track: str, among: Sequence[str] = ()) -> int:
    """Read a track as a number. One that is kept by place is the total of its rows.

    When the table reads a faction's track, it gets the total of all factions, or of those in
    `among`.
    """
    if track.partition(":")[0] not in table.setup.tracks:
        return 0
    if table.setup.track(track).table:
        return table.count(TABLE, track)
    factions = (among or table.factions) if holder == TABLE else [holder]
    if table.setup.track(track).rows and ":" not in track:
        return sum(sum(table.by_row(each, track).values()) for each in factions)
    return sum(table.count(each, track) for each in factions)


def start_rows(table: Table) -> None:
    """Start each track that is kept by place from the column that its `start` names."""
    for faction in table.factions:
        for track in table.setup.tracks_of(faction):
            column = table.setup.start(faction, track)
            if track.rows and isinstance(column, str):
                for row in table.printed(track.rows).rows:
                    table.set(faction, f"{track.id}:{row}", table.figure(track.rows, row, column))


def ranked(table: Table, factions: Iterable[str], ranking: Ranking) -> list[str]:
    """Sort factions by a track. Those that tie keep the order that they were given in."""
    return sorted(
        factions, key=lambda each: number(table, each, ranking.track), reverse=not ranking.lowest
    )


def seated_with(table: Table, faction: str) -> list[str]:
    """List the factions that this one's seat runs just now, itself included."""
    seat = table.seat(faction) if faction in table.factions else None
    return [each for each in table.factions if table.seat(each) == seat] if seat else [faction]


def team_of(table: Table, faction: str) -> list[str]:
    """List the factions that score and win together with this one, itself included."""
    if side := table.setup.game.side_of(faction):
        return [each for each in table.factions if each in side.factions]
    return seated_with(table, faction) if table.setup.game.victory.by_seat else [faction]


def team_total(table: Table, faction: str, track: str) -> int:
    return sum(number(table, each, track) for each in team_of(table, faction))


def score_track(table: Table) -> str:
    game = table.setup.game
    return game.victory.track or game.main
