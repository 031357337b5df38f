"""The parts of a description that give the rules of a user's game."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from data.format.formulas import Formula
from data.part import Amount, Id, Name, Part, Prose, Turns, as_list

Ids = Annotated[list[Id], BeforeValidator(as_list)]
Factions = Ids


def as_word(value: object) -> object:
    """Let a choice that is a number be written without quotes."""
    return str(value) if type(value) is int else value


OptionChoice = Annotated[Id, BeforeValidator(as_word)]


def as_part(value: object) -> object:
    """Let a track's id alone stand for { track = ID }."""
    return {"track": value} if isinstance(value, str) else value


def as_term(value: object) -> object:
    """Let a track's id, a number or a formula stand alone for a term."""
    if isinstance(value, str) and not re.fullmatch(r"[a-z0-9-]+", value):
        return {"formula": value}
    return {"amount": value} if isinstance(value, int) else as_part(value)


def as_condition(value: object) -> object:
    return {"formula": value} if isinstance(value, str | int | float) else value


def for_faction(given: Formula | dict[str, Formula] | None, faction: str) -> Formula | None:
    """Pick a faction's figure, where there may be one for all or one for each."""
    return given.get(faction) if isinstance(given, dict) else given


class Term(Part):
    """One line of a derived track's sum: a fixed amount, a track or a formula."""

    name: Name | None = None
    amount: Amount | None = None
    formula: Formula | None = None
    track: Id | None = None
    table: Id | None = None  # the track's value picks a row of it
    column: Name | None = None  # none: the one that is named for the faction, or else the first
    per: Annotated[int, Field(ge=1, le=1000)] = 1  # only each full lot of so many counts
    times: Annotated[int, Field(ge=-1000, le=1000)] = 1
    factions: Factions = []  # empty: all


class Ranking(Part):
    """An order of the factions by a track, with the highest first."""

    track: Id
    lowest: bool = False


DRAWN = Ranking.model_construct(track="drawn")  # as an order, unless a track has that id

Sum = Annotated[list[Annotated[Term, BeforeValidator(as_term)]], Field(max_length=40)]
ByTrack = Annotated[Ranking, BeforeValidator(as_part)]


Threshold = Formula | dict[Id, Formula] | None
"""One figure for all, or one by faction. A faction that is left out cannot reach it."""


class Condition(Part):
    """A formula that must hold, or the figures that one track must meet."""

    formula: Formula | None = None
    track: Id = ""
    of: Id | None = None  # a faction, where it is not that of the faction in question
    at_least: Threshold = None
    at_most: Threshold = None
    equals: Threshold = None  # for a track of words, the word itself
    lead: Threshold = None  # over every other faction, or every other seat if seats score

    @property
    def thresholds(self) -> dict[str, Formula | dict[str, Formula]]:
        given = {key: getattr(self, key) for key in ("at_least", "at_most", "equals", "lead")}
        return {key: value for key, value in given.items() if value is not None}


Conditions = Annotated[
    list[Annotated[Condition, BeforeValidator(as_condition)]],
    BeforeValidator(as_list),
    Field(max_length=10),
]
"""Conditions that must all hold."""


class Win(Part):
    """One way for the game to end before the score decides it."""

    name: Name
    text: Prose = ""  # what it takes, for the list of ways to win
    when: Annotated[Conditions, Field(min_length=1)]
    factions: Factions = []  # who can meet it; empty: all
    shared: bool = False  # all who meet it at once win, whatever their scores
    loser: Literal["actor", "active"] | None = None  # whoever meets it, or whose go it is
    draw: bool = False
    nobody: bool = False  # everyone loses
    checked: Literal["at-once", "turn-end", "game-end"] = "turn-end"
    step: Name | None = None  # it is checked only as play leaves this step or stage
    turns: Turns = []
    scenarios: Ids = []  # empty: all


class Side(Part):
    """Factions that add up their scores and win together, whoever plays them."""

    id: Id
    name: Name
    factions: Annotated[Factions, Field(min_length=1)]


class Victory(Part):
    """Who wins if nobody has won in another way."""

    track: Id | None = None  # none: the main one
    lowest: bool = False
    goal: Threshold = None
    by_seat: bool = False  # a player's factions add up their scores, and win together
    ties: ByTrack | None = None
    out: Formula | None = None  # a faction for which it holds ranks below all others
    default: Factions | None = None  # they win after the last turn, whatever the score
