"""Dice of any size, halves, two hits, the highest dice, differences and formulas in battles.

Odds are held to icepool or to an enumeration. Other values are model-labelled.
"""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from tests.support.driving import Hands
from tests.support.memory import reopened
from tracker.errors import Refusal

SIDES = "clash by=a against=b"
TENS = 'die = "d10"\nhit_on = 8\nunits = { ship = 1, fort = 2 }'
ASSAULT = """hit_on = 5
units = { regular = 0.5, mercenary = 0.5 }
defending = { regular = 1, mercenary = 1 }
rounding = "up"
defender_dice = 1
attacker_dice = "0 if defender-units else attacker-units / 2"
undefended = true"""
FLEET = 'hit_on = 4\nunits = { sloop = 1, galleon = 2 }\ntwo_hits = "galleon"\ntrack = "gold"'
RISK = """highest = 2
units = { army = 1 }
attacker_most_dice = 3
defender_most_dice = 2
ties = "defender"
"""
DIFFERENCE = """table = "margin"
compare = "difference"
shifts = { town = -1, wealth = "gold > defender.gold" }
modifiers = { late = "-1 if turn > 1 else 0" }
[tables.margin]
name = "Margin"
dice = "1d10"
columns = ["\u22122 or less", "-1", "0", "+1,2", "+4"]
rows = { "0\u20133" = ["A", "A", "A", "-", "D"], "4+" = ["A", "-", "D", "D", "D"] }
""".replace("+1,2", "1\u20132")


@pytest.fixture
def clash(mine):
    return lambda keys, *commands: mine(f"[battles.clash]\n{keys}", *commands)


@pytest.fixture
def odds(put, small, cli):
    def odds(keys, inputs):
        put(small(f"[battles.clash]\n{keys}"))
        ran = cli(f"odds mine clash {inputs} --json")
        return ran.json if ran.status == 0 else ran.err

    return odds


def test_ten_sided_dice_are_typed_as_printed(clash):
    game = clash(TENS)
    outcome = game.do(
        f"{SIDES} attacker=3 defender=3 attacker-rolls=087 defender-rolls=9,6,1"
    ).outcome
    assert (outcome["attacker_loses"], outcome["defender_loses"]) == (1, 2)
    with pytest.raises(Refusal, match="1 to 10"):
        game.do(f"{SIDES} attacker=1 defender=1 attacker-rolls=11,1")


def test_ten_sided_dice_have_exact_odds(odds):
    hit = icepool.d10.map(lambda face: int(face >= 8))
    wins = (4 @ hit > 3 @ hit).probability(True)
    found = odds(TENS, "attacker=ship:2+fort:1 defender=ship:3")
    assert found["outcomes"]["attacker"] == pytest.approx(float(wins), abs=1e-12)


@pytest.mark.parametrize(
    ("forces", "rounding", "dice"),
    [
        ("attacker=regular:3+mercenary:3 defender=2", "up", (3, 3)),
        ("attacker=regular:3+mercenary:2 defender=2", "up", (3, 3)),
        ("attacker=regular:3+mercenary:2 defender=2", "down", (2, 3)),
        ("attacker=5 defender=0", "up", (5, 1)),
    ],
)
def test_halves_are_added_up_and_then_rounded(clash, forces, rounding, dice):
    outcome = clash(ASSAULT.replace('"up"', f'"{rounding}"')).do(f"{SIDES} {forces}").outcome
    assert (outcome["attacker_dice"], outcome["defender_dice"]) == dice


