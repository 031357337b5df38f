"""A campaign's backups, and going back to one."""

from screens.pages.campaigns.copies import CopiesScreen, CopyRow
from screens.text.notices import Notice
from screens.text.styled import DIM
from screens.widgets.binding import bind
from tracker import words
from tracker.campaigns import backups
from tracker.campaigns.backups import Backup


def row(backup: Backup) -> CopyRow:
    name = backup.label if backup.copy else "recovered: the damaged file's whole entries"
    facts = [words.count(backup.entries, "entry", "entries"), backup.when]
    if backup.is_left_behind:
        facts.append("play has gone another way since")
    return CopyRow(name, " · ".join(facts))


class BackupsScreen(CopiesScreen):
    BINDINGS = [bind("enter", "restore", "Go back to it", "restore", id="backups.restore")]
    FOOTER = ["backups.restore", "back", "help"]
    name_in_words = "Backups"

    def start(self, name: str) -> None:
        self.campaign_name = name
        self.found = backups.backups(self.tracker.campaigns.store, name)
        self.list.start(
            f"Backups of {name}", [row(backup) for backup in self.found], "There is none."
        )

    def messages(self) -> list[Notice]:
        about = [Notice("A restore keeps the file that it replaces.", DIM)] if self.found else []
        return super().messages() or about

    def action_restore(self) -> None:
        app = self.tracker
        label = self.found[self.list.place()].label

        def restore() -> None:
            said = backups.restore(app.campaigns.store, self.campaign_name, label)
            self.restored(said)

        self.confirm(f"Put {self.campaign_name} back to {label}?", restore)
