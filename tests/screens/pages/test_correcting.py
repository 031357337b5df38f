"""Correcting an entry from the log. Expected figures are worked from the rules."""

from threading import Event

import pytest

from screens.pages.log import planner
from tests.conftest import Played
from tests.support.driving import Hands
from tracker.campaigns import backups
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.corrections import engine
from tracker.corrections.editing import OpenedEntry
from tracker.forms.correction_form import CORRECTION_FORMS
from tracker.forms.procedure_form import ProcedureForm
from tracker.views import log

CARRACKS = "buy by=england units=carrack:3", "next turn", "next turn"
FIELD = "field by=spain against=france attacker=4 defender=2"
LAND = "land by=red against=blue attacker=infantry:4 defender=infantry:2"
COUNCILS = (  # the cells are made up: taxes are 10 on a 1, and 20 on a 2
    "cells table=taxes values=10,10,10,10,20,20,20,20",
    "cells table=colonists row=1 values=3,3,3,3",
    "cells table=event-grid row=1 column=1 values=" + ",".join(["middle-class"] * 24),
    "councils england=12 france=12",
)


def at_entry(campaign, number):
    hands = Hands(campaign)
    hands.type("l<home>" + "<down>" * (number - 1))
    return hands


def prose(hands):
    return " ".join(hands.screen.replace("│", " ").split())


def dice_of(game, number):
    return [roll.shown for roll in log.line(game.campaign, number).entry.rolls]


MENDS = {
    "a track": ("conquest", "red talents -20", "e25", "red talents -25"),
    "a sign": ("conquest", "red talents -20", "e+20", "red talents +20"),
    "a note": ("maria", "note lunch at 1", "e<backspace>2", "note lunch at 2"),
    "a purchase": (
        "conquistador",
        "buy units=carrack:3+caravel:1",
        "e<left>2",
        ("carrack:3", "carrack:2"),
    ),
    "recruits": ("conquest", "recruit by=red units=infantry:3+galley:1", "e<home>4", (":3", ":4")),
    "a bid": ("maria", "recruit by=france troops=3", "e2", ("3", "2")),
    "a duel": (
        "maria",
        "battle attacker=moritz:7 defender=george:6+cumberland:4 cards=9,10,7,4",
        "e<enter><enter>6",
        ("7,4", "7,6"),
    ),
    "a die": (
        "virgin-queen",
        f"{FIELD} attacker-rolls=1,5,1,6 defender-rolls=6,4,1",
        "e<enter><enter><left>5",
        ("1,6", "5,6"),
    ),
    "a round": (
        "conquest",
        f"{LAND} attacker-hits=1/1 defender-hits=0/1",
        "e<enter><enter><enter><left>1",
        ("0/1", "1/1"),
    ),
    "an odds table": (
        "conquistador",
        "land by=england against=france attacker=soldier:4 defender=soldier:2 die=3",
        "e<enter><enter>6",
        ("=3", "=6"),
    ),
}


@pytest.mark.parametrize("name", MENDS)
def test_one_figure_takes_ten_keys_at_most(start, name):
    """It comes to the same as if the entry had been right in the first place."""
    game_id, wrong, keys, right = MENDS[name]
    right = right if isinstance(right, str) else wrong.replace(*right)
    game = start(game_id, wrong, "note later")
    as_meant = start(game_id, right, "note later")
    hands = at_entry(game.campaign, 1)
    assert hands.type(keys + "<enter><enter>") <= 10
    assert game.table.state == as_meant.table.state
    assert log.line(game.campaign, 1).text == log.line(as_meant.campaign, 1).text
    assert log.line(game.campaign, 1).entry.working == log.line(as_meant.campaign, 1).entry.working
    assert (game.campaign.length, hands.cursor.split()[2]) == (3, "1")


@pytest.mark.parametrize("game_id", opening.game_ids())
def test_each_form_opens_on_what_its_entry_did(game_id):
    campaign = Campaigns.demo(game_id)
    campaign.sit(reveal=True)
    for number in range(1, campaign.length + 1):
        mending = OpenedEntry(campaign, number)
        if mending.procedure:
            form = CORRECTION_FORMS[ProcedureForm](campaign, mending)
            form.unsealed = True
            assert form.preview().narration.text == mending.entry.text


