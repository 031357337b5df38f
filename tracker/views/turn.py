"""Whom the game is waiting for."""

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.state import paths
from tracker.views import requests, summary


def awaited(campaign: Campaign) -> list[str]:
    """List the factions that have yet to answer, or else those whose step it is."""
    table = campaign.view
    return [] if table.finished else campaign.waiting_for() or table.active


def own_awaited(campaign: Campaign) -> list[str]:
    """List this seat's factions that the game is waiting for."""
    own = campaign.own if campaign.viewer.seat else frozenset()
    return [faction for faction in awaited(campaign) if faction in own]


def verb_for(campaign: Campaign) -> str:
    return "answer" if campaign.waiting_for() else "act"


def call(campaign: Campaign, factions: list[str]) -> str:
    """Say who is to play, as in "Prussia and Saxony (Anna) to act". Empty if nobody is."""
    if not factions:
        return ""
    table = campaign.view
    verb = verb_for(campaign)
    if len(factions) == len(table.factions) > 1:
        return f"All to {verb}"
    names = words.series(map(table.name, factions))
    people = set(map(table.player, factions))
    person = people.pop() if len(people) == 1 else None
    return f"{names} ({person}) to {verb}" if person else f"{names} to {verb}"


def who_acts(campaign: Campaign) -> str:
    return call(campaign, awaited(campaign))


def who_acts_briefly(campaign: Campaign) -> str:
    """Say who is to play in a few columns, as in "Prussia +3 to act"."""
    factions = awaited(campaign)
    if not factions:
        return ""
    more = f" +{len(factions) - 1}" if len(factions) > 1 else ""
    return f"{campaign.view.name(factions[0])}{more} to {verb_for(campaign)}"


class Lookout:
    """Watches a campaign for a seat, and reports once each time that play comes to it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._told: set[str] = set()  # the seat's factions, while play stays with them
        self._was_asked = False
        self._length = campaign.length
        self._requests = set(requests.outcomes(campaign))

    def news(self) -> str:
        """Return a line for the seat if a request or play has come to it since the last call."""
        campaign = self.campaign
        asked = [requests.heading(campaign, each) for each in requests.to_answer(campaign)]
        lines = [*asked, *requests.outcomes(campaign)]
        new = [line for line in lines if line not in self._requests]
        self._requests = set(lines)
        said = " · ".join(filter(None, [*new, self._news_of_play()]))
        return f"{campaign.name}: {said}" if said else ""

    def _news_of_play(self) -> str:
        """Return a line for the seat if play has come to it since the last call."""
        campaign = self.campaign
        due = own_awaited(campaign)
        is_asked = bool(campaign.waiting_for())
        is_new_question = is_asked and not self._was_asked
        is_new = is_new_question or self._told.isdisjoint(due) or self._has_been_away()
        self._told = set(due)
        self._was_asked = is_asked
        self._length = campaign.length
        if not (due and is_new):
            return ""
        return f"{call(campaign, due)} · {summary.status(campaign.view)}"

    def _has_been_away(self) -> bool:
        """Whether play went to other seats, and came back, since the last call."""
        if self._was_asked:
            return False
        document = self.campaign.ledger.document
        for number in range(self._length + 1, self.campaign.length + 1):
            for path, _, after in document.entry(number).effects:
                if path == paths.ACTIVE and self._told.isdisjoint(after or ()):
                    return True
        return False
