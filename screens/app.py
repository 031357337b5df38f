"""The Textual app: it hands keys to the desk, and puts what the desk draws on the canvas."""

import asyncio
import gc

from textual import events
from textual.app import App, ComposeResult

from screens.canvas import Canvas
from screens.desk import Desk
from tracker.campaign import Campaign

POLL_SECONDS = 0.2


class TrackerApp(App[None], inherit_bindings=False):
    TITLE = "Play Tracker"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(ansi_color=True)
        self.desk = desk
        self.canvas = Canvas()

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        self.desk.wake = lambda: (
            loop.is_closed() or loop.call_soon_threadsafe(self.call_later, self.paint)
        )
        self.paint()
        self.set_interval(POLL_SECONDS, self.poll)

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()

    def on_resize(self, event: events.Resize) -> None:
        self.canvas.show(self.desk.draw(*event.size))

    def paint(self) -> None:
        self.canvas.show(self.desk.draw(*self.size))

    def poll(self) -> None:
        if self.desk.poll():
            self.paint()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, (events.Key, events.Paste)):
            await super().on_event(event)
            return
        if self.desk.finished:
            return
        if isinstance(event, events.Paste):
            self.desk.paste(event.text)
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.desk.quit()
        else:
            self.desk.press(
                event.character if event.is_printable and event.character else event.key
            )
        if self.desk.finished:
            self.exit()
        else:
            self.paint()


def run_app(campaign: Campaign | None) -> None:
    desk = Desk(campaign)
    try:
        TrackerApp(desk).run(mouse=False)
    finally:
        desk.close()
