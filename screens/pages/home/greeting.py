"""What stands in place of the log as a campaign opens: the first keys, or a recap."""

from textual.content import Content

from screens.shell.campaign_screen import CampaignScreen
from screens.text import styled
from screens.text.styled import BOLD, PLAIN, span
from screens.widgets.binding import Hint
from tracker.views import guide

GAP = "   "


def greeting(home: CampaignScreen, width: int) -> list[Content]:
    """Draw a new game's hints until an entry is made, or else the recap until the first key."""
    campaign = home.campaign
    room = width - 2
    if campaign.length == 0 and not home.tracker.is_in_lesson:
        lines = offers("A new game.", first_hints(home), room)
    else:
        lines = [span(said, PLAIN if at else BOLD) for at, said in enumerate(home.play.recap)]
    return [line.pad_left(1) for line in lines]


def offers(lead: str, hints: list[Hint], width: int) -> list[Content]:
    """Draw the lead, followed by as many whole hints as fit."""
    shown = [span(lead, BOLD)]
    for key, does in hints:
        with_it = [*shown, styled.key_hint(key, does)]
        if key and len(styled.flow(with_it, width, GAP)) == 1:
            shown = with_it
    return styled.flow(shown, width, GAP)


def first_hints(home: CampaignScreen) -> list[Hint]:
    hints = [("next", "go on"), ("help", "help")]
    if home.campaign.rules.forbids_next(home.table):
        hints[0] = ("step", "begin")
    if guide.checklist(home.table):
        hints.insert(0, ("set-up", "how to set it up"))
    return [(home.key_for(binding_id), does) for binding_id, does in hints]
