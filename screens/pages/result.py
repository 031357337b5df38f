"""How a finished game ended, and how it got there."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, WARNING, span
from screens.widgets.chart import ChartPanel, chart_lines
from screens.widgets.clock import time_played, time_tables
from screens.widgets.figures import Figures
from screens.widgets.luck import luck_lines
from screens.widgets.pane import Pane
from screens.widgets.reader import Reader
from screens.widgets.report import table_lines, widest_line
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.rules import tracks
from tracker.views import clock, history, summary

TIME_WIDTH = 9


class ResultScreen(PlayScreen):
    FOOTER = ["reader.up", "charts", "log", "undo", "back", "help"]
    name_in_words = "Result"

    def __init__(self) -> None:
        super().__init__()
        self.story = Reader()
        self.main_widget = self.story

    def body(self) -> ComposeResult:
        yield Verdict(lambda: self.campaign, self.key_for)
        yield Horizontal(self.story, ChartPanel(self.campaign, self.chosen_track))

    def shown(self) -> None:
        self.story.start("Final standings", self.story_lines)

    def is_outdated(self) -> bool:
        return not self.table.finished

    def chosen_track(self) -> str:
        return summary.score_track(self.table)

    def story_lines(self, width: int) -> list[Content]:
        chart = history.chart(self.campaign, self.chosen_track())
        parts = [self.standings(width), self.winning_totals(width)]
        if not self.has_class("-wide"):  # which has a panel for it
            parts.append(self.chart_part(chart, width))
        parts.append(self.time_taken(width))
        if luck := history.luck(self.campaign):
            parts.append([span("Luck", BOLD), *luck_lines(luck, self.table, width)])
        return styled.paragraphs([*parts, self.turn_by_turn(chart, width)])

    def standings(self, width: int) -> list[Content]:
        table = self.table
        reading = clock.Reading.of(self.campaign)
        has_times = reading.has_begun and not self.has_class("-narrow")
        room = width - TIME_WIDTH if has_times else width
        figures = Figures(table, summary.home_tracks(table), ("", self.chosen_track()), room - 1)
        lines = [heading.pad_left(1) for heading in figures.headings()]
        for faction in summary.in_order(table):
            mark = "★ " if faction in summary.winners(table) else "  "
            lines.append(
                styled.line(span(mark, styled.tint(table, faction)), figures.row(faction)[1:])
            )
        if not has_times:
            return lines
        return with_times(lines, [reading.spent_by(each) for each in summary.in_order(table)])

    def winning_totals(self, width: int) -> list[Content]:
        table = self.table
        lines = []
        key = self.chosen_track()
        for faction in summary.winners(table):
            if table.setup.has(faction, key) and table.setup.track(key).derived:
                label = span(table.label(faction, key), BOLD)
                terms = tracks.spell_out(tracks.breakdown(table, faction, key))
                said = styled.line(label, f": {table.value(faction, key)} = {terms}")
                lines += styled.wrap(said, width, indent=2)
        return lines

    def time_taken(self, width: int) -> list[Content]:
        tables = time_tables(clock.Reading.of(self.campaign), width)
        return [span("Who took how long", BOLD), *tables] if tables else []

    def chart_part(self, chart: history.Chart, width: int) -> list[Content]:
        drawn = chart_lines(chart, self.table, width, height=len(chart.lines) + 1)
        return [span(f"{chart.name}, over the game", BOLD), *drawn]

    def turn_by_turn(self, chart: history.Chart, width: int) -> list[Content]:
        table = self.table
        if not chart.lines or len(chart.turns) < 2:
            return []
        turn_name = table.setup.game.turn_name
        heading = [turn_name, *map(table.name, chart.lines)]
        rows = [[turn, *values] for turn, values in chart.by_turn()]
        title = span(f"{chart.name}, as each {turn_name.lower()} ended", BOLD)
        return [title, *table_lines([heading, *rows], table, width)]


def with_times(lines: list[Content], times: list[float]) -> list[Content]:
    """Add a column of times to the standings, whose first lines are headings."""
    cells = [span("Time".rjust(TIME_WIDTH), DIM)]
    cells += [span(clock.duration(each).rjust(TIME_WIDTH)) for each in times]
    cells = [styled.BLANK] * (len(lines) - len(cells)) + cells
    return [
        styled.line(styled.fit(a, widest_line(lines)), b) for a, b in zip(lines, cells, strict=True)
    ]


class Verdict(Pane[Campaign]):
    def draw(self, width: int, height: int) -> list[Content]:
        campaign = self.data
        table = campaign.view
        self.caption("Result")
        winners = summary.winners(table)
        style = styled.tint(table, winners[0], bold=True) if winners else BOLD
        entries = words.count(summary.entries(campaign), "entry", "entries")
        lines = styled.wrap(summary.verdict(table), width, style)
        lines += styled.wrap(summary.team_scores(table), width)
        facts = [summary.when(table), entries, time_played(campaign, width)]
        lines += styled.flow((span(fact, DIM) for fact in facts if fact), width, " · ")
        if owed := len(summary.owed(table)):
            key = self.key_for("owed")
            said = f"! {words.count(owed, 'thing')} still owed ({key}) may change it."
            lines += styled.wrap(said, width, WARNING)
        return [line.pad_left((width - line.cell_length) // 2) for line in lines]
