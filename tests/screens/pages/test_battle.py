"""The battle board, by keys. Expected results are worked from the rules."""

import pytest

from screens.shell.forms import launch
from tests.support.driving import Hands
from tracker.rules.general import procedures

QUEEN = "virgin-queen"
SIZES = [(40, 12), (46, 19), (80, 24), (140, 40)]
FIELD_BATTLE = "bf4l1<enter>2<enter>15162<enter>642<enter>"
DUEL = "bne2<enter>fr3sc1<enter>105374<enter>"
TWO_ROUNDS = "bl2c1<enter>4<enter>icb<enter>ibb<enter><enter>icb<enter>bbb<enter>"


def outcome(game):
    return game.campaign.ledger.document.entry(game.campaign.length).outcome


def last_line(hands):
    return hands.screen.splitlines()[-1].strip()


def prose(hands):
    """The screen's words, whatever the line breaks."""
    return " ".join(hands.screen.split())


@pytest.fixture
def queen(start):
    return start(QUEEN, "goto 1 action")


@pytest.fixture
def conquest(start):
    return start("conquest", "goto 1 round-1", players=2)


# Keys, from the home screen until the entry is saved


def test_a_field_battle_with_the_tables_dice_takes_18_keys(queen):
    assert Hands(queen.campaign).type(FIELD_BATTLE) <= 18
    result = outcome(queen)
    assert (result["winner"], result["attacker_loses"], result["defender_loses"]) == (
        "attacker",
        1,
        2,
    )


def test_6_galleys_against_8_by_hits_take_16_keys(queen):
    assert Hands(queen.campaign).type("bng6<enter>g8<enter>m<enter>h4<enter>h6<enter>") <= 16
    result = outcome(queen)
    left = result["attacker_left"], result["defender_left"]
    assert (result["winner"], left) == ("defender", ({"galley": 3}, {"galley": 6}))


def test_five_cards_with_typed_strengths_take_20_keys(start):
    game = start("maria")
    assert Hands(game.campaign).type(f"{DUEL}<enter>") <= 20
    assert (game["prussia", "troops"], game["austria", "pool"]) == (19, 2)
    assert (game.shown["entries"], game.shown["owed"]) == (1, {})


@pytest.mark.parametrize(
    ("keys", "most"),
    [("bne<enter>fsc<enter>t5374<enter>", 14), ("bne<enter>fr sc<enter>105374<enter>", 17)],
)
def test_five_cards_with_the_sheets_kept(start, keys, most):
    sheets = "austria neipperg =2", "prussia friedrich =3", "prussia schwerin =1"
    game = start("maria", *sheets, scenario="introductory")
    assert Hands(game.campaign).type(keys) <= most
    assert (outcome(game)["retreat"], outcome(game)["removed"]) == (3, ["schwerin"])


def test_two_rounds_with_the_tables_dice_take_32_keys(conquest):
    assert Hands(conquest.campaign).type(TWO_ROUNDS) <= 32
    assert (outcome(conquest)["winner"], outcome(conquest)["rounds"]) == ("attacker", 2)
    assert conquest["blue", "chaos"] == 2


# Each kind of battle


def test_dice_show_their_hits_and_the_odds_follow_each(queen, snapshot):
    hands = Hands(queen.campaign)
    hands.type("bf4l1<enter>2<enter>15162<enter>6")
    assert "Ottoman 44%" in hands.screen  # 2 hits to 1, and both dice must miss: 4/9
    hands.type("4")
    assert "Ottoman 67%" in hands.screen
    assert "│ 1 │║ 5 ║│ 1 │║ 6 ║│ 2 │" in hands.screen
    assert hands.screen.splitlines()[-1].startswith(" Spain's dice: 64")
    assert hands.call(lambda: hands.app.cursor_position.y) == 23
    snapshot(hands, "battle-dice")


def test_a_duel_follows_the_cards(start, snapshot):
    hands = Hands(start("maria").campaign)
    hands.type("bne2<enter>fr3sc1<enter>")
    assert "Prussia ahead by 2" in hands.screen
    assert last_line(hands).startswith("Austria · Cards:")
    hands.type("1053")
    assert "Austria to play at a level score" in hands.screen
    hands.type("74")
    assert last_line(hands).startswith("Prussia · Cards:")
    assert "If Prussia stops: Austria wins by 3, for 1 VP." in hands.screen
    snapshot(hands, "battle-duel")


def test_earlier_rounds_stand_beneath_the_survivors(conquest, snapshot):
    hands = Hands(conquest.campaign)
    hands.type("bl2c1<enter>4<enter>icb<enter>ibb<enter><enter>i")
    earlier = "Round 1 hits 2 to 1, leaving 1 infantry and 1 cavalry against 2 infantry"
    assert earlier in prose(hands)
    assert "Infantry 2→1" in hands.screen
    snapshot(hands, "battle-rounds")


