"""An action: something that a player does, with its inputs, dice, conditions and effects."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from data.format import dice
from data.format.effects import Effects
from data.format.formulas import Formula
from data.format.named import as_number
from data.part import Id, Name, Part, Prose, Value, as_list
from data.rule_parts import OptionChoice

Ids = Annotated[list[Id], BeforeValidator(as_list), Field(max_length=20)]
FREE_KEYS = "defhijkmpwxyzABDEFGHIJKLMOQRVWXY"  # the letters that the home screen has no use for


class Input(Part):
    """One question of an action's form. It takes a number, unless a key says otherwise."""

    id: Id
    name: Name
    help: Prose = ""
    when: Formula | None = None  # it is asked only then
    default: bool | Formula | None = None
    secret: bool = False

    min: Formula = 0
    max: Formula | None = None
    choices: Annotated[list[Value], Field(max_length=100)] = []
    yes_no: bool = False
    faction: bool | Literal["others"] | list[Id] = False
    rows: Id | None = None

    @property
    def kinds(self) -> list[str]:
        return [key for key in ("choices", "yes_no", "faction", "rows") if getattr(self, key)]


class Throw(Part):
    """Some dice. They come to their total, their hits, or the one that is kept."""

    name: Name | None = None
    count: Formula = 1
    sides: Annotated[int, Field(ge=2, le=dice.MOST_SIDES)] = 6
    from_zero: bool = False  # the lowest face is 0, and not 1
    hit_on: Formula | None = None
    hit_low: bool = False  # that number or less hits
    keep: Literal["highest", "lowest"] | None = None

    @property
    def faces(self) -> range:
        return range(self.sides) if self.from_zero else range(1, self.sides + 1)


def as_throw(value: object) -> object:
    """Let "2d10" stand for { count = 2, sides = 10 }."""
    if not isinstance(value, str) and type(value) is not int:
        return value
    count, faces = dice.read(value)
    return {"count": count, "sides": len(faces), "from_zero": faces[0] == 0}


def as_throws(value: object) -> object:
    """Let one throw stand alone, under the name "die"."""
    are_named = isinstance(value, dict) and value.keys().isdisjoint(("count", "sides", "hit_on"))
    return value if are_named else {"die": value}


class NamedValue(Part):
    formula: Formula
    name: Name | None = None  # under which players see it


def as_named_value(value: object) -> object:
    return value if isinstance(value, dict) else {"formula": value}


class Requirement(Part):
    holds: Formula
    otherwise: Prose = ""  # why the action is refused


def as_requirement(value: object) -> object:
    return {"holds": value} if isinstance(value, str) else value


class Action(Part):
    name: Name
    key: Name | None = None
    help: Prose = ""
    words: Annotated[list[Name], Field(max_length=40)] = []  # that a search finds it by
    factions: Ids = []  # who may take it; empty: all
    table: bool = False  # no faction takes it
    scenarios: Ids = []  # empty: all
    only_if: dict[Id, OptionChoice] = {}  # options that it needs

    inputs: Annotated[list[Input], BeforeValidator(as_list), Field(max_length=12)] = []
    dice: Annotated[
        dict[Id, Annotated[Throw, BeforeValidator(as_throw)]],
        BeforeValidator(as_throws),
        Field(max_length=8),
    ] = {}
    values: Annotated[
        dict[Id, Annotated[NamedValue, BeforeValidator(as_named_value)]], Field(max_length=30)
    ] = {}
    when: Annotated[
        list[Annotated[Requirement, BeforeValidator(as_requirement)]],
        BeforeValidator(as_list),
        Field(max_length=20),
    ] = []
    once: Literal["turn", "game"] | None = None
    once_per: Ids = ["actor"]  # and any inputs; "table" is once for everyone

    effects: Effects = []
    ends_go: Annotated[Formula, BeforeValidator(as_number)] = 0  # or a condition for it
    log: Prose = ""
    odds: Formula | None = None

    @property
    def names(self) -> list[str]:
        """The names that it adds to its formulas."""
        return [*(each.id for each in self.inputs), *self.dice, *self.values]

    @property
    def shown_values(self) -> list[str]:
        """The values that have names. Without those or a log line, all of them."""
        named = [key for key, each in self.values.items() if each.name]
        return named if named or self.log else list(self.values)

    def formula_of(self, name: str) -> Formula | None:
        return self.values[name].formula if name in self.values else None

    def formulas_for(self, name: str) -> list[Formula | None]:
        """List the formulas that one of its values or throws is worked out from."""
        if name in self.dice:
            return [self.dice[name].count, self.dice[name].hit_on]
        return [self.formula_of(name)]
