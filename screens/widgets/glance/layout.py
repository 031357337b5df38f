"""Shares the room between the panels.

It goes, in order, to who acts and what they can do; the scores; what is in force; the game's own
main panel; and the log. A wide window has further columns for the game's other panels.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import BLANK, BOLD, span
from screens.widgets.binding import KeyFor
from screens.widgets.clock import time_so_far
from screens.widgets.figures import Cell
from screens.widgets.game_panel import panel_lines
from screens.widgets.glance import now
from screens.widgets.glance.boxes import Box, Frames, TitleLines, hint, side_by_side
from screens.widgets.glance.fillers import Fillers
from screens.widgets.glance.standings import FramedStandings, Standings
from screens.widgets.log_row import entries_before, whole_entry
from screens.widgets.pane import Drawing
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import panels
from tracker.views.now import is_first_time

NARROWEST_FRAMED = 72
LOWEST_FRAMED = 16
AROUND_TITLE = 6  # columns of a box's top line
MAIN_WIDTH = 80  # at least, beside other columns
NARROWEST_COLUMN = 45
WIDEST_COLUMN = 54
LEAST_PANEL = 3  # lines, inside a frame
ROWS_FOR_PRESSING_PANEL = 7  # with its frame, and the line of stages
LEAST_LOG = 6  # lines, which only the main panel may take
LEAST_CHART = 9
TALLEST_CHART = 14
MOST_SECRET_LINES = 3
MOST_FOR_LAST_ENTRY = 4


class Glance(NamedTuple):
    """A campaign as the panels show it: now, or as it stood after an earlier entry."""

    campaign: Campaign
    table: Table
    last_entry: int | None  # None leaves the log out
    cell: Cell = ("", "")  # under the cursor
    keys: dict[str, str] = {}  # that open procedures, by their ids
    greeting: Callable[[int], list[Content]] = lambda width: []  # in place of the last entry


@dataclass
class Column:
    width: int
    room: int  # the rows that are still free
    boxes: list[Box] = field(default_factory=list)

    def take(self, wanted: int) -> int:
        """Use up as many of the wanted rows as are free, and return their number."""
        taken = max(0, min(wanted, self.room))
        self.room -= taken
        return taken

    def take_whole(self, lines: list[Content]) -> list[Content]:
        """Use up rows for the lines and return them, or return none if not all fit."""
        return lines[: self.take(len(lines))] if len(lines) <= self.room else []


def columns_for(width: int, height: int) -> list[Column]:
    """Divide the width into the main column and any beside it."""
    spare = width - MAIN_WIDTH
    count = max(0, spare // NARROWEST_COLUMN)
    sides = [Column(min(WIDEST_COLUMN, spare // count), height) for _ in range(count)]
    return [Column(width - sum(each.width for each in sides), height), *sides]


class Layout:
    def __init__(self, glance: Glance, key_for: KeyFor, width: int, height: int) -> None:
        self.glance = glance
        self.table = glance.table
        self.key_for = key_for
        self.width = width
        self.main, *self.sides = columns_for(width, height)
        self.is_low = height < LOWEST_FRAMED
        self.is_framed = width >= NARROWEST_FRAMED and not self.is_low
        self.frames = Frames() if self.is_framed else TitleLines()
        self.inside = self.main.width - self.frames.columns
        kind = FramedStandings if self.is_framed else Standings
        self.standings = kind(self.table, glance.cell, key_for, self.main.width)
        self.step_panel = panels.by_step(self.table, self.table.step.id).get(self.table.step.id)
        self.is_panel_in_step_box = False

    def lines(self) -> list[Content]:
        """Give each part its room in order of importance, and then draw them in their places."""
        main = self.main
        last = self.last_entry()
        last_rows = main.take(min(1, len(last)))  # every key shows what it did
        secrets = self.own_secrets()
        step = self.step_box()
        self.add_step_panel(step)
        reminder = now.reminder_lines(self.table, self.inside)
        if is_first_time(self.table) or not step.lines:
            step.lines[:0] = self.new_rule(reminder, step)
            reminder = []
        standings = self.standings_lines()
        last_rows += main.take(min(len(last), MOST_FOR_LAST_ENTRY) - last_rows)
        stages = self.stage_lines()
        offered = iter(self.offered_panels())
        main_panel = next(offered, None)
        if main_panel and not self.place_main_panel(main_panel):
            self.point_to(main_panel.name, step)
        step.lines[:0] = main.take_whole(reminder)
        self.place_other_panels(offered)
        log_lines = self.earlier_entries() + styled.at_most(last, last_rows, main.width)

        fillers = Fillers(self.table)
        beside = [self.fill(column, fillers) for column in self.sides]
        lines = [*secrets, *standings, *self.frames.draw(step, main.width)]
        lines += self.fill(main, fillers) + log_lines
        left = main.width
        for column, drawn in zip(self.sides, beside, strict=True):
            lines = side_by_side(lines, left, drawn)
            left += column.width
        return stages + lines

    # Who acts, the scores and what is in force

    def own_secrets(self) -> list[Content]:
        """Draw a seat's own secrets, which the board does not show, if no panel beside will."""
        own = rules_of(self.table).own_secrets(self.table, self.glance.campaign.visible)
        if not own or self.sides or self.is_low:
            return []
        lines = panel_lines(panels.Listing("", own), self.table, self.inside, MOST_SECRET_LINES)
        most = self.main.take(min(len(lines), MOST_SECRET_LINES))
        margin = 1 if self.is_framed else 0
        return [line.pad_left(margin) for line in styled.at_most(lines, most, self.inside)]

    def step_box(self) -> Box:
        """Make the box of the present step. Its offers run on if the rest needs the room."""
        title, who = self.step_title()
        advice = now.advice_lines(self.table, self.inside)
        room = self.main.room - self.frames.rows - len(who)
        draw = partial(now.key_lines, self.table, self.key_for, self.glance.keys, self.inside)
        keys = draw(is_tight=not self.is_framed)
        if self.is_framed and len(advice + keys) > room - self.standings.rows():
            keys = draw(is_tight=True)
        most = max(room - self.standings.rows_for_scores(), room // 3)
        if self.table.rules.is_on_checklist(self.table):  # its lines matter more than the scores
            most = max(most, room - self.frames.rows - LEAST_PANEL)
        if len(advice + keys) > most:
            advice = now.advice_lines(self.table, self.inside, is_tight=True)
        foot = hint(self.key_for, "procedures", "something else") if self.key_for("next") else BLANK
        if len(advice + keys) > most:
            foot = hint(self.key_for, "overview", "more")
            keys = styled.at_most(keys, most, self.inside)
            advice = styled.whole_sentences(advice, most - len(keys))
        box = Box(title, who + advice + keys, foot)
        self.main.take(len(box.lines) + self.frames.rows)
        return box

    def add_step_panel(self, step: Box) -> None:
        """Put the panel that the step is played with in its box, if the standings leave room."""
        panel = self.step_panel
        if panel is None or self.sides:
            return
        self.standings.tighten(self.main.room - len(panel_lines(panel, self.table, self.inside, 0)))
        room = self.main.room - self.standings.rows() - 1  # one is for the line of stages
        lines = panel_lines(panel, self.table, self.inside, room)
        if len(lines) <= self.main.room - self.standings.least_rows():
            step.lines[:0] = self.main.take_whole(lines)
            self.is_panel_in_step_box = True

    def step_title(self) -> tuple[Content, list[Content]]:
        """Give the step's title, and lines for who acts if the title has no room to say."""
        name, acting = now.heading(self.table)
        title = styled.join(filter(None, [name, acting]), " · ")
        if title.cell_length <= self.main.width - AROUND_TITLE:
            return title, []
        all_act = len(self.table.active) == len(self.table.factions)
        return name, [] if all_act else styled.wrap(acting, self.inside)

    def new_rule(self, reminder: list[Content], step: Box) -> list[Content]:
        """Take room for a rule that the players have not seen yet."""
        self.standings.tighten(self.main.room - len(reminder))
        spare = self.main.room - self.standings.rows_before_a_new_rule()
        if len(reminder) > max(0, spare):
            self.point_to("the rule", step)
        return self.main.take_whole(styled.whole_sentences(reminder, spare))

    def standings_lines(self) -> list[Content]:
        campaign = self.glance.campaign
        played = time_so_far(campaign) if self.table is campaign.view else ""
        self.standings.tighten(self.main.room)
        room = self.main.room
        is_pressed = any(each.is_pressing for each in rules_of(self.table).panels(self.table))
        if is_pressed and not self.sides:
            room = min(room, self.standings.make_way(room - ROWS_FOR_PRESSING_PANEL))
        lines = self.standings.lines(room, played)
        self.main.take(len(lines))
        return lines

    def stage_lines(self) -> list[Content]:
        if self.table.finished or not self.main.room:
            return []
        for column in (self.main, *self.sides):
            column.take(1)
        return [now.stage_line(self.table, self.width - 2).pad_left(1)]

    # The game's panels

    def offered_panels(self) -> Iterable[panels.Content]:
        """List the game's panels, unless the table is shown as it stood earlier."""
        campaign = self.glance.campaign
        if self.table is not campaign.view or self.glance.last_entry is None:
            return []
        has_history = self.table.turn > self.table.setup.scenario.first_turn
        offered = panels.panels(campaign, with_charts=has_history and bool(self.sides))
        first = [self.step_panel] if self.step_panel and not self.is_panel_in_step_box else []
        return chain(first, (panel for panel in offered if panel != self.step_panel))

    def roomiest_column(self) -> Column:
        return max(self.sides, key=lambda each: each.room, default=self.main)

    def panel_box(self, panel: panels.Content, column: Column, room: int) -> Box:
        width = column.width - self.frames.columns
        lines = panel_lines(panel, self.table, width, min(room, TALLEST_CHART))
        return Box(span(panel.name, BOLD), lines)

    def place_main_panel(self, panel: panels.Content) -> bool:
        """Place the first panel, cut to fit and perhaps unframed. False means there is no room."""
        column = self.roomiest_column()
        room = column.room - self.frames.rows
        is_too_flat = isinstance(panel, panels.Chart) and room < LEAST_CHART
        if column.room <= TitleLines.rows or is_too_flat:
            return False
        box = self.panel_box(panel, column, room)
        if room < min(len(box.lines), LEAST_PANEL):
            box.is_squeezed = True
            room = column.room - TitleLines.rows
        if room == 1 and isinstance(panel, panels.Report):  # only its headings would show
            return False
        if len(box.lines) > room:
            box.lines = box.lines[:room]
            box.foot = hint(self.key_for, "overview", "the rest")
        self.add(column, box)
        return True

    def point_to(self, name: str, step: Box) -> None:
        """Say on the step's box which key shows something that has no room."""
        more = hint(self.key_for, "overview", "more")
        if not self.is_framed:
            step.foot = more
        elif not step.foot.plain.startswith(f"{self.key_for('overview')} "):
            pointer = hint(self.key_for, "overview", name)
            both = styled.join(filter(None, [pointer, step.foot]))
            step.foot = both if both.cell_length <= self.main.width - AROUND_TITLE else more

    def place_other_panels(self, offered: Iterator[panels.Content]) -> None:
        """Put each panel that fits whole where there is most room, up to the first graph."""
        kept_for_log = 0 if self.sides else LEAST_LOG
        while (room := self.roomiest_column().room - self.frames.rows - kept_for_log) > 0:
            panel = next(offered, None)
            is_chart = isinstance(panel, panels.Chart)
            if panel is None or (is_chart and room < LEAST_CHART):
                return
            column = self.roomiest_column()
            box = self.panel_box(panel, column, room)
            if len(box.lines) <= room:
                self.add(column, box)
            if is_chart:
                return

    def add(self, column: Column, box: Box) -> None:
        column.boxes.append(box)
        column.take(len(box.lines) + self.frames.rows)

    def fill(self, column: Column, fillers: Fillers) -> list[Content]:
        """Draw a column's boxes, with fillers after them, down to its foot."""
        width = column.width - self.frames.columns
        while column.room - self.frames.rows >= LEAST_PANEL:
            box = fillers.take(width, column.room - self.frames.rows)
            if box is None:
                break
            self.add(column, box)
        if not column.boxes:
            return [BLANK] * column.room
        *others, last = column.boxes
        lines = [line for box in others for line in self.frames.draw(box, column.width)]
        return lines + self.frames.draw(last, column.width, len(last.lines) + column.room)

    # The log

    def last_entry(self) -> list[Content]:
        """Draw the greeting, or the last entry in full: it can say what to do on the board."""
        number = self.glance.last_entry
        if greeting := self.glance.greeting(self.main.width):
            return greeting
        return whole_entry(self.glance.campaign, number, self.main.width - 1) if number else []

    def earlier_entries(self) -> list[Content]:
        last = self.glance.last_entry or 0
        lines = entries_before(self.glance.campaign, last, self.main.width - 1, self.main.room)
        return self.main.take_whole(lines)


class AtAGlance(Drawing[Glance]):
    def draw(self, width: int, height: int) -> list[Content]:
        return Layout(self.data, self.key_for, width, height).lines()
