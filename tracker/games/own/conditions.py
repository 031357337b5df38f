"""Conditions on a user's tracks, for a way to win or for who takes a step."""

import operator
from collections.abc import Iterable

from data.format.formula_mistakes import names_read
from data.format.formulas import owners_named
from data.rule_parts import Condition, Threshold, for_faction
from tracker import words
from tracker.games.own import figures, formulas
from tracker.games.own.formulas import Scope
from tracker.state.table import Table, in_a_sentence

COMPARISONS = {"at_least": operator.ge, "at_most": operator.le, "equals": operator.eq}
IN_WORDS = {"at_least": "at least", "at_most": "at most", "equals": "at", "lead": "ahead by"}


def subject(table: Table, faction: str, condition: Condition) -> str:
    """Find whose track a condition looks at: the table's, a named faction's or this one's."""
    return figures.holder_of(table, condition.of or faction, condition.track)


def can_meet(table: Table, faction: str, condition: Condition) -> bool:
    """Whether this campaign has all that a condition names, and a figure for this faction."""
    if condition.formula is not None:
        named = owners_named(condition.formula) & table.setup.names.keys()
        return named.issubset(table.setup.holders)
    holder = subject(table, faction, condition)
    has_track = holder in table.setup.holders and table.setup.has(holder, condition.track)
    figures_given = (for_faction(each, faction) for each in condition.thresholds.values())
    return has_track and None not in figures_given


def is_met(table: Table, faction: str, condition: Condition, as_a_win: bool) -> bool:
    """Whether a condition holds. Where seats score, a win goes by the seat's score."""
    scope = Scope(table, faction)
    if not can_meet(table, faction, condition):
        return False
    if condition.formula is not None:
        return formulas.holds(condition.formula, scope)
    holder = subject(table, faction, condition)
    value = table.value(holder, condition.track)
    if not isinstance(value, int):
        return value is not None and value == for_faction(condition.equals, faction)
    if as_a_win and condition.track == figures.score_track(table) and not condition.of:
        value = figures.team_total(table, holder, condition.track)
    for key, threshold in condition.thresholds.items():
        wanted = formulas.number(for_faction(threshold, faction) or 0, scope)
        if key == "lead" and not leads_by(table, holder, condition.track, wanted):
            return False
        if key != "lead" and not COMPARISONS[key](value, wanted):
            return False
    return True


def leads_by(table: Table, faction: str, track: str, margin: int) -> bool:
    own = figures.team_total(table, faction, track)
    rivals = [each for each in table.factions if each not in figures.team_of(table, faction)]
    return all(own - figures.team_total(table, each, track) >= margin for each in rivals)


def all_met(
    table: Table, faction: str, conditions: Iterable[Condition], as_a_win: bool = False
) -> bool:
    return all(is_met(table, faction, condition, as_a_win) for condition in conditions)


def is_personal(table: Table, condition: Condition) -> bool:
    """Whether a condition looks at something of each faction's own, and so may hold for some."""
    if condition.formula is None and not subject(table, "", condition):
        return True
    return any(
        isinstance(each, dict) or names_read(each, table.setup.game).is_personal
        for each in (condition.formula or 0, *condition.thresholds.values())
    )


def has_formula(table: Table, condition: Condition) -> bool:
    if condition.formula is not None:
        return True
    given = [for_faction(x, each) for x in condition.thresholds.values() for each in table.factions]
    is_of_words = bool(table.setup.track(condition.track).choices)
    return not is_of_words and any(isinstance(each, str) for each in given)


def demand(table: Table, condition: Condition) -> str:
    """Describe a condition on a track, as in "Crown cities at most 0"."""
    name = in_a_sentence(table.setup.track(condition.track))
    wanted = words.series(
        f"{IN_WORDS[key]} {threshold_in_words(table, threshold)}"
        for key, threshold in condition.thresholds.items()
    )
    return f"{table.name(condition.of)} {name} {wanted}" if condition.of else f"{name} {wanted}"


def threshold_in_words(table: Table, threshold: Threshold) -> str:
    if not isinstance(threshold, dict):
        return str(threshold)
    present = [each for each in table.factions if each in threshold]
    return words.series((f"{threshold[each]} for {table.name(each)}" for each in present), "or")
