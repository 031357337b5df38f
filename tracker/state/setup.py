"""What never changes in a campaign: its game, scenario, factions, tracks and steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from data.schema import Color, Game, PrintedTable, Scenario, Seat, Stage, Track
from data.schema import Step as StepData
from tracker import words
from tracker.errors import Refusal

__all__ = ["Color", "Game", "PrintedTable", "Setup", "Step", "Track"]


@dataclass(eq=False)  # a set-up makes each step once
class Step:
    id: str
    name: str
    stage: str
    stage_name: str
    remind: str
    procedure: str | None
    factions: tuple[str, ...]
    turns: frozenset[int]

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
        scenarios = {each.id: each for each in game.scenarios}
        chosen = game.scenarios[0]
        if scenario is not None:
            chosen = scenarios[words.pick(scenario, scenarios.keys(), "scenario")]
        players = max(chosen.players) if players is None else players
        if players not in chosen.players:
            sizes = words.series(map(str, sorted(chosen.players)), "or")
            raise Refusal(f"{game.name} ({chosen.id}) is for {sizes} players, not {players}.")
        choices = {option.id: option.choices for option in game.options}
        settled = {key: values[0] for key, values in choices.items()}
        for typed, value in (options or {}).items():
            key = words.pick(typed, choices.keys(), "option")
            settled[key] = words.pick(value, choices[key], f"{key} setting")
        factions = chosen.factions or [faction.id for faction in game.factions]
        in_play = factions if game.seats else factions[:players]
        return cls(game, chosen, players, settled, tuple(in_play), seed)

    @cached_property
    def seats(self) -> list[Seat]:
        if not self.game.seats:
            return [
                Seat(id=faction, name=self.names[faction], factions=[faction], players=[])
                for faction in self.factions
            ]
        return [
            seat
            for seat in self.game.seats
            if self.players in seat.players
            and (not seat.scenarios or self.scenario.id in seat.scenarios)
        ]

    def seat_name(self, seat: str | None) -> str:
        return next((each.name for each in self.seats if each.id == seat), "")

    @cached_property
    def names(self) -> dict[str, str]:
        return {faction.id: faction.name for faction in self.game.factions}

    @cached_property
    def colors(self) -> dict[str, Color]:
        return {faction.id: faction.color for faction in self.game.factions}

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {
            track.id: track
            for track in self.game.tracks
            if (not track.scenarios or self.scenario.id in track.scenarios)
            and all(self.options.get(key) == value for key, value in track.only_if.items())
            and (not track.factions or set(track.factions) & set(self.factions))
        }

    def track(self, track_id: str) -> Track:
        """A track by its id, which for one row of a table is "influence:italia"."""
        return self.tracks[track_id.partition(":")[0]]

    def has(self, faction: str, track_id: str) -> bool:
        track = self.tracks.get(track_id.partition(":")[0])
        return track is not None and faction in (track.factions or self.factions)

    def require_known(self, faction: str, track_id: str) -> None:
        """A name that the game does not have in any scenario is a mistake in a rule."""
        if faction not in self.names:
            raise KeyError(f"there is no faction {faction!r}")
        if track_id.partition(":")[0] not in self._all_track_ids:
            raise KeyError(f"there is no track {track_id!r}")

    @cached_property
    def _all_track_ids(self) -> frozenset[str]:
        return frozenset(track.id for track in self.game.tracks)

    @cached_property
    def derived(self) -> list[tuple[str, str]]:
        """Each faction and track whose value is worked out from the rest."""
        return [
            (faction, track.id)
            for track in self.tracks.values()
            for faction in self.factions
            if track.derived and self.has(faction, track.id)
        ]

    def tracks_of(self, faction: str) -> list[Track]:
        return [track for track in self.tracks.values() if self.has(faction, track.id)]

    def start(self, faction: str, track: Track) -> int | str | None:
        own = self.scenario.start.get(track.id, {})
        if faction in own:
            return own[faction]
        if track.optional:
            return None
        start = track.start.get(faction, 0) if isinstance(track.start, dict) else track.start
        return track.choices[0] if track.choices and start == 0 else start

    def main_track(self, faction: str) -> str:
        own = next(each.main for each in self.game.factions if each.id == faction)
        wanted = [own, self.scenario.main, self.game.main, *self.tracks]
        return next((each for each in wanted if each and self.has(faction, each)), "")

    @cached_property
    def steps(self) -> dict[str, Step]:
        """Every step that can come up in this scenario, in order."""
        stages = {stage.id: stage for stage in self.game.stages}
        found = {}
        for stage in stages.values():
            for part in stages[stage.like or stage.id].steps or [stage]:
                if self._is_in_scenario(stage) and self._is_in_scenario(part):
                    step = self._step(stage, part)
                    found[step.id] = step
        return found

    def _is_in_scenario(self, part: StepData) -> bool:
        return not part.scenarios or self.scenario.id in part.scenarios

    def _step(self, stage: Stage, part: StepData) -> Step:
        factions = part.factions or stage.factions
        return Step(
            id=stage.id if part is stage else f"{stage.id}.{part.id}",
            name=part.name,
            stage=stage.id,
            stage_name=stage.name,
            remind=part.remind,
            procedure=part.procedure,
            factions=tuple(faction for faction in factions if faction in self.factions),
            turns=frozenset(part.turns or stage.turns),
        )
