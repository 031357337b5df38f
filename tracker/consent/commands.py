"""The consent that a seat needs to undo, redo, end the game, or skip ahead to a secret."""

from itertools import takewhile

from saves.models import Entry
from tracker.commands.language import Act, Call, Command, Rewind
from tracker.consent.concerns import concerned_by, moved_by, other_seats, seats_of
from tracker.corrections.need import Need
from tracker.corrections.places import place_of
from tracker.errors import Refusal
from tracker.ledger.ledger import applied
from tracker.loaded import LoadedCampaign
from tracker.rules import sequence
from tracker.rules.general import end
from tracker.state import paths
from tracker.state.paths import State

MOST_GOES = 200  # in one move, which is taken to skip others' steps if it has more


def need_of(loaded: LoadedCampaign, command: Command, entry: Entry) -> Need | None:
    """Work out what consent a command needs, given the entry that it would make."""
    need = None
    if isinstance(command, Rewind):
        need = to_rewind(loaded, entry)
    elif isinstance(command, Call) and command.procedure.id == end.id:
        need = to_end(loaded, entry)
    elif isinstance(command, Act) and command.moves_play and entry.reveals:
        need = to_skip(loaded, entry)
    return need if need and need.seats else None


def to_rewind(loaded: LoadedCampaign, rewind: Entry) -> Need:
    seats: set[str] = set()
    lines = []
    for entry in map(loaded.ledger.document.entry, rewind.targets):
        seats |= concerned_by(loaded, entry) | moved_by(loaded, entry.effects)
        seats |= other_seats(loaded).intersection(entry.agreed)
        for version in entry.revised:
            if version.id == entry.id or (entry.kind == "revise" and version.id in entry.targets):
                seats |= concerned_by(loaded, version)
        is_hidden = entry.reveals and rewind.kind == "redo"
        lines.append(f"entry {entry.id}: {'it shows secrets' if is_hidden else entry.text}")
    if len(lines) == 1:
        return Need(seats, f"{rewind.kind} {lines[0]}")
    return Need(seats, f"{rewind.kind} {len(lines)} entries", tuple(lines))


def to_end(loaded: LoadedCampaign, entry: Entry) -> Need:
    table = loaded.whole_table()
    if winners := (entry.inputs or {}).get("winner"):
        names = table.names(table.with_teams(winners.split(",")))
        return Need(other_seats(loaded), f"end the game as a win for {names}")
    scores = [
        table.state.get(paths.track(each, table.setup.main_track(each))) for each in table.factions
    ]
    return Need(other_seats(loaded), "end the game, and score it as it stands", basis=scores)


def to_skip(loaded: LoadedCampaign, move: Entry) -> Need | None:
    """A seat's moves count together, back to the last entry of anyone else."""
    ledger = loaded.ledger
    after = applied(ledger.state, move.all_effects())
    earlier = map(ledger.entry, reversed(ledger.history))
    run = takewhile(lambda entry: entry.seat == move.seat, earlier)
    awaited = loaded.rules.awaited(loaded.whole_table())  # whose face-down choice is still due
    has_skipped = (
        awaited
        or skips_others(loaded, ledger.state, after)
        or any(has_skipped_others(loaded, entry) for entry in run)
    )
    if not has_skipped:
        return None
    position = paths.position(ledger.state), paths.position(after)[:3]
    if paths.RESULT in after:
        return Need(other_seats(loaded), "play on to the end of the game", basis=position)
    table = loaded.whole_table(after)
    unit = table.setup.game.turn_name.lower()
    where = f"{unit} {table.turn}, {sequence.step_title(table, table.step)}"
    owners = table.names(move.reveals)
    text = f"play on to {where}, which shows secrets of {owners}"
    return Need(seats_of(loaded, [*move.reveals, *awaited]), text, basis=position)


def has_skipped_others(loaded: LoadedCampaign, entry: Entry) -> bool:
    if entry.agreed or not entry.command.startswith(("next", "goto")) or entry.procedure:
        return False
    before = loaded.ledger.before(entry.id)
    return skips_others(loaded, before, applied(before, entry.all_effects()))


def skips_others(loaded: LoadedCampaign, before: State, after: State) -> bool:
    """Whether a move leaves another seat's step, or passes over one that is for everyone."""
    table = loaded.whole_table(before)
    goal = place_of(table, after)
    if goal < place_of(table, before):
        return False
    for count in range(MOST_GOES):
        others = seats_of(loaded, table.active)
        is_shared = not table.active or table.own.intersection(table.active)
        if count == 0 and others and not is_shared:
            return True
        if count > 0 and (others or not table.active):
            return True
        try:
            sequence.next_onward(table)
        except Refusal:
            return True
        is_there = paths.RESULT not in after and place_of(table, table.state) >= goal
        if table.finished or is_there:
            return False
    return True
