"""A campaign's line in the list of campaigns."""

from dataclasses import dataclass

from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.views import log, summary, turn


@dataclass
class Listing:
    name: str
    game: str  # empty where the file does not open
    status: str
    played: str = ""  # the day of its last entry
    acting: str = ""  # who is to act or answer
    acting_briefly: str = ""


def listing(campaigns: Campaigns, name: str) -> Listing:
    return opened(campaigns, name)[0]


def opened(campaigns: Campaigns, name: str) -> tuple[Listing, Campaign | None]:
    try:
        campaign = campaigns.open(name)
    except PROBLEMS as problem:
        reason = str(problem).replace(str(campaigns.store.path(name)), "The file")
        return Listing(name, "", reason), None
    table = campaign.view
    status = summary.status(table)
    acting = turn.who_acts(campaign), turn.who_acts_briefly(campaign)
    return Listing(name, table.setup.game.name, status, day(campaign), *acting), campaign


def day(campaign: Campaign) -> str:
    if not campaign.length:
        return ""
    return log.clock(campaign.ledger.entry(campaign.length)).partition(" ")[0]
