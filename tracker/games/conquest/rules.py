"""A season of Conquest: who acts, the upkeep, and what the screens say of it."""

from tracker import words
from tracker.games.conquest import state
from tracker.games.conquest.combat import battle
from tracker.games.conquest.display import notes, offers, panels
from tracker.games.conquest.economy import chaos, forecast, influence, provinces, scoring
from tracker.games.conquest.season import (
    actions,
    auction,
    cards,
    dropping_out,
    placement,
    players,
    rounds,
    senate,
)
from tracker.rules.game import NEXT, Goal, Note, Offer, Panel, Report, Rules
from tracker.state.facts import declared_in
from tracker.state.setup import Step
from tracker.state.table import Table, Term

AT_SEASONS_END = ("taxes", "province-vp", "penalty")


class Conquest(Rules):
    facts = declared_in(state)
    forecast_tracks = AT_SEASONS_END
    procedures = (
        battle.land,
        battle.naval,
        battle.fought,
        cards.card,
        actions.recruit,
        influence.influence,
        actions.special_tax,
        actions.move,
        actions.sail,
        senate.vote,
        actions.pass_action,
        influence.city,
        cards.use,
        rounds.action,
        auction.auction,
        placement.place,
        scoring.province,
        scoring.taxes,
        scoring.scoring,
        chaos.ruling,
        senate.senator,
        dropping_out.drop_out,
        dropping_out.rejoin,
    )

    def last_turn(self, table: Table) -> int:
        return int(table.option("seasons"))

    def actors(self, table: Table, step: Step) -> list[str]:
        if step != table.step:
            return []
        found = placement.next_to_place(table, {})
        return [found] if found else []

    def yet_to_set_up(self, table: Table, procedure: str) -> list[str]:
        return placement.starting_players(table, {}) if procedure == placement.place.id else []

    def opens(self, table: Table, wanted: str) -> str:
        if wanted == NEXT and placement.still_to_place(table):
            return actions.pass_action.id
        return super().opens(table, wanted)

    def stay(self, table: Table, step: Step) -> bool:
        if not rounds.in_round(table):
            return False
        table.say(f"{table.name(rounds.whose(table))} passes")
        return rounds.next_action(table)

    def leave(self, table: Table, step: Step) -> None:
        if step.id == "auction" and auction.unplaced(table, {}):
            table.owe_later("order", "Record this season's play order", "order")
        elif step.id == "close.taxes":
            scoring.collect_once(table, "taxes")
        elif step.id == "close.vp":
            scoring.collect_once(table, "province-vp")
        elif step.id == "close.chaos":
            chaos.punish(table)
        elif step.id == "close.tidy":
            clean_up(table)

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        if column == "Answer":
            return words.pick(text, ("yes", "no"), "answer")
        if column == "VP":
            return provinces.read_values(text)
        return None

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        if track in AT_SEASONS_END and state.DROPPED_OUT.get(table, faction):
            return []
        if track == "taxes":
            return provinces.tax_terms(table, faction)
        if track == "province-vp":
            return provinces.vp_terms(table, faction)
        if track == "penalty":
            levels = chaos.after_cities(table)
            loss = chaos.penalties(levels, chaos.rulings(table))[faction]
            return [(f"for {levels[faction]} chaos after cities", loss)]
        if track == "cities":
            return provinces.holdings(table, faction, "city")
        return provinces.holdings(table, faction, "tokens")

    def totals(self, table: Table) -> dict[str, int]:
        return {faction: table.count(faction, "vp") for faction in table.factions}

    def score(self, table: Table) -> None:
        still_in = players.contenders(table)
        best = max(table.count(faction, "vp") for faction in still_in)
        winners = [faction for faction in still_in if table.count(faction, "vp") == best]
        table.finish(winners, f"the highest score, {best}", by_score=True)

    def is_idle(self, table: Table) -> bool:
        return offers.is_idle(table)

    def offers(self, table: Table) -> list[Offer]:
        return offers.at_this_step(table)

    def step_heading(self, table: Table) -> str:
        if not rounds.in_round(table):
            return table.step.name
        action = f"action {rounds.action_number(table)} of {rounds.ACTIONS}"
        return f"{table.step.name} · {table.name(rounds.whose(table))}'s {action}"

    def goal(self, table: Table) -> Goal:
        return Goal(f"Most VP after season {self.last_turn(table)} wins")

    def advice(self, table: Table) -> list[str]:
        return notes.advice(table)

    def notes(self, table: Table) -> list[Note | str]:
        return notes.standing(table)

    def leaders(self, table: Table) -> list[str]:
        coming = forecast.final_vp(table, players.contenders(table))
        best = max(coming.values())
        return [faction for faction, vp in coming.items() if vp == best]

    def leader(self, table: Table) -> str:
        leaders = self.leaders(table)
        return f"{table.few_names(leaders)}, {forecast.describe_vp(table, leaders)}"

    def reports(self, table: Table) -> list[Report]:
        return [panels.scoring_report(table), panels.cards_report(table)]

    def panels(self, table: Table) -> list[Panel]:
        return panels.offered(table)


def clean_up(table: Table) -> None:
    cards.refresh(table)
    auction.end_alliances(table)
    if table.option("chaos") == "resets":
        for faction in table.factions:
            table.set(faction, "chaos", 0)
