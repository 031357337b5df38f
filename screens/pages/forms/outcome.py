"""The panels under a procedure's fields: what applying it would do, and its odds."""

import sys
from collections.abc import Callable
from functools import partial

from textual.content import Content

from screens.shell.base import key_in_prose
from screens.text import styled
from screens.text.odds import odds_lines
from screens.text.styled import BOLD, DIM, KEY, PLAIN, WARNING, span
from screens.widgets.background import BackgroundResult
from screens.widgets.binding import READ_ALL, KeyFor
from screens.widgets.figures import main_tracks
from screens.widgets.game_panel import listing_lines
from screens.widgets.pane import Pane
from tracker.commands.forecast import odds_of
from tracker.errors import Question, Sealed, Unrolled, explain
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules import printed_tables
from tracker.rules.game import Listing, rules_of
from tracker.rules.odds import Odds
from tracker.rules.printed_tables import row_labels
from tracker.state.narration import Place
from tracker.state.table import Table

LINES_OF_CHANGES = 2  # and more, where the working leaves room


def ending(form: ProcedureForm, width: int, lines_of_changes: int, more: Content) -> list[Content]:
    """Draw the form's result, or else what the rule is waiting for."""
    preview = form.preview()
    narration = preview.narration
    stop = preview.stop
    offer = narration.offers.get(form.key)
    hints = offer[:1] if offer else narration.hints
    lines = [each for hint in hints for each in styled.wrap(hint, width, KEY)]
    if stop is None:
        lines += styled.wrap(narration.text, width, BOLD)
        changes = list(map(span, preview.changes))
        in_a_flow = partial(styled.flow, width=width, gap=" · ")
        lines += styled.whole_items(changes, in_a_flow, lines_of_changes, more)
    elif isinstance(stop, Unrolled):
        what = "Type the dice that you roll, or leave them"
        if narration.procedure == "draw-next":
            what = "Type who was drawn, or leave that"
        lines += styled.wrap(f"{what} for the app.", width, KEY)
    elif isinstance(stop, Sealed):
        lines += styled.wrap(about_secrets(form, stop), width, KEY)
    elif form.has_no_result():
        lines = styled.wrap(form.about, width, DIM)
    elif isinstance(stop, Question) and stop.field == "cell" and narration.wanted:
        question = printed_tables.question(preview.table, narration.wanted)
        lines += styled.wrap(f"You will be asked this, once only: {question}", width, KEY)
    elif str(stop) != form.alarm:
        lines += styled.wrap(str(stop), width, KEY if isinstance(stop, Question) else DIM)
    for warning in narration.all_warnings:
        lines += styled.wrap(f"! {warning}", width, WARNING, 2)
    return lines


def about_secrets(form: ProcedureForm, sealed: Sealed) -> str:
    """Say why no result is shown, and what Enter will give away."""
    enter = key_in_prose("form.enter", "Enter")
    secrets = rules_of(form.view).secrets_name
    if sealed.paths:
        return f"{enter} shows everyone the {secrets} that this needs."
    if form.hides_result:
        peek = key_in_prose("form.peek", "v")
        return f"{secrets.capitalize()} stay hidden, and so do those typed. Key {peek} peeks."
    return f"{enter} applies it. {secrets.capitalize()} stay hidden."


def own_secrets(form: ProcedureForm, width: int) -> list[Content]:
    """Draw the secrets that the form would change, for their owner. Rows show their own."""
    is_wanted = any(each.field.hidden_as_typed and not each.row for each in form.fields_in_view())
    if not is_wanted or isinstance(form.source, Table):
        return []
    visible = [each for each in form.source.visible if form.owner in (each, None)]
    lines = rules_of(form.view).own_secrets(form.view, visible)
    return listing_lines(Listing("", lines), form.view, width) if lines else []


