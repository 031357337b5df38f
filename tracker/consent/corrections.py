"""A seat's correction: whom it concerns, and how much of it may be shown before they agree."""

from collections.abc import Iterator
from dataclasses import replace

from saves.models import Entry
from tracker.commands.language import Act, Call, Correction
from tracker.consent.concerns import (
    concerned_by,
    moved_by,
    other_seats,
    seats_of,
    secrets_in,
)
from tracker.corrections import engine
from tracker.corrections.consequences import Findings
from tracker.corrections.history import NewHistory, Plan, Progress
from tracker.corrections.need import Need
from tracker.corrections.recorded import RecordedEntry
from tracker.corrections.replay import changes
from tracker.errors import Sealed
from tracker.ledger.entries import make_entry
from tracker.loaded import LoadedCampaign
from tracker.rules.general import end, private
from tracker.state import paths
from tracker.state.narration import Narration


def weigh(loaded: LoadedCampaign, command: Correction, progress: Progress | None = None) -> Plan:
    """Work a correction out, with the consent that this viewer needs for it."""
    if loaded.viewer.seat is None:
        return engine.plan(loaded, command, progress)
    history = engine.history(loaded, command)
    try:
        plan = history.run(progress)
    except Sealed as sealed:
        needed = [sealed.owner, *map(paths.audience, sealed.paths)]
        return hidden(history, {each for each in needed if each})

    new = new_entry(plan)
    if new and new.procedure == end.id and not loaded.viewer.has_consent:
        return hidden(history, set(loaded.setup.factions))
    owners = secrets_in(loaded, new) if new else set()
    is_own_affair = loaded.own >= owners | old_secrets(history)
    if not loaded.viewer.has_consent and (not is_own_affair or sharing_secrets(history, owners)):
        return hidden(history, owners)

    seats = moved_by(loaded, plan.entry.all_effects()) | seats_of(loaded, owners)
    for entry in replaced(history):
        seats |= concerned_by(loaded, entry)
    is_hidden = False
    for old, version in altered(history, plan):
        secrets = {*(version.secret or ()), *version.reveals, *secrets_in(loaded, old)}
        is_hidden |= not loaded.own >= secrets
        seats |= concerned_by(loaded, old) | concerned_by(loaded, version)
    if is_hidden:
        return hidden(history, set(), seats)
    if not seats:
        return plan
    if owners or any(secrets_in(loaded, each) for each in replaced(history)):
        return replace(plan, need=Need(seats, wording(history)))
    details = tuple(plan.to_do)
    return replace(plan, need=Need(seats, wording(history, new.text if new else ""), details))


def hidden(history: NewHistory, owners: set[str], seats: set[str] | None = None) -> Plan:
    """Stand in for a correction that uses these factions' secrets, telling nothing of them."""
    loaded = history.loaded
    seats = seats_of(loaded, owners) | (seats or set())
    sharing = sharing_secrets(history, owners)
    for entry in (*replaced(history), *sharing):
        seats |= concerned_by(loaded, entry)
    details = tuple(f"Entry {each.id} is worked out again: {each.text}" for each in sharing)
    need = Need(seats or other_seats(loaded), wording(history), details)
    kind = "insert" if history.command.inserts else "revise"
    told = Narration(said=[f"To {need.text}"])
    entry = make_entry(
        loaded.ledger, loaded.viewer.seat, told, (), kind=kind, targets=(history.target,)
    )
    return Plan(history.command, loaded.ledger, entry, [], Findings(), [], True, need, True)


def new_entry(plan: Plan) -> Entry | None:
    number = plan.entry.id if plan.command.inserts else plan.entry.targets[0]
    versions = plan.entry.revised if plan.command.command else ()
    return next((each for each in versions if each.id == number), None)


def replaced(history: NewHistory) -> list[Entry]:
    """List the entry that is replaced or removed, with any older correction of it."""
    if history.command.inserts or history.command.backdates:
        return []
    numbers = [history.target, *history.corrected_alone.get(history.target, ())[1:]]
    return [history.ledger.entry(int(number)) for number in numbers]


