"""The turn's steps as lines, for the home screen and the Sequence page."""

from itertools import groupby

from screens.ink import BOLD, DIM, PLAIN, Line, span
from screens.pages.playing import color
from tracker.rules import sequence
from tracker.state.setup import Step
from tracker.state.table import Table


def outline(table: Table, unfold_all: bool) -> list[tuple[Step | None, Line]]:
    """Each line with the step that it stands for. A stage's heading stands for none."""
    plan = sequence.plan(table)
    now = len(plan) if table.finished else plan.index(table.step)
    tint = color(table, table.active[0]) if table.active else PLAIN
    lines: list[tuple[Step | None, Line]] = []

    def mark(at: int, name: str, indent: str = "") -> Line:
        if at == now:
            return [span(f"{indent}▶ {name}", BOLD + tint)]
        return [span(f"{indent}✓ {name}", DIM) if at < now else span(f"{indent}  {name}")]

    for _, group in groupby(enumerate(plan), key=lambda pair: pair[1].stage):
        steps = list(group)
        (at, first), last = steps[0], steps[-1][0]
        name = table.rules.stage_name(table, first)
        if first.id == first.stage or not (unfold_all or at <= now <= last):
            lines.append((first, mark(at, name)))
        else:
            lines.append((None, [span(f"▾ {name}", DIM if last < now else BOLD)]))
            lines += [(step, mark(n, step.name, "  ")) for n, step in steps]
    return lines
