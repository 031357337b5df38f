"""Armies and the card duel in a game file. The examples are from Friedrich's rules 6, 7 and 10."""

from math import comb

import pytest

from tests.support.driving import Hands
from tracker.errors import Question, Refusal
from tracker.forms import battle_words
from tracker.rules.armies.generals import General
from tracker.rules.armies.stacks import take_losses

PRUSSIA = "muster by=prussia troops=4,8,3,5"
PRUSSIANS = ("friedrich", "winterfeldt", "heinrich", "keith")
EXAMPLE = "battle attacker=heinrich:2 defender=soubise:2+richelieu:2 cards=10,5,3,7,4"


@pytest.fixture
def play(generals, start):
    def play(*commands, changes=(), more=""):
        generals(*changes, more=more)
        return start("generals", *commands)

    return play


@pytest.fixture
def plain(generals, start):
    """The same cards, with no armies."""
    path = generals((', also = ["recruit", "transfer"]', ""), (', also = ["lose-general"]', ""))
    before, _, rest = path.read_text(encoding="utf-8").partition("[armies]")
    duel = rest[rest.index("[battles") :]
    path.write_text(f'{before}[battles.battle]\ntrack = "troops"\n{duel}', encoding="utf-8")
    return start("generals")


def sheet(game):
    return [game["prussia", general] for general in PRUSSIANS]


def test_heinrich_beats_richelieu_and_soubise(play):
    game = play()
    entry = game.do(EXAMPLE)
    assert entry.text == (
        "Heinrich beats Richelieu by 3. Richelieu retreats 3. Soubise is removed. "
        "France loses 3 troops"
    )
    assert [game["france", "troops"], game["prussia", "troops"]] == [17, 20]
    assert [game["france", "hand"], game["prussia", "hand"]] == [7 - 3, 7 - 2]
    assert game.shown["last_seen"] == {"heinrich": 2, "richelieu": 1}


def test_friedrich_keeps_the_last_troop_of_nine(play):
    game = play(PRUSSIA, "battle attacker=friedrich+keith defender=chevert:4 cards=13")
    assert (sheet(game), game["prussia", "troops"]) == ([1, 8, 3, 0], 12)
    assert game.shown["removed"] == ["keith"]


@pytest.mark.parametrize(
    ("losses", "left"),
    [(2, [4, 3, 3]), (6, [4, 1, 1]), (9, [1, 1, 1]), (10, [1, 1, 0]), (11, [1, 0, 0])],
)
def test_a_stack_of_three_loses_generals_from_the_bottom(losses, left):
    army = {General(name, name, "prussia", 1): x for name, x in zip("abc", (4, 3, 5), strict=True)}
    assert list(take_losses(army, losses).values()) == left


def test_a_level_score_is_a_draw(play):
    game = play()
    entry = game.do("battle attacker=heinrich:2 defender=soubise:4 cards=R2")
    assert (entry.text, game["prussia", "troops"]) == ("Heinrich and Soubise draw", 20)


def test_a_stack_that_cannot_retreat_loses_all(play):
    game = play(f"{EXAMPLE} retreat=no")
    assert (game["france", "troops"], game.shown["removed"]) == (16, ["richelieu", "soubise"])


def test_high_cards_and_a_reserve_called_ten_are_typed_without_gaps(play):
    game = play()
    hands = Hands(game.campaign)
    hands.type(" <enter>hei2<enter>ri4<enter>12r10131211<enter>")
    assert game.campaign.ledger.entry(2).inputs["cards"] == "12,R10,13,12,11"


def test_a_seat_finishes_its_reserve_though_r1_would_pass_the_play(play, seat):
    play("next")
    prussia, france = seat("prussia"), seat("france")
    battle_words.run(prussia.app.play.campaign, "begin battle attacker=heinrich:3")
    battle_words.run(france.app.play.campaign, "answer richelieu:4")
    battle_words.run(prussia.app.play.campaign, "answer R10")
    entry = battle_words.run(france.app.play.campaign, "answer stop")
    assert entry.text.startswith("Heinrich beats Richelieu by 9")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("battle attacker=saltikov defender=soubise", "Russia and France are allies"),
        ("battle attacker=keith:1 defender=heinrich:1", "cannot fight itself"),
        ("battle attacker=keith:1+ferdinand:1 defender=soubise:1", "cannot stack"),
        (f"battle attacker={'+'.join(PRUSSIANS)} defender=soubise:1", "1 to 3 generals, not 4"),
        (f"{EXAMPLE},14", "a card is 2 to 13"),
        ("muster by=prussia troops=9,4,3,4", "0 to 8"),
        ("transfer stack=friedrich:7+keith+heinrich", "all but one"),
        ("transfer stack=friedrich:1+winterfeldt", "1 to 8 troops"),
        ("recruit by=france troops=1", "France may have 20 troops at most, and has 20"),
        ("recruit by=france troops=0", "how many"),
        ("retire general=keith with=friedrich,winterfeldt,heinrich", "1 to 3 generals, not 4"),
    ],
)
def test_what_the_rules_forbid_is_refused(play, command, message):
    with pytest.raises(Refusal, match=message):
        play(PRUSSIA, command)


