"""Finds mistakes in a game file's registers, decks and relations."""

import ast
from collections.abc import Iterable, Iterator, Mapping

from data.format import formulas, named, vocabulary
from data.format.effect_mistakes import effect_mistakes
from data.format.formula_mistakes import formula_mistakes
from data.format.named import NOBODY, Card, Deck, FactValues, Register, Relation
from data.format.vocabulary import NUMBER, Kind
from data.mistakes import Mistake, Parts, Where, unknown
from data.part import TABLE
from data.schema import Game
from data.spelling import fold
from data.track_mistakes import NO_PLAIN_NUMBER, unfit

TAKEN = (  # by a form's fields, or by names in formulas
    *("name", "to", "from", "by", "card", "as", "use", "reshuffle", "cell", "event-first"),
    *("holder", "pile", "row", NOBODY),
)
LARGEST_FACT = 999


def named_mistakes(game: Game) -> Iterator[Mistake]:
    parts = Parts(game)
    counting: set[str] = set()
    for key, register in game.registers.items():
        where: Where = ("registers", key)
        yield from in_register(where, key, game, parts)
        tracks = {each.track for each in register.counted}
        for track in tracks & counting:
            yield Mistake((*where, "counted"), f'"{track}" counts the names of another register')
        counting |= tracks
    for key in game.decks:
        yield from in_deck(("decks", key), key, game, parts)
    for key, relation in game.relations.items():
        yield from in_relation(("relations", key), relation, game, parts)


def taken_ids(where: Where, ids: Iterable[str], *others: Iterable[str]) -> Iterator[Mistake]:
    for each in set(ids) & set(TAKEN).union(*others):
        yield Mistake((*where, each), f'"{each}" means something else here. Choose another id')


def in_facts(where: Where, values: FactValues, key: str, game: Game) -> Iterator[Mistake]:
    kinds = game.listed[key].facts
    yield from unknown(where, values, kinds, "fact")
    for fact, kind in kinds.items():
        value = values.get(fact)
        if value is None:
            continue
        if kind == "yes-no":
            if not isinstance(value, bool):
                yield Mistake((*where, fact), "it should be true or false")
        elif kind == "number":
            if type(value) is not int or abs(value) > LARGEST_FACT:
                yield Mistake((*where, fact), f"it should be a whole number up to {LARGEST_FACT}")
        else:
            allowed = vocabulary.facts_of(game, key)[fact]
            what = "faction" if kind == "faction" else "choice"
            yield from unknown((*where, fact), [str(value)], allowed.words, what)


def forgotten_numbers(game: Game) -> Iterator[Mistake]:
    """Warn of a place that lacks a number which most of its register's places give."""
    for key, register in game.registers.items():
        for fact, kind in register.facts.items():
            lacking = [name for name, values in register.names.items() if fact not in values]
            if kind == "number" and 2 * len(lacking) < len(register.names):
                for name in lacking:
                    text = f'it gives no "{fact}", which will count as 0'
                    yield Mistake(("registers", key, "names", name), text)


def in_spellings(names: Mapping[Where, str]) -> Iterator[Mistake]:
    """Find the names that players could not type, or could not tell apart."""
    seen = set()
    for where, name in names.items():
        if not fold(name):
            yield Mistake(where, "a name needs a letter or a digit")
        elif fold(name) in seen:
            yield Mistake(where, f'"{name}" is used twice')
        seen.add(fold(name))


def starts(where: Where, part: Register | Relation) -> dict[Where, str | None]:
    """Give the place of each start, with its scenario."""
    return {(*where, "start"): None} | {(*where, "start_in", key): key for key in part.start_in}


# Registers


