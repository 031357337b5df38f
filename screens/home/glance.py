"""The four parts of the home screen that every game has."""

from typing import Protocol

from textual.content import Content

from screens import text
from screens.home.figures import Figures
from screens.home.steps import outline
from screens.text import BOLD, DIM, KEY, WARNING, span
from screens.track_keys import Cell
from screens.widgets.lines import Lines
from screens.widgets.log_row import log_row
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import log, summary


class Glanced(Protocol):
    """The screen that they are on: the home screen, or one that shows the table as it was."""

    campaign: Campaign
    cell: Cell

    @property
    def table(self) -> Table: ...

    def key_for(self, binding_id: str) -> str: ...

    def last_entry(self) -> int: ...

    def greeting(self, width: int) -> list[Content]:
        """What stands in place of the log, if anything."""


class Part(Lines):
    def __init__(self, owner: Glanced, classes: str | None = "panel") -> None:
        super().__init__(classes=classes)
        self.owner = owner

    def key_hint(self, binding_id: str, does: str) -> Content:
        key = self.owner.key_for(binding_id)
        return text.key_hint(key, does) if key else text.BLANK


class Steps(Part):
    def draw(self, width: int, height: int) -> list[Content]:
        self.caption("Sequence", self.key_hint("next-stage", "end stage"))
        table = self.owner.table
        steps = outline(table, unfold_all=False)
        at = next((n for n, each in enumerate(steps) if each.step == table.step), 0)
        return [steps[n].line for n in text.window(len(steps), at, height)]


class Standings(Part):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.owner.table
        cell = self.owner.cell
        self.caption("Tracks", self.key_hint("tracks", "all tracks"))
        figures = Figures(table, summary.home_tracks(table), cell, width - 1)
        factions = summary.in_order(table)
        at = factions.index(cell[0]) if cell[0] in factions else 0
        rows = [figures.row(factions[n]) for n in text.window(len(factions), at, height - 1)]
        lines = [figures.heading(), *rows]
        leader = self.leader(table) if len(lines) < height else []
        room = height - len(lines) - len(leader)
        notes = text.at_most(self.notes(table, width - 2), room, width - 2)
        if len(notes) < room:
            notes.insert(0, text.BLANK)
        notes += [text.BLANK] * (room - len(notes))
        return lines + [each.pad_left(1) for each in notes + leader]

    def notes(self, table: Table, width: int) -> list[Content]:
        key = self.owner.key_for("owed")
        lead = f"! Owed ({key}):" if key else "! Owed:"
        owed = [span(f"{lead} {item.text}", WARNING) for item in summary.owed(table)]
        if len(owed) > 2:
            owed[1:] = [span(f"! and {len(owed) - 1} more", WARNING)]
        return owed + text.flow(map(span, summary.notes(table)), width, " · ")

    def leader(self, table: Table) -> list[Content]:
        if table.finished:
            return []
        return [
            text.line(span("Closest to winning: ", DIM), span(rules_of(table).leader(table), BOLD))
        ]


class Now(Part):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.owner.table
        if table.finished:
            self.caption("Game over")
            return text.wrap(summary.verdict(table), width, BOLD)
        self.caption(self.title(table), self.way_in(table))
        lines = text.wrap(table.step.remind, width)
        lines += text.wrap(" ".join(summary.advice(table)), width, BOLD)
        return lines + self.upcoming(table, width)

    def upcoming(self, table: Table, width: int) -> list[Content]:
        key = self.owner.key_for("next")
        if not key:
            return []
        said, warnings = summary.upcoming(table)
        lines = []
        if said:
            whole = text.line(span(f"{key.capitalize()}:", KEY), f" {said}")
            lines += text.at_most(text.wrap(whole, width), 2, width)
        warned = text.wrap(" ".join(f"! {each}" for each in warnings), width, WARNING)
        return lines + text.at_most(warned, 1, width)

    def title(self, table: Table) -> Content:
        step = span(f"Now: {table.step.name}", BOLD)
        if not table.active:
            return step
        names = (span(table.name(each), text.tint(table, each, bold=True)) for each in table.active)
        people = set(map(table.player, table.active))
        person = people.pop() if len(people) == 1 else None
        who = text.line(text.join(names, ", "), f" ({person})" if person else "")
        return text.join([step, who], " · ")

    def way_in(self, table: Table) -> Content:
        one = summary.step_procedure(table)
        key = self.owner.key_for("step")
        if one is None or not key:
            return text.BLANK
        if shortcut := summary.shortcut(table, one.id):
            key = f"{key} or {shortcut}"
        return text.key_hint(key, f"{one.name} ✓" if table.did(one.id) else one.name)


class Recent(Part):
    def __init__(self, owner: Glanced) -> None:
        super().__init__(owner, classes=None)

    def draw(self, width: int, height: int) -> list[Content]:
        if greeting := self.owner.greeting(width):
            return greeting
        last = self.owner.last_entry()
        numbers = range(max(0, last - height) + 1, last + 1)
        campaign = self.owner.campaign
        return [log_row(log.line(campaign, n), width - 1, bright=n == last) for n in numbers]
