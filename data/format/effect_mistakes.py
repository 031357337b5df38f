"""Finds the mistakes in a list of effects."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from data.format import mentions, vocabulary
from data.format.armies import ANY_GENERAL, EVERY_GENERAL
from data.format.effects import KINDS, Effect
from data.format.formula_mistakes import LocalNames, formula_mistakes
from data.format.formulas import Formula
from data.format.vocabulary import ANY, FACTION, NUMBER, Kind
from data.mistakes import Mistake, Parts, Where, unknown
from data.part import TABLE, Part
from data.schema import Game, Track
from data.track_mistakes import unfit

FOR_ANY_KIND = ("when", "for", "factions", "every")


@dataclass(frozen=True)
class Context:
    """What the formulas of some effects may use, and whom they are for."""

    game: Game
    names: Mapping[str, Kind]
    actors: Collection[str]  # those who may act; only TABLE if nobody does
    secret_names: Collection[str] = ()
    is_private: bool = False  # what is worked out goes only to the faction in question
    rows: str | None = None  # the table of which a row is in question

    def formula(self, where: Where, formula: Formula | None, **more: Any) -> Iterator[Mistake]:
        used = [] if self.is_private else mentions.locals_in(formula, self.secret_names)
        if used:
            yield Mistake(where, f'"{used[0]}" will not do here, since it is a secret')
            return
        yield from formula_mistakes(
            where,
            formula,
            self.game,
            self.names,
            is_private=self.is_private,
            rows=self.rows,
            **more,
        )

    def word(
        self, where: Where, formula: Formula | None, words: Collection[str], what: str
    ) -> Iterator[Mistake]:
        """Check one of some words, or else a formula that comes to one."""
        if formula is None or str(formula) in words:
            return
        is_one_name = mentions.names_in(formula) == [str(formula).lower()]
        for mistake in self.formula(where, formula, wanted=Kind("word", words)):
            is_misspelt = isinstance(formula, int) or (is_one_name and "no name" in mistake.text)
            yield from unknown(where, [str(formula)], words, what) if is_misspelt else [mistake]

    def text(self, where: Where, text: str | None) -> Iterator[Mistake]:
        """Check a text with formulas in braces."""
        if set(mentions.IN_BRACES.sub("", text or "")) & set("{}"):
            yield Mistake(where, "its braces do not pair up")
            return
        for formula in mentions.IN_BRACES.findall(text or ""):
            yield from self.formula(where, formula)


def effect_mistakes(
    where: Where,
    effects: Sequence[Effect],
    game: Game,
    local_names: LocalNames = (),
    actors: Collection[str] = (),
    secret_names: Collection[str] = (),
) -> Iterator[Mistake]:
    """Check effects for those who may act, who by default are all the factions."""
    names = local_names if isinstance(local_names, Mapping) else dict.fromkeys(local_names, ANY)
    context = Context(game, names, actors or [each.id for each in game.factions], secret_names)
    for position, effect in enumerate(effects):
        yield from in_effect((*where, position), effect, context)


def effect_warnings(where: Where, part: object) -> Iterator[Mistake]:
    """Find, anywhere in a file, an effect for several factions that may mean `each` by `actor`."""
    if isinstance(part, Effect):
        is_for_several = len(part.for_) > 1 or not {"all", "others"}.isdisjoint(part.for_)
        for key, formula in {"when": part.when, **part.changes}.items():
            names = mentions.names_in(formula)
            if is_for_several and "actor" in names and "each" not in names:
                text = '"actor" is whoever acts. For each faction that this is for, write "each"'
                yield Mistake((*where, key), text)
    elif isinstance(part, Part):
        for key in sorted(part.model_fields_set):
            yield from effect_warnings((*where, key), getattr(part, key))
    elif isinstance(part, dict | list):
        for step, inner in enumerate(part) if isinstance(part, list) else part.items():
            yield from effect_warnings((*where, step), inner)


def in_effect(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    if len(effect.kinds) != 1:
        keys = ", ".join(f'"{kind}"' for kind in effect.kinds or KINDS)
        yield Mistake(where, f"an effect has just one of {keys}")
        return
    [kind] = effect.kinds
    given = {key.rstrip("_") for key in effect.model_fields_set}
    for key in sorted(given - {kind, *KINDS[kind], *FOR_ANY_KIND}):
        yield Mistake((*where, key), f'an effect with "{kind}" has no use for this')
    parts = Parts(context.game)
    yield from unknown((*where, "factions"), effect.factions, parts.factions, "faction")
    if wrong := list(unknown((*where, "every"), [effect.every], parts.tables, "table")):
        yield from wrong
        return
    context = replace(context, rows=effect.every)
    for whom in effect.for_:
        if whom not in ("all", "others", *parts.factions):
            yield from context.formula((*where, "for"), whom, wanted=FACTION)
    concerned = may_concern(effect, context)
    if not concerned and set(effect.factions) <= parts.factions.keys():
        yield Mistake((*where, "factions"), "the effect is never for any of these")
    elif concerned == [TABLE] and kind in ("seat", "wins", "loses", "relation"):
        yield Mistake(where, 'nobody acts here, so it needs "for"')

    track = parts.tracks.get(effect.track or "")
    if track:
        rows = track.rows if effect.row is not None else effect.every
        context = replace(context, is_private=track.secret, rows=rows)
    yield from context.formula((*where, "when"), effect.when, is_condition=True)
    yield from CHECKS[kind](where, effect, context)


def may_concern(effect: Effect, context: Context) -> list[str]:
    """List the factions that an effect can ever be for."""
    factions = [faction.id for faction in context.game.factions]
    found: list[str] = []
    for whom in effect.for_:
        found += context.actors if whom == "actor" else [whom] if whom in factions else factions
    return [each for each in dict.fromkeys(found) if each in (effect.factions or found)]


def in_change(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    parts = Parts(context.game)
    barred = ["sum"] if effect.set is not None else ["sum", "optional"]
    yield from unfit((*where, "track"), effect.track, parts, *barred)
    if len(effect.changes) != 1:
        yield Mistake(where, 'give one of "add", "take" and "set"')
    track = parts.tracks.get(effect.track or "")
    if track is None:
        return
    yield from in_holder(where, effect, track, context)
    if effect.log is not None and track.secret:
        yield Mistake((*where, "log"), "a change to a secret cannot have this")
    yield from context.text((*where, "log"), effect.log)
    for way, value in effect.changes.items():
        if track.choices and way == "set":
            yield from context.word((*where, way), value, track.choices, "choice")
        elif value in parts.tracks and value not in context.names:
            secret = () if track.secret else ("secret",)
            yield from unfit((*where, way), str(value), parts, "choices", *secret)
        else:
            yield from context.formula((*where, way), value, wanted=NUMBER)


def in_holder(where: Where, effect: Effect, track: Track, context: Context) -> Iterator[Mistake]:
    """Check whose track an effect changes, and in which row."""
    concerned = may_concern(effect, context)
    known = {TABLE, *(faction.id for faction in context.game.factions)}
    are_known = known.issuperset([*(concerned or ()), *track.factions])  # or that is the mistake
    if concerned == [TABLE] and not track.table:
        yield Mistake(where, 'nobody acts here, so it needs "for"')
    elif are_known and concerned and track.factions and set(concerned).isdisjoint(track.factions):
        text = f"it is for {', '.join(concerned)}, and only {', '.join(track.factions)} can have it"
        yield Mistake((*where, "track"), text, is_new_in_format_3=True)
    rows = vocabulary.row_lists(context.game).get(track.rows or "")
    if effect.every and track.rows:
        if effect.every != track.rows or effect.row is not None:
            text = f'for "{track.id}", give either every = "{track.rows}" or a "row"'
            yield Mistake((*where, "every"), text)
    elif effect.row in ("all", "every") and rows and effect.row not in rows:
        yield Mistake((*where, "row"), f'for all rows, write every = "{track.rows}" in its place')
    elif effect.row is None and track.rows:
        yield Mistake((*where, "track"), f'"{track.id}" is kept by place, so it needs "row"')
    elif effect.row is not None and not track.rows:
        yield Mistake((*where, "row"), f'"{track.id}" is not kept by place')
    elif rows:
        public = replace(context, rows=None, is_private=False)
        yield from public.word((*where, "row"), effect.row, rows, "row")


def in_text(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    [kind] = effect.kinds
    yield from context.text((*where, kind), getattr(effect, kind))


def in_seat(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    game = context.game
    known = [*(seat.id for seat in game.seats), *(faction.id for faction in game.factions)]
    yield from context.word((*where, "seat"), effect.seat, known, "seat")
    with_player = replace(context, names={**context.names, "player": ANY})
    yield from with_player.text((*where, "log"), effect.log)


def in_to_do(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    yield from unknown((*where, "to_do"), [effect.to_do], context.game.forms, "action")


def in_name(where: Where, written: Formula, key: str, context: Context) -> Iterator[Mistake]:
    """Check the name of one of a register's or a deck's things, or a formula that gives one."""
    listed = context.game.listed[key]
    if listed.lists(written) or (written == "row" and context.rows == key):
        return
    is_a_formula = mentions.locals_in(written, context.names) or "'" in str(written)
    if is_a_formula:
        rows = vocabulary.row_lists(context.game)[key]
        yield from context.formula(where, written, wanted=Kind("word", rows))
    else:
        names = [str(cells[0]) for cells in listed.rows.values()]
        yield from unknown(where, [str(written)], names, "name")


def in_register(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    game = context.game
    key = str(effect.register_)
    if key not in game.registers:
        yield from unknown((*where, "register"), [key], game.registers, "register")
        return
    if effect.name is None or not (effect.holder or effect.mark or effect.unmark):
        yield Mistake(where, 'it needs "name", and "holder", "mark" or "unmark"')
        return
    yield from in_name((*where, "name"), effect.name, key, context)
    holders = vocabulary.holder(game).words
    yield from context.word((*where, "holder"), effect.holder, holders, "faction")
    if effect.holder == "actor" and list(context.actors) == [TABLE]:
        yield Mistake((*where, "holder"), "nobody acts here, so name a faction")
    yield from unknown((*where, "mark"), effect.mark, game.registers[key].marks, "mark")
    yield from unknown((*where, "unmark"), effect.unmark, game.registers[key].marks, "mark")


def in_deck(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    key = str(effect.deck)
    if key not in context.game.decks:
        yield from unknown((*where, "deck"), [key], context.game.decks, "deck")
    elif effect.card is not None and effect.to:
        yield from in_name((*where, "card"), effect.card, key, context)
    elif effect.card is not None or effect.to or not effect.reshuffle:
        yield Mistake(where, 'it needs "card" and "to", or reshuffle = true')


def in_relation(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    game = context.game
    key = str(effect.relation)
    if key not in game.relations:
        yield from unknown((*where, "relation"), [key], game.relations, "relation")
    elif effect.with_ is None or effect.set is None:
        yield Mistake(where, 'it needs "with" and "set"')
    elif may_concern(effect, context) == [effect.with_] or effect.for_ == [effect.with_]:
        yield Mistake((*where, "with"), "a pair is two different factions")
    else:
        factions = [faction.id for faction in game.factions]
        yield from context.word((*where, "with"), effect.with_, factions, "faction")
        yield from context.word((*where, "set"), effect.set, game.relations[key].choices, "choice")


def in_retirement(where: Where, effect: Effect, context: Context) -> Iterator[Mistake]:
    armies = context.game.armies
    concerned = may_concern(effect, context)
    if armies is None:
        yield Mistake((*where, "retire"), "the game has no [armies]")
    elif effect.retire not in (ANY_GENERAL, EVERY_GENERAL):
        known = [*armies.ids, ANY_GENERAL, EVERY_GENERAL]
        yield from unknown((*where, "retire"), [effect.retire], known, "general")
    elif concerned == [TABLE]:
        yield Mistake(where, 'nobody acts here, so it needs "for"')
    elif concerned and armies.generals.keys().isdisjoint(concerned):
        yield Mistake((*where, "retire"), "it is for no faction that has generals")


CHECKS: dict[str, Callable[[Where, Effect, Context], Iterator[Mistake]]] = {
    "track": in_change,
    **dict.fromkeys(("say", "warn", "wins", "loses", "draw"), in_text),
    "seat": in_seat,
    "to_do": in_to_do,
    "register": in_register,
    "deck": in_deck,
    "relation": in_relation,
    "retire": in_retirement,
}
