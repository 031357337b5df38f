"""Land, naval and invasion battles. Their result tables are on the map, so cells are asked for."""

import re
from fractions import Fraction
from math import ceil
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, board, common, forces, outcomes, prizes, units
from tracker.games.conquistador.areas import BUCCANEER_SHIP_LETTERS, SHIP_LETTERS
from tracker.games.conquistador.common import Die, modifier_if
from tracker.games.conquistador.ships import CARAVELS, CARRACKS, SHIPS
from tracker.rules import boards, printed_tables, ratios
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
from tracker.state.table import UNKNOWN, Table

SOLDIERS = ("soldier", "buccaneer")
SOLDIER_LETTERS = (("s", "soldier"), ("b", "buccaneer"))

# Combat strengths
SOLDIER = 4  # 26.1
CARAVEL_ATTACK = 2  # SPI 7.11
CARAVEL_DEFENCE = 4
CARRACK = 8  # SPI 7.12
GALLEON_DEFENCE = 50  # 7.1.3

# In a result
NOTHING = "none"
ELIMINATED = "E"

ODDS = EveryRoll(apart=True, ignore=("attacker_loses", "defender_loses"))

Losses = dict[str, Force]  # by side


def read_result(grid: str, text: str) -> str:
    """A1/2 D1/4 on land, A1 or D2* at sea, and E for all."""
    amount = r"[1-9]/[1-9]|E" if grid == "land" else r"(?:[1-9]|E)\*?"
    typed = re.sub(r"[\s,]", "", text.upper()).replace("ALL", ELIMINATED)
    if typed in ("-", "—", "0", NOTHING.upper()):
        return NOTHING
    found = re.fullmatch(f"(A(?:{amount}))?(D(?:{amount}))?", typed)
    fractions = re.findall(r"(\d)/(\d)", typed)
    is_above_one = any(int(top) > int(bottom) for top, bottom in fractions)
    if not found or not typed or is_above_one:
        example = "A1/2 D1/4" if grid == "land" else "A1 or D2*"
        raise Refusal(f"A result is written as {example}, DE or -, not {words.quoted(text)}.")
    return " ".join(part for part in found.groups() if part)


def part_for(result: str, side: str) -> str:
    """What one side loses: of "A1/2 D1/4", the defender's part is "1/4"."""
    letter = "A" if side == "attacker" else "D"
    for part in result.split():
        if part.startswith(letter):
            return part.removeprefix(letter).rstrip("*")
    return "0"


def count(force: Force, *kinds: str) -> int:
    return sum(force.get(kind, 0) for kind in kinds)


def columns(key: str) -> Lookup[Options]:
    return lambda table, given: table.printed(key).columns


def enemies(table: Table, given: Given) -> list[str]:
    return [*common.rivals(table, given), "spain"]


def has_carracks(table: Table, given: Given) -> bool:
    return "carrack" in given.get("attacker", {})


def may_be_from_the_sea(table: Table, given: Given) -> bool:
    return forces.may_invade(table) and not has_carracks(table, given)


class Sides(Inputs):
    by: Annotated[str | None, Faction("Attacking nation", stop=True, help="Optional")] = None
    against: Annotated[str | None, Faction("Against", enemies, stop=True, help="Optional")] = None


class Rolled(Reading):
    die: Die = None
    modifier: Annotated[int, Number("Other modifiers", -6, 6)] = 0
    attacker_loses: Annotated[Force, areas.losses("Attacker loses")] = {}
    defender_loses: Annotated[Force, areas.losses("Defender loses")] = {}


def army(label: str) -> Units:
    kinds = (*SOLDIERS, "colonist", "natives", "leader", "carrack", "privateer")
    letters = (("k", "carrack"), ("c", "colonist"), *SOLDIER_LETTERS)
    text = "Natives are allied points, and carracks support an invasion"
    return Units(
        label, kinds, letters=letters, stop=True, help=text, fill=forces.army(label.lower())
    )


