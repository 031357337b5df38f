"""Events against the Card FAQ (SB pp. 30-32) and the cards. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen import state
from tracker.games.virgin_queen.cards.deck import CARDS
from tracker.games.virgin_queen.display import winter
from tracker.games.virgin_queen.keys.register import KEYS

NO_HITS = "attacker-hits=0 defender-hits=0"
AT_SEA = f"naval by=ottoman against=spain attacker=2g defender=2g where=med {NO_HITS}"
VENICE_ROLLS = "minor-status minor=venice rolls=1,1,1,6"


@pytest.fixture
def at(start):
    def at(power, *commands, turn=4, **choices):
        game = start("virgin-queen", f"goto {turn} action", options={"cards": "named"}, **choices)
        game.do(f"impulse to={power}", *commands)
        return game

    return at


def to_dos(game):
    return [(item.procedure, dict(item.inputs)) for item in game.table.owed().values()]


@pytest.mark.parametrize(
    ("players", "before", "answers", "warning"),
    [
        (6, [], "card=2 choice=venice", None),
        (6, [VENICE_ROLLS, "play card=21"], "card=2 choice=venice", "has had its roll"),
        (6, [], "card=2 choice=war target=holy-roman", None),
        (6, [], "card=2 choice=war target=france", "only if it names Spain"),
        (
            5,
            ["minor-status minor=holy-roman rolls=6,1,1,1,1", "play card=21"],
            "card=2 choice=war target=holy-roman",
            "has had its roll",
        ),
        (6, [], "card=80 by=france choice=assassinate target=spain", None),
        (
            6,
            ["france assassinations +1"],
            "card=80 by=france choice=assassinate target=spain",
            "only if France has its assassination left",
        ),
        (4, ["ruler name=murad"], "card=98 choice=exchange target=spain", None),
        (
            4,
            ["ruler name=murad", "minor-status minor=ottoman rolls=6,1,1,1"],
            "card=98 by=spain choice=exchange target=spain",
            "only if Ottoman is active",
        ),
        (6, [], "card=103 choice=accepted target=england", None),
        (6, [], "card=103 choice=accepted target=ottoman", "only if it names England"),
    ],
)
def test_an_event_that_its_card_bars_is_warned_of(at, players, before, answers, warning):
    warnings = at("ottoman", *before, players=players).do(f"event {answers}").warnings
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_ottoman_tribute_declares_war_on_the_tutorials_holy_roman(at):
    game = at("ottoman", "play card=2e", turn=1, scenario="tutorial", players=2)
    game.do("event card=2 choice=holy-roman")
    assert to_dos(game) == [("minor-war", {"by": "ottoman", "minor": "holy-roman"})]
    assert state.CARD_CP.get(game.table) == 2
    assert "Holy Roman" in game.do("minor-war by=ottoman minor=holy-roman").text


def test_city_state_rebels_give_the_cards_player_any_leader(at):
    assert ("capture", {"by": "england"}) in to_dos(at("england", "play card=18e"))


@pytest.mark.parametrize(
    ("card", "lowers_spaces"), [(25, False), (28, False), (34, False), (17, True)]
)
def test_only_unrest_in_an_area_of_struggle_lowers_the_spaces(at, card, lowers_spaces):
    game = at("holy-roman")
    entry = game.do(f"play card={card}e")
    assert ("lower the Protestant's spaces" in str(entry)) == lowers_spaces
    assert ("key", {"unrest": "yes"}) in to_dos(game)


def test_gouvernante_turns_at_most_a_die_plus_2_spaces(at):
    game = at("france", "war by=france against=protestant", "play card=33e")
    with pytest.raises(Refusal, match="at most 8"):
        game.do("event card=33 choice=peace count=9")


@pytest.mark.parametrize(("scenario", "gain"), [("campaign", 1), ("tournament", 0)])
def test_sea_beggars_convert_a_key_and_count_it_once(at, scenario, gain):
    game = at("protestant", "play card=66e", scenario=scenario)
    spaces = game["protestant", "spaces"]
    game.do("event card=66 choice=key")
    assert to_dos(game)[0] == ("key", {"to": "protestant", "religion": "protestant"})
    game.do("key name=amsterdam to=protestant religion=protestant")
    assert (game["protestant", "spaces"], game["protestant", "dutch-keys"]) == (spaces + gain, 1)
    assert [form for form, _ in to_dos(game)] == ["piracy"]


@pytest.mark.parametrize(
    ("holder", "rolls", "ally"), [("spain", "6,1,1", "england"), ("england", "1,6,1", "france")]
)
def test_scottish_lords_rebel_gives_edinburgh_to_the_winner(at, holder, rolls, ally):
    game = at("spain", f"key name=edinburgh to={holder}", "play card=74")
    keys = game[holder, "keys"], game[ally, "keys"]
    entry = game.do(f"minor-status minor=scotland bonus={holder}:1 rolls={rolls}")
    assert "keeps Edinburgh" not in str(entry)
    assert KEYS.holder(game.table, "edinburgh") == ally
    assert (game[holder, "keys"], game[ally, "keys"]) == (keys[0] - 1, keys[1] + 1)


def test_the_black_queens_victim_need_not_be_of_the_informants_power(at):
    game = at("france", "play card=80e", "event card=80 choice=another")
    assert to_dos(game)[1] == ("assassination", {"by": "france", "cp": "4"})


def test_paris_is_worth_a_mass_may_take_a_key_next_to_paris(at):
    game = at("protestant", "event card=111")
    assert [inputs for _, inputs in to_dos(game)] == [
        {"name": "paris", "to": "protestant"},
        {"to": "protestant"},
    ]


def test_without_scottish_lords_rebel_spain_keeps_edinburgh(at):
    game = at("spain", "key name=edinburgh to=spain")
    assert "Spain keeps Edinburgh" in str(game.do("minor-status minor=scotland rolls=6,1,1"))


@pytest.mark.parametrize(
    ("played", "card", "is_barred"),
    [
        (["play card=29e"], 29, True),
        (["response by=england card=40"], 40, True),
        ([f"field by=england attacker=2 defender=2 attacker-cards=40 {NO_HITS}"], 40, True),
        (["play card=29"], 29, False),
        (["response by=england card=29 as=discard"], 29, False),
        (["impulse to=france", "play card=29e"], 29, False),
    ],
)
def test_the_virgin_queen_may_not_take_back_englands_own_event(at, played, card, is_barred):
    game = at("england", *played)
    entry = game.do(f"event card=36 by=england choice=retrieve takes={card}")
    assert any("may not take it back" in each for each in entry.warnings) == is_barred


@pytest.mark.parametrize(
    ("power", "commands"),
    [
        ("england", ["play card=29e", "impulse to=england", "play card=29 again=yes"]),
        ("france", ["play card=53 as=cancelled", "event card=33 by=france choice=tour"]),
        ("spain", ["play card=24e", "event card=5 by=spain part=2 choice=league"]),
    ],
)
def test_no_other_way_takes_back_a_powers_own_event(at, power, commands):
    entry = at(power, *commands[:-1]).do(commands[-1])
    assert any("may not take it back" in each for each in entry.warnings)


@pytest.mark.parametrize(
    ("power", "answer", "dice"),
    [
        ("france", "helps=attacker", (7, 4)),
        ("france", "helps=defender", (4, 7)),
        ("france", "attacker-cards=12", (7, 4)),
        ("ottoman", "", (7, 4)),
        ("spain", "", (4, 7)),
    ],
)
def test_galleasses_help_either_side(at, power, answer, dice):
    game = at("ottoman", "play card=21", f"response by={power} card=12")
    outcome = game.do(f"{AT_SEA} {answer}").outcome
    assert (outcome["attacker_dice"], outcome["defender_dice"]) == dice


@pytest.mark.parametrize("card", [9, 12, 40])
def test_a_third_power_is_asked_whom_its_card_helps(at, card):
    game = at("ottoman", "play card=21", f"response by=france card={card}")
    with pytest.raises(Question, match="Which side does France's"):
        game.do(AT_SEA)


@pytest.mark.parametrize("battle", ["field", "assault"])
def test_tilbury_gives_england_4_dice_in_an_allys_battle(at, battle):
    game = at("spain", "play card=21", "response by=england card=40")
    sides = "by=spain against=protestant attacker=4 defender=2"
    outcome = game.do(f"{battle} {sides} helps=defender {NO_HITS}").outcome
    assert outcome["defender_dice"] == 2 + 1 + 4


@pytest.mark.parametrize(
    ("answers", "is_lost"),
    [("choice=dies captain=drake", True), ("choice=dies", False), ("choice=fails", False)],
)
def test_northwest_passage_may_kill_another_powers_captain(at, answers, is_lost):
    game = at("spain", "play card=62e", f"event card=62 {answers}")
    assert state.CAPTAIN_LOST.get(game.table, "drake") == is_lost
    assert to_dos(game) == []


def test_morisco_revolt_leaves_the_game_with_the_moriscos(at):
    game = at("spain", scenario="tournament")
    assert winter.moriscos(game.table)
    game.do("moriscos")
    assert (CARDS.place(game.table, "28"), winter.moriscos(game.table)) == ("removed", [])


@pytest.mark.parametrize(("answer", "gain"), [("", 3), ("count=2", 2)])
def test_synod_of_emden_counts_no_space_in_unrest(at, answer, gain):
    game = at("protestant", "play card=79e")
    entry = game.do(f"event card=79 {answer}")
    assert game["protestant", "spaces"] == 18 + gain
    assert ("in unrest turn too" in entry.text) == (gain < 3)


def test_the_battle_form_asks_whom_the_galleasses_help(at):
    game = at("ottoman", "play card=21", "response by=france card=12", scenario="tournament")
    hands = Hands(game.campaign)
    hands.type("bn2g<enter>2g<enter>m<enter>")
    assert "▶ The card helps" in hands.screen
    hands.type("a<enter>1111155<enter>1111<enter>")
    assert "Ottoman wins" in hands.screen
