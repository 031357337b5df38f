"""The browser door's page, in a real browser."""

import pytest

from tests.support.hosting import LOOPBACK, Host
from tests.support.phone import LAPTOP, PHONE, UPRIGHT, Tab, chromium
from tests.support.relay import Relay

HOME = "space next"  # a phone is too narrow for the usual sign of the home screen
UNREACHABLE = "The host cannot be reached"
STALLED = "No connection to the host"
KEEP_NOTICES = """() => {
    const notice = document.getElementById("notice");
    const keep = () => (window.notices += notice.textContent);
    window.notices = "";
    new MutationObserver(keep).observe(notice, { childList: true });
}"""
HURRY = "const every = setInterval; window.setInterval = (run, wait) => every(run, wait / 400);"
CURSOR = """async () => {
    const { terminal } = await import("./screen.js");
    const box = document.querySelector(".xterm-screen").getBoundingClientRect();
    const height = box.height / terminal.rows;
    const top = box.top + terminal.buffer.active.cursorY * height;
    const isInView = top > -1 && top + height < innerHeight + 1 && box.right < innerWidth + 1;
    const isLaidOut = document.body.clientHeight === innerHeight;
    return isLaidOut && isInView && terminal.options.fontSize >= 11;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(browser):
    tabs = []

    def open_tab(link, device=PHONE):
        tabs.append(Tab(browser, device))
        tabs[-1].page.goto(link)
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.close()
        assert tab.faults == []


def texts(campaigns):
    ledger = campaigns.open("game 1").ledger
    return [ledger.entry(number).text for number in ledger.in_force()]


def test_a_phone_types_each_key_once_and_asks_nothing_of_other_sites(start, campaigns, open_tab):
    start("maria")
    with Host("--web") as host:
        link = host.link("austria")
        phone = open_tab(link)
        phone.expect(HOME, "[Maria Theresa]")
        phone.until(lambda: "game 1 · Play Tracker" in phone.page.title())
        phone.touch("[Maria Theresa]")
        phone.compose("n", "n1", "n10", "n106")
        phone.compose("n10", "n105")  # a correction within the word
        phone.commit("n105")
        phone.commit("9")
        phone.unnamed_key(commands=["deleteBackward"])
        phone.compose("3", "37")
        phone.tap("4", "Space", "Left", "Right")  # in the middle of a composed word
        phone.compose("é")
        phone.commit("é")
        phone.expect("Note: 105374 é")

        keyboard_open = [{"width": 360, "height": 300}, {"width": 780, "height": 140}]
        for size in (*keyboard_open, UPRIGHT):
            phone.page.set_viewport_size(size)
            phone.until(lambda: phone.page.evaluate(CURSOR))
            phone.expect("Note: 105374 é")
            enter = phone.page.get_by_role("button", name="Enter").bounding_box()
            assert enter["y"] + enter["height"] <= size["height"]
        phone.commit("\n")
        phone.commit("nwrong")
        phone.tap("Ctrl")
        phone.commit("u")
        phone.commit("right")
        phone.tap("Enter")
        phone.commit("l")
        phone.until(lambda: HOME not in phone.text and "Note: right" in phone.text)
        phone.tap("Esc")
        phone.expect(HOME)
        phone.commit("q")
        phone.expect("You have left the game")
        assert texts(campaigns) == ["Note: 105374 é", "Note: right"]
        phone.tap("Join again")
        phone.expect(HOME)
    place = f"{LOOPBACK}:{host.state['web_port']}"
    assert {url.split("/")[2] for url in phone.requests} == {place}
    assert not any(host.code("austria") in url.partition("#")[0] for url in phone.requests)


def test_a_phone_comes_back_and_no_key_is_lost_or_doubled(start, campaigns, open_tab):
    game = start("maria")
    with Host("--web") as host, Relay(host.state["web_port"]) as network:
        phone = open_tab(f"http://{LOOPBACK}:{network.port}/#{host.code('austria')}")
        phone.expect(HOME)
        phone.touch("[Maria Theresa]")
        phone.page.evaluate(KEEP_NOTICES)
        network.carries = {"up"}  # these keys arrive, but the phone never hears so
        phone.commit("nfirst\n")
        phone.until(lambda: texts(campaigns) == ["Note: first"])
        phone.until(lambda: STALLED in phone.page.evaluate("notices"))
        network.carries = set()  # these never arrive
        phone.commit("n12")
        phone.until(lambda: network.lost)
        network.cut()
        phone.expect(UNREACHABLE)
        phone.tap("3")
        network.lead_to(host.state["web_port"])
        phone.expect("Note: 123")
        phone.page.reload()
        phone.expect("Note: 123")
        phone.tap("4", "Enter")
        phone.until(lambda: len(texts(campaigns)) > 1)
        assert texts(campaigns) == ["Note: first", "Note: 1234"]

        host.process.kill()
        phone.expect(UNREACHABLE)
        phone.tap("Space")
        network.cut()
        host.process.wait()
        with Host("--web") as again:
            network.lead_to(again.state["web_port"])
            phone.expect(HOME, "Your last keys may not have arrived")
        phone.expect("The host has closed the table")
        network.cut()
        game.do("note meanwhile")
        with Host("--web") as again:
            network.lead_to(again.state["web_port"])
            phone.expect(HOME, "Note: meanwhile")
    assert texts(campaigns) == ["Note: first", "Note: 1234", "Note: meanwhile"]


def test_a_laptop_is_asked_for_its_code_and_types_and_pastes(start, campaigns, open_tab):
    start("maria")
    with Host("--web") as host:
        laptop = open_tab(f"http://{LOOPBACK}:{host.state['web_port']}/", LAPTOP)
        keyboard = laptop.page.keyboard
        laptop.expect("Type the code")
        keyboard.type("AAAA-AAAA-AA\n")
        laptop.expect("That is not this seat's code")
        keyboard.type(f" {host.code('prussia').lower()}\n")
        laptop.expect(HOME, "[Frederick]")
        keyboard.type("n<b>1x")
        keyboard.press("Backspace")
        laptop.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        laptop.page.evaluate("navigator.clipboard.writeText(' two\\nlines')")
        keyboard.press("ControlOrMeta+v")
        laptop.expect("lines")
        keyboard.press("Home")
        keyboard.type("0\n")
        laptop.until(lambda: texts(campaigns))
    assert texts(campaigns) == ["Note: 0<b>1 two lines"]


def test_a_tap_on_a_key_or_its_label_presses_it(start, campaigns, open_tab):
    start("maria")
    with Host("--web") as host:
        phone = open_tab(host.link("austria"))
        phone.touch("help")
        phone.until(lambda: HOME not in phone.text)
        phone.touch("esc ")
        phone.expect(HOME)
        assert phone.page.evaluate("document.activeElement.id") != "typing"
        phone.touch("[Maria Theresa]")
        assert phone.page.evaluate("document.activeElement.id") == "typing"
        phone.commit("nmine\n")
        phone.until(lambda: texts(campaigns) == ["Note: mine"])
        prussia = open_tab(host.link("prussia"))
        prussia.expect(HOME, "Note: mine")
        prussia.tap("u undo")
        phone.touch("agrees")
        phone.until(lambda: "Note: mine" not in texts(campaigns))
        phone.touch("Lay a card")
        phone.until(lambda: HOME not in phone.text)


def test_an_idle_browser_gets_only_answers_to_its_keep_alives(start, open_tab):
    start("maria")
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(frame))
        socket.on("framereceived", lambda frame: received.append(frame))

    with Host("--web") as host:
        phone = open_tab("about:blank")
        phone.page.add_init_script(HURRY)
        phone.page.on("websocket", listen)
        phone.page.goto(host.link("austria"))
        phone.expect(HOME)
        phone.until(lambda: received[-40:] == ['{"taken": 0}'] * 40)
        assert {frame for frame in sent if "size" not in frame} == {"{}"}
