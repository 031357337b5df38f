"""A seat asks before it does to others what it could not do at the table."""

import pytest

from tests.support.driving import Hands
from tracker.campaigns.requests import command_of
from tracker.commands.language import Correction
from tracker.errors import NotWritten, Refusal, Requested
from tracker.views import log

SHEET = "army by=austria troops=7,6,6,2,3,4"
OTHER_SHEET = "army by=austria troops=7,6,6,3,2,4"
BATTLE = (
    *("prussia friedrich =5", "goto 1 austria.combat"),
    "battle attacker=neipperg defender=friedrich cards=d4,s3,2,2",
)
AUSTRIA = "maria-theresa"


def at(game, faction):
    game.campaign.sit(faction)
    return game


def ask(game, faction, command):
    """Play a command that makes no entry, and return the seats that the last request waits for."""
    length = game.campaign.length
    with pytest.raises(Requested):
        at(game, faction).do(command)
    assert game.campaign.length == length
    return [set(each["waiting_for"]) for each in game.shown["requests"]][-1:]


def seats(game, *factions):
    return [{game.table.seat(faction) for faction in factions}]


def words_on(hands):
    return " ".join(hands.screen.split())


@pytest.mark.parametrize("signer", ["austria", "prussia", None])
@pytest.mark.parametrize(
    "command", ["undo", "void 1", "revise 1 austria pool -2", "insert 1 austria pool -1"]
)
def test_a_change_to_anothers_track_waits_for_its_owner(start, signer, command):
    game = at(start("maria"), signer)
    game.do("austria pool -1")
    assert ask(game, "prussia", command) == [{AUSTRIA}]
    for outsider in ("france", "prussia"):
        with pytest.raises(Refusal, match="No request is waiting"):
            at(game, outsider).do("agree")
    entry = at(game, "austria").do("agree")
    assert game.shown["requests"] == []
    assert log.line(game.campaign, entry.id).text.endswith(
        "asked by Frederick, agreed by Maria Theresa"
    )
    assert game["austria", "pool"] == start("maria", "austria pool -1", command)["austria", "pool"]


def test_what_is_a_seats_own_affair_is_done_at_once(start):
    game = at(start("maria"), "prussia")
    game.do("prussia pool -1", "prussia friedrich =5", "next")
    at(game, "austria").do(SHEET, "austria pool -1")
    before = game["prussia", "pool"]
    at(game, "prussia").do("revise 1 prussia pool -2", "revise 2 prussia friedrich =6", "undo")
    assert (game["prussia", "pool"], game["prussia", "friedrich"]) == (before - 1, 5)


def test_the_last_card_of_a_bid_is_not_taken_back_alone(start):
    game = start("maria")
    for power, card in (("prussia", 2), ("france", 3), ("pragmatic", 4), ("austria", 5)):
        at(game, power).do(f"lay by={power} card={card}")
    for command in ("undo", "revise 4 lay by=austria card=10", "void 4"):
        assert ask(game, "austria", command) == seats(game, "prussia", "france")
    assert "10" not in str(at(game, "france").shown["requests"][1]["text"].partition("to:")[2])
    assert ask(game, "prussia", "agree 1") == seats(game, "prussia", "france")
    assert game.shown["requests"][0]["waiting_for"] == [game.table.seat("france")]
    ask(game, "france", "refuse 1")
    assert [each["number"] for each in game.shown["requests"]] == [2, 3]


def test_ending_the_game_needs_every_seat(start):
    game = start("virgin-queen", "holy-roman preference =catholic")
    others = [each for each in game.table.factions if each != "england"]
    assert ask(game, "england", "end winner=england") == seats(game, *others)
    for faction in others[:-1]:
        ask(game, faction, "agree")
    assert at(game, "england").shown["tracks"]["holy-roman"]["preference"] is None
    at(game, others[-1]).do("agree")
    assert game.shown["winner"] == ["england"]


