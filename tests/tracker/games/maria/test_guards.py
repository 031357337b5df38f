"""A rule that a table may bend warns; what cannot exist is refused."""

import pytest

from tracker.errors import Refusal
from tracker.rules.procedure import usage

WARNED = {
    "battle attacker=moritz:5 defender=friedrich:5": "same side",
    "battle attacker=dessauer:6 defender=karl:6": "off the board",
    "saxony side =neutral; battle attacker=moritz:5 defender=rutowski:5": "neutral",
    "saxony side =austrian; battle attacker=leopold:4+rutowski:1 defender=karl:5": "co-operate",
    "saxony side =neutral; fortress by=prussia land=saxony": "Saxony is neutral",
    "annex; fortress by=austria land=silesia": "Prussia is neutral",
    "fortress by=austria land=austria from=france": "had no marker",
    "annex": "all 7",
    "election-card": "turns 4 to 7",
    "bid take=france": "nothing on the display",
    "subsidy turns=0": "until turn 3",
    "subsidy by=france to=austria turns=1": "only to allies",
    "recruit by=france troops=1": "only in winter",
    "recruit by=france troops=3 cards=1": "cannot make 12",
    "army by=france troops=moritz:6": "set-up minimum",
    "army by=saxony troops=rutowski:6": "does not add up",
    "supply general=dessauer": "off the board",
}
REFUSED = {
    "battle attacker=karl:9 defender=moritz:6": "8",
    "battle attacker=karl:0 defender=moritz:6": "at least 1",
    "battle attacker=karl defender=moritz:6": "Karl's troops",
    "battle attacker=karl:4 defender=traun:6": "itself",
    "battle attacker=karl:4 defender=moritz:6 cards=11": "2 to 10",
    "battle attacker=karl:4 defender=moritz:6 cards=R9": "R1 to R8",
    "battle attacker=karl:4 defender=moritz:6 cards=5 margin=3": "not both",
    "battle attacker=karl:4 defender=moritz:6+friedrich:1": "cannot stack",
    "battle attacker=karl:1+traun:1+neipperg:1 defender=moritz:6": "one or two",
    "france electors =4; fortress by=france land=elector": "above 4",
    "retro taken=yes": "does not apply",
    "return-markers": "does not apply",
    "annex; annex": "already",
    "reduce markers=1": "below 0",
    "bid france=2 prussia=3 austria=4 take=france,prussia,austria": "only two",
    "election france=3": "9 votes",
    "election; election": "does not apply",
    "subsidy by=bavaria to=france turns=1": "cannot be Bavaria",
    "subsidy by=france to=france turns=1": "itself",
    "hussars by=austria paths=3": "cannot be Austria",
    "hussars by=france paths=7": "1 to 6",
    "recruit by=bavaria troops=4": "only 8",
    "supply general=stair troops=1; recruit by=pragmatic troops=4": "Bring back Stair",
    "prussia leopold =8; recruit by=prussia troops=1 to=leopold:1": "1 to 8",
    "prussia leopold =4; recruit by=prussia troops=2 to=leopold:1": "add up",
    "army by=prussia troops=leopold:0": "at least 1",
    "goto 3; deal text=Truce until=2": "already over",
    "france battle =3": "above 2",
}


@pytest.mark.parametrize("commands", WARNED)
def test_warnings(start, commands):
    assert WARNED[commands] in " ".join(start("maria").do(*commands.split("; ")).typist_warnings())


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("subsidy by=france to=prussia turns=1", "only to minor"),
        ("bid france=5 prussia=6 take=france,prussia", "only one"),
    ],
)
def test_warnings_for_two_players_only(start, command, words):
    assert words in " ".join(start("maria", players=2).do(command).warnings)
    assert not start("maria").do(command).warnings


@pytest.mark.parametrize("commands", REFUSED)
def test_refusals_change_nothing(start, commands):
    *before, last = commands.split("; ")
    game = start("maria", *before)
    state = game.table.state
    with pytest.raises(Refusal, match=REFUSED[commands]):
        game.do(last)
    assert game.table.state == state


@pytest.mark.parametrize(
    "command", ["bid", "annex", "election", "saxony-side", "fortress by=france land=elector"]
)
def test_the_introductory_game_has_no_politics_or_flanders(start, command):
    with pytest.raises(Refusal):
        start("maria", scenario="introductory").do(command)


@pytest.mark.parametrize("scenario", ["advanced", "introductory"])
def test_every_procedure_has_help_even_when_it_is_not_offered(start, scenario):
    view = start("maria", scenario=scenario).campaign.view
    for procedure in view.rules.procedures:
        assert procedure.help
        assert all(line for _, line in usage(procedure, view))


@pytest.mark.parametrize("command", ["reduce markers=0", "annex markers=0", "election-card"])
def test_what_happens_once_a_game_is_refused_again_and_names_its_entry(start, command):
    """RB 18, 19.1 and 19.2."""
    game = start("maria", "note first", command, "next turn")
    with pytest.raises(Refusal, match="already on record, in entry 2"):
        game.do(command)


def test_an_annexation_that_was_taken_back_by_hand_can_be_entered_again(start):
    game = start("maria", "annex markers=0", "prussia silesia =0", "annex markers=0")
    assert game["prussia", "silesia"] == 1