@pytest.mark.parametrize(
    ("keys", "units"),
    [
        ("<right>, 1 galleon", "3 carracks and 1 caravel, 1 galleon"),
        ("<home><left>k2", "k2"),
        ("10", "3 carracks and 10 caravel"),
        ("<left>2<right>big ", "2 big carracks and 1 caravel"),
    ],
)
def test_a_field_can_still_be_added_to_or_typed_anew(start, keys, units):
    hands = at_entry(start("conquistador", "buy units=carrack:3+caravel:1").campaign, 1)
    hands.type("e" + keys)
    assert hands.app.front.form.texts["units"] == units


def test_the_form_and_its_preview(start, snapshot):
    game = start("conquistador", *CARRACKS)
    before = game["england", "treasury"]
    hands = at_entry(game.campaign, 1)
    hands.type("e2")
    assert "England carrack" in hands.screen and "0 → 2" in hands.screen
    snapshot(hands, "mending")
    hands.type("<enter>")
    assert "England gains 12 ducats" in hands.screen  # its price of 8, and two turns' upkeep of 2
    snapshot(hands, "revision")
    assert game.campaign.length == 3
    hands.type("<enter>")
    assert "At the table: England gains 12 ducats" in hands.screen
    assert game["england", "treasury"] == before + 12
    hands.type("u")
    assert game["england", "treasury"] == before


def test_an_entry_is_removed_and_brought_back(start):
    game = start("conquistador", *CARRACKS)
    before = game["england", "treasury"]
    hands = at_entry(game.campaign, 1)
    hands.type("xnxy")
    assert game["england", "treasury"] == before + 36
    assert "removed by 4" in hands.cursor
    hands.type("e<enter><enter>")
    assert game["england", "treasury"] == before


@pytest.mark.parametrize(
    ("keys", "typed", "more", "command"),
    [
        ("<home>e2", "2 carracks", "<backspace>1", "buy by=england units=carrack:1"),
        ("e7", "treasury: 7", "0", "england treasury +70"),
        ("E0", "england treasury +50", "0", "england treasury +500"),
        (":revise 2 france treasury +6", "revise 2 france treasury +6", "0", "france treasury +60"),
    ],
)
def test_escape_leads_back_to_what_was_typed(start, keys, typed, more, command):
    game = start("conquistador", CARRACKS[0], "england treasury +5")
    hands = Hands(game.campaign)
    hands.type(f"l{keys}<enter>")
    assert "Change this at the table" in hands.screen
    hands.type("<escape>")
    assert typed in hands.screen
    assert game.campaign.length == 2
    hands.type(f"{more}<enter><enter>")
    assert log.line(game.campaign, 3).command.endswith(command)


def test_a_refusal_keeps_the_editor_open(start):
    game = start("conquest", "red talents -20")
    hands = at_entry(game.campaign, 1)
    hands.type("e200<enter>")
    assert "120 short" in prose(hands)
    hands.type("<backspace><backspace><enter><enter>")
    assert game["red", "talents"] == 78


def test_a_move_gets_its_command_line(start):
    game = start("maria", "goto 2")
    hands = at_entry(game.campaign, 1)
    hands.type("e<backspace>3<enter><enter>")
    assert game.table.turn == 3


def test_an_undone_entry_and_a_watcher_are_refused(start, seat):
    hands = at_entry(start("maria", "note one", "note two", "undo").campaign, 2)
    watcher = seat(watch=True)
    watcher.type("l<home>")
    for key in "eEx":
        hands.type(key)
        watcher.type(key)
        assert "has been undone" in hands.screen
        assert "You are watching" in watcher.screen


def test_mending_leaves_a_half_typed_form_alone(start):
    game = start("conquistador", CARRACKS[0])
    hands = Hands(game.campaign)
    hands.type("fcaravel<escape>le2<escape><escape>f")
    assert "caravel" in hands.screen.splitlines()[4]


# Dice


