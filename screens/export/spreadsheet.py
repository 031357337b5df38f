"""The ledger as CSV, a row to an entry."""

import csv
import io
import re

from screens.text.safe import harmless
from tracker.campaigns.campaign import Campaign
from tracker.views import log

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


def as_csv(campaign: Campaign) -> bytes:
    """Return the CSV, with the byte-order mark by which spreadsheets recognise UTF-8."""
    in_force = set(log.in_force(campaign))
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS.split())
    for line in log.lines(campaign):
        entry = line.entry
        row = [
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
        writer.writerow(map(as_text, row))
    return out.getvalue().encode("utf-8-sig")
