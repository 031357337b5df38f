"""The charts that players copy from the printed map: their order, and reading their values."""

import re
from dataclasses import dataclass

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador.combat.results import read_result
from tracker.games.conquistador.common import NO_EFFECT
from tracker.rules.copy_guide import CopyGuide
from tracker.rules.fields import Choice, Given, Lookup, Options
from tracker.rules.printed_tables import END
from tracker.state.table import UNKNOWN, Table

BLANK = ("-", "—", NO_EFFECT)
NATIVE_RESULTS = {
    "native-combat": "[0-9]|S",  # SPI 17.22
    "uprising": r"[0-9]{1,2}\*?|All",  # SPI 17.35
}
EDITIONS = {"spi": "SPI", "avalon-hill": "Avalon Hill"}
FOR_EVERY_TURN = (
    *("taxes", "colonists", "units", "resources"),
    *("areas", "naval-attrition", "uprising", "discoveries"),
)
FOR_LATER = ("native-combat", "potosi", "land", "naval")


def charts_to_copy(table: Table) -> list[str]:
    """List the charts, the most used first. A campaign that has not named its map starts there."""
    return [*([] if table.board_edition else ["map"]), *FOR_EVERY_TURN, *FOR_LATER]


GUIDE = CopyGuide(
    "The map's charts",
    charts_to_copy,
    replaces_list=False,
    first_charts=FOR_EVERY_TURN,
    when_first_done="Turn 1 has all that it needs, unless there is a battle.",
)


def read_cell(table: Table, key: str, column: str, text: str) -> int | str | None:
    """Parse a typed value of a chart. Return None where it should be a plain number."""
    text = text.strip()
    if key in ("land", "naval"):
        return read_result(key, text)
    if key == "map":
        return words.pick("avalon-hill" if text.lower() == "ah" else text, EDITIONS, "map")
    if key == "event-grid":
        return read_event(table, text)
    if key == "event-numbers":
        return read_event_name(table, text)
    if key in ("potosi", "town-areas"):
        return words.pick(text, table.row_names("areas"), "area")
    if column in ("Double", "Spanish"):
        return words.pick(text, ("yes", "no"), "answer")
    if key == "treasure-fleet" and re.fullmatch(r"[0-9]{1,3}\*", text):
        return text
    if key == "naval-attrition":
        return (
            NO_EFFECT
            if text.lower() in BLANK
            else words.kept_text(text, "A chart value", 20).upper()
        )
    if key in NATIVE_RESULTS:
        return read_native_result(table, key, column, text)
    return None


def event_names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("events")


@dataclass
class EventChoice(Choice):
    """A field that takes an event's name, or the number or letter that the map prints."""

    among: Options | Lookup[Options] = event_names
    help: str = "Its name, or its number on your map"

    def parse(self, text: str, table: Table, given: Given) -> str:
        return read_event(table, text) if is_number(text) else super().parse(text, table, given)


def is_number(text: str) -> bool:
    return text.strip().removeprefix("#").isdecimal()


def read_event(table: Table, text: str) -> str:
    """Parse an event's name or number. The chart Event numbers has the map's numbering."""
    if not is_number(text):
        return read_event_name(table, text)
    number = words.whole_number(text.strip().removeprefix("#"), "An event's number")
    event = table.cell("event-numbers", number, "Event")
    if event == UNKNOWN and not table.board_edition:
        if not table.replay:
            raise Refusal("Type the event's name, or first say which map you use: cells table=map")
        # An entry from before the map was asked for has SPI's numbers.
        event = table.printed("event-numbers").cell_in_edition("spi", str(number), "Event")
    if event in (UNKNOWN, END):
        raise Refusal(f"Your map has no event {number}. Type the event's name.")
    return str(event)


def read_event_name(table: Table, text: str) -> str:
    """Parse an event's name. A single letter from A to D means that new monarch."""
    if text.lower() in ("a", "b", "c", "d"):
        text = f"monarch-{text}"
    return words.pick(text, table.row_names("events"), "event")


def read_native_result(table: Table, key: str, column: str, text: str) -> int | str:
    typed = "0" if text.lower() in BLANK else text.capitalize()
    if not re.fullmatch(NATIVE_RESULTS[key], typed):
        advice = table.printed(key).advice(column)
        raise Refusal(f"{words.quoted(text)} is not a value of this chart. {advice}")
    return int(typed) if typed.isdigit() else typed
