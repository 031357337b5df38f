"""What a campaign of Conquistador keeps, beside its tracks."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from tracker.state.facts import Amounts, Carry, Count, Fact, FactionId, Flag, Numbered

Approach = Literal["ally", "attack"]


@dataclass(frozen=True)
class Loan:
    debtor: Annotated[str, Field(alias="by")]
    creditor: Annotated[str, Field(alias="to")]
    ducats: int  # the sum to repay
    due: int  # the turn of repayment
    called: bool = False  # it has fallen due, and become a to-do


@dataclass(frozen=True)
class Arrears:
    """One turn's upkeep that a nation has not yet paid."""

    units: Amounts
    graft: Annotated[int, Field(alias="times")]  # 2 if that turn had graft, or else 1


@dataclass(frozen=True)
class Fate:
    """A leader's death, capture, rental or arrival."""

    dead: bool = False
    captor: str | None = None
    renter: str | None = None
    until: int = 0  # the last turn of the rent
    arrived: bool = False  # a Buccaneer Leader has reached a Caribbean port


@dataclass(frozen=True)
class CapturedTown:
    holder: Annotated[str, Field(alias="by")]
    turn: int  # the turn of its capture
    taken_from: Annotated[str | None, Field(alias="from")]  # None for Spain or Portugal
    frees: str | None  # the area of which it was the last free town
    abandoned: Annotated[bool, Field(alias="left")] = False
    # The town's area, which is asked when it is abandoned. None if the players did not say.
    area: Annotated[str | None, Field(alias="in")] = ""


@dataclass(frozen=True)
class Hold:
    """The units that hold a captured town."""

    force: Amounts
    on_sheet: bool  # all these units were on the sheet of the town's area
    works_mine: bool  # its mine is counted among the holder's


@dataclass(frozen=True)
class Assault:
    """One nation's attack on a town in this turn."""

    party: Amounts  # the attackers who are left, once they have won
    by_sea: bool = False


@dataclass(frozen=True)
class Treasure:
    """The gold at stake in a raid on the treasure fleet."""

    printed: int  # the gold on the table of 27.11
    doubled: bool
    by_buccaneers: bool


@dataclass(frozen=True)
class Target:
    """The town, area or stack that Spain attacks, as far as it is known."""

    town: str | None = None
    area: str | None = None
    stack: Amounts | None = None
    is_settlement: bool = False  # a land attack follows if its ships are sunk
    treasure: Treasure | None = None


@dataclass(frozen=True)
class Stack:
    """An occupied hex, as it was at the last land attrition roll."""

    level: int
    has_pathfinder: bool = False


@dataclass(frozen=True)
class Settlements:
    """The least and the most hexes that a nation's colonists can be in, within one area."""

    least: int
    most: int
    colonists: int  # how many it had there when this was known


@dataclass(frozen=True)
class Pathfinders:
    """A nation's pathfinders in one area. The players give a number, and no names."""

    count: int
    among: tuple[str, ...]  # all the nation's pathfinders at the time that these were seen


@dataclass(frozen=True)
class Expedition:
    """One row of a nation's expedition log (SPI 6.71)."""

    ships: Amounts
    cargo: Amounts
    bounds: int  # those bought for it
    to: str  # an area, or "europe"
    start: str = "europe"
    leader: str = ""
    charters: int = 0
    ashore: Amounts = field(default_factory=dict)  # the part of its cargo that has landed
    landed_in: str = ""  # where it last landed, or "ships" if its owner kept all aboard
    sailed_out: int | None = None  # the bounds of the initial naval phase, once it has rolled
    sailed_home: int | None = None  # those of the final naval phase
    has_banked: bool = False  # the gold that it carried is in the treasury


# The nations that have done something in a turn: "taxes", "upkeep", "uprising/AREA" and so on.
DONE = Fact[tuple[str, ...], int, str]("done/{turn}/{what}", Carry.MEMBERS)

# Money

# Ducats by category. With the opening treasury, a nation's books add up to its treasury.
BOOKS = Fact[Amounts, FactionId, int]("books/{nation}/{turn}", Carry.DIFFERENCE)
LOANS = Numbered[Loan]("loan/{number}")
ARREARS = Fact[Arrears, FactionId, int]("arrears/{nation}/{turn}")
LOOT = Count[FactionId]("count/looted/{nation}")  # how much of its gold was taken, and not mined
FISHERIES_CLOSED_BY = Fact[str]("fisheries-closed")
FISHERIES_ON_SHEET = Flag[()]("fisheries-on-sheet")  # the closer's sheet had it on Newfoundland
FISHERIES_LEFT_OPEN = Flag[FactionId]("fisheries-left-open/{nation}")  # it chose not to close them

