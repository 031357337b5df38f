"""Field battles and assaults."""

from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.games.virgin_queen import forces
from tracker.games.virgin_queen.forces import Sides, bonuses, spared
from tracker.rules import pools
from tracker.rules.fields import Choice, Force, Units, YesNo
from tracker.rules.losses import choose
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import SIDES, Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

TROOPS = ("infantry", "cavalry")
LOSSES = ("attacker_loses", "defender_loses")


class Result(NamedTuple):
    verdict: str
    attacker_loses: int
    defender_loses: int


def size(force: Force) -> int:
    return force.get("infantry", 0) + force.get("cavalry", 0)


def field_pools(attacker: Force, defender: Force, foreign: bool) -> tuple[Pool, Pool]:
    for side, force in zip(SIDES, (attacker, defender), strict=True):
        if not size(force):
            raise Refusal(f"The {side} needs at least one unit.", side)
    return (
        pool((size(attacker), "for units"), *bonuses(attacker)),
        pool((size(defender), "for units"), *bonuses(defender), (1 - foreign, "defending")),
    )


def field_result(units: tuple[int, int], dice: tuple[int, int], scored: int, taken: int) -> Result:
    losses = [min(taken, units[0]), min(scored, units[1])]
    if (losses[0], losses[1]) == units:
        losses[spared(*dice)] -= 1
    return Result("attacker" if scored > taken else "defender", *losses)


def assault_pools(attacker: Force, defender: Force) -> tuple[Pool, Pool]:
    if not size(attacker):
        raise Refusal("The attacker needs at least one unit.", "attacker")
    infantry = attacker.get("infantry", 0)
    storming = (infantry + 1) // 2 if size(defender) else infantry
    return (
        pool((storming, f"for {infantry} infantry"), *bonuses(attacker)),
        pool((defender.get("infantry", 0), "for infantry"), *bonuses(defender), (1, "defending")),
    )


def assault_result(units: tuple[int, int], scored: int, taken: int) -> Result:
    attackers, defenders = max(0, units[0] - taken), max(0, units[1] - scored)
    siege = "holds" if attackers > defenders else "broken"
    if scored and attackers and not defenders:
        siege = "taken"
    return Result(siege, units[0] - attackers, units[1] - defenders)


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


class Assault(Fight):
    key: Annotated[
        str | None, Choice("It is", forces.PRIZES, asked=True, help="A key moves both powers' VP")
    ] = None


class Field(Fight):
    foreign: Annotated[bool, YesNo("Foreign war", help="The defender gets no extra die")] = False


def field_odds(table: Table, given: Field) -> Odds:
    attack, defence = field_pools(given.attacker, given.defender, given.foreign)
    units, dice = given.units, (attack.size, defence.size)
    worlds = ((w, field_result(units, dice, a, d)) for w, a, d in pools.pairs(attack, defence))
    return tally(worlds, SIDES, *LOSSES)


def assault_odds(table: Table, given: Assault) -> Odds:
    hits, units = pools.pairs(*assault_pools(given.attacker, given.defender)), given.units
    worlds = ((w, assault_result(units, a, d)) for w, a, d in hits)
    return tally(worlds, ("taken", "holds", "broken"), *LOSSES)


def losses(
    table: Table, given: Fight, dice: tuple[Pool, Pool], result: Result
) -> dict[str, object]:
    outcome: dict[str, object] = {}
    for side, rolled, lost in zip(SIDES, dice, result[1:], strict=True):
        troops = {kind: n for kind, n in getattr(given, side).items() if kind in TROOPS}
        taken = choose(table, given, side, troops, TROOPS, lost)
        left = {kind: count - taken.get(kind, 0) for kind, count in troops.items()}
        outcome |= {f"{side}_dice": rolled.size, f"{side}_loses": lost, f"{side}_left": left}
    return outcome


@procedure("Field battle", battle=True, odds=field_odds)
def field(table: Table, given: Field) -> Outcome:
    """A die a unit and for each point of the best leader, and one more for the defender."""
    dice = field_pools(given.attacker, given.defender, given.foreign)
    scored, taken = pools.contest(table, given, dice, given.powers)
    result = field_result(given.units, (dice[0].size, dice[1].size), scored.hits, taken.hits)
    won = SIDES.index(result.verdict)
    table.say(f"Field battle: {given.name(table, won)} wins, hits {scored.hits} to {taken.hits}")
    table.say(f"Losses {result.attacker_loses} and {result.defender_loses}")
    for at, side in enumerate(SIDES):
        if result[at + 1] == given.units[at]:
            table.show(f"The {side} is wiped out, and any leaders are captured.")
        elif at != won and not given.foreign:
            table.show(f"The {side} retreats.")
    return {"winner": result.verdict} | losses(table, given, dice, result)


@procedure("Assault", battle=True, odds=assault_odds)
def assault(table: Table, given: Assault) -> Outcome:
    """An empty fort is infantry:0. The Ravelin is extra:1 for the defender."""
    dice = assault_pools(given.attacker, given.defender)
    scored, taken = pools.contest(table, given, dice, given.powers)
    result = assault_result(given.units, scored.hits, taken.hits)
    endings = {
        "taken": f"{given.name(table, 0)} takes the fort",
        "holds": "it fails, and the siege goes on",
        "broken": "the siege is broken",
    }
    table.say(f"Assault: {endings[result.verdict]}")
    table.say(f"Losses {result.attacker_loses} and {result.defender_loses}")
    if result.verdict == "taken":
        table.show("Besieged leaders are captured, and ships in port go to the turn track.")
        forces.take_key(table, given, given.key)
    elif result.verdict == "broken":
        wiped_out = result.attacker_loses == given.units[0]
        table.show(
            "The attacker's leaders are displaced." if wiped_out else "The attacker retreats."
        )
    winner = "attacker" if result.verdict == "taken" else "defender"
    return {"winner": winner, "siege": result.verdict} | losses(table, given, dice, result)
