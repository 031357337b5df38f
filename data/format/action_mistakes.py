"""Finds the mistakes in a game's actions, and what can never happen in them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from data.format import action_names, vocabulary
from data.format.actions import FREE_KEYS, Action, Input, Throw
from data.format.dice import MOST_DICE
from data.format.effect_mistakes import Context, effect_mistakes
from data.format.formulas import KEYWORDS, Formula
from data.format.named import WithCommand
from data.format.vocabulary import FACTION, NUMBER
from data.mistakes import Mistake, Parts, Where, in_options, stage_and_steps, unknown
from data.part import PLAY_KEY, TABLE
from data.schema import Game

RESERVED = (
    *("by", "cell", "turn", "actor", "active", "rival", "row", "all", "others", "each"),
    *(TABLE, *KEYWORDS),
)


def action_mistakes(game: Game) -> Iterator[Mistake]:
    keys = {PLAY_KEY: "Play"} if game.has_passes else {}
    for key, action in game.actions.items():
        where = ("actions", key)
        yield from in_key((*where, "key"), action, keys)
        yield from in_takers(where, action, game)
        yield from in_options((*where, "only_if"), action.only_if, Parts(game))
        if wrong_names := list(in_names(where, action, game)):
            yield from wrong_names
        else:
            yield from in_formulas(where, action, game)
    for heading in ("registers", "decks", "relations"):
        for key, part in getattr(game, heading).items():
            yield from in_key((heading, key, "key"), part, keys)


def action_warnings(game: Game) -> Iterator[Mistake]:
    for key, action in game.actions.items():
        for name in action_names.unused_names(action):
            yield Mistake(place_of(("actions", key), action, name), f'nothing uses "{name}"')
    for position, stage in enumerate(game.stages):
        for where, step in stage_and_steps(("stages", position), stage):
            present = step.factions or stage.factions
            for key in filter(None, (step.procedure, *step.also)):
                takers = game.actions[key].factions if key in game.actions else []
                if present and takers and set(present).isdisjoint(takers):
                    place = (*where, "procedure" if key == step.procedure else "also")
                    yield Mistake(place, f'nobody who takes this step may take "{key}"')


def in_key(where: Where, action: Action | WithCommand, taken: dict[str, str]) -> Iterator[Mistake]:
    """Check an action's key, and add it to those that are taken."""
    if action.key is None:
        return
    free = [letter for letter in FREE_KEYS if letter not in taken]
    if action.key in free:
        taken[action.key] = action.name
        return
    if action.key in taken:
        why = f'"{action.key}" is the key for "{taken[action.key]}"'
    elif len(action.key) == 1 and action.key.isascii() and action.key.isalpha():
        why = f'the tracker itself uses "{action.key}"'
    else:
        why = "a key is one letter"
    yield Mistake(where, f"{why}. Those that are free: {' '.join(free) or 'none'}")


def in_takers(where: Where, action: Action, game: Game) -> Iterator[Mistake]:
    parts = Parts(game)
    wrong = [
        *unknown((*where, "factions"), action.factions, parts.factions, "faction"),
        *unknown((*where, "scenarios"), action.scenarios, parts.scenarios, "scenario"),
    ]
    yield from wrong
    playing = set()
    for scenario in game.scenarios:
        if scenario.id in (action.scenarios or [scenario.id]):
            factions = scenario.factions or list(parts.factions)
            playing |= set(factions if game.seats else factions[: max(scenario.players)])
    if action.factions and not wrong and playing.isdisjoint(action.factions):
        yield Mistake((*where, "factions"), "none of these is ever in play, so nobody can take it")
    if action.table and (
        action.factions or action.ends_go or action_names.is_private(action, game)
    ):
        text = "no faction takes it, so it can have no factions, go or secrets"
        yield Mistake((*where, "table"), text)
    if action.ends_go and all(step.goes == "together" for step in game.steps):
        yield Mistake((*where, "ends_go"), 'no step of this game has "goes"')


def place_of(where: Where, action: Action, name: str) -> Where:
    """Find where an action defines a name, or the last place if it does so twice."""
    if name in (*action.values, *action.dice):
        return (*where, "values" if name in action.values else "dice", name)
    return (*where, "inputs", max(at for at, x in enumerate(action.inputs) if x.id == name), "id")


def in_names(where: Where, action: Action, game: Game) -> Iterator[Mistake]:
    parts = Parts(game)
    meanings: dict[str, Collection[str]] = {
        "a track": parts.tracks,
        "a faction": parts.factions,
        "an option": parts.options,
        "a word of the tracker's own": RESERVED,
    }
    for name in dict.fromkeys(action.names):
        place = place_of(where, action, name)
        if action.names.count(name) > 1:
            yield Mistake(place, f'"{name}" is used twice in this action')
        elif meaning := next((key for key, known in meanings.items() if name in known), None):
            yield Mistake(place, f'"{name}" is {meaning} already, so this needs another id')
        elif not any(map(str.isalpha, name)):
            yield Mistake(place, "this id needs a letter, or a formula would read it as a number")
    try:
        graph = {name: action_names.rests_on(action, name) for name in action.names}
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        text = f"it is worked out from itself: {' needs '.join(circle)}"
        yield Mistake(place_of(where, action, circle[0]), text)


