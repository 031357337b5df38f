"""Draws the time played, a pause or a countdown, and the tables of time taken."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import ERROR, KEY, WARNING, span
from screens.widgets.report import report_lines, side_by_side
from tracker.campaigns.campaign import Campaign
from tracker.views import clock


def clock_mark(campaign: Campaign) -> Content:
    """Return the sign of a pause or a countdown, which every screen shows."""
    minutes = clock.minutes_left(campaign)
    if clock.is_paused(campaign):
        return span(f"PAUSED at {minutes} min" if minutes else "PAUSED", WARNING)
    if minutes:
        return span(f"{minutes} min left", KEY)
    return span("TIME IS UP", ERROR) if clock.countdown(campaign) else styled.BLANK


def time_so_far(campaign: Campaign) -> str:
    """Say the time played, or return "" before the first minute."""
    reading = clock.Reading.of(campaign)
    return f"{clock.duration(reading.played)} played" if reading.has_begun else ""


def time_played(campaign: Campaign, width: int) -> str:
    """Say the time played, and the likely end if it fits. Return "" before the first minute."""
    phrases = clock.Reading.of(campaign).phrases()
    return next((each for each in phrases if len(each) <= width), "")


def clock_line(campaign: Campaign, width: int) -> list[Content]:
    """Draw the clock's mark and the time played on one line, or no line if there is neither."""
    mark = clock_mark(campaign)
    gap = " · " if mark else ""
    played = span(time_played(campaign, width - mark.cell_length - len(gap)))
    return [styled.join(filter(None, [mark, played]), gap)] if mark or played else []


def time_tables(reading: clock.Reading, width: int) -> list[Content]:
    tables = [report_lines(report, reading.table, width) for report in reading.reports()]
    return side_by_side(tables, width)
