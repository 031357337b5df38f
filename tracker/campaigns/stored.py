"""A campaign in memory, kept in step with its files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from saves.campaign_file import CampaignFile
from saves.document import Document, line_of_entry
from saves.errors import SaveError
from saves.models import Entry
from saves.ongoing import NOTHING, Ongoing, Request, SeenDice
from tracker import words
from tracker.campaigns import headers, own_cells, seen_dice
from tracker.campaigns.loading import load, naming_faults
from tracker.catalog.opening import remembered_cells
from tracker.errors import Damaged, NotWritten, Refusal
from tracker.ledger import soundness
from tracker.loaded import LoadedCampaign
from tracker.state import paths
from tracker.state.table import Table
from tracker.state.viewer import Viewer


@dataclass
class Batch:
    """Entries that are in memory, and go to disk in one write."""

    lock: ExitStack | None = None  # held from the first command on
    turns: dict[int, int] = field(default_factory=dict)  # by turn, the entry that began it


class StoredCampaign(LoadedCampaign):
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.viewer = Viewer()
        self._has_written = False
        self._notices: list[str] = []
        self._batch: Batch | None = None
        self._unsaved = 0  # entries of a batch that are not on disk
        with self._naming_faults():
            self._load(file.read())
        self._read_ongoing()

    def _naming_faults(self) -> AbstractContextManager[None]:
        name = words.for_shell(self.name)
        remedy = f" See its backups, and what can be recovered, with: tracker backups {name}"
        return naming_faults(self.file.path, remedy)

    def _load(self, document: Document) -> None:
        self.setup, self.rules, self.ledger = load(document)
        self._notices.append(self._recall_cells())
        self._view: tuple[object, Table] | None = None

    @property
    def _board_edition(self) -> str:
        return Table(self.setup, self.rules, self.ledger.state).board_edition

    def _recall_cells(self) -> str:
        """Read the chart values in the user's settings, and return any warning about them."""
        settings = self.file.store.settings
        self.remembered, notice = remembered_cells(settings, self.setup.game, self._board_edition)
        return notice

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def is_throwaway(self) -> bool:
        """Whether it is a demo or a lesson, which is not kept."""
        return self.file.store.is_throwaway

    def new_arrivals(self) -> list[str]:
        """Name the guests who have joined since the last call."""
        return self.file.arrivals.take_new()

    def announce_arrival(self, who: str) -> None:
        self.file.arrivals.announce(who)

    def without_folders(self, message: str) -> str:
        """Keep the host's folders out of a message for a seat or a watcher."""
        if self.viewer.is_host:
            return message
        return message.replace(str(self.file.store.root), "…")

    @property
    def length(self) -> int:
        """The number of the latest entry."""
        return self.ledger.length

    @property
    def saved_length(self) -> int:
        """The number of the latest entry that is on disk."""
        return self.length - self._unsaved

    @property
    def seen_dice(self) -> Sequence[SeenDice]:
        return self.ongoing.dice

    def has_secrets(self) -> bool:
        return any(b'"secret":{' in line for line in self.ledger.document.lines)

    # Reading

    def wait_at_most(self, seconds: float) -> None:
        """Set how long a save waits for another terminal's lock before it raises Busy."""
        self.file.store.patience = seconds

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Take the lock and read other terminals' entries. A batch keeps it until it is saved."""
        if self._batch and self._batch.lock:
            yield
            return
        with ExitStack() as lock:
            lock.enter_context(self._lock_by_name())
            self._pick_up()
            if self._batch:
                self._batch.lock = lock.pop_all()
            yield

    @contextmanager
    def _lock_by_name(self) -> Iterator[None]:
        """Take the campaign's lock, under its new name if it has been renamed."""
        while True:
            with self.file.store.lock(self.name):
                if not self.file.follow(self.ledger.document):
                    yield
                    return

    def _pick_up(self) -> None:
        with self._naming_faults():
            document = self.file.read(self.ledger.document)
            if document is not self.ledger.document:
                self._rescue_entries_missing_from(document)
                known = self.length
                self._load(document)
                if self.ledger.last_update > known:
                    update = document.entry(self.ledger.last_update)
                    self._notices += [f"{update.text}. The log lists them.", *update.warnings]
            elif self.ledger.length < len(document):
                self.ledger.catch_up()
        self._read_ongoing()

    def _rescue_entries_missing_from(self, replacement: Document) -> None:
        """Back up the campaign as it is in memory, if its file no longer has every entry."""
        known = self.ledger.document.first(self.length)
        missing = len(known) - known.count_shared(replacement)
        if not missing:
            return
        label = self.file.backups.rescue(known)
        lost = f"a copy that lacks {words.count(missing, 'entry', 'entries')}"
        if self.viewer.is_host:
            told = f"A restore or a sync tool replaced this campaign with {lost}."
            self._notices.append(f"{told} {self._how_to_restore(label)}")
        else:
            told = f"The host has put the game back to {lost}."
            self._notices.append(f"{told} Check the log. The host can restore them from {label}.")

    def _how_to_restore(self, label: str) -> str:
        return f"To go back to that play: tracker restore {words.for_shell(self.name)} {label}"

    def _read_ongoing(self) -> None:
        try:
            self.ongoing = self.file.ongoing.read()
        except SaveError as problem:
            self.ongoing = NOTHING
            self._notices.append(f"What was under way is dropped, but no entry is lost. {problem}")

    def looks_changed(self) -> bool:
        if self._batch and self._batch.lock:
            return False
        return self.file.looks_changed() or self.file.ongoing.looks_changed()

    # Writing

    def require_player(self) -> None:
        if self.viewer.watch:
            raise Refusal("You are watching: this terminal cannot change the game.")

    def _save(self, entry: Entry) -> Entry:
        line = self._checked_line(entry)
        document = self._upgraded_document()
        if self._batch:
            self._unsaved += 1
            document.add(line)
        else:
            self.file.append(document, line)
        self.ledger.document = document
        self.ledger.fold(entry)
        if not self._has_written:
            self._has_written = True
            self.file.protect_latest(document)
        self._note_dice(seen_dice.after_entry(self.seen_dice, self, entry))
        self._remember(entry)
        turn = self.ledger.state[paths.TURN]
        if turn != entry.turn and entry.kind == "do":
            self._back_up_turn(turn)
        return entry

    def _back_up_turn(self, turn: int) -> None:
        if self._batch:
            self._batch.turns[turn] = self.length
        else:
            self.file.back_up_turn(self.ledger.document, turn)

    @contextmanager
    def saving_together(self) -> Iterator[None]:
        """Save all the entries that are made inside this block in one write, at its end.

        Show none of them until then. If the write raises NotWritten, those after `saved_length`
        are lost, and the campaign can only be closed.
        """
        self._batch = Batch()
        try:
            yield
        finally:
            self._end_batch()

    def _end_batch(self) -> None:
        """Write the batch, and release its lock even if that fails."""
        try:
            self._free_lock()
        finally:
            if self._batch and self._batch.lock:
                self._batch.lock.close()
            self._batch = None

    def _free_lock(self) -> None:
        """Write the batch, then release its lock."""
        batch = self._batch
        if batch is None or batch.lock is None:
            return
        self._write_batch()
        for turn, length in sorted(batch.turns.items(), key=lambda each: each[1]):
            self.file.back_up_turn(self.ledger.document.first(length), turn)
        batch.lock.close()
        self._batch = Batch()

    def _write_batch(self) -> None:
        """Write any unsaved entries. This comes before writing any file that refers to them."""
        if self._unsaved:
            self.file.write(self.ledger.document)
            self._unsaved = 0

    def _upgraded_document(self) -> Document:
        """Return the document to write. If it needs an upgrade, back it up first."""
        document = self.ledger.document
        if not headers.is_outdated(document.header, self.setup):
            return document
        self.file.back_up_for_upgrade(document)
        return headers.upgraded(document, self.setup)

    def save_update(self, updated: Document) -> str:
        """Save this campaign with a new header and one more entry. Return its backup's name."""
        with self._locked():
            document = self.ledger.document
            if updated.lines[:-1] != document.lines:
                raise Refusal("Not updated: another terminal has just played. Try again.")
            if headers.is_outdated(document.header, self.setup):
                self.file.back_up_for_upgrade(document)
            label = self.file.backups.rescue(document)
            self.file.write(updated)
            self._load(updated)
            self.file.back_up_latest(updated)
        return label

    def lasting_id(self) -> str:
        """Return the id that finds the campaign under any name, upgrading it if it has none."""
        if self.ledger.document.header.id is None:
            with self._locked():
                self.file.write(self._upgraded_document())
                self._load(self.file.read())
            self.file.back_up_latest(self.ledger.document)  # so that a restore can keep the id
        return self.ledger.document.header.id or ""

    def _checked_line(self, entry: Entry) -> bytes:
        """Return an entry's line, or refuse it if the campaign would then fail to open."""
        try:
            line = line_of_entry(entry)
            for each in (entry, *entry.revised):
                soundness.check_effects(self.setup, self.rules.fact_index, each.all_effects())
        except Damaged as fault:
            raise Refusal(f"Not done, since the campaign would not open again: {fault}.") from None
        return line

    def _remember(self, entry: Entry) -> None:
        """Copy typed chart values to the user's settings. If that fails, the entry stands."""
        try:
            if typed := own_cells.to_remember(self.ledger, entry):
                self._write_batch()
                key = self.setup.game.settings_key
                self.file.store.settings.remember(key, typed, self._board_edition)
                self._recall_cells()
        except SaveError as problem:
            self._notices.append(f"Later campaigns will not know this chart value. {problem}")

    def take_notice(self) -> str:
        """Return what the user has not yet been told about the campaign's files."""
        for label in self.file.set_aside:
            kept = "A backup had play that this campaign lacks, and is kept under a new name."
            self._notices.append(f"{kept} {self._how_to_restore(label)}")
        notice = " ".join(dict.fromkeys(filter(None, self._notices)))
        self._notices.clear()
        self.file.set_aside.clear()
        return notice

    def close(self) -> None:
        """Back the campaign up, if this terminal has changed it."""
        if self._has_written and self.saved_length == len(self.ledger.document):
            self.file.back_up_latest(self.ledger.document)

    # What is under way

    def change_ongoing(self, change: Callable[[Ongoing], Ongoing]) -> None:
        """Store what `change` makes of the latest battle and dice. It may raise to refuse."""
        self.require_player()
        with self._locked():
            self._keep_ongoing(change(self.ongoing))

    def _keep_ongoing(self, ongoing: Ongoing) -> None:
        """Store what is under way. The caller holds the lock."""
        if ongoing != self.ongoing:
            self._write_batch()
            self.file.ongoing.write(ongoing)
            self.ongoing = ongoing

    def open_requests(self) -> list[Request]:
        """List the requests that wait for an answer, oldest first."""
        return [each for each in self.ongoing.requests if not (each.outcome or self._is_done(each))]

    def _is_done(self, request: Request) -> bool:
        """Whether a request's entry was saved, which a crash may have prevented."""
        number = request.entry or 0
        return 0 < number <= self.length and bool(self.ledger.document.entry(number).agreed)

    def keep_requests(self, requests: list[Request]) -> None:
        """Store the requests. The caller holds the lock."""
        self._keep_ongoing(self.ongoing.model_copy(update={"requests": requests}))

    def show_dice(self, rolled: Callable[[], Table]) -> None:
        """Record the app's dice before a form shows them. `rolled` tries the form's rule."""

        def shown(ongoing: Ongoing) -> Ongoing:
            seen = seen_dice.after_showing(ongoing.dice, rolled())
            return ongoing.model_copy(update={"dice": seen})

        self.change_ongoing(shown)

    def _note_dice(self, seen: list[SeenDice]) -> None:
        """Record which dice have been seen. If that fails, the command's result stands."""
        if seen != self.seen_dice:
            with suppress(NotWritten):
                self._keep_ongoing(self.ongoing.model_copy(update={"dice": seen}))
