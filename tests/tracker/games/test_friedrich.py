"""Friedrich, which is a game file alone.

The expected values are model-labelled, from its rulebook. The chart values are made up.
"""

from itertools import permutations

import pytest

from data import loader
from tracker.errors import Refusal
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.general import procedures
from tracker.views import summary

NATIONS = ("prussia", "hanover", "russia", "sweden", "austria", "imperial", "france")
CHARTS = (
    "cells table=to-win row=all column=Russia values=3,3,8,3,2",
    "cells table=to-win row=first-order column=Sweden values=2,6,2",
)
TROOPS = 'starting-troops cell="30;15;5"'
DEFEAT_BY_3 = "battle attacker=keith:2 defender=daun:5"


@pytest.fixture
def play(start):
    def play(*commands, **choices):
        troops = [] if "scenario" in choices else [TROOPS]
        return start("friedrich", *CHARTS, *troops, *commands, **choices)

    return play


@pytest.fixture
def offensive(play):
    return play("goto 3 prussia", "next", "offensive-option", "next", options={"expert": "yes"})


def turn_up(game, *cards):
    """Turn up each card at the end of a turn of its own, from turn 6 on."""
    for card in cards:
        if game.table.turn < 6:
            game.do("goto 6 clock")
        elif game.table.step.id != "clock":
            game.do("next to clock")
        game.do(f'fate card="{card}"', "next")


def draws(game):
    """Play a turn's stages, and count the cards that each nation has gained."""
    before = {nation: game[nation, "hand"] for nation in game.table.factions}
    game.do("next turn" if game.table.turn < 6 else "next to clock")
    return [game[nation, "hand"] - hand for nation, hand in before.items()]


def stages(game):
    """Play a turn's stages, and list whose they were."""
    found = []
    turn = game.table.turn
    while game.table.turn == turn and game.table.step.id != "clock":
        found += game.table.active
        game.do("next stage")
    return found


def eased(game):
    return {x for x in ("sweden", "austria", "imperial") if game[x, "conditions"] == "eased"}


def to_do(game):
    return [each.text for each in game.table.owed().values()]


def test_no_python_names_the_game():
    root = loader.FOLDER.parent
    folders = ("data", "saves", "screens", "tracker")
    naming = [
        path
        for folder in folders
        for path in (root / folder).rglob("*.py")
        if "friedrich" in f"{path.relative_to(root)} {path.read_text(encoding='utf-8')}".lower()
    ]
    assert {path.parent.parent.name for path in naming} <= {"maria"}  # he is a general there


def test_the_first_turn(play):
    game = play()
    assert [game[nation, "troops"] for nation in NATIONS] == [30, 12, 15, 5, 30, 6, 20]
    assert draws(game) == [7, 2, 4, 1, 5, 1, 4 - 1]
    assert stages(game) == list(NATIONS)


def test_a_later_campaign_does_not_ask_for_the_troops_again(play, start):
    play()
    game = start("friedrich")
    assert (game["russia", "troops"], to_do(game)) == (15, [])


def test_the_clock_starts_at_the_end_of_turn_6(play):
    game = play("goto 5 france", "next stage")
    assert game.table.turn == 6
    game.do("next to france", "next stage")
    assert (game.table.turn, game.table.step.id) == (6, "clock")


def test_a_forgotten_card_becomes_a_thing_to_do(play):
    game = play("goto 6 clock", "fate card=minor", "next")
    assert to_do(game) == []
    game.do("next turn")
    assert to_do(game) == ["Turn 7's Clock of Fate"]
    game.do("next to clock", "fate card=minor", "next")
    assert to_do(game) == ["Turn 7's Clock of Fate"]


def test_a_forgotten_card_ends_the_game_in_its_own_turn(play):
    game = play("imperial first =2")
    turn_up(game, "India")
    game.do("next turn", "fate card=america")
    assert (game.shown["winner"], game.table.turn) == (["imperial"], 7)


def test_a_forgotten_card_counts_for_the_play_since(play):
    game = play("goto 6 clock", "next", "next", "fate card=poems")
    assert (game["prussia", "hand"], to_do(game)) == (5, [])


def test_a_forgotten_card_names_the_ending_that_play_has_passed(play):
    game = play("imperial first =2")
    turn_up(game, "India")
    game.do("next turn", "next", "fate card=america")
    assert any("the game ends in turn 7. Imperial Army wins" in each for each in to_do(game))


def test_the_log_and_the_home_screen_say_what_a_card_has_changed(play):
    game = play("player seat=elisabeth name=Bob")
    turn_up(game, "Elisabeth")
    said = game.do("next to clock", "fate card=sweden").text
    assert said.split(". ")[1:] == [
        "Sweden quits the game",
        "Sweden's generals leave the game",
        "Bob now plays the Imperial Army",
        "Austria and the Imperial Army now need only their first-order objectives",
    ]
    assert summary.notes(game.table) == [
        "Out: Russia and Sweden",
        "Eased (only 1st counts): Austria and Imperial Army",
        "Imperial Army: now played by Bob",
    ]


