"""Keeps users' text from acting on the terminal."""

HIDDEN = (*range(0xFE00, 0xFE10), 0x200B, 0x200D, 0xFEFF)  # terminals disagree on their width
STEERING = (0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A))  # line and direction
CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000), *STEERING)
HARMLESS = dict.fromkeys(CONTROLS, "\ufffd") | {ord("\t"): " ", ord("\n"): " "}
STEADY = HARMLESS | dict.fromkeys(HIDDEN, "")


def is_text(character: str) -> bool:
    """Whether a user may type this character into a field.

    `str.isprintable` is too strict: it rejects the Japanese space and the Persian non-joiner.
    """
    return ord(character) not in HARMLESS


def harmless(text: str) -> str:
    """Replace each character that a terminal would take as a command."""
    return text if text.isprintable() else text.translate(HARMLESS)


def steady(text: str) -> str:
    """Make the text harmless, and drop the invisible characters that would break a layout."""
    return text if text.isascii() and text.isprintable() else text.translate(STEADY)
