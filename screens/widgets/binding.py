"""A key binding with an id, a line for the help and a word for the footer."""

from textual.binding import Binding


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
    """`does` is its line in the help, and `footer` its word or two at the foot of the screen.

    Users' settings name a binding by its id, so an id never changes.
    """
    return Binding(
        keys, action, footer, tooltip=does, id=id, priority=priority, key_display=shown_as
    )
