"""The effect that changes a track."""

from collections.abc import Sequence
from dataclasses import replace

from data.format.effects import Effect
from data.format.mentions import reads_a_secret
from tracker.games.own import figures, formulas
from tracker.games.own.effects.wording import filled, one_of
from tracker.games.own.formulas import Scope
from tracker.rules import tracks
from tracker.state.setup import TABLE
from tracker.state.table import Table, in_a_sentence, within_limits


def change_track(effect: Effect, scopes: Sequence[Scope]) -> None:
    """Change a track for all who are concerned at once. The table's changes only once."""
    table = scopes[0].table
    if effect.track not in table.setup.tracks:
        return
    if not table.setup.track(effect.track).table:
        scopes = [scope for scope in scopes if table.setup.has(scope.faction, effect.track)]
    elif len(scopes) > 1:
        scopes = [replace(scopes[0], faction=TABLE, among=[each.faction for each in scopes])]
    amounts = [(place_of(effect, scope), given_value(effect, scope)) for scope in scopes]
    changes = {place: change(table, *place, effect, given) for place, given in amounts}
    changes = {place: said for place, said in changes.items() if said}
    if is_hidden(effect, table):
        for place, said in changes.items():
            table.whisper(place[0], f"{table.label(*place)} {said}")
    elif effect.log is None:
        tell(table, changes)
    elif effect.log:
        changed = [scope for scope in scopes if place_of(effect, scope) in changes]
        for text in dict.fromkeys(filled(effect.log, scope) for scope in changed):
            table.say(text)


def is_hidden(effect: Effect, table: Table) -> bool:
    """Whether an effect changes a secret in a way that only its owner may know."""
    if effect.track not in table.setup.tracks or not table.setup.track(effect.track).secret:
        return False
    used = (effect.when, *effect.changes.values())
    is_private = table.narration.private_to is not None
    return is_private or any(reads_a_secret(each, table.setup.game) for each in used)


def mark_secret(effect: Effect, scope: Scope) -> None:
    """Put a hidden change on record, in the same way whether or not it comes about."""
    table = scope.table
    holder, key = place_of(effect, scope)
    if not table.setup.has(holder, key):
        return
    table.set(holder, key, table.value(holder, key))
    table.narration.factions.append(holder)
    told = f"{table.label(holder, key)} may have changed"
    if told not in table.narration.said and holder != table.narration.private_to:
        table.say(told)


def place_of(effect: Effect, scope: Scope) -> tuple[str, str]:
    """Find the holder and the track, with its row if it is kept by place."""
    key = str(effect.track)
    holder = figures.holder_of(scope.table, scope.faction, key)
    return holder, f"{key}:{scope.rows[0].id}" if scope.table.setup.track(key).rows else key


def given_value(effect: Effect, scope: Scope) -> int | str:
    """Work out the value that an effect sets, or the amount that it adds or takes."""
    [(way, given)] = effect.changes.items()
    setup = scope.table.setup
    if way == "set" and (choices := setup.track(str(effect.track)).choices):
        return one_of(given, choices, scope)
    if given in setup.all_track_ids and given not in scope.names and not scope.rows:
        # A track alone may have any id, even one that a formula would read as something else.
        amount = figures.number(scope.table, scope.faction, str(given), scope.among)
    else:
        amount = formulas.number(given, scope)
    return -amount if way == "take" else amount


def change(table: Table, holder: str, key: str, effect: Effect, given: int | str) -> str:
    """Change a track as far as its limits allow. Return the change in words, if there is one."""
    if given == "":
        return ""
    track = table.setup.track(key)
    is_set = effect.set is not None
    wanted = given if is_set else tracks.moved_value(table, holder, key, int(given))
    before = table.value(holder, key)
    value = within_limits(track, holder, wanted) if isinstance(wanted, int) else wanted
    table.set(holder, key, value)

    may_warn = not (is_set or track.choices or effect.quiet)
    if may_warn and (short := int(value) - int(wanted)) > 0:
        warning = f"{table.label(holder, key)} is {short} short."
        if not track.secret:
            table.warn(warning)
        elif is_hidden(effect, table):
            table.warn_privately(holder, warning)
    if track.secret and not is_hidden(effect, table):  # nothing that is said may rest on its value
        return f"to {given}" if is_set else f"{given:+}"
    if is_set or track.choices:
        return "" if value == before else f"to {value}"
    moved = int(value) - int(before or 0)
    return f"{moved:+}" if moved else ""


def tell(table: Table, changes: dict[tuple[str, str], str]) -> None:
    """Log the changes, as in "Coins: North +3, South +4" or "North coins +3"."""
    if len(changes) < 2 or any(":" in key for _, key in changes):
        for place, said in changes.items():
            table.say(f"{table.label(*place)} {said}")
        return
    track = table.setup.track(next(iter(changes))[1])
    different = set(changes.values())
    if len(changes) == len(table.factions) and len(different) == 1:
        table.say(f"Everyone's {in_a_sentence(track)} {different.pop()}")
    else:
        each = ", ".join(f"{table.name(holder)} {said}" for (holder, _), said in changes.items())
        table.say(f"{track.name}: {each}")
