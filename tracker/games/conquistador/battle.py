"""Land, naval and invasion battles. Their result tables are on the map, so cells are asked for."""

import re
from fractions import Fraction
from math import ceil
from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import areas, common
from tracker.games.conquistador.common import Die
from tracker.rules import printed_tables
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
from tracker.rules.losses import in_order
from tracker.rules.pools import SIDES
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, Reading, procedure
from tracker.state import paths
from tracker.state.table import UNKNOWN, Table
from tracker.words import listed

SOLDIERS = ("soldier", "buccaneer")
SHIPS = ("caravel", "buccaneer-caravel", "carrack", "buccaneer-carrack")  # the usual order of loss
SOLDIER, CARAVEL, CARAVEL_DEFENCE, CARRACK, GALLEON = 4, 2, 4, 8, 50
NOTHING = "none"
LETTERS = (*areas.LETTERS, ("b", "buccaneer"))
ODDS = EveryRoll(apart=True, ignore=("attacker_loses", "defender_loses"))


def read_result(grid: str, text: str) -> str:
    """A1/2 D1/4 on land, A1 or D2* at sea, and E for all."""
    amount = r"[1-9]/[1-9]|E" if grid == "land" else r"(?:[1-9]|E)\*?"
    typed = re.sub(r"[\s,]", "", text.upper()).replace("ALL", "E")
    if typed in ("-", "—", "0", NOTHING.upper()):
        return NOTHING
    found = re.fullmatch(f"(A(?:{amount}))?(D(?:{amount}))?", typed)
    if not found or not typed or any(int(a) > int(b) for a, b in re.findall(r"(\d)/(\d)", typed)):
        example = "A1/2 D1/4" if grid == "land" else "A1 or D2*"
        raise Refusal(f"A result is written as {example}, DE or -, not {words.quoted(text)}.")
    return " ".join(filter(None, found.groups()))


def part_for(result: str, side: str) -> str:
    return next((x[1:].rstrip("*") for x in result.split() if x[0] == side[0].upper()), "0")


def count(force: Force, *kinds: str) -> int:
    return sum(force.get(kind, 0) for kind in kinds)


def columns(key: str) -> Lookup[Options]:
    return lambda table, given: table.printed(key).columns


def nations(table: Table, given: Given) -> list[str]:
    return [*common.rivals(table, given), "spain"]


class Sides(Inputs):
    by: Annotated[str | None, Faction("Attacking nation", stop=True, help="Optional")] = None
    against: Annotated[str | None, Faction("Against", nations, stop=True, help="Optional")] = None


class Rolled(Reading):
    die: Die = None
    modifier: Annotated[int, Number("Other modifiers", -6, 6)] = 0
    attacker_loses: Annotated[Force, areas.losses("Attacker loses")] = {}
    defender_loses: Annotated[Force, areas.losses("Defender loses")] = {}


def army(label: str) -> Units:
    kinds = (*SOLDIERS, "colonist", "natives", "leader", "carrack", "privateer")
    text = "Natives are allied points, and carracks support an invasion"
    return Units(label, kinds, letters=LETTERS[1:4] + LETTERS[-1:], stop=True, help=text)


def navy(label: str) -> Units:
    kinds = ("carrack", "caravel", "galleon", *SOLDIERS, *SHIPS[1::2], "leader", "privateer")
    return Units(label, kinds, letters=areas.LETTERS[:2] + LETTERS[3:], stop=True)


class Armies(Sides):
    attacker: Annotated[Force, army("Attacker")] = {}
    defender: Annotated[Force, army("Defender")]


class Fleets(Sides):
    attacker: Annotated[Force, navy("Attacker")] = {}
    defender: Annotated[Force, navy("Defender")]


class Land(Rolled, Armies):
    invasion: Annotated[
        bool, YesNo("From the sea", fill=lambda t, g: "carrack" in g.get("attacker", {}))
    ]
    area: Annotated[str | None, Choice("Area", areas.names, "area", help="For the sheets")] = None
    column: Annotated[str | None, Choice("Or the column", columns("land"), "column")] = None


class Naval(Rolled, Fleets):
    seas: Annotated[bool, YesNo("In the Seas box", help="The Command of the Seas")] = False
    column: Annotated[str | None, Choice("Or the column", columns("naval"), "column")] = None


def find_column(table: Table, key: str, given: Land | Naval, attack: int, defence: int) -> str:
    if given.column:
        return given.column
    for side, strength in zip(SIDES, (attack, defence), strict=True):
        if not strength:
            raise Question(f"The {side} needs some strength.", side)
    ratio = f"{attack // defence}-1" if attack >= defence else f"1-{ceil(defence / attack)}"
    table.show(f"{attack} against {defence} is {ratio}")
    printed = table.printed(key).columns
    if ratio not in printed and key == "land":
        table.warn("That is off the table. Our sources lack the rule, so the end column is used.")
    at = printed.index(ratio) if ratio in printed else (attack > defence) * (len(printed) - 1)
    if isinstance(given, Naval) or given.invasion:
        shift = bool(given.attacker.get("privateer")) - bool(given.defender.get("privateer"))
        at = max(0, min(len(printed) - 1, at + shift))
        table.show(*[f"A privateer shifts it to {printed[at]}"] * bool(shift))
    return printed[at]


