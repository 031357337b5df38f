"""Dates and ranges of dates, as people type them."""

import re
import unicodedata
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.ledger import wall

EXAMPLES = "2026, 2026-03 or 2026-03-14"
DAYS_AGO = {"today": 0, "yesterday": 1}
LAYOUTS = ("%Y", "%Y %m", "%m %Y", "%Y %m %d", "%d %m %Y", "%m %d %Y")
UNTIL = re.compile(r"(?:^|\s)(?:to|until)\s|\.{2,}|\s-+\s|(?<=^\d{4})-(?=\d{4}$)")


class Period(NamedTuple):
    """The days from one to another, both included."""

    first: date = date.min
    last: date = date.max

    def holds(self, day: str) -> bool:
        """Whether a game that ended on this day belongs. With no limits, so does one under way."""
        return self == ALWAYS or self.first.isoformat() <= day <= self.last.isoformat()

    def __str__(self) -> str:
        if self.first == self.last:
            return f"on {self.first}"
        start = f"from {self.first}" if self.first != date.min else ""
        end = f"until {self.last}" if self.last != date.max else ""
        return f"{start} {end}".strip()


ALWAYS = Period()


def today() -> date:
    return date.fromtimestamp(wall.now())


def plain(typed: str) -> str:
    typed = words.kept_text(typed, "A date", 100)
    return words.plain_marks(unicodedata.normalize("NFKC", typed)).strip().lower()


def read_date(typed: str) -> Period:
    """Read a year, a month or a day, as the days that it covers."""
    text = plain(typed)
    if text in DAYS_AGO:
        day = today() - timedelta(DAYS_AGO[text])
        return Period(day, day)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|(?<=\bsep)t\b", "", text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    parts = re.findall(r"[^\s,./-]+", text)
    found = sorted(readings(" ".join(parts)))
    if len(found) > 1:
        either = words.series((str(each.first) for each in found), "or")
        raise Refusal(f"The day and month of {words.quoted(typed)} are unclear. Type {either}.")
    if not found:
        raise Refusal(f"There is no date {words.quoted(typed)}. Type one like {EXAMPLES}.")
    return found[0]


def readings(text: str) -> set[Period]:
    found = set()
    for layout in LAYOUTS:
        for month in ("%m", "%b", "%B"):
            with suppress(ValueError):
                first = datetime.strptime(text, layout.replace("%m", month)).date()
                last = first if "%m" in layout else first.replace(month=12)
                if "%d" not in layout:
                    last = last.replace(day=monthrange(last.year, last.month)[1])
                found.add(Period(first, last))
    return found


def read_day(typed: str) -> date:
    """Read the day on which a game was played."""
    first, last = read_date(typed)
    if first != last:
        raise Refusal(f"{words.quoted(typed)} is more than one day. Type one like {first}.")
    if first > today():
        raise Refusal(f"{first} is still to come. Today is {today()}.")
    return first


def between(start: str, end: str) -> Period:
    """Read the two ends of a range. Either may be empty."""
    first = read_date(start).first if start.strip() else date.min
    last = read_date(end).last if end.strip() else date.max
    if first > last:
        raise Refusal(f"The dates run backwards: {first} is after {last}.")
    return Period(first, last)


def read_period(typed: str) -> Period:
    """Read a date, "2026-03 to 2026-06", "from 2026-03" or "until 2026". Empty is every date."""
    text, is_open = re.subn(r"^(from|since)\s", "", plain(typed))
    start, *end = UNTIL.split(text, maxsplit=1)
    if end:
        return between(start, end[0])
    return between(start, "" if is_open else start)
