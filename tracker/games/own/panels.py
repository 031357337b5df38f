"""What a user's game shows beside its tracks: who runs what, and how it can be won."""

from data.rule_parts import Win
from tracker import words
from tracker.games.own import conditions, figures, winning
from tracker.rules.game import Report
from tracker.state.table import Table, in_a_sentence

WHEN_CHECKED = {
    "at-once": "at once",
    "turn-end": "as a {turn} ends",
    "game-end": "as the game ends",
}


def who_wins(table: Table, win: Win) -> str:
    candidates = winning.candidates(table, win)
    if win.nobody or win.draw:
        return "Nobody" if win.nobody else "A draw"
    if win.loser:
        return "The others"
    is_open = not win.factions and len(candidates) == len(table.factions)
    return "Anyone" if is_open else table.names(candidates)


def way_in_words(table: Table, win: Win) -> list[str]:
    turn = table.setup.game.turn_name.lower()
    when = WHEN_CHECKED[win.checked].format(turn=turn)
    if win.step:
        names = {step.id: step.name for step in table.setup.game.steps}
        when = f"after {names[win.step.rpartition('.')[2]]}"
    if win.turns:
        when += f", in {turn} {', '.join(map(str, win.turns))}"
    if win.loser:
        who = table.names(win.factions) or "whoever meets it"
        when += (
            f"; {words.clause('the one whose go it is' if win.loser == 'active' else who, 'lose')}"
        )
    if win.text or any(conditions.has_formula(table, condition) for condition in win.when):
        needs = win.text.rstrip(". ")  # its name says more to a player than its formula would
    else:
        needs = words.series(conditions.demand(table, condition) for condition in win.when)
    how = f"{win.name}: {needs}, {when}" if needs else f"{win.name}, {when}"
    return [who_wins(table, win), how]


def ways_to_win(table: Table) -> Report:
    """List the ways to win. The report is empty if only the score counts."""
    victory = table.setup.game.victory
    track = table.setup.tracks.get(figures.score_track(table))
    rows = [way_in_words(table, win) for win in winning.ways(table)]
    if track and (isinstance(victory.goal, dict | str) or (rows and victory.goal is not None)):
        goals = winning.goals(table)
        is_one = len(set(goals.values())) == 1 and len(goals) == len(table.factions)
        wanted = conditions.threshold_in_words(table, max(goals.values()) if is_one else {**goals})
        when = WHEN_CHECKED["turn-end"].format(turn=table.setup.game.turn_name.lower())
        rows.append(["Anyone", f"the goal: {in_a_sentence(track)} at {wanted}, {when}"])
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
