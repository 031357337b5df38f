"""Deleted campaigns, and bringing one back."""

from time import localtime, strftime

from textual.app import ComposeResult
from textual.widget import Widget

from screens.pages.campaigns.copies import CopyList, CopyRow
from screens.shell.base import TrackerScreen
from screens.widgets.binding import bind
from tracker.campaigns.collection import Copy


def row(copy: Copy) -> CopyRow:
    return CopyRow(copy.label, strftime("last played %Y-%m-%d %H:%M", localtime(copy.time)))


class BinScreen(TrackerScreen):
    BINDINGS = [bind("enter", "bring_back", "Bring it back", "bring back", id="bin.bring-back")]
    FOOTER = ["bin.bring-back", "back", "help"]
    name_in_words = "Bin"

    def __init__(self) -> None:
        super().__init__()
        self.list = CopyList("The bin is empty.")
        self.copies: list[Copy] = []

    def start(self) -> None:
        self.copies = self.tracker.campaigns.binned()
        self.list.start("Deleted campaigns", [row(copy) for copy in self.copies])

    def body(self) -> ComposeResult:
        yield self.list

    def focus_place(self) -> Widget:
        return self.list

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "bring_back" or bool(self.copies)

    def action_bring_back(self) -> None:
        app = self.tracker
        copy = self.copies[self.list.place()]

        def named(typed: str) -> None:
            name = app.campaigns.undelete(copy, typed)
            app.back()
            app.notices.unsaved = ""
            app.notices.tell(f"{name} is back")

        self.ask("Bring it back as:", named, copy.label)
