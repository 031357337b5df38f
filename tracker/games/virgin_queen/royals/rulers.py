"""Who rules each power, and what follows when someone dies: RB 21.4 and 23.2 to 23.6."""

from typing import Annotated, get_args

from tracker.errors import Question
from tracker.games.virgin_queen.cards.deck import CARDS, SELIM, names_cards
from tracker.games.virgin_queen.combat import leaders
from tracker.games.virgin_queen.powers import full_game, seated, taking_part
from tracker.games.virgin_queen.royals import mary, roster
from tracker.games.virgin_queen.state import (
    CAPTIVE,
    DEAD,
    PRAGUE_LOST,
    QUEEN_INELIGIBLE,
    ROYALS_NAMED,
    RULER,
    MaryIs,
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
# The rulers who have no successor. Their death leaves the row "fallen" in the chart of rulers.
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

    A table that names neither royals nor cards is only reminded of it.
    """
    if not ROYALS_NAMED.get(table) and not names_cards(table):
        return
    if is_suleimans_last_turn(table):
        enthrone(table, "ottoman", "selim")
        table.set("ottoman", "ruler-homes", 1)
        if CARDS.is_in_use(table):
            CARDS.put(table, SELIM, "removed")
        table.say("Selim II succeeds Suleiman: put his card on the Ottoman's")


def is_suleimans_last_turn(table: Table) -> bool:
    return table.turn == SULEIMANS_LAST_TURN and RULER.get(table, "ottoman") == "suleiman"


def selim_is_overdue(table: Table) -> bool:
    return table.turn > SULEIMANS_LAST_TURN and RULER.get(table, "ottoman") == "suleiman"


def selims_card_is_due(table: Table) -> bool:
    """Say whether Suleiman's card bonus now fetches Selim's card from the deck (RB 3.3)."""
    return is_suleimans_last_turn(table) and "ottoman" in taking_part(table)


def record_death(table: Table, person: str) -> None:
    """Record a death with all that follows from it, unless it is on record already."""
    if is_dead(table, person):
        return
    mark_dead(table, person)
    leave_throne(table, person)
    if person in ARMY_LEADERS:
        for leader in CAPTIVE.all(table):
            if leaders.as_person(leader) == person:
                CAPTIVE.set(table, leader, to=None)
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
        return  # SB p. 31: that counts only once his card is played
    elif person in LAST_RULERS.values():
        power, successor = roster.printed(table, person).power, "fallen"
    else:
        return
    enthrone(table, power, successor)
    admin = table.count(power, "admin")
    table.say(f"{table.name(power)}'s admin rating is now {admin}, and it has no card bonus")


def rulers(table: Table, given: Given) -> dict[str, str]:
    """Name the rulers of the powers in this game, and those who fit any power."""
    return {
        row: name
        for row, name in table.row_names("rulers").items()
        if table.cell("rulers", row, "Power") in (*table.factions, "")
    }


def rulers_power(table: Table, given: Given) -> object:
    return table.cell("rulers", given["name"], "Power") if "name" in given else None


def crown(table: Table, power: str, ruler: str) -> None:
    """Give a power a new ruler, and end the last one's reign."""
    is_repeat = RULER.get(table, power) == ruler
    once.record(table, f"ruler/{power}", "That ruler", field="name", already=is_repeat)
    table.say(f"{table.name(power)}'s ruler is now {rulers(table, {})[ruler]}")
    if full_game(table):
        end_reign(table, power, ruler)
    if is_dead(table, ruler) and ruler in ("henry", "rudolf"):  # SB p. 31
        table.say("He is dead already, so there is no card bonus")
        enthrone(table, power, "fallen")
    else:
        enthrone(table, power, ruler)
    if ruler == "rudolf":
        table.show("The Holy Roman capital moves to Prague.")

    home_cards = 2 if ruler == "suleiman" else 1  # RB 10
    table.set(power, "ruler-homes", home_cards)
    if table.step.stage in STAGES_BEFORE_ACTION and power in seated(table):
        table.set(power, "home", home_cards)


def end_reign(table: Table, power: str, successor: str) -> None:
    """Record the death that a new ruler's succession implies."""
    if successor == "fallen" and power in LAST_RULERS:
        record_death(table, LAST_RULERS[power])
    elif power == "france" and successor in ("henry", "regency"):
        mark_dead(table, "charles")


def is_undecided(table: Table, given: Given) -> bool:
    return full_game(table) and not {"name", "who"} & given.keys()


class Fate(Inputs):
    name: Annotated[
        str | None,
        Choice("New ruler", rulers, "ruler", stop=True, names_actor=True, help="Empty for a death"),
    ] = None
    by: Annotated[
        str, Faction("Power", fill=rulers_power, when=lambda table, given: "name" in given)
    ]
    who: Annotated[
        str | None, Choice("Or who dies", roster.names, "royal", stop=True, when=is_undecided)
    ] = None
    is_: Annotated[
        MaryIs | None,
        Choice(
            "Or Mary is",
            get_args(MaryIs),
            "fate",
            stop=True,
            when=is_undecided,
            help="Mary Queen of Scots. Dead is in childbirth, and costs no VP",
        ),
    ] = None


@procedure("A new ruler, a death, or Mary's fate", synonyms=("death", "mary"))
def ruler(table: Table, given: Fate) -> None:
    """Applies all that follows, such as a ruler's admin rating and cards. Named cards, weddings
    and assassinations do this themselves."""
    if given.name:
        crown(table, given.by, given.name)
    elif person := given.who:
        once.record(table, f"death/{person}", "That death", None, "who", is_dead(table, person))
        table.say(f"{roster.name(table, person)} dies")
        record_death(table, person)
    elif given.is_:
        mary.change_status(table, given.is_)
        if given.is_ == "dead":
            record_death(table, "mary")
        elif given.is_ != "executed":
            DEAD.set(table, "mary", to=False)
    else:
        raise Question("Name a new ruler, or who dies, or what becomes of Mary.", "name")
