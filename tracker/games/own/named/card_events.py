"""A card's event, which may wait as a to-do until the card's other use is over."""

from data.format.named import EVENT
from tracker.games.own.effects.applying import apply_effects
from tracker.games.own.formulas import Row, Scope
from tracker.games.own.named.decks import FileDeck
from tracker.games.own.state import PLAYS
from tracker.rules import tracks
from tracker.state.setup import TABLE
from tracker.state.table import Table


def scope_of(table: Table, deck: FileDeck, key: str, by: str, use: str) -> Scope:
    names = {**deck.facts(table, key), "card": Row(deck.id, key), "use": use}
    return Scope(table, by or TABLE, names, asks=True)


def to_do_key(deck: FileDeck, key: str, use: str) -> str:
    return f"{deck.id}-{key}-after-{use}"


def put_off(table: Table, deck: FileDeck, key: str, by: str, use: str) -> None:
    inputs = {"card": deck.described.keys_of(key)[0], "by": by, "as": EVENT}
    text = f"The event of {deck.name(table, key)}"
    table.follow_up_later(to_do_key(deck, key, use), text, deck.id, **inputs)


def waiting(table: Table, deck: FileDeck, by: str) -> list[tuple[str, str]]:
    """List the cards whose events a faction has put off, each with what it was played for."""
    to_dos = table.follow_ups("procedure", deck.id)
    own = [key for key, item in to_dos.items() if item.inputs.get("by") == by]
    plays = ((key, use) for key in deck.names(table) for use in deck.described.uses)
    return [play for play in plays if to_do_key(deck, *play) in own] if own else []


def happen_late(table: Table, deck: FileDeck, key: str, by: str, use: str) -> None:
    card = deck.card(key)
    table.settle(to_do_key(deck, key, use))
    if card.after != "discards":
        deck.put(table, key, card.after)
    PLAYS.add(table, deck.id, key, amount=1)
    table.say(f"The event of {deck.name(table, key)} happens")
    if card.text:
        table.show(card.text)
    tracks.recompute(table)
    apply_effects(card.effects, scope_of(table, deck, key, by, use))


def catch_up(table: Table, by: str) -> bool:
    """Let the events that a faction has put off happen. Return whether there were any."""
    decks = [FileDeck(key, x) for key, x in table.setup.game.decks.items() if x.event_may_wait]
    found = [(deck, *play) for deck in decks for play in waiting(table, deck, by)]
    for deck, key, use in found:
        happen_late(table, deck, key, by, use)
    return bool(found)
