"""A user's battle on a table of ratios or differences, with column shifts and modifiers."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from data import bands
from data.format.battles import Battle, CombatResult
from data.format.formulas import Formula
from data.schema import Game
from tracker import words
from tracker.games.own.battles import armies, hits, terms
from tracker.games.own.battles.armies import Army, Sides
from tracker.rules import dice, printed_tables
from tracker.rules.battles import boards, ratios
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Force, Number, Units, numbered_dice
from tracker.rules.procedure import EveryRoll, InputsWithCells, Outcome, Procedure, procedure
from tracker.state.board import Board, Prospect
from tracker.state.table import UNKNOWN, Table

PLAIN_STRENGTH = {"strength": 1}  # the one kind of unit in a battle that names none
MOST_STRENGTH = 999
NO_EFFECT = "-"

Named = list[tuple[int, str]]
"""Shifts or modifiers, each with its reason."""


class RatioInputs(Sides):
    """The types of a ratio battle's inputs, in the form's order. Each battle adds the fields."""

    with_: list[str]
    die: list[int] | None
    shift: int
    modifier: int


def strength(army: Army) -> int:
    each = armies.worth(army.rules, army.side)
    return armies.rounded(army.rules, sum(count * each[kind] for kind, count in army.force.items()))


def in_effect(
    table: Table, rules: Battle, given: RatioInputs, amounts: dict[str, Formula], other: int
) -> Named:
    """List the formulas' values, then what the players picked, then their own figure."""
    automatic = [key for key, amount in amounts.items() if isinstance(amount, str)]
    keys = [key for key in dict.fromkeys([*automatic, *given.with_]) if key in amounts]
    named = [(terms.number(table, rules, given, amounts[key], "attacker"), key) for key in keys]
    return [(amount, why) for amount, why in (*named, (other, "other")) if amount]


def in_words(named: Named) -> str:
    return ", ".join(f"{amount:+} {why}" for amount, why in named)


def find_column(
    table: Table, rules: Battle, key: str, attack: int, defence: int, shifts: Named
) -> str:
    """Find the column for the odds, then shift it. Odds beyond an end use the end column."""
    columns = table.printed(key).columns
    ratios.compare(table, attack, defence, may_be_zero=rules.compare == "difference")
    if rules.compare == "difference":
        column = printed_tables.band(columns, attack - defence)
        said = f"{attack} against {defence} is a difference of {attack - defence}: column {column}"
        is_below = attack - defence < bands.numbers_in(columns[0]).start
    else:
        column = ratios.column_reached(columns, attack, defence)
        said = f"{attack} against {defence} is {column}"
        is_below = attack < bands.ratio_of(columns[0]) * defence
    if is_below:
        table.warn(f"Those odds are below {column}, which is used. Your rules may bar the attack.")
    if shifts:
        column = ratios.shifted(columns, column, sum(amount for amount, _ in shifts))
        said += f". With {in_words(shifts)}, it is {column}"
    boards.note(table, said)
    return column


def prospect(board: Board, rules: Battle, result: str) -> Prospect:
    """Label a result for the odds bar. Those that the game file explains go by who wins."""
    if not rules.results:
        return Prospect("No effect" if result == NO_EFFECT else result, None)
    meaning = rules.results.get(result)
    if meaning is None or meaning.winner == "draw":
        return Prospect("Neither", None)
    return Prospect(board.side(meaning.winner).name, meaning.winner)


def consult(
    table: Table, rules: Battle, key: str, given: RatioInputs, column: str
) -> tuple[int, str]:
    """Roll on a column of the table, and return the modified roll and its result."""
    printed = table.printed(key)
    board = boards.current(table)
    modifiers = in_effect(table, rules, given, rules.modifiers, given.modifier)
    results = [each or NO_EFFECT for each in ratios.show_column(table, key, column)]
    board.prospects = {each: prospect(board, rules, each) for each in results if each != UNKNOWN}
    count, faces = printed.handful
    ratios.show_dice(table, given.by, given.die, modifiers, count, tuple(faces) == dice.D6)
    natural = dice.pips(table, "die", given.die, count, given.by, faces)
    total = natural + sum(amount for amount, _ in modifiers)
    table.show(f"Roll {natural}, {in_words(modifiers)}: {total}" if modifiers else f"Roll {total}")
    place = key, printed_tables.band(list(printed.rows), total), column
    ratios.show_row(table, place[1])
    printed_tables.need(table, *place)
    return total, ratios.show_cell(table, place) or NO_EFFECT


