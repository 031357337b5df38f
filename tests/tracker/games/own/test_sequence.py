"""Goes, the play order, upkeep and ranges of turns. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.views import summary

pytestmark = pytest.mark.usefixtures("templates")

REST = '\n[[stages]]\nid = "rest"\nname = "Rest"\n'


def stage(keys):
    return f'[[stages]]\nid = "act"\nname = "Act"\n{keys}{REST}'


def actors_through(game, *commands):
    found = []
    for command in commands:
        found.append("".join(game.table.active))
        game.do(command)
    return " ".join(found)


def test_an_action_phase_goes_on_until_all_pass_in_a_row(mine):
    game = mine(stage('goes = "until-all-pass"'))
    moves = ["play", "next", "next", "play", "next", "play", "next", "next"]
    assert actors_through(game, *moves) == "a b c a b c a b"
    assert (game.table.step.id, game.table.active) == ("act", ["c"])
    game.do("next")
    assert game.table.step.id == "rest"
    game.do("next")
    assert actors_through(game, "next", "next") == "a b"  # last turn's passes do not count
    assert game.table.step.id == "act"


def test_where_a_pass_is_final_the_others_play_on(mine):
    game = mine(stage('goes = "until-all-pass"\npass_is_final = true'))
    moves = ["play", "next", "play", "next", "play", "play", "next"]
    assert actors_through(game, *moves) == "a b c a c c c"
    assert game.table.step.id == "rest"
    game.do("next")
    assert actors_through(game, "play", "play", "play") == "a b c"


def test_only_a_go_that_is_played_has_upkeep(start):
    game = start("ember-crown", "next", "play", "next", "play", "next stage")
    assert [game[each, "hand"] for each in ("crown", "guilds", "rebels")] == [3 - 1, 3, 2 - 1]


def test_each_takes_a_go_in_an_order_that_holds_through_the_step(mine):
    game = mine(stage('goes = "in-turn"\norder = "gold"\nrounds = 2'))
    assert actors_through(game, "a gold =20", *["next"] * 6) == "b b c a b c a"
    game.do("next")
    assert game.table.order == ["a", "b", "c"]


def test_factions_that_are_level_keep_their_order(mine):
    game = mine(stage('goes = "in-turn"\norder = { track = "gold", lowest = true }'))
    assert game.table.order == ["a", "c", "b"]
    game.do("b gold =5", "a gold =6", "next turn")
    assert game.table.order == ["c", "b", "a"]


def test_a_step_may_be_for_some_factions_only(mine):
    game = mine(stage('goes = "in-turn"\nfactions = ["c", "b"]'), players=3)
    assert actors_through(game, "next", "next", "next") == "b c "
    assert mine(stage('goes = "in-turn"\nfactions = ["c"]'), players=2).table.step.id == "rest"


@pytest.mark.parametrize("way_out", [["next"] * 6, ["next", "next stage"], ["next turn"]])
def test_each_go_has_its_upkeep_once_however_the_step_is_left(mine, way_out):
    upkeep = 'goes = "in-turn"\nrounds = 2\nupkeep = [{ track = "vp", add = "gold" }]'
    game = mine(stage(upkeep), *way_out)
    assert [game[each, "vp"] for each in "abc"] == [6, 14, 10]


def test_each_nation_takes_a_whole_stage_before_the_next(start):
    game = start("seven-rivers", "next")
    seen = []
    while game.table.step.id != "scoring":
        seen.append((*game.table.active, game.table.step.name))
        game.do("next")
    smallest_first = ["clay", "elm", "flint", "amber", "birch", "gorse", "dune"]
    assert seen == [(each, step) for each in smallest_first for step in ("Muster", "March")]


def test_a_step_of_one_factions_turn_follows_it_in_the_order(mine):
    turn = """[[stages]]
