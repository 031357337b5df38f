"""The table at a glance, in words and figures that any screen can lay out."""

from math import inf
from typing import Any, NamedTuple

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.errors import Refusal, Sealed
from tracker.rules import sequence
from tracker.rules.card_checks import decks
from tracker.rules.game import Note, Offer, Report, rules_of
from tracker.rules.general import offered_among
from tracker.rules.name_checks import registers
from tracker.rules.procedure import Procedure, by_any_id
from tracker.state.common import PRIVATE_NOTE, RESULT
from tracker.state.setup import TABLE, Step, Track
from tracker.state.table import Table
from tracker.views import battles, clock, requests

PRIVATE_NOTE_KEY = "P"
LIST_KEY = "a"  # opens the list of procedures, unless the user has changed it
MOST_LEADERS = 2  # that are worth naming


class Offered(NamedTuple):
    procedure: Procedure
    label: str  # empty where the procedure's name will do


class Owed(NamedTuple):
    key: str
    text: str
    procedure: str
    inputs: dict[str, str]


def owed(table: Table) -> list[Owed]:
    known = by_any_id(rules_of(table).procedures)
    found = []
    for key, item in table.owed().items():
        if one := known.get(item.procedure):
            found.append(Owed(key, item.text, one.id, one.inputs_of(item)))
        else:
            found.append(Owed(key, item.text, item.procedure, dict(item.inputs)))
    return found


def to_do_texts(table: Table) -> list[str]:
    return [item.text for item in table.owed().values()]


def when(table: Table) -> str:
    game = table.setup.game
    label = game.turn_labels[table.turn - 1 : table.turn]
    return " · ".join([f"{game.turn_name} {table.turn} of {table.rules.last_turn(table)}", *label])


def winners(table: Table) -> list[str]:
    result = RESULT.get(table)
    return list(result.winner) if result else []


def is_undecided(table: Table) -> bool:
    """Whether play is over, but the winner waits for an answer."""
    result = RESULT.get(table)
    return bool(result and result.waits_for)


def have_all_lost(table: Table) -> bool:
    """Whether the game ended with no winner, and was no draw. Format 2 kept only the reason."""
    result = RESULT.get(table)
    if result is None or result.winner:
        return False
    defeats = [win.name for win in table.setup.game.wins if win.nobody]
    return result.all_lose or result.reason in (*defeats, words.OUT_OF_TIME)


def in_order(table: Table) -> list[str]:
    """List the factions in play order or, once the game is won, by their final standing."""
    factions = list(dict.fromkeys([*table.order, *table.factions]))
    won = winners(table)
    if not won:
        return factions
    keys = rules_of(table).ranking(table).sort_keys
    return sorted(factions, key=lambda each: (each not in won, keys.get(each, (inf,))))


def verdict(table: Table) -> str:
    """Say who won a finished game, and why."""
    result = RESULT.get(table)
    if result is None:
        return ""
    if result.waits_for:
        return f"{words.UNDECIDED}: {result.reason}."
    teams = table.rules.teams(table)
    names = dict.fromkeys(teams.get(each) or table.name_and_player(each) for each in result.winner)
    return f"{words.winning(list(names), have_all_lost(table))}: {result.reason}."


def team_scores(table: Table) -> str:
    """Give the totals of factions that score together, as in "North 12 · South 9"."""
    teams = table.rules.teams(table)
    totals = table.rules.totals(table) if teams else {}
    scores = {teams[faction]: total for faction, total in totals.items()}
    return " · ".join(f"{name} {total}" for name, total in scores.items())


def status(table: Table) -> str:
    if table.finished:
        return verdict(table)
    return f"{when(table)} · {sequence.step_title(table, table.step)}"


def offers(table: Table) -> list[Offered]:
    """List what can be done now: what the game offers, and then what its advice names."""
    if table.finished:
        return []
    rules = rules_of(table)
    listed = [Offer(each) if isinstance(each, str) else each for each in rules.offers(table)]
    advised = (note.procedure for note in rules.advice(table) if isinstance(note, Note))
    listed += map(Offer, filter(None, advised))
    known = offered_among(table, [offer.procedure for offer in listed])
    found: dict[str, Offered] = {}
    for offer in listed:
        if one := known.get(offer.procedure):
            found.setdefault(one.offered_as, Offered(one, offer.label))
    return list(found.values())


