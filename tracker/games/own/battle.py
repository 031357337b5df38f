"""A user's hit-on-N battle: one throw a side, a unit lost for each hit, and more hits wins."""

from dataclasses import dataclass, replace
from typing import Annotated

from data.schema import Battle
from tracker.errors import Refusal
from tracker.rules import boards, losses, pools
from tracker.rules.fields import Faction, Force, Units, active
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import SIDES, Pool, Throws
from tracker.rules.procedure import Inputs, Outcome, Procedure, procedure
from tracker.state.table import Table


@dataclass
class Army:
    side: str  # "attacker" or "defender"
    units: Force
    pool: Pool

    @property
    def size(self) -> int:
        return sum(self.units.values())


def muster(rules: Battle, side: str, force: Force) -> Army:
    units = {kind: count for kind, count in force.items() if kind in rules.units}
    if not any(units.values()):
        raise Refusal(f"The {side} needs at least one unit.", side)
    sources = [(count * rules.units[kind], f"for {kind}") for kind, count in units.items()]
    if "extra" not in rules.units:  # a game may have a unit of that name
        sources.append((force.get("extra", 0), "extra"))
    if side == "defender":
        sources.append((rules.defender_dice, "defending"))
    return Army(side, units, Pool(tuple(sources), rules.hit_on))


def winner_of(rules: Battle, attacker_hits: int, defender_hits: int) -> str:
    if attacker_hits == defender_hits:
        return rules.ties
    return "attacker" if attacker_hits > defender_hits else "defender"


def odds_of(table: Table, rules: Battle, attacker: Army, defender: Army) -> Odds:
    attackers = attacker.size
    defenders = defender.size
    worlds = (
        (weight, (winner_of(rules, scored, taken), min(taken, attackers), min(scored, defenders)))
        for weight, scored, taken in pools.pairs_so_far(table, attacker.pool, defender.pool)
    )
    return tally(worlds, SIDES, "attacker_loses", "defender_loses")


def take_losses(
    table: Table, rules: Battle, given: Inputs, army: Army, owner: str | None, lost: int
) -> dict[str, object]:
    """Returns that side's part of the outcome."""
    gone = losses.choose(table, given, army.side, army.units, tuple(rules.units), lost)
    left = {kind: count - gone.get(kind, 0) for kind, count in army.units.items()}
    if rules.track and owner and table.setup.has(owner, rules.track):
        table.nudge(owner, rules.track, -lost)
    return {
        f"{army.side}_dice": army.pool.size,
        f"{army.side}_loses": lost,
        f"{army.side}_left": left,
    }


def verdict(table: Table, winner: str, by: str | None, against: str | None) -> str:
    if winner == "draw":
        return "a draw"
    victor = by if winner == "attacker" else against
    return f"{table.name(victor)} wins" if victor else f"the {winner} wins"


def battle_for(rules: Battle) -> Procedure:
    kinds = tuple(rules.units)

    def army(label: str) -> Units:
        return Units(label, (*kinds, "extra"), grows=kinds, help="Extra is dice that are not units")

    class Armies(Inputs):
        by: Annotated[str | None, Faction("Attacking", stop=True, fill=active)] = None
        against: Annotated[str | None, Faction("Against", stop=True)] = None
        attacker: Annotated[Force, army("Attacker")]
        defender: Annotated[Force, army("Defender")]

    class Fight(Throws, Armies):
        attacker_losses: Annotated[Force, Units("Attacker gives up", kinds, asked=True)] = {}
        defender_losses: Annotated[Force, Units("Defender gives up", kinds, asked=True)] = {}

    def odds(table: Table, given: Fight) -> Odds:
        attacker = muster(rules, "attacker", given.attacker)
        defender = muster(rules, "defender", given.defender)
        return odds_of(table, rules, attacker, defender)

    @procedure("Battle", battle=True, odds=odds)
    def battle(table: Table, given: Fight) -> Outcome:
        factions = given.by, given.against
        board = boards.draw_up(table, factions, (given.attacker, given.defender), kinds)
        attacker = muster(rules, "attacker", given.attacker)
        defender = muster(rules, "defender", given.defender)
        attack, defence = pools.contest(table, given, (attacker.pool, defender.pool), factions)
        winner = winner_of(rules, attack.hits, defence.hits)
        board.verdict = (
            "It is a draw." if winner == "draw" else f"{board.side(winner).subject} wins."
        )
        attacker_loses = min(defence.hits, attacker.size)
        defender_loses = min(attack.hits, defender.size)
        outcome: dict[str, object] = {"winner": winner}
        outcome |= take_losses(table, rules, given, attacker, given.by, attacker_loses)
        outcome |= take_losses(table, rules, given, defender, given.against, defender_loses)
        table.say(
            f"Battle: {verdict(table, winner, given.by, given.against)}, "
            f"hits {attack.hits} to {defence.hits}"
        )
        boards.say_losses(table)
        return outcome

    return replace(battle, help=f"Dice hit on {rules.hit_on} or more, and each hit removes a unit.")
