"""A roll on a user's die table."""

from dataclasses import replace
from typing import Annotated

from data.schema import Game, PrintedTable
from tracker.rules import dice, printed_tables
from tracker.rules.fields import Choice, Dice, Faction, Number, active
from tracker.rules.pools import TYPE_THEM
from tracker.rules.procedure import EveryRoll, Outcome, Procedure, Reading, procedure
from tracker.state.table import Table


def roll_for(key: str, printed: PrintedTable, game: Game) -> Procedure:
    """A column that is named for a track changes that track. Any other gives a result."""
    track_ids = {track.id for track in game.tracks}
    track_columns = [column for column in printed.columns if column in track_ids]
    result_columns = [column for column in printed.columns if column not in track_ids]
    if not result_columns:
        result_columns = track_columns[:1]
    only_column = result_columns[0] if len(result_columns) == 1 else None

    class Roll(Reading):
        by: Annotated[str | None, Faction("Who rolls", stop=True, fill=active)] = None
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
        die: Annotated[list[int] | None, Dice("Dice", stop=True, help=TYPE_THEM)] = None
        modifier: Annotated[int, Number("Modifier", -99, 99)] = 0

    @procedure(printed.name, id=key, odds=EveryRoll(dice=printed.dice))
    def roll(table: Table, given: Roll) -> Outcome:
        total = dice.pips(table, "die", given.die, printed.dice, given.by) + given.modifier
        row = printed_tables.band(list(printed.rows), total)
        table.mark(key, row, given.column)
        result = printed_tables.need(table, key, row, given.column)
        for track in track_columns:
            amount = int(printed_tables.need(table, key, row, track))
            if given.by and table.setup.has(given.by, track):
                table.nudge(given.by, track, amount)
            elif amount and not table.standalone:
                table.warn(f"Nobody's {track} is changed by {amount:+}.")
        for_whom = f" for {table.name(given.by)}" if given.by else ""
        table.say(f"{printed.name}{for_whom}, on {total}: {result}")
        return {"result": result, "total": total}

    return replace(
        roll, help=printed.about or f"Rolls {dice.count_dice(printed.dice)} on this table."
    )
