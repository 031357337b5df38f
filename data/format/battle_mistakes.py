"""Finds mistakes in a user's battles."""

from collections.abc import Iterator
from fractions import Fraction

from data import bands
from data.format.battles import Battle
from data.mistakes import Mistake, Parts, Where, unknown
from data.schema import PrintedTable
from data.track_mistakes import NO_PLAIN_NUMBER, unfit

NO_RESULT = ("", "-", "?")
ONLY_WITH_DICE = (
    *("hit_on", "hit_on_for", "defending_hit_on", "hit_low"),
    *("attacker_dice", "defender_dice", "ties", "rounds", "retreat"),
)
ONLY_WITH_A_TABLE = ("shifts", "modifiers", "results")


def in_battle(where: Where, battle: Battle, parts: Parts) -> Iterator[Mistake]:
    yield from unknown((*where, "defending"), battle.defending, battle.units, "unit")
    for kind in battle.leaders.keys() & battle.units.keys():
        yield Mistake((*where, "leaders"), f'"{kind}" is a unit too')
    if isinstance(battle.track, dict):
        yield from unknown((*where, "track"), battle.track, battle.units, "unit")
    tracks = battle.track.values() if isinstance(battle.track, dict) else [battle.track]
    for key, track in [*(("track", each) for each in tracks), ("tally", battle.tally)]:
        yield from unfit((*where, key), track, parts, *NO_PLAIN_NUMBER, "table", "sum")

    if battle.table:
        yield from in_ratio_battle(where, battle, parts)
        return
    if not battle.hit_on:
        yield Mistake(where, 'it needs "hit_on" for dice that hit, or "table" for an odds ratio')
    elif not battle.units:
        yield Mistake(where, 'it needs "units"')
    for key in battle.model_fields_set.intersection(ONLY_WITH_A_TABLE):
        yield Mistake((*where, key), 'only an odds-ratio battle, which has "table", can have this')
    kinds = [*battle.units, *battle.leaders]
    yield from unknown((*where, "hit_on_for"), battle.hit_on_for, kinds, "unit")
    yield from unknown((*where, "defending_hit_on"), battle.defending_hit_on, kinds, "unit")
    if not battle.retreat and not battle.rounds:
        yield Mistake((*where, "retreat"), 'it needs "rounds"')


def in_ratio_battle(where: Where, battle: Battle, parts: Parts) -> Iterator[Mistake]:
    for key in battle.model_fields_set.intersection(ONLY_WITH_DICE):
        yield Mistake((*where, key), "a battle on a table has no use for this")
    yield from unknown((*where, "table"), [battle.table], parts.tables, "table")
    if battle.table not in parts.tables:
        return
    printed = parts.tables[battle.table]
    place = ("tables", battle.table)
    if not printed.dice:
        yield Mistake(place, 'a battle is fought on it, so it needs "dice"')
    yield from in_ratios((*place, "columns"), printed)
    first_rows: dict[str, str] = {}  # by result
    for row, cells in printed.rows.items():
        for cell in cells:
            first_rows.setdefault(str(cell), row)
    for result, row in first_rows.items():
        if battle.results and result not in NO_RESULT:
            yield from unknown((*place, "rows", row), [result], battle.results, "result")
    for key, meaning in battle.results.items():
        if meaning.attacker_loses == meaning.defender_loses == "same":
            yield Mistake((*where, "results", key), 'only one side\'s loss can be "same"')


def in_ratios(where: Where, printed: PrintedTable) -> Iterator[Mistake]:
    last = Fraction(0)
    for column in printed.columns:
        ratio = bands.ratio_of(column)
        if not ratio:
            yield Mistake(where, f'"{column[:80]}" is not a ratio, such as "1-2" or "1.5:1"')
            return
        if ratio <= last:
            yield Mistake(
                where, f'the ratios must rise from left to right, and "{column}" does not'
            )
        last = ratio
