"""The page for joining, with a real server on loopback unless only the drawing is at stake."""

import re
import socket
import time
from contextlib import suppress

import pytest
import segno

from screens.hosting.link import HostOptions
from tests.support.driving import PATIENCE, Hands
from tests.support.hosting import LOOPBACK, Host, join
from tests.support.joining import ADDRESS, CODES, pretend_to_host
from tests.support.learner import Learner
from tests.support.looking import check_drawn
from tests.support.systems import IS_WINDOWS
from tests.support.terminal import HOME, TRACKER, Terminal
from tracker.campaigns.collection import Campaigns

pytestmark = pytest.mark.skipif(IS_WINDOWS, reason="Windows cannot host")
CODE = re.compile(r"The code is (\S+)")
PORT = re.compile(r"ssh -p (\d+)")


def until(hands, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, hands.screen
        time.sleep(0.02)
        hands.poll()


def expect(hands, text):
    until(hands, lambda: text in hands.screen)


def hosting(hands, port=0, web_port=0):
    options = HostOptions(LOOPBACK, port, web_port=web_port)
    hands.call(lambda: hands.app.open_page("joining", options))
    return hands


def join_as_shown(hands, user):
    expect(hands, f"{user}@{LOOPBACK}")
    return join(PORT.search(hands.screen)[1], user, CODE.search(hands.screen)[1])


def test_a_friend_joins_by_what_the_page_shows_and_is_not_cut_off_unasked(start, seat):
    campaign = start("maria").campaign
    hands = hosting(seat())
    other = seat("france")
    expect(hands, "Join as Maria Theresa (Austria)")
    first_code = CODE.search(hands.screen)[1]
    hands.type("<right>")
    assert first_code not in hands.screen
    with join_as_shown(hands, "prussia") as guest:
        guest.expect("[Frederick]")
        expect(hands, "Here: Frederick")
        expect(hands, "Frederick joined the table.")
        expect(other, "Frederick joined the table.")
        hands.type("<escape>")
        assert "hosting 1" in hands.screen
        for keys, question in (
            ("q", "Stop hosting, and quit?"),
            ("<ctrl+c>", "Stop hosting, and quit?"),
            ("<escape>", "Go to the campaign list?"),
            ("@s", "Stop hosting?"),
            ("cs0<enter>", "Start hosting afresh?"),
        ):
            hands.type(keys)
            assert f"Frederick will be cut off. {question}" in hands.screen
            hands.type("n")
        hands.type("x")
        assert "Give Frederick a new code?" in hands.screen
        old_code = CODE.search(hands.screen)[1]
        hands.type("y")
        guest.expect("new code")
        until(hands, lambda: old_code not in hands.screen)
    with join_as_shown(hands, "prussia") as guest:
        expect(hands, "Here: Frederick")
        hands.type("<escape><escape>y")
        guest.expect("The host has closed the table")
    campaign.refresh()
    assert campaign.length == 0


def test_guests_are_told_who_joins_after_them_and_of_nobody_before(start):
    start("maria")
    with Host() as host, host.join("austria") as first, host.join("watch") as second:
        first.expect("A watcher joined the table.")
        with host.join("france"):
            second.expect("Louis XV joined the table.")
        assert b"Theresa joined" not in first.received + second.received


def test_a_damaged_file_of_arrivals_harms_nothing(start, seat):
    arrivals = start("maria").campaign.file.arrivals
    hands = seat()
    arrivals.path.parent.mkdir()
    arrivals.path.write_text("[")
    hands.poll()
    assert hands.app.notices.all() == []
    arrivals.announce("Frederick")
    hands.poll()
    assert "Frederick joined the table." in hands.screen


def test_taken_ports_are_got_past_from_the_page(start, seat):
    start("maria")
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        hands = hosting(seat(), port, web_port=port)
        expect(hands, f"Port {port} is taken")
        assert "c to change a port" in hands.screen
        hands.type("cs70000<enter>")
        assert "up to 65535" in hands.screen
        hands.type("<ctrl+u>0<enter>")
        expect(hands, "The code is")
        code = CODE.search(hands.screen)[1]
        hands.type("w")
        assert "plain HTTP" in hands.screen
        hands.type("y")
        expect(hands, f"Port {port} is taken")
        hands.type("cb0<enter>")
        expect(hands, f"/#{code}")
    assert "▄" in hands.screen
    hands.type("wy")
    expect(hands, "For phones and browsers, press w.")
    server = hands.app.play.hosting._link.process
    hands.type("sy")
    assert "Press Enter to start hosting" in hands.screen
    assert server.wait(PATIENCE) == 0


def test_the_shared_screen_is_told_if_the_server_dies(start, seat):
    start("maria")
    hands = hosting(seat())
    expect(hands, "The code is")
    code = CODE.search(hands.screen)[1]
    hands.type("<escape>")
    hands.app.play.hosting._link.process.kill()
    expect(hands, "Nobody can join.")
    assert "hosting" not in hands.screen.splitlines()[0]
    hands.type("@<enter>")
    expect(hands, code)


def test_the_command_opens_the_page_and_quitting_ends_the_server(start):
    start("maria")
    with Terminal(TRACKER, "host", "game 1", "--listen", LOOPBACK, "--port", "0") as terminal:
        terminal.expect("Join as Maria Theresa", "SHA256:")
        port = int(PORT.search(terminal.text)[1])
        with join(port, "austria", CODE.search(terminal.text)[1]) as guest:
            terminal.expect("hosting 1")
            terminal.send("\x1b")
            terminal.expect(HOME)
            terminal.send("qy")
            assert terminal.ended() == 0
            guest.expect("The host has closed the table")


@pytest.mark.parametrize("word", ["host", "invite", "join", "phone", "friend"])
def test_the_search_finds_it(start, seat, word):
    start("maria")
    hands = seat()
    hands.type(f"a{word}<enter>")
    assert "Press Enter to start hosting" in hands.screen


def whole_help(hands):
    return "\n".join(line.plain for line in hands.app.front.reader.source(200))


def test_only_the_shared_screen_of_a_kept_campaign_is_offered_it(start, seat):
    start("maria")
    for hands in (seat("prussia"), seat(watch=True), Hands(Campaigns.demo("maria")), Learner()):
        hands.type("@")
        assert re.search("Only the shared screen can host|cannot be hosted", hands.screen)
        assert hands.app.play.hosting is None
        hands.type("?")
        assert "Let friends join" not in whole_help(hands)
        hands.type("<escape>ahost")
        assert "Let friends join" not in hands.screen
    hands = seat()
    hands.type("?")
    assert "Let friends join" in whole_help(hands)


def modules_shown(hands):
    """Read the picture as a camera would: 1 is black and 0 is white."""
    ink = {(0, 0, 0): 1, (255, 255, 255): 0}
    rows = []
    for strip in hands.strips:
        upper, lower = [], []
        for text, style, _ in strip:
            with suppress(KeyError, AttributeError):
                back, front = ink[style.bgcolor.triplet], ink[style.color.triplet]
                upper += [back] * len(text)
                lower += [front if sign == "▄" else back for sign in text]
        rows += filter(None, (upper, lower))
    return rows


@pytest.mark.parametrize("theme", ["terminal", "dark", "light", "none"])
def test_the_qr_code_is_black_on_white_with_its_quiet_zone(under_way, monkeypatch, theme):
    if theme == "none":
        monkeypatch.setenv("NO_COLOR", "1")
    hands = under_way("maria", theme=None if theme == "none" else theme)
    pretend_to_host(hands)
    code = segno.make_qr(f"http://{ADDRESS}:8022/#{CODES[0]}")
    wanted = [list(row) for row in code.matrix_iter(border=4)]
    assert modules_shown(hands) == [*wanted, [0] * len(wanted)]


@pytest.mark.parametrize(
    ("size", "term"), [((80, 24), "linux"), ((80, 18), "xterm"), ((46, 19), "xterm")]
)
def test_the_link_stands_in_where_no_qr_code_can_be_drawn(under_way, monkeypatch, size, term):
    monkeypatch.setenv("TERM", term)
    hands = under_way("maria", size=size)
    pretend_to_host(hands)
    check_drawn(hands)
    assert modules_shown(hands) == []
    assert f"http://{ADDRESS}:8022/#{CODES[0]}" in hands.screen
    assert "QR" not in hands.screen


def test_the_page(under_way, snapshot):
    hands = under_way("maria")
    pretend_to_host(hands)
    snapshot(hands, "joining")


def test_the_title_leaves_out_factions_that_do_not_fit(start, seat):
    start("maria")
    hands = hosting(seat())
    expect(hands, "Join as Maria Theresa")
    hands.resize(46, 19)
    hands.type("<right>")
    assert "Join as Frederick ─" in hands.screen
