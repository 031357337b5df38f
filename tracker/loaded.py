"""A campaign as one viewer has it in memory, and running a command on it with nothing saved."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from saves.ongoing import SeenDice
from tracker.commands.language import Act, Call, Command, parse
from tracker.errors import Refusal, Sealed
from tracker.ledger.ledger import Ledger
from tracker.rules import dice, sequence
from tracker.rules.game import Rules
from tracker.state.paths import State
from tracker.state.setup import Setup
from tracker.state.table import Table
from tracker.state.viewer import Viewer, seated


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

    def parse_as_meant(self, line: str, state: State) -> Command:
        """Read a correction's command. What it leaves out is filled in as for the typist's seat."""
        table = self.masked(state)
        command = parse(line, table)
        if self.viewer.seat is None or not isinstance(command, Call):
            return command
        table.own = seated(state, self.setup.factions, self.viewer.seat)
        fields, _ = command.procedure.read(table, command.texts)
        table.own = frozenset(self.setup.factions)
        texts = dict(command.texts)
        for field in fields:
            usual = {each.key: each.default for each in command.procedure.read(table, texts)[0]}
            if field.default and not field.text and field.default != usual.get(field.key):
                texts[field.key] = field.default
        return Call(command.procedure, texts)

    def ready_for_correction(self, table: Table) -> None:
        """Let a new command act as on the shared screen, but stop it at another seat's secret."""
        table.own = frozenset(self.setup.factions)
        table.values.seal(self.own)

    def play(self, table: Table, command: Act | Call) -> None:
        """Run a command. A seat is told only of the refusals that its own view would give."""
        state = dict(table.state)
        try:
            play(table, command)
        except Refusal:
            if self.viewer.is_host or self.viewer.has_consent:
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
