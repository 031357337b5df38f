"""The shape of what a game file keeps by name: registers, decks and relations."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from data.format.effects import Effects
from data.format.formulas import Formula
from data.part import Amount, Id, Name, Part, Prose, as_list
from data.rule_parts import as_part
from data.spelling import fold

NOBODY = "none"
EVENT = "event"
COPY = "--"  # in the key of a card's further copy, before its number
HIGHEST_CARD = 9999
MOST_NAMES = 500  # in one register or deck

Ids = Annotated[list[Id], BeforeValidator(as_list), Field(max_length=40)]
FactKind = Literal["number", "faction", "yes-no"] | Annotated[list[Id], Field(min_length=1)]
FactValues = dict[Id, bool | Amount | Name]
Names = Annotated[list[Name], BeforeValidator(as_list), Field(max_length=MOST_NAMES)]
Pair = Annotated[list[Id], Field(min_length=2, max_length=2)]


def without_facts(value: object) -> object:
    """Let a plain list stand for names that have no facts."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return {name: {} for name in value}
    return value


def with_own_words(value: object) -> object:
    """Let a plain list stand for marks whose ids say enough."""
    if isinstance(value, list) and all(isinstance(mark, str) for mark in value):
        return {mark: mark.replace("-", " ") for mark in value}
    return value


def as_number(value: object) -> object:
    return int(value) if isinstance(value, bool) else value


class WithCommand(Part):
    name: Name
    key: Name | None = None  # the letter that opens its form
    help: Prose = ""


class Listed(WithCommand):
    """What registers and decks share. Each is also a table, with a column for each fact."""

    facts: Annotated[dict[Id, FactKind], Field(max_length=12)] = {}
    only_some: bool = False  # players may add to those that the file lists

    def row(self, name: str, values: FactValues) -> list[int | str]:
        """Make a thing's row of the table. Yes is 1, and a fact left out is 0 or "none"."""
        cells = (
            values.get(fact, 0 if kind in ("number", "yes-no") else NOBODY)
            for fact, kind in self.facts.items()
        )
        return [name, *(int(cell) if isinstance(cell, bool) else cell for cell in cells)]

    @property
    def rows(self) -> dict[str, list[int | str]]:
        raise NotImplementedError

    @cached_property
    def fact_kinds(self) -> dict[str, FactKind]:
        """The facts, with "none" among the words of any that some thing is without."""
        kinds = dict(self.facts)
        for column, (fact, kind) in enumerate(self.facts.items(), 1):
            if isinstance(kind, list) and any(row[column] == NOBODY for row in self.rows.values()):
                kinds[fact] = list(dict.fromkeys([*kind, NOBODY]))
        return kinds

    def lists(self, named: int | str) -> bool:
        """Whether the file lists a thing with this name or number."""
        known = (each for key, cells in self.rows.items() for each in (key, str(cells[0])))
        return fold(str(named)) in map(fold, known)

    @property
    def is_open(self) -> bool:
        return self.only_some or not self.rows


class Counted(Part):
    """A track that counts a holder's things, or those of them that meet a condition."""

    track: Id
    when: Formula | None = None


class Register(Listed):
    singular: Name = "place"
    suggested: dict[Id, Formula] = {}  # what the form offers for a fact that it must ask
    names: Annotated[
        dict[Name, FactValues], BeforeValidator(without_facts), Field(max_length=MOST_NAMES)
    ] = {}
    marks: Annotated[dict[Id, Name], BeforeValidator(with_own_words), Field(max_length=8)] = {}
    counted: Annotated[
        list[Annotated[Counted, BeforeValidator(as_part)]],
        BeforeValidator(as_list),
        Field(max_length=10),
    ] = []
    start: dict[Id, Names] = {}  # by holder or mark
    start_in: dict[Id, dict[Id, Names]] = {}  # by scenario, in place of `start`
    usual_holder: Id | None = None  # at the start, of the rest: a faction, or a fact that names one

    @cached_property
    def rows(self) -> dict[str, list[int | str]]:
        return {fold(name): self.row(name, values) for name, values in self.names.items()}


class Card(Part):
    name: Name
    number: Annotated[int, Field(ge=1, le=HIGHEST_CARD)] | None = None
    copies: Annotated[int, Field(ge=1, le=100)] = 1
    facts: FactValues = {}
    text: Prose = ""
    turn: Formula | None = None  # in which it enters the deck. With 0 it waits
    scenarios: Ids = []  # empty: all
    mandatory: bool = False
    after: Literal["discards", "removed", "table"] = "discards"  # where its event sends it
    effects: Effects = []

    @property
    def keys(self) -> list[str]:
        """The key of each copy."""
        first = str(self.number or fold(self.name))
        return [first, *(f"{first}{COPY}{copy}" for copy in range(2, self.copies + 1))]


class Deck(Listed):
    cards: Annotated[list[Card], Field(max_length=MOST_NAMES)] = []
    turned: bool = False  # its cards are turned up from the top, and nobody holds them
    reshuffle: Literal["never", "each-turn", "when-empty", "under"] = "never"
    uses: Ids = []  # what a card can be played for, besides its event
    event_when: Formula | None = None  # its event happens even when it is played for another use
    event_may_wait: bool = False  # the player says whether it comes before or after that use
    ends_go: Annotated[Formula, BeforeValidator(as_number)] = 0  # or a condition for it
    effects: Effects = []  # of every card, however it is played
    afterwards: Effects = []  # the same, but after the card's own

    @cached_property
    def by_key(self) -> dict[str, Card]:
        return {key: card for card in self.cards for key in card.keys}

    @cached_property
    def rows(self) -> dict[str, list[int | str]]:
        return {key: self.row(card.name, card.facts) for key, card in self.by_key.items()}

    def keys_of(self, named: int | str) -> list[str]:
        """Find the copies of the card with this number or name. One not listed has one key."""
        if named in self.by_key:
            return self.by_key[str(named)].keys
        wanted = fold(str(named))
        found = (card for card in self.cards if wanted in (str(card.number), fold(card.name)))
        return [key for card in found for key in card.keys] or [wanted]


class Relation(WithCommand):
    choices: Annotated[list[Id], Field(min_length=2, max_length=10)]  # the first is the default
    start: dict[Id, list[Pair]] = {}  # by choice
    start_in: dict[Id, dict[Id, list[Pair]]] = {}  # by scenario, in place of `start`
    expire: Ids = []  # the choices that last only until the turn ends
    battles: Ids = []  # a battle between factions that stand otherwise brings a warning