def in_register(where: Where, key: str, game: Game, parts: Parts) -> Iterator[Mistake]:
    register = game.registers[key]
    yield from taken_ids((*where, "facts"), register.facts, parts.factions)
    yield from taken_ids((*where, "marks"), register.marks, register.facts, parts.factions)
    yield from in_spellings({(*where, "names", name): name for name in register.names})
    for name, values in register.names.items():
        yield from in_facts((*where, "names", name), values, key, game)
    yield from in_counts((*where, "counted"), key, game, parts)
    yield from unknown((*where, "suggested"), register.suggested, register.facts, "fact")
    kinds = vocabulary.facts_of(game, key)
    for fact, formula in register.suggested.items():
        wanted = kinds.get(fact, vocabulary.ANY)
        yield from formula_mistakes((*where, "suggested", fact), formula, game, wanted=wanted)
    naming_one = [fact for fact, kind in register.facts.items() if kind == "faction"]
    holders = [*parts.factions, NOBODY, *naming_one]
    yield from unknown((*where, "usual_holder"), [register.usual_holder], holders, "faction")
    for place, scenario in starts(where, register).items():
        yield from unknown(place, [scenario], parts.scenarios, "scenario")
        start = register.start_in[scenario] if scenario else register.start
        yield from in_holdings(place, start, register, parts)


def in_counts(where: Where, key: str, game: Game, parts: Parts) -> Iterator[Mistake]:
    names = vocabulary.facts_of(game, key) | vocabulary.changing_names(game, key)
    counted_already: set[str] = set()  # the factions for which an earlier track counts everything
    for position, each in enumerate(game.registers[key].counted):
        place = (*where, position)
        wrong = [
            *unfit(place, each.track, parts, *NO_PLAIN_NUMBER, "table", "sum"),
            *formula_mistakes((*place, "when"), each.when, game, names, is_condition=True),
        ]
        yield from wrong
        if wrong:
            continue
        if changing := sorted(names_in(each.when or 0) - {*names, *parts.factions}):
            text = f'a count can rest only on facts, marks and the holder, not on "{changing[0]}"'
            yield Mistake((*place, "when"), text)
        holders = parts.tracks[each.track].factions or parts.factions
        if counted_already.issuperset(holders):
            yield Mistake(place, "it would count nothing, since an earlier track counts them all")
        if each.when is None and not parts.tracks[each.track].scenarios:
            counted_already.update(holders)


def names_in(formula: int | str) -> set[str]:
    """List the names that a sound formula reads, but for plain arithmetic such as `max`."""
    nodes = ast.walk(formulas.parse(formula))
    found = {node.id for node in nodes if isinstance(node, ast.Name)}
    return found - {"min", "max", "abs", *formulas.ROUNDINGS}


def in_holdings(
    where: Where, start: Mapping[str, list[str]], register: Register, parts: Parts
) -> Iterator[Mistake]:
    held: set[str] = set()
    for under, names in start.items():
        place = (*where, under)
        known = [*parts.factions, NOBODY, *register.marks]
        yield from unknown(place, [under], known, "faction or mark")
        strange = [name for name in names if fold(name) not in register.rows]
        yield from unknown(place, strange, register.names, "name")
        if under in known and under not in register.marks:
            for name in names:
                if fold(name) in held:
                    yield Mistake(place, f'"{name}" has a holder already')
                held.add(fold(name))


# Decks


def card_names(game: Game, key: str) -> dict[str, Kind]:
    """List the names that a card adds to the formulas of its effects."""
    card = Kind("row", vocabulary.row_lists(game)[key], key)
    use = Kind("word", [named.EVENT, *game.decks[key].uses])
    return vocabulary.facts_of(game, key) | {"card": card, "use": use}


