"""Exact chances, as procedures report them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Odds:
    """A chance is exactly 0 or 1 only where the outcome is certain."""

    outcomes: dict[str, float] = field(default_factory=dict)
    expected: dict[str, float] = field(default_factory=dict)
    spreads: dict[str, dict[int, float]] = field(default_factory=dict)  # for histograms
    notes: list[str] = field(default_factory=list)
