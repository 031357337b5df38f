"""The 29 Spanish and Portuguese towns: garrisons, capture and loot."""

from typing import Annotated

from tracker import words
from tracker.games.conquistador import areas
from tracker.games.conquistador.areas import TOWN
from tracker.games.conquistador.common import ODDS, TURN, By, Die, flag, look_up, roll
from tracker.games.conquistador.gold import add_loot
from tracker.games.conquistador.spain import Leader, check_war, leader_bonus
from tracker.rules.fields import Choice, Given, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

LOOTED = TURN + "looted/"  # turn/looted/TOWN: by whom
STRONGHOLDS = ("veracruz", "panama", "lima", "cartagena")


def towns(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("towns")


class AtTown(Inputs):
    by: By
    town: Annotated[str, Choice("Town", towns, "town")]


class Rich(AtTown):
    mine: Annotated[
        bool,
        YesNo(
            "Working mine",
            stop=True,
            fill=lambda t, g: not t.standalone and g.get("town") == "potosi",
        ),
    ]

    def bonus(self) -> tuple[int, str]:
        return int(self.mine or self.town in STRONGHOLDS), "a mine or great port"


class Garrison(Rich):
    die: Die = None


@procedure("A town's garrison", odds=ODDS)
def garrison(table: Table, given: Garrison) -> Outcome:
    """Roll before attacking a town, then attack at once or leave."""
    size = table.cell("towns", given.town, "Size")
    result = int(look_up(table, "garrison", roll(table, given.die, given.by, given.bonus()), size))
    table.show(f"It defends with {4 * result + int(size)}: soldier:{result}+colonist:{size}")
    table.say(f"{towns(table, {})[given.town]} has {words.count(result, 'detachment')}")
    return {"result": result}


def spanish_areas(table: Table, given: Given) -> dict[str, str]:
    return {
        key: name for key, name in areas.names(table, {}).items() if areas.is_spanish(table, key)
    }


class Capture(AtTown):
    frees: Annotated[
        str | None,
        Choice(
            "Last free town of",
            spanish_areas,
            "Spanish area",
            stop=True,
            fill=lambda table, given: {"havana": "cuba"}.get(given.get("town", "")),
            help="The area, if none is left there. It then yields resources",
        ),
    ] = None


@procedure("Capture a town")
def capture(table: Table, given: Capture) -> None:
    """It is held while the strength in it exceeds its size."""
    before = table.get(TOWN + given.town, {})
    held = {"by": given.by, "turn": table.turn, "from": before.get("by")}
    table.put(TOWN + given.town, held | {"frees": given.frees or before.get("frees")})
    table.say(f"{table.name(given.by)} captures {towns(table, {})[given.town]}")
    if given.town == "jamaica":
        table.show("Its Spanish units are removed, and it leaves the empire for good.")
    if given.town == "potosi":
        table.warn("If its mine still works, set the Potosi mine track to 1.")


def captured(table: Table, given: Given) -> dict[str, str]:
    return {town: towns(table, {})[town] for town in table.under(TOWN) if town != "jamaica"}


class Abandon(Inputs):
    town: Annotated[str, Choice("Town", captured, "captured town")]
    area: Annotated[
        str | None,
        Choice(
            "It is in",
            spanish_areas,
            "Spanish area",
            stop=True,
            fill=lambda table, given: table.get(f"{TOWN}{given.get('town')}", {}).get("frees"),
            help="That area then yields no resources",
        ),
    ] = None


@procedure("Give up a town", offered=lambda table: bool(captured(table, {})))
def abandon(table: Table, given: Abandon) -> None:
    """It is an ordinary Spanish town again at the end of the turn."""
    table.put(TOWN + given.town, table.get(TOWN + given.town) | {"left": True, "in": given.area})
    table.say(f"{towns(table, {})[given.town]} is given up")


def revert_towns(table: Table) -> None:
    for town, held in table.under(TOWN).items():
        if held.get("left"):
            table.put(TOWN + town, None)
            for other, kept in table.under(TOWN).items():
                table.put(
                    TOWN + other, kept | {"frees": None} if kept["frees"] == held["in"] else kept
                )
            if town == "potosi":
                table.set(held["by"], "potosi", 0)


class Loot(Rich):
    leader: Leader = False
    regulars: Annotated[bool, flag("Regular soldiers", "At war, they double it")] = False
    die: Die = None


@procedure("Loot a town", odds=ODDS)
def loot(table: Table, given: Loot) -> Outcome:
    """In the resource segment of the turn that it fell. The gold stays in the New World."""
    by, held = given.by, table.get(TOWN + given.town)
    if held and (held["by"], held["turn"], held["from"]) != (by, table.turn, None):
        table.warn("Only a town that it took from Spain or Portugal this turn may be looted.")
    if table.get(LOOTED + given.town, by) != by:
        table.warn("Another nation has looted it this turn.")
    if given.regulars:
        check_war(table, by, given.town)
    total = roll(table, given.die, by, given.bonus(), leader_bonus(table, given.leader))
    result = int(look_up(table, "loot", total, table.cell("towns", given.town, "Size")))
    result *= 2 if given.regulars else 1
    table.put(LOOTED + given.town, by)
    add_loot(table, by, result)
    doubled = ", doubled by regulars" * given.regulars
    table.say(f"{table.name(by)} loots {towns(table, {})[given.town]} for {result} gold{doubled}")
    return {"result": result}
