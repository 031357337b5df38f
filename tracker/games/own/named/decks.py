"""A deck from a game file: when its cards enter, how they come back, and what may come next."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from data.format import named
from data.format.named import COPY, HIGHEST_CARD
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import formulas
from tracker.games.own.formulas import Scope
from tracker.games.own.named.facts import Facts, ListedInFile
from tracker.games.own.state import PLAYED_AS, PLAYS
from tracker.rules import odds
from tracker.rules.fields import Choice, Given
from tracker.rules.game import Note
from tracker.rules.named.deck import CardField, Deck, Place
from tracker.rules.named.things import NEW, Group, Named, NewName
from tracker.state.common import CARD, Pile
from tracker.state.table import Table

UNLISTED = named.Card.model_construct(name="")  # a card that players have added


@dataclass
class AnyCard(CardField):
    """A card by number or name. Its copies are one choice, and an `open` field takes a new card."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        text = re.sub(rf"{COPY}\d+$", "", text)
        digits = text.removeprefix(NEW).removeprefix("#")
        if digits.isdecimal():
            number = words.whole_number(digits, self.label)
            is_new = self.open and str(number) not in options and 1 <= number <= HIGHEST_CARD
            return NewName(str(number)) if is_new else super().parse(str(number), table, given)
        if self.open and (text.startswith(NEW) or not words.matches(text, options)):
            return Named.parse(self, text, table, given)
        return super().parse(text, table, given)


class FileDeck(ListedInFile, Deck):
    def __init__(self, key: str, described: named.Deck) -> None:
        super().__init__(key, described)
        self.described = described
        self.reshuffles_each_turn = described.reshuffle == "each-turn"
        if described.reshuffle == "under":
            self.headings = {**self.headings, "discards": "Under the deck"}

    def card(self, key: str) -> named.Card:
        return self.described.by_key.get(key, UNLISTED)

    def field(self, label: str) -> Choice:
        def cards(table: Table, given: Given) -> dict[str, str]:
            return {key: name for key, name in self.names(table).items() if COPY not in key}

        return AnyCard(label, cards, "card", open=self.is_open, stop=True, lists_names=True)

    def learn(self, table: Table, name: str, facts: Facts) -> str:
        if self.described.lists(name):
            raise Refusal("That card is not used in this scenario.")
        key = super().learn(table, name, facts)
        if key.isdecimal():
            self.rename(table, key, f"Card {key}")
        return key

    def forget(self, table: Table, key: str) -> None:
        CARD.set(table, self.id, key, to=None)
        PLAYS.set(table, self.id, key, to=0)
        super().forget(table, key)

    def is_in_play(self, table: Table, key: str) -> bool:
        scenarios = self.card(key).scenarios
        return not scenarios or table.setup.scenario.id in scenarios

    def first_turn(self, table: Table, card: str) -> int | None:
        turn = self.card(card).turn
        if turn is None:
            return super().first_turn(table, card)
        return formulas.number(turn, Scope(table)) or None

    def place(self, table: Table, card: str) -> Place:
        """Count a card that has once been brought in as entered, whatever its turn."""
        place = super().place(table, card)
        return "deck" if place == "later" and CARD.is_set(table, self.id, card) else place

    def is_mandatory(self, table: Table, card: str) -> bool:
        return self.card(card).mandatory

    def copy_to_move(self, table: Table, card: int | str, to: Place = "discards") -> str:
        """Pick one of a card's copies: one from the deck or, to go back there, one that is out."""
        copies = self.described.keys_of(card)
        fitting = (x for x in copies if (self.place(table, x) == "deck") != (to == "deck"))
        return next(fitting, copies[0])

    def put(self, table: Table, card: str, pile: Pile) -> None:
        super().put(table, card, pile)
        if pile == "discards":
            self.note_order(table, card)

    def note_order(self, table: Table, card: str) -> None:
        """Remember that a card now lies below all that went under the deck before it."""
        if self.described.reshuffle == "under":
            last = max(PLAYED_AS.all(table, self.id).values(), default=0)
            PLAYED_AS.set(table, self.id, card, to=last + 1)

    def refill(self, table: Table) -> None:
        """Bring cards back once the last has been turned up."""
        way = self.described.reshuffle
        if not self.described.turned or self.is_open or self.cards_in(table, "deck"):
            return
        discards = self.cards_in(table, "discards")
        if discards and way == "when-empty":
            self.shuffle_back(table)
        elif discards and way == "under":
            uppermost = min(discards, key=lambda card: PLAYED_AS.get(table, self.id, card) or 0)
            self.put(table, uppermost, "deck")

    def shuffle_back(self, table: Table) -> None:
        count = words.count(len(self.cards_in(table, "discards")), "discard")
        self.reshuffle(table)
        table.say(f"{self.title(table)}: the deck is reshuffled, with {count}")

    # Showing

    @property
    def has_odds(self) -> bool:
        return self.described.turned and not self.is_open

    def next_card(self, table: Table) -> odds.Odds:
        """Give the chance that each card is turned up next."""
        names = (self.name(table, card) for card in self.cards_in(table, "deck"))
        return odds.tally(((1, (name,)) for name in names), [])

    def facts_in_words(self, table: Table, key: str) -> list[str]:
        card = self.card(key)
        said = super().facts_in_words(table, key)
        record = self.record_of(table, key)
        if record and record.how and not record.by and card.copies == 1:
            said.insert(0, f"{table.setup.game.turn_name.lower()} {record.turn}")
        if card.after == "removed" and self.place(table, key) != "removed":
            said.append("removed after its event")
        return [*said, card.text.rstrip(".")] if card.text else said

    def groups(self, table: Table) -> list[Group]:
        """Give a card's copies one line, and each card that may come next its chance."""
        coming = self.cards_in(table, "deck") if self.has_odds else []
        groups = []
        for heading, lines in super().groups(table):
            copies = Counter(line[1:] for line in lines)
            merged = []
            for line in {line[1:]: line for line in lines}.values():
                count = copies[line[1:]]
                chance = f"next: {count} in {len(coming)}" if line.key in coming else ""
                about = ", ".join(filter(None, [chance, line.about]))
                name = f"{line.name} × {count}" if count > 1 else line.name
                merged.append(line._replace(name=name, about=about))
            groups.append(Group(heading, merged))
        return groups

    def notes(self, table: Table) -> list[Note]:
        """List the cards that stay in play."""
        return [
            Note(self.name(table, card), label="In play") for card in self.cards_in(table, "table")
        ]

    def card_as_json(self, table: Table, card: str) -> dict[str, Any]:
        found = super().card_as_json(table, card)
        if self.has_odds:
            coming = self.cards_in(table, "deck")
            found["chance"] = 1 / len(coming) if card in coming else 0
        return found
