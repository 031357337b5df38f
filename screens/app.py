"""The Textual app: it hands keys to the desk, and puts what the desk draws on the canvas."""

import asyncio
import gc
import os

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from screens.canvas import Canvas
from screens.desk import Desk
from screens.keyboard import Input
from screens.typed import Typed
from tracker.campaigns.campaign import Campaign

POLL_SECONDS = 0.2
REST_SECONDS = 0.03  # after a key, by when its paint has gone out


class TrackerApp(App[None], inherit_bindings=False):
    TITLE = "Play Tracker"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(ansi_color=True)
        self.desk = desk
        self.canvas = Canvas()

    def get_driver_class(self) -> type[Driver]:
        if os.name == "nt":
            return super().get_driver_class()
        from screens.driver import SturdyDriver

        return SturdyDriver

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        self.desk.wake = lambda: (
            loop.is_closed() or loop.call_soon_threadsafe(self.call_later, self.paint)
        )
        self.desk.ring = self.bell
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
        """Keys that come by another driver than ours. None reaches Textual's own bindings."""
        if isinstance(event, events.Paste):
            self.on_typed(Typed([Input("paste", event.text)]))
        elif isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            self.on_typed(Typed([Input("key", key)]))
        else:
            await super().on_event(event)

    def on_typed(self, typed: Typed) -> None:
        for kind, text in typed.inputs:
            if not self.desk.finished:
                (self.desk.paste if kind == "paste" else self.desk.press)(text)
        if self.desk.finished:
            self.exit()
        else:
            self.paint()
            self.set_timer(REST_SECONDS, self.desk.rest)


def run_app(campaign: Campaign | None) -> None:
    desk = Desk(campaign)
    try:
        TrackerApp(desk).run(mouse=False)
    finally:
        desk.close()