def navy(label: str) -> Units:
    buccaneer_ships = ("buccaneer-caravel", "buccaneer-carrack")
    kinds = ("carrack", "caravel", "galleon", *SOLDIERS, *buccaneer_ships, "leader", "privateer")
    letters = (*SHIP_LETTERS, ("s", "soldier"), *BUCCANEER_SHIP_LETTERS, ("b", "buccaneer"))
    return Units(label, kinds, letters=letters, stop=True, fill=forces.navy(label.lower()))


class Armies(Sides):
    area: Annotated[
        str | None,
        Choice(
            "Area",
            areas.names,
            "area",
            fill=forces.only_battlefield,
            stop_if=forces.is_area_wanted,
            help="For the sheets",
        ),
    ] = None
    attacker: Annotated[Force, army("Attacker")] = {}
    defender: Annotated[Force, army("Defender")]


class Fleets(Sides):
    seas: Annotated[bool, YesNo("In the Seas box", help="The Command of the Seas")] = False
    attacker: Annotated[Force, navy("Attacker")] = {}
    defender: Annotated[Force, navy("Defender")]


class Land(Rolled, Armies):
    invasion: Annotated[bool, YesNo("From the sea", fill=has_carracks, stop_if=may_be_from_the_sea)]
    column: Annotated[str | None, Choice("Or the column", columns("land"), "column")] = None


class Naval(Rolled, Fleets):
    column: Annotated[str | None, Choice("Or the column", columns("naval"), "column")] = None


def sides(table: Table, given: Land | Naval) -> tuple[str | None, str | None]:
    """Spain attacks on a column, with no force."""
    is_spanish = given.column and not given.attacker and given.against in table.factions
    return given.by or ("spain" if is_spanish else None), given.against


def privateer_shift(given: Land | Naval) -> int:
    """A privateer moves the odds one column in his favour (SPI 15.45)."""
    if isinstance(given, Land) and not given.invasion:
        return 0
    shift = 0
    if given.attacker.get("privateer"):
        shift += 1
    if given.defender.get("privateer"):
        shift -= 1
    return shift


def find_column(table: Table, key: str, given: Land | Naval, attack: int, defence: int) -> str:
    if given.column:
        return given.column
    ratios.compare(table, attack, defence)
    ratio = ratios.odds_ratio(attack, defence)  # SPI 8.25, 11.12
    table.show(f"{attack} against {defence} is {ratio}")
    printed = table.printed(key).columns
    column = ratios.column_reached(printed, attack, defence)
    if column != ratio and key == "land":  # SPI 8.25 gives the end column only for naval combat
        table.warn("That is off the table, so the end column is used. Check your rules.")
    if shift := privateer_shift(given):
        column = ratios.shifted(printed, column, shift)
        boards.note(table, f"A privateer shifts it to {column}")
    return column


def consult(
    table: Table, key: str, given: Land | Naval, column: str, led: bool
) -> tuple[int, str | None]:
    """The modified roll, and its cell if that is known."""
    roller = given.by
    if roller is None and given.against in table.factions:
        roller = given.against
    leader = modifier_if(led, -1, "leader")  # 16.6.4
    modifiers = leader, (given.modifier, "other")
    board.show_column(table, key, column)
    ratios.show_dice(table, roller, given.die, modifiers)
    total = common.roll(table, given.die, roller, *modifiers)
    place = common.locate(table, key, total, column)
    ratios.show_row(table, place[1])
    if (given.attacker_loses or given.defender_loses) and not table.answers:
        board.show_cell(table, place)
        known = table.cell(*place)  # with the losses typed, there is no need to ask for it
        return total, None if known == UNKNOWN else str(known)
    cell = printed_tables.wish(table, *place)
    board.show_cell(table, place)
    return total, None if cell is None else str(cell)


def place_of(table: Table, given: Land | Naval, side: str, lost: Force) -> str | None:
    """Where a nation's losses come from."""
    if isinstance(given, Naval):
        return units.SHIPS
    if side == "attacker" and given.invasion and given.by:
        return forces.invaders_place(table, given.by, lost, given.area)
    return given.area


