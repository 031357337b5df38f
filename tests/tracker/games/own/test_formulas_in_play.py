"""Formulas in a game's tracks, steps and ways to win. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tests.support.everything import draw_table
from tracker.errors import Refusal
from tracker.games.own import panels
from tracker.rules import tracks

SEATS = """players = 2
seats = [{ id = "one", name = "One", players = 2, factions = ["a", "c"] },
         { id = "two", name = "Two", players = 2, factions = ["b"] }]
"""
BY_SEAT = SEATS + "victory.by_seat = true"
AT_ONCE = 'checked = "at-once"'


def track(key, more=""):
    return f'[[tracks]]\nid = "{key}"\nname = "{key.title()}"\n{more}\n'


def stage(key, more=""):
    return f'[[stages]]\nid = "{key}"\nname = "{key.title()}"\n{more}\n'


def win(when, *more):
    return "\n".join(['[[wins]]\nname = "so it goes"', f"when = {when}", *more, ""])


def ending(game):
    return game.shown["winner"] if game.shown["finished"] else None


def values(game, key):
    return [game[each, key] for each in game.table.factions]


def goes_in_turn(game):
    turn = game.table.turn
    taken = ""
    while game.table.turn == turn and not game.table.finished:
        taken += "".join(game.table.active)
        game.do("next")
    return taken


DOOM = track("doom", "table = true")
FLEET = track("fleet", 'factions = ["a"]')

# Derived tracks


def test_a_track_follows_its_formula_and_those_that_it_reads(mine):
    later = track("tax", 'sum = [{ formula = "gold / 2", name = "in tax" }, "turn * 10", 1]')
    game = mine(track("worth", 'formula = "tax + highest(gold)"') + later)
    assert values(game, "worth") == [1 + 11 + 7, 3 + 11 + 7, 2 + 11 + 7]
    game.do("next", "a gold =8")
    terms = [("in tax", 4), ("", 20), ("to begin with", 1)]
    assert (tracks.breakdown(game.table, "a", "tax"), game["a", "worth"]) == (terms, 33)


def test_players_never_see_a_formula(mine):
    way = '[[wins]]\nname = "riches"\nwhen = { track = "gold", at_least = "turn * 50" }\n'
    game = mine(track("worth", 'formula = "gold * 2"') + way, "end", top='main = "worth"')
    assert panels.ways_to_win(game.table).rows[0] == ["Anyone", "riches, as a turn ends"]
    screen = str(Hands(game.campaign).screen)
    assert "Final standings" in screen
    assert "gold * 2" not in screen
    game.do("b worth +1")
    assert tracks.as_equation(game.table, "b", "worth") == "15 = 14 + 1 corrected by hand"


CONTROL = (
    track("held", 'sum = ["control"]')
    + track("control", 'rows = "lands"\nformula = "influence - rival.influence >= stability"')
    + track("influence", 'rows = "lands"')
    + """[tables.lands]
name = "Lands"
columns = ["Name", "Stability"]
rows = { italy = ["Italy", 2], france = ["France", 3] }
"""
)


def test_a_track_is_derived_row_by_row(mine):
    game = mine(CONTROL, "a influence italy +2", "a influence france +3", top="players = 2")
    assert values(game, "held") == [2, 0]
    game.do("b influence france +1")
    assert game.table.by_row("a", "control") == {"italy": 1}
    game.do("revise 1 b influence italy +2")
    assert values(game, "held") == [0, 1]
    game.do("a control france =1")
    assert values(game, "held") == [1, 1]
    draw_table(game.table)


def test_only_a_full_lot_counts_below_zero_too(mine):
    debt = track("debt", "signed = true\nstart = { a = -1, b = -5, c = -9 }")
    game = mine(debt + track("lots", 'signed = true\nsum = [{ track = "debt", per = 5 }]'))
    assert values(game, "lots") == [0, -1, -1]


def test_a_look_up_below_its_first_row_gives_nothing(mine):
    pay = '[tables.pay]\nname = "Pay"\ncolumns = ["Pay"]\nrows = { "3-4" = [2], "5-6" = [4] }'
    game = mine(track("wage", 'sum = [{ track = "gold", table = "pay" }]') + pay, "a gold =0")
    assert values(game, "wage") == [0, 4, 4]


@pytest.mark.parametrize(
    "score",
    [
        'sum = [{ track = "pull", factions = "a" }, { track = "pull", times = -1, '
        'factions = "b" }]',
        'formula = "pull if actor = a else -pull"',
    ],
)
def test_a_score_in_a_tug_of_war_moves_the_marker(mine, score):
    pull = track("pull", "table = true\nmin = -20\nmax = 20")
    game = mine(pull + track("score", f"signed = true\n{score}"), "a score +2", players=2)
    assert (game["table", "pull"], values(game, "score")) == (2, [2, -2])
    game.do("b score +5")
    assert (game["table", "pull"], values(game, "score")) == (-3, [-3, 3])
    game.do("void 1")
    assert (game["table", "pull"], values(game, "score")) == (-5, [-5, 5])
    with pytest.raises(Refusal, match="Pull cannot go above 20"):
        game.do("a score =21")


def test_a_track_that_all_read_alike_is_corrected_for_one(mine):
    game = mine(DOOM + track("fear", 'sum = ["doom"]'), "a fear +2")
    assert (game["table", "doom"], values(game, "fear")) == (0, [2, 0, 0])


@pytest.mark.parametrize("given", ["7", "{ table = 7 }", "{ a = 7 }"])
def test_a_scenario_starts_a_track_of_the_table(put, small, start, given):
    scenario = f"""[[scenarios]]
