"""What keeps a faction from taking an action: its conditions, or having taken it already."""

from contextlib import suppress

from data.format import action_names
from data.format.actions import Action, Input, Requirement
from data.format.mentions import IN_BRACES, reads_a_secret
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import formulas
from tracker.games.own.actions import takers
from tracker.games.own.actions.answers import with_values
from tracker.games.own.effects.wording import filled, in_words
from tracker.games.own.formulas import Row, Scope
from tracker.games.own.named.facts import attribute
from tracker.rules import once
from tracker.rules.fields import Given
from tracker.state.setup import TABLE
from tracker.state.table import Table


def formulas_of(requirement: Requirement) -> list[int | str]:
    return [requirement.holds, *IN_BRACES.findall(requirement.otherwise)]


def inputs_behind(action: Action, *used: int | str) -> list[str]:
    needed = action_names.needed_by(action, used)
    return [each.id for each in action.inputs if each.id in needed]


def refusal_by(action: Action, requirement: Requirement, scope: Scope) -> Refusal | None:
    """Say why a condition fails, and blame the last input that it rests on."""
    if formulas.holds(requirement.holds, with_values(action, scope, requirement.holds)):
        return None
    reason = filled(requirement.otherwise, with_values(action, scope, *formulas_of(requirement)))
    blamed = inputs_behind(action, requirement.holds)
    text = reason or f"The game's rules do not allow {action.name} here. {action.help}".strip()
    return Refusal(words.sentence(text), blamed[-1] if blamed else None)


def beyond_limits(asked: Input, scope: Scope, given: Given) -> Refusal | None:
    answer = given.get(attribute(asked.id))
    if answer is None or asked.kinds:
        return None
    if answer < (low := formulas.number(asked.min, scope)):
        return Refusal(f"{asked.name} must be at least {low}, not {answer}.", asked.id)
    if asked.max is not None and answer > (high := formulas.number(asked.max, scope)):
        return Refusal(f"{asked.name} can be at most {high}, not {answer}.", asked.id)
    return None


def against_answer(action: Action, asked: Input, scope: Scope, given: Given) -> Refusal | None:
    """Try an input's limits, and the conditions for which it is the last answer needed."""
    if scope.faction == TABLE and not action.table:
        return None
    for requirement in action.when:
        is_last = inputs_behind(action, *formulas_of(requirement))[-1:] == [asked.id]
        behind = inputs_behind(action, requirement.holds)
        is_ready = is_last and all(attribute(name) in given for name in behind)
        if is_ready and (refusal := refusal_by(action, requirement, scope)):
            return refusal
    return beyond_limits(asked, scope, given)


def require_none(key: str, action: Action, scope: Scope, given: Given) -> None:
    """Refuse an action that may not be taken with these answers."""
    for asked in action.inputs:
        if refusal := beyond_limits(asked, scope, given):
            raise refusal
    for requirement in action.when:
        if refusal := refusal_by(action, requirement, scope):
            raise refusal
    record_once(key, action, scope)


def record_once(key: str, action: Action, scope: Scope) -> None:
    """Put on record an action that comes only once, or refuse a repeat."""
    if action.once is None:
        return
    table = scope.table
    names = {"actor": "" if action.table else scope.faction, **scope.names}
    about = [names[each] for each in action.once_per if names.get(each, "") != ""]
    ids = [each.id if isinstance(each, Row) else words.fold(str(each)) for each in about]
    subject = ", ".join(in_words(table, each) for each in about)
    span = table.setup.game.turn_name.lower() if action.once == "turn" else "game"
    what = f"This {span}'s {action.name}" + (f" ({subject})" if subject else "")
    blamed = next((each for each in reversed(action.once_per) if each in scope.names), None)
    turn = table.turn if action.once == "turn" else None
    once.record(table, "/".join(["action", key, *ids]), what, turn, blamed)


def obstacle(key: str, action: Action, table: Table, faction: str) -> Refusal | None:
    """Find a public reason why no answers would let a faction take an action now."""
    game = table.setup.game
    secret = action_names.secret_names(action, game)
    scope = Scope(table, faction)
    for requirement in action.when:
        used = formulas_of(requirement)
        if inputs_behind(action, *used) or any(reads_a_secret(x, game, secret) for x in used):
            continue
        with suppress(Refusal):  # such as a missing chart value, which the form asks for
            if found := refusal_by(action, requirement, scope):
                return found
    if action.once and set(action.once_per) <= {"actor", TABLE}:
        trial = table.scratch()
        try:
            record_once(key, action, Scope(trial, faction))
        except Refusal as repeat:
            return repeat
    return None


def is_open(key: str, action: Action, table: Table) -> bool:
    """Whether any faction that has the step could take an action now."""
    acting = [x for x in takers.allowed(action, table) if x in (table.active or table.factions)]
    return any(not obstacle(key, action, table, x) for x in ([TABLE] if action.table else acting))


def check_now(key: str, action: Action, table: Table) -> None:
    """Refuse an action that nobody at all could take now, with the likeliest taker's reason."""
    factions = [*takers.likely(action, table), *takers.allowed(action, table)]
    found = [obstacle(key, action, table, each) for each in ([TABLE] if action.table else factions)]
    if all(found) and found[0]:
        raise found[0]
