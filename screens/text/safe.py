"""Keeps users' text from acting on the terminal."""

HIDDEN = (*range(0xFE00, 0xFE10), 0x200B, 0x200D, 0xFEFF)  # terminals disagree on their width
STEERING = (0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A))  # line and direction
CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000), *STEERING)
HARMLESS = dict.fromkeys(CONTROLS, "\ufffd") | {ord("\t"): " ", ord("\n"): " "}
STEADY = HARMLESS | dict.fromkeys(HIDDEN, "")


def harmless(text: str) -> str:
    """With a stand-in for each character that a terminal would obey."""
    return text if text.isprintable() else text.translate(HARMLESS)


def steady(text: str) -> str:
    """Harmless, and of a width that every terminal agrees on."""
    return text if text.isascii() and text.isprintable() else text.translate(STEADY)
