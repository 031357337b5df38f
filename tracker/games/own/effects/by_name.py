"""The effects on a register, a deck or a relation."""

from data.format.effects import Effect
from data.format.named import NOBODY
from data.spelling import fold
from tracker.games.own import formulas
from tracker.games.own.effects.wording import one_of
from tracker.games.own.formulas import Scope
from tracker.games.own.named import relations
from tracker.games.own.named.decks import FileDeck
from tracker.games.own.named.registers import FileRegister
from tracker.rules.game import rules_of
from tracker.rules.named.deck import PILES


def change_thing(effect: Effect, scope: Scope) -> None:
    table = scope.table
    [register] = (each for each in rules_of(table).registers if each.id == effect.register_)
    assert isinstance(register, FileRegister)
    written = str(effect.name)
    is_listed = written not in scope.names and register.described.lists(written)
    key = fold(written) if is_listed else one_of(written, register.names(table), scope)
    holders = [*table.setup.names, *register.holders(table)]
    holder = one_of(effect.holder, holders, scope) if effect.holder else None
    marks = dict.fromkeys(effect.mark, True) | dict.fromkeys(effect.unmark, False)
    if key:
        register.change(table, key, holder if holder in register.holders(table) else None, marks)


def change_deck(effect: Effect, scope: Scope) -> None:
    """Move a card without playing it, and then reshuffle if the effect says so."""
    table = scope.table
    [deck] = (each for each in rules_of(table).decks if each.id == effect.deck)
    assert isinstance(deck, FileDeck)
    if effect.card is not None and effect.to:
        is_listed = deck.described.lists(effect.card) and effect.card not in scope.names
        card = effect.card if is_listed else formulas.evaluate(effect.card, scope)
        key = str(card)
        if is_listed or key not in deck.names(table) or deck.place(table, key) == effect.to:
            key = deck.copy_to_move(table, card, effect.to)
        if key in deck.names(table) and deck.place(table, key) != effect.to:
            deck.put(table, key, effect.to)
            table.say(f"{deck.name(table, key)} is now {PILES[effect.to]}")
    if effect.reshuffle:
        deck.shuffle_back(table)


def change_relation(effect: Effect, scope: Scope) -> None:
    table = scope.table
    key = str(effect.relation)
    other = one_of(str(effect.with_), [*table.setup.names, NOBODY], scope)
    if to := one_of(str(effect.set), table.setup.game.relations[key].choices, scope):
        relations.change(table, key, scope.faction, other, to)
