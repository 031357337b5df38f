"""The shape of a user's armies, and of the cards that a duel is fought with."""

import re
import unicodedata
from typing import Annotated

from pydantic import BeforeValidator, Field

from data.format.formulas import Formula
from data.part import Id, Name, Part, as_list

MOST_GENERALS = 12  # of one faction
EVERY_GENERAL = "all"
ANY_GENERAL = "any"

CardValue = Annotated[int, Field(ge=1, le=20)]
Side = Annotated[list[Id], BeforeValidator(as_list)]


class DuelCards(Part):
    """The cards of a duel. Each deck has one of every value in every suit, and some Reserves."""

    lowest: CardValue
    highest: CardValue
    reserve: Annotated[int, Field(ge=0, le=20)] = 0  # the most that a Reserve can be called
    reserves: Annotated[int, Field(ge=0, le=4)] = 0  # in a deck
    suits: Annotated[int, Field(ge=1, le=4)] = 4
    decks: Annotated[int, Field(ge=1, le=4)] = 1
    hand: Id | None = None  # the track that counts a faction's cards
    sides: Annotated[list[Side], Field(max_length=20)] = []  # allies, who never fight each other

    def allied(self, one: str, other: str) -> bool:
        return one == other or any(one in side and other in side for side in self.sides)


class General(Part):
    name: Name
    id: Id | None = None
    scenarios: Annotated[list[Id], BeforeValidator(as_list)] = []  # empty: all

    @property
    def key(self) -> str:
        """His id, which is also that of his track. By default it is his name in plain letters."""
        plain = unicodedata.normalize("NFKD", self.name.casefold()).encode("ascii", "ignore")
        return self.id or "-".join(re.findall(r"[a-z0-9]+", plain.decode()))[:40].rstrip("-")


def as_general(value: object) -> object:
    """Let a name alone stand for { name = NAME }."""
    return {"name": value} if isinstance(value, str) else value


Generals = Annotated[
    list[Annotated[General, BeforeValidator(as_general)]],
    BeforeValidator(as_list),
    Field(min_length=1, max_length=MOST_GENERALS),
]


class Dearer(Part):
    """A case in which recruiting costs more."""

    name: Name
    extra: Annotated[int, Field(ge=1, le=99)]  # for each troop or piece


class Armies(Part):
    generals: Annotated[dict[Id, Generals], Field(min_length=1)]  # by faction, in order of rank
    track: Id = "troops"  # with a faction's public total
    limit: Formula | None = None  # of that total
    most_troops: Annotated[int, Field(ge=2, le=99)] = 8  # of one general
    stack: Annotated[int, Field(ge=1, le=5)] = 1
    price: Formula = 0  # of a troop
    pieces: Annotated[dict[Id, Formula], Field(max_length=6)] = {}  # the prices of other pieces
    dearer: Dearer | None = None

    @property
    def ids(self) -> list[str]:
        return [general.key for ranked in self.generals.values() for general in ranked]

    @property
    def commands(self) -> list[str]:
        """The ids of the commands that come with armies."""
        always = ["muster", "army", "assign", "recruit", "gain", "lose-general", "retire"]
        return [
            *always,
            "starting-troops",
            "settle-recruits",
            *(["transfer"] if self.stack > 1 else []),
        ]
