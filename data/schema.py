"""The shape of a game's description. Campaigns embed it, so a field may be added, never removed."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator, Field

from data.format.dice import Handful, TableDice, read
from data.format.formulas import Formula
from data.part import (
    MOST_EFFECTS,
    Amount,
    Color,
    Id,
    Name,
    Part,
    Prose,
    Turn,
    Turns,
    Value,
    as_list,
    on_first_use,
)
from data.rule_parts import DRAWN, ByTrack, Conditions, Factions, Ids, OptionChoice, Sum, Victory

if TYPE_CHECKING:
    from data.format.actions import Action
    from data.format.armies import Armies
    from data.format.battles import Battle
    from data.format.effects import Effect
    from data.format.named import Deck, Listed, Register, Relation
    from data.rule_parts import Side, Win
else:  # only game files have these, and building them would slow every start
    Action = on_first_use("data.format.actions:Action")
    Armies = on_first_use("data.format.armies:Armies")
    Battle = on_first_use("data.format.battles:Battle")
    Deck = on_first_use("data.format.named:Deck")
    Effect = on_first_use("data.format.effects:Effect")
    Register = on_first_use("data.format.named:Register")
    Relation = on_first_use("data.format.named:Relation")
    Side = on_first_use("data.rule_parts:Side")
    Win = on_first_use("data.rule_parts:Win")

LONGEST_COUNTDOWN = 180  # minutes
MOST_FACTIONS = 20
MOST_TRACKS = 100
MOST_ROUNDS = 20

Limit = Amount | dict[Id, Amount] | None
"""A track's limit: the same for all factions, or one for each."""


class Faction(Part):
    id: Id
    name: Name
    color: Color = "white"
    main: Id | None = None  # its main track, where that is not the game's
    turns: Turns = []  # in a user's game: those in which it takes steps


class Seat(Part):
    """One player's factions, in games of these sizes."""

    id: Id
    name: Name
    factions: Factions
    players: Annotated[list[int], BeforeValidator(as_list)]
    scenarios: Ids = []  # empty: all

    def is_used(self, scenario: "Scenario", players: int) -> bool:
        return players in self.players and (not self.scenarios or scenario.id in self.scenarios)


class Scenario(Part):
    id: Id
    name: Name
    about: Prose = ""
    first_turn: Turn = 1
    last_turn: Turn
    players: Annotated[list[int], BeforeValidator(as_list), Field(min_length=1)]
    factions: Factions = []  # empty: all
    main: Id | None = None
    start: dict[Id, Value | dict[Id, Value]] = {}  # by track, and maybe then by faction


class Option(Part):
    id: Id
    name: Name
    help: Prose = ""
    choices: Annotated[list[OptionChoice], Field(min_length=1)]  # the first is the default
    fixed: bool = False  # it shapes the whole game, so a new campaign asks for it
    rare: bool = False  # few tables change it, so Enter passes over it at set-up
    meanings: dict[Id, Prose] = {}  # of choices whose own word says too little

    @property
    def named_choices(self) -> dict[str, str]:
        return {choice: self.meanings.get(choice, choice) for choice in self.choices}


class Track(Part):
    id: Id
    name: Name
    short: Name | None = None  # its heading on the home screen
    unit: Name | None = None  # what it counts, in the plural, where its name does not say
    singular: Name | None = None  # what one of them is called
    help: Prose = ""
    factions: Factions = []  # empty: all
    scenarios: Ids = []  # empty: all
    only_if: dict[Id, OptionChoice] = {}  # options that it needs
    start: Value | dict[Id, Value] = 0
    min: Limit = 0
    max: Limit = None
    signed: bool = False  # may go below zero without limit
    step: Annotated[int, Field(ge=1, le=1000)] = 1
    choices: list[Name] = []  # a track of words, not numbers
    in_force: dict[Name, Name] = {}  # by choice, the label under which the home screen lists it
    of: dict[Id, Amount] = {}  # each faction's full amount, as in "3 of 8"
    show: Literal["number", "bar", "pips"] = "number"
    home: bool = False
    sheet: Name = "Tracks"
    rows: Id | None = None  # one value per row of this table, such as a province
    secret: bool = False
    derived: bool = False
    optional: bool = False  # blank until a player sets it
    table: bool = False  # it belongs to the table, and no faction has it
    sum: Sum = []  # how a user's game derives it
    formula: Formula | None = None  # stands for a sum of that one term

    def lowest(self, holder: str) -> int | None:
        if isinstance(self.min, dict):
            return self.min.get(holder, None if self.signed else 0)
        return None if self.signed else self.min

    def highest(self, holder: str) -> int | None:
        return self.max.get(holder) if isinstance(self.max, dict) else self.max


