"""The time played. Each expected figure is added up from the waits in its test."""

import json

import pytest

from saves.errors import SaveError
from tests.support import paths
from tracker.errors import Refusal
from tracker.views import clock


def minutes(game):
    return {faction: seconds / 60 for faction, seconds in game.shown["clock"].items() if seconds}


def played(game):
    return clock.Reading.of(game.campaign).played / 60


def rows(game, heading):
    reports = clock.Reading.of(game.campaign).reports()
    return next(report.rows for report in reports if report.columns[0] == heading)


@pytest.fixture
def impulses(start):
    """The Ottoman has the first impulse, and Spain the next."""
    return start("virgin-queen", "goto 1 action")


@pytest.fixture
def play(wall):
    """`play(game, 5, "next")` waits so many minutes before each command."""

    def play(game, *script):
        for wait, command in zip(script[::2], script[1::2], strict=True):
            wall.wait(wait)
            game.do(command)

    return play


def test_time_goes_to_whoever_is_to_act_from_the_first_entry_on(start, play):
    game = start("virgin-queen")
    play(game, 30, "goto 1 action", 4, "spain bonus +1", 16, "next", 7, "next")
    assert minutes(game) == {"ottoman": 20, "spain": 7}
    assert rows(game, "Phase") == [["Action phase", "27m", "100%"]]


def test_several_share_it_unless_the_entry_concerns_only_some(start, play):
    game = start("maria", "goto 1 prussia.movement")
    play(game, 10, "note thinking", 6, "saxony hand -1", 4, "austria hand -1")
    assert minutes(game) == {"prussia": 5 + 2, "saxony": 5 + 6 + 2}
    assert rows(game, "Player")[0][1:] == ["20m", "100%"]


def test_a_step_that_is_nobodys_counts_for_the_table(start, play):
    game = start("virgin-queen", "goto 1 negotiation")
    play(game, 12, "goto 1 action", 4, "next")
    assert minutes(game) == {"ottoman": 4}
    assert rows(game, "Power")[-1] == ["The whole table", "12m", "75%"]
    assert [row[1] for row in rows(game, "Phase")] == ["12m", "4m"]


def test_undo_and_revision_give_no_time_back(impulses, play):
    play(impulses, 5, "ottoman bonus +1", 3, "next", 2, "undo", 1, "revise 2")
    assert minutes(impulses) == {"ottoman": 9, "spain": 2}


def test_a_long_gap_and_a_clock_set_back_count_for_nothing(impulses, play, wall):
    play(impulses, 45, "note a", 46, "note b", 7 * 24 * 60, "note c", -90, "note d", 3, "note e")
    assert minutes(impulses) == {"ottoman": 48}
    for wait, shown in ((-10, 48), (30, 68), (25, 93), (1, 48)):
        wall.wait(wait)
        assert played(impulses) == shown


def test_a_pause_lasts_through_notes_and_undo_until_resume_or_a_move(impulses, play):
    play(impulses, 2, "pause", 10, "note tea", 10, "undo", 10, "resume", 3, "pause", 20, "next")
    play(impulses, 4, "next")
    assert minutes(impulses) == {"ottoman": 5, "spain": 4}


@pytest.mark.parametrize("command", ["player seat=france name=Rolf", "private by=spain text=hm"])
def test_only_a_move_ends_a_pause(impulses, play, command):
    play(impulses, 0, "pause", 0, command, 30, "next", 4, "next")
    assert minutes(impulses) == {"spain": 4}


def test_a_long_gap_counts_once_the_players_say_that_it_was_play(impulses, play, campaigns):
    play(impulses, 46, "next", 1, "note thinking")
    assert minutes(impulses) == {"spain": 1}
    assert "46m before entry 2 is not counted" in clock.about_gap(impulses.campaign)
    impulses.do("gap play")
    assert minutes(impulses) == {"ottoman": 46, "spain": 1}
    assert clock.settled(campaigns.open("game 1"))["ottoman"] == 46 * 60
    with pytest.raises(Refusal, match="on record already"):
        impulses.do("gap play")
    impulses.do("gap break")
    assert minutes(impulses) == {"spain": 1}


def test_time_goes_to_whoever_still_has_to_answer(start, play):
    game = start("maria", "note the bids begin")
    game.do(*(f"lay by={power} card=none" for power in ("prussia", "france", "pragmatic")))
    play(game, 20, "lay by=austria card=none")
    assert minutes(game) == {"austria": 20}


def test_a_battles_answers_keep_the_clock_going(start, wall, cli, campaigns):
    game = start("maria", "goto 1 prussia.combat")

    def answer(after, seat, command):
        wall.wait(after)
        ran = cli("do", "game 1", "--seat", seat, command)
        assert ran.status == 0, ran.err

    answer(5, "prussia", "begin battle attacker=friedrich:4 defender=neipperg")
    answer(25, "austria", "answer neipperg:2")
    wall.wait(20)
    assert clock.Reading.of(campaigns.open("game 1")).played == 50 * 60
    answer(0, "prussia", "call-off")
    game.do("note no battle after all")
    # Austria is asked for its troops, and then, being behind, for the first card.
    assert minutes(game) == {"prussia": 2.5, "saxony": 2.5, "austria": 25 + 20}
    assert not game.campaign.file.ongoing.path.exists()


