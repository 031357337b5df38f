"""A form being filled in: which field has the cursor, and what Enter does there."""

from tracker.errors import Refusal
from tracker.rules.fields import Choice
from tracker.rules.procedure import FormField


class Form:
    title = ""
    about = ""
    _has_moved_on = False  # the last key completed an answer, and the cursor left it unasked

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts = dict(texts or {})
        self.asked = set(self.texts)  # fields that stay in view because they were asked for
        self.key = ""  # the field with the cursor
        self.alarm = ""  # why the last Enter went no further
        self.go_to_first()

    def go_to_first(self) -> None:
        """Go to the first field that wants an answer, or else to the last."""
        fields = self.fields_in_view()
        unanswered = [field for field in fields if self.wants_answer(field) and not field.text]
        if unanswered:
            self.key = unanswered[0].key
        elif fields:
            self.key = fields[-1].key

    def read(self) -> list[FormField]:
        """Return every field that applies, in view or not."""
        raise NotImplementedError

    def finish(self) -> bool:
        """Handle Enter on the last field. Return True if the form is ready to be applied."""
        return True

    def is_complete(self, fields: list[FormField]) -> bool:
        """Check these fields, and go to the first that has a problem or lacks an answer."""
        for field in fields:
            if field.problem or (field.required and field.value is None):
                missing = Refusal(f"This needs an answer: {field.field.label}.", field.key)
                self.refuse(field.problem or missing)
                return False
        return True

    def last_step(self) -> str:
        """Say in a word what Enter does at the last field."""
        return "save"

    def in_place_of_fields(self) -> str:
        return "There is nothing to fill in."

    def step_back(self) -> bool:
        """Reopen the round before, for Backspace in an empty field.

        Return True if there was one.
        """
        return False

    def figures(self, field: FormField) -> list[tuple[int, int]]:
        """Return the start and end of each part of a field's text that can be typed over alone."""
        return []

    def is_suggested(self, field: FormField) -> bool:
        """Whether the text is the tracker's own, and not the player's."""
        return False

    def fields_in_view(self) -> list[FormField]:
        return [field for field in self.read() if self._is_in_view(field)]

    def _is_in_view(self, field: FormField) -> bool:
        return not field.field.asked or field.key in self.asked or bool(field.text)

    def place(self) -> int:
        """Return the index of the field with the cursor, or 0 if that one no longer applies."""
        return next(
            (at for at, each in enumerate(self.fields_in_view()) if each.key == self.key), 0
        )

    @property
    def current(self) -> FormField | None:
        fields = self.fields_in_view()
        first = fields[0] if fields else None
        return next((each for each in fields if each.key == self.key), first)

    def write(self, text: str) -> None:
        if current := self.current:
            self.texts[current.key] = text
            self.asked.add(current.key)
            self.alarm = ""
            self._has_moved_on = False

    def move_on(self) -> str:
        """Leave an answered field that needs no Enter, and return the rest of the answer's word."""
        current = self.current
        if current is None or current.value is None:
            return ""
        word: str = current.value
        is_complete = current.text == word or current.text.isalpha()  # a 1 waits for the 0 of 10
        is_listed = isinstance(word, str) and word in current.options
        moves_on = isinstance(current.field, Choice) and current.field.moves_on and is_listed
        following = self.next_stop()
        if not (moves_on and is_complete and following):
            return ""
        self.key = following
        self._has_moved_on = True
        return word[len(current.text) :]

    def move(self, by: int) -> None:
        self._has_moved_on = False
        keys = [field.key for field in self.fields_in_view()]
        if keys:
            self.key = keys[(self.place() + by) % len(keys)]
            self.alarm = ""

    def cycle(self, by: int) -> None:
        """Pick the next or the previous of a field's options."""
        current = self.current
        if current is None or not current.options:
            return
        options = list(current.options)
        chosen = "" if current.value is None else current.field.write(current.value)
        if chosen in options:
            self.write(options[(options.index(chosen) + by) % len(options)])
        else:
            self.write(options[0] if by > 0 else options[-1])

    def wants_answer(self, field: FormField) -> bool:
        """Whether Enter stops at a field."""
        return field.field.stop or (field.required and not field.default)

    def next_stop(self) -> str | None:
        later = self.fields_in_view()[self.place() + 1 :]
        return next((field.key for field in later if self.wants_answer(field)), None)

    def enter(self) -> bool:
        """Go on to the next field that wants an answer.

        Return True if the form is ready to apply.
        """
        current = self.current
        self.alarm = ""
        is_habit = self._has_moved_on  # the cursor has done already what this Enter was for
        self._has_moved_on = False
        if is_habit:
            return False
        if current and current.problem:
            self.alarm = str(current.problem)
        elif current and current.required and current.value is None:
            self.alarm = f"This needs an answer: {current.field.label}."
        elif following := self.next_stop():
            self.key = following
        else:
            return self.finish()
        return False

    def refuse(self, refusal: Refusal) -> None:
        """Show a refusal, and put the cursor on the field that it is about."""
        self.alarm = str(refusal)
        if refusal.field:
            self.go_to(refusal.field)

    def go_to(self, key: str) -> None:
        self.asked.add(key)
        if any(field.key == key for field in self.fields_in_view()):
            self.key = key
