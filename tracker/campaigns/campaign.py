"""An open campaign: commands go in, entries go to disk, and views come out."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from saves.campaign_file import CampaignFile
from saves.document import Document, check_line
from saves.errors import SaveError
from saves.models import Effect, Entry
from saves.ongoing import NOTHING, Battle, Ongoing, SeenDice
from tracker.campaigns import battles, headers, own_cells, seen_dice
from tracker.campaigns.loading import load, naming_faults
from tracker.campaigns.sitting import Sitting, play
from tracker.campaigns.viewer import Viewer
from tracker.catalog.opening import remembered_cells
from tracker.commands import language
from tracker.commands.language import Act, Call, Command, Correction, Revision, Rewind, Timing
from tracker.errors import Damaged, NotWritten, Refusal
from tracker.ledger import soundness
from tracker.ledger.entries import make_entry, rewinding, timing
from tracker.rules import printed_tables
from tracker.rules.general import find_seat
from tracker.state import paths
from tracker.state.board import Board
from tracker.state.table import Table

if TYPE_CHECKING:
    from tracker.campaigns.revising import Plan, Progress

__all__ = ["Campaign", "Entry"]

REACTION = 0.25  # seconds


class Campaign(Sitting):
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.viewer = Viewer()
        self.board: Board | None = None  # if this terminal's last command was a battle
        self.can_backdate = False  # that command corrected a cell that earlier entries read
        self.demo_length: int | None = None  # of a demo, as it opened
        self._has_written = False
        self._has_just_written = False
        self._moved_at = -inf  # when another terminal's move was last put on the screen
        with self._naming_faults():
            self._adopt(file.read())
        self._read_ongoing()

    def _naming_faults(self) -> AbstractContextManager[None]:
        name = shlex.quote(self.name)
        remedy = f" See its backups, and what can be recovered, with: tracker backups {name}"
        return naming_faults(self.file.path, remedy)

    def _adopt(self, document: Document) -> None:
        store = self.file.store
        self.setup, self.rules, self.ledger = load(document, store.checkpoint(self.name))
        self.remembered, self.notice = remembered_cells(store.settings, self.setup.game)
        self._view: tuple[object, Table] | None = None

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def length(self) -> int:
        """The number of the latest entry."""
        return self.ledger.length

    # Looking

    def sit(self, seat: str | None = None, reveal: bool = False, watch: bool = False) -> None:
        """Looks from now on as the player of that faction or seat does."""
        self.viewer = Viewer(None if seat is None else find_seat(self.view, seat), reveal, watch)

    def peek(self, faction: str | None) -> None:
        """Unmasks one player's secrets on the shared screen, or with None masks them again."""
        if faction and not self.viewer.is_host:
            raise Refusal("Only the shared screen can peek.")
        self.viewer = replace(self.viewer, peeking=faction)

    @property
    def view(self) -> Table:
        """The table as this viewer may see it. It is for reading: try commands on a scratch."""
        key = self.ledger.length, self.viewer, self.ongoing.dice
        if self._view is None or self._view[0] != key:
            self._view = key, self.masked(self.ledger.state)
        return self._view[1]

    @property
    def seen_dice(self) -> Sequence[SeenDice]:
        return self.ongoing.dice

    def has_secrets(self) -> bool:
        return b'"secret":{' in self.ledger.document.body

    # Other terminals

    def wait_at_most(self, seconds: float) -> None:
        """How long a save waits for another terminal's lock, before it raises Busy."""
        self.file.store.patience = seconds

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The lock goes by the name, which may have changed."""
        while True:
            with self.file.store.lock(self.name):
                if not self.file.follow(self.ledger.document):
                    yield
                    return

    def _pick_up(self) -> None:
        self._has_just_written = False
        with self._naming_faults():
            document = self.file.read(self.ledger.document)
            if document is not self.ledger.document:
                self._adopt(document)
            elif self.ledger.length < len(document):
                self.ledger.catch_up()
        self._read_ongoing()

    def _read_ongoing(self) -> None:
        try:
            self.ongoing = self.file.ongoing.read()
        except SaveError as problem:
            self.ongoing = NOTHING
            self.notice = f"What was under way is dropped, but no entry is lost. {problem}"

    def change_ongoing(self, change: Callable[[Ongoing], Ongoing]) -> None:
        """`change` gets the latest, with the entries picked up too, and may refuse."""
        self.require_player()
        with self._locked():
            self._pick_up()
            self._keep_ongoing(change(self.ongoing))

    def _keep_ongoing(self, ongoing: Ongoing) -> None:
        """The caller holds the lock."""
        if ongoing != self.ongoing:
            self.file.ongoing.write(ongoing)
            self.ongoing = ongoing

    def looks_changed(self) -> bool:
        return self.file.looks_changed() or self.file.ongoing.looks_changed()

    def refresh(self) -> bool:
        """Picks up what other terminals have written. True if the file had changed."""
        if not self.looks_changed():
            return False
        position = paths.position(self.ledger.state)
        was_own_step = self.own_step()
        self.file.follow(self.ledger.document)
        self._pick_up()
        is_handed_over = self.own_step() and not was_own_step
        if position != paths.position(self.ledger.state) and not is_handed_over:
            self._moved_at = monotonic()
        return True

    def own_step(self) -> object:
        """Where play stands, if this seat is to act there."""
        table = self.view
        is_own = self.viewer.seat and table.own.intersection(table.active)
        return paths.position(table.state) if is_own else None

    def waiting_for(self) -> list[str]:
        """The factions that owe an answer."""
        table = self.view
        sealed = [] if table.finished else self.rules.awaited(table)
        asked = self.battle.owed_by if self.battle else None
        return [each for each in table.factions if each == asked and each not in sealed] + sealed

    @property
    def battle(self) -> Battle | None:
        """The one that is under way."""
        if self.ongoing.battle is None:
            return None
        return battles.under_way(self.view, battles.kept(self, self.ongoing))

    def own_answers(self) -> frozenset[str]:
        """Those of them that this seat runs."""
        return self.own.intersection(self.waiting_for() if self.viewer.seat else ())

    def others_entry(self, command: str | Command) -> Entry | None:
        """The latest entry of another seat that this command would undo."""
        parsed = self.parse(command)
        if not isinstance(parsed, Rewind) or parsed.kind != "undo" or self.viewer.watch:
            return None
        entries = map(self.ledger.document.entry, reversed(self.ledger.done[-parsed.count :]))
        return next((entry for entry in entries if entry.seat != self.viewer.seat), None)

    def _is_too_soon(self, command: Command) -> bool:
        """Whether the key was on its way before its player could have seen the other's move."""
        moves = isinstance(command, Act) and command.moves_play
        return moves and monotonic() - self._moved_at < REACTION

    def _check_unmoved(self, command: Command, seen: Table) -> None:
        """Refuses a command that no longer means what its player saw."""
        if isinstance(command, Call):
            is_stale = decision(seen, command) != decision(self.whole_table(), command)
        elif isinstance(command, Act) and command.moves_play:
            has_moved = paths.position(seen.state) != paths.position(self.ledger.state)
            is_stale = has_moved or self._is_too_soon(command)
        else:
            is_stale = isinstance(command, Rewind)
        self._moved_at = -inf
        if is_stale:
            raise self._overtaken()

    def _overtaken(self) -> Refusal:
        last = self.ledger.document.entry(self.ledger.length).text if self.ledger.length else ""
        return Refusal(f"Not done: another terminal was first, with: {last}")

    # Playing

    def parse(self, command: str | Command) -> Command:
        return language.parse(command, self.view) if isinstance(command, str) else command

    def do(
        self, command: str | Command, as_seen: bool = False, progress: "Progress | None" = None
    ) -> Entry:
        """Applies a command to the latest state and saves it.

        With `as_seen`, a command whose meaning rests on what the player was shown is refused if
        another terminal has changed that meanwhile.
        """
        self.require_player()
        self.board = None
        self.can_backdate = False
        with self._locked():
            seen = self.whole_table()
            length = self.ledger.length
            self._pick_up()
            parsed = self.parse(command)
            if as_seen and (self.ledger.length != length or self._is_too_soon(parsed)):
                self._check_unmoved(parsed, seen)
            if isinstance(parsed, Call) and parsed.procedure.battle:
                return self._save_battle(command, parsed)
            if not isinstance(parsed, Revision):
                return self._save(self._work_out(command, parsed))
        return self._revise(parsed, progress)

    def _save_battle(self, command: str | Command, call: Call) -> Entry:
        """The battle under way is marked first, so that after a crash it is not done twice."""
        kept = battles.kept(self, self.ongoing)
        ends_it = battles.is_ended_by(self.view, call, kept, self.viewer.seat)
        battles.require_new(self, self.view, call)
        entry = self._work_out(command, call)
        if not ends_it:
            return self._save(entry)
        self._keep_ongoing(battles.with_battle(self.ongoing, kept, entry.id))
        self._save(entry)
        with suppress(NotWritten):
            self._keep_ongoing(battles.with_battle(self.ongoing, None))
        return entry

    def _work_out(
        self, command: str | Command, parsed: Act | Call | Rewind | Timing | Correction
    ) -> Entry:
        """The entry that a command would make. Nothing is saved."""
        if isinstance(parsed, Rewind):
            return rewinding(self.ledger, self.viewer.seat, parsed.kind, parsed.count)
        if isinstance(parsed, Timing):
            return timing(self.ledger, self.viewer.seat, parsed.kind, parsed.minutes)
        if isinstance(parsed, Correction):
            from tracker.campaigns.correcting import correction_entry  # most sittings need none

            return correction_entry(self, parsed)
        table = self.whole_table()
        if isinstance(command, str):
            table.narration.command = language.as_kept(command)
        try:
            self.play(table, parsed)
        except Refusal:
            self._note_dice(seen_dice.after_showing(self.seen_dice, table))  # it may tell of them
            raise
        self.board = table.narration.board
        effects = table.values.effects()
        self.can_backdate = self.corrects_a_cell(effects) and bool(self.ledger.done)
        if self.can_backdate:
            way = f"To play them again with this one: backdate {table.entry_number}"
            table.warn(f"Earlier entries keep what the old cell gave. {way}")
        return make_entry(self.ledger, self.viewer.seat, table.narration, effects)

    def corrects_a_cell(self, effects: Sequence[Effect]) -> bool:
        """Whether these effects, which are not saved yet, replace a printed cell that was known."""
        typed = printed_tables.changed(effects)
        return any(printed_tables.is_replaced(self.view, *each) for each in typed.items())

    def plan(self, command: Revision, progress: "Progress | None" = None) -> "Plan":
        from tracker.campaigns import revising  # most sittings need none

        return revising.plan(self, command, progress)

    def _revise(self, command: Revision, progress: "Progress | None") -> Entry:
        """A long one is worked out with the lock free, so that it keeps nobody from playing."""
        plan = self.plan(command, progress)
        with self._locked():
            self._pick_up()
            if not plan.fits(self.ledger):
                plan = self.plan(command, progress)
            return self._save(plan.entry)

    def accept(self, plan: "Plan") -> Entry:
        """Saves a revision just as its player saw it previewed."""
        self.require_player()
        with self._locked():
            self._pick_up()
            if not plan.fits(self.ledger):
                raise self._overtaken()
            return self._save(plan.entry)

    def require_player(self) -> None:
        if self.viewer.watch:
            raise Refusal("You are watching: this terminal cannot change the game.")

    # Saving

    def _save(self, entry: Entry) -> Entry:
        line = self._checked_line(entry)
        document = self._up_to_date()
        self.file.append(document, line)
        self.ledger.document = document
        self.ledger.fold(entry)
        self._has_written = True
        self._has_just_written = True
        self._note_dice(seen_dice.after_entry(self.seen_dice, self, entry))
        self._remember(entry)
        turn = self.ledger.state[paths.TURN]
        if turn != entry.turn and entry.kind == "do":
            self.file.back_up(document, f"turn-{turn}")
        return entry

    def _up_to_date(self) -> Document:
        """The document to write. One from an earlier release is backed up first."""
        document = self.ledger.document
        if not headers.is_outdated(document.header, self.setup):
            return document
        self.file.back_up_for_upgrade(document)
        return headers.upgraded(document, self.setup)

    def lasting_id(self) -> str:
        """What finds it under any name. A campaign from release 1.0 is upgraded to get one."""
        if self.ledger.document.header.id is None:
            with self._locked():
                self._pick_up()
                self.file.write_whole(self._up_to_date())
                self._pick_up()
            self.file.back_up_latest(self.ledger.document)  # so that a restore can keep the id
        return self.ledger.document.header.id or ""

    def _checked_line(self, entry: Entry) -> bytes:
        """The loader's own checks, so that nothing is saved that would not open again."""
        try:
            line = check_line(entry)
            for each in (entry, *entry.revised):
                soundness.check_effects(self.setup, self.rules.fact_index, each.all_effects())
        except Damaged as fault:
            raise Refusal(f"Not done, since the campaign would not open again: {fault}.") from None
        return line

    def show_dice(self, rolled: Callable[[], Table]) -> None:
        """Puts on record the app's dice that a form is about to show. `rolled` tries its rule."""

        def shown(ongoing: Ongoing) -> Ongoing:
            seen = seen_dice.after_showing(ongoing.dice, rolled())
            return ongoing.model_copy(update={"dice": seen})

        self.change_ongoing(shown)

    def _note_dice(self, seen: list[SeenDice]) -> None:
        """What became of the command stands, whether or not this can be written."""
        if seen != self.seen_dice:
            with suppress(NotWritten):
                self._keep_ongoing(self.ongoing.model_copy(update={"dice": seen}))

    def _remember(self, entry: Entry) -> None:
        """Copies typed cells to the user's settings. The campaign has them either way."""
        try:
            if typed := own_cells.to_remember(self.ledger, entry):
                self.remembered = self.file.store.settings.remember(self.setup.game.id, typed)
        except SaveError as problem:
            self.notice = f"Later campaigns will not know this cell. {problem}"

    def take_notice(self) -> str:
        """Anything that went wrong beside the campaign itself, once."""
        notice = self.notice
        self.notice = ""
        return notice

    def rest(self) -> None:
        """Writes the next version of the file ahead, so that the next save is short."""
        if self._has_just_written:
            self._has_just_written = False
            self.file.get_ready(self.ledger.document)

    def close(self) -> None:
        """Keeps a backup of where this sitting ended."""
        self.file.release()
        if self._has_written and self.ledger.length == len(self.ledger.document):
            self.file.back_up_latest(self.ledger.document)


def decision(table: Table, call: Call) -> object:
    """What a form showed its player. If that is the same, so is what the player decided."""
    try:
        play(table, call)
    except Refusal as refusal:
        return str(refusal)
    return table.narration.inputs, table.narration.said, table.narration.outcome
