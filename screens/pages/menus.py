"""Lists to choose from: all of a game's procedures, and what is owed."""

from functools import lru_cache

from screens import ink
from screens.editor import Editor
from screens.ink import BOLD, DIM, KEY, Line, span
from screens.page import Key, ListPage, Page
from screens.pages.playing import PlayPage
from tracker import words
from tracker.errors import Refusal
from tracker.rules.general import procedures
from tracker.rules.procedure import Procedure
from tracker.state.table import Table
from tracker.views import summary


class ProceduresPage(ListPage, PlayPage):
    title = "Procedures"
    typed = ""

    def found(self) -> list[Procedure]:
        return self._found(self.table, self.typed)

    @staticmethod
    @lru_cache(maxsize=1)
    def _found(table: Table, typed: str) -> list[Procedure]:
        known, word = procedures(table), words.fold(typed)
        first = words.matches(typed, {key: one.name for key, one in known.items()})
        named = [key for key, one in known.items() if f"-{word}" in words.fold(f"x {one.name}")]
        rest = [key for key, one in known.items() if f"-{word}" in words.fold(f"x {one.help}")]
        return [known[key] for key in dict.fromkeys([*first, *named, *rest])]

    def count(self) -> int:
        return len(self.found())

    def take(self, key: str) -> bool:
        editor = Editor(self.typed)
        if super().take(key):
            return True
        if typed := key != "?" and editor.press(key):
            self.typed, self.at = editor.text[:40], 0
        return typed

    def bindings(self) -> list[Key]:
        usable = [key for key in Page.bindings(self) if key.key != "q"]
        return [Key("enter", "Open the chosen one", self.open, "open"), *usable]

    def hints(self) -> list[tuple[str, str]]:
        return [("type", "to search"), ("↑↓", "choose"), *super().hints()]

    def open(self) -> None:
        for one in self.found()[self.at : self.at + 1]:
            self.desk.home()
            self.desk.routes.procedure(one)

    def row(self, at: int, width: int) -> Line:
        one = self.found()[at]
        return [
            span(f"{summary.shortcut(self.table, one.id) or ' '}  ", KEY),
            span(f"{one.name:<40}"),
            span(f":{one.id}", DIM),
        ]

    def body(self, width: int, height: int) -> list[Line]:
        found = self.found()
        about = found[self.at].help if self.at < len(found) else "No procedure mentions that."
        title = [span("Procedures: ", BOLD), *Editor(self.typed).draw(42)]
        return [
            *self.listed(title, width, height - 4),
            *ink.box("", ink.inset(ink.wrap(about, width - 4)), width, 4),
        ]


class OwedPage(ListPage, PlayPage):
    title = "Owed"

    def count(self) -> int:
        return len(summary.owed(self.table))

    def bindings(self) -> list[Key]:
        return [
            Key("enter", "Settle it", self.settle, "settle"),
            Key("x", "Dismiss it", lambda: self.dismiss(self.chosen().key), "dismiss"),
            Key("X", "Dismiss all", lambda: self.dismiss("all"), "dismiss all"),
            *super().bindings(),
        ]

    def shown(self) -> None:
        if not self.count():
            self.desk.back()

    def chosen(self) -> summary.Owed:
        items = summary.owed(self.table)
        if not items:
            raise Refusal("Nothing is owed.")
        return items[min(self.at, len(items) - 1)]

    def settle(self) -> None:
        item = self.chosen()
        one = procedures(self.table).get(item.procedure)
        if one is None:
            raise Refusal("Change the tracks by hand for this one, then dismiss it with x.")
        self.desk.routes.procedure(one, item.inputs)

    def dismiss(self, key: str) -> None:
        self.perform(f"dismiss item={key}")
        if not summary.owed(self.table):
            self.desk.home()

    def row(self, at: int, width: int) -> Line:
        return [span(summary.owed(self.table)[at].text)]

    def body(self, width: int, height: int) -> list[Line]:
        listed = self.listed("Owed", width, height - 4, "Nothing is owed.")
        whole = ink.wrap(self.chosen().text if self.count() else "", width - 4)
        return listed + ink.box("", ink.inset(whole), width, 4)
