"""Named battles. Odds are held to brute force; other values are model-labelled."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

pytestmark = pytest.mark.usefixtures("templates")


def hit_chances(dice, hit_on):
    found = {}
    for faces in product(range(1, 7), repeat=dice):
        hits = sum(face >= hit_on for face in faces)
        found[hits] = found.get(hits, 0) + Fraction(1, 6**dice)
    return found


@cache
def attacker_wins(attackers, defenders, hit_on, rounds, bonus=0):
    """Each army is its units' dice, in the order that they are lost."""
    if not attackers or not defenders or rounds == 0:
        return Fraction(bool(attackers and not defenders))
    attack = hit_chances(sum(attackers) + bonus, hit_on)
    defence = hit_chances(sum(defenders), hit_on)
    won = Fraction(0)
    again = Fraction(0)
    for scored, taken in product(attack, defence):
        chance = attack[scored] * defence[taken]
        if rounds is None and not scored and not taken:
            again = chance
        else:
            left = rounds and rounds - 1
            won += chance * attacker_wins(
                attackers[taken:], defenders[scored:], hit_on, left, bonus
            )
    return won / (1 - again)


def test_a_leader_rolls_and_is_never_a_loss(start):
    game = start("ember-crown")
    outcome = game.do(
        "field by=crown against=rebels attacker=soldier:1+leader:2 defender=soldier:2 "
        "attacker-rolls=5,1,6 defender-rolls=6,6,6"
    ).outcome
    assert (outcome["winner"], outcome["attacker_loses"]) == ("defender", 1)
    assert (game["crown", "troops"], game["rebels", "troops"]) == (7, 3)
    with pytest.raises(Refusal, match="attacker needs at least one unit"):
        game.do("field by=crown against=rebels attacker=leader:2 defender=soldier:2")


def test_a_pool_has_exact_odds_with_its_own_dice_for_defence(cli):
    odds = cli("odds ember-crown siege attacker=gun:1+leader:1 defender=soldier:1 --json").json
    attack = hit_chances(3 + 1, 6)
    defence = hit_chances(2, 6)
    wins = sum(attack[x] * defence[y] for x, y in product(attack, defence) if x > y)
    assert odds["outcomes"]["attacker"] == pytest.approx(float(wins), abs=1e-12)


def test_losses_may_come_off_a_track_for_each_kind(mine):
    battle = """[battles.clash]
hit_on = 4
attacker_dice = 1
units = { hireling = 1, hero = 1 }
track = { hireling = "gold", hero = "vp" }"""
    game = mine(battle, "b vp =4")
    game.do(
        "clash by=a against=b attacker=hireling:2 defender=hireling:2+hero:2 "
        "attacker-rolls=4,5,6 defender-hits=0"
    )
    assert (game["b", "gold"], game["b", "vp"]) == (5, 3)


WAR = "war by=amber against=birch attacker=spearman:2+chariot:1+king:1 defender=spearman:3"


def test_a_battle_by_rounds_throws_with_what_is_left(start):
    game = start("seven-rivers")
    entry = game.do(f"{WAR} attacker-rolls=5,1,1,1,1/6,6,1 defender-rolls=5,6,1/1,1")
    assert entry.outcome == {
        "winner": "attacker",
        "rounds": 2,
        "attacker_left": {"spearman": 0, "chariot": 1},
        "defender_left": {"spearman": 0},
    }
    assert (game["amber", "armies"], game["birch", "armies"]) == (2, 1)
    assert "Amber loses 2 spearmen" in entry.text


def test_an_owner_chooses_losses_and_a_side_may_retreat(start):
    game = start("seven-rivers")
    rounds = "attacker-hits=0/1 defender-hits=1/0 attacker-losses=chariot:1"
    entry = game.do(f"{WAR} {rounds} retreat=attacker")
    assert entry.outcome["winner"] == "defender"
    assert entry.outcome["attacker_left"] == {"spearman": 2, "chariot": 0}
    assert "Amber retreats" in entry.text


def test_rounds_that_cannot_have_been_fought_are_refused(start):
    with pytest.raises(Refusal, match="ended in round 1, but 2 rounds"):
        start("seven-rivers", f"{WAR} attacker-hits=3/1 defender-hits=0/0")


def test_after_its_last_round_the_tie_rule_decides(start):
    raid = "raid by=amber against=birch attacker=3 defender=3"
    game = start("seven-rivers")
    assert game.do(f"{raid} attacker-hits=1/1 defender-hits=0/0").outcome["winner"] == "defender"
    with pytest.raises(Refusal, match="no use for retreat"):
        game.do(f"{raid} attacker-hits=1 defender-hits=0 retreat=defender")


def test_the_app_fights_a_whole_battle_and_marks_all_its_losses(start):
    game = start("seven-rivers")
    outcome = game.do(WAR).outcome
    left = sum(outcome["attacker_left"].values()), sum(outcome["defender_left"].values())
    assert 0 in left
    assert (game["amber", "armies"], game["birch", "armies"]) == (1 + left[0], 1 + left[1])
    marked = [sum(unit.lost for unit in side.units) for side in game.campaign.board.sides]
    assert marked == [3 - left[0], 3 - left[1]]


