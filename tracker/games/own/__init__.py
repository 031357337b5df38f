"""The rules of a game that a user has described: its die tables, its battle and who wins."""

from data.schema import Game
from tracker.games.own.battle import battle_for
from tracker.games.own.tables import roll_for
from tracker.rules.game import Panel, Rules, chart_panel
from tracker.state.table import Table


class OwnRules(Rules):
    def __init__(self, game: Game) -> None:
        battles = [battle_for(game.battle)] if game.battle else []
        rolls = [
            roll_for(key, printed, game) for key, printed in game.tables.items() if printed.dice
        ]
        self.procedures = [*battles, *rolls]
        self.victory = game.victory
        self.track = game.victory.track or game.main

    def totals(self, table: Table) -> dict[str, int]:
        scoring = [faction for faction in table.factions if table.setup.has(faction, self.track)]
        return {faction: table.count(faction, self.track) for faction in scoring or table.factions}

    def best_total(self, table: Table) -> int:
        totals = self.totals(table).values()
        return min(totals) if self.victory.lowest else max(totals)

    def leaders(self, table: Table) -> list[str]:
        best = self.best_total(table)
        return [faction for faction, total in self.totals(table).items() if total == best]

    def end_turn(self, table: Table) -> None:
        goal = self.victory.goal
        if goal is None:
            return
        best = self.best_total(table)
        is_reached = best <= goal if self.victory.lowest else best >= goal
        if is_reached:
            table.finish(self.leaders(table), f"the goal of {goal} is reached, with {best}")

    def score(self, table: Table) -> None:
        extreme = "lowest" if self.victory.lowest else "highest"
        reason = f"the {extreme} score, {self.best_total(table)}"
        table.finish(self.leaders(table), reason, by_score=True)

    def leader(self, table: Table) -> str:
        text = f"{table.few_names(self.leaders(table))}, with {self.best_total(table)}"
        return text if self.victory.goal is None else f"{text} of {self.victory.goal}"

    def panels(self, table: Table) -> list[Panel]:
        """The track that wins, then the others of the home screen."""
        at_home = [track.id for track in table.setup.tracks.values() if track.home]
        charted = dict.fromkeys([self.track, *at_home])
        return [chart_panel(track) for track in charted if track in table.setup.tracks]
