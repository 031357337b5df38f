"""A user's battle of one throw a side: a unit is lost for each hit, and more hits wins."""

from dataclasses import replace
from typing import Annotated

from data.format.battles import Battle
from tracker.games.own.battles import armies, highest, hits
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
    if rules.highest:
        highest.check_size(rules, pairings=1)
        weights = highest.hit_weights(attacker, defender, dict(table.fallen))
        throws = [(weight, *scores) for scores, weight in weights.items()]
    else:
        throws = list(pools.pairs_so_far(table, attacker.pool, defender.pool))
    attackers_lost = attacker.losses_by_hits(most=defender.pool.size)
    defenders_lost = defender.losses_by_hits(most=attacker.pool.size)
    worlds = (
        (weight, (winner_of(rules, scored, taken), attackers_lost[taken], defenders_lost[scored]))
        for weight, scored, taken in throws
    )
    return tally(worlds, SIDES, "attacker_loses", "defender_loses")


def one_throw_battle(key: str, rules: Battle) -> Procedure:
    name = armies.name_of(key, rules)
    faces = rules.faces

    class Armies(Sides):
        attacker: Annotated[Force, armies.dice_army("Attacker", rules)]
        defender: Annotated[Force, armies.dice_army("Defender", rules)]

    class Fight(Throws, Armies):
        attacker_rolls: Annotated[list[int] | None, pools.rolls("Attacker's dice", faces)] = None
        defender_rolls: Annotated[list[int] | None, pools.rolls("Defender's dice", faces)] = None
        attacker_losses: Annotated[Force, armies.losses_field("attacker", rules)] = {}
        defender_losses: Annotated[Force, armies.losses_field("defender", rules)] = {}
        attacker_modifier: Annotated[int, armies.modifier_field("attacker")] = 0
        defender_modifier: Annotated[int, armies.modifier_field("defender")] = 0

    def odds(table: Table, given: Fight) -> Odds:
        return odds_of(table, rules, *armies.read_armies(table, rules, given))

    @procedure(name, id=key, battle=True, odds=odds)
    def battle(table: Table, given: Fight) -> Outcome:
        armies.draw_up(table, rules, given)
        attacker, defender = armies.read_armies(table, rules, given)
        scored, taken = hits.throw(table, given, attacker, defender)
        winner = winner_of(rules, scored, taken)
        verdict = armies.announce(table, winner)
        outcome: dict[str, object] = {"winner": winner}
        for army, count in ((attacker, taken), (defender, scored)):
            left = hits.take(table, given, army, count)
            hits.note_damage(table, left)
            armies.take_off(table, army, left.lost_since(army))
            outcome[f"{army.side}_dice"] = army.pool.size
            outcome[f"{army.side}_loses"] = army.size - left.size
            outcome[f"{army.side}_left"] = left.units
        table.say(f"{name}: {verdict}, hits {scored} to {taken}")
        boards.say_losses(table)
        return outcome

    return replace(battle, help=armies.how_dice_hit(rules))
