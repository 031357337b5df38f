"""The home screen as it stood after any entry."""

from typing import TYPE_CHECKING

from screens.ink import BOLD, WARNING, Line, span, spread
from screens.page import Key, Page
from screens.pages.home import HomePage
from screens.prompts import Ask
from tracker.campaigns.campaign import Campaign
from tracker.errors import Refusal
from tracker.state.table import Table
from tracker.views import summary
from tracker.views.history import Timeline

if TYPE_CHECKING:
    from screens.desk import Desk


class HistoryPage(HomePage):
    title = "History"
    is_live = False

    def __init__(self, desk: "Desk", campaign: Campaign, number: int) -> None:
        super().__init__(desk, campaign)
        self.timeline = Timeline(campaign, number)

    @property
    def table(self) -> Table:
        return self.timeline.table

    def follow(self) -> None:
        """Nothing here can be changed, so there is no cursor."""

    def recent(self, count: int) -> list[int]:
        return self.timeline.numbers[max(0, self.timeline.at - count) : self.timeline.at]

    def take(self, key: str) -> bool:
        line = self.timeline
        places = {"left": line.at - 1, "right": line.at + 1, "home": 0, "end": len(line.numbers)}
        if key in places:
            line.go_to(places[key])
        elif key in ("up", "down"):
            line.go_by_turn(-1 if key == "up" else 1)
        return key in (*places, "up", "down")

    def bindings(self) -> list[Key]:
        return [
            Key("B", "Branch a new campaign from here", self.branch, "branch"),
            *Page.bindings(self),
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("←→", "entry"), ("↑↓", "turn"), *Page.hints(self)]

    def heading(self, width: int) -> Line:
        number = self.timeline.number
        left = [
            span(f" AS IT STOOD {f'after entry {number}' if number else 'at the start'}", WARNING)
        ]
        return spread(left, [span(f"{summary.when(self.table)} ", BOLD)], width)

    def branch(self) -> None:
        if not self.campaign.viewer.is_host:
            raise Refusal("Only the shared screen can branch a campaign.")

        def then(name: str) -> None:
            branch = self.desk.campaigns.branch(self.campaign, self.timeline.number, name)
            self.desk.play(branch)
            self.desk.tell(f"This is {branch.name} now. {self.campaign.name} is as you left it.")

        self.ask(Ask("Branch as:", then, f"{self.campaign.name} from {self.timeline.number}"))
