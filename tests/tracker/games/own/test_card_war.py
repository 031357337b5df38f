"""Rows, cards and counted points, in a small invented card war. The values are model-labelled."""

import pytest

from tracker.errors import Question, Refusal
from tracker.views import guide

LANDS = """
[[tracks]]
id = "sway"
name = "Sway"
rows = "lands"
start = { a = "A start", b = "B start", c = "B start" }

[[tracks]]
id = "points"
name = "Points left"

[[stages]]
id = "play"
name = "Play"
goes = "in-turn"

[tables.lands]
name = "Lands"
columns = ["Name", "Size", "Next to", "A start", "B start"]
rows.fen = ["Fen", 1, ["high-moor", "vale"], 2, 0]
rows.high-moor = ["High Moor", 2, ["fen"], 0, 3]
rows.vale = ["Vale", 4, ["fen", "b"], 1, 1]

[tables.roads]
name = "Roads"
columns = ["End"]
rows = { old = ["fen"], vale = ["high-moor"] }
"""
CARDS = """
[actions.spread]
name = "Spread"
inputs = [{ id = "land", name = "Land", rows = "lands" }]
when = "points > 0"
effects = [
  { track = "sway", row = "land", add = 1 },
  { track = "points", take = 1 },
  { track = "gold", add = 1 },
  { to_do = "spread", blank = true, when = "points > 0" },
]
ends_go = "points = 0"

[decks.cards]
name = "Cards"
facts = { ops = "number", side = "faction", suit = ["red", "black"] }
uses = ["spread"]
event_when = "side = b"
event_may_wait = true
ends_go = "use = 'event'"
effects = [
  { track = "points", set = "ops", when = "use = 'spread'" },
  { to_do = "spread", when = "use = 'spread'" },
]

[[decks.cards.cards]]
name = "Levy"
facts = { ops = 2, side = "b", suit = "red" }
after = "removed"
effects = [{ track = "vp", for = "b", add = "actor.gold" }]

[[decks.cards.cards]]
name = "Calm"
effects = [{ say = "{ops} {side} {suit} {suit = 'none'}" }]
"""


def action(*effects, more=""):
    return f'[actions.act]\nname = "Act"\neffects = [{", ".join(effects)}]\n{more}\n'


def sway(game, faction):
    return [game[faction, f"sway:{land}"] for land in ("fen", "high-moor", "vale")]


def to_dos(game):
    return [item.text for item in game.table.owed().values()]


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("fen.sway", 2),
        ("high-moor.b.sway + b.high-moor.sway + high-moor.size", 8),
        ("lands.vale.size", 4),
        ("sum(lands, size * (row in fen.next-to))", 6),
        ("sum(lands, size * (row not in fen.next-to))", 1),
        ("sum(lands, size * (b in next-to))", 4),
        ("count(lands, 'moor' in next-to)", 0),
        ("sum(lands, size * count(roads, end = lands))", 3),
    ],
)
def test_a_formula_reads_named_rows_and_lists(mine, formula, wanted):
    game = mine(LANDS + action(f'{{ track = "vp", add = "{formula}" }}'), "act by=a")
    assert game["a", "vp"] == wanted


def test_actor_is_who_acts_and_each_is_whom_an_effect_is_for(mine):
    effect = '{ track = "vp", for = "all", add = "fen.actor.sway + 10 * (each = actor) + gold" }'
    game = mine(LANDS + action(effect), "act by=a")
    assert [game[each, "vp"] for each in "abc"] == [15, 9, 7]


def test_an_effect_picks_its_rows_first_and_may_take_quietly(mine):
    game = mine(
        LANDS
        + action(
            '{ every = "lands", when = "fen.sway and size != 2", track = "sway", take = 2,'
            " quiet = true }",
            '{ every = "lands", when = "b.sway", track = "vp", add = "size" }',
            '{ every = "lands", when = "size = 2", say = "{row} is calm" }',
        )
    )
    entry = game.do("act by=a")
    assert (sway(game, "a"), game["a", "vp"], entry.warnings) == ([0, 0, 0], 6, ())
    assert entry.text.endswith("High Moor is calm")


def test_a_to_do_in_every_row_is_about_that_row(mine):
    effect = '{ every = "lands", when = "size > 1", to_do = "spread" }'
    game = mine(LANDS + CARDS + action(effect), "act by=a")
    assert [x.inputs["land"] for x in game.table.owed().values()] == ["high-moor", "vale"]


