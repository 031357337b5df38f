"""Dice that were seen are on record: the same roll gets them again, and any other skips them."""

from hashlib import sha256

import pytest

from screens.shell.forms import launch
from tracker.corrections.editing import OpenedEntry
from tracker.errors import Refusal, Unrolled
from tracker.forms.battle_form import BattleForm
from tracker.forms.correction_form import BattleCorrectionForm
from tracker.forms.procedure_form import ProcedureForm
from tracker.forms.roster_form import RosterForm
from tracker.rules.general import procedures

SPAIN = "field by=spain against=france attacker=4 defender=2"  # 4 dice against 3
FIELDS = {"by": "spain", "against": "france", "attacker": "4", "defender": "2"}
ENGLAND = "field by=england against=france attacker=4 defender=2"


def die(number):
    """As docs/formats.md gives it, for seed 1."""
    return int(sha256(f"1:{number}".encode()).hexdigest(), 16) % 6 + 1


def dice(*span):
    return [die(number) for number in range(*span)]


def rolled(entry):
    return [face for _, faces in entry.dice for face in faces]


def form_for(campaign, command, kind=BattleForm):
    call = campaign.parse(command)
    return kind(call.procedure, campaign, dict(call.texts))


def shown(form):
    return [face for throw in form.preview().narration.throws for face in throw.untyped]


def look(campaign, command, kind=BattleForm):
    """Lets the app roll in a form, and leaves it."""
    form = form_for(campaign, command, kind)
    form.finish()
    return shown(form)


def test_another_roll_skips_them_and_the_same_roll_still_gets_them(start, campaigns):
    assert look(start("virgin-queen").campaign, SPAIN) == dice(7)
    campaign = campaigns.open("game 1")
    other = campaign.do(ENGLAND)
    assert rolled(other) == dice(7, 14)
    assert "The app does not reuse 7 dice that it showed for another roll." in other.working
    assert rolled(campaign.do(SPAIN)) == dice(7)
    assert rolled(campaign.do(SPAIN)) == dice(14, 21)
    assert not campaigns.store.ongoing("game 1").exists()


def test_escape_in_the_app_leaves_them_on_record(start, seat):
    game = start("virgin-queen")
    hands = seat()
    hands.call(lambda: launch.open_procedure(hands.app, procedures(game.table)["field"], FIELDS))
    for _ in range(5):
        assert not hands.app.play.campaign.seen_dice
        hands.type("<enter>")
        if hands.app.screen.form.roll_limit:
            break
    assert shown(hands.app.screen.form) == dice(7)
    hands.type("<escape>")
    assert rolled(game.do(ENGLAND)) == dice(7, 14)


def test_a_small_change_buys_no_new_dice(start):
    campaign = start("virgin-queen").campaign
    look(campaign, SPAIN)
    campaign.do(ENGLAND)
    larger = "field by=spain against=ottoman attacker=5 defender=2"
    assert look(campaign, larger) == [*dice(7), die(14)]
    smaller = campaign.do("field by=spain attacker=2 defender=2")
    assert rolled(smaller) == dice(5)
    assert "Not used: 3 dice that the app had rolled for this." in smaller.working
    assert rolled(campaign.do(SPAIN)) == dice(15, 22)


def test_table_dice_in_place_of_seen_ones_are_told_and_a_revision_keeps_that(start):
    game = start("virgin-queen", "spain hand +1")
    look(game.campaign, SPAIN)
    game.do(f"{SPAIN} attacker-rolls=6666 defender-rolls=111", "revise 1")
    assert (
        "Not used: 7 dice that the app had rolled for this."
        in game.campaign.ledger.entry(2).working
    )
    assert rolled(game.do(SPAIN)) == dice(7, 14)


def test_a_preview_shows_only_dice_that_are_on_record(start):
    form = form_for(start("virgin-queen").campaign, SPAIN)
    form.finish()
    form.texts["by"] = "england"
    assert isinstance(form.preview().stop, Unrolled)


def test_terminals_with_one_form_show_the_same_dice(start, campaigns):
    game = start("virgin-queen")
    here = form_for(game.campaign, SPAIN)
    there = form_for(campaigns.open("game 1"), SPAIN)
    look(campaigns.open("game 1"), ENGLAND)
    here.finish()
    there.source.refresh()
    there.roll_limit = here.roll_limit
    assert shown(here) == shown(there) == dice(7, 14)


