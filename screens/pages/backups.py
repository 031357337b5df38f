"""A campaign's backups."""

from typing import TYPE_CHECKING

from screens import ink
from screens.ink import DIM, Line, span
from screens.page import Key, ListPage
from screens.prompts import Confirm
from tracker import words
from tracker.campaigns import backups

if TYPE_CHECKING:
    from screens.desk import Desk

ABOUT = "Enter goes back to the chosen one. The file that it replaces is kept."


class BackupsPage(ListPage):
    def __init__(self, desk: "Desk", name: str) -> None:
        super().__init__(desk)
        self.name, self.title = name, f"Backups of {name}"
        self.found = backups.backups(desk.campaigns.store, name)

    def count(self) -> int:
        return len(self.found)

    def bindings(self) -> list[Key]:
        return [Key("enter", "Restore it", self.restore, "restore"), *super().bindings()]

    def restore(self) -> None:
        def then() -> None:
            done = backups.restore(self.desk.campaigns.store, self.name, self.found[self.at].label)
            self.desk.back()
            self.desk.tell(done)

        if self.found:
            self.ask(Confirm(f"Put {self.name} back to {self.found[self.at].label}?", then))

    def row(self, at: int, width: int) -> Line:
        each = self.found[at]
        label = each.label if each.path else "recovered: the damaged file's whole entries"
        facts = f"{words.count(each.entries, 'entry', 'entries')} · {each.when}"
        return ink.spread([span(label)], [span(facts, DIM)], width)

    def body(self, width: int, height: int) -> list[Line]:
        listed = self.listed("Backups", width, height - 1, "There is none.")
        return [*listed, [span(f" {ABOUT}", DIM)]]
