"""Table procedures and battles, with results worked from the rules."""

import pytest

from tests.support.asking import odds, resolve
from tests.support.driving import Hands
from tracker.errors import Refusal

GAME = "conquistador"


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("attrition level=5 die=1 pathfinder=yes", "none"),
        ("attrition level=5 die=6 pathfinder=yes", "2CS"),
        ("charter die=6 profit=yes invest=yes", 3),
        ("alliance pathfinders=2 missionaries=-3,-3 soldiers=4 die=6", 1),
        ("alliance pathfinders=1 soldiers=3 colonists=1 die=6", "K"),
        ("garrison town=lima mine=yes die=5", 3),
        ("garrison town=potosi die=6", 3),
        ("loot town=veracruz leader=yes regulars=yes die=6", 80),
        ("retaliation areas=9 die=6", 6),
        ("spanish-land die=6 leader=yes", "1-3"),
        ("spanish-naval die=1", "4-1"),
        ("treasure-fleet strength=22 die=5", 15),
        ("treasure-fleet strength=56 die=4 lost=2 regulars=yes", 30),  # 12.5 is 15, doubled
        ("treasure-fleet strength=56 die=4 fight=no", 0),
        ("smuggling turn=3 bonus=1 die=6", 15),
        ("fur area=great-lakes level=3 colonists=1", 9),
        ("galleon-raid gold=90 loss=D3", 70),
        ("brazil soldiers=3 die=3", "peace"),
        ("brazil soldiers=9 die=6", "uprising"),
        ("cape die=3", "fails"),
        ("native-combat area=sonora soldiers=4 die=6", "S"),
    ],
)
def test_a_result(line, result):
    assert resolve(GAME, line)["result"] == result


@pytest.mark.parametrize(
    ("option", "line", "result"),
    [
        ("between-columns=higher", "treasure-fleet strength=22 die=5", 20),
        ("doubling=before-losses", "treasure-fleet strength=56 die=4 lost=2 regulars=yes", 25),
        ("halves=down", "galleon-raid gold=90 loss=D3", 65),
        ("leader-bonus=2", "loot town=quito leader=yes die=1", 10),
        ("slave-trade=on", "slave-purchase rivals=2 die=1", 0),
        ("slave-trade=on", "slave-sale count=2 die=1", "N"),
    ],
)
def test_an_option(cli, option, line, result):
    assert cli(f"resolve {GAME} {line} --option {option} --json").json["result"] == result


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("land attacker=6n2 defender=2c1", "2-1"),  # 26 to 9
        ("land attacker=2n1 defender=6c2", "1-3"),  # 9 to 26
        ("land attacker=4k2n5 defender=1n5", "2-1"),  # an invasion: 18 to 8
        ("naval attacker=v2s1 defender=v2", "1-1"),
        ("naval attacker=k6v1 defender=g1", "1-1"),
        ("naval attacker=k1p1 defender=k1", "2-1"),
    ],
)
def test_a_column(line, column):
    assert resolve(GAME, f"{line} die=3")["column"] == column


def test_the_one_known_land_cell_gives_losses_and_the_loser():
    outcome = resolve(GAME, "land attacker=5 defender=2c2 die=6")
    assert (outcome["attacker_loses"], outcome["defender_loses"]) == (
        {"soldier": 3},
        {"soldier": 1},
    )
    assert outcome["loser"] == "defender"


def test_a_leader_helps_at_sea_and_against_spain_only():
    lines = (
        "naval attacker=bk1l1 defender=k1",
        "land against=spain attacker=b1l1 defender=1",
        "land attacker=b1l1 defender=1",
    )
    assert [resolve(GAME, f"{line} die=3")["roll"] for line in lines] == [2, 2, 3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("garrison town=havanna die=1", "Did you mean havana"),
        ("fur area=sagenay level=1", "Did you mean saguenay"),
        ("alliance pathfinders=1 colonists=1 die=1", "0 alliance points"),
        ("alliance soldiers=6 die=1", "needs a missionary or a pathfinder"),
        ("naval attacker=g1 defender=v1", "never attacks"),
        ("land attacker=1 defender=1 die=2 cell=A3/2", "A result is written as"),
        ("slave-sale count=1 die=2", "does not apply"),
    ],
)
def test_refusals(line, message):
    with pytest.raises(Refusal, match=message):
        resolve(GAME, line)


def test_odds_run_the_table():
    found = odds(GAME, "loot town=lima")
    assert found.expected["result"] == pytest.approx((15 + 20 + 25 + 30 + 35 + 40) / 6)
    assert odds(GAME, "alliance pathfinders=1").outcomes == {
        "2": 1 / 6,
        "1": 1 / 6,
        "0": 0.5,
        "K": 1 / 6,
    }


def test_a_cell_is_asked_once_and_known_to_later_campaigns(start, cli):
    game = start(GAME, "england caravel =3")
    hands = Hands(game.campaign)
    hands.type("bnf<enter>e<enter>k3<enter>v3<enter>4<enter>")
    assert "Naval results (die 4, odds 2-1):" in hands.screen
    hands.type("d2*<enter>")
    assert ": D2*]" in hands.screen
    hands.type("<enter><enter>")
    assert game["england", "caravel"] == 1
    hands.close()
    assert cli(f"resolve {GAME} naval attacker=k2 defender=k1 die=4 --json").json["result"] == "D2*"


def test_the_losses_may_be_typed_in_place_of_the_cell(start):
    game = start(GAME, "france soldier =3")
    Hands(game.campaign).type("ble<enter>f<enter>3<enter>3<enter>2<enter><enter><enter>s2<enter>")
    assert game["france", "soldier"] == 1


def test_a_filled_column_has_odds(start, cli):
    question = f"odds {GAME} naval attacker=k1 defender=k1 --json"
    assert "Fill them in" in cli(question).err
    column = ",,,,,".join(["D1", "D1", "-", "A1", "A1", "A1 D1"])
    start(GAME, f'cells table=naval row=1 column=1-1 values="{column}"')
    assert cli(question).json["outcomes"] == {
        "D1": 1 / 3,
        "none": 1 / 6,
        "A1": 1 / 3,
        "A1 D1": 1 / 6,
    }
