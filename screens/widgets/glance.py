"""The panels that every game's home screen has: the steps, the tracks, this step and the log."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, WARNING, span
from screens.widgets.binding import KeyFor
from screens.widgets.clock import time_played
from screens.widgets.figures import Cell, Figures, shared_figures, shown_tracks
from screens.widgets.log_row import log_row
from screens.widgets.pane import Drawing, Pane
from screens.widgets.steps import outline
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import log, sealed, summary

NUMBER_WIDTH = 7  # of an entry's number in the log
AROUND_CLOCK = 6  # columns of the frame and of spaces, on the line that has the clock
MOST_OWED = 2  # that are listed. Of more, only the first is
LINES_AROUND_NOW = 9  # of a low window: the title, frames, a heading, the log and the keys


class Glance(NamedTuple):
    """A campaign as these panels show it: now, or as it stood after an earlier entry."""

    campaign: Campaign
    table: Table
    last_entry: int
    cell: Cell = ("", "")  # under the cursor


def acting(table: Table) -> Content:
    """Name the factions whose step it is, with the player's name if one person runs them."""
    names = (span(table.name(each), styled.tint(table, each, bold=True)) for each in table.active)
    people = set(map(table.player, table.active))
    person = people.pop() if len(people) == 1 else None
    return styled.line(styled.join(names, ", "), f" ({person})" if person else "")


def leader_line(table: Table, width: int) -> Content:
    leader = span(rules_of(table).leader(table), BOLD)
    whole = styled.line(span("Closest to winning: ", DIM), leader)
    return whole if whole.cell_length <= width else styled.line(span("Closest: ", DIM), leader)


def list_key(key_for: KeyFor) -> str:
    return key_for("procedures") or summary.LIST_KEY


def note_lines(table: Table, key_for: KeyFor, width: int, whole: bool = False) -> list[Content]:
    """Draw what is owed, followed by the standing facts."""
    key = key_for("owed")
    lead = f"! Owed ({key}):" if key else "! Owed:"
    texts, count = summary.first_owed(table, None if whole else MOST_OWED)
    owed = [span(f"{lead} {each}", WARNING) for each in texts]
    standing = [] if table.finished else summary.notes(table, list_key(key_for))
    notes = [span(note) for note in (summary.team_scores(table), *standing) if note]
    if whole:
        return [line for each in owed + notes for line in styled.wrap(each, width, indent=2)]
    if count > MOST_OWED:
        owed[1:] = [span(f"! and {count - 1} more", WARNING)]
    lines = [line for each in owed for line in styled.wrap(each, width, indent=2)]
    return lines + styled.flow(notes, width, " · ")


def step_lines(table: Table, key_for: KeyFor, width: int, most: int = sys.maxsize) -> list[Content]:
    """Draw the step's reminder and advice, and what moving on would do.

    The reminder is cut first.
    """
    pressing = styled.wrap(" ".join(summary.advice(table, list_key(key_for))), width, BOLD)
    if key := key_for("next"):
        said, warnings = summary.upcoming(table)
        if said:
            pressing += styled.wrap(
                styled.line(span(f"{key.capitalize()}:", KEY), f" {said}"), width
            )
        warned = span(" ".join(f"! {each}" for each in warnings), WARNING)
        if warnings and not said:
            warned = styled.line(span(f"{key.capitalize()}:", KEY), " ", warned)
        pressing += styled.wrap(warned, width)
    reminder = styled.at_most(styled.wrap(table.step.remind, width), most - len(pressing), width)
    return styled.at_most(reminder + pressing, most, width)


def step_keys(table: Table, key_for: KeyFor) -> list[Content]:
    """List the keys for this step's procedures, the main one first."""
    own = summary.step_procedure(table)
    hints = []
    unkeyed = []
    for one in summary.step_procedures(table):
        keys = [key_for("step") if one is own else "", summary.shortcut(table, one.id)]
        if one.battle and one is not own:
            keys = [key_for("battle")]
        name = "Battle" if one.battle and one is not own else one.name
        name = f"{name} ✓" if one is own and table.is_ticked(one.counts_as) else name
        if any(keys):
            hints.append(styled.key_hint(" or ".join(filter(None, keys)), name))
        else:
            unkeyed.append(name)
    if table.step.minutes and (key := key_for("countdown")):
        hints.append(styled.key_hint(key, f"{table.step.minutes} min countdown"))
    if unkeyed:
        more = "more" if hints else ", ".join(unkeyed)
        hints.append(styled.key_hint(key_for("procedures"), more))
    return list(dict.fromkeys(hints)) or [styled.key_hint(key_for("next"), "when done")]


