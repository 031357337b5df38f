"""The clock as it reads now: the time played, the pace, the countdown and who took how long."""

import time
from dataclasses import dataclass
from math import ceil

from tracker.campaigns.campaign import Campaign
from tracker.ledger import wall
from tracker.ledger.clock import LONG_GAP, Clock, Countdown, stage_of
from tracker.rules.game import Report
from tracker.state.table import Table

MINUTE = 60
OVERTIME_SHOWN = 5 * MINUTE  # for so long, a countdown says that it has run out
ONE_SITTING = 10 * 60 * MINUTE  # an end that is further off gets no time of day
NOBODY = "The whole table"
ABOUT = (
    "The time up to an entry goes to whoever was to act. Where several were, it goes to those "
    "that the entry concerns, or else to all in equal parts. A pause, or a gap of more than "
    f"{LONG_GAP // MINUTE} minutes, is not counted."
)


def duration(seconds: float) -> str:
    """In whole minutes, as in "42m" or "2h 05m". Less than one is in seconds."""
    if round(seconds) < MINUTE:
        return f"{round(seconds)}s"
    hours, minutes = divmod(round(seconds) // MINUTE, 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def moment(campaign: Campaign) -> float:
    """The present, in steps of a minute. One of them falls just as a countdown runs out."""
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
    """This step's, with the seconds that are left now."""
    clock = campaign.ledger.clock
    found = clock.countdown_in(campaign.ledger.state)
    if found is None or clock.latest is None:
        return None
    left = found.left - (moment(campaign) - clock.latest)
    return found._replace(left=left) if left > -OVERTIME_SHOWN else None


def minutes_left(campaign: Campaign) -> int:
    """Of the countdown, rounded up. Zero if none is under way."""
    found = countdown(campaign)
    return max(0, ceil(found.left / MINUTE)) if found else 0


def settled(campaign: Campaign) -> dict[str, int]:
    """Each faction's seconds, up to the latest entry."""
    spent = campaign.ledger.clock.by_faction
    return {faction: round(spent.get(faction, 0)) for faction in campaign.setup.factions}


@dataclass
class Reading:
    """The clock with the time since the latest entry, as if nobody in particular made the next."""

    table: Table
    clock: Clock
    is_running: bool

    @classmethod
    def of(cls, campaign: Campaign) -> "Reading":
        state = campaign.ledger.state
        now = moment(campaign)
        clock = campaign.ledger.clock.copy()
        is_running = clock.is_running(now, state)
        clock.run_to(now, state)
        return cls(campaign.view, clock, is_running)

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
        """If each stage to come takes its average. None until a turn has been timed to its end."""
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
        """By faction, by player where one has several, by phase and by turn."""
        if not self.has_begun:
            return []
        table = self.table
        by_faction = [(table.name(each), self.spent_by(each)) for each in table.factions]
        nobodys = self.played - sum(seconds for _, seconds in by_faction)
        shared = [(NOBODY, nobodys)] if nobodys >= 1 else []
        found = [self._report("Faction", longest_first(by_faction) + shared)]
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
        """A faction's time is that of the seat which runs it now."""
        table = self.table
        rows = []
        for seat in table.setup.seats:
            if factions := [each for each in table.factions if table.seat(each) == seat.id]:
                name = table.player(factions[0]) or seat.name
                rows.append((name, sum(map(self.spent_by, factions))))
        return rows

    def _report(self, heading: str, times: list[tuple[str, float]]) -> Report:
        played = self.played
        rows = [[name, duration(seconds), f"{seconds / played:.0%}"] for name, seconds in times]
        return Report(f"Time by {heading.lower()}", [heading, "Time", "Share"], rows)


def longest_first(times: list[tuple[str, float]]) -> list[tuple[str, float]]:
    return sorted(times, key=lambda each: -each[1])


def stage_names(table: Table) -> dict[str, str]:
    return {step.stage: step.stage_name for step in table.setup.steps.values()}
