"""Work that typing must not wait for. Only the latest request matters."""

from collections.abc import Callable, Hashable
from threading import Lock, Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Background(Generic[T]):
    def __init__(self, wake: Callable[[], object]) -> None:
        self.wake = wake
        self._lock = Lock()
        self._wanted: tuple[Hashable, Callable[[], T]] | None = None
        self._done: tuple[Hashable, T] | None = None
        self._thread: Thread | None = None

    def get(self, key: Hashable, work: Callable[[], T]) -> tuple[T | None, bool]:
        """The last result, and whether it is for this key. If not, the work is started."""
        with self._lock:
            done = self._done
            if done and done[0] == key:
                self._wanted = None
                return done[1], True
            if self._wanted is None or self._wanted[0] != key:
                self._wanted = key, work
            if self._thread is None:
                self._thread = Thread(target=self._run, daemon=True)
                self._thread.start()
            return done[1] if done else None, False

    def _run(self) -> None:
        while True:
            with self._lock:
                wanted = self._wanted
                if wanted is None or (self._done and self._done[0] == wanted[0]):
                    self._thread = None
                    return
            result = wanted[1]()
            with self._lock:
                self._done = wanted[0], result
            self.wake()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()
