"""The browser door's guards and limits, seen from a plain WebSocket client."""

import asyncio
import http.client
import socket
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from unittest.mock import Mock

import aiohttp
import pyte
import pytest

from screens.hosting.link import HostLink, HostOptions
from tests.support.hosting import LOOPBACK, Host, children, with_limits
from tests.support.socket_client import hello, socket_to
from tests.support.terminal import HOME, PATIENCE

web = pytest.importorskip("screens.hosting.web", reason="Windows cannot host")


class Tab:
    def __init__(self, line):
        self.line = line
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.said = {}  # the host's messages, merged

    async def until(self, condition):
        while not condition():
            message = await self.line.receive(PATIENCE)
            if message.type is aiohttp.WSMsgType.BINARY:
                self.stream.feed(message.data)
            else:
                self.said |= message.json()

    async def expect(self, text):
        await self.until(lambda: text in "\n".join(self.screen.display))

    async def ending(self):
        await self.until(lambda: "end" in self.said)
        return self.said["end"]


@asynccontextmanager
async def tab(link, **more):
    async with socket_to(link) as line:
        await line.send_json(hello(link, **more))
        opened = Tab(line)
        await opened.until(lambda: opened.said)
        yield opened


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.05)


async def is_hung_up(line):
    async with asyncio.timeout(PATIENCE):
        async for _ in line:
            pass
    return line.closed


@pytest.fixture
def hosted(start):
    """`hosted("web.LOGIN_TIME = 1")` hosts Maria with that limit changed."""
    start("maria")
    with ExitStack() as hosts:

        def hosted(change=""):
            command = with_limits(f"from screens.hosting import table, visits, web\n{change}")
            return hosts.enter_context(Host("--web", command=command))

        yield hosted


