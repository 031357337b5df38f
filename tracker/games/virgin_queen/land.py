"""Field battles and assaults."""

from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.games.virgin_queen.forces import Sides, dice_if, leader_and_extra, spared_side
from tracker.rules import boards, pools
from tracker.rules.fields import Choice, Force, Units, YesNo
from tracker.rules.losses import choose
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import SIDES, Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.board import Prospect
from tracker.state.table import Table

TROOPS = ("infantry", "cavalry")
LOSSES = ("attacker_loses", "defender_loses")
FORTS = {"fortress": "no key", "key": "a key", "dutch-key": "Amsterdam, Antwerp or Brussels"}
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


def require_units(force: Force, side: str) -> None:
    if not size(force):
        raise Refusal(f"The {side} needs at least one unit.", side)


def army(label: str) -> Units:
    text = "4l1 is 4 infantry and a leader rated 1. Extra is dice from cards"
    return Units(label, (*TROOPS, "leader", "extra"), grows=TROOPS, help=text)


class Armies(Inputs):
    attacker: Annotated[Force, army("Attacker")]
    defender: Annotated[Force, army("Defender")]

    @property
    def units(self) -> tuple[int, int]:
        return size(self.attacker), size(self.defender)


class Fight(Sides, Throws, Armies):
    attacker_losses: Annotated[Force, Units("Attacker gives up", TROOPS, asked=True)] = {}
    defender_losses: Annotated[Force, Units("Defender gives up", TROOPS, asked=True)] = {}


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


class Field(Fight):
    foreign: Annotated[bool, YesNo("Foreign war", help="The defender gets no extra die")] = False


def field_pools(attacker: Force, defender: Force, is_foreign_war: bool) -> tuple[Pool, Pool]:
    require_units(attacker, "attacker")
    require_units(defender, "defender")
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
    attack, defence = field_pools(given.attacker, given.defender, given.foreign)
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
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), TROOPS)
    attack, defence = field_pools(given.attacker, given.defender, given.foreign)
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
        elif side != winner and not given.foreign:
            table.show(f"The {side} retreats.")
            table.say(f"{subject} retreats")
            board.orders.append(f"{subject} retreats.")
    return {"winner": winner} | take_losses(table, given, (attack, defence), result)


# Assaults: RB 15.1


class Assault(Fight):
    key: Annotated[
        str | None, Choice("It is", FORTS, asked=True, help="A key moves both powers' VP")
    ] = None


def assault_pools(attacker: Force, defender: Force) -> tuple[Pool, Pool]:
    """Cavalry rolls no dice. Against any defender, the attacker has one for every two units."""
    require_units(attacker, "attacker")
    infantry = attacker.get("infantry", 0)
    storming = (infantry + 1) // 2 if size(defender) else infantry
    attack = pool((storming, f"for {infantry} infantry"), *leader_and_extra(attacker))
    defence = pool(
        (defender.get("infantry", 0), "for infantry"),
        *leader_and_extra(defender),
        (1, "defending"),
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
    attack, defence = assault_pools(given.attacker, given.defender)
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
    if given.key not in ("key", "dutch-key"):
        return
    table.add(given.by, key_track(given.by, given.key), 1)
    if given.against is None:
        table.warn("Nobody was named as losing the key.")
    else:
        table.drop(given.against, key_track(given.against, given.key), 1)


@procedure("Assault", battle=True, odds=assault_odds)
def assault(table: Table, given: Assault) -> Outcome:
    """An empty fort is infantry:0. The Ravelin is extra:1 for the defender."""
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), TROOPS)
    board.prospects = SIEGES
    besieger = board.attacker.subject
    dice = assault_pools(given.attacker, given.defender)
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
    winner = "attacker" if siege == "taken" else "defender"
    return {"winner": winner, "siege": siege} | take_losses(table, given, dice, result)
