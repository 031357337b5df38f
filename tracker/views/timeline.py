"""The table as it stood after any entry."""

from bisect import bisect_right

from tracker.campaigns.campaign import Campaign
from tracker.ledger.ledger import apply, inverse


class Timeline:
    """A cursor that walks the entries which stand, as they stood when it was made."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        """It starts just after that entry, or after the last before it that stands."""
        self._sitting = campaign.snapshot()
        self._state = dict(campaign.ledger.state)
        self.numbers = self._sitting.ledger.done
        self.at = len(self.numbers)  # how many of them are applied
        self.go_after(number)

    def go_after(self, number: int) -> None:
        self.go_to(bisect_right(self.numbers, number))

    def go_to(self, at: int) -> None:
        ledger = self._sitting.ledger
        at = max(0, min(len(self.numbers), at))
        ends = {0: ledger.document.header.opening, len(self.numbers): ledger.state}
        for end, state in ends.items():
            if abs(end - at) < abs(self.at - at):  # the way from there is shorter
                self.at = end
                self._state = dict(state)
        for number in self.numbers[self.at : at]:
            apply(self._state, ledger.effects_of(number))
        for number in reversed(self.numbers[at : self.at]):
            apply(self._state, inverse(ledger.effects_of(number)))
        self.at = at
        self.table = self._sitting.masked(self._state)

    def go_by_turn(self, by: int) -> None:
        turn = self.table.turn
        while self.table.turn == turn and 0 <= self.at + by <= len(self.numbers):
            self.go_to(self.at + by)

    @property
    def number(self) -> int:
        return self.numbers[self.at - 1] if self.at else 0

    def follows(self, campaign: Campaign) -> bool:
        """False once the campaign's file has been replaced, as by a restore."""
        return self._sitting.ledger.document is campaign.ledger.document

    def is_up_to_date(self, campaign: Campaign) -> bool:
        """Whether it has all the campaign's entries, as its viewer now sees them."""
        has_all = self.follows(campaign) and self._sitting.ledger.length == campaign.length
        return has_all and self._sitting.viewer == campaign.viewer
