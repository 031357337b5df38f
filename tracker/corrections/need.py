"""What a seat has to ask of others before its command counts."""

from dataclasses import dataclass


@dataclass
class Need:
    """The consent that a command needs."""

    seats: set[str]
    text: str  # what the asker wants to do, in words that anyone may read
    details: tuple[str, ...] = ()
    basis: object = None  # whatever else it rests on. If that changes, the request expires.
