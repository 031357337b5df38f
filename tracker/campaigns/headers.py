"""A campaign's header: for a new one, for a copy, and for one from an earlier release."""

import os

from saves.document import Document
from saves.models import FORMAT, Header
from tracker.ledger import wall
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
    )


def origin_of(header: Header) -> str:
    """What all copies of one game share. Format 1 had no id, but no two games began alike."""
    from hashlib import sha256  # slow to import

    beginning = f"{header.game} {header.created} {header.seed}"
    return header.origin or sha256(beginning.encode()).hexdigest()[:16]


def copied(document: Document) -> Document:
    """With an id of its own. One that has none yet gets it when it is upgraded."""
    if document.header.id is None:
        return document
    return document.with_header(document.header.model_copy(update={"id": new_id()}))


def is_outdated(header: Header, setup: Setup) -> bool:
    return header.format < FORMAT or header.description.get("edition", 1) < setup.game.edition


def upgraded(document: Document, setup: Setup, own_id: str | None = None) -> Document:
    """With the upgraded set-up that it was loaded with. Its opening and entries are the same."""
    header = document.header
    changes = {
        "format": FORMAT,
        "id": own_id or header.id or new_id(),
        "origin": origin_of(header),
        "options": dict(setup.options),
        "description": setup.game.model_dump(exclude_defaults=True),
    }
    return document.with_header(header.model_copy(update=changes))
