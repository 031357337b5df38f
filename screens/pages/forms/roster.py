"""A form with a row for each stack, general or power, which takes its value and moves on."""

from string import digits

from textual.binding import Binding
from textual.content import Content

from screens.pages.forms.plain import PlainScreen
from screens.shell.base import key_in_prose
from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, KEY, span
from screens.widgets.binding import bind
from screens.widgets.fields import FieldRows
from screens.widgets.line_input import DOTS
from tracker import words
from tracker.forms.roster_form import RosterForm
from tracker.rules.fields import Field
from tracker.rules.procedure import FormField
from tracker.rules.row_rolls import MARK, RowRoll

SEPARATORS = " ,/"  # typed between numbers out of habit
DICE_WIDTH = 11  # columns before a row's note
LEVEL_AND_DIE_WIDTH = 23
NUMBER_WIDTH = 6
ROOM_BELOW = 6  # lines: the rows matter more than the result so far


def is_in_row(form: RosterForm) -> bool:
    current = form.current
    return current is not None and current.row is not None


def with_range(text: str, field: Field) -> str:
    return f"{text}, {field.hint()}" if field.hint() else text


def instructions(form: RosterForm) -> str:
    levels = form.levels
    row = form.current
    if levels and row and form.wants_level(row):
        return f"{with_range(levels.level.label, levels.level)}: {levels.level.help}."
    if levels:
        keys = f"{key_in_prose('roster.level', 'l')} changes the {levels.noun}"
        if levels.mark:
            keys += f", and {key_in_prose('roster.mark', MARK)} marks a {levels.mark}"
        return f"Type one die for each row. Key {keys}."
    if form.takes_dice:
        dice = words.count(form.roster.dice, "die", "dice")
        return f"Type {dice} for each row. The app rolls for any row that you leave empty."
    enter = key_in_prose("form.enter", "Enter")
    if form.hides_result and form.roster.to_share:
        return "Type a number in every row, 0 too, so that others cannot tell who gets any."
    asked = with_range("Type a number for each row", form.roster.field)
    return f"{asked}. {enter} leaves a row as it is."


class RosterRows(FieldRows[RosterForm]):
    def draw(self, width: int, height: int) -> list[Content]:
        """Draw the rows, with the tally and what to press in place of a field's help."""
        lines = super().draw(width, height)
        if not is_in_row(self.data):
            return lines
        room = self.help_lines(height)
        below = styled.wrap(self.data.tally(), width, BOLD)
        if len(below) < room:
            below += styled.wrap(instructions(self.data), width, DIM)
        below = styled.at_most(below, room, width)
        return lines[:-room] + [styled.BLANK] * (room - len(below)) + below

    def help_lines(self, height: int) -> int:
        return 3 if height > 19 else 1

    def row(self, field: FormField, current: FormField, label_width: int) -> Content:
        if field.row is None or field.key == current.key:
            return super().row(field, current, label_width)
        label = styled.fit(span(field.field.label), label_width)
        value = styled.fit(self.value(field), self.value_width())
        return styled.line("  ", label, "  ", value, span(field.row.note, DIM))

    def value_width(self) -> int:
        if self.data.levels:
            return DICE_WIDTH if self.app.screen.has_class("-narrow") else LEVEL_AND_DIE_WIDTH
        return DICE_WIDTH if self.data.takes_dice else NUMBER_WIDTH

    def value(self, field: FormField) -> Content:
        if self.is_unseen(field):
            return span(DOTS) if field.text else span("·", DIM)
        if field.problem:
            return span(f"{field.text} ✗", ERROR)
        if isinstance(field.value, RowRoll):
            return self.level_and_die(field, field.value)
        if field.text:
            return span(field.text, BOLD)
        return self.unfilled(field) or span("·", DIM)

    def level_and_die(self, field: FormField, roll: RowRoll) -> Content:
        form = self.data
        if roll.is_struck_out or form.levels is None:
            return span("left out", DIM)
        before = self.before_die(field)
        if roll.dice:
            return styled.line(before, span(str(roll.dice[0]), BOLD))
        if rolled := form.rolled(field.key):
            return styled.line(before, span(f"{rolled} rolled", KEY))
        return styled.line(before, span("·", DIM))

    def before_die(self, field: FormField) -> Content:
        """Return the text before a row's die: its level, in short form in a narrow window."""
        form = self.data
        level = form.level_of(field)
        if form.levels is None or not level:
            return span("die ", DIM)
        is_narrow = self.app.screen.has_class("-narrow")
        return span(f"{level}/" if is_narrow else f"{form.levels.noun} {level}, die ", DIM)

    def next_key(self, field: FormField) -> Content:
        """Say what the next digit will set, in a row that has a level."""
        form = self.data
        if form.levels is None:
            return styled.BLANK
        if form.wants_level(field):
            return span(f"{form.levels.noun}?", KEY)
        if field.problem or (field.value and field.value.dice):
            return styled.BLANK
        if rolled := form.rolled(field.key):
            return span(f"{rolled} rolled", KEY) if field.text else self.value(field)
        if field.text or not form.level_of(field):
            return span("die?", KEY)
        return styled.line(self.before_die(field), span("?", KEY))

    def unfilled(self, field: FormField) -> Content:
        """Show what an empty row stands for: the app's roll, or the default."""
        if rolled := self.data.rolled(field.key):
            return span(f"{rolled} rolled", KEY)
        return span(f"‹{field.default}›" if field.default else "", DIM)

    def after_caret(self, field: FormField) -> Content:
        """Return what follows the typed text, padded so that the row's note stays in its column."""
        if field.row is None:
            return super().after_caret(field)
        if self.is_unseen(field):
            room = self.value_width() - len(DOTS if field.text else "") - 2
            return styled.line(" " * max(0, room), span(field.row.note, DIM))
        value = styled.BLANK if field.text else self.unfilled(field)
        if self.data.levels:
            value = self.next_key(field)
        room = self.value_width() - len(field.text) - 1
        return styled.line(styled.fit(value, room), span(field.row.note, DIM))


