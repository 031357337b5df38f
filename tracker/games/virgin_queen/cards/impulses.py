"""The Action Phase: whose impulse it is, plays and passes. RB 11."""

from typing import Annotated

from tracker.games.virgin_queen import victory
from tracker.games.virgin_queen.cards import home_cards
from tracker.games.virgin_queen.powers import move_cards, taking_part
from tracker.rules.fields import Faction, Number
from tracker.rules.impulses import Impulses, give_impulse, passes_in_a_row
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

IMPULSES = Impulses(lambda table: table.factions, taking_part)


def in_action(table: Table) -> bool:
    return table.standalone or (table.step.id == "action" and not table.finished)


def bar_to_passing(table: Table) -> str:
    """Say why the power with the impulse may not pass, if it may not (RB 11)."""
    power = IMPULSES.whose(table)
    must_play = f"{table.name(power)} must play a card"
    hand = table.count(power, "hand")
    admin = table.count(power, "admin")
    if table.count(power, "home"):
        return f"{must_play}: its Home card is unplayed."
    if hand > admin:
        return f"{must_play}: it holds {hand} cards, and its admin rating is {admin}."
    return ""


def take_pass(table: Table) -> bool:
    """Pass for the power with the impulse, and say whether the phase goes on."""
    if reason := bar_to_passing(table):
        table.warn(reason)
    goes_on = IMPULSES.take_pass(table)
    if goes_on:
        victory.check_sudden(table)
    return goes_on


def discard(table: Table, power: str) -> None:
    if table.value(power, "hand") == 0:
        table.warn(f"{table.name(power)} had no card left, by the tracker's count.")
    move_cards(table, power, None, 1)


def play_card(table: Table, is_home: bool) -> None:
    """End an impulse with a card, and check for a sudden victory."""
    power = IMPULSES.whose(table)
    name = table.name(power)
    if is_home:
        if not table.count(power, "home"):
            table.warn(f"{name} had no Home card left.")
        table.drop(power, "home", 1)
        kept = home_cards.KEEPING.turn_up_one(table, power)
        card = f"{kept}, its Home card" if kept else "its Home card"
        table.say(f"{name} plays {card}")
    else:
        discard(table, power)
        table.say(f"{name} plays a card")
    IMPULSES.hand_on(table, power)
    victory.check_sudden(table)


@procedure("Play a card", instant=True, offered=in_action, synonyms=("spend",))
def play(table: Table, given: Inputs) -> None:
    """Ends an impulse in which a card was played, and breaks the run of passes."""
    play_card(table, is_home=False)


@procedure("Play the Home card", instant=True, offered=in_action)
def home_card(table: Table, given: Inputs) -> None:
    """Ends an impulse in which a Home card was played."""
    play_card(table, is_home=True)


class Response(Inputs):
    by: Annotated[str, Faction("Who plays it", lambda table, given: taking_part(table))]


@procedure("Response or combat card", offered=in_action, interrupts=True)
def response(table: Table, given: Response) -> None:
    """Records a card played out of turn. The impulse stays where it is."""
    # RB 6.1
    discard(table, given.by)
    table.say(f"{table.name(given.by)} plays a response or combat card")


class Jump(Inputs):
    to: Annotated[str, Faction("Impulse goes to", lambda table, given: taking_part(table))]
    passes: Annotated[
        int, Number("Passes in a row", high=5, fill=lambda table, given: passes_in_a_row(table))
    ]


@procedure("Jump the impulse order", offered=in_action)
def impulse(table: Table, given: Jump) -> None:
    """Gives the impulse to any power, for cards that skip or reorder impulses."""
    give_impulse(table, given.to, given.passes)
    table.say(f"The impulse goes to {table.name(given.to)}")
