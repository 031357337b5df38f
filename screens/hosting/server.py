"""The serving process: it opens the doors, and keeps the shared screen told."""

import asyncio
import errno
import json
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from screens.hosting.link import HostOptions, HostState, SeatState
from screens.hosting.network import address_to_give
from screens.hosting.qr_code import qr_code
from screens.hosting.ssh import SshDoor
from screens.hosting.table import HostedTable
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.seat_codes import SeatCodes, hosting
from tracker.errors import PROBLEMS, Refusal

if TYPE_CHECKING:
    from screens.hosting.web import WebDoor

LOOK_EVERY = 1.0  # seconds; a look that finds no change reads no file
STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def listening(address: str, port: int, flag: str) -> Iterator[None]:
    """Turn a failure to listen into what to do about it."""
    try:
        yield
    except OSError as error:
        another = f"Choose another with: tracker host NAME {flag}"
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is taken by another program. {another} 0",
            errno.EACCES: f"Port {port} is kept for the system. {another} 0",
        }
        other = f"Cannot listen on {address}. Give --listen one of this machine's addresses."
        hint = ", where 0 is any free port" if error.errno in causes else ""
        raise Refusal(causes.get(error.errno, other) + hint) from None


class Server:
    def __init__(self, codes: SeatCodes, options: HostOptions) -> None:
        self.options = options
        address, self.advice = address_to_give(options.listen, options.public)
        self.problem = ""  # with the shared screen's last request
        self.table = HostedTable(codes, address, options.public)
        self.ssh = SshDoor(self.table)
        self.web: WebDoor | None = None
        self.changed = asyncio.Event()
        self.stopping = asyncio.Event()
        self.table.on_change = self.changed.set

    def state(self, with_qr_codes: bool = False) -> dict[str, Any]:
        seats = [
            SeatState(
                id=seat.id,
                name=seat.name,
                user=seat.user,
                factions=list(seat.factions),
                watch=seat.is_watch,
                here=self.table.here(seat.id),
                code=seat.code,
                link=self.web.link(seat.id) if self.web else None,
            )
            for seat in self.table.seats
        ]
        state = HostState(
            address=self.table.address,
            port=self.ssh.port,
            fingerprint=self.ssh.fingerprint,
            web_port=self.web.port if self.web else None,
            notice=self.problem or self.advice,
            seats=seats,
        )
        whole = asdict(state)
        for seat in whole["seats"]:
            del seat["qr_code"]
            if not self.web:
                del seat["link"]
            elif with_qr_codes:
                seat["qr_code"] = qr_code(seat["link"])
        return whole

    async def set_web(self, is_open: bool) -> None:
        if is_open and not self.web:
            from screens.hosting.web import open_web_door

            address = self.options.listen
            with listening(address, self.options.web_port, "--web-port"):
                self.web = await open_web_door(self.table, address, self.options.web_port)
        elif self.web and not is_open:
            door = self.web
            self.web = None
            await door.close()

    async def run(self, announce: Callable[[dict[str, Any]], None] | socket.socket) -> None:
        """Serve until stopped. Announce the state once, or at each change if given a socket."""
        for each in STOPPING_SIGNALS:
            if each != signal.SIGHUP or signal.getsignal(each) != signal.SIG_IGN:  # as by nohup
                asyncio.get_running_loop().add_signal_handler(each, self.stopping.set)
        async with AsyncExitStack() as ending:
            with listening(self.options.listen, self.options.port, "--port"):
                await self.ssh.open(self.options.listen, self.options.port)
            ending.push_async_callback(self.ssh.close)
            ending.push_async_callback(self.set_web, False)
            ending.push_async_callback(self.table.close)
            await self.set_web(self.options.web)
            if isinstance(announce, socket.socket):
                reader, writer = await asyncio.open_connection(sock=announce.dup())
                for talk in (self.take_requests(reader), self.send_states(writer)):
                    ending.callback(asyncio.create_task(talk).cancel)
            else:
                announce(self.state())
            await self.follow_campaign()

    async def follow_campaign(self) -> None:
        while not self.stopping.is_set():
            if not self.table.codes.files.codes_path.exists():
                raise Refusal("The campaign or its codes were deleted, so hosting has ended.")
            self.table.refresh()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), LOOK_EVERY)

    async def send_states(self, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while True:
                self.changed.clear()
                writer.write(f"{json.dumps(self.state(with_qr_codes=True))}\n".encode())
                await writer.drain()
                await self.changed.wait()

    async def take_requests(self, reader: asyncio.StreamReader) -> None:
        """Do what the shared screen asks, and stop when it has gone."""
        try:
            with suppress(OSError):
                async for line in reader:
                    await self.do(json.loads(line))
                    self.changed.set()
        finally:
            self.stopping.set()

    async def do(self, request: dict[str, Any]) -> None:
        self.problem = ""
        try:
            if "new_code" in request:
                self.table.new_code(request["new_code"])
            else:
                await self.set_web(request["web"])
        except PROBLEMS as problem:
            self.problem = str(problem)


def serve(
    campaign: Campaign,
    options: HostOptions,
    announce: Callable[[dict[str, Any]], None] | socket.socket,
) -> None:
    with hosting(campaign) as codes:
        asyncio.run(Server(codes, options).run(announce))
