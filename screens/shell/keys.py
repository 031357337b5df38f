"""Names keys for the screen, and finds the bindings that belong together."""

import re
from collections.abc import Iterable, Mapping
from string import ascii_letters, digits

from textual.binding import Binding
from textual.keys import _character_to_key, format_key, key_to_character

from tracker import words

KEY_NAMES = {key: key for key in ("enter", "backspace", "delete")}  # Textual has signs for these
NAMED_KEY = re.compile(  # those that terminals agree on
    r"enter|escape|backspace|tab|shift\+tab|insert|delete|pageup|pagedown|f[1-9]|f1[0-2]"
    r"|(ctrl\+|shift\+)?(up|down|left|right|home|end)|ctrl\+[a-gk-ln-z]"
)
GRID_KEY = "number_sign"  # opens a printed table's grid, even from a cell's field
DIRECTIONS = (".up", ".down", ".left", ".right", ".earlier", ".later")  # how arrows' ids end

# The ids of keys that change the game. A watcher's screen binds them only to say that it cannot.
CHANGING = {
    *("next", "next-stage", "undo", "redo", "note", "command-line", "pause", "countdown"),
    *("raise", "lower", "set", "sequence.play"),
    *("log.mend", "log.mend-command", "log.strike", "log.insert"),
    *("owed.settle", "owed.dismiss", "owed.dismiss-all"),
}
HOSTS_ONLY = {"peek", "form.peek", "sealed.peek", "history.branch"}


def key_name(key: str) -> str:
    """Name a key as it is marked on a keyboard: "+" for Textual's "plus"."""
    return KEY_NAMES.get(key) or format_key(key)


def character_of(key: str) -> str:
    """Return the character that a key types, or "" if it types none."""
    if NAMED_KEY.fullmatch(key):
        return ""
    character = key_to_character(key) or format_key(key)  # the first misses "plus" and others
    return character if len(character) == 1 and character.isprintable() else ""


def key_called(name: str) -> str | None:
    """Return Textual's name for the key with this name or character, or None if there is none."""
    if len(name) == 1:
        return _character_to_key(name) if name.isprintable() else None
    key = name.strip().lower()
    if character := character_of(key):
        return _character_to_key(character)
    return key if NAMED_KEY.fullmatch(key) else None


def key_label(binding: Binding) -> str:
    return binding.key_display or key_name(binding.key)


def declared_by(kind: type) -> list[Binding]:
    """List a class's own bindings, one to a key, without those that it inherits."""
    return list(Binding.make_bindings(vars(kind).get("BINDINGS", ())))


def action_name(binding: Binding) -> str:
    """Return a binding's action without its arguments."""
    return binding.action.partition("(")[0]


def related_arrows(binding: Binding, others: Iterable[Binding]) -> list[Binding]:
    """List the arrows that move the same cursor as this binding, including itself."""
    if not str(binding.id).endswith(DIRECTIONS):
        return []
    arrows = (each for each in others if str(each.id).endswith(DIRECTIONS))
    return [each for each in arrows if action_name(each) == action_name(binding)]


def letters_for(names: Mapping[str, str]) -> dict[str, str]:
    """Map a letter to each name's key: its initial if that is free, or else another letter."""
    chosen: dict[str, str] = {}
    for initials_only in (True, False):
        for key, name in names.items():
            candidates = words.fold(name).replace("-", "") + ascii_letters + digits
            wanted = candidates[:1] if initials_only else candidates
            free = [each for each in wanted if each.isascii() and each not in chosen.values()]
            if free and key not in chosen:
                chosen[key] = free[0]
    return {chosen[key]: key for key in names if key in chosen}
