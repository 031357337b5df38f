"""Playing a duel's cards out, on the battle board and in the entry's working."""

from collections.abc import Sequence
from typing import Protocol

from tracker.errors import Refusal
from tracker.rules.battles import boards
from tracker.rules.battles.pools import SIDES
from tracker.rules.duel import spent
from tracker.rules.duel.cards import (
    ATTACKER,
    DEFENDER,
    Card,
    Pack,
    Run,
    face_of,
    opponent,
    play_cards,
    suit_of,
)
from tracker.rules.fields import Force, Number
from tracker.state.board import Board, Duel, Prospect, Unit
from tracker.state.table import Table

MARGIN = Number(
    "Or final score", -99, 99, help="In place of the cards: below 0 if the attacker lost"
)


class Played(Protocol):
    """The inputs that every duel has."""

    attacker: Force
    defender: Force
    cards: list[Card]
    margin: int | None


def draw_up(table: Table, factions: Sequence[str], units: Sequence[list[Unit]]) -> None:
    sides = [boards.side_of(table, *side) for side in zip(SIDES, factions, units, strict=True)]
    table.narration.board = Board(sides[ATTACKER], sides[DEFENDER], lists_changes=False)


def fight(table: Table, pack: Pack, score: int, forces: str, given: Played) -> tuple[int, int]:
    """Play the cards and take them from the hands. Return the score and the side that stopped.

    The score is the attacker's, and begins as its troops less the defender's.
    """
    board = boards.current(table)
    names = [side.name for side in board.sides]
    table.show(f"{forces}: {standing(names, score)}")
    show_score(table, score)
    if given.margin is not None:
        if given.cards:
            raise Refusal("Give the cards or the final score, not both.", "margin")
        table.show(f"The final score is given: {standing(names, given.margin)}")
        stopped = DEFENDER if given.margin > 0 else ATTACKER
        show_score(table, given.margin)
        board.deciders["cards"] = board.sides[stopped].faction
        return given.margin, stopped
    runs, to_play = play_cards(score, given.cards)
    for run in runs:
        played = " ".join(map(str, run.cards))
        table.show(f"  {names[run.side]} {played}: {standing(names, run.score)}")
        score = run.score
    for place, side in enumerate(board.sides):
        cards = [card for run in runs if run.side == place for card in run.cards]
        if cards and side.faction:
            pack.take(table, side.faction, len(cards))
            spent.note_cards(table, side.faction, cards)
    show_cards(table, runs, score, to_play)
    if not score:
        otherwise = "a Reserve, or it" if pack.reserve else "it"
        table.hint(
            f"{names[to_play]} to play at a level score, and must play the suit if it holds any. "
            f"Otherwise {otherwise} stops for a draw."
        )
    return score, to_play


def standing(names: Sequence[str], score: int) -> str:
    if not score:
        return "level"
    ahead = ATTACKER if score > 0 else DEFENDER
    return f"{names[ahead]} ahead by {abs(score)}"


def show_score(table: Table, score: int) -> None:
    board = boards.current(table)
    names = [side.name for side in board.sides]
    board.duel = Duel(score, standing(names, score) if score else "Level")


def show_cards(table: Table, runs: Sequence[Run], score: int, to_play: int) -> None:
    board = boards.current(table)
    for run in runs:
        side = board.sides[run.side]
        side.cards += map(face_of, run.cards)
        side.note = side.note or next(filter(None, map(suit_of, run.cards)), "")
    show_score(table, score)
    player = board.sides[to_play]
    if board.duel:
        board.duel.to_play = player.role
    board.deciders["cards"] = player.faction
    board.prospects = {
        "enough": Prospect(f"{player.name} can {'catch up' if score else 'play'}", player.role),
        "short": Prospect("Falls short", SIDES[opponent(to_play)]),
    }


def end_in_draw(table: Table, names: Sequence[str]) -> dict[str, object]:
    table.say(" and ".join(names) + " draw")
    board = boards.current(table)
    board.verdict = "It is a draw."
    board.orders.append("Nobody loses troops or retreats.")
    return {"winner": "draw", "attacker_loses": 0, "defender_loses": 0, "retreat": 0, "removed": []}


def end_in_defeat(
    table: Table, loser: int, margin: int, lost: int, retreat: int, worth: str = ""
) -> dict[str, object]:
    """Give the verdict. `worth` says what the win is worth, as in "2 VP"."""
    board = boards.current(table)
    winner = board.sides[opponent(loser)]
    board.deciders["retreat"] = winner.faction  # the winner moves the loser
    prize = f", for {worth}" if worth else ""
    board.verdict = f"{winner.name} wins by {margin}{prize}."
    losses = {f"{side}_loses": lost if side == SIDES[loser] else 0 for side in SIDES}
    return {"winner": winner.role, **losses, "retreat": retreat, "removed": []}
