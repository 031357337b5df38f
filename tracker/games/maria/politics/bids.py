"""The cards on the political display: their worth, and who spends or saves (RB 17.4, 17.5, 25)."""

from tracker.errors import Refusal
from tracker.games.maria.politics import political_cards
from tracker.games.maria.state import HELD_CARDS, TAKES_CARD
from tracker.rules.procedure import Outcome
from tracker.rules.sealed import (
    NONE,
    Answers,
)
from tracker.state.table import Table

TIE_ORDER = ("austria", "pragmatic", "france", "prussia")  # RB 17.4
RESERVE = 16  # RB 17.4
POLITICAL_CARDS = 2  # RB 17.1
BLUFF = "bluff"
TRUMPS = {str(value): str(value) for value in range(2, 11)} | {"reserve": f"Reserve {RESERVE}"}
CARDS = TRUMPS | {BLUFF: BLUFF, NONE: NONE}
CHOOSING = "political-cards"  # the to-do for choosing, once the cards are face up


def worth(card: str) -> int:
    if card in (BLUFF, NONE):
        return 0
    return RESERVE if card == "reserve" else int(card)


def influence(table: Table, laid: Answers) -> dict[str, int]:
    """Add up each power's influence: its saved cards, and any new card in `laid` (RB 17.4)."""
    return {
        power: table.count(power, "saved") + worth(laid.get(power, NONE)) for power in TIE_ORDER
    }


def choosing_order(totals: dict[str, int]) -> list[str]:
    bidders = [power for power in TIE_ORDER if totals[power]]
    return sorted(bidders, key=lambda power: -totals[power])


def present_order(table: Table) -> list[str]:
    """Rank the powers for choosing, by the cards that are face up on the display."""
    return choosing_order(influence(table, {}))


def standings(table: Table, totals: dict[str, int]) -> list[str]:
    return [f"{table.name(power)} {totals[power]}" for power in choosing_order(totals)]


def plays_rule_25(table: Table) -> bool:
    return table.option("rule-25") == "yes"


def put_on_display(table: Table, laid: Answers) -> None:
    for power, card in laid.items():
        if card in TRUMPS:
            table.drop(power, "hand", 1)
            table.add(power, "display", 1)
            table.add(power, "saved", worth(card))
        elif card == BLUFF and plays_rule_25(table):  # RB 25.5
            table.drop(power, "hand", 1)
            HELD_CARDS.add(table, power, amount=1)
            table.show(f"{table.name(power)}'s bluff stays face down until the next turn")
        elif card == BLUFF:
            table.show(f"{table.name(power)} takes back its bluff")


def return_held_cards(table: Table) -> None:
    """Return last turn's face-down cards to their owners' hands (RB 25.1)."""
    held = HELD_CARDS.all(table)
    for power, count in held.items():
        table.add(power, "hand", count)
    HELD_CARDS.clear(table)
    if held:
        counts = ", ".join(f"{table.name(power)} {count}" for power, count in held.items())
        table.say(f"Face-down cards go back to hand: {counts}")


def spend_or_save(table: Table, order: list[str], takers: list[str]) -> None:
    """Let each power in turn spend or save. When both cards are gone, the rest take theirs back."""
    without_a_bid = [power for power in takers if power not in order]
    cards_left = POLITICAL_CARDS - len(without_a_bid)
    for power in order:
        if power in takers:
            cards_left -= 1
            table.show(f"{table.name(power)} spends its cards")
        elif cards_left:
            table.show(f"{table.name(power)} saves its cards")
            continue
        elif plays_rule_25(table):  # RB 25.6
            HELD_CARDS.add(table, power, amount=table.count(power, "display"))
            table.show(f"{table.name(power)} turns its cards face down until the next turn")
        else:
            table.add(power, "hand", table.count(power, "display"))
            table.show(f"{table.name(power)} takes back all its cards")
        table.set(power, "display", 0)
        table.set(power, "saved", 0)


def settle_display(table: Table, take: list[str], field: str) -> Outcome:
    """Spend, save or return the face-up cards. `field` is the input that named the takers."""
    totals = influence(table, {})
    order = choosing_order(totals)
    takers = list(dict.fromkeys(take))
    if len(takers) > POLITICAL_CARDS:
        raise Refusal("There are only two Political Cards to take.", field)
    if order:
        table.show("Order of influence: " + ", ".join(standings(table, totals)))
    for power in takers:
        if power not in order:
            table.warn(f"{table.name(power)} has nothing on the display, so it cannot choose.")
    spend_or_save(table, order, takers)
    one_seat_has_both = len(takers) == 2 and table.seat(takers[0]) == table.seat(takers[1])
    if table.setup.players == 2 and one_seat_has_both:  # RB 24
        table.warn("One player has both cards, and carries out only one.")
    taken = "take a Political Card each" if len(takers) == 2 else "takes a Political Card"
    if field:
        table.say(f"{table.names(takers) or 'Nobody'} {taken}")
    else:  # play moves on before all have chosen
        table.say(f"The choosing ends, and only {table.names(takers)} took a Political Card")
    table.settle(CHOOSING)
    TAKES_CARD.clear(table)
    political_cards.ask_takers(table, takers)
    return {"order": order, "totals": totals}
