"""The table at a glance: whose step it is, what to remember, and who is closest to winning."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from screens.pages.home.greeting import greeting
from screens.shell.forms import launch
from screens.shell.track_keys import TrackGrid, TrackKeysScreen
from screens.text import styled
from screens.widgets.bars import message_lines
from screens.widgets.binding import Hint, bind
from screens.widgets.figures import Cell, shown_tracks
from screens.widgets.game_panel import listing_lines
from screens.widgets.glance import Earlier, Glance, LastEntry, Now, Steps, TimedStandings
from screens.widgets.pane import Drawing
from tracker.errors import Refusal
from tracker.rules.game import Listing, rules_of
from tracker.state import paths
from tracker.state.setup import TABLE
from tracker.views import summary

if TYPE_CHECKING:
    from screens.pages.home.game_panels import PanelRow

MOST_SECRET_LINES = 3
LEAST_LINES = 11  # for all of its panels, beside the messages
USUAL_TOP = 13  # lines for the sequence and the tracks, which take more for many factions
AROUND_ROWS = 6  # the frame, the headings and the notes


class OwnSecrets(Drawing[Glance]):
    """A seat's own secrets, at the top of a window that has no room for panels."""

    def listing(self) -> Listing:
        table = self.data.table
        return Listing("", rules_of(table).own_secrets(table, self.data.campaign.visible))

    def draw(self, width: int, height: int) -> list[Content]:
        listing = self.listing()
        if not listing.lines:
            return []
        lines = listing_lines(listing, self.data.table, width - 1)
        return [line.pad_left(1) for line in styled.at_most(lines, MOST_SECRET_LINES, width - 1)]


class HomeScreen(TrackKeysScreen):
    BINDINGS = [
        bind("enter", "step_procedure", "The procedure that this step calls for", id="step"),
        bind("tab", "go('overview')", "The step in full, and the game's panels", id="overview"),
        bind("number_sign", "go('set-up')", "The set-up checklist", id="set-up"),
        bind("escape", "back", "Back to the campaign list", id="back"),
    ]
    FOOTER = [
        "next",
        "raise",
        "battle",
        "procedures",
        "undo",
        "log",
        "command-line",
        "help",
        "quit",
    ]
    name_in_words = "Home"
    gives_way_to_battle = True

    def __init__(self) -> None:
        super().__init__()
        self._followed: object = None
        self._panels: PanelRow | None = None
        self.own_secrets = OwnSecrets(self.glance)
        self.top = Horizontal(
            Steps(self.glance, self.key_for), TimedStandings(self.glance, self.key_for), id="top"
        )
        self.top.styles.max_height = max(USUAL_TOP, len(self.table.setup.holders) + AROUND_ROWS)
        self.bottom = Horizontal(Earlier(self.glance, self.greeting), id="bottom")

    def body(self) -> ComposeResult:
        yield self.own_secrets
        yield self.top
        yield Now(self.glance, self.key_for)
        yield self.bottom
        yield LastEntry(self.glance, self.greeting)

    def hints_for(self, binding_ids: list[str]) -> list[Hint]:
        has_battles = any(one.battle for one in self.campaign.rules.procedures)
        return super().hints_for([each for each in binding_ids if each != "battle" or has_battles])

    def shown(self) -> None:
        self.campaign.peek(None)

    def glance(self) -> Glance:
        earlier = self.play.earlier
        last_entry = earlier.insertion.number - 1 if earlier else self.campaign.length
        return Glance(self.campaign, self.table, last_entry, self.cell)

    def greeting(self, width: int) -> list[Content]:
        return greeting(self, width)

    def grid(self) -> TrackGrid:
        table = self.table
        tracks = shown_tracks(table, self.app.size.width)
        of_factions = [
            [(faction, each.id) if table.setup.has(faction, each.id) else None for each in tracks]
            for faction in summary.in_order(table)
        ]
        return [*of_factions, [(TABLE, each.id) for each in summary.shared_tracks(table)]]

    def update(self) -> None:
        self.move_cursor_with_play()

    def redraw(self, full: bool = False) -> None:
        if self.has_class("-tall") and self.is_mounted:
            self.fill_panels()
        if self.is_mounted:
            has_lines = self.has_class("-medium") and self.own_secrets.listing().lines
            self.own_secrets.display = bool(has_lines)
            width, height = self.app.size
            told = message_lines(self.messages(), width - 2, height)
            self.set_class(height - len(told) < LEAST_LINES, "-crowded")
        super().redraw(full)

    def fill_panels(self) -> None:
        """Fill the game's panels. They are made on first use, as most windows have no room."""
        if self._panels is None:
            from screens.pages.home.game_panels import PanelRow

            self._panels = PanelRow()
            self.mount(self._panels, before=self.bottom)
            self.bottom.mount(self._panels.beside_log)
        self._panels.fill(self.campaign, self.key_for("overview"), self.has_class("-wide"))

    def move_cursor_with_play(self) -> None:
        """When play moves, put the cursor on the step's track for the acting faction."""
        table = self.table
        where = paths.position(table.state), table.active
        if where == self._followed and self.has_cell():
            return
        self._followed = where
        self.amount = ""
        cells = [cell for row in self.grid() for cell in row if cell]
        mains = [(faction, table.setup.main_track(faction)) for faction in table.factions]
        wanted = summary.cursor_cells(table)
        wanted += [cell for cell in cells if cell[0] in table.active]
        self.cell = next(cell for cell in (*wanted, self.cell, *mains, *cells) if cell in cells)

    def before_key(self, event: events.Key) -> None:
        self.move_cursor_with_play()
        super().before_key(event)

    def select(self, cell: Cell) -> None:
        if any(cell in row for row in self.grid()):
            self.cell = cell
        else:
            self.tracker.open_page("tracks", cell)

    def action_peek(self) -> None:
        faction = self.cell[0]
        tracks = self.table.setup.tracks_of(faction)
        secret = [track for track in tracks if track.secret and not track.rows]
        kept = [track for track in secret if self.table.keeps(faction, track.id)]
        on_own_sheet = [track for track in kept if track.optional]
        first = on_own_sheet[:1] or (kept or secret)[-1:]
        self.campaign.peek(faction)
        self.tracker.open_page("tracks", (faction, first[0].id) if first else self.cell)

    def action_back(self) -> None:
        """Ask before leaving the campaign, since one Escape too many is easily pressed."""
        if self.play.earlier:
            self.tracker.open_page("log", self.play.earlier.insertion.number)
            return
        if not self.campaign.viewer.is_host:
            raise Refusal(
                f"This terminal has only this campaign. Key {self.key_for('quit')} quits."
            )
        self.play.require_all_saved()
        question = "Leave the lesson?" if self.tracker.is_in_lesson else "Go to the campaign list?"
        self.confirm(question, self.tracker.leave_play)

    def takes_enter_after_saving(self) -> bool:
        """Go straight on only if someone is waiting for this step, such as the next couple."""
        one = summary.step_procedure(self.table)
        return bool(one and one.queue(self.table))

    def action_step_procedure(self) -> None:
        if one := summary.step_procedure(self.table):
            launch.open_procedure(self.tracker, one)
        elif self.table.finished:
            self.tracker.open_page("result")
        elif summary.owed(self.table):
            self.tracker.open_page("owed")
        else:
            self.campaign.require_player()
            moving = self.key_for("next").capitalize()
            listing = self.key_for("procedures")
            raise Refusal(
                f"This step has no procedure. {moving} moves on, and {listing} lists them all."
            )
