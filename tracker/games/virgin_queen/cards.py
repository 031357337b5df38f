"""The deal."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat import foreign_wars
from tracker.games.virgin_queen.powers import full_game, seated, taking_part
from tracker.games.virgin_queen.state import DEALT
from tracker.games.virgin_queen.world import suez
from tracker.rules import printed_tables
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FEWEST_PROTESTANT_CARDS = 4
MOST_PROTESTANT_CARDS = 7
CARDS_FOR_NO_KEYS = 1  # RB 6.2


def cards_for_keys(table: Table, power: str) -> int | None:
    """None where the cell is not known."""
    keys = table.count(power, "keys")
    if power == "protestant":  # RB 23.6
        in_each_row = min(keys, table.count(power, "dutch-keys"))
        return min(MOST_PROTESTANT_CARDS, FEWEST_PROTESTANT_CARDS + in_each_row)
    if keys == 0:
        return CARDS_FOR_NO_KEYS
    if str(keys) not in table.printed("key-cards").columns:
        return None
    return printed_tables.known(table, "key-cards", power, keys)


def in_words(table: Table, power: str, extra: int) -> str:
    """For a deal whose figure is only on the power's card."""
    for_keys = f"as for {words.count(table.count(power, 'keys'), 'key')}"
    return f"{for_keys} {extra:+}" if extra else for_keys


def deal_to(table: Table, power: str) -> str:
    """Uses up the power's markers, unless a counted hand must wait for a missing cell.

    Returns the power's part of the line in the log.
    """
    name = table.name(power)
    for_keys = cards_for_keys(table, power)
    for_ruler = table.count(power, "ruler-cards")
    for_markers = table.count(power, "cards")
    for_markers += suez.cards(table, power) + foreign_wars.cards(
        table, power
    )  # never used up: RB 6.2
    is_counted = table.keeps(power, "hand")
    if for_keys is None and is_counted:
        text = f"{name}'s deal: how many cards for {table.count(power, 'keys')} keys?"
        table.owe(f"deal-{power}", text, "key-cards", by=power)
        return f"{name} {in_words(table, power, for_ruler + for_markers)}"

    shown = "?" if for_keys is None else for_keys
    table.show(f"{name}: {shown} for keys, {for_ruler:+} ruler, {for_markers:+} markers")
    table.set(power, "cards", 0)
    extra = for_ruler + for_markers
    if for_keys is None:
        return f"{name} {in_words(table, power, extra)}"
    dealt = max(0, for_keys + extra)
    if is_counted:
        table.add(power, "hand", dealt)
    return f"{name} {dealt}"


def deal(table: Table) -> None:
    """RB 8.3. A power that has no player gets no Home card (RB 10)."""
    DEALT.clear(table)
    for power in taking_part(table):
        DEALT.set(table, power, to=deal_to(table, power))
    table.say(whole_deal(table))
    for power in table.factions:
        home_cards = table.count(power, "ruler-homes") if power in seated(table) else 0
        table.set(power, "home", home_cards)


def whole_deal(table: Table) -> str:
    """Empty before the first deal."""
    hands = [hand for power in table.factions if (hand := DEALT.get(table, power))]
    return f"Deal {', '.join(hands)}" if hands else ""


def dealt_note(table: Table) -> list[str]:
    """The figures stay in view until the talks are over, however play passed the deal."""
    line = whole_deal(table)
    is_fresh = table.step.id in ("draw.treasures", "diplomacy.negotiation")
    is_tutorials = table.step.id == "spring" and not full_game(table)
    return [f"{line}."] if line and (is_fresh or is_tutorials) else []


def dealt_by_table(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if power != "protestant"]


def first_unknown(table: Table, given: Given) -> str | None:
    unknown = (power for power in taking_part(table) if cards_for_keys(table, power) is None)
    return next(unknown, None)


class KeyCards(Inputs):
    by: Annotated[str, Faction("Power", dealt_by_table, fill=first_unknown)]
    cards: Annotated[
        int, Number("Cards for its keys", high=12, help="As its power card shows, without bonuses")
    ]


@procedure("Cards for keys")
def key_cards(table: Table, given: KeyCards) -> None:
    """Tells the tracker, once, how many cards a power's present number of keys gives."""
    keys = table.count(given.by, "keys")
    if str(keys) not in table.printed("key-cards").columns:
        raise Refusal(f"{keys} keys is beyond the table. Change the hand by hand.", "by")
    printed_tables.learn(table, "key-cards", given.by, keys, given.cards)
    table.say(f"{keys} keys give {table.name(given.by)} {given.cards} cards")
    if table.settle(f"deal-{given.by}"):
        hand = deal_to(table, given.by)
        table.say(f"Deal {hand}")
        if DEALT.is_set(table, given.by):
            DEALT.set(table, given.by, to=hand)
