"""A user's file of house rules for one of the built-in games."""

import re
from collections.abc import Iterator

from data.mistakes import Mistake, unknown
from data.part import Amount, FileFormat, Id, Name, Part
from data.schema import Game, PrintedTable


class HouseRules(Part):
    format: FileFormat = 1
    extends: Id
    options: dict[Id, Name | Amount] = {}
    tables: dict[Id, dict[str, list[Amount | str]]] = {}  # whole rows, by table

    def apply(self, game: Game) -> Game:
        """Apply the house rules to a game. A chosen option becomes the default."""
        options = []
        for option in game.options:
            default = str(self.options.get(option.id, option.choices[0]))
            others = [choice for choice in option.choices if choice != default]
            options.append(option.model_copy(update={"choices": [default, *others]}))
        tables = {}
        for key, printed in game.tables.items():
            rows = printed.rows | self.tables.get(key, {})
            tables[key] = printed.model_copy(update={"rows": rows})
        return game.model_copy(update={"options": options, "tables": tables})


def is_added_row(printed: PrintedTable, row: str, cells: list[int | str]) -> bool:
    """Whether a row adds a new name to a table of names, and is not just mistyped."""
    if not printed.editable or printed.columns[0] != "Name" or not cells:
        return False
    names = [known[0] for known in printed.rows.values()]
    return bool(re.fullmatch(r"[^\W_]+(-[^\W_]+)*", row)) and cells[0] not in (*names, "", "?")


def house_mistakes(house: HouseRules, game: Game) -> Iterator[Mistake]:
    options = {option.id: option.choices for option in game.options}
    for key, value in house.options.items():
        if key in options:
            yield from unknown(("options", key), [str(value)], options[key], "choice")
        else:
            yield from unknown(("options", key), [key], options, "option")
    for key, rows in house.tables.items():
        if key not in game.tables:
            yield from unknown(("tables", key), [key], game.tables, "table")
            continue
        printed = game.tables[key]
        for row, cells in rows.items():
            where = ("tables", key, row)
            if not is_added_row(printed, row, cells):
                yield from unknown(where, [row], printed.rows, "row")
            if len(cells) != len(printed.columns):
                yield Mistake(
                    where, f"it needs one value for each of: {', '.join(printed.columns)}"
                )
