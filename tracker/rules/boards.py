"""Filling in a battle's board. Dice and losses come from pools.py and losses.py by themselves."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from tracker import words
from tracker.rules.fields import Force
from tracker.state.board import Board, Roll, Side, Unit
from tracker.state.table import Table

VERBS = {"attacker": "attacks", "defender": "defends"}
SAME_IN_THE_PLURAL = ("infantry", "cavalry", "artillery")


def name_of(table: Table, faction: str) -> str:
    """A side may be a power that nobody plays, which has only its id."""
    return table.name(faction) if faction in table.setup.names else words.title(faction)


def side_of(table: Table, role: str, faction: str | None, units: list[Unit]) -> Side:
    if faction is None:
        return Side(role, None, role.capitalize(), role.capitalize(), units)
    name = name_of(table, faction)
    return Side(role, faction, name, f"{name} {VERBS[role]}", units)


def units_of(force: Force, pieces: Collection[str]) -> list[Unit]:
    return [Unit(kind, words.title(kind), count, kind in pieces) for kind, count in force.items()]


def draw_up(
    table: Table, factions: Sequence[str | None], forces: Sequence[Force], pieces: Collection[str]
) -> Board:
    """Starts the board, with the attacker first. `pieces` are the kinds that can be lost."""
    attacker = side_of(table, "attacker", factions[0], units_of(forces[0], pieces))
    defender = side_of(table, "defender", factions[1], units_of(forces[1], pieces))
    table.narration.board = Board(attacker, defender)
    return table.narration.board


def current(table: Table) -> Board:
    """For a rule that has drawn its board up."""
    board = table.narration.board
    if board is None:
        raise LookupError("No battle has been drawn up.")
    return board


def note(table: Table, text: str) -> None:
    """Shows a rule at work, both in the working and on the board."""
    table.show(text)
    current(table).notes.append(words.sentence(text))


def lay(table: Table, role: str, roll: Roll) -> None:
    """Puts a side's throw on the board, if the rule has one."""
    if board := table.narration.board:
        roll.round = board.round or 1
        board.side(role).roll = roll


def lose(table: Table, role: str, lost: Force, nouns: Mapping[str, str] | None = None) -> None:
    """Marks all that a side loses. `nouns` are for kinds that a sentence calls something else."""
    board = table.narration.board
    if board is None:
        return
    side = board.side(role)
    for unit in side.units:
        unit.lost = min(lost.get(unit.kind, 0), (unit.count or 0) - unit.lost_earlier)
    side.lost = in_words(lost, nouns)


def say_losses(table: Table) -> None:
    """In the entry, after whatever matters more on a short line."""
    for side in current(table).sides:
        if side.lost:
            table.say(f"{side.subject} loses {side.lost}")


def in_words(force: Force, nouns: Mapping[str, str] | None = None) -> str:
    """As in "2 infantry and 3 galleys". It is empty for a force of nothing."""
    counts = []
    for kind, count in force.items():
        noun = (nouns or {}).get(kind, kind.replace("-", " "))
        if count:
            counts.append(words.count(count, noun, plural(noun)))
    return words.series(counts)


@lru_cache(maxsize=256)
def plural(noun: str) -> str:
    if noun in SAME_IN_THE_PLURAL or noun.endswith(("s", "men")):
        return noun
    if noun.endswith("man"):
        return noun.removesuffix("man") + "men"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun.removesuffix("y") + "ies"
    return f"{noun}s"
