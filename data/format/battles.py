"""The shape of a battle in a user's game."""

from typing import Annotated, Literal

from pydantic import Field

from data.part import Id, Name, Part

Role = Literal["attacker", "defender", "draw"]
Worth = Annotated[int, Field(ge=0, le=20)]
Face = Annotated[int, Field(ge=1, le=6)]
Shift = Annotated[int, Field(ge=-20, le=20)]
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
