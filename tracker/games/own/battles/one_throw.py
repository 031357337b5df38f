"""A user's battle of one throw a side: a unit is lost for each hit, and more hits wins."""

from dataclasses import replace
from typing import Annotated

from data.format.battles import Battle
from tracker.games.own.battles import armies
from tracker.games.own.battles.armies import Army, Sides
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import SIDES, Throws
from tracker.rules.fields import Force
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Outcome, Procedure, procedure
from tracker.state.table import Table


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


def one_throw_battle(key: str, rules: Battle) -> Procedure:
    name = armies.name_of(key, rules)

    class Armies(Sides):
        attacker: Annotated[Force, armies.dice_army("Attacker", rules)]
        defender: Annotated[Force, armies.dice_army("Defender", rules)]

    class Fight(Throws, Armies):
        attacker_losses: Annotated[Force, armies.losses_field("attacker", rules)] = {}
        defender_losses: Annotated[Force, armies.losses_field("defender", rules)] = {}
        attacker_modifier: Annotated[int, armies.modifier_field("attacker")] = 0
        defender_modifier: Annotated[int, armies.modifier_field("defender")] = 0

    def odds(table: Table, given: Fight) -> Odds:
        return odds_of(table, rules, *armies.read_armies(rules, given))

    @procedure(name, id=key, battle=True, odds=odds)
    def battle(table: Table, given: Fight) -> Outcome:
        armies.draw_up(table, rules, given)
        attacker, defender = armies.read_armies(rules, given)
        attack, defence = pools.contest(
            table, given, (attacker.pool, defender.pool), given.factions
        )
        winner = winner_of(rules, attack.hits, defence.hits)
        verdict = armies.announce(table, winner)
        outcome: dict[str, object] = {"winner": winner}
        for army, hits in ((attacker, defence.hits), (defender, attack.hits)):
            lost = army.choose_losses(table, given, hits)
            armies.take_off(table, army, lost)
            outcome[f"{army.side}_dice"] = army.pool.size
            outcome[f"{army.side}_loses"] = min(hits, army.size)
            outcome[f"{army.side}_left"] = army.without(lost).units
        table.say(f"{name}: {verdict}, hits {attack.hits} to {defence.hits}")
        boards.say_losses(table)
        return outcome

    return replace(battle, help=armies.how_dice_hit(rules))
