"""Finding what a campaign's game is now, by the user's files."""

import re

from data.schema import Game
from tracker import words
from tracker.catalog.game_catalog import GameCatalog
from tracker.catalog.sharing import Rows
from tracker.errors import Refusal


def corrected_game(old: Game, catalog: GameCatalog) -> tuple[str, Game]:
    """Find a game's files, and return their names and the game that they make."""
    files = catalog.files_of(old.id)
    if not files or (old.is_users and all(file.extends for file in files)):
        wanted = f'id = "{old.id}"' if old.is_users else f'extends = "{old.id}"'
        missing = f"No file in {catalog.settings.games} has {wanted}."
        raise Refusal(" ".join([*catalog.warnings(), missing]))
    names = words.series(file.path.name for file in files)
    game = catalog.find(old.id)
    if old.own:
        return names, game
    if catalog.warnings():  # that file may hold some of its house rules
        raise Refusal(catalog.warnings()[0])
    given = [file.house.tables for file in files if file.house]
    return names, with_house_rules(old, game, given)


def with_house_rules(old: Game, new: Game, given: list[dict[str, Rows]]) -> Game:
    """Take only what house rules can change, since an old campaign keeps some of its edition."""
    tables = dict(old.tables)
    for key, printed in new.tables.items():
        if key not in tables or printed.columns != tables[key].columns:
            continue
        rows = dict(tables[key].rows)
        for row, cells in printed.rows.items():
            is_given = any(row in each.get(key, {}) for each in given)
            if is_given or has_other_figures(rows.get(row, cells), cells):
                rows[row] = cells
        tables[key] = tables[key].model_copy(update={"rows": rows})
    options = {option.id: option for option in (*old.options, *new.options)}
    return old.model_copy(update={"tables": tables, "options": list(options.values())})


def has_other_figures(old: list[int | str], new: list[int | str]) -> bool:
    """Whether a row has another number where it had one, as when a house rule is taken out."""
    pairs = zip(old, new, strict=True)
    return any(was != now and re.fullmatch(r"[-+]?\d[\d/]*", str(was)) for was, now in pairs)
