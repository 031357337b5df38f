"""Counts that move with no key named: keys, their unrest, and Protestant spaces (RB 25.2)."""

from tracker.games.virgin_queen.keys.register import CATHOLIC, KEYS, PROTESTANT, free_track
from tracker.games.virgin_queen.state import DUTCH_UNREST, KEY_RELIGION
from tracker.state.table import Table

FRENCH_COUNT = ("france", "scotland")  # RB 25.1


def move_unnamed(
    table: Table, loser: str | None, taker: str, is_dutch: bool, in_unrest: bool = False
) -> None:
    """Move one key between two powers' counts. One in unrest stays in unrest (RB 12.4)."""
    for power, change in ((loser, -1), (taker, 1)):
        if power is None:
            continue
        track = "unrest" if in_unrest else free_track(power, is_dutch)
        if change < 0:
            table.drop(power, track, 1)
        else:
            table.add(power, track, 1)
        if in_unrest and is_dutch and power == "protestant":
            DUTCH_UNREST.set(table, to=max(0, DUTCH_UNREST.get(table) + change))


def may_be_in_unrest(table: Table, loser: str | None, area: str | None = None) -> bool:
    """Whether a key that a power loses with no name given could be in unrest."""
    if loser is None or not table.count(loser, "unrest"):
        return False
    named = KEYS.confirmed_in(table, loser, "unrest")
    is_in_area = any(area in (None, KEYS.area(table, key)) for key in named)
    return is_in_area or KEYS.unnamed_in(table, loser, "unrest") > 0


def take_unnamed(
    table: Table,
    loser: str | None,
    taker: str,
    is_dutch: bool,
    in_unrest: bool | None,
    area: str | None = None,
) -> None:
    """Take a key that was not named. A form asks about its unrest, if it could have any."""
    if loser and may_be_in_unrest(table, loser, area):
        if not table.count(loser, free_track(loser, is_dutch)):
            in_unrest = True
        else:
            question = f"{table.name(loser)} has unrest on a key. Is that the one taken?"
            table.offer("was-unrest", question, "no")
    else:
        in_unrest = False
    move_unnamed(table, loser, taker, is_dutch, bool(in_unrest))


def follow_unrest(table: Table, power: str, change: int) -> None:
    """Take keys out of a power's count as its unrest is raised by hand, or put them back.

    The Protestant's are taken to be outside the Netherlands, while it has any there.
    """
    dutch = 0
    if power == "protestant":
        dutch_in_unrest = min(DUTCH_UNREST.get(table), table.count(power, "unrest"))
        if change > 0:
            others = table.count(power, "keys")
            dutch_to_choose = table.count(power, "dutch-keys")
        else:
            others = table.count(power, "unrest") - dutch_in_unrest
            dutch_to_choose = dutch_in_unrest
        dutch = min(max(0, abs(change) - others), dutch_to_choose)
        if dutch < dutch_to_choose and others and change:
            table.warn("That is taken as no Dutch key. If it is one, undo and name it with: key")
        dutch = dutch if change > 0 else -dutch
        DUTCH_UNREST.set(table, to=dutch_in_unrest + dutch)
        table.add(power, "dutch-keys", -dutch)
    table.add(power, "keys", dutch - change)


def move_spaces(table: Table, area: str | None, change: int) -> None:
    """Move the count of Protestant spaces, and that for France and Scotland if it is kept."""
    table.add("protestant", "spaces", change)
    if change and area in FRENCH_COUNT and table.keeps("protestant", "french-spaces"):
        table.nudge("protestant", "french-spaces", change)


def doubt_religion(table: Table, area: str | None, change: int) -> None:
    """Note which keys may be among spaces that changed religion with no name given."""
    if not change:
        return
    former = CATHOLIC if change > 0 else PROTESTANT
    for key in KEYS.names(table):
        its_area = KEYS.area(table, key)
        if its_area and area in (its_area, None) and KEYS.religion(table, key) == former:
            KEY_RELIGION.set(table, key, to="in doubt")


def count_spaces(table: Table, area: str | None, change: int) -> None:
    """Count spaces that changed religion with no name given."""
    move_spaces(table, area, change)
    doubt_religion(table, area, change)
