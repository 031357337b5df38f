"""Making an action into a procedure, and taking it."""

from dataclasses import replace
from functools import partial

from data.format import action_names
from data.format.actions import Action
from tracker import words
from tracker.games.own import formulas, winning
from tracker.games.own.actions import inputs, named_inputs, obstacles, takers
from tracker.games.own.actions.answers import scope_of, with_values
from tracker.games.own.actions.throws import Hand, label
from tracker.games.own.effects.applying import apply_effects
from tracker.games.own.effects.wording import filled, in_words
from tracker.games.own.formulas import Scope
from tracker.games.own.named import card_events
from tracker.games.own.named.facts import attribute
from tracker.games.own.sequence import go_commands, goes
from tracker.rules import sequence
from tracker.rules.fields import Given
from tracker.rules.odds import Odds
from tracker.rules.procedure import Inputs, Outcome, Procedure
from tracker.state.setup import Game
from tracker.state.table import Table


def procedure_for(key: str, action: Action, game: Game) -> Procedure:
    formula = action_names.odds_formula(action, game)

    def odds(table: Table, given: Inputs) -> Odds:
        from tracker.games.own.actions.odds import odds_of

        assert formula is not None
        answers = named_inputs.settled(action, table, given.as_dict())
        return odds_of(action, formula, scope_of(action, table, answers))

    return Procedure(
        action.name,
        id=key,
        help=action.help or "An action of this game's file.",
        model=inputs.model_of(action, game),
        rule=lambda table, given: take(key, action, table, given.as_dict()),
        offered=partial(is_in_play, action),
        check_now=partial(obstacles.check_now, key, action),
        odds=None if formula is None else odds,
    )


def is_in_play(action: Action, table: Table) -> bool:
    if any(table.option(key) != choice for key, choice in action.only_if.items()):
        return False
    scenario = table.setup.scenario.id
    return scenario in (action.scenarios or [scenario]) and bool(takers.allowed(action, table))


def offers(table: Table, usual: list[str]) -> list[str]:
    """List the step's forms, and then the actions that have a key and no step of their own.

    An action that nobody who has the step could take now is left out.
    """
    game = table.setup.game
    at_any_step = [key for key, x in game.actions.items() if x.key and not has_a_step(game, key)]
    return [
        key
        for key in (*usual, *at_any_step)
        if key not in game.actions or obstacles.is_open(key, game.actions[key], table)
    ]


def has_a_step(game: Game, key: str) -> bool:
    return any(key in (step.procedure, *step.also) for step in game.steps)


def take(key: str, action: Action, table: Table, given: Given) -> Outcome:
    sequence.require_play(table)
    given = named_inputs.settled(action, table, given)
    scope = scope_of(action, table, given)
    is_private = action_names.is_private(action, table.setup.game)
    if is_private:
        table.require_own(scope.faction)
        table.narration.private_to = scope.faction
        table.narration.factions = [scope.faction]
    if not table.standalone:
        obstacles.require_none(key, action, scope, given)

    scope = with_values(action, with_dice(action, scope, given), *action.values)
    told = [*action.dice] if is_private else action.names
    shown = [name for name in told if name not in action.values or name in action.shown_values]
    if action.log:
        table.say(filled(action.log, scope))
        table.show(*(said(action, scope, name, ": ") for name in action.values if name in shown))
    else:
        table.say(usual_line(action, scope, given, shown))
    was_to_do = bool(table.follow_ups("procedure", key))
    apply_effects(action.effects, scope)
    if formulas.holds(action.ends_go, scope):
        end_go(key, table, scope.faction, was_to_do)
    return {name: scope.names[name] for name in (*action.dice, *action.values) if name in told}


def with_dice(action: Action, scope: Scope, given: Given) -> Scope:
    for name in action_names.needed_by(action, action.dice):
        if throw := action.dice.get(name):
            scope = with_values(action, scope, throw.count, throw.hit_on)
            hand = Hand.of(throw, scope)
            result = hand.roll(scope.table, name, given.get(attribute(name)), given.get("by"))
            scope = replace(scope, names={**scope.names, name: result})
    return scope


def said(action: Action, scope: Scope, name: str, gap: str = " ") -> str:
    """Word one of an action's names with its value, as in "Strength 3"."""
    labels = {each.id: each.name for each in action.inputs}
    labels |= {key: label(key, throw) for key, throw in action.dice.items()}
    labels |= {key: each.name for key, each in action.values.items() if each.name}
    value = in_words(scope.table, scope.names[name])
    if action_names.is_yes_or_no(action, name):
        value = "yes" if scope.names[name] else "no"
    return f"{labels.get(name) or words.title(name)}{gap}{value}"


def usual_line(action: Action, scope: Scope, given: Given, told: list[str]) -> str:
    unasked = [each.id for each in action.inputs if given.get(attribute(each.id)) is None]
    details = ", ".join(said(action, scope, name) for name in told if name not in unasked)
    who = "" if action.table else f" by {scope.table.name(scope.faction)}"
    return f"{action.name}{who}: {details}" if details else f"{action.name}{who}"


def end_go(key: str, table: Table, faction: str, was_to_do: bool) -> None:
    """Count an action as its faction's go, at a step with goes that it belongs to."""
    if table.finished or winning.check(table, ["at-once"]):
        return
    if card_events.catch_up(table, faction) and (
        table.finished or winning.check(table, ["at-once"])
    ):
        return
    step = table.step
    belongs = key in (step.procedure, *step.also) or not has_a_step(table.setup.game, key)
    if not belongs or not goes.is_taken_by_one(table):
        return
    if faction not in table.active:
        if not was_to_do:
            table.warn(f"The go stays with {table.names(table.active)}.")
    elif go_commands.is_until_all_pass(table):
        go_commands.end_played_go(table, faction)
    else:
        sequence.next_step(table)
