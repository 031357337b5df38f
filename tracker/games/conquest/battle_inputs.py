"""What players give for a battle."""

from dataclasses import dataclass
from math import inf
from typing import Annotated, ClassVar

from tracker.games.conquest import rounds
from tracker.games.conquest.combat import NAVAL_ROUNDS, SYMBOLS, TROOPS
from tracker.rules.fields import Choice, Dice, Faction, Force, Number, Units, by_round, others
from tracker.rules.procedure import Inputs

LETTERS = (("c", "cavalry"), ("p", "catapult"))


def army(label: str) -> Units:
    kinds = (*TROOPS, "leader", "city", "training")
    letters = (*LETTERS, ("y", "city"))
    text = "With any allies' units. 8c2p1l is a starting army"
    return Units(label, kinds, grows=TROOPS, letters=letters, help=text)


def navy(label: str) -> Units:
    text = "With any allies' galleys. 3t1 has a training card"
    return Units(label, ("galley", "training", "leader"), most=24, grows=("galley",), help=text)


def symbols(label: str) -> Dice:
    return Dice(
        label,
        (*SYMBOLS, "blank"),
        (("i", "infantry"), *LETTERS, ("g", "galley"), ("b", "blank")),
        "a die shows i, c, p, g or b",
        stop=True,
        help="One key a die, or empty for the app to roll",
    )


def chosen_losses(label: str) -> Units:
    return Units(label, TROOPS, letters=LETTERS, help="If not the cheapest")


# Each has an item for each round, which is None where that round was left open.
Throws = list[list[str] | None]
Counts = list[int | None]
Losses = list[Force | None]


class Sides(Inputs):
    by: Annotated[str | None, Faction("Player", fill=rounds.acting)] = None
    against: Annotated[str | None, Faction("Against", others, stop=True)] = None


class Fought(Inputs):
    attacker_rolls: Annotated[Throws, by_round(symbols("Attacker's dice"))] = []
    defender_rolls: Annotated[Throws, by_round(symbols("Defender's dice"))] = []
    attacker_hits: Annotated[Counts, by_round(Number("Or attacker's hits", high=40))] = []
    defender_hits: Annotated[Counts, by_round(Number("Or defender's hits", high=40))] = []


class Armies(Sides):
    attacker: Annotated[Force, army("Attacker")]
    defender: Annotated[Force, army("Defender")]


class Fleets(Sides):
    attacker: Annotated[Force, navy("Attacker")]
    defender: Annotated[Force, navy("Defender")]


class Land(Fought, Armies):
    most_rounds: ClassVar[float] = inf
    attacker_losses: Annotated[Losses, by_round(chosen_losses("Attacker gives up"))] = []
    defender_losses: Annotated[Losses, by_round(chosen_losses("Defender gives up"))] = []
    retreat: Annotated[str, Choice("Retreat", ("no", "defender", "attacker"), asked=True)] = "no"


class Naval(Fought, Fleets):
    most_rounds: ClassVar[float] = NAVAL_ROUNDS


Battle = Land | Naval


@dataclass
class Side:
    """The inputs that belong to one side."""

    name: str  # "attacker" or "defender", which also begins the keys of its fields
    faction: str | None
    force: Force
    rolls: Throws
    hits: Counts
    losses: Losses

    @property
    def typed_rounds(self) -> int:
        return max(len(self.rolls), len(self.hits))


def sides_of(given: Battle) -> tuple[Side, Side]:
    attacker = Side(
        name="attacker",
        faction=given.by,
        force=given.attacker,
        rolls=given.attacker_rolls,
        hits=given.attacker_hits,
        losses=given.attacker_losses if isinstance(given, Land) else [],
    )
    defender = Side(
        name="defender",
        faction=given.against,
        force=given.defender,
        rolls=given.defender_rolls,
        hits=given.defender_hits,
        losses=given.defender_losses if isinstance(given, Land) else [],
    )
    return attacker, defender