class UnitName(Part):
    """What a kind of unit is called, where its id and the regular plural would be wrong."""

    singular: Name | None = None
    plural: Name | None = None
    rated: bool = False  # its number is a rating, as in "a leader rated 2"


class Step(Part):
    id: Id
    name: Name
    remind: Prose = ""
    procedure: Id | None = None
    also: Ids = []  # its other usual procedures
    factions: Factions = []
    turns: Turns = []
    minutes: Annotated[int, Field(ge=0, le=LONGEST_COUNTDOWN)] = 0  # suggested for a countdown
    scenarios: Ids = []
    cursor: Id | None = None  # the track that it puts the cursor on

    # In a user's game
    when: Conditions = []  # a faction takes it only if they hold
    goes: Literal["together", "in-turn", "until-all-pass"] = "together"
    rounds: Formula | dict[Name, Formula] = 1  # of goes in turn, maybe by range of turns
    pass_is_final: bool = False  # or else it takes a pass from all in a row
    order: ByTrack | None = None  # the play order from here on
    upkeep: Annotated[list[Effect], BeforeValidator(as_list), Field(max_length=MOST_EFFECTS)] = []

    @property
    def usual_procedures(self) -> tuple[str, ...]:
        """The procedures to offer beside the step's own, with `play` if it lasts until all pass."""
        if self.goes == "until-all-pass":
            return ("play", *self.also)
        return tuple(self.also)


class Stage(Step):
    """A part of the turn: one step itself, or a list of them."""

    steps: list[Step] = []
    like: Id | None = None  # borrows that stage's steps
    named_for_faction: bool = False  # one that is taken in turn goes by its faction's name alone

    @property
    def is_player_turn(self) -> bool:
        """Whether each faction takes all of its steps before the next begins."""
        return self.goes == "in-turn" and bool(self.steps or self.like)


def with_lists_joined(cells: object) -> object:
    """Let a cell be a list of words, which is kept as one text with commas."""
    if not isinstance(cells, list) or list not in map(type, cells):
        return cells
    return [
        ", ".join(cell) if type(cell) is list and all(type(x) is str for x in cell) else cell
        for cell in cells
    ]


class PrintedTable(Part):
    """A printed table. A cell that the sources lack is "?"."""

    name: Name
    about: Prose = ""
    editable: bool = False  # players may fill in or correct its cells
    dice: TableDice = 0  # in a user's game: what it is rolled with
    # How to ask for a missing cell, maybe by column. {row} and {column} stand for their names.
    question: Prose | dict[str, Prose] = ""
    ask: Prose | dict[str, Prose] = ""  # how to type a missing cell, maybe by column
    corner: str = ""  # what the rows are
    across: str = ""  # what the columns are
    columns: list[str]
    optional: list[str] = []  # columns that no rule needs, so that a "?" there is not missing
    optional_rows: list[str] = []  # the same for rows, which not every board prints
    rows: dict[str, Annotated[list[Amount | str], BeforeValidator(with_lists_joined)]]
    # The rows as each edition of the board prints them. They stand in for any "?" above.
    editions: dict[Id, dict[str, list[Amount | str]]] = {}

    @property
    def handful(self) -> Handful:
        return read(self.dice)

    @property
    def heading(self) -> str:
        return f"{self.corner}\\{self.across}" if self.across else self.corner

    def cell(self, row: str, column: str) -> int | str:
        """Return a cell as it is described, or "?" if the table has no such place."""
        return dict(zip(self.columns, self.rows.get(row, ()), strict=False)).get(column, "?")

    def cell_in_edition(self, edition: str, row: str, column: str) -> int | str:
        cells = self.editions.get(edition, {}).get(row, ())
        return dict(zip(self.columns, cells, strict=False)).get(column, "?")

    def question_for(self, column: str) -> str:
        return self.question if isinstance(self.question, str) else self.question.get(column, "")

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
    scenarios: Ids = []  # empty: all
    players: list[int] = []  # empty: any number


class SearchNote(Part):
    """What a search says of something that the tracker does not record."""

    name: Name
    words: list[Name] = []
    text: Prose


class SearchWords(Part):
    """The words that players search with, by the id of the form or track that they lead to."""

    forms: dict[Id, list[Name]] = {}
    tracks: dict[Id, list[Name]] = {}
    notes: list[SearchNote] = []


