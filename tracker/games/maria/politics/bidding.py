"""Bidding for the Political Cards, on the table or face down in the tracker (RB 17.3 to 17.5)."""

from dataclasses import replace
from typing import Annotated, Any

from tracker.errors import Question, Refusal
from tracker.games.maria.politics import political_cards
from tracker.games.maria.politics.bids import (
    CARDS,
    CHOOSING,
    POLITICAL_CARDS,
    choosing_order,
    influence,
    present_order,
    put_on_display,
    settle_display,
    standings,
)
from tracker.games.maria.powers import advanced, majors
from tracker.games.maria.state import TAKES_CARD
from tracker.rules import once
from tracker.rules.fields import Choice, Each, Faction, Given, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.rules.sealed import (
    Answers,
    SealedChoice,
    UnseenChoice,
    is_shared_screen,
    require_answerer,
)
from tracker.state.common import DONE
from tracker.state.table import Table

LAYING_ORDER = ("prussia", "france", "pragmatic", "austria")  # RB 17.3
CARD_HELP = "A trump's value, r for a Reserve, b for another suit, or n for no card"
SUITS = ("clubs", "diamonds", "hearts", "spades")


class Takers(Faction):
    """A field for powers by name, or by place in the order of choosing: 13 is first and third."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        digits = text.replace(",", "").replace(" ", "")
        if not (digits.isascii() and digits.isdigit()):
            return super().parse(text, table, given)
        order = choosing_order(influence(table, given.get("laid", {})))
        by_place = {str(place): power for place, power in enumerate(order, 1)}
        for digit in digits:
            if digit not in by_place:
                raise Refusal(f"Nobody has place {digit} in the order of choosing.")
        return [by_place[digit] for digit in digits]


TAKERS = Takers(
    "Who takes a card",
    majors,
    many=True,
    stop=True,
    help="Up to two, by name or by place in the order: 12 is the first two. Those who pass save",
)


# Cards that were laid on the table itself


class Bid(Inputs):
    laid: Annotated[
        dict[str, str],
        Each(
            Choice(
                "lays",
                CARDS,
                "card",
                stop=True,
                moves_on=True,
                help=CARD_HELP,
            ),
            lambda table, given: LAYING_ORDER,
        ),
    ]
    take: Annotated[list[str], TAKERS] = []
    trump: Annotated[
        str | None, Choice("Trump suit", SUITS, "suit", help="Optional: it only goes in the log")
    ] = None


@procedure("Political bid", offered=advanced)
def bid(table: Table, given: Bid) -> Outcome:
    """Adds new trumps to saved cards, gives the order of choosing, and settles the display."""
    is_at_step = table.step.procedure == bid.id
    is_repeat = once.has_happened(table, "bid", table.turn) or (is_at_step and table.repeated)
    if given.laid and not is_shared_screen(table) and not is_repeat:
        can_be_laid = not LAYING.is_past(table)
        if can_be_laid and table.own.issuperset(given.laid) and not given.take:
            return lay_own_cards(table, given.laid)
        if LAYING.answered(table):
            for power in given.laid:
                require_answerer(table, power, power)
        table.warn("These cards are face up. A seat can bid face down, with: lay")
    once.record(table, "bid", "This turn's bid", table.turn, already=is_repeat)
    if down := LAYING.face_down(table):
        whose = table.names(down)
        table.warn(f"A card of {whose} is still face down, until turn-up or take-back.")
    if given.trump:
        table.say(f"{given.trump.capitalize()} are trumps")
    put_on_display(table, given.laid)
    return settle_display(table, given.take, "take")


# Cards that are laid face down in the tracker


def lay_own_cards(table: Table, laid: Answers) -> Outcome:
    """Lay a seat's bid face down, as it must mean when it gives only its own cards."""
    table.narration.private_to = next(iter(laid))
    DONE.set(table, to=None)
    for power, card in laid.items():
        LAYING.answer(table, power, card)
    return table.narration.outcome


def apply_cards(table: Table, laid: Answers) -> None:
    once.record(table, "bid", "This turn's bid", table.turn, already=False)
    put_on_display(table, laid)
    totals = influence(table, {})
    order = choosing_order(totals)
    table.narration.outcome = {"order": order, "totals": totals}
    if table.step.procedure == bid.id:
        DONE.set(table, to=(bid.id,))
    if not order:
        table.say("Nobody can take a Political Card")
        return
    ranked = ", ".join(standings(table, totals))
    table.say(f"Order: {ranked}")
    if is_shared_screen(table):
        table.follow_up(CHOOSING, f"Who takes a Political Card? {ranked}", choose.id, "step")
    else:
        ask_next_chooser(table)


