from collections import Counter
from itertools import product

import pytest

from tests.support import with_icepool
from tests.support.asking import odds, resolve
from tests.support.driving import Hands
from tracker.errors import Refusal

GAME = "conquest"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (  # the lone infantry matches one of its two symbols
            "land attacker=3l1 defender=1c1y1 attacker-rolls=cpib defender-rolls=iicg",
            {"winner": None, "attacker_left": {"infantry": 1}, "defender_dice": 4},
        ),
        (
            "land attacker=1c1 defender=4t2 attacker-hits=0 defender-hits=1 attacker-losses=c1 "
            "retreat=attacker",
            {"winner": "defender", "attacker_left": {"infantry": 1, "cavalry": 0}},
        ),
        (
            "land attacker=1 defender=1 attacker-rolls=bbb/ibb defender-rolls=ccc/iii",
            {"winner": "draw"},
        ),
        ("land attacker=1l3 defender=1 attacker-hits=1 defender-hits=0", {"attacker_dice": 4}),
        (
            "naval attacker=2t1 defender=2 attacker-rolls=gib/ii defender-rolls=gb/g",
            {"winner": "defender", "rounds": 2},
        ),
    ],
)
def test_a_battle(line, expected):
    outcome = resolve(GAME, line)
    assert {key: outcome[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("land attacker=3l1 defender=1 attacker-rolls=iii", r"4 dice are due \(3 base \+ 1 leader"),
        ("land attacker=3 defender=1 attacker-hits=1/1 defender-hits=0/0", "ended in round 1"),
        ("land attacker=3 defender=3 attacker-hits=1/1 defender-hits=0", "Round 2 needs"),
        ("land attacker=3y1 defender=1", "Only a defender"),
        ("land attacker=l defender=1", "at least one unit"),
        ("land attacker=3 defender=3 attacker-rolls=ixi", "shows i, c, p, g or b"),
    ],
)
def test_what_cannot_be_is_refused(line, message):
    with pytest.raises(Refusal, match=message):
        resolve(GAME, line)


def test_only_the_named_loser_takes_chaos(start):
    game = start(
        GAME, "land by=red against=blue attacker=9 defender=1 attacker-hits=1 defender-hits=0"
    )
    game.do(
        "naval by=red against=green attacker=2 defender=2 attacker-hits=0/0/0 defender-hits=0/0/0"
    )
    assert [game[f, "chaos"] for f in game.table.factions] == [0, 2, 0, 0, 0, 0]


def test_with_no_dice_the_app_fights_to_the_end(start):
    assert start(GAME).do("land by=red against=blue attacker=8c2 defender=8c2").outcome["winner"]


def test_the_form_goes_round_by_round_as_one_entry(start):
    game = start(GAME, "goto 1 round-1", players=2)
    hands = Hands(game.campaign)
    hands.type("bl2c1<enter>4<enter>icb<enter>ibb<enter>")
    assert "Does anyone retreat? The defender decides" in hands.screen
    assert "left after 1 round of this battle" in hands.screen
    hands.type("<enter>")
    assert "round 2" in hands.screen
    hands.type("<backspace><backspace>c<enter><enter><enter>")  # round 1 again, with icc
    hands.type("bbb<enter>ibb<enter>")
    assert "The attacker chooses which 1 to lose" in hands.screen
    hands.type("c<enter>a<enter>")
    entry = game.campaign.ledger.document.entry(2)
    assert entry.outcome["attacker_left"] == {"infantry": 1, "cavalry": 0}
    assert (game["red", "chaos"], game.shown["entries"], game.table.go) == (2, 2, 1)


def test_the_form_shows_no_app_dice_before_they_are_asked_for(start):
    game = start(GAME, "goto 1 round-1", players=2)
    hands = Hands(game.campaign)
    hands.type("bl20<enter>20<enter><enter>")
    assert " hit" not in hands.screen.partition("╭─ Land battle")[0]
    hands.type("<enter><enter><enter>")
    assert "Round 1  hits" in hands.screen
    assert not any(roll.dice for roll in hands.app.front.form.scene().board.rolls.values())
    hands.type("<enter>d<enter>")
    assert game.campaign.ledger.document.entry(2).outcome["rounds"] == 2


@pytest.mark.parametrize(
    ("line", "armies"),
    [
        ("attacker=3c2l1 defender=4c1p1", ((3, 2, 0), (4, 1, 1), (4, 3))),
        ("attacker=1 defender=0p1l1y1t1", ((1, 0, 0), (0, 0, 1), (3, 6))),
    ],
)
def test_icepool_agrees(line, armies):
    assert odds(GAME, f"land {line}").outcomes == pytest.approx(
        with_icepool.legions(*armies), abs=1e-12
    )


def test_every_roll_of_a_sea_fight_through_the_resolver_gives_the_odds():
    chances = Counter()

    def fight(ours, theirs, chance, ships):
        for faces in product("gb", repeat=sum(ships)):
            a, d = [*ours, "".join(faces[: ships[0]])], [*theirs, "".join(faces[ships[0] :])]
            rolls = f"attacker-rolls={'/'.join(a)} defender-rolls={'/'.join(d)}"
            result = resolve(GAME, f"naval attacker=2 defender=1 {rolls}")
            weight = chance * 5 ** faces.count("b") / 6 ** len(faces)
            if result["winner"]:
                chances[result["winner"]] += weight
            else:
                fight(
                    a, d, weight, [result[f"{x}_left"]["galley"] for x in ("attacker", "defender")]
                )

    fight([], [], 1, [2, 1])
    assert odds(GAME, "naval attacker=2 defender=1").outcomes == pytest.approx(chances, abs=1e-12)


def test_odds_are_renewed_from_what_is_left():
    after = odds(
        GAME, "land attacker=2c2 defender=4 attacker-hits=1 defender-hits=2 attacker-losses=c2"
    )
    assert after.outcomes == odds(GAME, "land attacker=2 defender=3").outcomes


def test_the_largest_armies_are_even():
    found = odds(GAME, "land attacker=20c10p6l1 defender=20c10p6l1").outcomes
    assert found["attacker"] == pytest.approx(found["defender"], abs=1e-12)
    assert sum(found.values()) == pytest.approx(1, abs=1e-12)