class Game(Part):
    id: Id
    name: Name
    edition: int = 1  # of a built-in game: raised whenever older campaigns must be upgraded
    credit: Prose = ""
    turn_name: Name = "Turn"
    faction_name: Name = "Faction"  # the rulebook's word for one, such as "Power"
    turn_labels: list[Name] = []
    main: Id
    factions: Annotated[list[Faction], Field(min_length=1, max_length=MOST_FACTIONS)]
    seats: list[Seat] = []  # none: each player takes the next faction
    scenarios: Annotated[list[Scenario], Field(min_length=1)]
    options: list[Option] = []
    tracks: Annotated[list[Track], Field(min_length=1, max_length=MOST_TRACKS)]
    stages: Annotated[list[Stage], Field(min_length=1, max_length=60)]
    unit_names: Annotated[dict[Id, UnitName], Field(max_length=200)] = {}
    tables: dict[Id, PrintedTable] = {}
    reference: list[Topic] = []
    shortcuts: dict[Id, Name] = {}  # the key that opens a procedure
    groups: list[Group] = []
    checklist: list[Task] = []
    search: SearchWords = Field(default_factory=SearchWords.model_construct)  # in a user's game
    hints: Annotated[list[object], Field(exclude=True)] = []  # stored campaigns have it, unused
    own: bool = False  # it is from a game file, and has no rules beyond this description
    shipped: bool = False  # that file came with the tracker
    armies: Armies | None = None
    battle: Battle | None = None
    battles: Annotated[dict[Id, Battle], Field(max_length=20)] = {}
    registers: Annotated[dict[Id, Register], Field(max_length=10)] = {}
    decks: Annotated[dict[Id, Deck], Field(max_length=10)] = {}
    relations: Annotated[dict[Id, Relation], Field(max_length=5)] = {}
    actions: Annotated[dict[Id, Action], Field(max_length=100)] = {}
    sides: Annotated[list[Side], Field(max_length=MOST_FACTIONS)] = []
    victory: Victory = Field(default_factory=Victory.model_construct)
    wins: Annotated[list[Win], Field(max_length=20)] = []

    @property
    def is_users(self) -> bool:
        """Whether a user wrote it. A built-in game may have the same id, and is another game."""
        return self.own and not self.shipped

    @property
    def settings_key(self) -> str:
        """What its typed chart values are remembered under."""
        return f"{self.id}:built-in" if self.shipped else self.id

    @property
    def all_battles(self) -> dict[str, Battle]:
        """Every kind of battle, by the id of its procedure."""
        return {"battle": self.battle, **self.battles} if self.battle else self.battles

    @property
    def army_commands(self) -> list[str]:
        return self.armies.commands if self.armies else []

    @property
    def listed(self) -> dict[str, "Listed"]:
        """The registers and decks. Each has a table with the same id, of its names and facts."""
        return {**self.registers, **self.decks}

    @property
    def die_tables(self) -> dict[str, PrintedTable]:
        """The tables that are rolled on by themselves, and not in a battle."""
        fought_on = {battle.table for battle in self.all_battles.values()}
        return {key: x for key, x in self.tables.items() if x.dice and key not in fought_on}

    @property
    def forms(self) -> list[str]:
        """The ids of the commands that a user's file defines."""
        by_name = [*self.listed, *self.relations]
        return [*self.actions, *self.die_tables, *self.all_battles, *self.army_commands, *by_name]

    @property
    def steps(self) -> list[Step]:
        """Each stage, followed by its steps."""
        return [step for stage in self.stages for step in (stage, *stage.steps)]

    @property
    def has_passes(self) -> bool:
        return any(step.goes == "until-all-pass" for step in self.steps)

    @property
    def has_goes(self) -> bool:
        """Whether the play order matters anywhere."""
        return any(step.goes != "together" or step.order for step in self.steps)

    @property
    def go_commands(self) -> list[str]:
        """The ids of the commands that come with its kinds of go."""
        found = ["play", "pass"] if self.has_passes else []
        found += ["give-go", "order"] if self.has_goes else []
        return [*found, "draw-next"] if any(map(self.is_drawn, self.steps)) else found

    def is_drawn(self, step: Step) -> bool:
        """Whether the faction for each go of a step or stage is drawn blind."""
        return step.order == DRAWN and all(track.id != DRAWN.track for track in self.tracks)

    def side_of(self, faction: str) -> "Side | None":
        return next((side for side in self.sides if faction in side.factions), None)

    def are_allies(self, one: str, other: str) -> bool:
        return any(one in side.factions and other in side.factions for side in self.sides)

    def is_fixed(self, option: Option) -> bool:
        """Whether an option is settled as a campaign starts. It is if any track depends on it."""
        return option.fixed or any(option.id in track.only_if for track in self.tracks)
