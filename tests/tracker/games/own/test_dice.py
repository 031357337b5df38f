"""Dice of any size. The odds are checked against icepool."""

import icepool
import pytest

from tracker.commands.forecast import odds_of
from tracker.commands.language import Correction
from tracker.errors import Refusal
from tracker.rules.fields import numbered_dice
from tracker.views import history


def die_table(dice, low="1-10", high="11+"):
    return f"""
[tables.fate]
name = "Fate"
dice = "{dice}"
columns = ["Result"]
rows = {{ "{low}" = ["low"], "{high}" = ["high"] }}
"""


@pytest.mark.parametrize(
    ("faces", "typed", "thrown"),
    [
        (range(1, 11), "0", [10]),
        (range(1, 11), "10", [10]),
        (range(1, 11), "30", [3, 10]),
        (range(1, 11), "1,0", [1, 10]),
        (range(10), "10", [1, 0]),
        (range(1, 21), "12 1", [12, 1]),
        (range(1, 101), "00, 07 100 7", [100, 7, 100, 7]),
        (range(100), "00", [0]),
    ],
)
def test_a_die_is_typed_as_it_reads(faces, typed, thrown):
    assert numbered_dice("Dice", faces).parse(typed, None, {}) == thrown


@pytest.mark.parametrize(("sides", "typed"), [(8, "9"), (20, "35"), (20, "0"), (100, "101")])
def test_a_number_that_the_die_lacks_is_refused(sides, typed):
    with pytest.raises(Refusal, match=f"a die shows 1 to {sides}"):
        numbered_dice("Dice", range(1, sides + 1)).parse(typed, None, {})


def test_luck_is_measured_against_the_dice_that_were_rolled(mine):
    game = mine(die_table("2d10"))
    assert game.do("fate by=a die=0,3").text == "Fate for A, on 13: high"
    [luck] = history.luck(game.campaign)
    assert (luck.score, luck.mean, luck.variance) == (13, 11, 2 * (10**2 - 1) / 12)


def test_the_app_rolls_every_face_and_the_same_again_after_an_undo(mine):
    game = mine(die_table("4d10"))
    rolled = [game.do("fate by=a").rolls[0].shown for _ in range(20)]
    assert {face for roll in rolled for face in roll} == set(range(1, 11))
    assert game.do("undo", "fate by=a").rolls[0].shown == rolled[-1]


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [("2d10", 2 @ icepool.d10), ("4D100", 4 @ icepool.d100), ("2d0-9", 2 @ (icepool.d10 - 1))],
)
def test_a_tables_odds_are_exact(mine, dice, oracle):
    game = mine(die_table(dice, low="10 or less"))
    call = game.campaign.parse("fate by=a modifier=-1")
    wanted = float(oracle.probability("<=", 11))
    assert odds_of(game.table, call).outcomes["low"] == pytest.approx(wanted, rel=1e-12)


@pytest.mark.parametrize(
    ("dice", "high", "message"),
    [
        ("two", "11+", 'write dice as in "1d6"'),
        ("1d101", "11+", "2 to 100 sides"),
        ("5d6", "11+", "1 to 4 dice"),
        ("2d10", "11-19", "no row covers a roll of 20"),
    ],
)
def test_check_names_dice_that_will_not_do(put, small, cli, dice, high, message):
    ran = cli("games check", put(small(die_table(dice, high=high))))
    assert (ran.status, message in ran.err) == (2, True), ran.err


def test_a_correction_keeps_the_dice_and_takes_those_that_are_now_lacking(mine):
    raid = '[actions.raid]\nname = "Raid"\ndice.die = { count = "gold - 2", sides = 10 }\n'
    game = mine(raid + 'effects = { track = "vp", add = "die" }', "a gold +0", "raid by=a die=7")
    game.do(Correction(1, "a gold +2", dice={2: ["0", "4"]}))
    assert game["a", "vp"] == 7 + 10 + 4
