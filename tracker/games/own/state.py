"""What a user's game keeps beside its tracks."""

from tracker.rules import impulses
from tracker.state.facts import Corrected, Fact

IMPULSE = impulses.IMPULSE
PASSES = impulses.PASSES
PASSED = Fact[tuple[str, ...]]("play/passed", Corrected.BY_REPLAY)  # who has passed for good
