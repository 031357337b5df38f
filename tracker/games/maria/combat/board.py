"""A combat on the battle board: the generals, their cards, and what a defeat costs."""

from collections.abc import Sequence

from tracker import words
from tracker.games.maria.combat import duel
from tracker.games.maria.combat.duel import ATTACKER, DEFENDER, Army, Defeat, Run, opponent
from tracker.rules.battles import boards
from tracker.rules.battles.pools import SIDES
from tracker.state.board import Afterthought, Board, Duel, Prospect, Unit
from tracker.state.table import Table


def standing(names: Sequence[str], score: int) -> str:
    if not score:
        return "level"
    ahead = ATTACKER if score > 0 else DEFENDER
    return f"{names[ahead]} ahead by {abs(score)}"


def draw_up(table: Table, armies: Sequence[Army]) -> None:
    sides = []
    for role, army in zip(SIDES, armies, strict=True):
        commander = next(iter(army))
        units = [Unit(general.id, general.name, troops) for general, troops in army.items()]
        sides.append(boards.side_of(table, role, commander.power, units))
    board = Board(sides[ATTACKER], sides[DEFENDER], deciders={"saxony": "austria"})
    board.lists_changes = False
    table.narration.board = board


def show_score(table: Table, score: int) -> None:
    board = boards.current(table)
    names = [side.name for side in board.sides]
    board.duel = Duel(score, standing(names, score) if score else "Level")


def show_final_score(table: Table, score: int, stopped: int) -> None:
    show_score(table, score)
    board = boards.current(table)
    board.deciders["cards"] = board.sides[stopped].faction


def show_cards(table: Table, runs: Sequence[Run], score: int, to_play: int) -> None:
    board = boards.current(table)
    for run in runs:
        side = board.sides[run.side]
        side.cards += map(duel.face_of, run.cards)
        side.note = side.note or next(filter(None, map(duel.suit_of, run.cards)), "")
    show_score(table, score)
    player = board.sides[to_play]
    if board.duel:
        board.duel.to_play = player.role
    board.deciders["cards"] = player.faction
    board.prospects = {
        "enough": Prospect(f"{player.name} can {'catch up' if score else 'play'}", player.role),
        "short": Prospect("Falls short", SIDES[opponent(to_play)]),
    }


def show_draw(table: Table) -> None:
    board = boards.current(table)
    board.verdict = "It is a draw."
    board.orders.append("Nobody loses troops or retreats.")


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


def show_defeat(table: Table, loser: int, army: Army, margin: int, result: Defeat, vp: int) -> None:
    board = boards.current(table)
    beaten = board.sides[loser]
    for unit, (general, troops) in zip(beaten.units, army.items(), strict=True):
        unit.lost = troops - result.left[general]
    winner = board.sides[opponent(loser)]
    board.deciders["retreat"] = winner.faction  # the winner moves the loser (RB 11.2)
    worth = f", for {vp} VP" if vp else ""
    board.verdict = f"{winner.name} wins by {margin}{worth}."
    cities = "city" if result.retreat == 1 else "cities"
    board.orders += map(words.sentence, consequences(table, army, result, cities))
    board.on_tracks += map(words.sentence, troops_lost(table, army, result))


def add_order(table: Table, text: str) -> None:
    """Add a thing to do on the board to the result, and to the entry's working."""
    if text:
        boards.current(table).orders.append(text)
        table.show(text)


def offer_no_retreat(table: Table, army: Army, margin: int, result: Defeat) -> None:
    """Let the players say afterwards that the loser found no path (RB 11.2)."""
    labels = {"no": "Cannot retreat", "partner": "Partner cannot follow to the other map"}
    results = [result]
    for answer, label in labels.items():
        other = duel.defeat(army, margin, answer)
        if other.lost > result.lost and other not in results:
            results.append(other)
            inputs = {"retreat": answer}
            if other.vp != result.vp:
                inputs["saxony"] = ""  # the shift is longer, so Austria decides again
            boards.current(table).afterthoughts.append(Afterthought(label, inputs))
