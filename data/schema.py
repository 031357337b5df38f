"""The shape of a game's description. Campaigns embed it, so a field may be added, never removed."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

LONGEST_COUNTDOWN = 180  # minutes

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Prose = Annotated[str, StringConstraints(max_length=4000)]
Amount = Annotated[int, Field(ge=-(10**9), le=10**9)]
Turn = Annotated[int, Field(ge=1, le=999)]
Value = Amount | Name
Color = Literal[
    "red", "orange", "yellow", "green", "cyan", "blue", "navy", "purple", "white", "grey"
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Faction(Part):
    id: Id
    name: Name
    color: Color = "white"
    main: Id | None = None  # its main track, where that is not the game's


class Seat(Part):
    """One player's factions, in games of these sizes."""

    id: Id
    name: Name
    factions: list[Id]
    players: list[int]
    scenarios: list[Id] = []  # empty: all


class Scenario(Part):
    id: Id
    name: Name
    about: Prose = ""
    first_turn: Turn = 1
    last_turn: Turn
    players: Annotated[list[int], Field(min_length=1)]
    factions: list[Id] = []  # empty: all
    main: Id | None = None
    start: dict[Id, dict[Id, Value]] = {}  # track, then faction


class Option(Part):
    id: Id
    name: Name
    help: Prose = ""
    choices: Annotated[list[Id], Field(min_length=1)]  # the first is the default
    fixed: bool = False  # it shapes the whole game, so a new campaign asks for it
    meanings: dict[Id, Prose] = {}  # of choices whose own word says too little

    @property
    def named_choices(self) -> dict[str, str]:
        return {choice: self.meanings.get(choice, choice) for choice in self.choices}


class Track(Part):
    id: Id
    name: Name
    short: Name | None = None  # its heading on the home screen
    unit: Name | None = None  # what it counts, in the plural, where its name does not say
    help: Prose = ""
    factions: list[Id] = []  # empty: all
    scenarios: list[Id] = []  # empty: all
    only_if: dict[Id, Id] = {}  # options that it needs
    start: Value | dict[Id, Value] = 0
    min: Amount | None = 0
    max: Amount | None = None
    signed: bool = False  # may go below zero without limit
    step: Annotated[int, Field(ge=1, le=1000)] = 1
    choices: list[Name] = []  # a track of words, not numbers
    of: dict[Id, Amount] = {}  # each faction's full amount, as in "3 of 8"
    show: Literal["number", "bar", "pips"] = "number"
    home: bool = False
    sheet: Name = "Tracks"
    rows: Id | None = None  # one value per row of this table, such as a province
    secret: bool = False
    derived: bool = False
    optional: bool = False  # blank until a player sets it


class Step(Part):
    id: Id
    name: Name
    remind: Prose = ""
    procedure: Id | None = None
    also: list[Id] = []  # its other usual procedures
    factions: list[Id] = []
    turns: list[Turn] = []
    minutes: Annotated[int, Field(ge=0, le=LONGEST_COUNTDOWN)] = 0  # suggested for a countdown
    scenarios: list[Id] = []


class Stage(Step):
    """A part of the turn: one step itself, or a list of them."""

    steps: list[Step] = []
    like: Id | None = None  # borrows that stage's steps


class PrintedTable(Part):
    """A printed table. A cell that the sources lack is "?"."""

    name: Name
    about: Prose = ""
    editable: bool = False  # players may fill in or correct its cells
    dice: Annotated[int, Field(ge=0, le=4)] = 0  # in a user's game: rolled with so many dice
    ask: Prose | dict[str, Prose] = ""  # how to type a missing cell, maybe by column
    corner: str = ""  # what the rows are
    across: str = ""  # what the columns are
    columns: list[str]
    rows: dict[str, list[Amount | str]]

    @property
    def heading(self) -> str:
        return f"{self.corner}\\{self.across}" if self.across else self.corner

    def advice(self, column: str) -> str:
        return self.ask if isinstance(self.ask, str) else self.ask.get(column, "")


class Topic(Part):
    name: Name
    text: Prose


class Group(Part):
    """Procedures that are listed together."""

    name: Name
    procedures: list[Id]


class Task(Part):
    """One thing to do before play begins."""

    name: Name
    text: Prose
    procedure: Id | None = None
    scenarios: list[Id] = []  # empty: all
    players: list[int] = []  # empty: any number


class Hint(Part):
    """Something to try in the demo, by a procedure or by one of the app's own actions."""

    text: Name
    procedure: Id | None = None
    action: Literal["next", "battle", "change", "undo", "log", "charts", "procedures"] | None = None


class Battle(Part):
    """The battle of a user's game."""

    hit_on: Annotated[int, Field(ge=2, le=6)]
    units: Annotated[dict[Id, Annotated[int, Field(ge=0, le=20)]], Field(min_length=1)]  # dice each
    defender_dice: Annotated[int, Field(ge=0, le=20)] = 0
    ties: Literal["attacker", "defender", "draw"] = "draw"
    track: Id | None = None


class Victory(Part):
    """Who wins a user's game."""

    track: Id | None = None  # none: the main one
    lowest: bool = False
    goal: Amount | None = None


class Game(Part):
    id: Id
    name: Name
    edition: int = 1  # of a built-in game: raised whenever older campaigns must be upgraded
    credit: Prose = ""
    turn_name: Name = "Turn"
    turn_labels: list[Name] = []
    main: Id
    factions: Annotated[list[Faction], Field(min_length=1, max_length=8)]
    seats: list[Seat] = []  # none: each player takes the next faction
    scenarios: Annotated[list[Scenario], Field(min_length=1)]
    options: list[Option] = []
    tracks: Annotated[list[Track], Field(min_length=1, max_length=100)]
    stages: Annotated[list[Stage], Field(min_length=1, max_length=60)]
    tables: dict[Id, PrintedTable] = {}
    reference: list[Topic] = []
    shortcuts: dict[Id, Name] = {}  # the key that opens a procedure
    groups: list[Group] = []
    checklist: list[Task] = []
    hints: list[Hint] = []
    own: bool = False  # a user's game, with no rules beyond this description
    battle: Battle | None = None
    victory: Victory = Field(default_factory=Victory)

    def is_fixed(self, option: Option) -> bool:
        """Whether it is settled for good as a campaign starts, as any is that a track rests on."""
        return option.fixed or any(option.id in track.only_if for track in self.tracks)
