"""The fields of an action's form."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from data.format.actions import Action, Input
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import formulas
from tracker.games.own.actions import named_inputs, obstacles, takers, throws
from tracker.games.own.actions.answers import scope_of, with_values
from tracker.games.own.effects.wording import one_of, row_names
from tracker.games.own.formulas import Scope
from tracker.games.own.named.facts import attribute, inputs_class
from tracker.rules import fields
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Faction, Field, Given, Lookup, Number, YesNo
from tracker.rules.procedure import Inputs, InputsWithCells
from tracker.state.setup import Game
from tracker.state.table import Table

T = TypeVar("T")


def model_of(action: Action, game: Game) -> type[Inputs]:
    specs: dict[str, Field] = {} if action.table else {"by": takers.field_for(action)}
    optional = []
    for asked in action.inputs:
        things = named_inputs.things_of(action, asked, game)
        bare = things.field(asked.name) if things else bare_field(asked)
        further = named_inputs.further_fields(asked, things) if things else {}
        specs |= {attribute(asked.id): field_for(action, asked, bare), **further}
        optional += [name for name, spec in further.items() if spec.asked]
    thrown = {attribute(name): dice_field(action, name) for name in action.dice}
    return inputs_class(specs | thrown, [*optional, *thrown], InputsWithCells)


def so_far(action: Action, work: Callable[[Scope], T], in_doubt: T) -> Lookup[T]:
    """Make a look-up for a form, whose answers may be too few for it as yet."""

    def look_up(table: Table, given: Given) -> T:
        with suppress(Refusal):
            return work(scope_of(action, table, given, asks=False))
        return in_doubt

    return look_up


def field_for(action: Action, asked: Input, bare: Field) -> Field:
    spec = replace(bare, help=asked.help, stop=True)
    if (when := asked.when) is not None:
        spec.when = so_far(action, lambda scope: formulas.holds(when, scope), True)
    if asked.default is not None or asked.secret:  # a field with `fill` is no part of a roll's name
        spec.fill = so_far(action, lambda scope: default_of(asked, spec, scope), None)
    spec.check = partial(check_answer, action, asked)
    spec.secret = spec.hidden_as_typed = asked.secret
    return spec


def check_answer(action: Action, asked: Input, table: Table, given: Given) -> None:
    """Refuse an answer as soon as it is typed, if that can be told as yet."""

    def refusal(scope: Scope) -> Refusal | None:
        return obstacles.against_answer(action, asked, scope, given)

    # A register's name or a card may be new or in doubt, which only the rule settles.
    if table.standalone or any(each.rows in table.setup.game.listed for each in action.inputs):
        return
    if found := so_far(action, refusal, None)(table, given):
        raise found


def bare_field(asked: Input) -> Field:
    noun = asked.name.lower()
    if asked.choices:
        return Choice(asked.name, list(map(str, asked.choices)), noun)
    if asked.yes_no:
        return YesNo(asked.name)
    if key := asked.rows:
        return Choice(asked.name, lambda table, _: row_names(table, key), noun, lists_names=True)
    if isinstance(listed := asked.faction, list) and listed:
        return Faction(asked.name, lambda table, _: [x for x in table.factions if x in listed])
    if asked.faction:
        return Faction(asked.name, fields.others if asked.faction == "others" else fields.in_play)
    low = asked.min if isinstance(asked.min, int) else -words.LARGEST_NUMBER
    high = asked.max if isinstance(asked.max, int) else words.LARGEST_NUMBER
    return Number(asked.name, low, high, span="" if low == asked.min else "a whole number")


def default_of(asked: Input, spec: Field, scope: Scope) -> object:
    if asked.default is None or isinstance(asked.default, bool):
        return asked.default
    if asked.choices or asked.rows or asked.faction:
        return one_of(asked.default, spec.options(scope.table, {}), scope) or None
    return formulas.number(asked.default, scope)


def dice_field(action: Action, name: str) -> Field:
    throw = action.dice[name]

    def has_dice(scope: Scope) -> bool:
        return formulas.number(throw.count, with_values(action, scope, throw.count)) > 0

    when = so_far(action, has_dice, True)
    label = throws.label(name, throw)
    return fields.numbered_dice(label, throw.faces, stop=True, help=TYPE_THEM, when=when)
