"""Maria's turn: who acts in each step, and the upkeep as play passes (RB 5)."""

from collections.abc import Collection, Sequence

from tracker.games.maria import on_the_board, powers, state
from tracker.games.maria.combat import battle, hands
from tracker.games.maria.conquests import fortresses, markers, victory
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.display import advice, notes, panels, politics
from tracker.games.maria.politics import (
    bidding,
    bids,
    boxes,
    copying,
    deals,
    election,
    electors,
    political_cards,
    saxony,
    shifts,
    subsidies,
    treaties,
)
from tracker.games.maria.powers import advanced
from tracker.games.maria.state import MARKER, RECRUITED, SUBSIDY, TO_DO
from tracker.games.maria.troops import cards, corps, recruiting, supply
from tracker.games.maria.troops.armies import ARMIES, set_general
from tracker.rules import general
from tracker.rules.armies import new_troops, sheets, sightings, transfers
from tracker.rules.armies.generals import AWAY, FACTS, generals
from tracker.rules.armies.listing import from_battles, own_armies
from tracker.rules.duel.spent import SPENT
from tracker.rules.game import Goal, Listing, Note, Offer, Panel, Ranking, Report, Rules
from tracker.state.facts import declared_in
from tracker.state.setup import Step
from tracker.state.table import Table, Term


