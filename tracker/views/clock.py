"""The clock as it reads now: the time played, the pace, the countdown and who took how long."""

import time
from math import ceil
from typing import NamedTuple

from tracker.campaigns import waits
from tracker.campaigns.campaign import Campaign
from tracker.ledger import wall
from tracker.ledger.clock import LONG_GAP, Clock, Countdown, Gap, stage_of, whose_time
from tracker.ledger.clock import duration as duration
from tracker.ledger.ledger import Ledger
from tracker.ledger.seating import Seating
from tracker.rules.game import Report
from tracker.state.table import Table

MINUTE = 60
OVERTIME_SHOWN = 5 * MINUTE  # for so long, a countdown says that it has run out
ONE_SITTING = 10 * 60 * MINUTE  # an end that is further off gets no time of day
NOBODY = "The whole table"
ABOUT = (
    "Time goes to whoever still had to answer, or else to whoever was to act. A pause is not "
    f"counted. A gap of more than {LONG_GAP // MINUTE} minutes counts if you say that it was play."
)


def moment(campaign: Campaign) -> float:
    """Round the present down to a minute, so that one step falls just as a countdown runs out."""
    clock = campaign.ledger.clock
    if clock.latest is None or clock.is_paused:
        return clock.latest or 0
    countdown = clock.countdown_in(campaign.ledger.state)
    on_the_minute = clock.latest + countdown.left if countdown else clock.latest
    minutes = (wall.now() - on_the_minute) // MINUTE
    return max(clock.latest, on_the_minute + minutes * MINUTE)


def is_paused(campaign: Campaign) -> bool:
    return campaign.ledger.clock.is_paused and not campaign.view.finished


def countdown(campaign: Campaign) -> Countdown | None:
    """Find this step's countdown, with the seconds that are left now."""
    clock = campaign.ledger.clock
    found = clock.countdown_in(campaign.ledger.state)
    if found is None:
        return None
    left = clock.left_at(wall.now(), wall.uptime())
    return found._replace(left=left) if left > -OVERTIME_SHOWN else None


def minutes_left(campaign: Campaign) -> int:
    """The countdown's minutes, rounded up, or 0 if none is under way."""
    found = countdown(campaign)
    return max(0, ceil(found.left / MINUTE)) if found else 0


def gap_to_ask_about(campaign: Campaign, open_since: float) -> Gap | None:
    """Find an unexplained long gap that this terminal was open through, and its seat ended."""
    gap = campaign.ledger.clock.gap
    if gap is None or gap.was_play is not None or campaign.viewer.watch:
        return None
    is_ended_here = campaign.ledger.document.entry(gap.number).seat == campaign.viewer.seat
    return gap if is_ended_here and open_since < gap.start + MINUTE else None


def about_gap(campaign: Campaign) -> str:
    """Say whether the latest long gap counts, and how to change that."""
    gap = campaign.ledger.clock.gap
    if gap is None:
        return ""
    subject = f"The gap of {duration(gap.seconds)} before entry {gap.number}"
    if gap.was_play:
        return f"{subject} is counted. If it was a break, type :gap break"
    return f"{subject} is not counted. If you were playing, type :gap play"


def settled(campaign: Campaign) -> dict[str, int]:
    """Each faction's seconds, up to the latest entry."""
    spent = campaign.ledger.clock.by_faction
    return {faction: round(spent.get(faction, 0)) for faction in campaign.setup.factions}


