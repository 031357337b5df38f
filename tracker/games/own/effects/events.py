"""The effects that tell the players something, move a faction's seat, or end the game."""

from collections.abc import Sequence
from dataclasses import replace

from data.format.effects import Effect
from data.format.named import NOBODY
from tracker import words
from tracker.games.own import winning
from tracker.games.own.effects.wording import filled, one_of
from tracker.games.own.formulas import Row, Scope
from tracker.rules.game import rules_of
from tracker.rules.procedure import Procedure
from tracker.state.common import SEAT
from tracker.state.setup import TABLE


def texts(text: str | None, scopes: Sequence[Scope]) -> list[str]:
    """Fill in a text for each faction. What comes out the same is told once."""
    return list(dict.fromkeys(filled(text or "", scope) for scope in scopes))


def say(effect: Effect, scopes: Sequence[Scope]) -> None:
    for text in texts(effect.say, scopes):
        scopes[0].table.say(text)


def warn(effect: Effect, scopes: Sequence[Scope]) -> None:
    for text in texts(effect.warn, scopes):
        scopes[0].table.warn(words.sentence(text))


def change_seat(effect: Effect, scope: Scope) -> None:
    """Hand a faction to a seat, or to whoever runs another faction."""
    table = scope.table
    known = [*(seat.id for seat in table.setup.game.seats), *table.setup.names]
    named = one_of(str(effect.seat), known, scope)
    seat = named if table.setup.seat_name(named) else None
    if seat is None and named in table.factions:
        seat = table.seat(named)
    name = table.name(scope.faction)
    if seat is None:
        table.warn(f'No player has the seat "{named}" in this game, so {name} keeps its own.')
    elif seat != table.seat(scope.faction):
        SEAT.set(table, scope.faction, to=seat)
        player = table.player(scope.faction) or f"The {table.setup.seat_name(seat)} player"
        told = replace(scope, names={**scope.names, "player": player})
        table.say(filled(effect.log, told) if effect.log else f"{player} now plays {name}")


def wins(effect: Effect, scopes: Sequence[Scope]) -> None:
    table = scopes[0].table
    winners = table.with_teams([scope.faction for scope in scopes])
    table.finish(winners, texts(effect.wins, scopes)[0])


def loses(effect: Effect, scopes: Sequence[Scope]) -> None:
    """End the game. Of the factions that the other players run, the best score wins."""
    table = scopes[0].table
    winners = winning.winners_over(table, [scope.faction for scope in scopes])
    table.finish(winners, texts(effect.loses, scopes)[0], all_lose=not winners)


def draw(effect: Effect, scopes: Sequence[Scope]) -> None:
    scopes[0].table.finish([], texts(effect.draw, scopes)[0])


def add_to_dos(effect: Effect, scopes: Sequence[Scope]) -> None:
    """Give each faction the to-do, or the table just one if no faction takes the form."""
    table = scopes[0].table
    [form] = (one for one in rules_of(table).procedures if one.id == effect.to_do)
    deck = table.setup.game.decks.get(form.id)
    if deck and deck.turned and table.is_moving_on and table.step.procedure == form.id:
        if not table.did(form.id):  # the card was forgotten, and still belongs to this step
            turn = f"{table.setup.game.turn_name} {table.turn}"
            table.owe(f"{form.id}-{table.turn}-{table.step.id}", f"{turn}'s {form.name}", form.id)
        return
    for scope in scopes if "by" in form.keys(table) else scopes[:1]:
        add_to_do(form, replace(scope, names={}) if effect.blank else scope)


def add_to_do(form: Procedure, scope: Scope) -> None:
    """Make a form the next thing to do, for the same faction and about the same places.

    A card's facts fill in the inputs that have their ids, and the row in question those that
    take a row of its table.
    """
    table = scope.table
    fields = form.keys(table)
    known: dict[str, object] = {}
    for name, value in scope.names.items():
        if isinstance(value, Row) and not table.narration.private_to:
            known[name] = value.id
            if deck := table.setup.game.decks.get(value.table):
                for fact, kind in deck.facts.items():
                    cell = table.cell(value.table, value.id, fact)
                    if cell != NOBODY or NOBODY in kind:
                        known[fact] = ("yes" if cell else "no") if kind == "yes-no" else cell
    if action := table.setup.game.actions.get(form.id):
        known |= {x.id: row.id for x in action.inputs for row in scope.rows if x.rows == row.table}
    inputs = {name: value for name, value in known.items() if name in fields}
    text = form.name
    if "by" in fields and scope.faction != TABLE:
        if scope.faction not in fields["by"].options(table, {}):
            return
        inputs["by"] = scope.faction
        text += f" for {table.name(scope.faction)}"
    number = 1
    while table.is_owed(f"{form.id}-{number}"):
        number += 1
    table.follow_up_later(f"{form.id}-{number}", text, form.id, **inputs)