def test_each_undone_roll_keeps_its_own_dice(start):
    game = start("virgin-queen", SPAIN, SPAIN, "undo 2")
    assert rolled(game.do(ENGLAND)) == dice(14, 21)
    assert rolled(game.do(SPAIN)) == dice(7)
    assert rolled(game.do("undo", "redo", SPAIN)) == dice(7, 14)


def test_a_redo_does_not_free_dice_that_were_seen_since(start):
    game = start("virgin-queen", SPAIN, "undo")
    look(game.campaign, "field by=spain attacker=6 defender=2")
    assert rolled(game.do("redo", SPAIN)) == dice(9, 16)


def test_each_round_of_a_battle_goes_on_record(start):
    game = start("conquest")
    battle = "land by=red against=blue attacker=infantry:9 defender=infantry:9"
    form = form_for(game.campaign, battle)
    while len(form.rounds) < 2:
        form.finish()
    seen = shown(form)
    assert len(seen) == 12  # three a side, in each round
    other = game.do(battle.replace("by=red", "by=green"))
    assert other.dice_numbers[0] == 12
    assert rolled(game.do(battle))[:12] == seen


@pytest.mark.parametrize(
    ("command", "kind"), [("council by=england", ProcedureForm), ("councils", RosterForm)]
)
def test_plain_forms_and_rosters_keep_the_record_too(start, command, kind):
    campaign = start("conquistador").campaign
    seen = look(campaign, command, kind)
    assert seen == dice(len(seen)) != []
    assert look(campaign, "spanish-naval by=france", ProcedureForm) == [die(len(seen))]


def test_a_refusal_that_tells_of_a_die_puts_it_on_record(start):
    game = start("conquistador")
    with pytest.raises(Refusal, match="a roll of 2"):
        game.do("council by=england")
    assert [each.numbers[0] for each in game.campaign.seen_dice] == [0]


def test_a_watcher_cannot_look_at_the_next_dice(start):
    campaign = start("virgin-queen").campaign
    campaign.sit(watch=True)
    with pytest.raises(Refusal, match="watching"):
        look(campaign, SPAIN)


def test_an_amend_keeps_its_dice_and_takes_the_next(start):
    game = start("virgin-queen", SPAIN)
    game.do("amend 1 field by=spain attacker=14 defender=2")
    (_, attack), (_, defence) = game.campaign.ledger.entry(1).dice
    assert [*attack[:4], *defence] == dice(7)
    assert list(attack[4:]) == dice(7, 17)
    assert rolled(game.do(ENGLAND)) == dice(17, 24)


@pytest.mark.parametrize("verb", ["revise", "insert"])
def test_a_previewed_correction_has_the_dice_that_the_roll_would_get_anywhere(start, cli, verb):
    game = start("virgin-queen", "note one", "note two")
    assert cli("do 'game 1' --preview", f"{verb} 1 {SPAIN}").status == 0
    assert "does not reuse 7 dice" in " ".join(game.do(ENGLAND).working)
    versions = game.do(f"{verb} 2 {SPAIN}").revised
    assert rolled(versions[0]) == dice(7)
    assert rolled(game.do("undo", SPAIN)) == dice(7)


def test_dice_that_a_preview_adds_to_a_throw_go_on_record(start, seat):
    game = start("virgin-queen", SPAIN)
    seat().type(":revise 1 field attacker=6 defender=2 by=spain<enter><escape>")
    assert rolled(game.do(ENGLAND)) == dice(9, 16)
    game.do("revise 1 field attacker=6 defender=2 by=spain")
    assert rolled(game.campaign.ledger.entry(1))[4:6] == dice(7, 9)
    assert not game.campaign.seen_dice


def test_the_form_of_an_old_entry_shows_new_dice_only_on_record(start):
    campaign = start("virgin-queen", SPAIN).campaign
    form = BattleCorrectionForm(campaign, OpenedEntry(campaign, 1))
    form.texts["attacker"] = "6"
    assert isinstance(form.preview().stop, Unrolled)
    form.finish()
    assert shown(form)[4:6] == dice(7, 9)
    assert [each.numbers for each in campaign.seen_dice] == [[7, 8]]


@pytest.mark.parametrize("verb", ["revise", "insert"])
def test_a_refused_correction_that_tells_of_a_die_puts_it_on_record(start, verb):
    game = start("conquistador", "note one")
    with pytest.raises(Refusal, match="a roll of 2"):
        game.do(f"{verb} 1 council by=england")
    assert [each.numbers[0] for each in game.campaign.seen_dice] == [0]
