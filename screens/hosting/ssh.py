"""The SSH door. It gives the app and nothing else: asyncssh refuses all that is not turned on."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import asyncssh

from screens.hosting.guest import Guest
from screens.hosting.network import peer_key
from screens.hosting.table import HostedTable, Seat
from screens.text.safe import harmless
from tracker import words
from tracker.errors import PROBLEMS, Refusal

LOGIN_TIME = 120  # seconds from connecting until the app is asked for
MOST_WAITING = 128  # connections that have no app yet
MOST_WAITING_A_PEER = 16
KEEP_ALIVE_EVERY = 20  # seconds; a guest who misses three has gone
LONGEST_MESSAGE = 32 * 2**10  # bytes
TIME_TO_LEAVE = 2.0  # seconds for a guest to take the last output
REFUSED = 2
GREETING = "Play Tracker. Type this seat's code, from the host's screen. It will not show here."
PROMPT = "Type the code as the password: "
ONLY_THE_APP = "This table gives the tracker and nothing else. Connect with no command."
NEEDS_TERMINAL = "The tracker needs a terminal. Connect from one, or use ssh -t."
USUAL_MODES = b"\x1b[?1049l\x1b[?25h\x1b[?2004l\x1b[?7h"  # for an app that could not restore them

Process = asyncssh.SSHServerProcess[bytes]


class SshDoor:
    def __init__(self, table: HostedTable) -> None:
        self.table = table
        self.logins: set[Login] = set()
        files = table.codes.files
        stored = files.host_key(
            lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
        )
        try:
            self._key = asyncssh.import_private_key(stored)
        except ValueError:
            remedy = "Delete it to get a new one, which your friends' ssh will warn them of."
            raise Refusal(f"{files.key_path} is not an SSH key. {remedy}") from None
        self.fingerprint = self._key.get_fingerprint()

    async def open(self, address: str, port: int) -> None:
        self._listener = await asyncssh.listen(
            address,
            port,
            config=None,
            server_factory=partial(Login, self),
            process_factory=lambda process: process.get_extra_info("login").serve(process),
            server_host_keys=[self._key],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            compression_algs=None,
            max_startups=None,  # our own limits also count those who log in and ask for nothing
            login_timeout=0,
            max_sessions=1,
            window=2 * LONGEST_MESSAGE,
            max_pktsize=LONGEST_MESSAGE,
            keepalive_interval=KEEP_ALIVE_EVERY,
        )
        self.port = self._listener.get_port()

    def has_room_for(self, peer: str) -> bool:
        waiting = [peer_key(login.peer) for login in self.logins if not login.guest]
        return len(waiting) < MOST_WAITING and waiting.count(peer_key(peer)) < MOST_WAITING_A_PEER

    async def close(self) -> None:
        """Stop listening, and give the guests a moment to take their last output."""
        self._listener.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_LEAVE):
                for login in [each for each in self.logins if each.guest]:
                    await login.connection.wait_closed()
        for login in list(self.logins):
            login.connection.abort()


class Login(asyncssh.SSHServer):
    """One connection, which gets one app."""

    def __init__(self, door: SshDoor) -> None:
        self.door = door
        self.table = door.table
        self.seat: Seat | None = None
        self.guest: Guest | None = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.peer = (conn.get_extra_info("peername") or [""])[0]
        if self.peer and self.table.takes(self.peer) and self.door.has_room_for(self.peer):
            conn.set_extra_info(login=self)
            self.door.logins.add(self)
            self._drop_after(LOGIN_TIME)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.door.logins.discard(self)
        self._drop_after(None)
        if self.guest:
            self.guest.close()

    def _drop_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.connection.abort)

    # Logging in

    def begin_auth(self, username: str) -> bool:
        self.table.refresh()
        users = words.series([seat.user for seat in self.table.seats], "or")
        unknown = f"There is no seat {words.quoted(username)}. Before the @, put {users}."
        with suppress(*PROBLEMS):
            self._tell(GREETING if self.table.codes.named(username) else unknown)
        return True

    def _tell(self, text: str) -> None:
        self.connection.send_auth_banner(f"{harmless(text)}\n")

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        return "", "", "", [(PROMPT, False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self.validate_password(username, "".join(responses))

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            self.seat = await self.table.admit(self.peer, username, password)
        except PROBLEMS as problem:
            is_for_guests = isinstance(problem, Refusal)  # the others name the host's files
            self._tell(str(problem) if is_for_guests else "The host's campaign cannot be opened.")
            return False
        return True

    # The app

    async def serve(self, process: Process) -> None:
        try:
            guest = await self._join(process)
        except Refusal as refusal:
            process.stderr.write(f"{refusal}\r\n".encode())
            process.exit(REFUSED)
            return
        self.guest = guest
        self._drop_after(None)
        showing = asyncio.create_task(show_screens(guest, process))
        typing = asyncio.create_task(pass_keys(process, guest))
        await guest.wait()
        self._drop_after(TIME_TO_LEAVE)
        await asyncio.gather(showing, typing)

    async def _join(self, process: Process) -> Guest:
        if process.command is not None or process.subsystem is not None or self.guest:
            raise Refusal(ONLY_THE_APP)
        if process.term_type is None:
            raise Refusal(NEEDS_TERMINAL)
        assert self.seat
        return await self.table.join(self.seat, process.term_size[:2], process.term_type)


async def show_screens(guest: Guest, process: Process) -> None:
    with suppress(OSError, asyncssh.Error):
        while data := await guest.read():
            process.stdout.write(data)
            await process.stdout.drain()
        if guest.cause:
            process.stdout.write(USUAL_MODES + f"{guest.cause}\r\n".encode())
        process.exit(1 if guest.cause or guest.status else 0)


async def pass_keys(process: Process, guest: Guest) -> None:
    """Pass on keys and sizes, and end the app when the guest closes the session."""
    with suppress(OSError, asyncssh.Error):
        while not process.stdin.at_eof():
            try:
                await guest.write(await process.stdin.read(LONGEST_MESSAGE))
            except asyncssh.TerminalSizeChanged as change:
                guest.resize(change.width, change.height)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                pass
        await process.wait_closed()
    guest.close()
