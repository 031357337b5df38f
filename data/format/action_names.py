"""An action's own names: what each rests on, what it can come to, and which are secret."""

import ast
from collections.abc import Iterable, Iterator

from data.format import vocabulary
from data.format.actions import Action, Input
from data.format.formula_mistakes import kind_of
from data.format.formulas import Formula, parse
from data.format.mentions import IN_BRACES, locals_in, names_in, reads_a_secret
from data.format.vocabulary import ANY, NUMBER, YES_OR_NO, Kind
from data.schema import Game


def rests_on(action: Action, name: str) -> list[str]:
    return [each for x in action.formulas_for(name) for each in locals_in(x, action.names)]


def needed_by(action: Action, formulas: Iterable[Formula | None]) -> list[str]:
    """List the names that some formulas need, each after those that it rests on."""
    seen = set()
    found = []

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for each in rests_on(action, name):
                visit(each)
            found.append(name)

    for formula in formulas:
        for name in locals_in(formula, action.names):
            visit(name)
    return found


def dice_behind(action: Action, formula: Formula | None) -> list[str]:
    return [name for name in needed_by(action, [formula]) if name in action.dice]


def is_yes_or_no(action: Action, formula: Formula) -> bool:
    """Whether a formula is a condition, or the name of one or of an input that asks one."""
    if any(each.id == formula and each.yes_no for each in action.inputs):
        return True
    return isinstance(parse(action.formula_of(str(formula)) or formula), ast.Compare | ast.BoolOp)


def secret_names(action: Action, game: Game) -> list[str]:
    """List the secret inputs, and the values that are worked out from any secret."""
    found = [each.id for each in action.inputs if each.secret]
    for name in needed_by(action, action.values):
        if reads_a_secret(action.formula_of(name), game, found):
            found.append(name)
    return found


def is_private(action: Action, game: Game) -> bool:
    """Whether an action reads or changes a secret of the faction that takes it."""
    secrets = [track.id for track in game.tracks if track.secret]
    limits = [limit for each in action.inputs for limit in (each.min, each.max)]
    read = [*limits, *(each.holds for each in action.when)]
    in_effects = (x for each in action.effects for x in (each.when, *each.changes.values()))
    read += [name for x in in_effects for name in names_in(x) if "actor." in name]
    return (
        bool(secret_names(action, game))
        or any(reads_a_secret(formula, game) for formula in read)
        or any(each.track in secrets and "actor" in each.for_ for each in action.effects)
    )


def odds_formula(action: Action, game: Game) -> Formula | None:
    """Say what the odds are for. By default it is the last public value that dice decide."""
    if action.odds is not None:
        return action.odds
    hidden = secret_names(action, game)
    names = reversed(needed_by(action, [*action.dice, *action.values]))
    return next((name for name in names if dice_behind(action, name) and name not in hidden), None)


def kinds_of(action: Action, game: Game) -> dict[str, Kind]:
    kinds = {each.id: kind_of_input(each, game) for each in action.inputs}
    for name, throw in action.dice.items():
        kinds[name] = NUMBER._replace(low=0)
        if isinstance(throw.count, int) and throw.count > 0 and throw.hit_on is None:
            counted = 1 if throw.keep else throw.count
            kinds[name] = Kind(
                "number", low=counted * throw.faces[0], high=counted * throw.faces[-1]
            )
    kinds |= {name: ANY for name in action.values if name not in kinds}
    for name in needed_by(action, action.values):
        if name in action.values:
            kinds[name] = kind_of(action.values[name].formula, game, kinds)
    return kinds


def kind_of_input(asked: Input, game: Game) -> Kind:
    if asked.choices:
        return vocabulary.kind_of_cells(asked.choices)
    if asked.yes_no:
        return YES_OR_NO
    if asked.faction:
        return Kind("faction", [faction.id for faction in game.factions])
    if asked.rows:
        rows = vocabulary.row_lists(game).get(asked.rows)
        return ANY if rows is None else Kind("row", rows, asked.rows)
    low = asked.min if isinstance(asked.min, int) else NUMBER.low
    high = asked.max if isinstance(asked.max, int) else NUMBER.high
    if asked.when is not None or low > high:  # one that is not asked is 0
        return Kind("number", low=min(low, high, 0), high=max(low, high, 0))
    return Kind("number", low=low, high=high)


def texts_in(part: object) -> Iterator[str]:
    """Yield each text in some dumped parts, and each formula in its braces."""
    if isinstance(part, str):
        yield from (part, *IN_BRACES.findall(part))
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from texts_in(each)


def unused_names(action: Action) -> list[str]:
    """List the names that nothing uses. The usual log line shows them all."""
    if not action.log:
        return []
    used_in = action.model_dump(include={"when", "once_per", "effects", "log", "odds", "ends_go"})
    of_inputs = [x for each in action.inputs for x in (each.when, each.min, each.max)]
    used = needed_by(action, [*texts_in(used_in), *of_inputs, *action.shown_values])
    return [name for name in action.names if name not in used]
