"""A roll on a user's die table."""

from dataclasses import replace
from typing import Annotated

from data.schema import Game, PrintedTable
from tracker import words
from tracker.games.own import figures
from tracker.games.own.sequence import goes
from tracker.rules import dice, printed_tables
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Faction, Given, Number, active, numbered_dice
from tracker.rules.procedure import EveryRoll, InputsWithCells, Outcome, Procedure, procedure
from tracker.state.table import Table


def change(table: Table, roller: str | None, track: str, cell: int | str) -> None:
    """Apply a cell to a track: add a number, or set a word."""
    holder = figures.holder_of(table, roller or "", track)
    if not holder or not table.setup.has(holder, track):
        if cell and not table.standalone:
            how = f"by {cell:+}" if isinstance(cell, int) else f"to {cell}"
            table.warn(f"Nobody's {track} is changed {how}.")
    elif choices := table.setup.track(track).choices:
        if cell:
            table.set(holder, track, words.pick(str(cell), choices, "choice"))
    else:
        table.nudge(holder, track, int(cell))


def roll_for(key: str, printed: PrintedTable, game: Game) -> Procedure:
    """Make the procedure that rolls on a die table.

    A column that is named for a track changes that track. Any other column gives a result.
    """
    track_ids = {track.id for track in game.tracks}
    track_columns = [column for column in printed.columns if column in track_ids]
    result_columns = [column for column in printed.columns if column not in track_ids]
    if not result_columns:
        result_columns = track_columns[:1]
    only_column = result_columns[0] if len(result_columns) == 1 else None

    count, faces = printed.handful
    of_the_table = {track.id for track in game.tracks if track.table}
    is_for_the_table = bool(track_columns) and of_the_table.issuperset(track_columns)

    def is_roller_in_doubt(table: Table, given: Given) -> bool:
        return not is_for_the_table and not goes.is_taken_by_one(table)

    class Roll(InputsWithCells):
        by: Annotated[str | None, Faction("Who rolls", stop_if=is_roller_in_doubt, fill=active)] = (
            None
        )
        column: Annotated[
            str,
            Choice(
                "Column",
                result_columns,
                "column",
                asked=only_column is not None,
                fill=lambda table, given: only_column,
            ),
        ]
        die: Annotated[
            list[int] | None, numbered_dice("Dice", faces, stop=True, help=TYPE_THEM)
        ] = None
        modifier: Annotated[int, Number("Modifier", -99, 99)] = 0

    @procedure(printed.name, id=key, odds=EveryRoll(dice=count, summed=faces))
    def roll(table: Table, given: Roll) -> Outcome:
        total = dice.pips(table, "die", given.die, count, given.by, faces) + given.modifier
        row = printed_tables.band(list(printed.rows), total)
        table.mark(key, row, given.column)
        result = printed_tables.need(table, key, row, given.column)
        for track in track_columns:
            change(table, given.by, track, printed_tables.need(table, key, row, track))
        for_whom = f" for {table.name(given.by)}" if given.by else ""
        is_change = isinstance(result, int) and given.column in track_columns
        said = f"{given.column} {result:+}" if is_change else result
        table.say(f"{printed.name}{for_whom}, on {total}: {said}")
        return {"result": result, "total": total}

    return replace(
        roll, help=printed.about or f"Rolls {dice.described(count, faces)} on this table."
    )
