"""Finds mistakes in the rules of a user's game: its steps, battles and ways to win."""

import re
from collections.abc import Iterator

from data import bands
from data.format.action_mistakes import RESERVED, action_mistakes
from data.format.battle_mistakes import in_battle
from data.format.condition_mistakes import in_conditions, in_threshold
from data.format.effect_mistakes import effect_mistakes
from data.format.formula_mistakes import lasting_formula_mistakes, names_read
from data.mistakes import Mistake, Parts, Where, repeated, stage_and_steps, unknown
from data.rule_parts import Condition, Ranking, Victory, Win
from data.schema import MOST_ROUNDS, Game, Stage, Step
from data.track_mistakes import NO_PLAIN_NUMBER, track_mistakes, unfit

MOST_WORK_IN_ALL = 200_000


def rule_mistakes(game: Game) -> Iterator[Mistake]:
    parts = Parts(game)
    if too_much := list(too_much_work(game)):
        yield from too_much
        return
    yield from track_mistakes(game, parts)
    for position, faction in enumerate(game.factions):
        yield from in_turns(("factions", position, "turns"), faction.turns)
    for position, stage in enumerate(game.stages):
        yield from in_stage(("stages", position), stage, parts)
        for where, step in stage_and_steps(("stages", position), stage):
            yield from effect_mistakes((*where, "upkeep"), step.upkeep, game)
    if game.battle:
        yield from in_battle(("battle",), game.battle, game)
    for key, battle in game.battles.items():
        yield from in_battle(("battles", key), battle, game)
    yield from action_mistakes(game)
    yield from in_sides(game, parts)
    yield from in_victory(("victory",), game.victory, parts)
    for position, win in enumerate(game.wins):
        yield from in_win(("wins", position), win, parts)


def too_much_work(game: Game) -> Iterator[Mistake]:
    """Bound the formulas that may be worked out after every command, so that keys stay quick."""
    work = 0
    for where, formula, rows in standing_formulas(game):
        work += names_read(formula, game, rows).work * len(game.factions)
        if work > MOST_WORK_IN_ALL:
            text = "with this one, the formulas of the tracks, steps and wins take over"
            yield Mistake(where, f"{text} {MOST_WORK_IN_ALL:,} operations for all factions")
            return


def standing_formulas(game: Game) -> Iterator[tuple[Where, str, str | None]]:
    """List each formula that the tracker reads by itself, and the table whose rows it is for."""
    for position, track in enumerate(game.tracks):
        for text in texts_in([term.formula for term in track.sum]):
            yield ("tracks", position), text, track.rows
    for position, stage in enumerate(game.stages):
        for where, step in stage_and_steps(("stages", position), stage):
            yield from ((where, text, None) for text in texts_in([step.rounds, step.when]))
    for position, win in enumerate(game.wins):
        yield from ((("wins", position), text, None) for text in texts_in(win.when))


def texts_in(value: object) -> list[str]:
    match value:
        case Condition():
            return texts_in([value.formula, value.thresholds])
        case dict():
            return texts_in(list(value.values()))
        case list():
            return [text for each in value for text in texts_in(each)]
    return [value] if isinstance(value, str) else []


def in_turns(where: Where, turns: list[int | str]) -> Iterator[Mistake]:
    for each in turns:
        numbers = bands.numbers_in(each)
        if not numbers or numbers.start < 1:
            examples = 'such as 3, "2-5" or "6+". For several, write [3, "5-7"]'
            yield Mistake(where, f'"{each}" is not a turn or a range, {examples}')


def in_ranking(where: Where, ranking: Ranking | None, parts: Parts) -> Iterator[Mistake]:
    if ranking:
        yield from unfit((*where, "track"), ranking.track, parts, *NO_PLAIN_NUMBER, "table")


# Steps


def in_stage(where: Where, stage: Stage, parts: Parts) -> Iterator[Mistake]:
    for place, step in stage_and_steps(where, stage):
        yield from in_step(place, step, parts)
    if not stage.steps and not stage.like:
        return
    if stage.upkeep:
        yield Mistake((*where, "upkeep"), "this stage has steps, so give it to one of them")
    if stage.goes == "until-all-pass":
        yield Mistake((*where, "goes"), "only a single step can go on until all pass")
    if stage.rounds != 1:
        yield Mistake((*where, "rounds"), "only a single step can have rounds")
    if stage.is_player_turn:
        yield from in_player_turn(where, stage, parts)