def test_troops_move_within_a_stack(play):
    game = play(PRUSSIA, "transfer stack=friedrich:7+keith")
    assert sheet(game) == [7, 8, 3, 2]
    game.do("transfer stack=friedrich:1+heinrich:3+keith")
    assert sheet(game) == [1, 8, 3, 8]


def test_keith_retires_and_the_ninth_troop_deserts(play):
    game = play(PRUSSIA)
    entry = game.do("retire general=keith with=friedrich")
    assert entry.text == "Prussia retires Keith for good. Prussia loses 1 troop"
    assert (sheet(game), game["prussia", "troops"]) == ([8, 8, 3, 0], 19)
    with pytest.raises(Refusal):
        game.do("recruit by=prussia troops=1 back=keith")
    game.do("prussia keith =1")  # a secret never moves the public total by itself
    assert (game.shown["retired"], game["prussia", "troops"]) == ([], 19)


def test_the_shared_screen_shows_no_troops_before_a_retirement_is_saved(play):
    game = play(PRUSSIA)
    hands = Hands(game.campaign)
    hands.type(":retire<enter>kei<enter>")
    assert "loses" not in hands.screen
    hands.type("fr")
    assert "loses" not in hands.screen
    hands.type("<enter>")
    assert game["prussia", "troops"] == 19


def test_with_a_sheet_on_paper_the_deserters_are_asked_for(play):
    game = play()
    with pytest.raises(Question, match="desert"):
        game.do("retire general=keith")
    game.do("retire general=keith desert=1")
    assert (game.shown["retired"], game["prussia", "troops"]) == (["keith"], 19)


FATE = """
[[stages]]
id = "fate"
name = "Fate"
factions = "russia"
upkeep = [
  { retire = "all" },
  { retire = "any", for = "prussia" },
  { retire = "any", for = "prussia" },
  { retire = "cumberland" },
]
"""


def test_effects_retire_a_nation_a_named_general_and_two_of_the_owners_choice(play):
    game = play(PRUSSIA, "next to fate", "next", more=FATE)
    assert (game["russia", "troops"], len(game.shown["retired"])) == (0, 4)
    assert len(game.table.owed()) == 3
    game.do("retire general=keith", "retire by=hanover general=cumberland desert=0")
    assert [item.text for item in game.table.owed().values()] == [
        "Prussia retires a general of its choice"
    ]
    game.do("retire by=prussia general=heinrich with=friedrich")
    assert (sheet(game), game["prussia", "troops"], game.table.owed()) == ([7, 8, 0, 0], 15, {})


def test_effects_follow_a_duel(play):
    effects = 'effects = { track = "hand", for = "winner", add = "loser-losses" }'
    heading = "[battles.battle.cards]"
    game = play(EXAMPLE, changes=[(heading, f"[battles.battle]\n{effects}\n{heading}")])
    assert game["prussia", "hand"] == 7 - 2 + 3


def test_a_general_out_of_supply_is_lost_with_his_troops(play):
    game = play(PRUSSIA, "lose-general stack=keith", "lose-general stack=ehrensvard")
    assert (sheet(game), game["prussia", "troops"]) == ([4, 8, 3, 0], 15)
    assert game["sweden", "troops"] == 0


def test_russia_recruits_three_troops_and_a_train(play):
    game = play("muster by=russia troops=4,4,4,4", "lose-general stack=apraxin+tottleben")
    entry = game.do("recruit by=russia troops=3 supply-train=1 back=apraxin,tottleben values=1312")
    assert entry.text.startswith("Russia recruits 3 troops and 1 supply train for 24 points")
    assert (entry.warnings, game["russia", "hand"], game["russia", "troops"]) == ((), 5, 11)
    game.do("assign by=russia saltikov=1 apraxin=1 tottleben=1")
    assert [game["russia", each] for each in ("saltikov", "apraxin", "tottleben")] == [5, 1, 1]
    assert not game.table.owed()


