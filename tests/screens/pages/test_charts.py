from screens.widgets.chart import band
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns


def test_a_band_is_drawn_in_eighths_and_only_the_lowest_value_is_blank():
    assert band([0, 1, 50, 75, 100], 0, 100, rows=2) == ["   ▄█", " ▁███"]


def test_it_opens_on_the_chosen_track_and_the_arrows_go_round(snapshot):
    hands = Hands(Campaigns.demo("conquest"))
    hands.type("c")
    assert "─ Talents ─" in hands.screen
    snapshot(hands, "charts")
    hands.type("<right><down><left>")
    assert "─ VP ─" in hands.screen
    hands.type("gc")
    assert "─ Chaos ─" in hands.screen


def test_luck_is_against_the_exact_average(start, snapshot):
    """Five dice that hit on 5 or 6 average 5/3 hits, with a variance of 10/9."""
    game = start(
        "virgin-queen",
        "field by=spain against=england attacker=infantry:5 defender=infantry:2"
        " attacker-rolls=5,5,6,6,1 defender-rolls=1,2,3",
    )
    hands = Hands(game.campaign)
    hands.type("c<tab>")
    spain = next(line for line in hands.screen.splitlines() if "Spain" in line)
    assert spain.split()[1:8] == ["Spain", "5", "4", "hits", "1.7", "+2.3", "+2.2"]
    snapshot(hands, "luck")
    hands.type("<down>")
    assert "Expected" not in hands.screen


def test_a_narrow_window_keeps_each_faction_s_luck_on_one_line(start):
    battle = "field by=protestant against=france attacker=2 defender=1"
    game = start("virgin-queen", f"{battle} attacker-rolls=5,1 defender-rolls=1,2")
    hands = Hands(game.campaign, (46, 19))
    hands.type("c<tab>")
    (row,) = [line for line in hands.screen.splitlines() if "Protestant" in line]
    # Two dice hit 2/3 of a time on average, with a deviation of 2/3.
    assert row.strip("│").split() == ["Protestant", "2", "1", "hit", "+0.3", "+0.5"]
