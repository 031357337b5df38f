"""Advice for each step, and notes on what is in force."""

from tracker import words
from tracker.games.conquest.economy import chaos, forecast, provinces
from tracker.games.conquest.season import auction, placement, players, rounds
from tracker.rules.game import Note
from tracker.state.table import Table

LAID_OUT = 2  # province tokens, and conquest cards, for each player in a season
MOST_NAMED = 3  # provinces, in a reminder that counts the rest
STEPS_THAT_OFFER_VALUES = ("placement", "close.vp")


def advice(table: Table) -> list[str]:
    if table.step.stage == "prepare":
        count = LAID_OUT * len(players.playing(table))
        if table.step.id == "prepare.tokens":
            return [f"Draw {count} province tokens in all."]
        return [f"Turn up {count} conquest cards in all."]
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
        has_cities = any(table.count(each, "cities") for each in players.playing(table))
        lead = "After cities" if has_cities else "As it stands"
        notes.append(Note(f"{lead}, {'. '.join(losses)}", label="Chaos", is_forecast=True))
    if short := placement.left_short(table):
        text = f"Starting influence is incomplete for {table.names(short)}"
        notes.append(Note(text, procedure="place"))
    if gone := players.dropped_out(table):
        notes.append(Note(table.names(gone), label="Dropped out"))
    if unvalued := to_remind_of(table):
        notes.append(Note(values_reminder(table, unvalued), procedure="values"))
    return notes


def to_remind_of(table: Table) -> list[str]:
    """List the provinces that lack their VP, unless the screen is busy or asks for them already."""
    if table.finished or rounds.in_round(table) or table.step.id in STEPS_THAT_OFFER_VALUES:
        return []
    return [key for key in provinces.unvalued(table) if not table.is_owed(f"province-{key}")]


def values_reminder(table: Table, unvalued: list[str]) -> str:
    known = provinces.all_names(table)
    names = [known.get(key, key) for key in unvalued]
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return f"Copy the VP of {words.series(names)} from the board, or 0 for none"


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
