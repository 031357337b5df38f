"""Dice from the table, or from the app."""

import os
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import TypeVar

from saves.models import Roll
from tracker import words
from tracker.errors import Refusal, Unrolled
from tracker.rules.fields import MOST_DICE
from tracker.state.common import DICE
from tracker.state.narration import Throw
from tracker.state.replay import Replay
from tracker.state.table import Table

D6 = (1, 2, 3, 4, 5, 6)
Face = TypeVar("Face", int, str)


def new_seed() -> int:
    """Draw a seed of 53 bits, which any JSON reader holds exactly."""
    return int.from_bytes(os.urandom(7)) >> 3


def seeded_face(table: Table, name: object, faces: Sequence[Face]) -> Face:
    """Pick a die's face. The same name always gives the same face in one campaign."""
    from hashlib import sha256  # slow to import, and most tables roll their own dice

    digest = sha256(f"{table.setup.seed}:{name}".encode())
    return faces[int(digest.hexdigest(), 16) % len(faces)]


def roll(table: Table, count: int, faces: Sequence[Face]) -> list[Face]:
    """Roll the app's dice: first any that were seen for this same roll, then unseen ones.

    A preview shows only dice that are on record.
    """
    start = len(table.drawn)
    known = seen_for(table)
    may_show = table.roll_limit
    if may_show != inf and table.seen_dice is not None:
        may_show = min(may_show, len(known))
    if count and start + count > may_show:
        raise Unrolled
    table.drawn += known[start : start + count]
    lacking = start + count - len(table.drawn)
    first = first_unseen(table)
    table.drawn += range(first, first + lacking)
    return [seeded_face(table, number, faces) for number in table.drawn[start:]]


def seen_for(table: Table) -> list[int]:
    """The numbers of the dice that were seen for the roll that this table is making."""
    return next(
        (each.numbers for each in table.seen_dice or () if each.roll == table.roll_name), []
    )


def first_unseen(table: Table) -> int:
    seen = [number for each in table.seen_dice or () for number in each.numbers]
    return max([DICE.get(table) - 1, *seen, *table.drawn]) + 1


def close_roll(table: Table) -> None:
    """Moves the counter past the command's dice, and tells of seen ones that it did not use."""
    own = max(seen_for(table), table.drawn, key=len)
    if not own:
        return
    narration = table.narration
    before = DICE.get(table)
    after = max(before, max(own) + 1)
    DICE.set(table, to=after)
    if own != list(range(before, after)):
        narration.dice_numbers = own

    if unused := len(own) - len(table.drawn):
        narration.skipped.append(
            f"Not used: {count_dice(unused)} that the app had rolled for this."
        )
    if passed := len(set(range(before, after)) - set(own)):
        narration.skipped.append(
            f"The app does not reuse {count_dice(passed)} that it showed for another roll."
        )
    table.show(*narration.skipped)


def check_count(count: int) -> None:
    if count > MOST_DICE:
        raise Refusal(f"That makes {count} dice, and the limit is {MOST_DICE}.")


def check_typed(
    table: Table, key: str, typed: Sequence[Face] | None, count: int, why: str = ""
) -> None:
    """Refuses typed dice that are too many or too few, unless a replay may fit them."""
    check_count(count)
    if typed is None or len(typed) == count:
        return
    replay = table.replay
    if replay and (replay.old_throws is None or tuple(typed) in replay.old_throws):
        return
    due = f"{count_dice(count)} {'is' if count == 1 else 'are'} due"
    if why:
        due += f" ({why})"
    raise Refusal(f"{due}, not {len(typed)}.", key)


def take(
    table: Table,
    key: str,
    typed: Sequence[Face] | None,
    count: int,
    faces: Sequence[Face],
    why: str = "",
) -> list[Face]:
    """Throw exactly so many dice: those typed in the field `key`, or else the app's."""
    check_typed(table, key, typed, count, why)
    given = list(typed) if typed else []
    if table.replay and table.replay.dice is not None:
        untyped = kept_dice(table, table.replay, key, count - len(given), faces)
    else:
        untyped = roll(table, max(0, count - len(given)), faces)
    table.narration.throws.append(Throw(key, tuple(given), tuple(untyped)))
    return (given + untyped)[:count]


def kept_dice(
    table: Table, replay: Replay, key: str, wanted: int, faces: Sequence[Face]
) -> list[Face]:
    """Return the untyped dice that a replayed throw had, and more if it needs them now."""
    known = {str(face): face for face in faces}
    kept = [known[str(face)] for face in replay.next_dice(key) if str(face) in known]
    throw = sum(each.key == key for each in table.narration.throws)
    roller = table.today
    if roller and len(kept) < wanted and not roller.roll_name:
        is_new_roll = not replay.dice and replay.old_throws is not None
        roller.roll_name = table.roll_name if is_new_roll else f"more for {table.entry_number}"
    while len(kept) < wanted:
        if replay.spare_dice:
            kept.append(spare_face(replay.spare_dice.pop(0), known))
            continue
        name: object = f"{table.entry_number}:{key}:{throw}:{len(kept)}"  # for a mere comparison
        if roller:
            at = replay.dice_before + replay.dice_rolled
            roller.roll_limit = table.roll_limit
            if at == len(roller.drawn):
                roll(roller, 1, faces)
            name = roller.drawn[at]
        kept.append(seeded_face(table, name, faces))
        replay.dice_rolled += 1
    return kept


def spare_face(typed: str, known: Mapping[str, Face]) -> Face:
    """Read a die that a correction lacked. A ten-sided die's 0 is 10, and a pair's 00 is 100."""
    if typed.isdecimal() and typed not in known:
        typed = typed.lstrip("0") or f"1{typed}"
    return known[words.pick(typed, known.keys(), "die")]


def count_dice(count: int) -> str:
    return words.count(count, "die", "dice")


def described(count: int, faces: Sequence[int]) -> str:
    """Name dice, as in "2 dice" or "1 die of 10 sides"."""
    return count_dice(count) + ("" if len(faces) == len(D6) else f" of {len(faces)} sides")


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
    variance = sum((value - mean) ** 2 * chance for value, chance in chances)
    return mean, variance


def note_throw(table: Table, mean: float, variance: float, **fields: object) -> None:
    if fields["dice"]:
        figures = {"mean": round(mean, 6), "variance": round(variance, 6)}
        table.narration.rolls.append(Roll.model_validate(fields | figures))


def note_pips(
    table: Table, by: str | None, thrown: Sequence[int], by_app: bool, faces: Sequence[int] = D6
) -> None:
    record(table, by, len(thrown), sum(thrown), int, faces, shown=thrown, by_app=by_app)


def pips(
    table: Table,
    key: str,
    typed: Sequence[int] | None,
    count: int,
    by: str | None,
    faces: Sequence[int] = D6,
) -> int:
    """Throw dice, and add them up."""
    thrown = take(table, key, typed, count, faces)
    note_pips(table, by, thrown, typed is None, faces)
    return sum(thrown)
