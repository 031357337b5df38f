"""How a game lets the usual cells of a printed table be typed with no Enter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass
class QuickKeys:
    cells: Mapping[str, str]  # by the keys, in small letters: the cell as it is written in full
    about: str

    @classmethod
    def as_written(cls, cells: Iterable[object], about: str) -> "QuickKeys":
        return cls({str(cell): str(cell) for cell in cells}, about)

    def could_go_on(self, typed: str) -> bool:
        """Whether these keys are the start of a longer cell."""
        return any(keys != typed and keys.startswith(typed) for keys in self.cells)

    def is_complete(self, typed: str) -> bool:
        return typed in self.cells and not self.could_go_on(typed)


ONE_DIGIT = QuickKeys.as_written(range(10), "One digit.")
TWO_DIGITS = QuickKeys.as_written(range(10, 100), "Two digits, or one and Space.")