def old_secrets(history: NewHistory) -> set[str]:
    return {owner for each in replaced(history) for owner in secrets_in(history.loaded, each)}


def sharing_secrets(history: NewHistory, owners: set[str]) -> list[Entry]:
    """List the later entries that use a corrected secret in public, or together with another's."""
    loaded = history.loaded
    old = [each for each in replaced(history) if each.procedure != private.id]
    disturbed = {owner for each in old for owner in secrets_in(loaded, each)}
    parsed = history.scope.parsed
    if not (isinstance(parsed, Call) and parsed.procedure.id == private.id):
        disturbed |= owners
    found = []
    for entry in later_entries(history) if disturbed else ():
        used = {*(entry.secret or ()), *entry.reveals}
        is_shared = entry.reveals or (entry.procedure and seats_of(loaded, used))
        if is_shared and used & disturbed:
            found.append(entry)
    return found


def later_entries(history: NewHistory) -> Iterator[Entry]:
    for entry in map(history.ledger.entry, history.ledger.since(history.target)):
        is_target = entry.id == history.target and not history.command.inserts
        if entry.kind == "do" and not entry.struck and not is_target:
            yield entry


def altered(history: NewHistory, plan: Plan) -> Iterator[tuple[Entry, Entry]]:
    """List the other entries that come to do something else. Upkeep is judged by its tracks."""
    loaded = history.loaded
    table = loaded.whole_table()
    own = plan.entry.id if plan.command.inserts else history.target
    for version in plan.entry.revised:
        if version.id == own or version.kind != "do" or version.struck:
            continue
        old = loaded.ledger.entry(version.id)
        if not (version.procedure or version.reveals or old.reveals):
            continue
        is_same = changes(table, old.effects) == changes(table, version.effects)
        if not is_same or old.text != version.text:
            yield old, version


def wording(history: NewHistory, result: str = "") -> str:
    """Say what the correction is. Without its `result`, the new command speaks for itself."""
    command = history.command
    number = history.target
    if command.backdates:
        return f"recalculate earlier entries with the chart values of entry {number}"
    new = result or in_public(history)
    if command.due_at:
        unit = history.loaded.setup.game.turn_name.lower()
        return f"record as of {unit} {command.due_at[0]}: {new}"
    if command.inserts:
        return f"insert before entry {number}: {new}"
    old = history.ledger.entry(number).text
    if command.command:
        return f"correct entry {number} ({old}) to: {new}"
    return f"remove entry {number}: {old}"


def in_public(history: NewHistory) -> str:
    """Word the new command, or only its subject if it has a secret in it."""
    parsed = history.scope.parsed
    table = history.loaded.whole_table()
    if isinstance(parsed, Call):
        fields = parsed.procedure.keys(table)
        if any(field.secret for field in fields.values()):
            return f'a secret entry, "{parsed.procedure.name}"'
        return inputs_in_words(history, parsed)
    if isinstance(parsed, Act) and parsed.track and table.setup.track(parsed.track[1]).secret:
        return f"a secret change to {table.label(*parsed.track)}"
    return history.command.command


def inputs_in_words(history: NewHistory, call: Call) -> str:
    """Word a command by its fields' labels. Of the same kind of entry, give only what differs."""
    table = history.loaded.whole_table(history.ledger.before(history.target))
    table.values.mask(())
    subject = call.procedure.name
    was = {}
    if (old := replaced(history)) and old[0].procedure == call.procedure.id:
        subject = "the same"
        typed = RecordedEntry.of(history.loaded, history.target).typed
        was = {each.key: each.value for each in call.procedure.read(table, typed)[0]}
    given = [
        f"{each.field.label}: {each.reading or each.text or 'left out'}"
        for each in call.procedure.read(table, call.texts)[0]
        if (each.text or each.key in was) and (each.problem or each.value != was.get(each.key))
    ]
    return f'{subject}, with "{"; ".join(given)}"' if given else subject
