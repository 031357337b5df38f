"""The odds that follow each die, against a count of every way that the other dice can fall."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.support.answering import answer, chances, form_of
from tests.support.asking import odds

QUEEN = "virgin-queen"
WORTH = {1: 4, 5: 1, 6: 1}  # 1 stands for the four faces that miss


def completions(down, count):
    """Each way to finish a throw, with its chance."""
    for rest in product(WORTH, repeat=count - len(down)):
        chance = Fraction(1)
        for face in rest:
            chance *= Fraction(WORTH[face], 6)
        yield [*down, *rest], chance


def hits(faces):
    return sum(face >= 5 for face in faces)


def typed(faces):
    return "".join(map(str, faces))


def spreads(form):
    return {each.label: each.chances for each in form.odds_task().run().spreads}


def as_floats(counted):
    return pytest.approx({key: float(chance) for key, chance in counted.items() if chance})


@pytest.mark.parametrize("seed", range(12))
def test_a_field_battle_after_any_dice(seed):
    rng = random.Random(seed)
    attack = rng.choices(range(1, 7), k=rng.randint(0, 5))
    defence = rng.choices(range(1, 7), k=rng.randint(0, 3))
    wins = Fraction(0)
    for (ours, chance), (theirs, other) in product(completions(attack, 5), completions(defence, 3)):
        if hits(ours) > hits(theirs):
            wins += chance * other
    rolls = {"attacker_rolls": typed(attack), "defender_rolls": typed(defence)}
    form = form_of(QUEEN, "field", attacker="4l1", defender="2", **rolls)
    assert chances(form) == pytest.approx({"Attacker": float(wins), "Defender": float(1 - wins)})


def test_hits_count_as_dice_do_and_the_command_line_takes_neither():
    form = form_of(QUEEN, "field", attacker="4l1", defender="2", attacker_hits=2, defender_rolls=64)
    assert chances(form) == pytest.approx({"Attacker": 2 / 3, "Defender": 1 / 3})
    plain = "field attacker=4l1 defender=2"
    assert odds(QUEEN, f"{plain} attacker-hits=2 defender-rolls=64") == odds(QUEEN, plain)


@pytest.mark.parametrize("down", [[], [5], [6], [5, 5], [1, 6, 5], [6, 6, 6, 5]])
def test_a_five_that_is_down_is_one_that_a_race_built_galleon_ignores(down):
    """Two galleons throw 4 dice at two ships, of which one is race-built. Those score nothing."""
    sunk = Counter()
    for faces, chance in completions(down, 4):
        telling = hits(faces) - min(1, faces.count(5))
        sunk[min(2, (telling + 1) // 2)] += chance  # a side that has scored at all has won
    fleets = {"attacker": "n2", "defender": "n1r1", "where": "atlantic"}
    form = form_of(QUEEN, "naval", **fleets, attacker_rolls=typed(down), defender_hits=0)
    assert spreads(form)["Defender loses"] == as_floats(sunk)


def test_typed_hits_may_be_fives_until_the_fives_are_given():
    fleets = {"attacker": "n2", "defender": "n1r1", "where": "atlantic", "defender_hits": 0}
    unknown = form_of(QUEEN, "naval", **fleets, attacker_hits=3)
    assert spreads(unknown)["Defender loses"] == {1: 7 / 8, 2: 1 / 8}
    known = form_of(QUEEN, "naval", **fleets, attacker_hits=3, attacker_fives=0)
    assert spreads(known)["Defender loses"] == {2: 1}


@pytest.mark.parametrize(
    ("defence", "attack"), [([], []), ([5], []), ([2], []), ([2, 6], [5]), ([1, 1], [3, 6])]
)
def test_a_raid_whose_dice_depend_on_the_defence(defence, attack):
    """A captain rated 1 has 3 dice, 2 once he is damaged, and none after a second hit."""
    awards = Counter()
    for theirs, chance in completions(defence, 2):
        for ours, other in completions(attack, (3, 2, 0)[hits(theirs)]):
            awards[hits(ours)] += chance * other
    rolls = {"defender_rolls": typed(defence), "attacker_rolls": typed(attack)}
    form = form_of(QUEEN, "world-piracy", attacker="1", defender="p2", settlements=2, **rolls)
    assert spreads(form)["Awards"] == as_floats(awards)
    assert chances(form)["None"] == pytest.approx(float(awards[0]))


DIE = "iicpgb"


@cache
def legion_wins(ours, theirs, our_dice="", their_dice="", one_each=False):
    """The attacker's chance. An army is its units, cheapest first, and it throws 3 dice."""
    if not ours or not theirs:
        return Fraction(bool(ours))

    def scores(army, down):
        throws = [down + "".join(rest) for rest in product(DIE, repeat=3 - len(down))]
        most = {kind: army.count(kind) if one_each else 3 for kind in army}
        counted = Counter(sum(min(each.count(k), most[k]) for k in most) for each in throws)
        return {score: Fraction(ways, len(throws)) for score, ways in counted.items()}

    total = again = Fraction(0)
    results = product(scores(ours, our_dice).items(), scores(theirs, their_dice).items())
    for (scored, chance), (taken, other) in results:
        if scored or taken or our_dice or their_dice:
            total += chance * other * legion_wins(ours[taken:], theirs[scored:], one_each=one_each)
        else:
            again = chance * other
    return total / (1 - again)


