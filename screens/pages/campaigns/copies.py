"""The bin and a campaign's backups: lists of copies, any of which can be brought back."""

from collections.abc import Sequence
from time import localtime, strftime

from textual.app import ComposeResult
from textual.content import Content

from screens.shell.base import TrackerScreen
from screens.text import styled
from screens.text.notices import Notice
from screens.text.styled import DIM, span
from screens.widgets.binding import bind
from screens.widgets.long_list import LongList
from tracker import words
from tracker.campaigns import backups
from tracker.campaigns.backups import Backup
from tracker.campaigns.collection import Copy


class CopyList(LongList):
    ITEM_HEIGHT = 2
    rows: Sequence[tuple[str, str]] = ()  # each a name and its facts

    def start(self, heading: str, rows: list[tuple[str, str]], if_empty: str) -> None:
        self.if_empty = if_empty
        self.heading = heading
        self.rows = rows
        self.go_to(0)

    def count(self) -> int:
        return len(self.rows)

    def item(self, at: int, width: int) -> list[Content]:
        name, facts = self.rows[at]
        return [styled.fit(span(name), width), span(f"  {facts}", DIM)]


class CopiesScreen(TrackerScreen):
    """A subclass fills `list` in its `start`, and gives `action_restore`."""

    def __init__(self) -> None:
        super().__init__()
        self.list = CopyList()
        self.main_widget = self.list

    def body(self) -> ComposeResult:
        yield self.list

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "restore" or bool(self.list.rows)

    def restored(self, said: str) -> None:
        self.tracker.back()
        self.tracker.notices.unsaved = ""
        self.tracker.notices.tell(said)


def bin_row(copy: Copy) -> tuple[str, str]:
    return copy.label, strftime("last played %Y-%m-%d %H:%M", localtime(copy.time))


class BinScreen(CopiesScreen):
    BINDINGS = [
        bind("enter", "restore", "Bring the campaign back", "bring back", id="bin.bring-back")
    ]
    FOOTER = ["bin.bring-back", "back", "help"]
    name_in_words = "Bin"

    def start(self) -> None:
        self.copies = self.tracker.campaigns.binned()
        self.list.start(
            "Deleted campaigns", [bin_row(copy) for copy in self.copies], "The bin is empty."
        )

    def action_restore(self) -> None:
        app = self.tracker
        copy = self.copies[self.list.place()]

        def named(typed: str) -> None:
            name = app.campaigns.undelete(copy, typed)
            self.restored(f"{name} is back")

        self.ask("Bring it back as:", named, copy.label)


def backup_row(backup: Backup) -> tuple[str, str]:
    name = backup.label if backup.copy else "what can be saved from the damaged file"
    facts = [words.count(backup.entries, "entry", "entries"), backup.when]
    if backup.is_left_behind:
        facts.append("has moves that the campaign no longer has")
    return name, " · ".join(facts)


class BackupsScreen(CopiesScreen):
    BINDINGS = [bind("enter", "restore", "Go back to this backup", "restore", id="backups.restore")]
    FOOTER = ["backups.restore", "back", "help"]
    name_in_words = "Backups"

    def start(self, name: str) -> None:
        self.campaign_name = name
        self.found = backups.backups(self.tracker.campaigns.store, name)
        self.list.start(
            f"Backups of {name}",
            [backup_row(backup) for backup in self.found],
            "There are no backups yet.",
        )

    def messages(self) -> list[Notice]:
        about = (
            [Notice("Going back loses nothing: the present game is kept as a backup.", DIM)]
            if self.found
            else []
        )
        return super().messages() or about

    def action_restore(self) -> None:
        app = self.tracker
        label = self.found[self.list.place()].label

        def restore() -> None:
            said = backups.restore(app.campaigns.store, self.campaign_name, label)
            self.restored(said)

        self.confirm(f"Put {self.campaign_name} back to {label}?", restore)