def test_an_odds_ratio_battle_shows_its_column_and_cell(start, snapshot):
    hands = Hands(start("conquistador").campaign)
    hands.type("blf<enter>e<enter>s4<enter>s2<enter>")
    assert "[   2-1   ]" in hands.screen
    hands.type("6")
    assert "[6: A1/2 D1/4]" in hands.screen
    assert "France removes 2 soldiers. England removes 1 soldier." in prose(hands)
    snapshot(hands, "battle-column")


def test_a_power_that_nobody_plays_has_its_name(start):
    hands = Hands(start("conquistador").campaign)
    hands.type("blf<enter>s<enter>s4<enter>s2<enter>6")
    assert "Spain defends" in hands.screen
    assert "spain" not in hands.screen


def test_a_cell_that_is_not_known_is_one_more_question(start):
    game = start("conquistador")
    hands = Hands(game.campaign)
    hands.type("bn<enter><enter>k3<enter>v3<enter>4<enter>")
    assert last_line(hands).startswith("Naval results (die 4, odds 2-1):")
    hands.type("<escape>")
    assert last_line(hands).startswith("Die: 4")
    hands.type("<enter>x<enter>")
    assert "✗ A result is written as" in hands.screen
    hands.type("<backspace>d2<enter><enter>")
    assert outcome(game)["defender_loses"] == {"caravel": 2}


def test_a_raid_asks_the_defence_first(queen, snapshot):
    hands = Hands(queen.campaign)
    hands.type("bpc3<enter>1<enter>2<enter>s<enter>15<enter>6")
    assert "Corsair 3→2" in hands.screen
    assert last_line(hands).startswith("Ottoman's dice: 6")
    snapshot(hands, "battle-raid")


def test_hits_are_drawn_in_place_of_dice(queen, snapshot):
    hands = Hands(queen.campaign)
    hands.type("bng6<enter>g8<enter>m<enter>h4<enter>h6")
    assert hands.screen.count("✓") == 10
    snapshot(hands, "battle-hits")


def test_a_users_own_game_has_the_board(cli, config, campaigns, snapshot):
    file = config / "games/salt-road.toml"
    file.parent.mkdir(parents=True)
    file.write_text(cli("games template").out)
    hands = Hands(campaigns.create("salt-road", "caravan", seed=1))
    hands.type("bn<enter>s<enter>g2r1<enter>g3<enter>5561<enter>611")
    assert "3 hits" in hands.screen
    snapshot(hands, "battle-own")


def test_a_battle_needs_no_campaign(campaigns, snapshot):
    hands = Hands()
    hands.type("bvf4l1<enter>2<enter>15162<enter>642<enter>")
    assert "The attacker wins." in hands.screen
    assert campaigns.names() == []
    snapshot(hands, "battle-standalone")


def test_sheet_troops_show_only_once_both_sides_are_entered(start):
    hands = Hands(start("maria", "prussia friedrich =7", "austria karl =6").campaign)
    hands.type("bfr<enter>ka")
    assert "Karl ?" in hands.screen
    hands.type("<enter>y")
    assert "Karl 6" in hands.screen
    hands.type("o")
    assert "Austria can catch up" in hands.screen


# Questions


def test_h_switches_between_dice_and_hits_and_is_a_letter_elsewhere(queen):
    hands = Hands(queen.campaign)
    hands.type("bfh")
    assert last_line(hands).startswith("Ottoman · Attacker: h")
    hands.type("<backspace>4<enter>2<enter>15h")
    assert last_line(hands).split()[:3] == ["Ottoman's", "hits:", "h"]
    hands.type("3h")
    assert last_line(hands).startswith("Ottoman's dice: 15")


def test_hits_are_still_reached_with_down(queen):
    Hands(queen.campaign).type("bf4<enter>2<enter><down><down>2<down>1<enter>")
    assert (outcome(queen)["attacker_loses"], outcome(queen)["defender_loses"]) == (1, 2)


def test_an_earlier_answer_is_in_view_and_can_be_mended(queen):
    hands = Hands(queen.campaign)
    hands.type("bf4<enter>2<enter>15162")
    assert "Attacker 4 · Defender 2" in hands.screen
    hands.type("<enter>")
    assert "✗" in hands.screen  # five dice for four units
    hands.type("<up><up>l1<enter><enter><enter>642<enter>")
    assert outcome(queen)["attacker_dice"] == 5


@pytest.mark.parametrize("size", SIZES[1:3])
def test_optional_answers_have_a_line_of_their_own_and_each_comes_into_view(queen, size):
    hands = Hands(queen.campaign, size)
    hands.type("bf4<enter>2<enter>")
    assert "If needed: Power ‹Ottoman›" in hands.screen
    assert "Or Ottoman's hits" not in hands.screen
    for label in ("Spain's dice", "Or Ottoman's hits", "Or Spain's hits", "Power", "Against"):
        hands.type("<down>")
        assert f"▶ {label}" in hands.screen


