"""Diplomatic influence on minor powers, and on major powers that have no player."""

from typing import Annotated

from tracker import words
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.cards.deck import CARDS, KING_SEBASTIAN, names_cards
from tracker.games.virgin_queen.powers import By, full_game
from tracker.games.virgin_queen.state import MINOR_RESOLVED, PORTUGAL_ENTERED, SHUT_OUT
from tracker.rules.fields import Choice, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MAJORS = ("ottoman", "holy-roman")  # those that may have no player

# SB p. 4. There the Holy Roman is a minor power, and the Ottoman only deactivates.
TUTORIAL_MARKERS = {
    "papacy": {"ottoman": 0, "spain": 1},
    "venice": {"ottoman": 2, "spain": 0},
    "holy-roman": {"ottoman": 3, "spain": 1},
}
BRIDE_SEEKERS = ("england", "france", "protestant")  # SB p. 11: each opens with 1 more


def influence_on(table: Table, power: str, target: str) -> int:
    return table.count(power, f"influence:{target}")


def set_influence(table: Table, power: str, target: str, points: int) -> None:
    table.set(power, f"influence:{target}", points)


def add_influence(table: Table, power: str, target: str, points: int) -> None:
    """Add or remove influence as a rule directs, stopping at the ends of the track."""
    bring_in(table, target)
    track = f"influence:{target}"
    table.nudge(power, track, points)
    report(table, power, target, points)


def report(table: Table, power: str, target: str, points: int) -> None:
    verb = "loses" if points < 0 else "gains"
    table.say(f"{table.name(power)} {verb} {abs(points)} influence on {name_of(table, target)}")


def name_of(table: Table, target: str) -> str:
    return table.row_names("minors")[target]


def targets(table: Table, given: Given | None = None) -> dict[str, str]:
    """Name the columns of the Diplomatic Influence Table that this game uses, by id."""
    names = table.row_names("minors")
    if not full_game(table):
        return {target: names[target] for target in TUTORIAL_MARKERS}
    with_seats = powers.seated(table)
    return {target: name for target, name in names.items() if target not in with_seats}


def is_major(table: Table, target: str) -> bool:
    return full_game(table) and target in MAJORS


def markers(table: Table, target: str) -> dict[str, int]:
    """Give the default influence of each power that has a marker there now, in impulse order."""
    if full_game(table):
        cells = {power: table.cell("influence", target, power) for power in table.factions}
        printed = {power: cell for power, cell in cells.items() if isinstance(cell, int)}
    else:
        printed = dict(TUTORIAL_MARKERS[target])
    if target == "ottoman" and table.setup.players == 2:  # SB p. 11
        printed.pop("france", None)
    return {
        power: printed[power]
        for power in powers.taking_part(table)
        if power in printed and not SHUT_OUT.get(table, target, power)
    }


def deactivator(table: Table, target: str) -> str:
    """Name the power whose win leaves the target with no ally, or "" if none is known."""
    if not full_game(table):
        return "ottoman"
    return str(table.cell("influence", target, "Deactivates"))


def opening(table: Table, power: str, target: str) -> int:
    """Give a power's influence on the target at set-up."""
    if target == "portugal":  # SB pp. 7 and 10 put no marker on it
        return 0
    if full_game(table) and target == "holy-roman" and power in BRIDE_SEEKERS:
        return 1
    return markers(table, target).get(power, 0)


def open_scenario(table: Table) -> None:
    for target in targets(table):
        for power in table.factions:
            set_influence(table, power, target, opening(table, power, target))


def bring_in(table: Table, target: str) -> None:
    """Place Portugal's markers, as card 82 does. If that card was not named, any use shows it."""
    if target != "portugal" or PORTUGAL_ENTERED.get(table):
        return
    PORTUGAL_ENTERED.set(table, to=True)
    if names_cards(table) and CARDS.place(table, KING_SEBASTIAN) != "removed":
        table.warn(f"Portugal enters only with {CARDS.name(table, KING_SEBASTIAN)}.")
    defaults = markers(table, target)
    for power, points in defaults.items():
        set_influence(table, power, target, max(points, influence_on(table, power, target)))
    table.say("Portugal enters as a minor power")
    if placed := [f"{table.name(power)} {points}" for power, points in defaults.items()]:
        table.show(f"Its influence markers start at {words.series(placed)}.")


def reset_in_winter(table: Table) -> None:
    """Put influence back to its defaults wherever a status was resolved this turn (RB 20.9)."""
    for target, name in targets(table).items():
        if MINOR_RESOLVED.get(table, target):
            defaults = markers(table, target)
            for power in powers.taking_part(table):
                set_influence(table, power, target, defaults.get(power, 0))
            table.say(f"Influence on {name} goes back to its defaults")
    MINOR_RESOLVED.clear(table)


class Influence(Inputs):
    by: By
    minor: Annotated[str, Choice("Minor power", targets, "minor power")]
    points: Annotated[int, Number("Points", -9, 9, stop=True, fill=lambda table, given: 1)]


def check_purchase(table: Table, power: str, target: str) -> None:
    name = name_of(table, target)
    with_markers = markers(table, target)
    if MINOR_RESOLVED.get(table, target):
        table.warn(f"{name} has been resolved: no influence can be bought there until winter.")
    elif SHUT_OUT.get(table, target, power):
        table.warn(f"{table.name(power)} declared war on {name}, and may never influence it.")
    elif with_markers and power not in with_markers:
        table.warn(f"Only {table.names(with_markers)} may influence {name}.")


@procedure("Buy influence")
def influence(table: Table, given: Influence) -> None:
    """Adds influence on a minor power, or on a major one that has no player, at 1 CP a point."""
    # RB 24.5
    track = f"influence:{given.minor}"
    bring_in(table, given.minor)
    if given.points > 0:
        check_purchase(table, given.by, given.minor)
    table.add(given.by, track, given.points)
    report(table, given.by, given.minor, given.points)
