"""Bidding for the Political Cards, on the table or face down in the tracker (RB 17.3 to 17.5)."""

from dataclasses import replace
from typing import Annotated, Any

from tracker.errors import Refusal
from tracker.games.maria.politics import choosing, political_cards
from tracker.games.maria.politics.bids import (
    CARDS,
    choosing_order,
    influence,
    put_on_display,
    settle_display,
)
from tracker.games.maria.powers import advanced, majors
from tracker.rules import once
from tracker.rules.duel.cards import SUITS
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
TRUMPS = tuple(SUITS.values())
CARD_HELP = "A trump's value, r for a Reserve, b for another suit, or n for no card"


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


def is_bidding(table: Table, given: Given) -> bool:
    return not choosing.is_under_way(table)


def names_all_takers(table: Table, given: Given) -> bool:
    return is_bidding(table, given) or choosing.is_for_all_at_once(table)


def usual_chooser(table: Table, given: Given) -> str | None:
    is_for_one = "takes" in given or not names_all_takers(table, given)
    return choosing.next_chooser(table) if is_for_one else None


LAID = Choice("lays", CARDS, "card", asked=True, stop_if=is_bidding, moves_on=True, help=CARD_HELP)
TAKERS = Takers(
    "Who takes a card",
    majors,
    many=True,
    asked=True,
    help="Up to two, by name or by place in the order: 12 is the first two. A power that passes "
    "keeps its cards on the display",
)


class Bid(Inputs):
    """The form shows the inputs for the part of the auction that has been reached."""

    laid: Annotated[dict[str, str], Each(LAID, lambda table, given: LAYING_ORDER)]
    takes: Annotated[
        bool | None,
        YesNo(
            "Takes a card",
            asked=True,
            stop_if=lambda table, given: not names_all_takers(table, given),
            help="One power's choice, in its turn. With no, it saves its cards",
        ),
    ] = None
    by: Annotated[
        str,
        Faction(
            "Power",
            majors,
            fill=usual_chooser,
            asked_if=lambda table, given: usual_chooser(table, given) is None,
            when=lambda table, given: "takes" in given or not is_bidding(table, given),
        ),
    ] = ""
    take: Annotated[list[str], replace(TAKERS, stop_if=names_all_takers)] = []
    powers: Annotated[list[str], replace(TAKERS, help="The same as take")] = []
    trump: Annotated[
        str | None,
        Choice("Trump suit", TRUMPS, "suit", when=is_bidding, help="Optional: it goes in the log"),
    ] = None


@procedure(
    "Political bid", offered=advanced, synonyms=("choose", "take"), queue=choosing.own_chooser
)
def bid(table: Table, given: Bid) -> Outcome:
    """Record the card that each power lays, and then who takes a Political Card and who saves."""
    takers = [*given.take, *given.powers]
    is_choice = bool(given.powers) or given.takes is not None
    if given.laid or not (is_choice or choosing.is_under_way(table) or LAYING.answered(table)):
        return bid_face_up(table, given, takers)
    if missing := LAYING.awaited(table):
        raise Refusal(f"Nobody can choose yet: there is no card from {table.names(missing)}.")
    if not choosing.is_under_way(table):
        raise Refusal("No cards have turned up that are still to be spent or saved.")
    if takers or not given.by:
        return choosing.choose_for_all(table, takers)
    return choosing.choose_for_one(table, given.by, given.takes)


def bid_face_up(table: Table, given: Bid, takers: list[str]) -> Outcome:
    """Record a whole auction whose cards were laid on the table itself."""
    if given.takes is not None:
        raise Refusal("With the cards, name all who take a Political Card together.", "takes")
    is_at_step = table.step.procedure == bid.id
    is_repeat = once.has_happened(table, "bid", table.turn) or (is_at_step and table.repeated)
    if given.laid and not is_shared_screen(table) and not is_repeat:
        can_be_laid = not LAYING.is_past(table)
        if can_be_laid and table.own.issuperset(given.laid) and not takers:
            return lay_own_cards(table, given.laid)
        if LAYING.answered(table):
            for power in given.laid:
                require_answerer(table, power, power)
        table.warn("These cards are face up. A seat can bid face down, with: lay")
    once.record(table, "bid", "This turn's bid", table.turn, already=is_repeat)
    if answered := LAYING.answered(table):
        raise Refusal(
            f"The bid has begun face down, with {table.names(answered)}. "
            "Lay the other cards face down too, or give all of them back with: take-back"
        )
    if given.trump:
        table.say(f"{given.trump.capitalize()} are trumps")
    put_on_display(table, given.laid)
    return settle_display(table, takers, "take")


# Cards that are laid face down in the tracker


def lay_own_cards(table: Table, laid: Answers) -> Outcome:
    """Lay a seat's bid face down, since it has named only its own powers' cards."""
    table.narration.private_to = next(iter(laid))
    DONE.set(table, to=None)
    for power, card in laid.items():
        LAYING.answer(table, power, card)
    return table.narration.outcome


def apply_cards(table: Table, laid: Answers) -> None:
    once.record(table, "bid", "This turn's bid", table.turn, already=False)
    put_on_display(table, laid)
    totals = influence(table, {})
    table.narration.outcome = {"order": choosing_order(totals), "totals": totals}
    if table.step.procedure == bid.id:
        DONE.set(table, to=(bid.id,))
    choosing.begin(table)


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
    card: Annotated[str, UnseenChoice("Card", CARDS, secret=True, unseen=True, help=CARD_HELP)]


def check_cards_can_be_laid(table: Table) -> None:
    is_bid = table.did(bid.id) or once.has_happened(table, "bid", table.turn)
    if is_bid and not LAYING.answered(table):
        raise Refusal("This turn's cards are face up already. Undo that, or correct it in the log.")
    LAYING.check_step(table)


@procedure("Lay a card face down", offered=advanced, check_now=check_cards_can_be_laid)
def lay(table: Table, given: Lay) -> Outcome:
    """Bid for the Political Cards in secret. The cards turn up when all four powers have laid."""
    check_cards_can_be_laid(table)
    LAYING.answer(table, given.by, given.card)
    return table.narration.outcome


def close_politics(table: Table) -> None:
    LAYING.warn_of_missing(table)
    choosing.close(table)
    political_cards.close(table)
