"""Battles that use what the campaign knows: alliances, training cards and cities."""

import pytest

from tests.support import with_icepool
from tests.support.driving import Hands
from tracker.commands.forecast import odds_of
from tracker.errors import Refusal

ALLIED = "land against=blue attacker=1c1 defender=4 allies=green with-green=2p1l1"


@pytest.fixture
def game(start):
    """Red and Green against Blue and Yellow, with Red to act."""
    return start("conquest", "order players=red,blue,green,yellow", "goto 1 round-1", players=4)


def test_allies_match_dice_together_and_only_the_named_loser_takes_chaos(game):
    entry = game.do(f"{ALLIED} attacker-rolls=iipb defender-rolls=iib retreat=attacker")
    assert entry.outcome["attacker_dice"] == 4  # the ally's leader
    assert entry.outcome["defender_left"] == {"infantry": 1}
    assert entry.outcome["attacker_left"] == {"infantry": 0, "cavalry": 1}
    assert entry.outcome["allies_left"] == {"green": {"infantry": 1, "catapult": 1}}
    assert (game["red", "chaos"], game["green", "chaos"]) == (2, 0)


@pytest.mark.parametrize(
    ("choice", "own", "allied"),
    [
        ("attacker-losses=0", (1, 1), (0, 1)),
        ("losses-green=p1", (0, 1), (2, 0)),
        ("attacker-losses=c1 losses-green=1", (1, 0), (1, 1)),
    ],
)
def test_what_one_ally_does_not_give_up_falls_on_the_other(game, choice, own, allied):
    outcome = game.do(f"{ALLIED} attacker-hits=0 defender-hits=2 {choice}").outcome
    assert tuple(outcome["attacker_left"].values()) == own
    assert tuple(outcome["allies_left"]["green"].values()) == allied


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("attacker-losses=1 losses-green=2", "must lose 2 in all, not 3"),
        ("attacker-losses=0 losses-green=1", "must lose 2 in all, not 1"),
        ("losses-green=c1", "Green has only 0 cavalry"),
    ],
)
def test_each_hit_is_one_loss(game, choice, message):
    with pytest.raises(Refusal, match=message):
        game.do(f"{ALLIED} attacker-hits=0 defender-hits=2 {choice}")


def test_the_odds_count_allies_training_and_the_city(game):
    game.do("card by=blue cost=0 kind=training", "blue city asia =1")
    odds = odds_of(game.table, game.campaign.parse(f"{ALLIED} defender-city=yes"))
    expected = with_icepool.legions((3, 1, 1), (4, 0, 0), (4, 5))
    assert odds.outcomes == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("card", "battle", "dice"),
    [
        ("kind=training", "land attacker=2", 4),
        ("kind=training", "land attacker=2t1", 4),
        ("kind=training", "land attacker=2t0", 3),
        ("kind=training", "naval attacker=2", 2),
        ("kind=naval-training", "naval attacker=2", 3),
        ("kind=lasting name=Training", "land attacker=2", 4),
    ],
)
def test_a_training_card_gives_one_die(game, card, battle, dice):
    game.do(f"card cost=0 {card}")
    entry = game.do(f"{battle} against=blue defender=1 attacker-hits=1 defender-hits=0")
    assert entry.outcome["attacker_dice"] == dice


def test_a_training_cards_die_is_due_unless_the_force_leaves_it_out(game):
    game.do("card cost=0 kind=lasting name=Training")
    battle = "land against=blue defender=1 attacker-rolls=ibb defender-rolls=bbb"
    with pytest.raises(Refusal, match="4 dice are due"):
        game.do(f"{battle} attacker=infantry:2")
    assert game.do(f"{battle} attacker=infantry:2+training:0").outcome["attacker_dice"] == 3


def test_a_multi_use_training_card_works_once_a_season(game):
    game.do("card cost=0 kind=multi-use name=Training")
    battle = "land by=red against=blue attacker=2 defender=1 attacker-hits=1 defender-hits=0"
    assert [game.do(battle).outcome["attacker_dice"] for _ in range(2)] == [4, 3]


def test_only_enemies_are_offered_and_an_ally_warns(game):
    hands = Hands(game.campaign)
    hands.type("bl")
    assert list(hands.app.front.form.current.options) == ["blue", "yellow"]
    assert "are allies" in game.do("fought against=green winner=draw").warnings[0]


@pytest.mark.parametrize("winner", ["blue", "defender"])
def test_the_winner_goes_by_name_or_by_role(game, winner):
    assert game.do(f"fought against=blue winner={winner}").outcome == {"winner": "defender"}
    assert (game["red", "chaos"], game["blue", "chaos"]) == (2, 0)


def test_two_rounds_among_five_players_take_32_keys(start):
    game = start("conquest", "order players=r,blu,g,y", "goto 1 round-1", players=5)
    forces = "blb<enter>2c1<enter>4<enter><enter>"
    dice = "icb<enter>ibb<enter><enter>icb<enter>bbb<enter>"
    assert Hands(game.campaign).type(forces + dice) <= 32
    assert (game["blue", "chaos"], game.table.go) == (2, 1)


def test_a_round_with_an_ally_and_a_retreat_takes_28_keys(game):
    forces = "db4c1l1<enter>3c1l1<enter>g2<enter>"
    assert Hands(game.campaign).type(f"{forces}iicb<enter>ibbbr<enter>") <= 28
    outcome = game.campaign.ledger.document.entry(3).outcome
    assert (outcome["winner"], outcome["rounds"]) == ("attacker", 1)
    assert outcome["attacker_left"] == {"infantry": 3, "cavalry": 1}
    assert outcome["allies_left"] == {"green": {"infantry": 2}}
    assert outcome["defender_left"] == {"infantry": 0, "cavalry": 1}
    assert (game["blue", "chaos"], game["red", "chaos"], game.table.go) == (2, 0, 1)


def test_the_retreat_key_saves_nothing_and_lets_the_attacker_retreat_instead(game):
    hands = Hands(game.campaign)
    hands.type("db4<enter>4<enter><enter>ibb<enter>ibr")  # a die is still to come
    assert hands.app.front.form.key == "defender-rolls"
    hands.type("br")
    assert game.shown["entries"] == 2
    hands.type("r<enter>")
    assert (game["red", "chaos"], game["blue", "chaos"]) == (2, 0)


@pytest.mark.parametrize(("own", "asked"), [("3", "retreat"), ("0c1", "losses-green")])
def test_losses_are_asked_about_if_they_fall_on_an_ally(game, own, asked):
    hands = Hands(game.campaign)
    hands.type(f"db{own}<enter>4<enter>g3<enter>bbb<enter>ibb<enter>")
    assert hands.app.front.form.key == asked


def test_from_seats_an_ally_gives_its_own_units_and_losses(game, cli):
    def say(seat, command):
        return cli(f"do 'game 1' --seat {seat}", command)

    say("red", "begin land against=blue attacker=1 defender=3")
    steps = [
        ("blue", "answer"),
        ("red", "answer green"),
        ("blue", "answer"),
        ("green", "answer 1c1"),
        ("red", "answer bbb"),
        ("blue", "answer iib"),
        ("red", "answer"),
        ("green", "answer c1"),
        ("blue", "answer defender"),
    ]
    for seat, command in steps:
        game.campaign.refresh()
        assert game.shown["waiting_for"] == [seat], command
        if seat == "green":
            assert "for Green to answer" in say("red", command).err
        assert say(seat, command).status == 0
    game.campaign.refresh()
    outcome = game.campaign.ledger.document.entry(3).outcome
    assert outcome["allies_left"] == {"green": {"infantry": 1, "cavalry": 0}}
