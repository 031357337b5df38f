"""How a correction's preview is drawn."""

from textual.content import Content

from screens.pages.log.planner import Planner
from screens.text import styled
from screens.text.styled import BOLD, DIM, PLAIN, WARNING, span
from screens.widgets.figures import main_tracks
from screens.widgets.pane import Pane
from tracker.state.table import Table
from tracker.views.correction import Prospect

LONGEST_BAR = 50


def labelled(label: str, said: str, width: int, style: str) -> list[Content]:
    first, *rest = styled.wrap(said, width - len(label), style) or [styled.BLANK]
    return [styled.line(span(label, DIM), first), *(each.pad_left(len(label)) for each in rest)]


def section(heading: str, lines: list[Content]) -> list[Content]:
    return [styled.BLANK, span(heading, BOLD), *lines] if lines else []


def prospect_lines(
    prospect: Prospect, planner: Planner, dice_key: str, width: int
) -> list[Content]:
    caveat = styled.wrap(prospect.caveat, width, WARNING) if prospect.caveat else []
    if planner.plan and planner.plan.need and planner.plan.is_hidden:
        need = planner.plan.need
        details = [line for each in need.details for line in labelled("• ", each, width, PLAIN)]
        asks = styled.wrap(f"You ask to {need.text}", width, BOLD)
        return [*asks, *details, styled.BLANK, *caveat]
    if planner.command.backdates:
        lines = styled.wrap(prospect.was, width)
    else:
        lines = labelled("Was  ", prospect.was, width, DIM) if prospect.was else []
        lines += labelled("New  ", prospect.now or "Removed", width, BOLD)
        if planner.total > 1:
            lines += styled.wrap("Later entries are recalculated to match.", width, DIM)
    lines += caveat
    to_do = [line for each in prospect.to_do for line in labelled("• ", each, width, PLAIN)]
    lines += section("Change this at the table", to_do or [span("Nothing changes.")])
    to_check = [line for each in prospect.to_check for line in labelled("! ", each, width, WARNING)]
    if prospect.dice_lacking:
        to_check.append(styled.key_hint(dice_key, "lets you type your own dice instead"))
    lines += section("Check this", to_check)
    others = []
    for each in prospect.reworded:
        label = f"{each.number}  "
        others += labelled(f"{label}was  ", each.was, width, DIM)
        others += labelled(f"{' ' * len(label)}new  ", each.now, width, PLAIN)
    return lines + section("How other log entries will read", others)


def progress_lines(planner: Planner, width: int) -> list[Content]:
    length = min(width, LONGEST_BAR)
    full = length * planner.done // max(1, planner.total)
    said = f"Recalculating: {planner.done:,} of {planner.total:,} entries"
    return [*styled.wrap(said, width), styled.line("■" * full, span("·" * (length - full), DIM))]


class NowAndAfterwards(Pane[tuple[Table, Prospect | None]]):
    """The main tracks, for a window with room beside the preview."""

    def draw(self, width: int, height: int) -> list[Content]:
        self.caption("Tracks")
        now, prospect = self.data
        tables = {"Now": now}
        if prospect and not prospect.is_hidden:
            tables["Afterwards"] = prospect.table
        lines = []
        for heading, table in tables.items():
            lines += section(heading, main_tracks(table, width))
        return lines[1:]
