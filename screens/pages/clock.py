"""Who has taken how long, and which phases."""

from textual.binding import Binding
from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.clock import time_tables
from tracker.views import clock

WIDEST_PROSE = 100
NOT_YET = "The clock starts with the first entry, and shows once a minute has been played."


class ClockScreen(ReaderScreen, PlayScreen):
    FOOTER = ["pause", "countdown", "reader.up", "back", "help"]
    name_in_words = "Clock"

    def start(self) -> None:
        self.reader.start(self.name_in_words, self.lines)

    def footer_word(self, binding: Binding) -> str:
        is_paused = clock.is_paused(self.campaign)
        return "resume" if binding.id == "pause" and is_paused else binding.description

    def lines(self, width: int) -> list[Content]:
        reading = clock.Reading.of(self.campaign)
        said = span(reading.phrases()[0], BOLD) if reading.has_begun else span(NOT_YET)
        about = styled.wrap(clock.ABOUT, min(width, WIDEST_PROSE), DIM)
        gap = clock.about_gap(self.campaign)
        heading = styled.wrap(said, width) + (styled.wrap(gap, width) if gap else [])
        return styled.paragraphs([heading, time_tables(reading, width), about])
