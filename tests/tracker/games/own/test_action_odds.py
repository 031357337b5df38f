"""The odds of actions, checked against icepool."""

import icepool
import pytest
from icepool import d, d6

from tracker.commands.forecast import odds_of
from tracker.errors import Refusal

CHART = """
[tables.luck]
name = "Luck"
columns = ["Result"]
rows = { "1-4" = ["Calm"], "5+" = [%s] }
"""


@pytest.fixture
def odds(mine):
    def odds(keys, more=""):
        game = mine(f'[actions.act]\nname = "Act"\n{keys}\n{more}')
        return odds_of(game.table, game.campaign.parse("act by=b"))  # B has 7 gold

    return odds


@pytest.mark.parametrize(
    ("keys", "oracle"),
    [
        ('dice = "3d10"', 3 @ d(10)),
        ('dice = "2d0-9"', 2 @ (d(10) - 1)),
        ('dice = "40d6"', 40 @ d6),
        ('dice.x = { count = "gold", hit_on = 5 }', 7 @ (d6 >= 5)),
        ('dice.x = { count = 4, sides = 12, hit_on = "gold", hit_low = true }', 4 @ (d(12) <= 7)),
        ('dice.x = { count = 30, sides = 20, keep = "highest" }', d(20).highest(30)),
        ('dice.x = { count = 3, keep = "lowest" }', d6.lowest(3)),
        ('dice.x = { count = "gold - 9" }', icepool.Die([0])),
        (
            'dice = { x = "d20", y = "2d6" }\nvalues.gap = "max(0, x - y) / 2"',
            icepool.map(lambda x, y: max(0, x - y) // 2, d(20), 2 @ d6),
        ),
        (
            'dice.wounds = { count = "hits", hit_on = 3 }\ndice.hits = { count = 5, hit_on = 4 }',
            (5 @ (d6 >= 4)) @ (d6 >= 3),
        ),
        ('dice = { x = "d6", y = "99d100" }\nodds = "x * gold"', d6 * 7),
    ],
)
def test_each_chance_is_exact(odds, keys, oracle):
    [spread] = odds(keys).spreads.values()
    wanted = {int(each): float(oracle.probability(each)) for each in oracle.outcomes()}
    assert spread == pytest.approx(wanted, rel=1e-12)


def test_a_condition_comes_to_yes_or_no_and_a_word_to_itself(odds):
    found = odds('dice = "2d6"\nvalues.success = "die >= 10"').outcomes
    assert found == {"Success: yes": 6 / 36, "Success: no": 30 / 36}
    found = odds('dice = "d6"\nodds = "lookup(luck, die)"', CHART % '"Storm"').outcomes
    assert found == {"Calm": 4 / 6, "Storm": 2 / 6}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('dice = "400d100"', "up to 1,000 totals"),
        ('dice = { x = "d100", y = "d100", z = "d6" }\nodds = "x + y + z"', "10,000 outcomes"),
        ('dice = "d6"\nodds = "lookup(luck, die)"', "every chart value"),
        ('dice.x = { count = "gold * 100" }', "700 dice, and the limit is 400"),
    ],
)
def test_odds_past_the_limits_are_refused(odds, keys, message):
    with pytest.raises(Refusal, match=message):
        odds(keys, CHART % '"?"')


def test_the_odds_are_never_for_a_value_that_rests_on_a_secret(odds):
    secret = '[[tracks]]\nid = "plot"\nname = "Plot"\nsecret = true\nstart = 3\n'
    assert odds('dice = "d6"\nvalues.power = "die + plot"', secret).expected == {"die": 3.5}
