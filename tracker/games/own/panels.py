"""What a user's game shows beside its tracks: who runs what, and how it can be won."""

from data.rule_parts import Win
from tracker import words
from tracker.games.own import conditions, winning
from tracker.rules.game import Report
from tracker.state.table import Table, in_a_sentence

WHEN_CHECKED = {
    "at-once": "at once",
    "turn-end": "as a {turn} ends",
    "game-end": "as the game ends",
}


def way_in_words(table: Table, win: Win) -> list[str]:
    turn = table.setup.game.turn_name.lower()
    who = table.names(winning.candidates(table, win)) if win.factions else "Anyone"
    when = WHEN_CHECKED[win.checked].format(turn=turn)
    if win.turns:
        when += f", in {turn} {', '.join(map(str, win.turns))}"
    needs = words.series(conditions.demand(table, condition) for condition in win.when)
    return ["Nobody" if win.nobody else who, f"{win.name}: {needs}, {when}"]


def ways_to_win(table: Table) -> Report:
    """List the ways to win. The report is empty if only the score counts."""
    victory = table.setup.game.victory
    track = table.setup.tracks.get(winning.score_track(table))
    rows = [way_in_words(table, win) for win in winning.ways(table)]
    if victory.default is not None:
        who = table.names(winning.winners_by_default(table)) or "Nobody"
        rows.append([who, "by default, at the end"])
    elif rows and track:
        extreme = "lowest" if victory.lowest else "most"
        rows.append(["Anyone", f"the {extreme} {in_a_sentence(track)}, at the end"])
    return Report("Ways to win", ["Who", "How"], rows)


def seats(table: Table) -> Report:
    """List who runs what. The report is empty unless a seat runs several factions."""
    rows = []
    for seat in table.setup.seats:
        if factions := [each for each in table.factions if table.seat(each) == seat.id]:
            rows.append([winning.seat_name(table, factions[0]), table.names(factions)])
    is_one_each = len(rows) == len(table.factions)
    return Report("Players", ["Player", "Runs"], [] if is_one_each else rows)
