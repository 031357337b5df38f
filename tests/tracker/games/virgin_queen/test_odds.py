from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from threading import Event

import pytest

from screens.text.odds import odds_lines
from tests.support import with_icepool
from tests.support.asking import odds, resolve
from tests.support.driving import Hands
from tracker.commands.forecast import odds_of
from tracker.errors import Refusal
from tracker.rules.odds import percent

FACES = {"1": 4, "5": 1, "6": 1}  # the rules tell no miss from another


def rolls(count):
    for faces in product(FACES, repeat=count):
        yield "".join(faces), Fraction(prod(FACES[face] for face in faces), 6**count)


def agree(line, played, outcome):
    found, outcomes, means = odds("virgin-queen", line), Counter(), Counter()
    assert sum(chance for chance, _ in played) == 1
    for chance, result in played:
        outcomes[result.get(outcome)] += chance
        for name in found.expected:
            means[name] += chance * result[name]
    assert found.outcomes == pytest.approx({k: float(outcomes[k]) for k in found.outcomes})
    assert found.expected == pytest.approx({k: float(n) for k, n in means.items()})


@pytest.mark.parametrize(
    ("line", "dice", "outcome"),
    [
        ("field attacker=1c1l1 defender=1", (3, 2), "winner"),
        ("assault attacker=3l1 defender=1c1", (3, 2), "siege"),
        ("naval attacker=r1c1 defender=g1n1 where=atlantic", (3, 3), "winner"),
        ("naval attacker=a2 defender=c2 where=port", (2, 3), "winner"),
    ],
)
def test_every_roll_through_the_resolver_gives_the_odds(line, dice, outcome):
    played = [
        (p * q, resolve("virgin-queen", f"{line} attacker-rolls={a} defender-rolls={d}"))
        for (a, p), (d, q) in product(*map(rolls, dice))
    ]
    agree(line, played, outcome)


@pytest.mark.parametrize(
    ("line", "dice_after_hits"),
    [
        ("piracy attacker=c2l1 defender=f2 ports=2", (3, 2, 0)),
        ("world-piracy attacker=1 defender=p1f1 settlements=2", (3, 2, 0)),
    ],
)
def test_every_roll_of_a_piracy(line, dice_after_hits):
    played = [
        (p * q, resolve("virgin-queen", f"{line} defender-rolls={d} attacker-rolls={a}"))
        for d, p in rolls(2)
        for a, q in rolls(dice_after_hits[2 - d.count("1")])
    ]
    agree(line, played, "")


@pytest.mark.parametrize(
    ("line", "theirs"),
    [
        ("field attacker=10 defender=8", lambda: with_icepool.field((10, 8), (10, 9))),
        ("field attacker=1 defender=1", lambda: with_icepool.field((1, 1), (1, 2))),
        ("field attacker=2l3 defender=1c1", lambda: with_icepool.field((2, 2), (5, 3))),
        (
            "naval attacker=g3c4l1 defender=g2n1 where=mediterranean",
            lambda: with_icepool.naval(((3, 4), (3, 0)), (11, 6)),
        ),
        (
            "naval attacker=a6g1 defender=r2n1l2 where=atlantic",
            lambda: with_icepool.naval(((4, 0), (3, 0)), (7, 8), (0, 2)),
        ),
    ],
)
def test_icepool_agrees(line, theirs):
    found = odds("virgin-queen", line)
    ours = found.outcomes["attacker"], *found.expected.values()
    assert ours == pytest.approx(with_icepool.figures(theirs()), abs=1e-12)
    assert sum(found.outcomes.values()) == pytest.approx(1)
    assert odds("virgin-queen", line) == found


@pytest.mark.parametrize(
    ("line", "units", "dice"),
    [("7l1 defender=2", (7, 2), (5, 3)), ("1 defender=0", (1, 0), (1, 1))],
)
def test_icepool_agrees_on_assaults(line, units, dice):
    die = with_icepool.assault(units, dice)
    for name, chance in odds("virgin-queen", f"assault attacker={line}").outcomes.items():
        assert chance == pytest.approx(float(die.probability(name)), abs=1e-12)


def test_an_empty_side_has_no_odds():
    with pytest.raises(Refusal, match="at least one unit"):
        odds("virgin-queen", "field attacker=0 defender=0")


def test_one_more_unit_is_priced():
    # 1 die against 2 wins 12/81. Two against two win (81 - 33 ties) / 2 = 24/81.
    assert (
        odds("virgin-queen", "field attacker=1 defender=1")
        .notes[0]
        .startswith(
            "One more infantry would raise the attacker's chance by 14.8 points, the defender's by "
        )
    )


def test_nothing_uncertain_reads_as_certain():
    lines = odds_lines(odds("virgin-queen", "field attacker=60l9e60 defender=1"), 60)
    assert [line.split()[1] for line in lines[:2]] == [">99%", "<1%"]
    assert [percent(n) for n in (0, 0.004, 0.5, 1)] == ["0%", "<1%", "50%", "100%"]


def test_two_dice_tables():
    assert odds("virgin-queen", "interception rating=1").outcomes["succeeds"] == 15 / 36
    assert odds("virgin-queen", "wedding ratings=2,1").outcomes["2 VP"] == 1 / 36


def test_typing_does_not_wait_for_the_odds(start, monkeypatch):
    release = Event()

    def held_up(*arguments):
        assert release.wait(30)
        return odds_of(*arguments)

    monkeypatch.setattr("tracker.forms.battle_form.odds_of", held_up)
    hands = Hands(start("virgin-queen").campaign)
    with monkeypatch.context() as impatient:
        impatient.setattr(hands, "_is_working", lambda: False)
        hands.type("bf1<enter>1")
        hands.type("<backspace>12")
        assert "Infantry 12" in hands.screen
        assert "Odds…" in hands.screen
        hands.type("<backspace>")
    release.set()
    hands.poll()
    assert "Attacker 15%" in hands.screen  # one hit from 1 die and none from 2: 1/3 * 4/9
