"""The parts of the campaign list's screen."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, span
from screens.widgets.binding import KeyFor
from screens.widgets.long_list import LongList
from screens.widgets.pane import Pane
from tracker.campaigns.collection import Campaigns
from tracker.views.club.listing import Listings

WELCOME = (
    "The board stays on the table. The tracker knows whose step it is, keeps every track, "
    "resolves battles, and saves each change as you make it."
)
WAYS_IN = {
    "campaigns.learn": "Learn the tracker in ten minutes",
    "campaigns.new": "Start a campaign",
    "campaigns.demo": "Practise on a game under way",
    "campaigns.battle": "Resolve a single battle",
    "campaigns.import": "Import a campaign's file",
}
MORE_KEYS = {
    "campaigns.learn": "learn",
    "campaigns.players": "players",
    "campaigns.demo": "demo",
    "campaigns.battle": "battle",
    "campaigns.backups": "backups",
    "campaigns.bin": "bin",
    "campaigns.import": "import",
}
WIDEST_WELCOME = 64
LINES_OF_WINS = 2  # for each of the two tallies


class CampaignList(LongList):
    ITEM_HEIGHT = 2
    heading = "Campaigns"
    listings: Listings  # from the first `reload` on

    def __init__(self, campaigns: Campaigns, key_for: KeyFor) -> None:
        super().__init__()
        self.campaigns = campaigns
        self.key_for = key_for
        self.names: list[str] = []

    @property
    def chosen(self) -> str | None:
        return self.names[self.place()] if self.names else None

    def reload(self, wanted: str | None = None) -> None:
        """Read the list again, and choose the wanted name, or a new one, or the same as before."""
        known = set(self.names)
        chosen = self.chosen
        self.listings = Listings(self.campaigns)
        self.names = self.listings.names
        new = [name for name in self.names if name not in known]
        for name in (wanted, *new, chosen):
            if name in self.names:
                self.go_to(self.names.index(name))
                return

    def count(self) -> int:
        return len(self.names)

    def foot(self, shown: range) -> Content:
        """Say which rows are shown, or else name the keys that the screen has no room for."""
        note = super().foot(shown)
        if note or self.screen.has_class("-wide"):
            return note
        hints = (styled.key_hint(self.key_for(key), does) for key, does in MORE_KEYS.items())
        return styled.flow(hints, self.app.size.width - 6)[0]

    def item(self, at: int, width: int) -> list[Content]:
        each = self.listings.listing(self.names[at])
        name = span(each.name, BOLD)
        game = span(each.game_and_mark or "does not open", DIM)
        room = width - game.cell_length - 2
        calls = filter(None, [each.acting, each.acting_briefly])
        fuller = (styled.line(name, f" · {call}") for call in calls)
        name = next((line for line in fuller if line.cell_length <= room), name)
        head = styled.spread(name, game, width)
        status = span(f"  {each.status}", DIM if each.game else ERROR)
        if status.cell_length + len(each.played) + 2 <= width:
            status = styled.spread(status, span(each.played, DIM), width)
        return [head, styled.fit(status, width)]


class Welcome(Pane[list[str]]):
    """What a new user sees first. In a small window it keeps only the keys."""

    def draw(self, width: int, height: int) -> list[Content]:
        self.caption("Welcome")
        room = min(width, WIDEST_WELCOME)
        ways = [styled.key_hint(self.key_for(key), f" {does}") for key, does in WAYS_IN.items()]
        games = styled.flow((span(name, BOLD) for name in self.data), room, " · ")
        about = styled.wrap(WELCOME, room)
        gap = styled.BLANK
        layouts = [[*games, gap, *about, gap, *ways], [*about, gap, *ways], [*about, *ways[:3]]]
        lines = next((each for each in layouts if len(each) <= height), ways)
        above = [gap] * ((height - len(lines)) // 3)
        return above + [each.pad_left((width - room) // 2) for each in lines]


def tally_lines(tallies: list[str], width: int, height: int) -> list[Content]:
    most = LINES_OF_WINS if height > 14 else 1
    wrapped = (styled.wrap(tally, width, indent=2) for tally in tallies)
    return [line for lines in wrapped for line in styled.at_most(lines, most, width)]
