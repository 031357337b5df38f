"""Advice for each step, and notes on what is in force."""

from tracker import words
from tracker.games.conquest.economy import chaos, provinces
from tracker.games.conquest.season import auction, placement, players, rounds
from tracker.rules.game import Note
from tracker.state.table import Table

LAID_OUT = 2  # province tokens, and conquest cards, for each player in a season


def advice(table: Table) -> list[str]:
    if table.step.stage == "prepare":
        return [f"Lay out {LAID_OUT * len(players.playing(table))}."]
    if table.step.id == "auction":
        return auction_advice(table)
    if to_place := placement.still_to_place(table):
        return [f"To place: {table.names(to_place)}."]
    if rounds.in_round(table):
        return [f"Action {rounds.action_number(table)} of {rounds.ACTIONS}."]
    return []


def standing(table: Table) -> list[Note | str]:
    notes: list[Note | str] = []
    if penalties := coming_penalties(table):
        notes.append(f"Chaos after cities: {', '.join(penalties)}")
    if sides := players.sides_text(table):
        notes.append(sides)
    if gone := players.dropped_out(table):
        notes.append(f"Dropped out: {table.names(gone)}")
    if unvalued := provinces.unvalued(table):
        text = f"No VP yet for {words.count(len(unvalued), 'province')}"
        notes.append(Note(text, procedure="values"))
    return notes


def auction_advice(table: Table) -> list[str]:
    unplaced = auction.unplaced(table, {})
    if not unplaced:
        return [f"All are placed: {players.sides_text(table)}."]
    to_place = f"To place: {table.names(unplaced)}."
    is_first_auction = not players.placed(table)
    if is_first_auction and table.turn > 1:
        played_last = unplaced[-1]
        return [f"{table.name(played_last)} opens.", to_place]
    return [to_place]


def coming_penalties(table: Table) -> list[str]:
    """Describe who would lose VP if the season ended now, with the most chaos first."""
    levels = chaos.after_cities(table)
    tied: dict[tuple[int, int], list[str]] = {}
    for faction in sorted(levels, key=lambda faction: -levels[faction]):
        if penalty := table.count(faction, "penalty"):
            tied.setdefault((penalty, levels[faction]), []).append(faction)
    return [f"{table.names(who)} -{penalty} ({level})" for (penalty, level), who in tied.items()]