def losses_due(meaning: CombatResult, army: Army, enemy: Army) -> int:
    """Count the units that a result costs an army. A half is rounded up."""
    due = meaning.attacker_loses if army.side == "attacker" else meaning.defender_loses
    if due == "same":
        due = losses_due(meaning, enemy, army)
    if isinstance(due, int):
        return min(due, army.size)
    return army.size if due == "all" else ceil(army.size / 2)


def resolve(table: Table, rules: Battle, key: str, given: RatioInputs, name: str) -> Outcome:
    is_plain = rules.units == PLAIN_STRENGTH and not rules.leaders
    pieces = () if is_plain else rules.kinds
    forces = given.attacker, given.defender
    board = boards.draw_up(table, given.factions, forces, pieces)
    attacker, defender = armies.read_armies(table, rules, given)
    shifts = in_effect(table, rules, given, rules.shifts, given.shift)
    column = find_column(table, rules, key, strength(attacker), strength(defender), shifts)
    if is_plain:
        board.attacker.note = board.defender.note = ""  # the force is its strength
    total, result = consult(table, rules, key, given, column)

    unexplained = "No effect" if result == NO_EFFECT else f"The result is {result}"
    meaning = rules.results.get(result) or CombatResult.model_construct(text=unexplained)
    said = "no effect" if result == NO_EFFECT else result
    if result in rules.results:
        said = f"{result}, {meaning.text}"
    table.say(f"{name} at {column}, roll {total}: {said}")
    board.verdict = words.sentence(meaning.text[0].upper() + meaning.text[1:])
    outcome: dict[str, object] = {"column": column, "roll": total, "result": result}
    for army, enemy in ((attacker, defender), (defender, attacker)):
        due = losses_due(meaning, army, enemy)
        armies.take_off(table, army, hits.take(table, given, army, due).lost_since(army))
        outcome[f"{army.side}_loses"] = due
    boards.say_losses(table)
    return outcome


def circumstances(rules: Battle) -> dict[str, str]:
    """Describe each shift and modifier that players may pick."""
    found: dict[str, list[str]] = {}
    for key, amount in rules.shifts.items():
        if isinstance(amount, int):
            found[key] = [f"{amount:+} {'column' if abs(amount) == 1 else 'columns'}"]
    for key, amount in rules.modifiers.items():
        if isinstance(amount, int):
            found.setdefault(key, []).append(f"{amount:+} to the roll")
    return {key: ", ".join(effects) for key, effects in found.items()}


def ratio_battle(key: str, described: Battle, table_key: str, game: Game) -> Procedure:
    name = armies.name_of(key, described)
    rules = described.model_copy(update={"units": described.units or PLAIN_STRENGTH})
    printed = game.tables[table_key]
    named = circumstances(rules)
    circumstances_field = Choice(
        "With",
        named,
        "shift or modifier",
        many=True,
        stop=True,
        when=lambda table, given: bool(named),
        help="Any that apply, with spaces between",
    )
    count, faces = printed.handful
    dice_field = numbered_dice("Die" if count == 1 else "Dice", faces, stop=True, help=TYPE_THEM)
    shift_field = Number("Other shifts", -20, 20, help="Columns in the attacker's favour")

    def force(label: str) -> Units:
        kinds = (*rules.kinds, *rules.leaders)
        return Units(label, kinds, most=MOST_STRENGTH, supports=tuple(rules.leaders))

    class Fight(InputsWithCells, RatioInputs):
        attacker: Annotated[Force, force("Attacker")]
        defender: Annotated[Force, force("Defender")]
        with_: Annotated[list[str], circumstances_field] = []
        die: Annotated[list[int] | None, dice_field] = None
        shift: Annotated[int, shift_field] = 0
        modifier: Annotated[int, Number("Other modifiers", -20, 20)] = 0
        attacker_losses: Annotated[Force, armies.losses_field("attacker", rules)] = {}
        defender_losses: Annotated[Force, armies.losses_field("defender", rules)] = {}

    odds = EveryRoll(dice=count, summed=faces, ignore=("attacker_losses", "defender_losses"))

    @procedure(name, id=key, battle=True, odds=odds)
    def battle(table: Table, given: Fight) -> Outcome:
        return resolve(table, rules, table_key, given, name)

    text = f"The two strengths give a column of {printed.name}, with fractions to the defender."
    if rules.compare == "difference":
        text = f"The attacker's strength less the defender's gives a column of {printed.name}."
    return replace(battle, help=printed.about or text)
