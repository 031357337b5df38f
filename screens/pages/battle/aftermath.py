"""A battle that has been applied. It stays until the next key, which it hands on."""

from textual import events
from textual.app import ComposeResult

from screens.shell.campaign_screen import CampaignScreen
from screens.shell.forms.procedure import ProcedureScreen, coming_notice
from screens.text.notices import Notice
from screens.text.styled import GOOD
from screens.widgets.binding import Hint
from screens.widgets.board.state import BoardState
from screens.widgets.board.view import BoardView
from tracker.campaigns.campaign import Entry
from tracker.state import paths
from tracker.state.board import Board
from tracker.views import log


class AftermathScreen(CampaignScreen, inherit_bindings=False):
    FOOTER = []
    name_in_words = "Battle"
    gives_way_to_battle = True
    entry: Entry

    def __init__(self) -> None:
        super().__init__()
        self.board = BoardView()
        self.coming: list[Notice] = []  # what names the follow-up that waits under it
        self.stays_at: object = None  # where play stands, if it is to close as that moves on

    def start(self, board: Board, is_from_elsewhere: bool = False) -> None:
        """Show the battle of the campaign's last entry, which another terminal may have made."""
        self.stays_at = paths.position(self.table.state) if is_from_elsewhere else None
        under = self.tracker.front
        lead = under.form.lead if isinstance(under, ProcedureScreen) else None
        self.coming = [coming_notice(lead)] if lead else []
        line = log.line(self.campaign, self.campaign.length)
        self.entry = line.entry
        changes = list(map(str, line.changes))
        self.board.show(BoardState(self.table, board, is_over=True, changes=changes))

    def is_outdated(self) -> bool:
        """Whether another terminal has undone the battle, or played on."""
        has_moved_on = self.stays_at not in (None, paths.position(self.table.state))
        return has_moved_on or bool(log.fate(self.campaign, self.entry))

    def body(self) -> ComposeResult:
        yield self.board

    def messages(self) -> list[Notice]:
        """Leave out the entry's own message, since the board says the same."""
        notices = [notice for notice in super().messages() if notice.style != GOOD]
        return [*notices, *self.coming]

    def hints(self) -> list[Hint]:
        """Return the hints of the screen underneath, whose other keys all work here."""
        if self.coming:
            return [("enter", "go on")]
        under = self.tracker.open_screens[-2]
        others = (hint for hint in under.hints() if hint[0] not in ("esc", "enter"))
        return [("enter", "close"), *others]

    def takes_enter_after_saving(self) -> bool:
        return True  # it only closes the result

    def on_key(self, event: events.Key) -> None:
        """Close, and put the key back in the queue for the screen underneath."""
        event.stop()
        event.prevent_default()
        self.tracker.back()
        if event.key not in ("escape", "enter"):
            self.tracker.gate.queue.appendleft(events.Key(event.key, event.character))
