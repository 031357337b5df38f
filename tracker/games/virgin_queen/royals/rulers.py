"""Who rules each power, and what follows when someone dies: RB 21.4 and 23.2 to 23.6."""

from typing import Annotated

from tracker.games.virgin_queen.powers import full_game, seated, taking_part
from tracker.games.virgin_queen.royals import mary, roster
from tracker.games.virgin_queen.state import (
    DEAD,
    PRAGUE_LOST,
    QUEEN_INELIGIBLE,
    ROYALS_NAMED,
    RULER,
)
from tracker.rules import once
from tracker.rules.fields import Choice, Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

STAGES_BEFORE_ACTION = ("draw", "diplomacy", "spring")
SULEIMANS_LAST_TURN = 2
FIRST_RULERS = {
    "ottoman": "suleiman",
    "spain": "philip",
    "england": "elizabeth",
    "france": "charles",
    "holy-roman": "maximilian",
}
# Whose death leaves each power with a fallen ruler.
LAST_RULERS = {"spain": "philip", "england": "elizabeth", "france": "henry", "holy-roman": "rudolf"}
ARMY_LEADERS = ("leicester", "henry", "william", "navarre")
PROTESTANT_RULERS = ("william", "navarre")  # RB 3.3: its army leaders


def open_scenario(table: Table) -> None:
    for power, first in FIRST_RULERS.items():
        if power in table.factions:
            RULER.set(table, power, to=first)
    if table.setup.scenario.id == "tournament":
        RULER.set(table, "ottoman", to="selim")


def is_ruler(table: Table, royal: str) -> bool:
    return royal in PROTESTANT_RULERS or royal in RULER.all(table).values()


def is_dead(table: Table, person: str) -> bool:
    return DEAD.get(table, person)


def enthrone(table: Table, power: str, row: str) -> None:
    """Set a power's ruler, with the admin rating and cards that go with them (RB 3.3)."""
    RULER.set(table, power, to=row)
    once.record(table, f"ruler/{power}", "That ruler", already=False)
    table.set(power, "admin", table.figure("rulers", row, "Admin"))
    table.set(power, "ruler-cards", table.figure("rulers", row, "Cards"))


def ensure_selim(table: Table) -> None:
    """Enthrone Selim by turn 3, even if his card was never played (SB p. 30).

    A table that does not use the royals' names is only reminded of it.
    """
    if not ROYALS_NAMED.get(table):
        return
    if table.turn == SULEIMANS_LAST_TURN and RULER.get(table, "ottoman") == "suleiman":
        enthrone(table, "ottoman", "selim")
        table.set("ottoman", "ruler-homes", 1)
        table.say("Selim II succeeds Suleiman: put his card on the Ottoman's")


def selim_is_overdue(table: Table) -> bool:
    return table.turn > SULEIMANS_LAST_TURN and RULER.get(table, "ottoman") == "suleiman"


def selims_card_is_due(table: Table) -> bool:
    """Say whether Suleiman's card bonus now fetches Selim's card from the deck (RB 3.3)."""
    is_his_turn = table.turn == SULEIMANS_LAST_TURN and RULER.get(table, "ottoman") == "suleiman"
    return is_his_turn and "ottoman" in taking_part(table)


def record_death(table: Table, person: str) -> None:
    """Record a death with all that follows from it, unless it is on record already."""
    if is_dead(table, person):
        return
    mark_dead(table, person)
    leave_throne(table, person)
    if person in ARMY_LEADERS:
        table.show("Remove his army leader. A power left with none gets its default next turn.")
    if person == "mary" and mary.status(table) not in ("dead", "executed"):
        mary.set_status(table, "dead")
    if person == "rudolf":
        PRAGUE_LOST.set(table, to=True)
    if person == "elizabeth":
        QUEEN_INELIGIBLE.set(table, to=True)
        table.show("The Virgin Queen card is out of the game. If in hand, it gives only its CP.")
        mary.elizabeth_dies(table)


def mark_dead(table: Table, person: str) -> None:
    """Mark someone as dead, and call off their betrothal (RB 21.4)."""
    DEAD.set(table, person, to=True)
    once.record(table, f"death/{person}", "That death", already=False)
    if person not in roster.every_royal(table):
        return
    if number := roster.betrothal_of(table, person):
        roster.call_off(table, number)
        table.say(f"The wedding of {roster.name(table, person)} is off")
    roster.set_rating(table, person, roster.GONE)


def leave_throne(table: Table, person: str) -> None:
    """Replace a ruler who has died with the regency or the fallen ruler."""
    french_ruler = RULER.get(table, "france")
    if person == "charles" and french_ruler in ("charles", None):
        power, successor = "france", "regency"
    elif person == "henry" and french_ruler in ("charles", "regency"):
        return  # SB p. 31: it tells only when his card is played
    elif person in LAST_RULERS.values():
        power, successor = roster.printed(table, person).power, "fallen"
    else:
        return
    enthrone(table, power, successor)
    table.say(f"{table.name(power)} has admin {table.count(power, 'admin')} and no ruler's card")


def rulers(table: Table, given: Given) -> dict[str, str]:
    """Name the rulers of the powers in this game, and those who fit any power."""
    return {
        row: name
        for row, name in table.row_names("rulers").items()
        if table.cell("rulers", row, "Power") in (*table.factions, "")
    }


def rulers_power(table: Table, given: Given) -> object:
    return table.cell("rulers", given["name"], "Power") if "name" in given else None


class Ruler(Inputs):
    name: Annotated[str, Choice("Ruler", rulers, "ruler", names_actor=True)]
    by: Annotated[str, Faction("Power", fill=rulers_power)]


@procedure("New ruler")
def ruler(table: Table, given: Ruler) -> None:
    """Sets a power's admin rating and extra cards from its ruler."""
    name = rulers(table, {})[given.name]
    is_repeat = RULER.get(table, given.by) == given.name
    once.record(table, f"ruler/{given.by}", "That ruler", field="name", already=is_repeat)
    table.say(f"{table.name(given.by)}'s ruler: {name}")
    if full_game(table):
        end_reign(table, given.by, given.name)
    if is_dead(table, given.name) and given.name in ("henry", "rudolf"):  # SB p. 31
        table.say("He is dead, and gives no card")
        enthrone(table, given.by, "fallen")
    else:
        enthrone(table, given.by, given.name)
    if given.name == "rudolf":
        table.show("The Holy Roman capital moves to Prague.")

    home_cards = 2 if given.name == "suleiman" else 1  # RB 10
    table.set(given.by, "ruler-homes", home_cards)
    if table.step.stage in STAGES_BEFORE_ACTION and given.by in seated(table):
        table.set(given.by, "home", home_cards)


def end_reign(table: Table, power: str, successor: str) -> None:
    """Record the death that a new ruler's succession implies."""
    if successor == "fallen" and power in LAST_RULERS:
        record_death(table, LAST_RULERS[power])
    elif power == "france" and successor in ("henry", "regency"):
        mark_dead(table, "charles")


class Death(Inputs):
    who: Annotated[str, Choice("Who", roster.names, "royal")]


@procedure("Death of a royal", offered=full_game)
def death(table: Table, given: Death) -> None:
    """For a death by an event, with all that follows. Weddings and assassinations record theirs."""
    is_repeat = is_dead(table, given.who)
    once.record(table, f"death/{given.who}", "That death", field="who", already=is_repeat)
    table.say(f"{roster.name(table, given.who)} dies")
    record_death(table, given.who)