def test_the_form_asks_for_troops_then_pieces_then_generals_then_cards(play):
    game = play("lose-general stack=chevert:6")
    Hands(game.campaign).type(":recruit<enter><up>fra<enter>3<enter>1<enter>ch<enter>1312<enter>")
    assert (game["france", "troops"], game["france", "hand"], game.shown["removed"]) == (17, 5, [])


def test_the_form_buys_a_train_alone(play):
    game = play()
    Hands(game.campaign).type(":recruit<enter>0<enter>1<enter>7<enter>")
    assert game.campaign.ledger.entry(1).text == "Prussia recruits 1 supply train for 6 points"


def test_a_duel_with_no_armies_is_typed_on_the_board(plain):
    Hands(plain.campaign).type(" <enter>fra<enter>2<enter>4<enter>105374<enter>")
    assert plain["france", "troops"] == 17


def test_recruits_cost_eight_with_the_depots_occupied_and_nothing_as_a_gift(play):
    game = play("russia troops -4")
    assert "for 24 points" in game.do("recruit by=russia troops=2 supply-train=1 dearer=yes").text
    assert game.do("gain by=russia troops=1").text == "Russia gains 1 troop"


def test_starting_troops_that_the_file_lacks_are_asked_for(play):
    game = play(changes=[("sweden = 4", "sweden = 0")])
    assert list(game.table.owed()) == ["starting-troops"]
    with pytest.raises(Question):
        game.do("starting-troops")
    game.do("starting-troops cell=4")
    assert (game["sweden", "troops"], game.table.owed()) == (4, {})


def test_a_seat_sees_its_own_sheet_and_no_other(play, seat):
    play(PRUSSIA)
    assert "Friedrich 4, Winterfeldt 8" in seat("prussia").screen
    assert "Winterfeldt 8" not in seat("france").screen


def test_the_odds_of_a_hand_follow_the_deck(play, cli):
    play()
    ran = cli("odds generals battle attacker=heinrich:2 defender=soubise:3 --json")
    none_of_the_suit = comb(200 - 4 * (12 + 2), 7) / comb(200, 7)
    assert ran.json["outcomes"]["short"] == pytest.approx(none_of_the_suit, abs=1e-4)


def test_a_duel_needs_no_armies(plain):
    entry = plain.do("battle by=prussia against=france attacker=2 defender=4 cards=10,5,3,7,4")
    assert entry.text == "Prussia beats France by 3. France retreats 3. France loses 3 troops"
    assert (plain["france", "troops"], plain["france", "hand"]) == (17, 4)
    plain.do("battle by=prussia against=france attacker=2 defender=4 cards=13")
    assert plain["france", "troops"] == 13


@pytest.mark.parametrize(
    ("right", "slip", "message"),
    [
        ('sweden = ["Ehr', 'swedn = ["Ehr', "Did you mean sweden"),
        ('"Chevert"', '"Keith"', '"keith" is a general already'),
        ('"Chevert"', '"Hand"', '"hand" is a track already'),
        ('"Chevert"', '"Суворов"', "give him an id"),
        ('["Ferdinand", "Cumberland"]', '["Ferdinand"]', "1 to 8 troops, and start with 12"),
        ("stack = 3", 'track = "trops"\nstack = 3', "Did you mean troops"),
        ("lookup(limits,", "lookup(limit,", "Did you mean limits"),
        ("price = 6", 'price = "keith"', "secret"),
        ("supply-train = 6", "free = 6", 'an input "free" already'),
        ('"Supply",', '"Supply", upkeep = { retire = "kieth" },', "Did you mean keith"),
        ("highest = 13", "highest = 1", "below the lowest card"),
        ('hand = "hand"', 'hand = "hnd"', "Did you mean hand"),
        ('[["prussia", "hanover"]', '[["prussia", "hannover"]', "Did you mean hanover"),
        ("[battles.battle.c", "[battles.battle]\nhit_on = 5\n[battles.battle.c", "no use for this"),
    ],
)
def test_one_slip_in_the_file_is_one_mistake(generals, cli, right, slip, message):
    ran = cli("games check", generals((right, slip)))
    [mistake] = [line for line in (ran.out + ran.err).splitlines() if ", line " in line]
    assert message in mistake
