"""The turn that a game's page opens with, read from the page so that its keys cannot rot."""

import re

from tests.support import paths
from tests.support.driving import Hands

DOCS = paths.DOCS
KEYS = re.compile(r"`([^`]+)`|(Enter|Space|Escape|Up|Down)(?: ×(\d+))?")


def rows_of_keys(game):
    """The first column of the table under "One turn", as `Hands.type` takes it."""
    page = (DOCS / f"{game}.md").read_text(encoding="utf-8")
    section = page.partition("## One turn")[2].partition("\n## ")[0]
    _heading, *cells = re.findall(r"^\| (.+?) \|", section, re.MULTILINE)
    return [keys_in(cell) for cell in cells]


def keys_in(cell):
    assert not KEYS.sub("", cell).strip(), f"not keys: {cell}"
    parts = KEYS.findall(cell)
    return "".join(typed or f"<{name.lower()}>" * int(times or 1) for typed, name, times in parts)


def play(game):
    """From the campaign list. No row may end in a refusal, or leave a warning in the log."""
    hands = Hands()
    for keys in rows_of_keys(game):
        hands.type(keys)
        assert "✗" not in hands.screen, hands.screen
    campaign = hands.app.play.campaign
    for number in range(1, campaign.length + 1):
        assert not campaign.ledger.entry(number).typist_warnings()
    return campaign.whole_table()
