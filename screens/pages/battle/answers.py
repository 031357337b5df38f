"""Under the board: what has been answered, help for the open question, and the question."""

from collections.abc import Callable

from textual.content import Content

from screens.text import styled
from screens.text.notices import Notice
from screens.text.styled import BOLD, DIM, ERROR, KEY, PLAIN, WARNING, span
from screens.widgets.bars import message_lines
from screens.widgets.binding import Hint
from screens.widgets.board.state import LOW, MEDIUM
from screens.widgets.fields import guidance, is_single_choice, meaning, readable
from screens.widgets.line_input import LineInput
from screens.widgets.pane import Pane
from tracker.forms.battle_form import HITS_KEYS, BattleForm
from tracker.rules.battles.boards import name_of
from tracker.rules.fields import Faction
from tracker.rules.procedure import FormField

LONGEST_ANSWER = 30  # characters shown of one


class Answers(Pane[BattleForm]):
    """The answers so far. In a wide window it stands beside the board, a field to a line."""

    def __init__(
        self, form: Callable[[], BattleForm], entry: LineInput, hints: Callable[[], list[Hint]]
    ) -> None:
        super().__init__(form)
        self.entry = entry
        self.hints = hints

    def draw(self, width: int, height: int) -> list[Content]:
        form = self.data
        self.set_captions(form, width)
        if self.screen.has_class("-wide"):
            return self.beside(form, width, height)
        if height < LOW:
            return self.guide(form, width, 1) or [styled.BLANK]
        is_board_empty = form.scene().preview.narration.board is None
        guide = self.guide(form, width, 4 if is_board_empty and height >= MEDIUM else 2)
        return summary(form, width) + guide

    def set_captions(self, form: BattleForm, width: int) -> None:
        """Put the title and keys on the frame. In a low window they share its one line."""
        title = span(form.title, BOLD)
        hints = [styled.key_hint(*hint) for hint in self.hints()]
        if self.styles.border_bottom[0]:
            self.caption(title, styled.join(hints))
        else:
            self.caption(styled.flow([title, *hints], width - 2)[0])

    def beside(self, form: BattleForm, width: int, height: int) -> list[Content]:
        fields = form.fields_in_view()
        label_width = min(width // 2, max(span(form.label(each)).cell_length for each in fields))
        guide = self.guide(form, width, height // 3)
        shown = styled.window(len(fields), form.place(), height - len(guide))
        lines = [answer(form, fields[at], label_width) for at in shown]
        working = form.scene().preview.narration.working
        said = [each for one in working for each in styled.wrap(one, width, DIM, indent=2)]
        room = height - len(lines) - len(guide) - 2
        if room > 0:
            lines += [styled.BLANK, *said[-room:]]
        return lines + [styled.BLANK] * (height - len(lines) - len(guide)) + guide

    def guide(self, form: BattleForm, width: int, height: int) -> list[Content]:
        asking = form.question()
        if asking is None:
            return []
        if asking.takes_symbols and len(guidance(asking.field, width, height + 1)) > height:
            return styled.at_most(styled.wrap(asking.field.field.hint(), width, DIM), height, width)
        about = styled.at_most(styled.wrap(asking.about, width, KEY), height, width)
        is_replaced = not self.entry.selection.is_empty
        return about + guidance(asking.field, width, height - len(about), is_replaced)


def name_of_choice(form: BattleForm, field: FormField) -> str:
    """Return the chosen option's full name, however little of it was typed."""
    key = field.field.write(field.value)
    return name_of(form.view, key) if isinstance(field.field, Faction) else key


def answer(form: BattleForm, field: FormField, label_width: int = 0) -> Content:
    """Draw a field's label and its text, or else its default in angle marks."""
    is_current = field.key == form.key and not form.wanted
    is_optional = not (form.wants_answer(field) or field.text)
    style = BOLD if is_current else DIM if is_optional else PLAIN
    label = span(form.label(field), style)
    pointer = span("▶ " if is_current else "", KEY)
    if label_width:
        label = styled.fit(label, label_width + 1)
        pointer = styled.fit(pointer, 2)
    typed = field.text if is_current else readable(field)
    if len(typed) > LONGEST_ANSWER:
        typed = f"{typed[: LONGEST_ANSWER - 1]}…"
    if typed and is_single_choice(field) and field.value is not None:
        typed = name_of_choice(form, field)
    if field.problem and not is_current:
        value = span(f"{typed} ✗", ERROR)
    elif typed:
        value = span(typed, KEY)
    else:
        value = span(f"‹{meaning(field)}›" if meaning(field) else "", DIM)
    return styled.line(pointer, label, " " if value else "", value)


def summary(form: BattleForm, width: int) -> list[Content]:
    """Draw a line of the main questions, and under it a line of the optional ones."""
    asked = []
    optional = []
    for field in form.fields_in_view():
        if form.wants_answer(field) or field.text:
            asked.append(field)
        elif field.key == form.key or field.key not in HITS_KEYS:  # hits have a key of their own
            optional.append(field)
    lines = [in_one_line(form, asked, width)]
    if optional:
        lead = span("If needed: ", DIM)
        lines.append(styled.line(lead, in_one_line(form, optional, width - lead.cell_length)))
    return lines


def in_one_line(form: BattleForm, fields: list[FormField], width: int) -> Content:
    """Join the answers in one line, dropping the earliest to keep the open question in view."""
    answers = [answer(form, each) for each in fields]
    at = next((n for n, each in enumerate(fields) if each.key == form.key), 0)

    def joined(start: int, stop: int) -> Content:
        before = span("… " if start else "", DIM)
        after = span(" …" if stop < len(answers) else "", DIM)
        return styled.line(before, styled.join(answers[start:stop], " · "), after)

    start = 0
    stop = len(answers)
    while joined(start, stop).cell_length > width and stop - start > 1:
        if start < at and (stop <= at + 2 or at - start > 1):
            start += 1
        else:
            stop -= 1
    return styled.fit(joined(start, stop), width)


def remarks(form: BattleForm, messages: list[Notice], width: int, height: int) -> list[Content]:
    """Draw what the rule has to say that is not on the board, and the screen's messages."""
    told = message_lines(messages, width, height)
    narration = form.scene().preview.narration
    lines = styled.wrap(form.remark(), width, KEY)
    for warning in narration.warnings:
        lines += styled.wrap(f"! {warning}", width, WARNING, indent=2)
    for hint in form.hints():
        lines += styled.wrap(hint, width)
    return styled.at_most(lines, height // 6 - len(told), width) + told
