"""Random commands for any game, made from its own tracks and procedures."""

from tracker.games.conquistador.expeditions import typed_rows
from tracker.rules import fields
from tracker.rules.general import procedures


def random_text(asked, rng):
    field, options = getattr(asked.field, "each", asked.field), list(asked.options)
    if isinstance(field, fields.Units):
        kinds = rng.sample(options, min(len(options), rng.choice([1, 1, 2])))
        return "+".join(f"{kind}:{rng.randint(1, 4)}" for kind in kinds)
    if isinstance(field, fields.Dice):
        return ",".join(str(rng.choice(field.faces)) for _ in range(rng.randint(0, 4)))
    if isinstance(field, fields.Number):
        return str(rng.randint(field.low, min(field.high, field.low + rng.choice([2, 6, 25]))))
    if isinstance(field, typed_rows.Rows):
        ships = rng.choice(["k1", "k2s1", "v2c1", "g1", "bk1"])
        return f"{ships}b{rng.randint(3, 8)} {rng.choice(['cuba', 'maritime', 'europe'])}"
    if options:
        return rng.choice(options)
    return rng.choice(["Cortés", "[b", "a b", "7"])


def random_call(one, table, rng, given=()):
    texts = dict(given)
    seen = set(texts)
    while asked := next((b for b in one.read(table, texts)[0] if b.key not in seen), None):
        seen.add(asked.key)
        if (asked.required and not asked.default) or rng.random() < 0.25:
            texts[asked.key] = random_text(asked, rng)
    return " ".join([one.id, *(f'{key}="{text}"' for key, text in texts.items())])


def random_command(table, rng):
    """It may well be refused: that is part of the test."""
    pick = rng.random()
    if pick < 0.25:
        return rng.choice(["next"] * 12 + ["next stage"] * 3 + ["next turn"])
    if pick < 0.4:
        faction = rng.choice([each for each in table.setup.holders if table.setup.tracks_of(each)])
        track = rng.choice(table.setup.tracks_of(faction))
        row = rng.choice(list(table.rows(track.id)) or [""])
        return f"{faction} {track.id} {row} {rng.choice('++-')}{rng.randint(1, 2)}"
    usable = [one for one in procedures(table).values() if one.id != "end"]
    return random_call(rng.choice(usable), table, rng)