class Reading(NamedTuple):
    """The clock as it reads now, with the time since the latest entry added."""

    table: Table
    clock: Clock
    is_running: bool
    ledger: Ledger

    @classmethod
    def of(cls, campaign: Campaign) -> "Reading":
        state = campaign.ledger.state
        clock = campaign.ledger.clock.copy()
        number = campaign.ledger.length + 1
        clock.run_through(waits.pending(campaign.ongoing, campaign.ledger), state, number)
        now = max(moment(campaign), clock.latest or 0)
        is_running = clock.is_running(now, state)
        clock.run_to(now, state, campaign.waiting_for() or whose_time(state), number)
        return cls(campaign.view, clock, is_running, campaign.ledger)

    @property
    def played(self) -> float:
        return self.clock.played

    @property
    def has_begun(self) -> bool:
        """Whether there is a minute to show."""
        return self.played >= MINUTE

    def spent_by(self, faction: str) -> float:
        return self.clock.by_faction.get(faction, 0)

    def to_go(self) -> float | None:
        """Estimate the time left from each stage's average, once a whole turn has been timed."""
        table = self.table
        timed = [
            stages
            for turn, stages in self.clock.by_turn.items()
            if turn < table.turn and sum(stages.values()) >= MINUTE  # not one that was skipped
        ]
        if table.finished or not timed:
            return None
        stages = list(stage_names(table))
        usual = [sum(turn.get(stage, 0) for turn in timed) / len(timed) for stage in stages]
        at = stages.index(stage_of(table.step.id))
        spent_here = self.clock.by_turn.get(table.turn, {}).get(stages[at], 0)
        in_this_turn = max(0, usual[at] - spent_here) + sum(usual[at + 1 :])
        later_turns = max(0, table.rules.last_turn(table) - table.turn)
        return in_this_turn + later_turns * sum(usual)

    def phrases(self) -> list[str]:
        """Ways to say the time played and the end, the fullest first."""
        if not self.has_begun:
            return []
        played = duration(self.played)
        shortest = [f"{played} played", played]
        to_go = self.to_go()
        if to_go is None:
            return shortest
        if self.is_running and to_go <= ONE_SITTING:
            end = time.strftime("%H:%M", time.localtime((self.clock.latest or 0) + to_go))
            full = f"ends about {end}"
            short = f"ends {end}"
        else:
            short = f"{duration(max(MINUTE, to_go))} to go"
            full = f"about {short}"
        fuller = [f"{played} played · {full}", f"{played} played · {short}", f"{played} · {short}"]
        return fuller + shortest

    def reports(self) -> list[Report]:
        """Tabulate the time by faction, by player where one has several, by phase and by turn."""
        if not self.has_begun:
            return []
        table = self.table
        by_faction = [(table.name(each), self.spent_by(each)) for each in table.factions]
        nobodys = self.played - sum(seconds for _, seconds in by_faction)
        shared = [(NOBODY, nobodys)] if nobodys >= 1 else []
        found = [self._report(table.setup.game.faction_name, longest_first(by_faction) + shared)]
        by_player = self._by_player()
        if len(by_player) < len(by_faction) or any(map(table.player, table.factions)):
            found.insert(0, self._report("Player", longest_first(by_player) + shared))

        turns = self.clock.by_turn
        by_phase = [
            (name, sum(stages.get(stage, 0) for stages in turns.values()))
            for stage, name in stage_names(table).items()
        ]
        turn_name = table.setup.game.turn_name
        by_turn = [(str(turn), sum(turns[turn].values())) for turn in sorted(turns)]
        found.append(self._report("Phase", [each for each in by_phase if each[1]]))
        found.append(self._report(turn_name, by_turn))
        return found

    def _by_player(self) -> list[tuple[str, float]]:
        """Add up each player's time, from the factions that they ran while they ran them."""
        times: dict[tuple[str, str], float] = {}
        for stint, seconds in Seating(self.ledger, self.clock).own_time.items():
            if stint.seat:
                player = stint.seat, stint.person or self.table.setup.seat_name(stint.seat)
                times[player] = times.get(player, 0) + seconds
        return [(name, seconds) for (_, name), seconds in times.items()]

    def _report(self, heading: str, times: list[tuple[str, float]]) -> Report:
        played = self.played
        rows = [[name, duration(seconds), f"{seconds / played:.0%}"] for name, seconds in times]
        return Report(f"Time by {heading.lower()}", [heading, "Time", "Share"], rows)


def longest_first(times: list[tuple[str, float]]) -> list[tuple[str, float]]:
    return sorted(times, key=lambda each: -each[1])


def stage_names(table: Table) -> dict[str, str]:
    return {step.stage: step.stage_name for step in table.setup.steps.values()}
