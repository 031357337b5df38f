"""A deck of numbered cards that enter by turn, and are played, discarded, reshuffled or removed.

Hands are secret, so a card in a hand counts as still in the deck. Only what the whole table has
seen is on record.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tracker import words
from tracker.errors import Refusal, Repeat
from tracker.rules import once
from tracker.rules.fields import MOST_CHOICES, Given
from tracker.rules.named.things import Group, Line, Named, NamedThings
from tracker.state.common import CARD, CardRecord, Pile
from tracker.state.table import Table

Place = Pile | Literal["later"]
PILES: dict[Pile, str] = {
    "deck": "in the deck or a hand",
    "discards": "in the discard pile",
    "table": "in play on the table",
    "removed": "removed from the game",
}
THIS_TURN = "Played this turn"
MANDATORY = "Mandatory events still to come"
HEADINGS: dict[Place, str] = {
    "table": "In play on the table",
    "discards": "Discarded",
    "removed": "Removed",
    "deck": "May still come",
    "later": "Entering later",
}


class Deck(NamedThings):
    """A game subclasses this, and lists an instance in `Rules.decks`.

    The rows of its printed table are the cards' numbers.
    """

    noun = "card"
    procedure_input = "card"
    reshuffles_each_turn = False  # if not, the game calls `reshuffle`
    headings: Mapping[Place, str] = HEADINGS

    # What a game says about its cards

    def first_turn(self, table: Table, card: str) -> int | None:
        """Give the turn in which a card enters, or None while that waits on something else."""
        return table.setup.scenario.first_turn

    def at_start(self, table: Table, card: str) -> Pile:
        """Say where the scenario's set-up puts a card."""
        return "deck"

    def is_mandatory(self, table: Table, card: str) -> bool:
        return False

    def facts_in_words(self, table: Table, card: str) -> list[str]:
        """Give a card's fixed facts, for its line on the page."""
        return []

    # Reading

    def record_of(self, table: Table, card: str) -> CardRecord | None:
        """Find the last thing that happened to a card, unless it has been shuffled back since."""
        record = CARD.get(table, self.id, card)
        if record and record.pile == "discards" and self.reshuffles_each_turn:
            return record if record.turn >= table.turn else None
        return record

    def place(self, table: Table, card: str) -> Place:
        record = self.record_of(table, card)
        if record:
            return record.pile
        first_turn = self.first_turn(table, card)
        if first_turn is None or first_turn > table.turn:
            return "later"
        return "deck" if CARD.is_set(table, self.id, card) else self.at_start(table, card)

    def cards_in(self, table: Table, place: Place) -> list[str]:
        return [card for card in self.names(table) if self.place(table, card) == place]

    def mandatory_to_come(self, table: Table) -> list[str]:
        mandatory = (card for card in self.names(table) if self.is_mandatory(table, card))
        return [card for card in mandatory if self.place(table, card) == "deck"]

    def entering(self, table: Table, turn: int) -> list[str]:
        return [card for card in self.names(table) if self.first_turn(table, card) == turn]

    # Changing

    def play(
        self,
        table: Table,
        card: str,
        by: str,
        how: str,
        to: Pile = "discards",
        field: str | None = None,
    ) -> None:
        """Record that a faction plays a card, in words such as "as an event".

        A card that is known to be out of every hand is refused, and a form returns to `field`.
        """
        place = self.place(table, card)
        name = self.name(table, card)
        if place == "later":
            table.warn(f"{name} has not entered the game yet.")
        elif place != "deck":
            entry = once.entry_of(table, self._happening(card))
            since = f", since entry {entry}. Correct that entry if it is wrong" if entry else ""
            raise Repeat(f"{name} is {PILES[place]}{since}.", field)
        once.record(table, self._happening(card), name, already=False)
        CARD.set(table, self.id, card, to=CardRecord(to, table.turn, by, how))

    def put(self, table: Table, card: str, pile: Pile) -> None:
        """Move a card without playing it. One that was played this turn keeps who played it."""
        record = self.record_of(table, card)
        if record and record.turn == table.turn and pile != "deck":
            moved = CardRecord(pile, table.turn, record.by, record.how)
        else:
            moved = CardRecord(pile, table.turn)
            once.record(table, self._happening(card), "That card", already=False)
        CARD.set(table, self.id, card, to=moved)

    def reshuffle(self, table: Table) -> None:
        """Put the discard pile back into the deck."""
        for card in self.cards_in(table, "discards"):
            self.put(table, card, "deck")

    def _happening(self, card: str) -> str:
        return f"card/{self.id}/{card}"

    # Showing

    def groups(self, table: Table) -> list[Group]:
        lines: dict[str, list[Line]] = defaultdict(list)
        for card, name in self.names(table).items():
            about = [*self._history(table, card), *self.facts_in_words(table, card)]
            line = Line(card, f"{card:>3} {name}" if card.isdecimal() else name, ", ".join(about))
            lines[self._heading(table, card)].append(line)
        headings = [THIS_TURN, MANDATORY, *self.headings.values()]
        return [Group(heading, lines[heading]) for heading in headings if heading in lines]

    def _heading(self, table: Table, card: str) -> str:
        record = self.record_of(table, card)
        place = self.place(table, card)
        if record and record.by and record.turn == table.turn and place != "removed":
            return THIS_TURN
        if place == "deck" and self.is_mandatory(table, card):
            return MANDATORY
        return self.headings[place]

    def _history(self, table: Table, card: str) -> list[str]:
        turn_name = table.setup.game.turn_name.lower()
        record = self.record_of(table, card)
        if record and record.by:
            when = "" if record.turn == table.turn else f" in {turn_name} {record.turn}"
            return [f"by {table.name(record.by)} {record.how}".strip() + when]
        first_turn = self.first_turn(table, card)
        if first_turn and self.place(table, card) == "later":
            return [f"from {turn_name} {first_turn}"]
        return []

    def as_json(self, table: Table) -> dict[str, Any]:
        return {card: self.card_as_json(table, card) for card in self.names(table)}

    def card_as_json(self, table: Table, card: str) -> dict[str, Any]:
        record = self.record_of(table, card)
        columns = table.printed(self.id).columns
        played = None
        if record and record.by:
            played = {"by": record.by, "turn": record.turn, "how": record.how}
        return {
            **{words.fold(column): table.cell(self.id, card, column) for column in columns},
            "place": self.place(table, card),
            "played": played,
        }


@dataclass
class CardField(Named):
    """A card, by its whole number or by its name. A refusal names the cards that it could be."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        if not self.many:
            return self._one(text, options)
        pieces = re.split(r"[,+]|(?<=\d)\s+(?=\d)", text)[:MOST_CHOICES]
        cards = [self._one(piece.strip(), options) for piece in pieces if piece.strip()]
        return list(dict.fromkeys(cards))

    def _one(self, text: str, options: Mapping[str, str]) -> str:
        number = text.removeprefix("#")
        if number.isdecimal():
            card = number.lstrip("0")
            if card not in options:
                raise Refusal(f"There is no card {words.quoted(number)} that can be used here.")
            return card
        found = words.matches(text, options)
        if len(found) == 1:
            return found[0]
        names = [f"{options[card]} ({card})" for card in found]
        raise words.no_single_match(text, names, options.values(), self.noun)


def card_field(
    cards: Callable[[Table], Mapping[str, str]], label: str = "Card", **settings: Any
) -> CardField:
    return CardField(label, lambda table, given: cards(table), "card", **settings)
