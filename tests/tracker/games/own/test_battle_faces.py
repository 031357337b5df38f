"""Dice with named faces, allies in one army, and a formula for the winner.

Odds are held to icepool. Other values are model-labelled.
"""

from itertools import product

import icepool
import pytest

from tests.support.driving import Hands
from tests.support.memory import reopened
from tracker.errors import Refusal

SKIRMISH = """units = { levy = 1, guard = 1, scout = 1 }
most_dice = { levy = 2 }
faces.levy = ["hit", "flee", "order"]
faces.guard = ["hit", "hit", "order"]
faces.scout = ["hit", "flee", "flee", "blank"]
rounds = "all"
retreat = false
first = "defender"
may_leave = "order"
owners = { levy = "c" }
track = "gold"
fled = { levy = "vp", scout = "strays" }
[[tracks]]
id = "strays"
name = "Strays"
table = true
"""
FIGHT = "clash by=a against=b attacker=guard:1+levy:3 defender=scout:2+guard:1"
SIEGE = """hit_on = 5
units = { foot = 0.5 }
defending = { foot = 1 }
rounding = "up"
undefended = true
attacker_wins = "attacker-hits > 0 and defender-losses = defender-units"
effects = { for = "winner", track = "vp", add = 1 }
"""
FIELD = "hit_on = 4\nunits = { foot = 1, horse = 2 }\none_survives = true"


@pytest.fixture
def clash(mine):
    return lambda keys: mine(f"[battles.clash]\n{keys}")


@pytest.fixture
def odds(put, small, cli):
    def odds(keys, inputs):
        put(small(f"[battles.clash]\n{keys}"))
        ran = cli(f"odds mine clash {inputs} --json")
        return ran.json if ran.status == 0 else ran.err

    return odds


def test_losses_are_taken_before_the_reply_and_go_to_their_owners(clash):
    game = clash(SKIRMISH)
    gold = {faction: game[faction, "gold"] for faction in "abc"}
    outcome = game.do(f"{FIGHT} rolls=hfh/hit,flee/b/h attacker-losses=levy:2").outcome
    assert (outcome["winner"], outcome["rounds"]) == ("attacker", 4)
    assert outcome["attacker_left"] == {"guard": 1, "levy": 0}
    assert [gold[faction] - game[faction, "gold"] for faction in "abc"] == [0, 2, 2]
    assert (game["c", "vp"], game["table", "strays"]) == (1, 1)


def test_a_unit_that_leaves_rolls_no_more_and_is_no_loss(clash):
    outcome = clash(SKIRMISH).do(f"{FIGHT} rolls=ffo leaving=guard:1").outcome
    assert outcome["winner"] == "attacker"
    assert (outcome["defender_loses"], outcome["defender_fled"]) == (0, 2)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ("rolls=bbf", 'The guard die has no "flee"'),
        ("rolls=bbx", "a die shows hit, flee, order or blank"),
        ("rolls=bbo/oooo", r"3 dice are due \(1 for guard \+ 2 for levy\)"),
        ("rolls=bbh leaving=guard:1", "lets no unit leave"),
        ("rolls=bbh defender-losses=scout:1", "loses nothing"),
        ("rolls=ffo/hoo/h", "ended in round 2"),
    ],
)
def test_an_impossible_roll_is_refused(clash, inputs, message):
    with pytest.raises(Refusal, match=message):
        clash(SKIRMISH).do(f"{FIGHT} {inputs}")


def test_a_faction_cannot_be_on_both_sides(clash):
    with pytest.raises(Refusal, match="belongs to C"):
        clash(SKIRMISH).do("clash by=a against=c attacker=levy:1 defender=guard:1")


@pytest.mark.parametrize("first", ["attacker", "defender"])
def test_named_faces_have_exact_odds(odds, first):
    levy, guard, scout = "hfo", "hho", "hffb"

    def fight(levies, guards, scouts, roller):
        if not (levies + guards and scouts):
            return levies, guards, scouts, roller
        if roller == "attacker":
            rolls = product(*[levy] * min(2, levies), *[guard] * guards)
            return icepool.Die(
                [
                    (levies - each.count("f"), guards, max(0, scouts - each.count("h")), "defender")
                    for each in rolls
                ]
            )
        ends = []
        for each in product(scout, repeat=scouts):
            left = max(0, levies + guards - each.count("h"))
            staying = scouts - each.count("f")
            ends.append((max(0, left - guards), min(left, guards), staying, "attacker"))
        return icepool.Die(ends)

    ends = icepool.Die([(3, 1, 4, first)]).map(fight, star=True, repeat="inf")
    found = odds(SKIRMISH.replace("defender", first), "attacker=guard:1+levy:3 defender=scout:4")
    wins = ends.map(lambda end: end[0] + end[1] > 0, star=False).probability(True)
    draws = ends.map(lambda end: sum(end[:3]) == 0, star=False).probability(True)
    assert found["outcomes"]["attacker"] == pytest.approx(float(wins), abs=1e-12)
    assert found["outcomes"]["draw"] == pytest.approx(float(draws), abs=1e-12)


