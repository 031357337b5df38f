"""Battles in which the sides' highest dice are compared in pairs, and each pair won is a hit."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb

from data.format.battles import Battle
from tracker.errors import Refusal
from tracker.games.own.battles.armies import Army
from tracker.rules import dice
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import SIDES, Throws
from tracker.state.board import Die, Roll
from tracker.state.table import Table

MOST_COMPARISONS = 100_000  # of one side's highest dice with the other's, for odds

Best = tuple[int, ...]
"""A side's highest dice, with the highest first."""


def pair_winners(attack: Best, defence: Best, lead: int, ties: str) -> list[str]:
    """Say who wins each pair. `lead` is what the modifiers add to each of the attacker's dice."""
    margins = (mine + lead - theirs for mine, theirs in zip(attack, defence, strict=False))
    return ["attacker" if each > 0 else "defender" if each < 0 else ties for each in margins]


def best_of(faces: Sequence[int], kept: int) -> Best:
    return tuple(sorted(faces, reverse=True)[:kept])


def lay(table: Table, army: Army, faces: Sequence[int]) -> Roll:
    pool = army.pool
    why = f"{pool.why}, each {army.modifier:+}" if army.modifier else pool.why
    roll = Roll(f"{army.side}-rolls", pool.size, why, [Die(face) for face in faces[: pool.size]])
    roll.has_pips = tuple(pool.faces) == dice.D6
    boards.lay(table, army.side, roll)
    return roll


def contest(table: Table, given: Throws, attacker: Army, defender: Army) -> tuple[int, int]:
    """Throw both sides' dice, and return the hits that each scores."""
    boards.current(table).notes.clear()  # of the round before
    typed = {"attacker": given.attacker_rolls, "defender": given.defender_rolls}
    for army in (attacker, defender):
        table.show(army.pool.describe(army.side.capitalize()))
        lay(table, army, typed[army.side] or [])
    if given.attacker_hits is not None or given.defender_hits is not None:
        return counted_hits(table, given, attacker, defender)
    for army in (attacker, defender):
        pool = army.pool
        dice.check_typed(table, f"{army.side}-rolls", typed[army.side], pool.size, pool.why)
    thrown = []
    for army in (attacker, defender):
        own, pool = typed[army.side], army.pool
        faces = dice.take(table, f"{army.side}-rolls", own, pool.size, pool.faces, pool.why)
        dice.note_pips(table, army.faction, faces, own is None, pool.faces)
        table.show(f"{army.side.capitalize()} rolls {' '.join(map(str, faces)) or 'nothing'}")
        thrown.append(faces)

    rules = attacker.rules
    attack, defence = (best_of(faces, rules.highest) for faces in thrown)
    winners = pair_winners(attack, defence, attacker.modifier - defender.modifier, rules.ties)
    for army, faces in zip((attacker, defender), thrown, strict=True):
        roll = lay(table, army, faces)
        roll.miss = army.pool.faces[0]
        places = sorted(range(len(faces)), key=faces.__getitem__, reverse=True)
        for place, winner in zip(places, winners, strict=False):
            roll.dice[place] = Die(faces[place], winner == army.side)
    pairs = [
        f"{mine + attacker.modifier} against {theirs + defender.modifier}"
        for mine, theirs in zip(attack, defence, strict=False)
    ]
    if pairs:
        boards.note(table, f"Highest dice: {', then '.join(pairs)}")
    return winners.count("attacker"), winners.count("defender")


def counted_hits(table: Table, given: Throws, attacker: Army, defender: Army) -> tuple[int, int]:
    """Take the hits from players who compared the dice themselves."""
    pairs = min(attacker.rules.highest, attacker.pool.size, defender.pool.size)
    counted = []
    for army in (attacker, defender):
        hits = getattr(given, f"{army.side}_hits")
        if hits is None:
            raise Refusal("Give both sides' dice, or both sides' hits.", f"{army.side}-hits")
        pools.check_hits(army.side, army.pool, getattr(given, f"{army.side}_rolls"), hits)
        counted.append(hits)
        if sum(counted) > pairs:
            text = f"Each pair of dice is one hit at most, so together the sides score {pairs}."
            raise Refusal(text, f"{army.side}-hits")
        roll = lay(table, army, [])
        roll.counted = hits
        roll.miss = army.pool.faces[0]
    table.show(f"Hits: {counted[0]} to {counted[1]}")
    return counted[0], counted[1]


# The odds


@lru_cache(maxsize=256)
def ways(down: Best, due: int, faces: range, kept: int) -> Counter[Best]:
    """Count the ways to each set of highest dice, with some dice down and so many to come."""
    if not due:
        return Counter([down])
    found: Counter[Best] = Counter()
    for best, weight in ways(down, due - 1, faces, kept).items():
        for face in faces:
            found[best_of((*best, face), kept)] += weight
    return found


def check_size(rules: Battle, pairings: int) -> None:
    """Refuse odds that would take too long, for so many pairings of two numbers of dice."""
    sets = comb(len(rules.numbers) + rules.highest - 1, rules.highest)
    if pairings * sets**2 > MOST_COMPARISONS:
        raise Refusal(
            f"These dice can fall in too many ways for exact odds: the limit is "
            f"{MOST_COMPARISONS:,} comparisons."
        )


def hit_weights(
    attacker: Army, defender: Army, fallen: dict[str, Roll]
) -> Counter[tuple[int, int]]:
    """Count the ways to each pair of the attacker's and the defender's hits."""
    rules = attacker.rules
    if all(side in fallen and fallen[side].counted is not None for side in SIDES):
        return Counter([(fallen["attacker"].hits, fallen["defender"].hits)])
    sets = []
    for army in (attacker, defender):
        dice.check_count(army.pool.size)
        down = [int(face) for face in fallen[army.side].faces] if army.side in fallen else []
        due = army.pool.size - len(down)
        sets.append(ways(best_of(down, rules.highest), due, rules.numbers, rules.highest))
    lead = attacker.modifier - defender.modifier
    found: Counter[tuple[int, int]] = Counter()
    for attack, attack_weight in sets[0].items():
        for defence, defence_weight in sets[1].items():
            winners = pair_winners(attack, defence, lead, rules.ties)
            hits = winners.count("attacker"), winners.count("defender")
            found[hits] += attack_weight * defence_weight
    return found
