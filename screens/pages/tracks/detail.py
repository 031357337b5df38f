"""Describes one faction's track: its breakdown, its help and its latest changes."""

from textual.content import Content

from screens.shell.base import key_in_prose
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import KeyFor
from screens.widgets.figures import Cell
from screens.widgets.pane import Pane
from tracker.campaigns.campaign import Campaign
from tracker.rules import tracks
from tracker.state.table import Table
from tracker.views import summary
from tracker.views.history import Move, latest_changes


def about(
    campaign: Campaign, cell: Cell, key_for: KeyFor, width: int, as_a_sum: bool
) -> list[Content]:
    """Describe a track. A derived total's breakdown comes first, in a line or as a sum."""
    table = campaign.view
    faction, key = cell
    track = table.setup.track(key)
    lines = []
    if summary.is_masked(table, faction, key):
        is_host = campaign.viewer.is_host
        how = f"press {key_for('peek')} to peek" if is_host else "only its own player can see it"
        lines = styled.wrap(f"A secret: {how}.", width, BOLD)
    elif track.optional and not table.keeps(faction, key):
        said = f"This is optional. To keep it here, type a number and {key_in_prose('set', '=')}."
        lines = styled.wrap(said, width)
    elif track.derived:
        lines = breakdown(table, cell, width, as_a_sum)
    return lines + styled.wrap(track.help, width)


def breakdown(table: Table, cell: Cell, width: int, as_a_sum: bool) -> list[Content]:
    terms = tracks.breakdown(table, *cell)
    total = table.value(*cell)
    if not as_a_sum or len(terms) < 2:
        return styled.wrap(tracks.as_equation(table, *cell) or str(total), width, BOLD)
    digits = max(len(str(total)), *(len(f"{amount:+}") for _, amount in terms))
    lines = []
    for name, amount in terms:
        lines += styled.wrap(f"{amount:>+{digits}}  {name}", width, indent=digits + 2)
    return [*lines, span(f"{total:>{digits}}  in all", BOLD), styled.BLANK]


def changes(campaign: Campaign, cell: Cell, width: int, height: int) -> list[Content]:
    """Draw a track's latest changes under a heading, or nothing if there is no room."""
    moves = latest_changes(campaign, *cell, most=height - 2) if height > 2 else None
    if not moves:
        return []
    before = max(span(move.before).cell_length for move in moves)
    after = max(span(move.after).cell_length for move in moves)

    def row(move: Move) -> Content:
        number = span(f"{move.number:>{len(str(moves[0].number))}}", DIM)
        moved = span(f"{move.before:>{before}} → {move.after:<{after}}", BOLD)
        return styled.fit(styled.line(number, "  ", moved, "  ", move.text), width)

    return [styled.BLANK, span("Latest changes", DIM), *map(row, moves)]


class TrackDetail(Pane[tuple[Campaign, Cell]]):
    def draw(self, width: int, height: int) -> list[Content]:
        campaign, cell = self.data
        lines = about(campaign, cell, self.key_for, width, as_a_sum=True)
        if len(lines) > height:
            lines = about(campaign, cell, self.key_for, width, as_a_sum=False)
        more = self.key_hint("tracks.read", "more") if len(lines) > height else styled.BLANK
        self.caption(campaign.view.label(*cell), more)
        lines += changes(campaign, cell, width, height - len(lines))
        return styled.at_most(lines, height, width)
