"""Advice for each step, and notes on what is in force."""

from tracker import words
from tracker.games.conquest.economy import chaos, forecast, provinces
from tracker.games.conquest.season import auction, placement, players
from tracker.rules.game import Note
from tracker.state.table import Table

LAID_OUT = 2  # province tokens, and conquest cards, for each player in a season


def advice(table: Table) -> list[str]:
    if table.step.stage == "prepare":
        return [f"That is {LAID_OUT * len(players.playing(table))} in all."]
    if table.step.id == "auction":
        return auction_advice(table)
    if to_place := placement.still_to_place(table):
        return [f"Starting influence is still to enter for {table.names(to_place)}."]
    return []


def standing(table: Table) -> list[Note | str]:
    notes: list[Note | str] = []
    for side in players.sides(table):
        if len(side) > 1:
            notes.append(Note(table.names(side), label="Allied"))
    coming = forecast.penalties(table)
    if coming and (losses := chaos.describe(table, coming)):
        notes.append(Note(f"As it stands, {'. '.join(losses)}", label="Chaos"))
    if gone := players.dropped_out(table):
        notes.append(Note(table.names(gone), label="Dropped out"))
    if not table.finished and (unvalued := provinces.unvalued(table)):
        text = f"Copy the VP of {words.count(len(unvalued), 'province')} from the board"
        notes.append(Note(text, procedure="values"))
    return notes


def auction_advice(table: Table) -> list[str]:
    unplaced = auction.unplaced(table, {})
    if not unplaced:
        return ["The play order is complete."]
    to_place = f"Not yet in the play order: {table.names(unplaced)}."
    is_first_auction = not players.placed(table)
    if is_first_auction and table.turn > 1:
        played_last = unplaced[-1]
        return [f"{table.name(played_last)} makes the first bid.", to_place]
    return [to_place]
