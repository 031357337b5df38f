"""Who votes (RB 18), and who may be subsidised (RB 19.3, 20)."""

import pytest

from tracker.games.maria.politics import electors, subsidies

PRAG = "fortress by=bavaria land=austria elector=prag"
DRESDEN = "fortress by=austria land=saxony major=yes"
DRESDEN_RETAKEN = "fortress by=saxony land=saxony major=yes"


@pytest.mark.parametrize(
    ("commands", "elector", "holder"),
    [
        ([PRAG], "prag", "france"),
        ([f"{PRAG} pending=yes"], "prag", "austria"),
        ([f"{PRAG} pending=yes", "retro taken=yes"], "prag", "france"),
        ([PRAG, "fortress by=pragmatic land=austria from=france elector=prag"], "prag", "austria"),
        ([PRAG, "reduce markers=1"], "prag", "austria"),
        (["fortress by=austria land=prussia elector=berlin", "annex"], "berlin", "prussia"),
        ([DRESDEN], "dresden", "austria"),
        ([DRESDEN, DRESDEN_RETAKEN], "dresden", "prussia"),  # by its marker: RB 10.3
        ([DRESDEN, "saxony-side side=neutral"], "dresden", "saxony"),
        ([DRESDEN, "saxony-side side=austrian"], "dresden", "austria"),
        (["fortress by=france land=elector elector=trier"], "trier", "france"),
        (["fortress by=france land=elector elector=trier"], "mainz", "austria"),
        (["fortress by=france land=elector"], "mainz", "unknown"),
        (["fortress by=france land=elector"] * 2, "mainz", "france"),
        (
            ["fortress by=france land=elector", "elector name=trier holder=france"],
            "mainz",
            "austria",
        ),
        (["elector name=hannover holder=france"], "hannover", "france"),
    ],
)
def test_who_controls_an_elector(start, commands, elector, holder):
    table = start("maria", *commands).table
    assert electors.holders(table)[elector] == holder
    assert sum(electors.votes(table, power) for power in table.factions) == 9


def test_a_prussian_marker_on_dresden_cuts_off_austrias_new_ally(start):
    game = start("maria", DRESDEN, DRESDEN_RETAKEN, "saxony-side side=austrian")
    assert game["saxony", "capital"] == "lost"


@pytest.mark.parametrize(
    ("before", "vote", "result"),
    [
        (PRAG, "", "Charles Albert is Emperor, 6 votes to 3"),
        ("saxony side =neutral", "", "Francis Stephen is Emperor, 5 votes to 4"),
        ("saxony side =austrian", "francis=prussia", "Francis Stephen is Emperor, 6 votes to 3"),
        ("saxony side =neutral", "dresden=charles", "Charles Albert is Emperor, 5 votes to 4"),
    ],
)
def test_the_election_fills_itself_in(start, before, vote, result):
    assert start("maria", before).do(f"election {vote}").text == result


@pytest.mark.parametrize("side", ["neutral", "austrian"])
def test_a_subsidy_ends_with_the_alliance(start, side):
    game = start("maria", "subsidy by=prussia to=saxony turns=4", f"saxony-side side={side}")
    assert list(subsidies.in_force(game.table)) == [("france", "bavaria")]


def test_a_pair_has_one_contract(start):
    game = start("maria", "subsidy by=prussia to=france turns=4")
    assert "only one subsidy" in game.do("subsidy by=france to=prussia turns=2").warnings[0]
    assert ("prussia", "france") not in subsidies.in_force(game.table)


def test_neutral_saxony_is_not_austrias_ally(start):
    game = start("maria", "saxony side =neutral")
    assert "only to allies" in game.do("subsidy by=austria to=saxony turns=1").warnings[0]