def in_formulas(where: Where, action: Action, game: Game) -> Iterator[Mistake]:
    names = action_names.kinds_of(action, game)
    secret = action_names.secret_names(action, game)
    actors = [TABLE] if action.table else action.factions
    public = Context(game, names, actors, secret)
    private = replace(public, is_private=True)

    for position, asked in enumerate(action.inputs):
        earlier = {each.id: names[each.id] for each in action.inputs[:position]}
        context = replace(public, names=earlier, is_private=asked.secret)
        yield from in_input((*where, "inputs", position), asked, context)
    for name, throw in action.dice.items():
        yield from in_throw((*where, "dice", name), throw, public)
    wrong_values: list[Mistake] = []
    for name, value in action.values.items():
        wrong_values += private.formula((*where, "values", name), value.formula)
    yield from wrong_values
    for position, requirement in enumerate(action.when):
        place = (*where, "when", position)
        yield from private.formula(
            place, requirement.holds, is_condition=True, has_faction=not action.table
        )
        yield from private.text((*place, "otherwise"), requirement.otherwise)
        yield from before_the_dice(place, action, requirement.holds, requirement.otherwise)
    public_inputs = [each.id for each in action.inputs if not each.secret]
    yield from unknown(
        (*where, "once_per"), action.once_per, ["actor", TABLE, *public_inputs], "public input"
    )
    if "once_per" in action.model_fields_set and not action.once:
        yield Mistake((*where, "once_per"), 'it needs "once"')
    yield from effect_mistakes((*where, "effects"), action.effects, game, names, actors, secret)
    yield from public.formula((*where, "ends_go"), action.ends_go or None, is_condition=True)
    yield from public.text((*where, "log"), action.log)
    wrong_odds = list(public.formula((*where, "odds"), action.odds))
    yield from wrong_odds
    if (
        action.odds is not None
        and not (wrong_odds or wrong_values)
        and not action_names.dice_behind(action, action.odds)
    ):
        yield Mistake((*where, "odds"), "no die decides this")


def before_the_dice(where: Where, action: Action, *texts: Formula) -> Iterator[Mistake]:
    needed = action_names.needed_by(action, action_names.texts_in(list(texts)))
    if rolled := next((name for name in needed if name in action.dice), None):
        yield Mistake(
            where, f'it is checked before "{rolled}" is rolled. An effect\'s "when" comes after'
        )


def in_input(where: Where, asked: Input, context: Context) -> Iterator[Mistake]:
    game = context.game
    has_limits = bool({"min", "max"} & asked.model_fields_set)
    if len(asked.kinds) + has_limits > 1:
        text = (
            'an input has just one of "choices", "yes_no", "faction", "rows" and a number\'s limits'
        )
        yield Mistake(where, text)
        return
    yield from context.formula((*where, "when"), asked.when, is_condition=True)
    for key, limit in (("min", asked.min), ("max", asked.max)):
        yield from replace(context, is_private=True).formula((*where, key), limit, wanted=NUMBER)
    if isinstance(asked.min, int) and isinstance(asked.max, int) and asked.min > asked.max:
        yield Mistake((*where, "max"), f"it is below the min of {asked.min}")
    if isinstance(asked.faction, list):
        yield from unknown((*where, "faction"), asked.faction, Parts(game).factions, "faction")
    yield from unknown((*where, "rows"), [asked.rows], vocabulary.row_lists(game), "table")
    if len(set(map(str, asked.choices))) < len(asked.choices):
        yield Mistake((*where, "choices"), "a choice is there twice")
    yield from in_default((*where, "default"), asked, context)


def in_default(where: Where, asked: Input, context: Context) -> Iterator[Mistake]:
    default = asked.default
    kind = action_names.kind_of_input(asked, context.game)
    if isinstance(default, bool):
        if not asked.yes_no:
            yield Mistake(where, 'true or false needs "yes_no"')
    elif asked.choices and kind.sort == "number" and isinstance(default, str):
        yield from context.formula(where, default, wanted=NUMBER)
    elif asked.choices or kind.sort == "row":
        yield from context.word(
            where, default, list(map(str, asked.choices or kind.words)), "choice"
        )
    elif isinstance(default, int) and not asked.faction and not kind.low <= default <= kind.high:
        yield Mistake(where, "it is beyond this input's limits")
    elif not asked.rows:
        yield from context.formula(where, default, wanted=FACTION if asked.faction else NUMBER)


def in_throw(where: Where, throw: Throw, context: Context) -> Iterator[Mistake]:
    yield from context.formula((*where, "count"), throw.count, wanted=NUMBER)
    yield from context.formula((*where, "hit_on"), throw.hit_on, wanted=NUMBER)
    if isinstance(throw.count, int) and not 1 <= throw.count <= MOST_DICE:
        yield Mistake((*where, "count"), f"a throw has 1 to {MOST_DICE} dice")
    if isinstance(throw.hit_on, int) and throw.hit_on not in throw.faces:
        yield Mistake((*where, "hit_on"), f"the die shows {throw.faces[0]} to {throw.faces[-1]}")
    if throw.hit_on is not None and throw.keep:
        yield Mistake((*where, "keep"), 'give either "hit_on" or "keep"')
    if throw.hit_low and throw.hit_on is None:
        yield Mistake((*where, "hit_low"), 'it needs "hit_on"')
