"""Putting a deck right: saying where a card is, without playing it."""

from typing import Annotated

from tracker.rules.fields import Choice, Given
from tracker.rules.game import rules_of
from tracker.rules.name_checks import which_list
from tracker.rules.named.deck import PILES, CardField, Deck
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import Pile
from tracker.state.table import Table


def decks(table: Table) -> dict[str, Deck]:
    return {each.id: each for each in rules_of(table).decks if each.is_in_use(table)}


def cards(table: Table, given: Given) -> dict[str, str]:
    return decks(table)[given["among"]].names(table) if "among" in given else {}


class Locate(Inputs):
    among: Annotated[str, which_list("Deck", decks)]
    card: Annotated[str, CardField("Card", cards, "card")]
    pile: Annotated[Pile, Choice("It is now", {**PILES}, "pile")]


@procedure("Say where a card is", offered=lambda table: bool(decks(table)))
def locate(table: Table, given: Locate) -> None:
    """For a card that is discarded, removed or taken back without being played. No hand changes,
    and its event does not happen."""
    deck = decks(table)[given.among]
    deck.put(table, given.card, given.pile)
    table.say(f"{deck.name(table, given.card)} is now {PILES[given.pile]}")
