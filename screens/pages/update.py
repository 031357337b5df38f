"""What a game's corrected file would change in this campaign, shown before it is saved."""

from textual.binding import Binding
from textual.content import Content

from screens.shell.campaign_screen import CampaignScreen
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.styled import BOLD, WARNING
from screens.widgets.binding import bind
from tracker.errors import Refusal
from tracker.updates import update


class UpdateScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("enter", "accept", "Update the campaign", "update", id="update.accept"),
        Binding("y", "accept"),
        Binding("n", "back"),
    ]
    FOOTER = ["update.accept", "back", "help"]
    name_in_words = "Update from the game's file"
    holds_typing = True

    def start(self) -> None:
        self.planned = update.plan(self.campaign)
        if not self.planned.changes:
            raise Refusal(
                f"Nothing to update: this campaign has all that {self.planned.source} says."
            )
        self.reader.start(f"Update from {self.planned.source}?", self.lines)

    def lines(self, width: int) -> list[Content]:
        planned = self.planned
        parts = [styled.wrap(planned.secrets_told, width, WARNING)] if planned.reveals else []
        sections = {
            "In the file": planned.changes,
            "On the table": planned.today or ["Nothing changes."],
            "Warnings": planned.warnings,
        }
        for heading, texts in sections.items():
            if texts:
                items = styled.stack(map(styled.span, texts), width, indent=2)
                parts.append([styled.span(heading, BOLD), *items])
        parts.append(styled.wrap("Every entry is kept, and a backup is taken first.", width))
        return styled.paragraphs(parts)

    def update(self) -> None:
        if self.campaign.length >= len(self.planned.document) and self.tracker.front is self:
            self.start()
            self.tracker.notices.warn("Someone has played meanwhile, so this preview is new.")

    def action_accept(self) -> None:
        self.play.require_all_saved()
        way_back = update.save(self.campaign, self.planned)
        self.tracker.home()
        self.tracker.notices.tell(f"Updated. {way_back}")
