"""The rules of a game that a user has described: its die tables, its battle and who wins."""

from data.schema import Game
from tracker.games.own.battle import battle_for
from tracker.games.own.tables import roll_for
from tracker.rules.game import Rules
from tracker.state.table import Table


class OwnRules(Rules):
    def __init__(self, game: Game) -> None:
        rolls = [roll_for(key, grid, game) for key, grid in game.tables.items() if grid.dice]
        self.procedures = [battle_for(game.battle), *rolls] if game.battle else rolls
        self.victory, self.track = game.victory, game.victory.track or game.main

    def totals(self, table: Table) -> dict[str, int]:
        scoring = [faction for faction in table.factions if table.setup.has(faction, self.track)]
        return {faction: table.count(faction, self.track) for faction in scoring or table.factions}

    def best(self, table: Table) -> tuple[list[str], int]:
        totals = self.totals(table)
        best = (min if self.victory.lowest else max)(totals.values())
        return [faction for faction in totals if totals[faction] == best], best

    def end_turn(self, table: Table) -> None:
        (winners, best), goal = self.best(table), self.victory.goal
        if goal is not None and (best <= goal if self.victory.lowest else best >= goal):
            table.finish(winners, f"the goal of {goal} is reached, with {best}")

    def score(self, table: Table) -> None:
        winners, best = self.best(table)
        table.finish(
            winners,
            f"the {'lowest' if self.victory.lowest else 'highest'} score, {best}",
            by_score=True,
        )

    def leader(self, table: Table) -> str:
        (leaders, best), goal = self.best(table), self.victory.goal
        return f"{table.few_names(leaders)}, with {best}" + f" of {goal}" * (goal is not None)
