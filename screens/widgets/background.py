"""A result that typing must not wait for, such as a form's odds."""

from collections.abc import Callable
from typing import Generic, TypeVar

from textual.widget import Widget
from textual.worker import Worker

T = TypeVar("T")


class BackgroundResult(Generic[T]):
    """Runs one Textual worker at a time, since a thread cannot be stopped once it has begun.

    The app redraws when a worker ends, and `get` then returns its result or starts the next.
    """

    def __init__(self, widget: Widget) -> None:
        self.widget = widget
        self.forget()

    def forget(self) -> None:
        self._worker: Worker[T] | None = None
        self._worker_key: object = None
        self._result: T | None = None

    def get(self, key: object, work: Callable[[], T]) -> tuple[T | None, bool]:
        """Return the latest result and whether it is for this key. If not, start the work."""
        if self._worker and not self._worker.is_finished:
            return self._result, False
        if self._worker:
            self._result = self._worker.result
        if self._worker_key == key:
            return self._result, True
        self._worker_key = key
        self._worker = self.widget.app.run_worker(work, thread=True)
        return self._result, False
