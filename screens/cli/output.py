"""What the plain commands print."""

import json
import sys

from screens.glyphs import is_unicode, plainly
from screens.layout import columns
from screens.safe import harmless
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.views import log, summary


def fit_to_show(text: str) -> str:
    return harmless(text if is_unicode() else plainly(text))


def say(*lines: str) -> None:
    for line in lines:
        print(fit_to_show(line))


def complain(text: str) -> None:
    print(f"tracker: {fit_to_show(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def say_list(items: list[tuple[str, str]]) -> None:
    """Terms, each with its text wrapped beside it."""
    from textwrap import wrap

    room = max((len(term) for term, _ in items), default=0) + 2
    for term, text in items:
        say(
            *wrap(f"{term:<{room}}{text}", 79, subsequent_indent=" " * room, break_on_hyphens=False)
        )


def say_line(line: log.Line, working: bool = False) -> None:
    changes = f"  [{'; '.join(map(str, line.changes))}]" if line.changes else ""
    say(f"{line.entry.id:>4}  {line.text}{changes}")
    if working:
        say(*(f"      {text}" for text in line.entry.working))
    say(*(f"      ! {text}" for text in line.entry.warnings))


def say_table(campaign: Campaign) -> None:
    table = campaign.view
    say(f"{table.setup.game.name} · {campaign.name}", summary.status(table))
    if table.active:
        say("To act: " + ", ".join(summary.who(table, faction) for faction in table.active))
    rows: list[list[object]] = [["", *map(table.name, table.factions)]]
    for track in table.setup.tracks.values():
        for key, name in summary.track_rows(table, track):
            cells = [summary.cell(table, faction, key) for faction in table.factions]
            if any(cell not in ("", "–", 0) for cell in cells) or track.home:
                rows.append([f"{track.name}: {name}" if track.rows else name, *cells])
    say("", *columns(rows), "")
    say(*(f"Owed: {item.text}" for item in summary.owed(table)), *summary.notes(table))
    if not table.finished:
        say(f"Closest to winning: {rules_of(table).leader(table)}")
