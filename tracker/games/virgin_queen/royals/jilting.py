"""Elizabeth breaks off her betrothal, and the groom's power is compensated: RB 23.3."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import charts
from tracker.games.virgin_queen.diplomacy import influence
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.royals import betrothals, roster
from tracker.rules import dice
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Dice, Force, Given, Units
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

MERCENARY = "mercenary"


def queens_couples(table: Table, given: Given) -> dict[str, str]:
    """List the betrothals that can be Elizabeth's, since she is England's only bride."""
    return betrothals.couples_where(
        table, lambda couple: couple.with_ == "england" and roster.LOUISE not in couple.royals
    )


def purchases(table: Table, given: Given) -> dict[str, str]:
    return {MERCENARY: MERCENARY} | influence.targets(table)


class Jilt(Inputs):
    which: Annotated[str, betrothals.couple_among(queens_couples)] = ""
    rolls: Annotated[list[int] | None, Dice("Die", stop=True, help=TYPE_THEM)] = None
    spent: Annotated[
        Force,
        Units(
            "CP spent on",
            purchases,
            "minor power",
            asked=True,
            help="As in: 2 scotland, 1 mercenary",
        ),
    ] = {}


def compensation(table: Table, die: int) -> tuple[int, int]:
    """Read the CP and the +1 Card markers for a die."""
    row = charts.row_for(table, "jilted", die)
    return table.figure("jilted", row, "CP"), table.figure("jilted", row, "Cards")


def in_words(cp: int, cards: int) -> str:
    parts = [f"{cp} CP"] if cp else []
    if cards:
        parts.append(f"+{words.count(cards, 'card')}")
    return words.series(parts) or "nothing"


def jilt_odds(table: Table, given: Jilt) -> Odds:
    return tally([(1, (in_words(*compensation(table, die)),)) for die in dice.D6], ())


def spend(table: Table, power: str, cp: int, spent: Force) -> None:
    """Spend the CP on influence and mercenaries, at 1 CP each."""
    if sum(spent.values()) > cp:
        raise Refusal(f"That costs {sum(spent.values())} CP, and the die gives {cp}.", "spent")
    if cp:
        table.offer("spent", f"{table.name(power)} spends {cp} CP on influence and mercenaries.")
    if cp and not spent:
        table.say("It spends them on influence and mercenaries")
    for bought, count in spent.items():
        if bought == MERCENARY:
            table.change_pieces(power, MERCENARY, count)
            hired = words.count(count, MERCENARY, "mercenaries")
            table.say(f"{table.name(power)} places {hired} where it may build")
        elif count:
            influence.check_purchase(table, power, bought)
            influence.add_influence(table, power, bought, count)


@procedure("Elizabeth jilts her suitor", offered=full_game, odds=jilt_odds)
def jilt(table: Table, given: Jilt) -> Outcome:
    """Her Home card ends her betrothal. The groom's power rolls on the Jilted table."""
    waiting = queens_couples(table, {})
    couple = betrothals.picked(table, given.which, waiting, "Elizabeth is not betrothed.")
    roster.call_off(table, given.which)
    die = dice.pips(table, "rolls", given.rolls, 1, couple.by)
    cp, cards = compensation(table, die)
    table.add(couple.by, "cards", cards)
    if cards:
        table.show("The +1 Card markers count at the next deal.")
    suitor = roster.name(table, couple.royals[0]) if couple.royals else "her suitor"
    table.say(f"Elizabeth jilts {suitor}")
    table.say(f"{table.name(couple.by)} rolls {die}, and gets {in_words(cp, cards)}")
    spend(table, couple.by, cp, given.spent)
    return {"cp": cp, "cards": cards}
