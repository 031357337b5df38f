"""Playing cards by number or name, and their dice. The expected values are model-labelled."""

import time

import pytest

from screens.app import dispatch
from tests.support.driving import Hands
from tracker.errors import Refusal, Repeat
from tracker.games.virgin_queen.cards.deck import CARDS
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.state import RULER

QUEEN = "virgin-queen"
ACTION = "next to action"
NAMED = {"cards": "named", "hands": "yes"}
NO_HITS = "attacker-hits=0 defender-hits=0"


@pytest.fixture
def game(start):
    return start(QUEEN, ACTION, scenario="tournament", options=NAMED)


def test_39_of_the_112_cards_enter_after_turn_1(start):  # RB 6 and 6.2
    table = start(QUEEN).table
    turns = [table.cell("cards", card, "Turn") for card in table.printed("cards").rows]
    assert (len(turns), len(turns) - turns.count(1)) == (112, 39)


@pytest.mark.parametrize(
    ("players", "left_out"),
    [(6, {4, 37}), (5, {34, 35, 37, 72}), (4, {1, 2, 34, 35, 72, 73})],  # SB pp. 7 and 11
)
def test_the_deck_depends_on_the_players(start, players, left_out):
    used = CARDS.names(start(QUEEN, players=players).table)
    assert set(range(1, 113)) - set(map(int, used)) == left_out


def test_a_ruler_s_card_works_at_a_table_that_names_none(start):
    game = start(QUEEN, "next turn", ACTION, "play card=6")
    twin = start(QUEEN, "next turn", ACTION, "ruler name=selim", "play")
    assert (game.shown["tracks"], game.table.active) == (twin.shown["tracks"], ["spain"])
    assert RULER.get(game.table, "ottoman") == "selim"


def test_a_table_that_names_none_presses_one_key(start):
    game = start(QUEEN, ACTION)
    assert Hands(game.campaign).type("p") == 1
    assert game.table.active == ["spain"]


def test_a_card_by_its_number_takes_4_keys_and_shows_its_cp_and_the_actions(game):
    hands = Hands(game.campaign)
    assert hands.type("p21<enter>") == 4
    assert (game["ottoman", "hand"], CARDS.place(game.table, "21")) == (4, "discards")
    assert "Ottoman's impulse, on a card of 5 CP" in hands.screen
    assert "Spain's card" in hands.screen
    assert "Buy influence" in hands.screen
    assert hands.type("p79e<enter><enter>") == 6
    assert (game.table.active, game["protestant", "spaces"]) == (["spain"], 33)


def test_an_event_s_question_follows_its_card(game):
    Hands(game.campaign).type("p83<enter>15<enter>")
    assert game["spain", "vp"] == 17


def test_space_ends_an_impulse_and_is_no_pass(game):
    game.do("play card=21")
    assert game.do("next").text == "Ottoman ends its impulse"
    assert game.table.active == ["spain"]


def test_a_sudden_victory_comes_before_the_next_power_s_card(game):
    game.do("play card=21", "ottoman keys =10", "play card=22")
    assert (game.shown["winner"], CARDS.place(game.table, "22")) == (["ottoman"], "deck")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("play card=spanish", "could be Spanish Fury (46), Spanish Pay Ships (67)"),
        ("play card=pistols", "There is no card"),
        ("play card=4", "There is no card"),  # it is not in a game for six, and is not 40
        ("play card=58", "Jeanne of Navarre is removed from the game"),
        ("play card=walsingham", "England's Home card, not Ottoman's"),
    ],
)
def test_a_card_is_never_guessed(game, line, refusal):
    with pytest.raises(Refusal) as raised:
        game.do(line)
    assert refusal in str(raised.value)


def test_a_card_is_removed_by_its_event_but_not_for_cp_or_when_cancelled(game):
    game.do("play card=79e", "play card=49", "play card=63 as=cancelled")
    places = [CARDS.place(game.table, card) for card in ("79", "49", "63")]
    assert (places, game["england", "hand"]) == (["removed", "discards", "discards"], 3)


