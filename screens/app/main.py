"""The Textual app: the screens that are open, and the campaign in play."""

import gc
import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual import constants, events
from textual.actions import ActionParseResult
from textual.app import WINDOWS, App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.worker import Worker, WorkerState

from screens.app import polling
from screens.app.dispatch import Dispatcher
from screens.app.routes import ROUTES
from screens.app.ticker import Ticker
from screens.shell.base import TrackerScreen, key_in_prose
from screens.shell.play import Play
from screens.shell.user_settings import UserSettings, is_colorless
from screens.terminal.filters import Sendable
from screens.terminal.gate import Gate, Typed
from screens.terminal.jobs import has_job_control
from screens.terminal.title import title_of
from screens.text.notices import Notices
from screens.text.themes import THEMES
from screens.widgets.bars import LOWEST, NARROWEST
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import NotWritten, Refusal, explain

if TYPE_CHECKING:
    from screens.app.coach import Coach
    from screens.hosting.link import HostOptions

STYLES = Path(__file__).with_name("styles")
POLL_SECONDS = 0.2
BATCH_SECONDS = 0.03
LEAVING = (
    "A change is not saved yet: another tracker holds this campaign. "
    "This one quits as soon as it is saved. Quit now, and lose it?"
)
STOP_HOSTING = "Stop hosting, and quit?"

S = TypeVar("S", bound=TrackerScreen)


