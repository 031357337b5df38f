"""Recruiting, the special tax and moves."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest.season import players, rounds
from tracker.games.conquest.season.rounds import By
from tracker.rules.fields import Force, Number, Units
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
            help="3 infantry and 1 cavalry, or for short 3c1",
        ),
    ]


@procedure("Recruit")
def recruit(table: Table, given: Recruit) -> Outcome:
    """Infantry 5, cavalry 10, catapult or galley 15, general 20, and 2 chaos. It needs a
    province with your influence and a leader."""
    units = {kind: count for kind, count in given.units.items() if count}
    if not units:
        raise Refusal("Name at least one unit.", "units")
    cost = 0
    for kind, count in units.items():
        price = count * table.figure("prices", kind, "Talents")
        table.show(f"{count} {kind}: {price}")
        table.change_pieces(given.by, kind, count)
        cost += price
    rounds.pay(table, given.by, cost, "units")
    table.add(given.by, "chaos", RECRUITING_CHAOS)
    bought = words.series(f"{count} {kind}" for kind, count in units.items())
    table.say(f"{table.name(given.by)} recruits {bought} for {cost}")
    rounds.use_action(table, given.by)
    return {"cost": cost}


class SpecialTax(Inputs):
    by: By
    talents: Annotated[int, Number("Talents", TAX_STEP, MOST_TAX, help="In fives")]


@procedure("Special tax")
def special_tax(table: Table, given: SpecialTax) -> None:
    """Takes 5 to 25 talents from the bank, and 1 chaos for each 5."""
    if given.talents % TAX_STEP:
        raise Refusal(f"A special tax is 5, 10, 15, 20 or 25, not {given.talents}.", "talents")
    table.add(given.by, "talents", given.talents)
    table.add(given.by, "chaos", given.talents // TAX_STEP)
    table.say(f"{table.name(given.by)} raises a special tax of {given.talents}")
    rounds.use_action(table, given.by)


class Mover(Inputs):
    by: By


@procedure("Land move", instant=True)
def move(table: Table, given: Mover) -> None:
    """Units set out with a leader, and stop where they meet anyone who is not an ally."""
    table.say(f"{table.name(given.by)} moves by land")
    rounds.use_action(table, given.by)


class Sail(Mover):
    against: Annotated[
        str | None,
        players.Likely("Battle against", players.enemies, stop=True, help="Empty for no battle"),
    ] = None


@procedure("Naval move", synonyms=("fleet",))
def sail(table: Table, given: Sail) -> None:
    """Galleys gather in one sea. Any battle there is part of the same action."""
    table.say(f"{table.name(given.by)} moves galleys")
    if given.against is None:
        rounds.use_action(table, given.by)
        return
    players.warn_if_allies(table, given.by, given.against, "attack each other")
    text = f"{table.name(given.by)}'s naval battle against {table.name(given.against)}"
    table.follow_up(rounds.SEA_FIGHT, text, "naval", "step", by=given.by, against=given.against)


@procedure("Pass", id="pass")
def pass_action(table: Table, given: Mover) -> None:
    """Gives up one action."""
    table.say(f"{table.name(given.by)} passes")
    rounds.use_action(table, given.by)
