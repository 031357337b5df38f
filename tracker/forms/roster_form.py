"""A form with a row for each general or stack: a row takes its value and the cursor moves on."""

from dataclasses import replace

from tracker import words
from tracker.errors import Refusal
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.fields import Dice, Faction, Roster
from tracker.rules.procedure import FormField
from tracker.rules.row_rolls import STRUCK_OUT, LevelAndDie, RowRoll


class RosterForm(ProcedureForm):
    is_held = False  # the row waits for Enter, so that its number may have several digits
    _ends_rows_with_enter = False  # the player has pressed Enter after a row that needed none
    _retypes_level = ""  # the key of a row whose known level is being changed

    @property
    def roster(self) -> Roster:
        assert self.procedure.roster is not None
        return self.procedure.roster

    @property
    def takes_dice(self) -> bool:
        return isinstance(self.roster.field, Dice)

    @property
    def has_long_numbers(self) -> bool:
        field = self.roster.field
        return not isinstance(field, Dice) and field.high > 9

    @property
    def levels(self) -> LevelAndDie | None:
        """The rows' field, if they hold a level as well as a die."""
        field = self.roster.field
        return field if isinstance(field, LevelAndDie) else None

    def rows(self) -> list[FormField]:
        return [field for field in self.read() if field.row]

    def tally(self) -> str:
        if self.roster.tally is None or self.hides_result:
            return ""
        return self.roster.tally(self.view, self.procedure.read(self.view, self.texts)[1])

    def has_no_result(self) -> bool:
        """Show no error until a row is typed."""
        stop = self.preview().stop
        is_about_all_rows = type(stop) is Refusal and stop.field is None
        is_untouched = not any(row.text for row in self.rows())
        return (is_about_all_rows and is_untouched) or super().has_no_result()

    def next_stop(self) -> str | None:
        return None if self._is_shared_out() else super().next_stop()

    def _is_shared_out(self) -> bool:
        if self.roster.to_share is None:
            return False
        given = self.procedure.read(self.view, self.texts)[1]
        typed: int = sum(row.value or 0 for row in self.rows() if row.text)
        return typed == self.roster.to_share(self.view, given)

    def skip_to_rows(self) -> None:
        """Go to the rows from a filled-in faction just before them."""
        current = self.current
        if current and current.default and not current.text and isinstance(current.field, Faction):
            following = self.next_stop()
            self.key = next((row.key for row in self.rows() if row.key == following), self.key)

    def rolled(self, key: str) -> str:
        """Return the app's dice for a row, once the player has asked to see them."""
        throws = [throw for throw in self.preview().narration.throws if throw.key == key]
        return "".join(str(face) for throw in throws[:1] for face in throw.untyped)

    def hold(self) -> None:
        self.is_held = True
        self.write("")

    def press(self, digit: str) -> None:
        """Type a digit in the current row. A row that is full or wrong starts again."""
        row = self.current
        if row is None:
            return
        if self.levels:
            self.write(self._with_level_or_die(row, digit))
        else:
            is_unfinished = self.is_held or not (row.problem or self._is_full(row))
            self.write(row.text + digit if is_unfinished else digit)
        self._move_on_if_full()

    def _move_on_if_full(self) -> None:
        row = self.current
        if row and row.problem:
            self.alarm = str(row.problem)
        elif row and self._is_full(row) and not self.is_held:
            # Even when all is shared out, or a 0 for the next row would replace this one.
            self.key = super().next_stop() or self.key
        self._has_moved_on = row is not None and row.key != self.key

    def _is_full(self, row: FormField) -> bool:
        if not row.text or row.value is None:
            return False
        if isinstance(row.value, RowRoll):
            return bool(row.value.dice) or row.value.is_struck_out
        return len(row.value) >= self.roster.dice if self.takes_dice else True

    def level_of(self, row: FormField) -> str:
        """Return a row's typed or default level with any mark, or "" if it is not valid."""
        typed = row.text.rpartition("/")[0]
        if row.key == self._retypes_level or (typed and self._is_wrong_level(row, typed)):
            return ""
        return typed or row.default.rpartition("/")[0]

    def _is_wrong_level(self, row: FormField, level: str) -> bool:
        try:
            row.field.parse(f"{level}/", self.view, {})
        except Refusal:
            return True
        return False

    def wants_level(self, row: FormField) -> bool:
        if row.row is None or self.level_of(row):
            return False
        return row.row.needs_level or row.key == self._retypes_level or "/" in row.text

    def _with_level_or_die(self, row: FormField, digit: str) -> str:
        if not self.wants_level(row):
            level = self.level_of(row)
            return f"{level}/{digit}" if level else digit
        self._retypes_level = ""
        sign = "-" if row.text == "-/" else ""
        return f"{sign}{digit}/"

    def retype_level(self) -> None:
        self.write("")
        self._retypes_level = self.key

    def minus(self) -> None:
        """Strike out a row of a group. In any other row, begin a level below 0."""
        row = self.current
        if row and row.row and row.row.group:
            self.write(STRUCK_OUT)
            self._move_on_if_full()
        else:
            self.write("-/")

    def _last_typed_in(self) -> FormField | None:
        """Return the row above if the cursor has only just left it, or else the current row."""
        rows = self.rows()
        keys = [row.key for row in rows]
        if self._has_moved_on and self.key in keys[1:]:
            return rows[keys.index(self.key) - 1]
        return self.current

    @property
    def has_spare_rows(self) -> bool:
        """Whether this form has any rows that the players may add."""
        given = self.procedure.read(self.view, self.texts)[1]
        return any(row.is_spare for row in self.roster.rows(self.view, given))

    def add_row(self) -> None:
        """Add another row like the one that was last typed in."""
        last = self._last_typed_in()
        if last is None or last.row is None:
            return
        given = self.procedure.read(self.view, self.texts)[1]
        for row in self.roster.rows(self.view, given):
            if row.is_spare and row.group == last.row.group and row.key not in self.texts:
                self.texts[row.key] = ""
                self.key = row.key
                self.alarm = ""
                self._has_moved_on = False
                return
        self.alarm = f"There can be no more rows like {last.row.label}."

    def toggle_mark(self) -> None:
        row = self.current
        if row is None or self.levels is None:
            return
        if not self.level_of(row):
            self.alarm = f"Type the {self.levels.noun} first."
            return
        roll = self.levels.parse(f"{self.level_of(row)}/", self.view, {})
        dice = row.value.dice if row.value else []
        self.write(self.levels.write(replace(roll, is_marked=not roll.is_marked, dice=dice)))

    def erase(self) -> None:
        """Take back the last key, which may have been in the row above."""
        keys = [row.key for row in self.rows()]
        if not self.texts.get(self.key) and not self.is_held and self.key in keys[1:]:
            self.key = keys[keys.index(self.key) - 1]
        text = self.texts.get(self.key, "")
        self.write("" if text.endswith("/") else text[:-1].rstrip(", "))

    def roll_the_rest(self) -> None:
        """Have the app roll every empty row, and shows the result before it is applied."""
        self._has_moved_on = False
        rows = self.rows()
        if problem := self._first_problem():
            self.refuse(problem)
        elif rows:
            self.key = rows[-1].key
            self.alarm = ""
            self.finish()

    def _first_problem(self) -> Refusal | None:
        for row in self.rows():
            if row.problem:
                return row.problem
            if row.text and not self._is_full(row) and not self.levels:
                due = words.count(self.roster.dice, "die", "dice")
                return Refusal(f"{row.field.label} needs {due}, or none.", row.key)
        return None

    def move(self, by: int) -> None:
        self._retypes_level = ""
        self.is_held = False
        super().move(by)

    def _is_empty(self, row: FormField) -> bool:
        return not row.text if self.levels else row.value is None

    def enter(self) -> bool:
        """Go on, but ignore an Enter typed out of habit that would skip the next row."""
        row = self.current
        wants_row = row is not None and self._is_empty(row) and not self._is_shared_out()
        is_habit = self._has_moved_on and (wants_row or self._ends_rows_with_enter)
        self._ends_rows_with_enter |= is_habit
        self._has_moved_on = False
        self.is_held = False
        self._retypes_level = ""
        if is_habit:
            return False
        if problem := self._first_problem():
            self.refuse(problem)
            return False
        return super().enter()
