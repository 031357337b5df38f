"""The shape of data/virgin-queen/cards/events.toml, which says what each card's event does.

Where a power is named, it may be its id, "by" for the one that plays the card, "target" for the
one that it names, "ally:MINOR" or "holder:KEY". A condition is read by `conditions.holds`.
"""

import tomllib
from functools import cache
from typing import Literal

from pydantic import Field

from data.loader import FOLDER
from data.part import Part
from tracker.state.common import Pile

EVENTS_FILE = FOLDER / "virgin-queen" / "cards" / "events.toml"


class Effect(Part):
    do: str  # its function in effects.py
    when: list[str] = []  # it is left out unless all of these hold
    who: str = "by"
    from_: str = Field("", alias="from")
    what: str = ""  # a minor power, an area, a source of VP, a form or a card, as `do` needs
    n: int = 1
    each: bool = False  # `n` is for each one that the players count
    text: str = ""
    inputs: dict[str, str] = {}  # for a form, where {by} and {target} stand for those powers
    optional: bool = False  # its form drops off the to-do list as the impulse ends


class Step(Part):
    """What an event and each of its choices have: effects, and the answers that they need."""

    effects: list[Effect] = []
    when: list[str] = []  # unless these hold, an event does nothing and a choice is not offered
    needs: list[str] = []  # unless these hold, the players are warned
    target: str = ""  # the question, if it needs another power
    count: str = ""  # the question, if it needs a number from the board
    most: int = 99
    usual: int | None = None
    spread: int = 0  # points of influence to share out
    roll: bool = False  # one die
    takes: bool = False  # a card from the discard pile
    captain: bool = False  # a sea captain of any power

    @property
    def needs_answers(self) -> bool:
        return any((self.target, self.count, self.spread, self.roll, self.takes, self.captain))


class Option(Step):
    name: str
    as_: Literal["event", "response", "either"] = Field("either", alias="as")


class Event(Step):
    options: dict[str, Option] = Field({}, alias="or")
    by: str = "by"  # who carries it out


class Sequel(Event):
    """The part of an event that comes after its rolls for diplomatic status."""

    after: str = ""  # the only choice that leads to it
    picks: int = 1  # how many of its choices are taken
    later: bool = False  # it is a to-do, whose form does not open at once


class Dice(Part):
    """What a card does to the dice of a battle or a plot."""

    in_: list[str] = Field(alias="in")  # the ids of those forms
    side: Literal["attacker", "either"] = "either"
    n: int = 0
    better_if: list[str] = []  # any of: the power that has it, or a circumstance of the battle
    better_n: int | None = None
    better_hit_on: int | None = None
    all_hit_on: int | None = None
    doubles_enemy: bool = False
    wins_by_numbers: bool = False  # the fort falls if the besiegers still outnumber its garrison


class Card(Event):
    then: Sequel | None = None
    dice: Dice | None = None
    removed_if: list[str] = []  # then it is removed however it is played
    stays_while: list[str] = []  # its event keeps it on the table while these hold
    goes_to: Pile = "discards"  # when they no longer do

    @property
    def parts(self) -> list[Event]:
        return [self, *[self.then] * self.then.picks] if self.then else [self]


@cache
def every_card() -> dict[str, Card]:
    described = tomllib.loads(EVENTS_FILE.read_text(encoding="utf-8"))
    return {number: Card.model_validate(card) for number, card in described.items()}


def described(card: str) -> Card:
    """Describe a card's event. One that touches only the board has no effects."""
    return every_card().get(card) or Card.model_validate({})
