"""`games check` on actions and effects: one slip gives one message, on its own line."""

import pytest

from tests.support.paths import GAME_FILES
from tracker.catalog import game_files

GAME = (GAME_FILES / "cold-war.toml").read_text(encoding="utf-8")
SPIES = '{ track = "spies", take = "sent" }'
SLIPS = [  # what is right, a slip for it, and what is then said
    ('key = "k"', 'key = "c"', 'the tracker itself uses "c". Those that are free: d e f h j k'),
    ('key = "k"', 'key = "i"', '"i" is the key for "Place influence"'),
    ('key = "k"', 'key = "ctrl+k"', "a key is one letter"),
    ("[actions.plant]", "[actions.undo]", "is a command already"),
    ('also = ["coup", "space"]', 'also = ["coop"]', "Did you mean coup"),
    ('once = "turn"', 'factions = "wets"', "Did you mean west"),
    ('once = "turn"', 'when = "defcon > 5"', "it can never hold"),
    ('once = "turn"', 'when = "success"', 'it is checked before "die" is rolled'),
    ('once = "turn"', 'once_per = "table"', 'it needs "once"'),
    ('dice = "2d10"', 'dice = "2x10"', 'write dice as in "1d6"'),
    ("hit_on = 5", "hit_on = 7", "the die shows 1 to 6"),
    ("hit_on = 5", 'hit_on = 5, keep = "highest"', 'either "hit_on" or "keep"'),
    ('"2 + tanks"', '"spies"', "since it is a secret"),
    ("{ success = ", '{ die = "1", success = ', '"die" is used twice'),
    ("{ success = ", '{ vp = "1", success = ', '"vp" is a track already'),
    ('"die >= 12"', '"success + 1"', "it is worked out from itself"),
    ("max = 4, default = 1", "max = 4, default = 5", "beyond this input's limits"),
    ("min = 1, max = 4 }", "min = 5, max = 4 }", "below the min of 5"),
    ("yes_no = true", "yes_no = true, max = 3", "an input has just one of"),
    ('rows = "countries" },\n  { id = "points"', 'rows = "country" },\n  { id = "points"', "mean"),
    ("2 * country.stability", "2 * country.stabilty", "Did you mean stability"),
    ('odds = "strength"', 'odds = "ops"', "no die decides this"),
    ("a strength of {strength}", "a strength of {strength", "braces do not pair up"),
    ("has no influence in {country}", "has none in {contry}", "Did you mean country"),
    ('when = "defcon = 1"', 'when = "die > 6"', "it can never hold"),
    ('{ to_do = "parade"', '{ to_do = "prade"', "Did you mean parade"),
    ('row = "country", add = "points"', 'add = "points"', 'so it needs "row"'),
    ('row = "country", add = "points"', 'row = "irna", add = "points"', "Did you mean iran"),
    ('for = "rival", take', 'for = "rivel", take', "Did you mean rival"),
    ('for = "rival", take', 'fro = "rival", take', "row or for?"),
    ('"mil-ops", add = "ops"', '"mil-ops", row = "country", add = "ops"', "not kept by place"),
    (SPIES, '{ track = "vp", add = "sent" }', '"sent" will not do here, since it is a secret'),
    (SPIES, '{ say = "{spies} are left" }', "since it is a secret"),
    (SPIES, '{ wins = "x", when = "spies > 3" }', "since it is a secret"),
    (SPIES, '{ say = "x", warn = "y" }', 'just one of "say", "warn"'),
    (SPIES, '{ say = "x", add = 1 }', "has no use for this"),
    (SPIES, '{ seat = "eats" }', "Did you mean east"),
    (SPIES, '{ say = "x", for = "west", factions = "east" }', "never for any of these"),
]


@pytest.mark.parametrize(("right", "slip", "message"), SLIPS)
def test_a_slip_is_named_once_with_its_line(put, right, slip, message):
    line = GAME[: GAME.index(right)].count("\n") + 1
    [fault] = game_files.read(put(GAME.replace(right, slip, 1))).faults
    assert f"line {line}:" in fault
    assert message in fault


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('factions = "c"', "none of these is ever in play"),
        ('factions = "b"\neffects = { track = "ships", add = 1 }', "only a can have it"),
        ('effects = { track = "worth", add = 1 }', "is worked out from others"),
        ('table = true\neffects = { track = "gold", add = 1 }', 'so it needs "for"'),
        ("ends_go = true", 'no step of this game has "goes"'),
    ],
)
def test_what_can_never_happen_is_a_mistake(put, small, keys, message):
    tracks = (
        '[[tracks]]\nid = "ships"\nname = "Ships"\nfactions = "a"\n'
        '[[tracks]]\nid = "worth"\nname = "Worth"\nsum = ["gold"]\n'
    )
    text = small(f'{tracks}[actions.act]\nname = "Act"\n{keys}\n', top="format = 3\nplayers = 2")
    [fault] = game_files.read(put(text)).faults
    assert message in fault


def test_an_unused_name_draws_a_warning(put):
    assert game_files.read(put(GAME)).warnings == []
    found = game_files.read(put(GAME.replace('removed = "', 'spare = "ops"\nremoved = "')))
    [warning] = found.warnings
    assert 'actions.coup.values.spare: nothing uses "spare"' in warning


def test_an_older_files_upkeep_for_a_faction_without_the_track_still_plays(mine):
    ships = '[[tracks]]\nid = "ships"\nname = "Ships"\nfactions = "a"\n'
    upkeep = 'upkeep = [{ track = "ships", add = 1, factions = "b" }]'
    game = mine(f'{ships}[[stages]]\nid = "pay"\nname = "Pay"\n{upkeep}\n')
    assert game.do("next").text == "Pay done"
