"""Turning what a command did into an entry, with each secret in its audience's part."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from saves.models import Effect, Entry, Part
from tracker import paths, words
from tracker.account import Account
from tracker.errors import Refusal
from tracker.ledger import Ledger, chain, inverse


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def make_entry(
    ledger: Ledger, seat: str | None, account: Account, effects: Sequence[Effect], **link: Any
) -> Entry:
    """`link` is the kind and targets of an entry that refers to earlier ones."""
    parts: dict[str | None, dict[str, Any]] = {None: {"text": account.text}}
    for effect in effects:
        parts.setdefault(paths.audience(effect[0]), {}).setdefault("effects", []).append(effect)
    for faction, lines in account.whispered.items():
        parts.setdefault(faction, {})["text"] = "; ".join(lines)
    parts.setdefault(account.private_to, {}).update(command=account.command, inputs=account.inputs)
    public = parts.pop(None)
    touched = [
        found[0] for path, *_ in public.get("effects", ()) if (found := paths.track_at(path))
    ]
    private = [faction for faction in (account.private_to, *account.whispered) if faction]
    return Entry(
        id=ledger.length + 1,
        time=now(),
        seat=seat,
        turn=ledger.state[paths.TURN],
        step=ledger.state[paths.STEP],
        factions=tuple(dict.fromkeys([*account.factions, *private, *touched])),
        procedure=account.procedure,
        working=tuple(account.working),
        warnings=tuple(account.warnings),
        rolls=tuple(account.rolls),
        outcome=account.outcome,
        reveals=tuple(dict.fromkeys(account.reveals)),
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
    account = Account(said=[said], command=kind, reveals=reveals)
    effects = chain(effect for step in steps for effect in step)
    return make_entry(ledger, seat, account, effects, kind=kind, targets=targets)