@pytest.mark.parametrize("matching", ["unit", None])
@pytest.mark.parametrize(
    ("ours", "theirs"), [("c", ""), ("cc", ""), ("bbb", "i"), ("", "ib"), ("icb", "bbb")]
)
def test_a_battle_by_rounds_after_any_dice(start, matching, ours, theirs):
    game = start("conquest", options={"matching": matching} if matching else {})
    one_each = game.table.option("matching") == "unit"
    rolls = {"attacker_rolls": ours, "defender_rolls": theirs}
    form = form_of(game.campaign, "land", attacker="2c1", defender="4", **rolls)
    expected = legion_wins("iic", "iiii", ours, theirs, one_each)
    assert chances(form)["Attacker"] == pytest.approx(float(expected))


def test_a_second_round_starts_from_the_survivors_of_the_first():
    form = form_of("conquest", "land", attacker="2c1", defender="4")
    form.go_to("attacker-rolls")
    answer(form, "ibb", "ibb", None)
    form.write("c")
    one_each = form.view.option("matching") == "unit"
    assert chances(form)["Attacker"] == pytest.approx(
        float(legion_wins("ic", "iii", "c", "", one_each))
    )


def test_a_column_has_odds_until_its_die_is_down(start):
    column = ",,,,,".join(["D1", "D2", "-", "A1", "A1", "A1 D1"])
    game = start("conquistador", f'cells table=naval row=1 column=1-1 values="{column}"')
    form = form_of(game.campaign, "naval", attacker="k1", defender="k1")
    assert chances(form) == pytest.approx(
        {"Defender's losses": 2 / 6, "None": 1 / 6, "Both": 1 / 6, "Attacker's losses": 2 / 6}
    )
    form = form_of(game.campaign, "naval", attacker="k1", defender="k1", die=4)
    assert chances(form) == {"Attacker's losses": 1}


def test_the_shared_screen_has_odds_once_the_sheets_are_unsealed(start):
    game = start("maria", "prussia friedrich =7", "austria karl =6")
    form = form_of(game.campaign, "battle")
    answer(form, "fr")
    form.write("ka")
    form.wants_guess = True
    assert form.odds_task() is None
    form.enter()
    # Austria is 1 behind, so any of the 44 cards that are of the suit or Reserves will do.
    none_in_five = Fraction(1)
    for drawn in range(5):
        none_in_five *= Fraction(152 - 44 - drawn, 152 - drawn)
    assert chances(form)["Austria can catch up"] == pytest.approx(float(1 - none_in_five))
