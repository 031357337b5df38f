"""A few lines for players who come back to a game."""

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.views import log, summary


def recap(campaign: Campaign) -> list[str]:
    """Where play stands, what happened last and what is pending. Nothing for a new game."""
    table, ledger = campaign.view, campaign.ledger
    if not ledger.length or table.finished:
        return []
    last, owed = log.line(campaign, ledger.length), summary.owed(table)
    pending = words.sentence(f"Owed (o): {owed[0].text}" if owed else "Nothing is owed")
    more = f" And {len(owed) - 1} more." * (len(owed) > 1)
    return [
        f"Welcome back: {summary.status(table)}",
        f"Last, {log.clock(last.entry)}: {last.text}",
        pending + more,
    ]
