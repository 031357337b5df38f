"""Any track over the game, and the luck of the dice."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from screens.shell.campaign_screen import PlayScreen
from screens.text import standings, styled
from screens.text.styled import DIM, span
from screens.widgets.binding import bind
from screens.widgets.chart import ChartPanel
from screens.widgets.luck import luck_lines
from screens.widgets.pane import Pane
from screens.widgets.reader import Reader
from tracker.views import history

arrow = partial(bind, priority=True)  # the luck panel would take them, and scrolls by page instead


class ChartsScreen(PlayScreen):
    BINDINGS = [
        arrow(
            "left,up",
            "move(-1)",
            "Show the previous track",
            "track",
            id="charts.left",
            shown_as="←→",
        ),
        arrow("right,down", "move(1)", "Show the next track", id="charts.right"),
        bind(
            "tab", "toggle_luck", "Switch between the graph and dice luck", "luck", id="charts.luck"
        ),
        bind("g", "jump", "Go to a track", "go to", id="go-to"),
    ]
    FOOTER = ["charts.left", "charts.luck", "go-to", "back", "help"]
    name_in_words = "Graphs"

    def __init__(self) -> None:
        super().__init__()
        self.track = ""
        self.shows_luck = False
        self.chart_panel = ChartPanel(self.campaign, self.chosen_track)
        self.luck_panel = Reader()

    def start(self, track: str) -> None:
        self.choose(track or standings.tracks(self.table)[0].id)
        self.luck_panel.start("Luck with the dice", self.luck_lines)

    def body(self) -> ComposeResult:
        with Horizontal():
            yield TrackList(self.track_names)
            yield Vertical(self.chart_panel, self.luck_panel)

    def chosen_track(self) -> str:
        return self.track

    def tracks(self) -> list[str]:
        return list(dict.fromkeys([*history.chartable(self.table), self.track]))

    def track_names(self) -> tuple[list[str], int]:
        """Return the names of the tracks, and the place of the chosen one."""
        tracks = self.tracks()
        return [history.chart_name(self.table, each) for each in tracks], tracks.index(self.track)

    def choose(self, track: str) -> None:
        self.track = track
        self.shows_luck = False

    def luck_lines(self, width: int) -> list[Content]:
        luck = history.luck(self.campaign)
        if not luck:
            return styled.wrap("Nobody has rolled any dice yet.", width, DIM)
        about = styled.wrap(history.about_luck(luck), width, DIM)
        return [*luck_lines(luck, self.table, width), styled.BLANK, *about]

    def update(self) -> None:
        self.chart_panel.display = not self.shows_luck
        self.luck_panel.display = self.shows_luck

    def focus_place(self) -> Widget | None:
        return self.luck_panel if self.shows_luck else None

    def footer_word(self, binding: Binding) -> str:
        return "graph" if binding.id == "charts.luck" and self.shows_luck else binding.description

    def action_move(self, by: int) -> None:
        tracks = self.tracks()
        self.choose(tracks[(tracks.index(self.track) + by) % len(tracks)])

    def action_toggle_luck(self) -> None:
        self.shows_luck = not self.shows_luck

    def action_jump(self) -> None:
        tracks = self.table.setup.tracks.values()
        names = {track.id: track.name for track in tracks if not track.rows}
        self.pick("Graph of:", names, self.choose)


class TrackList(Pane[tuple[list[str], int]]):
    def draw(self, width: int, height: int) -> list[Content]:
        names, at = self.data
        shown = styled.window(len(names), at, height)
        self.caption("Graphs", styled.place_note(shown, len(names)))
        return [styled.marked(span(names[n]), n == at, width) for n in shown]
