"""A form being filled in: which field has the cursor, and what Enter does there."""

from tracker.errors import Refusal
from tracker.rules.procedure import FormField


class Form:
    title = ""
    about = ""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts = dict(texts or {})
        self.asked = set(self.texts)  # fields that stay in view because they were asked for
        self.key = ""  # the field with the cursor
        self.alarm = ""  # why the last Enter went no further
        stops = [blank for blank in self.blanks() if self._stops(blank) and not blank.text]
        self.key = next((blank.key for blank in stops or self.blanks()[-1:]), "")

    def read(self) -> list[FormField]:
        raise NotImplementedError

    def finish(self) -> bool:
        """Enter on the last field. True when the form is ready to be applied."""
        return True

    def last_step(self) -> str:
        """What Enter does at the last field, in a word."""
        return "apply"

    def step_back(self) -> bool:
        """Backspace with nothing typed reopens the round before. True if there was one."""
        return False

    def figures(self, field: FormField) -> list[tuple[int, int]]:
        """Where each part of its text that can be typed over alone starts and ends."""
        return []

    def is_suggested(self, blank: FormField) -> bool:
        """Whether the text is the tracker's own, and not the player's."""
        return False

    def blanks(self) -> list[FormField]:
        return [b for b in self.read() if not b.field.asked or b.key in self.asked or b.text]

    @property
    def current(self) -> FormField | None:
        blanks = self.blanks()
        return next((blank for blank in blanks if blank.key == self.key), next(iter(blanks), None))

    def write(self, text: str) -> None:
        if current := self.current:
            self.texts[current.key], self.alarm = text, ""
            self.asked.add(current.key)

    def move(self, by: int) -> None:
        keys = [blank.key for blank in self.blanks()]
        if current := self.current:
            self.key, self.alarm = keys[(keys.index(current.key) + by) % len(keys)], ""

    def cycle(self, by: int) -> None:
        """Picks the next or the previous of a field's options."""
        if (blank := self.current) and (options := list(blank.options)):
            now = "" if blank.value is None else blank.field.write(blank.value)
            at = options.index(now) + by if now in options else min(by, 0)
            self.write(options[at % len(options)])

    def _stops(self, blank: FormField) -> bool:
        return blank.field.stop or (blank.required and not blank.default)

    def next_stop(self) -> str | None:
        blanks = self.blanks()
        at = next((n for n, blank in enumerate(blanks) if blank.key == self.key), 0)
        return next((blank.key for blank in blanks[at + 1 :] if self._stops(blank)), None)

    def enter(self) -> bool:
        """Goes on to the next field that wants an answer. True when none is left."""
        blank, self.alarm = self.current, ""
        if blank and blank.problem:
            self.alarm = str(blank.problem)
        elif blank and blank.required and blank.value is None:
            self.alarm = f"This needs an answer: {blank.field.label}."
        elif following := self.next_stop():
            self.key = following
        else:
            return self.finish()
        return False

    def refuse(self, refusal: Refusal) -> None:
        self.alarm = str(refusal)
        if refusal.field:
            self.go_to(refusal.field)

    def go_to(self, key: str) -> None:
        self.asked.add(key)
        if any(blank.key == key for blank in self.blanks()):
            self.key = key
