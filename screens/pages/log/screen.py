"""Every entry, with the working of the chosen one."""

from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from screens.pages.log.panels import NEWEST, Details, Entries, TracksThen, details
from screens.shell.campaign_screen import CampaignScreen, PlayScreen
from screens.shell.reading import ReaderScreen
from screens.shell.track_keys import distinct_names
from screens.widgets.binding import bind
from tracker import words
from tracker.commands.language import Correction
from tracker.errors import Refusal
from tracker.views import log


class LogScreen(PlayScreen):
    BINDINGS = [
        bind("enter", "read", "Read the whole entry", "read", id="log.read"),
        bind("e", "correct", "Correct the entry", "correct", id="log.mend"),
        bind("E", "correct(True)", "Correct it by editing its command", id="log.mend-command"),
        bind("x", "remove", "Remove the entry", "remove", id="log.strike"),
        bind(
            "i", "insert", "Insert something forgotten before this entry", "insert", id="log.insert"
        ),
        bind("f", "filter", "Filter by faction, turn or track", "filter", id="log.filter"),
        bind("slash", "find", "Filter by text", "find", id="log.find"),
        bind("h", "history", "See the tracks as they were then", "history", id="log.history"),
    ]
    FOOTER = [
        "log.mend",
        "log.strike",
        "log.insert",
        "log.read",
        "log.filter",
        "log.find",
        "log.history",
        "undo",
        "back",
        "help",
    ]
    name_in_words = "Log"

    def __init__(self) -> None:
        super().__init__()
        self.entries = Entries(self.campaign, self.key_for)
        self.main_widget = self.entries
        self.is_peeking = False

    def start(self, number: int = NEWEST) -> None:
        self.play.earlier = None
        self.entries.only = log.Filter()
        self.entries.held = number
        self.is_peeking = False

    def body(self) -> ComposeResult:
        with Container(id="log"):
            yield self.entries
            with Vertical(id="chosen"):
                yield Details(lambda: (self.campaign, self.entries.chosen), self.key_for)
                yield TracksThen(lambda: (self.campaign, self.entries.chosen))

    def chosen(self) -> int:
        if self.entries.chosen is None:
            raise Refusal("There is no entry here.")
        return self.entries.chosen

    def action_read(self) -> None:
        self.tracker.open_page("entry", self.chosen())

    def action_history(self) -> None:
        self.tracker.open_page("history", self.chosen())

    def action_correct(self, as_command: bool = False) -> None:
        from screens.pages.log import editors

        editor = editors.edit_command if as_command else editors.open_editor
        editors.open_with(self, self.chosen(), editor)

    def action_remove(self) -> None:
        self.tracker.open_page("correction", Correction(self.chosen()))

    def action_insert(self) -> None:
        """Show the home screen as it stood, where the next entry that is made goes in here."""
        from tracker.campaigns.earlier import EarlierCampaign

        self.campaign.require_player()
        self.play.earlier = EarlierCampaign(self.campaign, Correction(self.chosen(), inserts=True))
        self.tracker.home()

    def _end_peek(self) -> None:
        if self.is_peeking and self.app.screen is self:
            self.is_peeking = False
            self.campaign.peek(None)
            self.redraw()

    # Filters

    def update(self) -> None:
        if self.is_peeking:
            self.call_next(self._end_peek)  # not now, as a prompt may be making way for its preview

    def narrow(self, **parts: Any) -> None:
        self.entries.only = replace(self.entries.only, **parts)
        self.entries.held = NEWEST

    def action_find(self) -> None:
        self.ask("Find:", lambda typed: self.narrow(text=typed.strip()), does="find")

    def action_filter(self) -> None:
        game = self.table.setup.game
        kinds = {"faction": game.faction_name, "turn": game.turn_name}
        self.pick("Filter by:", kinds | {"track": "Track", "clear": "Clear"}, self.filter_by)

    def filter_by(self, kind: str) -> None:
        table = self.table
        if kind == "faction":
            self.pick("Only:", table.names_by_id(), lambda faction: self.narrow(faction=faction))
        elif kind == "track":
            tracks = distinct_names(list(table.setup.tracks.values()))
            self.pick("Only:", tracks, lambda track: self.narrow(track=track))
        elif kind == "turn":
            self.ask(f"{table.setup.game.turn_name}:", self.only_turn, does="show")
        else:
            self.entries.only = log.Filter()

    def only_turn(self, typed: str) -> None:
        self.narrow(turn=words.whole_number(typed.strip() or "0", "That"))


class EntryScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("space", "page_down", "A page down", "page down", id="entry.page-down"),
        Binding("enter,question_mark", "back"),
    ]
    FOOTER = ["reader.up", "entry.page-down", "back"]
    name_in_words = "Entry"

    def start(self, number: int) -> None:
        line = log.line(self.campaign, number)
        heading = f"Entry {number} · {log.caption(self.campaign, line.entry)}"
        self.reader.start(heading, partial(details, line))
