"""Lets keys through one at a time, so that those typed ahead land where they were meant to.

Textual sends a key to whatever has the focus as it arrives, which may be before the last key has
opened its screen or moved the cursor.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from math import inf
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode

Typed = events.Key | events.Paste
LONGEST_UNPAINTED = 0.2  # seconds
TIME_TO_PAINT = 0.002


class Gate:
    """Queues keys and pastes, and delivers each once the one before has been handled."""

    def __init__(
        self,
        app: App[Any],
        deliver: Callable[[Typed], Awaitable[None]],
        caught_up: Callable[[], None],
    ) -> None:
        self.app = app
        self.deliver = deliver
        self.caught_up = caught_up
        self.queue: deque[Typed] = deque()
        self.last_key_at = -inf
        self._has_keys = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not self._has_keys.is_set()

    def put(self, event: Typed) -> None:
        self.queue.append(event)
        self.last_key_at = monotonic()
        self._has_keys.set()

    async def run(self) -> None:
        """Deliver the queued keys. Paint when they run out, and at intervals in a long burst."""
        while True:
            await self._has_keys.wait()
            with self.app.batch_update():
                await self._let_through(until=monotonic() + LONGEST_UNPAINTED)
                self.caught_up()
                await self.settled()
            self.app.screen.check_idle()
            if self.queue:
                await asyncio.sleep(TIME_TO_PAINT)
            else:
                self._has_keys.clear()

    async def _let_through(self, until: float) -> None:
        await self.settled()
        while self.queue and monotonic() < until:
            await self.deliver(self.queue.popleft())
            await self.settled()

    async def send(self, event: Typed) -> None:
        """Give Textual a key, and return when it has been handled.

        An empty queue does not show that, since a handler may be awaiting something. So this
        drains each node that the key bubbles through, and then the screen again, which a field
        may have sent a message.
        """
        field = self.app.focused
        screen = self.app.screen
        route = [*field.ancestors_with_self, screen] if field else [screen, self.app]
        await App.on_event(self.app, event)
        for node in route:
            await drain_messages(node)
        await self.settled()

    async def settled(self) -> None:
        """Wait until the screen is mounted and nothing on it has a message waiting."""
        while self.app.screen_stack and (busy := self._busy_node()):
            if not await drain_messages(busy):
                await asyncio.sleep(0)

    def _busy_node(self) -> DOMNode | None:
        screen = self.app.screen
        if not screen.is_mounted:
            return screen
        nodes: list[DOMNode] = [*screen.walk_children(DOMNode, with_self=True), self.app]
        return next((node for node in nodes if node.message_queue_size), None)


async def drain_messages(node: DOMNode) -> bool:
    """Wait until the node has handled every message sent so far. Return False if it is closing."""
    reached = asyncio.Event()
    if not node.post_message(events.Callback(reached.set)):
        return False
    return await reached.wait()
