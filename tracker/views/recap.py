"""A few lines for players who come back to a game."""

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.state.table import Table
from tracker.views import log, sealed, summary


def recap(campaign: Campaign, owed_key: str = "o") -> list[str]:
    """Say where play stands, what happened last and what is to do. Nothing for a new game."""
    table = campaign.view
    if not campaign.ledger.length or table.finished:
        return []
    last = log.line(campaign, campaign.ledger.length)
    said = sealed.without_turn_up(campaign, last.text)
    return [
        f"Welcome back: {summary.status(table)}",
        f"Last entry, {log.clock(last.entry)}: {said}",
        *pending(table, owed_key),
    ]


def pending(table: Table, owed_key: str) -> list[str]:
    owed = summary.owed(table)
    if not owed:
        return []
    first = words.sentence(f"To do ({owed_key}): {owed[0].text}")
    return [f"{first} And {len(owed) - 1} more." if len(owed) > 1 else first]
