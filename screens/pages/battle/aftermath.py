"""A battle that has been applied. It stays until the next key, which it hands on."""

from itertools import takewhile

from textual import events
from textual.app import ComposeResult

from screens.shell import saving
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.forms.procedure import ProcedureScreen, coming_notice
from screens.shell.standing_notices import request_notices
from screens.text.notices import Notice
from screens.text.styled import GOOD
from screens.widgets.binding import Hint, bind
from screens.widgets.board.state import BoardState
from screens.widgets.board.view import BoardView
from tracker.campaigns.campaign import Entry
from tracker.commands.language import Call, Correction
from tracker.corrections.editing import OpenedEntry
from tracker.state import paths
from tracker.state.board import Afterthought, Board
from tracker.views import log
from tracker.views.battles import board_of

AFTERTHOUGHT = "battle.afterthought"


class AftermathScreen(CampaignScreen, inherit_bindings=False):
    BINDINGS = [
        bind("R", "afterthought", "The loser finds no retreat", "no retreat", id=AFTERTHOUGHT)
    ]
    FOOTER = []
    name_in_words = "Battle"
    gives_way_to_battle = True
    entry: Entry

    def __init__(self) -> None:
        super().__init__()
        self.board = BoardView()
        self.afterthoughts: list[Afterthought] = []
        self.coming: list[Notice] = []  # what names the follow-up that waits under it
        self.stays_at: object = None  # where play stands, if it is to close as that moves on

    def start(self, board: Board, is_from_elsewhere: bool = False) -> None:
        """Show the battle of the campaign's last entry, which another terminal may have made."""
        self.stays_at = paths.position(self.table.state) if is_from_elsewhere else None
        under = self.tracker.front
        lead = under.form.lead if isinstance(under, ProcedureScreen) else None
        self.coming = [coming_notice(lead)] if lead else []
        self.show(board, self.campaign.length)

    def show(self, board: Board, number: int) -> None:
        line = log.line(self.campaign, number)
        self.entry = line.entry
        self.afterthoughts = board.afterthoughts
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

    def request_notices(self) -> list[Notice]:
        return request_notices(self.play)

    def hints(self) -> list[Hint]:
        """Return the hints of the screen underneath, whose other keys all work here."""
        own = self.hints_for([AFTERTHOUGHT])
        if self.coming:
            return [("enter", "go on"), *own]
        *_, under = takewhile(lambda screen: screen is not self, self.tracker.open_screens)
        others = (hint for hint in under.hints() if hint[0] not in ("esc", "enter"))
        return [("enter", "close"), *own, *others]

    def takes_enter_after_saving(self) -> bool:
        return True  # it only closes the result

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.afterthoughts) and not self.campaign.viewer.watch

    def action_afterthought(self) -> None:
        """Ask what the players found. A second key corrects the battle to match."""
        by_label = {each.label: each for each in self.afterthoughts}
        names = {label: label for label in by_label}
        self.pick(
            "To correct the battle, press:", names, lambda label: self.correct(by_label[label])
        )

    def correct(self, afterthought: Afterthought) -> None:
        number = self.entry.id
        opened = OpenedEntry(self.campaign, number)
        assert opened.procedure is not None
        texts = {key: text for key, text in (opened.typed | afterthought.inputs).items() if text}
        plan = self.campaign.plan(Correction(number, str(Call(opened.procedure, texts))))

        def saved(entry: Entry) -> None:
            self.coming = []
            if board := board_of(self.campaign, number):
                self.show(board, number)

        saving.accept(self.tracker, plan, saved)

    def on_key(self, event: events.Key) -> None:
        """Close, and put the key back in the queue for the screen underneath."""
        own = self.bindings_by_id().get(AFTERTHOUGHT)
        if own and event.key == own.key:
            return
        event.stop()
        event.prevent_default()
        self.tracker.back()
        if event.key not in ("escape", "enter"):
            self.tracker.gate.queue.appendleft(events.Key(event.key, event.character))