def get(host, path, **headers):
    connection = http.client.HTTPConnection(LOOPBACK, host.state["web_port"], timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    answer.read()
    connection.close()
    return answer


@pytest.mark.parametrize(
    ("peer", "is_served"),
    [
        *((each, True) for each in ("127.0.0.1", "192.168.1.9", "100.64.0.1", "::ffff:10.0.0.1")),
        *((each, False) for each in ("203.0.113.9", "172.32.0.1", "2001:db8::1", "")),
        ("::ffff:203.0.113.9", False),
    ],
)
def test_only_a_private_peer_is_read(peer, is_served):
    door = Mock()
    transport = Mock(get_extra_info=lambda _: (peer, 50000))
    web.Arrival(door).connection_made(transport)
    assert door.let_in.called == is_served
    assert transport.close.called != is_served


def test_only_an_address_is_our_name():
    ours = ["192.168.1.20:8022", "localhost:9", "[::1]:8022", "[fd00::1]", "127.0.0.1"]
    others = ["", "evil.example", "127.0.0.1.evil.example:8022", "203.0.113.9", "[", "a:b:c"]
    assert list(filter(web.is_our_name, ours + others)) == ours


def test_other_sites_get_nothing_and_no_other_file_is_served(hosted):
    host = hosted()
    link = host.link("prussia")
    assert link == f"http://{LOOPBACK}:{host.state['web_port']}/#{host.code('prussia')}"
    page = get(host, "/")
    assert page.status == 200
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert get(host, "/", Host="evil.example").status == 403
    for path in ("/../web.py", "/web.py", "/%2e%2e/table.py", "/..", "/page/main.js"):
        assert get(host, path).status == 404

    async def check():
        rebound = {"origin": "http://evil.example", "headers": {"Host": "evil.example"}}
        origins = ("http://evil.example", f"http://{LOOPBACK}:1", "null", None)
        for options in (rebound, *({"origin": each} for each in origins)):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                async with socket_to(link, **options):
                    pass

    asyncio.run(check())


def test_nothing_starts_without_a_right_code(hosted):
    host = hosted("table.DELAYS = (0,)")

    async def check():
        async with tab(host.link("prussia"), code="AAAA-AAAA-AA") as wrong:
            assert await wrong.ending() == "refused"
            assert "not this seat's code" in wrong.said["cause"]
        for first in (b"q", "", "[]", '{"code": 1}', "[" * 5000, " " * (web.LONGEST_MESSAGE + 1)):
            async with socket_to(host.link("prussia")) as line:
                await (line.send_str(first) if isinstance(first, str) else line.send_bytes(first))
                assert await is_hung_up(line)

    asyncio.run(check())
    assert children(host.process.pid) == []


def test_a_silent_connection_is_dropped(hosted):
    host = hosted("web.LOGIN_TIME = 0.2")
    with socket.create_connection((LOOPBACK, host.state["web_port"]), PATIENCE) as silent:
        assert silent.recv(1) == b""


def test_silent_connections_give_way_to_a_guest(hosted):
    host = hosted("web.MOST_WAITING = 3; web.LOGIN_TIME = 600")

    async def check():
        async with tab(host.link("prussia")) as guest:
            await guest.expect(HOME)

    with ExitStack() as held:
        place = (LOOPBACK, host.state["web_port"])
        silent = [held.enter_context(socket.create_connection(place, PATIENCE)) for _ in range(3)]
        asyncio.run(check())
        assert silent[0].recv(1) == b""


def test_only_its_own_seat_can_take_up_a_visit(hosted):
    host = hosted()

    async def check():
        async with tab(host.link("prussia")) as first:
            await first.line.send_bytes(b"nhalf")
            await first.expect("Note: half")
            visit = first.said["visit"]
            async with tab(host.link("austria"), visit=visit) as other:
                assert other.said["visit"] != visit
            async with tab(host.link("prussia"), visit=visit) as second:
                assert second.said == {"visit": visit, "taken": 1}
                await second.expect("Note: half")
                assert "game 1" in second.screen.title
                assert await first.ending() == "stopped"
                await second.line.send_bytes(b"\rq")
                assert await second.ending() == "quit"

    asyncio.run(check())


def test_a_dead_connection_uses_up_no_limit_and_few_apps_are_kept(hosted):
    host = hosted("table.MOST_IN_A_SEAT = 1; visits.MOST_KEPT_A_SEAT = 1")

    async def sit_down_and_go():
        async with asyncio.timeout(PATIENCE):
            while True:  # until the host has noticed that the last one went
                async with tab(host.link("prussia")) as guest:
                    if "visit" in guest.said:
                        async with tab(host.link("prussia")) as one_too_many:
                            assert "limit of 1" in one_too_many.said["cause"]
                        return await guest.expect(HOME)

    async def check():
        await sit_down_and_go()
        [first] = children(host.process.pid)
        await sit_down_and_go()
        await until(lambda: first not in children(host.process.pid))
        assert len(children(host.process.pid)) == 1

    asyncio.run(check())


def test_a_browser_that_answers_no_ping_is_dropped_and_in_time_its_app_ends(hosted):
    host = hosted("web.KEEP_ALIVE_EVERY = 2; visits.KEPT_FOR = 0")
    link = host.link("watch")

    async def check():
        async with socket_to(link, autoping=False) as line:
            await line.send_json(hello(link))
            async with asyncio.timeout(PATIENCE):
                kinds = [message.type.name async for message in line]
        assert (kinds.count("TEXT"), kinds.count("PING")) == (1, 1)  # it was seated, then asked
        await until(lambda: not children(host.process.pid))

    asyncio.run(check())


def test_a_browser_that_floods_and_reads_nothing_holds_nobody_up(hosted, campaigns):
    host = hosted()

    async def flood(line):
        while True:
            await line.send_str("{}")
            await line.send_bytes(b"\x0c" * 100)  # each asks for the whole screen again
            await asyncio.sleep(0.001)

    async def check():
        async with AsyncExitStack() as tabs:
            rude = await tabs.enter_async_context(tab(host.link("watch")))
            await rude.expect(HOME)
            flooding = asyncio.create_task(flood(rude.line))
            guest = await tabs.enter_async_context(tab(host.link("prussia")))
            await guest.line.send_bytes(b"nstill here\rq")
            assert await guest.ending() == "quit"
            flooding.cancel()
            host.process.terminate()
            await until(lambda: host.process.poll() is not None)

    asyncio.run(check())
    assert campaigns.open("game 1").ledger.entry(1).text == "Note: still here"


def test_a_new_code_and_a_closed_door_each_tell_the_browser(start):
    options = HostOptions(listen=LOOPBACK, port=0, web=True, web_port=0)
    host = HostLink(start("maria").campaign, options)

    async def check():
        await until(lambda: host.poll() and host.state)
        old = host.state.seats[0]
        async with tab(old.link) as guest:
            host.new_code(old.id)
            assert await guest.ending() == "refused"
            assert "new code" in guest.said["cause"]
        async with tab(old.link) as late:
            assert await late.ending() == "refused"
        await until(lambda: host.poll() and host.state.seats[0].link != old.link)
        async with tab(host.state.seats[0].link) as guest:
            await guest.expect(HOME)
            host.set_web(False)
            assert await guest.ending() == "closed"

    try:
        asyncio.run(check())
    finally:
        host.stop()
        host.process.wait(PATIENCE)
