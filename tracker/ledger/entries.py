"""Turning what a command did into an entry, with each secret in its audience's part."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from saves.models import Effect, Entry, Part
from tracker import words
from tracker.errors import Refusal
from tracker.ledger import wall
from tracker.ledger.clock import duration
from tracker.ledger.ledger import Ledger, chain, inverse
from tracker.state import paths
from tracker.state.narration import Narration, Throw

PUBLIC = None  # in place of the faction that a part is for


def make_entry(
    ledger: Ledger, seat: str | None, narration: Narration, effects: Sequence[Effect], **more: Any
) -> Entry:
    """Make the ledger's next entry. `more` has the fields that refer to earlier entries."""
    return Entry(
        id=ledger.length + 1,
        time=wall.stamp(),
        seat=seat,
        turn=ledger.state[paths.TURN],
        step=ledger.state[paths.STEP],
        **content(narration, effects),
        **more,
    )


def make_version(old: Entry, narration: Narration, effects: Sequence[Effect], **more: Any) -> Entry:
    """Make a new version of an entry. When, where and from which seat it was made all stay."""
    made = old.model_dump(include={"id", "time", "seat", "turn", "step", "kind", "targets"})
    skipped = [line for line in old.skipped if line not in narration.working]
    told = replace(narration, working=narration.working + skipped, skipped=list(old.skipped))
    return Entry(**made, **content(told, effects), **more)


def content(narration: Narration, effects: Sequence[Effect]) -> dict[str, Any]:
    parts: dict[str | None, dict[str, Any]] = defaultdict(dict)
    parts[PUBLIC]["text"] = narration.text
    for effect in effects:
        parts[paths.audience(effect[0])].setdefault("effects", []).append(effect)
    for faction, lines in narration.whispered.items():
        parts[faction]["text"] = "; ".join(lines)
    for faction, lines in narration.private_warnings.items():
        parts[faction]["warnings"] = tuple(lines)
    for faction in narration.wrote_to:  # or having a part would tell that the value was another
        parts.setdefault(faction, {})
    typed = parts[narration.private_to]
    typed.update(command=narration.command, inputs=narration.inputs, filled=narration.filled)
    public = parts.pop(PUBLIC)

    factions = [*narration.factions, narration.private_to, *narration.whispered]
    for path, _, _ in public.get("effects", ()):
        if where := paths.track_at(path):
            factions.append(where[0])
    untyped = [(throw.key, throw.untyped) for throw in narration.throws]
    return {
        **public,
        "factions": tuple(dict.fromkeys(filter(None, factions))),
        "procedure": narration.procedure,
        "working": tuple(narration.working),
        "warnings": tuple(narration.warnings),
        "rolls": tuple(narration.rolls),
        "dice": tuple(untyped) if any(faces for _, faces in untyped) else (),
        "dice_numbers": tuple(narration.dice_numbers),
        "skipped": tuple(narration.skipped),
        "outcome": narration.outcome,
        "reveals": tuple(dict.fromkeys(narration.reveals)),
        "secret": {str(faction): Part(**part) for faction, part in parts.items()} or None,
    }


def narration_of(entry: Entry) -> Narration:
    """Read an entry back into the narration that its command gave."""
    secret = entry.secret or {}
    private_to = typed_in_secret_for(entry)
    typed = secret[private_to] if private_to else entry
    return Narration(
        said=[entry.text],
        whispered={faction: [part.text] for faction, part in secret.items() if part.text},
        working=list(entry.working),
        warnings=list(entry.warnings),
        rolls=list(entry.rolls),
        throws=[Throw(key, (), faces) for key, faces in entry.dice],
        factions=list(entry.factions),
        procedure=entry.procedure,
        command=typed.command,
        inputs=typed.inputs,
        filled=typed.filled,
        outcome=entry.outcome,
        reveals=list(entry.reveals),
        wrote_to=list(secret),
        private_warnings={
            key: list(part.warnings) for key, part in secret.items() if part.warnings
        },
        private_to=private_to,
    )


def typed_in_secret_for(entry: Entry) -> str | None:
    """The faction whose secret the entry's command is."""
    return next((faction for faction, part in (entry.secret or {}).items() if part.command), None)


def rewinding(ledger: Ledger, seat: str | None, kind: str, count: int) -> Entry:
    """Make an undo or a redo."""
    source, _ = ledger.stacks(kind)
    if not source:
        raise Refusal(f"There is nothing to {kind}.")
    if len(source) < count:
        held = words.count(len(source), "entry", "entries")
        verb = "is" if len(source) == 1 else "are"
        raise Refusal(f"Cannot {kind} {count}: there {verb} only {held}.")
    targets = list(reversed(source[-count:]))
    entries = [ledger.as_made(number) for number in targets]

    effects: list[Effect] = []
    for entry in entries:
        effects += inverse(entry.all_effects()) if kind == "undo" else entry.all_effects()
    reveals = [faction for entry in entries for faction in entry.reveals]
    if count > 1:
        what = f"{count} entries"
    elif reveals:
        what = f"entry {targets[0]}"
    else:
        what = entries[0].text
    verb = "Undid" if kind == "undo" else "Redid"
    narration = Narration(said=[f"{verb}: {what}"], command=kind, reveals=reveals)
    if reveals and kind == "undo":
        narration.warnings.append("That hides secrets again, but players have already seen them.")
    return make_entry(ledger, seat, narration, chain(effects), kind=kind, targets=targets)


def timing(ledger: Ledger, seat: str | None, kind: str, minutes: int) -> Entry:
    """Make a pause, a resume, or a countdown of so many minutes. Zero cancels a countdown."""
    clock = ledger.clock
    if paths.RESULT in ledger.state:
        raise Refusal("The game is over, and its clock has stopped.")
    command = kind
    if kind == "pause":
        if clock.is_paused:
            raise Refusal("The clock is paused already.")
        said = "Clock paused, until resume or the next move"
    elif kind == "resume":
        if not clock.is_paused:
            raise Refusal("The clock is not paused.")
        said = "Clock resumed"
    elif minutes:
        command = f"countdown {minutes}"
        said = f"Countdown of {words.count(minutes, 'minute')}"
    else:
        if not clock.countdown_in(ledger.state):
            raise Refusal("This step has no countdown to cancel.")
        command = "countdown off"
        said = "Countdown cancelled"
    narration = Narration(said=[said], command=command)
    return make_entry(ledger, seat, narration, (), kind=kind, minutes=minutes)


def settling_gap(ledger: Ledger, seat: str | None, was_play: bool) -> Entry:
    """Make the entry that says whether the latest long gap was play or a break."""
    gap = ledger.clock.gap
    if gap is None:
        raise Refusal("There has been no long gap between entries.")
    command = "gap play" if was_play else "gap break"
    verdict = "was play, and counts" if was_play else "was a break"
    said = f"The gap of {duration(gap.seconds)} before entry {gap.number} {verdict}"
    if gap.was_play == was_play:
        raise Refusal(f"That is on record already. {said}.")
    narration = Narration(said=[said], command=command)
    return make_entry(ledger, seat, narration, (), kind="gap", was_play=was_play)
