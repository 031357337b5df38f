"""What a game file puts on the home screen: a win that is coming, and what is in force."""

from contextlib import suppress

from data.rule_parts import Win
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import winning
from tracker.rules import sequence
from tracker.rules.game import Note
from tracker.state.table import Table


def is_still_to_check(table: Table, win: Win) -> bool:
    """Whether a way to win will be checked between now and the end of this turn."""
    if not win.step:
        return win.checked == "turn-end"
    steps = list(table.setup.steps.values())
    for step in steps[steps.index(table.step) :]:
        stage = step.described_stage.id
        is_named = win.step in (stage, step.described.id, f"{stage}.{step.described.id}")
        if is_named and (step == table.step or sequence.is_due(table, step)):
            return True
    return False


def coming_win(table: Table) -> list[Note]:
    """Warn of a way to win that is met, and only waits to be checked. A step's comes first."""
    waiting = [win for win in winning.ways(table) if is_still_to_check(table, win)]
    if table.finished or not waiting:
        return []
    trial = table.scratch()
    for win in sorted(waiting, key=lambda win: not win.step):
        with suppress(Refusal):  # moving on says what is wrong
            if found := winning.meeting(trial, win):
                won = table.winning_names(winning.winners(trial, win, found))
                turn = table.setup.game.turn_name.lower()
                what = f"{words.series(won)} will win" if won else "The game will end"
                return [Note(f"! {what} this {turn}: {win.name}.", is_forecast=True)]
    return []


def in_force(table: Table) -> list[Note]:
    """List the choices that the file labels, each with the factions that are at it."""
    notes = []
    for track in table.setup.tracks.values():
        for choice, label in track.in_force.items():
            holders = (each for each in table.setup.holders if table.setup.has(each, track.id))
            found = [each for each in holders if table.value(each, track.id) == choice]
            if found and not track.secret:
                notes.append(Note(label) if track.table else Note(table.names(found), label=label))
    return notes


def player_of(table: Table, faction: str) -> str:
    return table.player(faction) or f"the {winning.seat_name(table, faction)} player"


def changed_seats(table: Table) -> list[Note]:
    """Say who runs each faction that has left the seat at which it began."""
    began_at = {faction: seat.id for seat in table.setup.seats for faction in seat.factions}
    return [
        Note(f"now played by {player_of(table, each)}", label=table.name(each))
        for each in table.factions
        if table.seat(each) != began_at.get(each, table.seat(each))
    ]