def test_a_battle_in_which_nobody_has_dice_ends(mine):
    game = mine('[battles.sulk]\nhit_on = 6\nrounds = "all"\nunits = { cart = 0 }')
    outcome = game.do("sulk by=a against=b attacker=1 defender=1").outcome
    assert (outcome["winner"], outcome["rounds"]) == ("draw", 1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (WAR, ((1, 1, 2), (1, 1, 1), 5, None, 1)),
        (f"{WAR} attacker-hits=1 defender-hits=2", ((2,), (1, 1), 5, None, 1)),
        ("war attacker=1 defender=chariot:2", ((1,), (2, 2), 5, None)),
        ("raid attacker=4 defender=3", ((1, 1, 1, 1), (1, 1, 1), 4, 2)),
    ],
)
def test_rounds_have_exact_odds(cli, line, expected):
    outcomes = cli(f"odds seven-rivers {line} --json").json["outcomes"]
    assert outcomes["attacker"] == pytest.approx(float(attacker_wins(*expected)), abs=1e-12)
    assert sum(outcomes.values()) == pytest.approx(1)
    assert (outcomes["draw"] == 0) == line.startswith("raid")


def test_the_odds_of_rounds_follow_each_die(start):
    hands = Hands(start("seven-rivers", "next", "next").campaign)
    hands.type("<enter>e<enter>1<enter>1<enter>6<enter>")
    assert "Clay 67%" in hands.screen  # it has hit, so it wins unless Elm's one die hits too


@pytest.mark.parametrize(
    ("forces", "column"),
    [
        ("attacker=13 defender=4", "3-1"),
        ("attacker=11 defender=4", "2-1"),
        ("attacker=6 defender=4", "3-2"),
        ("attacker=5 defender=4", "1-1"),
        ("attacker=3 defender=4", "1-2"),
        ("attacker=90 defender=4", "5-1"),
        ("attacker=13 defender=4 with=ridge", "3-2"),
        ("attacker=13 defender=4 with=woods,guns shift=1", "4-1"),
        ("attacker=90 defender=4 with=woods", "4-1"),
        ("attacker=4 defender=4 with=ridge,woods", "1-2"),
    ],
)
def test_strengths_and_shifts_give_the_column(cli, forces, column):
    assert cli(f"resolve frost-ridge assault {forces} die=3 --json").json["column"] == column


def test_a_result_takes_its_losses_and_odds_below_the_table_warn(start):
    game = start("frost-ridge")
    entry = game.do("assault by=red attacker=15 defender=5 with=flank die=3")
    assert (entry.outcome["roll"], entry.outcome["result"]) == (4, "DH")
    assert (game["red", "strength"], game["blue", "strength"]) == (40, 24 - 3)
    entry = game.do("assault by=blue attacker=2 defender=9 modifier=-5 die=1")
    assert (entry.outcome["result"], game["blue", "strength"]) == ("AE", 21 - 2)
    assert "below 1-2" in entry.warnings[0]


def test_a_ratio_has_exact_odds_for_one_die_or_two(cli):
    odds = cli("odds frost-ridge assault attacker=13 defender=4 with=snow --json").json
    assert odds["outcomes"] == {"EX": 2 / 6, "DR": 2 / 6, "DH": 2 / 6}
    forces = "attacker=battery:2 defender=company:2+battery:1"  # 6 against 3
    odds = cli(f"odds frost-ridge barrage {forces} --json").json
    assert odds["outcomes"]["P"] == (4 + 3 + 2 + 1) / 36


MIXED = """[battles.air]
hit_on = 1
hit_low = true
hit_on_for = { tank = 3 }
defending_hit_on = { grunt = 2 }
units = { grunt = 1, tank = 1 }
tally = "vp"
"""


def test_each_kind_hits_on_its_own_number(mine):
    game = mine(MIXED)
    forces = "by=a against=b attacker=grunt:2+tank:2 defender=grunt:3+tank:1"
    entry = game.do(f"air {forces} attacker-rolls=2,1,3,4 defender-rolls=2,2,3,3")
    assert "hits 2 to 3" in entry.text
    assert (game["a", "vp"], game["b", "vp"]) == (3, 2)
    assert entry.rolls[0].mean == pytest.approx((1 + 1 + 3 + 3) / 6, abs=1e-6)


def test_mixed_dice_with_a_modifier_have_exact_odds(put, small, cli):
    put(small(MIXED))
    line = "air attacker=grunt:1+tank:2 defender=grunt:2 defender-modifier=1 --json"
    wins = 0
    for faces in product(range(1, 7), repeat=5):
        hits = [face <= most for face, most in zip(faces, (1, 3, 3, 3, 3), strict=True)]
        wins += sum(hits[:3]) > sum(hits[3:])
    assert cli(f"odds mine {line}").json["outcomes"]["attacker"] == pytest.approx(wins / 6**5)


def test_the_odds_of_mixed_dice_follow_those_that_are_down(mine):
    hands = Hands(mine(MIXED).campaign)
    hands.type("ba<enter>b<enter>g1t1<enter>g1<enter>6")
    assert "Next: for tank on 1-3" in hands.screen
    assert "A 33%" in hands.screen  # its tank must hit, 1 in 2, and B must miss, 2 in 3


def test_an_exchange_costs_the_attacker_the_same(mine):
    exchange = """[battles.push]
table = "crt"
results.EX = { text = "both fall", attacker_loses = "same", defender_loses = "all" }
[tables.crt]
name = "CRT"
dice = 1
columns = ["1-1"]
rows = { "1-6" = ["EX"] }"""
    outcome = mine(exchange).do("push by=a against=b attacker=9 defender=4").outcome
    assert (outcome["attacker_loses"], outcome["defender_loses"]) == (4, 4)


def test_losses_that_no_track_can_take_draw_a_warning(start):
    game = start("ember-crown", "crown troops =1")
    entry = game.do("field by=crown attacker=3 defender=3 attacker-hits=1 defender-hits=2")
    assert entry.warnings == (
        "Crown troops stops at 0, and not at -1.",
        "A side is not named, so nobody's troops is changed by -1.",
    )
