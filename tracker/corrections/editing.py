"""An old entry opened to be corrected: what was typed in it, and the table that it was made on."""

from dataclasses import replace

from tracker.commands.language import Act, Call, Correction
from tracker.corrections.access import find_target
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry, known_cells
from tracker.corrections.replay import as_first_played
from tracker.corrections.versions import as_amended, kept_throws
from tracker.loaded import LoadedCampaign
from tracker.state import paths
from tracker.state.replay import Replay
from tracker.state.table import Table


class OpenedEntry:
    """An entry with its inputs and dice, as the campaign had them when it was opened."""

    def __init__(self, loaded: LoadedCampaign, number: int) -> None:
        """The number may be that of a correction, which stands for the entry that it corrects."""
        self._campaign = loaded
        self._loaded = loaded.snapshot()
        self.number = find_target(loaded, Correction(number, "a command")).id
        self._recorded = last_typed(self._loaded, self.number)
        self.entry = self._recorded.entry
        self.procedure = self._recorded.procedure
        self.command = self._recorded.narration.command
        self.track = self._recorded.act.track if self._recorded.act else None

        cells = {paths.CELL + place: cell for place, cell in (self.entry.cells or {}).items()}
        self._state = self._recorded.before | (self.entry.made_at or {}) | cells
        self.view = self._table(is_masked=True)
        first_played = as_first_played(self._recorded)
        self._throws = (first_played.narration if first_played else self._recorded.narration).throws

    @property
    def typed(self) -> dict[str, str]:
        return self._recorded.typed

    def is_in(self, loaded: LoadedCampaign) -> bool:
        """Whether the campaign still has this entry, which a restore can take away."""
        return stamp(loaded, self.number) == stamp(self._loaded, self.number)

    def hidden(self) -> list[str]:
        """The factions whose secrets are in what was typed, and are not this viewer's to read."""
        narration = self._recorded.narration
        owners = [narration.private_to] if narration.private_to else []
        if not self._loaded.ledger.counts(self._loaded.ledger.entry(self.number)):
            owners += narration.reveals  # a reveal is taken back along with its entry
        return [each for each in dict.fromkeys(owners) if each not in self._loaded.visible]

    def _table(self, is_masked: bool, replay: Replay | None = None) -> Table:
        table = self._recorded.table(self._state, replay)
        table.today = self._campaign.whole_table()
        if is_masked:
            table.values.mask(self._loaded.visible)
        return table

    def replay(self, command: Act | Call) -> Replay:
        """Gather the dice and printed cells that a command in this entry's place gets."""
        replay = self._recorded.replay(kept_throws(self._recorded, self._throws, command))
        replay.old_throws = [throw.typed for throw in self._throws]
        if isinstance(command, Call) and command.texts.get(CELL_ANSWERS):
            return replace(replay, cells_read={})
        return replace(replay, cells_known=known_cells(self._loaded.ledger.state))

    def table_for(self, command: Act | Call, with_secrets: bool = False) -> Table:
        """Make a table to try that command on. Only the shared screen may use the secrets."""
        is_masked = not (with_secrets and self._loaded.viewer.is_host)
        return self._table(is_masked, self.replay(command))


def stamp(loaded: LoadedCampaign, number: int) -> bytes:
    """Return a token that tells an entry from another with the same number."""
    ledger = loaded.ledger
    return bytes(ledger.document.line(number)) if number <= ledger.length else b""


def last_typed(loaded: LoadedCampaign, number: int) -> RecordedEntry:
    """Read an entry back, with the command of its amend if it has one."""
    recorded = RecordedEntry.of(loaded, number)
    kind, correction = loaded.ledger.corrected_alone().get(number, ("", 0))
    if kind != "amend":
        return recorded
    return as_amended(recorded, correction)
