"""Events against the Card FAQ (SB pp. 30-32) and the cards. The values are model-labelled."""

import pytest

from tracker.errors import Refusal
from tracker.games.virgin_queen import state
from tracker.games.virgin_queen.keys.register import KEYS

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
    game.do(f"minor-status minor=scotland bonus={holder}:1 rolls={rolls}")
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
