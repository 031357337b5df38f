"""The base of all screens: the title, the foot, short questions, and redrawing after each key."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, cast

from textual import events
from textual._context import active_app
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Offset, Size
from textual.screen import Screen
from textual.widget import Widget

from screens.shell.dragged import plain_path
from screens.shell.keys import CHANGING, HOSTS_ONLY, key_label, key_name, related_arrows
from screens.shell.protocol import Shell
from screens.text import styled
from screens.text.notices import Notice
from screens.widgets.bars import Foot, TitleBar
from screens.widgets.binding import Hint, bind
from screens.widgets.lines import Lines
from tracker.errors import FileExists


class TrackerScreen(Screen[None], inherit_bindings=False):
    """The base of all screens. Each is made once. Keys change its state, then it is redrawn."""

    AUTO_FOCUS = None
    BINDINGS = [
        bind("escape", "back", "Back", "back", id="back"),
        bind("question_mark", "help", "Help", "help", id="help"),
        bind("comma", "settings", "Theme and keys", "settings", id="settings"),
        bind("q", "app.leave", "Quit: everything is saved already", "quit", id="quit"),
    ]
    FOOTER: ClassVar[list[str]] = ["back", "help"]  # the ids of bindings
    ALSO_IN_HELP: ClassVar[list[str]] = []  # main keys for which the footer has no room
    name_in_words = ""
    gives_way_to_battle = False  # one that another terminal begins comes up over it
    takes_text = False  # it has a field, so a user may not give its actions letters
    holds_typing = False  # nothing comes up over it by itself
    main_widget: Widget | None = None  # the one that has the focus

    def __init__(self) -> None:
        super().__init__()
        self.styled_with = self.app.theme
        self.fitted_to = Size(0, 0)
        self._by_id: dict[str, Binding] | None = None  # until the next redraw

    @property
    def tracker(self) -> Shell:
        return cast(Shell, self.app)

    def compose(self) -> ComposeResult:
        yield TitleBar(self.heading)
        yield from self.body()
        yield Foot(self.messages, self.hints)

    def body(self) -> ComposeResult:
        """Yield the widgets between the title and the foot.

        Make any that the screen's methods use in `__init__`, since they may run before this.
        """
        raise NotImplementedError

    # Hooks

    def start(self, *args: Any, **kwargs: Any) -> None:
        """Take the arguments of `open_page` and reset the page. A refusal keeps it closed."""

    def shown(self) -> None:
        """Override to act when the screen comes to the front, which may be before it is mounted."""

    def before_key(self, event: events.Key) -> None:
        """Override to see a key before any binding or widget does."""

    def takes_enter_after_saving(self) -> bool:
        """Whether an Enter straight after one that saved is wanted here. If not, it is ignored."""
        return False

    def update(self) -> None:
        """Override to bring the widgets up to date.

        It runs after each key and before each redraw.
        """

    def focus_place(self) -> Widget | None:
        """Return the widget that should have the focus. Override it if that changes."""
        return self.main_widget

    def bookmark(self) -> Callable[[], object]:
        """Return a function that undoes an Escape here, in case it began an arrow key."""
        return lambda: None

    def is_outdated(self) -> bool:
        """Whether what the screen shows is gone, such as an undone entry.

        The app then closes it.
        """
        return False

    def heading(self, width: int) -> Content:
        return styled.line(styled.span(" Play Tracker", styled.BOLD), f" · {self.name_in_words}")

    def messages(self) -> list[Notice]:
        return self.tracker.notices.all()

    def hints(self) -> list[Hint]:
        return self.hints_for(self.FOOTER)

    def hints_for(self, binding_ids: list[str]) -> list[Hint]:
        active = self.bindings_by_id()
        listed = (active[each] for each in binding_ids if each in active)
        return [(self.keys_shown(binding), self.footer_word(binding)) for binding in listed]

    def keys_shown(self, binding: Binding) -> str:
        """Name a binding's key. A set of arrows is one hint, until the user changes any of them."""
        changed = self.tracker.user_settings.keys
        arrows = related_arrows(binding, self.bindings_by_id().values()) if changed else []
        if any(each.id in changed for each in arrows):
            return "/".join(key_name(each.key) for each in arrows)
        return key_label(binding)

    def footer_word(self, binding: Binding) -> str:
        return binding.description

    # Drawing

    def redraw(self, full: bool = False) -> None:
        """Redraw the lines that have changed, or all of them if `full` is set."""
        self._by_id = None
        self.update()
        if not self.is_mounted:
            return
        self.place_focus()
        for widget in self.walk_children(Widget):
            if full and isinstance(widget, Lines):
                widget.invalidate()
            elif redraw := getattr(widget, "redraw", None):
                redraw()

    def place_focus(self) -> None:
        wanted = self.focus_place()
        if wanted is not self.focused:
            self._by_id = None
            self.set_focus(wanted, scroll_visible=False)

    def cursor(self) -> Offset | None:
        """Return where the terminal's cursor belongs, which screen readers follow."""
        if caret := getattr(self.focused, "cursor_screen_offset", None):
            return cast(Offset, caret)
        for widget in self.walk_children(Widget):
            find = getattr(widget, "cursor", None)
            if find and widget.region and (found := find()):
                return cast(Offset, found)
        return None

    def on_mount(self) -> None:
        self.place_focus()

    def on_resize(self) -> None:
        if self.app.size != self.fitted_to:
            self.fitted_to = self.app.size
            self.call_later(self.redraw)  # by when Textual has set the breakpoints

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Have Textual work out the styles again only if the theme has changed."""
        event.refresh_styles = self.styled_with != self.app.theme
        self.styled_with = self.app.theme

    def _compositor_refresh(self) -> None:
        """Put off a paint that Textual would throw away in mid-key, or repeat straight after.

        This overrides a private method. Without it a page's first opening is a fifth slower.
        """
        if self.app._batch_count or (self._repaint_required and self.is_active):
            self.refresh()
        else:
            super()._compositor_refresh()

    # Keys

    def bindings_by_id(self) -> dict[str, Binding]:
        """Return the bindings that work now, with the keys that the user has given them."""
        if self._by_id is None:
            self._by_id = {}
            for active in self.active_bindings.values():
                if active.binding.id and self._is_allowed(active.binding.id):
                    self._by_id.setdefault(active.binding.id, active.binding)
        return self._by_id

    def _is_allowed(self, binding_id: str) -> bool:
        """Whether this viewer may use a binding. Those that would be refused get no hint."""
        play = self.tracker.play
        if play is None:
            return True
        viewer = play.campaign.viewer
        if binding_id == "host":
            return play.can_host
        if binding_id in HOSTS_ONLY:
            return viewer.is_host
        return not (viewer.watch and binding_id in CHANGING)

    def key_for(self, binding_id: str) -> str:
        """Return the key to name in a hint, or "" if the binding does nothing here."""
        binding = self.bindings_by_id().get(binding_id)
        return self.keys_shown(binding) if binding else ""

    def action_back(self) -> None:
        self.tracker.back()

    def pass_key_down(self, event: events.Key) -> None:
        """Close this screen from `before_key`, and leave the key to the screen underneath."""
        self.tracker.back()
        self.tracker.front.place_focus()
        self.tracker.front.before_key(event)

    def action_go(self, page: str) -> None:
        self.tracker.open_page(page)

    def action_help(self) -> None:
        self.tracker.open_page("help")

    def action_settings(self) -> None:
        self.tracker.open_page("settings")

    # Short questions

    def ask(
        self, question: str, then: Callable[[str], object], typed: str = "", does: str = "save"
    ) -> None:
        self.tracker.open_page("ask", question, then, typed, does)

    def ask_for_path(self, question: str, then: Callable[[str], object], typed: str = "") -> None:
        """Ask for a file, which may be typed or dragged into the terminal."""
        self.ask(question, lambda answer: then(plain_path(answer)), typed)

    def ask_where_to_write(
        self, question: str, write: Callable[[str, bool], object], usual: str
    ) -> None:
        """Ask for a file. `write` takes it and whether to replace it, which is asked if need be."""

        def attempt(file: str) -> None:
            try:
                write(file, False)
            except FileExists:
                self.confirm(f"{file} exists. Replace it?", partial(write, file, True))

        self.ask_for_path(question, attempt, usual)

    def confirm(self, question: str, then: Callable[[], object]) -> None:
        self.tracker.open_page("confirm", question, then)

    def pick(self, question: str, names: Mapping[str, str], then: Callable[[str], object]) -> None:
        self.tracker.open_page("pick", question, names, then)


def key_in_prose(binding_id: str, usual: str) -> str:
    """Name a key in a sentence: by the `usual` word, unless the user has changed that key."""
    changed = cast(Shell, active_app.get()).user_settings.keys
    return key_name(changed[binding_id]) if binding_id in changed else usual
