"""Applying a list of effects in order, each for the factions that it concerns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from data.format.effects import Effect
from tracker.games.own import formulas, vocabulary
from tracker.games.own.armies.leaving import order_retirement
from tracker.games.own.effects import by_name, changes, events
from tracker.games.own.effects.wording import one_of
from tracker.games.own.formulas import Row, Scope
from tracker.rules import tracks
from tracker.state.setup import TABLE

Handler = Callable[[Effect, Sequence[Scope]], None]
"""Applies an effect. It gets a scope for each faction that is concerned, and at least one."""


def for_each(apply: Callable[[Effect, Scope], None]) -> Handler:
    """Make a handler that takes the factions one at a time."""

    def handler(effect: Effect, scopes: Sequence[Scope]) -> None:
        for scope in scopes:
            apply(effect, scope)

    return handler


HANDLERS: dict[str, Handler] = {
    "track": changes.change_track,
    "say": events.say,
    "warn": events.warn,
    "seat": for_each(events.change_seat),
    "wins": events.wins,
    "loses": events.loses,
    "draw": events.draw,
    "to_do": events.add_to_dos,
    "register": for_each(by_name.change_thing),
    "deck": for_each(by_name.change_deck),
    "relation": for_each(by_name.change_relation),
    "retire": for_each(order_retirement),
}


def apply_effects(
    effects: Sequence[Effect], scope: Scope, actors: Sequence[str] | None = None
) -> None:
    """Apply effects for the scope's faction, or for several that act together.

    Each sees what those before it have done. None follows one that ends the game.
    """
    table = scope.table
    acting = [scope.faction] if actors is None else actors
    for effect in effects:
        if table.finished:
            return
        by_row = [chosen(effect, each, acting) for each in in_each_row(effect, scope)]
        for scopes in by_row:
            if scopes and not table.finished:
                HANDLERS[effect.kinds[0]](effect, scopes)
        if any(by_row):
            tracks.recompute(table)


def in_each_row(effect: Effect, scope: Scope) -> list[Scope]:
    scope = replace(scope, asks=True)
    if effect.every is None:
        return [scope]
    rows = vocabulary.row_ids(scope.table, effect.every)
    return [replace(scope, rows=(Row(effect.every, row),)) for row in rows]


def chosen(effect: Effect, scope: Scope, actors: Sequence[str]) -> list[Scope]:
    """List the scopes in which an effect's condition holds."""
    scopes = list(concerned(effect, scope, actors))
    if changes.is_hidden(effect, scope.table):
        for each in scopes:
            changes.mark_secret(effect, each)
    return [each for each in scopes if effect.when is None or formulas.holds(effect.when, each)]


def concerned(effect: Effect, scope: Scope, actors: Sequence[str]) -> Iterator[Scope]:
    """Make a scope for each faction that an effect is for, in which `actor` is still who acts."""
    table = scope.table
    found: dict[str, Scope] = {}
    for actor in actors:
        own = replace(scope, faction=actor, names={"actor": actor, **scope.names})
        for faction in (each for whom in effect.for_ for each in factions_for(whom, own)):
            if faction in (effect.factions or [faction]):
                found.setdefault(faction, replace(own, faction=faction))
    track = table.setup.tracks.get(effect.track or "")
    for each in found.values():
        if effect.row is None or track is None or track.rows is None:
            yield each
        elif row := one_of(effect.row, vocabulary.row_ids(table, track.rows), each):
            yield replace(each, rows=(Row(track.rows, row), *each.rows))


def factions_for(whom: str, scope: Scope) -> list[str]:
    table = scope.table
    if whom in ("all", "others"):
        return [each for each in table.order if whom == "all" or each != scope.faction]
    is_an_id = whom in table.setup.names and whom not in scope.names
    named = whom if is_an_id else formulas.evaluate(whom, scope)
    return [each for each in (*table.factions, TABLE) if each == named]
