"""A battle's form in which each seat answers its own questions.

All terminals share the answers and the question that is due, and each has a cursor of its own.
Enter confirms an answer. The next question comes once every faction that has a say has confirmed
it. The shared screen confirms for them all.
"""

from collections.abc import Iterator
from os.path import commonprefix

from saves.models import SHARED_SCREEN
from tracker.campaigns import battles
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Call
from tracker.errors import Refusal, Sealed
from tracker.forms.battle_form import BattleForm, OpenQuestion
from tracker.rules.battles.pools import SIDES
from tracker.rules.fields import Units
from tracker.rules.procedure import FormField, Procedure
from tracker.state.table import Table

WHO_FIGHTS = ("by", "against")


class SeatedBattle(BattleForm):
    def __init__(
        self, procedure: Procedure, campaign: Campaign, texts: dict[str, str] | None = None
    ) -> None:
        self.campaign = campaign
        self.has_unshared_answers = True  # answers that the other terminals lack
        self.seats = [self.own_seat]
        self.position = battles.position(campaign.view)  # at the last answer
        self.due = ""
        self.owed_by: str | None = None
        self.agreed: dict[str, list[str]] = {}  # by field, who has confirmed its answer
        self._writing = ""  # the field that this terminal is in the middle of
        super().__init__(procedure, campaign, texts)

    # Who has a say

    @property
    def own_seat(self) -> str:
        return self.campaign.viewer.seat or SHARED_SCREEN

    @property
    def is_own_turn(self) -> bool:
        if self.campaign.viewer.watch:
            return False
        return self.owed_by is None or self.owed_by in self.campaign.own

    def owners(self, key: str) -> list[str]:
        """List the factions that must confirm a field's answer. If there are none, anyone may."""
        field = next((each for each in self.read() if each.key == key), None)
        if field and isinstance(field.field, Units) and field.field.owner:
            named = [field.field.owner(self.view, kind) for kind in field.value or ()]
        else:
            named = self.scene().board.deciders_of(key)
        return [each for each in dict.fromkeys(named) if self._has_seat(each)]

    def _has_seat(self, faction: str | None) -> bool:
        return faction in self.view.factions and self.view.seat(faction or "") is not None

    def _fighters(self) -> list[str]:
        """List the factions on both sides, or none while either side has no seat."""
        attackers, defenders = map(self.owners, SIDES)
        return attackers + defenders if attackers and defenders else []

    def _not_agreed(self, key: str) -> list[str]:
        return [each for each in self.owners(key) if each not in self.agreed.get(key, ())]

    def _require_one_of(self, factions: list[str]) -> None:
        self.campaign.require_player()
        if factions and not self.campaign.own.intersection(factions):
            whose = " or ".join(map(self.view.name, factions))
            raise Refusal(f"That is for {whose} to answer.")

    def _require_say(self, key: str) -> None:
        """Refuse a seat that may not answer a field.

        An unowned field goes with the open question.
        """
        asked = [self.owed_by] if self.owed_by else self._fighters()
        if key in WHO_FIGHTS:
            self.require_fighter()
        elif key == self.due:
            self._require_one_of(asked)
        elif key != self._writing:
            self._require_one_of(self.owners(key) or asked)

    def require_fighter(self) -> None:
        """Refuse a seat that neither fights in the battle nor has answered in it."""
        if self.own_seat in self.seats:
            self.campaign.require_player()
        else:
            self._require_one_of(self._fighters())

    # Cards, which both sides play into one field

    def _players_of(self, key: str, old: str, new: str) -> Iterator[list[str]]:
        """Yield the factions whose card it is, for each character removed or added."""
        unchanged = len(commonprefix([old, new]))  # noqa: RUF071 (these are not paths)
        for text in (old, new):
            for at in range(unchanged, len(text)):
                if text[at] not in " ,":
                    card = self.last_card(key, text[: at + 1]) or text[at]
                    yield self._to_play_after(key, text[: at + 1 - len(card)])

    def _to_play_after(self, key: str, cards: str) -> list[str]:
        for length in range(len(cards), -1, -1):  # the last card may be half typed
            texts = self.call().texts
            tried = Call(self.procedure, {**texts, key: cards[:length]})
            if board := self.attempt(tried).narration.board:
                return board.deciders_of(key)
        raise Refusal("Not yet: both sides give their forces first.")

    # The order of the questions

    def fields_in_view(self) -> list[FormField]:
        """List the fields.

        With seats, who fights comes first, as it decides who answers the rest.
        """
        fields = super().fields_in_view()
        if any(self.seats):
            fields.sort(key=lambda field: field.key not in WHO_FIGHTS)
        return fields

    def wants_answer(self, field: FormField) -> bool:
        """Whether Enter stops at a field.

        The attacker is assumed only if its seat began the battle.
        """
        if not any(self.seats) or field.key not in WHO_FIGHTS:
            return super().wants_answer(field)
        if field.key == "against" and field.default and field.field.stop_if:
            return super().wants_answer(field)  # there may be only one enemy
        is_starter = self._has_seat(field.value) and self.view.seat(field.value) == self.seats[0]
        return field.key == "against" or not is_starter

    def go_to_first(self) -> None:
        super().go_to_first()
        self._ask(self.key)

    def _ask(self, key: str) -> None:
        self.key = key
        self.due = key
        self.owed_by = next(iter(self._not_agreed(key) or self.owners(key)), None)

    def question(self) -> OpenQuestion | None:
        asking = super().question()
        if asking and asking.field.key == self.due and self.owed_by:
            asking.owed_by = self.owed_by
        return asking

    def next_step(self) -> str:
        if self.campaign.viewer.is_host or self.wanted:
            return super().next_step()
        if self.key != self.due:
            return "go on"
        is_for_others = set(self._not_agreed(self.key)) - self.campaign.own
        return "confirm" if is_for_others else super().next_step()

    def remark(self) -> str:
        if not any(self.seats):
            return super().remark()
        said = []
        is_named_by_another = self.due in SIDES and self.texts.get(self.due) and not self._writing
        if is_named_by_another and self.owed_by in self.campaign.own_answers():
            said.append("This is your force: confirm it, or change it.")
        if self.due in SIDES and self.owed_by is None:
            said.append(f"Either side may name the {self.due}.")
        if isinstance(self.preview().stop, Sealed):
            said.append("Secret strengths show once both sides have confirmed their forces.")
        else:
            said.append(super().remark())
        return " ".join(said).strip()

    # Answering

    def _note_answer(self) -> None:
        self.forget_old_agreements()
        self.has_unshared_answers = True
        if self.own_seat not in self.seats:
            self.seats.append(self.own_seat)

    def forget_old_agreements(self) -> None:
        """Clear the confirmations once play has moved, so that no old one reveals a secret."""
        now = battles.position(self.campaign.view)
        if self.position != now:
            self.position = now
            self.agreed = {}
            self._unseal_if_agreed()

    def write(self, text: str) -> None:
        field = self.current
        if field is None or self.wanted:
            super().write(text)
            return
        if not self.campaign.viewer.is_host:
            self._require_right_to_write(field, text)
        self._note_answer()
        if text != field.text:
            self.agreed.pop(field.key, None)
        self._writing = field.key
        super().write(text)
        self._unseal_if_agreed()
        if field.key != self.due or self.takes_cards(self.due):
            self.owed_by = next(iter(self._not_agreed(self.due)), self.owed_by)

    def _require_right_to_write(self, field: FormField, text: str) -> None:
        self.campaign.require_player()
        if self.takes_cards(field.key):
            for players in self._players_of(field.key, field.text, text):
                self._require_one_of(players)
        else:
            self._require_say(field.key)

    def move(self, by: int) -> None:
        super().move(by)
        self._writing = ""
        self._unseal_if_agreed()

    def switch(self) -> None:
        self._require_say(self.key)
        was_due = self.key == self.due
        super().switch()
        if was_due:
            self.due = self.key

    def losses_to_choose(self) -> list[str]:
        keys = super().losses_to_choose()
        if self.campaign.viewer.is_host:
            return keys
        return [key for key in keys if self.campaign.own.intersection(self.owners(key))]

    def choose_losses(self) -> None:
        """Go to the choice of losses. A seat goes to its own, and leaves the open question open."""
        if not self.campaign.viewer.is_host:
            self.go_to(self.losses_to_choose()[0])
            return
        super().choose_losses()
        self._note_answer()
        self._ask(self.key)

    def step_back(self) -> bool:
        if not self.rounds:
            return False
        self._require_say(self.due)
        if not super().step_back():
            return False
        self._note_answer()
        self._ask(self.key)
        return True

    def _start_round(self, texts: dict[str, str]) -> None:
        super()._start_round(texts)
        self._keep_agreed_forces()

    def _keep_agreed_forces(self) -> None:
        self.agreed = {key: factions for key, factions in self.agreed.items() if key in SIDES}

    def enter(self) -> bool:
        field = self.current
        is_unsound = field and (field.problem or (field.required and field.value is None))
        if not self.campaign.viewer.is_host:
            if self.key != self.due and not is_unsound:
                self.key = self.due
                self._writing = ""
                return False
            self._require_say(self.key)
            if self.key not in SIDES:
                self._require_one_of(self.owners(self.key))  # such as the other side's retreat
        if is_unsound and not self.wanted:
            return super().enter()
        self._note_answer()
        self._writing = ""
        was_sealed = isinstance(self.preview().stop, Sealed)
        if self._hand_over():
            return False
        if was_sealed and self.unsealed and not self.next_stop():
            self._ask(self.key)
            return False  # the players see what was revealed before they decide
        answered = self.key
        is_ready = super().enter()
        if self.key != answered:
            self._keep_agreed_forces()
        self._ask(self.key)
        return is_ready

    def ask_first_open(self) -> None:
        """Ask whoever must confirm the answers that a battle was begun with."""
        if not self._hand_over():
            self._ask(self.key)

    def _hand_over(self) -> bool:
        """Confirm this answer and the forces before it. Return True if another seat still must."""
        keys = [field.key for field in self.fields_in_view()]
        earlier = keys[: keys.index(self.key)] if self.key in keys else []
        answers = [*(key for key in earlier if key in SIDES), self.key]
        for key in answers:
            own = [each for each in self._not_agreed(key) if each in self.campaign.own]
            self.agreed[key] = [*self.agreed.get(key, ()), *own]
        self._unseal_if_agreed()
        waiting = next(filter(self._not_agreed, answers), None)
        if waiting:
            self._ask(waiting)
        return waiting is not None

    # Secrets

    def _agreed_factions(self) -> frozenset[str]:
        return frozenset(each for key in SIDES for each in self.agreed.get(key, ()))

    def _unseal_if_agreed(self) -> None:
        """Reveal both sides' secrets together, once both have confirmed their forces."""
        fields = [each for each in self.read() if each.key in SIDES]
        owned = [each for each in fields if isinstance(each.field, Units) and each.field.owner]
        is_agreed = all(each.value and not self._not_agreed(each.key) for each in owned)
        self.unsealed = bool(owned) and is_agreed

    def _unseal(self, sealed: Sealed) -> None:
        """Do nothing, since here secrets show only once both sides confirm their forces."""

    def working_table(self) -> Table:
        """Return a scratch table with the viewer's secrets and those that the battle shows."""
        if not self.unsealed:
            return self.view.scratch()
        table = self.campaign.whole_table()
        table.values.mask(self.campaign.visible, but=self._secrets_of_forces())
        table.own |= self._agreed_factions()
        return self._knowing_cells(table)
