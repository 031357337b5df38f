"""Several terminals on one campaign, and what each may see."""

import errno
import random

import pytest

from tests.support.driving import Hands
from tracker.commands import language
from tracker.errors import Refusal


def test_a_half_typed_form_survives_anothers_entry(start, seat):
    game, hands = start("maria"), seat()
    hands.type("bka8<enter>mo")
    game.do("note from across the table")
    hands.poll()
    assert hands.app.play.campaign.length == 1
    hands.type("2<enter><enter>")
    game.campaign.refresh()
    assert (game["france", "troops"], game.shown["entries"]) == (24, 2)


@pytest.mark.parametrize("has_polled", [False, True])
def test_a_form_is_not_applied_to_what_its_player_has_not_seen(start, seat, has_polled):
    """Its battle takes Karl's troops from the sheet, which another terminal changes."""
    game = start("maria", "austria karl =6")
    hands = seat()
    hands.type("bka<enter>mo2<enter>y")
    game.do("austria karl =3")
    if has_polled:
        hands.poll()
    hands.type("<enter>")
    game.campaign.refresh()
    if not has_polled:
        assert "another terminal was first" in hands.screen
        assert game.campaign.length == 2
        hands.type("<enter>")
        game.campaign.refresh()
    assert "Karl 3" in "".join(game.campaign.ledger.document.entry(3).working)


@pytest.mark.parametrize("has_just_seen_it", [False, True])
def test_two_spaces_on_one_step_move_play_once(start, seat, monkeypatch, has_just_seen_it):
    monkeypatch.setattr("tracker.campaigns.campaign.monotonic", lambda: 100.0)
    start("maria")
    one, other = seat(), seat()
    one.type(" ")
    if has_just_seen_it:
        other.poll()
    other.type(" ")
    assert "another terminal was first" in other.screen
    assert other.app.play.campaign.ledger.length == 1
    other.type(" ")
    assert other.app.play.campaign.ledger.length == 2


@pytest.mark.parametrize("typist", ["--seat austria", ""])
def test_a_seat_is_told_when_another_undoes_its_secret(start, seat, cli, typist):
    start("maria")
    cli(f"do 'game 1' {typist} 'private by=austria text=north'")
    austria = seat("austria")
    prussia = seat("prussia")
    cli("do 'game 1' --seat france undo")
    cli("do 'game 1' agree")
    austria.poll()
    prussia.poll()
    assert "Louis XV undid your entry 1" in austria.screen
    assert "north" in austria.screen
    assert "undid your" not in prussia.screen
    assert (len(austria.rings), prussia.rings) == (1, [])


def test_a_seat_that_saves_first_is_told_of_the_undo_too(start, seat, cli):
    start("maria")
    austria = seat("austria")
    austria.type(":austria karl =6<enter>")
    cli("do 'game 1' undo")
    austria.type("nhello<enter>")
    assert "The shared screen undid your entry 1" in austria.screen


def test_the_bell_rings_for_a_seats_own_step(start, seat):
    game, prussia, france = start("maria", "next to france.combat"), seat("prussia"), seat("france")
    for command in ("next to prussia.draw", "note no move"):
        game.do(command)
        prussia.poll()
        france.poll()
    assert (len(prussia.rings), france.rings) == (1, [])


def test_a_seat_sees_only_its_players_secrets(start, cli):
    start("maria", "prussia friedrich =7", "pragmatic george =5", "austria karl =6")
    tracks = cli("show 'game 1' --json --seat saxony").json["tracks"]
    assert (tracks["prussia"]["friedrich"], tracks["pragmatic"]["george"]) == (7, 5)
    assert tracks["austria"]["karl"] is None


@pytest.mark.parametrize(
    "command", ["austria karl =1", "army by=austria troops=karl:1", "private by=austria text=x"]
)
def test_a_seat_cannot_write_anothers_secrets(start, seat, command):
    start("maria")
    with pytest.raises(Refusal, match="which you do not play"):
        seat("prussia").app.play.campaign.do(command)


def test_a_watcher_changes_nothing(start, seat):
    game, hands = start("maria", "next"), seat(watch=True)
    before = game.campaign.file.path.read_bytes()
    hands.type(" Nu+nx<enter><escape>bka8<enter>mo2<enter><enter>")
    assert "You are watching" in hands.screen
    assert game.campaign.file.path.read_bytes() == before


@pytest.mark.parametrize("role", [{"faction": "prussia"}, {"watch": True}], ids=str)
def test_no_key_shows_a_secret_or_leaves_the_campaign(start, seat, home, role):
    """Two games that differ only in another seat's secrets look the same, key for key."""
    rng, screens = random.Random(7), []
    named = "enter enter escape escape up down down left right tab end"
    keys = rng.choices([*"acfghltrsvxTBDPiy/:?", *named.split()], k=500)
    for troops, plan in ((7, "Seize Breslau"), (3, "Defend Vienna")):
        game = start(
            "maria", f"austria karl ={troops}", f"private by=austria text={plan}", "undo", "redo"
        )
        game.campaign.file.path.replace(game.campaign.file.path.with_stem("game 1"))
        hands, seen = seat(**role), []
        for key in keys:
            hands.type(key if len(key) == 1 else f"<{key}>")
            assert hands.app.play.campaign.name == "game 1"
            seen.append(
                [line for line in hands.screen.splitlines() if "20" not in line]
            )  # no dates
        screens.append(seen)
    assert screens[0] == screens[1]
    assert [path.name for path in home.iterdir()] == [".local"]


def test_errors_completion_and_odds_do_not_depend_on_a_secret(start, seat):
    told = []
    for troops in (8, 3):
        game = start("maria", f"austria karl ={troops}")
        game.campaign.sit("prussia")
        with pytest.raises(Refusal) as refusal:
            game.do("battle attacker=friedrich:3 defender=karl margin=2 cards=2")
        hands = Hands(game.campaign)
        hands.type("bfr3<enter>ka")
        lines = hands.screen.splitlines()[1:]
        told.append(
            (
                str(refusal.value),
                language.completions("battle defender=", game.campaign.view),
                lines,
            )
        )
    assert told[0] == told[1]


def test_a_reveal_that_is_undone_is_hidden_again(start, cli):
    game = start("virgin-queen", "preference choice=catholic", "reveal")
    assert "catholic" in cli("log 'game 1'").out
    assert "catholic" not in game.do("undo").text
    for flags in ("", "--json", "--seat spain"):
        assert "catholic" not in cli(f"log 'game 1' {flags}").out
    assert "13" not in cli("log 'game 1'").out  # nor the VP that gave it away
    assert "reveals a catholic" in cli("log 'game 1' --seat holy-roman").out


def test_an_undone_battle_hides_the_sheets_that_it_showed(start, cli):
    start("maria", "prussia friedrich =7", "battle attacker=karl:2 defender=friedrich", "undo")
    assert "Friedrich" not in cli("log 'game 1' --json").out


def test_a_seat_is_found_by_its_players_name(start):
    campaign = start("maria", people={"prussia": "Guest"}).campaign
    campaign.sit("guest")
    assert campaign.viewer.seat == "frederick"


def test_a_failed_save_does_not_name_the_hosts_folders_to_a_seat(start, seat, monkeypatch):
    game, hands = start("maria"), seat("prussia")

    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    hands.type(":note late<enter>")
    told = hands.app.notices.unsaved
    assert "Not saved: cannot write …" in told
    assert str(game.campaign.path.parent) not in told