class TrackerApp(App[None], inherit_bindings=False):
    """Implements `Shell`, which documents the methods that screens call."""

    TITLE = "Play Tracker"
    CSS_PATH = [STYLES / "base.tcss"]  # the others are read when needed
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "end", priority=True),
        Binding("ctrl+l", "repaint", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]
    HORIZONTAL_BREAKPOINTS = [
        (0, "-too-narrow"),
        (NARROWEST, "-narrow"),
        (72, "-normal"),
        (120, "-wide"),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-too-low"), (LOWEST, "-low"), (22, "-medium"), (32, "-tall")]

    def __init__(self, campaign: Campaign | None = None, campaigns: Campaigns | None = None):
        super().__init__(ansi_color=True if is_colorless() else None)
        self.campaigns = campaigns or Campaigns()
        self.notices = Notices()
        self.play: Play | None = None
        self.ticker = Ticker()
        self.gate = Gate(self, Dispatcher(self).deliver, self.caught_up)
        self.ignored_letters = ""
        self.fault: Exception | None = None  # what ended the app
        self.starts_on_scoreboard = False
        self.starts_hosting: HostOptions | None = None
        self.first_lesson: str | None = None  # the game to teach at the start, or "" to ask which
        self.coach: Coach | None = None  # while a lesson is under way
        self._first_campaign = campaign
        self._kept: dict[type[TrackerScreen], TrackerScreen] = {}
        self._sendable = Sendable()
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        is_guest = campaign is not None and not campaign.viewer.is_host
        self.user_settings = UserSettings(self, self.campaigns, self.notices, is_guest)
        self.user_settings.load()

    def on_mount(self) -> None:
        if self.first_lesson:
            self.start_lesson(self.first_lesson)
        elif self._first_campaign:
            self.start_play(self._first_campaign)
            if self.starts_on_scoreboard:
                self.open_page("scoreboard")
            if self.starts_hosting:
                self.open_page("joining", self.starts_hosting)
        else:
            self.leave_play()
            if self.first_lesson == "":
                self.choose_lesson()
        self._note_drawn()
        self.run_worker(self.gate.run(), group="keys")
        self.poller = self.set_interval(POLL_SECONDS, self.poll)

    def refresh_css(self, animate: bool = True) -> None:
        """Skip parsing the styles while there is no screen, as when the theme is first set."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        self.user_settings.check_soon()

    # The terminal

    def get_driver_class(self) -> type[Driver]:
        if constants.DRIVER:
            return super().get_driver_class()
        if WINDOWS:
            from screens.terminal.windows_driver import ClassicWindowsDriver

            return ClassicWindowsDriver
        from screens.terminal.driver import SturdyDriver

        return SturdyDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._sendable]

    def action_repaint(self) -> None:
        self.refresh()

    def action_suspend_process(self) -> None:
        """Stop the whole job, as the terminal itself does on Ctrl+Z."""
        if not self.is_headless and has_job_control():
            os.killpg(os.getpgrp(), signal.SIGTSTP)

    @property
    def cursor_position(self) -> Offset:
        """Where the screen in front wants the terminal's cursor after each paint."""
        found = self.screen.cursor() if isinstance(self.screen, TrackerScreen) else None
        return found or Offset(0, 0)

    @cursor_position.setter
    def cursor_position(self, position: Offset) -> None:
        """Ignore where Textual's widgets would put it, since the screen in front decides."""

    # Screens

    @property
    def front(self) -> TrackerScreen:
        return cast(TrackerScreen, self.screen)

    @property
    def open_screens(self) -> list[TrackerScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, TrackerScreen)]

    def open_page(self, name: str, *args: Any, **kwargs: Any) -> None:
        screen = self.page(name)
        screen.start(*args, **kwargs)
        self.open(screen, ROUTES[name].over_home)

    def page(self, name: str) -> TrackerScreen:
        route = ROUTES[name]
        # A screen's own CSS_PATH would make Textual parse and apply every stylesheet again.
        for each in route.styles.split():
            path = STYLES / f"{each}.tcss"
            if not self.stylesheet.has_source(str(path), ""):
                self.stylesheet.read(path)
        return self.kept(route.screen_class())

    def kept(self, kind: type[S]) -> S:
        if kind not in self._kept:
            self._kept[kind] = kind()
            if self.coach:
                self.coach.attach_to(self._kept[kind])
            self.install_screen(self._kept[kind], f"{kind.__module__}.{kind.__name__}")
        return cast(S, self._kept[kind])

    def open(self, screen: TrackerScreen, over_home: bool = False) -> None:
        if over_home:
            self._close_all_but(1)
        while screen in self.screen_stack:
            self.pop_screen()
        self._set_breakpoints(screen)
        self.push_screen(screen)
        self._show_front()

    def back(self) -> None:
        if len(self.open_screens) > 1:
            is_prompt = self.screen.is_modal
            self.pop_screen()
            self._show_front(was_in_view=is_prompt)

    def home(self) -> None:
        self._close_all_but(1)
        self._show_front()

    def _close_all_but(self, count: int) -> None:
        while len(self.open_screens) > count:
            self.pop_screen()

    def _show_front(self, was_in_view: bool = False) -> None:
        screen = self.front
        if not was_in_view:
            screen.shown()
        if screen is self.screen:
            screen.redraw(full=True)

    def _set_breakpoints(self, screen: TrackerScreen) -> None:
        """Set a screen's size classes now, or Textual would first paint it without them."""
        both = (self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or [])
        for breakpoints, extent in zip(both, self.size, strict=True):
            _, reached = max(each for each in breakpoints if each[0] <= extent)
            screen.update_classes({name: name == reached for _, name in breakpoints})

    def redraw(self) -> None:
        for screen in reversed(self.open_screens):
            with self.guard():
                screen.redraw()
            if not screen.is_modal:
                break
        self._note_drawn()

    def _note_drawn(self) -> None:
        """Keep the window's title and the ticker in step with the screen."""
        campaign = self.play.campaign if self.play else None
        with self.guard():
            if campaign:
                self.ticker.drawn(campaign)
            if title := getattr(self._driver, "title", None):
                title.set(title_of(campaign))

    # The campaign

    def require_play(self) -> Play:
        if self.play is None:
            raise Refusal("No campaign is open.")
        return self.play

    def start_play(self, campaign: Campaign) -> None:
        self._end_play()
        self.ticker = Ticker()
        self.play = Play(campaign, self.notices, key_in_prose("owed", "o"))
        self.open_page("home")
        if notice := campaign.take_notice():
            self.notices.warn(notice)
        with self.guard():
            polling.sync_battle(self)
        battle = self.play.battle
        if battle and battle.is_mine_alone and campaign.viewer.is_host:
            battle.needs_showing = False  # this screen left it, so it does not come up unasked
        polling.sync_ending(self)

    def leave_play(self) -> None:
        if self.coach and not self.coach.is_from_list:
            self.exit()
            return
        self._end_play()
        self.end_lesson()
        self.open_page("campaigns")

    @property
    def is_in_lesson(self) -> bool:
        return self.coach is not None

    def choose_lesson(self) -> None:
        from tracker.lessons.practice import lesson_names

        self.open_page("pick", "A lesson in which game?", lesson_names(), self.start_lesson)

    def start_lesson(self, game: str) -> None:
        from screens.app.coach import Coach

        self.coach = Coach(self, game)
        self.campaigns = self.coach.practice.campaigns
        self.user_settings.set_aside()
        self.start_play(self.coach.practice.campaign)

    def end_lesson(self) -> None:
        """Go back to the user's own campaigns, theme and keys, if a lesson is under way."""
        if self.coach:
            self.coach.practice.close()
            self.campaigns = self.coach.users_campaigns
            self.coach = None
            self.user_settings.restore()

    def _end_play(self) -> None:
        """Close the campaign and discard all screens, so that none keeps anything of it."""
        self.close_campaign()
        self.notices.unsaved = ""
        were_open = self.open_screens
        self._close_all_but(0)
        for screen in self._kept.values():
            self.uninstall_screen(screen)
            if screen.is_running and screen not in were_open:
                screen.remove()
        self._kept = {}

    def close_campaign(self) -> None:
        if self.play:
            self.play.close()
        self.play = None

    def close_files(self) -> None:
        """Close the campaign and remove any lesson's folder, once the app has stopped."""
        self.close_campaign()
        if self.coach:
            self.coach.practice.close()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        """Show the result of any work that was done in the background."""
        if event.state is WorkerState.SUCCESS:
            self.redraw()

    def poll(self) -> None:
        polling.poll(self)

    @property
    def is_leaving(self) -> bool:
        """Whether the app is asking about quitting with a change unsaved."""
        return getattr(self.screen, "question", "") == LEAVING

    def action_leave(self) -> None:
        if self.coach:
            self.leave_play()
        else:
            self.action_end()

    def action_end(self) -> None:
        warning = self.play.guests_warning() if self.play else ""
        is_asking = self.is_leaving or getattr(self.screen, "question", "").endswith(STOP_HOSTING)
        if warning and not is_asking:
            self.front.confirm(warning + STOP_HOSTING, self._end_once_saved)
        else:
            self._end_once_saved()

    def _end_once_saved(self) -> None:
        if self.play and self.play.waiting and not self.is_leaving:
            self.front.confirm(LEAVING, self.exit)
        else:
            self.exit()

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Typed) and not event.is_forwarded:
            self.gate.put(event)
        else:
            await super().on_event(event)

    def caught_up(self) -> None:
        self.redraw()
        if self.play and self.play.battle:
            # The timer outlasts the gate's batch, inside which Textual would not wait for a paint.
            self.set_timer(BATCH_SECONDS, partial(self.call_after_refresh, self.after_paint))

    def after_paint(self) -> None:
        """Share a battle's answers, which can wait until the key has been painted."""
        polling.poll(self, is_after_key=True)

    # Faults

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as problem:
            message = explain(problem)
            if self.play:
                message = self.play.campaign.without_folders(message)
            if isinstance(problem, NotWritten):
                self.notices.unsaved = message
            else:
                self.notices.refuse(message)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.guard():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    def _handle_exception(self, error: Exception) -> None:
        """Exit quietly. Textual would print a traceback with local values, secrets among them."""
        self.fault = self.fault or getattr(error, "error", error)  # a worker's comes wrapped
        self.exit(return_code=1)


def run_app(
    campaign: Campaign | None,
    scoreboard: bool = False,
    lesson: str | None = None,
    hosting: "HostOptions | None" = None,
) -> None:
    app = TrackerApp(campaign)
    app.starts_hosting = hosting
    app.starts_on_scoreboard = scoreboard
    app.first_lesson = lesson
    try:
        app.run(mouse=False)
    finally:
        app.close_files()
    if app.fault:
        raise app.fault
