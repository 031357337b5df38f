"""What the plain commands print."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from screens.cli.streams import is_closed_pipe
from screens.text.glyphs import is_unicode, plainly
from screens.text.layout import columns
from screens.text.safe import harmless
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import OutputLost
from tracker.rules.game import rules_of
from tracker.state.setup import TABLE
from tracker.state.table import Table
from tracker.views import battles, clock, log, requests, summary

MOST_COLUMNS = 8  # more factions than these get a row each
BLANK_CELLS = ("", "–", 0)


@contextmanager
def printing() -> Iterator[None]:
    """Report a failure to print as lost output, so that it is not taken for a failed save."""
    try:
        yield
    except OSError as error:
        if is_closed_pipe(error):
            raise BrokenPipeError from None
        reason = (error.strerror or "it failed").lower()
        raise OutputLost(f"Cannot print: {reason}. What was done so far is saved.") from None


def write(text: str) -> None:
    """Print the text unfiltered. Use `say` for anything that a user typed."""
    with printing():
        print(text, end="")


def flush() -> None:
    with printing():
        print(end="", flush=True)


def fit_to_show(text: str) -> str:
    return harmless(text if is_unicode() else plainly(text))


def say(*lines: str) -> None:
    for line in lines:
        write(f"{fit_to_show(line)}\n")


def complain(text: str) -> None:
    if sys.stderr:
        print(f"tracker: {fit_to_show(text)}", file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    write(f"{json.dumps(value, indent=2)}\n")


def say_list(items: list[tuple[str, str]]) -> None:
    """Print each term with its text wrapped beside it."""
    from textwrap import wrap

    room = max((len(term) for term, _ in items), default=0) + 2
    for term, text in items:
        line = term.ljust(room) + text
        say(*wrap(line, 79, subsequent_indent=" " * room, break_on_hyphens=False))


def say_line(line: log.Line, working: bool = False) -> None:
    changes = f"  [{'; '.join(map(str, line.changes))}]" if line.changes else ""
    if working and line.entry.kind in ("revise", "insert"):
        changes = ""  # its working has them, as things to do
    say(f"{line.entry.id:>4}  {line.text}{changes}")
    if working:
        say(*(f"      {text}" for text in line.entry.working))
    say(*(f"      ! {text}" for text in line.entry.warnings))


def say_table(campaign: Campaign) -> None:
    table = campaign.view
    say(f"{table.setup.game.name} · {campaign.name}", summary.status(table))
    if table.active:
        say("To act: " + ", ".join(table.name_and_player(faction) for faction in table.active))
    say(*clock_lines(campaign))
    if battle := battles.status(campaign):
        say(battle)
    say(*requests.lines(campaign))
    heading = ["", *map(table.name, table.factions)]
    grid: Sequence[Sequence[object]] = [heading, *track_lines(table)]
    if len(table.factions) > MOST_COLUMNS:
        grid = list(zip(*grid, strict=True))
    say("", *columns(grid), "")
    for track in table.setup.tracks.values():
        if track.table:
            say(f"{track.name}: {table.value(TABLE, track.id)}")
    say(*(f"To do: {item.text}" for item in summary.owed(table)))
    say(*filter(None, [summary.team_scores(table)]), *summary.notes(table))
    if not table.finished:
        say(f"Closest to winning: {rules_of(table).leader(table)}")


def clock_lines(campaign: Campaign) -> list[str]:
    parts = clock.Reading.of(campaign).phrases()[:1]
    if clock.is_paused(campaign):
        parts.append("paused")
    if minutes := clock.minutes_left(campaign):
        parts.append(f"{minutes} min left on the countdown")
    return [f"Clock: {' · '.join(parts)}"] if parts else []


def track_lines(table: Table) -> Iterator[list[object]]:
    """Yield a row for each of the home screen's tracks, and for any other that has a value."""
    for track in table.setup.tracks.values():
        for key, name in summary.track_rows(table, track):
            cells = [summary.cell(table, faction, key) for faction in table.factions]
            is_home = track.home and not track.table
            if is_home or any(cell not in BLANK_CELLS for cell in cells):
                label = f"{track.name}: {name}" if track.rows else name
                yield [label, *cells]


def campaigns_to_change() -> Campaigns:
    """Return the user's campaigns, set to report their first wait for a lock on stderr."""
    campaigns = Campaigns()
    store = campaigns.store

    def announce() -> None:
        store.on_wait = lambda: None
        limit = f"{store.patience:g} seconds"
        complain(f"Waiting up to {limit} for another tracker to finish saving.")

    store.on_wait = announce
    return campaigns
