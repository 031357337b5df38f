"""The table as it stood after any entry."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Offset

from screens.pages.log.panels import Details
from screens.shell.campaign_screen import CampaignScreen
from screens.text import styled
from screens.text.styled import BOLD, WARNING, span
from screens.widgets.binding import bind
from screens.widgets.glance.layout import AtAGlance, Glance
from tracker.errors import Refusal
from tracker.state.table import Table
from tracker.views import summary
from tracker.views.timeline import Timeline

FAR = 10**9  # entries


class HistoryScreen(CampaignScreen):
    BINDINGS = [
        bind("left", "step(-1)", "Go back one entry", "entry", id="history.back", shown_as="←→"),
        bind("right", "step(1)", "Go forward one entry", id="history.on"),
        bind("up", "turn(-1)", "Go back one turn", "turn", id="history.turn-back", shown_as="↑↓"),
        bind("down", "turn(1)", "Go forward one turn", id="history.turn-on"),
        bind("home", f"step(-{FAR})", "Go to the start of the game", id="history.start"),
        bind("end", f"step({FAR})", "Go to the latest entry", id="history.end"),
        bind("enter", "read", "Read the whole entry", "read", id="log.read"),
        bind(
            "B",
            "branch",
            "Branch: copy the game up to here as a new campaign",
            "branch",
            id="history.branch",
        ),
    ]
    FOOTER = ["history.back", "history.turn-back", "history.branch", "back", "help"]
    name_in_words = "History"
    timeline: Timeline

    def __init__(self) -> None:
        super().__init__()
        self.details = Details(lambda: (self.campaign, self.timeline.number), self.key_for)

    def start(self, number: int) -> None:
        self.timeline = Timeline(self.campaign, number)

    def body(self) -> ComposeResult:
        yield AtAGlance(self.glance, self.key_for)
        yield self.details

    @property
    def table(self) -> Table:
        return self.timeline.table

    def glance(self) -> Glance:
        return Glance(self.campaign, self.table, last_entry=None)

    def update(self) -> None:
        """Follow what other terminals do, a restore included."""
        if not self.timeline.follows(self.campaign):
            self.tracker.notices.warn("Another terminal has replaced this campaign's file.")
        if not self.timeline.is_up_to_date(self.campaign):
            self.start(self.timeline.number)

    def cursor(self) -> Offset:
        return self.details.content_region.offset

    def heading(self, width: int) -> Content:
        number = self.timeline.number
        moment = f"after entry {number}" if number else "at the start"
        undone = ", later undone" if self.timeline.is_undone_play else ""
        left = span(f" AS IT STOOD {moment}{undone}", WARNING)
        when = summary.when(self.table)
        if left.cell_length + len(when) + 3 > width:
            when = f"{self.table.setup.game.turn_name} {self.table.turn}"
        return styled.spread(left, span(f"{when} ", BOLD), width)

    def action_step(self, by: int) -> None:
        self.timeline.go_to(self.timeline.at + by)

    def action_turn(self, by: int) -> None:
        self.timeline.go_by_turn(by)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "read" or self.timeline.number > 0

    def action_read(self) -> None:
        self.tracker.open_page("entry", self.timeline.number)

    def action_branch(self) -> None:
        app = self.tracker
        campaign = self.campaign
        if not campaign.viewer.is_host:
            raise Refusal("Only the shared screen can branch a campaign.")
        self.play.require_all_saved()

        def named(name: str) -> None:
            branch = app.campaigns.branch(self.timeline.loaded, self.timeline.number, name)
            app.start_play(branch)
            app.notices.tell(f"This is {branch.name} now. {campaign.name} is as you left it.")

        question = f"{self.play.guests_warning()}Name the new campaign:"
        self.ask(question, named, f"{campaign.name} from {self.timeline.number}")
