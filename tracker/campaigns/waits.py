"""Recording whom the table waited for, so that the clock can give them the time.

A battle's answers are no entries. Their times are kept beside the campaign until the next entry
takes them in.
"""

from collections.abc import Sequence

from saves.models import Entry, Wait
from saves.ongoing import Answer, Ongoing
from tracker.ledger import wall
from tracker.ledger.ledger import Ledger

OFTEN_ENOUGH = 60  # seconds between the recorded answers of one faction, which may be single keys


def pending(ongoing: Ongoing, ledger: Ledger) -> list[Wait]:
    """List the answers since the latest entry."""
    answers = [each for each in ongoing.answers if each.entry == ledger.length + 1]
    return [(each.time, tuple(each.awaited)) for each in answers]


def with_answer(
    ongoing: Ongoing, ledger: Ledger, awaited: Sequence[str], is_handed_on: bool
) -> Ongoing:
    """Record that the awaited factions have answered now."""
    earlier = pending(ongoing, ledger)
    latest = wall.read_stamp(earlier[-1][0]) if earlier else ledger.clock.latest
    if not is_handed_on and latest is not None and 0 <= wall.now() - latest < OFTEN_ENOUGH:
        return ongoing
    answer = Answer(entry=ledger.length + 1, time=wall.stamp(), awaited=list(awaited))
    return ongoing.model_copy(update={"answers": [*ongoing.answers, answer]})


def timed(entry: Entry, ongoing: Ongoing, ledger: Ledger, awaited: Sequence[str]) -> Entry:
    """Add to an entry what the clock needs to know of the time before it."""
    waits = pending(ongoing, ledger)
    if awaited:
        waits.append((entry.time, tuple(awaited)))
    countdown = ledger.clock.countdown
    is_counting_down = entry.minutes or (countdown and countdown.left > 0)
    uptime = wall.uptime() if is_counting_down else None
    return entry.model_copy(update={"waits": tuple(waits), "uptime": uptime})
