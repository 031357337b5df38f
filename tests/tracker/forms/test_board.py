"""The board that each rule fills in, and the questions that drive it."""

import random

import pytest

from tests.support.answering import answer, form_of
from tests.support.asking import opening
from tracker.catalog.opening import game_ids
from tracker.forces.writing import listed
from tracker.rules.general import procedures

QUEEN = "virgin-queen"


def shared_battle_screen(source, procedure, **texts):
    return form_of(source, procedure, **texts).scene().board


def units(side):
    return {unit.name: (unit.count, unit.lost) for unit in side.units}


def test_a_board_has_one_force_before_the_other_is_given():
    board = shared_battle_screen(QUEEN, "field", by="spain", attacker="4l1")
    assert (board.attacker.title, board.defender.title) == ("Spain attacks", "Ottoman defends")
    assert units(board.attacker) == {"Infantry": (4, 0), "Leader": (1, 0)}


def test_dice_that_are_partly_typed_show_their_hits_and_the_losses_so_far():
    form = form_of(QUEEN, "field", by="spain", against="protestant")
    answer(form, "4l1", "2", "15162")
    form.write("64")
    scene = form.scene()
    attack, defence = scene.board.rolls.values()
    assert [die.is_hit for die in attack.dice] == [False, True, False, True, False]
    assert (defence.why, defence.faces, defence.due) == ("2 for units + 1 defending", [6, 4], 1)
    assert (scene.is_partial, scene.board.verdict, form.remark()) == (True, "", "")
    assert scene.board.to_do == ["Spain removes 1 infantry.", "Protestant removes 2 infantry."]


def test_a_half_typed_card_leaves_the_others_on_the_board():
    board = shared_battle_screen(
        "maria", "battle", attacker="ne2", defender="fr3sc1", cards="10531"
    )
    assert (board.attacker.cards, board.defender.cards) == (["10"], ["5", "3"])
    assert (board.duel.score, board.duel.to_play) == (0, "attacker")


def test_the_apps_dice_reach_the_board_only_when_they_are_asked_for():
    form = form_of(QUEEN, "field")
    answer(form, "4", "2", None)
    assert [roll.due for roll in form.scene().board.rolls.values()] == [4, 3]
    answer(form, None)
    assert [roll.due for roll in form.scene().board.rolls.values()] == [0, 0]


@pytest.mark.parametrize(
    ("game", "command", "verdict", "to_do"),
    [
        (
            "maria",
            "battle attacker=ne2 defender=fr3sc1 cards=10,5,3,7,4",
            "Austria wins by 3, for 1 VP.",
            [
                "Friedrich retreats 3 cities.",
                "Schwerin is removed.",
                "Prussia loses 3 troops.",
                "Move 1 Austrian marker to the battle boxes.",
            ],
        ),
        (
            "maria",
            "battle attacker=fr8 defender=ka6 margin=7",
            "Prussia wins by 7, for 2 VP.",
            [
                "Karl is removed.",
                "Austria loses 6 troops.",
                "Move 2 Prussian markers to the battle boxes.",
            ],
        ),
        (
            QUEEN,
            "field by=spain against=france attacker=3c2 defender=4 attacker-hits=1 "
            "defender-hits=2 attacker-losses=i1c1",
            "France wins.",
            [
                "Spain removes 1 infantry and 1 cavalry.",
                "France removes 1 infantry.",
                "Spain retreats.",
            ],
        ),
        (
            QUEEN,
            "naval attacker=g6 defender=g2c2 where=med attacker-hits=5 defender-hits=0",
            "The attacker wins.",
            ["The defender removes 2 galleys and 1 corsair.", "The defender withdraws."],
        ),
        (
            QUEEN,
            "piracy by=ottoman against=spain attacker=c3 defender=1 ports=2 defender-hits=1 "
            "attacker-hits=2 awards=vp1+ship1",
            "Ottoman wins 2 awards.",
            ["Ottoman removes 1 corsair.", "Ottoman gains 1 VP.", "Spain removes 1 ship."],
        ),
        (
            "conquest",
            "land by=red against=blue attacker=3 defender=4 attacker-hits=1/2 defender-hits=1/0 "
            "retreat=defender",
            "Red wins.",
            ["Blue removes 2 infantry.", "Blue retreats.", "Blue gains 2 chaos."],
        ),
        (
            "conquistador",
            "land attacker=s4 defender=s2 die=6",
            "The result is A1/2 D1/4.",
            [
                "The attacker removes 2 soldiers.",
                "The defender removes 1 soldier.",
                "The defender retreats a hex.",
                "Two colonists may be lost for one soldier.",
            ],
        ),
    ],
)
def test_what_to_do_is_kept_after_the_entry_is_saved(start, game, command, verdict, to_do):
    played = start(game, command)
    assert (played.campaign.board.verdict, played.campaign.board.to_do) == (verdict, to_do)
    played.do("undo")
    assert played.campaign.board is None


def test_a_log_line_has_the_retreat_before_the_losses(start):
    entry = start("maria").do("battle attacker=ne2 defender=fr3sc1 cards=10,5,3,7,4")
    assert entry.text.startswith("Neipperg beats Friedrich by 3, 1 VP. Friedrich retreats 3. ")