def step_procedure(table: Table) -> Procedure | None:
    """Find the procedure that Enter opens now."""
    return next(iter(step_procedures(table)), None)


def step_procedures(table: Table) -> list[Procedure]:
    return [offer.procedure for offer in offers(table)]


def procedures_of(table: Table, step: Step) -> list[Procedure]:
    """List the step's own procedure, then its other usual ones, if they apply now."""
    if step == table.step:
        return step_procedures(table)
    usual = [rules_of(table).opens(table, step.procedure or ""), *step.also]
    known = offered_among(table, usual)
    by_id = {known[key].id: known[key] for key in usual if key in known}
    return list(by_id.values())


def lead_tells_something(table: Table) -> bool:
    """Whether to say who is closest to winning: not in the first turn, nor if many are level."""
    if table.finished or table.turn == table.setup.scenario.first_turn:
        return False
    leaders = table.winning_names(rules_of(table).leaders(table))
    return len(leaders) <= MOST_LEADERS and len(leaders) < len(table.winning_names(table.factions))


def on_the_way(table: Table, goal: Step | None) -> tuple[list[str], list[str]]:
    """Try playing on to a step, or with None to the next turn. Return the upkeep and warnings."""
    trial = table.scratch()
    try:
        if goal:
            sequence.run_to(trial, goal)
        else:
            sequence.next_turn(trial)
    except Sealed:
        upkeep = [*map(words.sentence, trial.narration.said), "The rest depends on a secret."]
        ending = []
    except Refusal:
        return [], []
    else:
        upkeep = trial.narration.working
        ending = trial.narration.said[1:]
    owed_now = table.owed()
    left = [
        f"To do later: {item.text}" for key, item in trial.owed().items() if key not in owed_now
    ]
    return upkeep, [*ending, *trial.narration.warnings, *left]


def shown(table: Table, faction: str, track: str) -> int | str | None:
    """Read a track's value. None if it is blank, or a secret from this viewer."""
    return None if is_masked(table, faction, track) else table.value(faction, track)


def is_masked(table: Table, faction: str, track: str) -> bool:
    return table.path(faction, track) in table.values.masked


def summary(campaign: Campaign) -> dict[str, Any]:
    """Build the JSON of `tracker show`. Fields may be added, never changed."""
    table = campaign.view
    return {
        "name": campaign.name,
        "game": table.setup.game.id,
        "scenario": table.setup.scenario.id,
        "options": {key: table.option(key) for key in table.setup.options},
        "players": {faction: table.player(faction) or None for faction in table.factions},
        "turn": table.turn,
        "step": table.step.id,
        "active": table.active,
        "waiting_for": campaign.waiting_for(),
        "clock": clock.settled(campaign),
        "battle": battles.as_json(campaign),
        "requests": requests.as_json(campaign),
        "order": table.order,
        "finished": table.finished,
        "winner": winners(table),
        "entries": len(campaign.ledger.in_force()),
        "owed": {item.key: item.text for item in owed(table)},
        "tracks": {faction: tracks_as_json(table, faction) for faction in table.factions},
        "table": {
            track.id: table.value(TABLE, track.id)
            for track in table.setup.tracks.values()
            if track.table
        },
        "named": {key: each.as_json(table) for key, each in registers(table).items()},
        "decks": {key: each.as_json(table) for key, each in decks(table).items()},
        **rules_of(table).more_json(table),
    }


