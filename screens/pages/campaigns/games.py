"""The games of the club's record, where one can be left out, entered, corrected or removed."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from screens.shell.base import TrackerScreen
from screens.text import styled
from screens.text.notices import Notice
from screens.text.styled import BOLD, DIM, WARNING, span
from screens.widgets.binding import bind
from screens.widgets.long_list import LongList
from tracker.errors import Refusal
from tracker.views.club import changes
from tracker.views.club.dates import Period
from tracker.views.club.listing import Listings
from tracker.views.club.plays import Play


class GameList(LongList):
    ITEM_HEIGHT = 2
    if_empty = "There are no games to list."

    def __init__(self) -> None:
        super().__init__()
        self.plays: list[Play] = []

    def count(self) -> int:
        return len(self.plays)

    def item(self, at: int, width: int) -> list[Content]:
        play = self.plays[at]
        mark = span("left out  " if play.is_left_out else "", WARNING)
        day = styled.line(mark, span(play.day, DIM))
        title = styled.line(span(play.name, BOLD), span(f" · {play.game}"))
        facts = " · ".join(filter(None, [play.verdict, play.company]))
        head = styled.line(styled.fit(title, width - day.cell_length - 1), " ", day)
        return [head, styled.fit(span(f"  {facts}", DIM), width)]


class GamesScreen(TrackerScreen):
    BINDINGS = [
        bind("o", "leave_out", "Leave it out, or put it back", "leave out", id="games.leave-out"),
        bind("a", "add", "Add a game played without the tracker", "add", id="games.add"),
        bind("e", "correct", "Correct a result that was added", "correct", id="games.correct"),
        bind("x", "remove", "Remove a result that was added", "remove", id="games.remove"),
    ]
    FOOTER = ["games.leave-out", "games.add", "games.correct", "games.remove", "back", "help"]
    name_in_words = "Games in the record"

    def __init__(self) -> None:
        super().__init__()
        self.list = GameList()
        self.main_widget = self.list

    def start(self, period: Period) -> None:
        self.period = period
        self.list.heading = f"Games {period}".strip()
        self.list.go_to(0)
        self.reload()

    def reload(self, lineage: str = "") -> None:
        """Read the games again, and choose this one if it is among them."""
        listings = Listings(self.tracker.campaigns)
        self.list.plays = listings.plays(self.period.holds)
        self.warnings = listings.warnings()
        for at, play in enumerate(self.list.plays):
            if play.lineage == lineage:
                self.list.go_to(at)

    def body(self) -> ComposeResult:
        yield self.list

    def messages(self) -> list[Notice]:
        return super().messages() or [Notice(text, WARNING) for text in self.warnings]

    def footer_word(self, binding: Binding) -> str:
        is_out = binding.id == "games.leave-out" and self.chosen.is_left_out
        return "put back" if is_out else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("leave_out", "correct", "remove") or bool(self.list.plays)

    @property
    def chosen(self) -> Play:
        return self.list.plays[self.list.place()]

    def chosen_result(self) -> str:
        if not self.chosen.is_entered:
            raise Refusal(
                f"{self.chosen.name} is a campaign, so its result is corrected in its log. "
                f"Press {self.key_for('games.leave-out')} to leave it out."
            )
        return self.chosen.name

    def done(self, said: str) -> None:
        self.reload(self.chosen.lineage)
        self.tracker.notices.unsaved = ""
        self.tracker.notices.tell(said)

    def action_leave_out(self) -> None:
        change = changes.put_back if self.chosen.is_left_out else changes.leave_out
        self.done(change(self.tracker.campaigns, self.chosen))

    def action_add(self) -> None:
        self.tracker.open_page("entered-result", self.reload)

    def action_correct(self) -> None:
        self.tracker.open_page("entered-result", self.reload, self.chosen_result())

    def action_remove(self) -> None:
        key = self.chosen_result()
        question = f"Remove {key}, {self.chosen.game} on {self.chosen.day}, for good?"
        self.confirm(question, lambda: self.done(changes.remove(self.tracker.campaigns, key)))
