"""Who is looking, and so which secrets they get."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracker import paths


@dataclass(frozen=True)
class Viewer:
    """By default the screen that the whole table shares: it masks secrets, but may peek."""

    seat: str | None = None
    reveal: bool = False
    watch: bool = False

    @property
    def is_host(self) -> bool:
        return self.seat is None and not self.watch

    def runs(self, state: Mapping[str, Any], factions: tuple[str, ...]) -> frozenset[str]:
        """The factions whose secrets it may change."""
        if self.is_host:
            return frozenset(factions)
        return frozenset(
            f for f in factions if self.seat and state.get(paths.SEAT + f) == self.seat
        )

    def sees(self, state: Mapping[str, Any], factions: tuple[str, ...]) -> frozenset[str]:
        return frozenset() if self.is_host and not self.reveal else self.runs(state, factions)