def consult(
    table: Table, key: str, given: Land | Naval, column: str, led: bool
) -> tuple[int, str | None]:
    """The modified roll, and its cell if that is known."""
    by = given.by or (given.against if given.against in table.factions else None)
    total = common.roll(table, given.die, by, (-led, "leader"), (given.modifier, "other"))
    place = common.locate(table, key, total, column)
    if (given.attacker_loses or given.defender_loses) and not table.answers:
        return total, None if table.cell(*place) == UNKNOWN else str(table.cell(*place))
    cell = printed_tables.wish(table, *place)
    return total, None if cell is None else str(cell)


def apply(table: Table, given: Land | Naval, usual: dict[str, Force] | None) -> dict[str, object]:
    """`usual` is None where the result is not known."""
    outcome: dict[str, object] = {}
    for side, nation in zip(SIDES, (given.by, given.against), strict=True):
        typed, lost = getattr(given, f"{side}_loses"), (usual or {}).get(side, {})
        if isinstance(given, Naval) and given.seas:
            lost = {f"seas-{kind}": n for kind, n in lost.items()}
        if nation in table.factions:
            area = given.area if isinstance(given, Land) else None
            ask = usual is None or bool(lost)
            areas.apply_losses(table, nation, area, lost, typed, ask, f"{side}-loses")
        if typed or lost:
            table.say(f"{side.capitalize()} loses {listed(typed or lost)}")
        outcome[f"{side}_loses"] = typed or lost
    attack = f"spanish-{table.narration.procedure}-{given.against}-{given.column}-"
    for number in list(table.under(paths.OWED + attack))[:1]:
        table.settle(attack + number)
    return outcome


def land_losses(force: Force, share: str) -> Force:
    """In a stack of colonists alone, each counts as a detachment."""
    kinds = SOLDIERS if count(force, *SOLDIERS) else ("colonist",)
    return in_order(force, kinds, ceil(count(force, *kinds) * Fraction(share.replace("E", "1"))))


def land_loser(given: Land, lost: dict[str, Force]) -> str | None:
    hurt = [side for side in SIDES if lost[side]]
    if len(hurt) < len(SIDES):
        return hurt[0] if hurt else None
    left = [count(getattr(given, s), *SOLDIERS) - count(lost[s], *SOLDIERS) for s in SIDES]
    return SIDES[left[0] > left[1]]


@procedure("Land battle or invasion", battle=True, odds=ODDS)
def land(table: Table, given: Land) -> Outcome:
    """Gives the column and the modified roll, then takes the printed cell or just the losses."""
    ours, theirs, by_sea = given.attacker, given.defender, given.invasion
    attack = SOLDIER * count(ours, *SOLDIERS) + count(ours, "carrack" if by_sea else "natives")
    defence = SOLDIER * count(theirs, *SOLDIERS) + count(theirs, "colonist")
    defence = 2 * defence if by_sea else defence + count(theirs, "natives")
    table.show(*["From the sea: the defence is doubled, and allies do not count."] * by_sea)
    column = find_column(table, "land", given, attack, defence)
    led = bool(ours.get("leader")) and (by_sea or given.against == "spain")
    table.hint(
        "A leader counts only from the sea, or against=spain." * (count(ours, "leader") > led)
    )
    total, result = consult(table, "land", given, column, led)
    table.say(
        f"{'Invasion' if by_sea else 'Land battle'} at {column}, roll {total}: {result or '?'}"
    )
    lost = loser = None
    if result:
        lost = {side: land_losses(getattr(given, side), part_for(result, side)) for side in SIDES}
        if given.against == "spain":
            lost["defender"].pop("colonist", None)
        if ours and (loser := land_loser(given, lost)):
            table.show(f"The {loser} retreats a hex. Two colonists may be lost for one soldier.")
    return {"column": column, "roll": total, "result": result, "loser": loser} | apply(
        table, given, lost
    )


def at_sea(force: Force, caravel: int) -> int:
    ships = caravel * count(force, *SHIPS[:2]) + CARRACK * count(force, *SHIPS[2:])
    return ships + SOLDIER * count(force, *SOLDIERS)


@procedure("Naval battle", battle=True, odds=ODDS)
def naval(table: Table, given: Naval) -> Outcome:
    """Ships and the soldiers aboard. A galleon fleet defends with 50, and loses gold, not ships."""
    ours, theirs = given.attacker, given.defender
    if ours.get("galleon"):
        raise Refusal("A galleon fleet never attacks.", "attacker")
    defence = at_sea(theirs, CARAVEL_DEFENCE) + GALLEON * count(theirs, "galleon")
    column = find_column(table, "naval", given, at_sea(ours, CARAVEL), defence)
    total, result = consult(table, "naval", given, column, bool(ours.get("leader")))
    table.say(f"Naval battle at {column}, roll {total}: {result or '?'}")
    lost = None
    if result:
        ships = {side: part_for(result, side).replace("E", "999") for side in SIDES}
        lost = {side: in_order(getattr(given, side), SHIPS, int(ships[side])) for side in SIDES}
        if "*" in result:
            table.show("The winner may take one lost ship, with its cargo, as a prize.")
        if theirs.get("galleon") and ships["defender"] != "0":
            loss = f"D{ships['defender']}" if int(ships["defender"]) < 4 else "DE"
            sides = {key: getattr(given, key) or "" for key in ("by", "against")}
            table.owe(
                "galleon-raid",
                f"A galleon fleet's gold, at {loss}",
                "galleon-raid",
                loss=loss,
                **sides,
            )
    return {"column": column, "roll": total, "result": result} | apply(table, given, lost)
