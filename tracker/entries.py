"""Turning what a command did into an entry, with each secret in its audience's part."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from saves.models import Effect, Entry, Part
from tracker import paths
from tracker.ledger import Ledger
from tracker.table import Account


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
