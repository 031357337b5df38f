"""A battle's rounds: both sides throw, and then both take their losses."""

from collections.abc import Iterator, Sequence

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquest.combat import casualties
from tracker.games.conquest.combat.battle_inputs import (
    ALLYS_FORCE,
    ALLYS_LOSSES,
    Battle,
    Land,
    Naval,
)
from tracker.games.conquest.combat.dice import DIE_FACES, SYMBOLS, Army, Die
from tracker.games.conquest.combat.sides import Side, checked_army
from tracker.rules import dice
from tracker.rules.battles import boards, pools, rounds
from tracker.rules.battles.rounds import Position, for_round
from tracker.rules.fields import MOST_ROUNDS
from tracker.state.board import Board, Roll
from tracker.state.board import Die as Shown
from tracker.state.table import Table


def battle_die(table: Table) -> Die:
    faces = []
    for symbol in SYMBOLS:
        faces += [symbol] * table.figure("die", symbol, "Faces")
    if len(faces) > DIE_FACES:
        raise Refusal(f"The battle die has {len(faces)} faces. Correct it with: cells table=die")
    faces += ["blank"] * (DIE_FACES - len(faces))
    return Die(tuple(faces), one_each=table.option("matching") == "unit")


def check_dice(table: Table, side: Side, army: Army, number: int) -> None:
    typed = for_round(side.rolls, number)
    dice.check_typed(table, f"{side.name}-rolls", typed, army.dice, army.pool.why)


def show_throw(
    table: Table, side: Side, army: Army, number: int, faces: Sequence[str] | None
) -> None:
    """Show a side's dice or hits on the battle board, leaving out any beyond its dice."""
    roll = Roll(f"{side.name}-rolls", army.dice, army.pool.why, miss="blank")
    hits = for_round(side.hits, number)
    if faces is not None:
        down = faces[: army.dice]
        roll.dice = list(map(Shown, down, army.which_hit(down, battle_die(table))))
    elif hits is not None and hits <= army.dice:
        roll.counted = hits
    boards.lay(table, side.name, roll)


def throw(table: Table, side: Side, army: Army, number: int) -> int:
    """Count a side's hits in a round: from its typed dice or hits, or from the app's dice."""
    die = battle_die(table)
    if side.typed_rounds and number > side.typed_rounds:
        raise Question(f"Round {number} needs the {side.name}'s dice too.", f"{side.name}-rolls")
    typed_dice = for_round(side.rolls, number)
    hits = for_round(side.hits, number)
    why = army.pool.why
    faces: list[str] = []
    if hits is None:
        faces = dice.take(table, f"{side.name}-rolls", typed_dice, army.dice, die.faces, why)
        hits = army.hits(faces, die)
        show_throw(table, side, army, number, faces)
    else:
        pools.check_hits(side.name, army.pool, typed_dice, hits)

    mean, variance = dice.moments(list(enumerate(army.chances(die))))
    dice.note_throw(
        table,
        mean,
        variance,
        faction=side.faction,
        dice=army.dice,
        shown=faces,
        measure="hits",
        score=hits,
        by_app=bool(faces) and typed_dice is None,
    )
    rolled = f" rolls {' '.join(faces)}" if faces else ""
    name = boards.current(table).side(side.name).name
    table.show(f"{name}{rolled}: {words.count(hits, 'hit')}")
    return hits


def draw_up(table: Table, given: Battle, sides: tuple[Side, Side]) -> Board:
    """Set up the battle board, and note which player gives each answer."""
    forces = [side.named.force for side in sides]
    board = boards.draw_up(table, (given.by, given.against), forces, SYMBOLS)
    for side in sides:
        casualties.show_allies(table, side)
    board.deciders["allies"] = given.by
    board.seconders["allies"] = given.against
    for ally in given.allies:
        board.deciders[ALLYS_FORCE + ally] = ally
        board.deciders[ALLYS_LOSSES + ally] = ally
    retreat = given.retreat if isinstance(given, Land) else rounds.NO_RETREAT
    rounds.name_who_may_retreat(board, retreat)
    return board


def fight(table: Table, given: Battle, sides: tuple[Side, Side]) -> Iterator[Position[Army]]:
    """Yield the position at the start and after each round. With no dice typed, the app rolls."""
    attacking, defending = sides
    board = draw_up(table, given, sides)
    at_sea = isinstance(given, Naval)
    attacker = checked_army(attacking, at_sea)
    defender = checked_army(defending, at_sea)
    table.show(attacker.pool.describe(board.attacker.name))
    table.show(defender.pool.describe(board.defender.name))
    yield Position(attacker, defender, rounds_fought=0, winner=None)

    typed_rounds = max(attacking.typed_rounds, defending.typed_rounds)
    last_round = typed_rounds or MOST_ROUNDS
    for number in range(1, last_round + 1):
        rounds.begin_round(board, number)
        show_throw(table, attacking, attacker, number, for_round(attacking.rolls, number))
        show_throw(table, defending, defender, number, for_round(defending.rolls, number))
        check_dice(table, attacking, attacker, number)
        check_dice(table, defending, defender, number)
        attacker_hits = throw(table, attacking, attacker, number)
        defender_hits = throw(table, defending, defender, number)
        may_ask = number == typed_rounds
        attacker = casualties.take_losses(
            table, attacking, attacker, defender_hits, number, may_ask
        )
        defender = casualties.take_losses(
            table, defending, defender, attacker_hits, number, may_ask
        )
        rounds.end_round(table, (attacker_hits, defender_hits), (attacker.force, defender.force))
        winner = rounds.verdict(attacker.size, defender.size, given.most_rounds - number)
        if winner and not typed_rounds:
            for side in sides:
                casualties.show_all_losses(table, side)
        yield Position(attacker, defender, number, winner)
        if winner:
            rounds.refuse_more_rounds(table, number, typed_rounds)
            return
