"""The game's own panels on a tall home screen: a row of them, and a chart beside the log."""

from itertools import zip_longest

from textual.containers import Horizontal

from screens.text import styled
from screens.widgets.game_panel import GamePanel
from tracker.campaigns.campaign import Campaign
from tracker.views.panels import Chart, panels

MOST_IN_A_ROW = 4
WIDTH_A_PANEL = 40
NARROWEST_WISH = 28
WIDEST_WISH = 76
FRAME_WIDTH = 4
FRAME_HEIGHT = 2


class PanelRow(Horizontal):
    def __init__(self) -> None:
        self.boxes = [GamePanel() for _ in range(MOST_IN_A_ROW)]
        super().__init__(*self.boxes)
        self.beside_log = GamePanel()

    def fill(self, campaign: Campaign, more_key: str, is_wide: bool) -> None:
        """Show the panels of highest priority that fit across the window."""
        table = campaign.view
        width = self.app.size.width
        left = list(panels(campaign))
        chart = next((each for each in left if isinstance(each, Chart)), None)
        if chart and is_wide:
            left.remove(chart)
        self.beside_log.show(None if chart in left else chart, table)

        shown = left[: min(MOST_IN_A_ROW, width // WIDTH_A_PANEL)]
        for box, panel in zip_longest(self.boxes, shown):
            box.show(panel, table)
            box.more_hint = styled.key_hint(more_key, "more")
        self.share(self.boxes[: len(shown)], width)

    def share(self, boxes: list[GamePanel], width: int) -> None:
        """Divide the width by each panel's longest line, and make the row fit the tallest."""
        wishes = []
        for box in boxes:
            longest = max(each.rstrip().cell_length for each in box.lines_at(WIDEST_WISH))
            wishes.append(max(NARROWEST_WISH, longest) + FRAME_WIDTH)
        tallest = 0
        for box, wish in zip(boxes, wishes, strict=True):
            box.styles.width = f"{wish}fr"
            room = width * wish // sum(wishes) - FRAME_WIDTH
            tallest = max(tallest, len(box.lines_at(room)) + FRAME_HEIGHT)
        self.styles.height = tallest
