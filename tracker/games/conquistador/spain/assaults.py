"""Attacking a Spanish or Portuguese town: its garrison, and who is left to take it (27.3)."""

from typing import Annotated

from tracker import words
from tracker.forces.writing import write_force
from tracker.games.conquistador.combat import forces
from tracker.games.conquistador.common import ODDS, By, Die, Modifier, look_up, modifier_if, roll
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.spain import gazetteer, holding
from tracker.games.conquistador.spain.gazetteer import name
from tracker.games.conquistador.state import ASSAULT, TOWN, Assault
from tracker.rules.fields import Choice, Force, Given, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


class AtTown(Inputs):
    by: By
    town: Annotated[str, Choice("Town", gazetteer.names, "town")]


def known_mine(table: Table, given: Given) -> bool | None:
    if table.standalone or "town" not in given:
        return None
    return gazetteer.has_mine(table, given["town"])


def should_ask_about_mine(table: Table, given: Given) -> bool:
    """Ask unless the town has no mine, or is a great port, where a mine adds nothing."""
    return given.get("town") not in gazetteer.GREAT_PORTS and known_mine(table, given) is not False


class TownRoll(AtTown):
    mine: Annotated[bool, YesNo("Working mine", stop_if=should_ask_about_mine, fill=known_mine)] = (
        False
    )


def wealth_bonus(table: Table, given: TownRoll) -> Modifier:
    """Return the town's modifier to garrison (27.3.2) and loot (27.10.1), and note its mine."""
    gazetteer.note_mine(table, given.town, given.mine)
    if given.town in gazetteer.GREAT_PORTS:
        return 1, "great port"
    return modifier_if(given.mine, 1, "mine")


class Garrison(TownRoll):
    die: Die = None


def check_attack(table: Table, nation: str, town: str) -> None:
    if captured := TOWN.get(table, town):  # 27.3.6, 27.3.8
        table.warn(f"{table.name(captured.holder)} holds this town, so it has no Spanish garrison.")
    elif ASSAULT.get(table, nation, town):  # 27.3.9
        table.warn(f"{table.name(nation)} has attacked this town this turn, and may not again.")


# 27.3.2, 27.3.3
@procedure("A town's garrison", odds=ODDS)
def garrison(table: Table, given: Garrison) -> Outcome:
    """Roll before attacking a town, then attack at once or leave."""
    check_attack(table, given.by, given.town)
    colonists = gazetteer.size(table, given.town)
    total = roll(table, given.die, given.by, wealth_bonus(table, given))
    soldiers = int(look_up(table, "garrison", total, colonists))
    defender = {"soldier": soldiers, "colonist": colonists}
    town = name(table, given.town)
    table.show(f"{town} defends with {units.in_words(defender)}: {holding.strength(defender)}.")
    table.say(f"{table.name(given.by)} finds {words.count(soldiers, 'soldier')} guarding {town}")
    ASSAULT.set(table, given.by, given.town, to=Assault({}))
    follow_with_attack(table, given.by, given.town, defender)
    return {"result": soldiers}


def attack_key_prefix(nation: str) -> str:
    """Return the start of the key of a to-do to attack a town. The town's id follows."""
    return f"storm-{nation}-"


def town_attacked(table: Table, nation: str) -> str | None:
    """Return the town whose garrison the nation has just rolled, if any."""
    prefix = attack_key_prefix(nation)
    return next((key.removeprefix(prefix) for key in table.owed_keys(prefix)), None)


def drop_attack(table: Table, nation: str) -> None:
    for key in table.owed_keys(attack_key_prefix(nation)):
        table.settle(key)


def follow_with_attack(table: Table, nation: str, town: str, defender: Force) -> None:
    """Add the attack as a to-do, and drop any earlier one: it is now or never (27.3.3)."""
    drop_attack(table, nation)
    inputs = {"by": nation, "against": "spain", "defender": write_force(defender)}
    if forces.may_invade(table):
        inputs["invasion"] = "yes"
    elif area := gazetteer.area_of(table, town):
        inputs["area"] = area
    text = f"{table.name(nation)} attacks {name(table, town)} now, or leaves its hex"
    table.follow_up(attack_key_prefix(nation) + town, text, "land", "step", **inputs)


def after_assault(table: Table, nation: str, party: Force, by_sea: bool, won: bool) -> None:
    """Add a to-do to capture the town, if the attackers won and any are left (27.3.5)."""
    town = town_attacked(table, nation)
    drop_attack(table, nation)
    if town and won and holding.strength(party):
        ASSAULT.set(table, nation, town, to=Assault(party, by_sea))
        text = f"{table.name(nation)} captures {name(table, town)}"
        table.follow_up(f"capture-{town}", text, "capture", by=nation, town=town)


def winning_party(table: Table, given: Given) -> Force:
    """Return the attackers who won the town this turn, if its battle was entered."""
    if given.get("by") not in table.factions or "town" not in given:
        return {}
    assault = ASSAULT.get(table, given["by"], given["town"])
    return dict(assault.party) if assault else {}


def victors(table: Table, given: Given) -> Force | None:
    return holding.land_units(winning_party(table, given)) or None
