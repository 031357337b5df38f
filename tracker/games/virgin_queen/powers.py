"""Which powers are in play, who is at war, and the inputs that many procedures share."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from tracker.games.virgin_queen.state import ACTIVATED, WAR
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Dice, Faction, Given, others
from tracker.state.table import Table

NOBODY = "none"  # as typed in place of a power

Row = TypeVar("Row")


def rows_as(table: Table, key: str, kind: Callable[..., Row]) -> dict[str, Row]:
    """Read each row of a printed table as a record whose fields are its columns."""
    return {row: kind(*cells) for row, cells in table.printed(key).rows.items()}


def full_game(table: Table) -> bool:
    """Say whether this is the campaign or the tournament, and not the tutorial."""
    return table.setup.scenario.id != "tutorial"


def seated(table: Table) -> list[str]:
    """List the powers that have a player of their own, and so can win."""
    played = {power for seat in table.setup.seats for power in seat.factions}
    return [power for power in table.factions if power in played]


def seatless(table: Table) -> list[str]:
    """List the powers that have no player of their own."""
    with_seats = seated(table)
    return [power for power in table.factions if power not in with_seats]


def taking_part(table: Table) -> list[str]:
    """List the powers that a player or an ally runs, in impulse order."""
    with_seats = seated(table)
    return [power for power in table.factions if power in with_seats or ACTIVATED.get(table, power)]


def check_active(table: Table, power: str) -> None:
    if power not in taking_part(table):
        table.warn(f"{table.name(power)} is inactive.")


def share_a_player(table: Table, one: str, other: str) -> bool:
    return bool(table.seat(one)) and table.seat(one) == table.seat(other)


def pair(table: Table, one: str, other: str) -> tuple[str, str]:
    """Put two powers in impulse order, as wars and alliances are stored."""
    first, second = sorted((one, other), key=table.factions.index)
    return first, second


def acting(table: Table, given: Given) -> str | None:
    """Name the power that has the impulse, or None outside the Action Phase."""
    if table.step.id == "action" and table.active:
        return table.active[0]
    return None


def only_enemy(table: Table, given: Given) -> str | None:
    """Name the acting power's enemy, if it is in exactly one war."""
    by = given.get("by")
    wars = [war for war in WAR.all(table) if by in war]
    if len(wars) != 1:
        return None
    one, other = wars[0]
    return other if one == by else one


def count_use(table: Table, power: str | None, track: str, what: str, most: int = 1) -> None:
    """Count one use of something that is limited each turn, and warn past the limit."""
    if power is None:
        return
    if table.count(power, track) >= most:
        table.warn(f"{table.name(power)} has already had its {what} this turn.")
    table.nudge(power, track, 1)


def owe_again(table: Table, key: str, text: str, procedure: str, **inputs: object) -> None:
    """Add a to-do that comes each turn, beside any that is still open from an earlier turn."""
    table.owe(this_turns(table, key) if table.is_owed(key) else key, text, procedure, **inputs)


def this_turns(table: Table, key: str) -> str:
    return f"{key}-turn-{table.turn}"


def zero_for_all(table: Table, track: str) -> None:
    for power in table.factions:
        table.set(power, track, 0)


def cards_held(table: Table, power: str) -> int:
    return table.count(power, "hand") + table.count(power, "home")


def move_cards(table: Table, giver: str | None, taker: str | None, count: int) -> None:
    """Move cards between hands, changing only the hands that are counted. None is the deck."""
    if giver and table.keeps(giver, "hand"):
        table.drop(giver, "hand", count)
    if taker and table.keeps(taker, "hand"):
        table.add(taker, "hand", count)


def side_name(table: Table, power: str | None, side: str) -> str:
    """Name a power, or its side of a battle if no power was given."""
    return table.name(power) if power else f"the {side}"


By = Annotated[str, Faction("Power", fill=acting)]
MaybeBy = Annotated[str | None, Faction("Power", fill=acting)]
Against = Annotated[str | None, Faction("Against", others, fill=only_enemy)]
Rolls = Annotated[list[int] | None, Dice("Dice", stop=True, help=TYPE_THEM)]
