"""Conquest cards, and the senate."""

from dataclasses import replace
from typing import Annotated, Literal

from tracker import words
from tracker.games.conquest import rounds
from tracker.games.conquest.rounds import By
from tracker.games.conquest.state import HELD_CARD, LAST_CARD_TAKEN, HeldCard, HeldKind
from tracker.rules.fields import Choice, Faction, Given, Number, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

Kind = Literal["immediate", "senator"] | HeldKind
KINDS = {
    "immediate": "used now, and out of the game",
    "senator": "face down until it wins a vote",
    "diplomacy": "face up until the season ends",
    "multi-use": "once each season",
    "lasting": "no symbol: works all game",
}


def use_card_action(table: Table, by: str) -> None:
    if rounds.in_round(table):
        this_round = (table.turn, table.step.id)
        if LAST_CARD_TAKEN.get(table, by) == this_round:
            table.warn(f"{table.name(by)} has had a conquest card this round already.")
        LAST_CARD_TAKEN.set(table, by, to=this_round)
    rounds.use_action(table, by)


class Card(Inputs):
    by: By
    cost: Annotated[int, Number("Cost", help="In the card's corner")]
    kind: Annotated[Kind | None, Choice("Kind", KINDS, "kind", stop=True, help="Optional")] = None
    name: Annotated[str, Text("Name", 40, help="Optional")] = ""


@procedure("Take a conquest card")
def card(table: Table, given: Card) -> None:
    """Once a round. Give its kind, and the tracker keeps it for as long as it lasts."""
    rounds.pay(table, given.by, given.cost, "cost")
    if given.kind == "senator":
        table.add(given.by, "senators", 1)
    elif given.kind is not None and given.kind != "immediate":
        HELD_CARD.add(table, value=HeldCard(given.by, given.kind, given.name, used=False))
    unnamed = f"a conquest card ({given.kind})" if given.kind else "a conquest card"
    what = given.name or unnamed
    table.say(f"{table.name(given.by)} takes {what} for {given.cost}")
    use_card_action(table, given.by)


def describe(table: Table, held: HeldCard) -> str:
    name = held.name or f"{held.kind} card"
    return f"{table.name(held.by)}'s {name}"


def held_cards(table: Table, given: Given) -> dict[str, str]:
    return {number: describe(table, held) for number, held in HELD_CARD.all(table).items()}


class Use(Inputs):
    card: Annotated[str, Choice("Card", held_cards, "card")]
    fate: Annotated[str, Choice("It is", ("used", "discarded"))] = "used"


@procedure("Use or discard a held card", offered=lambda table: bool(HELD_CARD.all(table)))
def use(table: Table, given: Use) -> None:
    """A multi-use card works once a season. This takes no action."""
    held = HELD_CARD.all(table)[given.card]
    if given.fate == "discarded":
        HELD_CARD.set(table, number=given.card, to=None)
    elif held.used:
        table.warn("It has been used this season already.")
    elif held.kind == "multi-use":
        HELD_CARD.set(table, number=given.card, to=replace(held, used=True))
    table.say(f"{describe(table, held)} is {given.fate}")


def refresh(table: Table) -> None:
    """At a season's end, diplomacy cards go back and multi-use cards can be used again."""
    # Removing a card can renumber one that a void brought back, so each is looked up afresh.
    for held in HELD_CARD.all(table).values():
        if held.kind == "diplomacy":
            HELD_CARD.set(table, number=number_of(table, held), to=None)
            table.show(f"{describe(table, held)} is back on offer.")
        elif held.used:
            HELD_CARD.set(table, number=number_of(table, held), to=replace(held, used=False))
            table.show(f"{describe(table, held)} is ready again.")


def number_of(table: Table, wanted: HeldCard) -> str:
    return next(number for number, held in HELD_CARD.all(table).items() if held == wanted)


def first_in_italia(table: Table, given: Given) -> str | None:
    tokens = {faction: table.count(faction, "tokens:italia") for faction in table.factions}
    most = max(tokens.values())
    first = [faction for faction, count in tokens.items() if count == most]
    return first[0] if len(first) == 1 else None


class Vote(Inputs):
    by: By
    winner: Annotated[
        str | None, Faction("Won by", stop=True, help="Leave it empty if the vote failed")
    ] = None
    senators: Annotated[
        int,
        Number(
            "Senators spent",
            high=30,
            stop=True,
            when=lambda table, given: "winner" in given,
            help="How many cards the winner discards",
        ),
    ] = 0
    italia: Annotated[
        str | None,
        Faction("First in Italia", fill=first_in_italia, help="Gets one of them, at random"),
    ] = None
    about: Annotated[str, Text("The vote", 80, help="Optional")] = ""


@procedure("Senate vote")
def vote(table: Table, given: Vote) -> None:
    """The winning senators are discarded, and one at random goes to the first in Italia."""
    about = f" on {given.about}" if given.about else ""
    result = f"{table.name(given.winner)} wins it" if given.winner else "it fails"
    table.say(f"{table.name(given.by)} calls a vote{about}, and {result}")
    if given.winner:
        table.drop(given.winner, "senators", given.senators)
        table.show(f"{table.name(given.winner)} discards {words.count(given.senators, 'senator')}.")
        if given.italia and given.senators:
            table.add(given.italia, "senators", 1)
            table.say(f"One senator, at random, goes to {table.name(given.italia)} for Italia")
        else:
            table.warn("One of those senators, at random, goes to the most influence in Italia.")
    rounds.use_action(table, given.by)
