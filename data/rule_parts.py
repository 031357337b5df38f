"""The parts of a description that give the rules of a user's game."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from data.part import Amount, Id, Name, Part, Turns, Value, as_list

Factions = Annotated[list[Id], BeforeValidator(as_list)]


def as_part(value: object) -> object:
    """Let a track's id alone stand for { track = ID }."""
    return {"track": value} if isinstance(value, str) else value


class Term(Part):
    """One line of a derived track's sum: a fixed amount, or one that follows a track."""

    name: Name | None = None
    amount: Amount | None = None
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


Sum = Annotated[list[Annotated[Term, BeforeValidator(as_part)]], Field(max_length=40)]
ByTrack = Annotated[Ranking, BeforeValidator(as_part)]


class Condition(Part):
    track: Id
    of: Id | None = None  # a faction, where it is not that of the faction in question
    at_least: Amount | None = None
    at_most: Amount | None = None
    equals: Value | None = None
    lead: Annotated[int, Field(ge=1, le=10**9)] | None = None  # over every other faction


Conditions = Annotated[list[Condition], BeforeValidator(as_list), Field(max_length=10)]
"""Conditions that must all hold."""


class Win(Part):
    """One way for the game to end before the score decides it."""

    name: Name
    when: Annotated[Conditions, Field(min_length=1)]
    factions: Factions = []  # who can win so; empty: all
    nobody: bool = False  # everyone loses
    checked: Literal["at-once", "turn-end", "game-end"] = "turn-end"
    turns: Turns = []
    scenarios: list[Id] = []  # empty: all


class Victory(Part):
    """Who wins if nobody has won in another way."""

    track: Id | None = None  # none: the main one
    lowest: bool = False
    goal: Amount | None = None
    by_seat: bool = False  # a player's factions add up their scores, and win together
    ties: ByTrack | None = None
    default: Factions | None = None  # they win after the last turn, whatever the score
