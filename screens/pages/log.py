"""Every entry, with the working of the chosen one."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from screens import ink
from screens.ink import BOLD, DIM, PLAIN, WARNING, Line, span
from screens.page import Key, moved
from screens.pages.playing import PlayPage
from screens.pages.reader import ReaderPage
from screens.prompts import Ask, Confirm, Pick
from tracker import words
from tracker.errors import Refusal
from tracker.views import log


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
    only = log.Filter()
    held = 0  # the entry under the cursor; 0 follows the newest
    _passed: tuple[object, int, list[int]] = None, 0, []  # for which filter, up to which entry

    def numbers(self) -> Sequence[int]:
        campaign, length = self.campaign, self.campaign.ledger.length
        if self.only == log.Filter():
            return range(1, length + 1)
        key = self.only, campaign.viewer, campaign.ledger.document
        seen, passed = self._passed[1:] if self._passed[0] == key else (0, [])
        passed += [n for n in range(seen + 1, length + 1) if self.only.passes(campaign, n)]
        self._passed = key, length, passed
        return passed

    def place(self) -> int:
        numbers = self.numbers()
        return min(len(numbers) - 1, bisect_left(numbers, self.held) if self.held else len(numbers))

    def chosen(self) -> log.Line:
        if not self.numbers():
            raise Refusal("There is no entry here.")
        return log.line(self.campaign, self.numbers()[self.place()])

    def take(self, key: str) -> bool:
        numbers = self.numbers()
        if (at := moved(self.place(), key, len(numbers))) is not None:
            self.held = numbers[at] if at < len(numbers) - 1 else 0
        return at is not None

    def bindings(self) -> list[Key]:
        return [
            Key("enter", "Read the whole entry", self.read, "read"),
            Key("f", "Filter by faction, turn or track", self.filter, "filter"),
            Key("/", "Filter by text", partial(self.filter_by, "text"), "find"),
            Key("h", "The table as it stood then", self.history, "history"),
            Key("x", "Void the entry", self.void, "void"),
            Key("e", "Amend the entry", self.amend, "amend"),
            *super().bindings(),
        ]

    def read(self) -> None:
        line = self.chosen()
        self.desk.open(
            ReaderPage(
                self.desk,
                f"Entry {line.entry.id} · {log.caption(self.campaign, line.entry)}",
                partial(details, line),
            )
        )

    def history(self) -> None:
        self.desk.routes.history(self.chosen().entry.id)

    def void(self) -> None:
        line = self.chosen()
        question = f"Void entry {line.entry.id}, and keep those after it? {line.text}"
        self.ask(Confirm(question, lambda: self.perform(f"void {line.entry.id}")))

    def amend(self) -> None:
        line = self.chosen()
        number = line.entry.id
        self.ask(
            Ask(f"Amend {number} to:", lambda x: self.perform(f"amend {number} {x}"), line.command)
        )

    def filter(self) -> None:
        kinds = {"faction": "Faction", "turn": self.table.setup.game.turn_name, "track": "Track"}
        self.ask(Pick("Filter by:", kinds | {"clear": "Clear"}, self.filter_by))

    def filter_by(self, kind: str) -> None:
        table = self.table

        def narrow(value: str) -> None:
            turn = kind == "turn" and words.whole_number(value or "0", "That")
            change: dict[str, Any] = {kind: turn if kind == "turn" else value.strip()}
            self.only, self.held = replace(self.only, **change), 0

        if kind == "clear":
            self.only = log.Filter()
        elif kind == "faction":
            self.ask(Pick("Only:", {each: table.name(each) for each in table.factions}, narrow))
        elif kind == "track":
            self.ask(Pick("Only:", {k: x.name for k, x in table.setup.tracks.items()}, narrow))
        else:
            self.ask(Ask(f"{table.setup.game.turn_name}:" if kind == "turn" else "Find:", narrow))

    def body(self, width: int, height: int) -> list[Line]:
        numbers, at, lower = self.numbers(), self.place(), max(6, height // 3 + 1)
        title = f"Log: {self.only.describe(self.table)}".removesuffix(": ")
        if not numbers:
            empty = (
                "Nothing has happened yet."
                if title == "Log"
                else "No entry matches. Keys f c clear it."
            )
            return ink.box(title, [[span(f" {empty}", DIM)]], width, height)
        shown, rows = ink.window(len(numbers), at, height - lower - 2), []
        for place in shown:
            line = log.line(self.campaign, numbers[place])
            row = log_row(line, width - 4, struck=self.campaign.ledger.fate(line.entry))
            rows.append(ink.marked(row, place == at, width - 2))
        line = self.chosen()
        text = details(line, width - 4)
        more = ink.key_hint("enter", "read on") if len(text) > lower - 2 else None
        return [
            *ink.box(title, rows, width, height - lower, ink.place_note(shown, len(numbers))),
            *ink.box(log.caption(self.campaign, line.entry), ink.inset(text), width, lower, more),
        ]
