"""What a user's game keeps beside its tracks."""

from tracker.rules import impulses
from tracker.state.facts import Fact

IMPULSE = impulses.IMPULSE
PASSES = impulses.PASSES
PASSED = Fact[tuple[str, ...]]("play/passed")  # who has passed for good