@pytest.mark.parametrize(
    ("more", "hits", "chosen", "left"),
    [
        ("", 2, "", (0, 2)),
        ("", 3, "", (0, 1)),
        ("", 4, "", (0, 1)),
        ("", 2, "galleon:1", (1, 1)),
        ("", 1, "galleon:0", (1, 2)),
        ("spread_hits = true", 2, "", (1, 2)),
        ("spread_hits = true", 4, "", (0, 1)),
        ("spread_hits = true", 3, "galleon:1", (1, 1)),
        ('loss_order = "galleon"', 3, "", (1, 1)),
    ],
)
def test_a_unit_may_take_two_hits(clash, more, hits, chosen, left):
    game = clash(f"{FLEET}\n{more}")
    losses = f"defender-losses={chosen}" if chosen else ""
    throws = f"attacker-hits={hits} defender-hits=0 {losses}"
    entry = game.do(f"{SIDES} attacker=sloop:6 defender=sloop:1+galleon:2 {throws}")
    assert tuple(entry.outcome["defender_left"].values()) == left
    assert game["b", "gold"] == 7 - (3 - sum(left))


@pytest.mark.parametrize(("hits", "chosen"), [(1, "galleon:1"), (3, "sloop:1")])
def test_chosen_losses_must_account_for_the_hits(clash, hits, chosen):
    throws = f"attacker-hits={hits} defender-hits=0 defender-losses={chosen}"
    with pytest.raises(Refusal, match=f"must take {hits} hit"):
        clash(FLEET).do(f"{SIDES} attacker=sloop:6 defender=sloop:1+galleon:2 {throws}")


@pytest.mark.parametrize(
    ("more", "dice_by_hits", "lost_by_hits"),
    [
        ("", [5, 4, 4, 2, 2], [0, 1, 1, 2, 2, 3]),
        ("spread_hits = true", [5, 5, 5, 4, 2], [0, 0, 0, 1, 2, 3]),
    ],
)
def test_the_odds_of_rounds_count_both_hits(odds, more, dice_by_hits, lost_by_hits):
    def fight(mine, theirs):
        if mine == 5 or theirs == 6:
            return mine, theirs
        scored, taken = dice_by_hits[mine] @ icepool.coin(1, 2), (6 - theirs) @ icepool.coin(1, 2)
        return icepool.map(lambda x, y: (min(5, mine + y), min(6, theirs + x)), scored, taken)

    ends = icepool.Die([(0, 0)]).map(fight, star=True, repeat="inf")
    found = odds(f'{FLEET}\nrounds = "all"\n{more}', "attacker=sloop:1+galleon:2 defender=sloop:6")
    wins = ends.map(lambda mine, theirs: mine < 5, star=True).probability(True)
    lost = ends.map(lambda mine, theirs: lost_by_hits[mine], star=True).mean()
    assert found["outcomes"]["attacker"] == pytest.approx(float(wins), abs=1e-12)
    assert found["expected"]["attacker_loses"] == pytest.approx(float(lost), abs=1e-12)


def test_the_highest_dice_are_paired(clash):
    game = clash(RISK)
    outcome = game.do(f"{SIDES} attacker=9 defender=5 attacker-rolls=264 defender-rolls=45").outcome
    assert (outcome["attacker_loses"], outcome["defender_loses"]) == (1, 1)
    counted = f"{SIDES} attacker=9 defender=5 attacker-hits=2"
    assert game.do(f"{counted} defender-hits=0").outcome["defender_loses"] == 2
    with pytest.raises(Refusal, match="one hit at most"):
        game.do(f"{counted} defender-hits=1")
    with pytest.raises(Refusal, match="both sides' hits"):
        game.do(counted)


def test_the_highest_die_has_exact_odds_with_a_modifier(odds):
    wins = (icepool.d8.highest(4, 1) + 1 > icepool.d8.highest(2, 1)).probability(True)
    keys = 'highest = 1\ndie = "d8"\nunits = { army = 1 }'
    found = odds(keys, "attacker=4 defender=2 attacker-modifier=1")
    assert found["outcomes"]["attacker"] == pytest.approx(float(wins), abs=1e-12)


