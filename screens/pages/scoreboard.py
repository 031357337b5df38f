"""The scoreboard, to read across a room: who acts, the step, and each faction's figure."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Digits

from screens.shell.campaign_screen import PlayScreen
from screens.text import styled
from screens.text.notices import Notice
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import bind
from screens.widgets.clock import clock_line
from screens.widgets.figures import figure, shared_figures
from screens.widgets.game_panel import GamePanel
from screens.widgets.glance import acting, leader_line
from screens.widgets.lines import Framed, Lines
from screens.widgets.log_row import log_row
from screens.widgets.pane import Drawing
from tracker.campaigns.campaign import Campaign
from tracker.state.setup import Track
from tracker.state.table import Table
from tracker.views import clock, history, log, summary

if TYPE_CHECKING:
    from screens.widgets.board.watched import WatchedBattle

NARROWEST_CARD = 20
MOST_ACROSS = 4
MOST_CARDS = 6  # where they are too low for large digits
LOWEST_CARD = 5  # the digits and their frame
TALLEST_CARD = 8
LINES_AROUND_CARDS = 4


class Scores(NamedTuple):
    campaign: Campaign
    table: Table
    track: str  # the one that is shown large

    def track_of(self, faction: str) -> Track:
        """Return the track that is shown large, or the faction's main one if it lacks that."""
        setup = self.table.setup
        if setup.has(faction, self.track):
            return setup.track(self.track)
        return setup.track(setup.main_track(faction) or self.track)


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
        table = self.data.table
        factions = summary.in_order(table)
        most_down = max(1, self.app.size.height - LINES_AROUND_CARDS - 2)
        across = max(ceil(len(factions) / most_down), width // (2 * NARROWEST_CARD))
        down = ceil(len(factions) / across)
        cells = [
            self.cell(faction, min(width // across, NARROWEST_CARD + 4)) for faction in factions
        ]
        rows = [styled.line(*cells[start::down]) for start in range(down)]
        margin = (width - rows[0].cell_length) // 2
        heading = styled.centered(span(table.setup.track(self.data.track).name, DIM), width)
        return [heading, *(row.pad_left(margin) for row in rows)]

    def cell(self, faction: str, width: int) -> Content:
        table = self.data.table
        pointer = "▶" if faction in table.active else " "
        value = span(f" {summary.cell(table, faction, self.data.track)} ", BOLD)
        name = span(pointer + table.name(faction), styled.tint(table, faction, bold=True))
        return styled.line(styled.fit(name, max(1, width - value.cell_length)), value)


class SmallFigures(Lines):
    """A card's other figures. The card sets them before they are drawn."""

    figures: Sequence[Content] = ()

    def draw(self, width: int, height: int) -> list[Content]:
        return [styled.centered(each, width) for each in styled.flow(self.figures, width)]


def small_figures(table: Table, faction: str, tracks: list[Track]) -> list[Content]:
    parts = []
    for track in tracks:
        if summary.cell(table, faction, track.id) not in ("", "–"):
            value = span(" ".join(figure(table, faction, track).split()), BOLD)
            parts.append(styled.line(span(f"{track.short or track.name} ", DIM), value))
    return parts


class Card(Framed):
    """One faction's figures. Where there is no room for large digits, the main figure leads."""

    def __init__(self) -> None:
        self.digits = Digits()
        self.small = SmallFigures()
        super().__init__(self.digits, self.small)

    def show(self, scores: Scores, faction: str, has_room: bool, reading: clock.Reading) -> None:
        self.faction = faction
        table = scores.table
        track = scores.track_of(faction)
        value = summary.cell(table, faction, track.id)
        color = table.setup.colors.get(faction, "white")
        is_acting = faction in table.active and not table.finished
        self.set_class(is_acting, "-acting")
        self.digits.styles.color = self.app.theme_variables[f"faction-{color}"]
        self.digits.display = has_room and isinstance(value, int)
        if self.digits.display and self.digits.value != str(value):
            self.digits.update(str(value))
        others = [each for each in summary.home_tracks(table) if each.id != track.id]
        small = others if self.digits.display else [track, *others]
        self.small.figures = small_figures(table, faction, small)

        name = f"▶ {table.name(faction)}" if is_acting else table.name(faction)
        title = span(name, styled.tint(table, faction, bold=True))
        if person := table.player(faction):
            title = styled.line(title, f" {person}")
        full = f", of {track.of[faction]}" if faction in track.of else ""
        feet = [span(f"{track.name}{full}")] if self.digits.display else []
        if reading.has_begun:
            feet.append(span(clock.duration(reading.spent_by(faction))))
        self.caption(title, styled.join(feet, " · "))


class ScoreboardScreen(PlayScreen):
    BINDINGS = [
        bind(
            "right",
            "turn(1)",
            "Another figure in large",
            "figure",
            id="scoreboard.next",
            shown_as="←→",
        ),
        bind("left", "turn(-1)", "", id="scoreboard.previous"),
    ]
    FOOTER = ["scoreboard.next", "next", "back", "help"]
    name_in_words = "Scoreboard"

    def __init__(self) -> None:
        super().__init__()
        self.track = summary.score_track(self.table)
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
        return Scores(self.campaign, self.table, self.track)

    def headline(self) -> list[Content]:
        """Return the parts of the banner: the battle on show, or else the step and who acts."""
        if self.battle and self.battle.display:
            return self.battle.banner
        return (
            []
            if self.table.finished
            else [span(self.table.step.name.upper(), BOLD), acting(self.table)]
        )

    def action_turn(self, by: int) -> None:
        keys = [track.id for track in summary.home_tracks(self.table)]
        at = keys.index(self.track) + by if self.track in keys else 0
        self.track = keys[at % len(keys)]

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

    def update(self) -> None:
        is_battle = self.show_battle()
        width, height = self.app.size
        count = len(self.cards)
        most = max(1, min(MOST_ACROSS, width // NARROWEST_CARD))
        rows = ceil(count / most)
        self.grid.styles.grid_size_columns = ceil(count / rows)
        card_height = min(TALLEST_CARD, (height - LINES_AROUND_CARDS) // rows)
        has_room = card_height >= LOWEST_CARD
        is_crowded = not has_room and count > MOST_CARDS
        self.set_class(is_crowded, "-crowded")
        if is_battle:
            card_height = LOWEST_CARD + 1
        elif not has_room:
            card_height = TALLEST_CARD
        self.grid.styles.max_height = rows * card_height
        reading = clock.Reading.of(self.campaign)
        for card, faction in zip(self.cards, summary.in_order(self.table), strict=True):
            card.show(self.scores(), faction, has_room, reading)
        chart = (
            history.chart(self.campaign, self.track)
            if self.has_class("-tall") and not is_battle
            else None
        )
        self.chart.show(chart, self.table)
        self.chart.styles.max_height = 2 * count + 3
