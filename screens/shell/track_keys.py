"""A cursor on a grid of tracks, and the keys that change the one under it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual import events

from screens.shell.campaign_screen import PlayScreen
from screens.shell.peeking import ask_to_peek
from screens.text.notices import Notice
from screens.text.styled import BOLD
from screens.widgets.binding import Hint, bind
from screens.widgets.figures import Cell
from tracker import words
from tracker.commands import language
from tracker.errors import Refusal
from tracker.state.setup import Track

TrackGrid = Sequence[Sequence[Cell | None]]
LONGEST_AMOUNT = 7  # digits


def step_from(grid: TrackGrid, cell: Cell, down: int, right: int) -> Cell:
    """Return the nearest cell in a direction. Left and right prefer the same row."""
    places = {each: (y, x) for y, row in enumerate(grid) for x, each in enumerate(row) if each}
    if cell not in places:
        return next(iter(places), cell)
    from_y, from_x = places[cell]
    distances = {}
    for each, (y, x) in places.items():
        ahead = (y - from_y) * down + (x - from_x) * right
        aside = abs((y - from_y) * right + (x - from_x) * down)
        if ahead > 0:
            distances[each] = (ahead, aside) if down else (aside, ahead)
    return min(distances, key=distances.__getitem__, default=cell)


class Stepped(NamedTuple):
    """A change by the usual step, which a number typed straight after it may replace."""

    sign: str
    entry: int


class TrackKeysScreen(PlayScreen):
    BINDINGS = [
        bind("up", "move(-1, 0)", "Choose a track", "choose", id="track.up", shown_as="arrows"),
        bind("down", "move(1, 0)", "", id="track.down"),
        bind("left", "move(0, -1)", "", id="track.left"),
        bind("right", "move(0, 1)", "", id="track.right"),
        bind("plus", "change('+')", "Raise the chosen track: 20+ adds 20", "change", id="raise"),
        bind("minus", "change('-')", "Lower the chosen track", id="lower"),
        bind("equals_sign", "set", "Set the chosen track: 35= makes it 35", "set", id="set"),
        bind("g", "jump", "Go to any faction's track", "go to", id="go-to"),
        bind("v", "peek", "Peek at the chosen faction's secrets", "peek", id="peek"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cell: Cell = ("", "")
        self.amount = ""  # the digits typed so far
        self._given = ""  # the amount, for the key that is being handled
        self._stepped: Stepped | None = None

    def grid(self) -> TrackGrid:
        raise NotImplementedError

    def select(self, cell: Cell) -> None:
        raise NotImplementedError

    def chosen_track(self) -> str:
        return self.cell[1]

    def has_cell(self) -> bool:
        return any(self.cell in row for row in self.grid())

    def hints(self) -> list[Hint]:
        raising = self.key_for("raise")
        both = f"{raising}/{self.key_for('lower')}"
        return [(both if key == raising else key, does) for key, does in super().hints()]

    # A number before the key

    def before_key(self, event: events.Key) -> None:
        super().before_key(event)
        self._given = self.amount
        self.amount = ""
        if not self._given and not is_digit(event):
            self._stepped = None

    def bookmark(self) -> Callable[[], object]:
        return partial(setattr, self, "amount", self.amount)

    def on_key(self, event: events.Key) -> None:
        if is_digit(event) and self.has_cell():
            with self.tracker.guard():
                self.campaign.require_player()
                self.amount = (self._given + event.key)[:LONGEST_AMOUNT]
        elif not self._given or event.key not in ("backspace", "enter", "escape"):
            return
        elif event.key == "backspace":
            self.amount = self._given[:-1]
        elif event.key == "enter":
            with self.tracker.guard():
                self._enter_amount()
        event.stop()

    def _replaceable(self) -> Stepped | None:
        is_latest = self._stepped and self._stepped.entry == self.campaign.length
        return self._stepped if is_latest and not self.play.waiting else None

    def _enter_amount(self) -> None:
        """Replace the last usual step with the typed amount, so that `+20` Enter adds 20 in all."""
        stepped = self._replaceable()
        if stepped is None:
            ways = words.series(map(self.key_for, ("raise", "lower", "set")), "or")
            self.tracker.notices.warn(
                f"The {self._given} is dropped: a number needs {ways} after it."
            )
            return
        self.perform("undo")
        try:
            self.action_change(stepped.sign)
        except Refusal:
            self.perform("redo")
            raise

    def messages(self) -> list[Notice]:
        if not self.amount:
            return super().messages()
        label = self.table.label(*self.cell)
        if stepped := self._replaceable():
            said = f"{label}: enter makes that {stepped.sign}{self.amount} in all"
            return [Notice(f"{said}, or {stepped.sign} moves it {self.amount} more", BOLD)]
        raising, lowering, setting = map(self.key_for, ("raise", "lower", "set"))
        ways = f"{raising} adds it, {lowering} subtracts it, {setting} sets it"
        return [Notice(f"{label}: {self.amount}    {ways}", BOLD)]

    # Actions

    def action_move(self, down: int, right: int) -> None:
        self.cell = step_from(self.grid(), self.cell, down, right)

    def action_change(self, sign: str) -> None:
        self._stepped = None
        length = self.campaign.length
        self.change(sign, self._given)
        if not self._given and self.campaign.length > length:
            self._stepped = Stepped(sign, self.campaign.length)

    def change(self, sign: str, typed: str) -> None:
        if self.has_cell():
            self.perform(language.change(*self.cell, sign, typed))

    def action_set(self) -> None:
        if self._given or not self.has_cell():
            self.change("=", self._given)
            return
        label = self.table.label(*self.cell)
        set_to = partial(self.change, "=")
        if choices := self.table.setup.track(self.cell[1]).choices:
            self.pick(f"{label}:", {each: each for each in choices}, set_to)
        else:
            self.ask(f"{label} =", set_to)

    def action_peek(self) -> None:
        if self.campaign.viewer.peeking:
            self.campaign.peek(None)
        else:
            ask_to_peek(self, self.cell[0])

    def action_jump(self) -> None:
        table = self.table

        def to_faction(faction: str) -> None:
            names = distinct_names(table.setup.tracks_of(faction))
            self.pick(f"{table.name(faction)}:", names, partial(to_track, faction))

        def to_track(faction: str, track: str) -> None:
            if rows := table.rows(track):
                self.pick("Where:", rows, lambda row: self.select((faction, f"{track}:{row}")))
            else:
                self.select((faction, track))

        self.pick("Go to:", {each: table.name(each) for each in table.setup.holders}, to_faction)


def distinct_names(tracks: list[Track]) -> dict[str, str]:
    """Name tracks by id. Those that share a name are told apart by their rows or their sheet."""
    names = [track.name for track in tracks]
    found = {}
    for track in tracks:
        where = f" ({track.rows or track.sheet})" if names.count(track.name) > 1 else ""
        found[track.id] = track.name + where
    return found


def is_digit(event: events.Key) -> bool:
    return event.key.isascii() and event.key.isdigit()
