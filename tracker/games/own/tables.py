"""A roll on a user's die table."""

from dataclasses import replace
from typing import Annotated

from data.schema import Game, PrintedTable
from tracker.rules import dice, printed_tables
from tracker.rules.fields import Choice, Dice, Faction, Number, active
from tracker.rules.pools import TYPE_THEM
from tracker.rules.procedure import EveryRoll, Outcome, Procedure, Reading, procedure
from tracker.state.table import Table


def roll_for(key: str, grid: PrintedTable, game: Game) -> Procedure:
    changed = [column for column in grid.columns if column in {x.id for x in game.tracks}]
    results = [column for column in grid.columns if column not in changed] or changed[:1]

    class Roll(Reading):
        by: Annotated[str | None, Faction("Who rolls", stop=True, fill=active)] = None
        column: Annotated[
            str,
            Choice(
                "Column",
                results,
                "column",
                asked=len(results) == 1,
                fill=lambda table, given: results[0] if len(results) == 1 else None,
            ),
        ]
        die: Annotated[list[int] | None, Dice("Dice", stop=True, help=TYPE_THEM)] = None
        modifier: Annotated[int, Number("Modifier", -99, 99)] = 0

    @procedure(grid.name, id=key, odds=EveryRoll(dice=grid.dice))
    def roll(table: Table, given: Roll) -> Outcome:
        total = dice.pips(table, "die", given.die, grid.dice, given.by) + given.modifier
        row, column = printed_tables.band(list(grid.rows), total), given.column
        table.mark(key, row, column)
        result = printed_tables.need(table, key, row, column)
        for track in changed:
            amount = int(printed_tables.need(table, key, row, track))
            if given.by and table.setup.has(given.by, track):
                table.nudge(given.by, track, amount)
            elif amount and not table.standalone:
                table.warn(f"Nobody's {track} is changed by {amount:+}.")
        table.say(
            f"{grid.name}{f' for {table.name(given.by)}' if given.by else ''}, on {total}: {result}"
        )
        return {"result": result, "total": total}

    return replace(roll, help=grid.about or f"Rolls {dice.count_dice(grid.dice)} on this table.")