def test_a_coming_win_is_announced(play):
    game = play("next to imperial", "imperial first =2", "next stage")
    assert summary.notes(game.table) == []
    game.do("imperial second =1")
    assert summary.notes(game.table) == [
        "! Imperial Army will win this turn: all objectives are conquered."
    ]


def test_the_standings_keep_every_conquest_and_put_those_who_quit_last(play):
    game = play("russia first =2", "austria first =2", "austria second =1")
    turn_up(game, "Elisabeth", "Sweden", "India", "America")
    assert game["austria", summary.score_track(game.table)] == 3
    order = ["prussia", "hanover", "austria", "imperial", "russia", "sweden", "france"]
    assert summary.in_order(game.table) == order


@pytest.mark.parametrize("expert", ["no", "yes"])
def test_only_the_expert_game_lists_the_offensive_option(play, expert):
    its_forms = {"offensive-option", "pick-up", "in-saxony"}
    listed = procedures(play(options={"expert": expert}).table)
    assert its_forms & listed.keys() == (its_forms if expert == "yes" else set())


def test_a_general_who_is_off_the_board_is_marked_for_retiring(play):
    game = play("lose-general stack=keith:2")
    listed = procedures(game.table)["retire"].keys(game.table)["general"].options(game.table, {})
    assert (listed["keith"], listed["dohna"]) == ("Keith (off the board)", "Dohna")


def test_a_conquest_with_no_name_puts_no_later_conquest_in_doubt(play):
    game = play("next to austria", "objective", "objective name=Glatz")
    game.do("next to imperial", "objective name=Torgau")
    assert (game["austria", "first"], game["imperial", "first"]) == (2, 1)


def test_the_form_suggests_who_held_a_city_that_was_only_counted(play):
    game = play("austria first =2")
    texts = {"name": "Breslau", "objective-of": "austria"}
    form = ProcedureForm(procedures(game.table)["objective"], game.campaign, texts)
    form.finish()
    assert (form.current.text, list(form.current.options)) == ("austria", ["austria", "none"])


@pytest.mark.parametrize("cards", list(permutations(["Lord Bute", "Poems"])))
def test_subsidies_fall_to_5_and_then_4(play, cards):
    game = play()
    for card, draw in zip(cards, (5, 4), strict=True):
        turn_up(game, card)
        assert draws(game) == [draw, 2, 4, 1, 5, 1, 3]


@pytest.mark.parametrize("cards", list(permutations(["India", "America"])))
@pytest.mark.parametrize(("players", "seat"), [(4, "pompadour"), (3, "elisabeth-pompadour")])
def test_france_draws_less_and_then_quits(play, cards, players, seat):
    game = play(players=players)
    turn_up(game, cards[0])
    assert draws(game) == [7, 2, 4, 1, 4, 1, 3]
    assert (game["france", "draw"], game["france", "discard"]) == (3, 0)
    assert (game.table.seat("imperial"), "austria" in eased(game)) == ("maria-theresa", False)
    turn_up(game, cards[1])
    assert draws(game) == [7, 1, 4, 1, 4, 1, 0]
    assert (game["france", "troops"], to_do(game)) == (0, ["Hanover retires Cumberland"])
    assert game.table.seat("imperial") == seat
    assert eased(game) == {"austria", "imperial"}
    turn_up(game, "minor")
    assert stages(game) == list(NATIONS[:-1])


@pytest.mark.parametrize("cards", list(permutations(["Elisabeth", "Sweden"])))
@pytest.mark.parametrize(("players", "seat"), [(4, "elisabeth"), (3, "elisabeth-pompadour")])
def test_russia_and_sweden_quit(play, cards, players, seat):
    game = play(players=players)
    turn_up(game, cards[0])
    gone = "russia" if cards[0] == "Elisabeth" else "sweden"
    assert stages(game) == [nation for nation in NATIONS if nation != gone]
    assert eased(game) == ({"sweden"} if gone == "russia" else set())
    assert (game.table.seat("imperial"), "austria" in eased(game)) == ("maria-theresa", False)
    turn_up(game, cards[1])
    assert stages(game) == ["prussia", "hanover", "austria", "imperial", "france"]
    assert to_do(game) == ["Prussia retires a general of its choice"] * 2
    assert game.table.seat("imperial") == seat
    assert eased(game) == {"austria", "imperial"}


@pytest.mark.parametrize(
    ("cards", "seat"),
    [
        (("India", "America", "Sweden", "Elisabeth"), "pompadour"),
        (("Sweden", "India", "Elisabeth", "America"), "elisabeth"),
    ],
)
def test_the_imperial_army_moves_only_once_since_prussia_then_wins(play, cards, seat):
    game = play()
    turn_up(game, *cards)
    assert (game.shown["winner"], game.table.seat("imperial")) == (["prussia", "hanover"], seat)


