"""Conditions on a user's tracks, for a way to win or for who takes a step."""

from collections.abc import Iterable

from data.rule_parts import Condition
from tracker import words
from tracker.games.own import figures
from tracker.state.table import Table, in_a_sentence


def subject(table: Table, faction: str, condition: Condition) -> str:
    """Find whose track a condition looks at: the table's, a named faction's or this one's."""
    return figures.holder_of(table, condition.of or faction, condition.track)


def is_met(table: Table, faction: str, condition: Condition) -> bool:
    holder = subject(table, faction, condition)
    value = table.value(holder, condition.track) if holder in table.setup.holders else None
    if value is None or condition.equals not in (None, value):
        return False
    if isinstance(value, str):
        return True
    if condition.at_least is not None and value < condition.at_least:
        return False
    if condition.at_most is not None and value > condition.at_most:
        return False
    rivals = [each for each in table.factions if each != holder] if condition.lead else []
    return all(
        value - table.count(each, condition.track) >= (condition.lead or 0) for each in rivals
    )


def all_met(table: Table, faction: str, conditions: Iterable[Condition]) -> bool:
    return all(is_met(table, faction, condition) for condition in conditions)


def is_of_own_track(table: Table, condition: Condition) -> bool:
    """Whether a condition looks at each faction's own track, and so may hold for only some."""
    return not subject(table, "", condition)


def is_in_play(table: Table, condition: Condition) -> bool:
    """Whether this scenario has the condition's track and faction."""
    return condition.track in table.setup.tracks and condition.of in (None, *table.factions)


def demand(table: Table, condition: Condition) -> str:
    """Describe a condition, as in "Crown cities at most 0"."""
    bounds = {
        "at least": condition.at_least,
        "at most": condition.at_most,
        "at": condition.equals,
        "ahead by": condition.lead,
    }
    name = in_a_sentence(table.setup.track(condition.track))
    wanted = words.series(f"{text} {value}" for text, value in bounds.items() if value is not None)
    return f"{table.name(condition.of)} {name} {wanted}" if condition.of else f"{name} {wanted}"
