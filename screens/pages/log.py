"""Every entry, with the working of the chosen one."""

from functools import partial

from screens import ink
from screens.ink import BOLD, DIM, PLAIN, WARNING, Line, span
from screens.page import Key, moved
from screens.pages.playing import PlayPage
from screens.pages.reader import ReaderPage
from tracker import log


def log_row(line: log.Line, width: int, bright: bool = True, struck: str = "") -> Line:
    text = [span(f"{line.entry.id:>5}  ", DIM), span(f"({struck}) " * bool(struck), WARNING)]
    text.append(span(line.text, PLAIN if bright and not struck else DIM))
    changes: Line = []
    for change in line.changes:
        longer = [*changes, span(f"{', ' * bool(changes)}{change}", DIM)]
        if ink.length(text) + ink.length(longer) + 5 > width:
            break
        changes = longer
    changes += [span(" …", DIM)] * (len(changes) < len(line.changes))
    return ink.spread(text, changes, width - 1)


def details(line: log.Line, width: int) -> list[Line]:
    lines = ink.wrap(line.text, width, BOLD)
    lines += ink.flow(([span(change)] for change in line.changes), width, " · ")
    for text in line.entry.warnings:
        lines += ink.wrap(f"! {text}", width, WARNING, 2)
    for text in line.entry.working:
        lines += ink.wrap(text, width, indent=2)
    return lines + ink.wrap(f":{line.command}" * bool(line.command), width, DIM, 1)


class LogPage(PlayPage):
    title = "Log"
    back = 0  # how far the cursor is from the newest entry

    def chosen(self) -> int:
        return max(1, self.campaign.ledger.length - self.back)

    def take(self, key: str) -> bool:
        count = self.campaign.ledger.length
        at = moved(self.chosen() - 1, key, count)
        self.back = self.back if at is None else max(0, count - 1 - at)
        return at is not None

    def bindings(self) -> list[Key]:
        return [Key("enter", "Read the whole entry", self.read, "read"), *super().bindings()]

    def read(self) -> None:
        if self.campaign.ledger.length:
            line = log.line(self.campaign, self.chosen())
            self.desk.open(ReaderPage(self.desk, f"Entry {line.entry.id}", partial(details, line)))

    def body(self, width: int, height: int) -> list[Line]:
        ledger, lower = self.campaign.ledger, max(6, height // 3 + 1)
        if not ledger.length:
            return ink.box("Log", [[span(" Nothing has happened yet.", DIM)]], width, height)
        shown, rows = ink.window(ledger.length, self.chosen() - 1, height - lower - 2), []
        for number in (at + 1 for at in shown):
            line = log.line(self.campaign, number)
            row = log_row(line, width - 4, struck=ledger.fate(line.entry))
            rows.append(ink.marked(row, number == self.chosen(), width - 2))
        line = log.line(self.campaign, self.chosen())
        text = details(line, width - 4)
        more = ink.key_hint("enter", "read on") if len(text) > lower - 2 else None
        return [
            *ink.box("Log", rows, width, height - lower, ink.place_note(shown, ledger.length)),
            *ink.box(log.caption(self.campaign, line.entry), ink.inset(text), width, lower, more),
        ]
