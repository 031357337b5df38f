"""Finds mistakes in a user's armies and card duels."""

from collections.abc import Iterator, Sequence

from data.format.armies import ANY_GENERAL, EVERY_GENERAL, Armies, DuelCards
from data.format.battles import Battle
from data.format.formula_mistakes import formula_mistakes
from data.format.vocabulary import NUMBER
from data.mistakes import Mistake, Parts, Where, unknown
from data.schema import MOST_TRACKS, Game, Track
from data.track_mistakes import NO_PLAIN_NUMBER, unfit

DUEL_KEYS = ("name", "cards", "track", "tally", "retreat", "effects")
# The forms' own inputs, beside which a general or a piece is an input too.
SHEET_INPUTS = ("by", "troops", "new", "cell")
RECRUIT_INPUTS = ("by", "troops", "back", "to", "free", "dearer", "values", "cards", "cell")


def army_mistakes(game: Game, written: Sequence[Track]) -> Iterator[Mistake]:
    """Check the armies and duels. `written` has the file's own tracks, without the generals'."""
    parts = Parts(game)
    duels = {("battles", key): battle for key, battle in game.battles.items()}
    for where, battle in ({("battle",): game.battle} | duels).items():
        if battle and battle.cards:
            yield from in_duel(where, battle, game, parts)
            yield from in_cards((*where, "cards"), battle.cards, parts)
    if game.armies:
        yield from in_generals(game.armies, written, parts)
        yield from in_total(game.armies, parts)
        yield from in_prices(game.armies, game)


def in_duel(where: Where, battle: Battle, game: Game, parts: Parts) -> Iterator[Mistake]:
    for key in battle.model_fields_set.difference(DUEL_KEYS):
        yield Mistake((*where, key), "a duel of cards has no use for this")
    if battle.track and game.armies:
        yield Mistake((*where, "track"), "losses come off the track that [armies] names")
    elif isinstance(battle.track, dict):
        yield Mistake((*where, "track"), "a duel's losses come off one track")
    else:
        yield from unfit((*where, "track"), battle.track, parts, *NO_PLAIN_NUMBER, "table", "sum")
    if isinstance(battle.tally, dict):
        yield Mistake((*where, "tally"), "a duel's losses are added to one track")
    else:
        yield from unfit((*where, "tally"), battle.tally, parts, *NO_PLAIN_NUMBER, "table", "sum")


def in_cards(where: Where, cards: DuelCards, parts: Parts) -> Iterator[Mistake]:
    if cards.lowest > cards.highest:
        yield Mistake((*where, "highest"), f"it is below the lowest card, {cards.lowest}")
    if cards.reserve and not cards.reserves:
        yield Mistake(where, 'it needs "reserves", the number of Reserves in a deck')
    if cards.reserves and not cards.reserve:
        yield Mistake(where, 'it needs "reserve", the most that a Reserve can be called')
    yield from unfit((*where, "hand"), cards.hand, parts, *NO_PLAIN_NUMBER, "table", "sum")
    for side in cards.sides:
        yield from unknown((*where, "sides"), side, parts.factions, "faction")
        if parts.factions.keys() <= set(side):
            yield Mistake((*where, "sides"), "all are on one side, so nobody can ever fight")


def in_generals(armies: Armies, written: Sequence[Track], parts: Parts) -> Iterator[Mistake]:
    taken = dict.fromkeys((*SHEET_INPUTS, ANY_GENERAL, EVERY_GENERAL), "a word that commands use")
    taken |= dict.fromkeys(parts.factions, "a faction")
    taken |= {track.id: "a track" for track in written}
    for faction, ranked in armies.generals.items():
        where = ("armies", "generals", faction)
        yield from unknown(where, [faction], parts.factions, "faction")
        for general in ranked:
            yield from unknown(where, general.scenarios, parts.scenarios, "scenario")
            remedy = f'give him an id, as in {{ name = "{general.name}", id = "marshal" }}'
            if not general.key[:1].isalpha():
                yield Mistake(where, f"a general is typed by letters, so {remedy}")
            elif general.key in taken:
                yield Mistake(
                    where, f'"{general.key}" is {taken[general.key]} already, so {remedy}'
                )
            taken[general.key] = "a general"
    if len(written) + len(armies.ids) > MOST_TRACKS:
        text = f"each general is a track, and a game has {MOST_TRACKS} tracks at most"
        yield Mistake(("armies", "generals"), text)


def in_total(armies: Armies, parts: Parts) -> Iterator[Mistake]:
    where = ("armies", "track")
    if wrong := list(unfit(where, armies.track, parts, *NO_PLAIN_NUMBER, "table", "sum")):
        yield from wrong
        return
    track = parts.tracks[armies.track]
    for faction, ranked in armies.generals.items():
        if faction not in parts.factions:
            continue
        place = ("armies", "generals", faction)
        start = track.start.get(faction) if isinstance(track.start, dict) else track.start
        most = len(ranked) * armies.most_troops
        if track.factions and faction not in track.factions:
            yield Mistake(place, f'{faction} has generals, and so needs the track "{track.id}"')
        elif start and isinstance(start, int) and not len(ranked) <= start <= most:
            text = f"they can command {len(ranked)} to {most} troops, and start with {start}"
            yield Mistake(place, text)


def in_prices(armies: Armies, game: Game) -> Iterator[Mistake]:
    formulas = {("armies", "limit"): armies.limit, ("armies", "price"): armies.price}
    prices = {("armies", "pieces", piece): price for piece, price in armies.pieces.items()}
    for where, formula in [*formulas.items(), *prices.items()]:
        yield from formula_mistakes(where, formula, game, wanted=NUMBER, has_faction=True)
        if isinstance(formula, int) and formula < 0:
            yield Mistake(where, "it cannot be below 0")
    for piece in armies.pieces.keys() & RECRUIT_INPUTS:
        yield Mistake(("armies", "pieces", piece), f'recruiting has an input "{piece}" already')
