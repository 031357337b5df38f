"""Shares the room between the panels.

It goes, in order, to who acts and what they can do; the scores; what is in force; the game's own
main panel; and the log. A wide window has further columns for the game's other panels.
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import BLANK, BOLD, DIM, span
from screens.widgets.binding import KeyFor
from screens.widgets.clock import time_so_far
from screens.widgets.figures import Cell, Scores, leader_line
from screens.widgets.game_panel import panel_lines
from screens.widgets.glance import now
from screens.widgets.glance.boxes import Box, Frames, Rules, side_by_side
from screens.widgets.glance.fillers import Fillers
from screens.widgets.glance.in_force import InForce
from screens.widgets.log_row import log_row, whole_entry
from screens.widgets.pane import Drawing
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import log, panels, summary
from tracker.views.now import is_first_time

LEAST_FRAMED = (72, 16)  # the width and height from which boxes have frames
MAIN_WIDTH = 80  # at least, beside other columns
NARROWEST_COLUMN = 45
WIDEST_COLUMN = 54
NARROWEST_IN_FORCE = 32  # beside the scores
MOST_BLANK_LINES = 2  # below the scores, to make room beside them
NEVER = sys.maxsize  # the rows of an arrangement that will not do
LEAST_PANEL = 3  # lines, of a panel that is cut
LEAST_LOG = 6  # lines, which only the main panel may take
LEAST_CHART = 9
TALLEST_CHART = 14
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
        self.is_framed = width >= LEAST_FRAMED[0] and height >= LEAST_FRAMED[1]
        self.frames = Frames() if self.is_framed else Rules()
        self.scores = Scores(self.table, glance.cell)
        self.in_force = InForce(self.table, key_for)
        self.main, *self.sides = columns_for(width, height)
        self.inside = self.main.width - self.frames.columns

    def hint(self, binding_id: str, does: str) -> Content:
        key = self.key_for(binding_id)
        return styled.key_hint(key, does) if key else BLANK

    def lines(self) -> list[Content]:
        """Give each part its room in order of importance, and then draw them in their places."""
        main = self.main
        last = self.last_entry()
        last_rows = main.take(min(1, len(last)))
        step = self.step_box()
        reminder = now.reminder_lines(self.table, self.inside)
        main.take(self.frames.rows + len(step.lines))
        if is_first_time(self.table) or not step.lines:
            spare = max(0, main.room - self.rows_for_scores())
            step.lines[:0] = styled.at_most(
                reminder, main.take(min(spare, len(reminder))), self.inside
            )
            reminder = []
        standings = self.standings()
        last_rows += main.take(min(len(last), MOST_FOR_LAST_ENTRY) - last_rows)
        has_stages = not self.table.finished and main.room > 0
        stages = [now.stage_line(self.table, self.width - 2).pad_left(1)] if has_stages else []
        for column in (main, *self.sides):
            column.take(len(stages))
        if len(reminder) <= main.room:
            step.lines[:0] = reminder[: main.take(len(reminder))]

        self.place_panels()
        earlier = self.earlier_entries()
        fillers = Fillers(self.table)
        beside = [self.fill(column, fillers) for column in self.sides]
        lines = [*standings, *self.frames.draw(step, main.width), *self.fill(main, fillers)]
        lines += earlier + styled.at_most(last, last_rows, main.width)
        left = main.width
        for column, drawn in zip(self.sides, beside, strict=True):
            lines = side_by_side(lines, left, drawn)
            left += column.width
        return stages + lines

    # Who acts

    def step_box(self) -> Box:
        """Make the box of the present step. Its offers run on if the rest needs the room."""
        name, acting = now.heading(self.table)
        title = styled.join(filter(None, [name, acting]), " · ")
        who = []
        if title.cell_length > self.main.width - 6:
            title = name
            if len(self.table.active) < len(self.table.factions):
                who = styled.wrap(acting, self.inside)
        room = self.main.room - self.frames.rows - len(who)
        draw = (self.table, self.key_for, self.glance.keys, self.inside)
        lines = now.step_lines(*draw, is_tight=not self.is_framed)
        if self.is_framed and len(lines) > room - self.rows_for_standings():
            lines = now.step_lines(*draw, is_tight=True)
        most = max(room - self.rows_for_scores(), room // 3)
        more = self.hint("procedures", "something else") if self.key_for("next") else BLANK
        if len(lines) > most:
            more = self.hint("overview", "more")
        return Box(title, who + styled.at_most(lines, most, self.inside), more)

    # The scores, and what is in force

    def rows_for_scores(self) -> int:
        return self.scores.height(self.inside) + (self.frames.rows if self.is_framed else 0)

    def rows_for_standings(self) -> int:
        return min(self.rows_side_by_side(), self.rows_stacked())

    def scores_width(self) -> int:
        """Choose the width of the scores' box, for when what is in force is beside it."""
        widest = max(self.inside - NARROWEST_IN_FORCE, self.inside // 2)
        return self.scores.good_width(widest) + self.frames.columns

    def rows_side_by_side(self) -> int:
        left = self.scores_width() - self.frames.columns
        if not (self.is_framed and self.in_force.groups and self.scores.fits(left)):
            return NEVER
        scores = self.scores.height(left)
        in_force = len(self.in_force.lines(self.inside - self.scores_width()))
        if in_force > scores + MOST_BLANK_LINES:
            return NEVER
        return max(scores, in_force) + self.frames.rows

    def rows_stacked(self) -> int:
        in_force = self.in_force.lines(self.inside)
        frame = self.frames.rows if self.is_framed and in_force else 0
        return self.rows_for_scores() + len(in_force) + frame

    def standings(self) -> list[Content]:
        """Draw the scores, with what is in force beside them or, if that is long, below them."""
        if self.rows_for_standings() > self.main.room:
            self.in_force.may_run_on = True
        if self.rows_for_standings() > self.main.room:
            self.in_force.count_later_to_dos()
        if self.rows_side_by_side() <= self.rows_stacked():
            lines = self.standings_side_by_side()
        elif self.is_framed:
            lines = self.standings_stacked()
        else:
            lines = self.standings_bare()
        self.main.take(len(lines))
        return lines

    def standings_side_by_side(self) -> list[Content]:
        width = self.scores_width()
        room = self.main.room - self.frames.rows
        scores = self.scores_box(width - self.frames.columns, room)
        in_force = self.in_force_box(self.inside - width, len(scores.lines), room)
        height = max(len(scores.lines), len(in_force.lines))
        right = self.frames.draw(in_force, self.main.width - width, height)
        return side_by_side(self.frames.draw(scores, width, height), width, right)

    def standings_stacked(self) -> list[Content]:
        room = self.main.room - self.frames.rows
        for_in_force = self.rows_stacked() - self.rows_for_scores()
        scores = self.scores_box(
            self.inside, max(room - for_in_force, min(room, self.scores.height(self.inside)))
        )
        room -= len(scores.lines)
        if for_in_force > room:  # sharing the scores' frame saves two rows
            in_force = self.in_force_box(self.inside, room, room)
            scores.lines += in_force.lines
            scores.foot = styled.join(filter(None, [scores.foot, in_force.foot]))
        lines = self.frames.draw(scores, self.main.width)
        if 0 < for_in_force <= room:
            room -= self.frames.rows
            in_force = self.in_force_box(self.inside, room // 3, room)
            lines += self.frames.draw(in_force, self.main.width)
        return lines

    def standings_bare(self) -> list[Content]:
        """Draw the scores and what is in force with no titles, for a small window."""
        lines, _ = self.scores.lines(self.inside, self.main.room)
        room = self.main.room - len(lines)
        in_force = self.in_force.lines(self.inside, room // 2)
        if len(in_force) > room > 0:
            more = self.hint("overview", "more")
            width = self.inside - more.cell_length - 1
            *in_force, cut = styled.at_most(in_force, room, width)
            in_force.append(styled.line(cut, " ", more))
        return [each.pad_left(1) for each in lines + in_force[:room]]

    def scores_box(self, width: int, most: int) -> Box:
        lines, place = self.scores.lines(width, most)
        if summary.lead_tells_something(self.table):
            leader = styled.wrap(leader_line(self.table, width), width)
            lines += leader if len(lines + leader) < most else []
        title = span(rules_of(self.table).goal(self.table).text, BOLD)
        foot = styled.join(filter(None, [place, self.hint("tracks", "all tracks")]))
        is_now = self.table is self.glance.campaign.view
        return Box(
            title, lines, foot, span(time_so_far(self.glance.campaign) if is_now else "", DIM)
        )

    def in_force_box(self, width: int, wished: int, most: int) -> Box:
        lines = self.in_force.lines(width, wished)
        more = self.hint("overview", "more")
        return Box(span("In force", BOLD), styled.at_most(lines, most, width), more)

    # The game's panels

    def offered_panels(self) -> Iterable[panels.Content]:
        """List the game's panels. With room for only one, a seat's own secrets are that one."""
        campaign = self.glance.campaign
        if self.table is not campaign.view or self.glance.last_entry is None:
            return []
        if not self.sides and (own := self.table_secrets()):
            return [panels.Listing("Secrets", own)]
        return panels.panels(
            campaign, with_charts=bool(self.sides) and not is_first_turn(self.table)
        )

    def table_secrets(self) -> list[tuple[str, str]]:
        return rules_of(self.table).own_secrets(self.table, self.glance.campaign.visible)

    def place_panels(self) -> None:
        """Put each panel where there is most room. Only the first is cut to fit."""
        if not self.sides and self.main.room <= self.frames.rows:
            return
        for at, panel in enumerate(self.offered_panels()):
            column = max(self.sides, key=lambda each: each.room, default=self.main)
            room = column.room - self.frames.rows
            if at and column is self.main:
                room -= LEAST_LOG
            is_chart = isinstance(panel, panels.Chart)
            if room < (LEAST_CHART if is_chart else 1):
                return
            width = column.width - self.frames.columns
            lines = panel_lines(panel, self.table, width, min(room, TALLEST_CHART))
            box = Box(span(panel.name, BOLD), lines[:room])
            if len(lines) > room:
                if at or (room < LEAST_PANEL and not self.table_secrets()):
                    continue
                box.foot = self.hint("overview", "the rest")
            column.boxes.append(box)
            column.take(len(box.lines) + self.frames.rows)
            if is_chart:
                return

    def fill(self, column: Column, fillers: Fillers) -> list[Content]:
        """Draw a column's boxes, with fillers after them, down to its foot."""
        width = column.width - self.frames.columns
        while column.room - self.frames.rows >= LEAST_PANEL:
            box = fillers.take(width, column.room - self.frames.rows)
            if box is None:
                break
            column.boxes.append(box)
            column.take(len(box.lines) + self.frames.rows)
        if not column.boxes:
            return [BLANK] * column.room
        *others, last = column.boxes
        lines = [line for box in others for line in self.frames.draw(box, column.width)]
        return lines + self.frames.draw(last, column.width, len(last.lines) + column.room)

    # The log

    def last_entry(self) -> list[Content]:
        """Draw the greeting, or the last entry in full: it can say what to do on the board."""
        campaign, _, number, *_ = self.glance
        if greeting := self.glance.greeting(self.main.width):
            return greeting
        return whole_entry(campaign, number, self.main.width - 1) if number else []

    def earlier_entries(self) -> list[Content]:
        last = self.glance.last_entry or 0
        numbers = range(last - self.main.take(last - 1), last)
        lines = (log.line(self.glance.campaign, number) for number in numbers)
        return [log_row(line, self.main.width - 1, bright=False) for line in lines]


def is_first_turn(table: Table) -> bool:
    return table.turn == table.setup.scenario.first_turn


class AtAGlance(Drawing[Glance]):
    def draw(self, width: int, height: int) -> list[Content]:
        return Layout(self.data, self.key_for, width, height).lines()
