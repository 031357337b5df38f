"""How the home screen shares its room, late in a crowded game and as a game begins."""

import re

import pytest

from data import loader
from tests.support.driving import Hands
from tests.support.games import WITH_PYTHON
from tracker.views import summary

NO_KEY = "<f12>"  # it does nothing but put the greeting away
PHONE = (46, 19)
ROOMY = [(80, 24), (140, 40), (200, 55)]

# For each game: the commands, then what must be on offer, and what must be shown as in force.
LATE_GAMES = {
    "maria": (
        [
            "goto 8 france.movement",
            "subsidy by=france to=bavaria turns=2",
            "subsidy by=france to=prussia turns=1",
            "deal text=No war in Moravia until=10",
            "deal text=France keeps out of Prag until=11",
            "deal text=Saxony lets Austria through until=9",
            "prussia income -1",
        ],
        ["enter or f Take a fortress", "space Go on to Combat"],
        [
            "France to Bavaria",
            "France to Prussia",
            "No war in Moravia",
            "France keeps out of Prag",
            "Saxony lets Austria through",
            "draws 1 card fewer",
        ],
    ),
    "virgin-queen": (
        [
            "goto 5 marriage.queen",
            "next to victory.check",
            "goto 6 action",
            "war by=france against=holy-roman",
            "war by=spain against=england",
            "war by=ottoman against=holy-roman",
            "alliance by=england with=protestant",
            "alliance by=spain with=holy-roman",
        ],
        ["enter or p Play a card", "h Play Home card", "Ottoman must play a card"],
        [
            "To do (o)",
            "Ottoman – Spain",
            "England – France",
            "France – Holy Roman",
            "Spain – England",
            "Ottoman – Holy Roman",
            "England – Protestant",
            "Spain – Holy Roman",
        ],
    ),
    "conquest": (
        ["goto 4 auction", "red chaos +6", "blue chaos +3", "red vp +20", "next"],
        ["enter or e Recruit", "i Buy influence", "space Red passes"],
        ["To do (o)", "Record this", "loses 10 VP"],
    ),
    "conquistador": (
        [
            "goto 15",
            "next to council.planning",
            "war by=england",
            "war by=france",
            "pay by=england to=france ducats=20 due=17 repay=25",
            "pay by=holland to=denmark ducats=30 due=18",
            "control area=amazon by=england",
        ],
        ["enter or f Buy", "War or peace", "space Go on to"],
        [
            "Turn 15's taxes",
            "England – Spain",
            "France – Spain",
            "France owes England 25",
            "Denmark owes Holland 30",
            "commands the seas",
            "controls Amazon",
        ],
    ),
}


def late_game(start, game, size):
    played = start(game, *LATE_GAMES[game][0])
    hands = Hands(played.campaign, size)
    hands.type(NO_KEY)
    return played, hands.screen


def assert_all_scores_show(table, screen):
    for faction in table.factions:
        main = summary.cell(table, faction, table.setup.main_track(faction))
        assert re.search(rf"[ ▶]{table.name(faction)}\b.*\b{main}\b", screen), screen


@pytest.mark.parametrize("game", WITH_PYTHON)
@pytest.mark.parametrize("size", ROOMY, ids=str)
def test_the_offers_the_scores_and_all_that_is_in_force_show(start, game, size):
    played, screen = late_game(start, game, size)
    _, offered, in_force = LATE_GAMES[game]
    assert_all_scores_show(played.table, screen)
    assert [text for text in offered + in_force if text not in screen] == [], screen


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_a_phone_cuts_what_is_in_force_only_after_all_that_matters_less(start, game):
    played, screen = late_game(start, game, PHONE)
    _, offered, in_force = LATE_GAMES[game]
    assert_all_scores_show(played.table, screen)
    assert [text for text in offered if text not in screen] == [], screen
    assert in_force[0] in screen
    if not all(text in screen for text in in_force):
        assert "tab more" in screen
        assert all(line.strip() for line in screen.splitlines())
        assert played.table.rules.reminder(played.table)[:20] not in screen
        assert len(re.findall(r"^ +\d+  ", screen, re.MULTILINE)) == 1  # of the log


@pytest.mark.parametrize("game", loader.templates())
def test_a_users_game_shows_its_step_and_scores_at_every_size(start, templates, game):
    played = start(game)
    hands = Hands(played.campaign)
    for size in (PHONE, *ROOMY):
        hands.resize(*size)
        screen = hands.screen
        assert f"Now: {played.table.step.name}" in screen
        assert re.search(r"^[│ ] ?space \w", "\n".join(screen.splitlines()[:-1]), re.MULTILINE)
        assert all(played.table.name(each) in screen for each in played.table.factions)


