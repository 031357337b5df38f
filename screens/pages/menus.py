"""Lists to choose from: all of a game's procedures, and what is owed."""

from screens import ink
from screens.editor import Editor
from screens.ink import BOLD, DIM, KEY, Line, span
from screens.page import Key, Page, moved
from screens.pages.playing import PlayPage
from tracker import glance, words
from tracker.errors import Refusal
from tracker.general import procedures
from tracker.procedure import Procedure


class ProceduresPage(PlayPage):
    title = "Procedures"
    at = 0
    typed = ""

    def found(self) -> list[Procedure]:
        known, word = procedures(self.table), words.fold(self.typed)
        first = words.matches(self.typed, {key: one.name for key, one in known.items()})
        named = [key for key, one in known.items() if f"-{word}" in words.fold(f"x {one.name}")]
        rest = [key for key, one in known.items() if f"-{word}" in words.fold(f"x {one.help}")]
        return [known[key] for key in dict.fromkeys([*first, *named, *rest])]

    def take(self, key: str) -> bool:
        editor = Editor(self.typed)
        if (at := moved(self.at, key, len(self.found()))) is not None:
            self.at = at
        elif key != "?" and editor.press(key):
            self.typed, self.at = editor.text[:40], 0
        else:
            return False
        return True

    def bindings(self) -> list[Key]:
        usable = [key for key in Page.bindings(self) if key.key != "q"]
        return [Key("enter", "Open the chosen one", self.open, "open"), *usable]

    def hints(self) -> list[tuple[str, str]]:
        return [("type", "to search"), ("↑↓", "choose"), *super().hints()]

    def open(self) -> None:
        for one in self.found()[self.at : self.at + 1]:
            self.desk.home()
            self.desk.routes.procedure(one)

    def body(self, width: int, height: int) -> list[Line]:
        found = self.found()
        shown, rows = ink.window(len(found), self.at, height - 6), []
        for at in shown:
            one = found[at]
            row = [
                span(f"{one.key or ' '}  ", KEY),
                span(f"{one.name:<40}"),
                span(f":{one.id}", DIM),
            ]
            rows.append(ink.marked(row, at == self.at, width - 2))
        about = found[self.at].help if self.at < len(found) else "No procedure mentions that."
        title = [span("Procedures: ", BOLD), *Editor(self.typed).draw(42)]
        return [
            *ink.box(title, rows, width, height - 4, ink.place_note(shown, len(found))),
            *ink.box("", ink.inset(ink.wrap(about, width - 4)), width, 4),
        ]


class OwedPage(PlayPage):
    title = "Owed"
    at = 0

    def take(self, key: str) -> bool:
        at = moved(self.at, key, len(glance.owed(self.table)))
        self.at = self.at if at is None else at
        return at is not None

    def bindings(self) -> list[Key]:
        return [
            Key("enter", "Settle it", self.settle, "settle"),
            Key("x", "Dismiss it", lambda: self.dismiss(self.chosen().key), "dismiss"),
            Key("X", "Dismiss all", lambda: self.dismiss("all"), "dismiss all"),
            *super().bindings(),
        ]

    def chosen(self) -> glance.Owed:
        items = glance.owed(self.table)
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
        if not glance.owed(self.table):
            self.desk.home()

    def body(self, width: int, height: int) -> list[Line]:
        items = glance.owed(self.table)
        self.at = max(0, min(self.at, len(items) - 1))
        shown = ink.window(len(items), self.at, height - 6)
        rows = [ink.marked([span(items[n].text)], n == self.at, width - 2) for n in shown]
        whole = ink.wrap(items[self.at].text if items else "Nothing is owed.", width - 4)
        return [
            *ink.box("Owed", rows, width, height - 4, ink.place_note(shown, len(items))),
            *ink.box("", ink.inset(whole), width, 4),
        ]