def test_odds_of_a_huge_battle_are_refused(odds):
    forces = "attacker=guard:60+levy:60+scout:60 defender=guard:60+scout:60"
    assert "too many ways" in odds(SKIRMISH, forces)


def test_the_board_asks_each_side_in_turn_and_follows_the_dice(clash):
    hands = Hands(clash(SKIRMISH).campaign)
    hands.type(":clash<enter>a<enter>b<enter>1 guard<enter>2 scouts<enter>f")
    assert "B's dice" in hands.screen
    # The other scout flees, or it misses and then loses: 1/2 + 1/4 * 10/11.
    assert "A 73%" in hands.screen
    hands.type("b<enter>")
    assert "A's dice" in hands.screen


@pytest.mark.parametrize("rolls", ["", "rolls=hfh/hf/b/h"])
def test_a_battle_of_faces_can_be_corrected_and_reopened(clash, rolls):
    game = clash(SKIRMISH)
    first = game.do(f"{FIGHT} {rolls}")
    game.do(f"amend 1 {FIGHT.replace('by=a', 'by=c')} {rolls}")
    assert game.campaign.ledger.entry(1).outcome == first.outcome
    assert reopened(game.campaign).ledger.state == game.campaign.ledger.state


def test_numbered_dice_are_limited_by_kind(clash):
    game = clash(f"{FIELD}\nmost_dice = {{ horse = 3 }}")
    entry = game.do("clash by=a against=b attacker=foot:4+horse:4 defender=1")
    assert entry.outcome["attacker_dice"] == 7


@pytest.mark.parametrize(
    ("inputs", "winner"),
    [
        ("defender=2 attacker-hits=1 defender-hits=0", "b"),
        ("defender=2 attacker-hits=2 defender-hits=2", "a"),
        ("defender=0 attacker-hits=0", "b"),
    ],
)
def test_a_formula_says_who_wins(clash, inputs, winner):
    game = clash(SIEGE)
    entry = game.do(f"clash by=a against=b attacker=5 {inputs}")
    assert f"{winner.upper()} wins" in entry.text
    assert game[winner, "vp"] == 1


@pytest.mark.parametrize(("defenders", "chance"), [(4, 0), (3, 1 / 27), (0, 19 / 27)])
def test_the_odds_follow_that_formula(odds, defenders, chance):
    found = odds(SIEGE, f"attacker=6 defender={defenders}")
    assert found["outcomes"]["attacker"] == pytest.approx(chance)


@pytest.mark.parametrize(("kind", "lost"), [("horse", (0, 1)), ("foot", (1, 0))])
def test_the_side_with_more_dice_keeps_a_last_unit(clash, kind, lost):
    inputs = f"attacker={kind}:1 defender=foot:1 attacker-hits=1 defender-hits=1"
    outcome = clash(FIELD).do(f"clash by=a against=b {inputs}").outcome
    assert (outcome["attacker_loses"], outcome["defender_loses"]) == lost


def test_the_odds_count_that_survivor(odds):
    found = odds(FIELD, "attacker=horse:1 defender=foot:1")
    assert found["expected"]["attacker_loses"] == pytest.approx(1 / 2 * 1 / 4)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (SKIRMISH.replace("faces.guard", "faces.gaurd"), "Did you mean guard"),
        (SKIRMISH.replace("faces.guard", "# "), 'needs a die for "guard"'),
        (SKIRMISH.replace('"hit"', '"kill"'), 'no die has a face called "hit"'),
        (SKIRMISH.replace('"flee"', '"run"'), 'no die has a face called "flee"'),
        (SKIRMISH.replace('"all"', "3"), 'needs rounds = "all"'),
        (SKIRMISH.replace('leave = "order"', 'leave = "ordre"'), "Did you mean order"),
        (SKIRMISH.replace('"c"', '"z"'), 'no faction "z"'),
        (SKIRMISH.replace("levy = 2", "levee = 2"), 'no unit "levee"'),
        (SKIRMISH.replace('= "vp"', '= "fled"'), 'no track "fled"'),
        (f"hit_on = 5\n{SKIRMISH}", "has no use for this"),
        (f'{FIELD}\nfirst = "defender"', 'only a battle that has "faces"'),
        (f"{FIELD}\nrounds = 2", "only a battle of one throw"),
        (SIEGE.replace("defender-losses", "loser-losses"), "loser-losses"),
        ('cards = { lowest = 2, highest = 9 }\ntally = { foot = "vp" }', "added to one track"),
    ],
)
def test_a_mistake_is_named_once(put, small, cli, keys, message):
    told = cli("games check", put(small(f"[battles.clash]\n{keys}"))).err
    assert message in told
    assert "1 mistake " in told
