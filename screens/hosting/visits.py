"""Keeps a browser's app running while its socket comes and goes, and takes each key once.

The browser sends a `Hello` as JSON. After it, it sends keys as bytes, and `Message`s as JSON.
The host sends the app's output as bytes, and these as JSON:

    {"visit": ID, "taken": N}    You are seated. Another ID than you gave means a fresh app.
    {"taken": N}                 The answer to each message: how many have brought keys so far.
    {"end": WHY, "cause": TEXT}  It is over. WHY is an `Ending`.

After a dropped line, the browser sends again the keys that the count shows to be missing.
"""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ValidationError

from screens.hosting.guest import Guest, Size
from screens.hosting.table import ENDED, NEW_CODE, SEAT_GONE, HostedTable, Seat, WrongCode
from tracker.errors import PROBLEMS, Refusal

# After these the page asks for a code, waits for the host, or offers to join again (the last two).
Ending = Literal["refused", "closed", "quit", "stopped"]

KEPT_FOR = 3600  # seconds that an app waits for its browser to come back
MOST_KEPT_A_SEAT = 4  # past this, the app that has waited longest is ended
TIME_TO_LEAVE = 2.0  # seconds for a browser to take its last message
QUIT = "You have left the game. What you entered is saved."
FAILED = "The tracker has stopped on the host's machine. What you entered is saved."
MOVED = "You have gone on with this game in another tab."
ENDINGS: dict[str, Ending] = {
    NEW_CODE: "refused",
    SEAT_GONE: "refused",
    ENDED: "closed",
    QUIT: "quit",
}


class Hello(BaseModel):
    code: str
    size: Size
    visit: str = ""


class Message(BaseModel):
    """A new size. Without one, it only asks whether the host is still there."""

    size: Size | None = None


@dataclass
class Line:
    """One connection to a browser."""

    socket: web.WebSocketResponse
    transport: asyncio.Transport

    async def send(self, message: bytes | dict[str, object]) -> None:
        with suppress(OSError):  # whoever reads the socket learns that it has closed
            if isinstance(message, bytes):
                await self.socket.send_bytes(message)
            else:
                await self.socket.send_json(message)

    async def end(self, ending: Ending, cause: str) -> None:
        self.drop_soon()
        await self.send({"end": ending, "cause": cause})

    def drop_soon(self) -> None:
        """Break the connection even if the browser has stalled, which frees all who wait on it."""
        asyncio.get_running_loop().call_later(TIME_TO_LEAVE, self.transport.abort)


class Visit:
    """One browser tab's app. What it draws while the tab is away is thrown away."""

    def __init__(self, seat: Seat, guest: Guest) -> None:
        self.id = secrets.token_urlsafe(12)
        self.seat = seat
        self.guest = guest
        self.taken = 0
        self.line: Line | None = None
        self.expiry: asyncio.TimerHandle | None = None
        self.running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        showing = asyncio.create_task(self._show_screens())
        await self.guest.wait()
        if self.line:
            self.line.drop_soon()
        await showing
        cause = self.guest.cause or (FAILED if self.guest.status else QUIT)
        if self.line:
            await self.line.end(ENDINGS.get(cause, "stopped"), cause)

    async def _show_screens(self) -> None:
        while data := await self.guest.read():
            if self.line:
                await self.line.send(data)

    async def take_keys(self, line: Line) -> None:
        """Serve this line until it closes, breaks the protocol or gives way to a newer one."""
        await line.send({"visit": self.id, "taken": self.taken})
        async for received in line.socket:
            if self.line is not line or received.type is WSMsgType.ERROR:
                return
            if received.type is WSMsgType.BINARY:
                self.taken += 1
                await self.guest.write(received.data)
            elif size := Message.model_validate_json(received.data).size:
                self.guest.resize(*size)
            await line.send({"taken": self.taken})
            await asyncio.sleep(0)  # a flood of messages must not keep other guests waiting


class Visits:
    def __init__(self, table: HostedTable) -> None:
        self.table = table
        self.by_id: dict[str, Visit] = {}

    async def admit(self, line: Line, peer: str) -> Visit | None:
        """Read the browser's code and seat it, or tell it why not."""
        try:
            hello = Hello.model_validate_json(await line.socket.receive_str())
            seat = await self.table.admit(peer, None, hello.code)
            if line.transport.is_closing():
                return None
            visit = self._resume(hello, seat) or await self._begin(hello, seat)
        except (TypeError, ValidationError):  # it closed the socket, or is not our page
            return None
        except PROBLEMS as problem:
            is_for_guests = isinstance(problem, Refusal)  # the others name the host's files
            cause = str(problem) if is_for_guests else FAILED
            usual: Ending = "refused" if isinstance(problem, WrongCode) else "stopped"
            await line.end(ENDINGS.get(cause, usual), cause)
            return None
        return visit

    def _resume(self, hello: Hello, seat: Seat) -> Visit | None:
        visit = self.by_id.get(hello.visit)
        if visit is None or visit.seat.id != seat.id or visit.guest.is_closing:
            return None
        if visit.expiry:
            visit.expiry.cancel()
        self.table.set_away(visit.guest, False)
        visit.guest.resize(*hello.size)
        visit.guest.redraw()
        return visit

    async def _begin(self, hello: Hello, seat: Seat) -> Visit:
        visit = Visit(seat, await self.table.join(seat, hello.size))
        self.by_id[visit.id] = visit
        visit.running.add_done_callback(lambda _: self.by_id.pop(visit.id))
        return visit

    async def serve(self, visit: Visit, line: Line) -> None:
        """Give the visit to this line. When the line ends, keep the app for a while."""
        older = visit.line
        visit.line = line
        try:
            async with asyncio.TaskGroup() as tasks:
                if older:
                    tasks.create_task(older.end("stopped", MOVED))
                with suppress(ValidationError):
                    await visit.take_keys(line)
        finally:
            if visit.line is line:
                visit.line = None
                self._keep(visit)

    def _keep(self, visit: Visit) -> None:
        if visit.guest.is_closing:
            return
        visit.expiry = asyncio.get_running_loop().call_later(KEPT_FOR, visit.guest.close)
        self.table.set_away(visit.guest, True)
        kept = [each for each in self.table.away if self.table.guests[each].id == visit.seat.id]
        for guest in kept[:-MOST_KEPT_A_SEAT]:
            guest.close()

    async def close(self) -> None:
        visits = list(self.by_id.values())
        for visit in visits:
            visit.guest.close(ENDED)
        await asyncio.gather(*(visit.running for visit in visits))
