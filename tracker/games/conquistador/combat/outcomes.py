"""What a battle leads to: a capture, prizes, or the rest of a Spanish attack."""

from tracker.games.conquistador.combat import prizes
from tracker.games.conquistador.combat.battle import Losses
from tracker.games.conquistador.combat.battle_inputs import Land, Naval
from tracker.games.conquistador.spain import assaults, holding, retaliation, war
from tracker.state.table import Table


def after_land_battle(table: Table, given: Land, lost: Losses, loser: str | None) -> None:
    if given.by and given.against == "spain":
        if given.attacker.get("soldier"):
            war.check_war(table, given.by, assaults.town_attacked(table, given.by))
        left = holding.survivors(given.attacker, lost["attacker"])
        assaults.after_assault(table, given.by, left, given.invasion, loser == "defender")
    elif given.against and given.column and not given.by:  # Spain attacked
        target = retaliation.settle_battle(table, "land", given.against, given.column, given.area)
        if target.town and target.town in holding.held_by(table, given.against):
            holding.station(table, target.town, holding.survivors(given.defender, lost["defender"]))


def after_naval_battle(table: Table, given: Naval, lost: Losses, result: str | None) -> None:
    if given.against and given.column and not given.by:  # Spain attacked
        target = retaliation.settle_battle(table, "naval", given.against, given.column, None)
        sunk = lost["defender"]
        retaliation.after_naval_battle(table, given.against, target, given.defender, sunk)
        return
    has_asterisk = "*" in (result or "")
    for nation, force, own_losses, sunk in (
        (given.by, given.attacker, lost["attacker"], lost["defender"]),
        (given.against, given.defender, lost["defender"], lost["attacker"]),
    ):
        if nation and nation in table.factions and not own_losses:
            prizes.offer_to_victor(table, nation, force, sunk, has_asterisk, given.seas)
