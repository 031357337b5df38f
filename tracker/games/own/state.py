"""What a user's game keeps beside its tracks."""

from tracker.rules import impulses
from tracker.state.facts import Count, Fact, FactionId, Flag

IMPULSE = impulses.IMPULSE
PASSES = impulses.PASSES
PASSED = Fact[tuple[str, ...]]("play/passed")  # who has passed for good
DRAWN = Fact[int, str]("drawn/{step}")  # how many of its goes have been drawn in this turn

PLAYS = Count[str, str]("plays/{deck}/{card}")  # how often its event has happened
PLAYED_AS = Fact[int, str, str]("played-as/{deck}/{card}")  # its place among the cards turned up
RELATION = Fact[str, str, FactionId, FactionId]("relation/{relation}/{one}/{other}")  # if changed
RETIRED = Flag[str]("retired/{general}")