def marked_table(table: Table, marked: Place, width: int, height: int) -> list[Content]:
    key, at_row, at_column = marked
    printed = table.printed(key)
    names = list(row_labels(table, key))
    rows = [names[n] for n in styled.window(len(names), names.index(at_row), max(1, height - 1))]
    columns = list(printed.columns)
    cells = {(row, each): str(table.cell(key, row, each)) for row in rows for each in columns}
    widths = {each: max(len(each), *(len(cells[row, each]) for row in rows)) for each in columns}
    label_width = max(len(printed.heading), *map(len, rows))
    columns = styled.columns_in_view(widths, at_column, width - label_width)

    heading = [span(printed.heading.ljust(label_width), DIM)]
    for column in columns:
        heading.append(span(f" {column:>{widths[column]}} ", BOLD if column == at_column else DIM))
    lines = [styled.line(*heading)]
    for row in rows:
        parts = [span(row.ljust(label_width), BOLD if row == at_row else DIM)]
        for column in columns:
            is_marked = (row, column) == (at_row, at_column)
            parts.append(styled.bracketed(cells[row, column].rjust(widths[column]), is_marked))
        lines.append(styled.line(*parts))
    return lines


def working_of(form: ProcedureForm) -> list[Content]:
    return list(map(span, form.preview().narration.working))


def whole_outcome(form: ProcedureForm, width: int) -> list[Content]:
    """Draw the working and the result with nothing left out."""
    working = styled.stack(working_of(form), width, indent=2)
    return working + ending(form, width, sys.maxsize, styled.BLANK)


class Outcome(Pane[ProcedureForm]):
    def draw(self, width: int, height: int) -> list[Content]:
        """Draw the working and the result. If room is short, name the key that shows the rest."""
        form = self.data
        preview = form.preview()
        secrets = own_secrets(form, width)
        height -= len(secrets)
        more = self.key_hint(READ_ALL, "read it all")
        last = ending(form, width, LINES_OF_CHANGES, more)
        spare = height - len(last)
        lay_out = partial(styled.stack, width=width, indent=2)
        working = lay_out(working_of(form))
        if len(working) > spare:
            working = styled.whole_items(working_of(form), lay_out, spare, more)
        elif marked := preview.narration.marked:
            chart = marked_table(preview.table, marked, width, spare - len(working))
            working = chart + working if len(chart + working) <= spare else working
        if len(working) < spare:
            last = ending(form, width, LINES_OF_CHANGES + spare - len(working), more)
        has_no_line_for_hint = spare < 0 or (working_of(form) and not working)
        self.caption(self.title(), more if has_no_line_for_hint else styled.BLANK)
        return secrets + styled.at_most(working + last, height, width)

    def title(self) -> str:
        form = self.data
        if form.has_no_result():
            return "What it does"
        if form.correction:
            return "As things stood then"
        return "So far" if form.preview().stop else "If you save it now"


class Afterwards(Pane[ProcedureForm]):
    """The main tracks as they would stand, for a window with room to spare."""

    def draw(self, width: int, height: int) -> list[Content]:
        form = self.data
        preview = form.preview()
        is_whole = preview.stop is None
        table = preview.table if is_whole else form.view
        self.caption("Tracks afterwards" if is_whole else "Tracks")
        return main_tracks(table, width)


class OddsPanel(Pane[ProcedureForm]):
    def __init__(self, form: Callable[[], ProcedureForm], key_for: KeyFor) -> None:
        super().__init__(form, key_for)
        self.odds = BackgroundResult[Odds | str](self)

    def draw(self, width: int, height: int) -> list[Content]:
        more = self.key_hint(READ_ALL, "more")
        return styled.whole_items(
            self.items(width), partial(styled.stack, width=width), height, more
        )

    def items(self, width: int) -> list[Content]:
        form = self.data
        call = form.odds_question()
        table = form.view
        seen = form.roll_limit

        def work() -> Odds | str:
            try:
                return odds_of(table, call, seen)
            except Exception as problem:
                if isinstance(problem, Sealed) or getattr(problem, "field", None):
                    return "The odds appear as you fill in the form."
                return explain(problem)

        found, is_fresh = self.odds.get((call.procedure.id, table, seen, call.texts), work)
        self.caption("Odds" if is_fresh else "Odds…")
        said = odds_lines(found, width) if isinstance(found, Odds) else [found or ""]
        style = PLAIN if is_fresh and isinstance(found, Odds) else DIM
        return [span(row, style) for row in said]
