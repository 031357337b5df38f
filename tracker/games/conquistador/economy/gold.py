"""Mines, and gold on its way to Europe."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import MaybeArea
from tracker.games.conquistador.common import ODDS, By, Die, Turn, per_nation
from tracker.games.conquistador.economy.books import book
from tracker.games.conquistador.expeditions import log_sheet, ships
from tracker.games.conquistador.spain import gazetteer, holding
from tracker.games.conquistador.state import LOOT
from tracker.rules import dice
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Dice, Each, Faction, Force, Given, Number, Roster, Row
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

YIELD = 25  # SPI 13.14
POTOSI_YIELD = 50  # 6.4.10
FOUND_UP_TO = 2  # on one die, SPI 13.12
DEPLETED_ON = (2, 11)  # on two dice, SPI 13.15
FORFEITS = {"D1": Fraction(1, 4), "D2": Fraction(1, 2), "D3": Fraction(3, 4), "DE": Fraction(1)}


class Mine(NamedTuple):
    nation: str
    track: str  # the track that counts this mine
    gold: int  # its yield in a turn
    town: str | None = None  # the captured town that it is in

    @property
    def area(self) -> str:
        """The mine's area, or "" for Potosi, which has a track of its own."""
        return self.track.partition(":")[2]


def loot_held(table: Table, nation: str) -> int:
    """Return how much of the nation's gold is loot. A correction can leave the count below 0."""
    return max(0, LOOT.get(table, nation))


def add_loot(table: Table, nation: str, gold: int) -> None:
    table.add(nation, "gold", gold)
    LOOT.set(table, nation, to=loot_held(table, nation) + gold)


def take_gold(table: Table, nation: str, gold: int) -> int:
    """Take gold from a nation, its loot first. Return how much of it was loot."""
    loot = min(loot_held(table, nation), table.count(nation, "gold"))
    loot_taken = min(loot, gold)
    LOOT.set(table, nation, to=loot - loot_taken)
    table.drop(nation, "gold", gold)
    return loot_taken


def sunk_gold_field(label: str) -> Number:
    return Number(label, high=9999, asked=True, help="What was aboard the lost ships. 0 for none")


def sink(table: Table, nation: str, lost: Force, load: int, typed: int | None, key: str) -> int:
    """Ask how much gold was aboard lost ships, take it, and return it.

    The guess is all of the expedition's `load` that they had room for (SPI 13.46).
    """
    held = table.count(nation, "gold")
    if not held or not ships.of_kinds(lost, ships.SHIPS):
        return 0
    who = table.name(nation)
    guess = int(min(load, log_sheet.gold_room(lost)))
    table.offer(key, f"How much of {who}'s {held} gold was aboard the lost ships?", str(guess))
    if typed is None and guess:
        table.warn(f"{who}'s lost ships are taken to have held {guess} gold. If not, correct it.")
    sunk = guess if typed is None else typed
    if sunk > held:
        raise Refusal(f"{who} has only {held} gold on record.", key)
    if sunk:
        take_gold(table, nation, sunk)
        table.say(f"{who} loses {sunk} gold with its ships")
    return sunk


def mines(table: Table) -> list[Mine]:
    """List the working mines in initiative order. In each area, those of towns come last."""
    found = []
    for nation in table.order:
        for area, count in areas.sheet_of(table, nation, "mines").items():
            track = f"area-mines:{area}"
            towns = holding.towns_with_mines(table, nation, track)[:count]
            found += [Mine(nation, track, YIELD)] * (count - len(towns))
            found += [Mine(nation, track, YIELD, town) for town in towns]
        if table.count(nation, "potosi"):
            found.append(Mine(nation, "potosi", POTOSI_YIELD, "potosi"))
    return found


def label_of(table: Table, mine: Mine) -> str:
    place = gazetteer.name(table, mine.town) if mine.town else areas.name(table, mine.area)
    return f"{table.name(mine.nation)}, {place}"


class Prospect(Inputs):
    by: By
    area: MaybeArea = None
    die: Die = None


