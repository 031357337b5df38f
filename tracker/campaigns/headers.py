"""Making a campaign's header: for a new campaign, a copy, or an upgrade."""

import os

from saves.document import Document
from saves.models import FORMAT, Header
from tracker.ledger import key_order, wall
from tracker.state.paths import State
from tracker.state.setup import Setup


def new_id() -> str:
    return os.urandom(8).hex()


def new_header(setup: Setup, opening: State) -> Header:
    own_id = new_id()
    return Header(
        format=FORMAT,
        id=own_id,
        origin=own_id,
        game=setup.game.id,
        created=wall.stamp(),
        scenario=setup.scenario.id,
        players=setup.players,
        options=dict(setup.options),
        seed=setup.seed,
        factions=list(setup.factions),
        opening=opening,
        description=setup.game.model_dump(exclude_defaults=True),
        key_order=key_order.to_store(setup.game, opening),
    )


def origin_of(header: Header) -> str:
    """Return the id of the campaign that this game was first played in."""
    return header.origin or beginning_of(header)


def beginning_of(header: Header) -> str:
    """Make a stand-in id from how a game began, for format 1, which has no ids."""
    from hashlib import sha256  # slow to import

    beginning = f"{header.game} {header.created} {header.seed}"
    return sha256(beginning.encode()).hexdigest()[:16]


def lineage_of(document: Document) -> str:
    """Return a key that all copies of one game share.

    Two games of format 1 could begin alike, so there the key includes the first entry.
    """
    origin = origin_of(document.header)
    if origin != beginning_of(document.header) or not len(document):
        return origin
    first = document.entry(1)
    return f"{origin} {first.time} {first.text}"


def copied(document: Document) -> Document:
    """Give a copy its own id. One of format 1 gets its id when it is upgraded."""
    if document.header.id is None:
        return document
    return document.with_header(document.header.model_copy(update={"id": new_id()}))


def is_outdated(header: Header, setup: Setup) -> bool:
    return header.format < FORMAT or header.description.get("edition", 1) < setup.game.edition


def upgraded(document: Document, setup: Setup, own_id: str | None = None) -> Document:
    """Return the campaign with a header in today's format, and the same opening and entries."""
    header = document.header
    changes = {
        "format": FORMAT,
        "id": own_id or header.id or new_id(),
        "origin": origin_of(header),
        "options": dict(setup.options),
        "factions": list(setup.factions),
        "description": setup.game.model_dump(exclude_defaults=True),
        "key_order": key_order.to_store(setup.game, header.opening),
    }
    return document.with_header(header.model_copy(update=changes))
