"""What a user's game keeps beside its tracks."""

from tracker.rules.impulses import IMPULSE, PASSES
from tracker.state.facts import Corrected, Fact

__all__ = ["IMPULSE", "PASSED", "PASSES"]

PASSED = Fact[tuple[str, ...]]("play/passed", Corrected.NEVER)  # where a pass is final