# SPI 13.11 to 13.13
@procedure("Look for gold", odds=ODDS)
def prospect(table: Table, given: Prospect) -> Outcome:
    """A mainland gold hex has a mine on 1 or 2. Working it needs a colonist."""
    if common.roll(table, given.die, given.by) > FOUND_UP_TO:
        table.say(f"{table.name(given.by)} finds no gold")
        return {"result": "nothing"}
    occupied = areas.occupied(table, given.by)
    if occupied and not given.area:
        only = occupied[0] if len(occupied) == 1 else ""
        table.offer("area", "In which area is the mine?", only)
    if given.area:
        count = areas.has(table, given.by, "mines", given.area)
        areas.set_on_sheet(table, given.by, "mines", given.area, count + 1)
    where = f" in {areas.name(table, given.area)}" if given.area else ""
    table.say(f"{table.name(given.by)} finds a mine{where}")
    table.show("Mark the mine on the board. It yields while a colonist is there.")
    return {"result": "mine"}


def work(table: Table, mine: Mine, total: int) -> None:
    """Take a mine's gold, and remove the mine if its dice deplete it."""
    table.add(mine.nation, "gold", mine.gold)
    label = label_of(table, mine)
    table.show(f"{label}: {mine.gold} gold, and a roll of {total}")
    if total in DEPLETED_ON:
        table.add(mine.nation, mine.track, -1)
        if mine.town:
            holding.exhaust_mine(table, mine.town)
        table.warn(f"A mine is depleted: {label}. Take its marker off the board.")
    settled = areas.sheet_of(table, mine.nation, "colonists")
    if mine.area and settled and mine.area not in settled:  # SPI 13.15
        where = f"{table.name(mine.nation)} has none in {areas.name(table, mine.area)}"
        table.warn(f"A mine needs a colonist, and {where}.")


def mines_by_key(table: Table) -> dict[str, Mine]:
    """Key each mine for its row, as in "england-sonora" and "england-sonora-2"."""
    found = {}
    seen = Counter[str]()
    for mine in mines(table):
        key = f"{mine.nation}-{mine.area or mine.town}"
        seen[key] += 1
        found[key if seen[key] == 1 else f"{key}-{seen[key]}"] = mine
    return found


def mine_rows(table: Table, given: Given) -> list[Row]:
    return [
        Row(key, label_of(table, mine), f"{mine.gold} gold, then depleted on 2 or 11")
        for key, mine in mines_by_key(table).items()
    ]


class Mining(Inputs):
    rolls: Annotated[
        dict[str, list[int]],
        Roster(
            Dice("Two dice", help=TYPE_THEM),
            mine_rows,
            common.row_labels(mine_rows),
            dice=2,
        ),
    ]
    dice: Annotated[
        list[int] | None, Dice("Or all the dice", asked=True, help="Two for each mine, in order")
    ] = None
    turn: Turn


def depletion_rolls(table: Table, given: Mining, worked: dict[str, Mine]) -> list[int]:
    """Throw each mine's dice: by row, or all at once if that is how they were typed or stored."""
    stored = table.replay.dice if table.replay else None
    if not given.dice and "dice" not in (stored or ()):
        return [
            dice.pips(table, key, given.rolls.get(key), 2, worked[key].nation) for key in worked
        ]
    faces = dice.take(table, "dice", given.dice, 2 * len(worked), dice.D6, "two a mine")
    pairs = list(zip(faces[::2], faces[1::2], strict=True))
    for mine, pair in zip(worked.values(), pairs, strict=True):
        dice.note_pips(table, mine.nation, pair, by_app=not given.dice)
    return [sum(pair) for pair in pairs]


