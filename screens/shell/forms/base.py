"""The keys of a form. One Input serves each field in turn, so the focus never moves."""

from typing import Generic, TypeVar

from textual.binding import Binding
from textual.widgets import Input

from screens.shell.base import TrackerScreen, key_in_prose
from screens.text.notices import Notice, refusal
from screens.widgets.binding import bind
from screens.widgets.fields import is_single_choice
from screens.widgets.figure_input import FigureInput
from tracker.forms.form import Form
from tracker.rules.fields import Number, Text
from tracker.rules.procedure import FormField

F = TypeVar("F", bound=Form)


class FormScreen(TrackerScreen, Generic[F]):
    """A form's keys, with no layout. Subclasses place `input` and say what applying does."""

    BINDINGS = [
        bind(
            "enter",
            "enter",
            "Go on, roll or save, as the last line says",
            id="form.enter",
            priority=True,
        ),
        bind("up,shift+tab", "move(-1)", "The question above", "move", id="form.up", shown_as="↑↓"),
        bind("down,tab", "move(1)", "The question below, even an optional one", id="form.down"),
        bind(
            "left",
            "cycle(-1)",
            "The choice before",
            "choose",
            id="form.left",
            priority=True,
            shown_as="←→",
        ),
        bind("right", "cycle(1)", "The next choice", id="form.right", priority=True),
        Binding("backspace", "step_back", priority=True),
        Binding("space", "stray_space", priority=True),
    ]
    FOOTER = ["form.enter", "form.up", "form.left", "back", "help"]
    takes_text = True
    holds_typing = True
    form: F

    def __init__(self) -> None:
        super().__init__()
        self.input = FigureInput()
        self.main_widget = self.input

    def get_form(self) -> F:
        """Return the form in hand. Widgets are given this method as their source."""
        return self.form

    def apply(self) -> None:
        raise NotImplementedError

    def is_unseen(self, field: FormField) -> bool:
        """Whether what is typed in a field must be hidden."""
        return False

    def set_form(self, form: F) -> None:
        self.form = form
        self.name_in_words = form.title
        self.load_field()

    def load_field(self) -> None:
        """Put the current field's text in the input. A word, number or suggestion is selected."""
        current = self.form.current
        if current is None:
            self.input.start("")
            self.input.passes = "?"
            return
        if self.is_unseen(current) and self.form.alarm and current.problem:
            self.form.texts[current.key] = ""  # nobody can mend what they cannot see
            current = self.form.current or current
        is_one_word = is_single_choice(current) or type(current.field) is Number
        is_replaced = is_one_word or self.form.is_suggested(current)
        self.input.start(current.text, replacing=is_replaced and not self.form.alarm)
        self.input.choose_among(self.form.figures(current))
        self.input.passes = "" if isinstance(current.field, Text) else "?"

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        with self.tracker.guard():
            self.typed(event.value)

    def typed(self, value: str) -> None:
        self.form.write(value)
        if self.form.current is None:
            self.input.start("")
            return
        key = self.form.key
        rest_of_word = self.form.move_on()
        if self.form.key != key:
            self.tracker.ignored_letters = rest_of_word
            self.load_field()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cycle":
            current = self.form.current
            return current is not None and is_single_choice(current) and not self.is_unseen(current)
        return action != "step_back" or not self.input.value

    def action_enter(self) -> None:
        is_ready = self.form.enter()
        self.load_field()
        if is_ready:
            self.apply()

    def action_stray_space(self) -> None:
        escape = key_in_prose("back", "Escape")
        self.tracker.notices.warn(f"Space does not move play on from a form. {escape} leaves it.")

    def action_move(self, by: int) -> None:
        self.form.move(by)
        self.load_field()

    def action_cycle(self, by: int) -> None:
        self.form.cycle(by)
        self.load_field()

    def action_step_back(self) -> None:
        if self.form.step_back():
            self.load_field()

    def footer_word(self, binding: Binding) -> str:
        if binding.id != "form.enter":
            return binding.description
        return "go on" if self.form.next_stop() else self.form.last_step()

    def messages(self) -> list[Notice]:
        alarm = [refusal(self.form.alarm)] if self.form.alarm else []
        return super().messages() + alarm
