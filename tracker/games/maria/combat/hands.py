"""The Tactical Cards, and the odds of a hand of them (RB 1, 8)."""

from typing import Annotated

from tracker import words
from tracker.rules.duel import payments
from tracker.rules.duel.cards import Card, Pack
from tracker.rules.duel.odds import chance_of_enough, hand_odds
from tracker.rules.fields import Number
from tracker.rules.odds import percent
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

PACK = Pack(lowest=2, highest=10, reserve=8, reserves=2, suits=4, decks=4, hand="hand")
PAID = payments.values_field(PACK)
Values = Annotated[list[Card], PAID]


class Hand(Inputs):
    cards: Annotated[int, Number("Unseen cards", high=PACK.size)]
    need: Annotated[int, Number("Points needed", high=999)]


@procedure("Odds of a hand", odds=lambda table, given: hand_odds(PACK, given.cards, given.need))
def hand(table: Table, given: Hand) -> Outcome:
    """How likely unseen cards from the four full decks are to hold so many points in one suit."""
    enough = chance_of_enough(PACK, given.cards, given.need)
    cards = words.count(given.cards, "unseen card")
    table.say(f"{cards} reach {given.need} in one suit {percent(enough)} of the time")
    return {"enough": enough}