def tracks_as_json(table: Table, faction: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for track in table.setup.tracks_of(faction):
        if track.rows:
            rows = table.rows(track.id)
            found[track.id] = {row: shown(table, faction, f"{track.id}:{row}") for row in rows}
        else:
            found[track.id] = shown(table, faction, track.id)
    return found


def cell(table: Table, faction: str, track: str) -> int | str:
    """Show a track in a grid: empty if the faction has none, and dots for a secret."""
    if not table.setup.has(faction, track):
        return ""
    if is_masked(table, faction, track):
        return "••"
    value = table.value(faction, track)
    return "–" if value is None else value


def home_tracks(table: Table) -> list[Track]:
    """List the factions' tracks that the home screen shows."""
    tracks = [track for track in table.setup.tracks.values() if not (track.rows or track.table)]
    return [track for track in tracks if track.home] or tracks[:4]


def shared_tracks(table: Table) -> list[Track]:
    """List the table's own tracks that the home screen shows: by default, all."""
    tracks = [track for track in table.setup.tracks.values() if track.table]
    has_chosen = any(track.home for track in tracks)
    return [x for x in tracks if x.home or not has_chosen or x.id == table.step.cursor]


def cursor_cells(table: Table) -> list[tuple[str, str]]:
    """List where the cursor should start at this step, with the best place first."""
    setup = table.setup
    cursor = table.step.cursor or ""
    holders = [*(table.active or table.order), TABLE]
    chosen = [(holder, cursor) for holder in holders if setup.has(holder, cursor)]
    return chosen + [(faction, setup.main_track(faction)) for faction in table.active]


def score_track(table: Table) -> str:
    """Find the track that best shows who is winning: the first that the game charts."""
    charted = (panel.chart_of for panel in rules_of(table).panels(table))
    tracks = table.setup.tracks
    usable = (key for key in charted if key in tracks and not tracks[key].table)
    return next(usable, home_tracks(table)[0].id)


def track_rows(table: Table, track: Track) -> list[tuple[str, str]]:
    """List the id and name of each line that a track takes in a grid."""
    if not track.rows:
        return [(track.id, track.name)]
    return [(f"{track.id}:{row}", name) for row, name in table.rows(track.id).items()]


def reports(table: Table, list_key: str = LIST_KEY) -> list[Report]:
    """List the game's own reports, its notes, and the private notes that this viewer may read."""
    private = [
        (note[0], table.name(faction), note[1])
        for faction in table.factions
        for note in PRIVATE_NOTE.all(table, faction).values()
    ]
    found = rules_of(table).reports(table)
    if standing := notes(table, list_key):
        found.append(Report("Notes", ["In force"], [[text] for text in standing]))
    if answers := sealed_answers(table):
        found.append(answers)
    if private:
        found.append(
            Report("Private", [table.setup.game.turn_name, "Whose", "Note"], sorted(private))
        )
    return found


def sealed_answers(table: Table) -> Report | None:
    """Report the face-down answers that were last turned up, if there are any."""
    choice = rules_of(table).sealed
    shown = choice.turned_up(table) if choice else {}
    if choice is None or not shown:
        return None
    rows = [(table.name(faction), answer) for faction, answer in shown.items()]
    return Report("Turned up", ["Whose", choice.noun.capitalize()], rows)


def shortcuts(table: Table) -> dict[str, str]:
    """Map each procedure that has a key of its own to that key."""
    known = by_any_id(rules_of(table).procedures)
    keys = {
        known[name].offered_as if name in known else name: key
        for name, key in table.setup.game.shortcuts.items()
    }
    return {**keys, "private": PRIVATE_NOTE_KEY}


def shortcut(table: Table, procedure: str) -> str | None:
    return shortcuts(table).get(procedure)


def by_shortcut(table: Table) -> dict[str, Procedure]:
    """Index by their keys the procedures that have one and apply now."""
    keys = {**table.setup.game.shortcuts, "private": PRIVATE_NOTE_KEY}
    return {keys[name]: one for name, one in offered_among(table, keys).items()}


def with_keys(table: Table, note: Note | str, list_key: str) -> str:
    """Write a note's text, with the keys that open its procedure."""
    if isinstance(note, str):
        return note
    text = f"{note.label}: {note.text}" if note.label else note.text
    one = offered_among(table, [note.procedure]).get(note.procedure) if note.procedure else None
    if one is None:
        return text
    key = shortcut(table, one.id)
    way = f"key {key}" if key else f"{list_key}, {one.name}"
    full_stop = "." if text.endswith(".") else ""
    return f"{text.removesuffix('.')} ({way}){full_stop}"


def notes(table: Table, list_key: str = LIST_KEY) -> list[str]:
    return [with_keys(table, note, list_key) for note in rules_of(table).notes(table)]


def advice(table: Table, list_key: str = LIST_KEY) -> list[str]:
    return [with_keys(table, note, list_key) for note in rules_of(table).advice(table)]