def test_a_home_card_by_name_uses_the_home_card_and_turns_up_the_kept_one(start):
    game = start(
        QUEEN,
        "next to spring",
        "keep by=ottoman card=tribute",
        ACTION,
        scenario="tournament",
        options=NAMED,
    )
    entry = game.do("home-card card=vizier")
    assert entry.text == "Ottoman plays Grand Vizier for 5 CP"
    assert list(entry.warnings) == ["Ottoman had kept Ottoman Tribute."]
    assert (game["ottoman", "home"], game["ottoman", "hand"]) == (0, 5)


def test_the_virgin_queen_brings_a_discard_back(game):
    game.do("play card=21", "impulse to=england", "home-card card=36e")
    game.do("event card=36 choice=retrieve takes=21", "impulse to=england", "play card=21")
    assert game["england", "hand"] == 4


def test_mandatory_events_to_come_are_in_force_until_played(game):
    def to_come():
        return [
            note.text
            for note in game.campaign.rules.notes(game.table)
            if getattr(note, "label", "") == "Mandatory"
        ]

    assert "Dutch Revolt" in to_come()
    assert not {"Selim II", "Enterprise of England"} & set(to_come())
    game.do("play card=83")
    assert "Dutch Revolt" not in to_come()


def test_peace_takes_morisco_revolt_out_of_the_game(game):  # the tournament begins with it in play
    game.do("peace by=ottoman with=spain")
    assert CARDS.place(game.table, "28") == "removed"


@pytest.mark.parametrize(
    ("battle", "dice"),
    [
        ("field by=spain attacker=4 defender=2 attacker-cards=8", (7, 3)),
        ("field by=spain against=england attacker=4 defender=2 defender-cards=tilbury", (4, 7)),
        ("field by=spain attacker=4 defender=2 attacker-cards=8,40", (9, 3)),
        ("assault by=spain attacker=4 defender=2 attacker-cards=10", (5, 3)),
        ("assault by=spain attacker=4 defender=2 attacker-cards=7", (2, 6)),
        ("naval by=spain attacker=2g defender=2g where=med attacker-cards=9", (6, 4)),
        ("naval by=spain attacker=2g defender=2g where=port attacker-cards=9", (8, 5)),
        ("naval by=england attacker=2n defender=armada:4 where=atl attacker-cards=9", (8, 4)),
        ("naval by=spain attacker=2g defender=2g where=med attacker-cards=12", (9, 4)),
        ("naval by=ottoman attacker=2g defender=2g where=med attacker-cards=12", (7, 4)),
    ],
)
def test_a_card_gives_its_dice(game, battle, dice):
    outcome = game.do(f"{battle} {NO_HITS}").outcome
    assert (outcome["attacker_dice"], outcome["defender_dice"]) == dice


@pytest.mark.parametrize(("power", "hits"), [("spain", 3), ("france", 0)])
def test_only_the_three_dice_of_card_8_hit_on_a_4_and_only_for_some(game, power, hits):
    forces = f"by={power} attacker=1 defender=5 attacker-cards=8"
    outcome = game.do(f"field {forces} attacker-rolls=4444 defender-hits=0").outcome
    assert outcome["defender_loses"] == hits


def test_a_combat_card_counts_once_by_either_route(game):
    game.do("play card=21", "response by=spain card=40")
    battle = f"field attacker=4 defender=2 {NO_HITS}"
    assert game.do(battle).outcome["defender_dice"] == 5
    assert game.do(battle).outcome["defender_dice"] == 3
    assert game["spain", "hand"] == 6
    with pytest.raises(Repeat):
        game.do(f"{battle} defender-cards=40")


def test_a_card_that_is_played_in_the_middle_of_a_battle_joins_it(game):
    hands = Hands(game.campaign)
    hands.type("p21<enter>bf4<enter>2<enter>Rs<enter>40<enter>1111<enter>55555<enter>")
    assert "wiped out" in hands.screen
    assert game["spain", "hand"] == 6


def test_a_desperate_assault_hits_on_a_4_but_the_defence_does_not(game):
    dice = "attacker-rolls=44 defender-rolls=444444"
    outcome = game.do(f"assault attacker=4 defender=2 attacker-cards=7 {dice}").outcome
    assert (outcome["siege"], outcome["attacker_loses"]) == ("taken", 0)


