"""The boxes of the three political tracks, which players copy from their display (RB 17.5)."""

import re
from dataclasses import dataclass
from itertools import takewhile

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria.state import MARKER
from tracker.rules.printed_tables import END, is_lacking
from tracker.state.table import Table

TRACKS = {"saxony": "Saxony", "russia": "Russia", "italy": "Italy"}
TABLES = {f"{track}-track": track for track in TRACKS}
COLUMN = "Box"
STAR = "*"
EMPTY = "-"

BETWEEN_ICONS = " & "
S_BOX = "neutral S"  # where the annexation puts Saxony: RB 19.1

# A box is stored as one of Saxony's four kinds, or as icons such as "France -1 & Austria VP".
# The letters are the short forms that the `cells` command takes.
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

SAXON_WORDS = {
    "Prussian": "Prussia's ally",
    "neutral": "neutral",
    S_BOX: "neutral, box S",
    "Austrian": "Austria's ally",
}
EFFECT_WORDS = {"-1": "-1 card", "+1": "+1 card", "corps": "sends a corps", "VP": "+1 VP"}


def read_box(key: str, text: str) -> str:
    """Read a box as it is stored or as a command gives it, and spell it out."""
    star = STAR if text.strip().endswith(STAR) else ""
    typed = text.strip().removesuffix(STAR).strip().lower()
    short = SAXON_BOXES if TABLES[key] == "saxony" else ICONS | {EMPTY: EMPTY}
    known = {cell.lower(): cell for cell in short.values()} | short
    if typed in known:
        return known[typed] + star
    if typed in ("e", "end", END) and not star:
        return END
    icons = re.findall(r"[a-z]+ (?:[-+]1|corps|vp)|[^\s&]+", typed)
    if icons and all(known.get(icon) in ICONS.values() for icon in icons):
        return BETWEEN_ICONS.join(known[icon] for icon in icons) + star
    advice = "In the app, :cells lists what a box can be."
    raise Refusal(f"{words.quoted(text)} is no box of this track. {advice}")


@dataclass(frozen=True)
class Box:
    text: str  # without its star

    @property
    def side(self) -> str:
        """The side that Saxony takes while its marker is in this box."""
        return self.text.split()[0].lower()

    @property
    def icons(self) -> list[tuple[str, str]]:
        """The box's icons, each as a power's name and an effect."""
        parts = (icon.partition(" ") for icon in self.text.split(BETWEEN_ICONS))
        return [(power, effect) for power, _, effect in parts if effect in EFFECT_WORDS]

    @property
    def in_words(self) -> str:
        lasting = EFFECT_WORDS | {"corps": "has a corps away"}
        effects = [f"{power} {lasting[effect]}" for power, effect in self.icons]
        return ", ".join(effects) or SAXON_WORDS.get(self.text, "no effect")

    def powers_with(self, effect: str) -> list[str]:
        return [power.lower() for power, shown in self.icons if shown == effect]

    def income(self, power: str) -> int:
        return self.powers_with("+1").count(power) - self.powers_with("-1").count(power)


def cells_by_row(table: Table, track: str) -> dict[str, str]:
    """Read a track's boxes up to its end, with "?" for each that is not copied yet."""
    key = f"{track}-track"
    cells = ((row, str(table.cell(key, row, COLUMN))) for row in table.printed(key).rows)
    return dict(takewhile(lambda pair: pair[1] != END, cells))


def missing_rows(table: Table, track: str) -> list[str]:
    return [row for row, cell in cells_by_row(table, track).items() if is_lacking(cell)]


def is_begun(table: Table, track: str) -> bool:
    return not all(map(is_lacking, cells_by_row(table, track).values()))


def copied(table: Table, track: str) -> list[str]:
    """List a track's boxes as the players copied them. Empty if the copy is not complete."""
    cells = cells_by_row(table, track).values()
    return [] if any(map(is_lacking, cells)) else list(cells)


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
    return where if box.text == EMPTY else f"{where} ({box.in_words})"


def effect_of_shift(table: Table, track: str, start: int, goal: int) -> str:
    """Say what would start and what would stop, if the marker moved to a place (RB 17.5)."""
    here = layout(table, track)[start]
    there = layout(table, track).get(goal)
    if there is None:
        return "no box there"
    if track == "saxony":
        return "no change" if there.side == here.side else there.in_words
    holder = next((each for each in ("france", "austria") if table.count(each, "italy")), None)
    changes = [
        f"{power} {EFFECT_WORDS[effect]}"
        for power, effect in there.icons
        if (power.lower() != holder if effect == "VP" else (power, effect) not in here.icons)
    ]
    for power, effect in here.icons:
        if effect == "corps" and (power, effect) not in there.icons:
            changes.append(f"{power}'s corps returns")
        elif effect in ("-1", "+1") and not there.income(power.lower()):
            changes.append(f"{power}'s {effect} card ends")
    if track == "italy" and goal == 0 and holder:
        changes.append(f"{table.name(holder)} loses its VP")
    return ", ".join(changes) or "no change"
