"""What fills the room that a large window has left: the steps to come, and the rules in brief."""

from collections.abc import Iterator
from functools import cached_property

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.glance.boxes import Box
from tracker.rules import sequence
from tracker.state.table import Table

COMING = "Coming up"
RULES = "Rules in brief"
LEAST_OF_A_PASSAGE = 6  # lines, of one that is cut


def passages(table: Table) -> Iterator[tuple[str, str, str]]:
    """Yield a box's title, a heading and a text for each step to come, and then each topic."""
    plan = sequence.plan(table)
    at = plan.index(table.step)
    coming = [] if table.finished else plan[at + 1 :]
    told = {table.step.remind}
    for step in coming:
        yield COMING, sequence.step_title(table, step), "" if step.remind in told else step.remind
        told.add(step.remind)
    for topic in table.setup.game.reference:
        yield RULES, topic.name, topic.text


class Fillers:
    """Hands out the passages in order, so that they run on from one column to the next."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def left(self) -> list[tuple[str, str, str]]:
        return list(passages(self.table))

    def take(self, width: int, height: int) -> Box | None:
        """Fill a box with passages of one kind. The last may be cut."""
        if not self.left:
            return None
        title = self.left[0][0]
        lines: list[Content] = []
        while self.left and self.left[0][0] == title:
            _, heading, text = self.left[0]
            more = styled.wrap(heading, width, BOLD)
            for paragraph in text.splitlines():
                more += [each.pad_left(2) for each in styled.wrap(paragraph, width - 2, DIM)]
            room = height - len(lines)
            if len(more) > room and lines and room < LEAST_OF_A_PASSAGE:
                lines += [styled.BLANK] * room
                break
            lines += styled.at_most(more, room, width)
            del self.left[0]
        return Box(span(title, BOLD), lines)
