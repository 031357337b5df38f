"""How a key is bound, and how it is written on screen."""

from collections.abc import Mapping
from string import ascii_letters, digits

from textual.binding import Binding
from textual.keys import format_key

from tracker import words

KEY_NAMES = {key: key for key in ("enter", "backspace", "delete")}  # Textual has signs for these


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


def key_name(key: str) -> str:
    """As the key is marked on a keyboard: "+" for Textual's "plus"."""
    return KEY_NAMES.get(key) or format_key(key)


def written(binding: Binding) -> str:
    return binding.key_display or key_name(binding.key)


def declared_by(kind: type) -> list[Binding]:
    """A class's own bindings, one to a key, without those that it inherits."""
    return list(Binding.make_bindings(vars(kind).get("BINDINGS", ())))


def verb(binding: Binding) -> str:
    """Its action, without the arguments."""
    return binding.action.partition("(")[0]


def letters_for(names: Mapping[str, str]) -> dict[str, str]:
    """Gives each its initial if that is free, or else another of its letters."""
    chosen: dict[str, str] = {}
    for reach in (1, None):
        for key, name in names.items():
            wanted = (words.fold(name).replace("-", "") + ascii_letters + digits)[:reach]
            free = [each for each in wanted if each.isascii() and each not in chosen.values()]
            if free and key not in chosen:
                chosen[key] = free[0]
    return {chosen[key]: key for key in names if key in chosen}
