"""The table as it stood after any entry."""

from tracker.campaigns.campaign import Campaign
from tracker.ledger.ledger import NO_MOVES, Ledger, apply, inverse


class Timeline:
    """A cursor that walks the history, as it stood when the cursor was made."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        """Start just after that entry. For an undone one, walk the play that it was part of."""
        self._present = campaign.ledger.snapshot()
        self.loaded = campaign.snapshot()
        self.is_undone_play = is_undone(campaign.ledger, number)
        if self.is_undone_play:
            self.loaded.ledger = before_undoing(campaign.ledger, number)
        self._state = dict(self.loaded.ledger.state)
        self.numbers = self.loaded.ledger.history
        self.at = len(self.numbers)  # how many of them are applied
        self.go_after(number)

    def go_after(self, number: int) -> None:
        """Go to just after that entry, or else after the last one before it that stands."""
        places = self.loaded.ledger.places
        nearest = next((each for each in range(number, 0, -1) if each in places), None)
        self.go_to(0 if nearest is None else places[nearest] + 1)

    def reaches(self, number: int) -> bool:
        """Whether it walks the play that this entry belongs to."""
        if is_undone(self._present, number):
            return self.is_undone_play and self.loaded.ledger.stands(number)
        return not self.is_undone_play

    def go_to(self, at: int) -> None:
        ledger = self.loaded.ledger
        at = max(0, min(len(self.numbers), at))
        ends = {0: ledger.opening, len(self.numbers): ledger.state}
        for end, state in ends.items():
            if abs(end - at) < abs(self.at - at):  # the way from there is shorter
                self.at = end
                self._state = dict(state)
        for number in self.numbers[self.at : at]:
            apply(self._state, ledger.effects_of(number))
        for number in reversed(self.numbers[at : self.at]):
            apply(self._state, inverse(ledger.effects_of(number)))
        self.at = at
        self.table = self.loaded.masked(self._state)

    def go_by_turn(self, by: int) -> None:
        turn = self.table.turn
        while self.table.turn == turn and 0 <= self.at + by <= len(self.numbers):
            self.go_to(self.at + by)

    @property
    def number(self) -> int:
        return self.numbers[self.at - 1] if self.at else 0

    def follows(self, campaign: Campaign) -> bool:
        """False once the campaign's file has been replaced, as by a restore."""
        return self._present.document is campaign.ledger.document

    def is_up_to_date(self, campaign: Campaign) -> bool:
        """Whether it has all the campaign's entries, as its viewer now sees them."""
        has_all = self.follows(campaign) and self._present.length == campaign.length
        return has_all and self.loaded.viewer == campaign.viewer


def is_undone(ledger: Ledger, number: int) -> bool:
    return 0 < number <= ledger.length and ledger.fate(ledger.document.entry(number)) == "undone"


def before_undoing(ledger: Ledger, number: int) -> Ledger:
    """Fold the file up to the run of undos that last took this entry back."""
    entry = ledger.document.entry
    end = ledger.length
    while entry(end).kind != "undo" or number not in entry(end).targets:
        end -= 1
    while entry(end).kind in ("undo", *NO_MOVES):
        end -= 1
    earlier = Ledger(ledger.document.first(end))
    earlier.catch_up()
    return earlier
