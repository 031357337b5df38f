"""Draws whose step it is, what they can do now, and the line of the turn's stages."""

from functools import lru_cache

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, PLAIN, WARNING, span
from screens.widgets.binding import Hint, KeyFor
from tracker.rules import sequence
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import now, summary

MOST_COLUMNS = 4  # of offers
BETWEEN_COLUMNS = 3

next_move = lru_cache(maxsize=1)(now.next_move)  # a table on screen never changes


def acting(table: Table) -> Content:
    """Name the factions whose step it is, with the player's name if one person runs them."""
    names = (span(table.name(each), styled.tint(table, each, bold=True)) for each in table.active)
    return styled.line(styled.join(names, ", "), player_of(table))


def player_of(table: Table) -> str:
    people = set(map(table.player, table.active))
    person = people.pop() if len(people) == 1 else None
    return f" ({person})" if person else ""


def acting_style(table: Table) -> str:
    return styled.tint(table, table.active[0], bold=True) if len(table.active) == 1 else BOLD


def heading(table: Table) -> tuple[Content, Content]:
    """Name the step, and then whoever acts, unless the step's name says so already."""
    if table.finished:
        return span("Game over", BOLD), styled.BLANK
    name = rules_of(table).step_heading(table)
    if table.active and all(table.name(each) in name for each in table.active):
        step = span(name, acting_style(table))
        return styled.line(span("Now: ", BOLD), step, player_of(table)), styled.BLANK
    return span(f"Now: {name}", BOLD), acting(table)


def stage_line(table: Table, width: int) -> Content:
    """Draw the turn's stages on one line. The earliest give way first, and then the latest."""
    firsts = list(sequence.first_of_each_stage(table))
    at = [step.stage for step in firsts].index(table.step.stage)
    names = [table.rules.stage_name(table, step) for step in firsts]
    stages = [span(f"✓ {name}", DIM) for name in names[:at]]
    stages.append(span(f"▶ {names[at]}", acting_style(table)))
    stages += [span(f"· {name}") for name in names[at + 1 :]]

    first = 0
    end = len(stages)
    while True:
        before = [span("✓ …", DIM)] if first else []
        after = [span("…", DIM)] if end < len(stages) else []
        line = styled.join([*before, *stages[first:end], *after])
        if line.cell_length <= width or end - first == 1:
            return line
        if at - first > 1 or end - at == 1:
            first += 1
        else:
            end -= 1


def offer_hints(table: Table, key_for: KeyFor, keys: dict[str, str]) -> list[Hint]:
    """List what can be done now, each with its key. All battles but the first offer share one."""
    hints: list[Hint] = []
    has_battle = False
    for at, (one, label) in enumerate(summary.offers(table)):
        own_key = keys.get(one.offered_as, "")
        if at == 0:
            name = label or one.name
            both = " or ".join(filter(None, [key_for("step"), own_key]))
            hints.append((both, f"{name} ✓" if one.is_ticked(table) else name))
        elif own_key or not one.battle:
            hints.append((own_key or key_for("procedures"), label or one.name))
        elif not has_battle:
            hints.append((key_for("battle"), label or "Battle"))
            has_battle = True
    if table.step.minutes:
        hints.append((key_for("countdown"), f"Count down {table.step.minutes} minutes"))
    return [(key, does) for key, does in hints if key]


def in_columns(hints: list[Hint], width: int) -> list[Content]:
    """Lay hints out in as many columns as fit, or else let them run on."""
    for count in range(min(MOST_COLUMNS, len(hints)), 1, -1):
        columns = [column_of(hints[at::count]) for at in range(count)]
        lines = [
            styled.line(*(column[row] for column in columns if row < len(column))).rstrip()
            for row in range(len(columns[0]))
        ]
        if all(line.cell_length <= width for line in lines):
            return lines
    return run_on(hints, width)


def column_of(hints: list[Hint]) -> list[Content]:
    cells = [styled.key_hint(*hint) for hint in hints]
    width = max(cell.cell_length for cell in cells) + BETWEEN_COLUMNS
    return [styled.fit(cell, width) for cell in cells]


def run_on(hints: list[Hint], width: int) -> list[Content]:
    return styled.flow((styled.key_hint(*hint) for hint in hints), width)


def space_lines(table: Table, key: str, width: int) -> list[Content]:
    """Say what the key that moves play on would do, or why the rules do not allow it yet."""
    if reason := rules_of(table).forbids_next(table):
        return styled.wrap(reason, width, BOLD)
    move = next_move(table)
    lines = styled.wrap(styled.line(span(key, KEY), f" {move.does}"), width, indent=2)
    for warning in move.warnings:
        lines += styled.wrap(f"! {warning}", width, WARNING, indent=2)
    return lines


def advice_lines(table: Table, width: int, is_tight: bool = False) -> list[Content]:
    """Draw what to remember at this step, or else the result of the game."""
    if table.rules.is_on_checklist(table) and not table.finished:
        items = [f"· {item}" for item in now.advice(table)]
        if is_tight:
            return styled.wrap(" ".join(items), width)
        return [line for item in items for line in styled.wrap(item, width, indent=2)]
    text = summary.verdict(table) if table.finished else " ".join(now.advice(table))
    return styled.wrap(text, width, BOLD)


def key_lines(
    table: Table, key_for: KeyFor, keys: dict[str, str], width: int, is_tight: bool = False
) -> list[Content]:
    """Draw what can be done now. A viewer who cannot play gets no keys."""
    if table.finished:
        return run_on([(key_for("step"), "See the result")] if key_for("step") else [], width)
    if not key_for("next"):
        return []
    lay_out = run_on if is_tight else in_columns
    offers = lay_out(offer_hints(table, key_for, keys), width)
    return offers + space_lines(table, key_for("next"), width)


def reminder_lines(table: Table, width: int) -> list[Content]:
    """Draw the step's rule. It is dimmed once earlier turns have shown it."""
    text = "" if table.finished else rules_of(table).reminder(table)
    style = PLAIN if now.is_first_time(table) else DIM
    return [line for part in text.splitlines() for line in styled.wrap(part, width, style)]
