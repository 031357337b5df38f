"""Field battles and assaults."""

from typing import Annotated, NamedTuple

from tracker.errors import Question
from tracker.games.virgin_queen import captives, foreign_wars
from tracker.games.virgin_queen.forces import (
    Sides,
    dice_if,
    enemy_in_doubt,
    leader_and_extra,
    spared_side,
    warn_of_extra_alone,
)
from tracker.games.virgin_queen.powers import MaybeBy, acting, only_enemy
from tracker.games.virgin_queen.science import has_bonus
from tracker.games.virgin_queen.state import FOREIGN_WAR
from tracker.rules import boards, pools
from tracker.rules.fields import Choice, Faction, Force, Given, Units, YesNo, others
from tracker.rules.losses import choose
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import SIDES, Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.board import Prospect
from tracker.state.table import Table

TROOPS = ("infantry", "cavalry")
LOSSES = ("attacker_loses", "defender_loses")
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


class Result(NamedTuple):
    verdict: str  # a field battle's winner, or the state of a siege
    attacker_loses: int
    defender_loses: int


def size(force: Force) -> int:
    return force.get("infantry", 0) + force.get("cavalry", 0)


def army(label: str, needs: tuple[str, ...] = TROOPS) -> Units:
    text = "4l1 is 4 infantry and a leader rated 1. Extra is dice from cards"
    return Units(label, (*TROOPS, "leader", "extra"), grows=TROOPS, needs=needs, help=text)


class Armies(Inputs):
    attacker: Annotated[Force, army("Attacker")]
    defender: Annotated[Force, army("Defender")]

    @property
    def units(self) -> tuple[int, int]:
        return size(self.attacker), size(self.defender)


class Fight(Sides, Throws, Armies):
    attacker_losses: Annotated[Force, Units("Attacker gives up", TROOPS, asked=True)] = {}
    defender_losses: Annotated[Force, Units("Defender gives up", TROOPS, asked=True)] = {}
    captured: Annotated[
        list[str], Choice("Captured", captives.at_large, "free army leader", many=True, asked=True)
    ] = []


def take_captives(table: Table, given: Fight, loser: str) -> None:
    """RB 14 step 9, and 15.1 step 9. Naming them is optional."""
    force = given.attacker if loser == "attacker" else given.defender
    captor = given.against if loser == "attacker" else given.by
    if "leader" in force and captor and not table.standalone:
        table.offer("captured", "Which leaders are captured? Leave it empty to keep no record.")
    if not given.captured:
        return
    if captor is None:
        raise Question("Say who takes the captives.", "against" if loser == "attacker" else "by")
    captives.take(table, captor, given.captured, "captured")


def warn_of_no_captives(table: Table, given: Fight) -> None:
    if given.captured:
        table.warn("This result captures nobody, so no captive was recorded.")


def take_losses(
    table: Table, given: Fight, dice: tuple[Pool, Pool], result: Result
) -> dict[str, object]:
    """Each owner chooses which units go. Returns that part of the outcome."""
    forces = given.attacker, given.defender
    losses = result.attacker_loses, result.defender_loses
    outcome: dict[str, object] = {}
    for side, force, its_dice, lost in zip(SIDES, forces, dice, losses, strict=True):
        troops = {kind: count for kind, count in force.items() if kind in TROOPS}
        gone = choose(table, given, side, troops, TROOPS, lost)
        left = {kind: count - gone.get(kind, 0) for kind, count in troops.items()}
        outcome[f"{side}_dice"] = its_dice.size
        outcome[f"{side}_loses"] = lost
        outcome[f"{side}_left"] = left
    boards.say_losses(table)
    return outcome


# Field battles: RB 14


def may_be_foreign(table: Table, given: Given) -> bool:
    return acting(table, given) in FOREIGN_WAR.all(table)


class FieldArmies(Armies):
    """A power that has a foreign war is asked about it before the dice."""

    abroad: Annotated[bool, YesNo("In its foreign war", stop=True, when=may_be_foreign)] = False


class Field(Fight, FieldArmies):
    foreign: Annotated[bool, YesNo("Foreign war", help="The defender gets no extra die")] = False

    @property
    def is_foreign(self) -> bool:
        return self.foreign or self.abroad


def field_pools(attacker: Force, defender: Force, is_foreign_war: bool) -> tuple[Pool, Pool]:
    attack = pool((size(attacker), "for units"), *leader_and_extra(attacker))
    defence = pool(
        (size(defender), "for units"),
        *leader_and_extra(defender),
        dice_if(not is_foreign_war, 1, "defending"),  # RB 23.7
    )
    return attack, defence


def field_result(
    units: tuple[int, int], spared: str, attacker_hits: int, defender_hits: int
) -> Result:
    attackers, defenders = units
    attacker_loses = min(defender_hits, attackers)
    defender_loses = min(attacker_hits, defenders)
    if attacker_loses == attackers and defender_loses == defenders:
        if spared == "attacker":
            attacker_loses -= 1
        else:
            defender_loses -= 1
    winner = "attacker" if attacker_hits > defender_hits else "defender"
    return Result(winner, attacker_loses, defender_loses)