@cache
def risk(attackers, defenders, rounds):
    """The chance that the attacker removes every defender."""
    if not (attackers and defenders and rounds):
        return Fraction(not defenders)
    mine, theirs = min(3, attackers), min(2, defenders)
    won = Fraction(0)
    for faces in product(range(1, 7), repeat=mine + theirs):
        pairs = zip(sorted(faces[:mine])[::-1], sorted(faces[mine:])[::-1], strict=False)
        beats = [x > y for x, y in pairs]
        left = attackers - beats.count(False), defenders - beats.count(True)
        won += risk(*left, rounds - 1 if rounds > 0 else -1)
    return won / 6 ** (mine + theirs)


@pytest.mark.parametrize(("written", "rounds"), [('"all"', -1), (2, 2)])
def test_rounds_of_highest_dice_have_exact_odds(odds, written, rounds):
    found = odds(f"{RISK}rounds = {written}", "attacker=5 defender=3")
    assert found["outcomes"]["attacker"] == pytest.approx(float(risk(5, 3, rounds)), abs=1e-12)


def test_odds_past_the_limit_are_refused(odds):
    keys = 'highest = 3\ndie = "d20"\nunits = { army = 1 }'
    assert "too many ways" in odds(keys, "attacker=4 defender=4")


@pytest.mark.parametrize(
    ("inputs", "column"),
    [
        ("by=a against=b attacker=1 defender=9", "\u22122 or less"),
        ("by=a against=b attacker=4 defender=4", "0"),
        ("by=a against=b attacker=7 defender=4", "1\u20132"),
        ("by=a against=b attacker=7 defender=4 with=town", "0"),
        ("by=b against=a attacker=7 defender=4", "+4"),
    ],
)
def test_a_difference_picks_the_column(clash, inputs, column):
    assert clash(DIFFERENCE).do(f"clash {inputs} die=5").outcome["column"] == column


def test_a_formula_modifies_the_roll_by_itself(clash, odds):
    game = clash(DIFFERENCE, "next turn")
    outcome = game.do(f"{SIDES} attacker=4 defender=4 die=4").outcome
    assert (outcome["roll"], outcome["result"]) == (3, "A")
    found = odds(DIFFERENCE, "by=a against=b attacker=4 defender=4")
    assert found["outcomes"] == {"A": 0.3, "D": 0.7}
    assert "who the attacker is" in odds(DIFFERENCE, "attacker=4 defender=4")


@pytest.mark.parametrize(("formula", "dice"), [("gold", 5), ("3 - defender.gold", 0), ("0 - 1", 1)])
def test_a_formula_gives_or_takes_dice(clash, formula, dice):
    game = clash(f'{TENS}\nattacker_dice = "{formula}"')
    assert game.do(f"{SIDES} attacker=2 defender=1").outcome["attacker_dice"] == dice


def test_a_formula_that_divides_by_zero_changes_nothing(clash):
    game = clash(f'{FLEET}\ndefender_modifier = "gold / vp"')
    with pytest.raises(Refusal, match="divides by zero"):
        game.do(f"{SIDES} attacker=2 defender=1")
    assert game.campaign.length == 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (TENS.replace("8", "11"), "the die shows 1 to 10"),
        (TENS.replace("d10", "2d10"), "name one die"),
        (ASSAULT.replace('rounding = "up"', ""), 'needs rounding = "up" or "down"'),
        (ASSAULT.replace("defender-units", "defender-unit"), "defender-units"),
        (FLEET.replace('= "galleon"', '= "galeon"'), "Did you mean galleon"),
        (RISK + "hit_on = 5", "has no use for this"),
        (DIFFERENCE.replace('compare = "difference"', ""), 'compare = "difference"'),
        (DIFFERENCE.replace('"-1", "0"', '"0", "-1"'), "must rise"),
        (DIFFERENCE.replace("town = -1", 'town = "-1"'), "without quotes"),
    ],
)
def test_a_mistake_is_named_once(put, small, cli, keys, message):
    told = cli("games check", put(small(f"[battles.clash]\n{keys}"))).err
    assert message in told
    assert "1 mistake " in told


