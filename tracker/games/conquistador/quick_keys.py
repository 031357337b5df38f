"""Keys that enter a value of the map's charts without Enter. Any can still be typed in full."""

from collections.abc import Mapping
from itertools import product

from tracker.rules.printed_tables import ONE_DIGIT, TWO_DIGITS, QuickKeys

DIGITS = {str(digit): str(digit) for digit in range(10)}
YES_OR_NO = {"y": "yes", "n": "no"}
BLANK = {"-": "-"}
SHARES = {"4": "1/4", "3": "1/3", "2": "1/2", "t": "3/4", "e": "E"}
SHIPS = {key: key.upper() for key in "123456789e"}


def battle_result_keys(losses: Mapping[str, str]) -> dict[str, str]:
    """Map two keys, the attacker's loss and the defender's, to a result. 0 is no loss."""
    attacker = {"0": ""} | {key: f"A{loss}" for key, loss in losses.items()}
    defender = {"0": ""} | {key: f"D{loss}" for key, loss in losses.items()}
    found = dict(BLANK)
    for first, second in product(attacker, defender):
        found[first + second] = attacker[first] + defender[second] or "-"
    return found


BY_TABLE = {
    "map": QuickKeys({"s": "spi", "a": "avalon-hill"}, "Type s for SPI, or a for Avalon Hill."),
    "taxes": TWO_DIGITS,
    "colonists": ONE_DIGIT,
    "resources": ONE_DIGIT,
    "event-grid": QuickKeys.as_written(
        [*"abcd", *range(1, 18)],
        "A monarch's letter, or the event's number on your map, with Space after a 1.",
    ),
    "land": QuickKeys(
        battle_result_keys(SHARES),
        "The attacker's loss, then the defender's: 0 none, 4 for 1/4, 3 for 1/3, 2 for 1/2, "
        "t for 3/4, e all. So 24 is A1/2 D1/4. Type - for nothing.",
    ),
    "naval": QuickKeys(
        battle_result_keys(SHIPS),
        "The ships that the attacker loses, then the defender, or e for all. "
        "So 10 is A1, and 02* is D2*. Type - for nothing.",
    ),
    "naval-attrition": QuickKeys(BLANK, "As printed, then Enter. Type - for nothing."),
    "native-combat": QuickKeys(DIGITS | BLANK | {"s": "S"}, "One digit, s, or - for nothing."),
    "uprising": QuickKeys(
        DIGITS | BLANK | {"a": "All"}, "One digit with any *, a for All, or - for nothing."
    ),
}
BY_AREA_COLUMN = {
    "Natives": QuickKeys(DIGITS, "Its native level at the start of the game: one digit."),
    "Attrition": QuickKeys(DIGITS, "Its attrition level: one digit."),
    "Double": QuickKeys(YES_OR_NO, "Does the map mark it R2? Type y or n."),
    "Spanish": QuickKeys(YES_OR_NO, "Does it hold a Spanish town? Type y or n."),
}


def for_column(key: str, column: str) -> QuickKeys | None:
    return BY_AREA_COLUMN.get(column) if key == "areas" else BY_TABLE.get(key)
