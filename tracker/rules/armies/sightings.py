"""What battles have shown of each power's troops.

Nothing here reads an army sheet: it is only what any player could have written down.
"""

from dataclasses import replace

from tracker.rules.armies.generals import (
    SEEN,
    General,
    Sighting,
    army_rules,
    generals,
    present_generals,
    total_troops,
)
from tracker.state.table import Table


def note_troops(table: Table, general: General, troops: int) -> None:
    """Note the troops that a general is seen to have. With none, he is off the board."""
    SEEN.set(table, general.id, to=Sighting(troops, table.turn) if troops else None)


def note_loss(table: Table, general: General, lost: int) -> None:
    """Take a public loss off a sighting. If that leaves nothing, the sighting was out of date."""
    if seen := SEEN.get(table, general.id):
        left = seen.troops - lost
        SEEN.set(table, general.id, to=replace(seen, troops=left) if left > 0 else None)


def note_new_troops(table: Table) -> None:
    """Mark the sightings of each power whose total has just risen. Any general may have gained."""
    if SEEN.was_written(table):  # the new troops went to a general in plain view
        return
    in_play = generals(table)
    for general_id, seen in SEEN.all(table).items():
        if general_id not in in_play:  # a correction has retired him before he was seen
            continue
        power = in_play[general_id].power
        before = table.count_before(power, army_rules(table).total)
        if total_troops(table, power) > before and seen.troops < army_rules(table).most:
            SEEN.set(table, general_id, to=replace(seen, may_have_more=True))


def of_power(table: Table, power: str) -> dict[General, Sighting]:
    """Find the sightings of a power's generals. There are none at a table that bans notes."""
    if not army_rules(table).shows_sightings(table) or not SEEN.has_any(table):
        return {}
    present = present_generals(table, power)
    return {each: seen for each in present if (seen := SEEN.get(table, each.id))}


def last_seen(table: Table) -> dict[str, int]:
    return {
        general.id: seen.troops
        for power in table.factions
        for general, seen in of_power(table, power).items()
    }