def test_a_countdown_ends_on_time_though_the_machines_clock_goes_back(impulses, wall, campaigns):
    impulses.do("countdown 3")
    wall.wait(-60)
    wall.wait(1)
    assert clock.minutes_left(campaigns.open("game 1")) == 2
    impulses.do("note the clocks went back")
    wall.wait(2)
    assert clock.countdown(impulses.campaign).left == 0


def test_undo_redo_and_revisions_pass_over_the_clocks_entries(impulses):
    impulses.do("spain bonus +2", "pause", "undo")
    assert impulses["spain", "bonus"] == 0
    assert clock.is_paused(impulses.campaign)
    impulses.do("resume", "countdown 5", "redo")
    assert impulses["spain", "bonus"] == 2
    impulses.do("revise 2 spain bonus +1")
    assert impulses["spain", "bonus"] == 1
    assert impulses.shown["entries"] == 2
    assert clock.minutes_left(impulses.campaign) == 5


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        (["resume"], "not paused"),
        (["pause", "pause"], "paused already"),
        (["pause now"], "Nothing comes after pause"),
        (["countdown"], "suggests no length"),
        (["countdown off"], "no countdown"),
        (["countdown 181"], "1 to 180"),
        (["countdown -1"], "1 to 180"),
        (["gap play"], "no long gap"),
        (["gap"], "Choose from play or break"),
        (["countdown soon"], "whole number"),
        (["pause", "void 2"], "concerns the clock"),
        (["pause", "revise 2"], "concerns the clock"),
        (["revise 1 pause"], "can replace an entry"),
        (["amend 1 pause"], "can replace an entry"),
        (["end winner=spain", "pause"], "game is over"),
    ],
)
def test_refusals(impulses, commands, cause):
    for command in commands[:-1]:
        impulses.do(command)
    with pytest.raises(Refusal, match=cause):
        impulses.do(commands[-1])
    assert impulses.campaign.length == len(commands)


def test_a_finished_game_takes_no_time(impulses, play, wall):
    play(impulses, 5, "end winner=spain", 20, "note well played", 10, "undo 2", 1, "next")
    assert minutes(impulses) == {"ottoman": 6}


def test_the_end_follows_from_each_phases_average(start, play, wall):
    game = start("virgin-queen", "goto 1 negotiation")
    play(game, 10, "goto 1 action", 30, "note half way")
    assert clock.Reading.of(game.campaign).phrases()[0] == "40m played"
    play(game, 10, "goto 2 negotiation", 20, "goto 2 action", 20, "goto 3 action")
    wall.wait(10)  # it is 20:40, with 20 minutes of this phase and 4 turns of 45 to come
    assert clock.Reading.of(game.campaign).phrases()[0] == "1h 40m played · ends about 00:00"
    game.do("pause")
    assert clock.Reading.of(game.campaign).phrases()[0] == "1h 40m played · about 3h 20m to go"


def test_a_countdown_stops_with_a_pause_survives_a_restart_and_keeps_to_its_step(
    start, play, wall, campaigns
):
    def left():
        return clock.minutes_left(campaigns.open("game 1"))

    game = start("virgin-queen", "goto 1 negotiation", "countdown")
    assert left() == 10
    play(game, 3, "pause")
    wall.wait(60)
    assert left() == 7
    play(game, 0, "resume", 2, "next")
    assert left() == 0
    play(game, 1, "undo")
    assert left() == 4
    game.do("countdown off")
    assert left() == 0


def test_a_long_countdown_is_no_long_gap(impulses, play):
    play(impulses, 0, "countdown 60", 70, "next")
    assert minutes(impulses) == {"ottoman": 70}


def test_reopening_keeps_the_clock(impulses, play, campaigns):
    play(impulses, 5, "countdown 9", 2, "pause")
    reopened = campaigns.open("game 1")
    assert reopened.ledger.clock == impulses.campaign.ledger.clock
    assert clock.minutes_left(reopened) == 7


def test_an_edited_time_is_passed_over_and_an_edited_countdown_is_damage(impulses, play, campaigns):
    play(impulses, 1, "note a", 2, "note b", 4, "note c", 8, "countdown 5")
    path = impulses.campaign.path
    path.write_text(path.read_text().replace(impulses.campaign.ledger.entry(3).time, "teatime"))
    assert clock.settled(campaigns.open("game 1"))["ottoman"] == (1 + 8) * 60
    path.write_text(path.read_text().replace('"minutes":5', f'"minutes":{10**400}'))
    with pytest.raises(SaveError, match="entry 5 is for the clock"):
        campaigns.open("game 1")


def test_a_campaign_from_the_first_release_gets_the_suggested_countdown(campaigns):
    fixtures = paths.FIXTURES.glob("**/*virgin*.json")
    old = next(path for path in sorted(fixtures) if json.loads(path.read_bytes()).get("entries"))
    campaign = campaigns.open(campaigns.bring_in(str(old), "old"))
    campaign.do(f"goto {campaign.view.turn} negotiation")
    assert campaign.do("countdown").text == "Countdown of 10 minutes"


def test_show_and_the_report_have_the_times(start, play, cli, home):
    game = start("virgin-queen", "goto 1 action", people={"spain": "<b>"})
    play(game, 15, "next", 45, "countdown 3")
    assert "Clock: 1h 00m played · 3 min left on the countdown" in cli("show", "game 1").out
    cli("export", "game 1", "report.html")
    page = (home / "report.html").read_text()
    assert "<td>&lt;b&gt;</td><td>45m</td><td>75%</td>" in page
    assert page.count("<th>Share</th>") == 1