class Maria(Rules):
    sealed = bidding.LAYING
    copy_guide = copying.GUIDE
    secrets_name = "troop numbers"
    armies = ARMIES
    facts = (*declared_in(state), *FACTS, SPENT)
    revealable = ("winter",)
    registers = (FORTRESSES,)
    procedures = (
        battle.battle,
        hands.hand,
        fortresses.fortress,
        fortresses.retro,
        supply.supply,
        cards.hussars,
        cards.train,
        recruiting.recruit,
        sheets.muster_procedure(ARMIES),
        transfers.transfer_procedure(ARMIES),
        new_troops.assign_procedure(ARMIES),
        bidding.bid,
        bidding.lay,
        general.turn_up,
        general.take_back,
        political_cards.political_card,
        shifts.place_markers,
        saxony.saxony_side,
        corps.off_map,
        election.election_card,
        election.election,
        subsidies.subsidy,
        deals.deal,
        treaties.annex,
        treaties.reduce,
        treaties.return_markers,
    )

    def open(self, table: Table) -> None:
        SUBSIDY.set(table, "france", "bavaria", to=subsidies.COMPULSORY_TURNS)
        AWAY.set(table, "dessauer", to="off-map")  # RB 4
        if advanced(table):
            for track in boxes.TRACKS:
                MARKER.set(table, track, to=0)  # RB 4
        else:  # RB 14
            text = "Lower the troop totals by those of the generals in Flanders and off the map"
            table.owe_later("troops", text, "")

    def due(self, table: Table, step: Step) -> bool:
        if step.id == "election":
            return election.is_election_due(table)
        if step.stage == "winter" and not advanced(table):
            return table.turn < self.last_turn(table)  # RB 14: it ends with turn 9 itself
        return True

    def is_idle(self, table: Table) -> bool:
        return advice.is_idle(table)

    def actors(self, table: Table, step: Step) -> list[str]:
        if step.id == "winter.score":
            return powers.majors(table, {})
        acting = list(step.factions)
        if powers.saxon_side(table) != "prussian":  # RB 19.3
            if step.stage in ("prussia", "winter"):
                acting.remove("saxony")
            if step.stage in ("austria", "winter"):
                acting.append("saxony")
        return acting

    def order(self, table: Table) -> list[str]:
        return self.actors(table, table.setup.steps["winter.recruit"])

    def enter(self, table: Table, step: Step) -> None:
        if step.id == "politics":
            bids.return_held_cards(table)
        elif step.id.endswith(".supply"):
            supply.owe_checks(table, self.actors(table, step))
        deals.end_expired_deals(table)
        treaties.end_neutrality(table, step)

    def leave(self, table: Table, step: Step) -> None:
        TO_DO.clear(table)
        phase = step.id.partition(".")[2]
        if phase == "draw":
            cards.draw(table, self.actors(table, step))
        elif phase == "retro":
            fortresses.owe_pending(table)
        elif phase == "recruit":
            RECRUITED.set(table, to=None)
        elif phase == "score":
            victory.score_winter(table)
        elif step.id == "politics":
            bidding.close_politics(table)
        elif step.id == "election" and not electors.has_emperor(table):
            election.owe_election(table)
        if phase == "victory" or step.id in ("politics", "election"):  # RB 23
            victory.check_pools(table)

    def offers(self, table: Table) -> Sequence[Offer | str]:
        usual = [each for each in super().offers(table) if advice.applies(table, each)]
        return politics.offers(table, usual) if table.step.id == "politics" else usual

    def goal(self, table: Table) -> Goal:
        return Goal("Place all markers to win" if advanced(table) else "Fortresses win")

    def yet_to_set_up(self, table: Table, procedure: str) -> list[str]:
        return sheets.without_sheet(table) if procedure == "muster" else []

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        if key == FORTRESSES.id:
            return FORTRESSES.read_fact(column, text)
        return boxes.read_box(key, text) if key in boxes.TABLES else None

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        if isinstance(value, str):
            if track != "side":
                return False
            saxony.change_side(table, value)
        elif track == "pool":
            markers.set_pool(table, faction, value)
        elif track == "electors":
            markers.set_electors(table, faction, value)
        elif track in ("emperor", "italy") and value == 1:
            markers.give_box(table, track, faction)
        elif track == "hand":
            if value < 0:
                table.warn(f"The count was {table.count(faction, track)}, and it stops at 0.")
            table.set(faction, track, max(0, value))
        elif track in generals(table):
            set_general(table, faction, track, value)
        else:
            return False
        return True

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        return markers.pool_terms(table, faction)

    def after(self, table: Table) -> None:
        sightings.note_new_troops(table)
        if not advanced(table):
            victory.check_targets(table)

    def close(self, table: Table) -> None:
        if advanced(table):
            victory.reveal_winters(table)

    def score(self, table: Table) -> None:
        if advanced(table):
            victory.score_advanced(table)
        else:
            victory.score_introductory(table)

    def stage_name(self, table: Table, step: Step) -> str:
        if step.stage in ("prussia", "austria"):
            return ", ".join(map(table.name, self.actors(table, step)))
        return step.stage_name

    def outlook(self, table: Table) -> str:
        winters = table.setup.steps["winter.recruit"].turns
        winter = min((turn for turn in winters if turn >= table.turn), default=0)
        if table.step.stage == "winter":
            return ""
        if not advanced(table) and winter == self.last_turn(table):
            return ""
        return "winter follows" if winter == table.turn else f"winter after turn {winter}"

    def advice(self, table: Table) -> Sequence[Note | str]:
        return [*on_the_board.reminders(table), *advice.for_step(table)]

    def notes(self, table: Table) -> list[Note]:
        return notes.standing(table)

    def leaders(self, table: Table) -> list[str]:
        return victory.leaders(table)

    def ranking(self, table: Table) -> Ranking:
        return victory.ranking(table)

    def leader(self, table: Table) -> str:
        return victory.describe_lead(table)

    def reports(self, table: Table) -> list[Report]:
        return [*notes.reports(table), *politics.reports(table)]

    def own_secrets(self, table: Table, visible: Collection[str]) -> list[tuple[str, str]]:
        return own_armies(table, visible)

    def battle_notes(self, table: Table, factions: Sequence[str]) -> Listing:
        return from_battles(table, factions)

    def more_json(self, table: Table) -> dict[str, object]:
        return {"last_seen": sightings.last_seen(table)}

    def panels(self, table: Table) -> list[Panel]:
        return panels.offered(table)