def test_the_imperial_army_wins_for_its_new_player(play):
    game = play("player seat=pompadour name=Di", "imperial first =2")
    turn_up(game, "India", "America")
    assert (game.shown["winner"], game.table.player("imperial")) == (["imperial"], "Di")


def test_a_minor_card_changes_nothing_and_there_are_12(play):
    game = play()
    turn_up(game, *["minor"] * 12)
    assert draws(game) == [7, 2, 4, 1, 5, 1, 3]
    with pytest.raises(Refusal):
        game.do("fate card=minor")


def test_second_order_objectives_count_until_the_conditions_are_eased(play):
    game = play("sweden first =1", "sweden second =1", "next turn")
    assert (game["sweden", "held"], game["sweden", "needed"]) == (2, 3)
    turn_up(game, "Elisabeth")
    assert (game["sweden", "held"], game["sweden", "needed"]) == (1, 2)
    assert not game.shown["finished"]


def test_a_nation_that_has_quit_cannot_win(play):
    game = play("sweden first =2")
    turn_up(game, "Sweden", "Elisabeth")
    assert not game.shown["finished"]


def test_a_reconquest_counts_for_nobody(play):
    game = play("next to austria", "objective name=Breslau", "next turn", "objective name=bre")
    assert (game["austria", "first"], game["prussia", "first"]) == (0, 0)
    game.do("next to austria", "objective name=bre")
    assert game["austria", "first"] == 1


def test_the_reconquest_of_a_city_that_was_only_counted_asks_who_held_it(play):
    game = play("austria first =2")
    reconquest = "objective name=Breslau objective-of=austria"
    with pytest.raises(Refusal, match="Who held Breslau"):
        game.do(reconquest)
    game.do(f"{reconquest} from=austria")
    assert game["austria", "first"] == 1


def test_a_number_of_objectives_is_asked_for_after_the_first_conquest(start):
    game = start("friedrich", TROOPS, "next turn", "next to russia", "next", "objective")
    with pytest.raises(Refusal, match="Count all objectives of Russia"):
        game.do("next")
    game.do("cells table=to-win row=all column=Russia values=9", "next")
    assert game["russia", "needed"] == 9


@pytest.mark.parametrize(
    ("battle", "taken"),
    [
        (DEFEAT_BY_3, True),  # though Keith has only 2 troops to lose
        ("battle attacker=keith:3 defender=daun:5 retreat=no", False),
        ("battle attacker=keith:2 defender=hildburghausen", False),
    ],
)
def test_austria_picks_up_the_card_after_a_win_by_3(offensive, battle, taken):
    offensive.do(battle)
    assert (offensive["prussia", "hand"], offensive["austria", "hand"]) == (7 - 1, int(taken))


@pytest.mark.parametrize("events", list(permutations([DEFEAT_BY_3, "fate card=poems"])))
def test_the_offensive_option_fails_once_both_things_have_happened(offensive, events):
    offensive.do(*events, "prussia first =14")
    assert not offensive.shown["finished"]


@pytest.mark.parametrize("event", [DEFEAT_BY_3, "pick-up", "fate card=poems"])
def test_it_survives_one_of_them(offensive, event):
    offensive.do(event, "prussia first =14")
    assert offensive.shown["winner"] == ["prussia", "hanover"]


def test_without_the_option_bohemia_wins_nothing(play):
    game = play("prussia first =14", "next turn", options={"expert": "yes"})
    assert not game.shown["finished"]


def test_austria_needs_one_objective_in_saxony(offensive):
    offensive.do(f"austria first ={8 - 4}", "next to france")
    assert to_do(offensive) == ["Check Saxony for Austria"]
    offensive.do("in-saxony controls=no", "next turn")
    assert not offensive.shown["finished"]


@pytest.mark.parametrize(
    ("scenario", "troops", "kept"), [("west", 3, [2 - 1, 1, 1]), ("austrian", 24, [5, 4, 3])]
)
def test_prussia_in_the_scenarios_for_two(play, scenario, troops, kept):
    game = play(scenario=scenario)
    found = [draws(game)[0]]
    for card in ("Poems", "Lord Bute"):
        turn_up(game, card)
        found.append(draws(game)[0])
    assert (game["prussia", "troops"], found) == (troops, kept)
    with pytest.raises(Refusal, match=f"{troops} troops at most"):
        game.do("gain by=prussia troops=1")


def test_only_seydlitz_fights_for_prussia_in_the_west(play):
    game = play("battle attacker=seydlitz defender=soubise:4", scenario="west")
    assert game["prussia", "troops"] == 3 - 1
    with pytest.raises(Refusal):
        game.do("battle attacker=keith:2 defender=soubise:4")


def test_nothing_is_eased_in_the_austrian_theatre(play):
    game = play("imperial first =2", scenario="austrian")
    turn_up(game, "India", "America")
    assert (game.table.seat("imperial"), game.shown["finished"]) == ("maria-theresa", False)
    assert draws(game) == [5, 4, 1]
