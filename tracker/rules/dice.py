"""Dice from the table, or from the app."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from saves.models import Roll
from tracker import words
from tracker.errors import Refusal, Unrolled
from tracker.rules.fields import MOST_DICE
from tracker.state import paths
from tracker.state.table import Table

D6 = (1, 2, 3, 4, 5, 6)
Face = TypeVar("Face", int, str)


def new_seed() -> int:
    """Of 53 bits, which any JSON reader holds exactly."""
    return int.from_bytes(os.urandom(7)) >> 3


def roll(table: Table, count: int, faces: Sequence[Face]) -> list[Face]:
    """The app's dice. The counter is part of the state, so an undo is no reroll."""
    from hashlib import sha256  # slow to import, and most tables roll their own dice

    first = table.get(paths.DICE, 0)
    if count and first + count > table.roll_limit:
        raise Unrolled
    table.put(paths.DICE, first + count or None)
    digests = (sha256(f"{table.setup.seed}:{n}".encode()) for n in range(first, first + count))
    return [faces[int(digest.hexdigest(), 16) % len(faces)] for digest in digests]


def check_count(count: int) -> None:
    if count > MOST_DICE:
        raise Refusal(f"That makes {count} dice, and the limit is {MOST_DICE}.")


def take(
    table: Table,
    key: str,
    typed: Sequence[Face] | None,
    count: int,
    faces: Sequence[Face],
    why: str = "",
) -> list[Face]:
    """Exactly so many dice: those typed in the field `key`, or else the app's."""
    check_count(count)
    if typed is None:
        return roll(table, count, faces)
    if len(typed) != count:
        due = f"{count_dice(count)} {'is' if count == 1 else 'are'} due"
        raise Refusal(f"{due}{f' ({why})' * bool(why)}, not {len(typed)}.", key)
    return list(typed)


def count_dice(count: int) -> str:
    return words.count(count, "die", "dice")


def record(
    table: Table,
    faction: str | None,
    count: int,
    score: int,
    worth: Callable[[Face], int],
    faces: Sequence[Face],
    **more: object,
) -> None:
    """Notes a throw of independent dice for the luck table."""
    mean, variance = moments([(worth(face), 1 / len(faces)) for face in faces])
    note_throw(
        table, count * mean, count * variance, faction=faction, dice=count, score=score, **more
    )


def moments(chances: Sequence[tuple[int, float]]) -> tuple[float, float]:
    """The mean and variance of values, each given with its chance."""
    mean = sum(value * chance for value, chance in chances)
    return mean, sum((value - mean) ** 2 * chance for value, chance in chances)


def note_throw(table: Table, mean: float, variance: float, **fields: object) -> None:
    if fields["dice"]:
        figures = {"mean": round(mean, 6), "variance": round(variance, 6)}
        table.narration.rolls.append(Roll.model_validate(fields | figures))


def note_pips(table: Table, by: str | None, thrown: Sequence[int], by_app: bool) -> None:
    record(table, by, len(thrown), sum(thrown), int, D6, shown=thrown, by_app=by_app)


def pips(table: Table, key: str, typed: Sequence[int] | None, count: int, by: str | None) -> int:
    """The sum of six-sided dice."""
    thrown = take(table, key, typed, count, D6)
    note_pips(table, by, thrown, by_app=typed is None)
    return sum(thrown)
