"""The campaign file. docs/formats.md describes it for readers."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

FORMAT = 3
SHARED_SCREEN = ""  # in place of a seat

Effect = tuple[str, Any, Any]
"""A path in the state, with its JSON value before and after. Null means absent."""
Kind = Literal[
    "do",
    "undo",
    "redo",
    "void",
    "amend",
    "revise",
    "insert",
    "pause",
    "resume",
    "countdown",
    "gap",
    "look",
    "update",
]
Wait = tuple[str, tuple[str, ...]]
"""The time of an answer, and the factions that the table had been waiting for until then."""
Carried = Literal["refused", "changed", "secret", "refused-secretly", "played"]
"""Why a correction kept an entry's recorded effects, and did not play it again."""


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Header(Record):
    format: int
    id: str | None = None  # format 1 has none
    origin: str | None = None  # the id of the campaign that it was first played in
    game: str
    created: str
    scenario: str
    players: int
    options: dict[str, str]
    seed: int
    factions: list[str]
    opening: dict[str, Any]
    description: dict[str, Any]
    key_order: dict[str, list[str]] = {}  # formats 1 and 2 have none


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
    filled: tuple[str, ...] | None = None  # the inputs that nobody typed; unknown in format 1
    effects: tuple[Effect, ...] = ()
    warnings: tuple[str, ...] = ()


class Entry(Part):
    """One thing that a player did. Its own fields are public; `secret` holds the rest."""

    id: int
    time: str
    seat: str | None = None
    kind: Kind = "do"
    targets: tuple[int, ...] = ()
    turn: int
    step: str
    factions: tuple[str, ...] = ()
    procedure: str | None = None
    working: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    dice: tuple[tuple[str, tuple[int | str, ...]], ...] = ()  # each throw's field and untyped dice
    dice_numbers: tuple[int, ...] = ()  # which of the campaign's dice, if not simply the next
    dice_for: str = ""  # in a correction, the roll that those dice were for
    skipped: tuple[str, ...] = ()  # the lines of its working on seen dice, which a replay keeps
    outcome: dict[str, Any] | None = None
    reveals: tuple[str, ...] = ()  # whose secrets its public part tells, while it stands
    minutes: int = 0  # of a countdown; with none, it cancels one
    uptime: Annotated[int, Field(ge=0, le=10**12)] | None = None  # seconds, in a countdown
    waits: tuple[Wait, ...] = ()  # since the entry before
    was_play: bool = False  # of an entry that says whether the latest long gap counts
    agreed: tuple[str, ...] = ()  # the seats that agreed to it, if its own seat had to ask
    secret: dict[str, Part] | None = None
    revised: tuple["Entry", ...] = ()  # in a correction: a version of each entry that it changes
    opening: tuple[Effect, ...] = ()  # in an update: what it changes in the opening state

    # Only such a version has these.
    struck: bool = False
    carried: Carried | None = None
    made_at: dict[str, Any] | None = None  # where play stood, if the entries before now miss that
    cells: dict[str, int | str] | None = None  # printed cells that were backdated to here

    def typist_warnings(self) -> tuple[str, ...]:
        """With those that are as secret as the command's own words."""
        if self.agreed:  # it was saved by another than its typist
            return self.warnings
        private = [part for part in (self.secret or {}).values() if part.command]
        return (*self.warnings, *(text for part in private for text in part.warnings))

    def all_effects(self) -> tuple[Effect, ...]:
        if not self.secret:
            return self.effects
        return (*self.effects, *(one for part in self.secret.values() for one in part.effects))


def first_fault(error: ValidationError) -> str:
    """Names a fault without pydantic's own text, which quotes input that may be secret."""
    if error.error_count() > 1000:  # pydantic can only describe them all, which takes seconds
        return f"it has {error.error_count():,} faults"
    fault = error.errors(include_input=False)[0]
    place = ".".join(map(str, fault["loc"]))[:80]
    if fault["type"] == "extra_forbidden":
        return f'it has an unknown field "{place}"'
    if fault["type"] == "missing":
        return f'it lacks the field "{place}"'
    return f'its field "{place}" has the wrong kind of value' if place else "it is not valid JSON"