def test_skipping_to_where_plans_show_is_a_request_even_step_by_step(start):
    game = start("conquistador", "next to planning")
    at(game, "france").do("plan text=Cuba")
    assert ask(game, "england", "next turn") == seats(game, "france", "holland", "denmark")
    with pytest.raises(Requested):
        game.do(*["next"] * 80)
    assert game.table.turn == 1
    assert "Cuba" not in str([line.json() for line in log.lines(game.campaign)])
    at(game, "france").do("agree")
    assert game.table.turn == 2


def test_the_ordinary_last_step_ends_the_game_at_once(start):
    game = start("virgin-queen", "holy-roman preference =catholic")
    table = game.table
    last = table.rules.last_turn(table)
    game.do(f"goto {last}")
    while not game.table.finished:
        game.do("next stage")
    game.do("undo")
    while not game.table.finished:
        game.do("next")
    game.do("undo")
    at(game, (game.table.active or ["england"])[0]).do("next")
    assert game.table.finished


def test_an_army_sheet_from_before_a_battle_is_corrected_as_on_the_shared_screen(start):
    shared = start("maria", SHEET, *BATTLE, f"revise 1 {OTHER_SHEET}")
    game = start("maria", SHEET, *BATTLE)
    assert ask(game, "austria", f"revise 1 {OTHER_SHEET}") == seats(game, "prussia")
    assert "7" not in str(at(game, "prussia").shown["requests"])
    game.do("agree")
    assert game.table.state == shared.table.state
    assert game["austria", "troops"] == 26  # Neipperg's last two troops are lost


def test_a_seat_says_that_the_loser_has_no_retreat(start, seat):
    game = start("maria", SHEET, *BATTLE[:2])
    prussia = seat("prussia")
    game.do(BATTLE[2])
    before = game["austria", "troops"]
    prussia.poll()
    prussia.call(lambda: prussia.app.open_page("aftermath", game.campaign.board))
    prussia.type("Rc")
    assert 'the same, with "Loser can retreat: ' in words_on(prussia)
    assert "Waiting for Maria Theresa" in words_on(prussia)
    seat("austria").type("!")
    game.campaign.refresh()
    assert game["austria", "troops"] == before - 2


def test_a_request_expires_only_when_what_it_would_do_changes(start, cli):
    game = start("maria", "austria pool -1")
    ask(game, "prussia", "void 1")
    ask(game, "france", "undo")
    at(game, "prussia").do("next", "prussia pool -1")
    assert [each["number"] for each in game.shown["requests"]] == [1]
    assert "Your request 2 has expired" in cli("show 'game 1' --seat france").out
    at(game, "austria").do("revise 1 austria pool -2")
    assert game.shown["requests"] == []


def test_a_request_is_still_open_if_its_entry_was_not_written(start, campaigns, monkeypatch):
    game = start("maria", "austria pool -1")
    ask(game, "prussia", "insert 1 austria pool -1")

    def fail(*arguments):
        raise NotWritten("The disk is full.")

    monkeypatch.setattr(game.campaign.file, "append", fail)
    with pytest.raises(NotWritten):
        at(game, "austria").do("agree")
    reopened = campaigns.open("game 1")
    assert reopened.do("agree").agreed == ("",)
    assert reopened.open_requests() == []


def test_a_script_stops_at_a_request_and_wait_wakes_for_it(start, cli):
    start("maria", "austria pool -1")
    ran = cli("do 'game 1' --seat prussia 'note first' 'void 1' 'note never'")
    assert (ran.status, "Request 1 waits for Maria Theresa" in ran.out) == (0, True)
    assert cli("show 'game 1' --json").json["entries"] == 2
    woken = cli("wait 'game 1' --seat austria --timeout 0")
    assert (woken.status, "Frederick asks to remove entry 1" in woken.out) == (0, True)
    assert cli("do 'game 1' --seat prussia withdraw").status == 0
    assert cli("do 'game 1' --seat austria agree").status == 2


def test_a_request_rings_those_it_concerns_and_takes_no_key_from_a_typist(start, seat):
    start("maria", "austria pool -1")
    prussia, austria, france = seat("prussia"), seat("austria"), seat("france")
    austria.type("nwell")
    prussia.type("u")
    austria.poll()
    france.poll()
    assert (len(austria.rings), france.rings) == (1, [])
    assert "asks to" not in france.screen
    austria.type("!%")
    assert austria.app.front.input.value == "well!%"
    austria.type("<escape>")
    assert "Frederick asks to undo entry 1" in words_on(austria)
    austria.type("%")
    prussia.poll()
    assert "was refused by Maria Theresa" in words_on(prussia)
    assert len(prussia.rings) == 1


