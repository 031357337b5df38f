"""A campaign's line in the list of campaigns."""

from dataclasses import dataclass

from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.views import summary


@dataclass
class Listing:
    name: str
    game: str  # empty where the file does not open
    status: str


def listing(campaigns: Campaigns, name: str) -> Listing:
    try:
        table = campaigns.open(name).view
    except PROBLEMS as problem:
        reason = str(problem).replace(str(campaigns.store.path(name)), "The file")
        return Listing(name, "", reason)
    return Listing(name, table.setup.game.name, summary.status(table))
