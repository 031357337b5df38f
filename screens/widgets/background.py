"""Work that typing must not wait for. Only the latest request matters."""

from collections.abc import Callable
from typing import Generic, TypeVar

from screens.shell.base import TrackerScreen

T = TypeVar("T")


class Slow(Generic[T]):
    """One worker runs at a time, since a thread cannot be stopped once it has begun."""

    def __init__(self, screen: TrackerScreen) -> None:
        self.screen = screen
        self.result: T | None = None
        self._result_for: object = None
        self._is_working = False

    def get(self, key: object, work: Callable[[], T]) -> tuple[T | None, bool]:
        """The last result, and whether it is for this key. If not, the work is started."""
        if self._result_for == key:
            return self.result, True
        if not self._is_working:
            self._is_working = True
            app = self.screen.tracker
            app.run_worker(lambda: app.call_later(self._done, key, work()), thread=True)
        return self.result, False

    def forget(self) -> None:
        self.result = None
        self._result_for = None

    def _done(self, key: object, result: T) -> None:
        self.result = result
        self._result_for = key
        self._is_working = False
        self.screen.tracker.redraw()
