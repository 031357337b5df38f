"""What a battle leads to: a capture, prizes, or the rest of a Spanish attack."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from tracker.games.conquistador.combat import prizes
from tracker.games.conquistador.spain import assaults, holding, retaliation, war
from tracker.rules.fields import Force
from tracker.rules.pools import SIDES
from tracker.rules.procedure import Inputs
from tracker.state.table import Table


@dataclass(frozen=True)
class FinishedBattle:
    """The nations, forces and losses of a finished battle, each keyed by side."""

    nations: dict[str, str | None]
    forces: dict[str, Force]
    lost: dict[str, Force]
    column: str | None  # if it was given in place of the odds

    @classmethod
    def of(cls, given: Inputs, outcome: Mapping[str, Any]) -> Self:
        inputs = given.as_dict()
        nations = {"attacker": inputs["by"], "defender": inputs["against"]}
        forces = {side: inputs[side] for side in SIDES}
        lost = {}
        for side in SIDES:
            counts = outcome[f"{side}_loses"].items()
            lost[side] = {kind.removeprefix("seas-"): count for kind, count in counts if count}
        return cls(nations, forces, lost, inputs["column"])

    def left(self, side: str) -> Force:
        return holding.survivors(self.forces[side], self.lost[side])


def after_land_battle(
    table: Table, fought: FinishedBattle, area: str | None, by_sea: bool, loser: str | None
) -> None:
    attacker = fought.nations["attacker"]
    defender = fought.nations["defender"]
    if attacker and defender == "spain":
        if fought.forces["attacker"].get("soldier"):
            war.check_war(table, attacker, assaults.town_attacked(table, attacker))
        assaults.after_assault(
            table, attacker, fought.left("attacker"), by_sea, loser == "defender"
        )
    elif defender and fought.column and not attacker:
        target = retaliation.settle_battle(table, "land", defender, fought.column, area)
        retaliation.after_land_battle(table, defender, target, fought.left("defender"))


def after_naval_battle(
    table: Table, fought: FinishedBattle, result: str | None, in_seas: bool
) -> None:
    defender = fought.nations["defender"]
    if defender and fought.column and not fought.nations["attacker"]:
        target = retaliation.settle_battle(table, "naval", defender, fought.column, None)
        ships = fought.forces["defender"]
        retaliation.after_naval_battle(table, defender, target, ships, fought.lost["defender"])
        return
    has_asterisk = "*" in (result or "")
    for side, other in (SIDES, SIDES[::-1]):
        nation = fought.nations[side]
        if nation and nation in table.factions and not fought.lost[side]:
            force = fought.forces[side]
            prizes.offer_to_victor(table, nation, force, fought.lost[other], has_asterisk, in_seas)
