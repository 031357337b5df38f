"""When informants count, and how they are neutralised: RB 19.2 and 20.8."""

from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.state import INFORMANT, PLANTED
from tracker.state.table import Table

FIRST_TURN = 3  # the turn in which espionage begins


def check_may_spy(table: Table, power: str | None) -> None:
    if table.turn < FIRST_TURN and not table.standalone:
        table.warn(f"Espionage begins on turn {FIRST_TURN}.")
    if power in powers.seatless(table):  # SB p. 12
        table.warn(f"{table.name(power)} has no player, and so no espionage.")


def has_informant(table: Table, owner: str | None, target: str | None) -> bool:
    """Say whether an informant gives dice: he is active, and was planted before this impulse."""
    if not owner or not target or INFORMANT.get(table, owner, target) != "active":
        return False
    return PLANTED.get(table, owner, target) != (table.turn, table.go)


def neutralise(table: Table, owner: str | None, target: str | None) -> bool:
    """Neutralise an active informant, and say whether the tracker knew of one."""
    if not owner or not target or INFORMANT.get(table, owner, target) != "active":
        return False
    INFORMANT.set(table, owner, target, to="neutralised")
    table.say(f"{table.name(owner)}'s informant on {table.name(target)} is neutralised")
    return True


def return_neutralised(table: Table) -> None:
    for (owner, target), condition in INFORMANT.all(table).items():
        if condition == "neutralised":
            INFORMANT.set(table, owner, target, to=None)
    PLANTED.clear(table)
