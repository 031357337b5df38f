"""The inputs of land and naval battles."""

from typing import Annotated

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import BUCCANEER_SHIP_LETTERS, SHIP_LETTERS
from tracker.games.conquistador.combat import at_sea, forces
from tracker.games.conquistador.common import Die
from tracker.games.conquistador.economy.gold import sunk_gold_field
from tracker.games.conquistador.expeditions.ships import BUCCANEER_SHIPS, SHIPS
from tracker.games.conquistador.expeditions.units import TROOPS
from tracker.rules.fields import (
    Choice,
    Faction,
    Force,
    Given,
    Lookup,
    Number,
    Options,
    Units,
    YesNo,
)
from tracker.rules.procedure import Inputs, InputsWithCells
from tracker.state.table import Table

LOST_ON_LAND = (*TROOPS, "colonist")
SOLDIER_LETTERS = (("s", "soldier"), ("b", "buccaneer"))


def columns(key: str) -> Lookup[Options]:
    return lambda table, given: table.printed(key).columns


def enemies(table: Table, given: Given) -> list[str]:
    return [*common.rivals(table, given), "spain"]


def has_carracks(table: Table, given: Given) -> bool:
    return "carrack" in given.get("attacker", {})


def may_be_from_the_sea(table: Table, given: Given) -> bool:
    return forces.may_invade(table) and not has_carracks(table, given)


def first_present(side: str, kinds: tuple[str, ...]) -> Lookup[str | None]:
    """Make a number alone count the first of these kinds that the side has."""
    return lambda table, given: next((x for x in kinds if given.get(side, {}).get(x)), None)


def losses(side: str, kinds: tuple[str, ...]) -> Units:
    return areas.losses_field(f"{side.capitalize()} loses", first_present(side, kinds))


class Sides(Inputs):
    by: Annotated[str | None, Faction("Attacking nation", stop=True, help="Optional")] = None
    against: Annotated[str | None, Faction("Against", enemies, stop=True, help="Optional")] = None


class DieAndLosses(InputsWithCells):
    die: Die = None
    modifier: Annotated[int, Number("Other modifiers", -6, 6)] = 0
    attacker_loses: Annotated[Force, losses("attacker", LOST_ON_LAND)] = {}
    defender_loses: Annotated[Force, losses("defender", LOST_ON_LAND)] = {}


def army_field(label: str) -> Units:
    kinds = (*TROOPS, "colonist", "natives", "leader", "carrack", "privateer")
    letters = (("k", "carrack"), ("c", "colonist"), *SOLDIER_LETTERS)
    text = "2 soldiers, or s2. Natives are allied points, and carracks support an invasion"
    return Units(
        label, kinds, letters=letters, stop=True, help=text, fill=forces.suggest_army(label.lower())
    )


def navy_field(label: str) -> Units:
    kinds = ("carrack", "caravel", "galleon", *TROOPS, *BUCCANEER_SHIPS, "leader", "privateer")
    letters = (*SHIP_LETTERS, ("s", "soldier"), *BUCCANEER_SHIP_LETTERS, ("b", "buccaneer"))
    return Units(label, kinds, letters=letters, stop=True, fill=forces.suggest_navy(label.lower()))


def expedition_field(side: str) -> Choice:
    def names(table: Table, given: Given) -> dict[str, str]:
        return forces.expedition_names(table, given, side)

    return Choice(
        f"{side.capitalize()}'s expedition",
        lambda table, given: names(table, given) | {at_sea.NO_EXPEDITION: "None of them"},
        "expedition",
        many=True,
        asked=True,
        when=lambda table, given: bool(names(table, given)),
        stop_if=lambda table, given: len(names(table, given)) > 1,
        help="Its number, or several if they share the hex",
    )


class Armies(Sides):
    area: Annotated[
        str | None,
        Choice(
            "Area",
            areas.names,
            "area",
            fill=forces.only_battlefield,
            stop_if=forces.should_ask_area,
            help="Where the losses are taken",
        ),
    ] = None
    attacker: Annotated[Force, army_field("Attacker")] = {}
    defender: Annotated[Force, army_field("Defender")]


class Fleets(Sides):
    seas: Annotated[bool, YesNo("In the Seas box", help="The Command of the Seas")] = False
    attacker_expedition: Annotated[list[str], expedition_field("attacker")] = []
    defender_expedition: Annotated[list[str], expedition_field("defender")] = []
    attacker: Annotated[Force, navy_field("Attacker")] = {}
    defender: Annotated[Force, navy_field("Defender")]


class Land(DieAndLosses, Armies):
    invasion: Annotated[bool, YesNo("From the sea", fill=has_carracks, stop_if=may_be_from_the_sea)]
    column: Annotated[str | None, Choice("Or the column", columns("land"), "column")] = None


class Naval(DieAndLosses, Fleets):
    attacker_loses: Annotated[Force, losses("attacker", SHIPS)] = {}
    defender_loses: Annotated[Force, losses("defender", SHIPS)] = {}
    attacker_gold: Annotated[int | None, sunk_gold_field("Attacker's gold lost")] = None
    defender_gold: Annotated[int | None, sunk_gold_field("Defender's gold lost")] = None
    column: Annotated[str | None, Choice("Or the column", columns("naval"), "column")] = None