def in_the_seas(lost: Force) -> Force:
    """Ships in the Command of the Seas are counted apart (28.2)."""
    tracks = {"caravel": "seas-caravel", "carrack": "seas-carrack"}
    return {tracks.get(kind, kind): ships for kind, ships in lost.items()}


def apply_losses(table: Table, given: Land | Naval, usual: Losses | None) -> Losses:
    """Those that were typed, or else the usual ones, which are None if the result is not known."""
    outcome = {}
    for side, nation, typed in (
        ("attacker", given.by, given.attacker_loses),
        ("defender", given.against, given.defender_loses),
    ):
        suggested = usual[side] if usual else {}
        if isinstance(given, Naval) and given.seas:
            suggested = in_the_seas(suggested)
            typed = in_the_seas(typed)
        lost = typed or suggested
        if nation in table.factions:
            ask = usual is None or bool(suggested)
            place = place_of(table, given, side, lost)
            areas.apply_losses(table, nation, place, suggested, typed, ask, f"{side}-loses")
        boards.lose(table, side, {kind.removeprefix("seas-"): lost[kind] for kind in lost})
        outcome[f"{side}_loses"] = lost
    boards.say_losses(table)
    return outcome


def allied_points(table: Table, given: Land, nation: str | None, force: Force) -> int:
    points = forces.allies(table, nation, given.area, force)
    if points and "natives" not in force:
        boards.note(table, f"{table.name(str(nation))}'s native allies add {points}.")
    return points


def land_strengths(table: Table, given: Land) -> tuple[int, int]:
    """Of the attacker and the defender. A colonist counts 1, in defence only (SPI 11.13)."""
    attack = SOLDIER * count(given.attacker, *SOLDIERS)
    defence = SOLDIER * count(given.defender, *SOLDIERS) + count(given.defender, "colonist")
    if given.invasion:
        attack += count(given.attacker, "carrack")  # SPI 8.54
        defence *= 2  # SPI 8.53
    else:
        attack += allied_points(table, given, given.by, given.attacker)  # 23.10
        defence += allied_points(table, given, given.against, given.defender)
    return attack, defence


def land_losses(force: Force, part: str) -> Force:
    """A share of the soldiers, rounded up. With none, colonists count as such (SPI 11.21)."""
    kinds = SOLDIERS if count(force, *SOLDIERS) else ("colonist",)
    share = Fraction(1) if part == ELIMINATED else Fraction(part)
    return in_order(force, kinds, ceil(count(force, *kinds) * share))


def land_loser(given: Land, lost: Losses) -> str | None:
    """The only side with losses, else the weaker one left, else the attacker (SPI 11.23)."""
    hurt = [side for side in SIDES if lost[side]]
    if not hurt:
        return None
    if len(hurt) == 1:
        return hurt[0]
    attackers_left = count(given.attacker, *SOLDIERS) - count(lost["attacker"], *SOLDIERS)
    defenders_left = count(given.defender, *SOLDIERS) - count(lost["defender"], *SOLDIERS)
    return "defender" if attackers_left > defenders_left else "attacker"


