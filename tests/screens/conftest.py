import pytest

from tests.support.doors import DOORS
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns


@pytest.fixture
def under_way(campaigns):
    """Hands on a demo that is among the user's campaigns, with backups and another in the bin."""

    def under_way(game, name="Friday", seat=None, **more):
        campaigns.store.create(name, Campaigns.demo(game).ledger.document)
        campaigns.delete(campaigns.copy(name, f"{name} 2"))
        campaign = campaigns.open(name)
        campaign.do("next turn")
        campaign.sit(seat)
        return Hands(campaign, **more)

    return under_way


@pytest.fixture(params=DOORS)
def door(request):
    """`with door("prussia") as terminal` opens the first campaign, through each door in turn."""
    return lambda user=None: DOORS[request.param]("game 1", user)
