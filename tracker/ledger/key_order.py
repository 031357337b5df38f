"""Keeping the order of a header's keys where it has meaning, since an editor may sort them."""

from collections.abc import Iterable
from typing import Any

from data import bands, loader
from data.schema import Game
from saves.models import Header
from tracker.errors import Damaged
from tracker.state.paths import State


def ordered_parts(game: Game, opening: State) -> dict[str, dict[str, Any]]:
    """Name the mappings whose order has meaning, if they have several keys."""
    parts: dict[str, dict[str, Any]] = {
        "opening": opening,
        "tables": game.tables,
        "battles": game.battles,
        "registers": game.registers,
        "decks": game.decks,
        "relations": game.relations,
        "actions": game.actions,
        "shortcuts": game.shortcuts,
    }
    for key, printed in game.tables.items():
        parts[f"rows/{key}"] = printed.rows
    for key, listed in game.listed.items():
        parts[f"facts/{key}"] = listed.facts
    for key, register in game.registers.items():
        parts[f"marks/{key}"] = register.marks
    for key, action in game.actions.items():
        parts |= {f"dice/{key}": action.dice, f"values/{key}": action.values}
    for key, battle in game.all_battles.items():
        for name in ("units", "leaders", "shifts", "modifiers"):
            parts[f"{name}/{key}"] = getattr(battle, name)
    return {name: part for name, part in parts.items() if len(part) > 1}


def to_store(game: Game, opening: State) -> dict[str, list[str]]:
    return {name: list(part) for name, part in ordered_parts(game, opening).items()}


def restore(game: Game, header: Header) -> None:
    """Put the keys of the header's game and of its opening state back in order."""
    order = header.key_order or inferred(game, header)
    for name, part in ordered_parts(game, header.opening).items():
        arrange(part, order.get(name, ()))


def arrange(part: dict[str, Any], order: Iterable[str]) -> None:
    """Put these keys first and in this order, unless they are in order already."""
    wanted = dict.fromkeys(key for key in order if key in part)
    if list(wanted) != [key for key in part if key in wanted]:
        arranged = wanted | part
        part.clear()
        part.update(arranged)


def inferred(game: Game, header: Header) -> dict[str, list[str]]:
    """Work the order out for a campaign of format 1 or 2, which does not store it."""
    if not game.own and game.id in loader.built_in_ids():
        return to_store(loader.built_in(game.id), {})
    is_reordered = next(iter(header.description)) != "id"
    if is_reordered and any(len(battle.units) > 1 for battle in game.all_battles.values()):
        raise Damaged(
            "an editor has reordered its keys, which said what units a battle loses first"
        )
    looked_up = {term.table for track in game.tracks for term in track.sum}
    order = {}
    for key, printed in game.tables.items():
        must_rise = printed.dice or key in looked_up
        if (must_rise or is_reordered) and all(map(bands.numbers_in, printed.rows)):
            order[f"rows/{key}"] = sorted(printed.rows, key=lambda row: bands.numbers_in(row).start)
    return order
