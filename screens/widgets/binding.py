"""A key binding with an id, a line for the help and a word for the footer."""

from collections.abc import Callable

from textual.binding import Binding

Hint = tuple[str, str]
"""A key, and a word or two for what it does."""
READ_ALL = "form.read"  # the id of the key that shows what a form has no room for
KeyFor = Callable[[str], str]
"""Takes a binding's id and returns its key, or nothing if that key does not work now."""


def bind(
    keys: str,
    action: str,
    does: str,
    footer: str = "",
    *,
    id: str,
    priority: bool = False,
    shown_as: str | None = None,
) -> Binding:
    """Make a binding. `does` is its line in the help, and `footer` its word in the footer.

    Users' settings name a binding by its id, so an id never changes.
    """
    return Binding(
        keys, action, footer, tooltip=does, id=id, priority=priority, key_display=shown_as
    )
