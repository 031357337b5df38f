"""The parts of a description that give the rules of a user's game."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from data.part import Amount, Id, Name, Part, Turns, Value, as_list

Role = Literal["attacker", "defender", "draw"]
Worth = Annotated[int, Field(ge=0, le=20)]
Face = Annotated[int, Field(ge=1, le=6)]
Shift = Annotated[int, Field(ge=-20, le=20)]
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


class Upkeep(Part):
    """A change of one track, by a number or by the value of another track."""

    track: Id
    add: Value | None = None
    take: Value | None = None
    set: Value | None = None
    factions: Factions = []  # empty: all that take the step

    @property
    def changes(self) -> dict[str, int | str]:
        """The ways that it changes the track. Any number but one is a mistake in the file."""
        given = {"add": self.add, "take": self.take, "set": self.set}
        return {way: value for way, value in given.items() if value is not None}


Loss = Annotated[int, Field(ge=0, le=999)] | Literal["half", "all", "same"]


class CombatResult(Part):
    """What a cell of an odds-ratio table means."""

    text: Name
    winner: Role = "draw"
    attacker_loses: Loss = 0
    defender_loses: Loss = 0


class Battle(Part):
    """A kind of battle: dice that hit, in one throw or by rounds, or with `table` an odds ratio."""

    name: Name | None = None
    units: dict[Id, Worth] = {}  # the dice of each, or its strength; the first is lost first
    defending: dict[Id, Worth] = {}  # where that differs in defence
    leaders: dict[Id, Worth] = {}  # they add theirs too, and are never losses
    track: Id | dict[Id, Id] | None = None  # losses come off it, or off one for each kind
    tally: Id | None = None  # the same side's losses are added to it

    hit_on: Face | None = None
    hit_on_for: dict[Id, Face] = {}  # kinds that need another number
    defending_hit_on: dict[Id, Face] = {}
    hit_low: bool = False  # that number or less hits
    attacker_dice: Worth = 0
    defender_dice: Worth = 0
    ties: Role = "draw"
    rounds: Annotated[int, Field(ge=1, le=10)] | Literal["all"] | None = None
    retreat: bool = True

    table: Id | None = None
    shifts: dict[Id, Shift] = {}  # columns in the attacker's favour
    modifiers: dict[Id, Shift] = {}  # added to the roll
    results: dict[Name, CombatResult] = {}

    def track_of(self, kind: str) -> str | None:
        return self.track.get(kind) if isinstance(self.track, dict) else self.track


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
