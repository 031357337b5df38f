"""What the page for joining says."""

from textual.content import Content

from screens.hosting.link import HostState, SeatState
from screens.shell.hosting import Hosting
from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, GOOD, KEY, WARNING, span
from screens.widgets.binding import KeyFor
from tracker import words
from tracker.state.table import Table

ABOUT = (
    "Friends can join from their own laptops, by SSH, or from their phones. "
    "Each gets a code that opens one seat, with its secrets, and nothing else on this machine."
)


def title(table: Table, seat: SeatState, room: int) -> str:
    """Name the seat, with its factions if they all fit."""
    if seat.watch:
        return "Join to watch"
    factions = ", ".join(map(table.name, seat.factions))
    short = f"Join as {seat.name}"
    whole = short if factions in ("", seat.name) else f"{short} ({factions})"
    return whole if span(whole).cell_length <= room else short


def before_hosting(hosting: Hosting, key_for: KeyFor) -> list[list[Content]]:
    """Return the paragraphs for a table that nobody can join yet."""
    if hosting.is_on:
        return [[span("Starting…")]]
    if hosting.failure:
        return [[span(hosting.failure, ERROR)], [next_keys(key_for, "try again")]]
    return [[span(ABOUT)], [next_keys(key_for, "start hosting")]]


def next_keys(key_for: KeyFor, start: str) -> Content:
    change = f"{key_for('joining.change')} to change a port, the address or who may connect"
    return span(f"Press {key_for('joining.start').capitalize()} to {start}, or {change}.", BOLD)


def ways_in(
    state: HostState, seat: SeatState, has_picture: bool, key_for: KeyFor
) -> list[list[Content]]:
    """Return the paragraphs that get one player in."""
    advice = [span(state.notice, WARNING), next_keys(key_for, "try again")] if state.notice else []
    laptop = [
        span("From a laptop, type", DIM),
        span(f"ssh -p {state.port} {seat.user}@{state.address}", BOLD),
        styled.line(span("The code is ", DIM), span(seat.code, KEY)),
    ]
    if seat.link:
        how = "scan the QR code, or open" if has_picture else "open"
        phone = [span(f"From a phone, {how}", DIM), span(seat.link, BOLD)]
    else:
        phone = [span(f"For phones and browsers, press {key_for('joining.web')}.")]
    fingerprint = [span("If ssh asks, the fingerprint is", DIM), span(state.fingerprint)]
    return [advice, laptop, phone, who_is_here(state), fingerprint]


def who_is_here(state: HostState) -> list[Content]:
    here = [with_screens(seat) for seat in state.seats if seat.here]
    absent = [seat.name for seat in state.seats if not (seat.here or seat.watch)]
    lines = [span(f"Here: {', '.join(here)}", GOOD) if here else span("Nobody has joined yet.")]
    if here and absent:
        lines.append(span(f"Not here: {', '.join(absent)}"))
    return lines


def with_screens(seat: SeatState) -> str:
    """Name a seat that is here, and say so if its code is in use twice."""
    if seat.watch:
        return words.count(seat.here, "watcher")
    return seat.name if seat.here == 1 else f"{seat.name} (on {seat.here} screens)"
