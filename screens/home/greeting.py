"""What stands in place of the log as a campaign opens: a demo's hints, a start, or a recap."""

from textual.content import Content

from screens import text
from screens.playing import CampaignScreen
from screens.text import BOLD, span
from tracker.views import guide, summary

BINDING_IDS = {"change": "raise"}  # of a hint's action, where it is not the same word


def greeting(home: CampaignScreen, width: int) -> list[Content]:
    campaign = home.campaign
    if campaign.length == campaign.demo_length:
        lines = offers(span("A demo, which is not kept. Try:", BOLD), demo_hints(home), width - 2)
    elif campaign.length == 0:
        lines = offers(span("A new game.", BOLD), first_hints(home), width - 2)
    else:
        recap = enumerate(home.play.recap)
        lines = [span(said, text.PLAIN if at else BOLD) for at, said in recap]
    return [line.pad_left(1) for line in lines]


def offers(lead: Content, hints: list[tuple[str, str]], width: int) -> list[Content]:
    return text.flow([lead, *(text.key_hint(*hint) for hint in hints if hint[0])], width, "   ")


def demo_hints(home: CampaignScreen) -> list[tuple[str, str]]:
    return [(keys_for(home, hint), hint.text) for hint in guide.hints(home.table)]


def keys_for(home: CampaignScreen, hint: guide.Hint) -> str:
    """A procedure with no key of its own is found by name in the list."""
    if hint.procedure is None:
        return home.key_for(BINDING_IDS.get(hint.action or "", hint.action or ""))
    shortcut = summary.shortcut(home.table, hint.procedure.id)
    return shortcut or f"{home.key_for('procedures')} {hint.procedure.id}"


def first_hints(home: CampaignScreen) -> list[tuple[str, str]]:
    hints = [("next", "next step"), ("procedures", "all procedures"), ("help", "every key")]
    if guide.checklist(home.table):
        hints.insert(0, ("set-up", "how to set it up"))
    return [(home.key_for(binding_id), does) for binding_id, does in hints]
