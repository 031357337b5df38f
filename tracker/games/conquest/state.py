"""What a campaign of Conquest keeps, beside its tracks."""

from dataclasses import dataclass
from typing import Literal

from tracker.state.facts import Amounts, Fact, FactionId, Flag, Numbered

HeldKind = Literal["diplomacy", "multi-use", "lasting"]
Element = Literal["land", "sea"]


@dataclass(frozen=True)
class HeldCard:
    """A conquest card that lies face up in front of a player."""

    by: FactionId
    kind: HeldKind
    name: str  # empty if none was given
    used: bool  # a multi-use card has been used this season
    trains: Element | None = None  # the battles in which a training card gives a die


@dataclass(frozen=True)
class Reordered:
    """A round in which the play order changed after its first action."""

    season: int
    step: str
    goes: tuple[FactionId, ...]  # the player of each action in the round, in order


@dataclass(frozen=True)
class Reckoning:
    """A season's chaos penalties, by player. A late ruling or province value may change them."""

    chaos: Amounts  # after the cities' relief
    vp: Amounts  # before the penalty
    extra: Amounts  # what was added to the penalty by hand
    lost: Amounts  # the VP that have been taken


# This season's play order, as far as the auctions have fixed it. The sides alternate along it.
PLACED = Fact[tuple[FactionId, ...]]("placed")
REORDERED = Fact[Reordered]("reordered")
DROPPED_OUT = Flag[FactionId]("dropped-out/{player}")

HELD_CARD = Numbered[HeldCard]("card/{number}")
# The season and the step in which a player last took a conquest card.
LAST_CARD_TAKEN = Fact[tuple[int, str], FactionId]("card-taken/{player}")

# The last season for which "taxes", "province-vp" or "penalty" was applied.
LAST_PAID = Fact[int, str]("paid/{track}")
# What each player was paid then, for "taxes" or "province-vp".
LAST_PAYMENT = Fact[Amounts, str]("payment/{track}")
RECKONING = Fact[Reckoning, int]("punished/{season}")
# Each player's tokens in a province at a season's end, kept until its VP values are known.
UNSCORED = Fact[Amounts, str, int]("unscored/{province}/{season}")
# Who was out of the game when a season was scored, and so has no share in its late VP.
OUT_AT_SCORING = Fact[tuple[FactionId, ...], int]("out-at-scoring/{season}")