@pytest.mark.parametrize(("hits", "siege", "lost"), [(1, "taken", 2), (2, "broken", 0)])
def test_treachery_takes_a_fort_that_is_still_outnumbered(game, hits, siege, lost):
    game.do("play card=31e")
    outcome = game.do(f"assault attacker=4 defender=2 attacker-hits=0 defender-hits={hits}").outcome
    assert (outcome["siege"], outcome["defender_loses"]) == (siege, lost)


def test_hand_guns_add_two_dice_to_an_assassination(game):
    game.do("play card=21", "response by=france card=88")
    entry = game.do("assassination cp=2 target=alva rating=1 attacker-rolls=5551 defender-hits=0")
    assert entry.outcome == {"result": "kill", "margin": 3}


@pytest.mark.parametrize(
    ("choice", "sides", "hits"),
    [
        ("attack", "by=england against=spain", 2),
        ("attack", "by=spain against=england", 1),
        ("defend", "by=spain against=england", 0),
    ],
)
def test_walsingham_changes_what_hits_in_espionage(game, choice, sides, hits):
    game.do("response by=england card=walsingham", f"event card=81 choice={choice}")
    assert game["england", "home"] == 0
    assert game.do(f"intelligence {sides} attacker-rolls=45").outcome == {"hits": hits}


@pytest.mark.parametrize(
    ("power", "offered", "absent"),
    [
        ("ottoman", ["corsair", "cavalry"], ["Rebellion", "heresy", "mercenary"]),
        ("england", ["Suppress heresy", "galleon"], ["corsair", "cavalry", "Rebellion"]),
        ("protestant", ["Rebellion", "Preach a sermon"], ["corsair", "galley"]),
    ],
)
def test_an_impulse_offers_only_that_powers_own_actions(start, power, offered, absent):
    screen = Hands(start(QUEEN, ACTION, f"impulse to={power}").campaign).screen
    assert [each for each in offered if each not in screen] == []
    assert [each for each in [*absent, "Add up CP"] if each in screen] == []


def test_influence_is_bought_with_its_own_form_and_never_only_added_up(start):
    game = start(QUEEN, ACTION, "impulse to=spain")
    with pytest.raises(Refusal):
        game.do("spend on=influence:3")
    Hands(game.campaign).type("iv<enter>3<enter>")
    assert game["spain", "influence:venice"] == 3


def test_spending_more_than_the_card_gives_is_warned_of(game):
    game.do("play card=17")  # 4 CP
    assert not game.do("sponsor kind=architect rating=2 cp=3").warnings
    assert "5 CP on a card of 4" in game.do("influence minor=venice points=2").warnings[0]
    assert not game.do("play card=21", "influence minor=venice points=5").warnings


def test_a_table_that_names_its_cards_is_asked_an_artists_name(game):
    hands = Hands(game.campaign)
    hands.type("p21<enter>earc<enter>2<enter>3<enter>Sinan<enter>")
    assert "Ottoman sponsors Sinan" in hands.screen


@pytest.mark.parametrize(("answer", "lyon"), [("", "catholic"), ("lyon", "protestant")])
def test_it_is_asked_which_keys_a_sermon_converts_and_none_stays_in_doubt(game, answer, lyon):
    game.do("impulse to=protestant", "play card=21")
    Hands(game.campaign).type(f"k44222<enter><enter>{answer}<enter>")
    assert (game["protestant", "spaces"], KEYS.religion(game.table, "lyon")) == (32, lyon)
    assert not KEYS.religion_is_in_doubt(game.table, "paris")


def test_a_counted_hand_whose_deal_is_unknown_is_flagged_until_it_is_given(start):
    game = start(QUEEN, "next to draw.deal", options=NAMED)
    hands = Hands(game.campaign)
    hands.type("<space>")
    assert "! Hand lacks" in hands.screen
    game.do("key-cards by=france cards=5")
    assert game["france", "hand"] == 5
    assert "Hand lacks" not in str(game.campaign.rules.notes(game.table))


def test_only_an_enter_that_comes_straight_after_saving_is_ignored(game, monkeypatch):
    hands = Hands(game.campaign)
    hands.type("p21<enter><enter>")
    assert "the extra Enter was ignored" in hands.screen
    hands.type("iv<enter>1<enter>")
    monkeypatch.setattr(dispatch, "monotonic", lambda: time.monotonic() + 3)
    hands.type("<enter>")
    assert hands.app.front.form.procedure.id == "play"
