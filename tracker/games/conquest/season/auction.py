"""The auction, which sets a season's play order and so its alliances."""

from typing import Annotated

from tracker.errors import Question, Refusal
from tracker.games.conquest.season import rounds
from tracker.games.conquest.season.players import in_game, placed, playing, sides, sides_text
from tracker.games.conquest.state import PLACED, REORDERED, Reordered
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ORDER
from tracker.state.table import Table

PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def unplaced(table: Table, given: Given) -> list[str]:
    taken = [*placed(table), given.get("first")]
    return [faction for faction in playing(table) if faction not in taken]


def change_order(table: Table, new_order: list[str]) -> None:
    """Set the play order. In mid-round, the actions that are left follow the new order."""
    if new_order == table.order:
        return
    if rounds.in_round(table) and table.go:
        taken = rounds.goes(table)[: table.go]
        left = sorted(rounds.goes(table)[table.go :], key=new_order.index)
        REORDERED.set(table, to=Reordered(table.turn, table.step.id, (*taken, *left)))
        table.warn(f"{table.step.name} has begun, so only its remaining actions change order.")
    else:
        REORDERED.set(table, to=None)
    ORDER.set(table, to=tuple(new_order))


def seat_players(table: Table, first: list[str]) -> None:
    """Fix the first places of the play order. One player left over takes the last place."""
    rest = [faction for faction in playing(table) if faction not in first]
    gone = [faction for faction in table.order if faction not in (*first, *rest)]
    change_order(table, [*first, *rest, *gone])
    if len(rest) > 1:
        PLACED.set(table, to=tuple(first))
    else:
        PLACED.set(table, to=(*first, *rest))
        table.settle("order")


def end_alliances(table: Table) -> None:
    PLACED.set(table, to=None)
    table.settle("order")


def only_one_left(table: Table, given: Given) -> str | None:
    left = unplaced(table, given)
    return left[0] if len(left) == 1 else None


def wants_whole_order(table: Table, given: Given) -> bool:
    return table.step.id != "auction" or not unplaced(table, {})


def has_places_to_bid_for(table: Table, given: Given) -> bool:
    return "players" not in given and bool(unplaced(table, {}))


class Auction(Inputs):
    players: Annotated[
        list[str],
        Faction(
            "Order, if no bids",
            in_game,
            many=True,
            stop_if=wants_whole_order,
            help="To set the whole play order at once, name every player. As in: red blue green",
        ),
    ] = []
    by: Annotated[str, Faction("Highest bidder", in_game, when=has_places_to_bid_for)]
    bid: Annotated[
        int,
        Number("Talents bid", stop=True, fill=lambda table, given: 0, when=has_places_to_bid_for),
    ]
    first: Annotated[
        str,
        Faction(
            "Who plays next",
            unplaced,
            when=has_places_to_bid_for,
            help="This player takes the earliest free place in the play order",
        ),
    ]
    second: Annotated[
        str,
        Faction(
            "And after them",
            unplaced,
            fill=only_one_left,
            when=has_places_to_bid_for,
            help="These two will be enemies this season",
        ),
    ]


@procedure("Auction and play order", synonyms=("order",), queue=lambda table: unplaced(table, {}))
def auction(table: Table, given: Auction) -> None:
    """The highest bidder pays the bank, and chooses the next two players in the play order. The
    first, third and fifth players are allied against the others."""
    if given.players:
        set_whole_order(table, given)
        return
    if not unplaced(table, {}):
        raise Question("The play order is complete. To change it, name every player.", "players")
    rounds.pay(table, given.by, given.bid, "bid")
    earlier = placed(table)
    seat_players(table, [*earlier, given.first, given.second])
    chosen = given.second if given.by == given.second else given.first
    place = PLACES[placed(table).index(chosen)]
    plays = "play" if chosen == given.by else f"have {table.name(chosen)} play"
    pays = f"pays {given.bid}" if given.bid else "bids 0"
    table.say(f"{table.name(given.by)} {pays} to {plays} {place}")
    table.say(f"{table.names((given.first, given.second))} are enemies")
    for last in placed(table)[len(earlier) + 2 :]:
        table.say(f"{table.name(last)} is allied with {table.name(given.first)}")


def set_whole_order(table: Table, given: Auction) -> None:
    named = set(given.players)
    has_repeats = len(named) < len(given.players)
    left_out = len(set(playing(table)) - named)
    if has_repeats or left_out > 1:
        raise Refusal(f"Name each of the {len(playing(table))} players once.", "players")
    sides_before = set(map(frozenset, sides(table)))
    were_all_placed = not unplaced(table, {})
    seat_players(table, given.players)
    if were_all_placed and set(map(frozenset, sides(table))) != sides_before:
        table.warn(f"The alliances change with the order: now {sides_text(table)}.")
    table.say(f"The play order is {', '.join(map(table.name, playing(table)))}")
