"""A campaign as CSV: its log, or its tracks by turn."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from screens.text.safe import harmless
from tracker.campaigns.campaign import Campaign
from tracker.views import log
from tracker.views.club.by_turn import tracks_by_turn

COLUMNS = "id time seat kind in_force turn step factions procedure text changes command"
BEFORE_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    Many split a line at each semicolon, whatever its quotes, so a cell may start there too.
    Others split at tabs, which `harmless` makes spaces.
    """
    if not isinstance(cell, str):
        return cell
    return BEFORE_FORMULA.sub("'", harmless(cell))


def written(rows: Iterable[Sequence[object]]) -> bytes:
    """Return the CSV, with the byte-order mark by which spreadsheets recognise UTF-8."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def as_number(cell: object) -> object:
    """Make a number of a track's choice that is one, such as "+1"."""
    return int(cell) if isinstance(cell, str) and re.fullmatch("[+-]?[0-9]{1,9}", cell) else cell


def tracks_as_csv(campaign: Campaign) -> bytes:
    return written(list(map(as_number, row)) for row in tracks_by_turn(campaign))


def as_csv(campaign: Campaign) -> bytes:
    return written(log_rows(campaign))


def log_rows(campaign: Campaign) -> Iterator[Sequence[object]]:
    in_force = set(log.in_force(campaign))
    yield COLUMNS.split()
    for line in log.lines(campaign):
        entry = line.entry
        yield [
            entry.id,
            entry.time,
            entry.seat,
            entry.kind,
            "yes" if entry.id in in_force else "no",
            entry.turn,
            entry.step,
            " ".join(entry.factions),
            entry.procedure,
            line.text,
            "; ".join(map(str, line.changes)),
            line.command,
        ]
