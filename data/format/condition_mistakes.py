"""Finds mistakes in the conditions of a step or of a way to win."""

from collections.abc import Iterator

from data.format.formula_mistakes import formula_mistakes, lasting_formula_mistakes, names_read
from data.format.vocabulary import NUMBER
from data.mistakes import Mistake, Parts, Where, in_values, unknown
from data.rule_parts import Condition, Threshold, Win, for_faction
from data.schema import Step, Track
from data.track_mistakes import unfit


def in_conditions(where: Where, part: Step | Win, parts: Parts) -> Iterator[Mistake]:
    for position, condition in enumerate(part.when):
        place = (*where, position) if len(part.when) > 1 or condition.track else where
        if condition.formula is None:
            found = list(in_track_condition(place, condition, parts))
        elif condition.model_fields_set != {"formula"}:
            found = [Mistake(place, "a condition with a formula can have no other key")]
        else:
            check = formula_mistakes if isinstance(part, Win) else lasting_formula_mistakes
            game = parts.game
            found = list(check(place, condition.formula, game, is_condition=True, has_faction=True))
        yield from found or lacking_tracks(place, condition, part, parts)


def in_threshold(where: Where, threshold: Threshold, parts: Parts) -> Iterator[Mistake]:
    if isinstance(threshold, dict):
        yield from unknown(where, threshold, parts.factions, "faction")
        if not threshold:
            yield Mistake(where, "it names no faction")
    for each in threshold.values() if isinstance(threshold, dict) else [threshold]:
        if isinstance(each, str):
            yield from formula_mistakes(where, each, parts.game, wanted=NUMBER, has_faction=True)


def in_track_condition(where: Where, condition: Condition, parts: Parts) -> Iterator[Mistake]:
    if not condition.track:
        yield Mistake(where, 'it needs "track" or "formula"')
        return
    yield from unknown((*where, "of"), [condition.of], parts.factions, "faction")
    barred = ["secret", "rows"]
    if condition.thresholds.keys() - {"equals"}:
        barred.append("choices")
    if condition.lead or condition.of:
        barred.append("table")
    yield from unfit((*where, "track"), condition.track, parts, *barred)
    if not condition.thresholds:
        yield Mistake(where, 'it needs "at_least", "at_most", "equals" or "lead"')
    track = parts.tracks.get(condition.track)
    if track is None:
        return
    for key, threshold in condition.thresholds.items():
        if not track.choices:
            yield from in_threshold((*where, key), threshold, parts)
    by_faction = [x for x in condition.thresholds.values() if isinstance(x, dict)]
    for faction in by_faction[0] if by_faction else [""]:
        yield from beyond_limits(where, condition, track, faction)


def beyond_limits(
    where: Where, condition: Condition, track: Track, faction: str
) -> Iterator[Mistake]:
    holder = condition.of or faction
    has_floor = bool(holder) or not isinstance(track.min, dict)
    equals = for_faction(condition.equals, faction)
    if equals is not None and has_floor and (track.choices or isinstance(equals, int)):
        yield from in_values((*where, "equals"), {holder: equals}, track)
    lead = for_faction(condition.lead, faction)
    if isinstance(lead, int) and lead < 1:
        yield Mistake((*where, "lead"), "a lead is at least 1")
    lows = for_faction(condition.at_least, faction), track.lowest(holder) if has_floor else None
    highs = for_faction(condition.at_most, faction), track.highest(holder)
    floors = [each for each in lows if isinstance(each, int)]
    ceilings = [each for each in highs if isinstance(each, int)]
    if floors and ceilings and max(floors) > min(ceilings):
        text = f"it can never hold: nothing is at least {max(floors)} and at most {min(ceilings)}"
        yield Mistake(where, text)


def lacking_tracks(
    where: Where, condition: Condition, part: Step | Win, parts: Parts
) -> Iterator[Mistake]:
    """Find a track that is asked of a faction, or in a scenario, that does not have it."""
    asked = [condition.of] if condition.of else part.factions
    keys = {condition.track}
    if condition.formula is not None:
        keys = names_read(condition.formula, parts.game).own_tracks
    for key in sorted(keys):
        track = parts.tracks[key]
        if any(each not in parts.factions for each in track.factions):
            continue  # that is the track's own mistake
        lacking = [each for each in asked if each not in (track.factions or asked)]
        # A formula may add up tracks that only some of its factions have.
        if lacking and (lacking == asked or (condition.track and isinstance(part, Win))):
            text = f'"{lacking[0]}" has no track "{key}"'
        elif part.scenarios and set(part.scenarios).isdisjoint(track.scenarios or part.scenarios):
            text = f'the scenario "{part.scenarios[0]}" has no track "{key}"'
        else:
            continue
        yield Mistake(where, text, is_new_in_format_3=True)
