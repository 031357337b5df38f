"""Deleted campaigns, and bringing one back."""

from time import localtime, strftime

from screens.pages.campaigns.copies import CopiesScreen, CopyRow
from screens.widgets.binding import bind
from tracker.campaigns.collection import Copy


def row(copy: Copy) -> CopyRow:
    return CopyRow(copy.label, strftime("last played %Y-%m-%d %H:%M", localtime(copy.time)))


class BinScreen(CopiesScreen):
    BINDINGS = [bind("enter", "restore", "Bring it back", "bring back", id="bin.bring-back")]
    FOOTER = ["bin.bring-back", "back", "help"]
    name_in_words = "Bin"

    def start(self) -> None:
        self.copies = self.tracker.campaigns.binned()
        self.list.start(
            "Deleted campaigns", [row(copy) for copy in self.copies], "The bin is empty."
        )

    def action_restore(self) -> None:
        app = self.tracker
        copy = self.copies[self.list.place()]

        def named(typed: str) -> None:
            name = app.campaigns.undelete(copy, typed)
            self.restored(f"{name} is back")

        self.ask("Bring it back as:", named, copy.label)
