"""Draws the scores, with what is in force beside them or, if that is long, below them."""

from functools import cached_property

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import KeyFor
from screens.widgets.figures import Cell, Scores, leader_line
from screens.widgets.glance.boxes import Box, Frames, hint, side_by_side
from screens.widgets.glance.in_force import InForce
from tracker import words
from tracker.rules.game import rules_of
from tracker.rules.name_checks import in_use
from tracker.state.table import Table
from tracker.views import summary

NARROWEST_IN_FORCE = 32  # of its box, beside the scores
MOST_BLANK_LINES = 2  # below the scores, to make room beside them


class Standings:
    """The standings in a small window, with no frames or titles."""

    frame_rows = 0
    frame_columns = 2

    def __init__(self, table: Table, cell: Cell, key_for: KeyFor, width: int) -> None:
        self.table = table
        self.key_for = key_for
        self.width = width
        self.inside = width - self.frame_columns
        self.scores = Scores(table, cell)
        self.in_force = InForce(table, key_for)
        self.more = hint(key_for, "overview", "more")

    def rows_for_scores(self) -> int:
        return self.scores.height(self.inside) + self.frame_rows

    def rows_below_scores(self) -> int:
        lines = self.in_force.lines(self.inside)
        return len(lines) + self.frame_rows if lines else 0

    def rows(self) -> int:
        """Count the rows that it needs to show everything."""
        return self.rows_for_scores() + self.rows_below_scores()

    def least_rows(self) -> int:
        """Count the rows that it needs if what is in force goes without a frame of its own."""
        return min(self.rows(), self.rows_for_scores() + len(self.in_force.lines(self.inside)))

    def rows_before_a_new_rule(self) -> int:
        """Count the rows that it keeps even from a rule that the players have not seen yet."""
        return self.rows_for_scores() + min(1, self.rows_below_scores())

    def tighten(self, room: int) -> None:
        """Set what is in force more tightly, as far as is needed to fit the room."""
        if self.rows() > room:
            self.in_force.may_run_on = True
        if self.rows() > room:
            self.in_force.count_later_to_dos()

    def make_way(self, room: int) -> int:
        """Fit the room as nearly as can be with nothing cut. Return the rows that this takes."""
        if self.rows() > room:
            self.in_force.may_run_on = True
        return max(room, self.rows_uncut())

    def rows_uncut(self) -> int:
        return self.least_rows()

    def lines(self, room: int, corner: str) -> list[Content]:
        scores, _ = self.scores.lines(self.inside, room)
        room -= len(scores)
        in_force = self.in_force.lines(self.inside, room // 2)
        if len(in_force) > room > 0:
            width = self.inside - self.more.cell_length - 1
            *in_force, cut = styled.at_most(in_force, room, width)
            in_force.append(styled.line(cut, " ", self.more))
        return [each.pad_left(1) for each in scores + in_force[:room]]


class FramedStandings(Standings):
    frames = Frames()
    frame_rows = Frames.rows
    frame_columns = Frames.columns

    @cached_property
    def scores_width(self) -> int:
        """The width of the scores' box, for when what is in force is beside it."""
        widest = max(self.inside - NARROWEST_IN_FORCE, self.inside // 2)
        return self.scores.good_width(widest) + self.frame_columns

    def rows_side_by_side(self) -> int | None:
        """Count the rows of the two boxes side by side. None if they are better stacked."""
        left = self.scores_width - self.frame_columns
        if not (self.in_force.groups and self.scores.fits(left)):
            return None
        scores = self.scores.height(left)
        in_force = len(self.in_force.lines(self.inside - self.scores_width))
        if in_force > scores + MOST_BLANK_LINES:
            return None
        return max(scores, in_force) + self.frame_rows

    def rows(self) -> int:
        return self.rows_side_by_side() or super().rows()

    def rows_uncut(self) -> int:
        return self.rows_side_by_side() or self.least_rows()

    def rows_before_a_new_rule(self) -> int:
        return self.rows()

    def lines(self, room: int, corner: str) -> list[Content]:
        if self.rows_side_by_side():
            return self.side_by_side(room - self.frame_rows, corner)
        return self.stacked(room - self.frame_rows, corner)

    def side_by_side(self, room: int, corner: str) -> list[Content]:
        width = self.scores_width
        scores = self.scores_box(width - self.frame_columns, room, room - 1, corner)
        in_force = self.in_force_box(self.inside - width, len(scores.lines), room)
        height = max(len(scores.lines), len(in_force.lines))
        right = self.frames.draw(in_force, self.width - width, height)
        return side_by_side(self.frames.draw(scores, width, height), width, right)

    def stacked(self, room: int, corner: str) -> list[Content]:
        below = self.rows_below_scores()
        scores = self.scores_box(self.inside, room, room - below - 1, corner)
        room -= len(scores.lines)
        if below > room:  # sharing the scores' frame saves two rows
            scores.lines += self.in_force_box(self.inside, room, room).lines
            scores.foot = styled.join(filter(None, [scores.foot, self.more]))
        lines = self.frames.draw(scores, self.width)
        if 0 < below <= room:
            room -= self.frame_rows
            lines += self.frames.draw(self.in_force_box(self.inside, room // 3, room), self.width)
        return lines

    def scores_box(self, width: int, most: int, most_with_leader: int, corner: str) -> Box:
        lines, place = self.scores.lines(width, most)
        if summary.lead_tells_something(self.table):
            with_leader = lines + styled.wrap(leader_line(self.table, width), width)
            if len(with_leader) <= most_with_leader:
                lines = with_leader
        title = span(rules_of(self.table).goal(self.table).text, BOLD)
        tracks = hint(self.key_for, "tracks", "all tracks")
        titles = dict.fromkeys(words.plural(each.noun) for each in in_use(self.table).values())
        label = rules_of(self.table).ledger_name.lower() or f"{words.series(titles)} by name"
        by_name = hint(self.key_for, "named", label)
        for way in (by_name, hint(self.key_for, "named", "names") if titles else None, None):
            foot = styled.join(filter(None, [place, way, tracks]))
            if foot.cell_length <= width:
                break
        return Box(title, lines, foot, span(corner, DIM))

    def in_force_box(self, width: int, wished: int, most: int) -> Box:
        lines = styled.at_most(self.in_force.lines(width, wished), most, width)
        return Box(span("In force", BOLD), lines, self.more)
