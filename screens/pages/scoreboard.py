"""The scoreboard, to read across a room: who acts, the step, and each faction's figure."""

from collections.abc import Callable
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Grid
from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.text import digits, standings, styled
from screens.text.notices import Notice
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import bind
from screens.widgets.clock import clock_line
from screens.widgets.figures import figure, leader_line, shared_figures
from screens.widgets.game_panel import GamePanel
from screens.widgets.glance.now import acting
from screens.widgets.lines import Lines
from screens.widgets.log_row import log_row
from screens.widgets.pane import Drawing
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.state.setup import Track
from tracker.state.table import Table
from tracker.views import clock, history, log, summary

if TYPE_CHECKING:
    from screens.widgets.board.watched import WatchedBattle

NARROWEST_CARD = 23
FRAME_WIDTH = 4
FRAME_HEIGHT = 2
AROUND_CAPTION = 6  # columns
LINES_AROUND_CARDS = {"-low": 4, "-medium": 6, "-tall": 8}
GRAPH_SPARE_LINES = 6  # beyond one for each label, without which a graph is too flat to read
LIST_COLUMN = 32  # the widest column of the list that stands in for the cards


class Scores(NamedTuple):
    campaign: Campaign
    table: Table
    track: Track  # the one that is shown large
    places: dict[str, str]  # of the factions on show, in order

    def value(self, faction: str) -> int | str:
        return summary.cell(self.table, faction, self.track.id)

    def title(self, faction: str) -> Content:
        """Give a faction's place and name, with a pointer if it is acting."""
        is_acting = faction in self.table.active and not self.table.finished
        name = f"▶ {self.table.name(faction)}" if is_acting else self.table.name(faction)
        parts = [span(self.places[faction], BOLD), span(name, self.tint(faction))]
        return styled.join(filter(None, parts), " ")

    def tint(self, faction: str) -> str:
        return styled.tint(self.table, faction, bold=True)

    def track_name(self) -> str:
        """Name the large figure, and say so if the lowest leads."""
        is_deciding = self.track == standings.tracks(self.table)[0]
        if is_deciding and rules_of(self.table).ranking(self.table).lowest_leads:
            return f"{self.track.name} (lowest is best)"
        return self.track.name


class Banner(Drawing[list[Content]]):
    """A headline, or the verdict if there is none, over the clock."""

    def __init__(self, headline: Callable[[], list[Content]], campaign: Campaign) -> None:
        super().__init__(headline)
        self.campaign = campaign

    def draw(self, width: int, height: int) -> list[Content]:
        if headline := self.data:
            lines = styled.flow(filter(None, headline), width, " · ")
        else:
            lines = styled.wrap(summary.verdict(self.campaign.view), width, BOLD)
        if len(lines) == 1 or not self.screen.has_class("-low"):  # the cards come first
            lines += clock_line(self.campaign, width)
        return [styled.centered(each, width) for each in lines]


class Latest(Drawing[Scores]):
    def draw(self, width: int, height: int) -> list[Content]:
        campaign = self.data.campaign
        table = campaign.view
        lines = [styled.centered(each, width) for each in shared_figures(table, ("", ""), width)]
        scores = styled.wrap(summary.team_scores(table), width, BOLD)
        lines += [styled.centered(each, width) for each in scores]
        if not table.finished:
            lines.append(styled.centered(leader_line(table, width), width))
        last = campaign.length
        for number in range(max(0, last - height + len(lines)) + 1, last + 1):
            lines.append(log_row(log.line(campaign, number), width - 1, bright=number == last))
        return lines


