import pytest

from tracker.views import summary

POWERS = ("france", "bavaria", "prussia", "saxony", "pragmatic", "austria")
PHASES = ("draw", "supply", "movement", "combat", "retro", "victory")


def draws(game, command="next turn"):
    before = {power: game[power, "hand"] for power in game.table.factions}
    game.do(command)
    return [game[power, "hand"] - before[power] for power in POWERS if power in before]


def steps_of_turn(game):
    turn, steps = game.table.turn, []
    while game.table.turn == turn and not game.table.finished:
        steps.append(game.table.step.id)
        game.do("next")
    return steps


def test_the_steps_of_a_turn_with_election_and_winter(start):
    stages = [f"{s}.{phase}" for s in ("france", "prussia", "austria") for phase in PHASES]
    assert steps_of_turn(start("maria")) == ["politics", "hussars", *stages]
    ending = steps_of_turn(start("maria", "goto 6", "election-card"))[20:]
    assert ending == ["election", "winter.recruit", "winter.score"]


def test_the_introductory_turn_has_no_politics_or_scores(start):
    stages = [f"{s}.{phase}" for s in ("france", "prussia", "austria") for phase in PHASES[:-1]]
    game = start("maria", "goto 3", scenario="introductory")
    assert steps_of_turn(game) == ["hussars", *stages, "winter.recruit"]


@pytest.mark.parametrize(
    ("scenario", "subsidising", "later"),
    [
        ("advanced", [4, 2, 3, 1, 3, 5], [5, 1, 3, 1, 3, 5]),
        ("introductory", [2, 2, 3, 1, 5], [3, 1, 3, 1, 5]),
    ],
)
def test_the_french_subsidy_lasts_three_turns(start, scenario, subsidising, later):
    game = start("maria", scenario=scenario)
    assert [draws(game) for _ in range(4)] == [subsidising] * 3 + [later]


@pytest.mark.parametrize(
    ("step", "prussian"), [("politics", [2, 2, 3]), ("prussia.supply", [0, 2, 2, 3])]
)
def test_a_subsidy_runs_for_that_many_draws(start, step, prussian):
    game = start("maria", f"goto 4 {step}", "subsidy by=prussia to=france turns=2")
    assert [draws(game)[2] for _ in prussian] == prussian


def test_a_subsidy_is_renewed_and_cancelled(start):
    game = start("maria", "goto 4", "subsidy turns=12")
    assert "Subsidy: France to Bavaria, through turn 12" in summary.notes(game.table)
    assert draws(game)[:2] == [4, 2]
    game.do("subsidy turns=0")
    assert draws(game)[:2] == [5, 1]


@pytest.mark.parametrize(("option", "french"), [("kept", 5), ("lost", 4)])
def test_a_minor_without_its_fortress_gets_nothing(start, option, french):
    game = start("maria", options={"blocked-subsidy": option})
    game.do("fortress by=austria land=bavaria major=yes")
    assert draws(game)[:2] == [french, 0]
    game.do("fortress by=france land=bavaria from=austria major=yes")
    assert draws(game)[:2] == [4, 2]


def test_income_changes_the_draw(start):
    game = start("maria", "prussia income -1", "austria income +1")
    assert draws(game) == [4, 2, 2, 1, 3, 6]


@pytest.mark.parametrize(("side", "cards"), [("neutral", 1), ("austrian", 2)])
def test_saxony_acts_and_draws_with_austria_once_it_leaves_prussia(start, side, cards):
    game = start("maria", f"saxony-side side={side}")
    assert game.table.seat("saxony") == "maria-theresa"
    assert draws(game, "next to prussia.supply")[3] == 0
    assert game.shown["active"] == ["prussia"]
    assert draws(game, "next to austria.supply")[3] == cards
    assert game.shown["active"] == ["austria", "pragmatic", "saxony"]
    assert game.shown["order"][-1] == "saxony"


def test_saxony_acts_twice_but_draws_once(start):
    game = start("maria", "next to prussia.combat", "saxony side =austrian")
    assert draws(game)[3] == 0
    assert draws(game)[3] == 2


def test_dresden_is_not_in_enemy_hands_once_saxony_joins_its_captor(start):
    game = start("maria", "fortress by=austria land=saxony major=yes", "saxony side =austrian")
    assert draws(game)[3] == 2
    assert game["austria", "pool"] == 2


def test_winter_scores_stay_hidden_until_the_end(start):
    game = start("maria", "goto 3 winter.score", "france pool =7")
    entry = game.do("next")
    assert [game[p, "winter"] for p in ("france", "prussia", "pragmatic")] == [7, 11, 8]
    assert not any(map(str.isdigit, entry.text))
    assert game.shown["tracks"]["france"]["winter"] is None
    game.do("end")
    assert game.shown["tracks"]["france"]["winter"] == 7
    assert game.shown["winner"] == ["austria"]


@pytest.mark.parametrize("step", ["politics", "france.victory", "austria.victory", "election"])
def test_an_empty_pool_wins_at_each_check(start, step):
    game = start("maria", f"goto 4 {step}", "prussia pool =0")
    assert not game.shown["finished"]
    game.do("next")
    assert game.shown["winner"] == ["prussia"]


def test_a_pool_that_refills_before_the_check_does_not_win(start):
    game = start("maria", "next to austria.movement", "austria pool =0", "next")
    game.do("austria pool +1", "next turn")
    assert not game.shown["finished"]


@pytest.mark.parametrize(
    ("players", "pools", "winner"),
    [
        (3, {"france": -1, "austria": 0}, "france"),
        (3, {"france": 0, "prussia": 0, "austria": 0}, "austria"),
        (3, {"france": 0, "pragmatic": 0}, "pragmatic"),
        (2, {"prussia": 0, "pragmatic": 0}, "pragmatic"),
    ],
)
def test_several_empty_pools(start, players, pools, winner):
    game = start("maria", *(f"{p} pool ={n}" for p, n in pools.items()), "next", players=players)
    assert game.shown["winner"] == [winner]


def test_a_deal_is_called_when_its_last_turn_is_over(start):
    game = start("maria", 'deal text="No war in Moravia" until=2', "deal text=Truce until=2")
    game.do("cancel-deal deal=2")
    assert not game.do("next turn").warnings
    assert "Deal: No war in Moravia, until this turn ends" in summary.notes(game.table)
    assert game.do("next turn").warnings == ("This deal has expired: No war in Moravia",)
