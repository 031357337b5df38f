"""Maria's turn: who acts in each step, and the upkeep as play passes."""

from tracker.games.maria import (
    armies,
    battle,
    cards,
    fortresses,
    hands,
    markers,
    notes,
    politics,
    powers,
    saxony,
    treaties,
)
from tracker.games.maria.powers import advanced
from tracker.rules.game import Report, Rules
from tracker.state.setup import Step
from tracker.state.table import Table, Term


class Maria(Rules):
    edition = 2
    procedures = (
        battle.battle,
        hands.hand,
        fortresses.fortress,
        fortresses.retro,
        armies.supply,
        cards.hussars,
        cards.train,
        armies.recruit,
        armies.army,
        politics.bid,
        saxony.saxony_side,
        armies.off_map,
        armies.gain,
        politics.italy,
        politics.election_card,
        politics.election,
        cards.subsidy,
        treaties.deal,
        treaties.cancel_deal,
        treaties.annex,
        treaties.reduce,
        treaties.return_markers,
    )

    def open(self, table: Table) -> None:
        table.put(f"{cards.SUBSIDY}france/bavaria", cards.COMPULSORY_TURNS)
        table.put(powers.AWAY + "dessauer", "off-map")
        if not advanced(table):
            text = "Lower the troop totals by those of the generals in Flanders and off the map"
            table.owe("troops", text, "")

    def due(self, table: Table, step: Step) -> bool:
        if step.id == "election":
            return table.get(politics.ELECTION) == table.turn and not politics.has_emperor(table)
        return step.stage != "winter" or advanced(table) or table.turn < self.last_turn(table)

    def actors(self, table: Table, step: Step) -> list[str]:
        acting = list(step.factions)
        if powers.saxon_side(table) != "prussian":
            if step.stage in ("prussia", "winter"):
                acting.remove("saxony")
            if step.stage in ("austria", "winter"):
                acting.append("saxony")
        return powers.majors(table, {}) if step.id == "winter.score" else acting

    def order(self, table: Table) -> list[str]:
        return self.actors(table, table.setup.steps["winter.recruit"])

    def enter(self, table: Table, step: Step) -> None:
        treaties.call_deals(table)
        until = table.get(powers.NEUTRAL_UNTIL)
        if until and (table.turn > until or (table.turn == until and step.stage == "prussia")):
            table.put(powers.NEUTRAL_UNTIL, None)
            table.warn("Prussia is no longer neutral.")

    def leave(self, table: Table, step: Step) -> None:
        phase = step.id.partition(".")[2]
        if phase == "draw":
            cards.draw(table, self.actors(table, step))
        elif phase == "retro":
            fortresses.owe_pending(table)
        elif phase == "recruit":
            table.put(armies.RECRUITED, None)
        elif phase == "score":
            markers.score_winter(table)
        elif step.id == "election" and not politics.has_emperor(table):
            politics.owe_election(table)
        if phase == "victory" or step.id in ("politics", "election"):
            markers.check_pools(table)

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
        elif track in powers.generals(table):
            armies.set_general(table, faction, track, value)
        else:
            return False
        return True

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        return markers.pool_terms(table, faction)

    def after(self, table: Table) -> None:
        if not advanced(table):
            markers.check_targets(table)

    def close(self, table: Table) -> None:
        if advanced(table):
            markers.reveal_winters(table)

    def score(self, table: Table) -> None:
        markers.final_score(table)

    def stage_name(self, table: Table, step: Step) -> str:
        if step.stage in ("prussia", "austria"):
            return ", ".join(map(table.name, self.actors(table, step)))
        return step.stage_name

    def outlook(self, table: Table) -> str:
        winters = table.setup.steps["winter.recruit"].turns
        winter = min((turn for turn in winters if turn >= table.turn), default=0)
        if table.step.stage == "winter" or (
            not advanced(table) and winter == self.last_turn(table)
        ):
            return ""
        return "winter follows" if winter == table.turn else f"winter after turn {winter}"

    def advice(self, table: Table) -> list[str]:
        return notes.advice(table)

    def notes(self, table: Table) -> list[str]:
        return notes.standing(table)

    def leader(self, table: Table) -> str:
        return markers.closest(table)

    def reports(self, table: Table) -> list[Report]:
        return notes.reports(table)
