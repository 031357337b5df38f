"""A seat's own secrets at the top of a home screen that has no room for panels."""

from textual.content import Content

from screens.text import styled
from screens.widgets.game_panel import listing_lines
from screens.widgets.glance import Glance
from screens.widgets.pane import Drawing
from tracker.rules.game import Listing, rules_of

MOST_LINES = 3


class OwnSecrets(Drawing[Glance]):
    def listing(self) -> Listing:
        table = self.data.table
        return Listing("", rules_of(table).own_secrets(table, self.data.campaign.visible))

    def draw(self, width: int, height: int) -> list[Content]:
        listing = self.listing()
        if not listing.lines:
            return []
        lines = listing_lines(listing, self.data.table, width - 1)
        return [line.pad_left(1) for line in styled.at_most(lines, MOST_LINES, width - 1)]
