"""The turn's steps as lines, for the Sequence screen."""

from itertools import groupby
from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from tracker.rules import sequence
from tracker.state.setup import Step
from tracker.state.table import Table


class StepLine(NamedTuple):
    step: Step | None  # a stage's heading stands for none
    line: Content


def outline(table: Table) -> list[StepLine]:
    """Draw each step of the turn under its stage, marking those done and the present one."""
    plan = sequence.plan(table)
    now = len(plan) if table.finished else plan.index(table.step)
    now_style = styled.tint(table, table.active[0], bold=True) if table.active else BOLD

    def mark(at: int, name: str, indent: str = "") -> Content:
        if at == now:
            return span(f"{indent}● {name}", now_style)
        return span(f"{indent}✓ {name}", DIM) if at < now else span(f"{indent}  {name}")

    lines = []
    for _, group in groupby(enumerate(plan), key=lambda pair: pair[1].stage):
        steps = list(group)
        start, first = steps[0]
        end = steps[-1][0]
        name = table.rules.stage_name(table, first)
        if first.id == first.stage:
            lines.append(StepLine(first, mark(start, name)))
        else:
            lines.append(StepLine(None, span(f"▾ {name}", DIM if end < now else BOLD)))
            lines += [StepLine(step, mark(at, step.name, "  ")) for at, step in steps]
    return lines
