"""What battles have shown of each power's troops and cards (RB 6, 11.1).

Nothing here reads an army sheet: it is only what any player could have written down.
"""

from collections.abc import Sequence
from dataclasses import replace

from tracker.games.maria import powers
from tracker.games.maria.combat import duel
from tracker.games.maria.combat.duel import Card
from tracker.games.maria.powers import General
from tracker.games.maria.state import SEEN, SPENT, Sighting
from tracker.state.table import Table


def are_shown(table: Table) -> bool:
    return table.option("battle-notes") == "yes"


# Troops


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
    for general_id, seen in SEEN.all(table).items():
        power = powers.generals(table)[general_id].power
        before = table.count_before(power, "troops")
        if table.count(power, "troops") > before and seen.troops < powers.MOST_TROOPS:
            SEEN.set(table, general_id, to=replace(seen, may_have_more=True))


def of_power(table: Table, power: str) -> dict[General, Sighting]:
    """Find the sightings of a power's generals. There are none at a table that bans notes."""
    if not are_shown(table) or not SEEN.has_any(table):
        return {}
    present = powers.present_generals(table, power)
    return {each: seen for each in present if (seen := SEEN.get(table, each.id))}


def last_seen(table: Table) -> dict[str, int]:
    return {
        general.id: seen.troops
        for power in table.factions
        for general, seen in of_power(table, power).items()
    }


# Cards


def note_cards(table: Table, power: str, cards: Sequence[Card]) -> None:
    """Add up what one side played, if any of its cards names the suit. A Reserve has no suit."""
    suits = list(dict.fromkeys(filter(None, map(duel.suit_of, cards))))
    if len(suits) > 1:  # RB 11.1
        table.warn(f"{table.name(power)} can play only one suit here. All count as {suits[0]}.")
    points = sum(duel.worth(card) for card in cards if not duel.is_reserve(card))
    if suits and points:
        by_turn = dict(SPENT.get(table, power, suits[0]) or {})
        turn = str(table.turn)
        by_turn[turn] = by_turn.get(turn, 0) + points
        SPENT.set(table, power, suits[0], to=by_turn)


def spent(table: Table, power: str) -> dict[str, dict[int, int]]:
    """Find the points that a power has played in battles, by suit and then by turn."""
    if not are_shown(table):
        return {}
    return {
        suit: {int(turn): points for turn, points in by_turn.items()}
        for suit, by_turn in SPENT.all(table, power).items()
        if by_turn
    }
