"""Finding a campaign by its id, since it may have been renamed and its name given to another."""

from collections.abc import Callable
from contextlib import suppress

from saves import files
from saves.document import Document
from saves.errors import SaveError
from saves.store import Store


def is_same(known: Document, found: Document) -> bool:
    """Compare two campaigns by id, or in format 1, which has none, by how they began."""
    ours = known.header
    theirs = found.header
    if ours.id and theirs.id:
        return ours.id == theirs.id
    return (ours.game, ours.created, ours.seed) == (theirs.game, theirs.created, theirs.seed)


def name_of_id(store: Store, own_id: str, last_name: str) -> str:
    """Return the present name of the campaign with this id."""

    def has_id(found: Document) -> bool:
        return found.header.id == own_id

    return present_name(store, last_name, has_id, has_id)


def name_of_document(store: Store, known: Document, last_name: str) -> str:
    """Return an open campaign's present name. With no id, its entries tell it from a copy."""

    def is_moved(found: Document) -> bool:
        if known.header.id:
            return found.header.id == known.header.id
        last = len(known)
        is_as_far = len(found) >= last and (not last or found.line(last) == known.line(last))
        return is_as_far and is_same(known, found)

    return present_name(store, last_name, lambda found: is_same(known, found), is_moved)


def present_name(
    store: Store,
    last_name: str,
    is_still_there: Callable[[Document], bool],
    is_moved: Callable[[Document], bool],
) -> str:
    """Look for a campaign under its last name, and then under every other.

    A damaged file under the last name is accepted, so that opening it reports the damage.
    """
    there = readable(store, last_name)
    if there is not None and is_still_there(there):
        return last_name
    matches = []
    for name in store.names():
        found = readable(store, name)
        if found is not None and is_moved(found):
            matches.append(name)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise SaveError(f'"{last_name}" was renamed, and cannot be told from its copies.')
    if there is None and store.path(last_name).exists():
        return last_name
    gone = f'The campaign "{last_name}" has been deleted.'
    if there is not None:
        gone += " The one that has its name now is another."
    raise SaveError(f"{gone} The host can bring it back from the bin.")


def readable(store: Store, name: str) -> Document | None:
    with suppress(SaveError):
        return Document.parse(files.read(store.path(name)))
    return None