def test_a_rule_is_shown_in_its_first_turn_and_later_gives_way(start):
    deals = [f"deal text=Truce on river number {number} until=9" for number in range(8)]
    rule = "Generals move 3"
    first = Hands(start("maria", "goto 1 france.movement", *deals).campaign, PHONE)
    later = Hands(start("maria", "goto 5 france.movement", *deals).campaign, PHONE)
    assert rule in first.screen
    assert rule not in later.screen


@pytest.mark.parametrize("game", WITH_PYTHON)
@pytest.mark.parametrize("size", ROOMY[1:], ids=str)
@pytest.mark.parametrize("is_late", [False, True], ids=["new", "late"])
def test_a_large_window_has_no_large_empty_part(start, game, size, is_late):
    screen = (
        late_game(start, game, size)[1] if is_late else Hands(start(game).campaign, size).screen
    )
    lines = screen.replace("│", " ").splitlines()
    width, height = size
    for left in range(0, width - 40, 10):
        blank = "".join("x" if line[left : left + 50].strip() else " " for line in lines)
        assert " " * (height // 4) not in blank, screen


def test_the_main_panel_comes_before_the_log(start):
    notes = [f"note number {number}" for number in range(9)]
    hands = Hands(start("conquistador", "goto 2 naval", *notes).campaign)
    hands.type(NO_KEY)
    assert "Statement" in hands.screen
    assert "number 8" in hands.screen
    assert "number 4" not in hands.screen


def test_a_column_shows_only_once_somebody_keeps_it(start):
    hands = Hands(start("virgin-queen").campaign)
    assert "Hand" not in hands.screen
    hands.type(":spain hand =4<enter>")
    assert "Hand" in hands.screen


@pytest.mark.parametrize("size", [PHONE, *ROOMY], ids=str)
def test_conquistadors_headings_are_words(start, size):
    assert re.search("Upkeep.*Monarch", Hands(start("conquistador").campaign, size).screen)


def test_the_leader_is_named_only_when_that_tells_something(start):
    hands = Hands(start("conquest", "goto 2").campaign, (140, 40))
    assert "Closest" not in hands.screen
    hands.type(":blue vp +5<enter>")
    assert "Closest to winning: Blue" in hands.screen


def test_marias_austria_is_white(start):
    assert start("maria").table.setup.colors["austria"] == "white"


def test_an_offer_with_no_key_of_its_own_gets_one_that_opens_it(start):
    hands = Hands(start("virgin-queen", "goto 1 action", "impulse to=protestant").campaign)
    hands.type(re.search(r"(\w) Rebellion", hands.screen)[1])
    assert hands.app.front.form.procedure.id == "rebellion"


def test_space_is_not_offered_to_a_power_that_must_play(start):
    hands = Hands(start("virgin-queen", "goto 1 action").campaign)
    assert "Ottoman must play a card" in hands.screen
    assert "space" not in hands.screen.replace("control a space", "").replace("50 spaces", "")
    hands.type(":ottoman home =0<enter>")
    assert "space Ottoman passes" in hands.screen


def test_space_passes_over_empty_steps_in_one_entry(start):
    game = start("maria", "goto 1 austria.combat")
    hands = Hands(game.campaign)
    assert "space Go on to Turn 2" in hands.screen
    hands.type(" ")
    assert (game.table.turn, game.table.step.id) == (2, "politics")
    hands.type("u")
    assert (game.table.turn, game.table.step.id) == (1, "austria.combat")


def four_named_players(start):
    people = {"red": "Ann", "blue": "Bob", "green": "Cleo", "yellow": "Dan"}
    naming = [f"player seat={seat} name={name}" for seat, name in people.items()]
    places = ["italia", "egyptus", "achaia", "narbonensis", "sicilia"]
    buying = [f"influence by=red province={place}" for place in places]
    deals = ["red chaos +4", "blue chaos +2"]
    return start("conquest", *naming, "goto 2 round-2", *buying, *deals, players=4)


def test_the_main_panel_has_its_room_before_old_log_lines(start):
    hands = Hands(four_named_players(start).campaign, (80, 24))
    hands.type(NO_KEY)
    for height in (24, 23, 22):
        hands.resize(80, height)
        assert "Influence by province" in hands.screen
        assert "Red buys" not in hands.screen


def test_players_names_are_beside_the_scores_and_in_a_choice_of_faction(start):
    hands = Hands(four_named_players(start).campaign, (80, 24))
    hands.type(NO_KEY)
    assert "In force" in hands.screen
    assert "Green Cleo" in hands.screen
    hands.type("x<up>")
    assert "‹Blue (Bob)›" in hands.screen
    assert "red (Ann)" in hands.screen
