"""Mines, and gold on its way to Europe."""

from fractions import Fraction
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import MaybeArea
from tracker.games.conquistador.books import book
from tracker.games.conquistador.common import ODDS, By, Die, Turn, per_nation
from tracker.rules import dice
from tracker.rules.fields import Choice, Dice, Each, Faction, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state import paths
from tracker.state.table import Table

LOOTED = paths.COUNT + "looted/"  # by nation: how much of its gold was taken and not mined
YIELD, POTOSI_YIELD, FOUND_ON, DEPLETED_ON = 25, 50, 2, (2, 11)
FORFEITS = {"D1": 1, "D2": 2, "D3": 3, "DE": 4}  # quarters


def add_loot(table: Table, nation: str, gold: int) -> None:
    table.add(nation, "gold", gold)
    table.put(LOOTED + nation, table.get(LOOTED + nation, 0) + gold or None)


def take_gold(table: Table, nation: str, gold: int) -> int:
    """Loot leaves first. Returns how much of it was loot."""
    looted = min(table.get(LOOTED + nation, 0), table.count(nation, "gold"))
    table.put(LOOTED + nation, max(0, looted - gold) or None)
    table.drop(nation, "gold", gold)
    return int(min(looted, gold))


def mines(table: Table) -> list[tuple[str, str]]:
    """Each working mine, as its nation and the track that counts it."""
    found = []
    for nation in table.order:
        for area, count in areas.sheet_of(table, nation, "mines").items():
            found += [(nation, f"area-mines:{area}")] * count
        found += [(nation, "potosi")] * table.count(nation, "potosi")
    return found


class Prospect(Inputs):
    by: By
    area: MaybeArea = None
    die: Die = None


@procedure("Look for gold", odds=ODDS)
def prospect(table: Table, given: Prospect) -> Outcome:
    """A mainland gold hex has a mine on 1 or 2. Working it needs a colonist."""
    found = common.roll(table, given.die, given.by) <= FOUND_ON
    if found and given.area:
        count = areas.has(table, given.by, "mines", given.area)
        areas.enter(table, given.by, "mines", given.area, count + 1)
    table.say(f"{table.name(given.by)} finds {'a mine' if found else 'no gold'}")
    return {"result": "mine" if found else "nothing"}


class Mining(Inputs):
    dice: Annotated[
        list[int] | None,
        Dice("Depletion dice", stop=True, help="Two for each mine, in the order shown"),
    ] = None
    turn: Turn


@procedure("Work the mines")
def mining(table: Table, given: Mining) -> Outcome:
    """Each mine on the sheets yields 25 gold, or Potosi 50, and is then used up on 2 or 11."""
    worked = mines(table)
    if not worked:
        raise Refusal("No sheet has a mine. Look for gold (prospect), or enter one with key e.")
    labels = [table.label(*mine) for mine in worked]
    table.hint(*(f"{at}. {label}" for at, label in enumerate(labels, 1) if given.dice is None))
    faces = dice.take(table, "dice", given.dice, 2 * len(worked), dice.D6, "two a mine")
    table.narration.hints.clear()
    yields = dict.fromkeys((nation for nation, _ in worked), 0)
    for at, (nation, track) in enumerate(worked):
        pair = faces[2 * at : 2 * at + 2]
        dice.note_pips(table, nation, pair, by_app=not given.dice)
        yields[nation] += POTOSI_YIELD if track == "potosi" else YIELD
        spent = sum(pair) in DEPLETED_ON
        table.add(nation, track, -spent)
        table.show(f"{labels[at]}: {sum(pair)}{', depleted' * spent}")
        if spent:
            table.warn(f"A mine is depleted: {labels[at]}.")
    for nation, gold in yields.items():
        table.add(nation, "gold", gold)
    common.do_once(table, "mining", given.turn)
    table.say(f"Gold mined: {per_nation(table, list(yields), yields.get)}")
    return {"gold": yields}


class Bank(Inputs):
    landed: Annotated[dict[str, int], Each(Number("", stop=True, help="Gold that landed"))]


@procedure("Bank gold that landed")
def bank(table: Table, given: Bank) -> None:
    """Moves gold that has reached Europe into the treasury."""
    table.hint(
        f"In the New World: {per_nation(table, table.order, lambda n: table.count(n, 'gold'))}"
    )
    for nation, gold in given.landed.items():
        if gold > table.count(nation, "gold"):
            table.warn(
                f"{table.name(nation)} had {table.count(nation, 'gold')} gold, by the count."
            )
        loot = take_gold(table, nation, gold)
        book(table, nation, "loot", loot)
        book(table, nation, "gold", gold - loot)
    table.say(f"Gold lands: {per_nation(table, list(given.landed), given.landed.get) or 'none'}")


class Raid(Inputs):
    by: By
    against: Annotated[str | None, Faction("Whose fleet", common.rivals, stop=True)] = None
    gold: Annotated[int, Number("Gold aboard")]
    loss: Annotated[str, Choice("Result", tuple(FORFEITS), "result")]


@procedure("Raid on a galleon fleet")
def galleon_raid(table: Table, given: Raid) -> Outcome:
    """D1, D2, D3 and DE forfeit a quarter, half, three quarters and all, to the nearest 5."""
    share = Fraction(FORFEITS[given.loss], 4)
    result = (
        given.gold if share == 1 else min(given.gold, common.nearest(table, given.gold * share, 5))
    )
    add_loot(table, given.by, result)
    if given.against:
        take_gold(table, given.against, result)
    table.settle("galleon-raid")
    table.say(f"{table.name(given.by)} takes {result} of a galleon fleet's {given.gold} gold")
    return {"result": result}
