"""How a plain command waits for another terminal."""

from screens.cli.output import complain
from tracker.campaigns.collection import Campaigns


def campaigns_to_change() -> Campaigns:
    """They say so on stderr, the first time that they have to wait for a lock."""
    campaigns = Campaigns()
    store = campaigns.store

    def announce() -> None:
        store.on_wait = lambda: None
        limit = f"{store.patience:g} seconds"
        complain(f"Waiting up to {limit} for another tracker to finish saving.")

    store.on_wait = announce
    return campaigns
