"""Figures of any size, drawn in square dots. A character is one dot wide and two high."""

SIGNS = "0123456789-"
SHAPES = (
    "### .#. ### ### #.# ### ### ### ### ### ...",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    "#.# .#. ### ### ### ### ### ..# ### ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    "### ### ### ### ..# ### ### ..# ### ### ...",
)
PITCH = 4  # a digit's dots across, with the gap after it
BLOCKS = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}


def largest_dot(digits: int, width: int, height: int) -> int:
    """Give the largest size of dot at which so many digits fit, or 0 if none does."""
    return max(0, min(width // (PITCH * digits - 1), 2 * height // len(SHAPES)))


def draw(number: str, dot: int) -> list[str]:
    """Draw a whole number with each dot `dot` characters wide."""
    rows = []
    for shapes in SHAPES:
        shape_of = dict(zip(SIGNS, shapes.split(), strict=True))
        row = ".".join(shape_of[sign] for sign in number)
        rows += ["".join(each * dot for each in row)] * dot
    rows.append("." * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(BLOCKS[both] for both in zip(*pair, strict=True)) for pair in pairs]
