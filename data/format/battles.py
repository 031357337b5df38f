"""The shape of a battle in a user's game."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from data.format import dice
from data.format.armies import DuelCards
from data.format.effects import Effects
from data.format.formulas import Formula
from data.part import Id, Name, Part, as_list

MOST_WORTH = 20
HIT = "hit"  # the two named faces that act by themselves
FLEE = "flee"


def as_worth(value: object) -> float:
    is_bool = isinstance(value, bool)
    if is_bool or not isinstance(value, int | float) or not 0 <= value <= MOST_WORTH or value % 0.5:
        raise ValueError(f"it should be a whole number up to {MOST_WORTH}, or a half such as 0.5")
    return value


def one_die(written: str) -> str:
    if dice.read(written).number != 1:
        raise ValueError('name one die, as in "d10". The units say how many are thrown')
    return written


def for_kind(tracks: str | dict[str, str] | None, kind: str) -> str | None:
    return tracks.get(kind) if isinstance(tracks, dict) else tracks


Role = Literal["attacker", "defender", "draw"]
Worth = Annotated[int | float, PlainValidator(as_worth)]
Face = Annotated[int, Field(ge=0, le=dice.MOST_SIDES)]
Kinds = Annotated[list[Id], BeforeValidator(as_list)]
MostDice = Annotated[int, Field(ge=1, le=100)] | None
NamedDie = Annotated[list[Id], Field(min_length=2, max_length=20)]
Tracks = Id | dict[Id, Id] | None  # one for all kinds of unit, or one for each
Loss = Annotated[int, Field(ge=0, le=999)] | Literal["half", "all", "same"]


class CombatResult(Part):
    """What a cell of an odds-ratio table means."""

    text: Name
    winner: Role = "draw"
    attacker_loses: Loss = 0
    defender_loses: Loss = 0


class Battle(Part):
    """A kind of battle: dice, in one throw or by rounds, or a roll on a `table` of results."""

    name: Name | None = None
    units: dict[Id, Worth] = {}  # the dice of each, or its strength; the first is lost first
    defending: dict[Id, Worth] = {}  # where that differs in defence
    leaders: dict[Id, Worth] = {}  # they add theirs too, and are never losses
    loss_order: Kinds = []  # it holds even if an editor sorts the keys of `units`
    rounding: Literal["up", "down"] | None = None  # of halves
    track: Tracks = None  # losses come off it
    tally: Tracks = None  # the same side's losses are added to it
    owners: dict[Id, Id] = {}  # by kind, the faction whose tracks those are, whoever leads it

    die: Annotated[str, AfterValidator(one_die)] = "d6"
    highest: Annotated[int, Field(ge=0, le=3)] = 0  # so many pairs of dice are compared
    hit_on: Face | None = None
    hit_on_for: dict[Id, Face] = {}  # kinds that need another number
    defending_hit_on: dict[Id, Face] = {}
    hit_low: bool = False  # that number or less hits
    attacker_dice: Formula = 0
    defender_dice: Formula = 0
    attacker_most_dice: MostDice = None
    defender_most_dice: MostDice = None
    most_dice: dict[Id, Annotated[int, Field(ge=1, le=100)]] = {}  # by kind
    attacker_modifier: Formula = 0
    defender_modifier: Formula = 0
    two_hits: Kinds = []
    spread_hits: bool = False  # each of those takes its first hit before any unit is lost
    undefended: bool = False  # the defender may have no units
    ties: Role = "draw"
    attacker_wins: Formula | None = None  # in place of "more hits wins"
    one_survives: bool = False  # if both sides would be wiped out
    rounds: Annotated[int, Field(ge=1, le=10)] | Literal["all"] | None = None
    retreat: bool = True

    faces: dict[Id, NamedDie] = {}  # each kind's own die. The sides then roll in turn
    first: Literal["attacker", "defender"] = "attacker"
    fled: Tracks = None  # units that flee are added to it
    may_leave: Id | None = None  # a face that lets its unit leave the battle

    table: Id | None = None
    compare: Literal["ratio", "difference"] = "ratio"
    # Players pick those that are numbers. A formula applies by itself.
    shifts: dict[Id, Formula] = {}  # columns in the attacker's favour
    modifiers: dict[Id, Formula] = {}  # added to the roll
    results: dict[Name, CombatResult] = {}

    cards: DuelCards | None = None  # it is a duel of these
    effects: Effects = []  # once it is decided

    @property
    def numbers(self) -> range:
        return dice.read(self.die).faces

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of unit, in the order that they are lost."""
        return tuple(dict.fromkeys([*self.loss_order, *self.units]))

    @property
    def face_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(face for die in self.faces.values() for face in die))
