"""The browser door: serves the page and its socket, to private peers and to no other site.

It is plain HTTP, which anyone on the way can read, so no flag opens it to other peers.
"""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from screens.hosting.table import HostedTable, is_private
from screens.hosting.visits import Line, Visits

LOGIN_TIME = 30  # seconds from connecting to giving a right code
MOST_WAITING = 64  # connections that have given no right code yet
LONGEST_MESSAGE = 8192  # bytes
KEEP_ALIVE_EVERY = 20  # seconds; a browser that does not answer in half of that has gone
SILENT = logging.Logger(__name__, logging.CRITICAL)  # aiohttp logs a traceback for a bad request
PAGE = Path(__file__).with_name("page")
KINDS = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),  # xterm.js writes styles of its own into the page
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-cache",
}
XTERM_EXPORTS = (  # by the names that they have in textual-serve 1.1.3
    "window.xterm = {Terminal: v.Terminal, FitAddon: g.FitAddon,"
    " CanvasAddon: m.CanvasAddon, Unicode11Addon: C.Unicode11Addon}})()})();"
)


@cache
def page_files() -> dict[str, bytes]:
    """Return the page's files by name, with xterm.js's.

    xterm.js comes from textual-serve's script, which exports nothing and ends by starting a page of
    its own. Our exports take the place of that ending.
    """
    static = files("textual_serve") / "static"
    bundle = (static / "js" / "textual.js").read_bytes()
    library = bundle[: bundle.rindex(b"window.onload=")]
    ours = {path.name: path.read_bytes() for path in PAGE.iterdir() if path.suffix in KINDS}
    return ours | {
        "xterm.js": library + XTERM_EXPORTS.encode(),
        "xterm.css": (static / "css" / "xterm.css").read_bytes(),
    }


def is_our_name(host: str) -> bool:
    """Whether a Host header is a private address. Another site could point any name at us."""
    with suppress(ValueError):
        name = URL(f"http://{host}").host or ""
        return name == "localhost" or is_private(name)
    return False


@web.middleware
async def refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    if not is_our_name(host):
        raise web.HTTPForbidden(text="Use the address that the host's screen shows, in numbers.")
    origin = request.headers.get("Origin")
    if origin != f"http://{host}" and (origin is not None or request.path == "/socket"):
        raise web.HTTPForbidden(text="Only the tracker's own page may connect.")
    return await handler(request)


async def serve_file(request: web.Request) -> web.Response:
    name = request.match_info["name"] or "index.html"
    if name not in page_files():
        raise web.HTTPNotFound(text="There is no such page. Use the link on the host's screen.")
    kind = KINDS[Path(name).suffix]
    page = web.Response(
        body=page_files()[name], content_type=kind, charset="utf-8", headers=HEADERS
    )
    page.force_close()  # an idle connection would count among those that wait
    return page


class WebDoor:
    def __init__(self, table: HostedTable) -> None:
        self.table = table
        self.visits = Visits(table)
        self.waiting: dict[asyncio.Transport, str] = {}  # the peer of each, oldest first
        app = web.Application(middlewares=[refuse_other_sites])
        app.router.add_get("/socket", self.serve_socket)
        app.router.add_get("/{name:[a-z.]*}", serve_file)
        self.runner = web.AppRunner(app, access_log=None, logger=SILENT, shutdown_timeout=0.5)

    async def open(self, address: str, port: int) -> None:
        await self.runner.setup()
        loop = asyncio.get_running_loop()
        self.listener = await loop.create_server(lambda: Arrival(self), address, port)
        self.port: int = self.listener.sockets[0].getsockname()[1]

    def link(self, seat_id: str) -> str:
        """Return the seat's link. A browser never sends what follows the # in a request."""
        code = next(seat.code for seat in self.table.seats if seat.id == seat_id)
        return f"{URL.build(scheme='http', host=self.table.address, port=self.port)}/#{code}"

    async def close(self) -> None:
        self.listener.close()
        for transport in list(self.waiting):
            self.drop(transport)
        await self.visits.close()
        await self.runner.cleanup()

    def let_in(self, transport: asyncio.Transport, peer: str) -> None:
        """Hand a connection to aiohttp. If too many wait, the busiest peer loses its oldest."""
        self.waiting = {each: who for each, who in self.waiting.items() if not each.is_closing()}
        if len(self.waiting) >= MOST_WAITING:
            [(busiest, _)] = Counter(self.waiting.values()).most_common(1)
            self.drop(next(each for each, who in self.waiting.items() if who == busiest))
        self.waiting[transport] = peer
        asyncio.get_running_loop().call_later(LOGIN_TIME, self.drop, transport)
        assert self.runner.server
        handler = self.runner.server()
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def drop(self, transport: asyncio.Transport) -> None:
        if self.waiting.pop(transport, None):
            transport.abort()

    async def serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=KEEP_ALIVE_EVERY, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        transport = request.transport
        if transport not in self.waiting:  # it has been dropped
            raise web.HTTPRequestTimeout
        line = Line(socket, transport)
        peer = self.waiting[transport]
        try:
            await socket.prepare(request)
            if visit := await self.visits.admit(line, peer):
                self.waiting.pop(transport, None)
                await self.visits.serve(visit, line)
        finally:
            line.drop_soon()
        return socket


class Arrival(asyncio.Protocol):
    """A new connection. Unless its peer is private, not a byte of it is read."""

    def __init__(self, door: WebDoor) -> None:
        self.door = door

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        peer = (transport.get_extra_info("peername") or [""])[0]
        if is_private(peer):
            self.door.let_in(cast(asyncio.Transport, transport), peer)
        else:
            transport.close()


async def open_web_door(table: HostedTable, address: str, port: int) -> WebDoor:
    door = WebDoor(table)
    await door.open(address, port)
    return door