def test_players_see_only_the_values_that_have_names(mine):
    values = 'values = { x = "gold", y = { formula = "x + 1", name = "Tribute" } }'
    assert mine(action(more=values)).do("act by=a").text == "Act by A: Tribute 4"


def test_a_track_with_rows_and_a_formula_scores_one_row_or_all(mine):
    worth = '[[tracks]]\nid = "worth"\nname = "Worth"\nrows = "lands"\nformula = "size * sway"\n'
    one = '{ track = "gold", set = "fen.worth" }'
    final = '{ track = "vp", for = "all", add = "worth" }'
    game = mine(LANDS + worth + action(one, final), "act by=a")
    assert (game["a", "gold"], game["a", "vp"], game["b", "vp"]) == (2, 6, 10)


def test_an_effect_hands_over_every_place_that_meets_a_condition(mine):
    towns = (
        '[registers.towns]\nname = "Towns"\nfacts = { size = "number" }\n'
        'names = { Aldby = { size = 4 }, Corve = {} }\nstart = { b = ["Aldby", "Corve"] }\n'
    )
    game = mine(
        towns
        + action(
            '{ every = "towns", when = "size", register = "towns", name = "row", holder = "c" }',
            '{ every = "towns", for = "holder", track = "vp", add = "size + 1" }',
        ),
        "act by=a",
    )
    assert [game[each, "vp"] for each in "abc"] == [0, 1, 5]


def test_a_card_may_leave_facts_out(mine):
    assert mine(LANDS + CARDS).do("cards card=calm").text.endswith("0 none none 1")


@pytest.mark.parametrize(("is_first", "score"), [("yes", 3), ("no", 5)])
def test_an_event_comes_before_or_after_points_that_are_counted_down(mine, is_first, score):
    game = mine(LANDS + CARDS)
    with pytest.raises((Question, Refusal), match="Does it come first"):
        game.do("cards card=levy as=spread")
    game.do(f"cards card=levy as=spread event-first={is_first}")
    game.do("spread land=fen")
    assert list(game.table.active) == ["a"]
    game.do("spread land=vale")
    assert (sway(game, "a"), game["b", "vp"]) == ([3, 0, 2], score)
    assert (list(game.table.active), to_dos(game)) == (["b"], [])
    with pytest.raises(Refusal, match="Levy"):
        game.do("cards card=levy")


def test_an_event_that_waits_can_be_done_as_a_to_do(mine):
    game = mine(LANDS + CARDS, "cards card=levy as=spread event-first=no", "spread land=fen")
    assert "The event of Levy" in to_dos(game)
    game.do("cards card=levy")
    game.do("spread land=fen")
    assert (game["b", "vp"], to_dos(game)) == (4, [])


def test_the_other_use_opens_before_the_event_that_waits(mine):
    game = mine(LANDS + CARDS)
    entry = game.do("cards card=levy as=spread event-first=no")
    assert [each.procedure for each in guide.coming(game.table, entry, [])] == ["spread", "cards"]


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ('track = "vp", add = 1, for = ["a", "b"], when = "actor = b"', 'write "each"'),
        ('track = "vp", add = "vale.size"', "write lands.vale or roads.vale"),
        ('track = "vp", add = "count(lands, count(roads, end = row))"', '"lands", write lands'),
        ('track = "vp", add = "count(roads, row in fen.next-to)"', 'no row of "roads" called'),
        ('track = "vp", add = "1 in fen.next-to"', "a number where a word is needed"),
        ('track = "sway", add = 1, row = "all"', 'write every = "lands"'),
        ('track = "sway", add = 1, every = "roads"', 'either every = "lands" or a "row"'),
        ('track = "vp", add = 1, every = "land"', "Did you mean lands"),
    ],
)
def test_a_slip_is_reported(put, small, cli, effect, said):
    checked = cli(f"games check {put(small(LANDS + action(f'{{ {effect} }}')))}")
    assert said in " ".join((checked.out + checked.err).split())


def test_check_warns_of_a_number_that_only_one_place_lacks(put, small, cli):
    towns = """[registers.towns]
name = "Towns"
facts = { walls = "number" }
names = { Ash = { walls = 2 }, Elm = { walls = 1 }, Oak = {} }
"""
    checked = cli("games check", put(small(towns, "format = 3")))
    assert 'Oak: it gives no "walls", which will count as 0' in checked.out + checked.err
