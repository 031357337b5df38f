"""A player who leaves the game, or comes back. The rules that we have do not speak of it."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquest.season import auction, players, rounds
from tracker.games.conquest.state import DROPPED_OUT
from tracker.rules import sequence
from tracker.rules.fields import Choice, Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ADJUSTMENT
from tracker.state.table import Table

FEWEST_PLAYERS = 2
PIECES = {"stay": "they still take places in scoring", "go": "they come off the board"}


class DropOut(Inputs):
    by: Annotated[str, Faction("Player", players.in_game)]
    pieces: Annotated[
        str, Choice("Influence and cities", PIECES, stop=True, fill=lambda table, given: "stay")
    ]


def clear_provinces(table: Table, faction: str) -> None:
    for track in ("tokens", "city"):
        for province in table.by_row(faction, track):
            table.set(faction, f"{track}:{province}", 0)
    for total in ("influence", "cities"):
        ADJUSTMENT.set(table, faction, total, to=0)


def place_the_last(table: Table) -> None:
    if players.placed(table) and len(auction.unplaced(table, {})) == 1:
        auction.seat_players(table, players.placed(table))


@procedure("Drop out")
def drop_out(table: Table, given: DropOut) -> None:
    """The player leaves the game: they take no more actions, collect nothing and cannot win."""
    sequence.require_play(table)
    if len(players.playing(table)) <= FEWEST_PLAYERS:
        raise Refusal(
            "That would leave one player. To end the game now, type the command: end", "by"
        )
    if rounds.acting(table, {}) == given.by:
        table.settle(rounds.SEA_FIGHT)
    DROPPED_OUT.set(table, given.by, to=True)
    table.say(f"{table.name(given.by)} drops out")
    if given.pieces == "go":
        clear_provinces(table, given.by)
        table.say(f"Take {table.name(given.by)}'s influence and cities off the board")
    place_the_last(table)
    if rounds.in_round(table) and not rounds.goes_left(table):
        sequence.advance(table)


def gone(table: Table, given: Given) -> list[str]:
    return players.dropped_out(table)


def first_gone(table: Table, given: Given) -> str | None:
    return next(iter(gone(table, given)), None)


class Rejoin(Inputs):
    by: Annotated[str, Faction("Player", gone, stop=True, fill=first_gone)]


@procedure("Rejoin the game", offered=lambda table: bool(players.dropped_out(table)))
def rejoin(table: Table, given: Rejoin) -> None:
    """A player who dropped out plays on from here. They get nothing for what they missed."""
    DROPPED_OUT.set(table, given.by, to=False)
    table.say(f"{table.name(given.by)} rejoins the game")
    place_the_last(table)
