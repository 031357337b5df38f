"""An open campaign: commands go in, entries go to disk, and views come out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from saves.campaign_file import CampaignFile
from saves.models import Effect, Entry
from saves.ongoing import Battle
from tracker.campaigns import battles, seen_dice, waits
from tracker.campaigns.conflicts import means_the_same
from tracker.campaigns.stored import StoredCampaign
from tracker.commands import language
from tracker.commands.language import Act, Call, Command, Correction, Reply, Rewind, Timing
from tracker.errors import NotWritten, Refusal
from tracker.ledger.entries import make_entry, rewinding, settling_gap, timing
from tracker.rules import printed_tables
from tracker.rules.general import end, find_seat
from tracker.state import paths
from tracker.state.board import Board
from tracker.state.narration import Narration
from tracker.state.table import Table
from tracker.state.viewer import Viewer

if TYPE_CHECKING:
    from tracker.corrections.engine import Plan, Progress

__all__ = ["Campaign", "Entry"]

REACTION = 0.25  # seconds


class Campaign(StoredCampaign):
    def __init__(self, file: CampaignFile) -> None:
        super().__init__(file)
        self.board: Board | None = None  # if this terminal's last command was a battle
        self.can_backdate = False  # that command corrected a cell that earlier entries read
        self._moved_at = -inf  # when another terminal's move was last put on the screen

    # Looking

    def sit(self, seat: str | None = None, reveal: bool = False, watch: bool = False) -> None:
        """Look at the game from now on as the player of that faction or seat does."""
        self.viewer = Viewer(None if seat is None else find_seat(self.view, seat), reveal, watch)

    def peek(self, faction: str | None) -> None:
        """Unmasks one player's secrets on the shared screen, or with None masks them again."""
        if faction and not self.viewer.is_host:
            raise Refusal("Only the shared screen can peek.")
        self.viewer = replace(self.viewer, peeking=faction)

    def log_look(self, text: str) -> Entry:
        """Put in the log that secrets were shown. It is no move, so undo passes over it."""
        with self._locked():
            told = Narration(said=[text])
            return self._save(make_entry(self.ledger, self.viewer.seat, told, (), kind="look"))

    @property
    def view(self) -> Table:
        """The table as this viewer may see it. It is for reading: try commands on a scratch."""
        key = self.ledger.length, self.viewer, self.ongoing.dice
        if self._view is None or self._view[0] != key:
            self._view = key, self.masked(self.ledger.state)
        return self._view[1]

    # Other terminals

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
        """The battle that is under way."""
        if self.ongoing.battle is None:
            return None
        return battles.under_way(self.view, battles.kept(self, self.ongoing))

    def own_answers(self) -> frozenset[str]:
        """This seat's factions that owe an answer."""
        return self.own.intersection(self.waiting_for() if self.viewer.seat else ())

    def _is_too_soon(self, command: Command) -> bool:
        """Whether the key was on its way before its player could have seen the other's move."""
        moves = isinstance(command, Act) and command.moves_play
        return moves and monotonic() - self._moved_at < REACTION

    def _check_unmoved(self, command: Command, seen: Table) -> None:
        """Refuses a command that no longer means what its player saw."""
        if isinstance(command, Call):
            is_stale = seen.setup.game != self.setup.game or not means_the_same(
                command, seen, self.whole_table()
            )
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
        seen = self.whole_table()
        length = self.ledger.length
        with self._locked():
            parsed = self.parse(command)
            if as_seen and (self.ledger.length != length or self._is_too_soon(parsed)):
                self._check_unmoved(parsed, seen)
            if isinstance(parsed, Call):
                parsed = self.as_late(parsed) or parsed
            if isinstance(parsed, Call) and parsed.procedure.battle:
                return self._save_battle(command, parsed)
            if not isinstance(parsed, Correction):
                return self._save(self._allowed_entry(command, parsed))
        return self._correct(parsed, progress)

    def _allowed_entry(
        self, command: str | Command, parsed: Act | Call | Rewind | Timing | Reply
    ) -> Entry:
        """Make a command's entry. If other seats must agree first, ask them and raise Requested."""
        if isinstance(parsed, Reply):
            from tracker.campaigns import requests

            return requests.reply(self, parsed)
        entry = self._work_out(command, parsed)
        may_need_consent = isinstance(parsed, Rewind) or entry.reveals or entry.procedure == end.id
        if self.viewer.seat and may_need_consent:
            from tracker.campaigns import requests

            requests.require_consent(self, parsed, entry)
        return entry

    def _save(self, entry: Entry) -> Entry:
        entry = super()._save(waits.timed(entry, self.ongoing, self.ledger, self.waiting_for()))
        with suppress(NotWritten):  # any that are left belong to this entry, and are not read again
            self._keep_ongoing(self.ongoing.model_copy(update={"answers": []}))
            if self.ongoing.requests:
                from tracker.campaigns import requests

                requests.review(self, entry)
        return entry

    def _save_battle(self, command: str | Command, call: Call) -> Entry:
        """Save a battle. The one under way is marked first, so a crash cannot enter it twice."""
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

    def _work_out(self, command: str | Command, parsed: Act | Call | Rewind | Timing) -> Entry:
        """Make the entry for a command, and save nothing."""
        if isinstance(parsed, Rewind):
            return rewinding(self.ledger, self.viewer.seat, parsed.kind, parsed.count)
        if isinstance(parsed, Timing) and parsed.kind == "gap":
            return settling_gap(self.ledger, self.viewer.seat, parsed.was_play)
        if isinstance(parsed, Timing):
            return timing(self.ledger, self.viewer.seat, parsed.kind, parsed.minutes)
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
        self.can_backdate = self.corrects_a_cell(effects) and self._has_been_played()
        if self.can_backdate:
            way = f"To recalculate them, type: backdate {table.entry_number}"
            table.warn(f"Earlier entries still use the old chart value. {way}")
        return make_entry(self.ledger, self.viewer.seat, table.narration, effects)

    def _has_been_played(self) -> bool:
        """Whether any entry does more than fill in charts, and so may have read one."""
        entries = map(self.ledger.entry, self.ledger.in_force())
        return any(
            entry.procedure not in (None, "", "cells") or not printed_tables.changed(entry.effects)
            for entry in entries
        )

    def corrects_a_cell(self, effects: Sequence[Effect]) -> bool:
        """Whether these effects, which are not saved yet, replace a printed cell that was known."""
        typed = printed_tables.changed(effects)
        return any(printed_tables.is_replaced(self.view, *each) for each in typed.items())

    def as_late(self, call: Call) -> Correction | None:
        """Turn a command into an insertion, if it does a to-do that play has left behind."""
        if not self.view.owes_anything() or (call.procedure.battle and self.battle):
            return None
        from tracker.corrections import to_dos  # a start need not wait for the whole engine

        return to_dos.as_late(self, self.view, call)

    def place_of_to_do(self, key: str) -> Correction | None:
        """Make an insertion, with no command yet, for a to-do that play has left behind."""
        from tracker.corrections import to_dos

        return to_dos.insertion_for(self, key)

    def note_previewed(self, result: "Plan | Refusal") -> None:
        """Put on record the app's dice that a correction's preview or refusal is about to show."""
        for table in result.rolled:
            if table.drawn:
                self.show_dice(partial(lambda rolled: rolled, table))

    def plan(self, command: Correction, progress: "Progress | None" = None) -> "Plan":
        from tracker.consent import corrections

        try:
            return corrections.weigh(self, command, progress)
        except Refusal as refusal:
            self.note_previewed(refusal)
            raise

    def _correct(self, command: Correction, progress: "Progress | None") -> Entry:
        """Work a correction out with the lock free, so that it keeps nobody from playing."""
        self._free_lock()
        return self.accept(self.plan(command, progress), as_seen=False)

    def accept(self, plan: "Plan", as_seen: bool = True) -> Entry:
        """Save a correction. If another terminal was first, refuse one that a player previewed."""
        self.require_player()
        with self._locked():
            if not plan.fits(self.ledger):
                if as_seen:
                    raise self._overtaken()
                plan = self.plan(plan.command)
            if plan.need:
                from tracker.campaigns import requests

                self.note_previewed(plan)  # the request may tell of its dice
                raise requests.make(self, plan.command, plan.need)
            return self._save(plan.entry)