def in_player_turn(where: Where, stage: Stage, parts: Parts) -> Iterator[Mistake]:
    for step in parts.stages.get(stage.like or "", stage).steps:
        if step.goes != "together" or step.order:
            text = f'one faction takes all its steps, so "{step.id}" can have no goes or order'
            yield Mistake((*where, "goes"), text)
    for other in parts.stages:
        if re.fullmatch(rf"{stage.id}-\d+", other):
            text = f'each faction\'s go is numbered after this id, so "{other}" needs another'
            yield Mistake((*where, "id"), text)


def in_step(where: Where, step: Step, parts: Parts) -> Iterator[Mistake]:
    yield from in_turns((*where, "turns"), step.turns)
    yield from unfit((*where, "cursor"), step.cursor, parts, "rows")
    if not parts.game.is_drawn(step):
        yield from in_ranking((*where, "order"), step.order, parts)
    elif step.goes != "in-turn":
        yield Mistake((*where, "order"), 'a drawn order needs goes = "in-turn" beside it')
    yield from in_conditions((*where, "when"), step, parts)
    yield from in_rounds((*where, "rounds"), step, parts)
    if step.rounds != 1 and step.goes != "in-turn":
        yield Mistake((*where, "rounds"), 'it needs goes = "in-turn"')
    if step.pass_is_final and step.goes != "until-all-pass":
        yield Mistake((*where, "pass_is_final"), 'it needs goes = "until-all-pass"')


def in_rounds(where: Where, step: Step, parts: Parts) -> Iterator[Mistake]:
    by_turns = step.rounds if isinstance(step.rounds, dict) else {"1+": step.rounds}
    yield from in_turns(where, list(by_turns))
    for rounds in by_turns.values():
        if isinstance(rounds, int) and not 0 <= rounds <= MOST_ROUNDS:
            yield Mistake(where, f"a step can have up to {MOST_ROUNDS} rounds, not {rounds}")
        else:
            yield from lasting_formula_mistakes(where, rounds, parts.game, has_faction=True)
    if not isinstance(step.rounds, dict) or not all(map(bands.numbers_in, by_turns)):
        return
    played = (f"{each.first_turn}-{each.last_turn}" for each in parts.game.scenarios)
    for turn in sorted(bands.all_in(played) & bands.all_in(step.turns or ["1+"])):
        if sum(turn in bands.numbers_in(turns) for turns in by_turns) != 1:
            yield Mistake(where, f"it needs exactly one figure for turn {turn}")
            return


# Winning


def in_sides(game: Game, parts: Parts) -> Iterator[Mistake]:
    yield from repeated(("sides",), [side.id for side in game.sides])
    if game.sides and game.victory.by_seat:
        yield Mistake(("victory", "by_seat"), 'give either this or "sides"')
    taken = {*parts.factions, *parts.tracks, *parts.options, *RESERVED, "scenario", "none"}
    for position, side in enumerate(game.sides):
        where = ("sides", position, "factions")
        yield from unknown(where, side.factions, parts.factions, "faction")
        if side.id in taken:
            text = f'"{side.id}" means something else in a formula, so this needs another id'
            yield Mistake(("sides", position, "id"), text)
        if any(each.name == side.name for each in game.sides[:position]):
            yield Mistake(("sides", position, "name"), "another side has this name")
        for faction in side.factions:
            if game.side_of(faction) is not side or side.factions.count(faction) > 1:
                yield Mistake(where, f'"{faction}" is on a side already')
                break


def in_victory(where: Where, victory: Victory, parts: Parts) -> Iterator[Mistake]:
    yield from in_ranking((*where, "ties"), victory.ties, parts)
    yield from in_threshold((*where, "goal"), victory.goal, parts)
    yield from lasting_formula_mistakes(
        (*where, "out"), victory.out, parts.game, is_condition=True, has_faction=True
    )
    for mistake in unknown((*where, "default"), victory.default or (), parts.factions, "faction"):
        yield mistake._replace(text=f"{mistake.text}. For no winner, write []")


def in_win(where: Where, win: Win, parts: Parts) -> Iterator[Mistake]:
    yield from unknown((*where, "factions"), win.factions, parts.factions, "faction")
    yield from unknown((*where, "scenarios"), win.scenarios, parts.scenarios, "scenario")
    yield from in_turns((*where, "turns"), win.turns)
    yield from in_conditions((*where, "when"), win, parts)
    if sum(map(bool, (win.loser, win.draw, win.nobody))) > 1:
        yield Mistake(where, 'give only one of "loser", "draw" and "nobody"')
    if win.step and "checked" in win.model_fields_set:
        yield Mistake((*where, "checked"), 'give either "checked" or "step"')
    steps = {step.id for step in parts.game.steps}
    steps |= {f"{stage.id}.{step.id}" for stage in parts.game.stages for step in stage.steps}
    yield from unknown((*where, "step"), [win.step], steps, "step")
