"""Format 1 of the campaign file. docs/formats.md describes it for readers."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

FORMAT = 1

Effect = tuple[str, Any, Any]
"""A path in the state, with its JSON value before and after. Null means absent."""


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Header(Record):
    format: int
    game: str
    created: str
    scenario: str
    players: int
    options: dict[str, str]
    seed: int
    factions: list[str]
    opening: dict[str, Any]
    description: dict[str, Any]


class Roll(Record):
    """One throw, with what it was worth and what such a throw is worth on average."""

    faction: str | None = None
    dice: int
    shown: tuple[int | str, ...] = ()
    measure: Literal["pips", "hits"] = "pips"
    score: int
    mean: float
    variance: float
    by_app: bool = False


class Part(Record):
    """What one audience may read of an entry."""

    text: str = ""
    command: str = ""
    inputs: dict[str, str] | None = None
    effects: tuple[Effect, ...] = ()


class Entry(Part):
    """One thing that a player did. Its own fields are public; `secret` holds the rest."""

    id: int
    time: str
    seat: str | None = None
    kind: Literal["do", "undo", "redo", "void", "amend"] = "do"
    targets: tuple[int, ...] = ()
    turn: int
    step: str
    factions: tuple[str, ...] = ()
    procedure: str | None = None
    working: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    outcome: dict[str, Any] | None = None
    reveals: tuple[str, ...] = ()  # whose secrets its public part tells, while it stands
    secret: dict[str, Part] | None = None

    def all_effects(self) -> tuple[Effect, ...]:
        if not self.secret:
            return self.effects
        return (*self.effects, *(one for part in self.secret.values() for one in part.effects))


def first_fault(error: ValidationError) -> str:
    """Names a fault without pydantic's own text, which quotes input that may be secret."""
    fault = error.errors(include_input=False)[0]
    place = ".".join(map(str, fault["loc"]))[:80]
    if fault["type"] == "extra_forbidden":
        return f'it has an unknown field "{place}"'
    if fault["type"] == "missing":
        return f'it lacks the field "{place}"'
    return f'its field "{place}" has the wrong kind of value' if place else "it is not valid JSON"
