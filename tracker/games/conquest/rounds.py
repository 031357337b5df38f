"""Whose action it is, and the auction that sets the order and the alliances."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquest.state import PLACED
from tracker.rules import sequence
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import GO, ORDER
from tracker.state.table import Table

ACTIONS = 2  # for each player in a round


def in_round(table: Table) -> bool:
    return table.step.id.startswith("round") and not table.finished


def whose(table: Table) -> str:
    """The player whose action it is."""
    return table.order[table.go // ACTIONS]


def acting(table: Table, given: Given) -> str | None:
    return whose(table) if in_round(table) else None


By = Annotated[str, Faction("Player", fill=acting)]


def next_action(table: Table) -> bool:
    """Moves to the round's next action. False if there is none."""
    following = table.go + 1
    if following >= ACTIONS * len(table.factions):
        return False
    GO.set(table, to=following)
    return True


def use_action(table: Table, by: str | None) -> None:
    """Play moves on if it was that player's action."""
    if by is None or not in_round(table):
        return
    if by != whose(table):
        table.warn(f"It is {table.name(whose(table))}'s action, so play stays where it is.")
    elif not next_action(table):
        sequence.advance(table)


def pay(table: Table, by: str, cost: int, field: str) -> None:
    held = table.count(by, "talents")
    if cost > held and not table.standalone:
        short = f"{table.name(by)} has {held}: {cost - held} short"
        raise Refusal(f"That costs {cost} talents, and {short}.", field)
    table.drop(by, "talents", cost)


class Jump(Inputs):
    to: Annotated[str, Faction("Action goes to")]
    number: Annotated[
        int, Number("Which of the two", 1, ACTIONS, stop=True, fill=lambda table, given: 1)
    ]


@procedure("Give the action to a player", offered=in_round)
def action(table: Table, given: Jump) -> None:
    """Puts play at any action of this round."""
    players_before = table.order.index(given.to)
    GO.set(table, to=players_before * ACTIONS + given.number - 1)
    table.say(f"{table.name(given.to)} has action {given.number}")


def placed(table: Table) -> list[str]:
    return list(PLACED.get(table) or ())


def unplaced(table: Table, given: Given) -> list[str]:
    taken = [*placed(table), given.get("first")]
    return [faction for faction in table.order if faction not in taken]


def sides(table: Table) -> tuple[list[str], list[str]]:
    """The first, third and fifth players are allies, and so are the others."""
    players = placed(table)
    return players[::2], players[1::2]


def warn_if_allies(table: Table, one: str | None, other: str | None, what: str) -> None:
    if one and other and any(one in side and other in side for side in sides(table)):
        table.warn(f"{table.names((one, other))} are allies, who may not {what}.")


def seat_players(table: Table, first: list[str]) -> None:
    """Fixes the first places of the play order. One player left over takes the last place."""
    rest = [faction for faction in table.order if faction not in first]
    ORDER.set(table, to=(*first, *rest))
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
    by: Annotated[str, Faction("Highest bidder")]
    bid: Annotated[int, Number("Bid", stop=True, fill=lambda table, given: 0)]
    first: Annotated[str, Faction("Next on side A", unplaced)]
    second: Annotated[str, Faction("Next on side B", unplaced, fill=only_one_left)]


@procedure("Auction", offered=lambda table: bool(unplaced(table, {})))
def auction(table: Table, given: Auction) -> None:
    """One auction: its winner pays the bank, and two more players take their places."""
    pay(table, given.by, given.bid, "bid")
    seat_players(table, [*placed(table), given.first, given.second])
    pair = f"{table.name(given.first)} against {table.name(given.second)}"
    table.say(f"{table.name(given.by)} pays {given.bid} to place {pair}")


class Order(Inputs):
    players: Annotated[
        list[str], Faction("In play order", many=True, help="The sides alternate, as in r bl g y")
    ]


@procedure("Set the play order")
def order(table: Table, given: Order) -> None:
    """Sets this season's whole order, and so its alliances, with no bids."""
    named = set(given.players)
    has_repeats = len(named) < len(given.players)
    left_out = len(table.factions) - len(named)
    if has_repeats or left_out > 1:
        raise Refusal(f"Name each of the {len(table.factions)} players once.", "players")
    seat_players(table, given.players)
    table.say(f"Play order: {', '.join(map(table.name, table.order))}")
