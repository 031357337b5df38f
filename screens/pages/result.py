"""How a finished game ended, and how it got there."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.shell.forms import launch
from screens.text import standings, styled
from screens.text.styled import BOLD, DIM, WARNING, span
from screens.widgets.binding import bind
from screens.widgets.chart import ChartPanel, chart_lines
from screens.widgets.clock import time_played, time_tables
from screens.widgets.luck import luck_lines
from screens.widgets.pane import Pane
from screens.widgets.reader import Reader
from screens.widgets.report import table_lines
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.forms.procedure_form import FollowUp
from tracker.rules import tracks
from tracker.rules.procedure import by_any_id
from tracker.state.common import RESULT, Owed
from tracker.state.table import Table
from tracker.views import clock, history, summary

GRAPH_HEIGHT = 10


def questions(table: Table) -> list[Owed]:
    """List the to-dos that the winner waits for."""
    result = RESULT.get(table)
    return [item for key, item in table.owed().items() if result and key in result.waits_for]


class ResultScreen(PlayScreen):
    BINDINGS = [bind("enter", "answer", "Answer the next question", "answer", id="result.answer")]
    FOOTER = ["result.answer", "reader.up", "charts", "log", "undo", "back", "help"]
    name_in_words = "Result"

    def __init__(self) -> None:
        super().__init__()
        self.story = Reader()
        self.main_widget = self.story

    def body(self) -> ComposeResult:
        yield Verdict(lambda: self.campaign, self.key_for)
        yield Horizontal(self.story, ChartPanel(self.campaign, self.chosen_track))

    def shown(self) -> None:
        heading = "Standings so far" if questions(self.table) else "Final standings"
        self.story.start(heading, self.story_lines)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "answer":
            return bool(questions(self.table))
        return super().check_action(action, parameters)

    def takes_enter_after_saving(self) -> bool:
        return bool(questions(self.table))

    def action_answer(self) -> None:
        self.campaign.require_player()
        question = questions(self.table)[0]
        one = by_any_id(self.campaign.rules.procedures)[question.procedure]
        key = next(key for key, item in self.table.owed().items() if item == question)
        if insertion := self.campaign.place_of_to_do(key):
            form = launch.open_in_the_past(self.tracker, one, dict(question.inputs), insertion)
            form.mark_as_to_do()
        else:
            form = launch.open_form(self.tracker, one, dict(question.inputs))
            form.make_follow_up(FollowUp(summary.verdict(self.table), question.text, []))

    def is_outdated(self) -> bool:
        return not self.table.finished

    def chosen_track(self) -> str:
        return standings.tracks(self.table)[0].id

    def story_lines(self, width: int) -> list[Content]:
        parts = [self.standings(width), self.winning_totals(width)]
        if not self.has_class("-wide"):  # which has a panel for it
            parts.append(self.graph(width))
        parts.append(self.time_taken(width))
        if luck := history.luck(self.campaign):
            parts.append([span("Luck with the dice", BOLD), *luck_lines(luck, self.table, width)])
        return styled.paragraphs([*parts, self.turn_by_turn(width)])

    def standings(self, width: int) -> list[Content]:
        """Draw the final table, dropping its last columns until each faction fits on one line."""
        table = self.table
        shown = standings.tracks(table)
        rows: list[list[object]] = [["", "", "", *(track.name for track in shown)]]
        for faction, place in standings.places(table).items():
            values = [summary.cell(table, faction, track.id) for track in shown]
            rows.append([place, table.name(faction), table.player(faction), *values])
        for columns in range(len(rows[0]), len(rows[0]) - len(shown), -1):
            lines = table_lines([row[:columns] for row in rows], table, width)
            if len(lines) == len(rows):
                break
        return lines

    def winning_totals(self, width: int) -> list[Content]:
        table = self.table
        lines = []
        key = self.chosen_track()
        for faction in summary.winners(table):
            if table.setup.has(faction, key) and table.setup.track(key).derived:
                label = span(table.label(faction, key), BOLD)
                if equation := tracks.as_equation(table, faction, key):
                    lines += styled.wrap(styled.line(label, f": {equation}"), width, indent=2)
        return lines

    def time_taken(self, width: int) -> list[Content]:
        tables = time_tables(clock.Reading.of(self.campaign), width)
        return [span("Who took how long", BOLD), *tables] if tables else []

    def graph(self, width: int) -> list[Content]:
        chart = history.chart(self.campaign, self.chosen_track())
        drawn = chart_lines(chart, self.table, width, max(GRAPH_HEIGHT, len(chart.lines) + 1))
        turn_name = self.table.setup.game.turn_name
        return [span(f"{chart.name}, as each {turn_name.lower()} ended", BOLD), *drawn]

    def turn_by_turn(self, width: int) -> list[Content]:
        table = self.table
        chart = history.chart(self.campaign, self.chosen_track())
        if not chart.lines or len(chart.turn_ends) < 2:
            return []
        turn_name = table.setup.game.turn_name
        rows: list[list[object]] = [[turn_name, *map(table.name, chart.series)]]
        for place, turn in enumerate(chart.turn_ends, 1):
            rows.append([turn, *(chart.shown(line[place]) for line in chart.series.values())])
        title = span(f"{chart.name}, {turn_name.lower()} by {turn_name.lower()}", BOLD)
        return [title, *table_lines(rows, table, width)]


class Verdict(Pane[Campaign]):
    def draw(self, width: int, height: int) -> list[Content]:
        campaign = self.data
        table = campaign.view
        self.caption("Result")
        winners = summary.winners(table)
        style = styled.tint(table, winners[0], bold=True) if winners else BOLD
        lines = styled.wrap(summary.verdict(table), width, style)
        lines += styled.wrap(summary.team_scores(table), width)
        facts = [summary.when(table), time_played(campaign, width)]
        lines += styled.flow((span(fact, DIM) for fact in facts if fact), width, " · ")
        if asked := questions(table):
            key = self.key_for("result.answer").capitalize()
            said = f"! {words.sentence(asked[0].text)} Press {key} to answer."
            lines += styled.wrap(said, width, WARNING)
        elif owed := len(summary.owed(table)):
            key = self.key_for("owed")
            said = f"! {words.count(owed, 'thing')} still to do may change the result. Press {key}."
            lines += styled.wrap(said, width, WARNING)
        return [line.pad_left((width - line.cell_length) // 2) for line in lines]