def test_the_board_marks_the_pair_that_each_side_wins(clash):
    hands = Hands(clash(RISK).campaign)
    hands.type(":clash<enter>a<enter>b<enter>9<enter>5<enter>264<enter>45")
    assert "6 against 5, then 4 against 4" in hands.screen
    assert hands.screen.count("1 hit") == 2


SPOILS = """effects = [
  { for = "winner", track = "vp", add = "1 + loser-losses" },
  { for = "loser", say = "{loser} goes home with {attacker-units - attacker-losses} against it" },
  { when = "not winner-losses and attacker-losses", track = "vp", add = 10 },
]
"""
ON_A_TABLE = DIFFERENCE.replace(
    "[tables",
    'results.A = { text = "Rout", winner = "attacker", defender_loses = 2 }\n'
    'results.D = { text = "Held", winner = "defender" }\n[tables',
)


@pytest.mark.parametrize(
    ("keys", "inputs", "vp"),
    [
        (TENS, "attacker-hits=2 defender-hits=1", (3, 0)),
        (TENS, "attacker-hits=0 defender-hits=1", (10, 2)),
        (TENS, "attacker-hits=1 defender-hits=1", (10, 0)),
        (f'{TENS}\nrounds = "all"', "attacker-hits=1 defender-hits=0", (0, 0)),
        (f'{TENS}\nrounds = "all"', "attacker-hits=1/2 defender-hits=0/0", (4, 0)),
        (f'{TENS}\nrounds = "all"', "attacker-hits=1 defender-hits=0 retreat=b", (2, 0)),
        (ON_A_TABLE, "die=1", (3, 0)),
        (ON_A_TABLE, "die=9", (0, 1)),
    ],
)
def test_effects_follow_a_battle_once_it_is_decided(clash, keys, inputs, vp):
    game = clash(SPOILS + keys)
    game.do(f"{SIDES} attacker=3 defender=3 {inputs}")
    assert (game["a", "vp"], game["b", "vp"]) == vp
    game.do("undo")
    assert (game["a", "vp"], game["b", "vp"]) == (0, 0)


def test_effects_follow_a_duel(clash):
    effects = 'effects = { for = "winner", track = "vp", add = "loser-losses" }'
    game = clash(f"{effects}\ncards = {{ lowest = 2, highest = 13 }}")
    game.do(f"{SIDES} attacker=5 defender=4 margin=-3")
    assert (game["a", "vp"], game["b", "vp"]) == (0, 3)


def test_the_board_shows_what_an_effect_says_and_asks_for_its_chart_value(clash):
    effects = """effects = { say = "{winner} takes {lookup(loot, 1)} ducats" }
[tables.loot]
name = "Loot"
columns = ["Ducats"]
rows = { 1 = ["?"], 2 = [5] }"""
    hands = Hands(clash(f"{TENS}\n{effects}").campaign)
    hands.type(":clash<enter>a<enter>b<enter>1<enter>1<enter>9<enter>1<enter>4<enter>")
    assert "A takes 4 ducats." in hands.screen


@pytest.mark.parametrize(
    "keys",
    [
        TENS,
        ASSAULT,
        f'{FLEET}\nrounds = "all"\nspread_hits = true',
        f"{RISK}rounds = 3",
        ON_A_TABLE,
    ],
    ids=["tens", "halves", "two hits", "highest", "difference"],
)
def test_a_battle_that_the_app_rolls_can_be_corrected_and_reopened(clash, keys):
    game = clash(SPOILS + keys)
    first = game.do(f"{SIDES} attacker=4 defender=3")
    won = game["a", "vp"]
    game.do("amend 1 clash by=c against=b attacker=4 defender=3")
    assert game.campaign.ledger.entry(1).outcome == first.outcome
    assert (game["a", "vp"], game["c", "vp"]) == (0, won)
    assert reopened(game.campaign).ledger.state == game.campaign.ledger.state
