"""An open campaign: commands go in, entries go to disk, and views come out."""

import shlex
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from math import inf
from time import monotonic

from saves.campaign_file import CampaignFile
from saves.document import Document
from saves.errors import SaveError
from saves.models import Entry
from tracker import words
from tracker.campaigns.viewer import Viewer
from tracker.catalog.opening import remembered_cells, rules_for
from tracker.commands import language
from tracker.commands.language import Act, Call, Command, Correction, Rewind
from tracker.errors import Refusal, Sealed
from tracker.ledger import corrections
from tracker.ledger.entries import make_entry, rewinding
from tracker.ledger.ledger import apply
from tracker.ledger.loading import load, naming_faults
from tracker.rules import printed_tables, sequence
from tracker.rules.general import find_seat
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.table import Table

REACTION = 0.25  # seconds


class Campaign:
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.viewer = Viewer()
        self._has_written = self._has_just_written = False
        self._moved_at = -inf  # when another terminal's move was last put on the screen
        with self._naming_faults():
            self._adopt(file.read())

    def _naming_faults(self) -> AbstractContextManager[None]:
        name = shlex.quote(self.name)
        remedy = f" See its backups, and what can be recovered, with: tracker backups {name}"
        return naming_faults(self.file.path, remedy)

    def _adopt(self, document: Document) -> None:
        self.setup, self.ledger = load(document, self.file.store.checkpoint(self.name))
        self.rules = rules_for(self.setup.game)
        self.remembered, self.notice = remembered_cells(self.file.store.settings, self.setup.game)
        self._view: tuple[object, Table] | None = None

    @property
    def name(self) -> str:
        return self.file.name

    def sit(self, seat: str | None = None, reveal: bool = False, watch: bool = False) -> None:
        """Looks from now on as the player of that faction or seat does."""
        self.viewer = Viewer(None if seat is None else find_seat(self.view, seat), reveal, watch)

    def peek(self, faction: str | None) -> None:
        """Unmasks one player's secrets on the shared screen, or with None masks them again."""
        if faction and not self.viewer.is_host:
            raise Refusal("Only the shared screen can peek.")
        self.viewer = replace(self.viewer, peeking=faction)

    def whole_table(self, state: State | None = None) -> Table:
        """The state with every secret, for a command to run on."""
        table = Table(self.setup, self.rules, self.ledger.state if state is None else state)
        table.remembered = self.remembered
        table.own = self.viewer.runs(self.ledger.state, table.factions)
        return table

    def masked(self, state: State) -> Table:
        table = self.whole_table(state)
        table.values.mask(self.viewer.sees(self.ledger.state, table.factions))
        return table

    @property
    def view(self) -> Table:
        """The table as this viewer may see it. It is for reading: try commands on a scratch."""
        key = self.ledger.length, self.viewer
        if self._view is None or self._view[0] != key:
            self._view = key, self.masked(self.ledger.state)
        return self._view[1]

    def has_secrets(self) -> bool:
        return b'"secret":{' in self.ledger.document.body

    def _pick_up(self) -> None:
        self._has_just_written = False
        with self._naming_faults():
            document = self.file.read(self.ledger.document)
            if document is not self.ledger.document:
                self._adopt(document)
            elif self.ledger.length < len(document):
                self.ledger.catch_up()

    def refresh(self) -> bool:
        """Picks up what other terminals have written. True if the file had changed."""
        changed = self.file.looks_changed()
        if changed:
            position, own = paths.position(self.ledger.state), self.own_step()
            self._pick_up()
            is_handed_over = self.own_step() and not own
            if position != paths.position(self.ledger.state) and not is_handed_over:
                self._moved_at = monotonic()
        return changed

    def own_step(self) -> object:
        """Where play stands, if this seat is to act there."""
        table = self.view
        is_own = self.viewer.seat and table.own.intersection(table.active)
        return paths.position(table.state) if is_own else None

    def others_entry(self, command: str | Command) -> Entry | None:
        """The latest entry of another seat that this command would undo."""
        parsed = language.parse(command, self.view) if isinstance(command, str) else command
        if not isinstance(parsed, Rewind) or parsed.kind != "undo" or self.viewer.watch:
            return None
        entries = map(self.ledger.document.entry, reversed(self.ledger.done[-parsed.count :]))
        return next((entry for entry in entries if entry.seat != self.viewer.seat), None)

    def do(self, command: str | Command, as_seen: bool = False) -> Entry:
        """Applies a command to the latest state and saves it.

        With `as_seen`, a command whose meaning rests on what the player was shown is refused if
        another terminal has changed that meanwhile.
        """
        if self.viewer.watch:
            raise Refusal("You are watching: this terminal cannot change the game.")
        with self.file.store.lock(self.name):
            seen, length = self.whole_table(), self.ledger.length
            self._pick_up()
            parsed = language.parse(command, self.view) if isinstance(command, str) else command
            if as_seen and (self.ledger.length != length or self._is_too_soon(parsed)):
                self._check_unmoved(parsed, seen)
            if isinstance(parsed, Rewind):
                entry = rewinding(self.ledger, self.viewer.seat, parsed.kind, parsed.count)
            elif isinstance(parsed, Correction):
                entry = self._correct(parsed)
            else:
                table = self.whole_table()
                if isinstance(command, str):
                    table.narration.command = words.kept_text(command, "The command", 10**4)
                self._play(table, parsed)
                entry = make_entry(
                    self.ledger, self.viewer.seat, table.narration, table.values.effects()
                )
            self._save(entry)
        return entry

    def _play(self, table: Table, command: Act | Call) -> None:
        """A seat is told only of refusals that its own view would give."""
        state = dict(table.state)
        try:
            play(table, command)
        except Refusal:
            if self.viewer.is_host:
                raise
            with suppress(Sealed):
                play(self.masked(state), command)
            raise Refusal("Not done, for a reason that is another seat's secret.") from None

    def _is_too_soon(self, command: Command) -> bool:
        """Whether the key was on its way before its player could have seen the other's move."""
        moves = isinstance(command, Act) and command.moves_play
        return moves and monotonic() - self._moved_at < REACTION

    def _check_unmoved(self, command: Command, seen: Table) -> None:
        last = self.ledger.document.entry(self.ledger.length).text if self.ledger.length else ""
        moved = paths.position(seen.state) != paths.position(self.ledger.state)
        moved, self._moved_at = moved or self._is_too_soon(command), -inf
        if isinstance(command, Call):
            moved = decision(seen, command) != decision(self.whole_table(), command)
        if isinstance(command, Rewind) or (moved and not is_plain(command)):
            raise Refusal(f"Not done: another terminal was first, with: {last}")

    def _correct(self, command: Correction) -> Entry:
        table = self.whole_table()
        entry = corrections.target(self.ledger, command.number, table.own)
        before = self.ledger.before(entry.id)
        then, after = self.whole_table(before), dict(before)
        apply(after, entry.all_effects())
        if command.command:
            parsed = language.parse(command.command, self.masked(before))
            if not isinstance(parsed, Act | Call) or (
                isinstance(parsed, Act) and parsed.moves_play
            ):
                raise Refusal("An entry can be amended to a change, a note or a procedure.")
            then.narration.command = words.kept_text(command.command, "The command", 10**4)
            self._play(then, parsed)
            table.narration = then.narration
            table.narration.said[0] = f"Amended {entry.id}: {table.narration.said[0]}"
        else:
            table.narration.command = f"void {entry.id}"
            table.say(f"Voided {entry.id}" + f": {entry.text}" * (not entry.reveals))
        table.narration.reveals += entry.reveals
        corrections.carry_over(table, after, then.state)
        sequence.refresh(table)
        link = {"kind": "amend" if command.command else "void", "targets": (entry.id,)}
        return make_entry(
            self.ledger, self.viewer.seat, table.narration, table.values.effects(), **link
        )

    def _save(self, entry: Entry) -> None:
        self.file.append(self.ledger.document, entry)
        self.ledger.fold(entry)
        self._has_written = self._has_just_written = True
        self._remember(entry)
        turn = self.ledger.state[paths.TURN]
        if turn != entry.turn and entry.kind == "do":
            self.file.back_up(self.ledger.document, f"turn-{turn}")

    def _remember(self, entry: Entry) -> None:
        """Copies typed cells to the user's settings. The campaign has them either way."""
        try:
            if typed := printed_tables.changed(entry.effects):
                self.remembered = self.file.store.settings.remember(self.setup.game.id, typed)
        except SaveError as problem:
            self.notice = f"Later campaigns will not know this cell. {problem}"

    def take_notice(self) -> str:
        """Anything that went wrong beside the campaign itself, once."""
        notice, self.notice = self.notice, ""
        return notice

    def rest(self) -> None:
        """For when the screen is up to date, and the player is thinking."""
        if self._has_just_written:
            self._has_just_written = False
            self.file.get_ready(self.ledger.document)

    def close(self) -> None:
        """Keeps a backup of where this sitting ended."""
        self.file.release()
        if self._has_written and self.ledger.length == len(self.ledger.document):
            self.file.back_up(self.ledger.document, "latest")


def play(table: Table, command: Act | Call) -> None:
    command.run(table)
    sequence.refresh(table)
    if not table.narration.said:
        table.say(command.procedure.name if isinstance(command, Call) else "No change")


def is_plain(command: Command) -> bool:
    return isinstance(command, Correction) or (isinstance(command, Act) and not command.moves_play)


def decision(table: Table, call: Call) -> object:
    """What a form showed its player: the same gist means the same decision."""
    try:
        play(table, call)
    except Refusal as refusal:
        return str(refusal)
    return table.narration.inputs, table.narration.said, table.narration.outcome
