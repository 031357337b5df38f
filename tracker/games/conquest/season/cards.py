"""Conquest cards."""

from dataclasses import replace
from typing import Annotated, Literal

from tracker import words
from tracker.games.conquest.season import rounds
from tracker.games.conquest.season.rounds import By
from tracker.games.conquest.state import HELD_CARD, LAST_CARD_TAKEN, Element, HeldCard, HeldKind
from tracker.rules.fields import Choice, Given, Number, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

Kind = Literal["immediate", "senator", "training", "naval-training"] | HeldKind
KINDS = {
    "immediate": "used now, and out of the game",
    "senator": "face down until it wins a vote",
    "diplomacy": "face up until the season ends",
    "multi-use": "once each season",
    "lasting": "has no symbol, and works all game",
    "training": "a die in every land battle",
    "naval-training": "a die in every naval battle",
}
TRAINS: dict[str, Element] = {"training": "land", "naval-training": "sea"}
SEA_WORDS = ("naval", "navy", "sea", "fleet", "galley")


def has_taken_one(table: Table, faction: str) -> bool:
    """Whether a player has had this round's conquest card."""
    return LAST_CARD_TAKEN.get(table, faction) == (table.turn, table.step.id)


def use_card_action(table: Table, by: str) -> None:
    if rounds.in_round(table):
        if has_taken_one(table, by):
            table.warn(f"{table.name(by)} has taken a conquest card this round already.")
        LAST_CARD_TAKEN.set(table, by, to=(table.turn, table.step.id))
    rounds.use_action(table, by)


class Card(Inputs):
    by: By
    cost: Annotated[
        int, Number("Cost in talents", help="It is in the card's corner. Type 0 for none")
    ]
    kind: Annotated[
        Kind | None,
        Choice(
            "Kind (optional)", KINDS, "kind", stop=True, help="Lasting is a card with no symbol"
        ),
    ] = None
    name: Annotated[str, Text("Name (optional)", 40)] = ""


@procedure("Take a conquest card")
def card(table: Table, given: Card) -> None:
    """Each player may take one card a round. If you give its kind, the tracker keeps it for as
    long as it lasts."""
    rounds.pay(table, given.by, given.cost, "cost")
    if given.kind == "senator":
        table.add(given.by, "senators", 1)
    elif given.kind == "training" or given.kind == "naval-training":
        name = given.name or given.kind.replace("-", " ")
        held = HeldCard(given.by, "lasting", name, used=False, trains=TRAINS[given.kind])
        HELD_CARD.add(table, value=held)
    elif given.kind is not None and given.kind != "immediate":
        HELD_CARD.add(table, value=HeldCard(given.by, given.kind, given.name, used=False))
    unnamed = f"a conquest card ({given.kind})" if given.kind else "a conquest card"
    what = given.name or unnamed
    table.say(f"{table.name(given.by)} takes {what} for {given.cost} talents")
    use_card_action(table, given.by)


def describe(table: Table, held: HeldCard) -> str:
    name = held.name or f"{held.kind} card"
    return f"{table.name(held.by)}'s {name}"


def trains_on(held: HeldCard) -> Element | None:
    """Find where a card gives a training die: by its kind, or else by its name."""
    if held.trains:
        return held.trains
    name = words.fold(held.name).split("-")
    if "training" not in name:
        return None
    return "sea" if any(word in name for word in SEA_WORDS) else "land"


def training_cards(table: Table, faction: str | None, element: Element) -> list[HeldCard]:
    """List a player's unused cards that give a die on land, or at sea."""
    own = [held for held in HELD_CARD.all(table).values() if held.by == faction]
    return [held for held in own if trains_on(held) == element and not held.used]


def spend(table: Table, held: HeldCard) -> None:
    if held.kind == "multi-use":
        HELD_CARD.set(table, number=number_of(table, held), to=replace(held, used=True))
        table.show(f"{describe(table, held)} is used for this season.")


def held_cards(table: Table, given: Given) -> dict[str, str]:
    return {number: describe(table, held) for number, held in HELD_CARD.all(table).items()}


def only_card(table: Table, given: Given) -> str | None:
    numbers = list(HELD_CARD.all(table))
    return numbers[0] if len(numbers) == 1 else None


class Use(Inputs):
    card: Annotated[str, Choice("Card number", held_cards, "card", stop=True, fill=only_card)]
    fate: Annotated[
        str, Choice("The card is", ("used", "discarded"), fill=lambda table, given: "used")
    ]


@procedure("Use or discard a held card", offered=HELD_CARD.has_any)
def use(table: Table, given: Use) -> None:
    """This takes no action. A multi-use card can be used once a season."""
    held = HELD_CARD.all(table)[given.card]
    if given.fate == "discarded":
        HELD_CARD.set(table, number=given.card, to=None)
    elif held.used:
        table.warn(f"{describe(table, held)} has been used this season already.")
    elif held.kind == "multi-use":
        HELD_CARD.set(table, number=given.card, to=replace(held, used=True))
    does = "discards" if given.fate == "discarded" else "uses"
    table.say(f"{table.name(held.by)} {does} {held.name or f'a {held.kind} card'}")


def refresh(table: Table) -> None:
    """Return the diplomacy cards and ready the multi-use cards, at a season's end."""
    # Removing a card can renumber another, so each is looked up afresh.
    for held in HELD_CARD.all(table).values():
        if held.kind == "diplomacy":
            HELD_CARD.set(table, number=number_of(table, held), to=None)
            table.show(f"On the board: put {describe(table, held)} back on offer.")
        elif held.used:
            HELD_CARD.set(table, number=number_of(table, held), to=replace(held, used=False))
            table.show(f"{describe(table, held)} can be used again.")


def number_of(table: Table, wanted: HeldCard) -> str:
    return next(number for number, held in HELD_CARD.all(table).items() if held == wanted)