def test_the_apps_dice_are_kept_and_a_missing_one_is_typed(start):
    game = start("virgin-queen", FIELD)
    attack, defence = dice_of(game, 1)
    hands = at_entry(game.campaign, 1)
    hands.type("e5<enter><enter>")
    assert "short of 1 die" in hands.screen
    hands.type("d1 2<enter>")
    assert "Type 1 die, not 2" in hands.screen
    hands.type("<backspace><backspace><backspace>9<enter>")
    assert 'no die "9"' in hands.screen
    hands.type("<backspace>6<enter>")
    assert "short of" not in hands.screen
    hands.type("<enter>")
    assert dice_of(game, 1) == [(*attack, 6), defence]


def test_a_missing_die_is_rolled_as_the_form_showed_it(start):
    game = start("virgin-queen", f"{FIELD} attacker-rolls=1,5,1,6 defender-rolls=6,4,1")
    hands = at_entry(game.campaign, 1)
    hands.type("e5<enter>")
    shown = [roll.shown for roll in hands.app.front.form.preview().narration.rolls]
    hands.type("<enter><enter>")
    assert dice_of(game, 1) == shown
    assert (shown[0][:4], len(shown[0]), shown[1]) == ((1, 5, 1, 6), 5, (6, 4, 1))


def test_a_battle_that_now_lasts_longer_asks_for_another_round(start):
    game = start("conquest", f"{LAND} attacker-hits=1/1 defender-hits=0/1")
    hands = at_entry(game.campaign, 1)
    hands.type("e<enter><enter>0<enter>")
    assert game.campaign.length == 1
    assert "Does anyone retreat?" in hands.screen
    hands.type("<enter>1<enter>0<enter><enter>")
    assert "attacker-hits=1/0/1 defender-hits=0/1/0" in log.line(game.campaign, 1).command
    assert game["blue", "chaos"] == 2


def test_a_roster_opens_with_its_rows(start):
    game = start("conquistador", *COUNCILS, players=2)
    before = game["france", "treasury"]
    hands = at_entry(game.campaign, 4)
    assert hands.type("e<down>22<enter><enter>") <= 10
    assert game["france", "treasury"] == before + 10


# Other terminals


def test_the_preview_follows_another_terminals_entry(start, campaigns):
    game = start("conquistador", *CARRACKS)
    hands = at_entry(game.campaign, 1)
    hands.type("e2<enter>")
    campaigns.open("game 1").do("next turn")
    hands.type("<enter>")
    assert "another terminal was first" in hands.screen
    assert "England gains 14 ducats" in hands.screen
    hands.type("<enter>")
    assert (game.campaign.length, game["england", "carrack"]) == (5, 2)


@pytest.mark.parametrize("keys", ["x", "e2<enter>", "e2"])
def test_no_other_entry_is_mended_after_a_restore(start, campaigns, keys):
    hands = at_entry(start("conquistador", *CARRACKS).campaign, 1)
    hands.type(keys)
    backups.restore(campaigns.store, "game 1", "start")
    campaigns.open("game 1").do("note anew")
    hands.poll()
    assert hands.cursor.split()[:5] == ["▶", "T1", "1", "Note:", "anew"]


def test_a_held_lock_makes_it_wait(start, campaigns):
    game = start("conquistador", *CARRACKS)
    hands = at_entry(game.campaign, 1)
    with campaigns.store.lock("game 1"):
        hands.type("e2<enter><enter><enter>")
        assert "WAITING" in hands.screen
    hands.poll()
    assert Played(campaigns.open("game 1"))["england", "carrack"] == 2
    assert (game.campaign.length, hands.cursor.split()[:3]) == (4, ["▶", "T1", "1"])


# A long one


@pytest.fixture
def held_up(monkeypatch):
    """Any revision goes to a worker, which stops after one entry until `go_on` is set."""
    reached, go_on, ended = Event(), Event(), Event()
    plan = engine.plan

    def slow_plan(sitting, command, progress):
        def advance(done, total):
            progress(done, total)
            if done == 1:
                reached.set()
                assert go_on.wait(30)
            slow_plan.done = done

        try:
            return plan(sitting, command, advance)
        finally:
            ended.set()

    monkeypatch.setattr(planner, "SHORT", 0)
    monkeypatch.setattr(engine, "plan", slow_plan)
    slow_plan.reached, slow_plan.go_on, slow_plan.ended = reached, go_on, ended
    return slow_plan


