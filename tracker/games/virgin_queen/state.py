"""Everything that a game of Virgin Queen keeps, beyond its tracks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tracker.rules import impulses
from tracker.state.facts import Amounts, Carry, Count, Fact, FactionId, Flag, Numbered

MaryIs = Literal["free", "captured", "executed", "dead"]
InformantIs = Literal["active", "neutralised"]
Calling = Literal["writer", "painter", "architect", "artist", "scientist"]


@dataclass(frozen=True)
class Activation:
    """The alliance under which a major power with no player is run (SB p. 12)."""

    ally: FactionId
    baseline: int  # the VP from which its ally's gain or loss is measured


@dataclass(frozen=True)
class Betrothal:
    by: FactionId  # the groom's power
    with_: FactionId  # the bride's
    ratings: tuple[int, int]  # of eligibility
    names: str
    festivities: bool
    turn: int
    royals: tuple[str, ...] = ()  # the groom and the bride, if they were betrothed by name


@dataclass(frozen=True)
class Protege:
    """A sponsored artist or scientist."""

    by: FactionId
    kind: Calling
    rating: int
    name: str
    bonus: int  # every modifier but the rating
    turn: int
    includes: tuple[str, ...] = ()  # those of "prague", "observatory" and "isabella" in that bonus


@dataclass(frozen=True)
class EarlyEntry:
    """An entry that may belong to the event of a card that is entered after it."""

    form: str
    inputs: Mapping[str, str]
    card: str = ""  # that has claimed it


@dataclass(frozen=True)
class ForeignWar:
    began: int  # the enemy's units at first
    left: int


@dataclass(frozen=True)
class TurnAwards:
    paris: str  # the power that holds it, or "none"
    double: bool  # Paris is worth 2 VP
    central_europe: bool


DEALT = Fact[str, FactionId]("dealt/{power}")  # this turn's deal, in words

# The Action Phase
IMPULSE = impulses.IMPULSE
PASSES = impulses.PASSES
SPENDER = Fact[FactionId]("play/spender", Carry.POSITION)  # it has played its card, and acts on
CARD_CP = Count[()]("cards/cp", Carry.REPLACE)  # that its card gives it
CP_SPENT = Count[()]("cards/cp-spent")  # in this impulse, on actions that are recorded
MISSES_IMPULSE = Flag[FactionId]("cards/misses-impulse/{power}")

# What events leave behind
DICE_CARD = Fact[FactionId, str]("cards/dice/{card}")  # who played it, until its dice are rolled
SEQUEL_DUE = Fact[tuple[FactionId, int], str]("cards/sequel/{card}")  # who played it, and the part
EARLY_ENTRY = Fact[EarlyEntry, int]("cards/early/{entry}")
LASTING = Fact[str, int, str]("cards/lasting/{turn}/{effect}")  # in words
LATER_CARDS = Count[int, FactionId]("cards/later/{turn}/{power}")  # extra, in that turn's deal

# Diplomacy. The two powers of a pair are in impulse order.
WAR = Flag[FactionId, FactionId]("war/{one}/{other}")
ALLIANCE = Flag[FactionId, FactionId]("alliance/{one}/{other}")
ACTIVATED = Fact[Activation, FactionId]("activated/{power}")
NEW_HAND = Fact[str, FactionId]("new-hand/{power}")  # the impulse in which its activation dealt it
MINOR_ALLY = Fact[FactionId, str]("minor-ally/{minor}")
MINOR_RESOLVED = Flag[str]("minor-resolved/{minor}")  # its status has been rolled this turn
PORTUGAL_ENTERED = Flag[()]("portugal-entered")  # its influence markers have been placed
MINOR_WAR = Flag[str, FactionId]("minor-war/{minor}/{power}")
SHUT_OUT = Flag[str, FactionId]("shut-out/{minor}/{power}")  # it declared war, and lost its marker
MAY_INTERVENE = Fact[tuple[FactionId, ...], str]("may-intervene/{minor}")  # the winner first
PEACE_MADE = Fact[int, FactionId, FactionId]("peace-made/{one}/{other}")  # the turn of the peace
EXCOMMUNICATED = Flag[()]("excommunicated")
GIFTS = Fact[Amounts, int, FactionId, FactionId]("gifts/{turn}/{giver}/{taker}", Carry.DIFFERENCE)
LOAN = Fact[Amounts, FactionId, FactionId]("loan/{lender}/{borrower}", Carry.DIFFERENCE)

# The powers that have preyed on a zone this turn.
PIRATES = Fact[tuple[FactionId, ...], str]("piracy-zone/{zone}", Carry.MEMBERS)

CAPTIVE = Fact[FactionId, str]("captive/{leader}")  # who holds an army leader
FOREIGN_WAR = Fact[ForeignWar, FactionId]("foreign-war/{power}")
COLONIES = Count[FactionId]("count/colonies/{power}")
CAPTAIN_LOST = Flag[str]("captain-lost/{captain}")  # he has been removed from the game
SUEZ_FAILURES = Count[()]("count/suez-failures")
SUEZ_BUILT = Flag[()]("suez-canal")

# Keys
DUTCH_UNREST = Count[()]("count/dutch-unrest")  # how many of the Protestant's in unrest are Dutch
KEY_RELIGION = Fact[Literal["known", "in doubt"], str]("key-religion/{key}")

# Religion and espionage
LEAGUE_FORMED = Flag[()]("catholic-league")
LEAGUE_TURN = Fact[int]("catholic-league-turn")  # the turn in whose winter it formed
LAST_REBELLION = Fact[tuple[int, int], str]("last-rebellion/{area}")  # its turn and impulse
MARY = Fact[MaryIs]("mary")
MARY_AVENGED = Fact[int]("mary-avenged")  # the turn of Elizabeth's death
INFORMANT = Fact[InformantIs, FactionId, FactionId]("informant/{owner}/{target}")
PLANTED = Fact[tuple[int, int], FactionId, FactionId]("planted/{owner}/{target}")  # turn, impulse
BATTLE_RATING = Fact[int, str]("battle-rating/{leader}")  # as typed for an assassination
CIPHER_KEY = Flag[FactionId, FactionId]("cipher-key/{owner}/{target}")
JESUITS = Count[()]("count/jesuits")  # in England
JESUITS_WAITING = Fact[int]("waiting/jesuits")  # on Spain's card
FORTRESSES_WAITING = Fact[int]("waiting/fortresses")  # on Spain's card
DOUAI = Flag[()]("douai")  # the English College has been played

# Marriage and patronage
BETROTHED = Numbered[Betrothal]("betrothed/{number}")
QUEEN_INELIGIBLE = Flag[()]("queen-ineligible")
SPONSORED = Numbered[Protege]("sponsored/{number}")
MARKERS_TAKEN = Count[str, int]("count/markers/{calling}/{vp}")
SCIENCE_BONUSES_TAKEN = Count[()]("count/science-bonuses")
SCIENCE_OWNER = Fact[FactionId, str]("science/{bonus}")

# Rulers and royals
RULER = Fact[str, FactionId]("ruler/{power}")  # a row of the table of rulers
DEAD = Flag[str]("dead/{person}")
ROYALS_SET_UP = Flag[()]("royals/set-up")  # without it, every rating is in doubt
ROYALS_NAMED = Flag[()]("royals/named")  # the players have betrothed by name, or aged them
ELIGIBILITY = Fact[int, str]("eligibility/{royal}")  # if it has changed from the printed one
ELIGIBILITY_IN_DOUBT = Flag[str]("eligibility-in-doubt/{royal}")  # he missed an ageing roll
ROYAL_RETURNS = Fact[int, str]("royal-returns/{royal}")  # the turn in which they come back
AGED = Flag[int]("aged/{turn}")
PHILIPS_PROMISE_SETTLED = Flag[()]("philips-promise")
ISABELLAS_PATRON = Fact[FactionId]("isabella")
PRAGUE_LOST = Flag[()]("prague-lost")  # Rudolf has married or died

# Victory points
BONUS_VP = Fact[Amounts, FactionId]("bonus/{power}", Carry.DIFFERENCE)  # by their names
TURN_TOTALS = Fact[Amounts, int]("history/{turn}")  # by power, at its end
LAST_AWARDS = Fact[TurnAwards]("last-awards")
