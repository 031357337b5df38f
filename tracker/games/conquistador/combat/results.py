"""A battle's result, such as "A1/2 D1/4": how it is typed, read and shown."""

import re

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador.common import NO_EFFECT
from tracker.rules.battles import boards, ratios
from tracker.state.board import Prospect
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

ELIMINATED = "E"  # all of a side
PROSPECTS = {  # by the sides that a result names
    "D": Prospect("Defender's losses", "attacker"),
    "A": Prospect("Attacker's losses", "defender"),
    "AD": Prospect("Both", None),
    "": Prospect("None", None),
}


def read_result(key: str, text: str) -> str:
    """Parse a result: "A1/2 D1/4" on land, "A1" or "D2*" at sea. E stands for all."""
    amount = r"[1-9]/[1-9]|E" if key == "land" else r"(?:[1-9]|E)\*?"
    typed = re.sub(r"[\s,]", "", text.upper()).replace("ALL", ELIMINATED)
    if typed in ("-", "—", "0", NO_EFFECT.upper()):
        return NO_EFFECT
    found = re.fullmatch(f"(A(?:{amount}))?(D(?:{amount}))?", typed)
    fractions = re.findall(r"(\d)/(\d)", typed)
    is_above_one = any(int(top) > int(bottom) for top, bottom in fractions)
    if not found or not typed or is_above_one:
        example = "A1/2 D1/4" if key == "land" else "A1 or D2*"
        raise Refusal(f"A result is written as {example}, DE or -, not {words.quoted(text)}.")
    return " ".join(part for part in found.groups() if part)


def loss_of_side(result: str, side: str) -> str:
    """Return one side's loss in a result: the defender's in "A1/2 D1/4" is "1/4"."""
    letter = "A" if side == "attacker" else "D"
    for part in result.split():
        if part.startswith(letter):
            return part.removeprefix(letter).rstrip("*")
    return "0"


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
