"""Turning what a command did into an entry, with each secret in its audience's part."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from saves.models import Effect, Entry, Part
from tracker import words
from tracker.errors import Refusal
from tracker.ledger.ledger import Ledger, chain, inverse
from tracker.state import paths
from tracker.state.narration import Narration


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def make_entry(
    ledger: Ledger, seat: str | None, narration: Narration, effects: Sequence[Effect], **link: Any
) -> Entry:
    """`link` is the kind and targets of an entry that refers to earlier ones."""
    parts: dict[str | None, dict[str, Any]] = {None: {"text": narration.text}}
    for effect in effects:
        parts.setdefault(paths.audience(effect[0]), {}).setdefault("effects", []).append(effect)
    for faction, lines in narration.whispered.items():
        parts.setdefault(faction, {})["text"] = "; ".join(lines)
    parts.setdefault(narration.private_to, {}).update(
        command=narration.command, inputs=narration.inputs
    )
    public = parts.pop(None)
    touched = [
        found[0] for path, *_ in public.get("effects", ()) if (found := paths.track_at(path))
    ]
    private = [faction for faction in (narration.private_to, *narration.whispered) if faction]
    return Entry(
        id=ledger.length + 1,
        time=now(),
        seat=seat,
        turn=ledger.state[paths.TURN],
        step=ledger.state[paths.STEP],
        factions=tuple(dict.fromkeys([*narration.factions, *private, *touched])),
        procedure=narration.procedure,
        working=tuple(narration.working),
        warnings=tuple(narration.warnings),
        rolls=tuple(narration.rolls),
        outcome=narration.outcome,
        reveals=tuple(dict.fromkeys(narration.reveals)),
        secret={str(faction): Part(**part) for faction, part in parts.items()} or None,
        **public,
        **link,
    )


def rewinding(ledger: Ledger, seat: str | None, kind: str, count: int) -> Entry:
    """An undo or a redo."""
    source, _ = ledger.stacks(kind)
    if not source:
        raise Refusal(f"There is nothing to {kind}.")
    if len(source) < count:
        held = words.count(len(source), "entry", "entries")
        raise Refusal(f"Cannot {kind} {count}: there is only {held}.")
    targets = source[: -count - 1 : -1]
    entries, undo = [ledger.document.entry(number) for number in targets], kind == "undo"
    steps = [inverse(each.all_effects()) if undo else each.all_effects() for each in entries]
    reveals = [faction for each in entries for faction in each.reveals]
    what = f"entry {targets[0]}" if reveals else entries[0].text
    said = f"{'Undid' if undo else 'Redid'}: {what if count == 1 else f'{count} entries'}"
    narration = Narration(said=[said], command=kind, reveals=reveals)
    effects = chain(effect for step in steps for effect in step)
    return make_entry(ledger, seat, narration, effects, kind=kind, targets=targets)
