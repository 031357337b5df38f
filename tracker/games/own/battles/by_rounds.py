"""A user's battle by rounds: both sides throw and lose units, until one is gone or retreats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import inf
from typing import Annotated

from data.format.battles import Battle
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.battles import armies, highest, hits
from tracker.games.own.battles.armies import Army, Sides
from tracker.rules.battles import boards, pools, rounds
from tracker.rules.battles.pools import SIDES, Pool, Throws
from tracker.rules.battles.round_odds import forecast, joint_forecast
from tracker.rules.battles.rounds import Position
from tracker.rules.fields import MOST_ROUNDS, Force, by_round
from tracker.rules.odds import Odds, mean
from tracker.rules.procedure import Outcome, Procedure, procedure
from tracker.state.board import Roll
from tracker.state.table import Table

MOST_UNITS_FOR_ODDS = 40  # on a side
TYPED_BY_ROUND = [f"{side}_{what}" for what in ("rolls", "hits") for side in SIDES]
CHOSEN_BY_ROUND = [f"{side}_losses" for side in SIDES]

Rolls = list[list[int] | None]
Hits = list[int | None]
Losses = list[Force | None]
Fallen = dict[str, Roll]


class RoundInputs(Sides):
    """The types of a round battle's inputs, in the form's order. Each battle adds the fields."""

    attacker_rolls: Rolls
    defender_rolls: Rolls
    attacker_hits: Hits
    defender_hits: Hits
    attacker_losses: Losses
    defender_losses: Losses
    retreat: str

    @property
    def typed_rounds(self) -> int:
        return max(len(getattr(self, name)) for name in TYPED_BY_ROUND)

    def in_round(self, number: int) -> Throws:
        names = [*TYPED_BY_ROUND, *CHOSEN_BY_ROUND]
        return Throws(**{name: rounds.for_round(getattr(self, name), number) for name in names})


def most_rounds(rules: Battle) -> float:
    return rules.rounds if isinstance(rules.rounds, int) else inf


def winner_after(attacker: Army, defender: Army, number: int) -> str | None:
    rules = attacker.rules
    can_go_on = number < MOST_ROUNDS and attacker.pool.size + defender.pool.size > 0
    rounds_left = most_rounds(rules) - number if can_go_on else 0
    winner = rounds.verdict(attacker.size, defender.size, rounds_left)
    return rules.ties if winner == "draw" else winner


def fight(table: Table, rules: Battle, given: RoundInputs) -> Iterator[Position[Army]]:
    """Yield the position at the start and after each round. With no dice typed, the app rolls."""
    armies.draw_up(table, rules, given)
    board = boards.current(table)
    rounds.name_who_may_retreat(board, given.retreat)
    attacker, defender = armies.read_armies(table, rules, given)
    yield Position(attacker, defender, rounds_fought=0, winner=None)

    for number in range(1, (given.typed_rounds or MOST_ROUNDS) + 1):
        rounds.begin_round(board, number)
        typed = given.in_round(number)
        scored, taken = hits.throw(table, typed, attacker, defender)
        may_ask = number == given.typed_rounds
        attacker = hits.take(table, typed, attacker, taken, may_ask)
        defender = hits.take(table, typed, defender, scored, may_ask)
        rounds.end_round(table, (scored, taken), (attacker.units, defender.units))
        winner = winner_after(attacker, defender, number)
        yield Position(attacker, defender, number, winner)
        if winner:
            rounds.refuse_more_rounds(table, number, given.typed_rounds)
            return


def hit_chances(pool: Pool, most: int) -> list[float]:
    """Work out the chances of 0, 1, 2... hits. Any more than `most` count as that many."""
    weights = pool.weights()
    total = sum(weights)
    capped = [*weights[:most], sum(weights[most:])] if len(weights) > most else weights
    return [weight / total for weight in capped]


def by_hits_taken(army: Army) -> list[Army]:
    """List what is left of an army after 0, 1, 2... hits, while it has a unit."""
    return [army.after(count) for count in range(army.endurance)]


def odds_of_hits(attacker: Army, defender: Army, fallen: Fallen, rounds_left: float) -> Odds:
    begun = None
    if fallen:
        begun = (
            hit_chances(replace(attacker.pool, fallen=fallen.get("attacker")), defender.endurance),
            hit_chances(replace(defender.pool, fallen=fallen.get("defender")), attacker.endurance),
        )
    attack = [hit_chances(each.pool, defender.endurance) for each in by_hits_taken(attacker)]
    defence = [hit_chances(each.pool, attacker.endurance) for each in by_hits_taken(defender)]
    return forecast(attack, defence, rounds_left, begun, attacker.rules.ties)


def odds_of_highest(attacker: Army, defender: Army, fallen: Fallen, rounds_left: float) -> Odds:
    attackers = by_hits_taken(attacker)
    defenders = by_hits_taken(defender)
    attack = {each.pool.size: each for each in attackers}
    defence = {each.pool.size: each for each in defenders}
    highest.check_size(attacker.rules, pairings=len(attack) * len(defence))
    by_dice = {
        (mine, theirs): highest.hit_weights(attack[mine], defence[theirs], {})
        for mine, theirs in product(attack, defence)
    }
    throws = [[by_dice[one.pool.size, other.pool.size] for other in defenders] for one in attackers]
    begun = highest.hit_weights(attacker, defender, fallen) if fallen else None
    return joint_forecast(throws, rounds_left, begun, attacker.rules.ties)


def in_units(odds: Odds, *sides: Army) -> Odds:
    """Count the losses in units, where they were counted in hits."""
    spreads: dict[str, dict[int, float]] = {}
    for army in sides:
        name = f"{army.side}_loses"
        lost = army.losses_by_hits(most=army.endurance)
        spreads[name] = {}
        for count, chance in odds.spreads[name].items():
            spreads[name][lost[count]] = spreads[name].get(lost[count], 0) + chance
    expected = {name: mean(chances, total=1) for name, chances in spreads.items()}
    return replace(odds, expected=expected, spreads=spreads)


def odds_of(table: Table, rules: Battle, given: RoundInputs) -> Odds:
    """Work out the odds from the last complete round, if nobody retreats."""
    latest = rounds.latest_of(fight(table, rules, given))
    attacker = latest.attacker
    defender = latest.defender
    if max(attacker.endurance, defender.endurance) > MOST_UNITS_FOR_ODDS:
        twice = " One that takes two hits counts twice." if rules.two_hits else ""
        raise Refusal(f"There are odds for up to {MOST_UNITS_FOR_ODDS} units a side.{twice}")
    fallen = rounds.fallen_in(table, latest.rounds_fought + 1)
    is_open = bool(attacker.size and defender.size)
    work_out = odds_of_highest if rules.highest and is_open else odds_of_hits
    odds = work_out(attacker, defender, fallen, most_rounds(rules) - latest.rounds_fought)
    odds = in_units(odds, attacker, defender)
    return odds if fallen else rounds.from_round(odds, latest.rounds_fought)


def settle_losses(table: Table, given: RoundInputs, positions: Sequence[Position[Army]]) -> None:
    """Take the whole battle's losses off the tracks, and log them.

    If the app rolled every round, no piece is off the board yet, so the battle board marks them
    all.
    """
    first = positions[0]
    last = positions[-1]
    for before, after in ((first.attacker, last.attacker), (first.defender, last.defender)):
        lost = {kind: count - after.units[kind] for kind, count in before.units.items()}
        armies.take_off(table, before, lost)
        hits.note_damage(table, after)
        side = boards.current(table).side(before.side)
        if said := boards.in_words(table, lost):
            table.say(f"{words.clause(side.subject, 'lose')} {said}")
        if not given.typed_rounds:
            for unit in side.units:
                unit.lost_earlier = 0
            boards.lose(table, before.side, lost)


def conclude(table: Table, last: Position[Army], who_retreats: str, name: str) -> dict[str, object]:
    """Say how the battle stands after its last round so far, and return its outcome."""
    winner = last.winner
    length = words.count(last.rounds_fought, "round")
    if winner is None and last.attacker.rules.retreat:
        winner = rounds.winner_by_retreat(table, who_retreats)
    if winner is None:
        table.narration.goes_on = True
        table.say(f"{name}: it goes on after {length}")
    else:
        table.say(f"{name}: {armies.announce(table, winner)}, after {length}")
    if winner and not last.winner:
        board = boards.current(table)
        board.winner = winner
        retreat = words.clause(board.side(rounds.OPPONENT[winner]).subject, "retreat")
        board.orders.append(f"{retreat}.")
        table.say(retreat)
    return {
        "winner": winner,
        "rounds": last.rounds_fought,
        "attacker_left": last.attacker.units,
        "defender_left": last.defender.units,
    }


def resolve(table: Table, rules: Battle, given: RoundInputs, name: str) -> Outcome:
    positions = list(fight(table, rules, given))
    outcome = conclude(table, positions[-1], given.retreat, name)
    settle_losses(table, given, positions)
    return outcome


def round_battle(key: str, rules: Battle) -> Procedure:
    name = armies.name_of(key, rules)
    faces = rules.numbers
    retreat_field = replace(rounds.RETREAT, when=lambda table, given: rules.retreat)

    class Fight(RoundInputs):
        attacker: Annotated[Force, armies.dice_army("attacker", rules)]
        defender: Annotated[Force, armies.dice_army("defender", rules)]
        attacker_rolls: Annotated[Rolls, by_round(pools.rolls("Attacker's dice", faces))] = []
        defender_rolls: Annotated[Rolls, by_round(pools.rolls("Defender's dice", faces))] = []
        attacker_hits: Annotated[Hits, by_round(pools.hits("Or attacker's hits"))] = []
        defender_hits: Annotated[Hits, by_round(pools.hits("Or defender's hits"))] = []
        attacker_losses: Annotated[Losses, by_round(armies.losses_field("attacker", rules))] = []
        defender_losses: Annotated[Losses, by_round(armies.losses_field("defender", rules))] = []
        retreat: Annotated[str, retreat_field] = rounds.NO_RETREAT
        attacker_modifier: Annotated[int, armies.modifier_field("attacker")] = 0
        defender_modifier: Annotated[int, armies.modifier_field("defender")] = 0

    @procedure(name, id=key, battle=True, odds=lambda table, given: odds_of(table, rules, given))
    def battle(table: Table, given: Fight) -> Outcome:
        return resolve(table, rules, given, name)

    length = "until one side is gone" if rules.rounds == "all" else f"for {rules.rounds} at most"
    return replace(battle, help=f"{armies.how_dice_hit(rules)} Rounds go on {length}.")
