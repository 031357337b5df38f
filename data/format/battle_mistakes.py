"""Finds mistakes in a user's battles."""

from collections.abc import Iterator
from fractions import Fraction

from data import bands
from data.format.battles import FLEE, HIT, Battle
from data.format.effect_mistakes import effect_mistakes
from data.format.formula_mistakes import formula_mistakes
from data.format.formulas import Formula
from data.format.vocabulary import FACTION, NUMBER, Kind
from data.mistakes import Mistake, Parts, Where, unknown
from data.schema import Game, PrintedTable
from data.track_mistakes import NO_PLAIN_NUMBER, unfit

SIDES = ("attacker", "defender")
BY_RESULT = ("winner", "loser")
LARGEST_TERM = 20  # of a plain number of extra dice, a shift or a modifier
NO_RESULT = ("", "-", "?")
ONLY_WITH_HITS = ("hit_on", "hit_on_for", "defending_hit_on", "hit_low")
FOR_EACH_SIDE = ("dice", "most_dice", "modifier")
ONLY_IN_ONE_THROW = ("undefended", "attacker_wins", "one_survives")
ONLY_WITH_FACES = ("first", "fled", "may_leave")
ONLY_WITH_NUMBERS = (
    *ONLY_WITH_HITS,
    *(f"{side}_{key}" for side in SIDES for key in FOR_EACH_SIDE),
    *("die", "highest", "two_hits", "spread_hits"),
)
ONLY_WITH_DICE = (
    *ONLY_WITH_NUMBERS,
    *ONLY_IN_ONE_THROW,
    *ONLY_WITH_FACES,
    *("faces", "most_dice", "ties", "rounds", "retreat"),
)
ONLY_WITH_A_TABLE = ("compare", "shifts", "modifiers", "results")


def in_battle(where: Where, battle: Battle, game: Game) -> Iterator[Mistake]:
    names = local_names(battle) | names_afterwards(battle)
    yield from effect_mistakes((*where, "effects"), battle.effects, game, names)
    if battle.cards:
        return  # army_mistakes.py checks a duel
    parts = Parts(game)
    has_dice = battle.highest or battle.faces or battle.hit_on is not None
    if has_dice and not battle.units and not battle.table:
        yield Mistake(where, 'it needs "units"')
        return
    yield from in_terms(where, battle, game)
    yield from in_halves(where, battle)
    yield from unknown((*where, "loss_order"), battle.loss_order, battle.units, "unit")
    yield from unknown((*where, "defending"), battle.defending, battle.units, "unit")
    for kind in battle.leaders.keys() & battle.units.keys():
        yield Mistake((*where, "leaders"), f'"{kind}" is a unit too')
    yield from in_tracks(where, battle, parts)
    yield from unknown((*where, "owners"), battle.owners, battle.units, "unit")
    factions = [faction.id for faction in game.factions]
    yield from unknown((*where, "owners"), battle.owners.values(), factions, "faction")

    if battle.table:
        yield from in_ratio_battle(where, battle, parts)
        return
    yield from (in_named_dice if battle.faces else in_dice)(where, battle)
    yield from unknown((*where, "most_dice"), battle.most_dice, battle.units, "unit")
    for key in ONLY_IN_ONE_THROW:
        if battle.rounds and getattr(battle, key):
            yield Mistake((*where, key), "only a battle of one throw can have this")
    if battle.attacker_wins is not None:
        known = {key: kind for key, kind in names.items() if not key.startswith(BY_RESULT)}
        place = (*where, "attacker_wins")
        yield from formula_mistakes(
            place, battle.attacker_wins, game, known, wanted=NUMBER, has_faction=True
        )
    for key in battle.model_fields_set.intersection(ONLY_WITH_A_TABLE):
        yield Mistake((*where, key), 'only a battle that has "table" can have this')
    kinds = [*battle.units, *battle.leaders]
    yield from unknown((*where, "hit_on_for"), battle.hit_on_for, kinds, "unit")
    yield from unknown((*where, "defending_hit_on"), battle.defending_hit_on, kinds, "unit")
    if not battle.retreat and not battle.rounds:
        yield Mistake((*where, "retreat"), 'it needs "rounds"')


def in_tracks(where: Where, battle: Battle, parts: Parts) -> Iterator[Mistake]:
    for key in ("track", "tally", "fled"):
        given = getattr(battle, key)
        is_by_kind = isinstance(given, dict)
        if is_by_kind:
            yield from unknown((*where, key), given, battle.units, "unit")
        barred = ("sum",) if is_by_kind else ("table", "sum")  # a kind may belong to nobody
        for track in given.values() if is_by_kind else [given]:
            yield from unfit((*where, key), track, parts, *NO_PLAIN_NUMBER, *barred)


