"""An effect: one thing that an action, a step's upkeep, a card or a battle does."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from data.format.formulas import Formula
from data.part import MOST_EFFECTS, Id, Name, Part, Prose, as_list

KINDS: dict[str, tuple[str, ...]] = {  # the key that tells each kind, and its other keys
    "track": ("add", "take", "set", "row", "quiet", "log"),
    "say": (),
    "warn": (),
    "seat": ("log",),
    "wins": (),
    "loses": (),
    "draw": (),
    "to_do": ("blank",),
    "register": ("name", "holder", "mark", "unmark"),
    "deck": ("card", "to", "reshuffle"),
    "relation": ("with", "set"),
    "retire": (),
}
ATTRIBUTES = {"register": "register_"}  # where a model cannot use the key itself


class Effect(Part):
    model_config = ConfigDict(serialize_by_alias=True)

    when: Formula | None = None
    # Each is "all", "others", or a formula that names a faction.
    for_: Annotated[list[Name], BeforeValidator(as_list), Field(alias="for", max_length=20)] = [
        "actor"
    ]
    factions: Annotated[list[Id], BeforeValidator(as_list)] = []  # only these; empty: any
    every: Id | None = None  # a table, in each of whose rows it is applied

    track: Id | None = None
    add: Formula | None = None
    take: Formula | None = None
    set: Formula | None = None
    row: Formula | None = None  # of a track that is kept by place
    quiet: bool = False  # taking more than there is brings no warning

    log: Prose | None = None  # in place of the usual words for a change
    say: Prose | None = None
    warn: Prose | None = None
    seat: Name | None = None
    wins: Name | None = None
    loses: Name | None = None
    draw: Name | None = None
    to_do: Id | None = None
    blank: bool = False  # the to-do is not about the same places and card

    register_: Annotated[Id | None, Field(alias="register")] = None
    name: Name | None = None
    holder: Name | None = None
    mark: Annotated[list[Id], BeforeValidator(as_list)] = []
    unmark: Annotated[list[Id], BeforeValidator(as_list)] = []

    deck: Id | None = None
    card: Formula | None = None
    to: Literal["deck", "discards", "table", "removed"] | None = None
    reshuffle: bool = False

    relation: Id | None = None
    with_: Annotated[Name | None, Field(alias="with")] = None

    retire: Id | None = None  # a general, "any" or "all"

    @property
    def kinds(self) -> list[str]:
        """The kinds that its keys name. Any number but one is a mistake in the file."""
        return [kind for kind in KINDS if getattr(self, ATTRIBUTES.get(kind, kind)) is not None]

    @property
    def changes(self) -> dict[str, Formula]:
        """The ways that it changes its track. Any number but one is a mistake in the file."""
        given = {"add": self.add, "take": self.take, "set": self.set}
        return {way: value for way, value in given.items() if value is not None}


Effects = Annotated[list[Effect], BeforeValidator(as_list), Field(max_length=MOST_EFFECTS)]
