"""The shared screen's link to the server, which is a process of its own so that neither waits.

They exchange lines of JSON over a socket, and the server ends when that closes.
"""

import json
import os
import select
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import ID_VARIABLE
from tracker.errors import Refusal

TRACKER = (sys.executable, "-P", "-m", "screens.cli")
LINK_VARIABLE = "TRACKER_HOST_LINK"  # tells the server that its standard input is the socket
EVERY_ADDRESS = "0.0.0.0"
LISTEN_VARIABLE = "TRACKER_LISTEN"  # the user's own default for --listen
HIGHEST_PORT = 65535
SSH_PORT = 2222
WEB_PORT = 8022
HAS_TERMINALS = os.name == "posix"
NO_TERMINALS = (
    "Hosting needs pseudo-terminals, which Windows lacks. "
    "Run the tracker under WSL, or host from Linux or macOS."
)


@dataclass(frozen=True)
class HostOptions:
    """The flags of `tracker host`."""

    listen: str = field(default_factory=lambda: os.environ.get(LISTEN_VARIABLE) or EVERY_ADDRESS)
    port: int = SSH_PORT
    web: bool = False
    web_port: int = WEB_PORT
    public: bool = False

    def flags(self) -> list[str]:
        values = [f"--listen={self.listen}", f"--port={self.port}", f"--web-port={self.web_port}"]
        switches = {"--web": self.web, "--public": self.public}
        return [*values, *(flag for flag, is_on in switches.items() if is_on)]


@dataclass(frozen=True)
class SeatState:
    id: str
    name: str
    user: str  # what goes before the @
    factions: list[str]
    watch: bool  # these are the watchers, who come last
    here: int  # how many screens are open
    code: str = field(repr=False)
    link: str | None = field(default=None, repr=False)  # while the browser door is open
    qr_code: list[str] = field(default_factory=list, repr=False)  # the link, in rows of 1 and 0


@dataclass(frozen=True)
class HostState:
    """What `tracker host --json` prints, and the server sends again whenever it changes."""

    address: str
    port: int
    fingerprint: str
    web_port: int | None  # None while the browser door is closed
    notice: str  # what to do if friends cannot reach this machine, or the last request failed
    seats: list[SeatState]


def address_of(typed: str, what: str) -> str:
    plain = typed.strip().strip("[]").lower()
    try:
        return "127.0.0.1" if plain == "localhost" else str(ip_address(plain))
    except ValueError:
        example = "an address of this machine, such as 192.168.1.20"
        raise Refusal(f"{what} takes {example}, not {words.quoted(typed)}.") from None


def require_terminals() -> None:
    if not HAS_TERMINALS:
        raise Refusal(NO_TERMINALS)


class HostLink:
    """Starts the server. Only `wait` blocks: call `poll` to hear from it."""

    def __init__(self, campaign: Campaign, options: HostOptions) -> None:
        require_terminals()
        if not campaign.viewer.is_host:
            raise Refusal("Only the shared screen can host.")
        if campaign.is_throwaway:
            raise Refusal("A demo or a lesson cannot be hosted. Start a campaign first.")
        self.state: HostState | None = None  # None until it listens, and after it ends
        self.failure = ""  # why it has ended
        self._heard = b""
        env = os.environ | {LINK_VARIABLE: "1", ID_VARIABLE: campaign.lasting_id()}
        self._socket, far_end = socket.socketpair()
        with far_end:
            self.process = subprocess.Popen(
                [*TRACKER, "host", "--json", *options.flags(), "--", campaign.name],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=env,
                start_new_session=True,  # so that Ctrl+Z here stops no guest
            )

    def poll(self, timeout: float = 0) -> bool:
        """Read what the server has said. Return whether `state` or `failure` has changed."""
        before = self.state, self.failure
        while not self.failure and select.select([self._socket], [], [], timeout)[0]:
            timeout = 0
            data = b""
            with suppress(OSError):
                data = self._socket.recv(2**16)
            *lines, self._heard = (self._heard + data).split(b"\n")
            for line in lines:
                self._take(json.loads(line))
            if not data:
                self.stop("The server has stopped. Host again, and the same codes will work.")
        return before != (self.state, self.failure)

    def _take(self, message: dict[str, Any]) -> None:
        if "failure" in message:
            self.stop(message["failure"])
        else:
            seats = [SeatState(**seat) for seat in message.pop("seats")]
            self.state = HostState(**message, seats=seats)

    def new_code(self, seat_id: str) -> None:
        self._send(new_code=seat_id)

    def set_web(self, is_open: bool) -> None:
        self._send(web=is_open)

    def _send(self, **request: object) -> None:
        with suppress(OSError):  # `poll` reports that the server has gone
            self._socket.sendall(f"{json.dumps(request)}\n".encode())

    def stop(self, cause: str = "Hosting has ended.") -> None:
        """End the server, which ends its guests."""
        self.state = None
        self.failure = self.failure or cause
        self._socket.close()