def field_odds(table: Table, given: Field) -> Odds:
    attack, defence = field_pools(given.attacker, given.defender, given.is_foreign)
    units = given.units
    spared = spared_side(attack.size, defence.size)
    worlds = (
        (weight, field_result(units, spared, attacker_hits, defender_hits))
        for weight, attacker_hits, defender_hits in pools.pairs_so_far(table, attack, defence)
    )
    return tally(worlds, SIDES, *LOSSES)


@procedure("Field battle", battle=True, odds=field_odds)
def field(table: Table, given: Field) -> Outcome:
    """A die a unit and for each point of the best leader, and one more for the defender."""
    if given.is_foreign:
        given = given.changed(against=None)
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), TROOPS)
    attack, defence = field_pools(given.attacker, given.defender, given.is_foreign)
    scored, taken = pools.contest(table, given, (attack, defence), given.powers)
    spared = spared_side(attack.size, defence.size)
    result = field_result(given.units, spared, scored.hits, taken.hits)
    winner = result.verdict
    board.verdict = f"{board.side(winner).subject} wins."
    table.say(f"Field battle: {given.name(table, winner)} wins, hits {scored.hits} to {taken.hits}")
    losses = result.attacker_loses, result.defender_loses
    for side, units, lost in zip(SIDES, given.units, losses, strict=True):
        subject = board.side(side).subject
        if lost == units:
            table.show(f"The {side} is wiped out, and any leaders are captured.")
            table.say(f"{subject} is wiped out")
            board.orders.append(f"{subject} is wiped out, and any leaders are captured.")
        elif side != winner and not given.is_foreign:
            table.show(f"The {side} retreats.")
            table.say(f"{subject} retreats")
            board.orders.append(f"{subject} retreats.")
    if given.is_foreign:
        foreign_wars.note_battle(table, given.by, size(given.defender) - result.defender_loses)
    wiped_out = [
        side for side, units, lost in zip(SIDES, given.units, losses, strict=True) if lost == units
    ]
    if wiped_out and not given.is_foreign:
        take_captives(table, given, wiped_out[0])
    else:
        warn_of_no_captives(table, given)
    return {"winner": winner} | take_losses(table, given, (attack, defence), result)


# Assaults: RB 15.1


def fort_owner() -> Faction:
    return Faction("Against", others, fill=only_enemy, stop_if=enemy_in_doubt)


class Siege(Armies):
    """The fort's owner is named before the dice, which its Ravelin adds to."""

    defender: Annotated[Force, army("Defender", needs=())]
    by: MaybeBy = None
    against: Annotated[str | None, fort_owner()] = None


class Assault(Fight, Siege):
    against: Annotated[str | None, fort_owner()] = None
    key: Annotated[
        str | None, Choice("It is", FORTS, asked=True, help="A key moves both powers' VP")
    ] = None


def ravelin_dice(table: Table, given: Assault) -> int:
    """Release 1.0 took the Ravelin as an extra die. A throw that shows as much is taken so."""
    if not has_bonus(table, given.against, "ravelin"):
        return 0
    return 0 if given.defender.get("extra") == 1 and is_thrown_without_ravelin(given) else 1


def is_thrown_without_ravelin(given: Assault) -> bool:
    _, defence = assault_pools(given.attacker, given.defender, ravelin=0)
    return len(given.defender_rolls or ()) == defence.size


def assault_pools(attacker: Force, defender: Force, ravelin: int) -> tuple[Pool, Pool]:
    """Cavalry rolls no dice. Against any defender, the attacker has one for every two units."""
    infantry = attacker.get("infantry", 0)
    storming = (infantry + 1) // 2 if size(defender) else infantry
    attack = pool((storming, f"for {infantry} infantry"), *leader_and_extra(attacker))
    defence = pool(
        (defender.get("infantry", 0), "for infantry"),
        *leader_and_extra(defender),
        (1, "defending"),
        (ravelin, "Ravelin"),
    )
    return attack, defence


def assault_result(units: tuple[int, int], attacker_hits: int, defender_hits: int) -> Result:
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
    attack, defence = assault_pools(given.attacker, given.defender, ravelin_dice(table, given))
    units = given.units
    worlds = (
        (weight, assault_result(units, attacker_hits, defender_hits))
        for weight, attacker_hits, defender_hits in pools.pairs_so_far(table, attack, defence)
    )
    return tally(worlds, tuple(SIEGES), *LOSSES)


def key_track(power: str, fort: str | None) -> str:
    """RB 23.6: only the Protestant counts its Dutch keys apart."""
    return "dutch-keys" if power == "protestant" and fort == "dutch-key" else "keys"


def take_key(table: Table, given: Assault) -> None:
    """A captured key moves both powers' counts in the same entry."""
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
    dice = assault_pools(given.attacker, given.defender, ravelin_dice(table, given))
    if given.defender.get("extra") and has_bonus(table, given.against, "ravelin"):
        table.warn("The Ravelin is counted once, and needs no extra die typed for it.")
    scored, taken = pools.contest(table, given, dice, given.powers)
    result = assault_result(given.units, scored.hits, taken.hits)
    siege = result.verdict
    if siege == "taken":
        table.say(f"Assault: {given.name(table, 'attacker')} takes the fort")
        board.verdict = f"{besieger} takes the fort."
        spoils = "Besieged leaders are captured, and ships in port go to the turn track."
        table.show(spoils)
        board.orders.append(spoils)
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
