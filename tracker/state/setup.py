"""What never changes in a campaign: its game, scenario, factions, tracks and steps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from data import bands
from data.part import TABLE, Color
from data.schema import LONGEST_COUNTDOWN, Game, PrintedTable, Scenario, Seat, Stage, Track
from data.schema import Step as StepData
from data.sums import in_working_order
from tracker import words
from tracker.errors import Refusal
from tracker.state import paths

__all__ = ["LONGEST_COUNTDOWN", "TABLE", "Color", "Game", "PrintedTable", "Setup", "Step", "Track"]


@dataclass(eq=False)  # a set-up makes each step once
class Step:
    id: str
    name: str
    stage: str
    stage_name: str
    remind: str
    procedure: str | None
    also: tuple[str, ...]  # its other usual procedures
    factions: tuple[str, ...]
    turns: frozenset[int]
    minutes: int  # suggested for a countdown
    cursor: str | None
    described: StepData
    described_stage: Stage
    place: int | None  # in a stage that each faction takes in turn: whose, from 0

    @property
    def title(self) -> str:
        return self.name if self.id == self.stage else f"{self.stage_name}: {self.name}"


@dataclass
class Setup:
    game: Game
    scenario: Scenario
    players: int
    options: Mapping[str, str]
    factions: tuple[str, ...]
    seed: int

    @classmethod
    def choose(
        cls,
        game: Game,
        scenario: str | None = None,
        players: int | None = None,
        options: Mapping[str, str] | None = None,
        seed: int = 0,
    ) -> "Setup":
        """Checks a player's choices, and fills in the full scenario and its most players."""
        chosen = choose_scenario(game, scenario)
        players = max(chosen.players) if players is None else players
        if players not in chosen.players:
            sizes = words.series(map(str, sorted(chosen.players)), "or")
            raise Refusal(f"{game.name} ({chosen.id}) is for {sizes} players, not {players}.")
        settled = choose_options(game, options or {})
        factions = chosen.factions or [faction.id for faction in game.factions]
        in_play = factions if game.seats else factions[:players]
        return cls(game, chosen, players, settled, tuple(in_play), seed)

    @cached_property
    def seats(self) -> list[Seat]:
        listed = [seat for seat in self.game.seats if seat.is_used(self.scenario, self.players)]
        if listed or self.players < len(self.factions):
            return listed
        return [
            Seat(id=faction, name=self.names[faction], factions=[faction], players=[])
            for faction in self.factions
        ]

    def seat_name(self, seat: str | None) -> str:
        return next((each.name for each in self.seats if each.id == seat), "")

    def seat_names(self, seats: Iterable[str]) -> str:
        return words.series(self.seat_name(seat) or "the shared screen" for seat in seats)

    @cached_property
    def holders(self) -> tuple[str, ...]:
        """The holders of tracks: the factions in play, and maybe the table."""
        has_own = any(track.table for track in self.tracks.values())
        return (*self.factions, TABLE) if has_own else self.factions

    @cached_property
    def names(self) -> dict[str, str]:
        names = {faction.id: faction.name for faction in self.game.factions}
        has_own = any(track.table for track in self.game.tracks)
        return names | {TABLE: "Table"} if has_own else names

    @cached_property
    def colors(self) -> dict[str, Color]:
        return {TABLE: "white", **{faction.id: faction.color for faction in self.game.factions}}

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {track.id: track for track in self.game.tracks if self._is_in_use(track)}

    def _is_in_use(self, track: Track) -> bool:
        if track.scenarios and self.scenario.id not in track.scenarios:
            return False
        if track.factions and set(track.factions).isdisjoint(self.factions):
            return False
        return all(self.options.get(key) == value for key, value in track.only_if.items())

    def track(self, track_id: str) -> Track:
        """A track by its id, which for one row of a table is "influence:italia"."""
        return self.tracks[track_id.partition(":")[0]]

    def has(self, faction: str, track_id: str) -> bool:
        track = self.tracks.get(track_id.partition(":")[0])
        if track is None:
            return False
        return faction == TABLE if track.table else faction in (track.factions or self.factions)

    @cached_property
    def track_paths(self) -> dict[tuple[str, str], str]:
        """The state's path for each faction and track, but for tracks that are kept by place."""
        return {
            (faction, track.id): paths.track(faction, track.id, track.secret)
            for faction in self.holders
            for track in self.tracks_of(faction)
            if not track.rows
        }

    def require_known(self, faction: str, track_id: str) -> None:
        """Raise an error for a name that no scenario has, since that is a mistake in a rule."""
        if faction not in self.names:
            raise KeyError(f"there is no faction {faction!r}")
        if track_id.partition(":")[0] not in self.all_track_ids:
            raise KeyError(f"there is no track {track_id!r}")

    @cached_property
    def all_track_ids(self) -> frozenset[str]:
        return frozenset(track.id for track in self.game.tracks)

    @cached_property
    def derived(self) -> list[tuple[str, str]]:
        """Each faction and track whose value is worked out, after those that it rests on."""
        return [
            (faction, track.id)
            for track in in_working_order(self.tracks, self.game)
            for faction in self.holders
            if track.derived and self.has(faction, track.id)
        ]

    def tracks_of(self, faction: str) -> list[Track]:
        return [track for track in self.tracks.values() if self.has(faction, track.id)]

    def start(self, faction: str, track: Track) -> int | str | None:
        in_scenario = self.scenario.start.get(track.id, {})
        if not isinstance(in_scenario, dict):
            return in_scenario
        if track.table and in_scenario:  # under whatever name it is given
            return next(iter(in_scenario.values()))
        if faction in in_scenario:
            return in_scenario[faction]
        if track.optional:
            return None
        start = track.start.get(faction, 0) if isinstance(track.start, dict) else track.start
        if track.choices and start == 0:  # none was given
            return track.choices[0]
        return start

    def main_track(self, faction: str) -> str:
        """Pick a faction's main track: its own, the scenario's, the game's, or else its first."""
        own = next((each.main for each in self.game.factions if each.id == faction), None)
        for track_id in (own, self.scenario.main, self.game.main, *self.tracks):
            if track_id and self.has(faction, track_id):
                return track_id
        return ""

    @cached_property
    def steps(self) -> dict[str, Step]:
        """Every step that can come up in this scenario, in order."""
        stages = {stage.id: stage for stage in self.game.stages}
        found = {}
        for stage in stages.values():
            pattern = stages[stage.like] if stage.like else stage
            parts = pattern.steps or [stage]  # a stage with no steps is itself one
            for place in self._places(stage):
                for part in parts:
                    if self._is_in_scenario(stage) and self._is_in_scenario(part):
                        step = self._step(stage, part, place)
                        found[step.id] = step
        return found

    def _places(self, stage: Stage) -> Sequence[int | None]:
        """List a stage's places in the order of play: one for each faction, if each takes it."""
        if not stage.is_player_turn:
            return [None]
        return range(sum(each in (stage.factions or self.factions) for each in self.factions))

    def _is_in_scenario(self, part: StepData) -> bool:
        return not part.scenarios or self.scenario.id in part.scenarios

    def _step(self, stage: Stage, part: StepData, place: int | None) -> Step:
        factions = part.factions or stage.factions
        stage_id = stage.id if place is None else f"{stage.id}-{place + 1}"
        return Step(
            id=stage_id if part is stage else f"{stage_id}.{part.id}",
            name=part.name,
            stage=stage_id,
            stage_name=stage.name,
            remind=part.remind,
            procedure=part.procedure,
            also=part.usual_procedures,
            factions=tuple(faction for faction in factions if faction in self.factions),
            turns=bands.all_in(part.turns or stage.turns),
            minutes=part.minutes or stage.minutes,
            cursor=part.cursor or stage.cursor,
            described=part,
            described_stage=stage,
            place=place,
        )


def choose_scenario(game: Game, typed: str | None) -> Scenario:
    if typed is None:
        return game.scenarios[0]
    scenarios = {scenario.id: scenario for scenario in game.scenarios}
    return scenarios[words.pick(typed, scenarios.keys(), "scenario")]


def choose_options(game: Game, typed: Mapping[str, str]) -> dict[str, str]:
    """Give every option of the game a value. One that was not typed takes its first choice."""
    choices = {option.id: option.choices for option in game.options}
    settled = {key: values[0] for key, values in choices.items()}
    for typed_key, typed_value in typed.items():
        key = words.pick(typed_key, choices.keys(), "option")
        settled[key] = words.pick(typed_value, choices[key], f"{key} setting")
    return settled
