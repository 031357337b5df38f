"""A printed table as it is being copied in: the cursor, and the cells that are not saved yet."""

from collections.abc import Mapping
from functools import partial
from itertools import takewhile
from typing import TypeVar

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Act
from tracker.errors import Refusal
from tracker.forms.cell_list import CellList
from tracker.rules import printed_tables
from tracker.rules.game import rules_of
from tracker.rules.printed_tables import QuickKeys
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

T = TypeVar("T")
Cell = int | str
IN_FULL = "="  # begins a cell that is not to be read as quick keys


class CellGrid:
    def __init__(self, campaign: Campaign, key: str, start: Place | None = None) -> None:
        self.campaign = campaign
        self.key = key
        self.printed = campaign.view.printed(key)
        self.rows = printed_tables.row_labels(campaign.view, key)
        self.columns = [column for column in self.printed.columns if column != "Name"]
        self.guide = campaign.rules.copy_guide
        self.is_track = bool(self.guide and self.guide.is_track(campaign.view, key))
        self._choices: CellList | None = None  # for the cursor's cell
        self.typed: dict[Place, Cell] = {}
        self.trail: list[tuple[Place, Cell]] = []  # each cell that was passed, and what it held
        self.goes_down = False
        self.is_at_end = False  # the last cell is done, so no key may land in it by mistake
        self.at = start if start and start[2] in self.columns else self._first_place()
        # A die table is copied whole, so to jump a known cell would put the rest out of step.
        self.skips_known = not self.printed.corner and self.cell(self.at) == UNKNOWN

    # Looking

    def places(self) -> list[Place]:
        """List the cells in the order that they are typed."""
        if self.goes_down:
            return [(self.key, row, column) for column in self.columns for row in self.rows]
        return [(self.key, row, column) for row in self.rows for column in self.columns]

    def cell(self, place: Place) -> Cell:
        return self.typed.get(place, self.campaign.view.cell(*place))

    def missing(self) -> list[Place]:
        places = takewhile(lambda place: self.cell(place) != printed_tables.END, self.places())
        needed = [
            (key, row, column)
            for key, row, column in places
            if column not in self.printed.optional and row not in self.printed.optional_rows
        ]
        return [place for place in needed if printed_tables.is_lacking(self.cell(place))]

    def last_replaced(self) -> Place | None:
        """Find the latest typed cell that was known before, as something else."""
        for place, cell in reversed(self.typed.items()):
            if printed_tables.is_replaced(self.campaign.view, "/".join(place), cell):
                return place
        return None

    def reached(self) -> list[Place]:
        """List a track's places up to its end, or to the first that is not copied yet."""
        places = []
        for place in self.places():
            places.append(place)
            if self.cell(place) in (UNKNOWN, printed_tables.END):
                break
        return places

    def table(self) -> Table:
        """Return the campaign's table as it will be once the typed cells are saved."""
        table = self.campaign.view.scratch()
        for place, cell in self.typed.items():
            printed_tables.learn(table, *place, cell)
        return table

    def next_chart(self) -> str | None:
        """Find the next chart in the game's order that lacks values."""
        if self.guide is None or self.key not in self.guide.charts(self.campaign.view):
            return None
        charts = list(self.guide.charts(self.campaign.view))
        later = charts[charts.index(self.key) + 1 :]
        return next(
            (key for key in self.guide.unfinished(self.campaign.view) if key in later), None
        )

    @property
    def choices(self) -> CellList | None:
        """The list from which the cursor's cell is chosen. None if it is typed."""
        if self.guide is None or self.is_at_end:
            return None
        if self._choices is None and (question := self.guide.question_for(self.table(), self.at)):
            self._choices = CellList(question, is_known=self.cell(self.at) != UNKNOWN)
        return self._choices

    def _go_to(self, place: Place) -> None:
        self.at = place
        self.is_at_end = False
        self._choices = None

    def _first_place(self) -> Place:
        """Pick the first cell to type. Row 0 is passed over, since not every edition prints it."""
        places = self.missing() or self.places()
        from_row_1 = [place for place in places if place[1] != "0"]
        first = (from_row_1 or places)[0]
        return (self.key, first[1], self.columns[0]) if self.printed.across else first

    @property
    def quick_keys(self) -> QuickKeys | None:
        return rules_of(self.campaign.view).quick_keys(self.key, self.at[2])

    def advice(self, text: str) -> str:
        """Say what can be typed in the cursor's column."""
        quick = self.quick_keys
        if quick and not text.startswith(IN_FULL):
            return f"{quick.about} Begin any other value with {IN_FULL}."
        advice = self.printed.advice(self.at[2]) or "Type it as printed."
        return f"{advice} Enter goes on to the next."

    # Typing

    def read(self, text: str) -> Cell:
        """Return the cell that a text means in the cursor's column."""
        written = text.strip()
        if written.startswith(IN_FULL):
            written = written.removeprefix(IN_FULL)
        elif quick := self.quick_keys:
            written = quick.cells.get(written.lower(), written)
        if not written:
            raise Refusal(f"Type the value after the {IN_FULL}.")
        return printed_tables.read_cell(self.campaign.view, self.key, self.at[2], written)

    def is_complete(self, text: str) -> bool:
        if self.choices:
            return self.choices.is_complete(text)
        quick = self.quick_keys
        return quick is not None and quick.is_complete(text.lower())

    def is_half_typed(self, text: str) -> bool:
        quick = self.quick_keys
        return quick is not None and quick.could_go_on(text.lower())

    def put(self, text: str) -> None:
        """Fill the cell and move on. With no text, the cell stays as it is."""
        self.require_cell()
        if self.choices and (text.strip() or self.choices.at is not None):
            cell = self.choices.answer(text)
        else:
            cell = self.read(text) if text.strip() else self.cell(self.at)
        if cell is not None:
            self._fill(cell)

    def _fill(self, cell: Cell) -> None:
        self._change(cell)
        places = self.places()
        later = places[places.index(self.at) + 1 :]
        if self.skips_known:
            missing = self.missing()
            later = [place for place in later if place in missing]
        if later and cell != printed_tables.END:
            self._go_to(later[0])
        else:
            self.is_at_end = True

    def require_cell(self) -> None:
        if self.is_at_end:
            raise Refusal("That was the last value. The arrows lead back to any other.")

    def repeat(self) -> None:
        """Copy the cell that was passed last, or else the one before the cursor."""
        self.require_cell()
        places = self.places()
        before = self.trail[-1][0] if self.trail else places[max(0, places.index(self.at) - 1)]
        if before == self.at or self.cell(before) == UNKNOWN:
            raise Refusal("There is no value before this one to repeat.")
        self._fill(self.read(f"{IN_FULL}{self.cell(before)}"))

    def add_asterisk(self) -> None:
        """Add an asterisk to the cell that the cursor has just left."""
        if not self.trail:
            raise Refusal("An asterisk goes after its value.")
        place = self.trail[-1][0]
        starred = f"{self.cell(place)}*"
        self._hold(place, printed_tables.read_cell(self.campaign.view, self.key, place[2], starred))

    def take_back(self) -> None:
        """Take back the last answer from a list, or else the last cell."""
        if self.choices and self.choices.take_back():
            return
        if self.trail:
            place, held = self.trail.pop()
            self._hold(place, held)
            self._go_to(place)

    def forget(self) -> None:
        """Reset the cell to what the game's description has, which may be unknown."""
        self.require_cell()
        self._change(printed_tables.as_described(self.campaign.view, self.at))
        self._go_to(self.at)

    def _hold(self, place: Place, cell: Cell) -> None:
        if cell == self.campaign.view.cell(*place):
            self.typed.pop(place, None)
        else:
            self.typed[place] = cell

    def _change(self, cell: Cell) -> None:
        """Change the cell at the cursor, so that it can be taken back."""
        self.trail.append((self.at, self.cell(self.at)))
        self._hold(self.at, cell)

    def move(self, down: int, right: int, text: str = "") -> None:
        """Move the cursor, leaving any typed text in the cell that it leaves.

        Where the cell is chosen from a list, up and down move in the list.
        """
        if self.choices and down:
            self.choices.move(down)
            return
        if text.strip() and not self.choices:
            self._change(self.read(text))
        if self.choices or self.is_track:
            places = self.reached() if self.is_track else self.places()
            self._go_to(step(places, self.at, right) if self.at in places else places[-1])
            return
        _, row, column = self.at
        self._go_to((self.key, step(list(self.rows), row, down), step(self.columns, column, right)))

    def go_to_top(self) -> None:
        self._go_to(self.places()[0])

    # Saving

    def entry(self, with_corrections: bool = True) -> Act | None:
        """Return one command that saves the typed cells, or None if there are none."""
        view = self.campaign.view
        cells = {
            place: cell
            for place, cell in self.typed.items()
            if with_corrections or view.cell(*place) == UNKNOWN
        }
        return Act(partial(fill, key=self.key, cells=cells)) if cells else None

    def drop_saved(self) -> None:
        for place, cell in list(self.typed.items()):
            self._hold(place, cell)


def step(items: list[T], item: T, by: int) -> T:
    return items[max(0, min(items.index(item) + by, len(items) - 1))]


def fill(table: Table, key: str, cells: Mapping[Place, Cell]) -> None:
    changed = 0
    for place, cell in cells.items():
        before = table.cell(*place)
        printed_tables.learn(table, *place, cell)
        if before not in (UNKNOWN, cell):
            changed += 1
            table.show(f"{printed_tables.describe(table, place)}: {before} becomes {cell}")
    parts = {"filled in": len(cells) - changed, "corrected": changed}
    said = [f"{words.count(count, 'value')} {done}" for done, count in parts.items() if count]
    guide = rules_of(table).copy_guide
    if guide and guide.is_track(table, key) and not changed:  # its end is a value, but no box
        said = ["partly copied" if printed_tables.lacking(table, key) else "copied"]
    table.say(f"{table.printed(key).name}: {', '.join(said)}")
