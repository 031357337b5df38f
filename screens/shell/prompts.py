"""Short questions at the foot of a screen. While one is open it gets every key."""

from collections.abc import Callable, Mapping
from os.path import commonprefix

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Offset
from textual.screen import ModalScreen

from screens.shell.base import TrackerScreen
from screens.shell.keys import letters_for
from screens.text import styled
from screens.widgets.bars import hint_line, message_lines
from screens.widgets.binding import Hint, bind
from screens.widgets.line_input import LineInput
from screens.widgets.pane import Drawn, OneLine


class Prompt(TrackerScreen, ModalScreen[None], inherit_bindings=False):
    BINDINGS = [bind("escape", "back", "Cancel", "cancel", id="back")]
    FOOTER = ["back"]
    holds_typing = True
    question = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="prompt"):
            yield Drawn(self.above_answer, id="prompt-text")
            yield from self.body()
            yield OneLine(lambda: hint_line(self.hints(), self.app.size.width - 2))

    def body(self) -> ComposeResult:
        yield from ()

    def above_answer(self, width: int, height: int) -> list[Content]:
        return [*message_lines(self.messages(), width, height), *self.lines(width)]

    def lines(self, width: int) -> list[Content]:
        return styled.wrap(self.question, width, styled.BOLD)

    def cursor(self) -> Offset | None:
        return super().cursor() or self.query_one("#prompt-text").content_region.offset


class Ask(Prompt):
    """Asks for a line of text. If `then` refuses it, the prompt stays open with the text."""

    BINDINGS = [
        bind("enter", "answer", "Give this answer", "save", id="prompt.done", priority=True)
    ]
    FOOTER = ["prompt.done", "back"]
    takes_text = True

    def __init__(self) -> None:
        super().__init__()
        self.input = LineInput()
        self.main_widget = self.input
        self.lead_words = OneLine(lambda: styled.span(self.lead, styled.BOLD))
        self.then: Callable[[str], object] = lambda typed: None
        self.does = ""

    def start(
        self, question: str, then: Callable[[str], object], typed: str = "", does: str = "save"
    ) -> None:
        """`does` says in the last line what Enter will do."""
        self.question = question
        self.then = then
        self.does = does
        self.input.start(typed)

    def footer_word(self, binding: Binding) -> str:
        return self.does if binding.id == "prompt.done" else binding.description

    def body(self) -> ComposeResult:
        yield Horizontal(self.lead_words, self.input, classes="answer")

    @property
    def lead(self) -> str:
        """The words before the input. A long question goes above it, and this is a pointer."""
        is_short = styled.span(self.question).cell_length <= self.app.size.width // 2
        return self.question if is_short else "›"

    def lines(self, width: int) -> list[Content]:
        return [] if self.lead == self.question else super().lines(width)

    def update(self) -> None:
        self.lead_words.styles.width = styled.span(self.lead).cell_length + 1

    def action_answer(self) -> None:
        self.tracker.back()
        try:
            self.then(self.input.value)
        except Exception:
            if self not in self.app.screen_stack:
                self.tracker.open(self)
            raise


class CommandLine(Ask):
    BINDINGS = [
        Binding("tab", "complete", "complete", id="prompt.complete"),
        Binding("up", "recall(1)", "earlier commands", id="prompt.earlier", key_display="↑↓"),
        Binding("down", "recall(-1)", "later commands", id="prompt.later"),
        Binding("ctrl+p", "recall(1)"),
        Binding("ctrl+n", "recall(-1)"),
    ]
    FOOTER = ["prompt.done", "prompt.complete", "prompt.earlier", "back"]

    def __init__(self) -> None:
        super().__init__()
        self.complete: Callable[[str], list[str]] = lambda typed: []
        self.earlier: list[str] = []
        self.steps_back = 0

    def begin(
        self, run: Callable[[str], object], complete: Callable[[str], list[str]], earlier: list[str]
    ) -> None:
        self.complete = complete
        self.earlier = earlier
        self.steps_back = 0
        self.start(":", lambda typed: run(typed) if typed.strip() else None, does="run")

    def lines(self, width: int) -> list[Content]:
        found = (styled.span(word, styled.DIM) for word in self.complete(self.input.value))
        return styled.flow(found, width)[:1] or [styled.BLANK]

    def action_complete(self) -> None:
        typed = self.input.value
        found = self.complete(typed)
        if not found:
            return
        last = typed.rpartition(" ")[2]
        word = commonprefix(found)  # noqa: RUF071 (these are not paths)
        if len(word) <= len(last):
            word = found[0]
        is_whole = word in found and not word.endswith("=")
        self.input.start(typed.removesuffix(last) + word + (" " if is_whole else ""))

    def action_recall(self, by: int) -> None:
        self.steps_back = max(0, min(len(self.earlier), self.steps_back + by))
        self.input.start(self.earlier[-self.steps_back] if self.steps_back else "")


class Confirm(Prompt):
    BINDINGS = [
        Binding("y,Y", "agree", "yes", id="prompt.yes"),
        Binding("n,N", "back", "no", id="prompt.no"),
    ]
    FOOTER = ["prompt.yes", "prompt.no"]

    def start(self, question: str, then: Callable[[], object]) -> None:
        self.question = question
        self.then = then

    def action_agree(self) -> None:
        self.tracker.back()
        self.then()


class Pick(Prompt):
    """Asks for one of several things, each picked with one key."""

    def start(self, question: str, names: Mapping[str, str], then: Callable[[str], object]) -> None:
        self.question = question
        self.names = names
        self.letters = letters_for(names)
        self.takes_enter = len(names) == 1
        self.then = then

    def lines(self, width: int) -> list[Content]:
        items = [styled.key_hint(letter, self.names[key]) for letter, key in self.letters.items()]
        return styled.flow([styled.span(self.question, styled.BOLD), *items], width)

    def hints(self) -> list[Hint]:
        return [("enter" if self.takes_enter else "its letter", "choose"), *super().hints()]

    def on_key(self, event: events.Key) -> None:
        letter = event.character or ""
        if event.key == "enter" and self.takes_enter:
            letter = next(iter(self.letters))
        if letter not in self.letters:
            self.takes_enter = False  # these keys, and their Enter, were meant for something else
            return
        event.stop()
        picked = self.letters[letter]
        name = self.names[picked].lower()
        self.tracker.back()
        asker = self.app.screen
        with self.tracker.guard():
            self.then(picked)
        # A player may type the whole name. Its other letters are then no commands.
        if event.key != "enter" and name.startswith(letter) and self.app.screen is asker:
            self.tracker.ignored_letters = name[1:]
