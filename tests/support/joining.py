"""A stand-in for the server, with made-up codes, so that the page for joining is always alike."""

from types import SimpleNamespace

from screens.hosting.link import HostState, SeatState
from screens.hosting.qr_code import qr_code

ADDRESS = "192.168.1.20"
CODES = ("K7QM-2XHD-94", "B3RT-W8NA-5E", "9FZC-M4VP-6Y", "H2GS-7DKX-QJ", "T5WE-A1C8-NR")
FINGERPRINT = "SHA256:q3Zr8mVt1KcXo7LwE5nYbD2uHs9aJfG4pTi6xNe0RkA"


def pretend_to_host(hands, with_qr_codes=True):
    """Show the page as it is with phones let in and the second seat here. Nothing listens."""
    setup = hands.app.play.campaign.setup
    seats = []
    for at, seat in enumerate(setup.seats):
        code = CODES[at % len(CODES)]
        link = f"http://{ADDRESS}:8022/#{code}"
        factions = list(seat.factions)
        here = 1 if at == 1 else 0
        rows = qr_code(link) if with_qr_codes else []
        shown = (seat.id, seat.name, factions[0], factions, False, here, code, link, rows)
        seats.append(SeatState(*shown))
    hands.type("@")
    hosting = hands.app.play.hosting
    hosting.is_on = True
    hosting._link = SimpleNamespace(
        state=HostState(ADDRESS, 2222, FINGERPRINT, 8022, "", seats),
        process=SimpleNamespace(poll=lambda: None),
        poll=lambda: False,
        stop=lambda: setattr(hosting, "_link", None),
    )
    hands.call(hands.app.redraw)