# Units, by nation and kind

ABOARD = Count[FactionId, str]("aboard/{nation}/{kind}")
LOST_SOMEWHERE = Count[FactionId, str]("lost-somewhere/{nation}/{kind}")  # with no area named

# Expeditions

PLANNED = Fact[tuple[Expedition, ...], FactionId]("secret/{nation}/expeditions")
# The bounds that an expedition last sailed on a route. The phase is "out" or "home".
USUAL_BOUNDS = Fact[int, str, str, str]("usual-bounds/{phase}/{start}/{to}")

# People

FATE = Fact[Fate, str]("leader/{leader}")
MISSIONARIES = Fact[tuple[int, ...]]("missionaries")  # the rating of each one on the map
MISSIONARIES_IN = Fact[tuple[int, ...], str]("missionaries-in/{area}")  # the rating of each one
PATHFINDERS_IN = Fact[Pathfinders, FactionId, str]("pathfinders-in/{nation}/{area}")
OUTLAWED = Flag[FactionId]("outlawed/{nation}")  # it has outlawed buccaneering

# The map

NATIVE_LEVEL = Fact[int, str]("natives/{area}")  # stored once it differs from the map
# The turns in which a nation may attack an area's natives.
MAY_ATTACK = Fact[tuple[int, ...], FactionId, str]("may-attack/{nation}/{area}", Carry.MEMBERS)
STACKS = Fact[tuple[Stack, ...], FactionId, str]("stacks/{nation}/{area}")
SETTLEMENTS_SAID = Fact[Settlements, FactionId, str]("settlements/{nation}/{area}")
# The colonists in each hex that has no mine, as the players last gave them for income
SPREAD = Fact[tuple[int, ...], FactionId, str]("spread/{nation}/{area}")
SETTLEMENTS_ROLLED = Fact[Settlements, FactionId, str]("settlements-rolled/{nation}/{area}")
PORT = Fact[bool, FactionId, str]("port/{nation}/{area}")
COAST = Fact[bool, str]("coast/{area}")
CONTROLLED_BY = Fact[str, str]("control/{area}")  # as the players have said
UNCONTROLLED = Flag[str]("uncontrolled/{area}")  # the players have said that nobody controls it
CONTROLLED_BY_LEDGER = Fact[str, str]("control-by-ledger/{area}")
# The areas that a nation might have controlled when the players set its count of areas.
ANSWERED_BY_COUNT = Fact[tuple[str, ...], FactionId]("areas-answered/{nation}")
SCORED_BY_LEDGER = Flag[()]("scored-by-ledger")  # a game that ended without it keeps its result
DISCOVERED_BY = Fact[str, str]("discovered/{place}")
SCORED_FOR_CAPE = Flag[FactionId]("cape/{nation}")
TOWN = Fact[CapturedTown, str]("town/{town}")
HOLD = Fact[Hold, str]("town-hold/{town}")
TOWN_MINE = Fact[Literal["working", "none"], str]("town-mine/{town}")  # as the players have said
TARGET = Fact[Target, str]("spanish-target/{owed}")  # by the key of the attack's to-do
WAR = Flag[FactionId, str]("war/{nation}/{enemy}")  # with "spain" or "portugal"

# This turn only

EVENTS = Fact[tuple[str, ...], FactionId]("turn/events/{nation}")
COLONISTS_ROLLED = Fact[int, FactionId](
    "turn/colonists/{nation}"
)  # before events and the variant's -1
APPROACH = Fact[Approach, FactionId, str]("turn/approach/{nation}/{area}")  # to the area's natives
ASSAULT = Fact[Assault, FactionId, str]("turn/assault/{nation}/{town}")
LOOTED_BY = Fact[str, str]("turn/looted/{town}")
LANDED_IN = Fact[str, FactionId, str]("turn/landed/{nation}/{kind}")  # the area of its last landing
SHIPS_BUILT = Count[FactionId]("turn/ships-built/{nation}")  # in the New World
EXPEDITIONS = Fact[tuple[Expedition, ...], FactionId]("turn/expeditions/{nation}")  # under sail
BOUNDS_SAILED = Count[FactionId]("turn/bounds-sailed/{nation}")  # by ships on no log sheet

THIS_TURN_ONLY = (
    EXPEDITIONS,
    BOUNDS_SAILED,
    LANDED_IN,
    SHIPS_BUILT,
    EVENTS,
    COLONISTS_ROLLED,
    APPROACH,
    ASSAULT,
    LOOTED_BY,
)
