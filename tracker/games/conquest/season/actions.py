"""Recruiting, the special tax and moves."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquest.season import placement, players, rounds
from tracker.games.conquest.season.rounds import By
from tracker.rules.battles import boards
from tracker.rules.fields import Faction, Force, Number, Units
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

RECRUITS = ("infantry", "cavalry", "catapult", "galley", "general")
LETTERS = (("c", "cavalry"), ("p", "catapult"), ("g", "galley"), ("l", "general"))
RECRUITING_CHAOS = 2
TAX_STEP = 5  # a special tax gives 1 chaos for each
MOST_TAX = 25


class Recruit(Inputs):
    by: By
    units: Annotated[
        Force,
        Units(
            "Units",
            RECRUITS,
            letters=LETTERS,
            supports=("general",),
            help="As in: 3 infantry, 1 cavalry, or 3i1c",
        ),
    ]


@procedure("Recruit")
def recruit(table: Table, given: Recruit) -> Outcome:
    """Infantry costs 5 talents, cavalry 10, a catapult or galley 15, and a general 20. The player
    gains 2 chaos, however many are bought."""
    units = {kind: count for kind, count in given.units.items() if count}
    if not units:
        raise Refusal("Name at least one unit.", "units")
    cost = 0
    for kind, count in units.items():
        price = count * table.figure("prices", kind, "Talents")
        table.show(f"{boards.in_words(table, {kind: count})}: {price} talents")
        table.change_pieces(given.by, kind, count)
        cost += price
    rounds.pay(table, given.by, cost, "units")
    table.add(given.by, "chaos", RECRUITING_CHAOS)
    name = table.name(given.by)
    table.say(f"{name} recruits {boards.in_words(table, units)} for {cost} talents")
    galleys = " Galleys go in the sea beside it." if "galley" in units else ""
    table.show(f"Put them in a province with {name}'s influence and a leader.{galleys}")
    rounds.use_action(table, given.by)
    return {"cost": cost}


class SpecialTax(Inputs):
    by: By
    talents: Annotated[int, Number("Talents", TAX_STEP, MOST_TAX, span="5, 10, 15, 20 or 25")]


@procedure("Special tax")
def special_tax(table: Table, given: SpecialTax) -> None:
    """The player takes 5 to 25 talents from the bank, and gains 1 chaos for each 5."""
    if given.talents % TAX_STEP:
        raise Refusal(f"A special tax is 5, 10, 15, 20 or 25, not {given.talents}.", "talents")
    table.add(given.by, "talents", given.talents)
    chaos = given.talents // TAX_STEP
    table.add(given.by, "chaos", chaos)
    name = table.name(given.by)
    table.say(f"{name} takes a special tax of {given.talents} talents, and gains {chaos} chaos")
    rounds.use_action(table, given.by)


class Mover(Inputs):
    by: By


@procedure("Land move", instant=True)
def move(table: Table, given: Mover) -> None:
    """Move the units on the board. They set out with a leader, and stop on meeting an enemy."""
    table.say(f"{table.name(given.by)} moves by land")
    rounds.use_action(table, given.by)


class Sail(Mover):
    against: Annotated[
        str | None,
        players.Likely(
            "Battle against",
            players.enemies,
            stop=True,
            help="Leave it empty if there is no battle",
        ),
    ] = None


@procedure("Naval move", synonyms=("fleet",))
def sail(table: Table, given: Sail) -> None:
    """Move galleys from anywhere to one sea. A battle there is part of the same action."""
    if given.against is None:
        table.say(f"{table.name(given.by)} moves galleys")
        rounds.use_action(table, given.by)
        return
    table.say(f"{table.name(given.by)} moves galleys to attack {table.name(given.against)}")
    players.warn_if_allies(table, given.by, given.against, "attack each other")
    text = f"{table.name(given.by)}'s naval battle against {table.name(given.against)}"
    table.follow_up(rounds.SEA_FIGHT, text, "naval", "step", by=given.by, against=given.against)


class Pass(Inputs):
    by: Annotated[str, Faction("Player", fill=placement.next_to_place)]


@procedure("Pass", id="pass", synonyms=("units-placed",))
def pass_action(table: Table, given: Pass) -> None:
    """The player gives up one action. While armies are placed, this goes on to the next player."""
    if given.by in placement.still_to_place(table):
        placement.pass_over(table, given.by)
        return
    table.say(f"{table.name(given.by)} passes")
    rounds.use_action(table, given.by)