# SPI 13.14, 13.15
@procedure("Work the mines", synonyms=("mines",), queue=common.yet_to("mining"))
def mining(table: Table, given: Mining) -> Outcome:
    """Each mine yields 25 gold, or Potosi 50, and is then used up on 2 or 11.
    Give two dice for each, as in england-sonora=3,4."""
    worked = mines_by_key(table)
    if not worked:
        raise Refusal("No nation has a mine on record. Look for gold first.")
    common.require_turn(table, given.turn)
    common.do_once(table, "mining", f"Turn {given.turn}'s mining")
    totals = depletion_rolls(table, given, worked)
    mined = Counter[str]()
    for mine, total in zip(worked.values(), totals, strict=True):
        work(table, mine, total)
        mined[mine.nation] += mine.gold
    table.say(f"Gold mined: {per_nation(table, mined)}")
    return {"gold": dict(mined)}


def has_gold(table: Table, nation: str) -> bool:
    return table.count(nation, "gold") > 0


def shipped_home(table: Table, nation: str) -> int | None:
    """Add up the gold that the nation's expeditions bring to Europe, if they bring any."""
    return sum(log_sheet.gold_aboard(table, nation).values()) or None


def remind_to_bank(table: Table) -> None:
    """Add a to-do for gold that expeditions have brought home, and nobody has banked."""
    loads = {nation: gold for nation in table.order if (gold := shipped_home(table, nation))}
    if loads:
        text = f"Turn {table.turn}'s gold to bank: {per_nation(table, loads)}"
        table.owe(f"bank-{table.turn}", text, "bank", **loads)


class Bank(Inputs):
    landed: Annotated[
        dict[str, int],
        Each(Number("", help="Gold that reached Europe"), fill=shipped_home, stops=has_gold),
    ]


# SPI 13.4
@procedure("Bank gold that landed")
def bank(table: Table, given: Bank) -> None:
    """Moves gold that has reached Europe into the treasury. It suggests what the homeward
    expeditions have room for: 5 in a caravel, 25 in a carrack and any amount in a galleon fleet."""
    held = common.track_by_nation(table, "gold")
    holders = {nation: gold for nation, gold in held.items() if gold}
    table.hint(f"In the New World: {per_nation(table, holders) or 'none'}")
    for nation, gold in given.landed.items():
        if gold > held[nation]:
            table.warn(f"{table.name(nation)} had only {held[nation]} gold on record.")
        for number in log_sheet.gold_aboard(table, nation):
            log_sheet.update(table, nation, number, has_banked=True)
        loot = take_gold(table, nation, gold)
        book(table, nation, "loot", loot)
        book(table, nation, "gold", gold - loot)
    table.settle(f"bank-{table.turn}")
    table.say(f"Gold banked: {per_nation(table, given.landed) or 'none'}")


class Raid(Inputs):
    by: By
    against: Annotated[str | None, Faction("Whose fleet", common.rivals, stop=True)] = None
    gold: Annotated[int, Number("Gold aboard")]
    loss: Annotated[str, Choice("Result", tuple(FORFEITS), "result")]


def settle_raid(table: Table, given: Raid) -> None:
    """Settle the raider's to-do that fits best, since several raids may be waiting."""
    owed = {key: table.owed()[key].inputs for key in table.owed_keys("galleon-raid")}
    misfit = {
        key: (inputs.get("against") != given.against, inputs.get("loss") != given.loss)
        for key, inputs in owed.items()
        if inputs.get("by", "") in ("", given.by)
    }
    if misfit:
        table.settle(min(misfit, key=lambda key: misfit[key]))


# 7.1.3
@procedure("Raid on a galleon fleet")
def galleon_raid(table: Table, given: Raid) -> Outcome:
    """D1, D2, D3 and DE forfeit a quarter, half, three quarters and all, to the nearest 5."""
    share = FORFEITS[given.loss]
    if share == 1:
        result = given.gold
    else:
        result = min(given.gold, common.round_to_nearest(table, given.gold * share, 5))
    add_loot(table, given.by, result)
    if given.against:
        take_gold(table, given.against, result)
    settle_raid(table, given)
    table.say(f"{table.name(given.by)} takes {result} of a galleon fleet's {given.gold} gold")
    return {"result": result}
