"""Makes QR codes for the shared screen, which then needs no library to draw them."""

from functools import cache

import segno


@cache
def qr_code(link: str) -> list[str]:
    """Return the smallest QR code for a link, with no border."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