class Steps(Pane[Glance]):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.data.table
        way_on = styled.BLANK if table.finished else self.key_hint("next-stage", "end stage")
        self.caption("Sequence", way_on)
        steps = outline(table, unfold_all=False)
        at = next((n for n, each in enumerate(steps) if each.step == table.step), 0)
        return [steps[n].line for n in styled.window(len(steps), at, height)]


class Standings(Pane[Glance]):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.data.table
        cell = self.data.cell
        figures = Figures(table, shown_tracks(table, self.app.size.width), cell, width - 1)
        lines = figures.headings()
        rows = [figures.row(faction) for faction in summary.in_order(table)]
        rows += [line.pad_left(1) for line in shared_figures(table, cell, width - 2)]
        at = next((n for n, row in enumerate(rows) if styled.has_cursor(row)), 0)
        in_view = styled.window(len(rows), at, height - len(lines))
        lines += [rows[n] for n in in_view]

        has_leader = len(lines) < height and not table.finished
        leader = [leader_line(table, width - 2)] if has_leader else []
        room = max(0, height - len(lines) - len(leader))
        notes = note_lines(table, self.key_for, width - 2)
        foot_hints = self.foot_hints(in_view, len(rows), is_cut=len(notes) > room)
        self.caption(self.heading(width), foot_hints)
        notes = styled.at_most(notes, room, width - 2)
        if len(notes) < room:
            notes.insert(0, styled.BLANK)
        notes += [styled.BLANK] * (room - len(notes))
        return lines + [each.pad_left(1) for each in notes + leader]

    def heading(self, width: int) -> Content:
        return span("Tracks", BOLD)

    def foot_hints(self, in_view: range, count: int, is_cut: bool) -> Content:
        more = self.key_hint("overview", "more" if is_cut else "panels")
        ways = [styled.place_note(in_view, count), self.key_hint("tracks", "all tracks"), more]
        return styled.join(filter(None, ways))


class TimedStandings(Standings):
    """The standings, with the time played at the right of the frame's top line."""

    def heading(self, width: int) -> Content:
        name = super().heading(width)
        room = width - name.cell_length - AROUND_CLOCK
        played = time_played(self.data.campaign, room - 1)
        if not played:
            return name
        return styled.line(name, " ", span("─" * (room - len(played)), "$frame"), " ", played)


class Now(Pane[Glance]):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.data.table
        if table.finished:
            self.caption("Game over", self.key_hint("step", "the result"))
            return styled.wrap(summary.verdict(table), width, BOLD)
        step = span(f"Now: {table.step.name}", BOLD)
        title = styled.join(filter(None, [step, acting(table)]), " · ")
        lines = []
        if title.cell_length > width - 2:
            title = step
            lines = styled.wrap(acting(table), width)
        is_live = self.key_for("next")
        ways = styled.flow(step_keys(table, self.key_for), width - 2) if is_live else [styled.BLANK]
        self.caption(title, ways[0])
        most = height - LINES_AROUND_NOW - len(table.setup.holders) - len(lines)
        return lines + step_lines(table, self.key_for, width, max(most, 0 if lines else 1))


class Recent(Drawing[Glance]):
    """The latest entries, or a greeting in their place if there is one."""

    def __init__(
        self,
        source: Callable[[], Glance],
        greeting: Callable[[int], list[Content]] = lambda width: [],
    ) -> None:
        super().__init__(source)
        self.greeting = greeting

    def draw(self, width: int, height: int) -> list[Content]:
        return self.greeting(width) or self.rows(self.data.last_entry, width, height)

    def rows(self, last: int, width: int, count: int) -> list[Content]:
        campaign = self.data.campaign
        newest = self.data.last_entry
        numbers = range(max(0, last - count) + 1, last + 1)
        return [log_row(log.line(campaign, n), width - 1, bright=n == newest) for n in numbers]


class Earlier(Recent):
    """The entries before the last, aligned to the bottom."""

    def draw(self, width: int, height: int) -> list[Content]:
        if self.greeting(width):
            return []
        rows = self.rows(self.data.last_entry - 1, width, height)
        return [styled.BLANK] * (height - len(rows)) + rows


class LastEntry(Recent):
    """The last entry. It may take several lines, since it can say what to do on the board."""

    def draw(self, width: int, height: int) -> list[Content]:
        last = self.data.last_entry
        greeting = self.greeting(width)
        if greeting or not last:
            return greeting
        room = width - NUMBER_WIDTH - 1
        whole = log.line(self.data.campaign, last).text
        shown = sealed.without_turn_up(self.data.campaign, whole)
        said = styled.wrap(shown, room)
        if len(said) < 2 and shown == whole:
            return self.rows(last, width, 1)
        first, *rest = styled.at_most(said, max(1, height // 7), room)
        number = span(f"{last}  ".rjust(NUMBER_WIDTH), DIM)
        return [styled.line(number, first), *(each.pad_left(NUMBER_WIDTH) for each in rest)]