def test_a_preview_says_who_must_agree_and_hides_what_secrets_decide(start, seat):
    game = start("maria", SHEET, *BATTLE)
    austria = seat("austria")
    austria.type(f":revise 1 {OTHER_SHEET}<enter>")
    assert "needs the consent of Frederick" in words_on(austria)
    assert "removed" not in austria.screen
    austria.type("<enter>")
    assert austria.is_home
    game.campaign.refresh()
    Hands(game.campaign).type("!")
    austria.poll()
    assert "Your request 1 was agreed" in words_on(austria)
    assert "At the table" in austria.screen


@pytest.mark.parametrize("faction", ["england", "spain"])
def test_a_late_to_do_is_a_request_only_if_it_is_anothers(start, faction):
    on_time = start("virgin-queen", "next to virgin-queen", "virgin-queen", "next turn")
    game = start("virgin-queen", "next turn")
    if faction == "spain":
        assert ask(game, faction, "virgin-queen") == seats(game, "england")
    at(game, "england").do("agree" if faction == "spain" else "virgin-queen")
    assert game["england", "vp"] == on_time["england", "vp"]
    assert log.in_force(game.campaign) == [2, 1]


def test_a_request_keeps_the_dice_that_its_asker_typed(start, campaigns):
    game = at(start("maria", "austria pool -1"), "prussia")
    command = Correction(1, dice={1: ["3", "4"]})
    with pytest.raises(Requested):
        game.do(command)
    assert command_of(campaigns.open("game 1").open_requests()[0]) == command


@pytest.mark.parametrize(("key", "verb"), [("!", "agreed"), ("%", "refused")])
def test_a_seat_in_a_form_sees_a_request_and_then_the_answer_in_its_name(start, seat, key, verb):
    game = start("maria", "austria pool -1")
    prussia, austria, france = seat("prussia"), seat("austria"), seat("france")
    austria.type("m")
    prussia.type("u")
    austria.poll()
    assert "REQUEST WAITS" in austria.screen
    game.campaign.refresh()
    Hands(game.campaign).type(key)
    austria.poll()
    france.poll()
    assert "REQUEST WAITS" not in austria.screen
    austria.type("7<escape>")
    assert f"The shared screen {verb} in your name, when Frederick asked" in words_on(austria)
    austria.type("<down>")
    austria.poll()
    assert "in your name" not in words_on(austria) + words_on(france)


def test_an_undone_battle_is_named_without_its_secrets(start):
    game = start("maria", SHEET, *BATTLE, "undo")
    *_, battle, undo = (line.text for line in log.lines(game.campaign))
    assert battle == "Secrets were revealed, and hidden again (Battle)"
    assert undo == "Undid: entry 4 (Battle)"


def test_in_a_users_game_undoing_an_action_waits_for_the_seat_that_it_hit(start, templates):
    game = at(start("cold-war", "east influence iran =2"), "west")
    game.do("plant sent=1", "undo", "coup country=iran ops=3 die=4")  # its own secret needs nobody
    assert ask(game, "west", "revise 4 coup country=iran ops=3 die=2") == [{"east"}]
    assert game["east", "influence:iran"] == 0
    at(game, "east").do("agree")
    assert (game["east", "influence:iran"], game["west", "influence:iran"]) == (1, 0)
    assert ask(game, "west", "undo") == [{"east"}]


def test_wait_names_the_campaign_once_for_a_request_and_a_turn(start, cli):
    game = start("maria", "austria pool -1")
    while game.table.active != ["austria"]:
        game.do("next")
    cli("do 'game 1' --seat prussia 'void 1'")
    said = cli("wait 'game 1' --seat austria --timeout 0").out
    assert (said.count("game 1"), "asks to remove" in said, "Turn 1" in said) == (1, True, True)
