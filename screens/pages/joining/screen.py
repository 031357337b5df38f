"""Shows one seat's way in at a time, and starts, changes and stops the hosting."""

from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from screens.hosting.link import HIGHEST_PORT, HostOptions, SeatState, address_of
from screens.pages.joining import words as page_words
from screens.pages.joining.qr_code import QrCode, with_quiet_zone
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.hosting import Hosting
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.glyphs import needs_ascii
from screens.widgets.bars import message_lines
from screens.widgets.binding import bind
from tracker import words
from tracker.errors import Refusal

NARROWEST_WORDS = 39  # columns that the panel keeps beside a QR code
AROUND_TITLE = 6  # columns of the panel's top line
BARS = 2  # lines of the title bar and the keys
PLAIN_HTTP = (
    "Browsers connect by plain HTTP, which others on the network could read. "
    "So they are served only on your private network. Let them join?"
)
PUBLIC = "Anyone who can reach this machine could then try codes, by SSH only. Allow that?"


class JoiningScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("enter", "host", "Start hosting", "start", id="joining.start"),
        bind("left", "turn(-1)", "Show another seat", "seat", id="joining.left", shown_as="←→"),
        Binding("right", "turn(1)", id="joining.right"),
        bind("w", "web", "Let phones and browsers join, or stop that", "phones", id="joining.web"),
        bind("x", "new_code", "Give this seat a new code", "new code", id="joining.code"),
        bind("c", "change", "Change a port or the address", "change", id="joining.change"),
        bind("s", "stop", "Stop hosting", "stop", id="joining.stop"),
        bind("escape", "back", "Back to the game. Hosting goes on", "play", id="back"),
    ]
    FOOTER = [
        *("joining.start", "joining.left", "joining.web", "joining.code", "joining.stop"),
        *("joining.change", "back", "help"),
    ]
    name_in_words = "Let friends join"

    def __init__(self) -> None:
        super().__init__()
        self.at = 0  # the seat that is shown
        self.rows: list[str] = []  # of its QR code, if that fits
        self.picture = QrCode(lambda: self.rows)

    def start(self, options: HostOptions | None = None) -> None:
        """Open the page. Given the flags of `tracker host`, start hosting too."""
        if not self.campaign.viewer.is_host:
            raise Refusal("Only the shared screen can host.")
        if not self.play.can_host:
            raise Refusal("A demo or a lesson cannot be hosted. Start a campaign first.")
        self.hosting = self.play.hosting or Hosting(self.campaign, options or HostOptions())
        self.play.hosting = self.hosting
        if options:
            self.hosting.start()
        self.reader.start(self.name_in_words, self.lines)

    def body(self) -> ComposeResult:
        yield Horizontal(self.picture, self.reader)

    @property
    def seat(self) -> SeatState | None:
        state = self.hosting.state
        return state.seats[self.at % len(state.seats)] if state else None

    def update(self) -> None:
        seat = self.seat
        width, height = self.app.size
        height -= BARS + len(message_lines(self.messages(), width - 2, height))
        modules = seat.qr_code if seat and not needs_ascii() else []
        self.rows = with_quiet_zone(modules, width - NARROWEST_WORDS, height)
        picture_width = len(self.rows[0]) if self.rows else 0
        self.picture.styles.width = picture_width
        room = width - picture_width - AROUND_TITLE
        title = page_words.title(self.table, seat, room) if seat else self.name_in_words
        self.reader.heading = title

    def lines(self, width: int) -> list[Content]:
        state = self.hosting.state
        if state and self.seat:
            parts = page_words.ways_in(state, self.seat, bool(self.rows), self.key_for)
        else:
            parts = page_words.before_hosting(self.hosting, self.key_for)
        return styled.paragraphs(styled.stack(part, width) for part in parts)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("turn", "web", "new_code"):
            return self.seat is not None
        if action == "host":
            state = self.hosting.state
            return bool(state.notice) if state else not self.hosting.is_on
        return action != "stop" or self.hosting.is_on

    def action_host(self) -> None:
        self.use()

    def action_turn(self, by: int) -> None:
        self.at += by

    def action_stop(self) -> None:
        self.confirm(f"{self.play.guests_warning()}Stop hosting?", self.hosting.stop)

    def action_new_code(self) -> None:
        if seat := self.seat:
            question = f"Give {seat.name} a new code? Anyone who used the old one is cut off."
            self.confirm(question, partial(self.hosting.new_code, seat.id))

    def action_web(self) -> None:
        if self.seat and self.seat.link:
            self.confirm("Cut off all phones and browsers?", partial(self.set_web, False))
        else:
            self.confirm(PLAIN_HTTP, partial(self.set_web, True))

    def set_web(self, is_open: bool) -> None:
        self.hosting.options = replace(self.hosting.options, web=is_open)
        self.hosting.set_web(is_open)

    def action_change(self) -> None:
        is_public = self.hosting.options.public
        names = {
            "port": "SSH port",
            "web_port": "browser port",
            "listen": "address",
            "public": "private networks only" if is_public else "open SSH to the internet",
        }
        self.pick("Change:", names, self.change)

    def change(self, option: str) -> None:
        now = getattr(self.hosting.options, option)
        if option == "listen":
            question = f"It listens on {now}. Type an address of this machine, or 0.0.0.0 for all."
            self.ask(question, self.use_address, does="use it")
        elif option != "public":
            question = f"Port, in place of {now} (0 is any):"
            self.ask(question, partial(self.use_port, option), does="use it")
        elif now:
            self.use(public=False)
        else:
            self.confirm(PUBLIC, partial(self.use, public=True))

    def use_address(self, typed: str) -> None:
        self.use(listen=address_of(typed, "This"))

    def use_port(self, option: str, typed: str) -> None:
        port = words.whole_number(typed, "A port")
        if not 0 <= port <= HIGHEST_PORT:
            raise Refusal(f"A port is a number up to {HIGHEST_PORT}.")
        self.use(**{option: port})

    def use(self, **changes: Any) -> None:
        """Host with these options, asking first if that cuts anyone off."""

        def restart() -> None:
            self.hosting.options = replace(self.hosting.options, **changes)
            self.hosting.start()

        if warning := self.play.guests_warning():
            self.confirm(f"{warning}Start hosting afresh?", restart)
        else:
            restart()