class CompactScores(Drawing[Scores]):
    """Lists one figure for each faction, in columns, where the cards would not fit."""

    def draw(self, width: int, height: int) -> list[Content]:
        scores = self.data
        most_down = max(1, height - LINES_AROUND_CARDS["-low"] - 1)
        across = ceil(len(scores.places) / most_down)
        down = ceil(len(scores.places) / across)
        column = min(width // across, LIST_COLUMN)
        cells = []
        for faction in scores.places:
            value = span(f" {scores.value(faction)} ", BOLD)
            title = styled.fit(scores.title(faction), column - value.cell_length)
            cells.append(styled.line(title, value))
        rows = [styled.line(*cells[start::down]) for start in range(down)]
        parts = [span(scores.track_name(), DIM)]
        if self.screen.has_class("-low"):  # which has no other place for teams' totals
            parts.append(span(summary.team_scores(scores.table), BOLD))
        heading = styled.centered(styled.join(filter(None, parts), " · "), width)
        return [heading, *(row.pad_left((width - across * column) // 2) for row in rows)]


def small_figures(scores: Scores, faction: str) -> list[Content]:
    """List a card's other figures, starting with its team's total."""
    table = scores.table
    named = []
    team = table.rules.teams(table).get(faction)
    if team and faction in (totals := table.rules.totals(table)):
        named.append((team, f"{totals[faction]} in all"))
    for track in standings.tracks(table):
        if track != scores.track and summary.cell(table, faction, track.id) not in ("", "–"):
            named.append((track.name, " ".join(figure(table, faction, track).split())))
    return [styled.line(span(f"{name} ", DIM), span(value, BOLD)) for name, value in named]


class Card(Lines):
    """One faction's place and figures."""

    def show(
        self, scores: Scores, faction: str, dot: int, reading: clock.Reading, width: int
    ) -> None:
        """Set what to draw. `dot` is the size of the large digits, which all cards share."""
        self.scores = scores
        self.faction = faction
        self.dot = dot
        table = scores.table
        self.set_class(faction in table.active and not table.finished, "-acting")
        title = scores.title(faction)
        if person := table.player(faction):
            title = styled.line(title, f" ({person})")
        feet = []
        if table.setup.has(faction, scores.track.id):
            full = scores.track.of.get(faction)
            feet.append(span(f"{scores.track.name}, of {full}" if full else scores.track.name))
        if reading.has_begun:
            played = span(f"{clock.duration(reading.spent_by(faction))} played")
            if styled.join([*feet, played], " · ").cell_length <= width - AROUND_CAPTION:
                feet.append(played)
        self.caption(title, styled.join(feet, " · "))

    def draw(self, width: int, height: int) -> list[Content]:
        value = self.scores.value(self.faction)
        is_large = isinstance(value, int) and self.dot > 0
        large = digits.draw(str(value), self.dot) if is_large else [str(value)]
        lines = [span(each, self.scores.tint(self.faction)) for each in large]
        small = styled.flow(small_figures(self.scores, self.faction), width)
        if height > len(lines) + len(small) + 1:
            lines.append(styled.BLANK)
        lines += small
        above = [styled.BLANK] * ((height - len(lines)) // 2)
        return [*above, *(styled.centered(each, width) for each in lines)]


def arrangement(scores: Scores, width: int, height: int) -> tuple[int, int]:
    """Find the largest size of digits that the cards allow, and how many go across for it."""
    count = len(scores.places)
    values = [scores.value(faction) for faction in scores.places]
    longest = max((len(str(each)) for each in values if isinstance(each, int)), default=1)
    small = max((small_figures(scores, faction) for faction in scores.places), key=len)
    found = []
    for across in range(1, max(1, min(count, width // NARROWEST_CARD)) + 1):
        rows = ceil(count / across)
        inner_width = width // across - FRAME_WIDTH
        inner_height = height // rows - FRAME_HEIGHT
        for_small = min(inner_height // 4, len(styled.flow(small, inner_width)))
        dot = digits.largest_dot(longest, inner_width, inner_height - for_small)
        found.append((dot, across))
    return max(found, key=lambda each: (each[0], count % each[1] == 0))


class ScoreboardScreen(PlayScreen):
    BINDINGS = [
        bind(
            "right",
            "turn(1)",
            "Show another track in large figures",
            "track",
            id="scoreboard.next",
            shown_as="←→",
        ),
        bind("left", "turn(-1)", "", id="scoreboard.previous"),
    ]
    FOOTER = ["scoreboard.next", "next", "back", "help"]
    name_in_words = "Scoreboard"

    def __init__(self) -> None:
        super().__init__()
        self.track = ""  # until one is chosen, the deciding track is shown
        self.cards = [Card() for _ in self.table.factions]
        self.grid = Grid(*self.cards, id="cards")
        self.crowd = CompactScores(self.scores)
        self.chart = GamePanel()
        self.battle: WatchedBattle | None = None  # made once there is one

    def body(self) -> ComposeResult:
        yield Banner(self.headline, self.campaign)
        yield self.grid
        yield self.crowd
        yield self.chart
        yield Latest(self.scores)

    def scores(self) -> Scores:
        """Gather every faction that has a place or a figure, and at least one for each seat."""
        table = self.table
        tracks = standings.tracks(table)
        track = next((each for each in tracks if each.id == self.track), tracks[0])
        places: dict[str, str] = {}
        for faction, place in standings.places(table).items():
            is_seat_shown = table.seat(faction) in map(table.seat, places)
            if place or table.setup.has(faction, track.id) or not is_seat_shown:
                places[faction] = place
        return Scores(self.campaign, table, track, places)

    def headline(self) -> list[Content]:
        """Return the banner's parts: the battle on show, or the track, the step and who acts."""
        if self.battle and self.battle.display:
            return self.battle.banner
        if self.table.finished:
            return []
        track = span(self.scores().track.name.upper(), BOLD)
        return [track, span(f"Now: {self.table.step.name}"), acting(self.table)]

    def action_turn(self, by: int) -> None:
        tracks = standings.tracks(self.table)
        self.track = tracks[(tracks.index(self.scores().track) + by) % len(tracks)].id

    def battle_notice(self) -> list[Notice]:
        """Mention the battle only if this seat must answer, since the board is in view."""
        return super().battle_notice() if self.campaign.own_answers() else []

    def before_key(self, event: events.Key) -> None:
        if self.battle:
            self.battle.dismiss()

    def on_mount(self) -> None:
        self.update()

    def show_battle(self) -> bool:
        """Show the battle under way, or its result. Return whether there is one to show."""
        if self.battle is None and self.campaign.battle and self.grid.is_attached:
            from screens.widgets.board.watched import WatchedBattle

            self.battle = WatchedBattle()
            self.mount(self.battle, before=self.grid)
        form = self.play.battle if self.play.shows_battle else None
        is_shown = self.battle is not None and self.battle.show(self.campaign, form)
        self.set_class(is_shown, "-battle")
        return is_shown

    def graph(self, track: Track) -> history.Chart | None:
        """Graph a track if the game would do so unasked, since a graph can give a secret away."""
        offered = rules_of(self.table).panels(self.table)
        is_public = any(each.chart_of == track.id and not each.only_at_end for each in offered)
        if self.table.finished or is_public:
            return history.chart(self.campaign, track.id)
        return None

    def update(self) -> None:
        is_battle = self.show_battle()
        scores = self.scores()
        width, height = self.app.size
        has_graph = height // 4 >= len(scores.places) + GRAPH_SPARE_LINES and not is_battle
        chart = self.graph(scores.track) if has_graph else None
        graph_height = height // 4 if chart else 0
        self.chart.show(chart, self.table)
        self.chart.styles.height = graph_height

        around = max(LINES_AROUND_CARDS.get(name, 0) for name in [*self.classes, "-low"])
        room = height // 3 if is_battle else height - around - graph_height
        dot, across = arrangement(scores, width, room)
        rows = ceil(len(scores.places) / across)
        self.set_class(dot < 1, "-crowded")
        self.grid.styles.grid_size_columns = across
        self.grid.styles.height = max(1, room // rows) * rows
        reading = clock.Reading.of(self.campaign)
        for card, faction in zip_longest(self.cards, scores.places):
            card.display = faction is not None
            if faction:
                card.show(scores, faction, dot, reading, width // across)
