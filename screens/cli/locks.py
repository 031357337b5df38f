"""Tells the user when a command has to wait for another tracker's lock."""

from screens.cli.output import complain
from tracker.campaigns.collection import Campaigns


def campaigns_to_change() -> Campaigns:
    """Return the user's campaigns, set to report their first wait for a lock on stderr."""
    campaigns = Campaigns()
    store = campaigns.store

    def announce() -> None:
        store.on_wait = lambda: None
        limit = f"{store.patience:g} seconds"
        complain(f"Waiting up to {limit} for another tracker to finish saving.")

    store.on_wait = announce
    return campaigns
