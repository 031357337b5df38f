"""A cursor on a grid of tracks, and the keys that change the one under it."""

from collections.abc import Sequence
from functools import partial

from rich.style import Style

from screens.ink import BOLD, CHOSEN, PLAIN, Line, span
from screens.page import Key
from screens.pages.playing import PlayPage
from screens.prompts import Ask, Pick
from tracker.commands import language

Cell = tuple[str, str]
"""A faction and a track."""
TrackGrid = Sequence[Sequence[Cell | None]]
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def bracketed(text: str, chosen: bool, style: Style = PLAIN) -> Line:
    """Brackets mark the cursor where colour and reverse video do not show."""
    return [span(f"[{text}]", CHOSEN)] if chosen else [span(f" {text} ", style)]


def step_from(grid: TrackGrid, cell: Cell, key: str) -> Cell:
    """The nearest cell in an arrow's direction."""
    places = {each: (y, x) for y, row in enumerate(grid) for x, each in enumerate(row) if each}
    if cell not in places:
        return next(iter(places), cell)
    (y, x), (down, right) = places[cell], ARROWS[key]
    ahead = {
        each: ((at_y - y) * down + (at_x - x) * right, abs((at_y - y) * right + (at_x - x) * down))
        for each, (at_y, at_x) in places.items()
    }
    order = 1 if down else -1  # up and down take the next row; left and right keep to this one
    candidates = [each for each in ahead if ahead[each][0] > 0]
    return min(candidates, key=lambda each: ahead[each][::order], default=cell)


class CellsPage(PlayPage):
    cell: Cell = ("", "")
    amount = ""

    def grid(self) -> TrackGrid:
        raise NotImplementedError

    def select(self, cell: Cell) -> None:
        raise NotImplementedError

    def chosen_track(self) -> str:
        return self.cell[1]

    def has_cell(self) -> bool:
        return any(self.cell in row for row in self.grid())

    def take(self, key: str) -> bool:
        amount, self.amount = self.amount, ""
        if key in ARROWS:
            self.cell = step_from(self.grid(), self.cell, key)
        elif len(key) == 1 and key in "0123456789" and self.has_cell():
            self.amount = (amount + key)[:7]
        elif amount and key in ("+", "-", "="):
            self.change(key, amount)
        elif amount and key in ("backspace", "escape", "enter"):
            self.amount = {"backspace": amount[:-1], "enter": amount}.get(key, "")
        else:
            return False
        return True

    def bindings(self) -> list[Key]:
        return [
            Key(
                "+",
                "Raise the chosen track; type a number first for more",
                partial(self.change, "+"),
            ),
            Key("-", "Lower it", partial(self.change, "-")),
            Key("=", "Set it, as in 35=", self.set_value),
            Key("g", "Go to any faction's track", self.jump),
            Key("v", "Peek at the chosen faction's secrets", self.peek),
            *super().bindings(),
        ]

    def messages(self) -> list[tuple[str, Style]]:
        if not self.amount:
            return super().messages()
        label = self.table.label(*self.cell)
        return [(f"{label}: {self.amount}    + adds it, - takes it off, = sets it", BOLD)]

    def change(self, sign: str, typed: str = "") -> None:
        if self.has_cell():
            self.perform(language.change(*self.cell, sign, typed))

    def set_value(self) -> None:
        if self.has_cell():
            label, set_to = self.table.label(*self.cell), partial(self.change, "=")
            choices = {each: each for each in self.table.setup.track(self.cell[1]).choices}
            self.ask(Pick(f"{label}:", choices, set_to) if choices else Ask(f"{label} =", set_to))

    def peek(self) -> None:
        self.campaign.peek(None if self.campaign.viewer.peeking else self.cell[0])

    def jump(self) -> None:
        table = self.table

        def to_faction(faction: str) -> None:
            names = {track.id: track.name for track in table.setup.tracks_of(faction)}
            self.ask(Pick(f"{table.name(faction)}:", names, partial(to_track, faction)))

        def to_track(faction: str, track: str) -> None:
            if rows := table.rows(track):
                self.ask(Pick("Where:", rows, lambda row: self.select((faction, f"{track}:{row}"))))
            else:
                self.select((faction, track))

        self.ask(Pick("Go to:", {each: table.name(each) for each in table.factions}, to_faction))