def in_named_dice(where: Where, battle: Battle) -> Iterator[Mistake]:
    for key in battle.model_fields_set.intersection((*ONLY_WITH_NUMBERS, "leaders")):
        yield Mistake((*where, key), 'a battle that has "faces" has no use for this')
    if battle.rounds != "all":
        yield Mistake((*where, "faces"), 'it needs rounds = "all"')
    strangers = list(unknown((*where, "faces"), battle.faces, battle.units, "unit"))
    yield from strangers
    for kind, worth in battle.units.items():
        if not strangers and kind not in battle.faces and (worth or battle.defending.get(kind)):
            yield Mistake((*where, "faces"), f'it needs a die for "{kind}"')
    if HIT not in battle.face_names:
        yield Mistake((*where, "faces"), f'no die has a face called "{HIT}"')
    if battle.fled and FLEE not in battle.face_names:
        yield Mistake((*where, "fled"), f'no die has a face called "{FLEE}"')
    if battle.may_leave:
        others = [face for face in battle.face_names if face not in (HIT, FLEE)]
        yield from unknown((*where, "may_leave"), [battle.may_leave], others, "face")


def in_dice(where: Where, battle: Battle) -> Iterator[Mistake]:
    for key in battle.model_fields_set.intersection(ONLY_WITH_FACES):
        yield Mistake((*where, key), 'only a battle that has "faces" can have this')
    if battle.highest:
        for key in battle.model_fields_set.intersection(ONLY_WITH_HITS):
            yield Mistake((*where, key), "a battle of the highest dice has no use for this")
    elif battle.hit_on is None:
        text = 'it needs "hit_on" for dice that hit, "highest" to compare them, "faces" or "table"'
        yield Mistake(where, text)
    needed: dict[Where, int | None] = {("hit_on",): battle.hit_on}
    for key in ("hit_on_for", "defending_hit_on"):
        needed |= {(key, kind): face for kind, face in getattr(battle, key).items()}
    faces = battle.numbers
    for place, face in needed.items():
        if face is not None and face not in faces:
            text = f'the die shows {faces[0]} to {faces[-1]}. For another, write die = "d10"'
            yield Mistake((*where, *place), text)
    yield from unknown((*where, "two_hits"), battle.two_hits, battle.units, "unit")
    if battle.spread_hits and not battle.two_hits:
        yield Mistake((*where, "spread_hits"), 'it needs "two_hits"')


def in_halves(where: Where, battle: Battle) -> Iterator[Mistake]:
    worths = [*battle.units.values(), *battle.defending.values(), *battle.leaders.values()]
    has_halves = any(worth % 1 for worth in worths)
    if has_halves and not battle.rounding:
        yield Mistake(where, 'a unit counts a half, so it needs rounding = "up" or "down"')
    if battle.rounding and not has_halves:
        yield Mistake((*where, "rounding"), "no unit counts a half, such as 0.5")


def local_names(battle: Battle) -> dict[str, Kind]:
    """List the names that a battle adds to its formulas."""
    kinds = [*(battle.units or ["strength"]), *battle.leaders, "units"]
    names = {f"{side}-{kind}": NUMBER for side in SIDES for kind in kinds if not battle.cards}
    return names | dict.fromkeys(SIDES, FACTION)


def names_afterwards(battle: Battle) -> dict[str, Kind]:
    """List the names that only a battle's effects can use."""
    names = dict.fromkeys(("winner", "loser"), FACTION)
    names |= {f"{side}-losses": NUMBER for side in (*SIDES, "winner", "loser")}
    if battle.table:
        names["result"] = Kind("word", [*battle.results, *NO_RESULT] if battle.results else ())
    elif battle.cards:
        names["margin"] = NUMBER
    else:
        names |= {f"{side}-hits": NUMBER for side in SIDES}
    return names


def in_terms(where: Where, battle: Battle, game: Game) -> Iterator[Mistake]:
    """Check the extra dice, shifts and modifiers."""
    keys = [f"{side}_{what}" for side in SIDES for what in ("dice", "modifier")]
    terms: dict[Where, Formula] = {(*where, key): getattr(battle, key) for key in keys}
    for key in ("shifts", "modifiers"):
        terms |= {(*where, key, name): term for name, term in getattr(battle, key).items()}
    names = local_names(battle)
    for place, term in terms.items():
        if isinstance(term, int):
            if abs(term) > LARGEST_TERM:
                yield Mistake(place, f"it should be from -{LARGEST_TERM} to {LARGEST_TERM}")
        elif bands.tidied(term).lstrip("+-").isdecimal():
            yield Mistake(place, "write a plain number without quotes")
        else:
            yield from formula_mistakes(place, term, game, names, wanted=NUMBER, has_faction=True)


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
    in_columns = in_ratios if battle.compare == "ratio" else in_differences
    yield from in_columns((*place, "columns"), printed)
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
            is_range = bands.numbers_in(column)
            hint = '. For differences, give the battle compare = "difference"' if is_range else ""
            yield Mistake(where, f'"{column[:80]}" is not a ratio, such as "1-2" or "1.5:1"{hint}')
            return
        if ratio <= last:
            yield Mistake(
                where, f'the ratios must rise from left to right, and "{column}" does not'
            )
        last = ratio


def in_differences(where: Where, printed: PrintedTable) -> Iterator[Mistake]:
    """Check that the columns rise. One that skips some numbers covers them up to the next."""
    lowest = -bands.HIGHEST
    for column in printed.columns:
        numbers = bands.numbers_in(column)
        if not numbers:
            examples = '"-2 or less", "0", "+1" or "2-3"'
            yield Mistake(where, f'"{column[:80]}" is not a difference, such as {examples}')
            return
        if numbers.start < lowest:
            text = f'the differences must rise from left to right, and "{column}" does not'
            yield Mistake(where, text)
            return
        lowest = numbers.stop
