"""What field battles and assaults share: the armies, their losses and captured leaders."""

from typing import Annotated, NamedTuple

from tracker.errors import Question
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.combat.forces import Sides
from tracker.rules.battles import boards
from tracker.rules.battles.losses import choose
from tracker.rules.battles.pools import SIDES, Pool, Throws
from tracker.rules.fields import Choice, Force, Units
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

TROOPS = ("infantry", "cavalry")
LOSSES = ("attacker_loses", "defender_loses")


class Result(NamedTuple):
    verdict: str  # a field battle's winner, or the state of a siege
    attacker_loses: int
    defender_loses: int


def size(force: Force) -> int:
    return force.get("infantry", 0) + force.get("cavalry", 0)


def army(label: str, needs: tuple[str, ...] = TROOPS) -> Units:
    text = "4 infantry and a leader rated 1, or for short 4l1. Extra adds dice"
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
        list[str],
        Choice("Captured", captives.free_leaders, "free army leader", many=True, asked=True),
    ] = []


def take_captives(table: Table, given: Fight, loser: str) -> None:
    """Record the loser's captured leaders, if the players name them (RB 14 and 15.1, step 9)."""
    force = given.attacker if loser == "attacker" else given.defender
    captor = given.against if loser == "attacker" else given.by
    if "leader" in force and captor and not table.standalone:
        owner = given.by if loser == "attacker" else given.against
        question = "Which leaders are captured? With no name, no record is kept."
        table.offer("captured", question, captives.only_leader(table, owner))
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
    """Let each owner choose which units it loses, and return the outcome's fields for them."""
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
