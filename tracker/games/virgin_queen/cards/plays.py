"""Playing a card, named or not: in a power's impulse, or out of turn. RB 6.1 and 11."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from tracker.errors import Refusal
from tracker.games.virgin_queen import victory
from tracker.games.virgin_queen.cards import early_entries, events, home_cards, impulses
from tracker.games.virgin_queen.cards.conditions import Play, holds
from tracker.games.virgin_queen.cards.deck import (
    CARDS,
    FOR_CP,
    MORISCO_REVOLT,
    OWNERS,
    leave_hand,
    names_cards,
    warn_of_taking_back,
)
from tracker.games.virgin_queen.cards.event_data import described
from tracker.games.virgin_queen.cards.impulses import IMPULSES, in_action
from tracker.games.virgin_queen.powers import taking_part
from tracker.games.virgin_queen.state import CARD_CP, SPENDER
from tracker.rules.fields import Choice, Faction, Given, YesNo
from tracker.rules.named.deck import CardField, card_field
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import Pile
from tracker.state.table import Table

AS_EVENT = "e"  # typed after a card's number
IN_WORDS = {
    "cp": FOR_CP,
    "event": "as an event",
    "cancelled": "as an event, which is cancelled",
    "response": "as a response",
    "discard": f"{FOR_CP}, out of turn",
}


class ImpulseCard(CardField):
    """A card that is played in an impulse. An "e" after its number plays it as an event."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        found = re.fullmatch(rf"(#?\d+|.+ ) ?{AS_EVENT}", text, re.IGNORECASE)
        if found:
            return super().parse(found[1].strip(), table, given) + AS_EVENT
        return super().parse(text, table, given)

    def in_words(self, value: Any, table: Table, given: Given) -> str:
        card = value.removesuffix(AS_EVENT)
        return f"{card}: {CARDS.name(table, card)}"


def impulse_card(cards: Callable[[Table], Mapping[str, str]], **settings: Any) -> ImpulseCard:
    text = f"Its number or name. For its event, add an {AS_EVENT}, as in 79{AS_EVENT}"
    return ImpulseCard(
        "Card", lambda table, given: cards(table), "card", stop=True, help=text, **settings
    )


def is_named(table: Table, given: Given) -> bool:
    return "card" in given


def usual_use(table: Table, given: Given) -> str:
    card = given["card"]
    return "event" if card.endswith(AS_EVENT) or CARDS.is_mandatory(table, card) else "cp"


def home_cards_last(table: Table) -> dict[str, str]:
    cards = CARDS.names(table)
    return {card: cards[card] for card in sorted(cards, key=lambda card: card in OWNERS)}


def own_home_cards(table: Table) -> dict[str, str]:
    power = IMPULSES.whose(table)
    return {card: name for card, name in CARDS.names(table).items() if OWNERS.get(card) == power}


def only_home_card(table: Table, given: Given) -> str | None:
    """Name the Home card of a power that has only one left to play, as everyone knows."""
    left = [card for card in own_home_cards(table) if CARDS.place(table, card) == "deck"]
    return left[0] if names_cards(table) and len(left) == 1 else None


Again = Annotated[
    bool,
    YesNo(
        "It is back in a hand",
        asked=True,
        when=is_named,
        help="Yes if it was taken from the discard pile",
    ),
]


class AnyCard(Inputs):
    card: Annotated[str, impulse_card(home_cards_last)] = ""
    as_: Annotated[
        str, Choice("Played as", ("cp", "event", "cancelled"), when=is_named, fill=usual_use)
    ] = "cp"
    again: Again = False


class HomeCard(AnyCard):
    card: Annotated[str, impulse_card(own_home_cards, fill=only_home_card)] = ""


def destination(play: Play, how: str) -> Pile:
    """Say where a card goes once it has been played (RB 6.2)."""
    event = described(play.card)
    is_event = how in ("event", "response")
    if event.removed_if and holds(play, event.removed_if):
        return "removed"
    if is_event and CARDS.is_removed_by_event(play.table, play.card):
        return "removed"
    return "table" if is_event and event.stays_while else "discards"


def check_use(play: Play, how: str) -> None:
    table = play.table
    kind = CARDS.kind(table, play.card)
    owner = OWNERS.get(play.card, play.by)
    if owner != play.by:
        whose = f"{table.name(owner)}'s Home card, not {table.name(play.by)}'s"
        raise Refusal(f"{play.name} is {whose}.", "card")
    if kind == "mandatory" and how != "event":
        table.warn(f"{play.name} is a mandatory event, which happens in its holder's impulse.")
    if kind == "combat" and how == "event":
        table.warn(f"{play.name} is a combat card, which is played in a battle.")


def play_named(table: Table, power: str, card: str, how: str, is_back: bool) -> None:
    play = Play(table, card, power)
    check_use(play, how)
    if is_back and CARDS.place(table, card) == "discards":
        warn_of_taking_back(table, power, card)
        CARDS.put(table, card, "deck")
    can_be_back = CARDS.place(table, card) == "discards" and card not in OWNERS
    pile = destination(play, how)
    CARDS.play(table, card, power, IN_WORDS[how], pile, "again" if can_be_back else "card")
    leave_hand(table, power, is_home=card in OWNERS)
    if card in OWNERS:
        home_cards.turn_up(table, power, card)
    cp = CARDS.cp(table, card)
    use = f"for {cp} CP" if how == "cp" else f"({cp} CP) {IN_WORDS[how]}"
    if how == "response" and CARDS.kind(table, card) == "combat":
        use = f"({cp} CP) as a combat card"
    table.say(f"{table.name(power)} plays {play.name} {use}")
    if pile == "removed":
        table.show(f"{play.name} does not go back into the deck.")
    if how == "cp" or (how == "event" and CARDS.is_mandatory(table, card)):  # RB 6.1
        CARD_CP.set(table, to=cp)
    if how in ("event", "response"):
        table.show("For what happens on the board, read the card.")
        events.begin(play, how)


def play_unnamed(table: Table, power: str, is_home: bool) -> None:
    leave_hand(table, power, is_home)
    card = "a card"
    if is_home:
        kept = home_cards.KEEPING.turn_up_one(table, power)
        card = f"{kept}, its Home card" if kept else "its Home card"
    table.say(f"{table.name(power)} plays {card}")


def take_impulse(table: Table, given: AnyCard, is_home: bool) -> None:
    """Play the card of the next power's impulse, and check for a sudden victory."""
    power = IMPULSES.whose(table)
    if impulses.spender(table):
        victory.check_sudden(table)
        if table.finished:
            return
    impulses.end_impulse(table)
    impulses.hand_on(table, power)
    card = given.card.removesuffix(AS_EVENT)
    early_entries.begin_card(table, card if given.as_ == "event" else "")
    if card:
        play_named(table, power, card, given.as_, given.again)
    else:
        play_unnamed(table, power, is_home)
    if names_cards(table):
        SPENDER.set(table, to=power)
    else:
        CARD_CP.set(table, to=0)
        victory.check_sudden(table)


@procedure("Play a card", instant=True, asks=names_cards, offered=in_action, synonyms=("spend",))
def play(table: Table, given: AnyCard) -> None:
    """If you name your cards, this begins the next power's impulse. If not, enter it last: it ends
    the impulse. An event's effects on the tracker follow by themselves."""
    take_impulse(table, given, is_home=False)


@procedure("Play the Home card", instant=True, asks=names_cards, offered=in_action)
def home_card(table: Table, given: HomeCard) -> None:
    """Plays a power's Home card in its impulse, like any other card."""
    take_impulse(table, given, is_home=True)


class Response(Inputs):
    by: Annotated[str, Faction("Who plays it", lambda table, given: taking_part(table))]
    card: Annotated[
        str,
        card_field(
            CARDS.names, stop_if=lambda table, given: names_cards(table), help="Its number or name"
        ),
    ] = ""
    as_: Annotated[
        str,
        Choice(
            "Played as",
            {"response": "a response or combat card", "discard": "spent, with no event"},
        ),
    ] = "response"
    again: Again = False


def may_respond(table: Table) -> bool:
    return in_action(table) or (table.step.stage == "diplomacy" and not table.finished)


@procedure("Response or combat card", offered=may_respond, interrupts=True)
def response(table: Table, given: Response) -> None:
    """Records a card that is played or spent out of turn. The impulse stays where it is, and a
    named combat card gives its dice to the battle."""
    if given.card:
        play_named(table, given.by, given.card, given.as_, given.again)
        return
    leave_hand(table, given.by)
    did = "plays a response or combat card" if given.as_ == "response" else "spends a card"
    table.say(f"{table.name(given.by)} {did}")


def moriscos_are_out(table: Table) -> bool:
    return CARDS.place(table, MORISCO_REVOLT) == "table"


@procedure("Moriscos eliminated", id="moriscos", offered=moriscos_are_out)
def eliminate_moriscos(table: Table, given: Inputs) -> None:
    """For when the Morisco unit is lost. Its card leaves the game, and spreads no more unrest."""
    CARDS.put(table, MORISCO_REVOLT, "removed")
    table.say("The Moriscos are eliminated, and Morisco Revolt leaves the game")
