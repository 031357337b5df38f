"""What stands in place of the log as a campaign opens: a demo's hints, a start, or a recap."""

from textual.content import Content

from screens.shell.campaign_screen import CampaignScreen
from screens.text import styled
from screens.text.styled import BOLD, PLAIN, span
from screens.widgets.binding import Hint
from tracker.views import guide, summary

BINDING_IDS = {"change": "raise"}  # of a hint's action, where it is not the same word
GAP = "   "
SHARE_OF_HEIGHT = 7  # hints take one line in so many


def greeting(home: CampaignScreen, width: int) -> list[Content]:
    """Draw a new game's hints until an entry is made, or else the recap until the first key."""
    campaign = home.campaign
    room = width - 2
    if campaign.length == campaign.demo_length:
        most = max(1, home.app.size.height // SHARE_OF_HEIGHT)
        lines = offers("A demo. Try:", demo_hints(home), room, most)
    elif campaign.length == 0:
        lines = offers("A new game.", first_hints(home), room, 1)
    else:
        lines = [span(said, PLAIN if at else BOLD) for at, said in enumerate(home.play.recap)]
    return [line.pad_left(1) for line in lines]


def offers(lead: str, hints: list[Hint], width: int, most_lines: int) -> list[Content]:
    """Draw the lead, followed by as many whole hints as fit."""
    shown = [span(lead, BOLD)]
    for key, does in hints:
        with_it = [*shown, styled.key_hint(key, does)]
        if key and len(styled.flow(with_it, width, GAP)) <= most_lines:
            shown = with_it
    return styled.flow(shown, width, GAP)


def demo_hints(home: CampaignScreen) -> list[Hint]:
    return [with_key(home, hint) for hint in guide.hints(home.table)]


def with_key(home: CampaignScreen, hint: guide.Hint) -> Hint:
    """Give a hint its key. A procedure without one is reached by name, in the list."""
    if hint.procedure is None:
        action = hint.action or ""
        return home.key_for(BINDING_IDS.get(action, action)), hint.text
    if shortcut := summary.shortcut(home.table, hint.procedure.id):
        return shortcut, hint.text
    return home.key_for("procedures"), f"{hint.text} (type {hint.procedure.id})"


def first_hints(home: CampaignScreen) -> list[Hint]:
    hints = [("next", "next step"), ("help", "every key")]
    if guide.checklist(home.table):
        hints.insert(0, ("set-up", "how to set it up"))
    return [(home.key_for(binding_id), does) for binding_id, does in hints]
