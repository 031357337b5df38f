"""Effects, in actions and in upkeep. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

SECRET = '[[tracks]]\nid = "plot"\nname = "Plot"\nsecret = true\nstart = 1\n'
WEATHER = '[[tracks]]\nid = "sky"\nname = "Sky"\ntable = true\nchoices = ["Clear", "Thick fog"]\n'
SEATS = """players = [2, 3]
victory = { by_seat = true }
seats = [
  { id = "north", name = "North", factions = ["a", "c"], players = 2 },
  { id = "north", name = "North", factions = "a", players = 3 },
  { id = "south", name = "South", factions = "b", players = [2, 3] },
  { id = "isle", name = "Isle", factions = "c", players = 3 },
]"""
WAGES = """
[tables.wages]
name = "Wages"
columns = ["Cost"]
rows = { "0-4" = [1], "5+" = ["?"] }
"""


def action(*effects):
    return f'[actions.act]\nname = "Act"\neffects = [{", ".join(effects)}]\n'


def upkeep(*effects):
    return f'[[stages]]\nid = "pay"\nname = "Pay"\nupkeep = [{", ".join(effects)}]\n'


def gold(game):
    return [game[each, "gold"] for each in "abc"]


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ("add = 1", [4, 7, 5]),
        ('add = 1, for = "others"', [3, 8, 6]),
        ('add = "actor.gold", for = ["b", "c"]', [3, 10, 8]),
        ('set = 0, for = "all", when = "gold = highest(gold)"', [3, 0, 5]),
        ('take = "lowest(gold)", for = "all"', [0, 4, 2]),  # all at once, from the same state
        ('add = 1, for = "all", factions = "c"', [3, 7, 6]),
        ('add = 1, for = "b if b.gold > c.gold else c"', [3, 8, 5]),
    ],
)
def test_an_effect_is_for_those_that_it_names(mine, keys, wanted):
    assert gold(mine(action(f'{{ track = "gold", {keys} }}'), "act by=a")) == wanted


def test_each_effect_sees_the_last_and_a_shortfall_warns(mine):
    game = mine(
        action(
            '{ track = "gold", take = 5 }',
            '{ say = "On the board: {actor} has {gold + 1} ship" }',
            '{ warn = "Broke", when = "gold = 0" }',
        )
    )
    entry = game.do("act by=a")
    assert entry.text == "Act by A. A gold -3. On the board: A has 1 ship"
    assert entry.warnings == ("A gold is 2 short.", "Broke.")


def test_upkeep_for_all_is_done_once_each_and_says_the_same_thing_once(mine):
    game = mine(upkeep('{ track = "gold", add = "turn", for = "all" }', '{ say = "Shuffle" }'))
    assert game.do("next").text == "Everyone's gold +1. Shuffle"


def test_a_track_of_words_is_set_to_a_word_or_by_a_formula(mine):
    effect = """{ track = "sky", set = "'thick fog' if turn = 2 else 'clear'" }"""
    game = mine(WEATHER + upkeep(effect), "next", "next")
    assert game["table", "sky"] == "Thick fog"


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ('wins = "{gold} gold"', "A wins: 3 gold"),
        ('loses = "ruin"', "C wins: ruin"),  # it has the best score of the rest
        ('loses = "ruin", for = "all"', "Nobody wins: ruin"),
        ('draw = "peace"', "A draw: peace"),
    ],
)
def test_nothing_follows_an_ending(mine, ending, text):
    game = mine(action(f"{{ {ending} }}", '{ track = "gold", add = 1 }'), "c vp +1", "a vp +2")
    assert game.do("act by=a").text == f"Act by A. {text}"
    assert (game.table.finished, game["a", "gold"]) == (True, 3)


def test_an_ending_in_upkeep_stands_though_a_way_to_win_holds_too(mine):
    win = '[[wins]]\nname = "rich"\nchecked = "at-once"\nwhen = { track = "gold", at_least = 8 }\n'
    game = mine(upkeep('{ track = "gold", add = 1 }', '{ wins = "first", for = "a" }') + win)
    assert game.do("next").text.endswith("A wins: first")


def test_a_faction_takes_its_secrets_and_its_win_to_its_new_seat(mine):
    game = mine(SECRET + action('{ seat = "b", for = "c" }'), top=SEATS, players=2)
    assert game.do("c vp +2", "act by=a").text == "Act by A. The South player now plays C"
    for seat, own in (("north", {"a"}), ("south", {"b", "c"})):
        game.campaign.sit(seat)
        assert game.campaign.visible == game.campaign.own == own
    game.campaign.sit()
    assert game.do("end").text == "South wins: the highest score, 2"
    game.do("undo 2")
    assert game.table.seat("c") == "north"


def test_the_new_seat_is_rung_for_the_factions_go(mine, seat):
    goes = '[[stages]]\nid = "go"\nname = "Go"\ngoes = "in-turn"\nfactions = ["a", "c"]\n'
    game = mine(goes + action('{ seat = "south", for = "c" }'), "act", top=SEATS, players=2)
    south = seat("south")
    game.do("next")
    south.poll()
    assert len(south.rings) == 1


def test_a_seat_that_this_game_lacks_warns(mine):
    game = mine(action('{ seat = "isle" }'), top=SEATS, players=2)
    assert 'No player has the seat "isle"' in game.do("act by=a").warnings[0]


def test_a_change_that_rests_on_a_secret_looks_the_same_whether_or_not_it_happens(mine):
    public = []
    for held in (0, 9):
        effect = '{ track = "plot", take = "plot / 2", when = "plot > 3", factions = "a" }'
        game = mine(SECRET + upkeep(effect), f"a plot ={held}")
        entry = game.do("next")
        public.append((entry.text, entry.effects, entry.warnings, entry.factions, [*entry.secret]))
    assert public[0] == public[1]
    assert (game["a", "plot"], entry.secret["a"].text) == (5, "A plot -4")


def test_upkeep_asks_for_a_chart_value_once(mine):
    game = mine(upkeep('{ track = "gold", take = "lookup(wages, gold)" }') + WAGES)
    with pytest.raises(Refusal, match=r"cells table=wages row=5\+ column=Cost values="):
        game.do("next")
    assert (gold(game), game.table.turn) == ([3, 7, 5], 1)
    hands = Hands(game.campaign)
    hands.type("<space>")
    assert "What does your Wages chart give for 5+?" in hands.screen
    hands.type("2<enter>")
    assert (gold(game), game.table.turn, hands.is_home) == ([2, 5, 3], 2, True)
    hands.type("<space>")
    assert gold(game) == [1, 3, 2]


def test_an_action_asks_for_a_chart_value(mine):
    game = mine(action('{ track = "gold", take = "lookup(wages, gold)" }') + WAGES)
    game.do("act by=b cell=2", "act by=c")
    assert gold(game) == [3, 5, 3]


def test_a_to_do_from_upkeep_opens_as_play_moves_on(mine):
    game = mine(
        upkeep('{ to_do = "act", when = "gold > 4" }') + action('{ track = "vp", add = 1 }')
    )
    hands = Hands(game.campaign)
    hands.type("<space>")
    hands.type("<enter>")
    hands.type("<enter>")
    assert ([game[each, "vp"] for each in "abc"], game.table.owed()) == ([0, 1, 1], {})


def test_a_change_may_have_its_own_words_or_none(mine):
    capped = (
        '{ track = "gold", for = "all", set = "min(gold, 5)", log = "A hoard shrinks to {gold}" }'
    )
    game = mine(action(capped, '{ track = "vp", add = 1, log = "" }'))
    assert game.do("b gold =9", "act by=a").text == "Act by A. A hoard shrinks to 5"
    assert (game.do("act by=a").text, game["a", "vp"]) == ("Act by A", 2)


def test_a_faction_that_is_out_cannot_win_by_the_score(mine):
    game = mine("", top='players = 3\nvictory = { out = "gold = 0" }')
    assert game.do("a vp +5", "b vp +2", "a gold =0", "end").text == "B wins: the highest score, 2"
