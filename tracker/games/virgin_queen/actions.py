"""Which actions each power may take, and what they cost it: RB 17 to 19, and SB pp. 5 and 12."""

from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import MINOR_ALLY, SUEZ_BUILT
from tracker.state.table import Table

# An action that is not here is open to every power.
OPEN_TO = {
    "foreign-war": ("ottoman", "holy-roman"),
    "mercenary": ("spain", "england", "france", "holy-roman", "protestant"),
    "cavalry": ("ottoman",),
    "corsair": ("ottoman",),
    "galley": ("ottoman", "spain", "france", "holy-roman"),
    "galleon": ("spain", "england", "france", "protestant"),
    "patrol": ("spain",),
    "armada": ("spain",),
    "expedition": ("ottoman", "england", "france", "holy-roman", "protestant"),
    "colony": ("ottoman", "england", "france", "protestant"),
    "sermon": ("spain", "protestant"),
    "suppress": ("spain", "england", "france"),
    "rebellion": ("protestant",),
}
ESPIONAGE = ("intelligence", "operative", "assassination")
NEED_A_PLAYER = ("expedition", "colony", "artist", "scientist", *ESPIONAGE)
NOT_IN_TUTORIAL = (
    "foreign-war",
    "fortress",
    "patrol",
    "armada",
    "sermon",
    "suppress",
    *NEED_A_PLAYER,
)
HOLY_ROMAN_EXPEDITION = 2  # SB p. 34: Henszlein is its only captain

# The actions whose cost the player chooses
RANGES = {"2 to 4": ("artist", "scientist", "assassination"), "2 to 5": ("rebellion",)}


def may_take(table: Table, power: str, action: str) -> bool:
    """Say whether the rules let this power spend CP on this action now."""
    if action in NOT_IN_TUTORIAL and not powers.full_game(table):
        return False
    if action in NEED_A_PLAYER and power in powers.seatless(table):
        return False
    if action in ESPIONAGE:
        return table.turn >= operatives.FIRST_TURN
    if action == "colony" and power == "ottoman":
        return SUEZ_BUILT.get(table)
    if action == "galleon" and MINOR_ALLY.get(table, "portugal") == power:  # RB 24.3
        return True
    return action not in OPEN_TO or power in OPEN_TO[action]


def cost(table: Table, power: str, action: str) -> int:
    if action == "expedition" and power == "holy-roman":
        return HOLY_ROMAN_EXPEDITION
    if action == "colony" and has_bonus(table, power, "plantation"):
        return 0
    return table.figure("costs", action, "CP")


def price_list(table: Table, power: str) -> list[str]:
    """List the actions open to a power, one line for each price, the cheapest first."""
    at_price: dict[int, list[str]] = {}
    for action in table.printed("costs").rows:
        if may_take(table, power, action):
            at_price.setdefault(cost(table, power, action), []).append(action)
    lines = [f"{price} CP: {', '.join(at_price[price])}" for price in sorted(at_price)]
    for prices, actions in RANGES.items():
        if allowed := [action for action in actions if may_take(table, power, action)]:
            lines.append(f"{prices} CP: {', '.join(allowed)}")
    return lines