@pytest.mark.parametrize("calls_off", [False, True])
def test_a_long_one_shows_progress_and_can_be_called_off(start, held_up, calls_off):
    game = start("conquistador", *CARRACKS)
    hands = at_entry(game.campaign, 1)
    hands._is_working = lambda: False  # so that keys go in while it works
    hands.type("x")
    assert held_up.reached.wait(30)
    hands.type("<enter>")
    assert "1 of 3 entries" in hands.screen
    assert "still being calculated" in hands.screen
    if calls_off:
        hands.type("<escape>")
    held_up.go_on.set()
    assert held_up.ended.wait(30)  # a cancelled worker counts as finished before its thread is
    del hands._is_working
    assert ("England gains 36 ducats" in hands.screen + hands.screen) != calls_off
    assert (held_up.done, game.campaign.length) == (1 if calls_off else 3, 3)


# Printed cells


@pytest.mark.parametrize(
    ("answer", "gain"), [("y<enter>", 5), ("n:backdate 5<enter><enter>", 5), ("n", 0)]
)
def test_correcting_a_cell_offers_to_revise_what_read_it(start, answer, gain):
    game = start("conquistador", *COUNCILS, players=2)
    before = game["england", "treasury"]
    hands = Hands(game.campaign)
    hands.type(":cells table=taxes row=1 column=C values=15<enter>")
    assert "Work out earlier entries again" in hands.screen
    hands.type(answer)
    assert game["england", "treasury"] == before + gain
    assert "t all tracks" in hands.screen


@pytest.mark.parametrize("later", [[], ["cells table=taxes row=4 column=B values=40"]])
def test_a_cell_that_is_now_needed_is_asked_for_once(start, later):
    game = start("conquistador", *COUNCILS, *later, players=2)
    before = game["france", "treasury"]
    hands = at_entry(game.campaign, 4)
    hands.type("e<down>42<enter>")
    if not later:
        assert "monarch B on a roll of 4" in hands.screen
        hands.type("40<enter><enter>")
    hands.type("<enter>")
    assert game["france", "treasury"] == before + 30


# Secrets


def test_a_seat_cannot_open_anothers_secret(start, seat):
    start("maria", "austria karl =6")
    hands = seat("prussia")
    for keys in ("le", "E", "x", "<escape>:revise 1 note x<enter>"):
        hands.type(keys)
        assert ("consent" if "x" in keys else "another player's secret") in hands.screen
        assert "Karl" not in hands.screen


def test_a_seat_learns_no_secret_by_trying_a_command(start, seat):
    screens = []
    game = start("maria", "note one", "note two")
    for troops in (3, 7):
        game.do(f"revise 1 austria karl ={troops}")
        hands = seat("prussia")
        hands.type(":revise 2 battle attacker=friedrich:5 defender=karl<enter>")
        screens.append(hands.screen)
    assert "secret" in screens[0]
    assert screens[0] == screens[1]


def test_a_seats_form_shows_no_secret_and_reveals_none(start, seat):
    game = start("maria", "austria karl =7", "battle attacker=friedrich:5 defender=traun:2")
    hands = seat("prussia")
    hands.type("le<enter><ctrl+u>karl<enter>")
    assert "needs the consent of Maria Theresa" in prose(hands)
    assert "Karl 7" not in prose(hands)
    assert game.campaign.refresh() is False


@pytest.mark.parametrize("leaving", ["<escape>", "5<enter><enter>"])
def test_the_shared_screen_peeks_to_mend_a_secret(start, leaving):
    game = start("maria", "austria karl =6")
    hands = Hands(game.campaign)
    hands.type("le")
    assert "Karl" not in hands.screen
    hands.type("y")
    assert "=6" in hands.screen
    hands.type(leaving)
    assert game["austria", "karl"] == (6 if leaving == "<escape>" else 5)
    assert "Karl" not in hands.screen


def test_a_typo_in_an_amount_is_told_in_the_prompt_s_own_terms(start):
    game = start("maria", "prussia hand -2")
    hands = Hands(game.campaign)
    hands.type("le3x<enter>")
    assert "✗ Type the change, as in -2." in hands.screen
    hands.type("<backspace><enter>")
    assert "Prussia hand -3" in hands.screen
