"""The inputs of land and naval battles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Annotated, ClassVar

from tracker.games.conquest.combat.dice import NAVAL_ROUNDS, SYMBOLS, TROOPS
from tracker.games.conquest.season import players, rounds
from tracker.rules.battles.rounds import NO_RETREAT, RETREAT
from tracker.rules.fields import (
    Dice,
    Each,
    Faction,
    Force,
    Given,
    Number,
    Rounds,
    Units,
    YesNo,
    by_round,
)
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

LETTERS = (("c", "cavalry"), ("p", "catapult"))
GALLEYS = ("galley",)
SUPPORTS = ("leader", "city", "training")
ALLYS_FORCE = "with-"  # these begin the keys of an ally's fields
ALLYS_LOSSES = "losses-"


def army(label: str, stop: bool = False) -> Units:
    kinds = (*TROOPS, "leader", "city", "training")
    letters = (*LETTERS, ("l", "leader"), ("y", "city"))
    text = "As in: 8i2c1l"
    return Units(
        label, kinds, grows=TROOPS, letters=letters, supports=SUPPORTS, stop=stop, help=text
    )


def navy(label: str, stop: bool = False) -> Units:
    kinds = (*GALLEYS, "training", "leader")
    text = "As in: 3 galleys, or just 3"
    return Units(label, kinds, most=24, grows=GALLEYS, supports=SUPPORTS, stop=stop, help=text)


def symbols(label: str) -> Dice:
    return Dice(
        label,
        (*SYMBOLS, "blank"),
        (("i", "infantry"), *LETTERS, ("g", "galley"), ("b", "blank")),
        "a die shows i, c, p, g or b",
        stop=True,
        help="Type a letter for each die, or leave it empty and the tracker rolls",
    )


@dataclass
class LostTroops(Units):
    """A field for losses, which offers only the kinds that were brought to the battle."""

    army: str = ""  # the input that has those units

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        brought = given.get(self.army, {})
        forces = brought.values() if self.army == "allied" else [brought]
        return {kind: kind for kind in TROOPS if any(force.get(kind) for force in forces)}

    def hint(self) -> str:
        return ""


def lost_troops(label: str, army: str) -> Rounds:
    text = "The units to lose, if not the cheapest"
    return by_round(LostTroops(label, TROOPS, letters=LETTERS, army=army, help=text))


def lost_galleys(label: str) -> Rounds:
    """Make the field for lost galleys, which is asked only where allies share the losses."""
    galleys = by_round(Units(label, GALLEYS, help="This player's share of the side's losses"))
    return replace(galleys, when=lambda table, given: bool(given.get("allies")))


def only_enemy(table: Table, given: Given) -> str | None:
    found = players.enemies(table, given)
    return found[0] if len(found) == 1 else None


def attacker_is_open(table: Table, given: Given) -> bool:
    return not table.standalone and not rounds.in_round(table)


def may_join(table: Table, given: Given) -> list[str]:
    """List the allies of both players, if this season's alliances are known."""
    by = given.get("by")
    against = given.get("against")
    attacking = players.allies_of(table, by)
    if against in attacking:
        return []
    return attacking + players.allies_of(table, against)


def joined(table: Table, given: Given) -> list[str]:
    return list(dict.fromkeys(given.get("allies", ())))


def may_be_in_city(table: Table, given: Given) -> bool:
    has_city = "against" in given and table.count(given["against"], "cities") > 0
    return has_city and "city" not in given.get("defender", {})


Allies = Annotated[
    list[str],
    Faction(
        "Allies who join",
        may_join,
        many=True,
        stop=True,
        when=lambda table, given: bool(may_join(table, given)),
        help="Name any who join either side, or leave it empty",
    ),
]


# Each list has one item a round, which is None if nothing was typed for that round.
Throws = list[list[str] | None]
Counts = list[int | None]
Losses = list[Force | None]


class Sides(Inputs):
    by: Annotated[
        str | None, Faction("Who attacks", fill=rounds.acting, stop_if=attacker_is_open)
    ] = None
    against: Annotated[
        str | None,
        players.Likely(
            "Against whom",
            players.enemies,
            fill=only_enemy,
            stop_if=lambda table, given: only_enemy(table, given) is None,
        ),
    ] = None


class RoundInputs(Inputs):
    attacker_rolls: Annotated[Throws, by_round(symbols("Attacker's dice"))] = []
    defender_rolls: Annotated[Throws, by_round(symbols("Defender's dice"))] = []
    attacker_hits: Annotated[Counts, by_round(Number("Or attacker's hits", high=40))] = []
    defender_hits: Annotated[Counts, by_round(Number("Or defender's hits", high=40))] = []


class Armies(Sides):
    attacker: Annotated[Force, army("Attacker's army")]
    defender: Annotated[Force, army("Defender's army")]
    defender_city: Annotated[
        bool,
        YesNo("In Defender's city", stop=True, when=may_be_in_city, help="Leave it empty for no"),
    ] = False
    allies: Allies = []
    allied: Annotated[
        Mapping[str, Force], Each(army("brings", stop=True), joined, prefix=ALLYS_FORCE)
    ]


class Fleets(Sides):
    attacker: Annotated[Force, navy("Attacker's fleet")]
    defender: Annotated[Force, navy("Defender's fleet")]
    allies: Allies = []
    allied: Annotated[
        Mapping[str, Force], Each(navy("brings", stop=True), joined, prefix=ALLYS_FORCE)
    ]


class Land(RoundInputs, Armies):
    most_rounds: ClassVar[float] = inf
    attacker_losses: Annotated[Losses, lost_troops("Attacker loses", "attacker")] = []
    defender_losses: Annotated[Losses, lost_troops("Defender loses", "defender")] = []
    allied_losses: Annotated[
        Mapping[str, Losses], Each(lost_troops("loses", "allied"), joined, prefix=ALLYS_LOSSES)
    ]
    retreat: Annotated[str, RETREAT] = NO_RETREAT


class Naval(RoundInputs, Fleets):
    most_rounds: ClassVar[float] = NAVAL_ROUNDS
    attacker_losses: Annotated[Losses, lost_galleys("Attacker loses")] = []
    defender_losses: Annotated[Losses, lost_galleys("Defender loses")] = []
    allied_losses: Annotated[
        Mapping[str, Losses], Each(lost_galleys("loses"), joined, prefix=ALLYS_LOSSES)
    ]


Battle = Land | Naval
