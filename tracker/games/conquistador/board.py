"""What the battle board makes of a result such as "A1/2 D1/4"."""

from tracker.rules import boards, ratios
from tracker.state.board import Prospect
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

PROSPECTS = {  # by the sides that a result names
    "D": Prospect("Defender's losses", "attacker"),
    "A": Prospect("Attacker's losses", "defender"),
    "AD": Prospect("Both", None),
    "": Prospect("None", None),
}


def prospect(result: str) -> Prospect:
    return PROSPECTS["".join(letter for letter in "AD" if letter in result)]


def show_column(table: Table, key: str, column: str) -> None:
    results = ratios.show_column(table, key, column)
    known = [result for result in results if result != UNKNOWN]
    boards.current(table).prospects = {result: prospect(result) for result in known}


def show_cell(table: Table, place: Place) -> None:
    result = ratios.show_cell(table, place)
    if result == UNKNOWN:
        return
    board = boards.current(table)
    board.prospects[result] = prospect(result)
    is_nothing = prospect(result) == PROSPECTS[""]
    board.verdict = "Nobody loses anything." if is_nothing else f"The result is {result}."
