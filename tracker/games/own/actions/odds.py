"""The exact odds of an action. Only the dice that decide the value in question are tried."""

from dataclasses import replace
from math import lcm

from data.format import action_names
from data.format.actions import Action
from data.format.formula_mistakes import Reader
from data.format.formulas import Formula
from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.own import formulas
from tracker.games.own.actions.answers import with_values
from tracker.games.own.actions.throws import Hand
from tracker.games.own.effects.wording import in_words
from tracker.games.own.formulas import Scope
from tracker.rules.odds import LACKS_CHART_VALUES, Odds, odds_of_results

MOST_TOTALS = 1000  # of one throw
MOST_OUTCOMES = 10_000  # of all the throws together
MOST_WORK = 200_000  # operations, in the formulas of all the outcomes
MOST_LISTED = 20  # more numbers than this are drawn as a histogram

World = tuple[int, int, Scope]
"""One way for the dice to fall: so many rolls out of so many, and what they come to."""


def odds_of(action: Action, formula: Formula, scope: Scope) -> Odds:
    try:
        worlds = every_world(action, formula, with_values(action, scope, formula))
        values = [formulas.evaluate(formula, with_values(action, x, formula)) for *_, x in worlds]
    except Question:
        raise Refusal(LACKS_CHART_VALUES) from None
    whole = lcm(*{rolls for _, rolls, _ in worlds})
    weights = [weight * (whole // rolls) for weight, rolls, _ in worlds]
    results = list(zip(weights, values, strict=True))
    measure = str(formula) if formula in action.names else "result"
    if part := (action.dice | action.values).get(measure):
        measure = part.name or measure
    if action_names.is_yes_or_no(action, formula):
        name = f"{words.title(measure)}: " if formula in action.names else ""
        results.sort(key=lambda each: not each[1])
        results = [(weight, f"{name}{'yes' if x else 'no'}") for weight, x in results]
    elif any(isinstance(value, str) for value in values):
        results = [(weight, in_words(scope.table, x) or "nothing") for weight, x in results]
    odds = odds_of_results(results, measure)
    return replace(odds, outcomes={}) if odds.spreads and len(odds.outcomes) > MOST_LISTED else odds


def every_world(action: Action, formula: Formula, scope: Scope) -> list[World]:
    most = most_outcomes(action, formula, scope)
    worlds: list[World] = [(1, 1, scope)]
    for name in action_names.dice_behind(action, formula):
        throw = action.dice[name]
        before, worlds = worlds, []
        for weight, rolls, so_far in before:
            each = with_values(action, so_far, throw.count, throw.hit_on)
            hand = Hand.of(throw, each)
            if hand.outcomes > MOST_TOTALS:
                raise Refusal(f"Odds are worked out for a throw with up to {MOST_TOTALS:,} totals.")
            if len(worlds) + hand.outcomes > most:
                raise Refusal(f"Odds are worked out for up to {most:,} outcomes of these dice.")
            worlds += [
                (weight * ways, rolls * throw.sides**hand.count, with_name(each, name, result))
                for result, ways in hand.weights().items()
                if ways
            ]
    return worlds


def with_name(scope: Scope, name: str, value: int) -> Scope:
    return replace(scope, names={**scope.names, name: value})


def most_outcomes(action: Action, formula: Formula, scope: Scope) -> int:
    """Allow fewer outcomes where each takes long to work out, as a count over many rows does."""
    game = scope.table.setup.game
    kinds = action_names.kinds_of(action, game)
    open_names = [x for x in action_names.needed_by(action, [formula]) if x not in scope.names]
    work = 0
    for each in (formula, *(x for name in open_names for x in action.formulas_for(name))):
        if each is not None:
            reader = Reader.of(game, kinds)
            reader.read(each)
            work += reader.seen.work
    return min(MOST_OUTCOMES, MOST_WORK // work)
