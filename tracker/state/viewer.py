"""Who is looking, and so which secrets they get."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracker.state import paths


@dataclass(frozen=True)
class Viewer:
    """By default the screen that the whole table shares: it masks secrets, but may peek."""

    seat: str | None = None
    reveal: bool = False
    watch: bool = False
    peeking: str | None = None  # a faction whose player has the shared screen to themselves
    has_consent: bool = False  # a seat whose request is agreed acts as the shared screen does

    @property
    def is_host(self) -> bool:
        return self.seat is None and not self.watch

    def runs(self, state: Mapping[str, Any], factions: tuple[str, ...]) -> frozenset[str]:
        """The factions whose secrets it may change."""
        if self.is_host or self.has_consent:
            return frozenset(factions)
        return seated(state, factions, self.seat)

    def sees(self, state: Mapping[str, Any], factions: tuple[str, ...]) -> frozenset[str]:
        if not self.is_host or self.reveal:
            return self.runs(state, factions)
        if self.peeking is None:
            return frozenset()
        return seated(state, factions, state.get(paths.SEAT + self.peeking)) | {self.peeking}


def seated(state: Mapping[str, Any], factions: tuple[str, ...], seat: str | None) -> frozenset[str]:
    return frozenset(f for f in factions if seat and state.get(paths.SEAT + f) == seat)
