"""A user's battle of one throw a side: a unit is lost for each hit."""

from dataclasses import replace
from typing import Annotated

from data.format.battles import Battle
from tracker.errors import Refusal
from tracker.games.own.battles import armies, highest, hits, terms
from tracker.games.own.battles.armies import Army, Sides
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import SIDES, Throws
from tracker.rules.fields import Force
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Outcome, Procedure, procedure
from tracker.state.table import Table

MOST_OUTCOMES = 10_000  # for the odds of a battle whose winner is found by a formula

Pair = tuple[int, int]
"""The attacker's number, and the defender's."""


def winner_of(table: Table, rules: Battle, given: Sides, scores: Pair, lost: Pair) -> str:
    if rules.attacker_wins is not None:
        names = {f"{side}-hits": count for side, count in zip(SIDES, scores, strict=True)}
        names |= {f"{side}-losses": count for side, count in zip(SIDES, lost, strict=True)}
        holds = terms.number(table, rules, given, rules.attacker_wins, "attacker", **names)
        return "attacker" if holds else "defender"
    scored, taken = scores
    if scored == taken:
        return rules.ties
    return "attacker" if scored > taken else "defender"


def hits_taken(attacker: Army, defender: Army, scored: int, taken: int) -> Pair:
    """Count the hits that each side takes, less any that a last survivor is spared."""
    may_spare = attacker.rules.one_survives and defender.size
    if may_spare and taken >= attacker.endurance and scored >= defender.endurance:
        if attacker.pool.size > defender.pool.size:
            return attacker.endurance - 1, scored
        return taken, defender.endurance - 1
    return taken, scored


def odds_of(table: Table, rules: Battle, given: Sides) -> Odds:
    attacker, defender = armies.read_armies(table, rules, given)
    if rules.highest:
        highest.check_size(rules, pairings=1)
        weights = highest.hit_weights(attacker, defender, dict(table.fallen))
        throws = [(weight, *scores) for scores, weight in weights.items()]
    else:
        throws = list(pools.pairs_so_far(table, attacker.pool, defender.pool))
    if rules.attacker_wins is not None and len(throws) > MOST_OUTCOMES:
        raise Refusal(f"There are odds for up to {MOST_OUTCOMES:,} outcomes of this battle.")
    attackers_lost = attacker.losses_by_hits(most=defender.pool.size)
    defenders_lost = defender.losses_by_hits(most=attacker.pool.size)
    worlds = []
    for weight, scored, taken in throws:
        on_attacker, on_defender = hits_taken(attacker, defender, scored, taken)
        lost = attackers_lost[on_attacker], defenders_lost[on_defender]
        worlds.append((weight, (winner_of(table, rules, given, (scored, taken), lost), *lost)))
    return tally(worlds, SIDES, "attacker_loses", "defender_loses")


def one_throw_battle(key: str, rules: Battle) -> Procedure:
    name = armies.name_of(key, rules)
    faces = rules.numbers

    class Armies(Sides):
        attacker: Annotated[Force, armies.dice_army("attacker", rules)]
        defender: Annotated[Force, armies.dice_army("defender", rules)]

    class Fight(Throws, Armies):
        attacker_rolls: Annotated[list[int] | None, pools.rolls("Attacker's dice", faces)] = None
        defender_rolls: Annotated[list[int] | None, pools.rolls("Defender's dice", faces)] = None
        attacker_losses: Annotated[Force, armies.losses_field("attacker", rules)] = {}
        defender_losses: Annotated[Force, armies.losses_field("defender", rules)] = {}
        attacker_modifier: Annotated[int, armies.modifier_field("attacker")] = 0
        defender_modifier: Annotated[int, armies.modifier_field("defender")] = 0

    def odds(table: Table, given: Fight) -> Odds:
        return odds_of(table, rules, given)

    @procedure(name, id=key, battle=True, odds=odds)
    def battle(table: Table, given: Fight) -> Outcome:
        armies.draw_up(table, rules, given)
        attacker, defender = armies.read_armies(table, rules, given)
        scored, taken = hits.throw(table, given, attacker, defender)
        on_attacker, on_defender = hits_taken(attacker, defender, scored, taken)
        if (on_attacker, on_defender) != (taken, scored):
            boards.note(table, "Both sides would be wiped out, so one unit survives")
        if rules.attacker_wins is None:  # the board can say so while losses are being chosen
            armies.announce(table, winner_of(table, rules, given, (scored, taken), (0, 0)))
        outcome: dict[str, object] = {}
        lost = []
        for army, count in ((attacker, on_attacker), (defender, on_defender)):
            left = hits.take(table, given, army, count)
            lost.append(army.size - left.size)
            hits.note_damage(table, left)
            armies.take_off(table, army, left.lost_since(army))
            outcome[f"{army.side}_dice"] = army.pool.size
            outcome[f"{army.side}_loses"] = army.size - left.size
            outcome[f"{army.side}_left"] = left.units
        winner = winner_of(table, rules, given, (scored, taken), (lost[0], lost[1]))
        if rules.attacker_wins is not None:
            boards.current(table).winner = winner
        table.say(f"{name}: {armies.announce(table, winner)}, hits {scored} to {taken}")
        boards.say_losses(table)
        return {"winner": winner} | outcome

    return replace(battle, help=armies.how_dice_hit(rules))