# SPI 11.0, and SPI 8.5 for an invasion
@procedure("Land battle or invasion", battle=True, odds=ODDS)
def land(table: Table, given: Land) -> Outcome:
    """Gives the column and the modified roll, then takes the printed cell or just the losses."""
    armies = given.attacker, given.defender
    battle = boards.draw_up(table, sides(table, given), armies, (*SOLDIERS, "colonist"))
    if given.invasion:
        boards.note(table, "From the sea: the defence is doubled, and allies do not count.")
    column = find_column(table, "land", given, *land_strengths(table, given))

    leaders = count(given.attacker, "leader")
    leader_counts = given.invasion or given.against == "spain"  # 16.6.4
    if leaders and not leader_counts:
        boards.note(table, "A leader counts only from the sea, or against Spain.")
    led = prizes.leads(table, leaders > 0 and leader_counts, given.attacker)
    total, result = consult(table, "land", given, column, led)
    title = "Invasion" if given.invasion else "Land battle"
    table.say(f"{title} at {column}, roll {total}: {result or '?'}")

    usual = None
    loser = None
    if result:
        usual = {
            "attacker": land_losses(given.attacker, part_for(result, "attacker")),
            "defender": land_losses(given.defender, part_for(result, "defender")),
        }
        if given.attacker:  # Spain attacks on a column, with no force
            loser = land_loser(given, usual)
        if given.against == "spain":  # 27.3.4
            usual["defender"].pop("colonist", None)
    if loser == "defender" and given.against == "spain":  # 27.3.4
        falls = "The town falls: its soldiers are removed, and its colonists stay."
        table.show(falls)
        table.say("The town falls")
        battle.orders.append(falls)
    elif loser:  # SPI 11.22
        swap = "Two colonists may be lost for one soldier."
        table.show(f"The {loser} retreats a hex. {swap}")
        retreat = f"{battle.side(loser).subject} retreats a hex"
        table.say(retreat)
        battle.orders += [f"{retreat}.", swap]
    losses = apply_losses(table, given, usual)
    fought = outcomes.Fought.of(given, losses)
    beaten = loser if result else land_loser(given, fought.lost)
    outcomes.of_land(table, fought, given.area, given.invasion, beaten)
    return {"column": column, "roll": total, "result": result, "loser": loser} | losses


def naval_strength(force: Force, caravel: int) -> int:
    """Of the ships and the soldiers aboard, with a caravel's worth as given (SPI 8.25)."""
    ships = caravel * count(force, *CARAVELS) + CARRACK * count(force, *CARRACKS)
    return ships + SOLDIER * count(force, *SOLDIERS)


def naval_losses(force: Force, part: str) -> Force:
    """A result is a number of ships, which are lost with their cargo (SPI 8.31)."""
    ships = count(force, *SHIPS) if part == ELIMINATED else int(part)
    sunk = in_order(force, SHIPS, ships)
    return sunk | forces.drowned(force, sunk)


def owe_galleon_raid(table: Table, given: Naval, part: str) -> None:
    """A galleon fleet loses gold in place of ships (7.1.3)."""
    loss = f"D{part}" if part in ("1", "2", "3") else "DE"
    text = f"A galleon fleet's gold, at {loss}"
    sides = {"by": given.by or "", "against": given.against or ""}
    table.follow_up("galleon-raid", text, "galleon-raid", "never", loss=loss, **sides)


# SPI 8.0
@procedure("Naval battle", battle=True, odds=ODDS)
def naval(table: Table, given: Naval) -> Outcome:
    """Ships and the soldiers aboard. A galleon fleet defends with 50, and loses gold, not ships."""
    fleets = given.attacker, given.defender
    battle = boards.draw_up(table, sides(table, given), fleets, (*SHIPS, "galleon"))
    if given.attacker.get("galleon"):  # 7.1.3
        raise Refusal("A galleon fleet never attacks.", "attacker")
    galleons = count(given.defender, "galleon")
    attack = naval_strength(given.attacker, CARAVEL_ATTACK)
    defence = naval_strength(given.defender, CARAVEL_DEFENCE) + GALLEON_DEFENCE * galleons
    column = find_column(table, "naval", given, attack, defence)
    led = prizes.leads(table, count(given.attacker, "leader") > 0, given.attacker)
    total, result = consult(table, "naval", given, column, led)
    table.say(f"Naval battle at {column}, roll {total}: {result or '?'}")

    usual = None
    if result:
        defenders_part = part_for(result, "defender")
        usual = {
            "attacker": naval_losses(given.attacker, part_for(result, "attacker")),
            "defender": naval_losses(given.defender, defenders_part),
        }
        if "*" in result and given.attacker:  # SPI 8.32
            prize = "The winner may take one lost ship, with its cargo, as a prize."
            table.show(prize)
            battle.orders.append(prize)
        if galleons and defenders_part != "0":
            owe_galleon_raid(table, given, defenders_part)
            battle.orders.append("The galleon fleet loses gold in place of ships.")
    losses = apply_losses(table, given, usual)
    outcomes.of_naval(table, outcomes.Fought.of(given, losses), result, given.seas)
    return {"column": column, "roll": total, "result": result} | losses
