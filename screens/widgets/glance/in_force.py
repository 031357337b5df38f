"""Draws what is in force: the to-dos, and the game's notes on wars, deals and the like."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import DIM, PLAIN, WARNING, span
from screens.widgets.binding import KeyFor
from tracker.rules.game import Note, rules_of
from tracker.state.table import Table
from tracker.views import summary

ALARM = "!"
BETWEEN_ITEMS = " · "
BETWEEN_GROUPS = " │ "
INDENT = 2
LONGEST_LABEL = 12  # that gets a column to itself


def extend_last(lines: list[Content], gap: str, item: Content, width: int) -> bool:
    """Add an item to the last line if it fits there, and say whether it did."""
    if not lines:
        return False
    longer = styled.join([lines[-1].rstrip(), item], gap)
    if longer.cell_length <= width:
        lines[-1] = longer
    return longer.cell_length <= width


class InForce:
    """Groups the notes by label, and lays them out as loosely as the room allows."""

    def __init__(self, table: Table, key_for: KeyFor) -> None:
        self.tints = {table.name(each): styled.tint(table, each) for each in table.factions}
        key = key_for("owed")
        self.to_do_label = f"To do ({key})" if key else "To do"
        self.may_run_on = False  # one group after another, when room is short
        self._layouts: dict[int, list[list[Content]]] = {}  # by width
        self.groups: dict[str, list[Content]] = {}
        for text in summary.to_do_texts(table):
            self.add(self.to_do_label, text, WARNING)
        if scores := summary.team_scores(table):
            self.add("", scores, PLAIN)
        list_key = key_for("procedures") or summary.LIST_KEY
        for each in [] if table.finished else rules_of(table).notes(table):
            note = Note(each) if isinstance(each, str) else each
            text = summary.with_keys(table, Note(note.text, note.procedure), list_key)
            if text.startswith(f"{ALARM} "):
                self.add(ALARM, text.removeprefix(f"{ALARM} "), WARNING)
            else:
                self.add(note.label, text, PLAIN)

    def add(self, label: str, text: str, style: str) -> None:
        self.groups.setdefault(label, []).append(span(text, style))

    def label(self, text: str) -> Content:
        is_pressing = text in (ALARM, self.to_do_label)
        return span(text, WARNING if is_pressing else self.tints.get(text, DIM))

    def lines(self, width: int, wished: int = 0) -> list[Content]:
        """Give the loosest layout that has at most the wished lines, or else the shortest."""
        if width not in self._layouts:
            self._layouts[width] = [self.in_columns(width, each) for each in (True, False)]
        layouts = self._layouts[width]
        if self.may_run_on and len(layouts[-1]) > wished:
            layouts = [*layouts, self.run_on(width)]
        return next((each for each in layouts if len(each) <= wished), min(layouts, key=len))

    def in_columns(self, width: int, one_to_a_line: bool) -> list[Content]:
        """Put the labels in a column. Notes with no label, and alarms, start at the left."""
        lengths = {label: span(label).cell_length for label in self.groups}
        longest = min(LONGEST_LABEL, width // 3 - 1)
        indent = max((each for each in lengths.values() if each <= longest), default=0) + 2
        lines = []
        for label, items in self.groups.items():
            own_indent = {"": 0, ALARM: 2}.get(label, max(indent, lengths[label] + 2))
            room = width - own_indent
            if one_to_a_line:
                parts = styled.stack(items, room, indent=1)
            else:
                parts = styled.flow(items, room, BETWEEN_ITEMS)
            first, *rest = parts
            lines.append(styled.line(styled.fit(self.label(label), own_indent), first))
            lines += [part.pad_left(own_indent) for part in rest]
        return lines

    def run_on(self, width: int) -> list[Content]:
        """Let a group follow another on its line if it fits whole. Else it hangs from its label."""
        lines: list[Content] = []
        for label, (first, *rest) in self.groups.items():
            colon = " " if label == ALARM else ": "
            lead = styled.line(self.label(label), colon, first) if label else first
            whole = styled.join([lead, *rest], BETWEEN_ITEMS)
            if extend_last(lines, BETWEEN_GROUPS, whole, width):
                continue
            lines += styled.wrap(lead, width, indent=INDENT)
            for item in rest:
                if not extend_last(lines, BETWEEN_ITEMS, item, width):
                    lines += [part.pad_left(INDENT) for part in styled.wrap(item, width - INDENT)]
        return lines

    def count_later_to_dos(self) -> None:
        """Keep the first to-do and count the rest, which have a page of their own."""
        to_dos = self.groups.get(self.to_do_label, [])
        if len(to_dos) > 2:
            to_dos[1:] = [span(f"and {len(to_dos) - 1} more", WARNING)]
            self._layouts.clear()
