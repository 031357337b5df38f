"""The auction, which sets a season's play order and so its alliances."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquest.season import rounds
from tracker.games.conquest.season.players import in_game, placed, playing, sides, sides_text
from tracker.games.conquest.state import PLACED, REORDERED, Reordered
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ORDER
from tracker.state.table import Table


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
        table.warn(f"{table.step.name} is under way: each player keeps only the actions left.")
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


class Auction(Inputs):
    by: Annotated[str, Faction("Highest bidder", in_game)]
    bid: Annotated[int, Number("Bid", stop=True, fill=lambda table, given: 0)]
    first: Annotated[str, Faction("Next on side A", unplaced)]
    second: Annotated[str, Faction("Next on side B", unplaced, fill=only_one_left)]


@procedure("Auction", offered=lambda table: bool(unplaced(table, {})))
def auction(table: Table, given: Auction) -> None:
    """One auction: its winner pays the bank, and two more players take their places."""
    rounds.pay(table, given.by, given.bid, "bid")
    seat_players(table, [*placed(table), given.first, given.second])
    pair = f"{table.name(given.first)} against {table.name(given.second)}"
    table.say(f"{table.name(given.by)} pays {given.bid} to place {pair}")


class Order(Inputs):
    players: Annotated[
        list[str],
        Faction("In play order", in_game, many=True, help="The sides alternate, as in r bl g y"),
    ]


@procedure("Set the play order")
def order(table: Table, given: Order) -> None:
    """Sets this season's whole order, and so its alliances, with no bids."""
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
    table.say(f"Play order: {', '.join(map(table.name, playing(table)))}")
