"""An old entry opened for mending: what was typed in it, and the table that it was made on."""

from dataclasses import replace

from tracker.campaigns.correcting import correction_entry
from tracker.commands import language
from tracker.commands.language import Act, Call, Correction, Revision
from tracker.corrections.access import require_own_secrets
from tracker.corrections.consequences import Findings, things_to_do
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry
from tracker.corrections.replaying import as_first_played
from tracker.corrections.revising import Plan, find_target
from tracker.corrections.rewriting import as_amended, kept_throws
from tracker.ledger.ledger import applied
from tracker.loaded import LoadedCampaign, play
from tracker.state import paths
from tracker.state.replay import Replay
from tracker.state.table import Table


class Mending:
    """It keeps to the campaign as it was when it was opened."""

    def __init__(self, sitting: LoadedCampaign, number: int) -> None:
        """The number may be that of a correction, which stands for the entry that it corrects."""
        self._sitting = sitting.snapshot()
        self.number = find_target(sitting, Revision(number, "a command")).id
        self._past = last_typed(self._sitting, self.number)
        self.entry = self._past.entry
        self.procedure = self._past.procedure
        self.command = self._past.told.command
        self.track = self._past.act.track if self._past.act else None

        cells = {paths.CELL + place: cell for place, cell in (self.entry.cells or {}).items()}
        self._state = self._past.before | (self.entry.made_at or {}) | cells
        self.view = self._table(is_masked=True)
        first_played = as_first_played(self._past)
        self._throws = (first_played.narration if first_played else self._past.told).throws

    @property
    def typed(self) -> dict[str, str]:
        return self._past.typed

    def is_in(self, sitting: LoadedCampaign) -> bool:
        """False once a restore has taken the entry away, or put another in its place."""
        return stamp(sitting, self.number) == stamp(self._sitting, self.number)

    def hidden(self) -> list[str]:
        """The factions whose secrets are in what was typed, and are not this viewer's to read."""
        told = self._past.told
        owners = [told.private_to] if told.private_to else []
        if not self._sitting.ledger.counts(self._sitting.ledger.entry(self.number)):
            owners += told.reveals  # a reveal is taken back along with its entry
        return [each for each in dict.fromkeys(owners) if each not in self._sitting.visible]

    def _table(self, is_masked: bool, replay: Replay | None = None) -> Table:
        table = self._past.table(self._state, replay)
        table.own = self._sitting.own
        if is_masked:
            table.values.mask(self._sitting.visible)
        return table

    def replay(self, command: Act | Call) -> Replay:
        """The dice and printed cells that a command in this entry's place is played with."""
        replay = self._past.replay(kept_throws(self._past, self._throws, command))
        replay.old_throws = [throw.typed for throw in self._throws]
        if isinstance(command, Call) and command.texts.get(CELL_ANSWERS):
            return replace(replay, cells_read={})
        now = self._sitting.ledger.state
        known = [path for path in now if path.startswith(paths.CELL)]
        return replace(replay, cells_known={x.removeprefix(paths.CELL): now[x] for x in known})

    def table_for(self, command: Act | Call, with_secrets: bool = False) -> Table:
        """A scratch table to try that command on. Only the shared screen may use the secrets."""
        is_masked = not (with_secrets and self._sitting.viewer.is_host)
        return self._table(is_masked, self.replay(command))


def stamp(sitting: LoadedCampaign, number: int) -> bytes:
    """It tells an entry from another that has its number."""
    ledger = sitting.ledger
    return bytes(ledger.document.line(number)) if number <= ledger.length else b""


def last_typed(sitting: LoadedCampaign, number: int) -> RecordedEntry:
    """The entry, with the command of its amend if it has one."""
    past = RecordedEntry.of(sitting, number)
    kind, correction = sitting.ledger.corrected().get(number, ("", 0))
    if kind != "amend":
        return past
    # It may hold a secret that its target does not.
    require_own_secrets(sitting, sitting.ledger.entry(correction))
    return as_amended(past, correction)


def plan_alone(sitting: LoadedCampaign, command: Revision) -> Plan:
    """The same correction as an amend or a void, which plays no later entry again."""
    target = find_target(sitting, command)
    replay = None
    if command.command:
        mending = Mending(sitting, target.id)
        parsed = language.parse(command.command, mending.view)
        if isinstance(parsed, Act | Call):
            if not sitting.viewer.is_host:
                play(mending.table_for(parsed), parsed)  # a preview is no way to learn a secret
            replay = mending.replay(parsed)
            replay.spare_dice = list(command.dice.get(target.id, ()))
    entry = correction_entry(sitting, Correction(target.id, command.command), replay)

    findings = Findings()
    if replay and replay.dice_rolled:
        findings.dice_rolled[target.id] = replay.dice_rolled
    before = sitting.whole_table()
    after = sitting.whole_table(applied(sitting.ledger.state, entry.all_effects()))
    for table in (before, after):
        table.values.mask(())
    return Plan(command, sitting.ledger, entry, things_to_do(before, after), findings)
