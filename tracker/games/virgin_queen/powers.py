"""Which powers are in play, who is at war, and the inputs that many procedures share."""

from typing import Annotated

from tracker.rules.fields import Dice, Faction, Given, others
from tracker.rules.pools import TYPE_THEM
from tracker.state.table import Table

WAR = "war/"  # war/ONE/OTHER, in impulse order
ALLIANCE = "alliance/"
ACTIVATED = "activated/"  # activated/POWER: its ally and its VP baseline


def full_game(table: Table) -> bool:
    return table.setup.scenario.id != "tutorial"


def seated(table: Table) -> list[str]:
    """The powers that have a player of their own, and so can win."""
    return [p for p in table.factions if any(p in seat.factions for seat in table.setup.seats)]


def taking_part(table: Table) -> list[str]:
    own = seated(table)
    return [power for power in table.factions if power in own or table.get(ACTIVATED + power)]


def pair(table: Table, one: str, other: str) -> str:
    return "/".join(power for power in table.factions if power in (one, other))


def pairs(table: Table, prefix: str) -> list[list[str]]:
    return [key.split("/") for key in table.under(prefix)]


def acting(table: Table, given: Given) -> str | None:
    """Whoever has the impulse."""
    return table.active[0] if table.step.id == "action" and table.active else None


def only_enemy(table: Table, given: Given) -> str | None:
    by = given.get("by")
    enemies = [p for war in pairs(table, WAR) if by in war for p in war if p != by]
    return enemies[0] if len(enemies) == 1 else None


def use_mark(table: Table, power: str | None, track: str, what: str, most: int = 1) -> None:
    """Counts something that a power may do only so often in a turn."""
    if power is not None:
        if table.count(power, track) >= most:
            table.warn(f"{table.name(power)} has already had its {what} this turn.")
        table.set(power, track, min(9, table.count(power, track) + 1))


def move_cards(table: Table, giver: str | None, taker: str | None, count: int) -> None:
    """Changes those hand counts that the table keeps."""
    for power, change in ((giver, -count), (taker, count)):
        if power and table.keeps(power, "hand"):
            table.drop(power, "hand", -change)


def who(table: Table, power: str | None, side: str) -> str:
    return table.name(power) if power else f"the {side}"


By = Annotated[str, Faction("Power", fill=acting)]
MaybeBy = Annotated[str | None, Faction("Power", fill=acting)]
Against = Annotated[str | None, Faction("Against", others, fill=only_enemy)]
Rolls = Annotated[list[int] | None, Dice("Dice", stop=True, help=TYPE_THEM)]
