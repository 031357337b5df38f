"""The form of a procedure with a roster: a row takes its value and the cursor moves on."""

from tracker import words
from tracker.errors import Refusal
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.fields import Dice, Roster
from tracker.rules.procedure import FormField


class RosterForm(ProcedureForm):
    is_held = False  # the row waits for Enter, so that its number may have several digits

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

    def rows(self) -> list[FormField]:
        return [field for field in self.read() if field.row]

    def tally(self) -> str:
        if self.roster.tally is None:
            return ""
        return self.roster.tally(self.view, self.procedure.read(self.view, self.texts)[1])

    def rolled(self, key: str) -> str:
        """The app's dice for a row, once the player has asked to see them."""
        throws = [throw for throw in self.preview().narration.throws if throw.key == key]
        return "".join(str(face) for throw in throws[:1] for face in throw.untyped)

    def hold(self) -> None:
        self.is_held = True
        self.write("")

    def press(self, digit: str) -> None:
        """One key in a row. A row that is full, or wrong, starts again."""
        row = self.current
        if row is None:
            return
        is_unfinished = self.is_held or not (row.problem or self._is_full(row))
        self.write(row.text + digit if is_unfinished else digit)
        row = self.current
        if row and row.problem:
            self.alarm = str(row.problem)
        elif row and self._is_full(row) and not self.is_held:
            self.key = self.next_stop() or self.key
        self._has_moved_on = row is not None and row.key != self.key

    def _is_full(self, row: FormField) -> bool:
        if not row.text or row.value is None:
            return False
        return len(row.value) >= self.roster.dice if self.takes_dice else True

    def erase(self) -> None:
        """Takes back the last key, which may have been in the row above."""
        keys = [row.key for row in self.rows()]
        if not self.texts.get(self.key) and not self.is_held and self.key in keys[1:]:
            self.key = keys[keys.index(self.key) - 1]
        self.write(self.texts.get(self.key, "")[:-1].rstrip(", "))

    def roll_the_rest(self) -> None:
        """Has the app roll every empty row, and shows the result before it is applied."""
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
            if row.text and not self._is_full(row):
                due = words.count(self.roster.dice, "die", "dice")
                return Refusal(f"{row.field.label} needs {due}, or none.", row.key)
        return None

    def move(self, by: int) -> None:
        self.is_held = False
        super().move(by)

    def enter(self) -> bool:
        """One typed out of habit, after a row's number, does not skip an empty row below."""
        row = self.current
        is_habit = self._has_moved_on and row is not None and row.value is None
        self._has_moved_on = False
        self.is_held = False
        if is_habit:
            return False
        if problem := self._first_problem():
            self.refuse(problem)
            return False
        return super().enter()
