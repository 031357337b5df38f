"""The deal of each turn's cards: RB 6.2 and 8.3."""

import re
from collections.abc import Iterable
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat import foreign_wars
from tracker.games.virgin_queen.powers import full_game, seated, taking_part
from tracker.games.virgin_queen.state import DEALT, LATER_CARDS
from tracker.games.virgin_queen.world import suez
from tracker.rules import printed_tables
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.game import Note
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FEWEST_PROTESTANT_CARDS = 4
MOST_PROTESTANT_CARDS = 7
CARDS_FOR_NO_KEYS = 1  # RB 6.2
# How a deal is stored while the figure for the power's keys is unknown
UNKNOWN_DEAL = re.compile(r"(?P<name>.+) as for (?P<keys>\d+) keys?(?: (?P<extra>[+-]\d+))?")


def cards_for_keys(table: Table, power: str) -> int | None:
    """Count the cards that a power's keys give, or return None if its card's figure is unknown."""
    keys = table.count(power, "keys")
    if power == "protestant":  # RB 23.6
        in_each_row = min(keys, table.count(power, "dutch-keys"))
        return min(MOST_PROTESTANT_CARDS, FEWEST_PROTESTANT_CARDS + in_each_row)
    if keys == 0:
        return CARDS_FOR_NO_KEYS
    if str(keys) not in table.printed("key-cards").columns:
        return None
    return printed_tables.known(table, "key-cards", power, keys)


def deal_to(table: Table, power: str) -> str:
    """Deal one power its cards, use up its card markers, and return its deal as it is stored.

    If its hand is counted and the figure for its keys is unknown, ask for that figure instead.
    """
    name = table.name(power)
    for_keys = cards_for_keys(table, power)
    for_ruler = table.count(power, "ruler-cards")
    for_markers = table.count(power, "cards") + LATER_CARDS.get(table, table.turn, power)
    # The canal's marker and a foreign war's are never used up: RB 6.2
    for_markers += suez.cards(table, power) + foreign_wars.cards(table, power)
    extra = for_ruler + for_markers
    is_counted = table.keeps(power, "hand")
    if for_keys is None and is_counted:
        text = f"{name}'s deal: how many cards for {table.count(power, 'keys')} keys?"
        table.owe_later(f"deal-{power}", text, "key-cards", by=power)
    else:
        shown = "?" if for_keys is None else for_keys
        table.show(f"{name}: {shown} for keys, {for_ruler:+} ruler, {for_markers:+} markers")
        table.set(power, "cards", 0)
    if for_keys is None:
        unknown = f"{name} as for {words.count(table.count(power, 'keys'), 'key')}"
        return f"{unknown} {extra:+}" if extra else unknown
    dealt = max(0, for_keys + extra)
    if is_counted:
        table.add(power, "hand", dealt)
    return f"{name} {dealt}"


def deal(table: Table) -> None:
    """Deal to every active power (RB 8.3). Only one with a player gets a Home card (RB 10)."""
    DEALT.clear(table)
    for power in taking_part(table):
        DEALT.set(table, power, to=deal_to(table, power))
    say_deal(table, *whole_deal(table))
    for power in table.factions:
        home_cards = table.count(power, "ruler-homes") if power in seated(table) else 0
        table.set(power, "home", home_cards)


def in_words(table: Table, hands: Iterable[str]) -> tuple[str, list[str]]:
    """Turn stored deals into a line for those that are known, and a line for each of the rest."""
    powers = {table.name(power): power for power in table.factions}
    known = []
    unknown = []
    for hand in hands:
        found = UNKNOWN_DEAL.fullmatch(hand)
        if not found:
            known.append(hand)
            continue
        name = found["name"]
        keys = int(found["keys"])
        extra = int(found["extra"] or 0)
        for_keys = None
        if name in powers and str(keys) in table.printed("key-cards").columns:
            for_keys = printed_tables.known(table, "key-cards", powers[name], keys)
        if for_keys is None:
            bonus = f" and deal {abs(extra)} {'more' if extra > 0 else 'fewer'}" if extra else ""
            unknown.append(f"{name}: read its power card for {words.count(keys, 'key')}{bonus}")
        else:
            known.append(f"{name} {max(0, for_keys + extra)}")
    return (f"Deal {', '.join(known)}" if known else ""), unknown


def say_deal(table: Table, known: str, unknown: list[str]) -> None:
    for line in filter(None, [known, *unknown]):
        table.say(line)


def whole_deal(table: Table) -> tuple[str, list[str]]:
    """Describe this turn's deal, as `in_words` does. It is empty before the first deal."""
    return in_words(table, [hand for power in table.factions if (hand := DEALT.get(table, power))])


def dealt_note(table: Table) -> list[Note | str]:
    """Keep the deal in view until the negotiations are over."""
    is_fresh = table.step.id in ("draw.treasures", "diplomacy.negotiation")
    is_tutorials = table.step.id == "spring" and not full_game(table)
    if not (is_fresh or is_tutorials):
        return []
    known, unknown = whole_deal(table)
    if table.step.id == "diplomacy.negotiation":  # where a deal is something else
        known = known.replace("Deal", "Cards drawn:", 1)
    notes: list[Note | str] = [f"{known}."] if known else []
    if unknown:
        text = f"{'. '.join(unknown)}. Record it under Cards for keys."
        notes.append(Note(text, "key-cards"))
    return notes


def powers_with_printed_deal(table: Table, given: Given) -> list[str]:
    """List the powers whose deal is printed on their card. RB 23.6 gives the Protestant's."""
    return [power for power in table.factions if power != "protestant"]


def first_with_unknown_deal(table: Table, given: Given) -> str | None:
    unknown = (power for power in taking_part(table) if cards_for_keys(table, power) is None)
    return next(unknown, None)


class KeyCards(Inputs):
    by: Annotated[str, Faction("Power", powers_with_printed_deal, fill=first_with_unknown_deal)]
    cards: Annotated[
        int, Number("Cards for its keys", high=12, help="As its power card shows, without bonuses")
    ]


@procedure("Cards for keys")
def key_cards(table: Table, given: KeyCards) -> None:
    """Say how many cards a power's present number of keys gives. The tracker remembers it."""
    keys = table.count(given.by, "keys")
    if str(keys) not in table.printed("key-cards").columns:
        raise Refusal(f"{keys} keys is beyond the chart. Set its Hand track yourself.", "by")
    printed_tables.learn(table, "key-cards", given.by, keys, given.cards)
    table.say(f"{keys} keys give {table.name(given.by)} {given.cards} cards")
    if table.settle(f"deal-{given.by}"):
        hand = deal_to(table, given.by)
        say_deal(table, *in_words(table, [hand]))
        if DEALT.is_set(table, given.by):
            DEALT.set(table, given.by, to=hand)