def test_rounds_keep_their_survivors():
    form = form_of("conquest", "land")
    form.go_to("attacker")
    answer(form, "3c1", "4", "icb", "ibb", None)
    form.write("i")
    board = form.scene().board
    assert [(each.hits, each.left) for each in board.rounds] == [
        ((2, 1), ("2 infantry and 1 cavalry", "2 infantry"))
    ]
    infantry = board.defender.units[0]
    assert (board.round, infantry.lost_earlier, infantry.lost, infantry.left) == (2, 2, 1, 1)


def test_a_battle_that_the_app_fought_through_lists_all_its_losses(start):
    game = start("conquest")
    outcome = game.do("land by=red against=blue attacker=9 defender=9").outcome
    for side in game.campaign.board.sides:
        lost = 9 - outcome[f"{side.role}_left"]["infantry"]
        assert side.removal == f"{side.name} removes {lost} infantry."


def test_a_column_is_marked_before_its_die_and_its_cell_is_a_question():
    form = form_of("conquistador", "naval", attacker="k3", defender="v3")
    lookup = form.scene().board.lookup
    assert (lookup.column, lookup.row) == ("2-1", None)
    form.go_to("die")
    answer(form, "4")
    assert form.question().label == "Naval results (die 4, odds 2-1)"
    form.write("x")
    form.enter()
    assert "A result is written as" in form.alarm
    answer(form, "d2")
    board = form.scene().board
    assert (board.lookup.row, board.to_do) == ("4", ["The defender removes 2 caravels."])


def test_each_question_names_who_owes_it(start):
    form = form_of(start(QUEEN).campaign, "field", by="spain", against="france")
    asked = []
    for text in ("2c1", "2", "111", "166", None):
        asked.append((form.question().label, form.question().owed_by))
        is_ready = answer(form, text)
    assert is_ready
    assert asked == [
        ("Attacker", "spain"),
        ("Defender", "france"),
        ("Spain's dice", "spain"),
        ("France's dice", "france"),
        ("Spain gives up", "spain"),
    ]
    form.go_to("foreign")
    assert form.question().owed_by is None


def test_a_card_is_owed_by_the_side_that_has_the_play(start):
    form = form_of(start("maria").campaign, "battle", attacker="ne2", defender="fr3sc1")
    owed = []
    for cards in ("", "10", "105", "1053"):
        form.write(cards)
        owed.append(form.question().owed_by)
    assert owed == ["austria", "prussia", "prussia", "austria"]


def test_one_side_switches_to_hits_and_back_with_nothing_lost():
    form = form_of(QUEEN, "field", attacker="4", defender="2")
    form.write("15")
    form.switch()
    assert (form.question().label, form.question().field.text) == ("Attacker's hits", "")
    answer(form, "3")
    assert (form.question().label, form.question().other_way) == ("Defender's dice", "hits")
    form.move(-1)
    assert form.question().field.text == "3"
    form.switch()
    assert (form.question().field.text, form.call().texts.get("attacker-hits")) == ("15", None)


def test_a_side_that_gives_hits_does_so_in_the_next_round():
    form = form_of("conquest", "land", attacker="5", defender="5")
    form.go_to("attacker-rolls")
    form.switch()
    answer(form, "1", "bbb", None)
    assert (form.scene().board.round, form.question().label) == (2, "Attacker's hits")


def test_naming_another_general_seals_the_sheets_again(start):
    game = start("maria", "prussia friedrich =7", "austria karl =6", "prussia leopold =5")
    form = form_of(game.campaign, "battle")
    answer(form, "fr", "ka")
    assert units(form.scene().board.attacker) == {"Friedrich": (7, 0)}
    while form.key != "attacker":
        form.move(1)
    form.write("le")
    assert units(form.scene().board.attacker) == {"Leopold": (None, 0)}


@pytest.mark.parametrize(
    ("noun", "nouns"), [("galley", "galleys"), ("mercenary", "mercenaries"), ("bowman", "bowmen")]
)
def test_a_users_units_have_plurals(noun, nouns):
    assert listed({noun: 2, "cavalry": 3}, {}) == f"2 {nouns} and 3 cavalry"


BATTLES = [
    (game, each.id)
    for game in game_ids()
    for each in procedures(opening(game)).values()
    if each.battle
]
ANSWERS = ["", "", "1", "2", "3", "56", "615", "4l1", "g2", "k2", "s3", "ic", "icb", "at", "x"]


@pytest.mark.parametrize(("game", "procedure"), BATTLES)
def test_any_answers_leave_a_board_that_can_be_true(game, procedure):
    rng = random.Random(procedure)
    answers = ["ka4", "fr3sc1", "105", "1", ""] if game == "maria" else ANSWERS
    for _ in range(8):
        form = form_of(game, procedure)
        for _ in range(25):
            form.write(rng.choice(answers))
            rng.choice([form.enter] * 5 + [form.switch, lambda form=form: form.move(-1)])()
            assert form.question().label
            for side in form.scene().board.sides:
                assert all(unit.left >= 0 for unit in side.units)
                assert side.roll is None or side.roll.due >= 0
            task = form.odds_task()
            if task and (shares := task.run().shares):
                assert sum(share.chance for share in shares) == pytest.approx(1)