class RosterScreen(PlainScreen):
    BINDINGS = [
        *(Binding(digit, f"edit('press', '{digit}')") for digit in digits),
        Binding("backspace", "edit('erase')", priority=True),
        bind("r", "roll", "The app rolls every empty row", "roll the rest", id="roster.roll"),
        bind(
            "equals_sign",
            "edit('hold')",
            "Type a number of several digits",
            "10 or more",
            id="roster.long",
        ),
        bind("l", "edit('retype_level')", "Change the row's level", "change", id="roster.level"),
        bind(
            "plus", "edit('add_row')", "Add another row like the last", "add a row", id="roster.add"
        ),
        bind(
            "minus",
            "edit('minus')",
            "Leave a row out, or begin a level below 0",
            "leave out",
            id="roster.minus",
        ),
        bind(
            MARK,
            "edit('toggle_mark')",
            "Mark the row, or take its mark off",
            "mark",
            id="roster.mark",
        ),
    ]
    FOOTER = [
        "form.enter",
        "form.peek",
        "roster.roll",
        "roster.long",
        "roster.add",
        "roster.minus",
        "form.up",
        "form.left",
        "back",
        "help",
    ]
    FORM = RosterForm
    form: RosterForm

    def __init__(self) -> None:
        super().__init__()
        self.fields.rows = RosterRows(lambda: self.form, self.input, is_unseen=self.is_unseen)

    def room_for_result(self) -> int:
        return super().room_for_result() if self.odds.display else ROOM_BELOW

    def load_field(self) -> None:
        super().load_field()
        if is_in_row(self.form):
            ids = ("roll", "long", "level", "add", "minus", "mark")
            own = "".join(self.key_for(f"roster.{each}") for each in ids)
            self.input.passes = f"?{digits}{own}"

    def update(self) -> None:
        super().update()
        if is_in_row(self.form):
            self.input.select_all()

    def typed(self, value: str) -> None:
        """Take text from the input. In a row, that is a paste or a key other than a digit."""
        if not is_in_row(self.form) and value[:1].isdigit():
            self.form.skip_to_rows()
        if not is_in_row(self.form):
            super().typed(value)
            return
        if not value:
            self.form.write("")
        for character in value:
            if character in digits:
                self.form.press(character)
            elif character not in SEPARATORS:
                self.form.alarm = f"{words.quoted(character)} is not a number."
            if self.form.alarm:
                break
        self.load_field()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "stray_space" and is_in_row(self.form) and self.form.is_typed_in:
            return False
        if action not in ("edit", "roll"):
            return super().check_action(action, parameters)
        form = self.form
        row = form.current.row if form.current else None
        if row is None:
            return False
        if parameters == ("add_row",):
            return bool(form.levels and row.group and form.has_spare_rows)
        applies = {
            "roll": form.takes_dice,
            "hold": form.has_long_numbers,
            "retype_level": form.levels,
            "minus": form.levels,
            "toggle_mark": form.levels and form.levels.mark,
        }
        return bool(applies.get(str(parameters[0]) if parameters else action, True))

    def action_edit(self, method: str, *args: str) -> None:
        """Call the form's method of this name."""
        getattr(self.form, method)(*args)
        self.load_field()

    def action_roll(self) -> None:
        self.form.roll_the_rest()
        self.load_field()
        self.ask_for_cell()

    def footer_word(self, binding: Binding) -> str:
        is_above_last_row = is_in_row(self.form) and self.form.key != self.form.rows()[-1].key
        may_end_early = self.form.hides_result and self.form.roster.to_share and is_above_last_row
        if binding.id == "form.enter" and may_end_early:
            return "next row, or save"  # to say which would tell how many are given out so far
        if binding.id == "form.enter" and is_in_row(self.form) and self.form.next_stop():
            return "next row"
        levels = self.form.levels
        if binding.id == "roster.minus" and levels and levels.level.low < 0:
            return "minus"
        return super().footer_word(binding)
