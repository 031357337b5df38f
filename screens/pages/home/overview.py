"""All that the home screen has no room for: the step in full, the notes and the game's panels."""

from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.styled import BOLD, span
from screens.widgets.binding import bind
from screens.widgets.game_panel import panel_lines
from screens.widgets.glance import now
from screens.widgets.glance.in_force import InForce
from tracker.views import panels

Section = tuple[str, list[Content]]


class OverviewScreen(ReaderScreen, PlayScreen):
    BINDINGS = [bind("tab", "turn", "The next panel", "next panel", id="overview")]
    FOOTER = ["overview", "reader.up", "back", "help"]
    name_in_words = "At a glance"

    def start(self) -> None:
        self.reader.start(self.name_in_words, self.lines)

    def sections(self, width: int) -> list[Section]:
        table = self.table
        name, acting = now.heading(table)
        step = styled.wrap(acting, width) + now.reminder_lines(table, width)
        step += now.advice_lines(table, width)
        step += now.key_lines(table, self.key_for, self.procedure_keys(), width)
        in_force = InForce(table, self.key_for).in_columns(width, one_to_a_line=True)

        def section(panel: panels.Content) -> Section:
            return panel.name, panel_lines(panel, table, width, len(table.factions) + 1)

        first = panels.by_step(table).values()  # a small home screen has these in one step only
        others = [panel for panel in panels.panels(self.campaign) if panel not in first]
        found = [(name.plain, step), *map(section, first), ("In force", in_force)]
        found += map(section, others)
        return [(name, lines) for name, lines in found if lines]

    def lines(self, width: int) -> list[Content]:
        lines = []
        for name, body in self.sections(width):
            rule = span("─" * width, "$frame")
            lines += [
                styled.line(span(f"{name} ", BOLD), rule).truncate(width),
                *body,
                styled.BLANK,
            ]
        return lines[:-1]

    def action_turn(self) -> None:
        """Scroll to the first panel that is not wholly in view, or go home after the last."""
        width, height = self.reader.size
        start = 0
        for _, body in self.sections(width or self.app.size.width):
            end = start + len(body) + 1
            if end > self.reader.top + height:
                self.reader.top = start if start > self.reader.top else self.reader.top + height
                return
            start = end + 1
        self.tracker.home()
