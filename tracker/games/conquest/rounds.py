"""Whose action it is, and the auction that sets the order and the alliances."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquest.players import in_game, placed, playing, sides, sides_text
from tracker.games.conquest.state import PLACED, REORDERED, Reordered
from tracker.rules import sequence
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import GO, ORDER
from tracker.state.table import Table

ACTIONS = 2  # for each player in a round
SEA_FIGHT = "sea-fight"  # what is owed between a naval move and its battle


def in_round(table: Table) -> bool:
    return table.step.id.startswith("round") and not table.finished


def goes(table: Table) -> list[str]:
    """Whose each action of this round is. Those of a player who has dropped out are skipped."""
    changed = REORDERED.get(table)
    if changed and (changed.season, changed.step) == (table.turn, table.step.id):
        return list(changed.goes)
    return [faction for faction in table.order for _ in range(ACTIONS)]


def goes_left(table: Table) -> list[int]:
    """The places in the round of the action in hand, and of those to come."""
    still_in = playing(table)
    return [at for at, owner in enumerate(goes(table)) if at >= table.go and owner in still_in]


def go_in_hand(table: Table) -> int:
    return next(iter(goes_left(table)), table.go)


def whose(table: Table) -> str:
    """The player whose action it is."""
    return goes(table)[go_in_hand(table)]


def action_number(table: Table) -> int:
    return goes(table)[: go_in_hand(table)].count(whose(table)) + 1


def acting(table: Table, given: Given) -> str | None:
    return whose(table) if in_round(table) else None


By = Annotated[str, Faction("Player", fill=acting)]


def next_action(table: Table) -> bool:
    """Moves to the round's next action. False if there is none."""
    table.settle(SEA_FIGHT)
    to_come = goes_left(table)[1:]
    if not to_come:
        return False
    GO.set(table, to=to_come[0])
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
    to: Annotated[str, Faction("Action goes to", in_game)]
    number: Annotated[
        int, Number("Which of the two", 1, ACTIONS, stop=True, fill=lambda table, given: 1)
    ]


@procedure("Give the action to a player", offered=in_round)
def action(table: Table, given: Jump) -> None:
    """Puts play at any action of this round."""
    own_goes = [at for at, owner in enumerate(goes(table)) if owner == given.to]
    GO.set(table, to=own_goes[given.number - 1])
    table.settle(SEA_FIGHT)
    table.say(f"{table.name(given.to)} has action {given.number}")


def unplaced(table: Table, given: Given) -> list[str]:
    taken = [*placed(table), given.get("first")]
    return [faction for faction in playing(table) if faction not in taken]


def change_order(table: Table, new_order: list[str]) -> None:
    """In mid-round, the actions that are left are taken in the new order."""
    if new_order == table.order:
        return
    if in_round(table) and table.go:
        taken = goes(table)[: table.go]
        left = sorted(goes(table)[table.go :], key=new_order.index)
        REORDERED.set(table, to=Reordered(table.turn, table.step.id, (*taken, *left)))
        table.warn(f"{table.step.name} is under way: each player keeps only the actions left.")
    else:
        REORDERED.set(table, to=None)
    ORDER.set(table, to=tuple(new_order))


def seat_players(table: Table, first: list[str]) -> None:
    """Fixes the first places of the play order. One player left over takes the last place."""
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
    pay(table, given.by, given.bid, "bid")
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