LAYING = SealedChoice(
    "lay",
    "Tactical Card",
    step="politics",
    among=lambda table: LAYING_ORDER,
    opens_when_full=lambda table: True,
    in_order=True,
    name_of=CARDS.__getitem__,
    apply=apply_cards,
)


class Lay(Inputs):
    by: Annotated[str, LAYING.by("Power")]
    card: Annotated[
        str,
        UnseenChoice(
            "Card",
            CARDS,
            secret=True,
            unseen=True,
            help=CARD_HELP,
        ),
    ]


@procedure("Lay a card face down", offered=advanced)
def lay(table: Table, given: Lay) -> Outcome:
    """A power's bid for the Political Cards. The cards turn up when all four have laid."""
    is_bid = table.did(bid.id) or once.has_happened(table, "bid", table.turn)
    if is_bid and not LAYING.answered(table):
        raise Refusal("This turn's cards are face up already. Undo that, or revise it.")
    LAYING.answer(table, given.by, given.card)
    return table.narration.outcome


# Each power choosing in its turn: RB 17.5


def takers_so_far(table: Table) -> list[str]:
    order = present_order(table)
    return [power for power in order if TAKES_CARD.get(table, power)]


def next_chooser(table: Table) -> str | None:
    if len(takers_so_far(table)) == POLITICAL_CARDS:
        return None
    order = present_order(table)
    return next((power for power in order if TAKES_CARD.get(table, power) is None), None)


def ask_next_chooser(table: Table) -> None:
    power = next_chooser(table) or ""
    text = f"{table.name(power)} takes a Political Card, or saves"
    table.owe_later(CHOOSING, text, choose.id, by=power)


def names_all_takers(table: Table, given: Given) -> bool:
    """Whether the takers are named together, as on a shared screen until one has chosen alone."""
    return is_shared_screen(table) and not TAKES_CARD.all(table)


def usual_chooser(table: Table, given: Given) -> str | None:
    is_for_one = "takes" in given or not names_all_takers(table, given)
    return next_chooser(table) if is_for_one else None


class Choose(Inputs):
    takes: Annotated[
        bool | None,
        YesNo(
            "Takes a card",
            stop_if=lambda table, given: not names_all_takers(table, given),
            help="With no, it saves its cards",
        ),
    ] = None
    by: Annotated[str, Faction("Power", majors, fill=usual_chooser)] = ""
    powers: Annotated[list[str], replace(TAKERS, stop=False, stop_if=names_all_takers)] = []


@procedure("Take Political Cards, or save", offered=advanced, synonyms=("take",))
def choose(table: Table, given: Choose) -> Outcome:
    """One power's choice, in order of influence, or all takers at once. It settles the display."""
    if missing := LAYING.awaited(table):
        raise Refusal(f"Not yet: there is no card from {table.names(missing)}.")
    if not table.is_owed(CHOOSING):
        raise Refusal("No cards have turned up that are still to be spent or saved.")
    if given.powers or not given.by:
        if not is_shared_screen(table):
            raise Refusal("A seat answers only for itself, in its turn, with: choose")
        return settle_display(table, [*takers_so_far(table), *given.powers], "powers")
    if given.takes is None:
        raise Question("Does it take a card?", "takes")
    due = next_chooser(table)
    if due and given.by != due:
        raise Refusal(f"It is {table.name(due)}'s turn to choose.", "by")
    require_answerer(table, given.by, "by")
    TAKES_CARD.set(table, given.by, to=given.takes)
    if next_chooser(table) is None:
        return settle_display(table, takers_so_far(table), "takes")
    choice = "takes a Political Card" if given.takes else "saves its cards"
    table.say(f"{table.name(given.by)} {choice}")
    table.settle(CHOOSING)
    ask_next_chooser(table)
    return None


def close_politics(table: Table) -> None:
    """End the politics phase. A power that has not chosen by now saves its cards."""
    LAYING.warn_of_missing(table)
    if takers := takers_so_far(table):
        settle_display(table, takers, "")
    TAKES_CARD.clear(table)
    table.settle(CHOOSING)
    political_cards.close(table)


def way_to_bid(table: Table) -> str:
    """Choose the procedure for the next part of the auction: laying, choosing or the effects."""
    if table.is_owed(CHOOSING):
        return choose.id
    if political_cards.next_taker(table, {}):
        return political_cards.political_card.id
    if LAYING.answered(table) or not is_shared_screen(table):
        return lay.id
    return bid.id
