"""The boxes of the three political tracks, which players copy from their display (RB 17.5)."""

import re
from dataclasses import dataclass

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria.state import MARKER
from tracker.rules.printed_tables import END, QuickKeys, is_lacking
from tracker.state.table import Table

TRACKS = {"saxony": "Saxony", "russia": "Russia", "italy": "Italy"}
TABLES = {f"{track}-track": track for track in TRACKS}
COLUMN = "Box"
STAR = "*"
EMPTY = "-"

S_BOX = "neutral S"  # where the annexation puts Saxony: RB 19.1
SAXON_BOXES = {"p": "Prussian", "n": "neutral", "s": S_BOX, "a": "Austrian"}
POWERS = {
    "f": "France",
    "b": "Bavaria",
    "p": "Prussia",
    "s": "Saxony",
    "g": "Pragmatic",
    "a": "Austria",
}
EFFECTS = {"-": "-1", "+": "+1", "c": "corps", "v": "VP"}
ICONS = {
    letter + sign: f"{power} {effect}"
    for letter, power in POWERS.items()
    for sign, effect in EFFECTS.items()
    if effect != "VP" or power in ("France", "Austria")  # RB 16
}

SAXON_KEYS = QuickKeys(
    SAXON_BOXES | {"e": END},
    "From the left: p Prussian ally, n neutral, s the box marked S, a Austrian ally. "
    "Type * after the starred box, and e after the last.",
)
ICON_KEYS = QuickKeys(
    ICONS | {EMPTY: EMPTY, "e": END},
    "From the left: - for no icon, or a power (f p a, g Pragmatic) and its icon: - or + income, "
    "c corps, v VP. Two icons: =f- av. Type * after the starred box, and e after the last.",
)


def quick_keys(key: str) -> QuickKeys:
    return SAXON_KEYS if TABLES[key] == "saxony" else ICON_KEYS


def read_box(key: str, text: str) -> str:
    """Read a box that is typed as short keys or as words, and spell it out."""
    star = STAR if text.strip().endswith(STAR) else ""
    typed = text.strip().removesuffix(STAR).strip().lower()
    short = quick_keys(key).cells
    known = {cell.lower(): cell for cell in short.values()} | dict(short) | {"end": END}
    if typed in known and not (star and known[typed] == END):
        return known[typed] + star
    icons = re.findall(r"[a-z]+ (?:[-+]1|corps|vp)|[^\s&]+", typed)
    if icons and all(known.get(icon) in ICONS.values() for icon in icons):
        return " & ".join(known[icon] for icon in icons) + star
    raise Refusal(f"{words.quoted(text)} is no box of this track. {quick_keys(key).about}")


@dataclass(frozen=True)
class Box:
    text: str  # without its star

    @property
    def side(self) -> str:
        """The side that Saxony takes while its marker is in this box."""
        return self.text.split()[0].lower()

    def powers_with(self, effect: str) -> list[str]:
        icons = (icon.partition(" ") for icon in self.text.split(" & "))
        return [power.lower() for power, _, shown in icons if shown == effect]

    def income(self, power: str) -> int:
        return self.powers_with("+1").count(power) - self.powers_with("-1").count(power)


def copied(table: Table, track: str) -> list[str]:
    """List a track's boxes as the players copied them. Empty if the copy is not complete."""
    key = f"{track}-track"
    cells = [str(table.cell(key, row, COLUMN)) for row in table.printed(key).rows]
    if END in cells:
        cells = cells[: cells.index(END)]
    return [] if any(map(is_lacking, cells)) else cells


def layout(table: Table, track: str) -> dict[int, Box]:
    """Index a track's boxes by place, with the star at 0. Empty if the track is not copied."""
    cells = copied(table, track)
    stars = [number for number, cell in enumerate(cells) if cell.endswith(STAR)]
    if len(stars) != 1:
        return {}
    return {number - stars[0]: Box(cell.removesuffix(STAR)) for number, cell in enumerate(cells)}


def place(table: Table, track: str) -> int | None:
    """Find the place of a track's marker. None if it or the track is not known."""
    at = MARKER.get(table, track)
    return at if at in layout(table, track) else None


def marked_boxes(table: Table) -> dict[str, Box]:
    """Find the box that each marker is in, for the tracks where that is known."""
    places = {track: place(table, track) for track in TRACKS}
    return {track: layout(table, track)[at] for track, at in places.items() if at is not None}


def destination(table: Table, track: str, shift: int) -> int | None:
    """Find where a shift would leave a marker. It stops at the end of its track."""
    at = place(table, track)
    if at is None:
        return None
    places = layout(table, track)
    return max(min(places), min(at + shift, max(places)))


def in_words(shift: int) -> str:
    return f"{abs(shift)} {'right' if shift > 0 else 'left'}"


def describe(table: Table, track: str, at: int) -> str:
    where = f"{in_words(at)} of the star" if at else "on the star"
    box = layout(table, track)[at]
    return where if box.text == EMPTY else f"{where} ({box.text})"
