"""What a game's rules may tell the tracker. Every hook has a default that does nothing special."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.rules.procedure import Procedure
from tracker.state.setup import Step
from tracker.state.table import Table

Term = tuple[str, int]
"""One line of a derived total's breakdown."""


@dataclass
class Report:
    """A read-only table that gets a tab on the Tracks screen."""

    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    about: str = ""


class Rules:
    procedures: Sequence[Procedure] = ()

    # These run inside commands, on the whole state.

    def open(self, table: Table) -> None:
        """Adds to the opening state whatever the description cannot say."""

    def last_turn(self, table: Table) -> int:
        return table.setup.scenario.last_turn

    def due(self, table: Table, step: Step) -> bool:
        """False for a step that has nothing to do this turn."""
        return True

    def actors(self, table: Table, step: Step) -> list[str]:
        return list(step.factions)

    def order(self, table: Table) -> list[str]:
        return table.order

    def enter(self, table: Table, step: Step) -> None:
        """Upkeep as play reaches a step."""

    def stay(self, table: Table, step: Step) -> bool:
        """Takes one go in a step that has several. True while more remain."""
        return False

    def leave(self, table: Table, step: Step) -> None:
        """Upkeep as play leaves a step."""

    def end_turn(self, table: Table) -> None:
        """Upkeep after the last step that was due."""

    def jumped(self, table: Table) -> None:
        """Runs when goto moves play to another turn."""

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        """Handles a change by hand that means more than a new number. True if it did."""
        return False

    def read_cell(self, table: Table, grid: str, column: str, text: str) -> int | str | None:
        """Reads a typed cell that is neither a number nor a word already in its column."""
        return None

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        """The parts of a derived track. They may use only public values."""
        return []

    def after(self, table: Table) -> None:
        """Runs after every command of a game in play: the place for sudden victories."""

    def close(self, table: Table) -> None:
        """Runs as the game ends, however it does: the place to reveal secrets."""

    def score(self, table: Table) -> None:
        """Finishes the game as it stands."""
        totals = self.totals(table)
        best = max(totals.values())
        table.finish(
            [f for f in totals if totals[f] == best], f"the highest score, {best}", by_score=True
        )

    def rescore(self, table: Table) -> None:
        """Runs after any command in a game that has ended by score."""
        self.score(table)

    # These get one viewer's view, and change nothing.

    def totals(self, table: Table) -> dict[str, int]:
        return {f: table.count(f, table.setup.main_track(f)) for f in table.factions}

    def stage_name(self, table: Table, step: Step) -> str:
        return step.stage_name

    def outlook(self, table: Table) -> str:
        """A few words for the title bar on what is coming."""
        return ""

    def advice(self, table: Table) -> list[str]:
        """What to remember at this step, beyond its fixed reminder."""
        return []

    def notes(self, table: Table) -> list[str]:
        """Standing facts for the home screen."""
        return []

    def leader(self, table: Table) -> str:
        totals = self.totals(table)
        best = max(totals.values())
        return f"{table.few_names([f for f in totals if totals[f] == best])}, with {best}"

    def reports(self, table: Table) -> list[Report]:
        return []
