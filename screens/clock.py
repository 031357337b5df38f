"""Who has taken how long, and which phases."""

from itertools import zip_longest
from typing import Self

from textual.binding import Binding
from textual.content import Content

from screens import text
from screens.playing import PlayScreen
from screens.reading import ReaderScreen
from screens.text import BOLD, DIM, span
from screens.widgets.report import report_lines
from tracker.views import clock

GAP = 4
WIDEST_PROSE = 100
NOT_YET = "The clock starts with the first entry, and shows once a minute has been played."


def time_tables(reading: clock.Reading, width: int) -> list[Content]:
    """As many side by side as there is room for."""
    rows: list[list[Content]] = []
    for report in reading.reports():
        lines = report_lines(report, reading.table, width)
        taken = widest(rows[-1]) + GAP if rows else width
        if taken + widest(lines) <= width:
            pairs = zip_longest(rows[-1], lines, fillvalue=text.BLANK)
            rows[-1] = [text.line(text.fit(left, taken), right) for left, right in pairs]
        else:
            rows.append(lines)
    return text.paragraphs(rows)


def widest(lines: list[Content]) -> int:
    return max(line.cell_length for line in lines)


class ClockScreen(ReaderScreen, PlayScreen):
    FOOTER = ["pause", "countdown", "reader.up", "back", "help"]
    name_in_words = "Clock"

    def start(self) -> Self:
        self.reader.start(self.name_in_words, self.lines)
        return self

    def footer_word(self, binding: Binding) -> str:
        is_paused = clock.is_paused(self.campaign)
        return "resume" if binding.id == "pause" and is_paused else binding.description

    def lines(self, width: int) -> list[Content]:
        reading = clock.Reading.of(self.campaign)
        said = span(reading.phrases()[0], BOLD) if reading.has_begun else span(NOT_YET)
        about = text.wrap(clock.ABOUT, min(width, WIDEST_PROSE), DIM)
        return text.paragraphs([text.wrap(said, width), time_tables(reading, width), about])
