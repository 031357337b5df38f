"""A duel between two stacks of generals: their sheets before it, and their losses after."""

from tracker import words
from tracker.errors import Refusal
from tracker.rules.armies import sightings, stacks
from tracker.rules.armies.generals import (
    AWAY,
    RETREATED,
    army_rules,
    remove,
    write_sheet,
)
from tracker.rules.armies.stacks import Army, Defeat, commander
from tracker.rules.battles import boards
from tracker.rules.duel import odds, play
from tracker.rules.duel.cards import ATTACKER, DEFENDER, Pack, opponent
from tracker.rules.duel.play import Played
from tracker.rules.odds import Odds
from tracker.state.board import Unit
from tracker.state.table import Table


def read_armies(table: Table, given: Played) -> list[Army]:
    return [
        stacks.read_army(table, given.attacker, "attacker"),
        stacks.read_army(table, given.defender, "defender"),
    ]


def powers_of(armies: list[Army]) -> list[str]:
    return [commander(army).power for army in armies]


def initial_score(armies: list[Army]) -> int:
    return sum(armies[ATTACKER].values()) - sum(armies[DEFENDER].values())


def cover_odds(table: Table, pack: Pack, given: Played) -> Odds:
    armies = read_armies(table, given)
    return odds.cover_odds(table, pack, powers_of(armies), initial_score(armies), given.cards)


def draw_up(table: Table, given: Played) -> list[Army]:
    """Make both stacks' troops public, and put them on the board."""
    stacks.compare_with_sheets(table, given.attacker)
    stacks.compare_with_sheets(table, given.defender)
    stacks.disclose_sheets(table, given.attacker, given.defender)
    armies = read_armies(table, given)
    units = [[Unit(each.id, each.name, troops) for each, troops in army.items()] for army in armies]
    play.draw_up(table, powers_of(armies), units)
    attackers, defenders = ({general.power for general in army} for army in armies)
    if attackers & defenders:
        raise Refusal(f"{table.names(attackers & defenders)} cannot fight itself.", "defender")
    return armies


def this_phase(table: Table) -> str:
    phase = f"{table.turn} {table.step.id}"
    return f"{phase} {table.go}" if table.go else phase


def warn_of_absent(table: Table, armies: list[Army]) -> None:
    for general in (*armies[ATTACKER], *armies[DEFENDER]):
        if AWAY.get(table, general.id):
            table.warn(f"{general.name} is recorded as off the board.")
        if RETREATED.get(table, general.id) == this_phase(table):
            table.warn(f"{general.name} has retreated, and fights no more in this phase.")


def fight(table: Table, pack: Pack, armies: list[Army], given: Played) -> tuple[int, int]:
    """Play the cards, and note the troops that were shown. Return the score and who stopped."""
    if not table.standalone:
        warn_of_absent(table, armies)
    forces = " against ".join(map(stacks.describe, armies))
    score, stopped = play.fight(table, pack, initial_score(armies), forces, given)
    for general, troops in (armies[ATTACKER] | armies[DEFENDER]).items():
        write_sheet(table, general, troops)
        sightings.note_troops(table, general, troops)
        AWAY.set(table, general.id, to=None)
        table.reveal(general.power, general.id, shown=False)
    return score, stopped


def end_in_draw(table: Table, armies: list[Army]) -> dict[str, object]:
    return play.end_in_draw(table, [commander(army).name for army in armies])


def end_in_defeat(
    table: Table, armies: list[Army], loser: int, margin: int, result: Defeat, worth: str = ""
) -> dict[str, object]:
    """Apply a defeat, and tell it on the board and in the log."""
    army = armies[loser]
    outcome = play.end_in_defeat(table, loser, margin, result.lost, result.retreat, worth)
    board = boards.current(table)
    for unit, (general, troops) in zip(board.sides[loser].units, army.items(), strict=True):
        unit.lost = troops - result.left[general]
    cities = "city" if result.retreat == 1 else "cities"
    board.orders += map(words.sentence, consequences(table, army, result, cities))
    board.on_tracks += map(words.sentence, troops_lost(table, army, result))
    apply_losses(table, army, result)

    victor = commander(armies[opponent(loser)])
    prize = f", {worth}" if worth else ""
    table.say(f"{victor.name} beats {commander(army).name} by {margin}{prize}")
    for clause in consequences(table, army, result):
        table.say(clause)
    return outcome | {"removed": [general.id for general in result.removed]}


def apply_losses(table: Table, army: Army, result: Defeat) -> None:
    for general, troops in result.left.items():
        table.drop(general.power, army_rules(table).total, army[general] - troops)
        write_sheet(table, general, troops)
        sightings.note_troops(table, general, troops)
        table.change_pieces(general.power, "general", 0 if troops else -1)  # troops are no pieces
        if result.retreat and troops and table.step.procedure == table.narration.procedure:
            RETREATED.set(table, general.id, to=this_phase(table))
    for general in result.removed:
        remove(table, general)


def consequences(table: Table, army: Army, result: Defeat, unit: str = "") -> list[str]:
    """Describe what a defeat costs. The retreat comes first, so that a cut line keeps it.

    `unit` is the word after the retreat's length, such as "cities".
    """
    clauses = []
    survivors = [general.name for general, troops in result.left.items() if troops]
    if result.retreat:
        verb = "retreats" if len(survivors) == 1 else "retreat"
        clauses.append(f"{words.series(survivors)} {verb} {result.retreat} {unit}".rstrip())
    if result.removed:
        verb = "is" if len(result.removed) == 1 else "are"
        clauses.append(f"{words.series(each.name for each in result.removed)} {verb} removed")
    return clauses + troops_lost(table, army, result)


def troops_lost(table: Table, army: Army, result: Defeat) -> list[str]:
    clauses = []
    paid: dict[str, int] = {}
    for general, troops in army.items():
        paid[general.power] = paid.get(general.power, 0) + troops - result.left[general]
    for power, lost in paid.items():
        if lost:
            clauses.append(f"{table.name(power)} loses {words.count(lost, 'troop')}")
    return clauses
