"""Assaults: RB 15.1."""

from typing import Annotated

from tracker.games.virgin_queen.combat.forces import (
    dice_if,
    enemy_in_doubt,
    leader_and_extra,
    remind,
    warn_of_extra_alone,
)
from tracker.games.virgin_queen.combat.land import (
    LOSSES,
    TROOPS,
    Armies,
    Fight,
    Result,
    army,
    size,
    take_captives,
    take_losses,
    warn_of_no_captives,
)
from tracker.games.virgin_queen.powers import MaybeBy, only_enemy
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Choice, Faction, Force, others
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Outcome, procedure
from tracker.state.board import Prospect
from tracker.state.table import Table

FORTS = {
    "fortress": "no key",
    "key": "a key",
    "dutch-key": "Amsterdam, Antwerp or Brussels",
    "independent": "independent key",
}
SIEGES = {
    "taken": Prospect("Fort taken", "attacker"),
    "holds": Prospect("Siege goes on", None),
    "broken": Prospect("Siege broken", "defender"),
}


def fort_owner() -> Faction:
    return Faction("Against", others, fill=only_enemy, stop_if=enemy_in_doubt)


class Siege(Armies):
    """The inputs before the dice. The fort's owner is one, because its Ravelin adds a die."""

    defender: Annotated[Force, army("Defender", needs=())]
    by: MaybeBy = None
    against: Annotated[str | None, fort_owner()] = None


class Assault(Fight, Siege):
    against: Annotated[str | None, fort_owner()] = None
    key: Annotated[
        str | None, Choice("It is", FORTS, asked=True, help="A key moves both powers' VP")
    ] = None


def assault_pools(table: Table, given: Assault) -> tuple[Pool, Pool]:
    """Count each side's dice (RB 15.1 steps 3 and 4).

    Cavalry rolls none. If the fort has any defender, the attacker rolls one for every two units.
    """
    attacker, defender = given.attacker, given.defender
    infantry = attacker.get("infantry", 0)
    storming = (infantry + 1) // 2 if size(defender) else infantry
    attack = pool((storming, f"for {infantry} infantry"), *leader_and_extra(attacker))
    defence = pool(
        (defender.get("infantry", 0), "for infantry"),
        *leader_and_extra(defender),
        (1, "defending"),
        dice_if(has_bonus(table, given.against, "ravelin"), 1, "Ravelin"),
    )
    return attack, defence


def assault_result(units: tuple[int, int], attacker_hits: int, defender_hits: int) -> Result:
    """Work out the losses, and whether the fort falls or the siege goes on (steps 8 to 10)."""
    attackers, defenders = units
    attackers_left = max(0, attackers - defender_hits)
    defenders_left = max(0, defenders - attacker_hits)
    if attacker_hits and attackers_left and not defenders_left:
        siege = "taken"
    elif attackers_left > defenders_left:
        siege = "holds"
    else:
        siege = "broken"  # RB 15.3
    return Result(siege, attackers - attackers_left, defenders - defenders_left)


def assault_odds(table: Table, given: Assault) -> Odds:
    attack, defence = assault_pools(table, given)
    units = given.units
    worlds = (
        (weight, assault_result(units, attacker_hits, defender_hits))
        for weight, attacker_hits, defender_hits in pools.pairs_so_far(table, attack, defence)
    )
    return tally(worlds, tuple(SIEGES), *LOSSES)


def key_track(power: str, fort: str | None) -> str:
    """Choose the track that counts this key. Only the Protestant has Dutch keys (RB 23.6)."""
    return "dutch-keys" if power == "protestant" and fort == "dutch-key" else "keys"


def take_key(table: Table, given: Assault) -> None:
    """Ask whether the captured fort was a key, and if so move it between the two powers."""
    if table.standalone or given.by is None:
        return
    table.offer("key", "Was it a key?", "fortress")
    if given.key in (None, "fortress"):
        return
    table.add(given.by, key_track(given.by, given.key), 1)
    if given.key == "independent":
        return
    if given.against is None:
        table.warn("Nobody was named as losing the key.")
    else:
        table.drop(given.against, key_track(given.against, given.key), 1)


@procedure("Assault", battle=True, odds=assault_odds)
def assault(table: Table, given: Assault) -> Outcome:
    """An empty fort is infantry:0. A Ravelin that is on record adds its die."""
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), TROOPS)
    board.prospects = SIEGES
    besieger = board.attacker.subject
    warn_of_extra_alone(table, "defender", given.defender)
    dice = assault_pools(table, given)
    scored, taken = pools.contest(table, given, dice, given.powers)
    result = assault_result(given.units, scored.hits, taken.hits)
    siege = result.verdict
    if siege == "taken":
        table.say(f"Assault: {given.name(table, 'attacker')} takes the fort")
        board.verdict = f"{besieger} takes the fort."
        spoils = "Besieged leaders are captured, and ships in port go to the turn track."
        remind(table, spoils)
        take_key(table, given)
        take_captives(table, given, "defender")
    elif siege == "holds":
        table.say("Assault: it fails, and the siege goes on")
        board.verdict = "The assault fails, and the siege goes on."
    else:
        table.say("Assault: the siege is broken")
        board.verdict = "The siege is broken."
        if result.attacker_loses == size(given.attacker):
            table.show("The attacker's leaders are displaced.")
            board.orders.append(f"{besieger}'s leaders are displaced.")
        else:
            table.show("The attacker retreats.")
            table.say(f"{besieger} retreats")
            board.orders.append(f"{besieger} retreats.")
    if siege != "taken":
        warn_of_no_captives(table, given)
    winner = "attacker" if siege == "taken" else "defender"
    return {"winner": winner, "siege": siege} | take_losses(table, given, dice, result)
