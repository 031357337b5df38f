"""A campaign as one viewer has it in memory, and running a command on it with nothing saved."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from saves.ongoing import SeenDice
from tracker.commands.language import Act, Call
from tracker.errors import Refusal, Sealed
from tracker.ledger.ledger import Ledger
from tracker.rules import dice, sequence
from tracker.rules.game import Rules
from tracker.state.paths import State
from tracker.state.setup import Setup
from tracker.state.table import Table
from tracker.state.viewer import Viewer


@dataclass(eq=False)
class LoadedCampaign:
    setup: Setup
    rules: Rules
    ledger: Ledger
    viewer: Viewer
    remembered: Mapping[str, int | str]  # cells from the user's settings
    dice_on_record: Sequence[SeenDice] = ()  # of a snapshot

    def snapshot(self) -> "LoadedCampaign":
        """Copy it for slow work in another thread, while this one goes on taking entries."""
        return LoadedCampaign(
            self.setup,
            self.rules,
            self.ledger.snapshot(),
            self.viewer,
            self.remembered,
            self.seen_dice,
        )

    @property
    def own(self) -> frozenset[str]:
        """The factions whose secrets the viewer may change."""
        return self.viewer.runs(self.ledger.state, self.setup.factions)

    @property
    def visible(self) -> frozenset[str]:
        """The factions whose secrets the viewer may read."""
        return self.viewer.sees(self.ledger.state, self.setup.factions)

    @property
    def seen_dice(self) -> Sequence[SeenDice]:
        """The app's dice that players have seen, and that no entry has used."""
        return self.dice_on_record

    def whole_table(self, state: State | None = None) -> Table:
        """Make a table with every secret, for a command to run on."""
        table = Table(self.setup, self.rules, self.ledger.state if state is None else state)
        table.remembered = self.remembered
        table.own = self.own
        table.seen_dice = self.seen_dice
        table.entry_number = self.ledger.length + 1
        return table

    def masked(self, state: State) -> Table:
        table = self.whole_table(state)
        table.values.mask(self.visible)
        return table

    def play(self, table: Table, command: Act | Call) -> None:
        """Run a command. A seat is told only of the refusals that its own view would give."""
        state = dict(table.state)
        try:
            play(table, command)
        except Refusal:
            if self.viewer.is_host:
                raise
            with suppress(Sealed):
                play(self.masked(state), command)
            raise Refusal("Not done, for a reason that is another seat's secret.") from None


def play(table: Table, command: Act | Call) -> None:
    command.run(table)
    dice.close_roll(table)
    sequence.refresh(table)
    table.narration.wrote_to = table.values.owners_written_to()
    if not table.narration.said:
        table.say(command.procedure.name if isinstance(command, Call) else "No change")
