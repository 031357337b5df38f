"""All that a game of Maria keeps beside its tracks."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from tracker.state.facts import Amounts, Carry, Count, Fact, FactionId, Flag, Numbered

Power = Literal["france", "bavaria", "prussia", "saxony", "pragmatic", "austria"]
Land = Literal[
    "austria", "silesia", "france", "bavaria", "prussia", "saxony", "netherlands", "elector"
]
Holder = Power | Literal["none", ""]
"""Whose victory marker is on a fortress. Empty for a Rhine elector, which never has a marker."""


@dataclass(frozen=True)
class Conquest:
    by: Power
    land: Land
    holder: Annotated[Holder, Field(alias="from_")]
    major: bool  # it is a minor power's major fortress
    bohemia: bool  # it is on the Bohemia map (asked only while France has markers set aside)
    elector: str = ""  # the name of a fortress with a vote, as release 1.1 kept it
    name: str = ""  # the fortress's key, if it was named


@dataclass(frozen=True)
class Deal:
    text: str
    until: int  # the last turn in which it holds


# Armies
FACE_DOWN = Flag[str]("face-down/{general}")
LAST_WINNER = Fact[str]("last-winner")  # the power that won the latest combat
RECRUITED = Fact[tuple[str, ...]]("recruited", Carry.MEMBERS)  # who has, this winter

# Victory markers
PENDING = Numbered[Conquest]("pending/{number}")  # fortresses that are marked with a ?
MARKED = Count[str, FactionId]("count/marked/{land}/{power}")  # markers in a land
IN_SILESIA = Fact[Amounts]("markers-in-silesia")  # by power, once a fortress there has fallen
# By land and the power that lost them, the fortresses that fell and have not been named since.
FALLEN_UNNAMED = Count[str, FactionId]("fallen-unnamed/{land}/{power}")
WINTERS_SCORED = Count[()]("winters-scored")

# Tactical Cards
SUBSIDY = Fact[int, FactionId, FactionId](
    "subsidy/{giver}/{taker}"
)  # the last turn in which it holds
SAXONY_DREW = Fact[int]("saxony-drew")  # the turn of its latest draw

# Politics
HELD_CARDS = Count[FactionId]("held-cards/{power}")  # face down until the next politics: RB 25
TAKES_CARD = Fact[bool, FactionId]("takes-card/{power}")  # its choice in this turn's politics
MARKER = Fact[int, str]("political-marker/{track}")  # in boxes to the right of the star
ANNOUNCED = Count[str]("announced/{track}")  # the shifts announced so far this turn
TO_DO = Fact[str, str]("on-the-board/{subject}")  # reminders, kept until play moves on
ELECTOR = Fact[str, str]("elector/{name}")  # who controls it, as release 1.1 kept it
ELECTION_TURN = Fact[int]("election")  # the election is due as this turn ends
NEUTRAL_UNTIL = Fact[int]("prussia-neutral-until")  # the turn in which its neutrality ends
OBJECTIVES_REDUCED = Flag[()]("objectives-reduced")
DEALS = Numbered[Deal]("deal/{number}")
# How many spaces Austria may move the Saxony marker, while it has not decided.
SAXONY_SPACES = Fact[int]("saxony-spaces")
