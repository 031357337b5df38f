"""A battle's answers, saved beside the campaign for every terminal to take up."""

from typing import Self

from saves.ongoing import Battle, Ongoing
from tracker.campaigns import battles, headers, waits
from tracker.campaigns.battles import Finishing
from tracker.campaigns.campaign import Campaign
from tracker.errors import Refusal
from tracker.forms.seated_battle import SeatedBattle
from tracker.rules.procedure import Procedure

OVERTAKEN = "Your answer was not taken: someone else answered at the same moment."


class SharedBattle(SeatedBattle):
    def __init__(
        self, procedure: Procedure, campaign: Campaign, texts: dict[str, str] | None = None
    ) -> None:
        super().__init__(procedure, campaign, texts)
        self.id = headers.new_id()
        self.seen: Battle | None = None  # as the file last had it
        self.is_begun_here = True
        self.is_closed = False  # by this terminal, which has entered it or called it off
        self.needs_showing = False  # new to this terminal's player, or newly waiting for this seat
        self.entries_so_far = campaign.length  # when it was last seen under way

    @classmethod
    def join(cls, campaign: Campaign) -> Self:
        battle = campaign.battle
        procedure = battles.procedure_of(campaign.view, battle.procedure) if battle else None
        if battle is None or procedure is None:
            raise Refusal("No battle is under way.")
        form = cls(procedure, campaign)
        form.is_begun_here = False
        form.needs_showing = True
        form.adopt(battle)
        return form

    @property
    def is_mine_alone(self) -> bool:
        """Whether no other seat has answered in the battle, or is being asked to."""
        return self.seats == [self.own_seat] and self.is_own_turn

    @property
    def is_blank(self) -> bool:
        return self.seats == [self.own_seat] and not self.is_typed_in

    def summary(self) -> str:
        attacker, defender = self.scene().board.sides
        if attacker.faction is None:
            return f"{self.procedure.name} under way"
        against = f" {defender.name}" if defender.faction else ""
        return f"{self.procedure.name} under way: {attacker.name} attacks{against}"

    def as_record(self) -> Battle:
        self.forget_old_agreements()
        return Battle(
            id=self.id,
            procedure=self.procedure.id,
            title=self.summary(),
            position=self.position,
            seats=list(self.seats),
            due=self.due,
            owed_by=self.owed_by,
            texts=dict(self.texts),
            rounds=[dict(each) for each in self.rounds],
            agreed={key: list(factions) for key, factions in self.agreed.items()},
            asked=sorted(self.asked),
            offered={key: list(offer) for key, offer in self.offered.items()},
            by_hits=sorted(self.by_hits),
            cells=[[*place, text] for place, text in self.cells.items()],
            roll_limit=int(self.roll_limit),
        )

    def adopt(self, battle: Battle) -> None:
        """Replace this terminal's answers with those from the file."""
        if self.key == self.due or battle.due != self.due:
            self.key = battle.due
        self.id = battle.id
        self.seen = battle
        self.has_unshared_answers = False
        self.position = battle.position
        self.seats = list(battle.seats)
        self.due = battle.due
        self.owed_by = battle.owed_by
        self.texts = dict(battle.texts)
        self.rounds = [dict(each) for each in battle.rounds]
        self.agreed = {key: list(factions) for key, factions in battle.agreed.items()}
        self.asked = set(battle.asked)
        self.offered = {key: (about, answer) for key, (about, answer) in battle.offered.items()}
        self.by_hits = set(battle.by_hits)
        self.roll_limit = battle.roll_limit
        self.alarm = ""
        self._writing = ""
        self._put_round_in_title()
        self.leave_cell()
        self.forget_cells()
        for table_key, row, column, text in battle.cells:
            self.give_cell((table_key, row, column), text)
        self.forget_old_agreements()
        self._unseal_if_agreed()

    def take_place_of(self, other: "SharedBattle | None") -> None:
        """Become this terminal's battle, replacing the other if only this seat is in that."""
        is_own = other is not None and other.seats == [self.own_seat]
        self.seen = other.seen if other and is_own else None
        self.id = self.seen.id if self.seen else self.id
        self.has_unshared_answers = True
        self.is_closed = False

    def is_in_the_way(self, battle: Battle | None) -> bool:
        """Whether another battle keeps this one from beginning."""
        return battle is not None and battle.seats != [self.own_seat]

    def share(self) -> None:
        """Save the answers, unless another terminal has changed the battle since it was read."""
        record = self.as_record()

        def publish(ongoing: Ongoing) -> Ongoing:
            if self.seen is None and self.is_in_the_way(self.campaign.battle):
                raise Refusal("Not begun: another battle is under way.")
            if self.seen and battles.kept(self.campaign, ongoing) != self.seen:
                raise Refusal(OVERTAKEN)
            return battles.with_battle(self._with_time_noted(ongoing, record), record)

        self.campaign.change_ongoing(publish)
        self.seen = record
        self.has_unshared_answers = False

    def call_off(self) -> None:
        self.require_fighter()

        def drop(ongoing: Ongoing) -> Ongoing:
            is_this_one = ongoing.battle and ongoing.battle.id == self.id
            if not is_this_one:
                return ongoing
            return battles.with_battle(self._with_time_noted(ongoing, None), None)

        self.campaign.change_ongoing(drop)
        self.is_closed = True

    def _with_time_noted(self, ongoing: Ongoing, after: Battle | None) -> Ongoing:
        """Keep the clock going with this answer."""
        awaited = self.campaign.waiting_for()
        now_awaited = [after.owed_by] if after and after.owed_by else []
        return waits.with_answer(ongoing, self.campaign.ledger, awaited, awaited != now_awaited)

    def finishing(self) -> Finishing:
        return Finishing(self.procedure, self.call().texts, self.seen, self._agreed_factions())