def test_a_long_answer_is_marked_where_it_is_cut_and_is_not_said_twice(conquest):
    hands = Hands(conquest.campaign)
    hands.type("blinfantry:2+cavalry:1+catapult:1")
    assert "Attacker's army infantry:2+cavalry:1+catapult…" in hands.screen
    assert "→" not in last_line(hands)


def test_every_general_is_listed_while_the_board_is_empty(start):
    hands = Hands(start("maria").campaign)
    hands.type("b")
    assert all(name in hands.screen for name in ("moritz", "friedrich", "karl", "rutowski"))


def test_every_symbols_key_is_shown_in_a_narrow_window(conquest):
    hands = Hands(conquest.campaign, (46, 19))
    hands.type("bl2c1<enter>4<enter>")
    assert "i infantry, c cavalry, p catapult, g galley, b blank" in prose(hands)


def test_a_board_that_starts_with_all_its_texts_is_on_its_last_round(conquest):
    texts = {"against": "blue", "attacker": "2c1", "defender": "4"}
    texts |= {"attacker-rolls": "i,c,b/-", "attacker-hits": "-/2", "defender-rolls": "ibb/bbb"}
    hands = Hands(conquest.campaign)
    land = procedures(conquest.campaign.view)["land"]
    hands.call(lambda: launch.open_procedure(hands.app, land, texts))
    assert "Land battle · round 2" in hands.screen
    assert "Red wins. On the board, for round 2: Blue removes 2 infantry." in hands.screen
    hands.type("<enter>")
    assert (outcome(conquest)["winner"], outcome(conquest)["rounds"]) == ("attacker", 2)


# Once it is applied


@pytest.mark.parametrize("size", SIZES)
def test_what_to_do_is_whole_before_and_after_it_is_applied(start, size):
    game = start("maria")
    hands = Hands(game.campaign, size)
    orders = "Friedrich retreats 3 cities.", "Schwerin is removed.", "Prussia loses 3 troops."
    for keys, entries in ((DUEL, 0), ("<enter>", 1)):
        hands.type(keys)
        assert game.campaign.length == entries
        assert all(order in prose(hands) for order in orders)


def test_the_applied_board(queen, snapshot):
    hands = Hands(queen.campaign)
    hands.type(FIELD_BATTLE)
    assert "✓ Ottoman wins." in hands.screen
    snapshot(hands, "battle-applied")


@pytest.mark.parametrize("keys", [" ", "u", "2+", "<down>+", "nwell fought<enter>", FIELD_BATTLE])
def test_the_next_key_does_what_it_would_at_home(start, keys):
    def played(between):
        game = start(QUEEN, "goto 1 action")
        Hands(game.campaign).type(FIELD_BATTLE + between + keys)
        assert game.campaign.length == 3
        return game.table.state

    assert played("") == played("<escape>")


def test_escape_only_closes_the_applied_board(queen):
    hands = Hands(queen.campaign)
    hands.type(f"{FIELD_BATTLE}<escape>")
    assert [type(each).__name__ for each in hands.app.open_screens] == ["HomeScreen"]


def test_the_applied_board_goes_if_another_terminal_undoes_it(queen, seat):
    hands = seat()
    hands.type(FIELD_BATTLE)
    queen.do("note seen")
    hands.poll()
    assert "On the board" in hands.screen
    queen.do("undo", "undo")
    hands.poll()
    assert "On the board" not in hands.screen


@pytest.mark.parametrize(
    ("game", "command", "begins"),
    [
        (
            "maria",
            "battle attacker=fr8 defender=ka6 margin=7",
            "Friedrich beats Karl by 7, 2 VP. Karl is removed.",
        ),
        (
            QUEEN,
            "field by=spain against=france attacker=4 defender=3 attacker-hits=2 defender-hits=1",
            "Field battle: Spain wins, hits 2 to 1. France retreats. Spain loses 1 infantry.",
        ),
        (
            QUEEN,
            "naval by=spain against=france attacker=g3 defender=g3 where=med attacker-hits=2 "
            "defender-hits=0",
            "Naval battle: Spain wins, hits 2 to 0. France withdraws. France loses 1 galley",
        ),
        (
            "conquistador",
            "land attacker=s4 defender=s2 die=6",
            "Land battle at 2-1, roll 6: A1/2 D1/4. The defender retreats a hex. The attacker",
        ),
    ],
)
def test_a_log_line_says_who_must_move_before_who_loses_what(start, game, command, begins):
    assert start(game).do(command).text.startswith(begins)