id = "turn"
name = "Turn"
goes = "in-turn"
order = "gold"
steps = [{ id = "tax", name = "Tax", factions = ["a"] }, { id = "move", name = "Move" }]"""
    game = mine(REST + turn)
    seen = []
    for _ in range(4):
        game.do("next")
        seen.append(f"{game.table.active[0]} {game.table.step.name}")
    assert seen == ["b Move", "c Move", "a Tax", "a Move"]


def test_the_order_and_the_go_can_be_set_by_hand(mine):
    game = mine(stage('goes = "in-turn"'), "order first=c")
    assert game.table.order == ["c", "a", "b"]
    game.do("give-go to=a")
    assert "keep their places: C" in game.do("order first=b,c").warnings[0]
    assert actors_through(game, "next", "next") == "b a"


def test_a_nation_can_be_given_its_stage_and_keeps_one_that_has_begun(start):
    game = start("seven-rivers", "next", "give-go to=amber")
    assert (game.table.active, game.table.step.name) == (["amber"], "Muster")
    game.do("next", "order first=dune")
    assert actors_through(game, "next", "next") == "amber dune"
    game.do("goto 2 gorse")
    assert (game.table.active, game.table.step.name) == (["gorse"], "Muster")


def test_a_nation_with_no_land_is_passed_over(start):
    assert start("seven-rivers", "dune lands =0", "next").table.active == ["clay"]


def test_a_faction_takes_steps_only_in_its_turns(put, small, start):
    text = small(stage('goes = "in-turn"\nupkeep = [{ track = "vp", add = 1 }]'))
    put(text.replace('name = "A"', 'name = "A", turns = "2+"'))
    game = start("mine")
    assert actors_through(game, *["next"] * 6) == "b c  a b c"
    assert [game[each, "vp"] for each in "abc"] == [1, 2, 2]


def test_a_go_that_has_begun_outlasts_its_condition(mine):
    game = mine(stage('goes = "in-turn"\nwhen = { track = "gold", at_least = 3 }'), "a gold =0")
    assert actors_through(game, "b gold =0", "next", "next") == "a a c"
    assert game.table.step.id == "rest"


def test_impulses_end_when_nobody_can_play(mine):
    keys = 'goes = "until-all-pass"\nwhen = { track = "gold", at_least = 3 }\n'
    game = mine(stage(keys + 'upkeep = [{ track = "gold", take = 2 }]'))
    assert actors_through(game, *["play"] * 6) == "a b c b c b"
    assert game.table.step.id == "rest"


def test_pass_is_a_command_too(mine):
    game = mine(stage('goes = "until-all-pass"'), "pass", "pass", "pass")
    assert game.table.step.id == "rest"


def test_the_tables_track_changes_by_the_factions_that_are_named(mine):
    pull = '[[tracks]]\nid = "pull"\nname = "Pull"\ntable = true\nsigned = true\n'
    changes = """upkeep = [
  { track = "pull", add = "gold", factions = "a" },
  { track = "pull", take = "gold", factions = "b" },
]"""
    assert mine(pull + stage(changes), "next")["table", "pull"] == 3 - 7


def test_a_turn_with_no_step_has_no_upkeep(mine):
    only = '[[stages]]\nid = "x"\nname = "X"\nturns = "2+"\nupkeep = [{ track = "vp", add = 1 }]'
    assert mine(only, "next", "next", "next")["a", "vp"] == 2


def test_the_cursor_stays_with_a_faction_that_lacks_the_steps_track(mine):
    of_b = '[[tracks]]\nid = "fame"\nname = "Fame"\nfactions = "b"\n'
    game = mine(of_b + stage('goes = "in-turn"\ncursor = "fame"'))
    Hands(game.campaign).type("+")
    assert (game["a", "vp"], game["b", "fame"]) == (1, 0)


def test_upkeep_goes_in_order_and_warns_of_what_cannot_be_paid(mine):
    changes = """upkeep = [
  { track = "gold", take = 4 },
  { track = "vp", set = "gold" },
  { track = "gold", add = 1, factions = "c" },
]"""
    game = mine(stage(changes))
    entry = game.do("next")
    assert [(game[each, "gold"], game[each, "vp"]) for each in "abc"] == [(0, 0), (3, 3), (2, 1)]
    assert entry.warnings == ("A gold is 1 short.",)
    assert entry.text.startswith("Gold: A -3, B -4, C -4.")


def test_upkeep_says_nothing_of_a_secrets_value(mine):
    secret = '[[tracks]]\nid = "plot"\nname = "Plot"\nsecret = true\nstart = 1\n'
    entries = []
    for held in (0, 9):
        game = mine(secret + stage('upkeep = [{ track = "plot", take = 2 }]'), f"a plot ={held}")
        entry = game.do("next")
        entries.append((entry.text, entry.warnings, entry.effects))
        assert game["a", "plot"] == max(0, held - 2)
    assert entries[0] == entries[1]


def test_upkeep_moves_a_track_of_words_round(mine):
    season = '[[tracks]]\nid = "season"\nname = "Season"\ntable = true\nchoices = ["wet", "dry"]\n'
    game = mine(season + stage('upkeep = [{ track = "season", add = 1 }]'), "next turn")
    assert game["table", "season"] == "dry"
    game.do("next turn")
    assert game["table", "season"] == "wet"


def test_a_void_does_not_carry_past_a_reset(mine):
    game = mine(stage('upkeep = [{ track = "gold", set = 2 }]'), "a gold +5", "next", "void 1")
    assert game["a", "gold"] == 2


def test_a_revision_pays_the_upkeep_again(start):
    game = start("seven-rivers", "amber lands +1", "next turn", "next turn")
    game.do("revise 1 amber lands +2")
    assert (game["amber", "gold"], game["amber", "vp"]) == (4 + 2 * (10 - 2), 2 * 5)


@pytest.mark.parametrize(
    ("turns", "due"), [('"2-3"', [2, 3]), ('[1, "4+"]', [1, 4, 5]), ("3", [3]), ("[2, 5]", [2, 5])]
)
def test_a_step_comes_in_a_range_of_turns(mine, turns, due):
    game = mine(stage(f"turns = {turns}"))
    found = []
    while not game.table.finished:
        if game.table.step.id == "act":
            found.append(game.table.turn)
        game.do("next turn")
    assert found == due


def test_a_step_puts_the_cursor_on_its_track(start):
    game = start("ember-crown", "goto 2 levy")
    hands = Hands(game.campaign)
    hands.type("+ +")
    assert (game["crown", "troops"], game["table", "unrest"]) == (8 + 1 + 2, 3)


def test_the_steps_track_comes_into_view_if_it_is_not_there(mine):
    at_home = '[[tracks]]\nid = "fame"\nname = "Fame"\nhome = true\n'
    game = mine(at_home + stage('goes = "in-turn"\ncursor = "gold"'))
    hands = Hands(game.campaign)
    hands.type(" +")
    assert game["b", "gold"] == 8
    hands.type("  ")
    assert "Gold" not in hands.screen


def test_the_log_turns_a_play_into_a_pass(start):
    game = start("ember-crown", "next", "play")
    Hands(game.campaign).type("le<ctrl+u>pass<enter><enter>")
    assert (game["crown", "hand"], game.table.active) == (3, ["guilds"])
    assert "Passes in a row: 1 of 3." in game.table.rules.advice(game.table)


WITH_GOLD = 'when = { track = "gold", at_least = 1 }\n'


def test_a_go_for_one_who_sits_out_is_never_given_in_silence(mine):
    game = mine(stage(WITH_GOLD + 'goes = "in-turn"'), "c gold =0")
    entry = game.do("give-go to=c")
    assert (entry.text, len(entry.warnings)) == ("The go is for C. Passed over: A and B", 1)
    with pytest.raises(Refusal, match="C sits this step out"):
        mine(stage(WITH_GOLD + 'goes = "until-all-pass"'), "c gold =0", "give-go to=c")


def test_a_new_order_passes_over_those_who_sit_out(mine, start):
    game = mine(stage(WITH_GOLD + 'goes = "in-turn"'), "c gold =0", "order first=c,b")
    assert game.table.active == ["b"]
    game = start("seven-rivers", "next", "dune lands =0", "order first=dune")
    assert game.table.active == ["clay"]
    assert game.do("goto 1 dune").warnings == ("Dune would sit this step out.",)


def test_play_goes_on_when_an_ending_at_the_last_go_is_voided(mine):
    only = (
        '[[stages]]\nid = "x"\nname = "X"\ngoes = "in-turn"\nupkeep = [{ track = "vp", add = 1 }]'
    )
    game = mine(only, "goto 5", "next", "next", "next", "void 4")
    assert (game.table.active, game.table.finished) == (["c"], False)
    game.do("next")
    assert game.shown["winner"] == ["a", "b", "c"]  # each has had one go, for 1 VP


@pytest.mark.parametrize(
    ("version", "own", "active"), [(3, "", ["b"]), (3, "when = []", ["a"]), (2, "", [])]
)
def test_from_format_3_a_stage_borrows_goes_and_when(mine, version, own, active):
    first = stage('goes = "in-turn"\nwhen = "gold > 3"\nsteps = [{ id = "go", name = "Go" }]')
    game = mine(f'{first}like = "act"\n{own}', "next", "next", top=f"format = {version}")
    assert game.table.active == active


def test_a_step_can_open_the_play_order(mine):
    game = mine(stage('procedure = "order"') + 'goes = "in-turn"')
    assert summary.step_procedure(game.table).id == "order"
    game.do("order first=c", "next")
    assert game.table.active == ["c"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('procedure = "order"', '"order" needs a step with goes = "in-turn"'),
        ('order = "drawn"', 'a drawn order needs goes = "in-turn"'),
    ],
)
def test_an_order_needs_goes(put, small, cli, keys, said):
    checked = cli(f"games check {put(small(stage(keys)))}")
    assert said in checked.out + checked.err