id = "hot"
name = "Hot"
last_turn = 3
players = [3]
start = {{ doom = {given}, vp = 2 }}"""
    put(small(DOOM + scenario).replace("turns = 5", ""))
    game = start("mine")
    assert (game["table", "doom"], values(game, "vp")) == (7, [2, 2, 2])


# Formulas that fail in play

SHARE = track("share", 'formula = "60 / gold"')


def test_a_command_that_makes_a_formula_fail_is_refused(mine):
    game = mine(SHARE, "a gold =2")
    with pytest.raises(Refusal, match='Share: "60 / gold" cannot be worked out: it divides by'):
        game.do("a gold =0")
    assert (game["a", "gold"], game["a", "share"]) == (2, 30)


def test_a_campaign_goes_on_where_a_correction_makes_a_formula_fail(mine, cli):
    game = mine(SHARE, "a gold +1", "a gold -3", "void 1")
    assert (game["a", "gold"], game["a", "share"]) == (0, 0)
    assert "cannot be worked out" in tracks.breakdown(game.table, "a", "share")[0][0]
    draw_table(game.table)
    assert cli("show 'game 1'").status == 0
    assert "divides by zero" in " ".join(game.do("b vp +1").warnings)
    assert cli("do 'game 1' undo undo").status == 0
    assert cli("show 'game 1' --json").json["tracks"]["a"]["share"] == 60


def test_play_does_not_pass_a_step_whose_condition_fails(mine):
    game = mine(stage("first") + stage("second", 'when = "gold / vp > 2"'))
    draw_table(game.table)
    with pytest.raises(Refusal, match=r"Second: .* divides by zero"):
        game.do("next")
    game.do("a vp =1", "b vp =7", "c vp =1", "next")
    assert game.table.step.id == "second"


def test_a_missing_chart_value_is_warned_of_until_it_is_filled_in(mine):
    pay = '[tables.pay]\nname = "Pay"\ncolumns = ["Pay"]\nrows = { "0-9" = ["?"], "10+" = [1] }'
    game = mine(track("wage", 'formula = "lookup(pay, gold)"') + pay)
    assert "has no value yet" in " ".join(game.do("a vp +1").warnings)
    game.do("cells table=pay row=0-9 values=4")
    assert values(game, "wage") == [4, 4, 4]


# Steps


def test_a_formula_says_who_takes_a_step(mine):
    game = mine(stage("act", 'goes = "in-turn"\nwhen = "gold > lowest(gold) or turn = 2"'))
    assert [goes_in_turn(game), goes_in_turn(game)] == ["bc", "abc"]


@pytest.mark.parametrize(
    ("rounds", "goes"),
    [
        ('{ "1" = 1, "2+" = 2 }', ["abc", "abcabc"]),
        ('"1 if turn < 2 else 2"', ["abc", "abcabc"]),
        ('"gold / 2 - 2 + turn"', ["bcb", "abcbcb"]),
    ],
)
def test_rounds_may_go_by_turn_and_by_faction(mine, rounds, goes):
    upkeep = 'upkeep = [{ track = "vp", add = 1 }]'
    game = mine(stage("act", f'goes = "in-turn"\nrounds = {rounds}\n{upkeep}'))
    assert [goes_in_turn(game), goes_in_turn(game)] == goes
    assert values(game, "vp") == ["".join(goes).count(each) for each in "abc"]


# Winning


@pytest.mark.parametrize(
    ("way", "winners"),
    [
        (win('"gold + vp >= 5"'), ["c"]),
        (win('"gold + vp >= 5"', "shared = true"), ["b", "c"]),
        (win('"total(gold) = 15"'), ["a", "b", "c"]),
        (win('{ track = "gold", at_least = { a = 3, b = 8 } }'), ["a"]),
        (win('{ track = "gold", at_least = "turn + 6" }'), ["b"]),
        (win('"gold = 5"', 'loser = "actor"'), ["a", "b"]),
        (win('"gold = 3"', 'loser = "actor"'), ["c"]),
        (win('"gold = 3"', 'loser = "actor"', "shared = true"), ["b", "c"]),
        (win('"gold > 7"'), None),
    ],
)
def test_who_wins_by_a_way(mine, way, winners):
    assert ending(mine(way, "c vp +1", "next")) == winners


@pytest.mark.parametrize(("key", "said"), [("draw", "A draw"), ("nobody", "Nobody wins")])
def test_a_way_may_end_with_no_winner(mine, key, said):
    assert f"{said}: so it goes" in mine(win('"turn = 1"', f"{key} = true")).do("next").text


def test_the_player_whose_go_it_is_loses(mine):
    steps = stage("talk") + stage("act", 'goes = "in-turn"')
    game = mine(DOOM + steps + win('"doom >= 5"', AT_ONCE, 'loser = "active"'), players=2)
    with pytest.raises(Refusal, match="cannot tell who loses"):
        game.do("table doom =5")
    game.do("next", "next", "b vp +9", "table doom =5")
    assert ending(game) == ["a"]


def test_a_go_whose_upkeep_ends_the_game_is_the_one_that_loses(mine):
    act = stage("act", 'goes = "in-turn"\nupkeep = [{ track = "doom", add = 1 }]')
    way = win('"doom >= 3"', AT_ONCE, 'loser = "active"')
    assert ending(mine(DOOM + act + way, "next", "next", "next", players=2)) == ["b"]
    assert ending(mine(DOOM + act + way, "table doom =2", "next turn", players=2)) == ["b"]
    assert ending(mine(DOOM + act + way, "table doom =1", "next turn", players=2)) == ["a"]


@pytest.mark.parametrize(("step", "moves"), [("count", 2), ("audit.count", 2), ("audit", 3)])
def test_a_way_is_checked_as_play_leaves_its_step(mine, step, moves):
    parts = 'steps = [{ id = "count", name = "Count" }, { id = "pay", name = "Pay" }]'
    steps = stage("act") + stage("audit", parts) + stage("rest")
    game = mine(steps + win('"gold >= 7"', f'step = "{step}"'), *["next"] * (moves - 1))
    assert ending(game) is None
    game.do("next")
    assert ending(game) == ["b"]


@pytest.mark.parametrize(
    ("goal", "turn", "winners"), [("{ a = 3, b = 9 }", 1, ["a"]), ('"7 - turn"', 3, ["b"])]
)
def test_a_goal_may_go_by_faction_or_by_formula(mine, goal, turn, winners):
    game = mine("", "a vp =3", "b vp =4", *["next"] * turn, top=f"victory.goal = {goal}")
    assert (ending(game), game.table.turn) == (winners, turn)
    draw_table(game.table)


def test_a_lead_is_between_seats_where_seats_score(mine):
    game = mine(win('{ track = "vp", lead = 5 }'), "a vp =6", "c vp =6", "b vp =11", top=BY_SEAT)
    game.do("next")
    assert ending(game) is None  # B is 5 ahead of each, and 1 behind their seat
    game.do("b vp =7", "next")
    assert ending(game) == ["a", "c"]


@pytest.mark.parametrize("when", ['{ track = "vp", at_least = 5 }', '"seat_total(vp) >= 5"'])
def test_a_win_goes_to_the_seat_that_runs_the_faction_then(mine, when):
    swap = stage("act", 'upkeep = [{ seat = "two", for = "c" }]')
    game = mine(swap + win(when), "c vp =3", "b vp =2", "a vp =4", "next", top=BY_SEAT)
    assert ending(game) == ["b", "c"]


def test_a_way_that_reads_an_absent_faction_is_left_out(mine):
    assert ending(mine(win('"c.gold = 0"'), "next", players=2)) is None


def test_the_ways_to_win_are_told_in_words(mine):
    ways = (
        win('"gold >= 2 * vp + 9"', 'text = "Nine gold, and two for each VP."', 'step = "act"')
        + win('"doom > 4"', AT_ONCE, 'loser = "active"')
        + win('{ track = "gold", at_least = { a = 8, b = 9 } }')
        + win('{ track = "fleet", at_least = 8 }')
    )
    assert panels.ways_to_win(mine(DOOM + FLEET + ways).table).rows[:4] == [
        ["Anyone", "so it goes: Nine gold, and two for each VP, after Act"],
        ["The others", "so it goes, at once; the one whose go it is loses"],
        ["A and B", "so it goes: gold at least 8 for A or 9 for B, as a turn ends"],
        ["A", "so it goes: fleet at least 8, as a turn ends"],
    ]


# Mistakes


def test_the_formulas_that_every_command_reads_are_bounded_together(put, small, cli):
    rows = "\n".join(f"rows.r{number} = [1]" for number in range(200))
    big = f'[tables.big]\nname = "Big"\ncolumns = ["Size"]\n{rows}'
    slow = 'formula = "count(big, count(big, size))"'
    told = cli("games check", put(small(track("x", slow) + track("y", slow) + big))).err
    assert "tracks[4]: with this one" in told
    assert "over 200,000 operations" in told


IN_TURN = 'goes = "in-turn"\n'
MISTAKES = [
    (track("x", 'formula = "glod + 1"'), "formula", 'no name "glod". Did you mean'),
    (track("x", 'formula = "y + 1"') + track("y", 'sum = ["x"]'), "formula", "x needs y needs x"),
    (track("x", 'formula = "gold / vp"'), "formula", "as play begins"),
    (track("x", 'formula = "active = actor"'), "formula", '"active" will do only'),
    (track("x", 'formula = "vp"\nsum = ["gold"]'), "formula", "give either"),
    (track("x", "formula = 1.5"), "formula", "a whole number"),
    (track("y", "secret = true") + track("x", 'sum = ["y * 2"]'), "sum", "it is a secret"),
    (stage("act", 'when = "turn > 5"'), "when", "it can never hold"),
    (stage("act", IN_TURN + "rounds = 21"), "rounds", "up to 20 rounds"),
    (stage("act", IN_TURN + 'rounds = { "1-2" = 2, "4+" = 3 }'), "rounds", "figure for turn 3"),
    (FLEET + win('{ track = "fleet", at_least = 3 }', 'factions = "b"'), "when", '"b" has no'),
    (FLEET + win('{ track = "fleet", of = "c", at_most = 3 }'), "when", '"c" has no track'),
    (FLEET + win('"fleet > 3"', 'factions = "b"'), "when", '"b" has no track "fleet"'),
    (win('{ track = "vp", at_least = { d = 3 } }'), "when", 'there is no faction "d"'),
    (win('{ track = "vp", at_least = { a = 1.5 } }'), "when", "a whole number"),
    (win("true"), "when", "in quotes"),
    (win('"vp > 3"', 'step = "akt"'), "step", 'there is no step "akt"'),
]


@pytest.mark.parametrize(("parts", "key", "text"), MISTAKES, ids=[x[2] for x in MISTAKES])
def test_a_mistake_is_named_once_with_its_line(put, small, cli, parts, key, text):
    file = small(parts, "format = 3")
    line = next(n for n, x in enumerate(file.splitlines(), 1) if x.startswith(f"{key} ="))
    told = cli("games check", put(file)).err
    assert text in told
    assert f"line {line}:" in told
    assert "1 mistake " in told


def test_an_older_file_whose_win_can_never_come_still_plays(put, small, cli, start):
    never = win('{ track = "fleet", at_least = 3 }', 'factions = "b"')
    checked = cli("games check", put(small(FLEET + never, "format = 2")))
    assert '"b" has no track "fleet"' in checked.out + checked.err
    assert start("mine", "next").table.turn == 2


LANDS = """[tables.lands]
name = "Lands"
columns = ["Name", "First", "Second"]
rows.hill = ["Hill", 2, 0]
rows.vale = ["Vale", 1, 4]
"""


def by_land(start):
    return LANDS + track("sway", f'rows = "lands"\nmax = 9\nstart = {start}')


def test_a_track_with_rows_starts_from_columns(mine):
    game = mine(by_land('{ a = "First", b = "Second", c = 0 }'))
    by_faction = [game.table.by_row(each, "sway") for each in "abc"]
    assert by_faction == [{"hill": 2, "vale": 1}, {"vale": 4}, {}]


@pytest.mark.parametrize(
    ("start", "text"),
    [
        ('"Frist"', 'there is no column "Frist"'),
        ('"Name"', '"Hill" is no number for sway to start at'),
        ("3", 'starts from a column of "lands"'),
    ],
)
def test_a_wrong_start_of_a_track_with_rows_is_named(put, small, cli, start, text):
    assert text in cli("games check", put(small(by_land(start), "format = 3"))).err