def in_deck(where: Where, key: str, game: Game, parts: Parts) -> Iterator[Mistake]:
    deck = game.decks[key]
    if sum(card.copies for card in deck.cards) > named.MOST_NAMES:
        yield Mistake((*where, "cards"), f"a deck can have {named.MOST_NAMES} cards")
        return
    yield from taken_ids((*where, "facts"), deck.facts, parts.factions)
    cards = {(*where, "cards", position): card for position, card in enumerate(deck.cards)}
    yield from in_spellings(
        {(*place, "name"): card.name for place, card in cards.items()}
        | {(*place, "number"): str(card.number) for place, card in cards.items() if card.number}
    )
    yield from in_ways_of_play(where, deck)
    names = card_names(game, key)
    actors = [TABLE] if deck.turned else []
    yield from formula_mistakes(
        (*where, "event_when"), deck.event_when, game, names, is_condition=True
    )
    yield from formula_mistakes(
        (*where, "ends_go"), deck.ends_go or None, game, names, is_condition=True
    )
    yield from effect_mistakes((*where, "effects"), deck.effects, game, names, actors)
    yield from effect_mistakes((*where, "afterwards"), deck.afterwards, game, names, actors)
    for place, card in cards.items():
        yield from in_facts((*place, "facts"), card.facts, key, game)
        yield from in_entry((*place, "turn"), card, game)
        yield from unknown((*place, "scenarios"), card.scenarios, parts.scenarios, "scenario")
        yield from effect_mistakes((*place, "effects"), card.effects, game, names, actors)
        if card.mandatory and deck.turned:
            yield Mistake((*place, "mandatory"), "every card that is turned up happens anyway")


def in_ways_of_play(where: Where, deck: Deck) -> Iterator[Mistake]:
    if deck.turned and deck.uses:
        yield Mistake((*where, "uses"), "a card that is turned up has only its event")
    if deck.turned and deck.ends_go:
        yield Mistake((*where, "ends_go"), "a card that is turned up is nobody's go")
    if named.EVENT in deck.uses:
        yield Mistake((*where, "uses"), "list only the uses besides the event")
    if deck.event_when is not None and not deck.uses:
        yield Mistake((*where, "event_when"), 'without "uses", the event always happens')
    if deck.event_may_wait and deck.event_when is None:
        yield Mistake((*where, "event_may_wait"), 'it needs "event_when"')
    if deck.reshuffle == "under" and (deck.is_open or not deck.turned):
        text = "cards can go under a deck only if it has turned = true and lists them all"
        yield Mistake((*where, "reshuffle"), text)


def in_entry(where: Where, card: Card, game: Game) -> Iterator[Mistake]:
    wrong = list(formula_mistakes(where, card.turn, game, wanted=NUMBER))
    yield from wrong
    if wrong or card.turn is None:
        return
    last_turn = max(scenario.last_turn for scenario in game.scenarios)
    if isinstance(card.turn, int) and not 0 <= card.turn <= last_turn:
        yield Mistake(where, f"it should be 1 to {last_turn}, or 0 for a card that waits")
    if names_in(card.turn) & {"left", "count", "sum"}:
        yield Mistake(where, "a card's turn cannot rest on left(), count() or sum()")


# Relations


def in_relation(where: Where, relation: Relation, game: Game, parts: Parts) -> Iterator[Mistake]:
    choices = relation.choices
    yield from in_spellings({(*where, "choices", at): each for at, each in enumerate(choices)})
    yield from unknown((*where, "battles"), relation.battles, choices, "choice")
    yield from unknown((*where, "expire"), relation.expire, choices, "choice")
    if choices[0] in relation.expire:
        yield Mistake((*where, "expire"), f'"{choices[0]}" is what the others go back to')
    if relation.battles and not game.all_battles:
        yield Mistake((*where, "battles"), "the game has no battle")
    for place, scenario in starts(where, relation).items():
        yield from unknown(place, [scenario], parts.scenarios, "scenario")
        seen = set()
        for choice, pairs in (relation.start_in[scenario] if scenario else relation.start).items():
            yield from unknown((*place, choice), [choice], choices, "choice")
            for position, (one, other) in enumerate(pairs):
                at = (*place, choice, position)
                yield from unknown(at, [one, other], parts.factions, "faction")
                if one == other:
                    yield Mistake(at, "a pair is two different factions")
                elif frozenset((one, other)) in seen:
                    yield Mistake(at, f"{one} and {other} are paired twice")
                seen.add(frozenset((one, other)))
